//! Turns last calls into jumps.
//!
//! A lowered body does not run its last call. It gives a *step*: a number gained, and the call
//! that is still to be made, if any. `if hp <= 0 then 0 else 1 + f(hp - d6)` becomes
//! `if hp <= 0 then Return(0) else Gain(1, Jump(f, hp - d6))`. The roller then runs such calls in
//! a loop, and the exact engine sees them as a Markov chain.

use super::calls::Origin;
use super::{Kind, Lowerer, Number, Pool, Step, Wanted};
use crate::ast::operator::Operator;
use crate::ast::{FunctionId, NodeId};

/// How much it matters that a call becomes a jump. Of two calls in a sum, only the weightier can.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Last {
    /// There is no last call, or it is as well made as an operand.
    Nothing,
    /// It leads to a recursive function.
    Recursive,
    /// It can lead back to the caller.
    Cyclic,
}

impl Lowerer<'_> {
    pub(super) fn has_last_call(&self, node: NodeId) -> bool {
        self.last_call(node) > Last::Nothing
    }

    /// The weightiest call that can be the last thing that the node does.
    pub(super) fn last_call(&self, node: NodeId) -> Last {
        match &self.tree[node].kind {
            Kind::If {
                then, otherwise, ..
            } => self.last_call(*then).max(self.last_call(*otherwise)),
            Kind::Let { body, .. } | Kind::Number(Number::Given { body, .. }) => {
                self.last_call(*body)
            }
            Kind::Number(Number::Call(copy, _)) | Kind::Pool(Pool::Call(copy, _)) => {
                self.weight_of(*copy)
            }
            Kind::Number(_) => self.last_term(node).map_or(Last::Nothing, |(last, _)| last),
            Kind::Tally(_) | Kind::Pool(_) | Kind::Step(_) => Last::Nothing,
        }
    }

    fn weight_of(&self, copy: FunctionId) -> Last {
        let facts = &self.facts.functions;
        let callee = match &self.origins[copy] {
            Origin::Written(signature) => &facts[signature.function],
            Origin::Choice(last) => return *last,
        };
        if (self.caller).is_some_and(|caller| facts[caller].group == callee.group) {
            Last::Cyclic
        } else if callee.leads_to_recursion {
            Last::Recursive
        } else {
            Last::Nothing
        }
    }

    /// Of the terms that a sum adds, the one whose call is to be the last.
    fn last_term(&self, sum: NodeId) -> Option<(Last, NodeId)> {
        let terms = self.tree[sum].kind.terms()?.into_iter();
        let added = terms.filter(|(sign, _)| *sign == Operator::Add);
        added.map(|(_, term)| (self.last_call(term), term)).max()
    }

    /// The node as one that gives a step, in a body of which this is wanted.
    pub(super) fn stepwise(&mut self, node: NodeId, wanted: Wanted) -> NodeId {
        let (mut kind, span) = (self.tree[node].kind.clone(), self.tree[node].span.clone());
        // A call that gives a number cannot take over from one that has to give a pool.
        let is_only_number = wanted == Wanted::Dice && !self.tree[node].is_pool;
        if is_only_number || !self.has_last_call(node) {
            kind = Kind::Step(match wanted {
                Wanted::Total => Step::Return(node),
                Wanted::Dice => Step::ReturnPool(node),
            });
        } else if let Some((copy, arguments)) = kind.call() {
            kind = Step::Jump(copy, arguments.to_vec()).into();
        } else if let Some((mut others, (_, last))) = kind.terms().zip(self.last_term(node)) {
            others.retain(|(_, term)| *term != last);
            let zero = self.tree.add(Number::Constant(0), span.clone());
            let gain = self.tree.add(Number::Chain(zero, others), span.clone());
            let step = self.stepwise(last, wanted);
            kind = Step::Gain { gain, step }.into();
        } else {
            // In an `if`, a `let` and a `given`, each child but the first is a result.
            for child in kind.children_mut().into_iter().skip(1) {
                *child = self.stepwise(*child, wanted);
            }
        }
        self.tree.add(kind, span)
    }
}
