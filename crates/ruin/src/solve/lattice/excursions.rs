//! A goal against a drawdown, by excursions from the peak.
//!
//! An excursion starts at a peak, and ends in ruin or at a new peak h steps higher. Its law is the
//! same from every peak, so the peaks form a renewal process: if u(k) is the chance that k is ever
//! one, then u(k) = Σ P(h)·u(k − h). The mean number of excursions is Σ u(k), and each has the same
//! chance of ruin and the same mean length. A chain over peak and depth would need their product of
//! states; this needs their sum.
//!
//! A fair coin with a drawdown of 2 reaches a new peak first with chance 2/3, so it gains 3 before
//! it is ruined with chance (2/3)³.

use std::f64::consts::PI;

use heptad_common::budget::{Budget, Halt};

use super::{MAX_ROW, row_cost};
use crate::model::Walk;
use crate::number::{Real, Scalar, Wide};
use crate::solve::limits::OUT_OF_REACH;
use crate::solve::solution::Totals;

/// An excursion is followed until what is left of it is this share of its rarest ending.
const TOLERANCE: f64 = 1e-24;
/// Below this a chance may have lost digits to underflow.
const SMALLEST_CHANCE: f64 = 1e-250;
/// The cost of a product and a sum of [`Wide`] numbers.
const WIDE_PRODUCT: f64 = 20.0;

/// A flat bet that is won above the gain `above`, and ruined by a fall of `fall` steps.
pub(crate) struct Excursions {
    /// The bet without its pushes.
    walk: Walk,
    /// The chance of no push.
    moving: Real,
    above: u64,
    fall: u64,
}

/// How one excursion ends.
struct Law {
    /// The chance of a new peak 1, 2, 3, … steps higher. The last is that of any higher one.
    rises: Vec<f64>,
    ruin: f64,
    mean_bets: f64,
}

impl Excursions {
    pub(crate) fn new(walk: &Walk, above: u64, fall: u64) -> Self {
        let (walk, moving) = walk.moving();
        Self {
            walk,
            moving: Real::Fraction(moving),
            above,
            fall,
        }
    }

    /// The longest rise, cut to the distance to the goal.
    fn longest_rise(&self) -> u64 {
        self.walk.longest_rise().clamp(1, self.above + 1)
    }

    fn bet_cost(&self) -> f64 {
        2.0 * row_cost(self.fall) * (self.walk.steps.len() + 2) as f64
    }

    pub(crate) fn cost(&self) -> f64 {
        if self.above.max(self.fall) > MAX_ROW {
            return f64::INFINITY;
        }
        // Brownian motion leaves a strip at this rate.
        let (variance, width) = (self.walk.mean_square(), self.fall as f64);
        let drift = self.walk.rough_drift();
        let fading = (drift * drift / variance + PI * PI * variance / (width * width)) / 2.0;
        let rises = self.longest_rise() as f64;
        -libm::log(TOLERANCE) / fading * self.bet_cost() + WIDE_PRODUCT * rises * self.above as f64
    }

    pub(crate) fn solve(&self, budget: &mut Budget) -> Result<Totals<Real>, Halt> {
        let law = self.law(budget)?;
        // The chances should sum to 1. Scale them so that they do, or their rounding error would
        // compound over the excursions.
        let all = (law.rises.iter()).fold(Wide::from(law.ruin), |sum, &rise| sum + rise.into());
        let share = |mass: f64| Wide::from(mass) * all.reciprocal();
        let rises: Vec<Wide> = law.rises.into_iter().map(share).collect();

        let goal = self.above as usize + 1;
        let mut peaks = vec![Wide::ZERO; goal + 1];
        peaks[0] = Wide::ONE;
        let mut excursions = Wide::ZERO;
        for peak in 0..goal {
            budget.spend(WIDE_PRODUCT * rises.len() as f64)?;
            let here = peaks[peak];
            excursions = excursions + here;
            for (next, &rise) in (peak + 1..).zip(&rises) {
                let next = &mut peaks[next.min(goal)];
                *next = *next + here * rise;
            }
        }
        let total = |each| Real::from(excursions * share(each));
        let bets = total(law.mean_bets) / &self.moving;
        Ok(Totals::flat(peaks[goal].into(), total(law.ruin), bets))
    }

    /// Carries the distribution of the depth forward until next to nothing is left.
    fn law(&self, budget: &mut Budget) -> Result<Law, Halt> {
        let outcomes: Vec<(i64, f64)> = (self.walk.outcomes())
            .map(|(step, chance)| (step, Real::from(chance).to_f64()))
            .collect();
        let (fall, highest) = (self.fall as usize, self.longest_rise() as usize - 1);
        let mut law = Law {
            rises: vec![0.0; highest + 1],
            ruin: 0.0,
            mean_bets: 0.0,
        };
        let (mut depths, mut next) = (vec![0.0; fall], vec![0.0; fall]);
        depths[0] = 1.0;
        let mut playing = 1.0;
        while playing > TOLERANCE * law.ruin.min(law.rises[highest]).max(SMALLEST_CHANCE) {
            budget.spend(self.bet_cost())?;
            law.mean_bets += playing;
            next.fill(0.0);
            for &(step, chance) in &outcomes {
                let leaving = step.unsigned_abs().min(self.fall) as usize;
                let (staying, targets) = if step > 0 {
                    for (depth, mass) in (1..).zip(&depths[..leaving]) {
                        law.rises[(step - depth).min(highest as i64) as usize] += mass * chance;
                    }
                    (&depths[leaving..], &mut next[..])
                } else {
                    law.ruin += depths[fall - leaving..].iter().sum::<f64>() * chance;
                    (&depths[..], &mut next[leaving..])
                };
                for (target, mass) in targets.iter_mut().zip(staying) {
                    *target += mass * chance;
                }
            }
            std::mem::swap(&mut depths, &mut next);
            playing = depths.iter().sum();
        }
        (law.ruin > SMALLEST_CHANCE)
            .then_some(law)
            .ok_or(OUT_OF_REACH)
    }
}
