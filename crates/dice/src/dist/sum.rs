//! The total of many independent dice, of one kind or several.

use super::{Dist, Kernel, MAX_SPARSENESS, Row, Weight, convolve};
use crate::ast::operator::in_range;
use crate::dist::budget::{Budget, check_bits, check_bytes};
use crate::error::Result;

/// The budget's units for each ordered pair of scores when a row is squared. Both orders share one
/// product, which costs 0.4.
const SQUARING_COST: f64 = 0.2;

/// The total of `count` rolls of each die.
pub(crate) fn sum<W: Weight>(dice: &[(&Dist<W>, u64)], budget: &mut Budget) -> Result<Dist<W>> {
    let mut kinds: Vec<(&Dist<W>, u64)> = Vec::new();
    let (mut constant, mut bits) = (0, 0.0);
    for &(die, count) in dice.iter().filter(|(_, count)| *count > 0) {
        let lowest = in_range(i128::from(die.min()) * i128::from(count))?;
        in_range(i128::from(die.max()) * i128::from(count))?;
        if die.ways.len() == 1 {
            constant += i128::from(lowest);
            continue;
        }
        bits += die.bits() * count as f64;
        check_bits(bits)?;
        budget.spend(kinds.len() as f64 * 10.0)?;
        match kinds.iter_mut().find(|(kind, _)| kind.ways == die.ways) {
            Some((_, earlier)) => *earlier += count,
            None => kinds.push((die, count)),
        }
    }
    kinds.sort_by_key(|&(_, count)| -(count as i64));
    let mut total = match kinds[..] {
        [(die, 1)] => {
            budget.table(die.size(), die.bits())?;
            die.clone()
        }
        _ => W::total_of(&kinds, budget)?,
    };
    for (value, _) in &mut total.ways {
        *value = in_range(i128::from(*value) + constant)?;
    }
    Ok(total)
}

/// How many sorted rolls `count` dice have, which bounds their totals.
pub(crate) fn multisets(faces: f64, count: u64) -> f64 {
    let (few, many) = (
        (faces - 1.0).min(count as f64),
        (faces - 1.0).max(count as f64),
    );
    // C(2200, 1100) already overflows a float, so more factors would change nothing.
    (1..=few.min(1100.0) as u64).fold(1.0, |rolls, step| {
        rolls * (many + step as f64) / step as f64
    })
}

/// `total` plus `count` rolls of the die. Sparse totals are convolved as lists. Once a quarter of
/// their range can occur, the remaining dice are added in one dense row.
pub(super) fn add_one_by_one<W: Weight>(
    mut total: Dist<W>,
    die: &Dist<W>,
    mut count: u64,
    budget: &mut Budget,
) -> Result<Dist<W>> {
    let stride = num_integer::gcd(total.stride(), die.stride()) as i64;
    let span = |dist: &Dist<W>| ((dist.max() - dist.min()) / stride) as f64;
    while count == 1 || count > 0 && span(&total).max(span(die)) > 4.0 * total.size() {
        let before = budget.spent();
        total = convolve(&total, die, budget)?;
        count -= 1;
        // A lower bound on the rest: each die costs more than this one did, but up to 200 times
        // less once the totals are dense.
        budget.foresee((budget.spent() - before) * count as f64 / 200.0)?;
    }
    if count == 0 {
        return Ok(total);
    }
    let lowest = in_range(i128::from(total.min()) + i128::from(die.min()) * i128::from(count))?;
    in_range(i128::from(total.max()) + i128::from(die.max()) * i128::from(count))?;
    let mut kernel = Kernel::new(&die.ways, die.min(), stride);
    let (mut row, mut bits) = (Row::of(&total, stride), total.bits());
    for left in (1..=count).rev() {
        budget.foresee(left as f64 * kernel.cost(row.size(), bits))?;
        bits += die.bits();
        kernel.apply(&mut row, None, bits, budget)?;
    }
    budget.table(row.size(), bits)?;
    Ok(Dist {
        ways: row
            .entries()
            .map(|(score, ways)| (lowest + score * stride, ways))
            .collect(),
        total: total.total.times(&die.total.power(count)),
    })
}

/// The total of so many rolls of each die, in floats.
///
/// The total of 2m dice is that of m dice convolved with itself. Once its negligible ends are
/// gone, a total of m dice has some 28·σ·√m outcomes, so the last squaring costs more than all the
/// others. A die with few runs of faces, or with wide gaps, is cheaper to add one roll at a time.
pub(super) fn by_squaring(dice: &[(&Dist<f64>, u64)], budget: &mut Budget) -> Result<Dist<f64>> {
    let mut total = Dist::certain(0);
    for &(die, count) in dice {
        let kernel = Kernel::new(&die.ways, die.min(), die.stride() as i64);
        let is_compact = kernel.span < MAX_SPARSENESS * die.size();
        let least_size = least_size(die, count);
        let adding = |size: f64, count: u64| {
            let each = if is_compact {
                kernel.cost(size, 0.0)
            } else {
                size * die.size()
            };
            count as f64 * each
        };
        let squaring = |size: f64| size * size * if is_compact { SQUARING_COST } else { 1.0 };
        check_bytes(16.0 * least_size)?;
        budget.foresee(adding(least_size / 2.0, count).min(squaring(least_size / 1.5)))?;
        if adding(total.size() + least_size, count) < total.size() * least_size / 2.0 {
            total = add_one_by_one(total, die, count, budget)?;
            continue;
        }
        let mut power = die.clone();
        for bit in (0..count.ilog2()).rev() {
            let (so_far, wanted) = (count >> (bit + 1), count >> bit);
            let mut missing = wanted - so_far;
            // While the dice double, the row grows by √2, and is 1.3 times as long on average.
            if squaring(power.size()) < adding(1.3 * power.size(), so_far) {
                power = squared(&power, budget)?;
                missing -= so_far;
            }
            // Rounding leaves the chances a little off 1 in all, which each squaring would double.
            power = Dist::weighted(add_one_by_one(power, die, missing, budget)?.ways);
        }
        total = convolve(&total, &power, budget)?;
    }
    Ok(total)
}

/// The sum of two rolls.
fn squared(roll: &Dist<f64>, budget: &mut Budget) -> Result<Dist<f64>> {
    let stride = roll.stride().max(1) as i64;
    let scores = ((roll.max() - roll.min()) / stride + 1) as f64;
    if scores > MAX_SPARSENESS * roll.size() {
        return convolve(roll, roll, budget);
    }
    budget.table(2.0 * scores, 0.0)?;
    budget.spend(scores * scores * SQUARING_COST)?;
    let mut sums = Row::of(roll, stride).squared();
    sums.trim(budget.negligible());
    let ways = sums
        .entries()
        .map(|(score, chance)| (2 * roll.min() + score * stride, chance));
    Ok(Dist::tallied(ways, roll.total * roll.total))
}

/// A rough lower bound on how many outcomes of the total of `count` rolls are not negligible.
fn least_size(die: &Dist<f64>, count: u64) -> f64 {
    let stride = die.stride() as f64;
    let faces = || {
        die.ways
            .iter()
            .map(|(value, chance)| ((value - die.min()) as f64 / stride, chance))
    };
    let mean: f64 = faces().map(|(face, chance)| face * chance).sum();
    let variance: f64 = faces()
        .map(|(face, chance)| (face - mean) * (face - mean) * chance)
        .sum();
    let span = (die.max() - die.min()) as f64 / stride;
    // A little short of the 28 deviations that are kept, so that this stays a lower bound.
    let width = (26.0 * (variance * count as f64).sqrt()).min(span * count as f64);
    // With wide gaps most totals cannot occur, and only the likeliest faces are sure to matter.
    if span < MAX_SPARSENESS * die.size() {
        width
    } else {
        width.min((count as f64).sqrt())
    }
}
