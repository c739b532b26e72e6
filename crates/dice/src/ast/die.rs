//! One die with its rerolls, explosions and clamps, once every number in it is known.

use crate::ast::faces::Faces;
use crate::ast::measure::Condition;
use crate::ast::operator::{MAX_VALUE, Relation, at_least};
use crate::ast::{Dice, Explosion, NodeId, Nodes, Reroll, Sides};
use crate::error::{Error, Result, Span};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Exploding {
    pub(crate) style: Explosion,
    pub(crate) condition: Condition,
    /// The most extra rolls.
    pub(crate) depth: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Die {
    pub(crate) faces: Faces,
    pub(crate) reroll: Option<(Reroll, Condition)>,
    /// The faces that can be left after rerolling.
    pub(crate) standing: Faces,
    pub(crate) chain: Option<Exploding>,
    floor: i64,
    ceiling: i64,
}

/// The number of sides that stands at `span`, if a die can have that many.
#[inline]
pub(crate) fn checked_sides(sides: i64, span: &Span) -> Result<u64> {
    at_least(1, sides, "the number of sides", span)
}

impl Die {
    /// The die of a dice term whose settings are all plain numbers.
    pub(crate) fn fixed(tree: &dyn Nodes, dice: &Dice, depth: u32) -> Option<Result<Self>> {
        let values: Option<Vec<i64>> = dice
            .settings()
            .into_iter()
            .map(|node| tree.constant(node))
            .collect();
        Some(Self::new(tree, dice, depth, &values?))
    }

    /// The die of a dice term, given the values of its [settings](Dice::settings).
    pub(crate) fn new(tree: &dyn Nodes, dice: &Dice, depth: u32, values: &[i64]) -> Result<Self> {
        let settings = dice.settings();
        let value =
            |node: NodeId| values[settings.iter().take_while(|other| **other != node).count()];
        let faces = match &dice.sides {
            Sides::Listed(faces) => faces.clone(),
            Sides::Numbered(sides) => {
                Faces::between(1, checked_sides(value(*sides), tree.span(*sides))? as i64)
            }
        };
        let mut standing = faces.clone();
        let mut reroll = None;
        if let Some((style, condition, span)) = &dice.reroll {
            let condition = condition.with(value(condition.bound));
            if *style == Reroll::Until {
                standing = faces.only(condition, false);
            }
            if standing.weight == 0 {
                let error =
                    Error::invalid("every face is rerolled, so the roll never ends").at(span);
                return Err(error.fix(&(span.start..span.start + 2), "ro", "to reroll once"));
            }
            reroll = Some((*style, condition));
        }
        let mut chain = None;
        if let Some((style, condition, span)) = &dice.explosion {
            let on_highest = Condition {
                relation: Relation::Equal,
                bound: faces.highest(),
            };
            let condition = condition.map_or(on_highest, |rule| rule.with(value(rule.bound)));
            if *style != Explosion::Once && standing.only(condition, false).weight == 0 {
                let error = Error::invalid("every face explodes, so the roll never ends").at(span);
                return Err(error.fix(&style.mark(span), "!o", "to explode once"));
            }
            let depth = if *style == Explosion::Once { 1 } else { depth };
            chain = Some(Exploding {
                style: *style,
                condition,
                depth,
            });
        }
        let floor = dice.floor.map_or(-MAX_VALUE - 1, value);
        let ceiling = dice.ceiling.map_or(MAX_VALUE + 1, value);
        if let Some(node) = dice.ceiling.filter(|_| floor > ceiling) {
            let message = format!("no die can be at least {floor} and at most {ceiling}");
            let span = tree.span(node);
            return Err(Error::invalid(message).at(span).fix(
                span,
                format!("(max({{}}, {floor}))"),
                "to let min win",
            ));
        }
        Ok(Self {
            faces,
            reroll,
            standing,
            chain,
            floor,
            ceiling,
        })
    }

    /// The value held within `min` and `max`. The defaults lie just past ±2^53, so an overflow still shows.
    #[inline]
    pub(crate) fn clamp(&self, value: i64) -> i64 {
        value.max(self.floor).min(self.ceiling)
    }

    /// What a face counts as when each roll of a chain is a die of its own.
    #[inline]
    pub(crate) fn worth(&self, face: i64, is_extra: bool) -> i64 {
        let penetrates = self
            .chain
            .is_some_and(|chain| chain.style == Explosion::Penetrating);
        self.clamp(face - i64::from(is_extra && penetrates))
    }
}
