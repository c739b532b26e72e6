//! The formula step by step, in any base: for explanations, for Luhn mod N, and as the plain twin
//! of the fast checksum.

use serde::Serialize;

/// How a number's total comes about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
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
    /// 10, or the size of the alphabet.
    pub modulus: u64,
    /// For an invalid number, each swap of neighbours that makes it valid.
    pub swaps: Vec<Swap>,
}

/// Two neighbours that may have been typed in the wrong order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Swap {
    /// The place of the first, counting symbols from 1 at the left.
    pub position: usize,
    /// The number with the two swapped.
    pub number: String,
}

impl Explanation {
    /// From the symbols' values, left to right.
    pub(crate) fn of(values: impl DoubleEndedIterator<Item = u64> + Clone, modulus: u64) -> Self {
        let kept: Vec<u64> = values.clone().rev().step_by(2).collect();
        let doubled: Vec<u64> = values
            .rev()
            .skip(1)
            .step_by(2)
            .map(|value| 2 * value)
            .collect();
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
