//! The first digits of a term, and how many digits it has.
//!
//! Doubling only adds and multiplies. So a pair rounded down at every step stays below the truth,
//! and a pair rounded up stays above it. Digits on which the two agree are proved.

use heptad_common::Observer;
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Pow, Zero};

use crate::doubling::{Pair, digits_in, doublings};
use crate::error::Error;
use crate::sequence::Sequence;

/// Digits kept beyond those that rounding is expected to spoil, on the first try.
const SPARE_DIGITS: u64 = 12;

impl Sequence {
    /// The first `count` digits of the term at `index`, cut off rather than rounded, and without a
    /// sign. A shorter term comes whole.
    ///
    /// # Errors
    /// If `count` is 0, or it and the index are together too long,
    /// or if the observer stops the work.
    pub fn leading(
        self,
        index: &BigInt,
        count: u32,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        if count == 0 {
            return Err(Error::ZeroDigits);
        }
        Ok(self
            .head(index.magnitude(), count, SPARE_DIGITS, observer)?
            .leading)
    }

    /// How many digits the term at `index` has.
    ///
    /// # Errors
    /// If the index has more than about 8,000 digits,
    /// or if the observer stops the work.
    pub fn digit_count(self, index: &BigInt, observer: &dyn Observer) -> Result<BigUint, Error> {
        Ok(self
            .head(index.magnitude(), 0, SPARE_DIGITS, observer)?
            .digit_count)
    }

    /// Keeps more digits until the bounds agree. They must in the end, when nothing is rounded.
    fn head(
        self,
        index: &BigUint,
        count: u32,
        mut spare: u64,
        observer: &dyn Observer,
    ) -> Result<Head, Error> {
        loop {
            // Each doubling doubles the relative error, which costs as many digits as the index has.
            let kept = u64::from(count) + digits_in(index.bits()) + spare;
            let (bounds, dropped) = bounds(index, kept, observer)?;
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
fn bounds(
    index: &BigUint,
    kept: u64,
    observer: &dyn Observer,
) -> Result<([Pair; 2], BigUint), Error> {
    let (mut low, mut high, mut dropped) = (Pair::start(), Pair::start(), BigUint::zero());
    for is_odd in doublings(index, kept, observer)? {
        let is_odd = is_odd?;
        (low, high) = (low.doubled(is_odd), high.doubled(is_odd));
        let excess = digits_in(low.current.bits()).saturating_sub(kept + 1);
        dropped = dropped * 2_u8 + excess;
        if excess > 0 {
            let unit = BigUint::from(10_u8).pow(excess);
            low = low.map(|number| number / &unit);
            high = high.map(|number| number / &unit + 1_u8);
        }
    }
    Ok(([low, high], dropped))
}

/// The index of the first Fibonacci number with `digits` digits, counting from F(1).
///
/// # Errors
/// If `digits` is 0, or is itself a number of more than about 8,000 digits,
/// or if the observer stops the work.
pub(crate) fn first_with_digits(
    digits: &BigUint,
    observer: &dyn Observer,
) -> Result<BigUint, Error> {
    if digits.is_zero() {
        return Err(Error::ZeroDigits);
    }
    let length = |index: &BigUint| Sequence::Fibonacci.digit_count(&index.clone().into(), observer);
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
    use heptad_common::Unobserved;

    use super::*;

    #[test]
    fn with_no_spare_digits_the_retries_still_reach_the_truth() {
        for index in 0..1500 {
            let truth = Sequence::Lucas.plain_term(index).to_string();
            let head = Sequence::Lucas
                .head(&index.into(), 3, 0, &Unobserved)
                .unwrap();
            assert_eq!(head.leading, truth[..truth.len().min(3)]);
            assert_eq!(head.digit_count, truth.len().into());
        }
    }
}
