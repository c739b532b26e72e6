//! What a search covers.

use std::fmt;

use heptad_common::text::{counted, grouped};
use serde::{Deserialize, Serialize};

use super::classes::Classes;
use super::walker::seconds_per_start;
use crate::error::Error;
use crate::number::digits_of;
use crate::rules::Rules;

/// A year of one core.
const MAX_SECONDS: f64 = 3.2e7;

/// The starts from 1 up to a bound, or one shard of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Search {
    /// The first start that is left out.
    #[serde(with = "whole_as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub below: u128,
    /// The base, and how long to wait for a palindrome.
    #[serde(flatten)]
    pub rules: Rules,
    /// The part that [`count`](Self::count) and [`records`](Self::records) cover, if not all.
    pub shard: Option<Shard>,
}

/// One of several equal parts of a search. It displays as `2/4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, counting from 1.
    ///
    /// # Errors
    /// If `index` is not from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, Error> {
        let is_in_set = (1..=count).contains(&index);
        is_in_set
            .then_some(Self { index, count })
            .ok_or(Error::BadShard(index, count))
    }

    /// Classes are dealt out like cards, and each round starts one shard later, so that no shard
    /// always gets the same middle digit. Stored shards depend on this rule.
    pub(super) fn class_in(self, round: u64) -> u64 {
        let count = u64::from(self.count);
        round * count
            + if count == 1 {
                0
            } else {
                (round + u64::from(self.index)) % count
            }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

/// Such as `below 1,000 in base 2 (shard 1/4)`.
impl fmt::Display for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "below {}{}",
            grouped(self.below),
            self.rules.base_clause()
        )?;
        (self.shard.iter()).try_for_each(|shard| write!(formatter, " (shard {shard})"))
    }
}

impl Search {
    /// All starts from 1 to `below` − 1.
    pub fn new(below: u128, rules: Rules) -> Self {
        Self {
            below,
            rules,
            shard: None,
        }
    }

    /// The same search, cut down to one shard.
    pub fn with_shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    /// Its limit in words: `500 steps`.
    pub(super) fn limit(self) -> String {
        counted(self.rules.max_iterations, "step")
    }

    pub(crate) fn classes(self) -> Vec<Classes> {
        let base = self.rules.base;
        Classes::up_to(&digits_of(self.below.saturating_sub(1), base), base)
    }

    /// Refuses to follow so many starts if that would take too long.
    pub(crate) fn check_time(self, starts: u128) -> Result<(), Error> {
        let length = digits_of(self.below, self.rules.base).len();
        match starts as f64 * seconds_per_start(self.rules, length) {
            ..=MAX_SECONDS => Ok(()),
            seconds => Err(Error::SearchTooLong(seconds)),
        }
    }
}

pub(super) mod whole_as_text {
    pub(crate) use heptad_common::json::as_text as serialize;
    use serde::de::{Deserialize, Deserializer, Error};

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<u128, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(Error::custom)
    }
}
