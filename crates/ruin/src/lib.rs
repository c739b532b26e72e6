//! Exact odds of going broke, for real bets.

pub mod beans;
pub mod classic;
mod error;
mod gravity;
mod number;
mod simulate;
mod unit;

pub use error::Error;
pub use gravity::{Gravity, gravity};
pub use heptad_common::{Exact, Observer, Unobserved};
