//! The least start, drawdown or streak that keeps the chance of ruin within a risk.
//!
//! Of two players who meet the same luck the richer stays the richer, under every strategy. So the
//! chance of ruin falls as the value grows, and a search can close in on the least.

use heptad_common::text::grouped;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::Serialize;

use super::{Answer, Trials};
use crate::error::check_chance;
use crate::game::{MAX_MONEY, MAX_RUN};
use crate::model::Model;
use crate::number::Real;
use crate::solve::rough_bankroll;
use crate::{Drawdown, Error, Game, Observer, Sizing, Wager};

/// Why no start will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoBankroll {
    /// With no goal, no limit on bets and no winning edge, every start is ruined in the end.
    RuinIsCertain,
    /// The risk is 0, but a long enough run of bad luck ruins any start.
    RuinIsAlwaysPossible,
    /// The game's other ways to be ruined are together likelier than the risk.
    RuinedAnyway,
}

/// What a search varies. The larger it is, the less the chance of ruin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The wealth at the start.
    Start,
    /// The fall from the peak that ruins. For a player who stakes a fraction, it is in percent.
    Drawdown,
    /// The losses in a row that ruin.
    Streak,
}

impl Game {
    /// The same game with another start, drawdown or streak.
    pub fn with_measure(&self, measure: Measure, value: u64) -> Self {
        let amount = |per: u8| BigRational::new(value.into(), per.into());
        match (measure, self.fraction()) {
            (Measure::Start, _) => self.starting_at(value),
            (Measure::Drawdown, None) => self.clone().with_drawdown(Drawdown::Amount(amount(1))),
            (Measure::Drawdown, _) => self.clone().with_drawdown(Drawdown::Share(amount(100))),
            (Measure::Streak, _) => self.clone().with_streak(value),
        }
    }
}

/// The least whole value that is enough, with its odds; or why there is none. The game's own value
/// is ignored.
pub(crate) fn bankroll(
    game: &Game,
    measure: Measure,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Result<(u64, Answer), NoBankroll>, Error> {
    check_chance(risk)?;
    let (least, most) = match measure {
        Measure::Start => (0, game.goal.unwrap_or(MAX_MONEY)),
        Measure::Drawdown if game.fraction().is_some() => (1, 99),
        Measure::Drawdown => (1, MAX_MONEY),
        Measure::Streak => (1, MAX_RUN),
    };
    game.with_measure(measure, least).check()?;
    if measure == Measure::Start && game.fraction().is_some() && game.has_stops_in_money() {
        let message = "with a share of the wealth staked, a larger start only makes a limit in \
                       money easier to hit; leave out `daily_loss`, and give `drawdown` in percent";
        return Err(Error::Invalid(message.to_owned()));
    }
    let trials = Trials::new(observer);
    if !risk.is_one()
        && let Some(reason) = obstacle(game, measure, risk, &trials)?
    {
        return Ok(Err(reason));
    }
    // Beginning near the answer, a search that would take too long is refused at once.
    let mut guess = match measure {
        Measure::Start if !risk.is_one() => rough_bankroll(game, &risk.into())?,
        _ => 0,
    };
    let game_at = |value| game.with_measure(measure, value);
    // No formula comes near a staking system's bankroll, and wide starts are slow to try.
    if let Sizing::Ladder(ladder) = &game.sizing
        && !(ladder.is_martingale() && game.wager.even_chance().is_some())
    {
        guess = Trials::new(observer).guess(&game_at, least..=most, guess, &risk.into())?;
    }
    let found = trials.least_safe(&game_at, least..=most, guess, risk)?;
    found.map(Ok).ok_or_else(|| {
        Error::TooLarge(format!(
            "the bankroll is above {}, which is the limit; allow more risk, or count in larger units",
            grouped(most)
        ))
    })
}

/// Why no value is enough, if that is so.
fn obstacle(
    game: &Game,
    measure: Measure,
    risk: &BigRational,
    trials: &Trials,
) -> Result<Option<NoBankroll>, Error> {
    let (is_start, is_endless) = (measure == Measure::Start, game.is_endless());
    let can_lose = game
        .wager
        .even_chance()
        .is_none_or(|chance| !chance.is_one());
    // A flat stake outgrows a drawdown that is a share of the peak.
    let is_outgrown = measure != Measure::Drawdown
        && matches!(game.drawdown, Some(Drawdown::Share(_)))
        && game.fraction().is_none();
    let trails = (measure == Measure::Drawdown || game.drawdown.is_some())
        && (game.trail_until.is_none() && !is_outgrown);
    let has_runs = measure == Measure::Streak || game.streak.is_some();
    let has_end = trails || has_runs || game.daily_loss_in_reach().is_some();
    if is_endless && can_lose && (has_end || !grows(game)?) {
        return Ok(Some(NoBankroll::RuinIsCertain));
    }
    let can_always_lose = match &game.wager {
        Wager::Rate(_) => !(is_start && game.goal.is_some()) && game.within != Some(0),
        _ => can_lose && (is_endless || measure == Measure::Streak && game.within.is_none()),
    };
    let has_no_floor = is_start && game.fraction().is_some() && game.floor.is_none();
    if risk.is_zero() && can_always_lose && !has_no_floor {
        return Ok(Some(NoBankroll::RuinIsAlwaysPossible));
    }
    // What is left of the game once the value is too large to matter.
    let mut rest = game.clone();
    match measure {
        Measure::Start if game.goal.is_some() || is_endless => return Ok(None),
        Measure::Start => {
            (rest.start, rest.floor) = (None, None);
            rest.drawdown = rest.drawdown.filter(|_| !is_outgrown);
        }
        Measure::Drawdown => (rest.drawdown, rest.trail_until) = (None, None),
        Measure::Streak => rest.streak = None,
    }
    let is_ruined = rest.can_be_ruined() && !trials.is_safe(&rest, risk)?;
    Ok(is_ruined.then_some(NoBankroll::RuinedAnyway))
}

/// Whether wealth that nothing stops grows for ever.
fn grows(game: &Game) -> Result<bool, Error> {
    if game.fraction().is_none() {
        return Ok(game.edge().is_positive());
    }
    let start = game.floor.clone().unwrap_or_default().to_u64().unwrap_or(0) + 1;
    Ok(match Model::of(&game.starting_at(start))? {
        Model::Brownian(motion) => motion.drift > Real::from(0),
        model => model.walk().is_some_and(|walk| walk.drift().is_positive()),
    })
}
