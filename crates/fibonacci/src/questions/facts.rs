//! Short questions: the first term of a kind, a value's place, and a period.

use heptad_common::report::brief;
use heptad_common::text::counted;
use heptad_common::{Note, Observer, json};
use num_bigint::{BigInt, BigUint};
use serde::Serialize;

use super::subject::{Rule, Subject, digits_in_words};
use crate::error::Error;
use crate::leading::first_with_digits;
use crate::modular::{pisano, rank_of_apparition};
use crate::search::{first_reaching, zeckendorf};
use crate::sequence::Sequence;

/// The first Fibonacci number of some kind, counting from F(1).
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct First {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// Its index.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub index: BigUint,
}

impl First {
    /// The first with so many digits.
    ///
    /// # Errors
    /// If `digits` is 0 or is itself a number of more than about 8,000 digits, or if the observer
    /// stops the work.
    pub fn with_digits(digits: &BigUint, observer: &dyn Observer) -> Result<Self, Error> {
        let length = digits_in_words(digits);
        let index = first_with_digits(digits, observer)?;
        Ok(Self::new(index, &format!("with {length}")))
    }

    /// The first that `divisor` divides. It divides just the terms at the multiples of that index.
    ///
    /// # Errors
    /// If the divisor is 0.
    pub fn divisible_by(divisor: u64) -> Result<Self, Error> {
        let kind = format!("after F(0) that is divisible by {}", brief(divisor));
        Ok(Self::new(rank_of_apparition(divisor)?.into(), &kind))
    }

    fn new(index: BigUint, kind: &str) -> Self {
        Self {
            summary: format!("The first Fibonacci number {kind} is F({}).", brief(&index)),
            notes: Vec::new(),
            index,
        }
    }
}

/// Where a value stands among the Fibonacci numbers from F(0) on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Index {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The smallest index with that value, if it is a term.
    #[serde(serialize_with = "json::optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub index: Option<u64>,
    /// If it is no term, the largest term below it.
    pub below: Option<String>,
    /// That term's index.
    #[serde(serialize_with = "json::optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub below_index: Option<u64>,
    /// If it is no term, the smallest term above it.
    pub above: Option<String>,
    /// That term's index.
    #[serde(serialize_with = "json::optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub above_index: Option<u64>,
}

impl Index {
    /// Looks `value` up.
    pub fn of(value: &BigInt) -> Self {
        let name = brief(value);
        let Some(value) = value.to_biguint() else {
            return Self {
                summary: format!("{name} is not among the Fibonacci numbers from F(0) = 0 on."),
                above: Some("0".to_owned()),
                above_index: Some(0),
                ..Self::default()
            };
        };
        let (index, pair) = first_reaching(&value);
        if pair.current == value {
            return Self {
                summary: format!("{name} is F({}).", brief(index)),
                index: Some(index),
                ..Self::default()
            };
        }
        Self {
            summary: format!(
                "{name} is no Fibonacci number. It lies between F({}) = {} and F({}) = {}.",
                brief(index - 1),
                brief(&pair.previous),
                brief(index),
                brief(&pair.current)
            ),
            below: Some(pair.previous.to_string()),
            below_index: Some(index - 1),
            above: Some(pair.current.to_string()),
            above_index: Some(index),
            ..Self::default()
        }
    }
}

/// When remainders repeat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Period {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The least number of terms after which they do.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub period: u128,
    /// The terms before the first that repeats.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub preperiod: u64,
}

impl Subject {
    /// When the terms repeat modulo `modulus`.
    ///
    /// # Errors
    /// If the modulus is 0, if the period of a recurrence is too long to walk, or if the observer
    /// stops the work.
    pub fn period(&self, modulus: u64, observer: &dyn Observer) -> Result<Period, Error> {
        let ((preperiod, period), terms) = match self.rule {
            Rule::Named(sequence) => {
                let terms = format!("{sequence:?} numbers");
                ((0, pisano(sequence, modulus)?), terms)
            }
            Rule::Own(..) => {
                let cycle = self.recurrence()?.cycle(modulus, observer)?;
                (cycle, "terms".to_owned())
            }
        };
        Ok(Period {
            summary: format!(
                "Modulo {}, the {terms} have the period {}, from {} on{}.",
                brief(modulus),
                brief(period),
                self.term_name(&preperiod.into()),
                self.rule_clause()
            ),
            notes: Vec::new(),
            period,
            preperiod,
        })
    }
}

/// A value as a sum of Fibonacci numbers of which no two are neighbours.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Zeckendorf {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// Their indices, falling, and none below 2.
    pub indices: Vec<u64>,
}

impl Zeckendorf {
    /// The one such sum for `value`.
    ///
    /// # Errors
    /// If the value has more than 200,000 digits, or the observer stops the work.
    pub fn of(value: &BigUint, observer: &dyn Observer) -> Result<Self, Error> {
        let indices = zeckendorf(value, observer)?;
        let sum = match indices[..] {
            [] => "the sum of no terms".to_owned(),
            // Longer terms would bury the answer.
            [..=100, ..] => {
                let terms = indices.iter().map(|&it| Sequence::Fibonacci.plain_term(it));
                let values = Vec::from_iter(terms.map(brief)).join(" + ");
                format!("{values}, in Fibonacci numbers of which no two are neighbours")
            }
            _ => format!(
                "the sum of {}, of which no two are neighbours",
                counted(indices.len(), "Fibonacci number")
            ),
        };
        Ok(Self {
            summary: format!("{} is {sum}.", brief(value)),
            notes: Vec::new(),
            indices,
        })
    }
}
