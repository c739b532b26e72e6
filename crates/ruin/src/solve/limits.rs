//! How much work an answer may take, in the units of a [`Budget`](heptad_common::budget::Budget).

use heptad_common::budget::{Budget, Halt};

pub(crate) const SECOND: f64 = 1e9;
/// A method is tried only if it is expected to cost at most this.
pub(crate) const MAX_COST: f64 = 15.0 * SECOND;
/// A method that has begun may spend this many times its allowance, since a forecast can be low and
/// a late refusal wastes all that was done.
pub(crate) const OVERRUN: f64 = 3.0;
/// What a method of unknown cost may spend before the next gets its turn.
pub(crate) const TRIAL: f64 = 3.0 * SECOND;
/// The states of a chain and their index take about 600 MB.
pub(crate) const MAX_STATES: usize = 4_000_000;

/// How a method says that a game is beyond it, in work, memory or accuracy.
pub(crate) const OUT_OF_REACH: Halt = Halt::OverBudget {
    needed: f64::INFINITY,
    allowed: MAX_COST,
};

/// Judges early whether work of unknown cost can finish, so that a refusal is quick.
pub(crate) struct Pace {
    before: f64,
    allowance: f64,
}

impl Pace {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            before: budget.spent(),
            allowance: budget.left() / OVERRUN,
        }
    }

    /// Gives up if the forecast of the work `to_come` is too much. Below 2% of the allowance no
    /// forecast is trusted. Up to 10% the rest must fit the allowance, and after that only the
    /// [`OVERRUN`].
    pub(crate) fn check(&self, budget: &Budget, to_come: impl FnOnce() -> f64) -> Result<(), Halt> {
        let share = self.spent(budget) / self.allowance;
        let allowed = self.allowance * if share < 0.1 { 1.0 } else { OVERRUN };
        if share >= 1.0 / 50.0 && to_come() > allowed {
            return Err(OUT_OF_REACH);
        }
        Ok(())
    }

    pub(crate) fn spent(&self, budget: &Budget) -> f64 {
        budget.spent() - self.before
    }
}

/// Falls back on another way, unless the observer has stopped the work.
pub(crate) fn or_else<T>(
    first: Result<T, Halt>,
    second: impl FnOnce() -> Result<T, Halt>,
) -> Result<T, Halt> {
    match first {
        Err(Halt::OverBudget { .. }) => second(),
        done => done,
    }
}
