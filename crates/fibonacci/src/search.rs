//! From a value back to the terms.

use heptad_common::Observer;
use heptad_common::budget::Budget;
use num_bigint::BigUint;
use num_traits::{Pow, Zero};

use crate::doubling::{Pair, digits_in};
use crate::error::Error;

/// The time grows with the square of the length; this length takes a few seconds.
const MAX_ZECKENDORF_DIGITS: u64 = 200_000;

/// The one way to write `value` as a sum of Fibonacci numbers of which no two are neighbours: their
/// indices, falling, and none below 2.
///
/// # Errors
/// If the value has more than 200,000 digits,
/// or if the observer stops the work.
pub(crate) fn zeckendorf(value: &BigUint, observer: &dyn Observer) -> Result<Vec<u64>, Error> {
    if digits_in(value.bits()) > MAX_ZECKENDORF_DIGITS
        && *value >= BigUint::from(10_u8).pow(MAX_ZECKENDORF_DIGITS)
    {
        return Err(Error::ValueTooLong(MAX_ZECKENDORF_DIGITS));
    }
    // Taking the largest term that fits leaves less than its lower neighbour.
    let (mut index, mut pair) = first_reaching(&(value + 1_u8));
    let (mut rest, mut indices) = (value.clone(), Vec::new());
    // A step subtracts numbers of about index/100 words.
    let mut budget = Budget::unlimited((index as f64).powi(2) / 200.0, observer);
    while !rest.is_zero() {
        budget.spend(index as f64 / 100.0)?;
        if pair.current <= rest {
            rest -= &pair.current;
            indices.push(index);
        }
        pair.retreat();
        index -= 1;
    }
    Ok(indices)
}

/// The first Fibonacci number that is at least `value`.
pub(crate) fn first_reaching(value: &BigUint) -> (u64, Pair) {
    // F(n) < φ^n, and 1.44042 is just under 1/log₂ φ, so this starts a few terms short.
    let mut index = (value.bits().saturating_sub(1) as f64 * 1.440_42) as u64;
    let mut pair = Pair::at(&index.into(), |exact| exact);
    while pair.current < *value {
        pair.advance();
        index += 1;
    }
    (index, pair)
}
