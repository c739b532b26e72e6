//! A walk with no goal and no limit on bets. A rising one has a chance of ruin; any other is sure to
//! be ruined, and has a mean loss.

use heptad_common::budget::{Budget, Halt};
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::banded::Banded;
use crate::model::Walk;
use crate::number::{PLAIN_BITS, Real};
use crate::solve::markov::elimination::Chain;
use crate::solve::solution::{Amount, Precision, Solution, Totals};

/// A goal stands in for none once it is so far that crossing back has a chance below e^−this.
const FAR: f64 = 42.0;
/// For a fair walk the error falls only as (longest step)/(distance), so its goal is this many
/// longest steps away.
const FAR_WHEN_FAIR: f64 = 1e15;
const FARTHEST: f64 = 1e37;

impl Walk {
    /// The answer for a walk that does not rise, given the mean of the steps that it loses.
    pub(crate) fn doomed(&self, loss: Option<Real>) -> Solution {
        let speed = self.drift().abs();
        Solution {
            bets: match &loss {
                Some(loss) if !speed.is_zero() => (loss / &speed).into(),
                _ => Amount::Infinite,
            },
            gain: loss.map(|loss| -(loss * self.unit())).into(),
            ..Solution::new(0.into(), 1.into())
        }
    }

    /// A walk that falls one step at a time cannot overshoot, which gives closed forms.
    pub(crate) fn skip_free(&self) -> Solution {
        if !self.drift().is_positive() {
            return self.doomed(Some((self.below + 1).into()));
        }
        Solution::escaping((-(self.lundberg_exponent() * (self.below + 1))).exp(PLAIN_BITS))
    }

    /// A height that a falling walk reaches, or a rising one comes back from, with a chance below
    /// e^−42.
    pub(crate) fn far(&self) -> f64 {
        let jumps = (self.longest_fall() + self.longest_rise()) as f64;
        jumps
            + match self.drift() {
                drift if drift.is_zero() => FAR_WHEN_FAIR * jumps,
                drift if drift.is_positive() => FAR / self.lundberg_exponent().to_f64(),
                _ if self.longest_rise() == 0 => 0.0,
                _ => FAR / self.mirrored(0, None).lundberg_exponent().to_f64(),
            }
    }

    /// A height that is reached with a chance of about e^−42, by a game whose length is exponential
    /// with a mean of `wait` bets.
    pub(crate) fn reach(&self, wait: f64) -> f64 {
        let spread = (self.mean_square() * wait).sqrt() + self.longest_rise() as f64;
        FAR * (spread + self.rough_drift().max(0.0) * wait)
    }

    /// The answer for a walk with a drift, from the totals of one with a far goal. By Wald's
    /// identity, a falling walk's mean loss is its mean bets times its drift.
    pub(crate) fn endless(&self, totals: Totals<Real>) -> Solution {
        if self.drift().is_positive() {
            return Solution::escaping(totals.ruin);
        }
        self.doomed(Some(totals.bets * &self.drift().abs()))
    }
}

/// A walk with a goal too far away to matter.
pub(crate) struct FarGoal<'a> {
    walk: &'a Walk,
    above: u128,
    pub(crate) line: Banded,
}

impl<'a> FarGoal<'a> {
    pub(crate) fn new(walk: &'a Walk) -> Option<Self> {
        let above = walk.far();
        (above <= FARTHEST).then(|| Self {
            walk,
            above: above as u128,
            line: Banded::new(walk, above as u128),
        })
    }

    pub(crate) fn solve(&self, budget: &mut Budget) -> Result<Solution, Halt> {
        let totals = self.line.solve(Precision::Chances, f64::INFINITY, budget)?;
        if !self.walk.drift().is_zero() {
            return Ok(self.walk.endless(totals));
        }
        // A fair game keeps its mean: ruin × mean loss = win × height of the goal.
        let above = BigRational::from_integer(self.above.into());
        Ok(self.walk.doomed(Some(totals.win / totals.ruin * &above)))
    }
}
