//! The tree of a program, as plain data.

mod cutoffs;
mod dice;
pub(crate) mod die;
pub(crate) mod faces;
pub(crate) mod graph;
mod kind;
pub(crate) mod measure;
pub(crate) mod operator;
mod script;
pub(crate) mod value;

use std::borrow::Cow;
use std::ops::Index;

pub(crate) use cutoffs::Cutoffs;
pub(crate) use dice::{Dice, Explosion, ExplosionRule, Reroll, RerollRule, Sides};
pub(crate) use kind::Kind;
pub(crate) use script::{Script, Shown, Source, Sweep};

use crate::ast::measure::{Measure, Score};
use crate::ast::operator::at_least;
use crate::ast::value::Tallies;
use crate::error::{Result, Span};

pub(crate) type NodeId = usize;
pub(crate) type FunctionId = usize;
/// One `let`, parameter or `for`. A name that shadows another has a slot of its own.
pub(crate) type Slot = usize;

/// A node comes after its children, and has one parent.
///
/// A pool never stands where a number is wanted: the parser wraps it in a sum. A number may stand
/// where a pool is wanted, and is then a pool of one die.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: NodeId,
    /// The name in each slot.
    pub(crate) names: Vec<String>,
    pub(crate) functions: Vec<Function>,
    /// The tallies that the text spells out.
    pub(crate) tallies: Tallies,

    // Lowering finds the rest.
    pub(crate) is_tally: bool,
    /// Whether the result is a comparison or made of them, so that 1 means yes and 0 means no.
    pub(crate) is_question: bool,
    /// Whether the root gives a step, as the body of a lowered function does.
    pub(crate) root_takes_steps: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) body: NodeId,
    /// Whether a call of it rolls or draws. Lowering finds that.
    pub(crate) has_dice: bool,
}

/// A parameter, with what lowering finds it to be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) slot: Slot,
    pub(crate) is_pool: bool,
    pub(crate) is_tally: bool,
}

impl From<Slot> for Parameter {
    fn from(slot: Slot) -> Self {
        Self {
            slot,
            is_pool: false,
            is_tally: false,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    /// Whether a dice term or a draw stands anywhere in it.
    pub(crate) has_dice: bool,
    /// Whether it is a tally, or a pool of them. The parser knows that only of dice and decks.
    pub(crate) is_tally: bool,
}

impl Measure<NodeId> {
    /// The measure with the value of each bound, which `value` is asked for in order.
    pub(crate) fn settle(
        &self,
        tree: &Tree,
        mut value: impl FnMut(NodeId) -> Result<i64>,
    ) -> Result<Measure> {
        self.convert(|bound| match self {
            Self::Sets(_) => {
                Ok(at_least(1, value(bound)?, "the size of a set", &tree[bound].span)? as i64)
            }
            _ => value(bound),
        })
    }
}

impl Tree {
    pub(crate) fn add(&mut self, kind: Kind, span: Span) -> NodeId {
        let rolls = match kind {
            Kind::Dice(_) | Kind::Draw { .. } => true,
            Kind::Call(function, _) | Kind::Jump(function, _) => self.functions[function].has_dice,
            _ => false,
        };
        let has_dice = rolls
            || kind
                .children()
                .into_iter()
                .any(|child| self[child].has_dice);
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

    /// The same in a lowered tree, where tallies have a sum of their own.
    pub(crate) fn total(&mut self, node: NodeId) -> NodeId {
        let sum = self.summed(node);
        if sum != node && self[node].is_tally {
            self.nodes[sum].kind = Kind::TallySum(vec![node]);
        }
        sum
    }

    pub(crate) fn without_nodes(&self) -> Self {
        Self {
            nodes: Vec::new(),
            names: self.names.clone(),
            functions: self.functions.clone(),
            tallies: self.tallies.clone(),
            ..*self
        }
    }

    pub(crate) fn new_slot(&mut self, name: String) -> Slot {
        self.names.push(name);
        self.names.len() - 1
    }

    /// The tree for one value of each sweep.
    pub(crate) fn with_swept(&self, values: &[i64]) -> Cow<'_, Self> {
        let mut tree = Cow::Borrowed(self);
        for (place, node) in self.nodes.iter().enumerate() {
            if let Kind::Swept(sweep) = node.kind {
                tree.to_mut().nodes[place].kind = Kind::Constant(values[sweep]);
            }
        }
        tree
    }

    /// The pool that this node is the sum of, or else the node itself.
    pub(crate) fn unsummed(&self, node: NodeId) -> NodeId {
        match &self[node].kind {
            Kind::Measure(Measure::Total(Score::Face), pools) => pools[0],
            _ => node,
        }
    }

    pub(crate) fn constant(&self, node: NodeId) -> Option<i64> {
        match self[node].kind {
            Kind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The condition after `given`, if there is one.
    pub(crate) fn given(&self) -> Option<NodeId> {
        self.nodes.iter().find_map(|node| match node.kind {
            Kind::Given { condition, .. } => Some(condition),
            _ => None,
        })
    }

    /// Whether the node's own step can be refused for what it means, as a division by zero is.
    pub(crate) fn can_fail(&self, node: NodeId) -> bool {
        let below = |least, node| self.constant(node).is_none_or(|value| value < least);
        match &self[node].kind {
            Kind::Chain(_, rest) => rest
                .iter()
                .any(|&(operator, right)| operator.divides() && below(1, right)),
            Kind::Given { .. } | Kind::Call(..) | Kind::Jump(..) | Kind::Draw { .. } => true,
            Kind::Measure(Measure::Sets(size), _) => below(1, *size),
            Kind::Dice(dice) => {
                below(0, dice.count)
                    || dice
                        .settings()
                        .into_iter()
                        .any(|node| self.constant(node).is_none())
            }
            Kind::Repeat { count, .. } => below(0, *count),
            Kind::Select(_, selectors) => selectors.iter().any(|&(_, count)| below(0, count)),
            _ => false,
        }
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
