//! Calls of functions.

use heptad_common::text::grouped;

use super::compiler::{Compiler, Operand, Region};
use super::machine::Machine;
use super::member::Member;
use super::numbers::Named;
use crate::ast::operator::in_range;
use crate::ast::{FunctionId, NodeId, Slot};
use crate::error::{Cause, Error, Result};

/// The nodes that may wait on the thread's stack for calls that are not last: some hundreds of calls.
const MAX_STACKED_NODES: usize = 1500;
/// A roll that runs out of steps after this many last calls in a row is blamed on the calls.
const MANY_CALLS: u64 = 1000;

/// Each argument of a call, with the slot of its parameter.
struct Arguments<M>(Vec<(Slot, Named<M>)>);

impl<M: Member> Arguments<M> {
    /// Rolls all the arguments, and only then names them, in the frame that is `shift` slots on.
    #[inline(always)]
    fn pass(&self, shift: usize, machine: &mut Machine<M>) -> Result<()> {
        match &self.0[..] {
            [] => {}
            [(slot, only)] => only.assign(shift + slot, machine)?,
            all => Self::pass_several(all, shift, machine)?,
        }
        Ok(())
    }

    fn pass_several(
        all: &[(Slot, Named<M>)],
        shift: usize,
        machine: &mut Machine<M>,
    ) -> Result<()> {
        let first = machine.waiting.len();
        for (_, argument) in all {
            // A number waits itself, and a pool's start on the stack waits for the pool.
            let start = machine.stack.len() as i64;
            let waiting = match argument {
                Named::Number(number) => number.get(machine)?,
                Named::Pool(pool) => pool(machine).map(|()| start)?,
            };
            machine.waiting.push(waiting);
        }
        for (place, (slot, argument)) in all.iter().enumerate().rev() {
            let waiting = machine.waiting[first + place];
            match argument {
                Named::Number(_) => machine.numbers[machine.frame + shift + slot] = waiting,
                Named::Pool(_) => machine.name(shift + slot, waiting as usize),
            }
        }
        machine.waiting.truncate(first);
        Ok(())
    }
}

impl<M: Member> Compiler<'_, M> {
    pub(super) fn body(&mut self, function: FunctionId) -> Region<Operand<M>> {
        match self.tree.choice(function) {
            Some((_, options)) => self.region(|compiler| compiler.choice(function, options)),
            None => self.branch(self.tree.functions[function].body),
        }
    }

    fn arguments(&mut self, function: FunctionId, arguments: &[NodeId]) -> Arguments<M> {
        let parameters = self.tree.functions[function].parameters.iter();
        let slots = parameters.map(|parameter| parameter.slot).zip(arguments);
        Arguments(
            slots
                .map(|(slot, &argument)| (slot, self.named(slot, argument)))
                .collect(),
        )
    }

    /// A last call takes over the frame of its caller, which has no more use for it.
    pub(super) fn jump(&mut self, function: FunctionId, arguments: &[NodeId]) -> Operand<M> {
        let arguments = self.arguments(function, arguments);
        Operand::of(move |machine| {
            arguments.pass(0, machine)?;
            machine.last_call = Some(function);
            Ok(0)
        })
    }

    /// Any other call gets a frame of its own, with room for every slot of the tree.
    pub(super) fn call(
        &mut self,
        node: NodeId,
        function: FunctionId,
        arguments: &[NodeId],
    ) -> Operand<M> {
        let (slots, height) = (self.tree.names.len(), self.height);
        let arguments = self.arguments(function, arguments);
        Operand::of(move |machine| {
            let entered = machine.make_room(slots, height);
            entered.map_err(|error| machine.at(node, error))?;
            arguments.pass(slots, machine)?;
            machine.frame += slots;
            machine.stacked_nodes += height;
            let result = machine.run(&machine.compiled.bodies[function]);
            machine.frame -= slots;
            machine.stacked_nodes -= height;
            result.map_err(|error| machine.at(node, error))
        })
    }
}

impl<M: Member> Machine<'_, M> {
    /// The total of a body, and of each call that it hands over to.
    #[inline(always)]
    pub(super) fn run(&mut self, body: &Region<Operand<M>>) -> Result<i64> {
        let gain = body.get(self)?;
        match self.last_call {
            None => Ok(gain),
            Some(_) => self.run_last_calls(gain),
        }
    }

    fn run_last_calls(&mut self, mut total: i64) -> Result<i64> {
        let (bodies, mut calls) = (&self.compiled.bodies, 0);
        while let Some(function) = self.last_call.take() {
            calls += 1;
            let gain = self.spend(0).and_then(|()| bodies[function].get(self));
            let sum = gain.and_then(|gain| in_range((total + gain).into()));
            total = sum.map_err(|error| self.in_last_call(function, calls, error))?;
        }
        Ok(total)
    }

    #[cold]
    fn in_last_call(&self, function: FunctionId, calls: u64, mut error: Error) -> Error {
        let function = &self.tree.functions[function];
        if error.cause() == Cause::TooLarge && calls > MANY_CALLS {
            let (name, calls) = (&function.name, grouped(calls));
            let message =
                format!("the calls of {name} seem to have no end: one roll has made {calls}");
            let example = "def f(n) = if n == 0 then 0 else d6 + f(n-1); f(5)";
            error = Error::new(Cause::TooLarge, message).example(example, "with a way out");
        }
        self.at(function.body, error)
    }

    /// Checks the limits before a call from `height` nodes down, and makes sure of its frame.
    #[inline]
    fn make_room(&mut self, slots: usize, height: usize) -> Result<()> {
        if self.stacked_nodes + height > MAX_STACKED_NODES {
            return Err(too_deep());
        }
        let end = self.frame + 2 * slots;
        if self.numbers.len() < end {
            self.steps += slots as u64;
            self.numbers.resize(end, 0);
            self.pools.resize(end, Vec::new());
        }
        self.spend(0)
    }
}

#[cold]
fn too_deep() -> Error {
    let message = "calls that are not last nest too deeply to be rolled, or have no end";
    let example = "def top(n, high) = if n == 0 then high else top(n-1, max(high, d6)); top(5, 0)";
    Error::new(Cause::TooLarge, message)
        .example(example, "to make a call last, pass on the result so far")
}
