//! Distributions of whole numbers, and arithmetic on them. Nothing here knows the notation.
//!
//! Everything is generic over the [`Weight`]. Counts are whole numbers over a common total, and no
//! fraction is reduced on the way. Floats are chances, over a total of 1.

pub(crate) mod budget;
mod convolve;
mod count;
mod float;
mod mixture;
pub(crate) mod pair;
mod precision;
mod quotient;
mod real;
mod recurrence;
pub(crate) mod renewal;
pub(crate) mod rolled;
mod row;
mod sum;
mod weight;

use num_bigint::BigUint;

pub(crate) use convolve::{Kernel, convolve};
pub(crate) use count::choose;
pub(crate) use float::RunningSum;
pub(crate) use mixture::{Cases, Chance, Mixture};
pub(crate) use precision::Chances;
pub use precision::Precision;
pub(crate) use quotient::quotient;
pub(crate) use real::{Real, Rounded};
pub(crate) use row::{Row, multiply};
pub(crate) use sum::{multisets, sum};
pub(crate) use weight::Weight;

use crate::dist::budget::Budget;
use crate::error::Result;

/// Values go into a dense [`Row`] only if at least 1 in 8 of their range can occur. Sparser ones,
/// such as those of `d{1,1000000}`, stay in a list.
pub(crate) const MAX_SPARSENESS: f64 = 8.0;

/// The ways to get each value.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Dist<W> {
    /// Rising by value, and none with 0 ways. They add up to `total`, except in a part of a
    /// distribution, such as the cases that `given` keeps.
    pub(crate) ways: Vec<(i64, W)>,
    pub(crate) total: W,
}

impl<W: Weight> Dist<W> {
    pub(crate) fn certain(value: i64) -> Self {
        Self {
            ways: vec![(value, W::one())],
            total: W::one(),
        }
    }

    /// No outcome at all, as when `given` discards a case.
    pub(crate) fn empty() -> Self {
        Self::tallied([], W::one())
    }

    /// Sorts the entries and merges those of one value.
    pub(crate) fn tallied(ways: impl IntoIterator<Item = (i64, W)>, total: W) -> Self {
        Self::merged(ways.into_iter().collect(), total)
    }

    fn merged(mut ways: Vec<(i64, W)>, mut total: W) -> Self {
        if !W::IS_EXACT && !total.is_one() {
            ways.iter_mut()
                .for_each(|(_, ways)| *ways = ways.over(&total));
            total = W::one();
        }
        ways.retain(|(_, ways)| !ways.is_zero());
        ways.sort_by_key(|(value, _)| *value);
        ways.dedup_by(|(value, ways), (kept_value, kept_ways)| {
            let is_same = value == kept_value;
            if is_same {
                *kept_ways += &*ways;
            }
            is_same
        });
        match &ways[..] {
            [(value, ways)] if *ways == total => Self::certain(*value),
            _ => Self { ways, total },
        }
    }

    /// Each value as likely as its weight.
    pub(crate) fn weighted(ways: impl IntoIterator<Item = (i64, W)>) -> Self {
        let ways: Vec<_> = ways.into_iter().collect();
        if ways.is_empty() {
            return Self::empty();
        }
        let total = W::sum(ways.iter().map(|(_, ways)| ways));
        Self::merged(ways, total)
    }

    /// Each value as likely as its count, in this kind of weight.
    pub(crate) fn from_counts(counts: impl IntoIterator<Item = (i64, BigUint)>) -> Self {
        let Dist { ways, total } = Dist::weighted(counts);
        let ways = ways.into_iter();
        Self {
            ways: ways
                .map(|(value, ways)| (value, W::out_of(ways, &total)))
                .collect(),
            total: W::out_of(total.clone(), &total),
        }
    }

    /// The distribution of `function(value)`. The caller sees to it that the results stay within ±2^53.
    pub(crate) fn relabel(
        &self,
        budget: &mut Budget,
        function: impl Fn(i64) -> i64,
    ) -> Result<Self> {
        budget.table(self.size(), self.bits())?;
        let ways = self.ways.iter();
        let ways = ways.map(|(value, ways)| (function(*value), ways.clone()));
        Ok(Self::tallied(ways, self.total.clone()))
    }

    /// Each value with its chance.
    pub(crate) fn cases(&self) -> impl ExactSizeIterator<Item = (Chance<W>, i64)> {
        let ways = self.ways.iter();
        ways.map(|(value, ways)| (Chance::new(ways, &self.total), *value))
    }

    /// The ways of all the values together.
    pub(crate) fn mass(&self) -> W {
        W::sum(self.ways.iter().map(|(_, ways)| ways))
    }

    pub(crate) fn ways_of(&self, value: i64) -> Option<&W> {
        let place = self.ways.binary_search_by_key(&value, |(value, _)| *value);
        place.ok().map(|place| &self.ways[place].1)
    }

    pub(crate) fn min(&self) -> i64 {
        self.ways[0].0
    }

    pub(crate) fn max(&self) -> i64 {
        self.ways[self.ways.len() - 1].0
    }

    /// The greatest common divisor of the gaps between values: 5 for `5*d6 + 1`, and 0 for a constant.
    pub(crate) fn stride(&self) -> u64 {
        let mut stride = 0;
        for (value, _) in &self.ways {
            stride = num_integer::gcd(value.abs_diff(self.min()), stride);
            if stride == 1 {
                break;
            }
        }
        stride
    }

    /// The number of outcomes, for estimates of cost.
    pub(crate) fn size(&self) -> f64 {
        self.ways.len() as f64
    }

    /// The bits of its total, which bound those of each count, for estimates of cost.
    pub(crate) fn bits(&self) -> f64 {
        self.total.log2()
    }
}
