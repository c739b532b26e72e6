//! What can be told of a node, in the current case, without counting anything.

use crate::ast::{NodeId, Sides, Slot};
use crate::dist::Weight;
use crate::exact::{Binding, Engine};
use crate::lower::{Kind, Number, Pool, Step, Tally};

/// The memo has no key for a pool, so unnamed dice are counted again for each listed roll. That is
/// cheap for terms whose count times sides is at most this, such as `10d10`.
const FEW_PIPS: i64 = 100;

impl<W: Weight> Engine<'_, W> {
    /// Whether the node depends on a named pool in a way that the current case has not settled.
    pub(in crate::exact) fn is_open(&self, node: NodeId) -> bool {
        self.visit();
        let is_random = |&slot: &Slot| matches!(&self.case.bindings[slot], Binding::Pool(plan) if plan.is_random);
        self.case.answers[node].is_none()
            && self.program.free[node].iter().any(is_random)
            && (matches!(self.tree[node].kind, Kind::Pool(Pool::Name(_)))
                || self.open_children(node).next().is_some())
    }

    pub(super) fn open_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.program.children[node]
            .iter()
            .copied()
            .filter(|&child| self.is_open(child))
    }

    /// Whether at most one open child is ever rolled. The children are then independent, and the
    /// node can be worked out in the ordinary way.
    pub(in crate::exact) fn has_one_open_part(&self, node: NodeId) -> bool {
        match &self.tree[node].kind {
            Kind::Number(Number::Measure(..)) => false,
            Kind::Let { value, .. } if self.tree[*value].is_pool => self.can_plan(*value),
            Kind::If { condition, .. } if !self.is_open(*condition) => true,
            // These need the members of their pools, which only a listed roll gives.
            Kind::Tally(Tally::Sum(_))
            | Kind::Number(Number::Call(..))
            | Kind::Step(Step::Jump(..) | Step::ReturnPool(_))
                if self
                    .open_children(node)
                    .any(|child| self.tree[child].is_pool) =>
            {
                false
            }
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Pool(_)
            | Kind::Step(_) => self.open_children(node).nth(1).is_none(),
        }
    }

    /// Whether the pool's plan can be built: it may hold named pools, but no open count or condition.
    pub(super) fn can_plan(&self, pool: NodeId) -> bool {
        match &self.tree[pool].kind {
            Kind::Pool(Pool::Name(_)) => true,
            Kind::Pool(Pool::Union(_))
            | Kind::Pool(Pool::Select(..))
            | Kind::Pool(Pool::Cancel(..)) => {
                self.open_children(pool).all(|child| self.can_plan(child))
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } if self.tree[pool].is_pool => match self.known(*condition) {
                Ok(Some(truth)) => {
                    let branch = *if truth != 0 { then } else { otherwise };
                    self.can_plan(branch)
                }
                Ok(None) | Err(_) => !self.is_open(pool),
            },
            Kind::Pool(
                Pool::Dice(_)
                | Pool::Repeat { .. }
                | Pool::Deck(_)
                | Pool::Draw { .. }
                | Pool::Range(..)
                | Pool::Each(_)
                | Pool::Call(..),
            )
            | Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Step(_) => !self.is_open(pool),
        }
    }

    /// Whether each dice term in the node is within [`FEW_PIPS`].
    pub(super) fn has_few_dice(&self, node: NodeId) -> bool {
        self.visit();
        let known = |node| self.known(node).ok().flatten().unwrap_or(i64::MAX);
        let pips = match &self.tree[node].kind {
            _ if !self.tree[node].has_dice => return true,
            Kind::Pool(Pool::Dice(dice)) => known(dice.count).saturating_mul(match &dice.sides {
                Sides::Numbered(sides) => known(*sides),
                Sides::Listed(faces) => faces.weight.try_into().unwrap_or(i64::MAX),
            }),
            Kind::Pool(Pool::Repeat { count, .. }) => known(*count).saturating_mul(10),
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Pool(_)
            | Kind::Step(_) => 0,
        };
        pips <= FEW_PIPS
            && self.program.children[node]
                .iter()
                .all(|&child| self.has_few_dice(child))
    }

    /// Whether a question or a pool takes in dice that have no name.
    pub(super) fn has_fresh_dice(&self, node: NodeId) -> bool {
        // A number among the members is a die of its own, whatever it asks of a named pool.
        let is_fresh = |&pool: &NodeId| match self.tree[pool].is_pool {
            true => self.has_fresh_dice(pool),
            false => self.tree[pool].has_dice,
        };
        match &self.tree[node].kind {
            Kind::Number(Number::Measure(_, pools)) | Kind::Pool(Pool::Union(pools)) => {
                pools.iter().any(is_fresh)
            }
            Kind::Pool(Pool::Select(pool, _)) => is_fresh(pool),
            Kind::Pool(Pool::Cancel(kept, removed)) => is_fresh(kept) || is_fresh(removed),
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Pool(_)
            | Kind::Step(_) => self.tree[node].has_dice,
        }
    }
}
