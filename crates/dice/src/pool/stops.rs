//! The order in which the walk meets the values and the generators.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluator::Evaluator;
use super::generator::faces_of;
use super::{Generator, Query};
use crate::ast::measure::Measure;
use crate::dist::Weight;
use crate::dist::budget::Budget;
use crate::error::Result;

/// One step of the walk.
pub(super) struct Stop<'a> {
    /// The values that it passes at once. They score alike.
    pub(super) values: &'a [i64],
    /// Whether it is next to the value before, so that a straight can go on.
    pub(super) is_adjacent: bool,
    /// The generator that moves, if they take turns.
    pub(super) mover: Option<usize>,
}

/// Every face of every generator, in the order of the walk.
pub(super) fn values<W: Weight>(evaluator: &Evaluator<W>, budget: &mut Budget) -> Result<Vec<i64>> {
    let dice = || evaluator.generators.iter().map(|generator| &generator.die);
    budget.table(dice().map(|die| die.size()).sum(), 0.0)?;
    let mut values = faces_of(dice().map(|die| &**die));
    if evaluator.is_downward {
        values.reverse();
    }
    // An empty pool has no faces, but a state only reaches the table of answers by passing a stop.
    values.extend(values.is_empty().then_some(0));
    Ok(values)
}

/// Neighbouring values that score alike make one stop: `10d10cs>=8` has two, 8–10 and 1–7. That
/// does not hold under `cancel`, which matches dice by their exact value.
pub(super) fn stops<'a, W: Weight>(
    queries: &[Query<W>],
    generators: &[Rc<Generator<W>>],
    values: &'a [i64],
) -> Vec<Stop<'a>> {
    let are_alike = |left: &i64, right: &i64| {
        queries.iter().all(|query| match query {
            Query::Measure(Measure::Total(score), plans) => {
                !plans[0].size_varies && score.of(*left) == score.of(*right)
            }
            _ => false,
        })
    };
    let take_turns = generators
        .iter()
        .filter(|generator| generator.is_random())
        .count()
        > 1
        && can_take_turns(queries);
    let mut stops: Vec<Stop> = Vec::new();
    for values in values.chunk_by(are_alike) {
        let is_adjacent = stops
            .last()
            .is_some_and(|last| last.values[0].abs_diff(values[0]) == 1);
        let stop = |mover| Stop {
            values,
            is_adjacent,
            mover,
        };
        if take_turns {
            let shows = |&index: &usize| {
                values
                    .iter()
                    .any(|&value| generators[index].die.ways_of(value).is_some())
            };
            stops.extend(
                (0..generators.len())
                    .rev()
                    .filter(shows)
                    .map(Some)
                    .map(stop),
            );
        } else {
            stops.push(stop(None));
        }
    }
    stops
}

/// Whether each generator may have a stop of its own at each value, the last generator first. Two
/// generators with 10 branches each then cost a state 20 branches, and not 100.
///
/// A total is the same in any order. `wins` is right if the second pool moves first, since its dice
/// of this value are then paired only with the first pool's higher dice.
fn can_take_turns<W: Weight>(queries: &[Query<W>]) -> bool {
    let is_total = |query: &Query<W>| matches!(query.measure(), Some(Measure::Total(_)));
    let cancels = queries
        .iter()
        .flat_map(Query::plans)
        .any(|plan| plan.size_varies);
    match queries {
        _ if cancels => false,
        [Query::Measure(Measure::Wins, plans)] => {
            let (mut first, mut is_shared) = (FxHashSet::default(), false);
            plans[0].visit(&mut |generator| first.extend([Rc::as_ptr(generator)]));
            plans[1].visit(&mut |generator| is_shared |= first.contains(&Rc::as_ptr(generator)));
            !is_shared
        }
        _ => queries.iter().all(is_total),
    }
}

/// For each stop, how many later ones are sure to be at least as much work, for the budget's forecast.
///
/// Every state survives a stop, through the branch in which no die shows the value. So until some
/// generator reaches its last face, a later stop for the same generators has all the states of this one.
pub(super) fn repeats<W: Weight>(stops: &[Stop], generators: &[Rc<Generator<W>>]) -> Vec<usize> {
    let mut repeats = vec![0; stops.len()];
    let mut is_seen = vec![false; generators.len()];
    let mut later = FxHashMap::<Vec<usize>, usize>::default();
    for (index, stop) in stops.iter().enumerate().rev() {
        let candidates = stop
            .mover
            .map_or(0..generators.len(), |mover| mover..mover + 1);
        let shows = |&mover: &usize| {
            stop.values
                .iter()
                .any(|&value| generators[mover].die.ways_of(value).is_some())
        };
        let movers: Vec<usize> = candidates.filter(shows).collect();
        if movers.iter().all(|&mover| is_seen[mover]) {
            let count = later.entry(movers).or_default();
            repeats[index] = std::mem::replace(count, *count + 1);
        } else {
            movers.iter().for_each(|&mover| is_seen[mover] = true);
            later.clear();
        }
    }
    repeats
}
