//! The largest bet, or the least chance or win rate, that keeps the chance of ruin within a risk.

use heptad_common::text::{grouped, significant};
use heptad_common::{Note, report};
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};
use serde::Serialize;

use super::bankroll::bound;
use crate::answer::{self, Answer, Trials};
use crate::error::check_chance;
use crate::game::{MAX_MONEY, whole};
use crate::words::{self, float};
use crate::{Drawdown, Error, Game, Observer, Odds, Payouts, Rate, Sizing, Wager};

/// A chance is found as a whole number of these parts.
const CHANCE_PARTS: u64 = 1_000_000_000;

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
    let digits = if odds.error.is_some() { 3 } else { 4 };
    let answer = match (unknown, &game.wager) {
        (Unknown::Bet, Wager::Results(_) | Wager::Rate(_)) => format!(
            "Bet up to {} times the size that your figures are for, to keep {bound}.",
            about(grouped(&value))
        ),
        (Unknown::Bet, _) => format!("Any bet up to {} keeps {bound}.", about(grouped(&value))),
        (Unknown::Chance, _) => format!(
            "A chance of {} to win each bet is the least that keeps {bound}.",
            about(rounded_up(&(&value * whole(100)), digits) + "%")
        ),
        (Unknown::Rate, _) => format!(
            "A win rate of {} is the least that keeps {bound}.",
            about(rounded_up(&value, digits))
        ),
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
fn rounded_up(value: &BigRational, digits: usize) -> String {
    if value.is_zero() {
        return "0".to_owned();
    }
    let unit = leading_power(value) / whole(10_u64.pow(digits as u32 - 1));
    significant(float(&((value / &unit).ceil() * unit)), digits)
}

/// The largest power of ten that is at most the size of `value`.
fn leading_power(value: &BigRational) -> BigRational {
    Pow::pow(whole(10), libm::log10(float(value).abs()).floor() as i32)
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
            let answer = format!("Not even a bet of 1 keeps {bound}: its risk is {ruin}.{remedy}");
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

    /// The least safe of the values `least + unit × n`, for n up to `most`.
    fn least_safe(
        &self,
        wager: &dyn Fn(&BigRational) -> Wager,
        [least, unit]: [BigRational; 2],
        [guess, most]: [u64; 2],
    ) -> Result<Option<Safe>, Error> {
        let value = |steps: u64| &least + &unit * whole(steps);
        let game = |steps: u64| self.with_wager(wager(&value(steps)));
        let found = self.trials.least_safe(&game, 0..=most, guess, self.risk)?;
        Ok(found.map(|(steps, answer)| (value(steps), game(steps), answer)))
    }

    fn with_wager(&self, wager: Wager) -> Game {
        let mut game = self.game.clone();
        game.wager = wager;
        game
    }

    fn least_chance(&self) -> Result<Option<Safe>, Error> {
        let [loss, win] = match (&self.game.wager, &self.game.wager.outcomes()[..]) {
            (Wager::EvenMoney(_), _) => [-whole(1), whole(1)],
            (Wager::Payouts(_), [(loss, _), (win, _)]) if win.is_positive() => {
                [loss.clone(), win.clone()]
            }
            _ => {
                return Err(Error::Invalid(
                    "only a bet with one gain and one loss has a chance of winning to find; give \
                     `odds`, or nothing for even money"
                        .to_owned(),
                ));
            }
        };
        let wager = |chance: &BigRational| match self.game.wager {
            Wager::EvenMoney(_) => Wager::even_money(chance.clone()),
            _ => {
                let outcomes = [
                    (win.clone(), chance.clone()),
                    (loss.clone(), whole(1) - chance),
                ];
                Wager::Payouts(Payouts::new(outcomes).expect("both outcomes are possible"))
            }
        };
        // A chance just above break-even makes the longest games, so the search starts clear of it.
        let break_even = float(&(&loss / (&loss - &win)));
        let guess = break_even + break_even.min(1.0 - break_even) / 8.0;
        let unit = whole(CHANCE_PARTS).recip();
        let steps = [(guess * CHANCE_PARTS as f64) as u64, CHANCE_PARTS - 2];
        match self.least_safe(&wager, [unit.clone(), unit.clone()], steps)? {
            Some((least, ..)) if least == unit => Err(Self::every_value_is_safe("chance")),
            found => Ok(found),
        }
    }

    /// Brackets the rate between powers of ten, and then finds it to nine digits.
    fn least_rate(&self) -> Result<Option<Safe>, Error> {
        const POWERS: std::ops::RangeInclusive<i32> = -15..=15;
        const STEPS: u64 = 1_000_000_000;
        let Wager::Rate(rate) = &self.game.wager else {
            return Err(Error::Invalid(
                "a win rate needs its standard deviation; add `sd`".into(),
            ));
        };
        let wager = |mean: &BigRational| {
            Wager::Rate(Rate::new(mean.clone(), rate.std_dev.clone(), rate.per))
        };
        let may_lose = self.is_safe(&self.with_wager(wager(&whole(0))))?;
        for power in POWERS {
            let size = leading_power(&rate.std_dev) * Pow::pow(whole(10), power);
            let far = if may_lose { -&size } else { size.clone() };
            if self.is_safe(&self.with_wager(wager(&far)))? != may_lose {
                let grid = [far.min(whole(0)), size / whole(STEPS)];
                return self.least_safe(&wager, grid, [STEPS, STEPS]);
            }
        }
        if may_lose {
            Err(Self::every_value_is_safe("win rate"))
        } else {
            Ok(None)
        }
    }

    fn betting(&self, bet: u64) -> Game {
        let mut game = self.game.clone();
        match &mut game.sizing {
            Sizing::Ladder(ladder) => ladder.bet = whole(bet),
            Sizing::Fraction(multiple) => *multiple = whole(bet),
            sizing => *sizing = Sizing::Flat(whole(bet)),
        }
        game
    }

    /// With a goal, a larger bet can be safer than a smaller one, so a plain bisection could pass
    /// over a risky bet. Instead, whole ranges of bets are shown to be safe, from 1 up.
    fn largest_bet(&self) -> Result<Option<Safe>, Error> {
        let limit = match &self.game.sizing {
            Sizing::Flat(_) => None,
            Sizing::Fraction(_) if matches!(&self.game.wager, Wager::Results(it) if it.compounds()) => {
                None
            }
            Sizing::Ladder(ladder) => ladder.max_bet.as_ref().and_then(|it| it.floor().to_u64()),
            _ => {
                return Err(Error::Invalid(
                    "these stakes follow the wealth, so there is no bet to find; leave out \
                     `fraction` or a bold `strategy`"
                        .to_owned(),
                ));
            }
        };
        let most = limit.unwrap_or(MAX_MONEY).max(1);
        let (mut low, mut high) = (1, self.reckless_bet().min(most));
        let bet = loop {
            match self.first_risky(low, high)? {
                Some(1) => return Ok(None),
                Some(risky) => break risky - 1,
                None if high < most => (low, high) = (high + 1, (16 * high).min(most)),
                None => break limit.ok_or_else(|| Self::every_value_is_safe("bet"))?,
            }
        };
        let game = self.betting(bet);
        let answer = answer::odds(&game, self.observer)?;
        Ok(Some((whole(bet), game, answer)))
    }

    /// About the bet whose worst loss ruins at once, which is seldom safe.
    fn reckless_bet(&self) -> u64 {
        let room = match &self.game.drawdown {
            Some(Drawdown::Amount(fall)) => fall.clone(),
            _ => whole(self.game.wealth()),
        };
        let loss = self.game.wager.worst_loss().max(whole(1));
        (room / loss).ceil().to_u64().unwrap_or(1).max(1)
    }

    /// The least bet from `low` to `high` that passes the risk.
    fn first_risky(&self, low: u64, high: u64) -> Result<Option<u64>, Error> {
        if low == high {
            let game = self.betting(low);
            // A multiple of returns that could lose everything at once is no game.
            let is_safe = (low == 1 || game.check().is_ok()) && self.is_safe(&game)?;
            return Ok((!is_safe).then_some(low));
        }
        match self.riskiest(low, high).map(|bound| self.is_safe(&bound)) {
            Some(Ok(true)) => return Ok(None),
            Some(Err(Error::Stopped)) => return Err(Error::Stopped),
            _ => {}
        }
        let middle = low + (high - low) / 2;
        match self.first_risky(low, middle)? {
            None => self.first_risky(middle + 1, high),
            risky => Ok(risky),
        }
    }

    /// A game at least as risky as each bet from `low` to `high`, if one is known. Counted in bets,
    /// ruin is nearest for the highest bet, and the goal and the cap on the peak are farthest for
    /// the lowest. A ladder's top rung also depends on its table limit and its goal, so it has none.
    fn riskiest(&self, low: u64, high: u64) -> Option<Game> {
        let mut game = self.betting(high);
        let is_scaled = match &game.sizing {
            Sizing::Ladder(ladder) => ladder.max_bet.is_none() && game.goal.is_none(),
            _ => game.fraction().is_none(),
        };
        let start = game.start.unwrap_or(0);
        for level in [&mut game.goal, &mut game.trail_until]
            .into_iter()
            .flatten()
        {
            let distance = u128::from(level.saturating_sub(start)) * u128::from(high);
            *level = start.checked_add(distance.div_ceil(low.into()).try_into().ok()?)?;
        }
        (is_scaled && game.check().is_ok()).then_some(game)
    }
}
