//! Estimating odds by rolling many times.

use std::sync::OnceLock;

use heptad_common::random::{self, Block, Blocks};
use heptad_common::text::grouped;
use heptad_common::{Observer, interval};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};
use crate::roll::{Prepared, Roller};
use crate::sorted::sort_pairs;
use crate::{Expression, SimulatedSymbols};

/// A block holds about this many throws, so that progress is reported many times a second.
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

#[derive(Default)]
struct Totals {
    is_question: bool,
    cut_short: u64,
    trials: u64,
    /// Sums are of the distance from the first value, so that a large mean costs no precision.
    first: i64,
    sum: i128,
    squares: f64,
    counts: FxHashMap<i64, u64>,
    history: Vec<Estimate>,
    next_mark: u64,
}

/// What one task rolled.
#[derive(Default)]
struct Batch {
    /// Values, each with how often it came up. Their order leaves the estimates as they would be.
    runs: Vec<(i64, u64)>,
    cut_short: u64,
}

/// The trials at which the history takes its next estimate.
fn next_mark(mark: u64) -> u64 {
    mark + mark / 20 + 1
}

impl Totals {
    fn add(&mut self, (value, count): (i64, u64)) {
        if self.trials == 0 {
            self.first = value;
        }
        let distance = value - self.first;
        self.trials += count;
        self.sum += i128::from(distance) * i128::from(count);
        self.squares += distance as f64 * distance as f64 * count as f64;
        *self.counts.entry(value).or_default() += count;
        if self.trials >= self.next_mark {
            self.history.push(self.estimate());
            self.next_mark = next_mark(self.trials);
        }
    }

    fn estimate(&self) -> Estimate {
        let trials = self.trials as f64;
        let total = self.sum + i128::from(self.first) * i128::from(self.trials);
        let mean = total as f64 / trials;
        let interval = if self.is_question {
            Some(interval::wilson(total as u64, self.trials))
        } else {
            let spread = (self.squares - self.sum as f64 * self.sum as f64 / trials).max(0.0);
            interval::student(mean, spread / (trials - 1.0), self.trials)
        };
        Estimate {
            trials: self.trials,
            mean,
            interval,
        }
    }
}

pub(crate) fn simulate(
    expression: &Expression,
    depth: u32,
    trials: u64,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Simulation> {
    if trials == 0 {
        return Err(Error::invalid("a simulation needs at least 1 trial"));
    }
    let prepared = expression.prepared(depth);
    let steps = steps_per_roll(&prepared, seed).map_err(|error| expression.explain(error))?;
    if trials as f64 * steps as f64 > MAX_STEPS {
        let most = grouped(MAX_STEPS as u64 / steps);
        let message = format!(
            "{} trials would take days; the limit for this roll is {most}",
            grouped(trials)
        );
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let block_size = (STEPS_PER_BLOCK / steps).clamp(1, MAX_TRIALS_PER_BLOCK);
    let mut totals = Totals {
        is_question: expression.is_question(),
        ..Totals::default()
    };
    let failure = OnceLock::new();
    let blocks = Blocks {
        seed,
        trials,
        block_size,
    };
    let roll_task = |block: Block| roll_one_by_one(&prepared, vec![block]);
    let merge = |batch: Result<Batch>| match batch {
        Ok(_) if totals.counts.len() > MAX_DISTINCT_VALUES => drop(failure.set(too_varied())),
        Ok(batch) => {
            totals.cut_short += batch.cut_short;
            batch.runs.into_iter().for_each(|run| totals.add(run));
        }
        Err(error) => drop(failure.set(expression.explain(error))),
    };
    let until_failure = |done, total| failure.get().is_none() && observer.proceed(done, total);
    blocks.run(&until_failure, roll_task, merge);
    if let Some(error) = failure.into_inner() {
        return Err(error);
    }
    let last = totals.estimate();
    totals
        .history
        .pop_if(|estimate| estimate.trials == last.trials);
    totals.history.push(last);
    let mut counts: Vec<_> = totals.counts.into_iter().collect();
    sort_pairs(&mut counts);
    let outcomes = counts
        .into_iter()
        .map(|(value, count)| Tally { value, count });
    let simulation = Simulation {
        trials: last.trials,
        mean: last.mean,
        interval: last.interval,
        outcomes: outcomes.collect(),
        cut_short: totals.cut_short,
        partial: last.trials < trials,
        seed,
        history: totals.history,
        symbols: None,
    };
    Ok(if expression.is_tally() {
        simulation.of_tallies(&prepared.results())
    } else {
        simulation
    })
}

fn roll_one_by_one(prepared: &Prepared, blocks: Vec<Block>) -> Result<Batch> {
    let mut batch = Batch::default();
    for mut block in blocks {
        let mut roller = Roller::new(prepared, &mut block.stream);
        for _ in 0..block.trials {
            batch.runs.push((roller.roll()?, 1));
            batch.cut_short += u64::from(roller.is_cut_short);
        }
    }
    Ok(batch)
}

/// The mean work of a roll, from a few rolls on a stream that no block uses.
fn steps_per_roll(prepared: &Prepared, seed: u64) -> Result<u64> {
    let mut stream = random::stream(seed, u64::MAX);
    let mut roller = Roller::new(prepared, &mut stream);
    let (mut rolls, mut steps) = (0, 0);
    while rolls < 32 && steps < STEPS_PER_BLOCK {
        roller.roll()?;
        rolls += 1;
        steps += roller.steps;
    }
    Ok(steps / rolls + 1)
}

fn too_varied() -> Error {
    let most = grouped(MAX_DISTINCT_VALUES);
    let message = format!(
        "more than {most} different values came up, the limit; use at most that many trials"
    );
    Error::new(ErrorKind::TooLarge, message)
}
