//! The states that calls lead to, as a graph in flat arrays, and the best play on it.
//!
//! The graph is a *simple stochastic game* (Condon) whose steps can add to a total. From a chance
//! state, each step is taken with its chance. From a choice state, a player takes the step with the
//! highest or the lowest mean. For `def go() = let r = d2; best(r, go() - 1)`:
//!
//! ```text
//! go()   chance   1/2: to r = 1            1/2: to r = 2
//! r = 1  choice   add 1 and end            add −1, to go()
//! r = 2  choice   add 2 and end            add −1, to go()
//! ```
//!
//! [`components`] splits the graph, so that each part needs only the means of parts already done.
//! A state on no cycle takes one sum or one comparison. A cycle takes [`strategy`] iteration, which
//! solves [`linear`] equations for each policy that it tries. [`flow`] then finds the distribution
//! under that policy, where a distribution for each state would fill too much memory.
//!
//! Pig to 100 has 5.6 million states and 15 million steps. So a step is two 32-bit numbers: its
//! next state, and a *label* that it shares with all steps of the same chance and gain.

mod components;
mod flow;
mod linear;
mod means;
mod strategy;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::ast::Aim;
use crate::dist::{Chance, Real, Weight};
use crate::error::Error;

/// In the place of the next state, for a step that ends.
const END: u32 = u32::MAX;

/// Adds `gain`, and then goes to the next state or ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) gain: i64,
    pub(super) next: Option<usize>,
}

/// Why some states have no result.
pub(super) enum Fault {
    /// From this state the end is never reached.
    NoWayOut(usize),
    /// Best play at this choice goes round a cycle for ever, and gains nothing by it.
    Stalls(usize),
    /// The player of this choice can go round a cycle that pays, as often as they like.
    Unbounded(usize),
    Other(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

pub(super) type Solved<T> = Result<T, Fault>;

#[derive(Clone, Default)]
struct Node {
    /// Its steps, as places in `edges`. It has none until its body is worked out.
    edges: Range<u32>,
    /// For a choice that is decided, which of its steps is taken.
    taken: u32,
    /// `None` for a chance state.
    aim: Option<Aim>,
    has_mean: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    next: u32,
    label: u32,
}

struct Label<W: Weight> {
    gain: i64,
    chance: Chance<W>,
    /// The chance, for sums with signs.
    share: W::Real,
}

#[derive(Default)]
pub(super) struct Game<W: Weight> {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    labels: Vec<Label<W>>,
    /// The latest label for each gain and chance, the chance as the bits of a float.
    known_labels: FxHashMap<(i64, u64), u32>,
    /// The mean total from each state that `has_mean`, under best play.
    means: Vec<W::Real>,
    /// Scratch space of one number for each state, which is 0 between uses.
    marks: Vec<u32>,
    bytes: f64,
}

impl<W: Weight> Game<W> {
    pub(super) fn add_state(&mut self) {
        self.nodes.push(Node::default());
        self.marks.push(0);
        // The list of components takes two more numbers for each state.
        self.bytes += (size_of::<Node>() + 3 * size_of::<u32>()) as f64;
    }

    /// The memory that it fills.
    pub(super) fn bytes(&self) -> f64 {
        self.bytes
    }

    /// Gives a state its steps. Those of a choice are its options, in order, and are certain.
    pub(super) fn set_steps(
        &mut self,
        state: usize,
        aim: Option<Aim>,
        steps: impl Iterator<Item = (Chance<W>, Step)>,
    ) {
        let first = self.edges.len();
        for (chance, Step { gain, next }) in steps {
            let (next, label) = (
                next.map_or(END, |next| next as u32),
                self.label(gain, chance),
            );
            self.edges.push(Edge { next, label });
        }
        self.bytes += size_of_val(&self.edges[first..]) as f64;
        self.nodes[state].edges = first as u32..self.edges.len() as u32;
        self.nodes[state].aim = aim;
    }

    fn label(&mut self, gain: i64, chance: Chance<W>) -> u32 {
        let key = (gain, chance.ways.share(&chance.total).to_bits());
        if let Some(&known) = self.known_labels.get(&key)
            && self.labels[known as usize].chance == chance
        {
            return known;
        }
        let (label, share) = (self.labels.len() as u32, W::to_real(&chance));
        self.bytes += 64.0 + 2.0 * share.bytes();
        self.known_labels.insert(key, label);
        self.labels.push(Label {
            gain,
            chance,
            share,
        });
        label
    }

    pub(super) fn has_steps(&self, state: usize) -> bool {
        !self.nodes[state].edges.is_empty()
    }

    pub(super) fn step_count(&self, state: usize) -> usize {
        self.nodes[state].edges.len()
    }

    pub(super) fn is_choice(&self, state: usize) -> bool {
        self.nodes[state].aim.is_some()
    }

    /// Which option a decided choice takes.
    pub(super) fn taken(&self, state: usize) -> Option<usize> {
        let node = &self.nodes[state];
        (node.aim.is_some() && node.has_mean).then_some(node.taken as usize)
    }

    /// The state's steps under best play: all those of a chance state, and one of a choice.
    pub(super) fn played(&self, state: usize) -> impl Iterator<Item = (&Chance<W>, Step)> {
        let edges = self.edges_in(self.played_edges(state)).iter();
        edges.map(|edge| (&self.labels[edge.label as usize].chance, self.step(edge)))
    }

    /// The states that any of its steps leads to.
    pub(super) fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        let edges = self.edges_in(self.nodes[state].edges.clone()).iter();
        edges.filter_map(Edge::next)
    }

    fn played_edges(&self, state: usize) -> Range<u32> {
        let Node { edges, taken, .. } = &self.nodes[state];
        match self.is_choice(state) {
            true => edges.start + taken..edges.start + taken + 1,
            false => edges.clone(),
        }
    }

    fn edges_in(&self, places: Range<u32>) -> &[Edge] {
        &self.edges[places.start as usize..places.end as usize]
    }

    fn step(&self, edge: &Edge) -> Step {
        Step {
            gain: self.labels[edge.label as usize].gain,
            next: edge.next(),
        }
    }
}

impl Edge {
    fn next(&self) -> Option<usize> {
        (self.next != END).then_some(self.next as usize)
    }
}
