//! The distribution of a result that only the last step decides, such as who wins a game.
//!
//! Chance flows forward from the start through one component after another, and piles up at the
//! ends. That takes one number for each state, however many results there are. In a cycle, what
//! leaves by a step is the step's chance times the expected visits to its state.

use rustc_hash::FxHashMap;

use super::components::Scope;
use super::linear::{Factors, Move, Rows};
use super::{Game, Solved, Step};
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Real, Weight};
use crate::error::Result;

/// The budget's units for one state, with its steps.
const STATE_COST: f64 = 300.0;

/// The chance that has reached each end, and each state whose turn has not come.
#[derive(Default)]
struct Piles<R> {
    ends: FxHashMap<i64, R>,
    states: FxHashMap<usize, R>,
}

impl<R: Real> Piles<R> {
    fn add(&mut self, step: Step, chance: &R, budget: &mut Budget) -> Result<()> {
        let pile = match step.next {
            Some(next) => self.states.entry(next).or_default(),
            None => self.ends.entry(step.gain).or_default(),
        };
        *pile = pile.plus(chance, budget)?;
        Ok(())
    }
}

impl<W: Weight> Game<W> {
    /// The result from these first steps under best play, and the mean sum of `risk` over the states
    /// on the way. `None` if a step that is not the last adds something.
    pub(in crate::exact) fn flow(
        &mut self,
        first: &[(Chance<W>, Step)],
        risk: &dyn Fn(usize) -> f64,
        budget: &mut Budget,
    ) -> Solved<Option<(Dist<W>, f64)>> {
        let adds_early = |step: Step| step.gain != 0 && step.next.is_some();
        let roots = first.iter().filter_map(|(_, step)| step.next);
        let components = self.components(roots, Scope::Played);
        let states = components.states.iter();
        let later = states.flat_map(|&state| self.played(state as usize).map(|(_, step)| step));
        budget.spend(STATE_COST * components.states.len() as f64)?;
        if first
            .iter()
            .map(|(_, step)| *step)
            .chain(later)
            .any(adds_early)
        {
            return Ok(None);
        }
        let (mut piles, mut total_risk) = (Piles::<W::Real>::default(), 0.0);
        for (chance, step) in first {
            piles.add(*step, &W::to_real(chance), budget)?;
        }
        for component in components.iter().rev() {
            let arrived = |&state: &u32| piles.states.remove(&(state as usize)).unwrap_or_default();
            let arrivals: Vec<_> = component.iter().map(arrived).collect();
            self.within(component, |game| -> Solved<()> {
                let visits = game.visits(component, arrivals, budget)?;
                for (&state, visits) in component.iter().zip(visits) {
                    total_risk += visits.rounded().value * risk(state as usize);
                    let edges = game.edges_in(game.played_edges(state as usize)).iter();
                    for edge in edges.filter(|edge| game.place(edge).is_none()) {
                        let chance =
                            visits.times(&game.labels[edge.label as usize].share, budget)?;
                        piles.add(game.step(edge), &chance, budget)?;
                    }
                }
                Ok(())
            })?;
        }
        let mut mixture = Mixture::new();
        for (result, chance) in piles.ends {
            mixture.add(&W::from_real(&chance), &Dist::certain(result), budget)?;
        }
        // Rounding leaves the chances a little off 1 in all.
        Ok(Some((Dist::weighted(mixture.finish().ways), total_risk)))
    }

    fn visits(
        &self,
        component: &[u32],
        arrivals: Vec<W::Real>,
        budget: &mut Budget,
    ) -> Solved<Vec<W::Real>> {
        if !self.is_cycle(component, Scope::Played) {
            return Ok(arrivals);
        }
        let (mut moves, none) = (Rows::new(), W::Real::default());
        for &state in component {
            let edges = self.edges_in(self.played_edges(state as usize)).iter();
            moves.items.extend(edges.map(|edge| Move {
                next: self.place(edge),
                chance: self.labels[edge.label as usize].share.clone(),
                reward: none.clone(),
            }));
            moves.end_row();
        }
        let factors = Factors::new(component.len(), |place| moves.row(place), &none, budget)
            .map_err(|fault| fault.renamed(|place| component[place] as usize))?;
        Ok(factors.visits(arrivals, budget)?)
    }
}
