//! One run of darts.

use std::f64::consts::PI;

use heptad_common::report::marked_partial;
use heptad_common::text::{counted, grouped};
use heptad_common::{Note, Observer, Unobserved, json};
use serde::Serialize;

use crate::error::Error;
use crate::method::Method;
use crate::reading::Reading;
use crate::tally::MAX_DARTS;

/// What a run of darts says about π.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Estimate {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// How the darts were spread.
    pub method: Method,
    /// The darts that were really thrown.
    pub darts: u64,
    /// Those that landed in the circle.
    pub hits: u64,
    /// 4 × hits / darts.
    pub estimate: f64,
    /// Holds π in about 95% of runs.
    pub interval: [f64; 2],
    /// The estimate less π.
    pub error: f64,
    /// The independent patterns whose spread gave the interval; `None` for random darts.
    pub replicates: Option<u64>,
    /// Whether the observer stopped the run early. The interval still holds for what was thrown.
    pub partial: bool,
    /// The seed that repeats the run.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
}

heptad_common::report!(Estimate);

impl Estimate {
    /// Half the interval's length.
    pub fn half_width(&self) -> f64 {
        self.reading().half_width()
    }

    /// The estimate and its interval alone, which print as a line for people.
    pub fn reading(&self) -> Reading {
        Reading {
            darts: self.darts,
            hits: self.hits,
            estimate: self.estimate,
            interval: self.interval,
        }
    }

    /// For a count that is already checked. It has no words, since a million runs would not use them.
    pub(crate) fn thrown(darts: u64, method: Method, seed: u64, observer: &dyn Observer) -> Self {
        let tally = method.tally(darts, seed, observer);
        let reading = Reading::new(tally.hits, tally.darts, tally.interval);
        Self {
            summary: String::new(),
            notes: Vec::new(),
            method,
            darts: tally.darts,
            hits: tally.hits,
            estimate: reading.estimate,
            interval: reading.interval,
            error: reading.estimate - PI,
            replicates: tally.replicates,
            partial: tally.partial,
            seed,
        }
    }
}

/// Throws darts on all cores. One seed gives one result on any machine.
///
/// The stratified and Sobol methods throw at least 16 whole patterns, so they round `darts` down,
/// by less than a sixteenth, or up to 16.
///
/// # Errors
/// If `darts` is 0 or passes [`MAX_DARTS`].
pub fn throw(
    darts: u64,
    method: Method,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Estimate, Error> {
    match darts {
        0 => Err(Error::NoDarts),
        1..=MAX_DARTS => {
            let run = Estimate::thrown(darts, method, seed, observer);
            let thrown = counted(run.darts, method.dart());
            let summary = format!("{} (at 95%, from {thrown}).", run.reading());
            Ok(Estimate {
                summary: marked_partial(summary, run.partial),
                notes: rounding(darts, run.darts, run.partial),
                ..run
            })
        }
        _ => Err(Error::TooManyDarts(darts.into())),
    }
}

/// A note if whole patterns changed the number of darts.
pub(crate) fn rounding(asked: u64, thrown: u64, is_partial: bool) -> Vec<Note> {
    Vec::from_iter((thrown != asked && !is_partial).then(|| {
        let (asked, thrown) = (counted(asked, "dart"), grouped(thrown));
        Note::new(format!(
            "rounded {asked} to {thrown}, which make whole patterns"
        ))
    }))
}

impl Method {
    /// [`throw`], without an observer.
    ///
    /// # Errors
    /// As for [`throw`].
    pub fn throw(self, darts: u64, seed: u64) -> Result<Estimate, Error> {
        throw(darts, self, seed, &Unobserved)
    }
}
