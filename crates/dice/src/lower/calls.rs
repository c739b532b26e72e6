//! Calls. A function is written out at the call, or copied once for each signature.

use super::steps::Last;
use super::types::{Type, Typed, Value};
use super::{Function, Lowerer, Number, Parameter, Pool, Wanted};
use crate::ast::{FunctionId, NodeId, Slot};
use crate::error::{Result, Span};

/// A body is written out in its caller only while the tree stays this small and this low.
const MAX_INLINED_NODES: usize = 20_000;
const MAX_INLINED_HEIGHT: usize = 120;

/// One way in which a written function is used.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    pub(super) function: FunctionId,
    arguments: Vec<Type>,
    wanted: Wanted,
}

/// What a function of the lowered tree was made from.
#[derive(Clone)]
pub(super) enum Origin {
    Written(Signature),
    /// A choice, with the weightiest last call among its options.
    Choice(Last),
}

impl Lowerer<'_> {
    pub(super) fn call(
        &mut self,
        function: FunctionId,
        arguments: &[NodeId],
        wanted: Wanted,
        span: &Span,
    ) -> Result<Typed> {
        let (written, facts) = (
            &self.script.tree.functions[function],
            &self.facts.functions[function],
        );
        let mut given = Vec::new();
        for (&argument, &parameter) in arguments.iter().zip(&written.parameters) {
            let argument = self.named(parameter, argument)?;
            given.push(self.as_argument(argument, self.flow.name_needs_dice(parameter)));
        }
        // Written out, a pool stays unrolled, and one walk answers all that is asked of it. A copy
        // has to list every roll of a pool that it takes or gives.
        let has_pool = wanted == Wanted::Dice || given.iter().any(|given| given.found.is_pool);
        let fits = self.tree.nodes.len() < MAX_INLINED_NODES
            && self.height + facts.height + arguments.len() <= MAX_INLINED_HEIGHT;
        if !(has_pool && fits) || facts.is_recursive {
            return Ok(self.call_copy(function, given, wanted, span));
        }
        let parameters = written.parameters.iter().zip(&given);
        let slots: Vec<Slot> = parameters
            .map(|(&parameter, given)| self.bind(parameter, given.found.clone()))
            .collect();
        self.height += slots.len();
        let mut body = self.passed_on(written.body, wanted)?;
        self.height -= slots.len();
        for (slot, value) in slots.into_iter().zip(given).rev() {
            body = self.with_name(slot, value.node, body, span);
        }
        Ok(body)
    }

    /// A pool is passed as its total where that will do: totals make far fewer states than rolls.
    pub(super) fn as_argument(&mut self, argument: Typed, needs_dice: bool) -> Typed {
        if argument.found.is_pool && needs_dice {
            return argument;
        }
        Typed::new(self.tree.total(argument.node), argument.value())
    }

    #[inline(never)]
    fn call_copy(
        &mut self,
        function: FunctionId,
        given: Vec<Typed>,
        wanted: Wanted,
        span: &Span,
    ) -> Typed {
        let (nodes, arguments) = given
            .into_iter()
            .map(|given| (given.node, given.found))
            .unzip();
        let signature = Signature {
            function,
            arguments,
            wanted,
        };
        let returned = self.returns.get(&signature).cloned();
        let returned = returned.unwrap_or(Value::Zero.into());
        let copy = *self
            .copies
            .entry(signature)
            .or_insert_with_key(|signature| {
                self.origins.push(Origin::Written(signature.clone()));
                self.tree.functions.push(Function {
                    name: self.script.tree.functions[function].name.clone(),
                    has_dice: self.facts.functions[function].has_dice,
                    ..Function::default()
                });
                self.origins.len() - 1
            });
        match wanted {
            Wanted::Total => self.add(Number::Call(copy, nodes), returned, span),
            Wanted::Dice => self.add(Pool::Call(copy, nodes), returned.as_pool(), span),
        }
    }

    /// Lowers the body of each copy that has been called, and of those that they call in turn.
    /// False if one of them returns more than its callers took it to.
    pub(super) fn lower_copies(&mut self) -> Result<bool> {
        let (mut next, mut is_settled) = (0.., true);
        while let Some(copy) = next.next().filter(|&copy| copy < self.origins.len()) {
            let Origin::Written(signature) = self.origins[copy].clone() else {
                continue;
            };
            let written = &self.script.tree.functions[signature.function];
            let parameters = written.parameters.iter().zip(&signature.arguments);
            self.tree.functions[copy].parameters = parameters
                .map(|(&slot, given)| parameter(self.bind(slot, given.clone()), given))
                .collect();
            self.caller = Some(signature.function);
            let body = self.passed_on(written.body, signature.wanted)?;
            self.tree.functions[copy].body = self.stepwise(body.node, signature.wanted);
            let assumed = self.returns.entry(signature).or_insert(Value::Zero.into());
            is_settled &= !assumed.widen(body.found);
        }
        Ok(is_settled)
    }
}

pub(super) fn parameter(slot: Slot, given: &Type) -> Parameter {
    Parameter {
        slot,
        is_pool: given.is_pool,
        is_tally: given.value == Value::Tally,
    }
}
