//! The register machine that executes [`Code`].

mod builtins;
mod calls;
mod dice;
mod expansion;
mod memo;
mod mistakes;
mod operators;
mod sequences;
mod store;
mod value;

use heptad_common::text::grouped;

use self::builtins::USUAL_EXPLODE_DEPTH;
use self::calls::{Frame, Meaning};
use self::memo::History;
use self::mistakes::no_condition;
use self::store::Store;
pub(super) use self::value::Scalar;
use self::value::{Value, overflow};
use super::Output;
use super::code::{Code, Global, LabelPart, Place, Step};
use crate::dist::budget::Budget;
use crate::error::{Cause, Error, Result};

/// The units for one step on plain numbers.
const STEP_COST: u64 = 5;
const USUAL_FUNCTION_DEPTH: usize = 10;
const MAX_OUTPUTS: usize = 10_000;

pub(super) struct Machine<'a, 'o, W> {
    code: &'a Code,
    store: Store<'a, 'o, W>,
    /// The globals, and then the temporaries of each call in progress. `None` is an unset variable.
    registers: Vec<Option<Value<W>>>,
    /// Where the current call's temporaries start.
    base: usize,
    /// The step that is being executed, and the one that follows it.
    step: usize,
    next: usize,
    frames: Vec<Frame<W>>,
    /// The variables' values that the calls in progress have set aside.
    saved: Vec<Option<Value<W>>>,
    /// What each signature stands for.
    meanings: Vec<Meaning>,
    histories: Vec<History>,
    /// It changes with each definition and setting, after which no earlier call's result holds.
    era: i64,
    max_depth: usize,
    /// The greatest depth that a call has asked for, since the current one began.
    deepest: usize,
    /// The maximum depth when a call first passed it.
    depth_met: Option<usize>,
    /// Room that is used again, for arguments and for building sequences.
    arguments: Vec<Value<W>>,
    members: Vec<i64>,
    printed: usize,
}

impl<'a, 'o, W: Scalar> Machine<'a, 'o, W> {
    pub(super) fn new(code: &'a Code, steps: &'a mut Budget<'o>, tables: Budget<'o>) -> Self {
        let constants = code.globals.iter().map(|global| match global {
            Global::Number(number) => Some(Value::Number(*number)),
            Global::Variable(_) | Global::Sequence => None,
        });
        Self {
            code,
            store: Store::new(steps, tables),
            registers: constants.chain(vec![None; code.temporaries]).collect(),
            base: code.globals.len(),
            step: 0,
            next: 0,
            frames: Vec::new(),
            saved: Vec::new(),
            meanings: code
                .signatures
                .iter()
                .map(|signature| Meaning::at_start(signature))
                .collect(),
            histories: vec![History::default(); code.functions.len()],
            era: 0,
            max_depth: USUAL_FUNCTION_DEPTH,
            deepest: 0,
            depth_met: None,
            arguments: Vec::new(),
            members: Vec::new(),
            printed: 0,
        }
    }

    /// Adds the outputs that `outputs` does not have yet, and returns the notes.
    pub(super) fn run(mut self, outputs: &mut Vec<Output>) -> Result<Vec<String>> {
        if let Err(error) = self.execute(outputs) {
            // The shared arithmetic gives its example in the crate's own notation.
            let error = if error.cause() == Cause::Overflow {
                overflow()
            } else {
                error
            };
            return Err(error.at(&self.code.spans[self.step]));
        }
        if outputs.is_empty() {
            let end = &self.code.spans[self.step];
            let error = Error::invalid("the program ends without reaching an `output`").at(end);
            return Err(error.for_example("output 2d6"));
        }
        let mut notes = Vec::new();
        if let Some(depth) = self.depth_met {
            notes.push(format!(
                "calls past the maximum function depth of {} gave the empty die, as in AnyDice; `set \"maximum function depth\"` changes it",
                grouped(depth)
            ));
        }
        if self.store.has_exploded_by_default {
            notes.push(format!(
                "[explode] throws again at most {USUAL_EXPLODE_DEPTH} times, as in AnyDice; `set \"explode depth\"` changes that"
            ));
        }
        Ok(notes)
    }

    fn execute(&mut self, outputs: &mut Vec<Output>) -> Result<()> {
        let code = self.code;
        loop {
            self.step = self.next;
            self.next += 1;
            self.store.count(STEP_COST);
            let register = |place: Place| &self.registers[place.index(self.base)];
            match code.steps[self.step] {
                Step::Binary(to, operator, [left, right]) => {
                    match (register(left), register(right)) {
                        (&Some(Value::Number(left)), &Some(Value::Number(right)))
                            if let Some(number) = operator.apply(left, right) =>
                        {
                            self.set_number(to, number);
                        }
                        (Some(left), Some(right)) => {
                            let value = self.store.binary(operator, left, right)?;
                            self.set(to, value);
                        }
                        _ => return Err(self.unset(&[left, right])),
                    }
                }
                Step::At(to, [positions, of]) => match (register(positions), register(of)) {
                    (Some(Value::Number(position)), Some(Value::Sequence(members))) => {
                        let place = usize::try_from(position.wrapping_sub(1)).unwrap_or(usize::MAX);
                        self.set_number(to, members.get(place).copied().unwrap_or(0));
                    }
                    (Some(positions), Some(of)) => {
                        let value = self.store.at(positions, of)?;
                        self.set(to, value);
                    }
                    _ => return Err(self.unset(&[positions, of])),
                },
                Step::Dice(to, [count, faces]) => {
                    let (Some(count), Some(faces)) = (register(count), register(faces)) else {
                        return Err(self.unset(&[count, faces]));
                    };
                    let value = self.store.dice(count, faces)?;
                    self.set(to, value);
                }
                Step::Unary(to, operator, from) => {
                    let Some(value) = register(from) else {
                        return Err(self.unset(&[from]));
                    };
                    let value = self.store.unary(operator, value)?;
                    self.set(to, value);
                }
                Step::Copy(to, from) => self.set(to, self.get(from)?.clone()),
                Step::ConstantSequence(to, _) if register(to).is_some() => {}
                Step::Sequence(to, ref items) | Step::ConstantSequence(to, ref items) => {
                    self.build(to, items)?
                }
                Step::Call(to, signature, ref places) => {
                    if let Some(value) = self.call(signature as usize, places)? {
                        self.set(to, value);
                    }
                }
                Step::Result(Some(place)) => self.give(self.get(place)?.clone())?,
                Step::Result(None) => self.give(Value::die(self.store.empty.clone()))?,
                Step::Jump(target) => self.next = target as usize,
                Step::JumpUnless(condition, target) => match self.get(condition)? {
                    Value::Number(0) => self.next = target as usize,
                    Value::Number(_) => {}
                    other => return Err(no_condition(other)),
                },
                Step::Hold(held, from) => {
                    let sequence = self.get(from)?.clone();
                    if !matches!(sequence, Value::Sequence(_)) {
                        let message =
                            format!("`loop` needs a sequence, but this is {}", sequence.kind());
                        let error = Error::invalid(message);
                        return Err(error.for_example("loop N over {1..3} { output Nd6 }"));
                    }
                    self.set(held, sequence);
                    self.registers[held.index(self.base) + 1] = Some(Value::Number(0));
                }
                Step::Next {
                    held,
                    variable,
                    body,
                } => {
                    self.store.pay(1)?;
                    if let [
                        Some(Value::Sequence(members)),
                        Some(Value::Number(turns)),
                        ..,
                    ] = &mut self.registers[held.index(self.base)..]
                        && let Some(&member) = members.get(*turns as usize)
                    {
                        *turns += 1;
                        self.set_number(variable, member);
                        self.next = body as usize;
                    } else {
                        // The loop is over. Dropping its sequence lets the store reuse the memory.
                        self.set_number(held, 0);
                    }
                }
                Step::Output(place, ref label) => self.print(place, label.as_deref(), outputs)?,
                Step::Define(number) => {
                    let meaning = &mut self.meanings[code.functions[number as usize].signature];
                    self.era += i64::from(
                        !matches!(*meaning, Meaning::Function(same) if same == number as usize),
                    );
                    *meaning = Meaning::Function(number as usize);
                }
                Step::SetFunctionDepth(place) => {
                    self.max_depth = self.depth(place)?.min(i32::MAX.into()) as usize
                }
                Step::SetExplodeDepth(place) => {
                    let depth = Some(self.depth(place)?);
                    self.era +=
                        i64::from(std::mem::replace(&mut self.store.explode_depth, depth) != depth);
                }
                Step::SetHighestFirst(order) => {
                    self.era += i64::from(
                        std::mem::replace(&mut self.store.is_highest_first, order) != order,
                    );
                }
                Step::End => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn get(&self, place: Place) -> Result<&Value<W>> {
        self.registers[place.index(self.base)]
            .as_ref()
            .ok_or_else(|| self.unset(&[place]))
    }

    #[inline(always)]
    fn set(&mut self, place: Place, value: Value<W>) {
        self.registers[place.index(self.base)] = Some(value);
    }

    #[inline(always)]
    fn set_number(&mut self, place: Place, number: i64) {
        match &mut self.registers[place.index(self.base)] {
            Some(Value::Number(old)) => *old = number,
            other => *other = Some(Value::Number(number)),
        }
    }

    /// The value of a setting.
    fn depth(&self, place: Place) -> Result<i64> {
        match self.get(place)? {
            Value::Number(depth @ 1..) => Ok(*depth),
            _ => {
                let error = Error::invalid("a depth must be a number, and at least 1");
                Err(error.fix(&self.code.spans[self.step], "1", "for the least depth"))
            }
        }
    }

    fn print(
        &mut self,
        place: Place,
        label: Option<&[LabelPart]>,
        outputs: &mut Vec<Output>,
    ) -> Result<()> {
        self.printed += 1;
        if self.printed <= outputs.len() {
            return Ok(());
        }
        if self.printed > MAX_OUTPUTS {
            let message = format!(
                "the program has more than {} outputs, the limit",
                grouped(MAX_OUTPUTS)
            );
            return Err(Error::new(Cause::TooLarge, message).for_any_weight());
        }
        let value = self.get(place)?.clone();
        let mut text = String::new();
        for part in label.unwrap_or_default() {
            match part {
                LabelPart::Text(part) => text += part,
                LabelPart::Variable(place) => text += &self.get(*place)?.in_label(),
            }
        }
        self.store.pay(50 * text.len() as u64)?;
        let dist = &self.store.with_faces(&value)?.dist;
        // Pay for copying the distribution, and for reducing its mean to lowest terms.
        let bits = dist.bits();
        self.store.tables.table(dist.size(), bits)?;
        self.store.tables.spend(bits * (10.0 + bits / 64.0))?;
        outputs.push(Output {
            label: if label.is_some() {
                text
            } else {
                format!("output {}", self.printed)
            },
            span: self.code.spans[self.step].clone(),
            chances: W::chances((**dist).clone()),
        });
        Ok(())
    }
}
