//! Signed numbers for means, which unlike [weights](super::Weight) can cancel.

use std::cmp::Ordering;
use std::fmt::Debug;

use heptad_common::{Exact, exact};
use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Zero};

use super::budget::Budget;
use super::{Weight, quotient};
use crate::error::Result;

/// Two means in floats are equal if they differ by less than this share of their terms. Rounding
/// errs by 1e-16 an operation, so this leaves room for thousands of them in a row.
const ROUNDING: f64 = 1e-12;

/// A [`Fraction`] or a [`Rounded`] float. The default is 0.
///
/// A fraction pays for each operation by its length. Floats are paid for in bulk by the caller.
pub(crate) trait Real: Clone + Debug + Default {
    const IS_EXACT: bool;

    fn whole(number: i64) -> Self;

    fn is_zero(&self) -> bool;

    fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self>;

    fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self>;

    /// The quotient, in lowest terms. The divisor must be above 0.
    fn over(&self, divisor: &Self, budget: &mut Budget) -> Result<Self>;

    /// The same number in lowest terms.
    fn reduced(self, budget: &mut Budget) -> Result<Self>;

    /// The order of two numbers. They are equal if they differ by less than the share `slack`.
    fn compare(&self, other: &Self, slack: f64, budget: &mut Budget) -> Result<Ordering>;

    fn rounded(&self) -> Rounded;

    fn to_exact(&self) -> Exact;

    /// The memory that it fills.
    fn bytes(&self) -> f64;
}

/// A float that knows how large its rounding error can be.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rounded {
    pub(crate) value: f64,
    /// What the value would be if no term had cancelled. The mean of `d3 - 2` has the value 0, give
    /// or take 1e-16, and the magnitude 2/3.
    magnitude: f64,
}

impl From<f64> for Rounded {
    fn from(value: f64) -> Self {
        let magnitude = value.abs();
        Self { value, magnitude }
    }
}

impl Rounded {
    fn order(&self, other: &Self, slack: f64) -> Ordering {
        let margin = slack.max(ROUNDING) * self.magnitude.max(other.magnitude);
        match self.value - other.value {
            lead if lead > margin => Ordering::Greater,
            lead if lead < -margin => Ordering::Less,
            _ => Ordering::Equal,
        }
    }
}

impl Real for Rounded {
    const IS_EXACT: bool = false;

    #[inline]
    fn whole(number: i64) -> Self {
        (number as f64).into()
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.magnitude == 0.0
    }

    #[inline]
    fn plus(&self, other: &Self, _: &mut Budget) -> Result<Self> {
        Ok(Self {
            value: self.value + other.value,
            magnitude: self.magnitude + other.magnitude,
        })
    }

    #[inline]
    fn times(&self, other: &Self, _: &mut Budget) -> Result<Self> {
        Ok(Self {
            value: self.value * other.value,
            magnitude: self.magnitude * other.magnitude,
        })
    }

    #[inline]
    fn over(&self, divisor: &Self, _: &mut Budget) -> Result<Self> {
        Ok(Self {
            value: self.value / divisor.value,
            magnitude: self.magnitude / divisor.value,
        })
    }

    #[inline]
    fn reduced(self, _: &mut Budget) -> Result<Self> {
        Ok(self)
    }

    #[inline]
    fn compare(&self, other: &Self, slack: f64, _: &mut Budget) -> Result<Ordering> {
        Ok(self.order(other, slack))
    }

    fn rounded(&self) -> Rounded {
        *self
    }

    fn to_exact(&self) -> Exact {
        let is_noise = self.order(&Self::default(), 0.0).is_eq();
        exact::approximate(if is_noise { 0.0 } else { self.value })
    }

    fn bytes(&self) -> f64 {
        size_of::<Self>() as f64
    }
}

/// A fraction that is reduced only on request. The denominators of dice mostly divide one another,
/// so a sum takes one division where a `BigRational` would take two greatest common divisors.
#[derive(Debug, Clone)]
pub(crate) struct Fraction {
    pub(super) top: BigInt,
    pub(super) bottom: BigUint,
}

impl Default for Fraction {
    fn default() -> Self {
        Self::whole(0)
    }
}

impl Fraction {
    fn bits(&self) -> f64 {
        self.top.bits().max(self.bottom.bits()) as f64
    }

    /// The numerator times a factor.
    fn scaled(&self, factor: &BigUint) -> BigInt {
        BigInt::from_biguint(self.top.sign(), self.top.magnitude() * factor)
    }
}

impl Real for Fraction {
    const IS_EXACT: bool = true;

    fn whole(number: i64) -> Self {
        Self {
            top: number.into(),
            bottom: BigUint::one(),
        }
    }

    fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            budget.products(1.0, self.bits().max(other.bits()), 0.0)?;
            return Ok(if self.is_zero() { other } else { self }.clone());
        }
        let [own_factor, other_factor] = self.bottom.common_multiple(&other.bottom, budget)?;
        budget.products(3.0, self.bits(), own_factor.bits() as f64)?;
        budget.products(2.0, other.bits(), other_factor.bits() as f64)?;
        Ok(Self {
            top: self.scaled(&own_factor) + other.scaled(&other_factor),
            bottom: &self.bottom * own_factor,
        })
    }

    fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self> {
        super::budget::check_bits(self.bits() + other.bits())?;
        budget.products(2.0, self.bits(), other.bits())?;
        Ok(Self {
            top: &self.top * &other.top,
            bottom: &self.bottom * &other.bottom,
        })
    }

    fn over(&self, divisor: &Self, budget: &mut Budget) -> Result<Self> {
        budget.products(2.0, self.bits(), divisor.bits())?;
        let unreduced = Self {
            top: self.scaled(&divisor.bottom),
            bottom: &self.bottom * divisor.top.magnitude(),
        };
        unreduced.reduced(budget)
    }

    fn reduced(self, budget: &mut Budget) -> Result<Self> {
        if self.is_zero() {
            return Ok(Self::default());
        }
        let [bottom, top] = self.top.magnitude().common_multiple(&self.bottom, budget)?;
        let top = BigInt::from_biguint(self.top.sign(), top);
        Ok(Self { top, bottom })
    }

    fn compare(&self, other: &Self, slack: f64, budget: &mut Budget) -> Result<Ordering> {
        budget.spend(60.0)?;
        let roughly = self.rounded().order(&other.rounded(), slack);
        if roughly.is_ne() || slack > 0.0 {
            return Ok(roughly);
        }
        budget.products(2.0, self.bits(), other.bits())?;
        Ok(self.scaled(&other.bottom).cmp(&other.scaled(&self.bottom)))
    }

    fn rounded(&self) -> Rounded {
        let size = quotient(self.top.magnitude(), &self.bottom);
        Rounded::from(if self.top.sign() == Sign::Minus {
            -size
        } else {
            size
        })
    }

    fn to_exact(&self) -> Exact {
        exact::ratio(self.top.clone(), self.bottom.clone())
    }

    fn bytes(&self) -> f64 {
        (size_of::<Self>() + 32) as f64 + self.bits() / 4.0
    }
}
