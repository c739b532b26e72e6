//! Let floating: moves a `let` out of a pool, to around the node that uses the pool.
//!
//! With `def ends(p) = [[p]kh1, [p]kl1]`, the pool of `[ends(20d10)]cs>=9` is a `let` with a pool for
//! its body. Left there, its ten million rolls would have to be listed. As
//! `let p = 20d10; [[p]kh1, [p]kl1]cs>=9` it is one question about a named pool.
//!
//! The rolled condition of an `if` between named pools floats out in the same way, as a new `let`.
//! Once its value is known, the `if` is just one of its branches.

use super::let_sinking::MAX_REBUILT_HEIGHT;
use super::simplify::Simplified;
use super::{Kind, Number, Pool, Step};
use crate::ast::operator::Unary;
use crate::ast::{NodeId, Slot};

/// Names with their values, outermost first.
pub(super) type Floated = Vec<(Slot, NodeId)>;

impl Simplified {
    /// Takes the `let`s out of a pool among the children. If several children have some, they
    /// stay: the cases of one would multiply those of the other.
    pub(super) fn float_from_children(&mut self, kind: &mut Kind) -> Floated {
        let mut children = kind.children();
        children.retain(|&child| {
            self.can_float(child) && !kind.is_branch(child) && !kind.repeats(child)
        });
        // A choice has to stay the whole body of its function.
        let ([child], false) = (&children[..], matches!(kind, Kind::Step(Step::Choice(..)))) else {
            return Floated::new();
        };
        let height = kind
            .children()
            .iter()
            .map(|&other| self.heights[other])
            .max();
        let (floated, pool) = self.float(*child, height.unwrap_or(0));
        let mut children = kind.children_mut().into_iter();
        children
            .find(|other| *other == child)
            .into_iter()
            .for_each(|child| *child = pool);
        floated
    }

    /// The `let`s at the top of a pool, and what is left of it. They will stand above a node of
    /// this height.
    pub(super) fn float(&mut self, mut pool: NodeId, height: usize) -> (Floated, NodeId) {
        let mut floated = Floated::new();
        while self.can_float(pool) && height + floated.len() < MAX_REBUILT_HEIGHT {
            let original = self.tree[pool].clone();
            if let Kind::Let { slot, value, body } = original.kind {
                floated.push((slot, value));
                pool = body;
            } else if let Kind::If {
                condition,
                then,
                otherwise,
            } = original.kind
            {
                // `not` leaves the condition only two values, and so the branches change places.
                let (slot, span) = (self.tree.new_slot("(if)".to_owned()), &original.span);
                self.is_pool.push(false);
                floated.push((
                    slot,
                    self.add(Number::Unary(Unary::Not, condition), span.clone()),
                ));
                let name = self.add(Pool::Name(slot), span.clone());
                let kind = Kind::If {
                    condition: self.tree.total(name),
                    then: otherwise,
                    otherwise: then,
                };
                pool = self.add_like(kind, &original);
            }
        }
        (floated, pool)
    }

    fn can_float(&self, node: NodeId) -> bool {
        let uses_pool = |node: NodeId| self.free[node].iter().any(|&slot| self.is_pool[slot]);
        match self.tree[node].kind {
            Kind::Let { .. } => self.tree[node].is_pool,
            Kind::If {
                condition,
                then,
                otherwise,
            } => {
                self.tree[node].is_pool
                    && (self.tree[condition].has_dice || uses_pool(condition))
                    && (uses_pool(then) || uses_pool(otherwise))
            }
            Kind::Number(_) | Kind::Tally(_) | Kind::Pool(_) | Kind::Step(_) => false,
        }
    }

    /// The body, under the floated names.
    pub(super) fn bind_all(&mut self, floated: Floated, body: NodeId) -> NodeId {
        let floated = floated.into_iter().rev();
        floated.fold(body, |body, (slot, value)| self.bind(slot, value, body))
    }
}
