//! State elimination, which is Gaussian elimination on rows of chances.
//!
//! A state's row is put in the place of each step to it. A step from a state to itself is then
//! dropped, and the row is divided by the sum of what is left, not by 1 less what was dropped.
//! So nothing is subtracted, and floats keep their digits. For n states that all lead to each other
//! it takes n² mixtures of rows; for a walk along a line, about 2n.

use super::{Fault, Solved};
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Weight};

/// The key of an equation's constant term. It is scaled with its row, but is no chance, and so
/// does not count towards the row's total.
pub(super) const REWARD: i64 = i64::MIN;

/// Rewrites the rows of a group of states so that every step leaves the group. `unknown` gives the
/// index in the group of the state that a key leads to, or `None` if it leads out.
pub(super) fn eliminate<W: Weight>(
    group: &[usize],
    mut rows: Vec<Dist<W>>,
    unknown: &dyn Fn(i64) -> Option<usize>,
    budget: &mut Budget,
) -> Solved<Vec<Dist<W>>> {
    for place in 0..rows.len() {
        let first = |row: &Dist<W>| row.ways.iter().filter_map(|(key, _)| unknown(*key)).min();
        while let Some(earlier) = first(&rows[place]).filter(|&other| other < place) {
            rows[place] = substituted(
                &rows,
                place,
                &|key| unknown(key).filter(|&other| other == earlier),
                budget,
            )?;
        }
        let mut ways = std::mem::take(&mut rows[place].ways);
        ways.retain(|(key, _)| unknown(*key) != Some(place));
        let total = W::sum(
            ways.iter()
                .filter(|(key, _)| *key != REWARD)
                .map(|(_, ways)| ways),
        );
        if total.is_zero() {
            return Err(Fault::NoWayOut(group[place]));
        }
        rows[place] = reduced(Dist::tallied(ways, total), budget)?;
    }
    for place in (0..rows.len() - 1).rev() {
        rows[place] = substituted(&rows, place, unknown, budget)?;
    }
    Ok(rows)
}

/// The row at `place`, in which each key with `replacement(key) = Some(i)` is replaced by row i.
fn substituted<W: Weight>(
    rows: &[Dist<W>],
    place: usize,
    replacement: &dyn Fn(i64) -> Option<usize>,
    budget: &mut Budget,
) -> Solved<Dist<W>> {
    let (row, mut mixture, mut kept) = (&rows[place], Mixture::new(), Vec::new());
    for (key, ways) in &row.ways {
        match replacement(*key) {
            Some(other) => mixture.add(&Chance::new(ways, &row.total), &rows[other], budget)?,
            None => kept.push((*key, ways.clone())),
        }
    }
    mixture.add(
        &Chance::certain(),
        &Dist {
            ways: kept,
            total: row.total.clone(),
        },
        budget,
    )?;
    reduced(mixture.finish(), budget)
}

/// The row in lowest terms. Unreduced, its numbers would double in length with each substitution.
fn reduced<W: Weight>(mut row: Dist<W>, budget: &mut Budget) -> Solved<Dist<W>> {
    let mut shared = row.total.clone();
    for (_, ways) in &row.ways {
        if shared.is_one() {
            return Ok(row);
        }
        let [_, unshared] = shared.common_multiple(ways, budget)?;
        shared = shared.over(&unshared);
    }
    budget.products(row.size(), row.bits(), shared.log2())?;
    row.ways
        .iter_mut()
        .for_each(|(_, ways)| *ways = ways.over(&shared));
    row.total = row.total.over(&shared);
    Ok(row)
}
