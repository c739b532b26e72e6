//! One reverse-and-add on packed digits.
//!
//! A digit takes `BITS` bits: 4 up to base 16, and otherwise 8. Adding 2^`BITS` − base to every digit
//! makes it overflow just when it should carry, so one machine addition carries through a whole
//! word. The bias is then taken back from the digits that did not overflow.
//!
//! The fast path also lets each word pass on the carry that it makes by itself, without waiting for
//! the one it receives, so that one vector adds several words. That is wrong only when a
//! word sums to all nines; then the stretch is done again by the plain loop.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32, u16x16, u64x4};

/// Zero bytes that must come before the digits: the top word's mirror image reaches into them.
pub(crate) const MARGIN: usize = 8;
/// Bytes that are done again when a guess fails.
const STRETCH: usize = 8192;
const VECTOR: usize = 32;
/// Fewer bytes do not repay the choice of a vector path.
const FEWEST_FOR_VECTORS: usize = 4 * VECTOR;
/// The low half of every byte.
const LOW: u64 = ones::<8>() * 0xf;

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
    words: &'a [u8],
    opposite: &'a [u8],
    /// One byte higher, for when the number ends in the middle of a byte.
    opposite_above: &'a [u8],
}

impl<'a> Stretch<'a> {
    /// Each run of `SIZE` bytes: where its sum goes, then itself, its opposite and that one byte
    /// higher. Equal lengths spare the loop its bounds checks.
    #[inline(always)]
    fn runs<const SIZE: usize>(
        self,
        sums: &mut [u8],
    ) -> impl Iterator<Item = (&mut [u8; SIZE], [&'a [u8; SIZE]; 3])> {
        let sums = sums.as_chunks_mut().0;
        let count = sums.len();
        let [words, opposite, above] = [self.words, self.opposite, self.opposite_above]
            .map(|bytes| &bytes.as_chunks().0[..count]);
        let runs = sums.iter_mut().zip(0..count);
        runs.map(move |(sum, at)| {
            (
                sum,
                [
                    &words[at],
                    &opposite[count - 1 - at],
                    &above[count - 1 - at],
                ],
            )
        })
    }
}

fn add_stretches<const BITS: u32, const HALF_BYTE: bool>(
    source: &[u8],
    length: usize,
    bias: u64,
    sum: &mut [u8],
) {
    let size = bytes_for_sum(length, BITS);
    let vector_bytes = if size < FEWEST_FOR_VECTORS {
        0
    } else {
        size - size % VECTOR
    };
    let stretch_at = |done: usize, size: usize| {
        let opposite = MARGIN + length * BITS as usize / 8 - done - size;
        Stretch {
            words: &source[MARGIN + done..][..size],
            opposite: &source[opposite..][..size],
            opposite_above: &source[opposite + 1..][..size],
        }
    };
    let (in_vectors, rest) = sum[..size].split_at_mut(vector_bytes);
    let mut carry = false;
    for (place, sums) in in_vectors.chunks_mut(STRETCH).enumerate() {
        let stretch = stretch_at(place * STRETCH, sums.len());
        let guessed = dispatch!(Level::new(), simd => {
            add_guessing::<_, BITS, HALF_BYTE>(simd, stretch, carry, bias, sums)
        });
        carry =
            guessed.unwrap_or_else(|| add_plainly::<BITS, HALF_BYTE>(stretch, carry, bias, sums));
    }
    add_plainly::<BITS, HALF_BYTE>(stretch_at(vector_bytes, rest.len()), carry, bias, rest);
}

/// The portable twin of [`add_guessing`].
#[inline(always)]
fn add_plainly<const BITS: u32, const HALF_BYTE: bool>(
    stretch: Stretch<'_>,
    mut carry: bool,
    bias: u64,
    sums: &mut [u8],
) -> bool {
    for (sum, run) in stretch.runs(sums) {
        let [word, opposite, above] = run.map(|bytes| u64::from_le_bytes(*bytes));
        let mirrored = if HALF_BYTE {
            (opposite & !LOW | above & LOW).swap_bytes()
        } else {
            reverse::<BITS>(opposite)
        };
        let digits;
        (digits, carry) = add_exactly::<BITS>(word, mirrored, carry, bias);
        *sum = digits.to_le_bytes();
    }
    carry
}

/// Loads a vector with its halves exchanged, which is quicker than exchanging them afterwards.
#[inline(always)]
fn crossed<S: Simd>(simd: S, bytes: &[u8; VECTOR]) -> u64x4<S> {
    let (low, high) = bytes.split_at(VECTOR / 2);
    u8x16::from_slice(simd, high)
        .combine(u8x16::from_slice(simd, low))
        .bitcast()
}

/// The carry out of the stretch, or `None` if a word of all nines makes the sums unreliable.
#[inline(always)]
fn add_guessing<S: Simd, const BITS: u32, const HALF_BYTE: bool>(
    simd: S,
    stretch: Stretch<'_>,
    carry: bool,
    bias: u64,
    sums: &mut [u8],
) -> Option<bool> {
    // Vectors compare with a sign, so the top bit is flipped along with the bias, and back with it.
    const SIGN: u64 = 1 << 63;
    let top_biases =
        [0, bias >> (64 - BITS) << (64 - BITS)].map(|top| u64x4::splat(simd, top ^ SIGN));
    let backward = u8x32::from_fn(simd, |place| 15 - place as u8 % 16);
    // Carries and doubts are 0 or all ones, which is −1.
    let mut carries = u64x4::splat(simd, u64::from(carry).wrapping_neg());
    let mut doubts = u64x4::splat(simd, 0);
    for (sum, [word, opposite, above]) in stretch.runs::<VECTOR>(sums) {
        let word: u64x4<S> = u8x32::load_array_ref(simd, word).bitcast();
        let (opposite, above) = (crossed(simd, opposite), crossed(simd, above));
        let mirrored_bytes = match BITS {
            8 => opposite,
            _ if HALF_BYTE => opposite & !LOW | above & LOW,
            _ => (opposite & LOW) << 4 | (opposite >> 4) & LOW,
        };
        let mirrored: u64x4<S> = mirrored_bytes.swizzle_dyn_within_blocks(backward);

        let biased = word + (bias ^ SIGN);
        let alone = biased + mirrored;
        let overflowed = alone.cast_signed().simd_lt(biased.cast_signed());
        let made = overflowed.to_vector().cast_unsigned();
        let total = alone - carries.slide::<3>(made);
        carries = made;
        doubts |= alone.simd_eq(!SIGN).to_vector().cast_unsigned();

        // A digit's lowest bit shows whether the one below carried; the top digit has none above.
        let kept: u16x16<S> = ((!(biased ^ mirrored ^ total) & ones::<BITS>()) >> BITS).bitcast();
        let lower_bias: u64x4<S> = (kept * (bias % (1 << BITS)) as u16).bitcast();
        let top_bias = overflowed.select(top_biases[0], top_biases[1]);
        (total - lower_bias - top_bias).to_bytes().store_array(sum);
    }
    (doubts.reduce_max() == 0).then_some(carries.to_array()[3] != 0)
}
