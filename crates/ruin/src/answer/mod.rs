//! The numbers behind every question: which way to find them, and how far off they may be.
//!
//! A game is solved exactly if that is affordable. If not, its table is [`rounded`] to ever finer
//! steps until a check shows that the chances have settled. Failing that, it is [`simulated`].
//! [`Trials`] makes this choice, in the same way for [`odds`], for a session's [`law`] and for each
//! trial of a [`search`]. Work is counted and not timed, so every machine chooses alike.

mod aim;
mod bankroll;
mod ending;
mod law;
mod rounded;
mod search;
mod simulated;
mod trials;

use num_rational::BigRational;
use serde::Serialize;

pub(crate) use bankroll::bankroll;
pub use bankroll::{Measure, NoBankroll};
pub(crate) use ending::odds;
pub use law::Bar;
pub(crate) use law::{Axis, law};
pub(crate) use trials::Trials;

use crate::solve::solution::Solution;

/// How an answer was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// From the game as it is, in fractions or to 12 digits.
    Exact,
    /// From the game with its gains on multiples of a step.
    Rounded,
    /// From a win rate, as if the wealth moved continuously.
    Continuous,
    /// By playing the game many times, from a fixed seed.
    Simulated,
}

/// How an answer was found, and how good it is.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Quality {
    pub(crate) method: Method,
    /// The most that a chance may be off by; for a simulation, 95 times in 100.
    pub(crate) error: Option<f64>,
    /// The step of the gains, also where the user's step moved none of them.
    pub(crate) rounded_to: Option<BigRational>,
    /// The games that were simulated.
    pub(crate) trials: Option<u64>,
}

impl Quality {
    /// The error is rounded up to two digits.
    fn new(method: Method, error: Option<f64>) -> Self {
        /// The solvers' own floats are no better than this.
        const LEAST_ERROR: f64 = 1e-12;
        let tidy = |error: f64| {
            let error = error.clamp(LEAST_ERROR, 1.0);
            let scale = libm::exp10(1.0 - libm::log10(error).floor()).round();
            (error * scale).ceil() / scale
        };
        Self {
            method,
            error: error.map(tidy),
            rounded_to: None,
            trials: None,
        }
    }

    pub(crate) fn is_approximation(&self) -> bool {
        self.method != Method::Exact
    }
}

/// How a game ends.
pub(crate) struct Answer {
    pub(crate) solution: Solution,
    pub(crate) quality: Quality,
    /// The mean wealth at ruin, to about three digits, of a system that stops when it is short.
    pub(crate) left_at_ruin: Option<f64>,
}
