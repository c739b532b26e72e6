//! Why a question gets no answer.

use heptad_common::ErrorKind;
use heptad_common::text::{grouped, quoted};

use crate::limits::{MAX_PILES, MAX_POSITIONS, MAX_STEPS};

/// A request that is refused, or work that did not finish.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No rules have this name.
    #[error(
        "there are no rules called {}; use half, nim, subtract:1,3,4, octal:0.77, kayles, \
         dawson, grundy or wythoff",
        quoted(.0)
    )]
    UnknownRules(String),
    /// A subtraction set is unusable, for this reason.
    #[error(
        "{0}; list the amounts that may be taken, as in subtract:1,3,4 or subtract:2-4,9, or use \
         subtract:squares, subtract:primes or subtract:powers-of-2"
    )]
    BadSubtractionSet(String),
    /// An octal code is unusable, for this reason.
    #[error("{0}; write 0. or 4. and then digits from 0 to 7, as in octal:0.77")]
    BadOctalCode(String),
    /// Wythoff's game was given this many piles.
    #[error("Wythoff's game has two piles, not {0}; give two, as in 8 13")]
    NotTwoPiles(usize),
    /// Wythoff's game was asked for the values of single piles.
    #[error(
        "in Wythoff's game a move can change both piles, so single piles have no values; solve a \
         pair instead"
    )]
    NoPileValues,
    /// There are more piles than this limit.
    #[error("a position can have up to {} piles", grouped(.0))]
    TooManyPiles(usize),
    /// A game to be played has more marbles than this limit.
    #[error("a game to be played can have up to {} marbles; solve takes larger piles", grouped(.0))]
    TooManyMarbles(u64),
    /// The value of the first pile is needed, but values are known only as far as the second.
    #[error(
        "a pile of {} is past the limit on work: no period was found in the piles up to {}, and \
         finding every value on the way would take too long; try a smaller pile",
        grouped(.0),
        grouped(.1)
    )]
    PileTooLarge(u64, u64),
    /// No theorem applies, and the search ran out of its budget.
    #[error(
        "no theorem covers these rules when the last move loses, and the search passed its \
         budget of {} positions or {} steps; try smaller piles, or let the last move win",
        grouped(MAX_POSITIONS),
        grouped(MAX_STEPS)
    )]
    SearchTooLarge,
    /// A [`Game`](crate::Game) has a move from this pile that does not leave smaller piles.
    #[error("a move from a pile of {0} must leave smaller piles, and no more marbles in all")]
    EndlessGame(u64),
    /// The classic problem's range of piles is empty, starts at 0 or passes this limit.
    #[error("the piles must range upward within 1 to {0}, and at least one game must be played")]
    BadProblem(u64),
    /// The observer stopped the work.
    #[error("stopped before the answer was found")]
    Stopped,
    /// The value of the first pile is needed in a game with endlessly many amounts, where work
    /// allows only the piles up to the second.
    #[error(
        "a pile of {} is past the limit on work: with endlessly many amounts, every value on the \
         way must be found; try a pile of up to {}",
        grouped(.0),
        grouped(.1)
    )]
    PileOutOfReach(u64, u64),
    /// A period was sought in a game with endlessly many amounts.
    #[error(
        "only a game with a largest amount can have its period proved; list the values instead, \
         or give a finite set, as in subtract:1,4,9"
    )]
    EndlessAmounts,
    /// A position has more legal moves than this limit.
    #[error("this position has more than {} legal moves; try smaller piles", grouped(.0))]
    TooManyMoves(usize),
    /// A game to be played could be split into so many piles.
    #[error(
        "this game could split into {} piles, and a position can have up to {}; start with \
         smaller or fewer piles",
        grouped(.0),
        grouped(MAX_PILES)
    )]
    TooManySplits(u64),
}

impl Error {
    /// Its broad cause.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::UnknownRules(_)
            | Self::BadSubtractionSet(_)
            | Self::BadOctalCode(_)
            | Self::NotTwoPiles(_)
            | Self::NoPileValues
            | Self::EndlessGame(_)
            | Self::BadProblem(_)
            | Self::EndlessAmounts => ErrorKind::Invalid,
            Self::TooManyPiles(_)
            | Self::TooManyMarbles(_)
            | Self::PileTooLarge(..)
            | Self::SearchTooLarge
            | Self::PileOutOfReach(..)
            | Self::TooManyMoves(_)
            | Self::TooManySplits(_) => ErrorKind::TooLarge,
            Self::Stopped => ErrorKind::Stopped,
        }
    }
}
