//! The fast path through a list: lines that hold nothing but digits.

use crate::checksum::{flaws, total, values};
use crate::{Checker, Kind};

/// The longest line that is skimmed has this many bytes with its line break.
const REACH: usize = 32;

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

#[inline(never)]
fn skim_lines(text: &[u8], only_counts: bool, has_form: impl Fn(&[u8]) -> bool) -> Skimmed {
    let (mut rest, mut lines, mut valid) = (text, 0, 0);
    'measure: while let Some(window) = rest.first_chunk::<REACH>() {
        let length = leading_digits(window);
        let (ending, mask, stride) = match window[length..] {
            _ if length < 2 => break,
            [b'\n', _, ..] => (u16::from(b'\n'), 0xff, length + 1),
            [b'\r', b'\n', ..] => (u16::from_le_bytes(*b"\r\n"), 0xffff, length + 2),
            _ => break,
        };
        // The next lines are most likely as long, and guessing so spares the wait for a search.
        while let Some(window) = rest.first_chunk::<REACH>() {
            let digits = &window[..length];
            let ends_here =
                u16::from_le_bytes([window[length], window[length + 1]]) & mask == ending;
            let Some(total) = total(digits).filter(|_| ends_here) else {
                continue 'measure;
            };
            let is_valid = total.is_multiple_of(10) & has_form(digits);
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

#[inline(always)]
fn leading_digits(window: &[u8; REACH]) -> usize {
    let runs = window
        .as_chunks()
        .0
        .iter()
        .map(|word| flaws(values(word)).trailing_zeros() as usize / 8);
    runs.rfold(0, |after, run| if run == 8 { run + after } else { run })
}
