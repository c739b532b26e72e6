//! A walk with no goal, from its ladder heights.
//!
//! Each new low lies below the last by a drop that has the same law every time: the descending
//! ladder heights of the Wiener–Hopf factorisation. Ruin is a new low, so that law decides it from
//! every start. A rising walk is first tilted by Lundberg's exponent into a falling one, so that the
//! law sums to 1 and nothing underflows.

use heptad_common::budget::{Budget, Halt};

use super::{MAX_ROW, row_cost, spitzer};
use crate::model::Walk;
use crate::number::{DoubleDouble, PLAIN_BITS, Real, Row};
use crate::solve::limits::{OUT_OF_REACH, or_else};

/// The law has settled once a sweep changes no chance by more than this share.
const SETTLED: f64 = 1e-22;
/// Iteration is not begun unless this many sweeps are affordable, since it seldom converges in
/// fewer.
const MIN_SWEEPS: f64 = 30.0;
const USUAL_SWEEPS: f64 = 1000.0;

/// How a walk that can fall goes from one low to the next.
pub(crate) struct LadderHeights {
    /// The chance of each drop, from the longest to a drop of 1.
    drops: Row,
    /// Lundberg's exponent, or 0 for a walk that does not rise.
    decay: Real,
}

impl LadderHeights {
    /// Fails at once if the budget would not also cover [`landing`](Self::landing) from the walk's
    /// start.
    pub(crate) fn of(walk: &Walk, budget: &mut Budget) -> Result<Self, Halt> {
        let fall = walk.longest_fall();
        let squarings = f64::from((walk.below / fall + 1).ilog2() + 2);
        if fall > MAX_ROW || !budget.can_afford(squarings * 2.0 * fall as f64 * row_cost(fall)) {
            return Err(OUT_OF_REACH);
        }
        let decay = walk.lundberg_exponent();
        // The cost of Spitzer's series is known beforehand, and that of iteration is not.
        let drops =
            if spitzer::cost(walk, &decay) <= budget.left().min(USUAL_SWEEPS * sweep_cost(walk)) {
                spitzer::drops(walk, &decay, budget)
            } else {
                or_else(iterated(walk, &decay, budget), || {
                    spitzer::drops(walk, &decay, budget)
                })
            };
        Ok(Self {
            drops: drops?,
            decay,
        })
    }

    /// Where the walk first lands under a floor that is `below` its start, the deepest place first.
    ///
    /// With x^h for a height h over the deepest place, a drop rewrites one power as lower ones. So
    /// the answer is a remainder of polynomials, which repeated squaring finds.
    fn landing(&self, below: u64, budget: &mut Budget) -> Result<Row, Halt> {
        let fall = self.drops.len();
        let height = below + fall as u64;
        let squarings = height.ilog2() + 1 - fall.ilog2();
        let mut landing = Row::zeros(fall);
        landing.add((height >> squarings) as usize, DoubleDouble::ONE);
        for bit in (0..squarings).rev() {
            budget.spend(2.0 * fall as f64 * row_cost(fall as u64))?;
            let mut square = Row::zeros(2 * fall);
            for (place, chance) in landing.values().enumerate() {
                square.add_multiple(place + (height >> bit & 1) as usize, &landing, chance);
            }
            landing = land(square, &self.drops, fall);
        }
        Ok(landing)
    }

    /// The chance that a rising walk ever goes more than `below` under its start.
    pub(crate) fn ruin(&self, below: u64, budget: &mut Budget) -> Result<Real, Halt> {
        let nearest = (-(&self.decay * (below + 1))).exp(PLAIN_BITS);
        Ok(untilted(self.landing(below, budget)?.values(), &self.decay) * nearest)
    }

    /// The mean loss in steps, overshoot included, when a walk that does not rise first goes more
    /// than `below` under its start.
    pub(crate) fn loss(&self, below: u64, budget: &mut Budget) -> Result<Real, Halt> {
        let (mut deeper, mut overshoot) = (DoubleDouble::ZERO, DoubleDouble::ZERO);
        for chance in self.landing(below, budget)?.values() {
            (overshoot, deeper) = (overshoot + deeper, deeper + chance);
        }
        Ok(Real::from(overshoot) + (below + 1))
    }
}

fn sweep_cost(walk: &Walk) -> f64 {
    (walk.longest_rise() as f64 + 40.0) * row_cost(walk.longest_fall())
}

/// The chance of each drop, for any table, by fixed-point iteration.
///
/// To make a new low, take one step and then drop from low to low until below the start; on coming
/// to the start itself, begin again. Using a guess at the law for those drops gives a better guess.
pub(crate) fn iterated(walk: &Walk, decay: &Real, budget: &mut Budget) -> Result<Row, Halt> {
    let (fall, rise) = (walk.longest_fall() as usize, walk.longest_rise());
    let most_sweeps = budget.left() / sweep_cost(walk);
    if rise > MAX_ROW || most_sweeps < MIN_SWEEPS {
        return Err(OUT_OF_REACH);
    }
    let mut first_step = Row::zeros(fall + 1 + rise as usize);
    for (step, chance) in walk.tilted_by(decay).filter(|&(step, _)| step != 0) {
        first_step.add((fall as i64 + step) as usize, DoubleDouble::from(&chance));
    }
    // A chance below e^(−decay × fall) cannot matter even once the tilt is undone, so its change is
    // measured against that.
    let least = libm::exp(-decay.to_f64() * fall as f64);
    let (mut drops, mut changes) = (first_step.shares(0..fall), Vec::new());
    for sweep in 0..most_sweeps as usize {
        budget.spend(sweep_cost(walk))?;
        let better = land(first_step.clone(), &drops, fall + 1);
        let pairs = better.values().zip(drops.values());
        let change = pairs
            .map(|(new, old)| (new - old).to_f64().abs() / (new.to_f64() + least))
            .fold(0.0, f64::max);
        if change <= SETTLED {
            return Ok(better);
        }
        drops = better;
        changes.push(libm::log(change / SETTLED));
        // Convergence is linear, so the later half of the sweeps tells how many more are needed.
        // Give up if they are over budget by a quarter.
        let pace = (changes[sweep / 2] - changes[sweep]) / sweep.div_ceil(2) as f64;
        if sweep >= 8 && pace * 1.25 * (most_sweeps - sweep as f64) < changes[sweep] {
            break;
        }
    }
    Err(OUT_OF_REACH)
}

/// From the top down, replaces each mass at `lowest` or higher by where its next drop takes it.
/// Returns the `drops.len()` deepest places, scaled to sum to 1.
fn land(mut masses: Row, drops: &Row, lowest: usize) -> Row {
    for place in (lowest..masses.len()).rev() {
        masses.add_multiple(place - drops.len(), drops, masses.get(place));
    }
    masses.shares(0..drops.len())
}

/// Undoes the tilt of landing places that are given the deepest first: Σ chance × exp(−decay ×
/// depth), where the last has depth 0.
pub(super) fn untilted(chances: impl Iterator<Item = DoubleDouble>, decay: &Real) -> Real {
    let fading = DoubleDouble::from(&(-decay.clone()).exp(PLAIN_BITS));
    chances
        .fold(DoubleDouble::ZERO, |sum, chance| sum * fading + chance)
        .into()
}
