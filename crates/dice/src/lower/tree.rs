//! A lowered tree: one result, with a copy of each function that it needs.

use std::borrow::Cow;
use std::ops::Index;

use heptad_common::text::{grouped, quoted};

use super::kind::{Kind, Number, Pool, Step, Table, Tally};
use crate::ast::measure::{Measure, Score};
use crate::ast::value::Tallies;
use crate::ast::{Aim, FunctionId, NodeId, Nodes, Options, Slot};
use crate::error::{Error, Result, Span};

/// A node comes after its children, and has at most one parent that the root or a body leads to.
///
/// A pool never stands where a number is wanted. A number may stand where a pool is wanted, and is
/// then a pool of one die.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: NodeId,
    /// The name in each slot.
    pub(crate) names: Vec<String>,
    pub(crate) functions: Vec<Function>,
    /// The tallies that the text spells out.
    pub(crate) tallies: Tallies,
    pub(crate) is_tally: bool,
    /// Whether the result is a comparison or made of them, so that 1 means yes and 0 means no.
    pub(crate) is_question: bool,
    /// Whether the root gives a step, as the body of a function does.
    pub(crate) root_takes_steps: bool,
    /// Whether [`Simplified`](super::Simplified) must leave it as it is.
    pub(crate) keeps_shape: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) parameters: Vec<Parameter>,
    /// A node that gives a step.
    pub(crate) body: NodeId,
    /// Whether a call of it rolls or draws.
    pub(crate) has_dice: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) slot: Slot,
    pub(crate) is_pool: bool,
    pub(crate) is_tally: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    pub(crate) is_pool: bool,
    /// Whether it rolls or draws, itself or through a call.
    pub(crate) has_dice: bool,
    /// Whether it is a tally, or a pool of them.
    pub(crate) is_tally: bool,
}

impl Tree {
    pub(crate) fn add(&mut self, kind: impl Into<Kind>, span: Span) -> NodeId {
        let kind = kind.into();
        let has_dice = matches!(kind, Kind::Pool(Pool::Dice(_) | Pool::Draw { .. }))
            || (kind.call()).is_some_and(|(function, _)| self.functions[function].has_dice)
            || kind.children().iter().any(|&child| self[child].has_dice);
        let is_pool = match kind {
            Kind::If {
                then, otherwise, ..
            } => self[then].is_pool || self[otherwise].is_pool,
            Kind::Let { body, .. } => self[body].is_pool,
            Kind::Pool(_) => true,
            Kind::Number(_) | Kind::Tally(_) | Kind::Step(_) => false,
        };
        self.nodes.push(Node {
            kind,
            span,
            is_pool,
            has_dice,
            is_tally: false,
        });
        self.nodes.len() - 1
    }

    /// The node as a number or a tally: a pool becomes its sum.
    pub(super) fn total(&mut self, node: NodeId) -> NodeId {
        if self[node].is_pool {
            return self.sum(node, self[node].span.clone());
        }
        node
    }

    pub(super) fn sum(&mut self, pool: NodeId, span: Span) -> NodeId {
        let is_tally = self[pool].is_tally;
        let sum = match is_tally {
            true => self.add(Tally::Sum(vec![pool]), span),
            false => self.add(Number::Measure(Measure::SUM, vec![pool]), span),
        };
        self.nodes[sum].is_tally = is_tally;
        sum
    }

    pub(super) fn without_nodes(&self) -> Self {
        Self {
            nodes: Vec::new(),
            names: self.names.clone(),
            functions: self.functions.clone(),
            tallies: self.tallies.clone(),
            ..*self
        }
    }

    pub(super) fn new_slot(&mut self, name: String) -> Slot {
        self.names.push(name);
        self.names.len() - 1
    }

    /// The tree for one value of each sweep.
    pub(crate) fn with_swept(&self, values: &[i64]) -> Cow<'_, Self> {
        let mut tree = Cow::Borrowed(self);
        for (place, node) in self.nodes.iter().enumerate() {
            if let Kind::Number(Number::Swept(sweep)) = node.kind {
                tree.to_mut().nodes[place].kind = Number::Constant(values[sweep]).into();
            }
        }
        tree
    }

    /// The pool that this node is the sum of, or else the node itself.
    pub(crate) fn unsummed(&self, node: NodeId) -> NodeId {
        if let Kind::Number(Number::Measure(Measure::Total(Score::Face), pools)) = &self[node].kind
        {
            return pools[0];
        }
        node
    }

    pub(crate) fn constant(&self, node: NodeId) -> Option<i64> {
        let Kind::Number(Number::Constant(value)) = self[node].kind else {
            return None;
        };
        Some(value)
    }

    /// The condition after `given`, if there is one.
    pub(crate) fn given(&self) -> Option<NodeId> {
        self.nodes.iter().find_map(|node| {
            let Kind::Number(Number::Given { condition, .. }) = node.kind else {
                return None;
            };
            Some(condition)
        })
    }

    /// The choice that this function stands for, if it was made of one.
    pub(crate) fn choice(&self, function: FunctionId) -> Option<(Aim, &Options)> {
        let Kind::Step(Step::Choice(aim, options)) = &self[self.functions[function].body].kind
        else {
            return None;
        };
        Some((*aim, options))
    }

    pub(crate) fn has_choice(&self) -> bool {
        (0..self.functions.len()).any(|function| self.choice(function).is_some())
    }

    /// The number of the arm that covers a value of `operand`, which is a tally in `tallies` or a
    /// number.
    pub(crate) fn look_up(
        &self,
        table: &Table,
        operand: NodeId,
        value: i64,
        tallies: &Tallies,
    ) -> Result<i64> {
        let arm = table.iter().find(|(values, _)| values.contains(&value));
        arm.map(|(_, arm)| *arm).ok_or_else(|| {
            let value = match self[operand].is_tally {
                true => quoted(&tallies.spelled(value).to_string()),
                false => grouped(value),
            };
            Error::invalid(format!("this can be {value}, which no case covers"))
                .at(&self[operand].span)
                .example("case d6 of {1: 0, else: 1}", "else covers the rest")
        })
    }

    /// Whether the node itself can fail for some values of its children, as a division can.
    pub(crate) fn can_fail(&self, node: NodeId) -> bool {
        let below = |least, node| self.constant(node).is_none_or(|value| value < least);
        match &self[node].kind {
            Kind::If { .. } | Kind::Let { .. } | Kind::Tally(_) => false,
            Kind::Number(number) => match number {
                Number::Chain(_, rest) => rest
                    .iter()
                    .any(|&(operator, right)| operator.divides() && below(1, right)),
                Number::Measure(measure, _) => {
                    matches!(measure, Measure::Sets(size) if below(1, *size))
                }
                Number::Lookup(..) | Number::Given { .. } | Number::Call(..) => true,
                Number::Constant(_) | Number::Swept(_) | Number::Unary(..) | Number::Field(..) => {
                    false
                }
            },
            Kind::Pool(pool) => match pool {
                Pool::Dice(dice) => {
                    let is_unchecked = |node: &NodeId| self.constant(*node).is_none();
                    below(0, dice.count) || dice.settings().iter().any(is_unchecked)
                }
                Pool::Repeat { count, .. } => below(0, *count),
                Pool::Select(_, selectors) => selectors.iter().any(|&(_, count)| below(0, count)),
                Pool::Each(each) => each.size().is_some_and(|size| below(0, size)),
                Pool::Draw { .. } | Pool::Call(..) => true,
                Pool::Name(_)
                | Pool::Union(_)
                | Pool::Cancel(..)
                | Pool::Deck(_)
                | Pool::Range(..) => false,
            },
            Kind::Step(Step::Jump(..) | Step::Choice(..)) => true,
            Kind::Step(Step::Return(_) | Step::ReturnPool(_) | Step::Gain { .. }) => false,
        }
    }
}

impl Nodes for Tree {
    fn span(&self, node: NodeId) -> &Span {
        &self[node].span
    }

    fn constant(&self, node: NodeId) -> Option<i64> {
        Self::constant(self, node)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}
