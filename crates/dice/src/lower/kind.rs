//! The kinds of node in a lowered tree.
//!
//! Both back ends compute with whole numbers alone. A tally travels as its number in a table, and
//! so, in the exact engine, does a step. So the nodes that only pass a value on (`if`, `let`,
//! `given`, a constant, a name, a call) serve all three.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ast::faces::Faces;
use crate::ast::measure::{Measure, Selector};
use crate::ast::operator::{Operator, Unary};
use crate::ast::value::Symbol;
use crate::ast::{Aim, Dice, Each, FunctionId, NodeId, Options, Slot};

#[derive(Debug, Clone)]
pub(crate) enum Kind {
    /// It is a pool if either branch is one.
    If {
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    },
    /// It is a pool if its body is one.
    Let {
        slot: Slot,
        value: NodeId,
        body: NodeId,
    },
    Number(Number),
    Tally(Tally),
    Pool(Pool),
    Step(Step),
}

#[derive(Debug, Clone)]
pub(crate) enum Number {
    Constant(i64),
    /// The value of the sweep with this number, until [`with_swept`](super::Tree::with_swept)
    /// makes it a constant.
    Swept(usize),
    Unary(Unary, NodeId),
    /// Worked from left to right.
    Chain(NodeId, Vec<(Operator, NodeId)>),
    Measure(Measure<NodeId>, Vec<NodeId>),
    /// The count of one symbol in a tally.
    Field(NodeId, Symbol),
    /// The number of the first arm of a `case` that covers the value.
    Lookup(NodeId, Table),
    Given {
        condition: NodeId,
        body: NodeId,
    },
    Call(FunctionId, Vec<NodeId>),
}

/// The values that each arm of a `case` covers, in order, each with the arm's number.
pub(crate) type Table = Arc<[(RangeInclusive<i64>, i64)]>;

/// Arithmetic on tallies.
#[derive(Debug, Clone)]
pub(crate) enum Tally {
    /// The sum of all the members of these pools.
    Sum(Vec<NodeId>),
    Scale {
        tally: NodeId,
        factor: NodeId,
    },
}

#[derive(Debug, Clone)]
pub(crate) enum Pool {
    Name(Slot),
    Dice(Box<Dice>),
    Repeat {
        count: NodeId,
        body: NodeId,
    },
    Union(Vec<NodeId>),
    Select(NodeId, Vec<(Selector, NodeId)>),
    Cancel(NodeId, NodeId),
    Deck(Faces),
    Draw {
        count: NodeId,
        pool: NodeId,
    },
    Range(NodeId, NodeId),
    Each(Each),
    /// A call that ends in [`Step::ReturnPool`].
    Call(FunctionId, Vec<NodeId>),
}

/// What a function's body gives; see [`steps`](super::steps).
#[derive(Debug, Clone)]
pub(crate) enum Step {
    /// Ends the call with this result.
    Return(NodeId),
    /// Ends the call with this pool.
    ReturnPool(NodeId),
    /// Hands over to another call.
    Jump(FunctionId, Vec<NodeId>),
    /// A step with a number added to it.
    Gain { gain: NodeId, step: NodeId },
    /// The option, itself a step, whose mean is best or worst. It is always the whole body of a
    /// function; see [`choices`](super::choices).
    Choice(Aim, Options),
}

macro_rules! kind_from {
    ($($group:ident),*) => {$(
        impl From<$group> for Kind {
            fn from(kind: $group) -> Self {
                Self::$group(kind)
            }
        }
    )*};
}
kind_from!(Number, Tally, Pool, Step);

impl Kind {
    /// The slot that it gives a value.
    pub(crate) fn slot(&self) -> Option<Slot> {
        if let Self::Let { slot, .. } = self {
            return Some(*slot);
        }
        self.each().map(|each| each.slot)
    }

    /// The slot that it reads.
    pub(crate) fn name(&self) -> Option<Slot> {
        let Self::Pool(Pool::Name(slot)) = self else {
            return None;
        };
        Some(*slot)
    }

    /// Its `for`, in a pool or in a choice.
    pub(crate) fn each(&self) -> Option<&Each> {
        let (Self::Pool(Pool::Each(each)) | Self::Step(Step::Choice(_, Options::Each(each)))) =
            self
        else {
            return None;
        };
        Some(each)
    }

    /// The function that it calls or jumps to, and the arguments.
    pub(crate) fn call(&self) -> Option<(FunctionId, &[NodeId])> {
        let (Self::Number(Number::Call(function, arguments))
        | Self::Pool(Pool::Call(function, arguments))
        | Self::Step(Step::Jump(function, arguments))) = self
        else {
            return None;
        };
        Some((*function, arguments))
    }

    /// The terms with their signs, if it is a sum of numbers.
    pub(crate) fn terms(&self) -> Option<Vec<(Operator, NodeId)>> {
        let Self::Number(Number::Chain(first, rest)) = self else {
            return None;
        };
        matches!(rest[0].0, Operator::Add | Operator::Subtract)
            .then(|| [&[(Operator::Add, *first)], &rest[..]].concat())
    }

    /// Whether `child` is worked out only for some values of the other children.
    pub(crate) fn is_branch(&self, child: NodeId) -> bool {
        match self {
            Self::If { condition, .. } | Self::Number(Number::Given { condition, .. }) => {
                child != *condition
            }
            Self::Number(Number::Chain(first, rest)) => {
                child != *first && matches!(rest[0].0, Operator::And | Operator::Or)
            }
            Self::Step(Step::Choice(_, Options::Listed(_))) => true,
            Self::Step(Step::Choice(_, Options::Each(each))) => child == each.body,
            Self::Let { .. } | Self::Number(_) | Self::Tally(_) | Self::Pool(_) | Self::Step(_) => {
                false
            }
        }
    }

    /// Whether `child` is worked out afresh any number of times.
    pub(crate) fn repeats(&self, child: NodeId) -> bool {
        matches!(self, Self::Pool(Pool::Repeat { body, .. }) if child == *body)
            || self.each().is_some_and(|each| each.repeats(child))
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut NodeId> {
        match self {
            Self::If {
                condition,
                then,
                otherwise,
            } => vec![condition, then, otherwise],
            Self::Let { value, body, .. } => vec![value, body],
            Self::Number(number) => match number {
                Number::Constant(_) | Number::Swept(_) => Vec::new(),
                Number::Unary(_, only) | Number::Field(only, _) | Number::Lookup(only, _) => {
                    vec![only]
                }
                Number::Chain(first, rest) => {
                    let rest = rest.iter_mut().map(|(_, next)| next);
                    [first].into_iter().chain(rest).collect()
                }
                Number::Measure(measure, pools) => {
                    pools.iter_mut().chain(measure.bounds_mut()).collect()
                }
                Number::Given { condition, body } => vec![condition, body],
                Number::Call(_, arguments) => arguments.iter_mut().collect(),
            },
            Self::Tally(Tally::Sum(pools)) => pools.iter_mut().collect(),
            Self::Tally(Tally::Scale { tally, factor }) => vec![tally, factor],
            Self::Pool(pool) => match pool {
                Pool::Name(_) | Pool::Deck(_) => Vec::new(),
                Pool::Dice(dice) => dice.children_mut().collect(),
                Pool::Repeat { count, body } => vec![count, body],
                Pool::Union(parts) | Pool::Call(_, parts) => parts.iter_mut().collect(),
                Pool::Select(pool, selectors) => {
                    let counts = selectors.iter_mut().map(|(_, count)| count);
                    [pool].into_iter().chain(counts).collect()
                }
                Pool::Cancel(left, right) | Pool::Range(left, right) => vec![left, right],
                Pool::Draw { count, pool } => vec![count, pool],
                Pool::Each(each) => each.children_mut(),
            },
            Self::Step(step) => match step {
                Step::Return(result) | Step::ReturnPool(result) => vec![result],
                Step::Jump(_, arguments) => arguments.iter_mut().collect(),
                Step::Gain { gain, step } => vec![gain, step],
                Step::Choice(_, options) => options.children_mut(),
            },
        }
    }

    pub(crate) fn children(&self) -> Vec<NodeId> {
        let mut copy = self.clone();
        copy.children_mut()
            .into_iter()
            .map(|child| *child)
            .collect()
    }
}
