//! Passing over text in which no card can start, 64 bytes at a time.
//!
//! Bit *i* of a mask tells of byte *i*, so `mask >> 3` tells of the byte three further on, and one
//! AND of shifted masks tests a pattern at every place at once.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::card::{Card, MAX_WIDTH};
use super::recoded::{BASE64_STARTS, card_at};

/// A window has room for the 16 bytes of a pattern at so many places.
const STRIDE: usize = 48;

/// How a digit starts that is escaped, Arabic, Persian or full-width.
const WIDE_STARTS: [u8; 6] = [b'%', b'\\', b'&', 0xd9, 0xdb, 0xef];

/// The first card that starts in `places`, and where.
pub(super) fn next_card(text: &[u8], places: Range<usize>) -> Option<(usize, Card)> {
    dispatch!(Level::new(), simd => next_card_with(simd, text, places))
}

#[inline(always)]
fn next_card_with<S: Simd>(simd: S, text: &[u8], places: Range<usize>) -> Option<(usize, Card)> {
    let (mut at, mut carry) = (places.start, 0);
    while let Some(window) = text
        .get(at..)?
        .first_chunk()
        .filter(|_| at + STRIDE <= places.end)
    {
        let bytes = u8x64::load_array_ref(simd, window);
        let (mut starts, mut inner) = (possible_starts(bytes) & ((1 << STRIDE) - 1), 0);
        if starts != 0 {
            // Of the first bytes, only the window before knows what they follow.
            inner = inside_numbers(bytes) & !0xff | carry;
            starts &= !inner;
        }
        carry = inner >> STRIDE & 0xff;
        while starts != 0 {
            let start = at + starts.trailing_zeros() as usize;
            if let Some(card) = card_at(text, start) {
                return Some((start, card));
            }
            starts &= starts - 1;
        }
        at += STRIDE;
    }
    next_card_plainly(text, at..places.end)
}

/// Has every place at which [`card_at`] finds a card, and few others.
#[inline(always)]
fn possible_starts<S: Simd>(bytes: u8x64<S>) -> u64 {
    let digits = (bytes - b'0').simd_le(9).to_bitmask();
    let marks = !digits & !((bytes | 0x20) - b'a').simd_le(25).to_bitmask();
    let wide = any_of(bytes, WIDE_STARTS);
    let two = digits & digits >> 1;
    let four = two & two >> 2;
    let eight = four & four >> 4;
    let twelve = eight & four >> 8;

    // A gap is a mark before three more digits, two marks, or an escape. A date has none.
    let gaps = marks & (two >> 1 & digits >> 3 | marks >> 1) | wide | any_of(bytes, *b"#=[(");
    // Each gap spreads back over up to 15 digits before it.
    let mut before_gap = gaps;
    for (run, length) in [(digits, 1), (two, 2), (four, 4), (eight, 8)] {
        before_gap |= run & before_gap >> length;
    }
    let floats = digits & any_of(bytes, *b".") >> 1 & twelve >> 2;
    let padded = digits & any_of(bytes, [0]) >> 1 & (digits >> 2 | digits >> 4);
    let (first, last) = BASE64_STARTS.into_inner();
    let quads = (bytes - first).simd_le(last - first).to_bitmask();
    let base64 = quads & quads >> 4 & quads >> 8 & quads >> 12;
    let mut starts = four & before_gap | twelve & digits >> 12 | floats | padded | base64;

    // Three wide digits start at equal steps. What lies beyond the window may be one.
    if wide != 0 {
        let ahead = |places: usize| !(!wide >> places);
        for width in 2..=MAX_WIDTH {
            starts |= wide & ahead(width) & ahead(2 * width);
        }
    }
    starts
}

/// The digits that follow a digit, unless that may end an escape or a chip's tag, or they may be
/// text in hexadecimal.
#[inline(always)]
fn inside_numbers<S: Simd>(bytes: u8x64<S>) -> u64 {
    let digits = (bytes - b'0').simd_le(9).to_bitmask();
    let escapes = any_of(bytes, *b"%\\#");
    let escaped = (1..=6).fold(0, |escaped, places| escaped | escapes << places);
    let tagged = any_of(bytes, *b"56") << 4 & any_of(bytes, *b"01") << 2;
    let threes = any_of(bytes, *b"3");
    digits & digits << 1 & !(escaped | tagged | threes & threes >> 2 & threes >> 4)
}

#[inline(always)]
fn any_of<S: Simd, const N: usize>(bytes: u8x64<S>, wanted: [u8; N]) -> u64 {
    let mut found = bytes.simd_eq(wanted[0]);
    for &byte in &wanted[1..] {
        found |= bytes.simd_eq(byte);
    }
    found.to_bitmask()
}

/// The reference implementation, which also takes what is too short for a window.
fn next_card_plainly(text: &[u8], mut places: Range<usize>) -> Option<(usize, Card)> {
    places.find_map(|start| Some((start, card_at(text, start)?)))
}

pub(super) fn count_breaks(text: &[u8]) -> u64 {
    dispatch!(Level::new(), simd => count_breaks_with(simd, text))
}

#[inline(always)]
fn count_breaks_with<S: Simd>(simd: S, text: &[u8]) -> u64 {
    let (windows, rest) = text.as_chunks();
    let mut count = rest.iter().filter(|&&byte| byte == b'\n').count() as u64;
    for window in windows {
        let breaks = u8x64::load_array_ref(simd, window).simd_eq(b'\n');
        count += u64::from(breaks.to_bitmask().count_ones());
    }
    count
}
