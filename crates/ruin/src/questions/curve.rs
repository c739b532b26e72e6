//! The chances of a game as one of its amounts changes, for a picture.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::Serialize;

use crate::answer::Trials;
use crate::game::{MAX_MONEY, whole};
use crate::words::float;
use crate::{Drawdown, Error, Game, Measure, Observer, Odds, Payouts, Sizing};

/// The range is cut into this many equal parts, unless the points are too much work.
const INTERVALS: u64 = 64;
/// Points are added where a chance jumps by more than this.
const MAX_JUMP: f64 = 0.2;
/// Round 0 finds the widest value, 1 to 4 halve the spacing, and the rest close in on jumps.
const ROUNDS: usize = 12;

/// The chances from 0 to twice the game's own amount, or for a start up to the goal.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Curve {
    /// The amount that changes.
    pub of: Along,
    /// Its name for an axis, with its unit if that is not money.
    pub label: String,
    /// In ascending order. They lie closer together where the curve is steep, and are fewer if each
    /// is much work.
    pub points: Vec<Point>,
    /// The game itself, which is among them.
    pub own: Point,
    /// The chances change only in jumps this far apart. `None` if they change more smoothly.
    pub step: Option<f64>,
}

/// The amount that changes along a [`Curve`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Along {
    /// The wealth at the start.
    Start,
    /// The fall from the peak, in percent if the game's is.
    Drawdown,
    /// The losses in a row.
    Streak,
    /// The loss of one day.
    DailyLoss,
    /// The gain to reach, in a game with no start.
    Goal,
}

/// The chances at one value of the amount.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Point {
    /// The value.
    pub at: f64,
    /// The chance of reaching the goal.
    pub win: f64,
    /// The chance of ruin.
    pub ruin: f64,
}

impl From<Measure> for Along {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Start => Self::Start,
            Measure::Drawdown => Self::Drawdown,
            Measure::Streak => Self::Streak,
        }
    }
}

impl Along {
    /// The amount that a game most likely asks about.
    pub fn of(game: &Game) -> Self {
        match game {
            _ if game.drawdown.is_some() => Self::Drawdown,
            _ if game.streak.is_some() => Self::Streak,
            _ if game.daily_loss.is_some() => Self::DailyLoss,
            _ if game.start.is_none() => Self::Goal,
            _ => Self::Start,
        }
    }

    fn game_at(self, game: &Game, value: u64) -> Game {
        let mut game = game.clone();
        match (self, &mut game.drawdown, &mut game.daily_loss) {
            (Self::Drawdown, Some(Drawdown::Share(share)), _) => *share = whole(value) / whole(100),
            (Self::Drawdown, drawdown, _) => *drawdown = Some(Drawdown::Amount(whole(value))),
            (Self::DailyLoss, _, Some(daily)) => daily.loss = whole(value),
            (Self::Streak, ..) => game.streak = Some(value),
            (Self::Goal, ..) => game.goal = Some(value),
            _ => game.start = Some(value),
        }
        game
    }

    /// The label, the game's own value, and the largest that makes sense.
    fn axis(self, game: &Game) -> (&'static str, f64, u64) {
        let count = |value: Option<u64>| value.unwrap_or(1) as f64;
        let money = |label, amount: &BigRational| (label, float(amount), MAX_MONEY);
        match (self, &game.drawdown, &game.daily_loss) {
            (Self::Drawdown, Some(Drawdown::Amount(fall)), _) => money("Fall from the peak", fall),
            (Self::Drawdown, Some(Drawdown::Share(share)), _) => (
                "Fall from the peak, in percent",
                float(&(share * whole(100))),
                99,
            ),
            (Self::DailyLoss, _, Some(daily)) => money("Loss in one day", &daily.loss),
            (Self::Streak, ..) => ("Losses in a row", count(game.streak), MAX_MONEY),
            (Self::Goal, ..) => ("Gain to reach", count(game.goal), MAX_MONEY),
            _ => money("Start", &whole(game.wealth())),
        }
    }
}

impl Curve {
    /// Traces the curve through a game whose `odds` are known.
    ///
    /// # Errors
    ///
    /// As for [`odds`](crate::odds()), but each point may take only a fifth of the work.
    pub fn around(
        game: &Game,
        of: Along,
        odds: &Odds,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        if game.goal.is_none() && !game.can_be_ruined() {
            return Err(Error::Invalid("nothing wins or ruins this game".to_owned()));
        }
        // An estimate's work is bounded, so it can afford more points than an exact answer's.
        let patience = if odds.error.is_some() { 2 } else { 1 };
        let (label, at, most) = of.axis(game);
        let widest = match game.goal.filter(|_| of == Along::Start) {
            Some(goal) => goal,
            None => ((2.0 * at) as u64).clamp(10, most),
        };
        // Larger values are more work, so they may be refused where the game's own was not.
        let mut points = match trace(game, of, widest, patience, observer) {
            Err(Error::TooLarge(_)) => trace(game, of, at as u64, patience, observer)?,
            points => points?,
        };
        let (win, ruin) = (odds.win.to_f64(), odds.ruin.to_f64());
        let own = Point { at, win, ruin };
        points.retain(|point| point.at != at);
        points.insert(points.partition_point(|point| point.at < at), own);
        let label = label.to_owned();
        let step = match (of, &game.sizing, &game.drawdown) {
            (Along::Streak, ..) => Some(1.0),
            (_, _, Some(Drawdown::Share(_))) => None,
            (_, Sizing::Flat(bet), _) if !odds.approximation => Some(float(
                &(game.wager.table().map_or(whole(1), Payouts::unit) * bet),
            )),
            _ => None,
        };
        Ok(Self {
            of,
            label,
            points,
            own,
            step,
        })
    }
}

/// The points from 0 to `widest`. Tracing stops after `patience` rounds that were each much work.
fn trace(
    game: &Game,
    of: Along,
    widest: u64,
    mut patience: u8,
    observer: &dyn Observer,
) -> Result<Vec<Point>, Error> {
    // With a bet of 5, starts of 20 to 24 have one chance. Sampling only every fifth start hides the steps.
    let bet = Some(game.base_bet()).filter(|_| of == Along::Start);
    let stride = bet.and_then(|bet| bet.numer().to_u64());
    let stride = stride
        .filter(|stride| (1..=widest / 4).contains(stride))
        .unwrap_or(1);
    let gap = widest.div_ceil(INTERVALS).next_multiple_of(stride);
    let (trials, mut points) = (Trials::new(observer), BTreeMap::new());
    for round in 0..ROUNDS {
        // The widest is the likeliest to be refused, and its work may cover the rest.
        let values: Vec<u64> = match round {
            0 => vec![widest],
            1..=4 => (0..INTERVALS)
                .step_by(16 >> round)
                .map(|index| match stride {
                    1 => index * widest / INTERVALS,
                    _ => (game.wealth() % stride + index * gap).min(widest),
                })
                .collect(),
            _ => (points.iter().zip(points.iter().skip(1)))
                .flat_map(|(left, right)| between(left, right))
                .collect(),
        };
        for value in values {
            let game = of.game_at(game, value);
            if !points.contains_key(&value) && game.check().is_ok() {
                let (win, ruin) = trials.chances(&game)?;
                points.insert(value, [win.to_f64(), ruin.to_f64()]);
            }
        }
        patience -= u8::from(trials.has_laboured() && round > 0);
        if patience == 0 {
            break;
        }
    }
    let point = |(at, [win, ruin]): (u64, [f64; 2])| Point {
        at: at as f64,
        win,
        ruin,
    };
    Ok(points.into_iter().map(point).collect())
}

/// The values that part a jump into quarters.
fn between((&left, before): (&u64, &[f64; 2]), (&right, after): (&u64, &[f64; 2])) -> Vec<u64> {
    let jumps = (0..2).any(|ending| (before[ending] - after[ending]).abs() > MAX_JUMP);
    let quarters = (1..4).map(|index| left + index * (right - left).div_ceil(4));
    quarters.filter(|&value| jumps && value < right).collect()
}
