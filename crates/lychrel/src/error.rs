//! Why a request is refused.

use heptad_common::text::{duration, grouped, quoted};
use heptad_common::{Diagnostic, ErrorKind, Hint};

use crate::limits::{MAX_DIGITS, MAX_ITERATIONS, MAX_QUEST_ITERATIONS};

/// A request that is refused, or work that did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A base outside 2 to 36.
    #[error("base {0} is not from 2 to 36")]
    BadBase(u8),
    /// A start without digits.
    #[error("the start has no digits")]
    NoDigits,
    /// A start with a minus sign.
    #[error("a negative number has no reverse; give a start of 0 or more")]
    Negative,
    /// A character that is no digit of this base.
    #[error(
        "{} is not a digit in base {}; write the start in plain digits from 0 to {}",
        quoted(&.0.to_string()),
        .1,
        char::from_digit(u32::from(*.1) - 1, 36).unwrap_or('z')
    )]
    BadDigit(char, u8),
    /// An iteration limit of 0, or one so high that it needs a quest.
    #[error(
        "the limit on iterations must be from 1 to {}, not {}; a quest goes further",
        grouped(MAX_ITERATIONS),
        grouped(.0)
    )]
    BadIterations(u64),
    /// The delay 0 was asked for, which the rules give to no start.
    #[error("every start takes an addition, unless --oeis gives palindromes the delay 0")]
    ZeroDelay,
    /// This delay was asked for, which is more additions than are tried.
    #[error("a delay of {} is past the limit on iterations", grouped(.0))]
    DelayPastLimit(u32),
    /// A shard that is not one of its set.
    #[error("there is no shard {0}/{1}; shards count from 1, as in 1/4 to 4/4")]
    BadShard(u32, u32),
    /// The search would take about this many seconds of one core.
    #[error(
        "this search would take about {} on one core, and the limit is a year; \
         lower the bound or the iterations, or split a count or a search for records into shards",
        duration(*.0)
    )]
    SearchTooLong(f64),
    /// The seeds would not fit in memory.
    #[error("so many seeds would not fit in memory; in base 10 the bound can be up to 10^13")]
    TooManySeeds,
    /// A quest's goal is 0 or out of reach.
    #[error(
        "a quest goes to between 1 and {} digits or {} iterations, which already takes decades",
        grouped(MAX_DIGITS),
        grouped(MAX_QUEST_ITERATIONS)
    )]
    BadGoal,
    /// The quest has gone beyond its goal, and cannot go back.
    #[error(
        "the quest is already past that goal, at iteration {} with {} digits",
        grouped(.0),
        grouped(.1)
    )]
    PastGoal(u64, u64),
    /// A checkpoint was asked for in another base.
    #[error("checkpoints are for base 10 only, since the ISF format has no field for the base")]
    CheckpointBase,
    /// A checkpoint cannot be trusted, for this reason.
    #[error("it is damaged or no ISF checkpoint: {0}")]
    Damaged(String),
    /// Shards do not make up one search, for this reason.
    #[error("{0}")]
    Shards(String),
    /// The observer stopped a search.
    #[error("stopped before the search was finished")]
    Stopped,
    /// A reader or a writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// Its broad cause.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::BadBase(_)
            | Self::NoDigits
            | Self::Negative
            | Self::BadDigit(..)
            | Self::BadIterations(0)
            | Self::ZeroDelay
            | Self::DelayPastLimit(_)
            | Self::BadShard(..)
            | Self::BadGoal
            | Self::PastGoal(..)
            | Self::CheckpointBase
            | Self::Damaged(_)
            | Self::Shards(_) => ErrorKind::Invalid,
            Self::BadIterations(_) | Self::SearchTooLong(_) | Self::TooManySeeds => {
                ErrorKind::TooLarge
            }
            Self::Stopped => ErrorKind::Stopped,
            Self::Io(_) => ErrorKind::Io,
        }
    }
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let diagnostic = Self::new(error);
        match error {
            Error::BadIterations(_) => diagnostic.flag("--max-iterations"),
            Error::ZeroDelay => diagnostic.flag("--delay"),
            Error::DelayPastLimit(delay) => diagnostic.flag("--delay").hint(Hint::args(
                "raise the limit",
                ["--max-iterations".to_owned(), delay.to_string()],
            )),
            Error::SearchTooLong(_) | Error::TooManySeeds => diagnostic.flag("--below"),
            _ => diagnostic,
        }
    }
}
