//! One reverse-and-add on packed digits.
//!
//! A digit takes `BITS` bits: 4 up to base 16, and otherwise 8. Adding 2^`BITS` − base to every digit
//! makes it overflow just when it should carry, so one machine addition carries through a whole
//! word. The bias is then taken back from the digits that did not overflow.
//!
//! The fast path also lets each word pass on the carry that it makes by itself, without waiting for
//! the one it receives, so that the compiler can add many words at once. That is wrong only when a
//! word sums to all nines; then the stretch is done again by the plain loop.

use multiversion::multiversion;

/// Zero bytes that must come before the digits: the top word's mirror image reaches into them.
pub(crate) const MARGIN: usize = 8;
/// Words that are done again when a guess fails.
const STRETCH: usize = 1024;
/// Fewer words do not repay the choice of a vector path.
const FEWEST_FOR_VECTORS: usize = 12;

type Word = [u8; 8];

/// The lowest bit of every digit.
const fn ones<const BITS: u32>() -> u64 {
    u64::MAX / ((1 << BITS) - 1)
}

pub(crate) fn bias<const BITS: u32>(base: u8) -> u64 {
    ones::<BITS>() * ((1 << BITS) - u64::from(base))
}

/// A word's digits in reverse order.
#[inline(always)]
fn reverse<const BITS: u32>(word: u64) -> u64 {
    const LOW: u64 = ones::<8>() * 0xf;
    let bytes = word.swap_bytes();
    if BITS == 8 {
        bytes
    } else {
        (bytes & LOW) << 4 | (bytes >> 4) & LOW
    }
}

/// The digits of `sum = biased + other + carry`, with the bias gone.
#[inline(always)]
fn unbias<const BITS: u32>(biased: u64, other: u64, sum: u64, bias: u64) -> u64 {
    let carried = biased & other | (biased | other) & !sum;
    let kept = !carried & ones::<BITS>() << (BITS - 1);
    sum.wrapping_sub((kept | kept.wrapping_sub(kept >> (BITS - 1))) & bias)
}

#[inline(always)]
fn add_exactly<const BITS: u32>(word: u64, other: u64, carry: bool, bias: u64) -> (u64, bool) {
    let biased = word.wrapping_add(bias);
    let (sum, carry) = biased.carrying_add(other, carry);
    (unbias::<BITS>(biased, other, sum, bias), carry)
}

/// A number of `length` digits, at least 1 and short of filling the 128 bits, in reverse.
#[inline(always)]
pub(crate) fn reverse_short<const BITS: u32>(number: u128, length: u32) -> u128 {
    let (low, high) = (
        reverse::<BITS>((number >> 64) as u64),
        reverse::<BITS>(number as u64),
    );
    (u128::from(high) << 64 | u128::from(low)) >> (128 - length * BITS)
}

#[inline(always)]
pub(crate) fn add_short<const BITS: u32>(number: u128, other: u128, bias: u64) -> u128 {
    let (low, carry) = add_exactly::<BITS>(number as u64, other as u64, false, bias);
    let (high, _) = add_exactly::<BITS>((number >> 64) as u64, (other >> 64) as u64, carry, bias);
    u128::from(high) << 64 | u128::from(low)
}

/// The bytes that hold the sum of a number of `length` digits and its reverse.
pub(crate) fn bytes_for_sum(length: usize, bits: u32) -> usize {
    (length * bits as usize / 64 + 1) * 8
}

/// Adds the number in `source` to its reverse. `source` has the margin and then the digits, lowest
/// first; both it and `sum` reach to [`bytes_for_sum`].
pub(crate) fn reverse_add<const BITS: u32>(source: &[u8], length: usize, base: u8, sum: &mut [u8]) {
    let bias = bias::<BITS>(base);
    if BITS == 4 && length % 2 == 1 {
        add_stretches::<BITS, true>(source, length, bias, sum);
    } else {
        add_stretches::<BITS, false>(source, length, bias, sum);
    }
}

/// Some words of a number, and the words opposite them.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    words: &'a [Word],
    opposite: &'a [Word],
    /// One byte higher, for when the number ends in the middle of a byte.
    opposite_above: &'a [Word],
}

impl Stretch<'_> {
    /// Each word with the reverse of its opposite.
    #[inline(always)]
    fn pairs<const BITS: u32, const HALF_BYTE: bool>(self) -> impl Iterator<Item = (u64, u64)> {
        let count = self.words.len();
        let (opposite, above) = (&self.opposite[..count], &self.opposite_above[..count]);
        (0..count).map(move |place| {
            const LOW: u64 = ones::<8>() * 0xf;
            let opposite = u64::from_le_bytes(opposite[count - 1 - place]);
            let mirrored = if HALF_BYTE {
                (opposite & !LOW | u64::from_le_bytes(above[count - 1 - place]) & LOW).swap_bytes()
            } else {
                reverse::<BITS>(opposite)
            };
            (u64::from_le_bytes(self.words[place]), mirrored)
        })
    }
}

fn add_stretches<const BITS: u32, const HALF_BYTE: bool>(
    source: &[u8],
    length: usize,
    bias: u64,
    sum: &mut [u8],
) {
    let mut opposite_end = MARGIN + length * BITS as usize / 8;
    let (mut start, mut carry) = (MARGIN, false);
    for sums in sum[..bytes_for_sum(length, BITS)]
        .as_chunks_mut()
        .0
        .chunks_mut(STRETCH)
    {
        let size = size_of_val(sums);
        let words_from = |first: usize| source[first..first + size].as_chunks().0;
        opposite_end -= size;
        let stretch = Stretch {
            words: words_from(start),
            opposite: words_from(opposite_end),
            opposite_above: words_from(opposite_end + 1),
        };
        start += size;
        let guessed = (sums.len() >= FEWEST_FOR_VECTORS)
            .then(|| add_guessing::<BITS, HALF_BYTE>(stretch, carry, bias, sums))
            .flatten();
        carry =
            guessed.unwrap_or_else(|| add_plainly::<BITS, HALF_BYTE>(stretch, carry, bias, sums));
    }
}

/// The portable twin of [`add_guessing`].
#[inline(always)]
fn add_plainly<const BITS: u32, const HALF_BYTE: bool>(
    stretch: Stretch<'_>,
    mut carry: bool,
    bias: u64,
    sums: &mut [Word],
) -> bool {
    for (sum, (word, mirrored)) in sums.iter_mut().zip(stretch.pairs::<BITS, HALF_BYTE>()) {
        let digits;
        (digits, carry) = add_exactly::<BITS>(word, mirrored, carry, bias);
        *sum = digits.to_le_bytes();
    }
    carry
}

/// The carry out of the stretch, or `None` if a word of all nines makes the sums unreliable.
#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn add_guessing<const BITS: u32, const HALF_BYTE: bool>(
    stretch: Stretch<'_>,
    carry: bool,
    bias: u64,
    sums: &mut [Word],
) -> Option<bool> {
    let (mut carry, mut doubts) = (u64::from(carry), 0_u64);
    for (sum, (word, mirrored)) in sums.iter_mut().zip(stretch.pairs::<BITS, HALF_BYTE>()) {
        let biased = word.wrapping_add(bias);
        let alone = biased.wrapping_add(mirrored);
        *sum = unbias::<BITS>(biased, mirrored, alone.wrapping_add(carry), bias).to_le_bytes();
        carry = (biased & mirrored | (biased | mirrored) & !alone) >> 63;
        doubts = doubts.wrapping_add(u64::from(alone == u64::MAX));
    }
    (doubts == 0).then_some(carry == 1)
}
