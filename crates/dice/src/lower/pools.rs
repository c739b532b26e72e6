//! Lowering the nodes that make pools, and the measures of them.

use super::types::{Type, Typed, Value, no_order};
use super::{Lowerer, Number, Pool};
use crate::ast::faces::Faces;
use crate::ast::measure::{Measure, Selector};
use crate::ast::{self, Dice, Each, NodeId, Sides, Takes};
use crate::error::{Result, Span};

/// What the faces of a written dice term or deck are.
fn faces_of(faces: &Faces, written: &ast::Node) -> Value {
    match written.is_tally {
        true => Value::Tally,
        false if faces.runs().all(|run| (run.lowest, run.highest) == (0, 0)) => Value::Zero,
        false => Value::Number,
    }
}

impl Lowerer<'_> {
    fn pools(&mut self, pools: &[NodeId]) -> Result<Vec<Typed>> {
        pools.iter().map(|&pool| self.pool(pool)).collect()
    }

    /// Lowers each of these numbers in its place.
    fn in_place<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = &'n mut NodeId>,
    ) -> Result<Vec<Typed>> {
        let mut lowered = Vec::new();
        for node in nodes {
            let number = self.total(*node)?;
            *node = number.node;
            lowered.push(number);
        }
        Ok(lowered)
    }

    pub(super) fn measure(
        &mut self,
        measure: &Measure<NodeId>,
        pools: &[NodeId],
        span: &Span,
    ) -> Result<Typed> {
        let (pools, mut measure) = (self.pools(pools)?, measure.clone());
        let bounds = self.in_place(measure.bounds_mut())?;
        if let Measure::Total(_) = measure {
            self.settings(&bounds)?;
        } else {
            self.whole_dice(&pools, span)?;
        }
        if !matches!(measure, Measure::LargestSet | Measure::Sets(_)) {
            self.ordered(&pools)?;
        }
        self.numbers(&bounds)?;
        let pools = pools.iter().map(|pool| pool.node).collect();
        Ok(self.add(Number::Measure(measure, pools), Value::Number, span))
    }

    pub(super) fn dice(&mut self, dice: &Dice, written: &ast::Node) -> Result<Typed> {
        let mut dice = Box::new(dice.clone());
        let children = self.in_place(dice.children_mut())?;
        self.numbers(&children[..1])?;
        self.settings(&children[1..])?;
        let is_plain = children.len() == 1 && dice.explosion.is_none();
        let value = match &dice.sides {
            Sides::Listed(faces) if is_plain => faces_of(faces, written),
            Sides::Listed(_) if written.is_tally => return Err(no_order(&written.span)),
            Sides::Listed(_) | Sides::Numbered(_) => Value::Number,
        };
        let explosion = dice.explosion.as_ref().filter(|_| dice.adds_dice());
        let found = Type {
            value,
            is_pool: explosion.is_some() || self.tree.constant(dice.count) != Some(1),
            explosion: explosion.map(|(style, _, span)| (style.mark(span), style.spelling())),
        };
        Ok(self.add(Pool::Dice(dice), found, &written.span))
    }

    pub(super) fn deck(&mut self, cards: &Faces, written: &ast::Node) -> Typed {
        let found = faces_of(cards, written).pool();
        self.add(Pool::Deck(cards.clone()), found, &written.span)
    }

    pub(super) fn range(&mut self, lowest: NodeId, highest: NodeId, span: &Span) -> Result<Typed> {
        let ends = [self.total(lowest)?, self.total(highest)?];
        self.numbers(&ends)?;
        let range = Pool::Range(ends[0].node, ends[1].node);
        Ok(self.add(range, Value::Number.pool(), span))
    }

    pub(super) fn repeat(&mut self, count: NodeId, body: NodeId, span: &Span) -> Result<Typed> {
        let (count, body) = (self.total(count)?, self.total(body)?);
        self.numbers([&count])?;
        let repeat = Pool::Repeat {
            count: count.node,
            body: body.node,
        };
        Ok(self.add(repeat, body.value().pool(), span))
    }

    pub(super) fn union(&mut self, parts: &[NodeId], span: &Span) -> Result<Typed> {
        let parts = self.pools(parts)?;
        let found = self.either(&parts)?.as_pool();
        let parts = parts.iter().map(|part| part.node).collect();
        Ok(self.add(Pool::Union(parts), found, span))
    }

    pub(super) fn select(
        &mut self,
        pool: NodeId,
        selectors: &[(Selector, NodeId)],
        span: &Span,
    ) -> Result<Typed> {
        let modifiers = self.script.tree[pool].span.end..span.end;
        let (pool, mut selectors) = (self.pool(pool)?, selectors.to_vec());
        let counts = self.in_place(selectors.iter_mut().map(|(_, count)| count))?;
        self.whole_dice([&pool], &modifiers)?;
        self.ordered([&pool])?;
        self.settings(&counts)?;
        Ok(self.add(
            Pool::Select(pool.node, selectors),
            pool.value().pool(),
            span,
        ))
    }

    pub(super) fn cancel(&mut self, kept: NodeId, removed: NodeId, span: &Span) -> Result<Typed> {
        let pools = self.pools(&[kept, removed])?;
        self.whole_dice(&pools, span)?;
        let found = self.common(&pools)?.pool();
        Ok(self.add(Pool::Cancel(pools[0].node, pools[1].node), found, span))
    }

    pub(super) fn draw(&mut self, count: NodeId, pool: NodeId, span: &Span) -> Result<Typed> {
        let (count, pool) = (self.total(count)?, self.pool(pool)?);
        self.drawn(count, pool, span)
    }

    /// A draw, of nodes that are lowered already.
    pub(super) fn drawn(&mut self, count: Typed, pool: Typed, span: &Span) -> Result<Typed> {
        self.numbers([&count])?;
        self.whole_dice([&pool], span)?;
        let draw = Pool::Draw {
            count: count.node,
            pool: pool.node,
        };
        Ok(self.add(draw, pool.value().pool(), span))
    }

    pub(super) fn each(&mut self, each: &Each, span: &Span) -> Result<Typed> {
        let pool = self.pool(each.pool)?;
        let size = each.size().map(|size| self.total(size)).transpose()?;
        let (each, body) = self.each_over(each, pool, size, span)?;
        Ok(self.add(Pool::Each(each), body.value().pool(), span))
    }

    /// A `for` whose pool and size are lowered already, and its body.
    pub(super) fn each_over(
        &mut self,
        each: &Each,
        pool: Typed,
        size: Option<Typed>,
        span: &Span,
    ) -> Result<(Each, Typed)> {
        self.numbers(&size)?;
        self.whole_dice([&pool], span)?;
        let given = match each.takes {
            Takes::Members => pool.value().into(),
            Takes::Subsets | Takes::SubsetsOf(_) => pool.value().pool(),
        };
        let slot = self.bind(each.slot, given);
        let filter = each.filter.map(|filter| self.total(filter)).transpose()?;
        let body = self.total(each.body)?;
        let lowered = Each {
            slot,
            pool: pool.node,
            takes: size.map_or(each.takes, |size| Takes::SubsetsOf(size.node)),
            filter: filter.map(|filter| filter.node),
            body: body.node,
        };
        Ok((lowered, body))
    }
}
