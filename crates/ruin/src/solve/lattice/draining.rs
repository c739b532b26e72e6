//! A walk with no limit on bets, by convolving its distribution until nothing is left.
//!
//! With two outcomes besides a push, the position after some bets is fixed by how many were won. The
//! distribution then has one entry for each such count, however finely the gains are divided.

use heptad_common::budget::{Budget, Halt};
use num_traits::Signed;

use super::convolution::THRESHOLDS;
use crate::model::{NEVER, Walk};
use crate::number::Real;
use crate::solve::solution::{Precision, Totals};

/// Rounding in `f64` has a slight bias, which over more bets could reach the twelfth digit.
const MAX_MEAN_BETS: f64 = 3e5;

impl Walk {
    fn escapes(&self) -> bool {
        self.above.is_none() && self.drift().is_positive()
    }

    /// The time to drift to the farther barrier, or to spread to either, whichever is less.
    fn rough_length(&self) -> f64 {
        let farther = self.below.max(self.above.unwrap_or(0)) as f64 + 1.0;
        let by_spread = self
            .above
            .map_or(f64::INFINITY, |_| farther * farther / self.mean_square());
        by_spread.min(farther / self.rough_drift().abs())
    }

    pub(crate) fn draining_cost(&self) -> f64 {
        let (walk, _) = self.moving();
        if walk.longest_fall() == 0
            || walk.longest_rise() == 0
            || walk.rough_length() > MAX_MEAN_BETS
        {
            f64::INFINITY
        } else if walk.escapes() {
            let mirrored = walk.towards_ruin();
            mirrored.pass_cost(mirrored.tilt_to_win(NEVER), NEVER, THRESHOLDS[0], 0.0)
        } else {
            walk.pass_cost(0.0, NEVER, THRESHOLDS[0], 0.0)
        }
    }

    /// The totals. For a walk that may rise for ever, only the chance of ruin has a meaning.
    pub(crate) fn drained(&self, budget: &mut Budget) -> Result<Totals<Real>, Halt> {
        let (walk, moving) = self.moving();
        if walk.escapes() {
            let ruin = walk
                .towards_ruin()
                .rare_win(NEVER, Precision::Chances, budget)?;
            return Ok(Totals::flat(0.into(), ruin, 0.into()));
        }
        let Totals {
            win, ruin, bets, ..
        } = walk.convolved(NEVER, Precision::Chances, budget)?;
        // Win and ruin must sum to 1. Dividing by their sum takes out the bias of rounding.
        let total = &win + &ruin;
        Ok(Totals::flat(
            win / &total,
            ruin / &total,
            bets / &moving / total,
        ))
    }
}
