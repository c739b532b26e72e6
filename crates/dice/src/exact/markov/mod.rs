//! Absorbing Markov chains whose steps can add to a total.
//!
//! Each state has a row: the chances of its [`Step`]s. What is wanted is the distribution of the
//! total on the way from state 0 to the end.
//!
//! 1. Cycles that add nothing only delay the end, and are removed by [`elimination`]. In craps, a
//!    point of 4 is made in 3 ways, lost in 6 and rolled again in 27, which leaves 3 to 6.
//! 2. If no cycle is left, a state's distribution is the mixture of those that it leads to, each
//!    moved by its step's gain. That is backward induction, in time edges × outcomes.
//! 3. Otherwise the total has no bound; see [`endless`].

mod elimination;
mod endless;

use rustc_hash::FxHashMap;

pub(crate) use endless::Tail;

use crate::ast::graph::{components, is_cycle};
use crate::ast::operator::in_range;
use crate::ast::value::Interner;
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Weight};
use crate::error::Error;
use elimination::{REWARD, eliminate};

/// Adds `gain`, and then goes to the next state or ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) gain: i64,
    pub(super) next: Option<usize>,
}

pub(super) struct MarkovChain<W> {
    /// For each state, a distribution of numbers in `steps`.
    pub(super) rows: Vec<Dist<W>>,
    pub(super) steps: Interner<Step>,
}

/// Why a chain has no solution.
pub(super) enum Fault {
    /// From this state the end is never reached.
    NoWayOut(usize),
    /// This state is on a cycle, and takes something from the total.
    Loses(usize),
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

type Result<T> = std::result::Result<T, Fault>;

pub(super) enum Totals<W> {
    /// The distribution from each state.
    Finite(Vec<Dist<W>>),
    /// This state is on a cycle that adds something.
    Endless(usize),
}

/// Where each state of a group stands in it.
fn places(group: &[usize]) -> FxHashMap<usize, usize> {
    group.iter().copied().zip(0..).collect()
}

impl<W: Weight> MarkovChain<W> {
    fn step(&self, key: i64) -> Step {
        self.steps[key as usize]
    }

    fn steps_from(&self, state: usize) -> impl Iterator<Item = Step> {
        self.rows[state].ways.iter().map(|(key, _)| self.step(*key))
    }

    /// For each state, where its steps lead, of those that are `wanted`.
    fn edges(&self, wanted: &dyn Fn(usize, Step) -> bool) -> Vec<Vec<usize>> {
        let from = |state| {
            self.steps_from(state)
                .filter_map(move |step| step.next.filter(|_| wanted(state, step)))
                .collect()
        };
        (0..self.rows.len()).map(from).collect()
    }

    pub(super) fn in_floats(&self) -> MarkovChain<f64> {
        let row = |row: &Dist<W>| {
            Dist::tallied(
                row.ways
                    .iter()
                    .map(|(key, ways)| (*key, ways.share(&row.total))),
                1.0,
            )
        };
        MarkovChain {
            rows: self.rows.iter().map(row).collect(),
            steps: self.steps.clone(),
        }
    }

    /// Afterwards the chain has no cycle that adds nothing.
    pub(super) fn solve(&mut self, budget: &mut Budget) -> Result<Totals<W>> {
        let idle = self.edges(&|_, step| step.gain == 0);
        for group in components(&idle)
            .iter()
            .filter(|group| is_cycle(group, &idle))
        {
            let places = places(group);
            let unknown = |key| {
                let Step { gain, next } = self.step(key);
                places.get(&next.filter(|_| gain == 0)?).copied()
            };
            let rows = group
                .iter()
                .map(|&state| self.rows[state].clone())
                .collect();
            for (&state, row) in group.iter().zip(eliminate(group, rows, &unknown, budget)?) {
                self.rows[state] = row;
            }
        }
        let edges = self.edges(&|_, _| true);
        let groups = components(&edges);
        if let Some(cycle) = groups.iter().find(|group| is_cycle(group, &edges)) {
            self.lowest_totals()?;
            return Ok(Totals::Endless(cycle[0]));
        }
        let mut totals = vec![Dist::empty(); self.rows.len()];
        for state in groups.into_iter().flatten() {
            totals[state] = self.total_from(state, &totals, budget)?;
        }
        Ok(Totals::Finite(totals))
    }

    /// `totals` must hold those of the states that this one leads to.
    fn total_from(&self, state: usize, totals: &[Dist<W>], budget: &mut Budget) -> Result<Dist<W>> {
        let (row, mut mixture, mut endings) = (&self.rows[state], Mixture::new(), Vec::new());
        for (key, ways) in &row.ways {
            let Step { gain, next } = self.step(*key);
            let Some(later) = next.map(|next| &totals[next]) else {
                endings.push((gain, ways.clone()));
                continue;
            };
            let chance = Chance::new(ways, &row.total);
            if gain == 0 {
                mixture.add(&chance, later, budget)?;
            } else {
                in_range((later.min() + gain).into()).and(in_range((later.max() + gain).into()))?;
                mixture.add(
                    &chance,
                    &later.relabel(budget, |value| value + gain)?,
                    budget,
                )?;
            }
        }
        if !endings.is_empty() {
            let endings = Dist::tallied(endings, row.total.clone());
            mixture.add(&Chance::certain(), &endings, budget)?;
        }
        Ok(mixture.finish())
    }

    /// For each state, the mean sum of `reward` over the steps from there to the end.
    ///
    /// Those means solve m(s) = Σ p·(reward + m(next)), one group of states after another.
    pub(super) fn expect(
        &self,
        reward: &dyn Fn(usize, Step) -> W,
        budget: &mut Budget,
    ) -> Result<Vec<Chance<W>>> {
        const LEAVES: i64 = -1;
        let mut means = vec![Dist::<W>::empty(); self.rows.len()];
        for group in components(&self.edges(&|_, _| true)) {
            let (places, mut rows) = (places(&group), Vec::new());
            for &state in &group {
                let mut row = Mixture::new();
                for (chance, key) in self.rows[state].cases() {
                    let step = self.step(key);
                    let target = step
                        .next
                        .and_then(|next| places.get(&next))
                        .map_or(LEAVES, |&place| place as i64);
                    let own = Dist::tallied(
                        [(target, W::one()), (REWARD, reward(state, step))],
                        W::one(),
                    );
                    row.add(&chance, &own, budget)?;
                    if let Some(next) = step.next.filter(|_| target == LEAVES) {
                        row.add(&chance, &means[next], budget)?;
                    }
                }
                rows.push(row.finish());
            }
            let solved = eliminate(&group, rows, &|key| usize::try_from(key).ok(), budget)?;
            for (&state, mut row) in group.iter().zip(solved) {
                row.ways.retain(|(key, _)| *key == REWARD);
                means[state] = row;
            }
        }
        Ok(means
            .iter()
            .map(|mean| Chance::new(&mean.mass(), &mean.total))
            .collect())
    }
}
