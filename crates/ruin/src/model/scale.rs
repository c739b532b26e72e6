//! The whole steps that a game's wealth is counted in.

use heptad_common::text::grouped;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::fraction::Fraction;
use crate::error::shown;
use crate::game::{MAX_MONEY, Outcome, common_unit};
use crate::number::Real;
use crate::{Error, Game};

/// With the limit on digits, this keeps the exponent of the least chance within 64 bits.
const MAX_STEPS: u64 = 4 * MAX_MONEY;

pub(crate) enum Scale {
    /// Each step is this much money.
    Money(BigRational),
    /// The steps multiply this start.
    Log(Box<Fraction>, BigRational),
}

impl Scale {
    /// The scale of a game of single bets, and the step of each outcome for a stake of `bet`.
    pub(super) fn of(
        game: &Game,
        outcomes: &[Outcome],
        bet: &BigRational,
    ) -> Result<(Self, Vec<i64>), Error> {
        let gains = outcomes.iter().map(|outcome| &outcome.gain);
        if let Some(share) = game.fraction() {
            let factors: Vec<_> = gains.map(|gain| gain * share + BigInt::one()).collect();
            // A rule that needs the wealth in money needs true logarithms, not just their order.
            let fraction = if game.has_stops_in_money() || game.trail_until.is_some() {
                Fraction::rounded(&factors)
            } else {
                Fraction::new(&factors, game.within)?
            };
            // With no start, gains are for each unit of wealth.
            let (steps, start) = (fraction.steps.clone(), BigInt::from(game.wealth().max(1)));
            return Ok((Self::Log(fraction.into(), start.into()), steps));
        }
        let scale = Self::Money(common_unit(gains.clone()) * bet);
        let steps = gains.map(|gain| scale.rising_to(&(gain * bet)));
        let steps = steps.collect::<Result<_, _>>()?;
        Ok((scale, steps))
    }

    /// The least position with at least this gain.
    pub(super) fn rising_to(&self, gain: &BigRational) -> Result<i64, Error> {
        self.reaching(gain, 1)
    }

    /// The greatest position with at most this gain.
    pub(super) fn falling_to(&self, gain: &BigRational) -> Result<i64, Error> {
        self.reaching(gain, -1)
    }

    fn reaching(&self, gain: &BigRational, sign: i8) -> Result<i64, Error> {
        let position = match self {
            Self::Money(unit) if sign > 0 => (gain / unit).ceil().to_i64(),
            Self::Money(unit) => (gain / unit).floor().to_i64(),
            Self::Log(fraction, start) => {
                (fraction.reaching(&(gain / start + BigInt::one()), sign)).to_i64()
            }
        };
        let position = position.filter(|position| position.unsigned_abs() <= MAX_STEPS);
        position.ok_or_else(|| {
            Error::TooLarge(match self {
                Self::Money(unit) => format!(
                    "the gains go in steps of {}, and the game spans more than {} of them; give \
                     smaller amounts",
                    shown(unit),
                    grouped(MAX_STEPS)
                ),
                Self::Log(..) => {
                    "the game spans too many stakes to follow; give a larger fraction \
                                  or a limit on the bets"
                        .to_owned()
                }
            })
        })
    }

    /// The gain at a position.
    pub(crate) fn gain(&self, position: i128) -> Real {
        match self {
            Self::Money(unit) => Real::Fraction(unit * BigInt::from(position)),
            Self::Log(fraction, start) => (fraction.multiple(position) - 1) * start,
        }
    }

    /// The same in floats, for every position.
    pub(crate) fn rough_gains(&self) -> impl Fn(f64) -> f64 + Send + Sync + use<> {
        let (unit, ln_step) = match self {
            Self::Money(unit) => (Real::from(unit).to_f64(), None),
            Self::Log(fraction, start) => (Real::from(start).to_f64(), Some(fraction.ln_step)),
        };
        move |position| ln_step.map_or(position, |ln_step| libm::expm1(position * ln_step)) * unit
    }

    /// About the position of a gain.
    pub(crate) fn rough_position(&self, gain: &BigRational) -> f64 {
        match self {
            Self::Money(unit) => Real::Fraction(gain / unit).to_f64(),
            Self::Log(fraction, start) => {
                libm::log1p(Real::Fraction(gain / start).to_f64().max(-1.0)) / fraction.ln_step
            }
        }
    }

    /// For a player who stakes a fraction, the logarithm of the factor in a step.
    pub(crate) fn ln_step(&self) -> Option<f64> {
        match self {
            Self::Money(_) => None,
            Self::Log(fraction, _) => Some(fraction.ln_step),
        }
    }

    /// Whether each position stands for one wealth exactly.
    pub(crate) fn is_exact(&self) -> bool {
        !matches!(self, Self::Log(fraction, _) if !fraction.is_exact())
    }
}
