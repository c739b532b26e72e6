//! Turns last calls into jumps.
//!
//! A lowered body does not run its last call. It gives a *step*: a number gained, and the call
//! that is still to be made, if any. `if hp <= 0 then 0 else 1 + f(hp - d6)` becomes
//! `if hp <= 0 then Return(0) else Gain(1, Jump(f, hp - d6))`. The roller then runs such calls in
//! a loop, and the exact engine sees them as a Markov chain.

use super::Lowerer;
use crate::ast::operator::Operator;
use crate::ast::{FunctionId, Kind, NodeId};

/// How much a node's last call matters. Of two calls in a sum, only one can be the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Last {
    Nothing,
    Recursive,
    /// It can lead back to the caller.
    Cyclic,
}

impl Lowerer<'_> {
    pub(super) fn has_last_call(&self, node: NodeId) -> bool {
        self.last_call(node, None) > Last::Nothing
    }

    fn last_call(&self, node: NodeId, caller: Option<FunctionId>) -> Last {
        let facts = &self.calls.functions;
        match &self.tree[node].kind {
            Kind::Call(copy, _) => match &facts[self.signatures[*copy].0] {
                callee if caller.is_some_and(|caller| facts[caller].group == callee.group) => {
                    Last::Cyclic
                }
                callee if callee.leads_to_recursion => Last::Recursive,
                _ => Last::Nothing,
            },
            Kind::If {
                then, otherwise, ..
            } => self
                .last_call(*then, caller)
                .max(self.last_call(*otherwise, caller)),
            Kind::Let { body, .. } | Kind::Given { body, .. } => self.last_call(*body, caller),
            _ => self
                .last_term(node, caller)
                .map_or(Last::Nothing, |(last, _)| last),
        }
    }

    /// Of the terms that a sum adds, the one whose call is to be the last.
    fn last_term(&self, sum: NodeId, caller: Option<FunctionId>) -> Option<(Last, NodeId)> {
        let added = self.tree[sum]
            .kind
            .terms()?
            .into_iter()
            .filter(|(sign, _)| *sign == Operator::Add);
        added
            .map(|(_, term)| (self.last_call(term, caller), term))
            .max()
    }

    /// The node as one that gives a step. It is in the body of `caller`, or else in a result.
    pub(super) fn stepwise(&mut self, node: NodeId, caller: Option<FunctionId>) -> NodeId {
        let (mut kind, span) = (self.tree[node].kind.clone(), self.tree[node].span.clone());
        match (&mut kind, self.last_term(node, caller)) {
            _ if self.last_call(node, caller) == Last::Nothing => kind = Kind::Return(node),
            (Kind::Call(copy, arguments), _) => kind = Kind::Jump(*copy, std::mem::take(arguments)),
            (
                Kind::If {
                    then, otherwise, ..
                },
                _,
            ) => {
                *then = self.stepwise(*then, caller);
                *otherwise = self.stepwise(*otherwise, caller);
            }
            (Kind::Let { body, .. } | Kind::Given { body, .. }, _) => {
                *body = self.stepwise(*body, caller)
            }
            (sum, Some((_, last))) => {
                let mut others = sum.terms().unwrap_or_default();
                others.retain(|(_, term)| *term != last);
                let zero = self.tree.add(Kind::Constant(0), span.clone());
                let gain = self.tree.add(Kind::Chain(zero, others), span.clone());
                kind = Kind::Gain {
                    gain,
                    step: self.stepwise(last, caller),
                };
            }
            (_, None) => unreachable!("no other node has a last call"),
        }
        self.tree.add(kind, span)
    }
}
