//! What the algorithms need of the numbers that they count in.

use std::fmt::Debug;
use std::ops::AddAssign;

use heptad_common::Exact;
use num_bigint::BigUint;
use num_traits::{Num, One, Zero};

use super::{Chance, Dist, Real};
use crate::dist::budget::Budget;
use crate::error::Result;

/// How much of the whole a case takes: an exact count (`BigUint`), or a chance (`f64`).
///
/// Floats are never subtracted. Sums and products of positive floats keep their relative precision,
/// so the far tails of a distribution are as good as its middle.
pub(crate) trait Weight:
    Clone + Debug + Default + PartialEq + Zero + One + for<'a> AddAssign<&'a Self> + 'static
{
    /// One weight over another, for equations that need division.
    type Ratio: Clone + Debug + Num + PartialOrd;
    /// A number with a sign, for means.
    type Real: Real;
    /// The words in which a [`Row`](super::Row) stores weights.
    type Limb: Copy + Debug + Default + PartialEq;

    const IS_EXACT: bool;

    /// The weight of `ways` out of `total`: `ways` itself as a count, and `ways / total` as a float.
    fn out_of(ways: BigUint, total: &BigUint) -> Self;

    fn times(&self, other: &Self) -> Self;

    /// The quotient. For counts, the division must leave no remainder.
    fn over(&self, divisor: &Self) -> Self;

    /// The difference, which must not be negative. It is for counts: floats would lose their digits.
    fn less(&self, other: &Self) -> Self;

    fn power(&self, exponent: u64) -> Self;

    fn sum<'a>(weights: impl Iterator<Item = &'a Self>) -> Self;

    /// The float nearest to this over `total`.
    fn share(&self, total: &Self) -> f64;

    /// A count's length in bits, for estimates of cost. It is 0 for a float, which never grows.
    fn log2(&self) -> f64;

    /// Whether it is 0, or a chance of at most `negligible`.
    fn is_negligible(&self, negligible: f64) -> bool;

    /// `self / divisor`, if both are counts and the division leaves no remainder.
    fn cancelled(&self, divisor: &Self) -> Option<Self>;

    /// The least `[a, b]` with `self·a = other·b`: `[3, 2]` for 4 and 6. For floats, a is 1.
    fn common_multiple(&self, other: &Self, budget: &mut Budget) -> Result<[Self; 2]>;

    /// C(n, k)·hit^k·miss^(n − k) for each k below `below`, which is at most n + 1.
    fn binomial_terms(
        trials: u64,
        hit_and_miss: [&Self; 2],
        below: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Self>>;

    /// The sum of those terms for k from `least` to n.
    fn binomial_tail(
        trials: u64,
        hit_and_miss: [&Self; 2],
        least: u64,
        budget: &mut Budget,
    ) -> Result<Self>;

    /// The total of so many rolls of each die. The dice differ, and each has several faces.
    fn total_of(dice: &[(&Dist<Self>, u64)], budget: &mut Budget) -> Result<Dist<Self>>;

    fn ratio(&self, total: &Self) -> Self::Ratio;

    fn to_exact(ratio: Self::Ratio) -> Exact;

    fn to_real(chance: &Chance<Self>) -> Self::Real;

    /// The number must not be negative.
    fn from_real(real: &Self::Real) -> Chance<Self>;

    fn to_limbs(&self) -> Vec<Self::Limb>;

    fn from_limbs(limbs: &[Self::Limb]) -> Self;

    /// Sets `sums[i]`, which must be 0, to `numbers[i − length + 1] + … + numbers[i]`. Each slice is
    /// paired with its width: the limbs of one number.
    fn window_sums(
        sums: (&mut [Self::Limb], usize),
        numbers: (&[Self::Limb], usize),
        length: usize,
    );

    /// `targets[i] += factor × sources[i]`. Each slice is paired with its width: the limbs of one
    /// number. The results must fit the targets' width.
    fn add_products(
        targets: (&mut [Self::Limb], usize),
        sources: (&[Self::Limb], usize),
        factor: &[Self::Limb],
    );

    /// The budget's units for one such product.
    fn product_cost(source_limbs: f64, factor_limbs: f64) -> f64;

    /// How many leading floats add up to at most `negligible`, and so can be trimmed from a row.
    /// Counts are never trimmed, so for them it is 0.
    fn negligible_run<'a>(limbs: impl Iterator<Item = &'a Self::Limb>, negligible: f64) -> usize;
}
