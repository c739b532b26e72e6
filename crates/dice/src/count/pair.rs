//! Two independent rolls, combined.

use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::row::Row;
use crate::Distribution;
use crate::budget::{Budget, check_bits};
use crate::error::Result;
use crate::operator::{Relation, in_range};

/// Any function of the two values, by trying every pair.
pub(crate) fn combine(
    left: &Distribution,
    right: &Distribution,
    budget: &mut Budget,
    function: impl Fn(i64, i64) -> Result<i64>,
) -> Result<Distribution> {
    let bits = left.bits() + right.bits();
    check_bits(bits)?;
    budget.products(left.size() * right.size(), left.bits(), right.bits())?;
    let mut ways: FxHashMap<i64, BigUint> = FxHashMap::default();
    for (left_value, left_ways) in &left.ways {
        let before = ways.len();
        for (right_value, right_ways) in &right.ways {
            *ways
                .entry(function(*left_value, *right_value)?)
                .or_default() += left_ways * right_ways;
        }
        budget.grow(before, ways.len(), bits)?;
    }
    Ok(Distribution::tallied(ways, &left.total * &right.total))
}

/// The sum of the two values.
pub(crate) fn convolve(
    left: &Distribution,
    right: &Distribution,
    budget: &mut Budget,
) -> Result<Distribution> {
    let (long, short) = if left.size() < right.size() {
        (right, left)
    } else {
        (left, right)
    };
    let lowest = in_range((left.min() + right.min()).into())?;
    let span = (in_range((left.max() + right.max()).into())? - lowest + 1) as f64;
    let has_gaps = (long.max() - long.min()) as f64 > 8.0 * long.size();
    if has_gaps || span > 8.0 * long.size() * short.size() {
        return combine(left, right, budget, |left, right| Ok(left + right));
    }
    let bits = left.bits() + right.bits();
    budget.table(span, bits)?;
    let (row, mut sums) = (Row::of(long), Row::new(bits));
    budget.spend(short.size() * row.cost(short.total.iter_u64_digits().len()))?;
    for (value, ways) in &short.ways {
        sums.add_scaled(&row, *value, &ways.to_u64_digits());
    }
    Ok(Distribution {
        ways: sums.entries().collect(),
        total: &left.total * &right.total,
    })
}

/// The ways for the left value to stand in this relation to the right one.
pub(crate) fn compare(
    left: &Distribution,
    relation: Relation,
    right: &Distribution,
    budget: &mut Budget,
) -> Result<BigUint> {
    budget.products(left.size().min(right.size()), left.bits(), right.bits())?;
    budget.products(
        left.size() + right.size(),
        left.bits().max(right.bits()),
        0.0,
    )?;
    let ties = || -> BigUint {
        left.ways
            .iter()
            .filter_map(|(value, ways)| Some(ways * right.ways_of(*value)?))
            .sum()
    };
    let all = &left.total * &right.total;
    Ok(match relation {
        Relation::Greater => ways_to_beat(left, right),
        Relation::Less => ways_to_beat(right, left),
        Relation::Equal => ties(),
        Relation::AtMost => all - ways_to_beat(left, right),
        Relation::AtLeast => all - ways_to_beat(right, left),
        Relation::Unequal => all - ties(),
    })
}

/// A running total of the loser's ways makes this linear in the two lengths.
fn ways_to_beat(winner: &Distribution, loser: &Distribution) -> BigUint {
    let (mut wins, mut beaten) = (BigUint::ZERO, BigUint::ZERO);
    let (mut winners, mut losers) = (winner.ways.iter().peekable(), loser.ways.iter().peekable());
    while let Some((value, ways)) = winners.next() {
        while let Some((_, passed)) = losers.next_if(|(other, _)| other < value) {
            beaten += passed;
        }
        // Values up to the loser's next one beat the same rolls, so they share a product.
        let bound = losers.peek().map_or(i64::MAX, |(other, _)| *other);
        let mut alike = ways.clone();
        while let Some((_, more)) = winners.next_if(|(next, _)| *next <= bound) {
            alike += more;
        }
        wins += alike * &beaten;
    }
    wins
}

/// The higher of the two values. It is at most `v` just when both are, so running totals multiply.
pub(crate) fn higher(
    left: &Distribution,
    right: &Distribution,
    budget: &mut Budget,
) -> Result<Distribution> {
    let size = left.size() + right.size();
    budget.table(size, left.bits() + right.bits())?;
    budget.products(size, left.bits(), right.bits())?;
    let mut steps: Vec<(i64, usize, &BigUint)> = Vec::new();
    for (side, distribution) in [left, right].into_iter().enumerate() {
        steps.extend(
            distribution
                .ways
                .iter()
                .map(|(value, ways)| (*value, side, ways)),
        );
    }
    steps.sort_by_key(|&(value, ..)| value);
    let mut at_most = [BigUint::ZERO, BigUint::ZERO];
    let mut ways = Vec::new();
    for (value, side, added) in steps {
        at_most[side] += added;
        if !at_most[1 - side].is_zero() {
            ways.push((value, added * &at_most[1 - side]));
        }
    }
    Ok(Distribution::tallied(ways, &left.total * &right.total))
}
