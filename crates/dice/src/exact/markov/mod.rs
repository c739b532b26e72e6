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
//!
//! Where a step on a cycle has a negative gain, [`subtracting`] comes first.

mod elimination;
mod endless;
mod subtracting;

use rustc_hash::FxHashMap;

pub(crate) use endless::Tail;

use super::game::{Fault, Solved, Step};
use crate::ast::graph::{components, is_cycle};
use crate::ast::operator::in_range;
use crate::ast::value::Interner;
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Weight};
use elimination::{REWARD, eliminate};

pub(super) struct MarkovChain<W> {
    /// For each state, a distribution of numbers in `steps`.
    pub(super) rows: Vec<Dist<W>>,
    pub(super) steps: Interner<Step>,
}

pub(super) enum Totals<W> {
    /// The distribution from each state.
    Finite(Vec<Dist<W>>),
    /// A cycle changes the total. `has_lowest` is false if going round it can lose.
    Endless { has_lowest: bool },
}

/// The index of each state within its group.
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

    /// The adjacency lists of the steps that are `wanted`.
    fn edges(&self, wanted: &dyn Fn(usize, Step) -> bool) -> Vec<Vec<usize>> {
        let from = |state| {
            self.steps_from(state)
                .filter_map(move |step| step.next.filter(|_| wanted(state, step)))
                .collect()
        };
        (0..self.rows.len()).map(from).collect()
    }

    /// About the memory that it and its solution fill, apart from long numbers and distributions.
    pub(super) fn bytes(&self) -> f64 {
        (400 * self.rows.len() + 100 * self.steps.len()) as f64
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

    /// Afterwards no step of a cycle is negative, unless a whole round can be, and no cycle has
    /// only steps that add 0.
    pub(super) fn solve(&mut self, budget: &mut Budget) -> Solved<Totals<W>> {
        let mut steps = (0..self.rows.len()).flat_map(|state| self.steps_from(state));
        let subtracts = steps.any(|step| step.gain < 0 && step.next.is_some());
        drop(steps);
        let potentials = match subtracts {
            true => self.potentials(1, budget)?,
            false => Some(Vec::new()),
        };
        let has_lowest = potentials.is_some();
        let potentials = potentials.filter(|all| all.iter().any(|&potential| potential != 0));
        if let Some(potentials) = &potentials {
            self.reweight(potentials)?;
        }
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
        if groups.iter().any(|group| is_cycle(group, &edges)) {
            self.check_ways_out(&groups)?;
            return Ok(Totals::Endless { has_lowest });
        }
        let mut totals = vec![Dist::empty(); self.rows.len()];
        for state in groups.into_iter().flatten() {
            totals[state] = self.total_from(state, &totals, budget)?;
        }
        for (total, potential) in totals.iter_mut().zip(potentials.unwrap_or_default()) {
            for (value, _) in &mut total.ways {
                *value = in_range((*value + potential).into())?;
            }
        }
        Ok(Totals::Finite(totals))
    }

    fn check_ways_out(&self, groups: &[Vec<usize>]) -> Solved<()> {
        for group in groups {
            let places = places(group);
            let mut steps = group.iter().flat_map(|&state| self.steps_from(state));
            if steps.all(|step| step.next.is_some_and(|next| places.contains_key(&next))) {
                return Err(Fault::NoWayOut(group[0]));
            }
        }
        Ok(())
    }

    /// The distribution from a state, given `totals` for all the states that it leads to.
    fn total_from(&self, state: usize, totals: &[Dist<W>], budget: &mut Budget) -> Solved<Dist<W>> {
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
    ) -> Solved<Vec<Chance<W>>> {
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
