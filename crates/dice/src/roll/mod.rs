//! Rolling a tree, die by die.

mod measures;
mod record;
mod roller;
pub(crate) mod simulate;

pub use record::{Roll, RolledDie};
pub(crate) use roller::{Prepared, Roller};
