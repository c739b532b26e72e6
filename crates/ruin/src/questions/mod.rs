//! The questions that can be put to a game, one to a module. Each is also a method of the game, for
//! callers that need no observer.

pub(crate) mod bankroll;
pub(crate) mod curve;
pub(crate) mod find;
pub(crate) mod kelly;
pub(crate) mod luck;
pub(crate) mod odds;
pub(crate) mod session;
pub(crate) mod simulate;

use num_rational::BigRational;

use crate::{Bankroll, Error, Found, Game, Marks, Odds, Session, Simulation, Unknown, Unobserved};

impl Game {
    /// [`odds`](crate::odds()) with no observer.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn odds(&self) -> Result<Odds, Error> {
        crate::odds(self, &Unobserved)
    }

    /// [`bankroll`](crate::bankroll()) with no observer.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn bankroll(&self, risk: &BigRational) -> Result<Bankroll, Error> {
        crate::bankroll(self, risk, &Unobserved)
    }

    /// [`find`](crate::find()) with no observer.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn find(&self, unknown: Unknown, risk: &BigRational) -> Result<Found, Error> {
        crate::find(self, unknown, risk, &Unobserved)
    }

    /// [`session`](crate::session()) with no observer.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn session(&self, marks: &Marks) -> Result<Session, Error> {
        crate::session(self, marks, &Unobserved)
    }

    /// [`simulate`](crate::simulate()) with no observer.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn simulate(&self, trials: u64, seed: u64) -> Result<Simulation, Error> {
        crate::simulate(self, trials, seed, &Unobserved)
    }
}
