//! Checking a cell in one vector, by the pattern of an earlier cell that was written alike.

use fearless_simd::{prelude::*, u8x32};

use crate::file::layout::cell::holds_several;
use crate::file::layout::plan::Target;
use crate::number::brands::SURE_LENGTHS;
use crate::number::checksum::vector_total;
use crate::number::kind::Writing;
use crate::{Checker, Kind};

/// The bytes of one vector.
pub(crate) const REACH: usize = 32;
/// The total of so many digits still fits a byte.
const MAX_DIGITS: usize = 28;

/// Where a cell has its digits, gaps and quotes, such as `"#### #### #### ####"`.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    /// A byte matches if it lies at most `leeway` above `least`, or exactly `other` above it.
    least: [u8; REACH],
    leeway: [u8; REACH],
    other: [u8; REACH],
    /// All ones at the digits, and at those of them that are doubled.
    counted: [u8; REACH],
    doubled: [u8; REACH],
    /// Where each digit is.
    places: [u8; REACH],
    digits: usize,
}

impl Pattern {
    /// Has no digits, and matches nothing.
    pub(crate) const NONE: Self = Self {
        least: [0; REACH],
        leeway: [u8::MAX; REACH],
        other: [0; REACH],
        counted: [0; REACH],
        doubled: [0; REACH],
        places: [0; REACH],
        digits: 0,
    };

    /// The same, with exactly these bytes from `place` on.
    pub(crate) fn followed_by(mut self, place: usize, bytes: &[u8]) -> Self {
        self.least[place..][..bytes.len()].copy_from_slice(bytes);
        self.leeway[place..][..bytes.len()].fill(0);
        self
    }

    #[inline(always)]
    pub(crate) fn matches<S: Simd>(&self, simd: S, window: &[u8; REACH]) -> bool {
        let above = u8x32::load_array_ref(simd, window) - u8x32::load_array_ref(simd, &self.least);
        let (leeway, other) = (
            u8x32::load_array_ref(simd, &self.leeway),
            u8x32::load_array_ref(simd, &self.other),
        );
        self.digits > 0 && (above.simd_le(leeway) | above.simd_eq(other)).all_true()
    }
}

/// A checker's rules, for cells that match a pattern.
pub(crate) struct Judge<'a> {
    checker: &'a Checker,
    /// Only all zeros has a total of 0.
    min_total: u8,
    /// Empty unless cards are checked.
    sure_lengths: &'static [u32],
    number: String,
}

impl<'a> Judge<'a> {
    /// `None` if numbers may have other symbols than digits.
    pub(crate) fn new(target: &'a Target) -> Option<Self> {
        let checker = &target.checker;
        (checker.alphabet.is_none() && checker.kind.rules().writing != Writing::Letters).then(
            || Self {
                checker,
                min_total: target.has_ids.into(),
                sure_lengths: if checker.kind == Kind::Card {
                    &SURE_LENGTHS
                } else {
                    &[]
                },
                number: String::new(),
            },
        )
    }

    /// The pattern of a cell, if the plain path reads every cell like it as its digits.
    #[cold]
    pub(crate) fn learn(&mut self, cell: &[u8]) -> Option<Pattern> {
        let inner = cell
            .strip_prefix(b"\"")
            .and_then(|rest| rest.strip_suffix(b"\""));
        let text = str::from_utf8(inner.unwrap_or(cell))
            .ok()
            .filter(|text| text.is_ascii() && !text.contains(['F', 'f', '.', '+']))?;
        self.checker.read(text, &mut self.number).ok()?;
        let digits = self.number.len();
        // Zeros stand for any digits, since a prefix can make several numbers into one.
        if !(2..=MAX_DIGITS).contains(&digits)
            || self.checker.length.is_some_and(|length| length != digits)
            || holds_several(text, &"0".repeat(digits), self.checker)
        {
            return None;
        }
        let mut pattern = Pattern::NONE.followed_by(0, cell);
        for (place, &byte) in cell.iter().enumerate() {
            if byte.is_ascii_digit() {
                (
                    pattern.least[place],
                    pattern.leeway[place],
                    pattern.counted[place],
                ) = (b'0', 9, u8::MAX);
                pattern.doubled[place] = if (digits - pattern.digits).is_multiple_of(2) {
                    u8::MAX
                } else {
                    0
                };
                pattern.places[pattern.digits] = place as u8;
                pattern.digits += 1;
            } else if matches!(byte, b' ' | b'-') && (1..digits).contains(&pattern.digits) {
                (pattern.least[place], pattern.other[place]) = (b' ', b'-' - b' ');
            }
        }
        Some(pattern)
    }

    /// Whether the number in a window that matches the pattern is valid.
    #[inline(always)]
    pub(crate) fn passes<S: Simd>(&self, simd: S, pattern: &Pattern, window: &[u8; REACH]) -> bool {
        let is_sure_card = || {
            let digit = |place: u8| usize::from(window[usize::from(place) % REACH] & 0xf);
            let head = pattern.places[..4]
                .iter()
                .fold(0, |head, &place| 10 * head + digit(place));
            self.sure_lengths
                .get(head)
                .is_some_and(|lengths| lengths >> pattern.digits & 1 == 1)
        };
        if self.checker.kind != Kind::Any && !is_sure_card() {
            return self.passes_by_its_kind(pattern, window);
        }
        let digits = (u8x32::load_array_ref(simd, window) - b'0')
            & u8x32::load_array_ref(simd, &pattern.counted);
        let total = vector_total(digits, u8x32::load_array_ref(simd, &pattern.doubled));
        total.is_multiple_of(10) & (total >= self.min_total)
    }

    fn passes_by_its_kind(&self, pattern: &Pattern, window: &[u8; REACH]) -> bool {
        let (first, last) = (
            usize::from(pattern.places[0]),
            usize::from(pattern.places[pattern.digits - 1]),
        );
        let gathered;
        let number = if last - first < pattern.digits {
            &window[first..=last]
        } else {
            gathered = pattern
                .places
                .map(|place| window[usize::from(place) % REACH]);
            &gathered[..pattern.digits]
        };
        self.checker.kind.check_form(number).is_ok() & self.checker.kind.sums_up(number)
    }
}
