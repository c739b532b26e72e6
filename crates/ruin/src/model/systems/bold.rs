//! Bold play at even money: stake everything, or just what reaches the goal if that is less.

use std::cmp::Ordering;

use crate::model::{Ending, Rule, State};

/// The amounts are in steps.
pub(crate) struct Bold {
    pub(crate) start: u64,
    pub(crate) goal: u64,
    pub(crate) max_bet: u64,
}

impl Rule for Bold {
    fn stake(&self, state: State) -> Option<u64> {
        let wealth = self.start.saturating_add_signed(state.gain);
        Some(wealth.min(self.goal - wealth).min(self.max_bet))
    }

    fn judge(&self, _state: &mut State, _change: i64, _sign: Ordering) -> Option<Ending> {
        None
    }
}
