//! The total of a rolled number of dice.

use num_bigint::BigUint;
use num_traits::One;

use super::pair::convolve;
use crate::Distribution;
use crate::budget::Budget;
use crate::error::Result;

/// Whether [`rolled_sum`] is cheaper than a sum for each count. Those sums are better at skipping
/// counts, and at long runs of equally likely faces.
pub(crate) fn is_worthwhile(die: &Distribution, counts: &Distribution) -> bool {
    let neighbours = die.ways.iter().zip(die.ways.iter().skip(1));
    let runs = 1 + neighbours.filter(|(left, right)| left.1 != right.1).count();
    (2..=8 * runs).contains(&die.ways.len()) && (counts.max() as f64) < 2.0 * counts.size()
}

/// With the die as a polynomial f, and cₙ the chance of n dice, the total is Σ cₙ·fⁿ. Horner's rule
/// writes that as c₀ + f·(c₁ + f·(c₂ + …)), so each count costs one more die.
pub(crate) fn rolled_sum(
    die: &Distribution,
    counts: &Distribution,
    budget: &mut Budget,
) -> Result<Distribution> {
    let mut sum = Distribution {
        ways: Vec::new(),
        total: counts.total.clone(),
    };
    let mut scale = BigUint::one();
    for count in (0..=counts.max()).rev() {
        if let Some(ways) = counts.ways_of(count) {
            budget.products(1.0, counts.bits(), scale.bits() as f64)?;
            match sum.ways.binary_search_by_key(&0, |(value, _)| *value) {
                Ok(place) => sum.ways[place].1 += ways * &scale,
                Err(place) => sum.ways.insert(place, (0, ways * &scale)),
            }
        }
        if count > 0 {
            sum = convolve(&sum, die, budget)?;
            scale *= &die.total;
        }
    }
    Ok(sum)
}
