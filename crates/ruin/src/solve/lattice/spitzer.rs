//! The ladder heights of a bet with two outcomes, however finely its gains are divided.
//!
//! By the identity of Spitzer and Baxter, their generating function is 1 − exp(−C), where the
//! coefficient of C for a depth is the sum over n of the chance of being that deep after n bets,
//! divided by n. Only depths up to the longest fall are needed, and after n bets at most one count of
//! wins leads to such a depth. So a single line of binomial chances gives them all.

use heptad_common::budget::{Budget, Halt};

use super::MAX_ROW;
use crate::model::Walk;
use crate::number::{DoubleDouble, Real, Row};
use crate::solve::limits::OUT_OF_REACH;

/// The chances are followed until they have faded by e^−this.
const FADED: f64 = 48.0;
/// The series subtracts, so undoing the tilt may magnify its errors by at most e^this.
const MAX_MAGNIFICATION: f64 = 15.0;
const BET_COST: f64 = 15.0;

/// The cost of [`drops`]; infinite for any other kind of bet.
pub(crate) fn cost(walk: &Walk, decay: &Real) -> f64 {
    let (walk, _) = walk.moving();
    let [down @ (..0), up @ (1..)] = walk.steps[..] else {
        return f64::INFINITY;
    };
    let magnification = decay.to_f64() * (up - down) as f64;
    if magnification > MAX_MAGNIFICATION || walk.longest_fall() > MAX_ROW {
        return f64::INFINITY;
    }
    BET_COST * (FADED + magnification) / -walk.levelled().growth.min(-f64::MIN_POSITIVE)
}

/// The chance of each drop under the tilt, the longest first.
pub(crate) fn drops(walk: &Walk, decay: &Real, budget: &mut Budget) -> Result<Row, Halt> {
    let bets = cost(walk, decay) / BET_COST;
    if !budget.can_afford(bets * BET_COST) {
        return Err(OUT_OF_REACH);
    }
    let (walk, _) = walk.moving();
    let chances: Vec<DoubleDouble> = walk
        .tilted_by(decay)
        .map(|(_, chance)| DoubleDouble::from(&chance))
        .collect();
    let fall = walk.longest_fall() as usize;

    // Entry k is for a depth of k + 1, and is multiplied by that depth.
    let mut series = Row::zeros(fall);
    let (mut position, mut counts, mut chance) = (0, [0, 0], DoubleDouble::ONE);
    for bet in 1..=bets as u64 + 1 {
        budget.spend(BET_COST)?;
        let outcome = usize::from(position < 0);
        position += walk.steps[outcome];
        counts[outcome] += 1;
        let term = chance * (chances[outcome] * DoubleDouble::from(counts[outcome]).reciprocal());
        chance = term * DoubleDouble::from(bet);
        if position < 0 {
            let depth = position.unsigned_abs();
            series.add(depth as usize - 1, term * DoubleDouble::from(depth));
        }
    }

    // The law is H = 1 − exp(−C), so H′ = C′ × (1 − H). Comparing coefficients gives each drop from
    // the shorter ones.
    let (mut taken, mut drops) = (Row::zeros(fall), Vec::new());
    for depth in 1..=fall {
        let drop = (series.get(depth - 1) - taken.get(depth - 1))
            * DoubleDouble::from(depth as u64).reciprocal();
        let drop = if drop.to_f64() > 0.0 {
            drop
        } else {
            DoubleDouble::ZERO
        };
        taken.add_multiple(depth, &series, drop);
        drops.push(drop);
    }
    Ok(drops.into_iter().rev().collect())
}
