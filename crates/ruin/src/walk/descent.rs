//! A walk with no goal, from the law of its new lows.
//!
//! Each new low lies below the last by a drop that has the same law every time: the descending
//! ladder heights of the Wiener–Hopf factorisation. Ruin is a new low, so that law decides it from
//! every start. A rising walk is first tilted by Lundberg's exponent into a falling one, so that the
//! law sums to 1 and nothing underflows.

use super::{PRODUCTS_PER_ROW, Walk, spitzer};
use crate::number::{Double, Doubles, PLAIN_BITS, Real};

/// The law has settled once a sweep changes no chance by more than this share.
const SETTLED: f64 = 1e-22;
/// A law seldom settles in fewer sweeps.
const FEWEST_SWEEPS: f64 = 30.0;
const USUAL_SWEEPS: f64 = 1000.0;
const MOST_WIDTH: u64 = 4_000_000;

/// How a walk that can fall goes from one low to the next.
pub(crate) struct Descent {
    /// The chance of each drop, from the longest to a drop of 1.
    drops: Doubles,
    /// Lundberg's exponent, or 0 for a walk that does not rise.
    decay: Real,
}

impl Descent {
    /// `None` if it, or a descent from the walk's start, would take more than `most_work`.
    pub(super) fn of(walk: &Walk, decay: Real, most_work: f64) -> Option<Self> {
        let fall = walk.longest_fall();
        let squarings = f64::from((walk.below / fall + 1).ilog2() + 2);
        let landing_work = squarings * 2.0 * fall as f64 * (fall as f64 + PRODUCTS_PER_ROW);
        if fall > MOST_WIDTH || landing_work > most_work {
            return None;
        }
        let usual_work = USUAL_SWEEPS * sweep_work(walk);
        let drops = spitzer::drops(walk, &decay, usual_work.min(most_work))
            .or_else(|| swept(walk, &decay, most_work))
            .or_else(|| spitzer::drops(walk, &decay, most_work))?;
        Some(Self { drops, decay })
    }

    /// Where the walk first lands under a floor that is `below` its start, the deepest place first.
    ///
    /// With x^h for a height h over the deepest place, a drop rewrites one power as lower ones. So
    /// the answer is a remainder of polynomials, which repeated squaring finds.
    fn landing(&self, below: u64) -> Doubles {
        let fall = self.drops.len();
        let height = below + fall as u64;
        let squarings = height.ilog2() + 1 - fall.ilog2();
        let mut landing = Doubles::zeros(fall);
        landing.add((height >> squarings) as usize, Double::ONE);
        for bit in (0..squarings).rev() {
            let mut square = Doubles::zeros(2 * fall);
            for (place, chance) in landing.values().enumerate() {
                square.add_multiple(place + (height >> bit & 1) as usize, &landing, chance);
            }
            landing = land(square, &self.drops, fall);
        }
        landing
    }

    /// The chance that a rising walk ever goes more than `below` under its start.
    pub(crate) fn ruin(&self, below: u64) -> Real {
        untilted(self.landing(below).values(), &self.decay)
            * (-(&self.decay * (below + 1))).exp(PLAIN_BITS)
    }

    /// The mean of the steps lost by the time that a walk which does not rise has done so.
    pub(super) fn loss(&self, below: u64) -> Real {
        let (mut deeper, mut overshoot) = (Double::ZERO, Double::ZERO);
        for chance in self.landing(below).values() {
            (overshoot, deeper) = (overshoot + deeper, deeper + chance);
        }
        Real::from(overshoot) + (below + 1)
    }
}

fn sweep_work(walk: &Walk) -> f64 {
    (walk.longest_rise() as f64 + 40.0) * (walk.longest_fall() as f64 + PRODUCTS_PER_ROW)
}

/// The chance of each drop, for any table; `None` if it does not settle within `most_work`.
///
/// To make a new low, take one step and then drop from low to low until below the start; on coming
/// to the start itself, begin again. So a guess at the law gives a better one, which is right for one
/// more level of climbs within climbs.
pub(super) fn swept(walk: &Walk, decay: &Real, most_work: f64) -> Option<Doubles> {
    let (fall, rise) = (walk.longest_fall() as usize, walk.longest_rise());
    let most_sweeps = most_work / sweep_work(walk);
    if rise > MOST_WIDTH || most_sweeps < FEWEST_SWEEPS {
        return None;
    }
    let mut first_step = Doubles::zeros(fall + 1 + rise as usize);
    for (step, chance) in walk.tilted_by(decay).filter(|&(step, _)| step != 0) {
        first_step.add((fall as i64 + step) as usize, Double::from(&chance));
    }
    // Undoing the tilt can magnify one landing place over another by this much.
    let least = libm::exp(-decay.to_f64() * fall as f64);
    let (mut drops, mut changes) = (first_step.shares(0..fall), Vec::new());
    for sweep in 0..most_sweeps as usize {
        let better = land(first_step.clone(), &drops, fall + 1);
        let pairs = better.values().zip(drops.values());
        let change = pairs
            .map(|(new, old)| (new - old).to_f64().abs() / (new.to_f64() + least))
            .fold(0.0, f64::max);
        if change <= SETTLED {
            return Some(better);
        }
        drops = better;
        changes.push(libm::log(change / SETTLED));
        // The pace is soon steady, so a hopeless attempt shows early.
        let pace = (changes[sweep / 2] - changes[sweep]) / sweep.div_ceil(2) as f64;
        if sweep as f64 > (most_sweeps / 8.0).max(8.0) && pace * 1.5 * most_sweeps < changes[sweep]
        {
            break;
        }
    }
    None
}

/// Lets the masses at `lowest` and higher drop, and gives the shares of the deepest places.
fn land(mut masses: Doubles, drops: &Doubles, lowest: usize) -> Doubles {
    for place in (lowest..masses.len()).rev() {
        masses.add_multiple(place - drops.len(), drops, masses.get(place));
    }
    masses.shares(0..drops.len())
}

/// The sum of tilted chances, the deepest first, each weighed by exp(−decay × depth under the last).
pub(super) fn untilted(chances: impl Iterator<Item = Double>, decay: &Real) -> Real {
    let fading = Double::from(&(-decay.clone()).exp(PLAIN_BITS));
    chances
        .fold(Double::ZERO, |sum, chance| sum * fading + chance)
        .into()
}
