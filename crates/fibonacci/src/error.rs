//! Why a question gets no answer.

use heptad_common::text::grouped;

use crate::MOST_INDEX;

/// A request that is refused, or work that did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The index is further from 0 than [`MOST_INDEX`].
    #[error("whole terms are computed up to index ±{}", grouped(MOST_INDEX))]
    TermTooLarge,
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
    #[error("stopped before the term was finished")]
    Stopped,
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
