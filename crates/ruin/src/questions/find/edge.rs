//! The least chance or win rate that keeps to a risk, by the bankroll's search on a fine grid.

use std::ops::RangeInclusive;

use num_rational::BigRational;
use num_traits::{Pow, Signed};

use super::{Safe, Search};
use crate::game::whole;
use crate::words::{float, leading_power};
use crate::{Error, Game, Payouts, Rate, Wager};

/// The grid has this many steps, which gives nine digits.
const STEPS: u64 = 1_000_000_000;
/// A win rate is sought among these powers of ten times its deviation.
const POWERS: RangeInclusive<i32> = -15..=15;

impl Search<'_> {
    /// The game with this win rate, or else this chance of winning.
    pub(super) fn with_edge(&self, value: &BigRational) -> Game {
        let mut game = self.game.clone();
        game.wager = match (&game.wager, &game.wager.outcomes()[..]) {
            (Wager::Rate(rate), _) => Wager::Rate(Rate {
                mean: value.clone(),
                ..rate.clone()
            }),
            (Wager::Payouts(table), [(loss, _), (win, _)]) => {
                let outcomes = [
                    (win.clone(), value.clone()),
                    (loss.clone(), whole(1) - value),
                ];
                // A certain win makes no table, and comes only from rounding a figure for show.
                Wager::Payouts(Payouts::new(outcomes).unwrap_or_else(|_| table.clone()))
            }
            _ => Wager::even_money(value.clone()),
        };
        game
    }

    /// The least safe of the values `least + unit × n`, for n up to `most`.
    fn least_safe(
        &self,
        [least, unit]: [BigRational; 2],
        guess: u64,
        most: u64,
    ) -> Result<Option<Safe>, Error> {
        let value = |steps: u64| &least + &unit * whole(steps);
        let game = |steps: u64| self.with_edge(&value(steps));
        let found = self.trials.least_safe(&game, 0..=most, guess, self.risk)?;
        Ok(found.map(|(steps, answer)| (value(steps), game(steps), answer)))
    }

    pub(super) fn least_chance(&self) -> Result<Option<Safe>, Error> {
        let break_even = match (&self.game.wager, &self.game.wager.outcomes()[..]) {
            (Wager::EvenMoney(_), _) => 0.5,
            (Wager::Payouts(_), [(loss, _), (win, _)]) if win.is_positive() => {
                float(&(loss / (loss - win)))
            }
            _ => {
                return Err(Error::Invalid(
                    "only a bet with one gain and one loss has a chance of winning to find; give \
                     `odds`, or nothing for even money"
                        .to_owned(),
                ));
            }
        };
        // A chance just above break-even makes the longest games, so the search starts clear of it.
        let guess = (break_even + break_even.min(1.0 - break_even) / 8.0) * STEPS as f64;
        self.least_safe([whole(0), whole(STEPS).recip()], guess as u64, STEPS - 1)
    }

    /// Brackets the rate between 0 and a power of ten of either sign, and then closes in.
    pub(super) fn least_rate(&self) -> Result<Option<Safe>, Error> {
        let Wager::Rate(rate) = &self.game.wager else {
            return Err(Error::Invalid(
                "a win rate needs its standard deviation; add `sd`".into(),
            ));
        };
        let may_lose = self.is_safe(&self.with_edge(&whole(0)))?;
        for power in POWERS {
            let size = leading_power(&rate.std_dev) * Pow::pow(whole(10), power);
            let far = if may_lose { -&size } else { size.clone() };
            if self.is_safe(&self.with_edge(&far))? != may_lose {
                return self.least_safe([far.min(whole(0)), size / whole(STEPS)], STEPS, STEPS);
            }
        }
        if may_lose {
            return Err(Self::every_value_is_safe("win rate"));
        }
        Ok(None)
    }
}
