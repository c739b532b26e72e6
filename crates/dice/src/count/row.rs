//! The ways to reach each score in a range, as big numbers of one width in one allocation.
//!
//! Nearly all the time of a large pool goes into `ways[score + shift] += factor × other[score]`.
//! Done here, that step allocates nothing.

use std::ops::Range;

use num_bigint::BigUint;

use crate::Distribution;
use crate::budget::limbs;

#[derive(Debug)]
pub(super) struct Row {
    /// Limbs for each score, lowest first.
    width: usize,
    limbs: Vec<u64>,
    /// The score whose limbs come first. There may be spare room on both sides of `scores`.
    origin: i64,
    scores: Range<i64>,
}

impl Row {
    /// An empty row. No number in it may ever pass 2^`bits`.
    pub(super) fn new(bits: f64) -> Self {
        Self {
            // The logarithm is a rounded float, so it gets some slack.
            width: limbs(bits + 0.5) as usize,
            limbs: Vec::new(),
            origin: 0,
            scores: 0..0,
        }
    }

    pub(super) fn of(distribution: &Distribution) -> Self {
        let mut row = Self::new(distribution.bits());
        row.cover(distribution.min()..distribution.max() + 1);
        for (value, ways) in &distribution.ways {
            let place = row.place(*value);
            for (limb, digit) in row.limbs[place..].iter_mut().zip(ways.iter_u64_digits()) {
                *limb = digit;
            }
        }
        row
    }

    /// The bytes by which this row grows if `other` is added with its scores raised by `shift`.
    pub(super) fn growth(&self, other: &Self, shift: i64) -> f64 {
        let (start, end) = (other.scores.start + shift, other.scores.end + shift);
        let added = if self.limbs.is_empty() {
            end - start
        } else {
            (self.scores.start - start).max(0) + (end - self.scores.end).max(0)
        };
        added as f64 * (self.width * size_of::<u64>()) as f64
    }

    /// The budget's units for adding this row to another, times a factor of so many limbs.
    pub(super) fn cost(&self, factor_limbs: usize) -> f64 {
        let scores = (self.scores.end - self.scores.start) as f64;
        scores * (2.0 + factor_limbs as f64 * (3.0 + 1.3 * self.width as f64))
    }

    fn place(&self, score: i64) -> usize {
        (score - self.origin) as usize * self.width
    }

    fn used(&self) -> &[u64] {
        &self.limbs[self.place(self.scores.start)..self.place(self.scores.end)]
    }

    fn cover(&mut self, wanted: Range<i64>) {
        if self.limbs.is_empty() {
            self.origin = wanted.start;
            self.scores = wanted.clone();
        }
        if wanted.start < self.origin {
            // Spare room keeps a row that grows downward from being moved at every step.
            let extra = (self.origin - wanted.start).max((self.scores.end - self.origin) / 2);
            let zeros = std::iter::repeat_n(0, extra as usize * self.width);
            self.limbs.splice(..0, zeros);
            self.origin -= extra;
        }
        self.scores = self.scores.start.min(wanted.start)..self.scores.end.max(wanted.end);
        self.limbs.resize(self.place(self.scores.end), 0);
    }

    /// Adds `factor` times `other`, with its scores raised by `shift`.
    pub(super) fn add_scaled(&mut self, other: &Self, shift: i64, factor: &[u64]) {
        self.cover(other.scores.start + shift..other.scores.end + shift);
        let first = self.place(other.scores.start + shift);
        let targets = self.limbs[first..].chunks_exact_mut(self.width);
        for (target, source) in targets.zip(other.used().chunks_exact(other.width)) {
            add_product(target, source, factor);
        }
    }

    /// The scores that can be reached, rising, with their ways.
    pub(super) fn entries(&self) -> impl Iterator<Item = (i64, BigUint)> {
        let numbers = self
            .scores
            .clone()
            .zip(self.used().chunks_exact(self.width));
        let reached = numbers.filter(|(_, limbs)| limbs.iter().any(|&limb| limb != 0));
        reached.map(|(score, limbs)| {
            let halves = limbs
                .iter()
                .flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
            (score, BigUint::new(halves.collect()))
        })
    }
}

/// `target += left × right`. The result must fit, so whatever lies past the target is zero.
#[inline]
pub(super) fn add_product(target: &mut [u64], left: &[u64], right: &[u64]) {
    for (offset, &multiplier) in right.iter().enumerate().take(target.len()) {
        let target = &mut target[offset..];
        let (overlap, above) = target.split_at_mut(left.len().min(target.len()));
        let mut carry = 0;
        for (limb, &digit) in overlap.iter_mut().zip(left) {
            (*limb, carry) = digit.carrying_mul_add(multiplier, *limb, carry);
        }
        for limb in above {
            let (sum, overflowed) = limb.overflowing_add(carry);
            (*limb, carry) = (sum, overflowed.into());
            if !overflowed {
                break;
            }
        }
    }
}
