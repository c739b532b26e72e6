//! A walk between two barriers, by widening the gap between them one level at a time.
//!
//! Suppose it is known where the walk leaves a stretch from its bottom and from its top. A stretch
//! one level longer is two such stretches that overlap, and the walk passes between them only by
//! landing on the new top or the new bottom. So each level costs as many products as the steps are
//! long. This is Schur's algorithm for a Toeplitz system.

use num_traits::{Signed, Zero};

use super::descent::untilted;
use super::{PRODUCTS_PER_ROW, Walk};
use crate::chain::Totals;
use crate::number::{Double, Doubles, PLAIN_BITS, Real};

/// A smaller chance may have lost digits to underflow.
const LEAST_SOUND: f64 = 1e-200;
const MOST_WIDTH: u64 = 4_000_000;

/// The chance of leaving a stretch at each place past its ends, the nearest first; and the mean bets.
#[derive(Clone)]
struct Exits {
    under: Doubles,
    over: Doubles,
    bets: Double,
}

impl Exits {
    fn add_multiple(&mut self, other: &Self, factor: Double) {
        self.under.add_multiple(0, &other.under, factor);
        self.over.add_multiple(0, &other.over, factor);
        self.bets = self.bets + other.bets * factor;
    }
}

/// About how many products [`solve`] takes, if neither ending is very rare.
pub(super) fn work(walk: &Walk, above: u64) -> f64 {
    let walk = clamped(walk, above);
    let (fall, rise) = (walk.longest_fall(), walk.longest_rise());
    if fall == 0 || rise == 0 || fall + rise > MOST_WIDTH {
        return f64::INFINITY;
    }
    (2.0 * walk.below as f64 + 3.0 * above as f64 + 3.0)
        * ((fall + rise) as f64 + 2.0 * PRODUCTS_PER_ROW)
}

/// The totals of a walk that can rise and fall; `None` if an ending is too rare even under a tilt.
pub(super) fn solve(walk: &Walk, above: u64) -> Option<Totals<Real>> {
    let walk = clamped(walk, above);
    let exits = exits(&walk, above, &0.into());
    let sound = |chance: Real| (chance.to_f64() > LEAST_SOUND).then_some(chance);
    // An ending against the drift is the likely one for the tilted walk.
    let rare_ruin = |walk: &Walk, above: u64| {
        let decay = walk.drift().is_positive().then(|| walk.decay())?;
        let tilted = self::exits(walk, above, &decay).under;
        let nearest = (-(&decay * (walk.below + 1))).exp(PLAIN_BITS);
        Some(sound(untilted(tilted.values().rev(), &decay))? * nearest)
    };
    let win = sound(exits.over.sum().into())
        .or_else(|| rare_ruin(&walk.mirrored(above, Some(walk.below)), walk.below))?;
    let ruin = sound(exits.under.sum().into()).or_else(|| rare_ruin(&walk, above))?;
    Some([win, ruin, exits.bets.into(), 0.into()])
}

/// Steps that jump the whole line are all alike.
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

fn exits(walk: &Walk, above: u64, decay: &Real) -> Exits {
    let mut top = Exits {
        under: Doubles::zeros(walk.longest_fall() as usize),
        over: Doubles::zeros(walk.longest_rise() as usize),
        bets: Double::ZERO,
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
            Double::from(&(chance / &moving)),
        );
    }
    top.bets = Double::from(&(Real::from(1) / moving));

    // The true exits from the bottom are these times `returns`, which saves scaling them each time.
    let (mut bottom, mut returns) = (top.clone(), Double::ONE);
    let mut widen = |top: &mut Exits| {
        let (to_top, to_bottom) = (bottom.over.shift(), top.under.shift());
        bottom.add_multiple(top, to_top);
        returns = returns * (Double::ONE - to_top * returns * to_bottom).reciprocal();
        top.add_multiple(&bottom, to_bottom * returns);
    };
    (0..walk.below).for_each(|_| widen(&mut top));
    let mut start = top.clone();
    for _ in 0..above {
        widen(&mut top);
        let to_top = start.over.shift();
        start.add_multiple(&top, to_top);
    }
    start
}
