//! The choice between exact counts and floats, and odds in either.

use num_bigint::BigUint;

use super::Dist;

/// How odds are counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// In whole numbers.
    #[default]
    Exact,
    /// In floats, which reach far larger rolls. Each chance above 1e-20 has 10 good digits.
    Approximate,
    /// Exactly, unless the odds are cut at 1e-12 in any case and exact counts would be slow. Such
    /// are those of exploding dice with no depth given, and of an endless call within a result.
    Faithful,
    /// Exactly, unless that would pass the budget or a limit.
    Automatic,
}

/// A finished distribution. That of AnyDice's empty die has no ways.
#[derive(Debug, Clone)]
pub(crate) enum Chances {
    Exact(Dist<BigUint>),
    Floats(Dist<f64>),
}
