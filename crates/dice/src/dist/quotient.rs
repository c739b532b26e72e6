//! The float nearest to a fraction of two long numbers.

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

/// The float nearest to `top / bottom`. Each line of output needs three (its chance, at least and
/// at most), and long division would cost more than counting the ways did.
pub(crate) fn quotient(top: &BigUint, bottom: &BigUint) -> f64 {
    from_leading_bits(top, bottom).unwrap_or_else(|| {
        let unreduced = BigRational::new_raw(top.clone().into(), bottom.clone().into());
        unreduced.to_f64().unwrap_or(f64::NAN)
    })
}

/// The leading 64 bits of each number give the quotient's leading 64 to within a few units. A float
/// keeps 53, so if both ends of that margin round alike, the true quotient rounds so too.
fn from_leading_bits(top: &BigUint, bottom: &BigUint) -> Option<f64> {
    const MARGIN: u128 = 8;
    let exponent = top.bits() as i64 - bottom.bits() as i64;
    if top.is_zero() || exponent < -1076 {
        return Some(0.0);
    }
    let scaled = (u128::from(leading_bits(top)) << 64).checked_div(leading_bits(bottom).into())?;
    let (low, high) = ((scaled - MARGIN) as f64, (scaled + MARGIN) as f64);
    // Outside these exponents a float keeps fewer bits, or none.
    (low == high && exponent.abs() < 1020).then(|| libm::ldexp(low, exponent as i32 - 64))
}

/// The highest 64 bits, with the top one set unless the number is 0.
fn leading_bits(number: &BigUint) -> u64 {
    let mut limbs = number.iter_u64_digits().rev();
    let (highest, next) = (limbs.next().unwrap_or(0), limbs.next().unwrap_or(0));
    let both = u128::from(highest) << 64 | u128::from(next);
    (both << highest.leading_zeros() >> 64) as u64
}
