//! The fast path through a list: lines that hold nothing but digits.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use crate::checksum::vector_total;
use crate::{Checker, Kind};

/// The bytes of one vector.
const REACH: usize = 32;
/// The total of so many digits still fits a byte.
const LONGEST: usize = 28;

#[derive(Default)]
pub(super) struct Skimmed {
    pub(super) bytes: usize,
    pub(super) lines: u64,
    pub(super) valid: u64,
}

/// Goes on until a line of another form, or until an invalid one unless it `only_counts`.
pub(super) fn skim(text: &[u8], checker: &Checker, only_counts: bool) -> Skimmed {
    let has_length = |digits: &[u8]| checker.length.is_none_or(|length| length == digits.len());
    match checker.kind {
        _ if checker.alphabet.is_some() => Skimmed::default(),
        // More is summed than these lines show.
        Kind::Npi | Kind::Isin => Skimmed::default(),
        Kind::Any if checker.length.is_none() => skim_lines(text, only_counts, |_| true),
        // Named, so that the commonest kind gets a loop of its own.
        Kind::Card => skim_lines(
            text,
            only_counts,
            #[inline(always)]
            |digits| has_length(digits) && Kind::Card.check_form(digits).is_ok(),
        ),
        kind => skim_lines(text, only_counts, |digits| {
            has_length(digits) && kind.check_form(digits).is_ok()
        }),
    }
}

fn skim_lines(text: &[u8], only_counts: bool, has_form: impl Fn(&[u8]) -> bool) -> Skimmed {
    // As a constant it removes the branch on validity, which no CPU could predict.
    if only_counts {
        dispatch!(Level::new(), simd => skim_with::<_, true>(simd, text, &has_form))
    } else {
        dispatch!(Level::new(), simd => skim_with::<_, false>(simd, text, &has_form))
    }
}

#[inline(always)]
fn skim_with<S: Simd, const ONLY_COUNTS: bool>(
    simd: S,
    text: &[u8],
    has_form: impl Fn(&[u8]) -> bool,
) -> Skimmed {
    let places = u8x32::from_fn(simd, |place| place as u8);
    let (mut rest, mut lines, mut valid) = (text, 0, 0);
    'measure: while let Some(window) = rest.first_chunk::<REACH>() {
        let first = u8x32::load_array_ref(simd, window);
        let length = ((first - b'0').simd_gt(9).to_bitmask() as u32).trailing_zeros() as usize;
        let stride = match rest[length..] {
            _ if !(2..=LONGEST).contains(&length) => break,
            [b'\n', ..] => length + 1,
            [b'\r', b'\n', ..] => length + 2,
            _ => break,
        };
        // A line like this one lies at most 9 above `least` in its digits, and equals it in its end.
        let is_digit = places.simd_lt(length as u8);
        let least = is_digit.select(u8x32::splat(simd, b'0'), first);
        let counted = is_digit.to_vector().cast_unsigned();
        let leeway = (counted & 9) | places.simd_ge(stride as u8).to_vector().cast_unsigned();
        let doubled = ((places ^ length as u8) & 1)
            .simd_eq(0)
            .to_vector()
            .cast_unsigned();

        // The next lines are most likely as long, and guessing so spares the wait for a search.
        while let Some(window) = rest.first_chunk::<REACH>() {
            let above = u8x32::load_array_ref(simd, window) - least;
            if !above.simd_le(leeway).all_true() {
                continue 'measure;
            }
            let digits = above & counted;
            let is_valid =
                vector_total(digits, doubled).is_multiple_of(10) & has_form(&rest[..length]);
            if !ONLY_COUNTS && !is_valid {
                break 'measure;
            }
            (rest, lines, valid) = (&rest[stride..], lines + 1, valid + u64::from(is_valid));
        }
    }
    Skimmed {
        bytes: text.len() - rest.len(),
        lines,
        valid,
    }
}
