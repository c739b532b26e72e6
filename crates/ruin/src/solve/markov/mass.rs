//! The kinds of number that a distribution can be carried in.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::number::{Scalar, Wide};

/// The weight of the paths that lead to a state.
pub(super) trait Mass: Clone {
    /// What sums over many bets are kept in.
    type Total: Mass + From<Self>;
    const NONE: Self;
    /// The cost of one move.
    const COST: f64;

    /// Whether the mass may be dropped. Only `f64` uses the threshold; the others are dropped only
    /// at 0.
    fn is_at_most(&self, threshold: f64) -> bool;
    fn add_product(&mut self, mass: &Self, weight: &Self);
    fn add_multiple(&mut self, mass: &Self, whole: u64);

    fn clear(&mut self) {
        *self = Self::NONE;
    }
}

impl Mass for f64 {
    type Total = Wide;
    const NONE: Self = 0.0;
    const COST: f64 = 1.0;

    fn is_at_most(&self, threshold: f64) -> bool {
        *self <= threshold
    }

    fn add_product(&mut self, mass: &Self, weight: &Self) {
        *self += mass * weight;
    }

    fn add_multiple(&mut self, mass: &Self, whole: u64) {
        *self += mass * whole as i64 as f64;
    }
}

impl Mass for Wide {
    type Total = Self;
    const NONE: Self = Self::ZERO;
    const COST: f64 = 8.0;

    fn is_at_most(&self, _: f64) -> bool {
        self.is_zero()
    }

    fn add_product(&mut self, mass: &Self, weight: &Self) {
        *self = *self + *mass * *weight;
    }

    fn add_multiple(&mut self, mass: &Self, whole: u64) {
        *self = *self + mass.times(whole);
    }
}

impl Mass for BigUint {
    type Total = Self;
    const NONE: Self = Self::ZERO;
    const COST: f64 = 30.0;

    fn is_at_most(&self, _: f64) -> bool {
        self.is_zero()
    }

    fn add_product(&mut self, mass: &Self, weight: &Self) {
        if weight.is_one() {
            *self += mass
        } else {
            *self += mass * weight
        }
    }

    fn add_multiple(&mut self, mass: &Self, whole: u64) {
        if whole == 1 {
            *self += mass
        } else {
            *self += mass * whole
        }
    }

    /// Keeps the allocation.
    fn clear(&mut self) {
        self.set_zero();
    }
}
