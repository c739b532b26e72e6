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
        kind => skim_lines(text, only_counts, |digits| {
            has_length(digits) && kind.check_form(digits).is_ok()
        }),
    }
}

fn skim_lines(text: &[u8], only_counts: bool, has_form: impl Fn(&[u8]) -> bool) -> Skimmed {
    dispatch!(Level::new(), simd => skim_with(simd, text, only_counts, &has_form))
}

#[inline(always)]
fn skim_with<S: Simd>(
    simd: S,
    text: &[u8],
    only_counts: bool,
    has_form: impl Fn(&[u8]) -> bool,
) -> Skimmed {
    let places = u8x32::from_fn(simd, |place| place as u8);
    let (mut rest, mut lines, mut valid) = (text, 0, 0);
    'measure: while let Some(window) = rest.first_chunk::<REACH>() {
        let others = (u8x32::load_array_ref(simd, window) - b'0')
            .simd_gt(9)
            .to_bitmask();
        let length = (others as u32).trailing_zeros() as usize;
        let (ending, stride) = match window[length..] {
            _ if !(2..=LONGEST).contains(&length) => break,
            [b'\n', ..] => (0x00ff, length + 1),
            [b'\r', b'\n', ..] => (0xffff, length + 2),
            _ => break,
        };
        let ending_of = |window: &[u8; REACH]| {
            u16::from_le_bytes([window[length], window[length + 1]]) & ending
        };
        let line_break = ending_of(window);
        let counted = places.simd_lt(length as u8).to_vector().cast_unsigned();
        let doubled = ((places ^ length as u8) & 1)
            .simd_eq(0)
            .to_vector()
            .cast_unsigned();

        // The next lines are most likely as long, and guessing so spares the wait for a search.
        while let Some(window) = rest.first_chunk::<REACH>() {
            let digits = (u8x32::load_array_ref(simd, window) - b'0') & counted;
            if digits.simd_gt(9).any_true() || ending_of(window) != line_break {
                continue 'measure;
            }
            let is_valid =
                vector_total(digits, doubled).is_multiple_of(10) & has_form(&window[..length]);
            if !only_counts && !is_valid {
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
