//! The strongly connected components of a game, by Pearce's form of Tarjan's algorithm.
//!
//! A depth-first search numbers the states. Each keeps the lowest number that it is known to reach
//! among those whose component is still open. A state that reaches nothing lower than itself closes
//! a component. It takes one word of scratch space for each state, and no recursion.

use std::ops::Range;

use super::{Edge, Game};
use crate::dist::Weight;

/// The mark of a state whose component is closed.
const CLOSED: u32 = u32::MAX;

/// Which part of the graph is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// All steps, up to the states whose means are known.
    Unsolved,
    /// The steps that best play takes.
    Played,
}

/// Each component comes after all that it leads to. Within one, the states stand in the order in
/// which the search finished them, so only the search's back edges lead to a later state.
pub(super) struct Components {
    pub(super) states: Vec<u32>,
    /// Where each component starts in `states`, and then where the last one ends.
    bounds: Vec<u32>,
}

impl Components {
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        let bounds = self.bounds.windows(2);
        bounds.map(|ends| &self.states[ends[0] as usize..ends[1] as usize])
    }
}

impl<W: Weight> Game<W> {
    pub(super) fn edges_of(&self, state: usize, scope: Scope) -> Range<u32> {
        match scope {
            Scope::Unsolved => self.nodes[state].edges.clone(),
            Scope::Played => self.played_edges(state),
        }
    }

    pub(super) fn components(
        &mut self,
        mut roots: impl Iterator<Item = usize>,
        scope: Scope,
    ) -> Components {
        let (mut states, mut bounds) = (Vec::new(), vec![0]);
        // The search's path, each state with its number and the edges that it has yet to follow.
        let mut path: Vec<(usize, u32, Range<u32>)> = Vec::new();
        let (mut open, mut numbered) = (Vec::new(), 0);
        loop {
            let next = match path.last_mut() {
                None => match roots.next() {
                    None => break,
                    root => root,
                },
                Some((_, _, edges)) if edges.start < edges.end => {
                    edges.start += 1;
                    self.edges[edges.start as usize - 1].next()
                }
                Some(&mut (state, number, _)) => {
                    path.pop();
                    open.push(state as u32);
                    if self.marks[state] == number {
                        let is_outside = |other: &u32| self.marks[*other as usize] < number;
                        let start = open.iter().rposition(is_outside).map_or(0, |last| last + 1);
                        for member in open.drain(start..) {
                            self.marks[member as usize] = CLOSED;
                            states.push(member);
                        }
                        bounds.push(states.len() as u32);
                    }
                    Some(state)
                }
            };
            match next.filter(|&next| scope == Scope::Played || !self.nodes[next].has_mean) {
                Some(next) if self.marks[next] == 0 => {
                    numbered += 1;
                    self.marks[next] = numbered;
                    path.push((next, numbered, self.edges_of(next, scope)));
                }
                Some(next) => {
                    if let Some(&(state, ..)) = path.last() {
                        self.marks[state] = self.marks[state].min(self.marks[next]);
                    }
                }
                None => {}
            }
        }
        for &state in &states {
            self.marks[state as usize] = 0;
        }
        Components { states, bounds }
    }

    /// Whether a step leads from the component back into it.
    pub(super) fn is_cycle(&self, component: &[u32], scope: Scope) -> bool {
        let edges = self.edges_in(self.edges_of(component[0] as usize, scope));
        component.len() > 1 || edges.iter().any(|edge| edge.next == component[0])
    }

    /// Runs `work`, during which [`Self::place`] tells where a step leads within the component.
    pub(super) fn within<T>(&mut self, component: &[u32], work: impl FnOnce(&Self) -> T) -> T {
        for (mark, &state) in (1..).zip(component) {
            self.marks[state as usize] = mark;
        }
        let outcome = work(self);
        for &state in component {
            self.marks[state as usize] = 0;
        }
        outcome
    }

    /// `None` for a step that leaves the component.
    pub(super) fn place(&self, edge: &Edge) -> Option<u32> {
        self.marks[edge.next()?].checked_sub(1)
    }
}
