//! The same experiment many times over.

use std::ops::Range;

use heptad_common::random::{Blocks, stream};
use heptad_common::report::marked_partial;
use heptad_common::text::{counted, grouped, percent};
use heptad_common::{Note, Observer, Unobserved, json};
use rand::Rng;
use serde::Serialize;

use crate::error::Error;
use crate::estimate::{Estimate, rounding};
use crate::method::Method;
use crate::reading::{Reading, standard_error};
use crate::tally::{MAX_DARTS, MAX_REPEATS};

/// Runs of fewer darts are spread over the threads; longer ones use all threads by themselves.
const LONG_RUN: u64 = 1 << 22;
/// Short runs are gathered into blocks of about this many darts.
const BLOCK_DARTS: u64 = 1 << 14;
const MAX_BINS: u64 = 20;

/// How the estimates of independent runs spread.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Spread {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// How the darts were spread.
    pub method: Method,
    /// The darts really thrown in each run.
    pub darts: u64,
    /// How many runs were finished.
    pub repeats: u64,
    /// The runs whose interval holds π.
    pub covered: u64,
    /// Their share of all runs, which should be near 0.95.
    pub coverage: f64,
    /// The mean of the estimates.
    pub mean: f64,
    /// Their sample standard deviation; `None` for one run.
    pub standard_deviation: Option<f64>,
    /// What theory gives for it; `None` unless the darts are random.
    pub expected_standard_deviation: Option<f64>,
    /// The lowest estimate.
    pub lowest: f64,
    /// The highest estimate.
    pub highest: f64,
    /// The distance between the middles of neighbouring bins.
    pub bin_width: f64,
    /// The estimates in up to 20 bins, each of which spans equally many counts of hits.
    pub histogram: Vec<Bin>,
    /// Every run, in order.
    pub runs: Vec<Run>,
    /// Whether the observer stopped the work early.
    pub partial: bool,
    /// The seed that repeats all runs.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
}

heptad_common::report!(Spread);

/// One bar of a histogram.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bin {
    /// The estimate at its middle.
    pub estimate: f64,
    /// The runs that fell in it.
    pub runs: u64,
}

/// One run among many.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Run {
    /// Its estimate.
    #[serde(flatten)]
    pub reading: Reading,
    /// Whether its interval holds π.
    pub covers_pi: bool,
    /// The seed that repeats this run alone.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
}

/// Throws `darts` darts `repeats` times over. If the observer stops it, the runs so far are kept.
///
/// # Errors
/// If either count is 0, the runs pass [`MAX_REPEATS`], or all darts together pass [`MAX_DARTS`].
pub fn repeat(
    darts: u64,
    repeats: u32,
    method: Method,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Spread, Error> {
    match u128::from(darts) * u128::from(repeats) {
        0 => return Err(Error::NoDarts),
        _ if repeats > MAX_REPEATS => return Err(Error::TooManyRepeats(repeats)),
        total if total > MAX_DARTS.into() => return Err(Error::TooManyDarts(total)),
        _ => {}
    }
    let mut runs = Vec::new();
    let keep = |run: Estimate| {
        let reading = run.reading();
        // A run that was cut short is comparable with no other.
        if runs.is_empty() || !run.partial {
            runs.push(Run {
                reading,
                covers_pi: reading.covers_pi(),
                seed: run.seed,
            });
        }
    };
    let is_whole = throw_each(darts, 0..repeats.into(), method, seed, observer, keep);
    Ok(summarise(runs, darts, method, !is_whole, seed))
}

impl Method {
    /// [`repeat`], without an observer.
    ///
    /// # Errors
    /// As for [`repeat`].
    pub fn repeat(self, darts: u64, repeats: u32, seed: u64) -> Result<Spread, Error> {
        repeat(darts, repeats, self, seed, &Unobserved)
    }
}

/// Hands `keep` the runs with these `numbers`, or at least the first if it is stopped. Run *i* takes
/// word *i* of the seed's first stream as its own seed. Returns whether all were finished.
pub(crate) fn throw_each(
    darts: u64,
    numbers: Range<u64>,
    method: Method,
    seed: u64,
    observer: &dyn Observer,
    mut keep: impl FnMut(Estimate),
) -> bool {
    let count = numbers.end - numbers.start;
    let total = count * darts;
    let seeds_after = |runs: u64| {
        let mut seeds = stream(seed, 0);
        // The stream counts in halves of a word.
        seeds.set_word_pos(2 * u128::from(numbers.start + runs));
        seeds
    };
    if darts >= LONG_RUN {
        let mut seeds = seeds_after(0);
        for before in (0..count).map(|run| run * darts) {
            let overall = |part: u64, whole: u64| {
                let share = u128::from(darts) * u128::from(part) / u128::from(whole);
                observer.proceed(before + share as u64, total)
            };
            let run = Estimate::thrown(darts, method, seeds.next_u64(), &overall);
            let is_partial = run.partial;
            keep(run);
            if is_partial {
                return false;
            }
        }
        return true;
    }
    let blocks = Blocks {
        seed,
        trials: count,
        block_size: BLOCK_DARTS.div_ceil(darts),
    };
    let done = blocks.run(
        &|runs, _| observer.proceed(runs * darts, total),
        |block| {
            let mut seeds = seeds_after(block.index * blocks.block_size);
            (0..block.trials)
                .map(|_| Estimate::thrown(darts, method, seeds.next_u64(), &Unobserved))
                .collect::<Vec<_>>()
        },
        |runs| runs.into_iter().for_each(&mut keep),
    );
    done == count
}

fn summarise(runs: Vec<Run>, asked: u64, method: Method, partial: bool, seed: u64) -> Spread {
    let (darts, repeats) = (runs[0].reading.darts, runs.len() as u64);
    let estimate = |hits: f64| 4.0 * hits / darts as f64;
    let hits = || runs.iter().map(|run| run.reading.hits);
    let mean = estimate(hits().sum::<u64>() as f64 / repeats as f64);
    let deviations = runs.iter().map(|run| run.reading.estimate - mean);
    let squares: f64 = deviations.map(|deviation| deviation * deviation).sum();
    let covered = runs.iter().filter(|run| run.covers_pi).count() as u64;

    let (fewest, most) = (hits().min().unwrap_or(0), hits().max().unwrap_or(0));
    // Few runs get few bins, about the square root of their number.
    let width = (most - fewest + 1).div_ceil((repeats.isqrt() + 2).min(MAX_BINS));
    let mut histogram: Vec<Bin> = (0..=(most - fewest) / width)
        .map(|bin| Bin {
            estimate: estimate((fewest + bin * width) as f64 + (width - 1) as f64 / 2.0),
            runs: 0,
        })
        .collect();
    hits().for_each(|hits| histogram[((hits - fewest) / width) as usize].runs += 1);

    let coverage = covered as f64 / repeats as f64;
    let summary = format!(
        "π is inside {} of {} ({}), each from {}; about 95% is expected.",
        grouped(covered),
        counted(repeats, "interval"),
        percent(coverage),
        counted(darts, method.dart())
    );
    Spread {
        summary: marked_partial(summary, partial),
        notes: rounding(asked, darts, partial),
        method,
        darts,
        repeats,
        covered,
        coverage,
        mean,
        standard_deviation: (repeats > 1).then(|| (squares / (repeats - 1) as f64).sqrt()),
        expected_standard_deviation: (method == Method::Random).then(|| standard_error(darts)),
        lowest: estimate(fewest as f64),
        highest: estimate(most as f64),
        bin_width: estimate(width as f64),
        histogram,
        runs,
        partial,
        seed,
    }
}
