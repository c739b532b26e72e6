//! Ruin by a fall from the peak. The start is the first peak.

use std::cmp::Ordering;

use super::Fall;
use crate::model::{Ending, Rule, State};

pub(crate) struct Drawdown {
    pub(crate) fall: Fall,
    /// The gain above which the peak does not rise, and the gain that is ruin from that peak.
    pub(crate) cap: Option<(i64, i64)>,
}

impl Rule for Drawdown {
    fn judge(&self, state: &mut State, change: i64, _sign: Ordering) -> Option<Ending> {
        let (highest_peak, last_floor) = self.cap.unwrap_or((i64::MAX, i64::MAX));
        let deepest = highest_peak.saturating_sub(state.gain);
        state.depth = state.depth.saturating_sub(change).min(deepest).max(0);
        let is_deep = || state.depth >= self.fall.from(state.gain.saturating_add(state.depth));
        (change < 0 && state.gain <= last_floor && is_deep()).then_some(Ending::Ruined)
    }

    fn rough_wait(&self, drift: f64, mean_square: f64) -> f64 {
        // The wealth can outgrow a peak that is capped, and a fall that grows with the peak.
        if (self.cap.is_some() && drift >= 0.0) || matches!(self.fall, Fall::Share { .. }) {
            return f64::INFINITY;
        }
        rough_fall(self.fall.from(0) as f64, drift, mean_square)
    }
}

/// The mean time until Brownian motion is `fall` below its peak, or the largest float.
pub(crate) fn rough_fall(fall: f64, drift: f64, variance: f64) -> f64 {
    let steepness = 2.0 * drift * fall / variance;
    if steepness.abs() < 1e-3 {
        return fall * fall / variance;
    }
    ((libm::expm1(steepness) / steepness - 1.0) * fall / drift).min(f64::MAX)
}
