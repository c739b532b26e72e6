//! A payout table with a limit on bets, by stepping its distribution forward in `f64`.
//!
//! Only the bulk of the distribution is kept. A barrier that the bulk does not reach gets a pass of
//! its own, with each chance multiplied by exp(tilt × step) so that the bulk heads there. All paths
//! of one length to one place are tilted alike, so the tilt can be undone exactly.

use heptad_common::text::grouped;
use multiversion::multiversion;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Signed;

use super::Walk;
use crate::chain::Wanted;
use crate::number::{PLAIN_BITS, Real, Scalar, Wide};
use crate::solution::Solution;
use crate::{Error, Observer};

/// The edges of the distribution are dropped below this chance; and if that proves too much, below
/// the second.
pub(super) const THRESHOLDS: [f64; 2] = [1e-28, 1e-280];
/// What is dropped may be this share of a result.
const TOLERANCE: f64 = 1e-14;
/// Products in one pass that take about fifteen seconds.
const MOST_WORK: f64 = 6e10;
/// Two such distributions take 320 MB.
const MOST_WIDTH: f64 = 2e7;
/// A step costs this many products besides those of its distribution.
const STEP_WORK: f64 = 200.0;

/// What one pass found. Under a tilt, only `win` and `is_win_sound` have a meaning.
struct Pass {
    win: Real,
    ruin: Real,
    bets: Real,
    is_win_sound: bool,
    is_ruin_sound: bool,
}

impl Walk {
    pub(super) fn within(&self, limit: u64, observer: &dyn Observer) -> Result<Solution, Error> {
        let is_quick = self.work(0.0, limit, THRESHOLDS[0]) < MOST_WORK / 200.0;
        let is_sure = |unlimited: &Solution| self.is_settled(unlimited, limit);
        let settled = (!is_quick).then(|| self.unlimited(Wanted::Digits).ok().filter(is_sure));
        let settled = settled.flatten().map(Solution::limited);
        // An endless game's gain is known only by stepping, so that goes first if it can.
        match settled {
            Some(solution) if self.above.is_some() || self.drift().is_negative() => Ok(solution),
            Some(solution) if self.work(0.0, limit, THRESHOLDS[0]) > MOST_WORK / 10.0 => {
                Ok(solution)
            }
            _ => self.by_stepping(limit, observer),
        }
    }

    /// Whether next to no game ends after the limit. With a goal, the square of the wealth grows by
    /// the mean square step or more at each bet, which bounds the mean length. With a drift,
    /// Chernoff's bound applies.
    fn is_settled(&self, unlimited: &Solution, limit: u64) -> bool {
        let jumps = (self.longest_fall() + self.longest_rise()) as f64;
        let by_width = self.above.is_some_and(|above| {
            let width = (self.below + above) as f64 + 2.0 * jumps;
            unlimited.is_settled_by(limit, width * width / self.mean_square())
        });
        let level = self.tilt_where(|_, mean| mean >= 0.0);
        let distance = if level > 0.0 {
            self.below
        } else {
            self.above.unwrap_or(0)
        } as f64;
        // Rounding must not pass for decay.
        let fading = self.tilted(level).0 + 1e-14;
        let late = fading * limit as f64 + level.abs() * (distance + jumps);
        let late = if self.above.is_none() && level < 0.0 {
            late + level * self.below as f64
        } else {
            late
        };
        by_width || unlimited.dwarfs(late)
    }

    fn by_stepping(&self, limit: u64, observer: &dyn Observer) -> Result<Solution, Error> {
        let [win, ruin, bets] = self.stepped(limit, observer)?;
        Ok(Solution {
            gain: self.gain(bets),
            work: self.work(0.0, limit, THRESHOLDS[0]),
            ..Solution::new(win, ruin)
        })
    }

    /// The chance of a win, the chance of ruin and the mean bets.
    pub(super) fn stepped(&self, limit: u64, observer: &dyn Observer) -> Result<[Real; 3], Error> {
        let plain = self.pass(0.0, limit, THRESHOLDS[0], observer)?;
        let win = if plain.is_win_sound {
            plain.win
        } else {
            self.rare_win(limit, observer)?
        };
        let ruin = if plain.is_ruin_sound {
            plain.ruin
        } else {
            let out_of_reach = self.longest_rise().saturating_mul(limit);
            self.mirrored(self.above.unwrap_or(out_of_reach), Some(self.below))
                .rare_win(limit, observer)?
        };
        Ok([win, ruin, plain.bets])
    }

    /// Tilts just enough to reach the goal in time, and no less than makes a falling walk rise at
    /// no cost per step.
    pub(super) fn tilt_to_win(&self, limit: u64) -> f64 {
        let speed = (self.above.unwrap_or(0) as f64 + 0.5) / limit as f64;
        self.tilt_where(|growth, mean| mean >= speed && growth >= 0.0)
            .max(0.0)
    }

    pub(super) fn rare_win(&self, limit: u64, observer: &dyn Observer) -> Result<Real, Error> {
        let tilt = self.tilt_to_win(limit);
        let first = self.pass(tilt, limit, THRESHOLDS[0], observer)?;
        if first.is_win_sound {
            return Ok(first.win);
        }
        Ok(self.pass(tilt, limit, THRESHOLDS[1], observer)?.win)
    }

    /// ln E[exp(tilt × step)], and the mean and the variance of a tilted step.
    fn tilted(&self, tilt: f64) -> (f64, f64, f64) {
        let exponent = |(step, chance): (i64, &BigRational)| {
            libm::log(Real::from(chance).to_f64()) + tilt * step as f64
        };
        let exponents: Vec<f64> = self.outcomes().map(exponent).collect();
        let largest = exponents.iter().copied().fold(f64::MIN, f64::max);
        let total = |value: &dyn Fn(f64) -> f64| -> f64 {
            let terms = exponents.iter().zip(&self.steps);
            terms
                .map(|(exponent, &step)| libm::exp(exponent - largest) * value(step as f64))
                .sum()
        };
        let weight = total(&|_| 1.0);
        let mean = total(&|step| step) / weight;
        (
            largest + libm::log(weight),
            mean,
            total(&|step| (step - mean) * (step - mean)) / weight,
        )
    }

    /// The logarithm of the factor by which each bet lowers the chance of being back near the start.
    pub(super) fn fading(&self) -> f64 {
        self.tilted(self.tilt_where(|_, mean| mean >= 0.0)).0
    }

    /// The least tilt whose growth and mean step are `enough`, by bisection.
    fn tilt_where(&self, enough: impl Fn(f64, f64) -> bool) -> f64 {
        // Past this, the longest step outweighs any other by far more than their chances differ.
        let (mut low, mut high) = (-400.0, 400.0);
        for _ in 0..80 {
            let middle = (low + high) / 2.0;
            let (growth, mean, _) = self.tilted(middle);
            *if enough(growth, mean) {
                &mut high
            } else {
                &mut low
            } = middle;
        }
        high
    }

    /// All steps differ by multiples of this, and so do all positions after as many bets.
    fn stride(&self) -> i64 {
        self.steps
            .iter()
            .fold(0, |stride: i64, step| stride.gcd(&(step - self.steps[0])))
            .max(1)
    }

    /// About how many products a pass takes; infinite if it would not fit in memory.
    pub(super) fn work(&self, tilt: f64, limit: u64, threshold: f64) -> f64 {
        let (fading, (_, mean, variance)) = (-libm::log(threshold), self.tilted(tilt));
        let (below, above) = (
            self.below as f64,
            self.above.map_or(f64::INFINITY, |above| above as f64),
        );
        let span = (self.steps[self.steps.len() - 1] - self.steps[0]) as f64;
        let ahead = if mean < 0.0 { below } else { above } + 1.0;
        let by_drift = (ahead + 2.0 * fading * variance / mean.abs()) / mean.abs();
        let by_width = fading / 5.0 * (below + above + span).powi(2) / variance;
        let steps = (limit as f64).min(by_drift).min(by_width);
        let bulk = 2.0 * (2.0 * fading * variance * steps).sqrt();
        let width = (bulk.min(below + above).min(span * steps) + span) / self.stride() as f64;
        if width > MOST_WIDTH {
            return f64::INFINITY;
        }
        steps * (width * self.steps.len() as f64 + STEP_WORK)
    }

    /// The tilted chances in `f64`, and the factor that undoes the tilt and the rounding of a bet.
    fn weights(&self, tilt: &Real) -> (Vec<f64>, Wide) {
        let weight = |(step, chance): (i64, &BigRational)| {
            (tilt * &BigRational::from_integer(step.into())).exp(PLAIN_BITS) * chance
        };
        let exact: Vec<Real> = self.outcomes().map(weight).collect();
        let total = exact.iter().fold(Real::from(0), |sum, weight| sum + weight);
        let rounded: Vec<f64> = exact
            .iter()
            .map(|weight| (weight / &total).to_f64())
            .collect();
        let rounded_total = rounded
            .iter()
            .fold(Wide::ZERO, |sum, &weight| sum + weight.into());
        (rounded, Wide::from(&total) * rounded_total.reciprocal())
    }

    fn pass(
        &self,
        tilt: f64,
        limit: u64,
        threshold: f64,
        observer: &dyn Observer,
    ) -> Result<Pass, Error> {
        let too_large = || {
            Error::TooLarge(format!(
                "following this payout table through {} bets is too much work; give fewer bets, or \
                 estimate it by simulation",
                grouped(limit)
            ))
        };
        if self.work(tilt, limit, threshold) > MOST_WORK {
            return Err(too_large());
        }
        let exact_tilt = Real::from_float(tilt, 0);
        let (weights, growth) = self.weights(&exact_tilt);
        let stride = i128::from(self.stride());
        let offset = |step: &i64| ((step - self.steps[0]) / self.stride()) as usize;
        let offsets: Vec<usize> = self.steps.iter().map(offset).collect();
        let (floor, ceiling) = (
            -i128::from(self.below),
            self.above.map_or(i128::MAX, i128::from),
        );

        // `masses[live][index]` is the chance of being at `lowest + stride × index`.
        let (mut masses, mut next, mut live, mut lowest) = (vec![1.0], Vec::new(), 0..1, 0_i128);
        let [mut win, mut ruin, mut bets] = [Wide::ZERO; 3];
        let (mut scale, mut dropped, mut work) = (Wide::ONE, 0.0, 0.0);
        for step in 1..=limit {
            convolve(&masses[live], &offsets, &weights, &mut next);
            std::mem::swap(&mut masses, &mut next);
            (live, lowest) = (0..masses.len(), lowest + i128::from(self.steps[0]));
            let (mut won, mut ruined) = (0.0, 0.0);
            while !live.is_empty() && (lowest < floor || masses[live.start] < threshold) {
                if lowest > ceiling {
                    break;
                }
                *if lowest < floor {
                    &mut ruined
                } else {
                    &mut dropped
                } += masses[live.start];
                (live.start, lowest) = (live.start + 1, lowest + stride);
            }
            while !live.is_empty() {
                let (mass, highest) = (
                    masses[live.end - 1],
                    lowest + stride * (live.len() as i128 - 1),
                );
                if highest > ceiling {
                    won += mass * libm::exp(-tilt * (highest - ceiling - 1) as f64);
                } else if mass < threshold {
                    dropped += mass;
                } else {
                    break;
                }
                live.end -= 1;
            }
            scale = scale * growth;
            (win, ruin) = (win + scale * won.into(), ruin + scale * ruined.into());
            let playing: f64 = if step == limit {
                masses[live.clone()].iter().sum()
            } else {
                0.0
            };
            bets = bets + (scale * (won + ruined + playing).into()).times(step);
            if live.is_empty() {
                break;
            }
            work += (masses.len() * weights.len()) as f64 + STEP_WORK;
            if work > 2.0 * MOST_WORK || masses.len() as f64 > 2.0 * MOST_WIDTH {
                return Err(too_large());
            }
            if step % 256 == 0 && !observer.proceed(step, limit) {
                return Err(Error::Stopped);
            }
        }
        let least_sound = Real::from(scale * (dropped / TOLERANCE).into());
        let (win, ruin) = (Real::from(win), Real::from(ruin));
        let can_cover =
            |distance: u64, step: u64| u128::from(step) * u128::from(limit) > distance.into();
        let can_win = self
            .above
            .is_some_and(|above| can_cover(above, self.longest_rise()));
        let untilt = (-(exact_tilt * (self.above.unwrap_or(0) + 1))).exp(PLAIN_BITS);
        Ok(Pass {
            is_win_sound: !can_win || win >= least_sound,
            is_ruin_sound: !can_cover(self.below, self.longest_fall()) || ruin >= least_sound,
            win: if can_win { win * untilt } else { win },
            ruin,
            bets: bets.into(),
        })
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn convolve(masses: &[f64], offsets: &[usize], weights: &[f64], sums: &mut Vec<f64>) {
    /// A piece of the distribution and of its sums fit the first-level cache together.
    const PIECE: usize = 1024;
    sums.clear();
    sums.resize(masses.len() + offsets[offsets.len() - 1], 0.0);
    for (index, piece) in masses.chunks(PIECE).enumerate() {
        for (&offset, weight) in offsets.iter().zip(weights) {
            for (sum, mass) in sums[index * PIECE + offset..].iter_mut().zip(piece) {
                *sum += weight * mass;
            }
        }
    }
}
