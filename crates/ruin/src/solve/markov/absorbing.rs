//! A game with no limit on bets, as an absorbing Markov chain over the states that it can reach.

use std::hash::Hash;

use heptad_common::budget::{Budget, Halt};
use rustc_hash::FxHashMap;

use super::elimination::{Chain, Elimination, Lift, PRODUCT, Row};
use crate::model::{Ending, Process, State, Turn};
use crate::number::{Real, Scalar, Wide};
use crate::solve::limits::{OUT_OF_REACH, Pace, SECOND};
use crate::solve::solution::Totals;

/// The cost of looking up one move.
const MOVE_COST: f64 = 60.0;

/// One move of the chain, which many states share. It is a single bet, or a run of bets with a
/// closed form. It has the chance of each way to end, and the mean bets and stakes until then, for
/// a first stake of 1.
pub(crate) struct Leg<S> {
    pub(crate) chances: Vec<S>,
    pub(crate) bets: S,
    pub(crate) staked: S,
}

impl Leg<Real> {
    pub(super) fn lifted<S>(&self, lift: Lift<S>) -> Result<Leg<S>, Halt> {
        let chances = self.chances.iter().map(lift).collect::<Result<_, _>>()?;
        Ok(Leg {
            chances,
            bets: lift(&self.bets)?,
            staked: lift(&self.staked)?,
        })
    }
}

pub(crate) struct Absorbing {
    legs: Vec<Leg<Real>>,
    /// The leg and the stake of each state, in the order of elimination.
    states: Vec<(u32, u64)>,
    /// Where each move of each state leads. The exits are numbered after the states: ruin, then the win.
    targets: Vec<u32>,
    start: u32,
}

impl Absorbing {
    /// The chain of a process that is sure to end.
    pub(crate) fn of(
        process: &Process,
        max_states: usize,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let leg = Leg {
            chances: process.walk.chances.iter().map(Real::from).collect(),
            bets: 1.into(),
            staked: 1.into(),
        };
        let visit = |state: State, turns: &mut Vec<_>| {
            turns.extend((0..leg.chances.len()).map(|outcome| process.after(state, outcome)));
            (0, process.stake(state))
        };
        // States are eliminated in this order. Those inside a day or a run of losses lead only
        // further in or back out, so they go first, the deepest first, and leave a chain no larger
        // than the walk's. The rest go by their peak, which never falls.
        let order = |state: &State| match (state.hour, state.run) {
            (0, 0) => (state.gain + state.depth, state.gain),
            (0, run) => (i64::MIN + 1, -i64::from(run)),
            (hour, _) => (i64::MIN, -i64::from(hour)),
        };
        Ok(Self::explore(State::default(), visit, order, max_states, budget)?.with_legs(vec![leg]))
    }

    /// `visit` lists the turns of a state, as many for each, and gives its leg and its stake. The
    /// elimination stays sparse if no move leads far ahead in the `order`.
    pub(super) fn explore<State: Copy + Eq + Hash>(
        start: State,
        mut visit: impl FnMut(State, &mut Vec<Turn<State>>) -> (u32, u64),
        order: impl Fn(&State) -> (i64, i64),
        max_states: usize,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        const RUINED: u32 = u32::MAX - 1;
        const WON: u32 = u32::MAX;
        let (mut found, mut numbers) = (vec![start], FxHashMap::from_iter([(start, 0)]));
        let (mut states, mut targets, mut turns) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(&state) = found.get(states.len()) {
            states.push(visit(state, &mut turns));
            budget.spend(MOVE_COST * turns.len() as f64)?;
            targets.extend(turns.drain(..).map(|turn| match turn {
                Turn::Over(Ending::Won) => WON,
                Turn::Over(Ending::Ruined) => RUINED,
                Turn::Bet(next) => *numbers.entry(next).or_insert_with(|| {
                    found.push(next);
                    found.len() as u32 - 1
                }),
            }));
            if found.len() > max_states || targets.len() > 4 * max_states {
                return Err(OUT_OF_REACH);
            }
        }
        drop(numbers);

        let mut sorted: Vec<_> = found.iter().map(order).zip(0_u32..).collect();
        sorted.sort_unstable();
        let (count, width) = (states.len() as u32, targets.len() / states.len());
        let mut ranks = vec![0; states.len()];
        for (&(_, number), rank) in sorted.iter().zip(0..) {
            ranks[number as usize] = rank;
        }
        let rank = |&end: &u32| {
            if end >= RUINED {
                count + (end - RUINED)
            } else {
                ranks[end as usize]
            }
        };
        let numbers = sorted.iter().map(|&(_, number)| number as usize);
        Ok(Self {
            legs: Vec::new(),
            states: numbers.clone().map(|number| states[number]).collect(),
            targets: numbers
                .flat_map(|number| &targets[number * width..][..width])
                .map(rank)
                .collect(),
            start: ranks[0],
        })
    }

    pub(super) fn with_legs(self, legs: Vec<Leg<Real>>) -> Self {
        Self { legs, ..self }
    }

    /// What an elimination costs at most, if it stays sparse.
    pub(crate) fn sparse_cost(&self) -> f64 {
        SECOND / 50.0 + 75.0 * PRODUCT * self.targets.len() as f64
    }

    /// Each state's leg, stake and targets.
    fn rows<'a, S>(
        &'a self,
        legs: &'a [Leg<S>],
    ) -> impl DoubleEndedIterator<Item = (&'a Leg<S>, u64, &'a [u32])> + ExactSizeIterator {
        let targets = self
            .targets
            .chunks_exact(self.targets.len() / self.states.len());
        self.states
            .iter()
            .zip(targets)
            .map(|(&(leg, stake), targets)| (&legs[leg as usize], stake, targets))
    }

    fn lifted<S>(&self, lift: Lift<S>) -> Result<Vec<Leg<S>>, Halt> {
        self.legs.iter().map(|leg| leg.lifted(lift)).collect()
    }

    fn eliminate<S: Scalar>(
        &self,
        lift: Lift<S>,
        budget: &mut Budget,
    ) -> Result<Elimination<S>, Halt> {
        let (legs, mut row) = (self.lifted(lift)?, Row::empty());
        let mut elimination = Elimination::new(self.states.len() + 2);
        let pace = Pace::new(budget);
        for (done, (leg, stake, targets)) in self.rows(&legs).enumerate() {
            pace.check(budget, || {
                pace.spent(budget) * self.states.len() as f64 / done as f64
            })?;
            row.next.clear();
            row.next
                .extend(targets.iter().copied().zip(leg.chances.iter().copied()));
            (row.bets, row.staked) = (leg.bets, leg.staked.times(stake));
            elimination.push(&row, budget)?;
        }
        Ok(elimination)
    }

    /// By Gauss–Seidel iteration: each state in turn passes its chance on, down the order and then up
    /// it, until next to none is left. It suits a chain that play leaves within a few legs.
    pub(crate) fn swept(&self, budget: &mut Budget) -> Result<Totals<Real>, Halt> {
        /// Iteration stops once the mass still playing is e^−46, or 10⁻²⁰, of the rarer ending's.
        const LEFT: f64 = -46.0;
        let (legs, count) = (
            self.lifted(&|value| Ok(Wide::from(value)))?,
            self.states.len(),
        );
        let (mut masses, mut bets, mut staked) =
            (vec![Wide::ZERO; count + 2], Wide::ZERO, Wide::ZERO);
        masses[self.start as usize] = Wide::ONE;
        let (pace, mut earlier) = (Pace::new(budget), 0.0);
        let cost = 8.0 * PRODUCT * self.targets.len() as f64;
        loop {
            budget.spend(cost)?;
            let rows = || self.rows(&legs).enumerate();
            for (place, (leg, stake, targets)) in rows().rev().chain(rows()) {
                let mass = std::mem::replace(&mut masses[place], Wide::ZERO);
                if !mass.is_zero() {
                    bets = bets + mass * leg.bets;
                    staked = staked + mass * leg.staked.times(stake);
                    for (&target, &chance) in targets.iter().zip(&leg.chances) {
                        masses[target as usize] = masses[target as usize] + mass * chance;
                    }
                }
            }
            let (ruin, win) = (masses[count], masses[count + 1]);
            let left = (masses[..count].iter()).fold(Wide::ZERO, |sum, &mass| sum + mass);
            if left.is_zero() || left.ln() < LEFT + ruin.ln().min(win.ln()) {
                return Ok([win, ruin, bets, staked].map(Real::from).into());
            }
            let fading = std::mem::replace(&mut earlier, left.ln()) - left.ln();
            pace.check(budget, || cost * (left.ln() - LEFT) / fading.abs())?;
        }
    }

    /// A bound on the mean length of play from anywhere, if the elimination stays sparse.
    pub(crate) fn longest_mean(&self, budget: &mut Budget) -> Result<f64, Halt> {
        budget.capped(self.sparse_cost(), |budget| {
            let mut elimination = self.eliminate(&|value| Ok(Wide::from(value)), budget)?;
            let mut longest = 0.0_f64;
            for state in 0..self.states.len() as u32 {
                longest =
                    longest.max(Real::from(elimination.resolve(state, budget)?.bets).to_f64());
            }
            // Bets from inside a leg ≤ the rest of that leg + the longest mean from a state. The
            // rest of a leg is at most 64 doublings, or about the longest mean again.
            Ok(2.0 * longest + f64::from(u64::BITS))
        })
    }
}

impl Chain for Absorbing {
    fn totals<S: Scalar>(&self, lift: Lift<S>, budget: &mut Budget) -> Result<Totals<S>, Halt> {
        let mut elimination = self.eliminate(lift, budget)?;
        Ok(elimination
            .resolve(self.start, budget)?
            .totals(self.states.len() as u32 + 1))
    }
}
