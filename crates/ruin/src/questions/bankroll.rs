//! The least start, drawdown or streak that keeps the chance of ruin within a risk.

use num_rational::BigRational;
use serde::Serialize;

use crate::questions::odds::report;
use crate::{Error, Exact, Game, Measure, NoBankroll, Observer, Odds, answer};

/// The least safe start, or why there is none.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bankroll {
    /// The least start whose chance of ruin is at most the risk. It is the goal itself if every
    /// start that must bet is too risky.
    pub bankroll: Option<u64>,
    /// Why no start will do.
    pub reason: Option<NoBankroll>,
    /// The mean gain of one bet; at even money, of each unit staked.
    pub edge: Exact,
    /// The odds from that start.
    pub odds: Option<Odds>,
}

/// Finds the least start whose chance of ruin is at most `risk`. The game's own start is ignored.
///
/// # Errors
///
/// As for [`odds`](crate::odds()); and the bankroll must be at most 10¹⁵.
pub fn bankroll(
    game: &Game,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Bankroll, Error> {
    bankroll_of(game, Measure::Start, risk, observer)
}

/// Finds the least whole start, drawdown or streak whose chance of ruin is at most `risk`. The game's
/// own value of it is ignored.
///
/// # Errors
///
/// As for [`bankroll`].
pub fn bankroll_of(
    game: &Game,
    measure: Measure,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Bankroll, Error> {
    let found = answer::bankroll(game, measure, risk, observer)?;
    Ok(Bankroll {
        bankroll: found.as_ref().ok().map(|(value, _)| *value),
        reason: found.as_ref().err().copied(),
        edge: game.edge().into(),
        odds: found.ok().map(|(_, answer)| report(game, answer)),
    })
}
