//! The arithmetics that the solvers run on.

mod double_double;
mod float;
mod real;
mod residue;
pub(crate) mod root;
mod wide;

use std::ops::{Add, Mul};

pub(crate) use double_double::{DoubleDouble, Row};
pub(crate) use real::{PLAIN_BITS, Real, complement};
pub(crate) use residue::{PRIME_COUNT, Residue, fractions};
pub(crate) use wide::Wide;

/// A small, quick number for inner loops. It cannot subtract, so nothing computed with it cancels.
pub(crate) trait Scalar: Copy + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;

    fn reciprocal(self) -> Self;

    fn times(self, whole: u64) -> Self;
}
