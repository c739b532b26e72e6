//! A float of about 31 digits that cannot underflow.
//!
//! A chance that is a product over 100,000 states multiplies its rounding error as many times,
//! which would leave `f64` with 11 digits, if it could hold the result at all.

use std::ops::{Add, Mul};

use super::{Real, Scalar};

const SCALE_BITS: isize = 256;
const SCALE_UP: f64 = power_of_two(SCALE_BITS);
const SCALE_DOWN: f64 = power_of_two(-SCALE_BITS);
const LARGEST: f64 = power_of_two(SCALE_BITS / 2);
const SMALLEST: f64 = power_of_two(-SCALE_BITS / 2);

const fn power_of_two(exponent: isize) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// `(high + low) × 2^(256 × scale)`, never negative. `low` is the rounding error of `high`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wide {
    high: f64,
    low: f64,
    scale: isize,
}

impl Wide {
    pub(crate) const ONE: Self = Self {
        high: 1.0,
        low: 0.0,
        scale: 0,
    };

    pub(crate) fn is_zero(self) -> bool {
        self.high == 0.0
    }

    /// Whether a value that has grown from `earlier` has done so by at most `share` of itself.
    pub(crate) fn is_within(self, share: f64, earlier: Self) -> bool {
        let growth = (self.high - earlier.high) + (self.low - earlier.low);
        self.scale == earlier.scale && growth <= share * self.high
    }

    /// Folds `error` into `value`, and rescales. A call on the rare path would push every result
    /// through memory, which doubles the time.
    #[inline(always)]
    fn new(value: f64, error: f64, mut scale: isize) -> Self {
        let mut high = value + error;
        let mut low = error - (high - value);
        while !(SMALLEST..LARGEST).contains(&high) {
            if high == 0.0 {
                return Self::ZERO;
            }
            let (factor, shift) = if high < SMALLEST {
                (SCALE_UP, -1)
            } else {
                (SCALE_DOWN, 1)
            };
            (high, low, scale) = (high * factor, low * factor, scale + shift);
        }
        Self { high, low, scale }
    }
}

/// A product and its rounding error, by Dekker's method, which needs no fused multiply-add.
#[inline(always)]
fn exact_product(left: f64, right: f64) -> (f64, f64) {
    let halves = |value: f64| {
        let spread = value * (power_of_two(27) + 1.0);
        let upper = spread - (spread - value);
        (upper, value - upper)
    };
    let ((left_upper, left_lower), (right_upper, right_lower)) = (halves(left), halves(right));
    let product = left * right;
    let error =
        left_upper * right_upper - product + left_upper * right_lower + left_lower * right_upper;
    (product, error + left_lower * right_lower)
}

impl Add for Wide {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale {
            (self, other)
        } else {
            (other, self)
        };
        let (high, low) = match large.scale - small.scale {
            0 => (small.high, small.low),
            1 => (small.high * SCALE_DOWN, small.low * SCALE_DOWN),
            _ => return large,
        };
        let sum = large.high + high;
        let absorbed = sum - large.high;
        let error = (large.high - (sum - absorbed)) + (high - absorbed);
        Self::new(sum, error + (large.low + low), large.scale)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let (product, error) = exact_product(self.high, other.high);
        let cross = self.high * other.low + self.low * other.high;
        Self::new(product, error + cross, self.scale + other.scale)
    }
}

impl Scalar for Wide {
    /// Its scale is below any other, so sums pass over it.
    const ZERO: Self = Self {
        high: 0.0,
        low: 0.0,
        scale: isize::MIN / 4,
    };

    /// One step of Newton's method from the reciprocal in `f64`.
    fn reciprocal(self) -> Self {
        let guess = 1.0 / self.high;
        let (product, error) = exact_product(guess, self.high);
        let shortfall = (1.0 - product) - error - guess * self.low;
        Self::new(guess, guess * shortfall, -self.scale)
    }

    #[inline(always)]
    fn times(self, whole: u64) -> Self {
        let (upper, lower) = ((whole >> 32) as u32, whole as u32);
        self * Self::new(f64::from(upper) * power_of_two(32), lower.into(), 0)
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        Self::new(value, 0.0, 0)
    }
}

impl From<&Real> for Wide {
    fn from(value: &Real) -> Self {
        if value.is_zero() {
            return Self::ZERO;
        }
        let scale = value.binary_exponent() / SCALE_BITS;
        let mantissa = value.shifted(-scale * SCALE_BITS);
        let high = mantissa.to_f64();
        Self::new(high, (mantissa - Real::from_float(high, 0)).to_f64(), scale)
    }
}

impl From<Wide> for Real {
    /// Without subtraction or underflow, a result of 0 is exact.
    fn from(value: Wide) -> Self {
        if value.is_zero() {
            return 0.into();
        }
        let exponent = value.scale * SCALE_BITS;
        Self::from_float(value.high, exponent) + Self::from_float(value.low, exponent)
    }
}
