//! Exponential tilting: each chance is multiplied by exp(tilt × step), which steers a walk toward
//! an ending that is otherwise rare.

use num_rational::BigRational;
use num_traits::Signed;

use crate::model::Walk;
use crate::number::{PLAIN_BITS, Real};
use crate::solve::solution::{NEGLIGIBLE, Solution};

/// One step under a tilt.
#[derive(Clone, Copy)]
pub(super) struct Tilted {
    pub(super) tilt: f64,
    /// ln E[exp(tilt × step)].
    pub(super) growth: f64,
    pub(super) mean: f64,
    pub(super) variance: f64,
}

impl Walk {
    /// The step under any tilt.
    pub(super) fn tilted(&self) -> impl Fn(f64) -> Tilted {
        let outcome = |(step, chance)| (step as f64, libm::log(Real::from(chance).to_f64()));
        let outcomes: Vec<(f64, f64)> = self.outcomes().map(outcome).collect();
        move |tilt| {
            let exponents = outcomes
                .iter()
                .map(|&(step, ln_chance)| (step, ln_chance + tilt * step));
            let largest = exponents
                .clone()
                .fold(f64::MIN, |largest, (_, next)| largest.max(next));
            let terms: Vec<_> = exponents
                .map(|(step, exponent)| (step, libm::exp(exponent - largest)))
                .collect();
            let total = |value: &dyn Fn(f64) -> f64| -> f64 {
                terms
                    .iter()
                    .map(|&(step, weight)| weight * value(step))
                    .sum()
            };
            let weight = total(&|_| 1.0);
            let mean = total(&|step| step) / weight;
            let variance = total(&|step| (step - mean) * (step - mean)) / weight;
            Tilted {
                tilt,
                growth: largest + libm::log(weight),
                mean,
                variance,
            }
        }
    }

    /// The least tilt whose step is `enough`, by bisection. Any greater tilt must be enough too.
    pub(super) fn tilt_where(&self, enough: impl Fn(Tilted) -> bool) -> Tilted {
        // Steps differ by 1 or more and chances by at most 10¹⁰⁰ = e^230, so at a tilt of ±400 an
        // extreme step has all the weight.
        let (mut low, mut high, tilted) = (-400.0, 400.0, self.tilted());
        for _ in 0..80 {
            let middle = (low + high) / 2.0;
            *if enough(tilted(middle)) {
                &mut high
            } else {
                &mut low
            } = middle;
        }
        tilted(high)
    }

    /// The tilt that makes the walk fair. Its growth, never positive, is the logarithm of the factor
    /// by which each bet lowers the chance of being back near the start.
    pub(super) fn levelled(&self) -> Tilted {
        self.tilt_where(|step| step.mean >= 0.0)
    }

    /// Each step, and its chance times exp(−decay × step).
    pub(super) fn tilted_by(&self, decay: &Real) -> impl Iterator<Item = (i64, Real)> {
        self.outcomes().map(move |(step, chance)| {
            let fall = BigRational::from_integer((-step).into());
            (step, (decay * &fall).exp(PLAIN_BITS) * chance)
        })
    }

    /// [Lundberg's exponent](Self::lundberg_exponent) to a few digits, and far more quickly.
    pub(crate) fn rough_lundberg_exponent(&self) -> f64 {
        let root = self.tilt_where(|step| step.mean >= 0.0 || step.growth <= 0.0);
        (-root.tilt).max(0.0)
    }

    /// Lundberg's exponent of a walk that can fall: the θ > 0 with E[exp(−θ × step)] = 1, or 0 if the
    /// walk does not rise. The logarithm of that mean is convex, so Newton's method comes down on θ
    /// from above.
    pub(crate) fn lundberg_exponent(&self) -> Real {
        if !self.drift().is_positive() {
            return 0.into();
        }
        let slightness =
            (Real::from(&self.drift()).rough_ln() - libm::log(self.mean_square())).abs();
        let bits = PLAIN_BITS + 64 + 4 * slightness as usize;
        // Newton's method must start above θ. Where the growth is 10⁻¹² it surely does, whereas a
        // growth of 0 could be a rounding error.
        let guess = -self
            .tilt_where(|step| step.mean >= 0.0 || step.growth < 1e-12)
            .tilt;
        let mut decay = Real::from_float(guess, 0).rounded(bits);
        loop {
            let (mut mean, mut slope) = (Real::from(0), Real::from(0));
            for (step, chance) in self.outcomes() {
                let fall = BigRational::from_integer((-step).into());
                let term = (&decay * &fall).exp(bits) * chance;
                slope = slope + &term * &fall;
                mean = mean + term;
            }
            let excess = mean.ln(bits) * mean / slope;
            decay = decay - &excess;
            if excess.binary_exponent() < decay.binary_exponent() - PLAIN_BITS as i64 {
                return decay;
            }
        }
    }

    /// The logarithm of a bound on the chance that a game ends after the limit. With a drift,
    /// Chernoff's bound applies. With a goal, the square of the wealth grows by the mean square step
    /// or more at each bet, which bounds the mean length. `None` if neither bound is negligible.
    pub(crate) fn ln_late(&self, limit: u64) -> Option<f64> {
        let jumps = (self.longest_fall() + self.longest_rise()) as f64;
        let by_width = self.above.map_or(0.0, |above| {
            let width = (self.below + above) as f64 + 2.0 * jumps;
            Solution::ln_outlasting(limit, width * width / self.mean_square())
        });
        let Tilted { tilt, growth, .. } = self.levelled();
        let distance = match self.above {
            _ if tilt > 0.0 => self.below as f64,
            Some(above) => above as f64,
            None => -(self.below as f64),
        };
        // Adding 10⁻¹⁴ keeps a fair walk's growth of 0, if rounded to −10⁻¹⁶, from looking like
        // decay over 10¹⁸ bets.
        let by_drift = (growth + 1e-14) * limit as f64 + tilt.abs() * (distance + jumps);
        Some(by_width.min(by_drift)).filter(|&late| late < -NEGLIGIBLE)
    }
}
