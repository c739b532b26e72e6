//! Two independent rolls, combined.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{Dist, Weight};
use crate::ast::operator::Relation;
use crate::dist::budget::{Budget, check_bits, limbs, product_cost};
use crate::error::Result;

/// The most pairs that [`combine_sorted`] lists: 32 MB, at 16 bytes each.
const MAX_SORTED_PAIRS: f64 = 2e6;

/// The budget's units for adding a product of weights of these lengths to an entry of a hash table.
pub(super) fn entry_cost<W: Weight>(left_bits: f64, right_bits: f64) -> f64 {
    if W::IS_EXACT {
        product_cost(left_bits, right_bits)
    } else {
        15.0
    }
}

/// Any function of the two values, by trying every pair.
pub(crate) fn combine<W: Weight>(
    left: &Dist<W>,
    right: &Dist<W>,
    budget: &mut Budget,
    function: impl Fn(i64, i64) -> Result<i64>,
) -> Result<Dist<W>> {
    let bits = left.bits() + right.bits();
    check_bits(bits)?;
    budget.spend(left.size() * right.size() * entry_cost::<W>(left.bits(), right.bits()))?;
    // The sums lie side by side in one allocation, in the order in which their values turn up.
    let width = limbs(bits + 0.5) as usize;
    if width > 1 && left.size() * right.size() <= MAX_SORTED_PAIRS {
        return combine_sorted([left, right], width, budget, &function);
    }
    let (mut places, mut sums) = (FxHashMap::<i64, u64>::default(), Vec::new());
    let rights: Vec<_> = right
        .ways
        .iter()
        .map(|(value, ways)| (*value, ways.to_limbs()))
        .collect();
    for (left_value, left_ways) in &left.ways {
        let (before, factor) = (places.len(), left_ways.to_limbs());
        for (right_value, right_ways) in &rights {
            let place = *places
                .entry(function(*left_value, *right_value)?)
                .or_insert_with(|| {
                    sums.resize(sums.len() + width, W::Limb::default());
                    (sums.len() - width) as u64
                }) as usize;
            let target = (&mut sums[place..place + width], width);
            W::add_products(target, (right_ways, right_ways.len()), &factor);
        }
        budget.grow(before, places.len(), bits)?;
    }
    let mut places: Vec<_> = places.into_iter().collect();
    places.sort_by_key(|(value, _)| *value);
    let ways = places.into_iter();
    let ways = ways.map(|(value, place)| (value, W::from_limbs(&sums[place as usize..][..width])));
    Ok(Dist::tallied(ways, left.total.times(&right.total)))
}

/// [`combine`] for counts of several limbs. Their sums would not fit the cache, so the pairs are
/// sorted by their result first, and each sum is finished before the next begins.
fn combine_sorted<W: Weight>(
    [left, right]: [&Dist<W>; 2],
    width: usize,
    budget: &mut Budget,
    function: &dyn Fn(i64, i64) -> Result<i64>,
) -> Result<Dist<W>> {
    // Each pair's result, and its two indices packed as `left << 32 | right`.
    let mut pairs: Vec<(i64, u64)> = Vec::with_capacity(left.ways.len() * right.ways.len());
    for (row, (left, _)) in (0..).zip(&left.ways) {
        for (column, (right, _)) in (0..).zip(&right.ways) {
            pairs.push((function(*left, *right)?, row << 32 | column));
        }
    }
    pairs.sort_by_key(|(value, _)| *value);
    let results = || pairs.chunk_by(|first, second| first.0 == second.0);
    budget.grow(0, results().count(), left.bits() + right.bits())?;
    let limbs = |dist: &Dist<W>| Vec::from_iter(dist.ways.iter().map(|(_, ways)| ways.to_limbs()));
    let (lefts, rights, mut sum) = (limbs(left), limbs(right), vec![W::Limb::default(); width]);
    let ways = results().map(|pairs| {
        sum.fill(W::Limb::default());
        for &(_, places) in pairs {
            let (row, column) = (places >> 32, places as u32);
            let (factor, ways) = (&lefts[row as usize], &rights[column as usize]);
            W::add_products((&mut sum, width), (ways, ways.len()), factor);
        }
        (pairs[0].0, W::from_limbs(&sum))
    });
    Ok(Dist::tallied(ways, left.total.times(&right.total)))
}

/// 1 if the left value stands in this relation to the right one, and 0 if not.
pub(crate) fn compare<W: Weight>(
    left: &Dist<W>,
    relation: Relation,
    right: &Dist<W>,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    if W::IS_EXACT
        && let [(bound, _)] = right.ways[..]
        && right.total.is_one()
        && !left.ways.is_empty()
    {
        return compare_with_constant(left, relation, bound, budget);
    }
    budget.products(left.size().min(right.size()), left.bits(), right.bits())?;
    budget.products(
        left.size() + right.size(),
        left.bits().max(right.bits()),
        0.0,
    )?;
    let results = [Ordering::Greater, Ordering::Equal, Ordering::Less];
    let truths = results.map(|result| i64::from(relation.holds(result as i64, 0)));
    let ways = truths.into_iter().zip(contest(left, right));
    Ok(Dist::tallied(ways, left.total.times(&right.total)))
}

/// [`compare`] for counts. Only the shorter side of the bound is summed, and the other is what is
/// left of the total, so a sweep over bounds does not add up one long table again and again.
fn compare_with_constant<W: Weight>(
    left: &Dist<W>,
    relation: Relation,
    bound: i64,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let (lower, rest) = left
        .ways
        .split_at(left.ways.partition_point(|(value, _)| *value < bound));
    let (equal, higher) = rest.split_at(rest.partition_point(|(value, _)| *value == bound));
    let mut sides = [(-1, lower), (0, equal), (1, higher)];
    sides.sort_by_key(|(_, ways)| ways.len());
    budget.products(
        (2 + sides[0].1.len() + sides[1].1.len()) as f64,
        left.bits(),
        0.0,
    )?;
    let [first, second] = [0, 1].map(|side| W::sum(sides[side].1.iter().map(|(_, ways)| ways)));
    let longest = left.total.less(&first).less(&second);
    let truths = sides.map(|(sign, _)| i64::from(relation.holds(sign, 0)));
    let ways = truths.into_iter().zip([first, second, longest]);
    Ok(Dist::tallied(ways, left.total.clone()))
}

/// The ways for the left value to be higher than the right one, equal to it, and lower.
pub(crate) fn contest<W: Weight>(left: &Dist<W>, right: &Dist<W>) -> [W; 3] {
    let mut ties = W::zero();
    for (value, ways) in &left.ways {
        if let Some(other) = right.ways_of(*value) {
            ties += &ways.times(other);
        }
    }
    [ways_to_beat(left, right), ties, ways_to_beat(right, left)]
}

/// A running total of the loser's ways makes this linear in the two lengths.
fn ways_to_beat<W: Weight>(winner: &Dist<W>, loser: &Dist<W>) -> W {
    let (mut wins, mut beaten) = (W::zero(), W::zero());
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
        wins += &alike.times(&beaten);
    }
    wins
}

/// The higher of the two values. It is at most `v` just when both are, so running totals multiply.
pub(crate) fn higher<W: Weight>(
    left: &Dist<W>,
    right: &Dist<W>,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let size = left.size() + right.size();
    budget.table(size, left.bits() + right.bits())?;
    budget.products(size, left.bits(), right.bits())?;
    let mut steps: Vec<(i64, usize, &W)> = Vec::new();
    for (side, dist) in [left, right].into_iter().enumerate() {
        steps.extend(dist.ways.iter().map(|(value, ways)| (*value, side, ways)));
    }
    steps.sort_by_key(|&(value, ..)| value);
    let mut at_most = [W::zero(), W::zero()];
    let mut ways = Vec::new();
    for (value, side, added) in steps {
        at_most[side] += added;
        ways.push((value, added.times(&at_most[1 - side])));
    }
    Ok(Dist::tallied(ways, left.total.times(&right.total)))
}
