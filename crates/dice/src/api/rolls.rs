//! An expression, rolled again and again.

use std::iter::FusedIterator;

use heptad_common::random;

use crate::Expression;
use crate::error::Result;
use crate::roll::{Prepared, Roll};

/// An endless series of rolls; see [`Expression::rolls`]. It ends after an error.
#[derive(Debug)]
pub struct Rolls<'a> {
    expression: &'a Expression,
    prepared: Prepared<'a>,
    stream: random::Stream,
    has_failed: bool,
}

impl<'a> Rolls<'a> {
    pub(crate) fn new(expression: &'a Expression, prepared: Prepared<'a>, seed: u64) -> Self {
        Self {
            expression,
            prepared,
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
        let roll = self.prepared.record(&mut self.stream);
        let roll = roll.map_err(|error| self.expression.explain(error));
        self.has_failed = roll.is_err();
        Some(roll)
    }
}

impl FusedIterator for Rolls<'_> {}
