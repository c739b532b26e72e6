//! Calls and returns.
//!
//! Scope is dynamic, and done by shallow binding: each variable has one register, and a call sets
//! aside the values that it may overwrite. So a whole call, with all its runs, changes nothing, and
//! its result depends only on its arguments, on the variables that it or its callees read from
//! outside, and on the depth that is left. Those make the key under which it is remembered.

use std::rc::Rc;

use heptad_common::text::grouped;

use super::Machine;
use super::builtins::{BUILTINS, Builtin};
use super::expansion::{Expansion, expands};
use super::store::Question;
use super::value::{Scalar, Value};
use crate::anydice::code::{Function, Place, Step, Type};
use crate::error::{Error, ErrorKind, Result};

/// The units for a call and its return, and for each register that it sets aside or adds.
const CALL_COST: u64 = 30;
const REGISTER_COST: u64 = 4;
/// Calls in progress, each counted with its registers. So many fill at most some 300 MB.
const MAX_STACK: usize = 1_000_000;
/// A call that took fewer units is quicker to repeat than to remember.
const MIN_COST_TO_REMEMBER: f64 = 600.0;
/// The same for a function with this many results stored for each one that was used again.
const MIN_COST_IF_SELDOM_USED: f64 = 1e5;
const SELDOM: usize = 2000;
const MAX_KEY_LENGTH: usize = 256;
/// In a key, the depth left for a result that never met the limit.
const ANY_DEPTH: i64 = -1;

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

/// What is known of the calls to one function.
#[derive(Clone, Default)]
pub(super) struct History {
    stored: usize,
    reused: usize,
    /// The variables that it and its callees read from outside, and the era for which that holds.
    reads: Option<(i64, Rc<[usize]>)>,
}

/// A call in progress.
pub(super) struct Frame<W> {
    function: usize,
    /// The caller's step, base and `deepest`.
    call: usize,
    base: usize,
    deepest: usize,
    spent: f64,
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
        if self.frames.len() + self.saved.len() + self.registers.len()
            > MAX_STACK + self.code.globals.len()
        {
            return Err(too_deep(self.frames.len()));
        }
        let spent = self.store.spent();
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
        (self.base, self.step, self.next) = (frame.base, frame.call, frame.call + 1);
        if let Some(runs) = frame.runs {
            result = Value::die(runs.expansion.finish(&mut self.store)?);
        }
        let Step::Call(to, _, places) = &code.steps[frame.call] else {
            unreachable!("only a call makes a frame");
        };
        let history = &self.histories[frame.function];
        let is_seldom_used = history.stored > SELDOM * (1 + history.reused);
        let least = if is_seldom_used {
            MIN_COST_IF_SELDOM_USED
        } else {
            MIN_COST_TO_REMEMBER
        };
        if self.store.spent() - frame.spent >= least && self.make_key(frame.function, places)? {
            if self.deepest > self.max_depth {
                self.store.key[1] = (self.max_depth - self.frames.len()) as i64;
            }
            self.histories[frame.function].stored += 1;
            let key = self.store.key[..].into();
            self.store
                .remember(key, result.clone(), self.deepest - self.frames.len());
        }
        self.deepest = self.deepest.max(frame.deepest);
        self.set(*to, result);
        Ok(())
    }

    /// The result of an earlier call that must have gone the same way.
    #[inline]
    fn recall(&mut self, number: usize, places: &[Place]) -> Result<Option<Value<W>>> {
        if self.histories[number].stored == 0 || !self.make_key(number, places)? {
            return Ok(None);
        }
        let left = self.max_depth - self.frames.len();
        let mut known = self
            .store
            .recall()
            .filter(|(_, height)| *height <= left)
            .cloned();
        if known.is_none() && self.depth_met.is_some() {
            self.store.key[1] = left as i64;
            known = self.store.recall().cloned();
        }
        Ok(known.map(|(result, height)| {
            self.histories[number].reused += 1;
            self.deepest = self.deepest.max(self.frames.len() + height);
            result
        }))
    }

    /// Makes the store's key that of a call at any depth. False if that would be too long to be of use.
    fn make_key(&mut self, number: usize, places: &[Place]) -> Result<bool> {
        let reads = self.outside_reads(number)?;
        self.store
            .start_key(Question::Call, &[ANY_DEPTH, self.era, number as i64]);
        for index in places
            .iter()
            .map(|place| place.index(self.base))
            .chain(reads.iter().copied())
        {
            let value = self.registers[index].as_ref();
            let length =
                self.store.key.len() + value.and_then(Value::members).map_or(0, <[i64]>::len);
            if length > MAX_KEY_LENGTH {
                self.store.count(self.store.key.len() as u64);
                return Ok(false);
            }
            self.store.extend_key(value);
        }
        Ok(true)
    }

    fn outside_reads(&mut self, number: usize) -> Result<Rc<[usize]>> {
        if let Some((era, reads)) = &self.histories[number].reads
            && *era == self.era
        {
            return Ok(reads.clone());
        }
        let functions = &self.code.functions;
        let (mut is_seen, mut waiting, mut reads) =
            (vec![false; functions.len()], vec![number], Vec::new());
        is_seen[number] = true;
        while let Some(next) = waiting.pop() {
            let function = &functions[next];
            self.store
                .pay(20 * (1 + function.reads.len() + function.calls.len()) as u64)?;
            reads.extend(&function.reads);
            for signature in &function.calls {
                if let Meaning::Function(callee) = self.meanings[*signature]
                    && !std::mem::replace(&mut is_seen[callee], true)
                {
                    waiting.push(callee);
                }
            }
        }
        reads.sort_unstable();
        reads.dedup();
        // A callee that reads one of this function's parameters sees the argument.
        let parameters = &functions[number].parameters;
        self.store
            .pay(100 + (functions.len() / 8 + reads.len() * parameters.len()) as u64)?;
        reads.retain(|slot| {
            parameters
                .iter()
                .all(|(parameter, _)| *parameter != Some(*slot))
        });
        let reads: Rc<[usize]> = reads.into();
        self.histories[number].reads = Some((self.era, reads.clone()));
        Ok(reads)
    }

    #[cold]
    fn undefined(&self, signature: usize) -> Error {
        let signatures = &self.code.signatures;
        let wanted = &signatures[signature];
        if self
            .code
            .functions
            .iter()
            .any(|function| function.signature == signature)
        {
            let error = Error::invalid(format!(
                "[{wanted}] is called before it is defined; move the function up"
            ));
            return error.example("function: one { result: 1 } output [one]", "for example");
        }
        let words: Vec<_> = wanted
            .split(' ')
            .filter(|word| *word != "_")
            .take(20)
            .collect();
        // Words in common count for it, and any other word against it.
        let likeness = |other: &str| -> i64 {
            let others = other.split(' ').filter(|word| *word != "_");
            others
                .map(|word| {
                    if words.contains(&word) {
                        3 * word.len() as i64
                    } else {
                        -1
                    }
                })
                .sum()
        };
        let own = self
            .code
            .functions
            .iter()
            .map(|function| (&*signatures[function.signature], None));
        let known = BUILTINS
            .iter()
            .map(|(name, .., example)| (*name, Some(example)))
            .rev()
            .chain(own);
        let nearest = known
            .max_by_key(|(name, _)| likeness(name))
            .filter(|(name, _)| likeness(name) > 0);
        let guess = nearest.map_or(String::new(), |(name, _)| {
            format!("; the nearest is [{name}]")
        });
        let error = Error::invalid(format!("there is no function [{wanted}]{guess}"));
        match nearest {
            Some((_, Some(example))) => error.example(format!("output {example}"), "for example"),
            _ if words.is_empty() => {
                error.example("output 2 * (d6 + 1)", "to group, with round brackets")
            }
            _ => error.example(
                "function: twice N:n { result: 2 * N } output [twice d6]",
                "to define one",
            ),
        }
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

#[cold]
fn too_deep(depth: usize) -> Error {
    let message = format!(
        "calls go {} deep here, which is all that memory allows",
        grouped(depth)
    );
    Error::new(ErrorKind::TooLarge, message).for_any_weight()
}
