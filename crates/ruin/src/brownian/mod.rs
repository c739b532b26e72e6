//! A win rate and its spread, modelled as Brownian motion with drift.
//!
//! With mean m and variance v a bet, the gain X after t bets is normal with mean mt and variance vt.
//! Everything here follows from the fact that exp(−2mX/v) keeps its mean, as (q/p)^X does for a
//! coin. For a player who stakes a fraction F, X is the logarithm of the wealth over the start, and
//! has mean Fm − F²v/2 and variance F²v a bet.

mod barriers;
mod drawdown;
mod normal;

use num_rational::BigRational;
use num_traits::One;

use crate::number::Real;
use crate::solve::solution::Solution;
use crate::{Drawdown, Error, Game, Rate, RuinLine};

/// Keeps the exponents of all chances within 64 bits.
const MAX_EXPONENT: f64 = 1e16;
/// Twelve digits need 40 bits, the largest exponents take 54 more, and the rest may cancel.
const BASE_BITS: usize = 256;

/// A position that starts at 0 and moves continuously, until it meets a barrier or a drawdown.
#[derive(Debug, Clone)]
pub(crate) struct Brownian {
    /// The mean and the variance of one bet, as fractions.
    pub(crate) drift: Real,
    pub(crate) variance: Real,
    /// The distances to ruin and to the goal, and of a ruinous fall from the peak. All are above 0.
    /// There is no barrier below if the drawdown always comes first.
    pub(crate) below: Option<Real>,
    pub(crate) above: Option<Real>,
    pub(crate) drawdown: Option<Real>,
    /// The ruinous fall grows by this share of each rise of the peak.
    pub(crate) drawdown_share: f64,
    /// The position above which the peak does not rise.
    pub(crate) highest_peak: Option<Real>,
    /// Whether the position is the logarithm of the wealth over the start, or else the gain.
    pub(crate) is_log: bool,
    start: Option<u64>,
    /// The precision to work in.
    bits: usize,
}

impl Brownian {
    /// The motion of a checked game at this rate, which is not over at the start.
    pub(crate) fn of(game: &Game, rate: &Rate) -> Self {
        let is_log = game.fraction().is_some();
        let stake = game.fraction().cloned().unwrap_or_else(|| game.base_bet());
        let variance = Real::from(&rate.variance()) * &stake * &stake;
        let mean = Real::from(&game.wager.mean()) * &stake;
        let drift = if is_log { mean - &variance / 2 } else { mean };
        // A drift near 0 cancels with its square.
        let bits = BASE_BITS + 2 * drift.size_in_bits() + 2 * variance.size_in_bits();
        let distance = |low: Real, high: Real| {
            if is_log {
                (high / low).ln(bits)
            } else {
                high - low
            }
        };
        let (start, floor) = (game.wealth(), game.floor.clone().unwrap_or_default());
        let up_to = |wealth: u64| distance(start.into(), wealth.into());
        let (drawdown, drawdown_share) = match &game.drawdown {
            None => (None, 0.0),
            Some(Drawdown::Amount(fall)) => (Some(fall.into()), 0.0),
            Some(Drawdown::Share(share)) if is_log => {
                let kept = BigRational::one() - share;
                (Some(distance((&kept).into(), 1.into())), 0.0)
            }
            Some(Drawdown::Share(share)) => {
                (Some(Real::from(share) * start), Real::from(share).to_f64())
            }
        };
        let below = (game.ruin_line() != RuinLine::None)
            .then(|| distance((&floor).into(), start.into()))
            .filter(|below| drawdown.as_ref().is_none_or(|fall| below < fall));
        Self {
            below,
            above: game.goal.map(up_to),
            drawdown,
            drawdown_share,
            highest_peak: game.trail_until.map(up_to),
            start: game.start,
            drift,
            variance,
            is_log,
            bits,
        }
    }

    pub(crate) fn solve(&self, within: Option<u64>) -> Result<Solution, Error> {
        self.check_closed_form(within)?;
        self.check_exponents(within)?;
        let mut solution = match (&self.drawdown, within) {
            (_, Some(0)) => Solution {
                gain: Real::from(0).into(),
                ..Solution::new(0.into(), 0.into())
            },
            (Some(fall), None) => self.until_drawdown(fall),
            (Some(fall), Some(limit)) => self.drawdown_within(fall, limit),
            (None, None) => self.until_barrier(),
            (None, Some(limit)) => self.barrier_within(limit),
        };
        // Logarithms would leave a speck in place of the exact 0 of a fair game.
        let is_bounded = within.is_some() || self.above.is_some() || self.drawdown.is_some();
        if self.is_log && is_bounded && self.growth(1).is_zero() {
            solution.gain = Real::from(0).into();
        }
        Ok(solution)
    }

    /// The same motion, worked out to `bits` only.
    pub(crate) fn with_bits(&self, bits: usize) -> Self {
        Self {
            bits,
            ..self.clone()
        }
    }

    /// The gain at a position.
    pub(crate) fn gain(&self, position: &Real) -> Real {
        if self.is_log {
            self.gain_of_multiple(position.exp(self.bits))
        } else {
            position.clone()
        }
    }

    /// The position of a gain that leaves some wealth.
    pub(crate) fn position(&self, gain: &Real) -> Real {
        match self.start.filter(|_| self.is_log) {
            Some(start) => (gain / start + 1).ln(self.bits),
            None => gain.clone(),
        }
    }

    fn gain_of_multiple(&self, multiple: Real) -> Real {
        (multiple - 1) * self.start.unwrap_or(0)
    }

    /// The rate at which the mean of exp(`power` × position) grows, if nothing stops the motion.
    fn growth(&self, power: u64) -> Real {
        (&self.drift + &self.variance * power / 2) * power
    }

    /// exp(−2 × drift × `distance` / variance), which for a rising motion is the chance of ever
    /// falling that far.
    fn decay(&self, distance: &Real) -> Real {
        if self.drift.is_zero() {
            return 1.into();
        }
        (-(&self.drift * 2 / &self.variance * distance)).exp(self.bits)
    }

    fn check_closed_form(&self, within: Option<u64>) -> Result<(), Error> {
        let is_alone = self.below.is_none() && (self.above.is_none() || within.is_none());
        let is_steady = self.drawdown_share == 0.0 && self.highest_peak.is_none();
        if self.drawdown.is_none() || (is_alone && is_steady) {
            return Ok(());
        }
        let message = "at a win rate, a drawdown is solved only if it is one amount that trails \
                       for ever, the start leaves room for it, and `goal` and `within` are not \
                       both given";
        Err(Error::TooLarge(message.to_owned()))
    }

    fn check_exponents(&self, within: Option<u64>) -> Result<(), Error> {
        let (drift, variance) = (self.drift.to_f64().abs(), self.variance.to_f64());
        let [below, above, fall] = [&self.below, &self.above, &self.drawdown]
            .map(|distance| distance.as_ref().map_or(0.0, Real::to_f64));
        let distance = below + above + fall;
        let steepest = if self.is_log { drift + variance } else { drift };
        let by_time = within.filter(|&limit| limit > 0).map_or(0.0, |limit| {
            (distance + steepest * limit as f64).powi(2) / (variance * limit as f64)
        });
        let by_falls = if fall > 0.0 { above / fall } else { 0.0 };
        if by_time.max(by_falls).max(drift * distance / variance) <= MAX_EXPONENT {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "a standard deviation of {:.3e} a bet is so small beside the other values that some \
             chance is below e^-{MAX_EXPONENT:e}; give a larger one",
            variance.sqrt()
        )))
    }
}
