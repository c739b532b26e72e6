//! Let sinking: moves each `let` inward, around just the part of the expression that uses it.
//!
//! Six attacks, each with its own named d20, would be 20⁶ cases if all the names stood outside.
//! With each name around its own attack they are six times 20, and a sum.

use super::simplify::Simplified;
use super::{Kind, Number};
use crate::ast::{NodeId, Slot};

/// Moving a value inward makes the tree taller, so it stops before recursion gets too deep.
pub(super) const MAX_REBUILT_HEIGHT: usize = 150;

impl Simplified {
    /// A node that means `let slot = value; body`.
    pub(super) fn bind(&mut self, slot: Slot, value: NodeId, body: NodeId) -> NodeId {
        // Inside a pool the value might land in a part that is repeated, as in `3#(r)`.
        let can_move = !self.tree[body].is_pool
            && self.heights[value] + self.heights[body] <= MAX_REBUILT_HEIGHT
            && !self.uses_other_pool(value, slot);
        let sunk = if can_move {
            self.sunk(slot, value, body)
        } else {
            None
        };
        let kind = sunk.unwrap_or(Kind::Let { slot, value, body });
        let node = self.add(kind, self.tree[body].span.clone());
        self.tree.nodes[node].is_tally = self.tree[body].is_tally;
        node
    }

    /// Whether the node uses a named pool other than `slot`. One walk answers all the questions
    /// about a named pool, unless a `let` stands between them, so none is moved there.
    fn uses_other_pool(&self, node: NodeId, slot: Slot) -> bool {
        self.free[node]
            .iter()
            .any(|&other| other != slot && self.is_pool[other])
    }

    /// The body with the `let` inside it, if a part of it holds every use.
    fn sunk(&mut self, slot: Slot, value: NodeId, body: NodeId) -> Option<Kind> {
        let mut kind = self.tree[body].kind.clone();
        let users: Vec<NodeId> = self.children[body]
            .iter()
            .copied()
            .filter(|&child| self.free[child].contains(&slot))
            .collect();
        if users
            .iter()
            .any(|&user| self.tree[user].is_pool || self.uses_other_pool(user, slot))
        {
            return None;
        }
        if let [user] = users[..] {
            // A value that can fail must not move into a branch, where the failure could be skipped.
            if kind.is_branch(user) && self.can_fail[value] {
                return None;
            }
            let bound = self.bind(slot, value, user);
            *kind
                .children_mut()
                .into_iter()
                .find(|child| **child == user)? = bound;
            return Some(kind);
        }
        // In a sum, the terms that use the name can be gathered.
        let terms = kind.terms()?;
        if users.is_empty() || users.len() == terms.len() {
            return None;
        }
        let uses_name = |(_, term): &(_, NodeId)| self.free[*term].contains(&slot);
        let (using, others): (Vec<_>, Vec<_>) = terms.into_iter().partition(uses_name);
        let span = self.tree[body].span.clone();
        let zero = self.add(Number::Constant(0), span.clone());
        let body = self.add(Number::Chain(zero, using), span.clone());
        let gathered = self.add(Kind::Let { slot, value, body }, span);
        Some(Number::Chain(gathered, others).into())
    }
}
