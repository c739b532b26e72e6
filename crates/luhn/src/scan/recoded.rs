//! Cards in text whose every character is written another way: in wide units, hexadecimal or base64.
//!
//! Such text may start anywhere in a file. So the bytes around a likely place are decoded, a card is
//! looked for in those, and its hidden digits are traced back to the bytes that hold them.

use std::ops::Range;

use super::card::{Card, card};

/// No byte further than this before a number's start has a say: 40 characters of UTF-32.
pub(super) const REACH_BEFORE: usize = 160;
/// Nor has one further than this after its start.
pub(super) const REACH_AFTER: usize = 320;

/// The card that starts at `start`, however it is written.
#[inline]
pub(super) fn card_at(text: &[u8], start: usize) -> Option<Card> {
    let before = &text[start.saturating_sub(REACH_BEFORE)..start];
    let text = &text[start..text.len().min(start + REACH_AFTER)];
    let repeats = |step: usize, times, test: fn(&u8) -> bool| {
        (0..times).all(|time| text.get(time * step).is_some_and(test))
    };
    match text {
        [b'0'..=b'9', 0, 0, 0, ..] if repeats(4, 4, u8::is_ascii_digit) => wide(before, text, 4),
        [b'0'..=b'9', 0, ..] if repeats(2, 4, u8::is_ascii_digit) => wide(before, text, 2),
        [b'I'..=b'O', ..] if repeats(4, 4, |byte| BASE64_STARTS.contains(byte)) => {
            packed(before, text, 6, base64)
        }
        // In hexadecimal, the digit 4 is 34, and a space is 20.
        [b'3', _, b'3', _, b'3', _, b'3', ..] if repeats(1, 13, u8::is_ascii_digit) => {
            packed(before, text, 4, hexadecimal).or_else(|| card(before, text))
        }
        _ => card(before, text),
    }
}

/// In base64, four symbols hold three bytes. If the first byte is a digit, a space or a dash, the
/// first symbol is one of these.
pub(super) const BASE64_STARTS: std::ops::RangeInclusive<u8> = b'I'..=b'O';

/// In UTF-16 and UTF-32, zeros pad each ASCII character to `step` bytes.
fn wide(before: &[u8], text: &[u8], step: usize) -> Option<Card> {
    let unpadded = |bytes: &[u8], from: usize| -> Vec<u8> {
        let is_padded = |at: usize| bytes.get(at + 1) == Some(&0) || bytes[..at].ends_with(&[0]);
        let places = (from..bytes.len()).step_by(step);
        (places.map(|at| if is_padded(at) { bytes[at] } else { b'?' })).collect()
    };
    let found = card(&unpadded(before, before.len() % step), &unpadded(text, 0))?;
    Some(traced(found, |place| place * step..place * step + 1))
}

/// Each symbol has a `value` of so many `bits`, and a group of symbols that holds whole bytes
/// starts the text. The card may have begun in the group before.
fn packed(before: &[u8], text: &[u8], bits: usize, value: fn(u8) -> Option<u8>) -> Option<Card> {
    let group = if bits == 6 { 4 } else { 2 };
    let run = before.iter().rev().map_while(|&byte| value(byte)).count();
    let earlier = &before[before.len() - run / group * group..];
    let (mut bytes, mut pending, mut count) = (Vec::new(), 0_u32, 0);
    for value in earlier.iter().chain(text).map_while(|&byte| value(byte)) {
        (pending, count) = (pending << bits | u32::from(value), count + bits);
        if count >= 8 {
            count -= 8;
            bytes.push((pending >> count) as u8);
        }
    }
    let here = earlier.len() * bits / 8;
    ((here + 1).saturating_sub(group * bits / 8)..=here).find_map(|start| {
        let (before, text) = bytes.split_at_checked(start)?;
        let symbols = |place: usize| {
            let bit = 8 * (start + place);
            (bit / bits).saturating_sub(earlier.len())..(bit + 8).div_ceil(bits) - earlier.len()
        };
        Some(traced(card(before, text)?, symbols))
    })
}

/// A card in decoded text, with places in the `source` of each byte instead.
fn traced(card: Card, source: impl Fn(usize) -> Range<usize>) -> Card {
    Card {
        length: source(card.length - 1).end,
        hidden: card.hidden.into_iter().flat_map(source).collect(),
        ..card
    }
}

fn hexadecimal(symbol: u8) -> Option<u8> {
    char::from(symbol).to_digit(16).map(|value| value as u8)
}

/// Either alphabet: that of mail, or that of URLs and tokens.
fn base64(symbol: u8) -> Option<u8> {
    Some(match symbol {
        b'A'..=b'Z' => symbol - b'A',
        b'a'..=b'z' => symbol - b'a' + 26,
        b'0'..=b'9' => symbol - b'0' + 52,
        b'+' | b'-' => 62,
        b'/' | b'_' => 63,
        _ => return None,
    })
}
