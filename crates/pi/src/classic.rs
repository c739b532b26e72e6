//! The original problem: throw random darts at a square, and count those in its circle.

use heptad_common::random::CLASSIC_SEED;
use serde::Serialize;

use crate::{Error, Estimate, Method, Observer, throw};

/// The problem's numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// How many darts to throw.
    pub darts: u64,
    /// The seed of the throws.
    pub seed: u64,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            darts: 100_000_000,
            seed: CLASSIC_SEED,
        }
    }
}

/// The solution.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The run of darts.
    #[serde(flatten)]
    pub run: Estimate,
}

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        format!(
            "π ≈ {:.5} ± {:.5}",
            self.run.estimate,
            self.run.half_width()
        )
    }
}

/// Solves the problem.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    throw(problem.darts, Method::Random, problem.seed, observer).map(|run| Report { run })
}
