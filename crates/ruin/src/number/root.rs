//! Newton's method, kept inside a bracket by bisection.

use crate::number::Real;

/// A root is found to within 2^−this of its size, which is far beyond the 12 digits shown.
const ROOT_BITS: i32 = 70;

/// Where a falling `function`, which returns its value and its slope, is 0. The root must lie in the
/// bracket. One that is smaller than `scale` is found only as closely as `scale` would be.
pub(crate) fn of_falling(
    function: &dyn Fn(&Real) -> (Real, Real),
    [mut low, mut high]: [Real; 2],
    guess: Real,
    scale: &Real,
) -> Real {
    let mut point = guess;
    loop {
        if point <= low || point >= high {
            point = (&low + &high) / 2;
        }
        let (value, slope) = function(&point);
        let tolerance = (point.abs() + scale).shifted((-ROOT_BITS) as _);
        if value.abs() <= slope.abs() * &tolerance || &high - &low <= tolerance {
            return point;
        }
        let is_below = value > Real::from(0);
        *if is_below { &mut low } else { &mut high } = point.clone();
        if !slope.is_zero() {
            point = point - value / slope;
        }
    }
}
