//! Estimating odds by rolling many times.

use std::sync::{Mutex, OnceLock, PoisonError};

use heptad_common::Observer;
use heptad_common::random::{self, Block, Blocks};
use heptad_common::text::grouped;
use serde::Serialize;

use super::compiler::Compiled;
use super::machine::Machine;
use super::totals::{Stretch, Totals};
use super::{Prepared, SimulatedSymbols};
use crate::ast::value::Tallies;
use crate::error::{Cause, Error, Result};

/// A block holds about this many steps, so that progress is reported many times a second.
const STEPS_PER_BLOCK: u64 = 1 << 18;
const MAX_TRIALS_PER_BLOCK: u64 = 1 << 13;
/// Some hours on one core.
const MAX_STEPS: f64 = 1e13;
const MAX_DISTINCT_VALUES: usize = 10_000_000;

/// What many rolls of an expression gave.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The rolls made: fewer than asked only if the observer stopped the run.
    pub trials: u64,
    /// Their mean. For a comparison, that is the share that came out true.
    pub mean: f64,
    /// A 95% interval for the true mean: Wilson's for a comparison, and otherwise Student's,
    /// which takes two rolls.
    pub interval: Option<[f64; 2]>,
    /// The values that came up, rising.
    pub outcomes: Vec<Tally>,
    /// The rolls in which a die would have exploded again, but for the depth.
    pub cut_short: u64,
    /// Whether the observer stopped the run early.
    pub partial: bool,
    /// The seed that repeats the run.
    #[serde(serialize_with = "heptad_common::json::as_text")]
    pub seed: u64,
    /// The estimate along the way, each after about a twentieth more rolls than the last.
    #[serde(skip)]
    pub history: Vec<Estimate>,
    /// What came up, if the result is a tally. `outcomes` and `history` are then empty, and `mean`
    /// is not a number.
    #[serde(skip)]
    pub symbols: Option<SimulatedSymbols>,
}

/// How often one value came up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The value.
    pub value: i64,
    /// The rolls that gave it.
    pub count: u64,
}

/// The mean of the first rolls of a [`Simulation`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The rolls so far.
    pub trials: u64,
    /// Their mean.
    pub mean: f64,
    /// Its 95% interval.
    pub interval: Option<[f64; 2]>,
}

/// What the rolls of one block gave.
struct Rolled {
    stretches: Vec<Stretch>,
    cut_short: u64,
}

pub(crate) fn simulate(
    prepared: &Prepared,
    trials: u64,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Simulation> {
    if trials == 0 {
        return Err(Error::invalid("a simulation needs at least 1 trial"));
    }
    let compiled = Compiled::new(prepared);
    let steps = steps_per_roll(prepared, &compiled, seed)?;
    if trials as f64 * steps as f64 > MAX_STEPS {
        let most = grouped(MAX_STEPS as u64 / steps);
        let message = format!(
            "{} trials would take days; the limit for this roll is {most}",
            grouped(trials)
        );
        return Err(Error::new(Cause::TooLarge, message));
    }
    let block_size = (STEPS_PER_BLOCK / steps).clamp(1, MAX_TRIALS_PER_BLOCK);
    let (mut totals, mut cut_short) = (Totals::new(prepared.tree.is_question, trials), 0);
    let (failure, results) = (OnceLock::new(), Mutex::new(prepared.tree.tallies.clone()));
    let roll = |block: Block| {
        let done = block.index * block_size;
        roll_block(prepared, &compiled, block, done, &results)
    };
    let merge = |rolled: Result<Rolled>| match rolled {
        Ok(_) if totals.far_values() > MAX_DISTINCT_VALUES => drop(failure.set(too_varied())),
        Ok(rolled) => {
            cut_short += rolled.cut_short;
            rolled
                .stretches
                .into_iter()
                .for_each(|stretch| totals.add(stretch));
        }
        Err(error) => drop(failure.set(error)),
    };
    let until_failure = |done, total| failure.get().is_none() && observer.proceed(done, total);
    let blocks = Blocks {
        seed,
        trials,
        block_size,
    };
    blocks.run(&until_failure, roll, merge);
    if let Some(error) = failure.into_inner() {
        return Err(error);
    }
    let (counts, history) = totals.finish();
    let last = history[history.len() - 1];
    let outcomes = counts
        .into_iter()
        .map(|(value, count)| Tally { value, count });
    let simulation = Simulation {
        trials: last.trials,
        mean: last.mean,
        interval: last.interval,
        outcomes: outcomes.collect(),
        cut_short,
        partial: last.trials < trials,
        seed,
        history,
        symbols: None,
    };
    Ok(match prepared.tree.is_tally {
        true => simulation.of_tallies(&results.lock().unwrap_or_else(PoisonError::into_inner)),
        false => simulation,
    })
}

/// Rolls the trials that follow the first `done`. Each machine numbers tallies for itself, so a
/// result that is one gets its number in `results`.
fn roll_block(
    prepared: &Prepared,
    compiled: &Compiled<i64>,
    mut block: Block,
    done: u64,
    results: &Mutex<Tallies>,
) -> Result<Rolled> {
    let mut machine = Machine::new(prepared, compiled, &mut block.stream);
    let (mut rolls, mut cut_short) = (vec![0; block.trials as usize], 0);
    for roll in &mut rolls {
        *roll = machine.roll()?;
        cut_short += u64::from(machine.is_cut_short);
    }
    let mut stretches = Stretch::cut(&rolls, done);
    if prepared.tree.is_tally {
        let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
        let mut number = |tally| results.number(machine.tallies.table.counts(tally).to_vec());
        stretches
            .iter_mut()
            .for_each(|stretch| stretch.renumber(&mut number));
    }
    Ok(Rolled {
        stretches,
        cut_short,
    })
}

/// The mean work of a roll, from a few rolls on a stream that no block uses.
fn steps_per_roll(prepared: &Prepared, compiled: &Compiled<i64>, seed: u64) -> Result<u64> {
    let mut stream = random::stream(seed, u64::MAX);
    let mut machine = Machine::new(prepared, compiled, &mut stream);
    let (mut rolls, mut steps) = (0, 0);
    while rolls < 32 && steps < STEPS_PER_BLOCK {
        machine.roll()?;
        rolls += 1;
        steps += machine.steps;
    }
    Ok(steps / rolls + 1)
}

fn too_varied() -> Error {
    let most = grouped(MAX_DISTINCT_VALUES);
    let message = format!(
        "more than {most} different values came up, the limit; use at most that many trials"
    );
    Error::new(Cause::TooLarge, message)
}
