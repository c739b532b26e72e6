//! Playing a win rate, as Brownian motion.

use std::f64::consts::TAU;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus as Generator;

use super::player::Player;
use crate::brownian::Brownian;
use crate::model::{Ending, rough_fall, rough_passage};
use crate::number::Real;

/// A step spreads, and drifts, over at most the gap between the barriers divided by this. Then it is
/// all but impossible that one step touches both.
const STEPS_ACROSS: f64 = 8.0;

/// Motion whose floor, if it has one, is at a position of 0. What it lacks is infinite.
pub(super) struct Motion {
    drift: f64,
    variance: f64,
    pub(super) start: f64,
    floor: f64,
    goal: f64,
    drawdown: f64,
    drawdown_share: f64,
    highest_peak: f64,
    pub(super) longest_step: f64,
}

impl Motion {
    pub(super) fn new(motion: &Brownian) -> Self {
        let (drift, variance) = (motion.drift.to_f64(), motion.variance.to_f64());
        let [below, above, drawdown, highest_peak] = [
            &motion.below,
            &motion.above,
            &motion.drawdown,
            &motion.highest_peak,
        ]
        .map(|distance| distance.as_ref().map_or(f64::INFINITY, Real::to_f64));
        let start = if below.is_finite() { below } else { 0.0 };
        let reach = (below + above).min(drawdown) / STEPS_ACROSS;
        Self {
            drift,
            variance,
            start,
            floor: start - below,
            goal: start + above,
            drawdown,
            drawdown_share: motion.drawdown_share,
            highest_peak: start + highest_peak,
            longest_step: (reach * reach / variance).min(reach / drift.abs()),
        }
    }

    pub(super) fn rough_length(&self) -> f64 {
        let (below, above) = (self.start - self.floor, self.goal - self.start);
        let passage = rough_passage(below, above, self.drift, self.variance);
        let can_outgrow = self.drawdown_share > 0.0 || self.highest_peak.is_finite();
        if self.drawdown.is_infinite() || (can_outgrow && self.drift >= 0.0) {
            return passage;
        }
        passage.min(rough_fall(self.drawdown, self.drift, self.variance))
    }

    /// Draws the end of each step, and then whether the path touched a barrier on the way there,
    /// which a Brownian bridge does with chance exp(−2 × gap before × gap after / variance).
    pub(super) fn play(&self, player: &mut Player, until: u64, generator: &mut Generator) {
        let (span, mut elapsed) = ((until - player.bets) as f64, 0.0);
        while elapsed < span {
            let duration = self.longest_step.min(span - elapsed);
            let (before, spread) = (player.position, self.variance * duration);
            let after = before + self.drift * duration + spread.sqrt() * normal(generator);
            let fall = self.drawdown + self.drawdown_share * (player.peak - self.start);
            let floor = self.floor.max(player.peak - fall);
            let mut luck = 1.0;
            for (ending, barrier) in [(Ending::Ruined, floor), (Ending::Won, self.goal)] {
                let (gap_before, gap_after) = (barrier - before, barrier - after);
                luck = uniform(generator);
                if luck <= libm::exp(-2.0 * gap_before * gap_after / spread) && barrier.is_finite()
                {
                    let share =
                        touching_share(gap_before.abs(), gap_after.abs(), spread, generator);
                    let time = elapsed + duration * share;
                    player.bets += (time.ceil() as u64).min(until - player.bets);
                    (player.ending, player.position, player.early) =
                        (Some(ending), barrier, time.ceil() - time);
                    return;
                }
            }
            if self.drawdown.is_finite() {
                // The top of the bridge is the highest goal that this luck would have touched.
                let rise = ((after - before).powi(2) - 2.0 * spread * libm::log(luck)).sqrt();
                player.peak = player
                    .peak
                    .max((before + after + rise) / 2.0)
                    .min(self.highest_peak);
            }
            (player.position, elapsed) = (after, elapsed + duration);
        }
        player.bets = until;
    }
}

/// When in its step a bridge first touches a barrier. The time before over the time after has an
/// inverse Gaussian law, drawn by the method of Michael, Schucany and Haas.
fn touching_share(gap_before: f64, gap_after: f64, spread: f64, generator: &mut Generator) -> f64 {
    let inverse_mean = gap_after / gap_before;
    let noise = normal(generator).powi(2) * spread / (2.0 * gap_before * gap_before);
    let inverse_root = inverse_mean + noise + (noise * (noise + 2.0 * inverse_mean)).sqrt();
    let takes_root = uniform(generator) * (inverse_root + inverse_mean) <= inverse_root;
    1.0 / (1.0
        + if takes_root {
            inverse_root
        } else {
            inverse_mean * inverse_mean / inverse_root
        })
}

/// Above 0, and at most 1.
fn uniform(generator: &mut Generator) -> f64 {
    ((generator.next_u64() >> 11) + 1) as f64 / (1_u64 << 53) as f64
}

/// By the method of Box and Muller.
fn normal(generator: &mut Generator) -> f64 {
    (-2.0 * libm::log(uniform(generator))).sqrt() * libm::cos(TAU * uniform(generator))
}
