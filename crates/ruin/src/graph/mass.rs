//! The kinds of number that a distribution can be carried in.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::number::{Scalar, Wide};

/// `f64` drops less than this, so it is trusted for results above the square root of it.
pub(super) const LEAST_FLOAT: f64 = 1e-280;

/// The weight of the paths that lead to a state.
pub(super) trait Mass: Clone {
    fn is_negligible(&self) -> bool;
    fn clear(&mut self);
    fn add_product(&mut self, mass: &Self, weight: &Self);
    fn add_multiple(&mut self, mass: &Self, whole: u64);
}

impl Mass for f64 {
    fn is_negligible(&self) -> bool {
        *self < LEAST_FLOAT
    }

    fn clear(&mut self) {
        *self = 0.0;
    }

    fn add_product(&mut self, mass: &Self, weight: &Self) {
        *self += mass * weight;
    }

    fn add_multiple(&mut self, mass: &Self, whole: u64) {
        *self += mass * whole as i64 as f64;
    }
}

impl Mass for Wide {
    fn is_negligible(&self) -> bool {
        self.is_zero()
    }

    fn clear(&mut self) {
        *self = Self::ZERO;
    }

    fn add_product(&mut self, mass: &Self, weight: &Self) {
        *self = *self + *mass * *weight;
    }

    fn add_multiple(&mut self, mass: &Self, whole: u64) {
        *self = *self + mass.times(whole);
    }
}

impl Mass for BigUint {
    fn is_negligible(&self) -> bool {
        self.is_zero()
    }

    fn clear(&mut self) {
        self.set_zero();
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
}
