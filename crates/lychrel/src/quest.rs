//! Following one start for as long as asked.

use crate::{Error, Number, Observer};

/// So many digits take 4 GB, and about 20 years of one core.
pub(crate) const MOST_DIGITS: u64 = 4_000_000_000;
pub(crate) const MOST_QUEST_ITERATIONS: u64 = 10_000_000_000;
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
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quest {
    pub(crate) start: Number,
    pub(crate) number: Number,
    pub(crate) iterations: u64,
}

impl Quest {
    /// A quest that has made no addition yet.
    pub fn new(start: Number) -> Self {
        Self {
            number: start.clone(),
            start,
            iterations: 0,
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

    /// Adds until the goal or a palindrome, and returns `true`. If the observer stops it first, it
    /// returns `false` and can be saved or run again.
    pub fn run(&mut self, goal: Goal, observer: &dyn Observer) -> Result<bool, Error> {
        let (Goal::Iterations(end @ 1..=MOST_QUEST_ITERATIONS)
        | Goal::Digits(end @ 1..=MOST_DIGITS)) = goal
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
