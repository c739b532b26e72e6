//! Where a walk stops, by convolution.
//!
//! A pass keeps only the bulk of the distribution, so it can understate a chance but not overstate
//! it. Passes with other tilts put the bulk where a tail is wanted, and each position takes the
//! greatest chance that any pass gives it.

use std::collections::BTreeMap;

use heptad_common::budget::{Budget, Halt};

use super::VECTOR_PRODUCT;
use super::convolution::{THRESHOLDS, convolve, threshold};
use crate::model::Walk;
use crate::number::{PLAIN_BITS, Real, Scalar, Wide};
use crate::solve::law::Positions;
use crate::solve::limits::{OUT_OF_REACH, OVERRUN, SECOND};
use crate::solve::solution::Precision;

/// A pass drops small masses at each bet, so a tail below this gets a tilted pass of its own.
const DOUBTFUL: f64 = 1e-7;

type Chances = BTreeMap<i128, Wide>;

impl Walk {
    /// The law after `limit` bets, with the tails on both sides of each mark.
    pub(crate) fn law(
        &self,
        limit: u64,
        marks: &[f64],
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Positions, Halt> {
        let mut chances = self.tilted_law(0.0, limit, precision, budget)?;
        // For a fraction, E[Wᵏ] comes mostly from rare lucky paths: those that are typical under a
        // tilt of k × ln_step. The mean and the variance need k = 1 and 2.
        let for_moments = self.scale.ln_step().map(|ln_step| [ln_step, 2.0 * ln_step]);
        let mut tilts: Vec<f64> = for_moments.into_iter().flatten().collect();
        let [can_win, can_lose] = self.can_end(limit);
        for &mark in marks {
            let is_doubtful = |side: f64| {
                let tail = (chances.iter()).filter(|&(&at, _)| (at as f64 - mark) * side > 0.0);
                Real::from(tail.fold(Wide::ZERO, |sum, (_, &chance)| sum + chance)).to_f64()
                    < DOUBTFUL
            };
            let (is_high, is_low) = (is_doubtful(1.0), is_doubtful(-1.0));
            if is_high || is_low {
                let [slowest, fastest] =
                    [0, self.steps.len() - 1].map(|end| self.steps[end] as f64);
                // No finite tilt makes the mean step equal the longest or the shortest one, so aim
                // just inside them.
                let edge = 0.25 / limit as f64;
                let speed = (mark / limit as f64)
                    .min(fastest - edge)
                    .max(slowest + edge);
                tilts.push(self.tilt_where(|step| step.mean >= speed).tilt);
            }
            tilts.extend((is_high && can_win).then(|| self.tilt_to_win(limit)));
            tilts.extend((is_low && can_lose).then(|| -self.towards_ruin().tilt_to_win(limit)));
        }
        for tilt in tilts {
            for (position, chance) in self.tilted_law(tilt, limit, precision, budget)? {
                let known = chances.entry(position).or_insert(chance);
                *known = known.max(chance);
            }
        }
        let point = |(position, chance): (i128, Wide)| (position, chance.into());
        Ok(chances.into_iter().map(point).collect())
    }

    fn tilted_law(
        &self,
        tilt: f64,
        limit: u64,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Chances, Halt> {
        let mut chances = Chances::new();
        let mut stop = |position, chance| {
            let sum = chances.entry(position).or_insert(Wide::ZERO);
            *sum = *sum + chance;
        };
        if self.can_end(limit) == [false; 2] {
            self.free_pass(tilt, limit, &mut stop, budget)?;
        } else {
            let is_quick = self.pass_cost(tilt, limit, THRESHOLDS[1], 0.0) < SECOND / 20.0;
            let threshold = if is_quick && precision != Precision::Rough {
                THRESHOLDS[1]
            } else {
                threshold(precision)
            };
            self.pass(tilt, limit, threshold, Some(&mut stop), budget)?;
        }
        let [up, down] =
            [-tilt, tilt].map(|ln| Wide::from(&Real::from_float(ln, 0).exp(PLAIN_BITS)));
        chances.retain(|&position, chance| {
            let untilt = if position > 0 { up } else { down };
            *chance = *chance * untilt.power(position.unsigned_abs());
            !chance.is_zero()
        });
        Ok(chances)
    }

    /// With no barrier in reach, the law after 2n bets is that after n convolved with itself. So
    /// repeated squaring needs only log₂(limit) convolutions.
    fn free_pass(
        &self,
        tilt: f64,
        limit: u64,
        stop: &mut dyn FnMut(i128, Wide),
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let width = self.width(tilt, limit as f64, THRESHOLDS[0]);
        if width > 1e7 || !budget.can_afford(width * width * VECTOR_PRODUCT * OVERRUN) {
            return Err(OUT_OF_REACH);
        }
        let (weights, growth) = self.weights(&Real::from_float(tilt, 0));
        // `masses[index]` is the chance of being `skipped + index` strides above the worst.
        let (mut masses, mut next, mut skipped) = (vec![1.0], Vec::new(), 0_i128);
        for bit in (0..u64::BITS - limit.leading_zeros()).rev() {
            let held = (0..masses.len()).filter(|&index| masses[index] > 0.0);
            let (offsets, factors): (Vec<_>, Vec<_>) = held.map(|at| (at, masses[at])).unzip();
            budget.spend(offsets.len() as f64 * masses.len() as f64 * VECTOR_PRODUCT)?;
            convolve(&masses, &offsets, &factors, &mut next);
            if limit >> bit & 1 == 1 {
                convolve(&next.clone(), &self.offsets(), &weights, &mut next);
            }
            let is_kept = |mass: &f64| *mass >= THRESHOLDS[0];
            let first = next.iter().position(is_kept).unwrap_or(0);
            let kept = &next[first..=next.iter().rposition(is_kept).unwrap_or(0)];
            let total: f64 = kept.iter().sum();
            let share = |mass: &f64| if *mass < 1e-100 { 0.0 } else { mass / total };
            (masses, skipped) = (
                kept.iter().map(share).collect(),
                2 * skipped + first as i128,
            );
        }
        let sum = |values: &[f64]| (values.iter()).fold(Wide::ZERO, |sum, &next| sum + next.into());
        let scale = (growth * sum(&weights)).power(limit.into()) * sum(&masses).reciprocal();
        let (worst, stride) = (i128::from(self.steps[0]), i128::from(self.stride()));
        for (index, mass) in (skipped..).zip(masses) {
            stop(
                worst * i128::from(limit) + stride * index,
                scale * mass.into(),
            );
        }
        Ok(())
    }
}
