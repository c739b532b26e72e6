//! The weight of each score in a range, as numbers of one width in one allocation.
//!
//! Nearly all the time of a large roll goes into `ways[score + shift] += factor × other[score]`.
//! Done here, that step allocates nothing.

use std::ops::Range;

use super::{Dist, Weight};
use crate::dist::budget::limbs;

/// Rows are added in pieces of this many limbs (8 kB), so that source and target stay in the L1 cache.
const PIECE: usize = 1024;

#[derive(Debug, Clone)]
pub(crate) struct Row<W: Weight> {
    /// Limbs for each score, lowest first.
    width: usize,
    limbs: Vec<W::Limb>,
    /// The score whose limbs come first. There may be spare room below `scores`.
    origin: i64,
    scores: Range<i64>,
}

impl<W: Weight> Row<W> {
    /// An empty row. No count in it may ever pass 2^`bits`.
    pub(crate) fn new(bits: f64) -> Self {
        Self {
            width: Self::width_for(bits),
            limbs: Vec::new(),
            origin: 0,
            scores: 0..0,
        }
    }

    /// Makes it as [`Self::new`] would, but keeps its memory.
    pub(crate) fn reset(&mut self, bits: f64) {
        self.limbs.clear();
        (self.width, self.origin, self.scores) = (Self::width_for(bits), 0, 0..0);
    }

    fn width_for(bits: f64) -> usize {
        // `bits` is a logarithm in floats. Half a bit more covers its rounding.
        if W::IS_EXACT {
            limbs(bits + 0.5) as usize
        } else {
            1
        }
    }

    /// One way to score 0.
    pub(crate) fn one() -> Self {
        Self::of(&Dist::certain(0), 1)
    }

    /// A distribution that is not empty. Each value becomes the score `(value − lowest) / stride`.
    pub(crate) fn of(dist: &Dist<W>, stride: i64) -> Self {
        let mut row = Self::new(dist.bits());
        row.cover(0..(dist.max() - dist.min()) / stride + 1);
        for (value, ways) in &dist.ways {
            let (place, limbs) = (row.place((value - dist.min()) / stride), ways.to_limbs());
            row.limbs[place..place + limbs.len()].copy_from_slice(&limbs);
        }
        row
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }

    /// The number of scores, for estimates of cost.
    pub(crate) fn size(&self) -> f64 {
        (self.scores.end - self.scores.start) as f64
    }

    /// The bytes of a row of so many scores, with numbers of up to `bits` bits.
    pub(crate) fn bytes(scores: f64, bits: f64) -> f64 {
        scores * (Self::width_for(bits) * size_of::<W::Limb>()) as f64
    }

    /// The bytes by which this row grows if `other` is added with its scores raised by `shift`.
    pub(crate) fn growth(&self, other: &Self, shift: i64) -> f64 {
        let (start, end) = (other.scores.start + shift, other.scores.end + shift);
        let added = if self.is_empty() {
            end - start
        } else {
            (self.scores.start - start).max(0) + (end - self.scores.end).max(0)
        };
        added as f64 * (self.width * size_of::<W::Limb>()) as f64
    }

    /// The budget's units for adding this row to another, times a factor of so many limbs.
    pub(crate) fn cost(&self, factor_limbs: usize) -> f64 {
        self.size() * W::product_cost(self.width as f64, factor_limbs as f64)
    }

    fn place(&self, score: i64) -> usize {
        (score - self.origin) as usize * self.width
    }

    fn used(&self) -> &[W::Limb] {
        &self.limbs[self.place(self.scores.start)..self.place(self.scores.end)]
    }

    fn cover(&mut self, wanted: Range<i64>) {
        if self.is_empty() {
            self.limbs.clear();
            self.origin = wanted.start;
            self.scores = wanted.clone();
        }
        if wanted.start < self.origin {
            // Spare room keeps a row that grows downward from being moved at every step.
            let extra = (self.origin - wanted.start).max((self.scores.end - self.origin) / 2);
            let zeros = std::iter::repeat_n(W::Limb::default(), extra as usize * self.width);
            self.limbs.splice(..0, zeros);
            self.origin -= extra;
        }
        self.scores = self.scores.start.min(wanted.start)..self.scores.end.max(wanted.end);
        self.limbs
            .resize(self.place(self.scores.end), W::Limb::default());
    }

    /// Makes room at once for `other` with its scores raised by any of these shifts.
    pub(crate) fn make_room(&mut self, other: &Self, [lowest, highest]: [i64; 2]) {
        if !other.is_empty() {
            self.cover(other.scores.start + lowest..other.scores.end + highest);
        }
    }

    /// Adds `factor` times `other`, with its scores raised by `shift`.
    pub(crate) fn add_scaled(&mut self, other: &Self, shift: i64, factor: &[W::Limb]) {
        if other.is_empty() {
            return;
        }
        self.make_room(other, [shift; 2]);
        let first = self.place(other.scores.start + shift);
        let targets = (&mut self.limbs[first..], self.width);
        W::add_products(targets, (other.used(), other.width), factor);
    }

    /// Adds `other` once for each of the shifts, with its scores raised by that shift.
    pub(crate) fn add_shifts(&mut self, other: &Self, shifts: &[(i64, Vec<W::Limb>)]) {
        let piece = PIECE.div_ceil(other.width);
        let (Some((lowest, _)), Some((highest, _))) = (shifts.first(), shifts.last()) else {
            return;
        };
        if other.is_empty() {
            return;
        }
        self.make_room(other, [*lowest, *highest]);
        let starts = other.scores.clone().step_by(piece);
        for (start, piece) in starts.zip(other.used().chunks(piece * other.width)) {
            for (shift, factor) in shifts {
                let first = self.place(start + shift);
                let targets = (&mut self.limbs[first..], self.width);
                W::add_products(targets, (piece, other.width), factor);
            }
        }
    }

    /// Fills the empty `sums` with `sums[s] = self[s − length + 1] + … + self[s]`.
    pub(crate) fn windows(&self, length: usize, sums: &mut Self) {
        if self.is_empty() {
            return;
        }
        sums.cover(self.scores.start..self.scores.end + length as i64 - 1);
        W::window_sums(
            (&mut sums.limbs, sums.width),
            (self.used(), self.width),
            length,
        );
    }

    /// Drops the scores at each end whose chances add up to at most `negligible`.
    pub(crate) fn trim(&mut self, negligible: f64) {
        let low = W::negligible_run(self.used().iter(), negligible);
        let high = W::negligible_run(self.used()[low..].iter().rev(), negligible);
        let (first, last) = (self.place(self.scores.start), self.place(self.scores.end));
        self.limbs[first..first + low].fill(W::Limb::default());
        self.limbs.truncate(last - high);
        self.scores = self.scores.start + low as i64..self.scores.end - high as i64;
    }

    /// The scores that can be reached, rising, with their ways.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (i64, W)> {
        let numbers = self
            .scores
            .clone()
            .zip(self.used().chunks_exact(self.width));
        let zero = W::Limb::default();
        let reached = numbers.filter(move |(_, limbs)| limbs.iter().any(|&limb| limb != zero));
        reached.map(|(score, limbs)| (score, W::from_limbs(limbs)))
    }
}

impl Row<f64> {
    /// The sum of two rolls of this row, which is not empty. Each pair of scores is multiplied
    /// once, for both of its orders.
    pub(crate) fn squared(&self) -> Self {
        let (chances, mut sums) = (self.used(), Self::new(0.0));
        sums.make_room(self, [self.scores.start, self.scores.end - 1]);
        for start in (0..chances.len()).step_by(PIECE) {
            let end = chances.len().min(start + PIECE);
            for (lower, chance) in chances[..end].iter().enumerate() {
                let first = start.max(lower + 1);
                let targets = (&mut sums.limbs[lower + first..], 1);
                f64::add_products(targets, (&chances[first..end], 1), &[2.0 * chance]);
            }
        }
        for (sum, chance) in sums.limbs.iter_mut().step_by(2).zip(chances) {
            *sum += chance * chance;
        }
        sums
    }
}

/// `product ×= factor`.
pub(crate) fn multiply<W: Weight>(
    product: &mut Vec<W::Limb>,
    factor: &[W::Limb],
    scratch: &mut Vec<W::Limb>,
) {
    let width = if W::IS_EXACT {
        product.len() + factor.len()
    } else {
        1
    };
    scratch.clear();
    scratch.resize(width, W::Limb::default());
    W::add_products((scratch, width), (factor, factor.len()), product);
    scratch.pop_if(|top| width > 1 && *top == W::Limb::default());
    std::mem::swap(product, scratch);
}
