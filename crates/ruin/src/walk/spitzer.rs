//! The law of new lows for a bet with two outcomes, however finely its gains are divided.
//!
//! By the identity of Spitzer and Baxter, that law's generating function is 1 − exp(−C), where the
//! coefficient of C for a depth is the sum over n of the chance of being that deep after n bets,
//! divided by n. Only depths up to the longest fall are needed, and after n bets at most one count of
//! wins leads to such a depth. So a single line of binomial chances gives them all.

use super::Walk;
use crate::number::{Double, Doubles, Real};

/// The chances are followed until they have faded by e^−this.
const FADED: f64 = 48.0;
/// The series subtracts, so undoing the tilt may magnify its errors by at most e^this.
const MOST_MAGNIFICATION: f64 = 15.0;
/// A bet costs as much as this many products in vector registers.
const BET_WORK: f64 = 60.0;

/// The chance of each drop under the tilt, the longest first. `None` for any other kind of bet, or
/// if it would take more than `most_work`.
pub(super) fn drops(walk: &Walk, decay: &Real, most_work: f64) -> Option<Doubles> {
    let (walk, _) = walk.moving();
    let [down @ (..0), up @ (1..)] = walk.steps[..] else {
        return None;
    };
    let magnification = decay.to_f64() * (up - down) as f64;
    let bets = (FADED + magnification) / -walk.fading().min(-f64::MIN_POSITIVE);
    if magnification > MOST_MAGNIFICATION || bets * BET_WORK > most_work {
        return None;
    }
    let chances: Vec<Double> = walk
        .tilted_by(decay)
        .map(|(_, chance)| Double::from(&chance))
        .collect();
    let fall = walk.longest_fall() as usize;

    // Entry k is for a depth of k + 1, and is multiplied by that depth.
    let mut series = Doubles::zeros(fall);
    let (mut position, mut counts, mut chance) = (0, [0, 0], Double::ONE);
    for bet in 1..=bets as u64 + 1 {
        let outcome = usize::from(position < 0);
        position += walk.steps[outcome];
        counts[outcome] += 1;
        let term = chance * (chances[outcome] * Double::from(counts[outcome]).reciprocal());
        chance = term * Double::from(bet);
        if position < 0 {
            let depth = position.unsigned_abs();
            series.add(depth as usize - 1, term * Double::from(depth));
        }
    }

    // The derivative of the law is that of C, times 1 less the law.
    let (mut taken, mut drops) = (Doubles::zeros(fall), Vec::new());
    for depth in 1..=fall {
        let drop = (series.get(depth - 1) - taken.get(depth - 1))
            * Double::from(depth as u64).reciprocal();
        let drop = if drop.to_f64() > 0.0 {
            drop
        } else {
            Double::ZERO
        };
        taken.add_multiple(depth, &series, drop);
        drops.push(drop);
    }
    Some(drops.into_iter().rev().collect())
}
