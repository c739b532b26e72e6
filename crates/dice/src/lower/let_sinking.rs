//! Let sinking: moves each `let` inward, around just the part of the expression that uses it.
//!
//! Six attacks, each with its own named d20, would be 20⁶ cases if all the names stood outside.
//! With each name around its own attack they are six times 20, and a sum.

use super::simplify::Simplified;
use crate::ast::operator::Operator;
use crate::ast::{Kind, NodeId, Slot};

/// Moving a value inward makes the tree taller, so it stops before recursion gets too deep.
const MAX_REBUILT_HEIGHT: usize = 150;

impl Simplified {
    /// A node that means `let slot = value; body`.
    pub(super) fn bind(&mut self, slot: Slot, value: NodeId, body: NodeId) -> NodeId {
        let can_move = self.heights[value] + self.heights[body] <= MAX_REBUILT_HEIGHT
            && !self.uses_other_pool(value, slot);
        let sunk = if can_move {
            self.sunk(slot, value, body)
        } else {
            None
        };
        let kind = sunk.unwrap_or(Kind::Let { slot, value, body });
        self.add(kind, self.tree[body].span.clone())
    }

    /// The questions about named pools are best asked all at once, so no `let` goes between them.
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
            .any(|&user| self.tree[user].kind.is_pool() || self.uses_other_pool(user, slot))
        {
            return None;
        }
        if let [user] = users[..] {
            // A value that can be refused must not move to where it might be skipped.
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
        let Kind::Chain(first, rest) = kind else {
            return None;
        };
        if !matches!(rest[0].0, Operator::Add | Operator::Subtract)
            || users.is_empty()
            || users.len() > rest.len()
        {
            return None;
        }
        let terms = [(Operator::Add, first)].into_iter().chain(rest);
        let (using, others): (Vec<_>, Vec<_>) =
            terms.partition(|(_, term)| self.free[*term].contains(&slot));
        let span = self.tree[body].span.clone();
        let zero = self.add(Kind::Constant(0), span.clone());
        let body = self.add(Kind::Chain(zero, using), span.clone());
        Some(Kind::Chain(
            self.add(Kind::Let { slot, value, body }, span),
            others,
        ))
    }
}
