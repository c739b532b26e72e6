//! The formula step by step, in any base: for explanations, for Luhn mod N, and as the reference
//! implementation of the fast checksum.

use serde::Serialize;

/// How a number's total comes about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explanation {
    /// The values of the last symbol and every other one before it, from the right.
    pub kept: Vec<u64>,
    /// Their sum.
    pub kept_sum: u64,
    /// Twice the values of the rest, from the right.
    pub doubled: Vec<u64>,
    /// The sum of the digits of those.
    pub doubled_sum: u64,
    /// The two sums together. A valid number's is a multiple of `modulus`.
    pub total: u64,
    /// 10, or the size of the alphabet. La Poste's SIRETs have 5, and nothing doubled.
    pub modulus: u64,
    /// For an invalid number, each swap of neighbours that makes it valid.
    pub swaps: Vec<Swap>,
}

/// Two neighbours that may have been typed in the wrong order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Swap {
    /// The place of the first, counting symbols from 1 at the left.
    pub position: usize,
    /// The number with the two swapped.
    pub number: String,
}

/// What one summed symbol adds to the total.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// The symbol's value.
    pub value: u64,
    /// Twice that, if it is one of those that are doubled.
    pub doubled: Option<u64>,
    /// The value, or the sum of the digits of its double.
    pub adds: u64,
}

impl Explanation {
    /// The same sums symbol by symbol, from left to right.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (place, &value) in self.kept.iter().enumerate() {
            steps.push(Step {
                value,
                doubled: None,
                adds: value,
            });
            steps.extend(self.doubled.get(place).map(|&double| Step {
                value: double / 2,
                doubled: Some(double),
                adds: double / self.modulus + double % self.modulus,
            }));
        }
        steps.reverse();
        steps
    }

    /// From the symbols' values, left to right.
    pub(crate) fn of(values: impl DoubleEndedIterator<Item = u64> + Clone, modulus: u64) -> Self {
        let kept: Vec<u64> = values.clone().rev().step_by(2).collect();
        let doubled: Vec<u64> = values
            .rev()
            .skip(1)
            .step_by(2)
            .map(|value| 2 * value)
            .collect();
        Self::from_parts(kept, doubled, modulus)
    }

    pub(crate) fn from_parts(kept: Vec<u64>, doubled: Vec<u64>, modulus: u64) -> Self {
        let kept_sum = kept.iter().sum();
        let doubled_sum = doubled
            .iter()
            .map(|double| double / modulus + double % modulus)
            .sum();
        Self {
            kept,
            kept_sum,
            doubled,
            doubled_sum,
            total: kept_sum + doubled_sum,
            modulus,
            swaps: Vec::new(),
        }
    }
}
