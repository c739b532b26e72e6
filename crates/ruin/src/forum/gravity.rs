//! The forum's "gravity": a falling body timed by a game of pennies.

use heptad_common::text::significant;
use heptad_common::{Note, exact, report};
use num_rational::BigRational;
use serde::Serialize;

use crate::Error;
use crate::number::{PLAIN_BITS, Real};

/// Keeps every field within the range of `f64`.
const GREATEST_HEIGHT: f64 = 1e100;

/// Two piles that add up to a height, and whose fair game lasts the square of the time to fall.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Gravity {
    /// The answer in words.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The height n, in metres.
    pub height: f64,
    /// The larger root k of 2n/9.8 = k(n − k).
    pub large_pile: f64,
    /// The rest, n − k.
    pub small_pile: f64,
    /// The mean length of the game, k(n − k).
    pub flips: f64,
    /// The square root of the flips.
    pub seconds: f64,
}

report!(Gravity);

/// Solves 2n/9.8 = k(n − k) for a fall of `height` metres.
///
/// The time comes out right because it was put in: 2n/9.8 is its square.
///
/// # Errors
///
/// There is no real k below a height of 40/49.
pub fn gravity(height: &BigRational) -> Result<Gravity, Error> {
    let height = Real::from(height);
    let shown = exact::significant(&height.to_exact(), 12);
    if height < least_height() {
        return Err(Error::Invalid(format!(
            "no real piles fit a height of {shown}; it must be at least 40/49, about 0.8164"
        )));
    }
    if height.to_f64() > GREATEST_HEIGHT {
        return Err(Error::TooLarge(format!(
            "the height is {shown}; it must be at most {GREATEST_HEIGHT:e}"
        )));
    }
    let flips = &height * flips_per_metre();
    let large_pile = ((&height * &height - &flips * 4).sqrt(PLAIN_BITS) + &height) / 2;
    let seconds = flips.sqrt(PLAIN_BITS).to_f64();
    Ok(Gravity {
        summary: format!(
            "A fall of {} m takes {} s. The pennies add nothing: for a fall of n metres the piles \
             are chosen to make the flips 2n/9.8, which is the time squared.",
            significant(height.to_f64(), 10),
            significant(seconds, 10)
        ),
        notes: Vec::new(),
        height: height.to_f64(),
        large_pile: large_pile.to_f64(),
        // From the product of the roots, since their difference would cancel.
        small_pile: (&flips / large_pile).to_f64(),
        flips: flips.to_f64(),
        seconds,
    })
}

/// 2/9.8.
fn flips_per_metre() -> Real {
    Real::from(20) / 98
}

/// Where the discriminant n² − 4 × flips is 0.
pub(crate) fn least_height() -> Real {
    flips_per_metre() * 4
}
