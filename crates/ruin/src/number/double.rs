//! Floats of about 31 digits, laid out so that long rows of them are added in vector registers.
//!
//! They have only the range of `f64`, and are some twenty times as quick as [`Wide`](super::Wide).

use std::ops::{Add, Mul, Range, Sub};

use multiversion::multiversion;

use super::Real;

/// A multiple smaller than this is not added, since subnormal floats are slow.
const NEGLIGIBLE: f64 = 1e-250;

/// `high + low`, where `low` is the rounding error of `high`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Double {
    high: f64,
    low: f64,
}

impl Double {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);
    pub(crate) const ONE: Self = Self::new(1.0, 0.0);

    const fn new(value: f64, error: f64) -> Self {
        let high = value + error;
        Self {
            high,
            low: error - (high - value),
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        self.high
    }

    /// One step of Newton's method from the reciprocal in `f64`.
    pub(crate) fn reciprocal(self) -> Self {
        let guess = Self::new(1.0 / self.high, 0.0);
        guess + guess * (Self::ONE - guess * self)
    }
}

#[inline(always)]
fn exact_sum(left: f64, right: f64) -> (f64, f64) {
    let sum = left + right;
    let absorbed = sum - left;
    (sum, (left - (sum - absorbed)) + (right - absorbed))
}

/// A fused multiply-add rounds once, in hardware or not, so every CPU gets the same bits.
#[inline(always)]
fn product(factor: Double, high: f64, low: f64) -> (f64, f64) {
    let product = factor.high * high;
    let error = factor.high.mul_add(high, -product);
    (
        product,
        factor.low.mul_add(high, factor.high.mul_add(low, error)),
    )
}

impl Add for Double {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (sum, error) = exact_sum(self.high, other.high);
        Self::new(sum, error + (self.low + other.low))
    }
}

impl Sub for Double {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self::new(-other.high, -other.low)
    }
}

impl Mul for Double {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (product, error) = product(self, other.high, other.low);
        Self::new(product, error)
    }
}

impl From<u64> for Double {
    /// Exact up to 2^53.
    fn from(whole: u64) -> Self {
        Self::new(whole as f64, 0.0)
    }
}

impl From<&Real> for Double {
    fn from(value: &Real) -> Self {
        let high = value.to_f64();
        if high.abs() < NEGLIGIBLE {
            return Self::ZERO;
        }
        Self::new(high, (value - Real::from_float(high, 0)).to_f64())
    }
}

impl From<Double> for Real {
    fn from(value: Double) -> Self {
        Self::from_float(value.high, 0) + Self::from_float(value.low, 0)
    }
}

/// A row of a fixed length, whose values are never negative.
#[derive(Debug, Clone)]
pub(crate) struct Doubles {
    highs: Vec<f64>,
    lows: Vec<f64>,
    /// The values before this have been shifted out.
    first: usize,
}

impl Doubles {
    pub(crate) fn zeros(length: usize) -> Self {
        Self {
            highs: vec![0.0; length],
            lows: vec![0.0; length],
            first: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.highs.len() - self.first
    }

    pub(crate) fn get(&self, index: usize) -> Double {
        Double::new(
            self.highs[self.first + index],
            self.lows[self.first + index],
        )
    }

    pub(crate) fn values(&self) -> impl DoubleEndedIterator<Item = Double> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(crate) fn sum(&self) -> Double {
        self.values().fold(Double::ZERO, Add::add)
    }

    /// The values in this range, scaled to sum to 1.
    pub(crate) fn shares(&self, range: Range<usize>) -> Self {
        let part: Self = range.map(|index| self.get(index)).collect();
        let mut shares = Self::zeros(part.len());
        shares.add_multiple(0, &part, part.sum().reciprocal());
        shares
    }

    pub(crate) fn add(&mut self, index: usize, value: Double) {
        let Double { high, low } = self.get(index) + value;
        (
            self.highs[self.first + index],
            self.lows[self.first + index],
        ) = (high, low);
    }

    /// Takes out the first value, and puts a zero after the last.
    pub(crate) fn shift(&mut self) -> Double {
        let value = self.get(0);
        self.highs.push(0.0);
        self.lows.push(0.0);
        self.first += 1;
        if self.first > self.len() / 8 {
            self.highs.drain(..self.first);
            self.lows.drain(..self.first);
            self.first = 0;
        }
        value
    }

    /// Adds `factor` times the `other` row to the values from `index` on.
    pub(crate) fn add_multiple(&mut self, index: usize, other: &Self, factor: Double) {
        if factor.high >= NEGLIGIBLE {
            add_products(
                &mut self.highs[self.first + index..],
                &mut self.lows[self.first + index..],
                &other.highs[other.first..],
                &other.lows[other.first..],
                factor,
            );
        }
    }
}

impl FromIterator<Double> for Doubles {
    fn from_iter<Values: IntoIterator<Item = Double>>(values: Values) -> Self {
        let parts = values.into_iter().map(|value| (value.high, value.low));
        let (highs, lows) = parts.unzip();
        Self {
            highs,
            lows,
            first: 0,
        }
    }
}

/// The errors pile up in the low parts, and are folded in only when a value is read.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
fn add_products(
    sum_highs: &mut [f64],
    sum_lows: &mut [f64],
    highs: &[f64],
    lows: &[f64],
    factor: Double,
) {
    let (sums, values) = (sum_highs.iter_mut().zip(sum_lows), highs.iter().zip(lows));
    for ((sum_high, sum_low), (&high, &low)) in sums.zip(values) {
        let (product, product_error) = product(factor, high, low);
        let (sum, sum_error) = exact_sum(*sum_high, product);
        (*sum_high, *sum_low) = (sum, *sum_low + (sum_error + product_error));
    }
}
