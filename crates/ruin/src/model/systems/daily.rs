//! Ruin by losing too much in one day, as in a trading challenge.

use std::cmp::Ordering;

use super::Fall;
use crate::model::{Ending, Rule, State};

pub(crate) struct Daily {
    pub(crate) per_day: u32,
    /// From the day's opening wealth.
    pub(crate) fall: Fall,
}

impl Rule for Daily {
    fn judge(&self, state: &mut State, change: i64, _sign: Ordering) -> Option<Ending> {
        if state.hour == 0 {
            state.room = self.fall.from(state.gain.saturating_sub(change));
        }
        (state.hour, state.room) = (state.hour + 1, state.room.saturating_add(change));
        if state.room <= 0 {
            return Some(Ending::Ruined);
        }
        if state.hour == self.per_day {
            (state.hour, state.room) = (0, 0);
        }
        None
    }

    /// A day over the chance of a bad one, which is taken from the normal law.
    fn rough_wait(&self, drift: f64, mean_square: f64) -> f64 {
        // A fraction that dwindles soon has less to lose than the limit.
        if matches!(self.fall, Fall::Money { .. }) && drift <= 0.0 {
            return f64::INFINITY;
        }
        let bets = f64::from(self.per_day);
        let gap = (self.fall.from(0) as f64 + drift * bets).max(0.0);
        (2.0 * bets * libm::exp(gap * gap / (2.0 * mean_square * bets))).min(f64::MAX)
    }
}
