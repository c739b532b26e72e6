//! The original problem: which is the first Fibonacci number with 1,000 digits?

use heptad_common::text::counted;
use heptad_common::{Note, Observer, json};
use num_bigint::BigInt;
use num_traits::Pow;
use serde::Serialize;

use crate::error::Error;
use crate::sequence::Sequence;

/// Walking takes time in the square of the digits; [`First`](crate::questions::First)
/// goes further.
const MAX_DIGITS: u64 = 100_000;

/// The problem's numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The length to reach.
    pub digits: u64,
}

impl Default for Problem {
    fn default() -> Self {
        Self { digits: 1000 }
    }
}

impl Problem {
    /// Sets the length to reach.
    pub fn with_digits(mut self, digits: u64) -> Self {
        self.digits = digits;
        self
    }
}

/// The solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The length that was reached.
    #[serde(serialize_with = "json::as_text")]
    pub digits: u64,
    /// The index of the first term so long.
    #[serde(serialize_with = "json::as_text")]
    pub index: u64,
    /// That term.
    #[serde(serialize_with = "json::as_text")]
    pub value: BigInt,
}

heptad_common::report!(Report);

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        format!(
            "F({}) is the first with {}",
            self.index,
            counted(self.digits, "digit")
        )
    }
}

/// Solves the problem by walking along the sequence.
///
/// # Errors
/// If the length is 0 or more than 100,000, or the observer stops the work.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    let least = match problem.digits {
        0 => return Err(Error::ZeroDigits),
        digits @ ..=MAX_DIGITS => BigInt::from(10).pow(digits - 1),
        _ => return Err(Error::ValueTooLong(MAX_DIGITS)),
    };
    (0..)
        .zip(Sequence::Fibonacci.terms())
        .take_while(|(_, term)| observer.proceed(term.bits(), least.bits()))
        .find(|(_, term)| *term >= least)
        .map(|(index, value)| Report {
            summary: format!(
                "The first Fibonacci number with {} has index {index}.",
                counted(problem.digits, "digit")
            ),
            notes: Vec::new(),
            digits: problem.digits,
            index,
            value,
        })
        .ok_or(Error::Stopped)
}
