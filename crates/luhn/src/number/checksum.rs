//! The formula on ASCII digits, eight at a time in one machine word, or sixteen in a vector.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

const BYTES: u64 = 0x0101_0101_0101_0101;
/// The digits of a word that are doubled when it ends with one that is not.
const DOUBLED: u64 = 0x0001_0001_0001_0001;
const ZEROS: u64 = BYTES * b'0' as u64;

/// Whether these are two or more ASCII digits that pass the Luhn check. It does not allocate.
#[inline]
pub fn is_valid(digits: &[u8]) -> bool {
    match digits.as_array() {
        Some(card) => dispatch!(Level::baseline(), simd => is_valid_card(simd, card)),
        None => digits.len() >= 2 && total(digits).is_some_and(|total| total.is_multiple_of(10)),
    }
}

/// The commonest length fills one vector that every CPU has, so nothing is chosen at run time.
#[inline(always)]
fn is_valid_card<S: Simd>(simd: S, card: &[u8; 16]) -> bool {
    let digits = u8x16::load_array_ref(simd, card) - b'0';
    let doubled = u8x16::from_fn(simd, |place| if place % 2 == 0 { u8::MAX } else { 0 });
    digits.simd_le(9).all_true() & vector_total(digits, doubled).is_multiple_of(10)
}

/// The Luhn total of up to 28 digits, where `doubled` is all ones in the lanes that are.
#[inline(always)]
pub(crate) fn vector_total<S: Simd, V: SimdInt<S, Element = u8>>(digits: V, doubled: V) -> u8 {
    // A double of 10 or more loses 9. Below that, the subtraction wraps round and is the larger.
    let sums = digits + (digits & doubled);
    sums.min(sums - (doubled & 9)).reduce_sum()
}

/// The digit, from 0 to 9, that makes a valid number when it follows `payload`. `None` unless that
/// is one or more ASCII digits.
pub fn check_digit(payload: &[u8]) -> Option<u8> {
    // With the check digit in place, the payload's last digit is doubled, and those before it stand
    // as they do now.
    let (last, before) = payload.split_last()?;
    let total = total(before)? + total(&[*last, b'0'])?;
    Some(((10 - total % 10) % 10) as u8)
}

/// A word's digits as values from 0 to 9.
#[inline(always)]
fn values(word: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*word) ^ ZEROS
}

/// Sets the top bit of the first byte that is above 9, and of none before it.
#[inline(always)]
fn flaws(values: u64) -> u64 {
    (values.wrapping_add(BYTES * 0x76) | values) & (BYTES * 0x80)
}

/// What each digit adds, modulo 10. A doubled digit from 5 on loses 9, which is like gaining 1.
#[inline(always)]
fn terms(values: u64) -> u64 {
    let doubled = values & (DOUBLED * 0xf);
    values
        .wrapping_add(doubled)
        .wrapping_add((doubled + DOUBLED * 3) >> 3 & DOUBLED)
}

/// One word's terms sum to at most 112, so the sum of two still fits a byte.
#[inline(always)]
fn byte_sum(terms: u64) -> u64 {
    terms.wrapping_mul(BYTES) >> 56
}

/// A number that is the Luhn total modulo 10, if all the bytes are digits.
#[inline(always)]
fn total(digits: &[u8]) -> Option<u64> {
    match (digits.first_chunk(), digits.last_chunk()) {
        (Some(first), Some(last)) if (9..=16).contains(&digits.len()) => {
            // The shift drops what the two words share, and pads with zeros.
            let (first, last) = (values(first) << (8 * (16 - digits.len())), values(last));
            (flaws(first) | flaws(last) == 0).then(|| byte_sum(terms(first) + terms(last)))
        }
        _ => total_of_any_length(digits),
    }
}

fn total_of_any_length(digits: &[u8]) -> Option<u64> {
    let (head, words) = digits.as_rchunks();
    let head = head
        .iter()
        .fold(0, |word, &digit| word >> 8 | u64::from(digit ^ b'0') << 56);
    let mut words = words.iter().map(values).chain([head]);
    words.try_fold(0, |sum, word| {
        (flaws(word) == 0).then(|| sum + byte_sum(terms(word)))
    })
}
