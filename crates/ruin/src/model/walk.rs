//! Any bet that is repeated unchanged: a random walk on whole steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_integer::Integer;
use num_rational::BigRational;

use super::Scale;
use crate::number::Real;

/// More bets than any game makes, and a distance that stands for no barrier at all.
pub(crate) const NEVER: u64 = 1 << 60;

/// A walk from 0, which is ruined below `-below` and has won above `above`.
#[derive(Clone)]
pub(crate) struct Walk {
    /// The steps in ascending order, not all 0.
    pub(crate) steps: Vec<i64>,
    /// The chance of each step, never 0.
    pub(crate) chances: Vec<BigRational>,
    pub(crate) scale: Arc<Scale>,
    /// [`NEVER`] if there is no floor.
    pub(crate) below: u64,
    pub(crate) above: Option<u64>,
}

impl Walk {
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = (i64, &BigRational)> {
        self.steps.iter().copied().zip(&self.chances)
    }

    /// The mean of one step.
    pub(crate) fn drift(&self) -> BigRational {
        self.outcomes()
            .map(|(step, chance)| chance * BigRational::from_integer(step.into()))
            .sum()
    }

    pub(crate) fn rough_drift(&self) -> f64 {
        Real::Fraction(self.drift()).to_f64()
    }

    /// The money in a step of 1. It has no meaning for a player who stakes a fraction.
    pub(crate) fn unit(&self) -> Real {
        self.scale.gain(1)
    }

    /// The mean gain of one bet, in money.
    pub(crate) fn edge(&self) -> Real {
        self.unit() * &self.drift()
    }

    pub(crate) fn has_floor(&self) -> bool {
        self.below != NEVER
    }

    /// Whether the goal, and whether the floor, can be reached in so many bets.
    pub(crate) fn can_end(&self, limit: u64) -> [bool; 2] {
        let covers = |step: u64, distance| step.saturating_mul(limit) > distance;
        [
            (self.above).is_some_and(|above| covers(self.longest_rise(), above)),
            self.has_floor() && covers(self.longest_fall(), self.below),
        ]
    }

    pub(crate) fn mean_square(&self) -> f64 {
        self.outcomes()
            .map(|(step, chance)| Real::from(chance).to_f64() * step as f64 * step as f64)
            .sum()
    }

    pub(crate) fn longest_fall(&self) -> u64 {
        self.steps[0].min(0).unsigned_abs()
    }

    pub(crate) fn longest_rise(&self) -> u64 {
        self.steps[self.steps.len() - 1].max(0).unsigned_abs()
    }

    /// The same steps upside down, between other barriers.
    pub(crate) fn mirrored(&self, below: u64, above: Option<u64>) -> Self {
        Self {
            steps: self.steps.iter().rev().map(|step| -step).collect(),
            chances: self.chances.iter().rev().cloned().collect(),
            scale: self.scale.clone(),
            below,
            above,
        }
    }

    /// A walk with the same chances of each ending within `limit` bets, and shorter steps. A win too
    /// large to lose again in that time is as good as a jackpot, and likewise for a loss.
    pub(crate) fn clipped(&self, limit: u64) -> Self {
        let (above, below) = (self.above, Some(self.below).filter(|_| self.has_floor()));
        let enough = |ahead: Option<u64>, behind: Option<u64>, step_back: u64| {
            let way_back = step_back.saturating_mul(limit).clamp(1, NEVER);
            ahead.map_or(way_back, |ahead| {
                ahead + 1 + way_back.min(behind.unwrap_or(NEVER))
            }) as i64
        };
        let lowest = -enough(below, above, self.longest_rise());
        let highest = enough(above, below, self.longest_fall());
        // A clipped step keeps the stride of the others, which keeps the distribution narrow.
        let mut kept = (self.steps.iter()).filter(|step| (lowest..=highest).contains(step));
        let origin = kept.next().copied().unwrap_or(0);
        let stride = kept.fold(0, |stride: i64, step| stride.gcd(&(step - origin)));
        let stride = stride.max(1);
        let lowest = lowest - (lowest - origin).rem_euclid(stride);
        let highest = highest + (origin - highest).rem_euclid(stride);
        let mut merged = BTreeMap::<i64, BigRational>::new();
        for (step, chance) in self.outcomes() {
            *merged.entry(step.clamp(lowest, highest)).or_default() += chance;
        }
        let (steps, chances) = merged.into_iter().unzip();
        Self {
            steps,
            chances,
            ..self.clone()
        }
    }

    /// The walk without its pushes, and the chance of no push.
    pub(crate) fn moving(&self) -> (Self, BigRational) {
        let moves = || self.outcomes().filter(|&(step, _)| step != 0);
        let moving: BigRational = moves().map(|(_, chance)| chance).sum();
        let (steps, chances) = moves()
            .map(|(step, chance)| (step, chance / &moving))
            .unzip();
        (
            Self {
                steps,
                chances,
                ..self.clone()
            },
            moving,
        )
    }

    /// All steps differ by multiples of this, and so do all positions after as many bets.
    pub(crate) fn stride(&self) -> i64 {
        let gaps = self.steps.iter().map(|step| step - self.steps[0]);
        gaps.fold(0, |stride: i64, gap| stride.gcd(&gap)).max(1)
    }
}
