//! What can go wrong.

use heptad_common::text::grouped;

/// Why there is no answer. Each message names the value at fault and says what would work.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input describes no game, or contradicts itself.
    #[error("{0}")]
    Invalid(String),
    /// The input makes sense, but passes a limit on size or work.
    #[error("{0}")]
    TooLarge(String),
    /// The game cannot be simulated, because it has no goal, no limit on bets and no losing edge.
    #[error(
        "with no goal and even odds or better, this game may never end; give a goal or a limit on \
         the bets"
    )]
    Endless,
    /// The observer stopped the work before there was anything to report.
    #[error("stopped before there was a result")]
    Stopped,
}

/// Checks that the value called `name` is from `least` to `most`.
pub(crate) fn check_range(name: &str, value: u64, least: u64, most: u64) -> Result<(), Error> {
    let message = || {
        let (value, least, most) = (grouped(value), grouped(least), grouped(most));
        format!("{name} is {value}; it must be from {least} to {most}")
    };
    if value < least {
        Err(Error::Invalid(message()))
    } else if value > most {
        Err(Error::TooLarge(message()))
    } else {
        Ok(())
    }
}
