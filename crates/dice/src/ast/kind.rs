//! The kinds of node.

use super::{Dice, FunctionId, NodeId, Slot};
use crate::ast::faces::Faces;
use crate::ast::measure::{Measure, Selector};
use crate::ast::operator::{Operator, Unary};
use crate::ast::value::Symbol;

#[derive(Debug, Clone)]
pub(crate) enum Kind {
    Constant(i64),
    Unary(Unary, NodeId),
    /// Worked from left to right. A list keeps a long sum from making a deep tree.
    Chain(NodeId, Vec<(Operator, NodeId)>),
    If {
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    },
    Given {
        condition: NodeId,
        body: NodeId,
    },
    Let {
        slot: Slot,
        value: NodeId,
        body: NodeId,
    },
    Measure(Measure<NodeId>, Vec<NodeId>),
    Call(FunctionId, Vec<NodeId>),
    /// `tally.symbol`
    Field(NodeId, Symbol),
    /// The tally of one symbol, which lowering makes a constant.
    Symbol(i64),

    // Only lowering makes these.
    /// The value of the sweep with this number, which [`Tree::with_swept`] makes a constant.
    Swept(usize),
    /// The sum of all the members of these pools of tallies.
    TallySum(Vec<NodeId>),
    Scale {
        tally: NodeId,
        factor: NodeId,
    },
    /// The step that ends a call with this result.
    Return(NodeId),
    /// The step that hands over to another call.
    Jump(FunctionId, Vec<NodeId>),
    /// A step with a number added to it.
    Gain {
        gain: NodeId,
        step: NodeId,
    },

    // The rest are pools.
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
    /// `[body for slot in pool if filter]`
    Each {
        slot: Slot,
        pool: NodeId,
        filter: Option<NodeId>,
        body: NodeId,
    },
}

impl Kind {
    pub(crate) fn is_pool(&self) -> bool {
        use Kind::{Cancel, Deck, Dice, Draw, Each, Name, Range, Repeat, Select, Union};
        matches!(
            self,
            Name(_) | Dice(_) | Repeat { .. } | Union(_) | Select(..) | Cancel(..)
        ) || matches!(self, Deck(_) | Draw { .. } | Range(..) | Each { .. })
    }

    /// The slot that it gives a value.
    pub(crate) fn slot(&self) -> Option<Slot> {
        match self {
            Self::Let { slot, .. } | Self::Each { slot, .. } => Some(*slot),
            _ => None,
        }
    }

    /// The terms with their signs, if it is a sum of numbers.
    pub(crate) fn terms(&self) -> Option<Vec<(Operator, NodeId)>> {
        match self {
            Self::Chain(first, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
                Some([&[(Operator::Add, *first)], &rest[..]].concat())
            }
            _ => None,
        }
    }

    /// Whether `child` is worked out only for some values of the other children.
    pub(crate) fn is_branch(&self, child: NodeId) -> bool {
        match self {
            Self::If { condition, .. } | Self::Given { condition, .. } => child != *condition,
            Self::Chain(first, rest) => {
                child != *first && matches!(rest[0].0, Operator::And | Operator::Or)
            }
            _ => false,
        }
    }

    /// Whether `child` is worked out afresh any number of times.
    pub(crate) fn repeats(&self, child: NodeId) -> bool {
        match self {
            Self::Repeat { body, .. } => child == *body,
            Self::Each { pool, .. } => child != *pool,
            _ => false,
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut NodeId> {
        match self {
            Self::Constant(_)
            | Self::Symbol(_)
            | Self::Swept(_)
            | Self::Name(_)
            | Self::Deck(_) => Vec::new(),
            Self::Unary(_, operand) | Self::Field(operand, _) | Self::Return(operand) => {
                vec![operand]
            }
            Self::Chain(first, rest) => [first]
                .into_iter()
                .chain(rest.iter_mut().map(|(_, next)| next))
                .collect(),
            Self::If {
                condition,
                then,
                otherwise,
            } => vec![condition, then, otherwise],
            Self::Given {
                condition: first,
                body,
            }
            | Self::Let {
                value: first, body, ..
            }
            | Self::Repeat { count: first, body } => vec![first, body],
            Self::Measure(measure, pools) => pools.iter_mut().chain(measure.bounds_mut()).collect(),
            Self::Dice(dice) => dice.children_mut().collect(),
            Self::Union(parts)
            | Self::TallySum(parts)
            | Self::Call(_, parts)
            | Self::Jump(_, parts) => parts.iter_mut().collect(),
            Self::Select(pool, selectors) => [pool]
                .into_iter()
                .chain(selectors.iter_mut().map(|(_, count)| count))
                .collect(),
            Self::Cancel(left, right)
            | Self::Range(left, right)
            | Self::Scale {
                tally: left,
                factor: right,
            }
            | Self::Gain {
                gain: left,
                step: right,
            }
            | Self::Draw {
                count: left,
                pool: right,
            } => vec![left, right],
            Self::Each {
                pool, filter, body, ..
            } => [pool].into_iter().chain(filter).chain([body]).collect(),
        }
    }

    pub(crate) fn children(&self) -> Vec<NodeId> {
        self.clone()
            .children_mut()
            .into_iter()
            .map(|child| *child)
            .collect()
    }
}
