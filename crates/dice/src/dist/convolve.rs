//! The sum of two independent rolls: the convolution c[k] = Σ a[i]·b[k − i].

use std::collections::BTreeMap;

use super::pair::combine;
use super::{Dist, MAX_SPARSENESS, Row, Weight};
use crate::ast::operator::in_range;
use crate::dist::budget::{Budget, check_bits, check_bytes};
use crate::error::Result;

/// A run of equally likely faces can be added as one sliding-window sum, at a cost that does not
/// grow with its length. That pays from 4 faces in counts, and from 12 in floats, whose plain loop
/// is vectorised.
const fn shortest_window<W: Weight>() -> usize {
    if W::IS_EXACT { 4 } else { 12 }
}

/// Offsets into a row, rising, each with the limbs of a weight.
type Shifts<W> = Vec<(i64, Vec<<W as Weight>::Limb>)>;

/// A die as a convolution kernel: its single faces, and its runs of equally likely ones.
pub(crate) struct Kernel<W: Weight> {
    faces: Shifts<W>,
    /// The runs by length, since those of one length share their window sums. Each run is its
    /// lowest face, with the weight of one face.
    runs: BTreeMap<usize, Shifts<W>>,
    /// The lowest and highest face, if there is any.
    ends: Option<[i64; 2]>,
    /// The highest face less the lowest.
    pub(crate) span: f64,
    /// The passes over a row that adding the die takes, for estimates of cost.
    pub(crate) passes: f64,
    /// The limbs of its longest weight.
    factor_limbs: f64,
    /// Buffers that are reused for each die added. Allocating them anew would take a third of the time.
    window: Row<W>,
    spare: Row<W>,
}

impl<W: Weight> Kernel<W> {
    /// The faces must rise. Each becomes the offset `(face − origin) / stride`.
    pub(crate) fn new(faces: &[(i64, W)], origin: i64, stride: i64) -> Self {
        let score = |face: &(i64, W)| (face.0 - origin) / stride;
        let ends = faces
            .first()
            .zip(faces.last())
            .map(|(first, last)| [score(first), score(last)]);
        let mut kernel = Self {
            faces: Vec::new(),
            runs: BTreeMap::new(),
            ends,
            span: ends.map_or(0, |[lowest, highest]| highest - lowest) as f64,
            passes: 0.0,
            factor_limbs: 1.0,
            window: Row::new(0.0),
            spare: Row::new(0.0),
        };
        for run in faces.chunk_by(|left, right| left.0 + stride == right.0 && left.1 == right.1) {
            let weight = run[0].1.to_limbs();
            kernel.factor_limbs = kernel.factor_limbs.max(weight.len() as f64);
            if run.len() >= shortest_window::<W>() {
                let alike = kernel.runs.entry(run.len()).or_default();
                kernel.passes += if alike.is_empty() {
                    shortest_window::<W>() as f64
                } else {
                    1.0
                };
                alike.push((score(&run[0]), weight));
            } else {
                kernel.passes += run.len() as f64;
                kernel
                    .faces
                    .extend(run.iter().map(|face| (score(face), weight.clone())));
            }
        }
        kernel
    }

    /// The budget's units for adding it to a row of so many scores, with counts of `bits` bits.
    pub(crate) fn cost(&self, scores: f64, bits: f64) -> f64 {
        let each = W::product_cost(crate::dist::budget::limbs(bits), self.factor_limbs);
        let overhang: f64 = self
            .runs
            .iter()
            .map(|(length, runs)| (length * runs.len()) as f64)
            .sum();
        let growth = Row::<W>::bytes(scores + self.span, bits) / 8.0;
        50.0 + self.passes * (5.0 + scores * each)
            + overhang * shortest_window::<W>() as f64 * each
            + growth
    }

    /// `sums += row ∗ die`. The resulting counts must be below 2^`bits`.
    pub(crate) fn add_to(&mut self, sums: &mut Row<W>, row: &Row<W>, bits: f64) {
        if let Some(ends) = self.ends {
            sums.make_room(row, ends);
        }
        sums.add_shifts(row, &self.faces);
        for (length, runs) in &self.runs {
            self.window.reset(bits);
            row.windows(*length, &mut self.window);
            sums.add_shifts(&self.window, runs);
        }
    }

    /// One step of Horner's rule: `row = row ∗ die + constant`, where the constant is ways to score
    /// 0. The resulting counts must be below 2^`bits`. Negligible ends are trimmed.
    pub(crate) fn apply(
        &mut self,
        row: &mut Row<W>,
        constant: Option<W>,
        bits: f64,
        budget: &mut Budget,
    ) -> Result<()> {
        check_bytes(2.0 * Row::<W>::bytes(row.size() + self.span, bits))?;
        budget.spend(self.cost(row.size(), bits))?;
        let mut sums = std::mem::replace(&mut self.spare, Row::new(0.0));
        sums.reset(bits);
        if let Some(ways) = constant {
            sums.add_scaled(&Row::one(), 0, &ways.to_limbs());
        }
        self.add_to(&mut sums, row, bits);
        sums.trim(budget.negligible());
        self.spare = std::mem::replace(row, sums);
        Ok(())
    }
}

/// The sum of the two values. Either may be a part of a distribution, and even an empty one.
pub(crate) fn convolve<W: Weight>(
    left: &Dist<W>,
    right: &Dist<W>,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let total = || left.total.times(&right.total);
    if left.ways.is_empty() || right.ways.is_empty() {
        return Ok(Dist::tallied([], total()));
    }
    let lowest = in_range((left.min() + right.min()).into())?;
    let highest = in_range((left.max() + right.max()).into())?;
    let bits = left.bits() + right.bits();
    check_bits(bits)?;
    let stride = num_integer::gcd(left.stride(), right.stride()).max(1) as i64;
    let scores = |dist: &Dist<W>| ((dist.max() - dist.min()) / stride + 1) as f64;
    let (long, short) = if left.size() < right.size() {
        (right, left)
    } else {
        (left, right)
    };
    let span = ((highest - lowest) / stride + 1) as f64;
    if scores(long) > MAX_SPARSENESS * long.size()
        || span > MAX_SPARSENESS * long.size() * short.size()
    {
        return combine(left, right, budget, |left, right| Ok(left + right));
    }
    budget.table(span, bits)?;
    let mut kernel = Kernel::new(&short.ways, short.min(), stride);
    budget.spend(kernel.cost(scores(long), long.bits()))?;
    let mut sums = Row::new(bits);
    kernel.add_to(&mut sums, &Row::of(long, stride), bits);
    sums.trim(budget.negligible());
    let ways = sums
        .entries()
        .map(|(score, ways)| (lowest + score * stride, ways));
    Ok(Dist {
        ways: ways.collect(),
        total: total(),
    })
}
