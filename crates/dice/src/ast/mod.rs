//! A program as it was written, as plain data, and the parts of it that outlive lowering: dice,
//! operators, measures and tallies.

mod cutoffs;
mod dice;
pub(crate) mod die;
pub(crate) mod faces;
pub(crate) mod graph;
mod kind;
pub(crate) mod measure;
pub(crate) mod operator;
mod script;
mod sweeps;
pub(crate) mod value;

use std::ops::Index;

pub(crate) use cutoffs::Cutoffs;
pub(crate) use dice::{Dice, Explosion, ExplosionRule, Reroll, RerollRule, Sides};
pub(crate) use kind::{Aim, Arm, Each, Kind, Options, Takes};
pub(crate) use script::{Script, Shown, Source};
pub(crate) use sweeps::{Sweeps, check_rows};

use self::measure::{Measure, Score};
use self::operator::at_least;
use self::value::Tallies;
use crate::error::{Result, Span};

pub(crate) type NodeId = usize;
pub(crate) type FunctionId = usize;
/// One `let`, parameter or `for`. A name that shadows another has a slot of its own.
pub(crate) type Slot = usize;

/// A node comes after its children, and has one parent.
///
/// A pool that stands where a number is wanted means its total. A number that stands where a pool
/// is wanted is a pool of one die.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    /// The name in each slot.
    pub(crate) names: Vec<String>,
    pub(crate) functions: Vec<Function>,
    /// The tallies that the text spells out.
    pub(crate) tallies: Tallies,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) parameters: Vec<Slot>,
    pub(crate) body: NodeId,
}

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    /// Whether a dice term or a draw is written anywhere in it. Dice behind a call do not count.
    pub(crate) has_dice: bool,
    /// Whether it is a dice term or a deck whose faces are tallies, or the sum of one.
    pub(crate) is_tally: bool,
}

/// What the written tree and the lowered one can both tell of a node.
pub(crate) trait Nodes {
    fn span(&self, node: NodeId) -> &Span;
    fn constant(&self, node: NodeId) -> Option<i64>;
}

impl Nodes for Tree {
    fn span(&self, node: NodeId) -> &Span {
        &self[node].span
    }

    fn constant(&self, node: NodeId) -> Option<i64> {
        Self::constant(self, node)
    }
}

impl Measure<NodeId> {
    /// The measure with the value of each bound, which `value` is asked for in order.
    pub(crate) fn settle(
        &self,
        tree: &dyn Nodes,
        mut value: impl FnMut(NodeId) -> Result<i64>,
    ) -> Result<Measure> {
        self.convert(|bound| {
            let value = value(bound)?;
            if let Self::Sets(_) = self {
                at_least(1, value, "the size of a set", tree.span(bound))?;
            }
            Ok(value)
        })
    }
}

impl Tree {
    pub(crate) fn add(&mut self, kind: Kind, span: Span) -> NodeId {
        let has_dice = matches!(kind, Kind::Dice(_) | Kind::Draw { .. } | Kind::Deal { .. })
            || kind.children().iter().any(|&child| self[child].has_dice);
        self.nodes.push(Node {
            kind,
            span,
            has_dice,
            is_tally: false,
        });
        self.nodes.len() - 1
    }

    /// The node as a number: a pool becomes its sum.
    pub(crate) fn summed(&mut self, node: NodeId) -> NodeId {
        if !self[node].kind.is_pool() {
            return node;
        }
        let (span, is_tally) = (self[node].span.clone(), self[node].is_tally);
        let sum = self.add(Kind::Measure(Measure::SUM, vec![node]), span);
        self.nodes[sum].is_tally = is_tally;
        sum
    }

    pub(crate) fn new_slot(&mut self, name: String) -> Slot {
        self.names.push(name);
        self.names.len() - 1
    }

    /// The pool that this node is the sum of, or else the node itself.
    pub(crate) fn unsummed(&self, node: NodeId) -> NodeId {
        if let Kind::Measure(Measure::Total(Score::Face), pools) = &self[node].kind {
            return pools[0];
        }
        node
    }

    pub(crate) fn constant(&self, node: NodeId) -> Option<i64> {
        let Kind::Constant(value) = self[node].kind else {
            return None;
        };
        Some(value)
    }

    /// The node and all the nodes under it, parents first.
    pub(crate) fn descendants(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![node];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self[node].kind.children().into_iter().rev());
            Some(node)
        })
    }
}

/// A symbol as it is written after a dot.
pub(crate) fn field_spelling(symbol: &str) -> String {
    let is_word = symbol
        .chars()
        .all(|next| next.is_alphabetic() || next == '_');
    if is_word {
        symbol.to_owned()
    } else {
        format!("\"{symbol}\"")
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}
