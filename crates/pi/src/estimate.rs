//! From hits to an estimate of π.

use std::f64::consts::PI;

use heptad_common::{Observer, json};
use serde::Serialize;

use crate::{Error, Method, random, sobol, stratified};

/// The most darts in one run: days of work, and still exact as a JSON number.
pub const MOST_DARTS: u64 = 1_000_000_000_000_000;

/// What a run of darts says about π.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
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
    pub seed: u64,
}

impl Estimate {
    /// Half the interval's length.
    pub fn half_width(&self) -> f64 {
        (self.interval[1] - self.interval[0]) / 2.0
    }
}

/// What a method counted.
pub(crate) struct Tally {
    pub(crate) darts: u64,
    pub(crate) hits: u64,
    /// For the share of darts that hit.
    pub(crate) interval: [f64; 2],
    pub(crate) replicates: Option<u64>,
    pub(crate) partial: bool,
}

/// Throws darts on all cores. One seed gives one result on any machine.
///
/// The stratified and Sobol methods throw at least 16 whole patterns, so they round `darts` down,
/// by less than a sixteenth, or up to 16.
pub fn throw(
    darts: u64,
    method: Method,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Estimate, Error> {
    let tally = match method {
        _ if darts == 0 => return Err(Error::NoDarts),
        _ if darts > MOST_DARTS => return Err(Error::TooManyDarts(darts.into())),
        Method::Random => random::tally(darts, seed, observer),
        Method::Stratified => stratified::tally(darts, seed, observer),
        Method::Sobol => sobol::tally(darts, seed, observer),
    };
    let estimate = 4.0 * tally.hits as f64 / tally.darts as f64;
    Ok(Estimate {
        method,
        darts: tally.darts,
        hits: tally.hits,
        estimate,
        interval: tally.interval.map(|share| 4.0 * share),
        error: estimate - PI,
        replicates: tally.replicates,
        partial: tally.partial,
        seed,
    })
}
