//! The largest bet, or the least chance or win rate, that keeps the chance of ruin within a risk.

mod bet;
mod edge;

use heptad_common::text::grouped;
use heptad_common::{Note, report};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use serde::Serialize;

use super::bankroll::bound;
use crate::answer::{self, Answer, Trials};
use crate::error::check_chance;
use crate::game::whole;
use crate::words::{self, float, leading_power};
use crate::{Error, Game, Observer, Odds, Wager};

/// What [`find`] looks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unknown {
    /// The largest whole bet such that it, and every smaller one, keeps to the risk.
    Bet,
    /// The least chance of winning a bet that has one gain and one loss.
    #[serde(rename = "p")]
    Chance,
    /// The least win rate.
    Rate,
}

/// The value that just keeps to a risk.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Found {
    /// The answer in words, and on a second line the game that it is for.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// What was looked for.
    pub of: Unknown,
    /// The bet, the chance or the win rate. `None` if none keeps to the risk.
    pub value: Option<f64>,
    /// The odds at that value.
    pub odds: Option<Odds>,
}

report!(Found);

/// A value, with the game that has it and that game's answer.
type Safe = (BigRational, Game, Answer);

/// Finds the `unknown` at which the chance of ruin is just within `risk`. The game's own value of
/// it is ignored.
///
/// ```
/// use heptad_ruin::{BigRational, Game, Unknown, Wager};
///
/// // From 1, endless play is ruined with chance (1 − p)/p, which is 1/2 at p = 2/3.
/// let half = BigRational::new(1.into(), 2.into());
/// let found = Game::new(1, Wager::even_money(half.clone())).find(Unknown::Chance, &half)?;
/// assert_eq!(found.value, Some(0.666_666_667));
/// # Ok::<(), heptad_ruin::Error>(())
/// ```
///
/// # Errors
///
/// As for [`odds`](crate::odds()). The game must have such a value, and some value must pass the risk.
pub fn find(
    game: &Game,
    unknown: Unknown,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Found, Error> {
    check_chance(risk)?;
    game.check()?;
    if !game.can_be_ruined() {
        let missing = if game.start.is_some() {
            "floor"
        } else {
            "start"
        };
        return Err(Error::Invalid(format!(
            "nothing in this game counts as ruin; add `{missing}` or `drawdown`"
        )));
    }
    let search = Search {
        game,
        risk,
        trials: Trials::new(observer),
        observer,
    };
    let safe = match unknown {
        Unknown::Bet => search.largest_bet()?,
        Unknown::Chance => search.least_chance()?,
        Unknown::Rate => search.least_rate()?,
    };
    let bound = format!(
        "the chance of ruin{}{}",
        words::from(game),
        bound(game, risk)
    );
    let Some((value, game, answer)) = safe else {
        return search.nothing(unknown, &bound);
    };
    let odds = Odds::of(&game, &answer);
    let about = |figure| odds.figures().about(figure);
    let shown = rounded_up(&value, if odds.error.is_some() { 3 } else { 4 });
    let is_multiple = matches!(game.wager, Wager::Results(_) | Wager::Rate(_));
    let answer = match unknown {
        Unknown::Bet if is_multiple && value.is_one() => {
            format!("The size that your figures are for keeps {bound}, but twice that does not.")
        }
        Unknown::Bet if is_multiple => format!(
            "Up to {} times the size that your figures are for keeps {bound}.",
            about(grouped(&value))
        ),
        Unknown::Bet => format!("Any bet up to {} keeps {bound}.", about(grouped(&value))),
        Unknown::Chance if value.is_zero() => {
            format!("Any chance of winning, even 0%, keeps {bound}.")
        }
        Unknown::Chance => format!(
            "A chance of {} to win each bet is the least that keeps {bound}.",
            about(words::share(&shown))
        ),
        Unknown::Rate => format!(
            "A win rate of {} is the least that keeps {bound}.",
            about(words::decimal(&shown))
        ),
    };
    let game = match unknown {
        Unknown::Bet => game,
        _ => search.with_edge(&shown),
    };
    Ok(Found {
        summary: odds.summary_after(&answer, &game),
        notes: odds.notes.clone(),
        of: unknown,
        value: Some(float(&value)),
        odds: Some(odds),
    })
}

/// A least value is rounded up, so that the figure shown is safe too.
fn rounded_up(value: &BigRational, digits: u32) -> BigRational {
    if value.is_zero() {
        return value.clone();
    }
    let unit = leading_power(value) / whole(10_u64.pow(digits - 1));
    (value / &unit).ceil() * unit
}

struct Search<'a> {
    game: &'a Game,
    risk: &'a BigRational,
    trials: Trials<'a>,
    observer: &'a dyn Observer,
}

impl Search<'_> {
    /// The report when no value is safe.
    fn nothing(&self, unknown: Unknown, bound: &str) -> Result<Found, Error> {
        let (summary, notes) = if unknown == Unknown::Bet {
            let game = self.betting(1);
            let odds = Odds::of(&game, &answer::odds(&game, self.observer)?);
            let remedy = if game.goal.is_some() && !game.edge().is_positive() {
                " With no edge, larger bets may reach a goal more safely than small ones."
            } else {
                ""
            };
            let ruin = odds.figures().said_chance(&odds.ruin);
            let least = match game.wager {
                Wager::Results(_) | Wager::Rate(_) => "the size that your figures are for",
                _ => "a bet of 1",
            };
            let answer = format!("Not even {least} keeps {bound}: its risk is {ruin}.{remedy}");
            (odds.summary_after(&answer, &game), odds.notes)
        } else {
            let name = if unknown == Unknown::Rate {
                "win rate"
            } else {
                "chance short of certainty"
            };
            let ruin = words::meaning_of_ruin(self.game).unwrap_or_default();
            (format!("No {name} keeps {bound}.\n{ruin}"), Vec::new())
        };
        Ok(Found {
            summary,
            notes,
            of: unknown,
            value: None,
            odds: None,
        })
    }

    fn every_value_is_safe(name: &str) -> Error {
        Error::Invalid(format!(
            "every {name} keeps to this `risk`; give a smaller one"
        ))
    }

    fn is_safe(&self, game: &Game) -> Result<bool, Error> {
        self.trials.is_safe(game, self.risk)
    }
}
