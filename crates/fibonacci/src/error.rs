//! Why a question gets no answer.

use heptad_common::budget::Halt;
use heptad_common::text::{counted, grouped};
use heptad_common::{Diagnostic, ErrorKind};

use crate::limits::{MAX_GUESS_TERMS, MAX_INDEX, MAX_ORDER, MAX_RECURRENCE_DIGITS};

/// A request that is refused, or work that did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The index is further from 0 than [`MAX_INDEX`].
    #[error("whole terms are computed up to index ±{}", grouped(MAX_INDEX))]
    TermTooLarge,
    /// The same, for a term whose length is given in words.
    #[error(
        "the term has {}, and {}; ask for a part with --leading K, --trailing K or --mod M",
        .0,
        Self::TermTooLarge
    )]
    TermTooLong(String),
    /// A list of whole terms starts too far out.
    #[error(
        "a list of whole terms starts within index ±{}; with --mod M it can start further out",
        grouped(MAX_INDEX - 1)
    )]
    ListTooFar,
    /// A recurrence was asked for a term before its first.
    #[error("a recurrence of your own starts at index 0, so the index cannot be negative")]
    NegativeIndex,
    /// So many terms of a recurrence have not outgrown the value at which a list was to end.
    #[error("the first {} terms do not outgrow that value; give --count N instead", grouped(.0))]
    NeverPasses(u64),
    /// The period of a recurrence modulo this factor of the modulus is too long to walk.
    #[error(
        "modulo {}, the period is past the limit: order × period may reach 2 × 10^8",
        grouped(.0)
    )]
    PeriodTooLong(u64),
    /// A modulus of 0.
    #[error("the modulus must be at least 1")]
    ZeroModulus,
    /// A count of 0 digits.
    #[error("the number of digits must be at least 1")]
    ZeroDigits,
    /// The index and the digits to be kept are together too long.
    #[error(
        "{} doublings of numbers with {} digits pass the limit on work; \
         use a shorter index, or ask for fewer digits",
        grouped(.doublings),
        grouped(.digits)
    )]
    #[non_exhaustive]
    TooMuchWork {
        /// One for each bit of the index.
        doublings: u64,
        /// The length of the numbers in each.
        digits: u64,
    },
    /// A value has more digits than this limit.
    #[error("the value has more than {} digits, which is the limit", grouped(.0))]
    ValueTooLong(u64),
    /// The memory for a term could not be had.
    #[error("there is not enough memory; a term needs about 1 GB for each 10^9 of its index")]
    OutOfMemory,
    /// Every attempt at a term failed its checks.
    #[error("the term failed its checks at every precision, which points to faulty hardware")]
    Unverified,
    /// The observer stopped the work.
    #[error("stopped before the answer was found")]
    Stopped,
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A signature has this many coefficients, which is 0 or more than 5,000.
    #[error("a signature has from 1 to {} coefficients, not {}", grouped(MAX_ORDER), grouped(.0))]
    BadOrder(usize),
    /// A recurrence needs one initial term for each coefficient.
    #[error(
        "a signature of {} needs {}, not {}",
        counted(.order, "coefficient"),
        counted(.order, "initial term"),
        grouped(.initial)
    )]
    #[non_exhaustive]
    UnequalLengths {
        /// The coefficients.
        order: usize,
        /// The initial terms.
        initial: usize,
    },
    /// A coefficient on the way to a whole term would pass 10⁷ digits.
    #[error(
        "the numbers on the way to this term would pass {} digits, which is the limit; --mod M \
         gives the remainder of a far later term",
        grouped(MAX_RECURRENCE_DIGITS)
    )]
    GrowsTooLong,
    /// A recurrence's term or a guess would take over a minute or 1.5 GB.
    #[error(
        "the work would pass the limit of about a minute and 1.5 GB; use fewer or shorter \
         numbers, or a smaller --mod M"
    )]
    OverBudget,
    /// A guess was given this many terms, which is more than 2,000.
    #[error("{} terms pass the limit of {}; give only the first ones", grouped(.0), grouped(MAX_GUESS_TERMS))]
    TooManyTerms(usize),
    /// A guess divides, so its modulus must be a prime.
    #[error("the modulus of a guess must be a prime, and {0} is not")]
    NotPrime(u64),
}

impl Error {
    /// Which broad kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::ZeroModulus
            | Self::ZeroDigits
            | Self::NegativeIndex
            | Self::BadOrder(0)
            | Self::UnequalLengths { .. }
            | Self::NotPrime(_) => ErrorKind::Invalid,
            Self::TermTooLarge
            | Self::TermTooLong(_)
            | Self::ListTooFar
            | Self::NeverPasses(_)
            | Self::PeriodTooLong(_)
            | Self::TooMuchWork { .. }
            | Self::ValueTooLong(_)
            | Self::OutOfMemory
            | Self::BadOrder(_)
            | Self::GrowsTooLong
            | Self::OverBudget
            | Self::TooManyTerms(_) => ErrorKind::TooLarge,
            Self::Stopped => ErrorKind::Stopped,
            // A fault of the machine, like a failed write.
            Self::Unverified | Self::Io(_) => ErrorKind::Io,
        }
    }
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let diagnostic = Self::new(error);
        match error {
            Error::ListTooFar => diagnostic.flag("--from"),
            Error::NeverPasses(_) => diagnostic.flag("--upto"),
            Error::BadOrder(_) => diagnostic.flag("--signature"),
            Error::UnequalLengths { .. } => diagnostic.flag("--initial"),
            Error::NotPrime(_) => diagnostic.flag("--mod"),
            _ => diagnostic,
        }
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::OverBudget { .. } => Self::OverBudget,
        }
    }
}
