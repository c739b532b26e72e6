//! What the algorithms need of the numbers that they count in.

use std::fmt::Debug;
use std::ops::AddAssign;

use heptad_common::Exact;
use num_bigint::BigUint;
use num_traits::{Num, One, Zero};

use super::Dist;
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
    /// The words in which a [`Row`](super::Row) stores weights.
    type Limb: Copy + Debug + Default + PartialEq;

    const IS_EXACT: bool;

    /// So many ways out of `total`. A count leaves the total to its caller; a float divides by it.
    fn out_of(ways: BigUint, total: &BigUint) -> Self;

    fn times(&self, other: &Self) -> Self;

    /// The quotient. For counts, the division must leave no remainder.
    fn over(&self, divisor: &Self) -> Self;

    fn power(&self, exponent: u64) -> Self;

    fn sum<'a>(weights: impl Iterator<Item = &'a Self>) -> Self;

    /// The float nearest to this over `total`.
    fn share(&self, total: &Self) -> f64;

    /// The bits that it fills, for estimates of cost. A float never grows, so it has 0.
    fn log2(&self) -> f64;

    /// Whether it is 0, or a chance of at most `negligible`.
    fn is_negligible(&self, negligible: f64) -> bool;

    /// This over `divisor`, if that is a shorter whole number.
    fn cancelled(&self, divisor: &Self) -> Option<Self>;

    /// The least factors that bring this total and `other` to the same one.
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

    fn to_limbs(&self) -> Vec<Self::Limb>;

    fn from_limbs(limbs: &[Self::Limb]) -> Self;

    /// Fills `sums`, which are 0, each with the total of the `length` numbers that end at its place.
    /// Each list comes with the limbs that one of its numbers takes.
    fn window_sums(
        sums: (&mut [Self::Limb], usize),
        numbers: (&[Self::Limb], usize),
        length: usize,
    );

    /// Adds `factor` times each number of `sources` to the number at its place in `targets`.
    /// Each comes with the limbs that one of its numbers takes. The results must fit.
    fn add_products(
        targets: (&mut [Self::Limb], usize),
        sources: (&[Self::Limb], usize),
        factor: &[Self::Limb],
    );

    /// The budget's units for one such product.
    fn product_cost(source_limbs: f64, factor_limbs: f64) -> f64;

    /// How many of the first limbs stand for chances that add up to at most `negligible`.
    /// No count is negligible but 0, which rows of counts keep.
    fn negligible_run<'a>(limbs: impl Iterator<Item = &'a Self::Limb>, negligible: f64) -> usize;
}
