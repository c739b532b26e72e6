//! The least start, drawdown or streak that keeps the chance of ruin within a risk.

use heptad_common::text::grouped;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};
use serde::Serialize;

use crate::error::check_chance;
use crate::game::MAX_MONEY;
use crate::model::Model;
use crate::number::Real;
use crate::questions::odds::odds_by;
use crate::solve::solution::Precision;
use crate::solve::{Solver, rough_bankroll};
use crate::{Drawdown, Error, Exact, Game, Observer, Odds, Wager};

/// Chances whose logarithms are this close may be equal, which only fractions can tell.
const NEAR_TIE: f64 = 1e-12;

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

/// Why no start will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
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
    check_chance(risk)?;
    let search = Search::new(game, measure, Real::from(risk), observer);
    game.with_measure(measure, search.least).check()?;
    let least = if risk.is_one() {
        Ok(search.least)
    } else if let Some(reason) = search.obstacle(observer)? {
        Err(reason)
    } else {
        Ok(search.least_safe()?)
    };
    let solver = search.solver.for_answer();
    let odds = |value| odds_by(&solver, &game.with_measure(measure, value));
    Ok(Bankroll {
        bankroll: least.ok(),
        reason: least.err(),
        edge: game.edge().into(),
        odds: least.ok().map(odds).transpose()?,
    })
}

struct Search<'a> {
    game: &'a Game,
    measure: Measure,
    /// The values that make sense.
    least: u64,
    most: u64,
    risk: Real,
    solver: Solver<'a>,
}

/// A value that has been tried.
#[derive(Clone, Copy)]
struct Trial {
    value: u64,
    is_safe: bool,
    /// ln(ruin / risk), which is nearly linear in the value for most games.
    excess: f64,
}

impl<'a> Search<'a> {
    fn new(game: &'a Game, measure: Measure, risk: Real, observer: &'a dyn Observer) -> Self {
        let floor = game.floor.clone().unwrap_or_default();
        let whole = |amount: BigRational| amount.ceil().to_u64().unwrap_or(0);
        // A rate's start must leave room for its drawdown.
        let (least, most) = match (measure, &game.wager, &game.drawdown) {
            (Measure::Start, Wager::Rate(_), Some(Drawdown::Amount(fall))) => {
                (whole(floor + fall), game.goal.unwrap_or(MAX_MONEY))
            }
            (Measure::Start, ..) => (0, game.goal.unwrap_or(MAX_MONEY)),
            (Measure::Drawdown, ..) if game.fraction().is_some() => (1, 99),
            (Measure::Drawdown, Wager::Rate(_), _) if game.has_start => {
                (1, game.start.saturating_sub(whole(floor)))
            }
            _ => (1, MAX_MONEY),
        };
        Self {
            game,
            measure,
            least,
            most,
            risk,
            solver: Solver::for_search(observer),
        }
    }

    /// Why no value is enough, if that is so.
    fn obstacle(&self, observer: &dyn Observer) -> Result<Option<NoBankroll>, Error> {
        let Self { game, measure, .. } = *self;
        let is_start = measure == Measure::Start;
        let is_endless = game.is_endless();
        let can_lose = !matches!(&game.wager, Wager::EvenMoney(chance, _) if chance.is_one());
        let trails =
            game.trail_until.is_none() && (measure == Measure::Drawdown || game.drawdown.is_some());
        let has_end = trails || measure == Measure::Streak || game.streak.is_some();
        if is_endless && can_lose && (has_end || !grows(game)?) {
            return Ok(Some(NoBankroll::RuinIsCertain));
        }
        let can_always_lose = match &game.wager {
            Wager::Rate(_) => !(is_start && game.goal.is_some()) && game.within != Some(0),
            _ => can_lose && (is_endless || measure == Measure::Streak && game.within.is_none()),
        };
        let has_no_floor = is_start && game.fraction().is_some() && game.floor.is_none();
        if self.risk.is_zero() && can_always_lose && !has_no_floor {
            return Ok(Some(NoBankroll::RuinIsAlwaysPossible));
        }
        // What is left of the game once the value is too large to matter.
        let mut rest = game.clone();
        match measure {
            Measure::Start if game.goal.is_some() || is_endless => return Ok(None),
            Measure::Start => (rest.start, rest.has_start, rest.floor) = (0, false, None),
            Measure::Drawdown => (rest.drawdown, rest.trail_until) = (None, None),
            Measure::Streak => rest.streak = None,
        }
        if !(rest.has_start || rest.drawdown.is_some() || rest.streak.is_some()) {
            return Ok(None);
        }
        let ruin = Solver::new(observer)
            .solve(&rest, Precision::Fractions)?
            .ruin;
        Ok((ruin > self.risk).then_some(NoBankroll::RuinedAnyway))
    }

    fn attempt(&self, value: u64) -> Result<Trial, Error> {
        let game = self.game.with_measure(self.measure, value);
        let solve = |precision| match self.solver.solve(&game, precision) {
            Err(Error::TooLarge(why)) => Err(Error::TooLarge(format!(
                "the search must try {}, where {why}",
                grouped(value)
            ))),
            solved => solved.map(|solution| solution.ruin),
        };
        let rough = solve(Precision::Ruin)?;
        let excess = rough.rough_ln() - self.risk.rough_ln();
        let ruin = if excess.abs() < NEAR_TIE {
            solve(Precision::Fractions)?
        } else {
            rough
        };
        Ok(Trial {
            value,
            is_safe: ruin <= self.risk,
            excess,
        })
    }

    /// Of two players who meet the same luck the richer stays the richer, under every strategy. So
    /// the chance of ruin falls as the value grows, and a bracket can close in on the least.
    fn least_safe(&self) -> Result<u64, Error> {
        let (most, mut risky) = (self.most, self.attempt(self.least)?);
        if risky.is_safe {
            return Ok(self.least);
        }
        // Beginning near the answer, a search that would take too long is refused at once.
        let first = match self.measure {
            Measure::Start => rough_bankroll(self.game, &self.risk)?,
            _ => 0,
        };
        let mut safe = self.attempt(first.max(self.least + 1).min(most))?;
        while !safe.is_safe {
            if safe.value == most {
                return Err(Error::TooLarge(format!(
                    "the bankroll is above {}, which is the limit; allow more risk, or count in \
                     larger units",
                    grouped(most)
                )));
            }
            let guess = crossing(risky, safe).unwrap_or(u64::MAX);
            risky = safe;
            let next = guess
                .saturating_add(guess / 16)
                .clamp(safe.value + safe.value.div_ceil(3), 4 * safe.value);
            safe = self.attempt(next.min(most))?;
        }
        let mut poor_guesses = 0;
        while safe.value - risky.value > 1 {
            let width = safe.value - risky.value;
            let guess = crossing(risky, safe).filter(|_| poor_guesses < 2);
            let value = guess
                .unwrap_or(risky.value + width / 2)
                .clamp(risky.value + 1, safe.value - 1);
            let trial = self.attempt(value)?;
            *if trial.is_safe { &mut safe } else { &mut risky } = trial;
            let has_halved = safe.value - risky.value <= width.div_ceil(2);
            poor_guesses = if has_halved { 0 } else { poor_guesses + 1 };
        }
        Ok(safe.value)
    }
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

/// Where the line through two trials meets the risk.
fn crossing(first: Trial, second: Trial) -> Option<u64> {
    let fall = first.excess - second.excess;
    let distance = (second.value - first.value) as f64 * first.excess / fall;
    (fall.is_finite() && fall > 0.0).then(|| first.value.saturating_add(distance.ceil() as u64))
}
