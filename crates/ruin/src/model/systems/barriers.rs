//! The goal and the floor.

use std::cmp::Ordering;

use crate::model::{Ending, Rule, State, Walk};

/// The least and the greatest gain at which play goes on.
pub(crate) struct Barriers {
    lowest: Option<i64>,
    highest: Option<i64>,
}

impl Barriers {
    pub(crate) fn of(walk: &Walk) -> Self {
        Self {
            lowest: walk.has_floor().then(|| -(walk.below as i64)),
            highest: walk.above.map(|above| above as i64),
        }
    }
}

impl Rule for Barriers {
    fn judge(&self, state: &mut State, _change: i64, _sign: Ordering) -> Option<Ending> {
        if self.highest.is_some_and(|highest| state.gain > highest) {
            return Some(Ending::Won);
        }
        (state.gain < self.lowest?).then_some(Ending::Ruined)
    }

    fn rough_wait(&self, drift: f64, mean_square: f64) -> f64 {
        let [below, above] = [self.lowest, self.highest]
            .map(|level| level.map_or(f64::INFINITY, |level| level.abs() as f64 + 1.0));
        rough_passage(below, above, drift, mean_square)
    }
}

/// The time to spread to a barrier or to drift to one, whichever is less.
pub(crate) fn rough_passage(below: f64, above: f64, drift: f64, variance: f64) -> f64 {
    let ahead = if drift < 0.0 { below } else { above };
    (below * above / variance).min(ahead / drift.abs())
}
