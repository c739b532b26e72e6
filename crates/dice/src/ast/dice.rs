//! A dice term, with its modifiers as written.

use super::NodeId;
use crate::ast::faces::Faces;
use crate::ast::measure::Condition;
use crate::error::Span;

pub(crate) type RerollRule = (Reroll, Condition<NodeId>, Span);
pub(crate) type ExplosionRule = (Explosion, Option<Condition<NodeId>>, Span);

#[derive(Debug, Clone)]
pub(crate) struct Dice {
    pub(crate) count: NodeId,
    pub(crate) sides: Sides,
    /// Where the modifiers start in the text.
    pub(crate) sides_end: usize,
    pub(crate) reroll: Option<RerollRule>,
    pub(crate) explosion: Option<ExplosionRule>,
    pub(crate) floor: Option<NodeId>,
    pub(crate) ceiling: Option<NodeId>,
}

#[derive(Debug, Clone)]
pub(crate) enum Sides {
    Numbered(NodeId),
    Listed(Faces),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reroll {
    Once,
    Until,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Explosion {
    Separate,
    Compound,
    Penetrating,
    Once,
}

impl Explosion {
    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Self::Separate => "!",
            Self::Compound => "!!",
            Self::Penetrating => "!p",
            Self::Once => "!o",
        }
    }

    /// Where the mark stands in the explosion at `span`.
    pub(crate) fn mark(self, span: &Span) -> Span {
        span.start..span.start + self.spelling().len()
    }
}

impl Dice {
    /// The count, then the settings.
    pub(crate) fn children_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let sides = match &mut self.sides {
            Sides::Numbered(sides) => Some(sides),
            Sides::Listed(_) => None,
        };
        let reroll = self
            .reroll
            .as_mut()
            .map(|(_, condition, _)| &mut condition.bound);
        let explosion = self
            .explosion
            .as_mut()
            .and_then(|(_, condition, _)| condition.as_mut());
        let explosion = explosion.map(|condition| &mut condition.bound);
        [
            Some(&mut self.count),
            sides,
            reroll,
            explosion,
            self.floor.as_mut(),
            self.ceiling.as_mut(),
        ]
        .into_iter()
        .flatten()
    }

    /// The nodes that shape the die.
    pub(crate) fn settings(&self) -> Vec<NodeId> {
        self.clone()
            .children_mut()
            .skip(1)
            .map(|node| *node)
            .collect()
    }

    /// Whether explosions add dice to the pool, which can then only be summed or counted.
    pub(crate) fn adds_dice(&self) -> bool {
        self.explosion
            .as_ref()
            .is_some_and(|(style, ..)| *style != Explosion::Compound)
    }
}
