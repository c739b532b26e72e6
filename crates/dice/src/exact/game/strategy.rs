//! Best play within one cycle: policy iteration for one player, and Hoffman and Karp's strategy
//! iteration for two.
//!
//! ```text
//! start from a policy under which the cycle is left for sure
//! repeat
//!     solve for the means under the policy
//!     if `worst` has a strictly lower option anywhere, switch to all such
//!     else if `best` has a strictly higher option anywhere, switch to all such
//!     else stop
//! ```
//!
//! So `best` moves only against the best reply. There are finitely many policies and none comes
//! twice, so this ends at the exact means, which value iteration would only approach. A few sweeps
//! of value iteration do make a good start. For fractions, the policy is first found in floats, and
//! one exact round then usually confirms it.
//!
//! A strict switch closes a loop with no way out only if that loop pays its player on average.
//! With one player the mean then has no bound. With two, the other might have avoided the loop, so
//! the game is played again with a slight discount, under which every policy has a mean.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::linear::{Factors, Move, Rows};
use super::{Fault, Solved};
use crate::ast::Aim;
use crate::dist::budget::Budget;
use crate::dist::{Real, Rounded};
use crate::error::Result;

/// Sweeps of value iteration before the first policy. They only save rounds of switches.
const WARM_UP_SWEEPS: usize = 8;
/// The budget's units for looking at one move, in floats.
const MOVE_COST: f64 = 4.0;
/// The discount at each step. It lies well above rounding, and well below real differences.
const DISCOUNT: f64 = 1e-9;
/// A discounted mean is about the gain per step over the discount. A loop that pays less than this
/// per step is taken to pay nothing.
const LEAST_PAY: f64 = 1e-5;

/// A strongly connected component. Faults name states by their places in it.
pub(super) struct Cycle<R> {
    /// `None` for a chance state.
    pub(super) aims: Vec<Option<Aim>>,
    pub(super) moves: Rows<Move<R>>,
}

/// For each state, which of its moves is taken. It is 0 for a chance state.
type Policy = Vec<usize>;

/// The place and the value of the first option that no other beats by more than `slack`.
pub(super) fn first_best<R: Real>(
    aim: Aim,
    options: impl Iterator<Item = usize>,
    mut value: impl FnMut(usize, &mut Budget) -> Result<R>,
    slack: f64,
    budget: &mut Budget,
) -> Result<(usize, R)> {
    let better = match aim {
        Aim::Best => Ordering::Greater,
        Aim::Worst => Ordering::Less,
    };
    let mut leader: Option<(usize, R)> = None;
    for option in options {
        let mean = value(option, budget)?;
        match &leader {
            Some((_, lead)) if mean.compare(lead, slack, budget)? != better => {}
            _ => leader = Some((option, mean)),
        }
    }
    Ok(leader.unwrap_or_default())
}

impl<R: Real> Cycle<R> {
    /// The best policy, in which ties within `slack` go to the first option, and the means.
    pub(super) fn solve(&self, slack: f64, budget: &mut Budget) -> Solved<(Policy, Vec<R>)> {
        if self.aims.iter().all(Option::is_none) {
            let policy = vec![0; self.aims.len()];
            let means = self.means(&policy, &R::default(), budget)?;
            return Ok((policy, means));
        }
        let floats = Cycle {
            aims: self.aims.clone(),
            moves: self.moves.map(|step| Move {
                next: step.next,
                chance: step.chance.rounded(),
                reward: step.reward.rounded(),
            }),
        };
        let mut policy = floats.warmed_up(budget)?;
        if R::IS_EXACT {
            floats.play(&mut policy, budget)?;
        }
        let means = self.play(&mut policy, budget)?;
        let mut firsts = policy.clone();
        for (state, aim) in self.choices() {
            let options = 0..self.moves.row(state).len();
            firsts[state] = self.pick(state, aim, options, &means, slack, budget)?.0;
        }
        if firsts != policy {
            self.ways_out(|state| self.played(state, &firsts))
                .map_err(|trapped| {
                    let is_tied = |state: usize| firsts[state] != policy[state];
                    Fault::Stalls(self.nearest(trapped, &firsts, is_tied))
                })?;
        }
        Ok((firsts, means))
    }

    /// Improves the policy until it is the best, and returns its means.
    fn play(&self, policy: &mut Policy, budget: &mut Budget) -> Solved<Vec<R>> {
        let none = R::default();
        let mut outcome = self.iterate(policy, &none, budget);
        if let Err(Fault::NoWayOut(_)) = outcome {
            // The first policy may itself loop for ever, so retry from one that leaves the component.
            *policy = self
                .ways_out(|state| self.moves.row(state))
                .map_err(Fault::NoWayOut)?;
            outcome = self.iterate(policy, &none, budget);
        }
        let Err(Fault::NoWayOut(trapped)) = outcome else {
            return outcome;
        };
        let choice = self.choice_near(trapped, policy);
        if self
            .choices()
            .all(|(_, aim)| Some(aim) == self.aims[choice])
        {
            return Err(Fault::Unbounded(choice));
        }
        let discount = R::whole(1).over(&R::whole(DISCOUNT.recip() as i64), budget)?;
        let discounted = self.iterate(policy, &discount, budget)?;
        self.iterate(policy, &none, budget).map_err(|fault| {
            let Fault::NoWayOut(trapped) = fault else {
                return fault;
            };
            let choice = self.choice_near(trapped, policy);
            match discounted[trapped].rounded().value.abs() * DISCOUNT > LEAST_PAY {
                true => Fault::Unbounded(choice),
                false => Fault::Stalls(choice),
            }
        })
    }

    /// The loop of the module's comment. It stops at a policy that has no way out.
    fn iterate(&self, policy: &mut Policy, leak: &R, budget: &mut Budget) -> Solved<Vec<R>> {
        loop {
            let means = self.means(policy, leak, budget)?;
            if !self.switch(Aim::Worst, policy, &means, budget)?
                && !self.switch(Aim::Best, policy, &means, budget)?
            {
                return Ok(means);
            }
        }
    }

    /// Gives one player every option that is strictly better. False if there is none.
    fn switch(
        &self,
        player: Aim,
        policy: &mut Policy,
        means: &[R],
        budget: &mut Budget,
    ) -> Result<bool> {
        budget.spend(MOVE_COST * self.moves.items.len() as f64)?;
        let mut has_switched = false;
        for (state, aim) in self.choices().filter(|(_, aim)| *aim == player) {
            let (held, count) = (policy[state], self.moves.row(state).len());
            let options = [held]
                .into_iter()
                .chain((0..count).filter(|&other| other != held));
            policy[state] = self.pick(state, aim, options, means, 0.0, budget)?.0;
            has_switched |= policy[state] != held;
        }
        Ok(has_switched)
    }

    fn means(&self, policy: &Policy, leak: &R, budget: &mut Budget) -> Solved<Vec<R>> {
        let played = |state| self.played(state, policy);
        let factors = Factors::new(policy.len(), played, leak, budget)?;
        let rewards = (0..policy.len()).map(|state| {
            let mut moves = played(state).iter();
            moves.try_fold(R::default(), |sum, step| sum.plus(&step.reward, budget))
        });
        let rewards = rewards.collect::<Result<_>>()?;
        Ok(factors.means(rewards, budget)?)
    }

    #[inline]
    fn pick(
        &self,
        state: usize,
        aim: Aim,
        options: impl Iterator<Item = usize>,
        means: &[R],
        slack: f64,
        budget: &mut Budget,
    ) -> Result<(usize, R)> {
        let moves = self.moves.row(state);
        let value = |option: usize, budget: &mut Budget| moves[option].worth(means, budget);
        first_best(aim, options, value, slack, budget)
    }

    fn choices(&self) -> impl Iterator<Item = (usize, Aim)> {
        let aims = self.aims.iter().enumerate();
        aims.filter_map(|(state, aim)| Some((state, (*aim)?)))
    }

    fn played(&self, state: usize, policy: &Policy) -> &[Move<R>] {
        match self.aims[state] {
            Some(_) => &self.moves.row(state)[policy[state]..=policy[state]],
            None => self.moves.row(state),
        }
    }

    /// For each choice, the place among its `moves` of one that starts a shortest way out of the
    /// cycle; or else a state that has no way out. It is a breadth-first search, backward.
    fn ways_out<'a>(
        &'a self,
        moves: impl Fn(usize) -> &'a [Move<R>],
    ) -> std::result::Result<Policy, usize> {
        let (mut arrivals, mut queue) = (vec![Vec::new(); self.aims.len()], VecDeque::new());
        for state in 0..self.aims.len() {
            for (option, step) in moves(state).iter().enumerate() {
                match step.next {
                    Some(next) => arrivals[next as usize].push((state, option)),
                    None => queue.push_back((state, option)),
                }
            }
        }
        let mut ways = vec![None; self.aims.len()];
        while let Some((state, option)) = queue.pop_front() {
            if ways[state].is_none() {
                ways[state] = Some(self.aims[state].map_or(0, |_| option));
                queue.extend(&arrivals[state]);
            }
        }
        let ways = ways.into_iter().enumerate();
        ways.map(|(state, way)| way.ok_or(state)).collect()
    }

    /// A choice that the policy leads to from this state, to blame in an error.
    fn choice_near(&self, state: usize, policy: &Policy) -> usize {
        self.nearest(state, policy, |state| self.aims[state].is_some())
    }

    /// A `wanted` state that the policy leads to from this one, or failing that this one.
    fn nearest(&self, state: usize, policy: &Policy, wanted: impl Fn(usize) -> bool) -> usize {
        let (mut is_seen, mut stack) = (vec![false; self.aims.len()], vec![state]);
        while let Some(state) = stack.pop() {
            if wanted(state) {
                return state;
            }
            if !std::mem::replace(&mut is_seen[state], true) {
                let moves = self.played(state, policy).iter();
                stack.extend(moves.filter_map(|step| Some(step.next? as usize)));
            }
        }
        state
    }
}

impl Cycle<Rounded> {
    /// The policy after some Gauss–Seidel sweeps of value iteration, from means of 0.
    fn warmed_up(&self, budget: &mut Budget) -> Result<Policy> {
        budget.spend(MOVE_COST * (WARM_UP_SWEEPS * self.moves.items.len()) as f64)?;
        let mut means = vec![Rounded::default(); self.aims.len()];
        let mut policy = vec![0; self.aims.len()];
        for _ in 0..WARM_UP_SWEEPS {
            for (state, aim) in self.aims.iter().enumerate() {
                let moves = self.moves.row(state);
                (policy[state], means[state]) = match aim {
                    Some(aim) => self.pick(state, *aim, 0..moves.len(), &means, 0.0, budget)?,
                    None => {
                        let sum = moves.iter().try_fold(Rounded::default(), |sum, step| {
                            sum.plus(&step.worth(&means, budget)?, budget)
                        });
                        (0, sum?)
                    }
                };
            }
        }
        Ok(policy)
    }
}

impl<R: Real> Move<R> {
    /// Its part in its state's mean: chance × (gain + the next state's mean).
    #[inline]
    fn worth(&self, means: &[R], budget: &mut Budget) -> Result<R> {
        let Some(next) = self.next else {
            return Ok(self.reward.clone());
        };
        let later = self.chance.times(&means[next as usize], budget)?;
        self.reward.plus(&later, budget)
    }
}
