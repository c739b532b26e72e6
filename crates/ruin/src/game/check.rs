//! Whether a game makes sense.

use heptad_common::text::grouped;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::{
    Accuracy, Drawdown, Game, Ladder, MAX_BETS, MAX_MONEY, MAX_RUN, Rungs, Sizing, Wager,
    WhenShort, whole,
};
use crate::error::{Error, check_chance, check_digits, check_range, shown};

const MAX_RUNGS: u64 = 1000;

impl Game {
    /// Checks, without solving it, that the game makes sense. Every question does this first.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or two parts of the game do not combine.
    pub fn check(&self) -> Result<(), Error> {
        self.wager.check()?;
        self.check_ends()?;
        self.check_drawdown()?;
        if let Accuracy::Step(size) = &self.accuracy {
            step(self, size)?;
        }
        match &self.sizing {
            Sizing::Flat(bet) => amount("the bet", bet),
            Sizing::Ladder(ladder) => self.check_ladder(ladder),
            Sizing::Bold { max_bet } => self.check_bold(max_bet.as_ref()),
            Sizing::Fraction(fraction) => self.check_fraction(fraction),
        }
    }

    fn is_rate(&self) -> bool {
        matches!(self.wager, Wager::Rate(_))
    }

    fn check_ends(&self) -> Result<(), Error> {
        check_range("the start", self.wealth(), 0, MAX_MONEY)?;
        check_range("the limit on bets", self.within.unwrap_or(0), 0, MAX_BETS)?;
        check_range("the goal", self.goal.unwrap_or(1), 1, MAX_MONEY)?;
        check_range("the streak", self.streak.unwrap_or(1), 1, MAX_RUN)?;
        if let (Some(start), Some(goal)) = (self.start, self.goal)
            && start > goal
        {
            return Err(Error::Invalid(format!(
                "the start, {}, is above the goal, {}; the goal is the total wealth to reach, so \
                 to gain {1} make it {}",
                grouped(start),
                grouped(goal),
                grouped(start + goal)
            ))
            .mended_by("the total that was probably meant", "--goal", start + goal));
        }
        if let Some(floor) = &self.floor {
            refuse(floor.is_negative(), "the floor must be 0 or more")?;
            if floor.is_positive() {
                amount("the floor", floor)?;
            }
            refuse(
                self.goal.is_some_and(|goal| *floor >= whole(goal)),
                "the floor is not below the goal; lower `floor` or raise `goal`",
            )?;
        }
        refuse(
            self.is_rate() && self.streak.is_some(),
            "a win rate has no single wins and losses to make a streak; give the bet's chances, \
             or ask about `drawdown`",
        )?;
        if let Some(daily) = &self.daily_loss {
            check_range("the number of bets a day", daily.per_day, 1, MAX_RUN)?;
            amount("the daily loss", &daily.loss)?;
            refuse(
                self.is_rate(),
                "`daily_loss` counts single bets, and a win rate has none; give the bet's chances",
            )?;
        }
        if self.start.is_some() {
            return Ok(());
        }
        refuse(
            self.floor.is_some() || self.trail_until.is_some(),
            "`floor` and `trail_until` are levels of wealth, so they need a start; add `start`",
        )?;
        refuse(
            self.is_endless() && !self.has_stops(),
            "nothing ends this game; add `start`, `goal`, `within`, `drawdown` or `streak`",
        )
    }

    fn check_drawdown(&self) -> Result<(), Error> {
        match &self.drawdown {
            None => refuse(
                self.trail_until.is_some(),
                "`trail_until` caps the peak of a drawdown; add `drawdown`",
            )?,
            Some(Drawdown::Amount(fall)) => {
                amount("the drawdown", fall)?;
                refuse(
                    self.is_rate() && self.fraction().is_some(),
                    "for a fraction staked at a win rate, the drawdown is a share of the peak; \
                     write it as in `drawdown` 20%",
                )?;
            }
            Some(Drawdown::Share(share)) => {
                amount("the drawdown", share)?;
                refuse(
                    *share >= BigRational::one(),
                    "a fall of 100% of the peak leaves nothing; give a `drawdown` below 100%",
                )?;
                refuse(
                    self.start.is_none() && self.fraction().is_none(),
                    "a share of the peak needs a start; add `start`, or give `drawdown` as an \
                     amount of money",
                )?;
            }
        }
        (self.trail_until.iter())
            .try_for_each(|&cap| check_range("`trail_until`", cap, self.wealth(), MAX_MONEY))
    }

    fn check_bold(&self, max_bet: Option<&BigRational>) -> Result<(), Error> {
        max_bet.map_or(Ok(()), |limit| amount("the table limit", limit))?;
        refuse(
            self.wager.even_chance().is_none(),
            "`strategy` bold is for even money; on this bet, try a larger `bet` or another strategy",
        )?;
        refuse(
            self.goal.is_none(),
            "bold play stakes what reaches the goal; add `goal`",
        )?;
        refuse(
            self.start.is_none(),
            "bold play stakes what the player has; add `start`",
        )
    }

    fn check_ladder(&self, ladder: &Ladder) -> Result<(), Error> {
        amount("the bet", &ladder.bet)?;
        if let Some(limit) = &ladder.max_bet {
            amount("the table limit", limit)?;
            if *limit < ladder.bet {
                return Err(Error::Invalid(format!(
                    "the table limit is {}, below the bet of {}; raise `max_bet` or lower `bet`",
                    shown(limit),
                    shown(&ladder.bet)
                )));
            }
        }
        if let Rungs::Listed(rungs) = &ladder.rungs {
            check_range("the number of stakes", rungs.len() as u64, 1, MAX_RUNGS)?;
            for &rung in rungs {
                amount("a stake", &(&ladder.bet * whole(rung)))?;
            }
        }
        refuse(
            self.is_rate(),
            "a win rate has no single wins and losses to move a stake; give the bet's chances",
        )?;
        refuse(
            self.when_short() == WhenShort::AllIn && self.wager.even_chance().is_none(),
            "only a bet at even money can go all in; leave out `when_short`",
        )?;
        refuse(
            self.is_endless(),
            "a staking system needs a goal or a limit on the bets; add `goal` or `within`",
        )?;
        refuse(
            self.start.is_none() && self.within.is_none() && self.drawdown.is_none(),
            "with money that never runs out, a staking system may go on for ever; add `start` or \
             `within`",
        )
    }

    fn check_fraction(&self, fraction: &BigRational) -> Result<(), Error> {
        amount("the fraction", fraction)?;
        let worst_loss = self.wager.worst_loss();
        if fraction * &worst_loss >= BigRational::one() {
            return Err(Error::Invalid(format!(
                "staking {} of the wealth could lose all of it in one bet; give a `fraction` below {}",
                shown(fraction),
                shown(&worst_loss.recip())
            )));
        }
        refuse(
            self.start.is_none() && (self.goal.is_some() || self.has_stops_in_money()),
            "the stake is a share of the wealth, so a limit in money needs a start; add `start`",
        )?;
        refuse(
            self.is_endless() && !self.can_be_ruined(),
            "staking a fraction never loses everything, so nothing ends this game; add `floor` \
             above 0, `drawdown`, `goal` or `within`",
        )
    }

    /// Whether a fall from the peak or from the day's opening is limited to an amount of money.
    pub(crate) fn has_stops_in_money(&self) -> bool {
        self.daily_loss.is_some() || matches!(self.drawdown, Some(Drawdown::Amount(_)))
    }
}

/// Checks that a game's gains can be rounded to this step.
pub(super) fn step(game: &Game, step: &BigRational) -> Result<(), Error> {
    amount("the step to round to", step)?;
    refuse(
        game.is_rate(),
        "a win rate has no single gains to round; leave out `round`",
    )?;
    refuse(
        game.fraction().is_some(),
        "the gains are shares of the wealth, so they lie on no step; leave out `round`",
    )
}

impl Wager {
    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            Self::EvenMoney(chance) => check_chance(chance),
            Self::Payouts(_) | Self::Results(_) => Ok(()),
            Self::Rate(rate) => {
                let covered = "the number of bets that the rate covers";
                check_range(covered, rate.per, 1, MAX_BETS)?;
                check_digits("the rate", &rate.mean)?;
                positive("the standard deviation", &rate.std_dev)
            }
        }
    }
}

fn positive(name: &str, value: &BigRational) -> Result<(), Error> {
    check_digits(name, value)?;
    if value.is_positive() {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "{name} is {}; it must be above 0",
        shown(value)
    )))
}

/// Checks an amount of money that need not be whole.
fn amount(name: &str, value: &BigRational) -> Result<(), Error> {
    positive(name, value)?;
    if *value <= whole(MAX_MONEY) {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "{name} is {}; it must be at most {}",
        shown(value),
        grouped(MAX_MONEY)
    )))
}

fn refuse(is_at_fault: bool, message: &str) -> Result<(), Error> {
    if is_at_fault {
        return Err(Error::Invalid(message.to_owned()));
    }
    Ok(())
}
