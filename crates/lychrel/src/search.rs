//! Searching all starts below a bound, class by class.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::classes::{Class, Classes};
use crate::findings::{Count, Records, whole_as_text};
use crate::number::digits_of;
use crate::walker::{Walker, seconds_per_start};
use crate::{Error, Observer, Rules};

/// A year of one core.
const MOST_SECONDS: f64 = 3.2e7;
/// Classes that a thread takes at a time.
const BATCH: u64 = 512;

/// The starts from 1 up to a bound, or one shard of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// The first start that is left out.
    #[serde(with = "whole_as_text")]
    pub below: u128,
    /// The base, and how long to wait for a palindrome.
    #[serde(flatten)]
    pub rules: Rules,
    /// The part that [`count`](Self::count) and [`records`](Self::records) cover, if not all.
    pub shard: Option<Shard>,
}

/// One of several equal parts of a search. It displays as `2/4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, counting from 1.
    pub fn new(index: u32, count: u32) -> Result<Self, Error> {
        let is_in_set = (1..=count).contains(&index);
        is_in_set
            .then_some(Self { index, count })
            .ok_or(Error::BadShard(index, count))
    }

    /// Classes are dealt out like cards, and each round starts one shard later, so that no shard
    /// always gets the same middle digit. Stored shards depend on this rule.
    fn class_in(self, round: u64) -> u64 {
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

/// What a search has seen.
#[derive(Default)]
struct Tally {
    candidates: u128,
    /// For each delay, its starts and the smallest of them.
    delays: Vec<(u128, u128)>,
}

impl Tally {
    fn add(&mut self, delay: u32, starts: u128, smallest: u128) {
        if self.delays.len() <= delay as usize {
            self.delays.resize(delay as usize + 1, (0, u128::MAX));
        }
        let entry = &mut self.delays[delay as usize];
        *entry = (entry.0 + starts, entry.1.min(smallest));
    }

    fn joined(mut self, other: Self) -> Self {
        self.candidates += other.candidates;
        for (delay, (starts, smallest)) in (0..).zip(other.delays) {
            self.add(delay, starts, smallest);
        }
        self
    }

    fn by_delay(&self, pick: fn(&(u128, u128)) -> u128) -> BTreeMap<u32, u128> {
        let seen = (0..).zip(&self.delays).filter(|(_, entry)| entry.0 > 0);
        seen.map(|(delay, entry)| (delay, pick(entry))).collect()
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

    /// Counts the candidates, and the starts with each delay, on all cores.
    pub fn count(self, observer: &dyn Observer) -> Result<Count, Error> {
        let tally = self.tally(observer)?;
        Ok(Count::new(
            self,
            tally.candidates,
            tally.by_delay(|entry| entry.0),
        ))
    }

    /// Finds each start with a longer delay than all before it, on all cores. Under the OEIS
    /// convention the list begins with 0, as it does there.
    pub fn records(self, observer: &dyn Observer) -> Result<Records, Error> {
        let mut smallest = self.tally(observer)?.by_delay(|entry| entry.1);
        if self.rules.oeis && self.below > 0 {
            smallest.insert(0, 0);
        }
        Ok(Records::new(self, smallest))
    }

    pub(crate) fn classes(self) -> Vec<Classes> {
        let base = self.rules.base;
        Classes::up_to(&digits_of(self.below.saturating_sub(1), base), base)
    }

    /// Refuses to follow so many starts if that would take too long.
    pub(crate) fn check_time(self, starts: u128) -> Result<(), Error> {
        let length = digits_of(self.below, self.rules.base).len();
        match starts as f64 * seconds_per_start(self.rules, length) {
            ..=MOST_SECONDS => Ok(()),
            seconds => Err(Error::SearchTooLong(seconds)),
        }
    }

    fn tally(self, observer: &dyn Observer) -> Result<Tally, Error> {
        let (lengths, shard) = (self.classes(), self.shard.unwrap_or(Shard::WHOLE));
        let classes: u128 = lengths.iter().map(Classes::count).sum();
        self.check_time(classes.div_ceil(shard.count.into()))?;
        if classes > u128::from(u64::MAX / 2) {
            // No number of shards makes this feasible, so it is timed whole.
            self.check_time(classes)?;
        }
        let rounds = (classes as u64).div_ceil(shard.count.into());
        let sizes: Vec<u64> = lengths
            .iter()
            .map(|classes| classes.count() as u64)
            .collect();
        let (next_round, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let work = |_| {
            let mut walker = Walker::new(self.rules, rounds);
            let (mut tally, mut class) = (Tally::default(), Class::default());
            let (mut length, mut passed) = (0, 0);
            loop {
                let first = next_round.fetch_add(BATCH, Relaxed);
                if first >= rounds || is_stopped.load(Relaxed) {
                    return tally;
                }
                let indices = (first..rounds.min(first + BATCH)).map(|round| shard.class_in(round));
                for index in indices.filter(|&index| index < classes as u64) {
                    while index - passed >= sizes[length] {
                        passed += sizes[length];
                        length += 1;
                    }
                    lengths[length].decode(index - passed, &mut class);
                    self.visit(&lengths[length], &mut class, &mut walker, &mut tally);
                }
                if !observer.proceed(rounds.min(first + BATCH), rounds) {
                    is_stopped.store(true, Relaxed);
                }
            }
        };
        let workers = (0..rayon::current_num_threads()).into_par_iter();
        let tally = workers.map(work).reduce(Tally::default, Tally::joined);
        if is_stopped.into_inner() {
            Err(Error::Stopped)
        } else {
            Ok(tally)
        }
    }

    fn visit(self, classes: &Classes, class: &mut Class, walker: &mut Walker, tally: &mut Tally) {
        let mut starts = classes.members(class);
        if self.rules.oeis && classes.has_palindrome(class) {
            tally.add(0, 1, 0);
            starts -= 1;
            class.skip_palindrome();
        }
        if starts == 0 {
            return;
        }
        let base = u128::from(self.rules.base);
        match walker.delay(&class.smallest) {
            Some(delay) => {
                let smallest = class
                    .smallest
                    .iter()
                    .rfold(0, |value, &digit| value * base + u128::from(digit));
                tally.add(delay, starts, smallest);
            }
            None => tally.candidates += starts,
        }
    }
}
