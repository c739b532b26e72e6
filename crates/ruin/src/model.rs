//! Checking a game, and reducing it to one of the three processes that can be solved.

use heptad_common::text::grouped;
use heptad_common::{Exact, exact, number};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use crate::brownian::Brownian;
use crate::chain::Wanted;
use crate::error::check_range;
use crate::graph::Turn;
use crate::number::Real;
use crate::solution::{Amount, Solution};
use crate::staking::{Position, System};
use crate::walk::Walk;
use crate::{Error, Game, Observer, Payouts, Rate, Staking, Strategy, Wager, WhenShort};

/// Every amount of money is exact as a JSON number.
pub(crate) const MOST_MONEY: u64 = 1_000_000_000_000_000;
const MOST_BETS: u64 = 1_000_000_000_000_000_000;
/// With the next limit, this keeps the exponent of the least chance within 64 bits.
const MOST_STEPS: u64 = 4 * MOST_MONEY;
const MOST_DIGITS: u32 = 100;

/// A checked game, without its limit on bets.
#[derive(Debug, Clone)]
pub(crate) enum Model {
    /// No bet is made.
    Over {
        won: bool,
    },
    Walk(Walk),
    Staking(System, Position),
    Brownian(Brownian),
}

impl Model {
    pub(crate) fn of(game: &Game) -> Result<Self, Error> {
        check_range("the start", game.start, 0, MOST_MONEY)?;
        check_range("the limit on bets", game.within.unwrap_or(0), 0, MOST_BETS)?;
        if let Some(goal) = game.goal {
            check_range("the goal", goal, 1, MOST_MONEY)?;
            // A payout can carry the wealth past the goal, so there such a start is a game just won.
            if game.start > goal && !matches!(game.wager, Wager::Payouts(_)) {
                return Err(Error::Invalid(format!(
                    "the start, {}, is above the goal, {}; the goal is the total wealth to reach, \
                     so to gain {1} make it {}",
                    grouped(game.start),
                    grouped(goal),
                    grouped(game.start + goal)
                )));
            }
        }
        match &game.wager {
            Wager::EvenMoney(chance, staking) => Self::even_money(game, chance, staking),
            Wager::Payouts(payouts) => Self::payouts(game, payouts),
            Wager::Rate(rate) => Self::rate(game, rate),
        }
    }

    fn even_money(game: &Game, chance: &BigRational, staking: &Staking) -> Result<Self, Error> {
        check_chance(chance)?;
        check_staking(game, staking)?;
        let Staking {
            mut strategy,
            bet,
            max_bet,
            when_short,
        } = *staking;
        if strategy == Strategy::Martingale && max_bet == Some(bet) {
            strategy = Strategy::Flat;
        }
        let system = System {
            chance: chance.clone(),
            strategy,
            bet,
            max_bet: max_bet.unwrap_or(u64::MAX),
            when_short,
            goal: game.goal.unwrap_or(u64::MAX),
        };
        let position = match system.open(game.start) {
            Turn::Bet(position) => position,
            over => {
                return Ok(Self::Over {
                    won: over == Turn::Won,
                });
            }
        };
        let is_ever_short = when_short == WhenShort::AllIn && !game.start.is_multiple_of(bet);
        if strategy == Strategy::Flat && !is_ever_short {
            let outcomes = [(-1, BigRational::one() - chance), (1, chance.clone())];
            let (steps, chances) = outcomes
                .into_iter()
                .filter(|(_, chance)| !chance.is_zero())
                .unzip();
            return Ok(Self::Walk(Walk {
                steps,
                chances,
                unit: bet.into(),
                below: game.start / bet - 1,
                above: game.goal.map(|goal| (goal - game.start).div_ceil(bet) - 1),
            }));
        }
        if game.goal.is_none() {
            check_range(
                "with no goal, the limit on bets",
                game.within.unwrap_or(0),
                0,
                MOST_BETS / bet,
            )?;
        }
        Ok(Self::Staking(system, position))
    }

    /// The unit is the largest amount of which every gain is a whole multiple.
    fn payouts(game: &Game, payouts: &Payouts) -> Result<Self, Error> {
        let (gains, chances): (Vec<_>, Vec<_>) = payouts.outcomes().unzip();
        let unit = BigRational::new(
            gains
                .iter()
                .fold(BigInt::zero(), |common, gain| common.gcd(gain.numer())),
            gains
                .iter()
                .fold(BigInt::one(), |common, gain| common.lcm(gain.denom())),
        );
        let spare = BigRational::from_integer(game.start.into()) + gains[0];
        let won = game.goal.is_some_and(|goal| game.start >= goal);
        if won || spare.is_negative() {
            return Ok(Self::Over { won });
        }
        let whole = |steps: BigRational| {
            let steps = steps
                .to_integer()
                .to_i64()
                .filter(|steps| steps.unsigned_abs() <= MOST_STEPS);
            steps.ok_or_else(|| {
                Error::TooLarge(format!(
                    "the gains go in steps of {}, and the game spans more than {} of them; round \
                     the gains, or give smaller amounts",
                    shown(&unit),
                    grouped(MOST_STEPS)
                ))
            })
        };
        let to_goal = game
            .goal
            .map(|goal| BigRational::from_integer((goal - game.start).into()));
        Ok(Self::Walk(Walk {
            steps: gains
                .iter()
                .map(|&gain| whole(gain / &unit))
                .collect::<Result<_, _>>()?,
            chances: chances.into_iter().cloned().collect(),
            below: whole((spare / &unit).floor())? as u64,
            above: to_goal
                .map(|gap| whole((gap / &unit).ceil()))
                .transpose()?
                .map(|steps| steps as u64 - 1),
            unit: Real::from(&unit),
        }))
    }

    fn rate(game: &Game, Rate { mean, std_dev, per }: &Rate) -> Result<Self, Error> {
        check_range(
            "the number of bets that the rate covers",
            *per,
            1,
            MOST_BETS,
        )?;
        check_digits("the rate", mean)?;
        check_digits("the standard deviation", std_dev)?;
        if !std_dev.is_positive() {
            return Err(Error::Invalid(format!(
                "the standard deviation is {}; it must be above 0",
                shown(std_dev)
            )));
        }
        if game.start == 0 || game.goal == Some(game.start) {
            return Ok(Self::Over {
                won: game.start > 0,
            });
        }
        Ok(Self::Brownian(Brownian {
            drift: Real::from(mean) / *per,
            variance: Real::from(std_dev) * std_dev / *per,
            start: game.start,
            goal: game.goal,
        }))
    }

    pub(crate) fn solve(
        &self,
        within: Option<u64>,
        wanted: Wanted,
        observer: &dyn Observer,
    ) -> Result<Solution, Error> {
        match self {
            Self::Over { won } => Ok(without_a_bet(*won, within.is_some())),
            Self::Walk(walk) => walk.solve(within, wanted, observer),
            Self::Staking(system, start) => system.solve(*start, within, wanted, observer),
            Self::Brownian(motion) => motion.solve(within),
        }
    }
}

fn without_a_bet(won: bool, is_limited: bool) -> Solution {
    let zero_if = |is_defined: bool| Amount::from(is_defined.then(|| Real::from(0)));
    Solution {
        win: u64::from(won).into(),
        ruin: u64::from(!won).into(),
        gain: zero_if(true),
        bets: zero_if(!is_limited),
        variance_bets: zero_if(!is_limited),
        bets_given_win: zero_if(!is_limited && won),
        bets_given_ruin: zero_if(!is_limited && !won),
        staked: zero_if(!is_limited),
        work: 0.0,
    }
}

impl Wager {
    /// The mean gain of one bet; at even money, of each unit staked.
    pub(crate) fn edge(&self) -> Real {
        match self {
            Self::EvenMoney(chance, _) => Real::from(chance) * 2 - 1,
            Self::Payouts(payouts) => {
                Real::Fraction(payouts.outcomes().map(|(gain, chance)| gain * chance).sum())
            }
            Self::Rate(rate) => Real::from(&rate.mean) / rate.per,
        }
    }
}

fn check_staking(game: &Game, staking: &Staking) -> Result<(), Error> {
    let Staking {
        strategy,
        bet,
        max_bet,
        when_short,
    } = *staking;
    check_range("the bet", bet, 1, MOST_MONEY)?;
    check_range("the table limit", max_bet.unwrap_or(bet), bet, MOST_MONEY)?;
    let is_endless = game.goal.is_none() && game.within.is_none();
    let fault = match (strategy, when_short) {
        (Strategy::Bold, _) if game.goal.is_none() => {
            "bold play stakes what reaches the goal; give a goal"
        }
        (Strategy::Bold, _) if bet != 1 || when_short == WhenShort::Stop => {
            "bold play picks its own stakes; give it no base bet and no rule for being short"
        }
        (Strategy::Martingale, _) if is_endless => {
            "a martingale needs a goal or a limit on the bets; give one"
        }
        (Strategy::Flat, WhenShort::AllIn) if is_endless => {
            "going all in when short needs a goal or a limit on the bets; give one"
        }
        _ => return Ok(()),
    };
    Err(Error::Invalid(fault.to_owned()))
}

pub(crate) fn check_chance(chance: &BigRational) -> Result<(), Error> {
    if chance.is_negative() || *chance > BigRational::one() {
        return Err(Error::Invalid(format!(
            "{} is no chance; it must be from 0 to 1",
            shown(chance)
        )));
    }
    check_digits("a chance", chance)
}

pub(crate) fn check_digits(name: &str, value: &BigRational) -> Result<(), Error> {
    let most = BigInt::from(10).pow(MOST_DIGITS);
    if value.numer().abs() <= most && *value.denom() <= most {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "{name}, about {}, has more than {MOST_DIGITS} digits as a fraction; give a rounder value",
        exact::significant(&value.clone().into(), 6)
    )))
}

/// A number for a message: a decimal if a short one is exact, or else a fraction.
pub(crate) fn shown(value: &BigRational) -> String {
    let whole = Exact::from(value.clone());
    let decimal = exact::significant(&whole, 15);
    let is_exact = number::rational(&decimal.replace(',', "")).is_ok_and(|read| read == *value);
    if is_exact { decimal } else { whole.to_string() }
}
