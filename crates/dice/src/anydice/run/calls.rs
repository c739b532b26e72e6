//! Calls and returns.
//!
//! Scope is dynamic, and done by shallow binding: each variable has one register, and a call sets
//! aside the values that it may overwrite.

use super::Machine;
use super::builtins::{BUILTINS, Builtin};
use super::expansion::{Expansion, expands};
use super::value::{Scalar, Value};
use crate::anydice::code::{Function, Place, Step, Type};
use crate::error::Result;

/// The units for a call and its return, and for each register that it sets aside or adds.
const CALL_COST: u64 = 45;
const REGISTER_COST: u64 = 6;
/// A register's 16 bytes, and a share for the short sequence that it may hold.
const BYTES_PER_REGISTER: usize = 128;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Undefined,
    Builtin(Builtin, &'static [Type]),
    Function(usize),
}

impl Meaning {
    pub(super) fn at_start(signature: &str) -> Self {
        let builtin = BUILTINS.iter().find(|(name, ..)| *name == signature);
        builtin.map_or(Self::Undefined, |&(_, builtin, types, _)| {
            Self::Builtin(builtin, types)
        })
    }
}

/// A call in progress.
pub(super) struct Frame<W> {
    function: usize,
    /// The caller's step, base and `deepest`.
    call: usize,
    base: usize,
    deepest: usize,
    /// What the store had spent and held before the call.
    spent: f64,
    held: usize,
    runs: Option<Box<Runs<W>>>,
}

struct Runs<W> {
    expansion: Expansion<W>,
    /// The arguments, if the body writes to a parameter, so that each run can start with them.
    arguments: Option<Vec<Value<W>>>,
}

impl<W: Scalar> Machine<'_, '_, W> {
    /// The result, or `None` if a function's body has been entered to find it.
    #[inline]
    pub(super) fn call(&mut self, signature: usize, places: &[Place]) -> Result<Option<Value<W>>> {
        let depth = self.frames.len();
        self.deepest = self.deepest.max(depth + 1);
        match self.meanings[signature] {
            Meaning::Undefined => Err(self.undefined(signature)),
            _ if depth >= self.max_depth => {
                self.depth_met.get_or_insert(self.max_depth);
                Ok(Some(Value::die(self.store.empty.clone())))
            }
            Meaning::Builtin(builtin, types) => {
                let ends = [places[0], places[places.len() - 1]];
                if let [Some(first), Some(last)] =
                    ends.map(|place| &self.registers[place.index(self.base)])
                    && let Some(result) = self.store.on_plain(builtin, first, last)?
                {
                    return Ok(Some(result));
                }
                self.coerce(places, types.iter().copied())?;
                let result = self.store.builtin(builtin, &self.arguments);
                self.arguments.clear();
                result.map(Some)
            }
            Meaning::Function(number) => match self.recall(number, places)? {
                None => self.enter(number, places),
                known => Ok(known),
            },
        }
    }

    /// Fills `arguments` with the values as parameters of these types get them.
    fn coerce(&mut self, places: &[Place], types: impl Iterator<Item = Type>) -> Result<()> {
        self.arguments.clear();
        for (place, kind) in places.iter().zip(types) {
            let argument = self.get(*place)?.clone();
            let argument = match (kind, &argument) {
                // A sequence's sum counts as a die of one face, so the result is a die as well.
                (Type::Number, Value::Sequence(_))
                | (Type::Die, Value::Number(_) | Value::Sequence(_)) => {
                    Value::die(self.store.total(&argument)?)
                }
                (Type::Sequence, Value::Number(number)) => {
                    self.store.count(CALL_COST);
                    Value::Sequence(vec![*number].into())
                }
                _ => argument,
            };
            self.arguments.push(argument);
        }
        Ok(())
    }

    fn enter(&mut self, number: usize, places: &[Place]) -> Result<Option<Value<W>>> {
        let function = &self.code.functions[number];
        let registers = function.writes.len() + function.temporaries + places.len();
        self.store
            .pay(CALL_COST + REGISTER_COST * registers as u64)?;
        let (spent, held) = (self.store.spent(), self.store.held);
        self.store
            .hold(size_of::<Frame<W>>() + registers * BYTES_PER_REGISTER)?;
        self.coerce(places, function.parameters.iter().map(|(_, kind)| *kind))?;
        self.saved.extend(
            function
                .writes
                .iter()
                .map(|slot| self.registers[*slot].clone()),
        );
        let mut runs = None;
        if function
            .parameters
            .iter()
            .zip(&self.arguments)
            .any(|((_, kind), argument)| expands(*kind, argument))
        {
            let expansion = Expansion::new(
                &function.parameters,
                &self.arguments,
                &mut self.registers,
                &mut self.store,
            )?;
            let Some(expansion) = expansion else {
                self.restore(function);
                self.store.held = held;
                return Ok(Some(Value::die(self.store.empty.clone())));
            };
            let arguments = function.writes_parameter.then(|| self.arguments.clone());
            runs = Some(Box::new(Runs {
                expansion,
                arguments,
            }));
        }
        bind(function, self.arguments.drain(..), &mut self.registers);
        let (call, base, deepest) = (self.step, self.base, self.deepest);
        self.frames.push(Frame {
            function: number,
            call,
            base,
            deepest,
            spent,
            held,
            runs,
        });
        (self.base, self.deepest) = (self.registers.len(), self.frames.len());
        self.registers
            .resize_with(self.base + function.temporaries, || None);
        self.next = function.entry;
        Ok(None)
    }

    fn restore(&mut self, function: &Function) {
        let saved = self.saved.drain(self.saved.len() - function.writes.len()..);
        for (slot, value) in function.writes.iter().zip(saved) {
            self.registers[*slot] = value;
        }
    }

    /// Ends a run of the current function, and starts the next one or returns.
    #[inline]
    pub(super) fn give(&mut self, result: Value<W>) -> Result<()> {
        if let Some(Frame {
            function,
            runs: Some(runs),
            ..
        }) = self.frames.last_mut()
            && runs
                .expansion
                .advance(&result, &mut self.registers, &mut self.store)?
        {
            let function = &self.code.functions[*function];
            if let Some(arguments) = &runs.arguments {
                self.store.count(REGISTER_COST * arguments.len() as u64);
                bind(function, arguments.iter().cloned(), &mut self.registers);
                runs.expansion.bind(&mut self.registers, &mut self.store)?;
            }
            self.next = function.entry;
            return Ok(());
        }
        self.leave(result)
    }

    fn leave(&mut self, mut result: Value<W>) -> Result<()> {
        let frame = self
            .frames
            .pop()
            .expect("`result` compiles only in a function");
        let code = self.code;
        self.restore(&code.functions[frame.function]);
        self.registers.truncate(self.base);
        self.store.held = frame.held;
        (self.base, self.step, self.next) = (frame.base, frame.call, frame.call + 1);
        if let Some(runs) = frame.runs {
            result = Value::die(runs.expansion.finish(&mut self.store)?);
        }
        let Step::Call(to, _, places) = &code.steps[frame.call] else {
            unreachable!("only a call makes a frame");
        };
        self.remember(
            frame.function,
            places,
            &result,
            self.store.spent() - frame.spent,
        )?;
        self.deepest = self.deepest.max(frame.deepest);
        self.set(*to, result);
        Ok(())
    }
}

/// Gives each parameter that does not expand its argument.
#[inline]
fn bind<W>(
    function: &Function,
    arguments: impl Iterator<Item = Value<W>>,
    registers: &mut [Option<Value<W>>],
) {
    for (&(slot, kind), argument) in function.parameters.iter().zip(arguments) {
        if let (Some(slot), false) = (slot, expands(kind, &argument)) {
            registers[slot] = Some(argument);
        }
    }
}
