//! The original problem: check an eight-digit number, and find which slips the check catches.

use std::collections::BTreeSet;

use heptad_common::text::quoted;
use serde::Serialize;

use crate::{Checker, Error, Explanation, Note, Observer, Verdict, is_valid};

/// The problem's numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Three or more digits to check. Slips are tried in numbers of the same length.
    pub number: String,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            number: "43589795".to_owned(),
        }
    }
}

/// The solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The verdict, in words.
    pub summary: String,
    /// There are none.
    pub notes: Vec<Note>,
    /// The number.
    pub number: String,
    /// Whether it passes.
    pub verdict: Verdict,
    /// Its sums.
    pub explanation: Explanation,
    /// Every digit typed as every other, in every place.
    pub wrong_digits: Slips,
    /// Every two different neighbours swapped, in every place.
    pub neighbour_swaps: Slips,
}

heptad_common::report!(Report);

/// How the check fares against one kind of slip.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Slips {
    /// How many were tried.
    pub tried: u64,
    /// How many made a valid number invalid.
    pub caught: u64,
    /// The others, such as `09 as 90`.
    pub missed: BTreeSet<String>,
}

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        let Explanation {
            kept_sum,
            doubled_sum,
            total,
            ..
        } = self.explanation;
        format!(
            "{} is {}: {kept_sum} + {doubled_sum} = {total}",
            self.number, self.verdict
        )
    }
}

/// Solves the problem.
///
/// # Errors
/// If the number is not 3 to 2,000 digits, or the observer stops the work.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    let (checker, number) = (Checker::default().with_strict(true), &problem.number);
    let explanation = checker.explain(number)?.filter(|_| number.len() >= 3);
    let explanation = explanation.ok_or_else(|| {
        Error::BadNumber(format!("{} is not three or more digits", quoted(number)))
    })?;
    let (mut wrong_digits, mut neighbour_swaps) = (Slips::default(), Slips::default());
    for place in 0..number.len() {
        for (meant, other) in
            (b'0'..=b'9').flat_map(|meant| (b'0'..=b'9').map(move |other| (meant, other)))
        {
            if meant != other {
                wrong_digits.try_one(number, place, &[meant], &[other]);
                neighbour_swaps.try_one(number, place, &[meant, other], &[other, meant]);
            }
        }
        if !observer.proceed(place as u64 + 1, number.len() as u64) {
            return Err(Error::Stopped);
        }
    }
    let verdict = checker.check(number).verdict;
    Ok(Report {
        summary: format!("{number} is {verdict}."),
        notes: Vec::new(),
        number: number.clone(),
        verdict,
        explanation,
        wrong_digits,
        neighbour_swaps,
    })
}

impl Slips {
    /// Makes a valid number with `meant` at `place`, if that fits, and types `typed` there instead.
    fn try_one(&mut self, number: &str, place: usize, meant: &[u8], typed: &[u8]) {
        let (mut digits, span) = (number.as_bytes().to_vec(), place..place + meant.len());
        let Some(window) = digits.get_mut(span.clone()) else {
            return;
        };
        window.copy_from_slice(meant);
        let spare = span.end % digits.len();
        for digit in b'0'..=b'9' {
            digits[spare] = digit;
            if is_valid(&digits) {
                break;
            }
        }
        digits[span].copy_from_slice(typed);
        self.tried += 1;
        if is_valid(&digits) {
            self.missed.insert(format!(
                "{} as {}",
                meant.escape_ascii(),
                typed.escape_ascii()
            ));
        } else {
            self.caught += 1;
        }
    }
}
