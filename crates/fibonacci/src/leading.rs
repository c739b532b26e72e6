//! The first digits of a term, and how many digits it has.
//!
//! Doubling only adds and multiplies. So a pair rounded down at every step stays below the truth,
//! and a pair rounded up stays above it. Digits on which the two agree are proved.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Pow, Zero};

use crate::doubling::{Pair, bits, check_work, digits_in};
use crate::{Error, Sequence};

/// Digits kept beyond those that rounding is expected to spoil, on the first try.
const SPARE_DIGITS: u64 = 12;

impl Sequence {
    /// The first `count` digits of the term at `index`, cut off rather than rounded, and without a
    /// sign. A shorter term comes whole.
    pub fn leading(self, index: &BigInt, count: u32) -> Result<String, Error> {
        if count == 0 {
            return Err(Error::ZeroDigits);
        }
        Ok(self.head(index.magnitude(), count, SPARE_DIGITS)?.leading)
    }

    /// How many digits the term at `index` has.
    pub fn digit_count(self, index: &BigInt) -> Result<BigUint, Error> {
        Ok(self.head(index.magnitude(), 0, SPARE_DIGITS)?.digit_count)
    }

    /// Keeps more digits until the bounds agree. They must in the end, when nothing is rounded.
    fn head(self, index: &BigUint, count: u32, mut spare: u64) -> Result<Head, Error> {
        loop {
            // Each doubling doubles the relative error, which costs as many digits as the index has.
            let kept = u64::from(count) + digits_in(index.bits()) + spare;
            check_work(index, kept)?;
            let (bounds, dropped) = bounds(index, kept);
            let [low, high] = bounds.map(|pair| {
                let mut leading = self.pick(pair).to_string();
                let digit_count = &dropped + leading.len();
                leading.truncate(count as usize);
                Head {
                    leading,
                    digit_count,
                }
            });
            if low == high {
                return Ok(low);
            }
            spare = spare * 4 + 1;
        }
    }
}

#[derive(Debug, PartialEq)]
struct Head {
    leading: String,
    digit_count: BigUint,
}

/// A lower and an upper pair of about `kept` digits, and the digits dropped from their ends.
fn bounds(index: &BigUint, kept: u64) -> ([Pair; 2], BigUint) {
    let (mut low, mut high, mut dropped) = (Pair::start(), Pair::start(), BigUint::zero());
    for is_odd in bits(index) {
        (low, high) = (low.doubled(is_odd), high.doubled(is_odd));
        let excess = digits_in(low.current.bits()).saturating_sub(kept + 1);
        dropped = dropped * 2_u8 + excess;
        if excess > 0 {
            let unit = BigUint::from(10_u8).pow(excess);
            low = low.map(|number| number / &unit);
            high = high.map(|number| number / &unit + 1_u8);
        }
    }
    ([low, high], dropped)
}

/// The index of the first Fibonacci number with `digits` digits, counting from F(1).
pub fn first_with_digits(digits: &BigUint) -> Result<BigUint, Error> {
    if digits.is_zero() {
        return Err(Error::ZeroDigits);
    }
    let length = |index: &BigUint| Sequence::Fibonacci.digit_count(&index.clone().into());
    // Digits grow in proportion to the index, so a distant term gives the rate closely enough to
    // land within a step or two. The exact lengths then settle it.
    let distant = digits * 1000_u16;
    let mut index = (digits - 1_u8) * &distant / length(&distant)? + 2_u8;
    while length(&index)? < *digits {
        index += 1_u8;
    }
    while !index.is_one() && length(&(&index - 1_u8))? >= *digits {
        index -= 1_u8;
    }
    Ok(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_spare_digits_the_retries_still_reach_the_truth() {
        for index in 0..1500 {
            let truth = Sequence::Lucas.plain_term(index).to_string();
            let head = Sequence::Lucas.head(&index.into(), 3, 0).unwrap();
            assert_eq!(head.leading, truth[..truth.len().min(3)]);
            assert_eq!(head.digit_count, truth.len().into());
        }
    }
}
