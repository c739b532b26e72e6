//! The kinds of node that the parser makes.

use std::ops::RangeInclusive;

use super::faces::Faces;
use super::measure::{Measure, Selector};
use super::operator::{Operator, Unary};
use super::value::Symbol;
use super::{Dice, FunctionId, NodeId, Slot};
use crate::error::Span;

#[derive(Debug, Clone)]
pub(crate) enum Kind {
    Constant(i64),
    Unary(Unary, NodeId),
    /// Worked from left to right. A list keeps a long sum from making a deep tree.
    Chain(NodeId, Vec<(Operator, NodeId)>),
    Measure(Measure<NodeId>, Vec<NodeId>),
    /// `size(pool)`
    Size(NodeId),
    /// `tally.symbol`
    Field(NodeId, Symbol),
    /// The tally of one symbol, by its number in [`Tree::tallies`](super::Tree::tallies).
    Symbol(i64),
    /// `best(…)` or `worst(…)`. It gives the total of the option that it takes.
    Choice(Aim, Options),
    Given {
        condition: NodeId,
        body: NodeId,
    },

    // These pass on a value, which may be a pool.
    If {
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    },
    /// `case value of {…}`. The first arm that covers the value is taken.
    Case {
        value: NodeId,
        arms: Vec<Arm>,
    },
    Let {
        slot: Slot,
        value: NodeId,
        body: NodeId,
    },
    /// `let hand, rest = draw(count, pool); body`
    Deal {
        hand: Slot,
        rest: Slot,
        count: NodeId,
        pool: NodeId,
        /// Where `draw(…)` stands, by which a roll names the cards.
        draw: Span,
        body: NodeId,
    },
    Call(FunctionId, Vec<NodeId>),

    // The rest are pools.
    Name(Slot),
    /// Round brackets around a pool. The pool keeps its own span, by which a roll names its dice.
    Brackets(NodeId),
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
}

/// `body for slot in pool if filter`
#[derive(Debug, Clone, Copy)]
pub(crate) struct Each {
    pub(crate) slot: Slot,
    pub(crate) pool: NodeId,
    pub(crate) takes: Takes,
    pub(crate) filter: Option<NodeId>,
    pub(crate) body: NodeId,
}

/// What the name of a `for` stands for in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    Members,
    /// `subsets(pool)`
    Subsets,
    /// `subsets(pool, size)`
    SubsetsOf(NodeId),
}

/// Whether a choice takes the option with the highest mean or the lowest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Best,
    Worst,
}

#[derive(Debug, Clone)]
pub(crate) enum Options {
    Listed(Vec<NodeId>),
    /// The body is an option for each value of the name.
    Each(Each),
}

/// One row of a `case`.
#[derive(Debug, Clone)]
pub(crate) struct Arm {
    /// An open end is `i64::MIN` or `i64::MAX`, and `else` has both.
    pub(crate) values: Vec<RangeInclusive<i64>>,
    /// Whether the values are the numbers of tallies.
    pub(crate) is_tally: bool,
    pub(crate) result: NodeId,
}

impl Each {
    /// The size of the subsets, if one is given.
    pub(crate) fn size(&self) -> Option<NodeId> {
        match self.takes {
            Takes::Members | Takes::Subsets => None,
            Takes::SubsetsOf(size) => Some(size),
        }
    }

    /// Whether `child` is worked out once for each value of the name.
    pub(crate) fn repeats(&self, child: NodeId) -> bool {
        child == self.body || Some(child) == self.filter
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut NodeId> {
        let size = match &mut self.takes {
            Takes::Members | Takes::Subsets => None,
            Takes::SubsetsOf(size) => Some(size),
        };
        let (pool, body) = (Some(&mut self.pool), Some(&mut self.body));
        let children = [pool, size, self.filter.as_mut(), body];
        children.into_iter().flatten().collect()
    }
}

impl Options {
    /// The nodes that can be taken.
    pub(crate) fn bodies(&self) -> &[NodeId] {
        match self {
            Self::Listed(options) => options,
            Self::Each(each) => std::slice::from_ref(&each.body),
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut NodeId> {
        match self {
            Self::Listed(options) => options.iter_mut().collect(),
            Self::Each(each) => each.children_mut(),
        }
    }
}

impl Kind {
    /// Whether it is written as a pool. Only lowering can tell what an `if` or a call gives.
    pub(crate) fn is_pool(&self) -> bool {
        match self {
            Self::Name(_)
            | Self::Brackets(_)
            | Self::Dice(_)
            | Self::Repeat { .. }
            | Self::Union(_)
            | Self::Select(..)
            | Self::Cancel(..)
            | Self::Deck(_)
            | Self::Draw { .. }
            | Self::Range(..)
            | Self::Each(_) => true,
            Self::Constant(_)
            | Self::Unary(..)
            | Self::Chain(..)
            | Self::Measure(..)
            | Self::Size(_)
            | Self::Field(..)
            | Self::Symbol(_)
            | Self::Choice(..)
            | Self::Given { .. }
            | Self::If { .. }
            | Self::Case { .. }
            | Self::Let { .. }
            | Self::Deal { .. }
            | Self::Call(..) => false,
        }
    }

    /// The slots that it gives values.
    pub(crate) fn slots(&self) -> Vec<Slot> {
        if let Self::Let { slot, .. }
        | Self::Each(Each { slot, .. })
        | Self::Choice(_, Options::Each(Each { slot, .. })) = self
        {
            return vec![*slot];
        }
        let Self::Deal { hand, rest, .. } = self else {
            return Vec::new();
        };
        vec![*hand, *rest]
    }

    /// The children whose value can become the node's own, unchanged.
    pub(crate) fn passes_on(&self) -> Vec<NodeId> {
        match self {
            Self::If {
                then, otherwise, ..
            } => vec![*then, *otherwise],
            Self::Case { arms, .. } => arms.iter().map(|arm| arm.result).collect(),
            Self::Choice(_, options) => options.bodies().to_vec(),
            Self::Given { body, .. }
            | Self::Let { body, .. }
            | Self::Deal { body, .. }
            | Self::Brackets(body) => vec![*body],
            Self::Constant(_)
            | Self::Unary(..)
            | Self::Chain(..)
            | Self::Measure(..)
            | Self::Size(_)
            | Self::Field(..)
            | Self::Symbol(_)
            | Self::Call(..)
            | Self::Name(_)
            | Self::Dice(_)
            | Self::Repeat { .. }
            | Self::Union(_)
            | Self::Select(..)
            | Self::Cancel(..)
            | Self::Deck(_)
            | Self::Draw { .. }
            | Self::Range(..)
            | Self::Each(_) => Vec::new(),
        }
    }

    pub(crate) fn children(&self) -> Vec<NodeId> {
        let read = |children: Vec<&mut NodeId>| children.into_iter().map(|child| *child).collect();
        match self {
            Self::Constant(_) | Self::Symbol(_) | Self::Name(_) | Self::Deck(_) => Vec::new(),
            Self::Unary(_, only)
            | Self::Field(only, _)
            | Self::Size(only)
            | Self::Brackets(only) => {
                vec![*only]
            }
            Self::Chain(first, rest) => {
                let rest = rest.iter().map(|(_, next)| *next);
                [*first].into_iter().chain(rest).collect()
            }
            Self::If {
                condition,
                then,
                otherwise,
            } => vec![*condition, *then, *otherwise],
            Self::Case { value, .. } => [vec![*value], self.passes_on()].concat(),
            Self::Given {
                condition: first,
                body: second,
            }
            | Self::Let {
                value: first,
                body: second,
                ..
            }
            | Self::Repeat {
                count: first,
                body: second,
            }
            | Self::Draw {
                count: first,
                pool: second,
            }
            | Self::Cancel(first, second)
            | Self::Range(first, second) => vec![*first, *second],
            Self::Deal {
                count, pool, body, ..
            } => vec![*count, *pool, *body],
            Self::Measure(measure, pools) => [pools.clone(), measure.bounds()].concat(),
            Self::Dice(dice) => [vec![dice.count], dice.settings()].concat(),
            Self::Union(parts) | Self::Call(_, parts) => parts.clone(),
            Self::Select(pool, selectors) => {
                let counts = selectors.iter().map(|(_, count)| *count);
                [*pool].into_iter().chain(counts).collect()
            }
            Self::Each(each) => read({ *each }.children_mut()),
            Self::Choice(_, options) => read(options.clone().children_mut()),
        }
    }
}
