//! Counts and records: following one start of each class, on all cores.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use heptad_common::{Observer, Unobserved};
use rayon::prelude::*;

use super::classes::{Class, Classes};
use super::findings::{Count, Records};
use super::scope::{Search, Shard};
use super::walker::Walker;
use crate::error::Error;

/// Classes that a thread takes at a time.
const BATCH: u64 = 512;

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
    /// Counts the candidates, and the starts with each delay, on all cores.
    ///
    /// # Errors
    /// If it would take more than a year of one core, or the observer stops it.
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
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn records(self, observer: &dyn Observer) -> Result<Records, Error> {
        Ok(Records::new(self, self.smallest(observer)?, false))
    }

    /// [`records`](Self::records) without an observer.
    ///
    /// # Errors
    /// As there.
    pub fn find_records(self) -> Result<Records, Error> {
        self.records(&Unobserved)
    }

    /// Finds the smallest start with each delay, whether or not it is a record.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn each_delay(self, observer: &dyn Observer) -> Result<Records, Error> {
        Ok(Records::new(self, self.smallest(observer)?, true))
    }

    fn smallest(self, observer: &dyn Observer) -> Result<BTreeMap<u32, u128>, Error> {
        let mut smallest = self.tally(observer)?.by_delay(|entry| entry.1);
        if self.rules.oeis && self.below > 0 {
            smallest.insert(0, 0);
        }
        Ok(smallest)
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
