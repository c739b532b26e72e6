//! The candidates, or the starts with one delay, in rising order.

use std::collections::HashSet;

use heptad_common::Note;
use heptad_common::text::counted;
use serde::Serialize;

use super::classes::{Classes, advance};
use super::scope::Search;
use super::walker::Walker;
use crate::error::Error;
use crate::number::{Number, digits_of};

/// Paths are compared when they have grown this far past the bound, which takes about 400 steps.
const MEETING_GROWTH: u64 = 170;
/// The classes of up to 13 decimal digits, whose seeds take about 600 MB.
const MAX_CLASSES_FOR_SEEDS: u128 = 600_000_000;

/// Which starts a list holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    /// See [`Search::candidates`].
    Candidates,
    /// See [`Search::seeds`].
    Seeds,
    /// Those that reach a palindrome in just so many additions.
    Delay(u32),
}

/// What a list of starts is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct List {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// What was searched.
    #[serde(flatten)]
    pub search: Search,
}

heptad_common::report!(List);

impl Search {
    /// Some of the starts, each found as it is asked for.
    ///
    /// # Errors
    /// As for [`seeds`](Self::seeds), or if the rules allow no such delay.
    pub fn list(self, listed: Listed) -> Result<(List, Box<dyn Iterator<Item = Number>>), Error> {
        let limit = self.limit();
        let fate = format!("reach no palindrome within {limit}");
        let (summary, starts): (_, Box<dyn Iterator<Item = Number>>) = match listed {
            Listed::Candidates => (
                format!("The starts {self} that {fate}."),
                Box::new(self.candidates()?),
            ),
            Listed::Seeds => (
                format!("The starts {self} that {fate}, and whose path meets no smaller one's."),
                Box::new(self.seeds()?),
            ),
            Listed::Delay(delay) => (
                format!(
                    "The starts {self} that reach a palindrome in just {}.",
                    counted(delay, "step")
                ),
                Box::new(self.with_delay(delay)?),
            ),
        };
        let note = format!("these {fate}; --max-iterations changes that limit");
        let list = List {
            summary,
            notes: Vec::from_iter((!matches!(listed, Listed::Delay(_))).then(|| Note::new(note))),
            search: self,
        };
        Ok((list, starts))
    }

    fn with_delay(mut self, delay: u32) -> Result<impl Iterator<Item = Number>, Error> {
        match delay {
            0 if !self.rules.oeis => return Err(Error::ZeroDelay),
            _ if delay > self.rules.max_iterations => return Err(Error::DelayPastLimit(delay)),
            // No start need be followed further.
            _ => self.rules.max_iterations = delay.max(1),
        }
        self.check_time(self.below)?;
        Ok(self.walk(true, Some(delay)))
    }

    /// Every candidate, in constant memory. A shard makes no difference.
    ///
    /// # Errors
    /// If it would take more than a year.
    pub fn candidates(self) -> Result<impl Iterator<Item = Number>, Error> {
        self.check_time(self.below)?;
        Ok(self.walk(true, None))
    }

    /// The candidates whose path meets that of no smaller candidate within about 400 steps.
    ///
    /// # Errors
    /// If it would take more than a year, or the paths would not fit in memory.
    pub fn seeds(self) -> Result<impl Iterator<Item = Number>, Error> {
        let lengths = self.classes();
        let classes: u128 = lengths.iter().map(Classes::count).sum();
        // Only the smallest of a class can be a seed, unless being a palindrome rules it out.
        let every_start = self.rules.oeis;
        self.check_time(if every_start { self.below } else { classes })?;
        if classes > MAX_CLASSES_FOR_SEEDS {
            return Err(Error::TooManySeeds);
        }
        // Paths that have met agree on their first number of any greater length.
        let meeting_length = lengths.len() as u64 + MEETING_GROWTH;
        let mut paths: HashSet<Box<[u8]>> = HashSet::new();
        Ok(self.walk(every_start, None).filter(move |candidate| {
            let mut number = candidate.clone();
            while number.digit_count() < meeting_length {
                number.reverse_add();
            }
            paths.insert(number.packed().into())
        }))
    }

    /// The starts with this `delay`, where a candidate has none.
    fn walk(self, every_start: bool, delay: Option<u32>) -> impl Iterator<Item = Number> {
        let (base, end) = (self.rules.base, digits_of(self.below, self.rules.base));
        let mut walker = Walker::new(
            self.rules,
            u64::try_from(self.below / 100).unwrap_or(u64::MAX),
        );
        let mut digits = vec![0];
        std::iter::from_fn(move || {
            loop {
                advance(&mut digits, base, every_start);
                let order = digits.len().cmp(&end.len());
                if order
                    .then_with(|| digits.iter().rev().cmp(end.iter().rev()))
                    .is_ge()
                {
                    return None;
                }
                let needs_no_step = self.rules.oeis && digits.iter().eq(digits.iter().rev());
                let found = if needs_no_step {
                    Some(0)
                } else {
                    walker.delay(&digits)
                };
                if found == delay {
                    return Some(Number::from_digits(&digits, base));
                }
            }
        })
    }
}
