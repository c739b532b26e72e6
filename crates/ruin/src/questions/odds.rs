//! How a game ends.

use serde::Serialize;

use crate::answer::{self, Answer, Trials};
use crate::{Error, Exact, Game, Method, Observer};

/// The chances of a game, and its length. Each value is a fraction where a short one was found, and
/// is otherwise good to 12 significant digits.
///
/// The fields about bets and stakes are `None` when the bets are limited.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The chance of reaching the goal; 0 without one.
    pub win: Exact,
    /// The chance of ruin.
    pub ruin: Exact,
    /// The mean of the final wealth less the start. `None` for a fraction that is staked with no
    /// start, and for a few games in which it would take too long.
    pub mean_gain: Option<Exact>,
    /// The mean gain of one bet; at even money, of each unit staked.
    pub edge: Exact,
    /// The mean number of bets.
    pub mean_bets: Option<Exact>,
    /// The variance of the number of bets, for bets that win, lose or push one fixed amount.
    pub variance_bets: Option<Exact>,
    /// The mean number of bets in the games that are won, for the same bets.
    pub mean_bets_given_win: Option<Exact>,
    /// The mean number of bets in the games that end in ruin, for the same bets.
    pub mean_bets_given_ruin: Option<Exact>,
    /// The mean total of the stakes, at even money.
    pub mean_staked: Option<Exact>,
    /// Whether the game itself is only a model of real play, as a [`Rate`](crate::Rate) is.
    pub approximation: bool,
    /// The step that the gains were [rounded](Game::rounded) to, if they were.
    pub rounded_to: Option<Exact>,
    /// How the answer was found.
    pub method: Method,
    /// The most that a chance may be off by.
    pub error: Option<f64>,
    /// The games that were simulated.
    pub trials: Option<u64>,
    /// The mean wealth at ruin of a system that stops when it is short.
    pub left_at_ruin: Option<f64>,
}

/// Solves a game.
///
/// # Errors
///
/// The game must make sense and stay within the limits on size and work, and the observer must let
/// the work finish.
pub fn odds(game: &Game, observer: &dyn Observer) -> Result<Odds, Error> {
    Ok(report(game, answer::odds(game, observer)?))
}

pub(crate) fn report(game: &Game, answer: Answer) -> Odds {
    let Answer {
        solution,
        quality,
        left_at_ruin,
    } = answer;
    let is_even_money = game.wager.even_chance().is_some();
    Odds {
        method: quality.method,
        error: quality.error,
        trials: quality.trials,
        left_at_ruin,
        win: solution.win.to_exact(),
        ruin: solution.ruin.to_exact(),
        mean_gain: solution.gain.to_exact(),
        edge: game.edge().into(),
        mean_bets: solution.bets.to_exact(),
        variance_bets: solution.variance_bets.to_exact(),
        mean_bets_given_win: solution.bets_given_win.to_exact(),
        mean_bets_given_ruin: solution.bets_given_ruin.to_exact(),
        mean_staked: solution.staked.to_exact().filter(|_| is_even_money),
        approximation: quality.is_approximation(),
        rounded_to: quality.rounded_to.map(Exact::from),
    }
}

/// The chances of winning and of ruin alone, without the search for fractions: quick enough to
/// try many starts.
///
/// # Errors
///
/// As for [`odds`].
pub fn chances(game: &Game, observer: &dyn Observer) -> Result<(Exact, Exact), Error> {
    let (win, ruin) = Trials::new(observer).chances(game)?;
    Ok((win.to_exact(), ruin.to_exact()))
}
