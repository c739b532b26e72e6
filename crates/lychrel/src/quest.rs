//! Following one start for as long as asked.

use heptad_common::report::{marked_partial, shortened};
use heptad_common::text::counted;
use heptad_common::{Note, Observer};
use serde::Serialize;

use crate::error::Error;
use crate::limits::{MAX_DIGITS, MAX_QUEST_ITERATIONS};
use crate::number::Number;
use crate::rules::Rules;
use crate::trace::ENDS;

/// The observer hears from a quest after this many digits are added, which takes some milliseconds.
const DIGITS_BETWEEN_REPORTS: u64 = 1 << 26;

/// Where a quest stops, unless a palindrome comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// After this many additions, counted from the start.
    Iterations(u64),
    /// At the first sum with this many digits or more.
    Digits(u64),
}

/// A start, and how far it has been followed.
#[derive(Debug, Clone)]
pub struct Quest {
    pub(crate) start: Number,
    pub(crate) number: Number,
    pub(crate) iterations: u64,
    pub(crate) origin: Option<Origin>,
}

/// How the checkpoint that a quest was read from was written.
#[derive(Debug, Clone)]
pub(crate) struct Origin {
    /// The words of its first line, in their letter case.
    pub(crate) title: String,
    pub(crate) has_checksum: bool,
}

/// Quests are equal if they have come equally far, whichever file they were read from.
impl PartialEq for Quest {
    fn eq(&self, other: &Self) -> bool {
        (&self.start, &self.number, self.iterations)
            == (&other.start, &other.number, other.iterations)
    }
}

impl Eq for Quest {}

/// How far a quest has come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The additions made.
    pub iterations: u64,
    /// The length of the latest sum.
    pub digits: u64,
    /// Whether that sum is a palindrome.
    pub reached_palindrome: bool,
    /// Whether the quest was stopped short of its goal.
    pub partial: bool,
}

heptad_common::report!(Standing);

impl Quest {
    /// A quest that has made no addition yet.
    pub fn new(start: Number) -> Self {
        Self {
            number: start.clone(),
            start,
            iterations: 0,
            origin: None,
        }
    }

    /// Where it began.
    pub fn start(&self) -> &Number {
        &self.start
    }

    /// The latest sum.
    pub fn number(&self) -> &Number {
        &self.number
    }

    /// The additions made so far.
    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    /// Whether an addition has given a palindrome.
    pub fn reached_palindrome(&self) -> bool {
        self.iterations > 0 && self.number.is_palindrome()
    }

    /// How far it has come, in the words of `rules`. Their limit on additions plays no part.
    pub fn standing(&self, rules: Rules, partial: bool) -> Standing {
        let reached_palindrome = self.reached_palindrome() || rules.ends_at_once(&self.number);
        let (start, base) = (
            shortened(&rules.spell(&self.start), ENDS),
            rules.base_clause(),
        );
        let digits = counted(self.number.digit_count(), "digit");
        let steps = counted(self.iterations, "step");
        let summary = if reached_palindrome {
            format!("{start} reaches a palindrome of {digits} in {steps}{base}.")
        } else {
            format!("{start} has grown to {digits} in {steps}{base}, with no palindrome.")
        };
        Standing {
            summary: marked_partial(summary, partial),
            notes: Vec::new(),
            iterations: self.iterations,
            digits: self.number.digit_count(),
            reached_palindrome,
            partial,
        }
    }

    /// Adds until the goal or a palindrome, and returns `true`. If the observer stops it first, it
    /// returns `false` and can be saved or run again.
    ///
    /// # Errors
    /// If the goal is 0 or would take decades, or the quest is past it already.
    pub fn run(&mut self, goal: Goal, observer: &dyn Observer) -> Result<bool, Error> {
        let (Goal::Iterations(end @ 1..=MAX_QUEST_ITERATIONS) | Goal::Digits(end @ 1..=MAX_DIGITS)) =
            goal
        else {
            return Err(Error::BadGoal);
        };
        let position = |quest: &Self| match goal {
            Goal::Iterations(_) => quest.iterations,
            Goal::Digits(_) => quest.number.digit_count(),
        };
        if position(self) > end && self.iterations > 1 {
            return Err(Error::PastGoal(self.iterations, self.number.digit_count()));
        }
        let mut unreported = 0;
        while self.iterations == 0 || (position(self) < end && !self.reached_palindrome()) {
            if unreported > DIGITS_BETWEEN_REPORTS {
                unreported = 0;
                // Each addition is longer than the last, so the work grows as a square.
                let share = (position(self) as f64 / end as f64).powi(2);
                if !observer.proceed((share * 1e12) as u64, 1_000_000_000_000) {
                    return Ok(false);
                }
            }
            self.number.reverse_add();
            self.iterations += 1;
            unreported += self.number.digit_count();
        }
        Ok(true)
    }
}
