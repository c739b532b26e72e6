//! Backward induction: the mean of each state and the option of each choice, one component at a time.

use super::components::Scope;
use super::linear::{Move, Rows};
use super::strategy::{Cycle, first_best};
use super::{Edge, Fault, Game, Solved};
use crate::dist::budget::{Budget, check_bytes};
use crate::dist::{Real, Weight};
use crate::error::Result;

/// The budget's units for finding a state's component, and for following one step, in floats. Both
/// mostly wait for memory.
const STATE_COST: f64 = 60.0;
const EDGE_COST: f64 = 20.0;

impl<W: Weight> Game<W> {
    /// Decides these choices and all that they lead to, whose states must all have their steps.
    /// Means that differ by less than the share `slack` are a tie.
    pub(in crate::exact) fn decide(
        &mut self,
        choices: &[u32],
        slack: f64,
        budget: &mut Budget,
    ) -> Solved<()> {
        if choices.is_empty() {
            return Ok(());
        }
        let roots = choices.iter().map(|&choice| choice as usize);
        let components = self.components(roots, Scope::Unsolved);
        self.means.resize_with(self.nodes.len(), W::Real::default);
        for component in components.iter() {
            let edges = component
                .iter()
                .map(|&state| self.nodes[state as usize].edges.len());
            let (states, edges) = (component.len() as f64, edges.sum::<usize>() as f64);
            budget.spend(STATE_COST * states + EDGE_COST * edges)?;
            if !self.is_cycle(component, Scope::Unsolved) {
                let (taken, mean) = self.induced(component[0] as usize, slack, budget)?;
                self.settle(component[0], taken, mean, budget)?;
                continue;
            }
            // The moves are held twice, and the factors take at least as much again.
            check_bytes(3.0 * edges * size_of::<Move<W::Real>>() as f64)?;
            let cycle = self.within(component, |game| game.cycle(component, budget))?;
            let (policy, means) = cycle
                .solve(slack, budget)
                .map_err(|fault| fault.renamed(|place| component[place] as usize))?;
            for ((&state, taken), mean) in component.iter().zip(policy).zip(means) {
                self.settle(state, taken, mean, budget)?;
            }
        }
        Ok(())
    }

    /// The mean of each option of a decided choice.
    pub(in crate::exact) fn option_means(
        &self,
        choice: usize,
        budget: &mut Budget,
    ) -> Result<Vec<W::Real>> {
        let edges = self.edges_in(self.nodes[choice].edges.clone()).iter();
        let means = edges.map(|edge| self.mean_after(edge, budget)?.reduced(budget));
        means.collect()
    }

    fn settle(
        &mut self,
        state: u32,
        taken: usize,
        mean: W::Real,
        budget: &mut Budget,
    ) -> Result<()> {
        let node = &mut self.nodes[state as usize];
        (node.taken, node.has_mean) = (taken as u32, true);
        self.bytes += mean.bytes();
        budget.memory(mean.bytes())?;
        self.means[state as usize] = mean;
        Ok(())
    }

    /// The step's gain, plus the mean of the state that it leads to.
    #[inline]
    fn mean_after(&self, edge: &Edge, budget: &mut Budget) -> Result<W::Real> {
        let gain = W::Real::whole(self.labels[edge.label as usize].gain);
        match edge.next() {
            Some(next) => gain.plus(&self.means[next], budget),
            None => Ok(gain),
        }
    }

    /// The option taken and the mean, for a state that leads only to states with means.
    fn induced(&self, state: usize, slack: f64, budget: &mut Budget) -> Result<(usize, W::Real)> {
        let edges = self.edges_in(self.nodes[state].edges.clone());
        if let Some(aim) = self.nodes[state].aim {
            let value = |option, budget: &mut Budget| self.mean_after(&edges[option], budget);
            return first_best(aim, 0..edges.len(), value, slack, budget);
        }
        let mean = edges.iter().try_fold(W::Real::default(), |sum, edge| {
            let chance = &self.labels[edge.label as usize].share;
            sum.plus(
                &chance.times(&self.mean_after(edge, budget)?, budget)?,
                budget,
            )
        });
        Ok((0, mean?))
    }

    fn cycle(&self, component: &[u32], budget: &mut Budget) -> Result<Cycle<W::Real>> {
        let (mut aims, mut moves) = (Vec::with_capacity(component.len()), Rows::new());
        for node in component.iter().map(|&state| &self.nodes[state as usize]) {
            for edge in self.edges_in(node.edges.clone()) {
                let (label, next) = (&self.labels[edge.label as usize], self.place(edge));
                let brought = match next {
                    Some(_) => W::Real::whole(label.gain),
                    None => self.mean_after(edge, budget)?,
                };
                moves.items.push(Move {
                    next,
                    chance: label.share.clone(),
                    reward: label.share.times(&brought, budget)?,
                });
            }
            moves.end_row();
            aims.push(node.aim);
        }
        Ok(Cycle { aims, moves })
    }
}

impl Fault {
    /// The same fault, with its state numbered another way.
    pub(in crate::exact) fn renamed(self, name: impl Fn(usize) -> usize) -> Self {
        match self {
            Self::NoWayOut(state) => Self::NoWayOut(name(state)),
            Self::Stalls(state) => Self::Stalls(name(state)),
            Self::Unbounded(state) => Self::Unbounded(name(state)),
            Self::Other(error) => Self::Other(error),
        }
    }
}
