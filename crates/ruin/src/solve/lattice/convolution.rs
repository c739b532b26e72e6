//! A payout table with a limit on bets, by convolving its distribution once a bet, in `f64`.
//!
//! Only the bulk of the distribution is kept. A barrier that the bulk does not reach gets a pass of
//! its own, with each chance multiplied by exp(tilt × step) so that the bulk heads there. All paths
//! of one length to one place are tilted alike, so the tilt can be undone exactly.

use heptad_common::budget::{Budget, Halt};
use multiversion::multiversion;
use num_rational::BigRational;

use super::VECTOR_PRODUCT;
use super::tilt::Tilted;
use crate::model::{NEVER, Walk};
use crate::number::{PLAIN_BITS, Real, Scalar, Wide};
use crate::solve::limits::{OUT_OF_REACH, OVERRUN};
use crate::solve::solution::{Precision, Totals};

/// Masses at the edges of the distribution are dropped below the first of these. If the total
/// dropped could change a result's digits, the pass is repeated with the second.
pub(super) const THRESHOLDS: [f64; 2] = [1e-28, 1e-280];
/// The first threshold for a rough answer, which makes the distribution a third narrower.
const ROUGH_THRESHOLD: f64 = 1e-13;
/// The most entries in a distribution. A pass holds two, which take 320 MB.
const MAX_WIDTH: f64 = 2e7;
/// What a bet costs besides its products.
const BET_COST: f64 = 50.0;

/// What one pass found. Under a tilt, only `win` and its doubt have a meaning.
pub(super) struct Pass {
    win: Real,
    ruin: Real,
    bets: Real,
    /// A bound on the error of each chance, as a share of it: the win, then ruin.
    doubts: [f64; 2],
}

/// The threshold of a first pass.
pub(super) fn threshold(precision: Precision) -> f64 {
    match precision {
        Precision::Rough => ROUGH_THRESHOLD,
        _ => THRESHOLDS[0],
    }
}

impl Walk {
    pub(crate) fn convolved(
        &self,
        limit: u64,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Totals<Real>, Halt> {
        let plain = self.pass(0.0, limit, threshold(precision), None, budget)?;
        let [has_win, has_ruin] = plain.doubts.map(|doubt| doubt <= precision.tolerance());
        let win = if has_win || precision == Precision::Ruin {
            plain.win
        } else {
            self.rare_win(limit, precision, budget)?
        };
        let ruin = if has_ruin {
            plain.ruin
        } else {
            self.towards_ruin().rare_win(limit, precision, budget)?
        };
        Ok(Totals::flat(win, ruin, plain.bets))
    }

    /// The walk upside down, so that it wins where this one is ruined.
    pub(crate) fn towards_ruin(&self) -> Self {
        let above = self.has_floor().then_some(self.below);
        self.mirrored(self.above.unwrap_or(NEVER), above)
    }

    /// The least tilt under which the mean path reaches the goal by the limit. For a falling walk
    /// it is at least the root of E[exp(tilt × step)] = 1, which is the tilt of its likeliest way
    /// up.
    pub(super) fn tilt_to_win(&self, limit: u64) -> f64 {
        let speed = (self.above.unwrap_or(0) as f64 + 0.5) / limit as f64;
        self.tilt_where(|step| step.mean >= speed && step.growth >= 0.0)
            .tilt
            .max(0.0)
    }

    pub(super) fn rare_win(
        &self,
        limit: u64,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Real, Halt> {
        let tilt = self.tilt_to_win(limit);
        let first = self.pass(tilt, limit, threshold(precision), None, budget)?;
        if first.doubts[0] <= precision.tolerance() {
            return Ok(first.win);
        }
        Ok(self.pass(tilt, limit, THRESHOLDS[1], None, budget)?.win)
    }

    pub(crate) fn convolution_cost(&self, limit: u64, precision: Precision) -> f64 {
        let threshold = threshold(precision);
        self.pass_cost(0.0, limit, threshold, self.escape_rate())
    }

    /// With no goal, a walk h steps above its floor is ever ruined with a chance of at most
    /// exp(−this × h), by Lundberg's inequality. It is 0 for a walk that cannot escape.
    fn escape_rate(&self) -> f64 {
        if self.above.is_none() && self.has_floor() && self.longest_fall() > 0 {
            self.rough_lundberg_exponent()
        } else {
            0.0
        }
    }

    /// Infinite if the pass would not fit in memory.
    pub(super) fn pass_cost(&self, tilt: f64, limit: u64, threshold: f64, escape_rate: f64) -> f64 {
        let (fading, Tilted { mean, variance, .. }) = (-libm::log(threshold), self.tilted()(tilt));
        let (below, above) = (
            self.below as f64,
            self.above.map_or(f64::INFINITY, |above| above as f64),
        );
        let span = (self.steps[self.steps.len() - 1] - self.steps[0]) as f64;
        let ahead = if mean < 0.0 { below } else { above } + 1.0;
        let by_drift = (ahead + 2.0 * fading * variance / mean.abs()) / mean.abs();
        let by_width = fading / 5.0 * (below + above + span).powi(2) / variance;
        let steps = (limit as f64).min(by_drift).min(by_width);
        let until_safe = (fading / escape_rate.abs() + span) / self.stride() as f64;
        let width = self.width(tilt, steps, threshold).min(until_safe);
        if width > MAX_WIDTH {
            return f64::INFINITY;
        }
        steps * (width * self.steps.len() as f64 * VECTOR_PRODUCT + BET_COST)
    }

    /// About how many strides the distribution covers after so many bets.
    pub(super) fn width(&self, tilt: f64, bets: f64, threshold: f64) -> f64 {
        let span = (self.steps[self.steps.len() - 1] - self.steps[0]) as f64;
        let bulk = 2.0 * (-2.0 * libm::log(threshold) * self.tilted()(tilt).variance * bets).sqrt();
        let between = self.below as f64 + self.above.map_or(f64::INFINITY, |above| above as f64);
        (bulk.min(between).min(span * bets) + span) / self.stride() as f64
    }

    /// For each step, how many strides it lies above the worst.
    pub(super) fn offsets(&self) -> Vec<usize> {
        let (worst, stride) = (self.steps[0], self.stride());
        (self
            .steps
            .iter()
            .map(|step| ((step - worst) / stride) as usize))
        .collect()
    }

    /// The tilted chances in `f64`, scaled to sum to 1; and the factor for each bet that undoes
    /// this scaling and their rounding.
    pub(super) fn weights(&self, tilt: &Real) -> (Vec<f64>, Wide) {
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

    /// Carries the tilted distribution through `limit` bets. Whenever some mass stops, at a barrier
    /// or at the limit, `stop` is called with its position and its tilted chance.
    pub(super) fn pass(
        &self,
        tilt: f64,
        limit: u64,
        threshold: f64,
        mut stop: Option<&mut dyn FnMut(i128, Wide)>,
        budget: &mut Budget,
    ) -> Result<Pass, Halt> {
        // Unless its final position is wanted, a game that has escaped needs no more following.
        let escape_rate = if tilt == 0.0 && stop.is_none() {
            self.escape_rate()
        } else {
            0.0
        };
        if !budget.can_afford(self.pass_cost(tilt, limit, threshold, escape_rate) * OVERRUN / 2.0) {
            return Err(OUT_OF_REACH);
        }
        let exact_tilt = Real::from_float(tilt, 0);
        let (weights, growth) = self.weights(&exact_tilt);
        let stride = i128::from(self.stride());
        let offsets = self.offsets();
        let floor = if self.has_floor() {
            -i128::from(self.below)
        } else {
            i128::MIN
        };
        let ceiling = self.above.map_or(i128::MAX, i128::from);

        // `masses[live][index]` is the chance of being at `lowest + stride × index`.
        let (mut masses, mut next, mut live, mut lowest) = (vec![1.0], Vec::new(), 0..1, 0_i128);
        let [mut win, mut ruin, mut bets] = [Wide::ZERO; 3];
        let (mut scale, mut dropped) = (Wide::ONE, 0.0);
        for step in 1..=limit {
            convolve(&masses[live], &offsets, &weights, &mut next);
            std::mem::swap(&mut masses, &mut next);
            (live, lowest) = (0..masses.len(), lowest + i128::from(self.steps[0]));
            scale = scale * growth;
            if let Some(stop) = &mut stop {
                let place = |index: usize| lowest + stride * index as i128;
                let is_over = |&index: &usize| !(floor..=ceiling).contains(&place(index));
                let low = live
                    .clone()
                    .take_while(|index| step == limit || is_over(index));
                let low_end = low.count();
                let high = (low_end..live.end).rev().take_while(is_over);
                for index in (0..low_end).chain(high) {
                    stop(place(index), scale * masses[index].into());
                }
            }
            let (mut won, mut ruined, mut escaped) = (0.0, 0.0, 0.0);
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
                    let height = highest.saturating_sub(floor) as f64;
                    let at_risk = mass * libm::exp(-escape_rate * height);
                    if at_risk >= threshold {
                        break;
                    }
                    (dropped, escaped) = (dropped + at_risk, escaped + mass);
                }
                live.end -= 1;
            }
            (win, ruin) = (win + scale * won.into(), ruin + scale * ruined.into());
            let playing: f64 = if step == limit {
                masses[live.clone()].iter().sum()
            } else {
                0.0
            };
            bets = bets + (scale * (won + ruined + playing).into()).times(step);
            bets = bets + (scale * escaped.into()).times(limit);
            if live.is_empty() {
                break;
            }
            budget.spend(masses.len() as f64 * weights.len() as f64 * VECTOR_PRODUCT + BET_COST)?;
            if masses.len() as f64 > 2.0 * MAX_WIDTH {
                return Err(OUT_OF_REACH);
            }
        }
        let dropped = Real::from(scale * dropped.into());
        let (win, ruin) = (Real::from(win), Real::from(ruin));
        let [can_win, can_lose] = self.can_end(limit);
        let untilt = (-(exact_tilt * (self.above.unwrap_or(0) + 1))).exp(PLAIN_BITS);
        let doubt = |chance: &Real, can_happen: bool| match chance.is_zero() {
            _ if !can_happen || dropped.is_zero() => 0.0,
            true => f64::INFINITY,
            false => (&dropped / chance).to_f64(),
        };
        Ok(Pass {
            doubts: [doubt(&win, can_win), doubt(&ruin, can_lose)],
            win: if can_win { win * untilt } else { win },
            ruin,
            bets: bets.into(),
        })
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn convolve(masses: &[f64], offsets: &[usize], weights: &[f64], sums: &mut Vec<f64>) {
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
