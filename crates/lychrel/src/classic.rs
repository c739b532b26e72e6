//! The original problem: how many starts below 10,000 reach no palindrome within 50 steps?

use heptad_common::text::{counted, grouped};
use heptad_common::{Note, Observer, json};
use serde::Serialize;

use crate::error::Error;
use crate::number::Number;
use crate::rules::Rules;
use crate::search::Search;

/// The problem's numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The first start that is left out.
    pub below: u128,
    /// The most additions to try.
    pub max_iterations: u64,
    /// Decimal starts to show step by step.
    pub examples: Vec<u64>,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            below: 10_000,
            max_iterations: 50,
            examples: vec![47, 349],
        }
    }
}

impl Problem {
    /// The same problem, for the starts below this bound.
    pub fn with_below(self, below: u128) -> Self {
        Self { below, ..self }
    }

    /// The same problem, with another limit on additions.
    pub fn with_max_iterations(self, max_iterations: u64) -> Self {
        Self {
            max_iterations,
            ..self
        }
    }

    /// The same problem, with other starts shown step by step.
    pub fn with_examples(self, examples: Vec<u64>) -> Self {
        Self { examples, ..self }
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
    /// The first start that was left out.
    #[serde(serialize_with = "json::as_text")]
    pub below: u128,
    /// The most additions that were tried.
    pub max_iterations: u64,
    /// How many starts reached no palindrome.
    #[serde(serialize_with = "json::as_text")]
    pub candidates: u128,
    /// The candidates that are palindromes themselves.
    #[serde(serialize_with = "json::list_as_text")]
    pub palindromic_candidates: Vec<Number>,
    /// The candidates whose paths all the others join.
    #[serde(serialize_with = "json::list_as_text")]
    pub seeds: Vec<Number>,
    /// The examples, step by step.
    pub examples: Vec<Example>,
}

/// One start and its sums.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The start.
    #[serde(serialize_with = "json::as_text")]
    pub start: Number,
    /// Each sum in turn.
    #[serde(serialize_with = "json::list_as_text")]
    pub steps: Vec<Number>,
}

heptad_common::report!(Report);

impl Report {
    /// The answer in a few words.
    pub fn answer(&self) -> String {
        format!(
            "{} below {}",
            counted(self.candidates, "candidate"),
            grouped(self.below)
        )
    }
}

/// Solves the problem.
///
/// # Errors
/// If the bound or the iterations pass their limits, or the observer stops it.
pub fn solve(problem: &Problem, observer: &dyn Observer) -> Result<Report, Error> {
    let rules = Rules::new(10, problem.max_iterations)?;
    let search = Search::new(problem.below, rules);
    let example = |start: &u64| {
        let start = Number::parse(&start.to_string(), 10)?;
        let steps = rules.trace(&start).collect();
        Ok(Example { start, steps })
    };
    let candidates = search.count(observer)?.candidates;
    Ok(Report {
        summary: format!(
            "{} below {} reach no palindrome within {}. They are only candidates: none is proved \
             never to reach one.",
            counted(candidates, "number"),
            grouped(problem.below),
            counted(problem.max_iterations, "step")
        ),
        notes: Vec::new(),
        below: problem.below,
        max_iterations: problem.max_iterations,
        candidates,
        palindromic_candidates: search.candidates()?.filter(Number::is_palindrome).collect(),
        seeds: search.seeds()?.collect(),
        examples: problem
            .examples
            .iter()
            .map(example)
            .collect::<Result<_, Error>>()?,
    })
}
