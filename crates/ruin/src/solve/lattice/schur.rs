//! A walk between two barriers, by Schur's algorithm for a Toeplitz system.
//!
//! Suppose it is known where the walk leaves a stretch from its bottom and from its top. A stretch
//! one level longer is two such stretches that overlap, and the walk passes between them only by
//! landing on the new top or the new bottom. So each level costs as many products as the steps are
//! long.

use heptad_common::budget::{Budget, Halt};
use num_traits::{Signed, Zero};

use super::ladder_heights::untilted;
use super::{MAX_ROW, row_cost};
use crate::model::Walk;
use crate::number::{DoubleDouble, PLAIN_BITS, Real, Row};
use crate::solve::limits::OUT_OF_REACH;
use crate::solve::solution::Totals;

/// A smaller chance may have lost digits to underflow.
const LEAST_ACCURATE: f64 = 1e-200;

/// The chance of leaving a stretch at each place past its ends, the nearest first; and the mean bets.
#[derive(Clone)]
struct Exits {
    under: Row,
    over: Row,
    bets: DoubleDouble,
}

impl Exits {
    fn add_multiple(&mut self, other: &Self, factor: DoubleDouble) {
        self.under.add_multiple(0, &other.under, factor);
        self.over.add_multiple(0, &other.over, factor);
        self.bets = self.bets + other.bets * factor;
    }
}

/// The cost of [`solve`], if neither ending is very rare.
pub(crate) fn cost(walk: &Walk, above: u64) -> f64 {
    let walk = clamped(walk, above);
    let (fall, rise) = (walk.longest_fall(), walk.longest_rise());
    if fall == 0 || rise == 0 || fall + rise > MAX_ROW {
        return f64::INFINITY;
    }
    (2.0 * walk.below as f64 + 3.0 * above as f64 + 3.0) * (row_cost(fall) + row_cost(rise))
}

/// For a walk that can rise and fall. It fails if an ending is too rare even under a tilt.
pub(crate) fn solve(walk: &Walk, above: u64, budget: &mut Budget) -> Result<Totals<Real>, Halt> {
    let walk = clamped(walk, above);
    let plain = exits(&walk, above, &0.into(), budget)?;
    let accurate = |chance: Real| {
        (chance.to_f64() > LEAST_ACCURATE)
            .then_some(chance)
            .ok_or(OUT_OF_REACH)
    };
    // Ruin against a rising drift may underflow. Under Lundberg's tilt the walk falls and ruin is
    // likely, so solve that walk and undo the tilt.
    let mut rare_ruin = |walk: &Walk, above: u64| {
        if !walk.drift().is_positive() {
            return Err(OUT_OF_REACH);
        }
        let decay = walk.lundberg_exponent();
        let tilted = exits(walk, above, &decay, budget)?.under;
        let nearest = (-(&decay * (walk.below + 1))).exp(PLAIN_BITS);
        Ok(accurate(untilted(tilted.values().rev(), &decay))? * nearest)
    };
    let win = accurate(plain.over.sum().into())
        .or_else(|_| rare_ruin(&walk.mirrored(above, Some(walk.below)), walk.below))?;
    let ruin = accurate(plain.under.sum().into()).or_else(|_| rare_ruin(&walk, above))?;
    Ok(Totals::flat(win, ruin, plain.bets.into()))
}

/// Cuts each step to the length of the line, since any longer one leaves it from every level just
/// the same.
fn clamped(walk: &Walk, above: u64) -> Walk {
    let length = (walk.below + above + 1) as i64;
    Walk {
        steps: walk
            .steps
            .iter()
            .map(|&step| step.clamp(-length, length))
            .collect(),
        ..walk.clone()
    }
}

fn exits(walk: &Walk, above: u64, decay: &Real, budget: &mut Budget) -> Result<Exits, Halt> {
    let mut top = Exits {
        under: Row::zeros(walk.longest_fall() as usize),
        over: Row::zeros(walk.longest_rise() as usize),
        bets: DoubleDouble::ZERO,
    };
    let moves: Vec<_> = walk
        .tilted_by(decay)
        .filter(|(step, _)| !step.is_zero())
        .collect();
    let moving = moves
        .iter()
        .fold(Real::from(0), |sum, (_, chance)| sum + chance);
    for (step, chance) in moves {
        let side = if step < 0 {
            &mut top.under
        } else {
            &mut top.over
        };
        side.add(
            step.unsigned_abs() as usize - 1,
            DoubleDouble::from(&(chance / &moving)),
        );
    }
    top.bets = DoubleDouble::from(&(Real::from(1) / moving));

    // The true exits from the bottom are these times `returns`, which saves scaling them each time.
    let (mut bottom, mut returns) = (top.clone(), DoubleDouble::ONE);
    let level_cost = 2.5 * (row_cost(walk.longest_fall()) + row_cost(walk.longest_rise()));
    let mut widen = |top: &mut Exits| {
        let (to_top, to_bottom) = (bottom.over.shift(), top.under.shift());
        bottom.add_multiple(top, to_top);
        returns = returns * (DoubleDouble::ONE - to_top * returns * to_bottom).reciprocal();
        top.add_multiple(&bottom, to_bottom * returns);
        budget.spend(level_cost)
    };
    (0..walk.below).try_for_each(|_| widen(&mut top))?;
    let mut start = top.clone();
    for _ in 0..above {
        widen(&mut top)?;
        let to_top = start.over.shift();
        start.add_multiple(&top, to_top);
    }
    Ok(start)
}
