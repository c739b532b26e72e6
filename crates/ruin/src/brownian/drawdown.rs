//! The first fall of D from the peak, for Brownian motion with drift m and variance v.
//!
//! Each new peak is a fresh start, so the peak at which the fall comes has an exponential law, with
//! mean (e^(gD) − 1)/g for g = 2m/v.
//!
//! Count time in units of D²/v, and let k = mD/v. The wait then has the Laplace transform
//! e^(−k) / (cosh z − k sinh(z)/z), where z² = k² + 2s. It is inverted in two ways. For an early
//! limit, the first term in powers of e^(−2z) is enough. For a later one, the poles give a sum of
//! decaying exponentials.

use std::f64::consts::PI;

use super::{Brownian, normal};
use crate::number::{Real, complement};
use crate::solve::solution::{Amount, Solution};

/// Before this time the second term is at most about e^(−4/time) = e^−64 of the first.
const EARLY: f64 = 1.0 / 16.0;
/// From this k on, one fall is so unlikely, at about 2k²e^(−2k) a unit of time, that the first term
/// is enough at any time that the limit on exponents allows.
const STEEP: f64 = 40.0;
/// A share of e^−this changes no digit that is shown.
const FADED: f64 = 64.0;

impl Brownian {
    pub(super) fn until_drawdown(&self, fall: &Real) -> Solution {
        let mean_peak = if self.drift.is_zero() {
            fall.clone()
        } else {
            (self.decay(&-fall.clone()) - 1) * &self.variance / (&self.drift * 2)
        };
        let (win, ruin) = match self.above.as_ref().map(|above| above / &mean_peak) {
            None => (0.into(), 1.into()),
            Some(peaks) => {
                let win = (-peaks.clone()).exp(self.bits);
                let is_tiny = peaks.rough_ln() < -FADED;
                let ruin = if is_tiny {
                    peaks.rounded(self.bits)
                } else {
                    complement(&win)
                };
                (win, ruin)
            }
        };
        let shift = (&mean_peak - fall) * &ruin;
        let bets = if self.drift.is_zero() {
            fall * fall / &self.variance * &ruin
        } else {
            &shift / &self.drift
        };
        Solution {
            bets: bets.into(),
            gain: if self.is_log {
                self.compounded_gain(fall, &mean_peak)
            } else {
                shift.into()
            },
            ..Solution::new(win, ruin)
        }
    }

    /// The mean gain of a player who stakes a fraction, from the exponential law of the peak.
    fn compounded_gain(&self, fall: &Real, mean_peak: &Real) -> Amount {
        if self.start.is_none() {
            return Amount::Unknown;
        }
        let (kept, rate) = (
            (-fall.clone()).exp(self.bits),
            Real::from(1) / mean_peak - 1,
        );
        let multiple = match &self.above {
            None if rate <= Real::from(0) => return Amount::Infinite,
            None => kept / mean_peak / rate,
            Some(above) => {
                let won = (-(&rate * above)).exp(self.bits);
                complement(&won) * kept / mean_peak / rate + won
            }
        };
        self.gain_of_multiple(multiple).into()
    }

    pub(super) fn drawdown_within(&self, fall: &Real, limit: u64) -> Solution {
        let unit = fall * fall / &self.variance;
        let (slope, time) = (
            &self.drift * fall / &self.variance,
            Real::from(limit) / &unit,
        );
        let bits = self.bits + 2 * fall.size_in_bits();
        let (ruin, length) = if time.to_f64() < EARLY || slope.to_f64() > STEEP {
            by_first_term(&slope, &time, bits)
        } else {
            by_poles(&slope, &time, bits)
        };
        Solution {
            gain: (!self.is_log).then(|| length * unit * &self.drift).into(),
            ..Solution::new(0.into(), ruin)
        }
    }
}

/// The chance of the fall by `time`, and the mean length of play. That is left at `time` without
/// drift, where it is only ever multiplied by 0.
fn by_first_term(slope: &Real, time: &Real, bits: usize) -> (Real, Real) {
    let (root, shift) = (time.sqrt(bits), slope * time);
    let score = (&shift + 1) / &root;
    let beyond = normal::tail(&score, bits);
    let mirrored = normal::tail(&(complement(&shift) / &root), bits) * (-(slope * 2)).exp(bits);
    let near = normal::density(&score, bits) * root;
    let linear = Real::from(3) - slope * 2;
    let chance = &beyond + &mirrored * (&linear + slope * &shift * 2) + &near * slope * 2;
    if slope.is_zero() {
        return (chance, time.clone());
    }
    let inverse = Real::from(1) / slope;
    let half_square = &inverse * &inverse / 2;
    let integral = beyond * (time + &inverse + &half_square)
        + mirrored * (&shift * &shift + linear * time + 1 - &inverse * 2 - half_square)
        + near * (shift + inverse - 1);
    (chance, time - integral)
}

/// The same two values, from the roots u = z² of G(u) = cosh z − k sinh(z)/z. Each adds
/// e^(−k − rt) / (2r G′(u)) to the chance of no fall by time t, where r = (k² − u)/2.
fn by_poles(slope: &Real, time: &Real, bits: usize) -> (Real, Real) {
    let (rough_slope, rough_time) = (slope.to_f64(), time.to_f64());
    let rise = rough_slope.max(0.0);
    // The chance is about e^(−2k), and so is the first rate.
    let bits = bits + (6.0 * rise) as usize;
    let (mut playing, mut overrun) = (Real::from(0), Real::from(0));
    for index in 0.. {
        // Root n lies between −(nπ)² and −((n + 1)π)², but the first is above 0 if k is above 1.
        let high = if index == 0 {
            rise * rise + 1.0
        } else {
            -(f64::from(index) * PI).powi(2)
        };
        let exponent = rough_slope + (rough_slope * rough_slope - high) * rough_time / 2.0;
        if exponent > FADED + 2.0 * rise {
            break;
        }
        let low = -(f64::from(index + 1) * PI).powi(2);
        let guess = rough_root(rough_slope, [low, high], index % 2 == 0);
        let (root, derivative) = refined_root(slope, guess, bits);
        let rate = (slope * slope - root) / 2;
        let exponent = slope + &rate * time;
        if exponent.to_f64() < FADED + 2.0 * rise {
            let term = (-exponent).exp(bits) / (&rate * derivative * 2);
            overrun = overrun + &term / rate;
            playing = playing + term;
        }
    }
    let mean_wait = if slope.is_zero() {
        1.into()
    } else {
        ((slope * 2).exp(bits) - 1 - slope * 2) / (slope * slope * 2)
    };
    (complement(&playing).rounded(bits), mean_wait - overrun)
}

/// By bisection, in a bracket across which G rises or falls.
fn rough_root(slope: f64, [mut low, mut high]: [f64; 2], rises: bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        let z = middle.abs().sqrt().max(f64::MIN_POSITIVE);
        let value = if middle < 0.0 {
            libm::cos(z) - slope * libm::sin(z) / z
        } else {
            libm::cosh(z) - slope * libm::sinh(z) / z
        };
        *if (value < 0.0) == rises {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    low
}

/// A root and G′ there, by Newton's method on G(u) = Σ (2n + 1 − k) uⁿ / (2n + 1)!. Unlike the
/// closed form, the series does not change as the first root passes 0.
fn refined_root(slope: &Real, guess: f64, bits: usize) -> (Real, Real) {
    // The terms grow to e^|z| before they shrink.
    let working_bits = bits + 64 + (1.5 * guess.abs().sqrt()) as usize;
    let is_lost = |value: &Real, bits: usize| value.binary_exponent() < -(bits as i32) as _;
    let slope = slope.rounded(working_bits);
    let mut root = Real::from_float(guess, 0).rounded(working_bits);
    loop {
        let (mut value, mut derivative) = (complement(&slope), Real::from(0));
        let mut power = Real::from(1).rounded(working_bits);
        for n in 1_u64.. {
            power = power / (2 * n * (2 * n + 1));
            let term = (Real::from(2 * n + 1) - &slope) * &power;
            derivative = derivative + &term * n;
            value = value + term * &root;
            power = power * &root;
            if is_lost(&power, working_bits) {
                break;
            }
        }
        let step = value / &derivative;
        if is_lost(&step, bits) {
            return (root, derivative);
        }
        root = root - step;
    }
}
