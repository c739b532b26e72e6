//! The total of a rolled number of dice.

use super::{Dist, Kernel, MAX_SPARSENESS, Row, Weight, convolve};
use crate::ast::operator::in_range;
use crate::dist::budget::{Budget, check_bits};
use crate::error::Result;

/// Whether [`rolled_sum`] is cheaper than one sum for each count. It adds a die for every count up
/// to the highest, so it loses where few of those can occur, as in `(100*d6)d6`.
pub(crate) fn is_worthwhile<W: Weight>(die: &Dist<W>, counts: &Dist<W>) -> bool {
    let dice_per_sum = if W::IS_EXACT { 3.0 } else { 30.0 };
    die.ways.len() > 1 && (counts.max() as f64) < dice_per_sum * counts.size()
}

/// With the die as a polynomial f, and cₙ the chance of n dice, the total is Σ cₙ·fⁿ. Horner's rule
/// writes that as c₀ + f·(c₁ + f·(c₂ + …)), so each count costs one more die.
pub(crate) fn rolled_sum<W: Weight>(
    die: &Dist<W>,
    counts: &Dist<W>,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let most = counts.max();
    let bits = |dice: i64| counts.bits() + die.bits() * dice as f64;
    check_bits(bits(most))?;
    let mut scale = W::one();
    let mut coefficient = |count: i64| {
        let ways = counts.ways_of(count).map(|ways| ways.times(&scale));
        scale = scale.times(&die.total);
        ways
    };
    let total = counts.total.times(&die.total.power(most as u64));
    let stride = num_integer::gcd(die.stride(), die.min().unsigned_abs()) as i64;
    if ((die.max().max(0) - die.min().min(0)) / stride) as f64 > MAX_SPARSENESS * die.size() {
        let mut sum = Dist::tallied([], counts.total.clone());
        for count in (0..=most).rev() {
            if count < most {
                sum = convolve(&sum, die, budget)?;
            }
            if let Some(ways) = coefficient(count) {
                match sum.ways.binary_search_by_key(&0, |(value, _)| *value) {
                    Ok(place) => sum.ways[place].1 += &ways,
                    Err(place) => sum.ways.insert(place, (0, ways)),
                }
            }
        }
        return Ok(sum);
    }
    in_range(i128::from(die.min()) * i128::from(most))?;
    in_range(i128::from(die.max()) * i128::from(most))?;
    let mut kernel = Kernel::new(&die.ways, 0, stride);
    if W::IS_EXACT {
        let cost = |dice: i64| kernel.cost(kernel.span * dice as f64, bits(dice));
        budget.foresee((0..most).map(cost).sum())?;
    }
    let mut row = Row::new(0.0);
    for count in (0..=most).rev() {
        budget.foresee(count as f64 * kernel.cost(row.size(), 0.0))?;
        budget.products(2.0, counts.bits(), bits(most - count))?;
        kernel.apply(&mut row, coefficient(count), bits(most - count), budget)?;
    }
    budget.table(row.size(), bits(most))?;
    let ways = row.entries().map(|(score, ways)| (score * stride, ways));
    Ok(Dist::tallied(ways, total))
}
