//! The closed formula for one total of plain dice.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow};

use crate::dist::budget::{Budget, check_bits};
use crate::dist::choose;
use crate::error::{Error, Result};

/// The chance that `dice` dice of `sides` sides add up to `total`, by inclusion–exclusion.
///
/// If a die could show any positive number, n dice would make k in C(k − 1, n − 1) ways. Making i
/// chosen dice too high takes i·s from the total, so the ways with no die too high are
/// Σ (−1)^i · C(n, i) · C(k − i·s − 1, n − 1).
///
/// ```
/// assert_eq!(heptad_dice::chance_of_total(2, 6, 7)?.to_string(), "1/6");
/// # Ok::<(), heptad_dice::Error>(())
/// ```
///
/// # Errors
/// If `sides` is 0, or the numbers are too long to work with.
pub fn chance_of_total(dice: u32, sides: u32, total: i64) -> Result<BigRational> {
    if sides == 0 {
        return Err(Error::invalid("a die needs at least 1 side"));
    }
    let (dice, sides) = (u64::from(dice), u64::from(sides));
    let Some(total) = u64::try_from(total)
        .ok()
        .filter(|total| (dice..=dice * sides).contains(total))
    else {
        return Ok(BigRational::default());
    };
    if dice == 0 || sides == 1 {
        return Ok(BigRational::one());
    }
    // Turning every die over gives the same ways, and the lower total has fewer terms.
    let total = total.min(dice * sides - (total - dice));
    let most_too_high = (total - dice) / sides;
    let bits = dice as f64 * libm::log2(sides as f64);
    check_bits(bits)?;
    let steps = (most_too_high + 1) as f64 * dice as f64;
    Budget::usual().products(2.0 * steps, bits, 0.0)?;
    let ways: BigInt = (0..=most_too_high)
        .map(|too_high| {
            let ways = choose(dice, too_high) * choose(total - too_high * sides - 1, dice - 1);
            BigInt::from(ways) * if too_high % 2 == 0 { 1 } else { -1 }
        })
        .sum();
    Ok(BigRational::new(ways, Pow::pow(BigInt::from(sides), dice)))
}
