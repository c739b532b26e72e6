//! Rolling an expression, die by die.

mod measures;
mod record;
mod roller;

use std::iter::FusedIterator;

use heptad_common::random;

pub use record::{Roll, RolledDie};
pub(crate) use roller::{Prepared, Roller};

use crate::Expression;
use crate::error::Result;

/// An endless series of rolls; see [`Expression::rolls`]. It ends after an error.
#[derive(Debug)]
pub struct Rolls<'a> {
    prepared: Prepared<'a>,
    stream: random::Stream,
    has_failed: bool,
}

impl<'a> Rolls<'a> {
    pub(crate) fn new(expression: &'a Expression, depth: u32, seed: u64) -> Self {
        Self {
            prepared: Prepared::new(expression, depth),
            stream: random::stream(seed, 0),
            has_failed: false,
        }
    }
}

impl<'a> Iterator for Rolls<'a> {
    type Item = Result<Roll<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let mut roller = Roller::new(&self.prepared, &mut self.stream).recording();
        let roll = roller.roll().map(|value| Roll {
            value,
            cut_short: roller.is_cut_short,
            dice: roller.into_dice(),
        });
        self.has_failed = roll.is_err();
        Some(roll)
    }
}

impl FusedIterator for Rolls<'_> {}
