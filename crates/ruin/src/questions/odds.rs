//! How a game ends.

use heptad_common::text::{grouped, listed, significant};
use heptad_common::{Note, report};
use serde::Serialize;

use crate::answer::{self, Answer};
use crate::number::Real;
use crate::words::{self, Figures, falls, within};
use crate::{Error, Exact, Game, Method, Observer};

/// The chances of a game, and its length. In an exact answer each value is a fraction where a short
/// one was found, and is otherwise good to 12 significant digits.
///
/// The fields about bets and stakes are `None` when the bets are limited.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Odds {
    /// The answer in words, and on a second line the game that it is for.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The chance of reaching the goal; 0 without one.
    pub win: Exact,
    /// The chance of ruin.
    pub ruin: Exact,
    /// The mean of the final wealth less the start. `None` for a fraction that is staked with no
    /// start, and for a few games in which it would take too long.
    pub mean_gain: Option<Exact>,
    /// The mean gain of one bet; at even money or with a changing stake, of each unit staked.
    pub edge: Exact,
    /// The mean gain of each unit staked. Results and a win rate have no stake.
    pub edge_staked: Option<Exact>,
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
    /// The median of the final wealth, where nothing can ruin and the bets are limited.
    pub median_wealth: Option<Exact>,
    /// The chance of ending below the start, in the same games.
    pub behind: Option<Exact>,
    /// How the answer was found.
    pub method: Method,
    /// The most that a chance may be off by, with 95% confidence if it was simulated. `None` if the
    /// answer is exact or continuous.
    pub error: Option<f64>,
    /// Whether the method is other than exact.
    pub approximation: bool,
    /// The step that the gains were rounded to, if they were.
    pub rounded_to: Option<Exact>,
}

report!(Odds);

/// Solves a game.
///
/// # Errors
///
/// The game must make sense and stay within the limits on size and work, and the observer must let
/// the work finish.
pub fn odds(game: &Game, observer: &dyn Observer) -> Result<Odds, Error> {
    let mut odds = Odds::of(game, &answer::odds(game, observer)?);
    if !game.can_be_ruined() && game.within.is_some() {
        odds.tell_the_likely_end(game, observer)?;
    }
    Ok(odds)
}

impl Odds {
    pub(crate) fn of(game: &Game, answer: &Answer) -> Self {
        let (solution, quality) = (&answer.solution, &answer.quality);
        let mut notes = words::notes(game, Some(quality));
        notes.extend(answer.left_at_ruin.filter(|&left| left > 0.0).map(|left| {
            Note::new(format!(
                "a player who stops for want of the next stake still has {} on average",
                significant(left, 3)
            ))
        }));
        let mut odds = Self {
            summary: String::new(),
            notes,
            win: solution.win.to_exact(),
            ruin: solution.ruin.to_exact(),
            mean_gain: solution.gain.to_exact(),
            edge: game.edge().into(),
            edge_staked: game.edge_staked().map(Into::into),
            mean_bets: solution.bets.to_exact(),
            variance_bets: solution.variance_bets.to_exact(),
            mean_bets_given_win: solution.bets_given_win.to_exact(),
            mean_bets_given_ruin: solution.bets_given_ruin.to_exact(),
            mean_staked: (solution.staked.to_exact())
                .filter(|_| game.wager.even_chance().is_some()),
            median_wealth: None,
            behind: None,
            method: quality.method,
            error: quality.error,
            approximation: quality.is_approximation(),
            rounded_to: quality.rounded_to.clone().map(Into::into),
        };
        odds.summary = odds.summary_after(&odds.answer(game), game);
        odds
    }

    /// Writes this answer's figures with the digits that its error allows.
    pub fn figures(&self) -> Figures {
        Figures::new(self.method, self.error)
    }

    /// A summary that leads with `answer`.
    pub(crate) fn summary_after(&self, answer: &str, game: &Game) -> String {
        let expectation = words::expectation(game, self.mean_gain.as_ref(), self.figures());
        words::summary(answer, &expectation, game)
    }

    fn answer(&self, game: &Game) -> String {
        let figures = self.figures();
        let (win, ruin) = (
            figures.said_chance(&self.win),
            figures.said_chance(&self.ruin),
        );
        let (fall, within) = (listed(falls(game), "or"), within(game));
        let and_ruin = match game.can_be_ruined() {
            true => format!(", and the chance of ruin is {ruin}"),
            false => String::new(),
        };
        let wait = self.mean_bets.as_ref().filter(|wait| !wait.is_infinite());
        match (game.start.map(grouped), game.goal.map(grouped), wait) {
            (Some(start), Some(goal), _) => {
                format!("From {start}, the chance of reaching {goal}{within} is {win}{and_ruin}.")
            }
            (None, Some(goal), _) => {
                format!("The chance of gaining {goal}{within} is {win}{and_ruin}.")
            }
            (Some(start), None, _) if game.within.is_some() => {
                format!("From {start}, the chance of ruin{within} is {ruin}.")
            }
            (Some(start), None, _) => {
                format!("From {start}, with no goal, the chance of ever being ruined is {ruin}.")
            }
            _ if fall.is_empty() => format!("With no start, nothing ruins the player{within}."),
            (None, None, Some(wait)) => format!(
                "In endless play the chance of {fall} is {ruin}. The wait is {} bets on average.",
                figures.about(figures.amount(wait))
            ),
            (None, None, None) => format!("The chance of {fall}{within} is {ruin}."),
        }
    }

    /// A chance of ruin of 0 would hide that staking 90% of the wealth loses nearly all of it.
    fn tell_the_likely_end(&mut self, game: &Game, observer: &dyn Observer) -> Result<(), Error> {
        let Some(start) = game.start else {
            return Ok(());
        };
        let (law, quality) = match answer::law(game, None, observer) {
            Err(Error::Stopped) => return Err(Error::Stopped),
            // The odds stand without the law, which a few games lack.
            Err(_) => return Ok(()),
            Ok(found) => found,
        };
        let median = (law.quantile(&(Real::from(1) / 2)) + start).to_exact();
        let [behind, ..] = law.split(&0.into()).map(|chance| chance.to_exact());
        let mut answer = likely_end(game, &median, &behind, Figures::of(&quality));
        if game.goal.is_some() {
            answer = format!("{} {answer}", self.answer(game));
        }
        self.summary = self.summary_after(&answer, game);
        if quality.error > self.error {
            (self.method, self.error, self.approximation) = (quality.method, quality.error, true);
            self.notes = words::notes(game, Some(&quality));
        }
        (self.median_wealth, self.behind) = (Some(median), Some(behind));
        Ok(())
    }
}

/// The sentence that leads where nothing can ruin.
pub(crate) fn likely_end(game: &Game, median: &Exact, behind: &Exact, figures: Figures) -> String {
    format!(
        "{}{}, the median wealth is {}, and the chance of being behind is {}.",
        words::moment(game),
        words::from(game),
        figures.about(figures.amount(median)),
        figures.said_chance(behind)
    )
}
