//! The arithmetics that the solvers run on.

mod real;

pub(crate) use real::{PLAIN_BITS, Real, complement};
