//! The delays of many small starts.
//!
//! Paths run together quickly: some 700,000 classes of nine digits are candidates, but they share
//! about 30,000 paths. So a start is followed in registers until it has gained a few digits, and the
//! rest of its path is looked up in a table of fixed size.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::kernel::{add_short, bias, reverse_short};
use crate::number::bits_for;
use crate::rules::additions_to_palindrome;
use crate::{Number, Rules};

/// Digits gained before the lookup. More would find more shared paths, and take longer to reach.
const GROWTH: u32 = 3;
/// The table has at most 2^19 entries, which is 12 MB.
const MOST_SLOT_BITS: u32 = 19;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Packed digits; 0 marks a free slot.
    number: [u64; 2],
    additions_left: Option<u32>,
}

pub(crate) struct Walker {
    rules: Rules,
    long: Number,
    table: Vec<Entry>,
}

impl Walker {
    /// With a table that suits about `starts` starts.
    pub(crate) fn new(rules: Rules, starts: u64) -> Self {
        let slot_bits = (starts / 4).max(16).ilog2().min(MOST_SLOT_BITS);
        Self {
            rules,
            long: Number::from_digits(&[0], rules.base),
            table: vec![Entry::default(); 1 << slot_bits],
        }
    }

    /// The additions, at least one, that lead to a palindrome. `digits` are lowest first.
    pub(crate) fn delay(&mut self, digits: &[u8]) -> Option<u32> {
        match bits_for(self.rules.base) {
            bits if (digits.len() as u32 + GROWTH) * bits > 128 => self.finish(digits, 0),
            4 => self.delay_of_short::<4>(digits),
            _ => self.delay_of_short::<8>(digits),
        }
    }

    fn delay_of_short<const BITS: u32>(&mut self, digits: &[u8]) -> Option<u32> {
        let start = digits
            .iter()
            .rfold(0, |number, &digit| number << BITS | u128::from(digit));
        let length = digits.len() as u32;
        match self.walk::<BITS>(start, length, length + GROWTH) {
            Break(delay) => delay,
            Continue((number, additions)) => {
                let delay = additions + self.look_up::<BITS>(number, length + GROWTH)?;
                (delay <= self.rules.max_iterations).then_some(delay)
            }
        }
    }

    /// Adds in registers. It ends with the delay, or goes on with the first number of `goal` digits
    /// and the additions so far.
    #[inline(always)]
    fn walk<const BITS: u32>(
        &self,
        mut number: u128,
        mut length: u32,
        goal: u32,
    ) -> ControlFlow<Option<u32>, (u128, u32)> {
        let bias = bias::<BITS>(self.rules.base);
        let mut reversed = reverse_short::<BITS>(number, length);
        for additions in 0..self.rules.max_iterations {
            if length == goal {
                return Continue((number, additions));
            }
            number = add_short::<BITS>(number, reversed, bias);
            length += u32::from(number >> (length * BITS) != 0);
            reversed = reverse_short::<BITS>(number, length);
            if reversed == number {
                return Break(Some(additions + 1));
            }
        }
        Break(None)
    }

    fn look_up<const BITS: u32>(&mut self, number: u128, length: u32) -> Option<u32> {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let key = [number as u64, (number >> 64) as u64];
        let mixed = (key[0] ^ key[1].rotate_left(32)).wrapping_mul(GOLDEN);
        let slot = ((mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> (64 - self.table.len().ilog2()))
            as usize;
        if self.table[slot].number != key {
            // With the full limit, since another start may get here in fewer steps.
            let additions_left = match self.walk::<BITS>(number, length, 128 / BITS) {
                Break(delay) => delay,
                Continue((full, additions)) => {
                    let digit = |place: usize| {
                        (full >> (place as u32 * BITS % 128)) as u8 & u8::MAX >> (8 - BITS)
                    };
                    let digits: [u8; 32] = std::array::from_fn(digit);
                    self.finish(&digits[..128 / BITS as usize], additions)
                }
            };
            self.table[slot] = Entry {
                number: key,
                additions_left,
            };
        }
        self.table[slot].additions_left
    }

    /// The delay of a number that took `additions` to reach, and no longer fits registers.
    fn finish(&mut self, digits: &[u8], additions: u32) -> Option<u32> {
        self.long.assign(digits);
        Some(
            additions
                + additions_to_palindrome(&mut self.long, self.rules.max_iterations - additions)?,
        )
    }
}

/// A rough time for one start of `length` digits, if the table does not help.
pub(crate) fn seconds_per_start(rules: Rules, length: usize) -> f64 {
    // A path gains a digit every 2.4 steps, so on average it is this long.
    let steps = f64::from(rules.max_iterations);
    let digits = length as f64 + steps / 5.0;
    1e-7 + steps * (5e-9 + digits * 3e-11)
}
