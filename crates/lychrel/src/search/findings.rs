//! What a search finds. Users store the JSON of these types, to merge it later.

use std::collections::BTreeMap;

use heptad_common::text::{counted, percent};
use heptad_common::{Note, Report};
use serde::{Deserialize, Serialize};

use super::scope::{Search, whole_as_text};
use crate::number::{Number, digits_of};

/// Rises when the fields change meaning, or when classes are dealt to shards differently.
pub(crate) const FORMAT: u32 = 1;

/// The result of either kind of search. Its JSON names the kind under `command`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Findings {
    /// From [`Search::count`].
    Count(Count),
    /// From [`Search::records`] or [`Search::each_delay`].
    Records(Records),
}

/// How many starts have each delay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Count {
    /// The answer in a sentence.
    #[serde(skip_deserializing)]
    pub summary: String,
    /// What else to know of it.
    #[serde(skip_deserializing)]
    pub notes: Vec<Note>,
    pub(crate) format: u32,
    /// What was searched.
    #[serde(flatten)]
    pub search: Search,
    /// The starts that reached no palindrome.
    #[serde(with = "whole_as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub candidates: u128,
    /// The others, by rising delay. Delays that no start has are left out.
    pub delays: Vec<Delay>,
}

/// The starts with one delay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Delay {
    /// The delay.
    pub iterations: u32,
    /// How many starts have it.
    #[serde(with = "whole_as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub count: u128,
}

/// The starts that take longer than all before them, or the first with each delay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Records {
    /// The answer in a sentence.
    #[serde(skip_deserializing)]
    pub summary: String,
    /// What else to know of it.
    #[serde(skip_deserializing)]
    pub notes: Vec<Note>,
    pub(crate) format: u32,
    /// What was searched.
    #[serde(flatten)]
    pub search: Search,
    /// Whether `records` has the smallest start with every delay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub each_delay: bool,
    /// By rising delay.
    pub records: Vec<Record>,
}

/// One record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Record {
    /// The start, as the rules of the search write it.
    pub start: String,
    /// Its delay.
    pub iterations: u32,
}

heptad_common::report!(Count, Records);

impl Report for Findings {
    fn summary(&self) -> &str {
        match self {
            Self::Count(count) => &count.summary,
            Self::Records(records) => &records.summary,
        }
    }

    fn notes(&self) -> &[Note] {
        match self {
            Self::Count(count) => &count.notes,
            Self::Records(records) => &records.notes,
        }
    }
}

impl Count {
    pub(crate) fn new(search: Search, candidates: u128, counts: BTreeMap<u32, u128>) -> Self {
        let delays = counts
            .into_iter()
            .map(|(iterations, count)| Delay { iterations, count });
        let mut count = Self {
            summary: String::new(),
            notes: Vec::new(),
            format: FORMAT,
            search,
            candidates,
            delays: delays.collect(),
        };
        count.summary = format!(
            "{} among the {} {search}: {} reach no palindrome within {}.",
            counted(candidates, "candidate"),
            counted(count.starts(), "start"),
            percent(count.share(candidates)),
            search.limit()
        );
        count
    }

    /// So many starts, as a share of all that were searched.
    pub fn share(&self, starts: u128) -> f64 {
        starts as f64 / self.starts().max(1) as f64
    }

    /// How many starts were searched.
    pub fn starts(&self) -> u128 {
        self.delays.iter().fold(self.candidates, |sum, delay| {
            sum.saturating_add(delay.count)
        })
    }
}

impl Records {
    /// From the smallest start with each delay. It is a record if no longer delay has a smaller one.
    pub(crate) fn new(search: Search, smallest: BTreeMap<u32, u128>, each_delay: bool) -> Self {
        let base = search.rules.base;
        let (mut records, mut least) = (Vec::new(), u128::MAX);
        for (iterations, start) in smallest.into_iter().rev() {
            if each_delay || start < least {
                least = start;
                let start =
                    (search.rules).spell(&Number::from_digits(&digits_of(start, base), base));
                records.push(Record { start, iterations });
            }
        }
        records.reverse();
        let limit = search.limit();
        let summary = match records.last() {
            None => format!("No start {search} reaches a palindrome within {limit}."),
            Some(_) if each_delay => format!(
                "The starts {search} have {} within {limit}. These are the smallest with each.",
                counted(records.len(), "different delay")
            ),
            Some(best) => format!(
                "Of the starts {search} that reach a palindrome within {limit}, {} takes longest: {}.",
                best.start,
                counted(best.iterations, "step")
            ),
        };
        Self {
            summary,
            notes: Vec::new(),
            format: FORMAT,
            search,
            each_delay,
            records,
        }
    }
}
