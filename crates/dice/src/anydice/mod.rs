//! An interpreter for the language of AnyDice.
//!
//! It shares only `dist` and `pool` with the crate's own notation, because the two differ at the
//! root: here a variable holds a distribution, scope is dynamic, and a function that is passed a
//! die runs once for each roll. [`compile`] turns text into the flat [`code`] of a register machine,
//! and [`run`] executes it. Neither the machine nor its code is recursive, so the depth of a
//! program's calls is not bound by the native stack.

mod code;
mod compile;
mod run;

use std::sync::atomic::{AtomicU64, Ordering};

use heptad_common::Observer;
use num_bigint::BigUint;

use self::code::{Code, Step};
pub(crate) use self::compile::{Likeness, likeness};
use self::run::{Machine, Scalar};
use crate::dist::Chances;
use crate::dist::Precision;
use crate::dist::budget::Budget;
use crate::error::{Cause, Error, Result, Span};

/// The shares of the effort for executing steps, for arithmetic in exact counts where floats may
/// take over, and for the last attempt's arithmetic. Together they keep a refusal under two seconds.
const STEPS_SHARE: f64 = 0.5;
const FIRST_ATTEMPT_SHARE: f64 = 0.2;
const LAST_ATTEMPT_SHARE: f64 = 0.5;
/// A step in floats may drop this much chance. It is far less than elsewhere, because a later
/// `result: d{}` can single out rare cases.
const NEGLIGIBLE: f64 = 1e-150;

/// A program that has been read.
#[derive(Debug)]
pub(crate) struct Script(Code);

/// What a program prints.
#[derive(Debug)]
pub(crate) struct Outputs {
    pub(crate) outputs: Vec<Output>,
    pub(crate) notes: Vec<String>,
}

/// What one `output` statement printed.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) label: String,
    /// The statement's expression.
    pub(crate) span: Span,
    pub(crate) chances: Chances,
}

impl Script {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        compile::program(text).map(Self).map_err(with_example)
    }

    /// Reads one expression, as if `output` stood before it.
    pub(crate) fn parse_expression(text: &str) -> Result<Self> {
        compile::expression(text).map(Self).map_err(with_example)
    }

    pub(crate) fn has_output(&self) -> bool {
        self.0
            .steps
            .iter()
            .any(|step| matches!(step, Step::Output(..)))
    }

    /// Runs it in exact counts, and again in floats if those pass the budget and `precision` allows.
    /// The outputs that were finished by then stay exact.
    pub(crate) fn run(
        &self,
        effort: f64,
        precision: Precision,
        observer: &dyn Observer,
    ) -> Result<Outputs> {
        // The observer hears of the budget that is nearer its end, in thousandths.
        let furthest = AtomicU64::new(0);
        let observer = |done: u64, total: u64| {
            let done = done / (total / 1000).max(1);
            observer.proceed(furthest.fetch_max(done, Ordering::Relaxed).max(done), 1000)
        };
        let mut steps = Budget::new(effort * STEPS_SHARE, &observer);
        let tables = |share: f64| Budget::new(effort * share, &observer).dropping(NEGLIGIBLE);
        let mut outputs = Vec::new();
        let notes = match precision {
            Precision::Exact => self.attempt::<BigUint>(&mut steps, tables(1.0), &mut outputs),
            Precision::Approximate => {
                self.attempt::<f64>(&mut steps, tables(LAST_ATTEMPT_SHARE), &mut outputs)
            }
            _ => {
                match self.attempt::<BigUint>(&mut steps, tables(FIRST_ATTEMPT_SHARE), &mut outputs)
                {
                    Err(error) if error.may_yield_to_floats() => {
                        self.attempt::<f64>(&mut steps, tables(LAST_ATTEMPT_SHARE), &mut outputs)
                    }
                    notes => notes,
                }
            }
        }?;
        Ok(Outputs { outputs, notes })
    }

    /// Adds the outputs that `outputs` does not have yet, and returns the notes.
    fn attempt<'o, W: Scalar>(
        &self,
        steps: &mut Budget<'o>,
        tables: Budget<'o>,
        outputs: &mut Vec<Output>,
    ) -> Result<Vec<String>> {
        Machine::<W>::new(&self.0, steps, tables)
            .run(outputs)
            .map_err(with_example)
    }
}

/// Gives a mistake an example, which is shown if none of its fixes leads to a sound program.
fn with_example(error: Error) -> Error {
    let has_example = error.fixes().iter().any(|fix| fix.replaces.is_none());
    match error.cause() {
        Cause::Invalid if !has_example => error.for_example("X: 2d6 output X + 1"),
        _ => error,
    }
}
