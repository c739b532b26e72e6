//! Cycles whose steps can take something from the total.
//!
//! Often no whole round of the cycle loses. A gambler's walk with the gains +1 and −1 comes back to
//! each state with just what it had there. Then each state s gets a potential φ(s), as in Johnson's
//! algorithm, such that no gain + φ(next) − φ(s) on the cycle is negative. The potentials cancel
//! along any path, so the chain with those gains has the same total, and is solved exactly.
//!
//! If a round can lose, the total has no lowest value, and no chance of it is ever complete. The
//! chance is then pushed round the cycle until little enough is left in it.

use super::{MarkovChain, Step, places};
use crate::ast::graph::{components, is_cycle};
use crate::ast::operator::in_range;
use crate::dist::budget::Budget;
use crate::dist::{Dist, Weight};
use crate::error::Result;

/// The budget's units for relaxing one step.
const RELAXATION_COST: f64 = 10.0;

impl<W: Weight> MarkovChain<W> {
    /// For each state a potential φ, with φ(s) ≤ sign·gain + φ(next) for each step on a cycle.
    /// `None` if sign·gain is negative over some whole round. It is the Bellman–Ford algorithm.
    pub(super) fn potentials(&self, sign: i64, budget: &mut Budget) -> Result<Option<Vec<i64>>> {
        let mut potentials = vec![0; self.rows.len()];
        let edges = self.edges(&|_, _| true);
        for group in components(&edges)
            .iter()
            .filter(|group| is_cycle(group, &edges))
        {
            let (places, mut inner) = (places(group), Vec::new());
            for (place, &state) in group.iter().enumerate() {
                inner.extend(
                    self.steps_from(state).filter_map(|step| {
                        Some((place, sign * step.gain, *places.get(&step.next?)?))
                    }),
                );
            }
            // For each state, the one that last lowered its potential.
            let mut sources = vec![Vec::new(); group.len()];
            loop {
                budget.spend(RELAXATION_COST * (inner.len() + 10 * group.len()) as f64)?;
                let mut has_changed = false;
                // Alternating the direction lets a change travel a whole chain in one pass.
                inner.reverse();
                for &(place, gain, next) in &inner {
                    let lowered = in_range((gain + potentials[group[next]]).into())?;
                    if lowered < potentials[group[place]] {
                        (potentials[group[place]], sources[place]) = (lowered, vec![next]);
                        has_changed = true;
                    }
                }
                if !has_changed {
                    break;
                }
                // States can lower each other in a ring only if that ring loses.
                if components(&sources)
                    .iter()
                    .any(|ring| is_cycle(ring, &sources))
                {
                    return Ok(None);
                }
            }
        }
        Ok(Some(potentials))
    }

    /// Gives each step the gain + φ(next) − φ(s). The total from s is then less by φ(s).
    pub(super) fn reweight(&mut self, potentials: &[i64]) -> Result<()> {
        for (state, row) in self.rows.iter_mut().enumerate() {
            let ways = std::mem::take(&mut row.ways)
                .into_iter()
                .map(|(key, ways)| {
                    let Step { gain, next } = self.steps[key as usize];
                    let gain = gain + next.map_or(0, |next| potentials[next]) - potentials[state];
                    let gain = in_range(gain.into())?;
                    Ok((self.steps.intern(Step { gain, next }) as i64, ways))
                });
            *row = Dist::tallied(ways.collect::<Result<Vec<_>>>()?, row.total.clone());
        }
        Ok(())
    }

    /// The totals that have ended once less than `cut` is still going round, and the chance left,
    /// as the part of a distribution whose one value is 0. Each cycle must have a way out.
    pub(super) fn pushed(&self, cut: f64, budget: &mut Budget) -> Result<(Dist<W>, Dist<W>)> {
        let edges = self.edges(&|_, _| true);
        let groups = components(&edges);
        let cycles = groups
            .iter()
            .filter(|group| is_cycle(group, &edges))
            .count();
        // The chance of each total so far, at each state and at the end.
        let (mut waiting, mut ended) = (vec![Dist::<W>::empty(); self.rows.len()], Dist::empty());
        waiting[0] = Dist::certain(0);
        for group in groups.iter().rev() {
            let left = |waiting: &[Dist<W>]| -> f64 {
                let parts = group.iter().map(|&state| &waiting[state]);
                parts.map(|part| part.mass().share(&part.total)).sum()
            };
            let allowed = if is_cycle(group, &edges) {
                cut / cycles as f64
            } else {
                0.0
            };
            while left(&waiting) > allowed {
                for &state in group {
                    let here = std::mem::replace(&mut waiting[state], Dist::empty());
                    for (chance, key) in self.rows[state].cases().filter(|_| !here.ways.is_empty())
                    {
                        let Step { gain, next } = self.step(key);
                        let target = next.map_or(&mut ended, |next| &mut waiting[next]);
                        target.add_shifted(&chance, &here, gain, budget)?;
                    }
                }
            }
        }
        let mut left = Dist::empty();
        for part in waiting.iter().filter(|part| !part.ways.is_empty()) {
            let chance = crate::dist::Chance::new(&part.mass(), &part.total);
            left.add_shifted(&chance, &Dist::certain(0), 0, budget)?;
        }
        Ok((ended, left))
    }
}
