//! Ruin by a run of losses. A win ends the run, and a push does not.

use std::cmp::Ordering;

use crate::game::Outcome;
use crate::model::{Ending, Rule, State};
use crate::number::Real;

pub(crate) struct Streak {
    losses: u32,
    mean_wait: f64,
}

impl Streak {
    /// If a share q of the bets that are no push lose, the wait is 1/q + … + 1/q^losses of them.
    pub(crate) fn new(losses: u32, outcomes: &[Outcome]) -> Self {
        let [loss, win] = [Ordering::Less, Ordering::Greater].map(|sign| {
            let outcomes = outcomes.iter().filter(|outcome| outcome.sign == sign);
            Real::Fraction(outcomes.map(|outcome| &outcome.chance).sum()).to_f64()
        });
        let mean_wait = if win == 0.0 {
            f64::from(losses) / loss
        } else {
            (libm::expm1(f64::from(losses) * libm::log1p(win / loss)) / win).min(f64::MAX)
        };
        Self { losses, mean_wait }
    }
}

impl Rule for Streak {
    fn judge(&self, state: &mut State, _change: i64, sign: Ordering) -> Option<Ending> {
        match sign {
            Ordering::Less => state.run += 1,
            Ordering::Equal => {}
            Ordering::Greater => state.run = 0,
        }
        (state.run >= self.losses).then_some(Ending::Ruined)
    }

    fn rough_wait(&self, _drift: f64, _mean_square: f64) -> f64 {
        self.mean_wait
    }
}
