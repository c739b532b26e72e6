//! Huge terms, doubled directly in the base that they are wanted in.
//!
//! Converting from binary to decimal costs several times more than finding a term, so it is never
//! done. The numbers are kept as limbs of five decimal digits and multiplied by floating-point
//! Fourier transforms. Those round, so a term must pass two checks: every coefficient lies close to
//! a whole number, and the finished digits have the right remainder modulo a large prime. If one
//! fails, the work starts again with smaller limbs, whose products round less.

mod fourier;
mod limbs;
mod transform;

use heptad_common::Observer;
use num_bigint::BigUint;

use crate::error::Error;
use crate::sequence::Sequence;
use limbs::Limbs;
use transform::{Form, Workspace};

/// How far from a whole number a coefficient may lie. Past 0.5 it would round to the wrong one.
const TOLERANCE: f64 = 0.3;
/// The largest prime below 2^64.
const CHECK_PRIME: u64 = u64::MAX - 58;
/// Each term is the golden ratio times the one before.
const BITS_PER_INDEX: f64 = 0.694_241_913_630_618;

/// F(2k − 1), F(2k) and F(2k + 1), from F(k − 1) and F(k).
const FIBONACCI: [Form; 3] = [
    Form([1.0, 0.0, 1.0]),
    Form([0.0, 2.0, 1.0]),
    Form([1.0, 2.0, 2.0]),
];
/// L(2k) and L(2k + 1), likewise.
const LUCAS: [Form; 2] = [Form([2.0, 2.0, 3.0]), Form([1.0, 6.0, 4.0])];

/// The term's decimal digits.
pub(crate) fn decimal(
    sequence: Sequence,
    index: u64,
    observer: &dyn Observer,
) -> Result<String, Error> {
    let mut digits = checked_digits::<10>(sequence, index, &[5, 4, 3], TOLERANCE, observer)?;
    digits.iter_mut().for_each(|digit| *digit += b'0');
    String::from_utf8(digits).map_err(|_| Error::Unverified)
}

/// The term's bytes, highest first.
pub(crate) fn bytes(
    sequence: Sequence,
    index: u64,
    observer: &dyn Observer,
) -> Result<Vec<u8>, Error> {
    checked_digits::<256>(sequence, index, &[2, 1], TOLERANCE, observer)
}

/// Tries limbs of each of `widths` digits in turn, until a result passes both checks.
fn checked_digits<const RADIX: u32>(
    sequence: Sequence,
    index: u64,
    widths: &[u32],
    tolerance: f64,
    observer: &dyn Observer,
) -> Result<Vec<u8>, Error> {
    let expected = sequence.modulo(
        &index.into(),
        &CHECK_PRIME.into(),
        &heptad_common::Unobserved,
    )?;
    for &width in widths {
        if let Some(limbs) = double_up(sequence, index, RADIX.pow(width), tolerance, observer)? {
            let digits = limbs.digits::<RADIX>(width)?;
            if BigUint::from(remainder::<RADIX>(&digits)) == expected {
                return Ok(digits);
            }
        }
    }
    Err(Error::Unverified)
}

/// The term at an index above 0, or `None` if some product rounded by more than `tolerance`.
fn double_up(
    sequence: Sequence,
    index: u64,
    base: u32,
    tolerance: f64,
    observer: &dyn Observer,
) -> Result<Option<Limbs>, Error> {
    // Two spare limbs hold the sign that balancing can push upward, and a form's small factors.
    let length_at =
        |index: u64| (index as f64 * BITS_PER_INDEX / f64::from(base).log2()) as usize + 3;
    // Clearing gigabytes takes seconds, so the observer is asked first.
    if !observer.proceed(0, index) {
        return Err(Error::Stopped);
    }
    let mut workspace = Workspace::new(length_at(index / 2))?;
    let mut pair = [Limbs::small(1, base), Limbs::small(0, base)];
    for place in (0..=index.ilog2()).rev() {
        let reached = index >> place;
        let parity = (reached % 2) as usize;
        let forms = match sequence {
            _ if place > 0 => &FIBONACCI[parity..parity + 2],
            Sequence::Fibonacci => &FIBONACCI[parity + 1..parity + 2],
            Sequence::Lucas => &LUCAS[parity..parity + 1],
        };
        if workspace.evaluate(forms, &mut pair, length_at(reached / 2))? > tolerance {
            return Ok(None);
        }
        if !observer.proceed(reached, index) {
            return Err(Error::Stopped);
        }
    }
    let [term, _] = pair;
    Ok(Some(term))
}

fn remainder<const RADIX: u32>(digits: &[u8]) -> u64 {
    let radix = u64::from(RADIX);
    let per_word = const { u64::MAX.ilog(RADIX as u64) };
    let word = |digits: &[u8]| {
        digits
            .iter()
            .fold(0, |word, &digit| word * radix + u64::from(digit))
    };
    let (head, rest) = digits.split_at(digits.len() % per_word as usize);
    rest.chunks_exact(per_word as usize)
        .fold(word(head), |remainder, digits| {
            let shifted = u128::from(remainder) * u128::from(radix.pow(per_word));
            ((shifted + u128::from(word(digits))) % u128::from(CHECK_PRIME)) as u64
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use heptad_common::Unobserved;

    const INDEX: u64 = 1_000_003;

    fn attempt(widths: &[u32], tolerance: f64) -> Result<Vec<u8>, Error> {
        checked_digits::<10>(Sequence::Lucas, INDEX, widths, tolerance, &Unobserved)
    }

    #[test]
    fn each_check_catches_oversized_limbs_and_smaller_ones_then_succeed() {
        let truth = Sequence::Lucas.plain_term(INDEX).to_radix_be(10);
        let rounded = |tolerance| {
            double_up(Sequence::Lucas, INDEX, 10_000_000, tolerance, &Unobserved).unwrap()
        };
        assert!(rounded(TOLERANCE).is_none());
        assert_eq!(attempt(&[7, 4], TOLERANCE).unwrap(), truth);

        // With the first check switched off, only the remainder stands in the way.
        assert!(rounded(f64::INFINITY).is_some());
        assert!(matches!(
            attempt(&[7], f64::INFINITY),
            Err(Error::Unverified)
        ));
        assert_eq!(attempt(&[7, 3], f64::INFINITY).unwrap(), truth);
    }

    #[test]
    fn every_limb_size_matches_plain_doubling_from_the_first_term() {
        for index in (1..40).chain([1000, 20_001]) {
            let truth = Sequence::Fibonacci.plain_term(index);
            for width in [5, 4, 3] {
                let digits = checked_digits::<10>(
                    Sequence::Fibonacci,
                    index,
                    &[width],
                    TOLERANCE,
                    &Unobserved,
                );
                assert_eq!(digits.unwrap(), truth.to_radix_be(10));
            }
            for width in [2, 1] {
                let bytes = checked_digits::<256>(
                    Sequence::Fibonacci,
                    index,
                    &[width],
                    TOLERANCE,
                    &Unobserved,
                );
                assert_eq!(bytes.unwrap(), truth.to_bytes_be());
            }
        }
    }

    #[test]
    fn terms_on_both_sides_of_each_change_of_transform_size_match_plain_doubling() {
        let per_limb = 2.0 * 1e5_f64.log2() / BITS_PER_INDEX;
        for height in (1..=15).filter(|&height| transform::smooth(height) == height) {
            // The size changes two limbs before the grid is full.
            let edge = (per_limb * (height * fourier::LANES * limbs::COLUMNS - 2) as f64) as u64;
            // Small sizes try every form of the last doubling, and large ones only the two sides.
            let step = if height <= 4 { 1 } else { 5 };
            for (index, sequence) in (edge - 2..edge + 4)
                .zip([Sequence::Fibonacci, Sequence::Lucas, Sequence::Lucas].repeat(2))
                .step_by(step)
            {
                let digits = checked_digits::<10>(sequence, index, &[5], TOLERANCE, &Unobserved);
                assert!(
                    digits.unwrap() == sequence.plain_term(index).to_radix_be(10),
                    "{index}"
                );
            }
        }
    }
}
