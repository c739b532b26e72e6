//! The original problem: throw random darts at a square, and count those in its circle.

use heptad_common::Observer;
use heptad_common::random::CLASSIC_SEED;
use serde::Serialize;

use crate::error::Error;
use crate::estimate::{Estimate, throw};
use crate::method::Method;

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

impl Problem {
    /// Sets how many darts to throw.
    pub fn with_darts(self, darts: u64) -> Self {
        Self { darts, ..self }
    }

    /// Sets the seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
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

impl heptad_common::Report for Report {
    fn summary(&self) -> &str {
        &self.run.summary
    }

    fn notes(&self) -> &[heptad_common::Note] {
        &self.run.notes
    }
}

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        self.run.reading().to_string()
    }
}

/// Solves the problem.
///
/// # Errors
/// As for [`throw`].
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    throw(problem.darts, Method::Random, problem.seed, observer).map(|run| Report { run })
}
