//! The joint answers to queries about pools, by dynamic programming over face values.
//!
//! This is the method of Albert Julius Liu's icepool. A table maps each state (the dice placed so
//! far, and the [`Evaluator`]'s cells) to its ways. At each value, a state branches on how many more
//! dice show it. Three things make it quick here:
//!
//! - Once enough dice show a value to fill every window, the rest cannot matter, and all such
//!   branches are one.
//! - A running total is no part of the state. Each state holds a [`Row`] of ways by total instead,
//!   so one branch moves all its totals together.
//! - Where the answer allows it, the generators take turns at each value.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::evaluator::Evaluator;
use super::generator::{Branch, Cursor};
use super::stops::{self, Stop};
use super::{Query, RollTable};
use crate::ast::measure::{Measure, Score};
use crate::dist::budget::{Budget, check_bits, check_bytes};
use crate::dist::{Row, Weight, multiply};
use crate::error::Result;

/// A hash table's entry, a key and a row, without their contents.
const BYTES_PER_STATE: usize = 160;
/// A stop's work is forecast from its first states: cautiously from 8 of them, and firmly from 256.
const SMALL_SAMPLE: usize = 8;
const FAIR_SAMPLE: usize = 256;
/// A stop that takes fewer units is not worth a forecast.
const MIN_FORECAST_UNITS: f64 = 1e5;

/// The ways to get each list of answers, in the order of the lists.
pub(crate) struct Answers<W> {
    pub(crate) ways: Vec<(Vec<i64>, W)>,
    pub(crate) rolls: RollTable,
}

/// The joint answers. No chance is dropped, so the caller may single out rare ones.
pub(crate) fn ask_together<W: Weight>(
    queries: &[Query<W>],
    budget: &mut Budget,
) -> Result<Answers<W>> {
    walk(queries, 0.0, budget)
}

/// The joint answers, without states and branches whose chance is `negligible`.
pub(super) fn walk<W: Weight>(
    queries: &[Query<W>],
    negligible: f64,
    budget: &mut Budget,
) -> Result<Answers<W>> {
    let plans = || queries.iter().flat_map(Query::plans);
    let parts: f64 = plans().map(|plan| plan.parts).sum();
    budget.table(parts + 10.0, 0.0)?;
    let evaluator = Evaluator::new(queries, budget)?;
    let generators = &evaluator.generators;
    let bits = generators.iter().map(|generator| generator.bits()).sum();
    check_bits(bits)?;
    let values = stops::values(&evaluator, budget)?;
    let rules: f64 = queries
        .iter()
        .map(|query| match query.measure() {
            Some(Measure::Total(score)) => score.cost(),
            Some(_) => 2.0,
            None => 40.0,
        })
        .sum();
    budget.spend((2.0 * rules + 20.0 * generators.len() as f64) * values.len() as f64)?;
    let stops = stops::stops(queries, generators, &values);
    let branch_cost = 60.0 + 12.0 * parts + rules + 3.0 * evaluator.starts[0].len() as f64;
    if plans().all(|plan| !plan.is_random) {
        budget.spend(branch_cost * (stops.len() * evaluator.starts.len()) as f64)?;
        return read_fixed(&evaluator, &stops);
    }
    let in_rows = query_for_rows(queries, &values);
    let cursor = |generator| Cursor::new(generator, evaluator.is_downward, negligible);
    let mut walk = Walk {
        row_cell: in_rows.map(|index| evaluator.answer_cell(index)),
        branch_cost: branch_cost + 40.0,
        evaluator: &evaluator,
        cursors: generators
            .iter()
            .map(|generator| cursor(&**generator))
            .collect(),
        rolls: RollTable::default(),
        next: Table::default(),
        finished: Table::default(),
        bits,
        negligible,
    };
    walk.run(&stops, budget)?;

    let mut ways = Vec::new();
    for (answers, row) in walk.finished.rows {
        let before = ways.len();
        ways.extend(row.entries().map(|(score, ways)| {
            let mut answers = answers.to_vec();
            in_rows.inspect(|&index| answers[index] = score);
            (answers, ways)
        }));
        budget.grow(before, ways.len(), bits + 64.0 * queries.len() as f64)?;
    }
    ways.sort_by(|left, right| left.0.cmp(&right.0));
    Ok(Answers {
        ways,
        rolls: walk.rolls,
    })
}

/// Pools whose members are all known have one path through the stops, and need no table.
fn read_fixed<W: Weight>(evaluator: &Evaluator<W>, stops: &[Stop]) -> Result<Answers<W>> {
    let (mut ways, mut rolls, mut shown) = (Vec::new(), RollTable::default(), Vec::new());
    'starts: for mut cells in evaluator.starts.iter().cloned() {
        for stop in stops {
            shown.clear();
            shown.extend(evaluator.generators.iter().map(|generator| {
                let face = generator.die.ways.first();
                generator.count as i64
                    * i64::from(face.is_some_and(|face| stop.values.contains(&face.0)))
            }));
            if !evaluator.step(stop, &shown, &mut cells, &mut rolls)? {
                continue 'starts;
            }
        }
        ways.extend(
            evaluator
                .answers(&cells)
                .map(|answers| (answers.collect(), W::one())),
        );
    }
    Ok(Answers { ways, rolls })
}

/// The query whose running total is kept in the rows: the one with the largest steps, unless they
/// are so large (over 16 times the number of values, plus 100) that a row would be mostly zeros.
fn query_for_rows<W>(queries: &[Query<W>], values: &[i64]) -> Option<usize> {
    let largest = |score: &Score| {
        values
            .iter()
            .map(|&value| score.of(value).unsigned_abs())
            .max()
    };
    let merit = |query: &Query<W>| match query.measure()? {
        // A pool this large can be a million dice with one face, whose totals lie a million apart.
        _ if query.plans().iter().any(|plan| plan.size > 10_000) => None,
        Measure::Total(score) => {
            largest(score).filter(|&most| most <= 16 * values.len() as u64 + 100)
        }
        Measure::Sets(_) | Measure::Wins | Measure::Ties => Some(1),
        Measure::LargestSet | Measure::SetFace | Measure::LongestRun => None,
    };
    let merits = queries
        .iter()
        .enumerate()
        .filter_map(|(index, query)| Some((merit(query)?, index)));
    merits.max().map(|(_, index)| index)
}

#[derive(Default)]
struct Table<W: Weight> {
    rows: FxHashMap<Box<[i64]>, Row<W>>,
    bytes: f64,
}

impl<W: Weight> Table<W> {
    /// Adds `factor` times `row` under `key`, with its scores raised by `gain`. A new row gets
    /// room for numbers of `bits` bits.
    fn add(
        &mut self,
        key: &[i64],
        bits: &dyn Fn() -> f64,
        (row, gain, factor): (&Row<W>, i64, &[W::Limb]),
        budget: &mut Budget,
    ) -> Result<()> {
        let (target, mut growth) = match self.rows.get_mut(key) {
            Some(target) => (target, 0.0),
            None => (
                self.rows.entry(key.into()).or_insert(Row::new(bits())),
                (BYTES_PER_STATE + size_of_val(key)) as f64,
            ),
        };
        growth += target.growth(row, gain);
        if growth > 0.0 {
            self.bytes += growth;
            // The table before this one is still alive, and rows keep spare room.
            check_bytes(2.0 * self.bytes)?;
            budget.spend(growth / 2.0)?;
        }
        target.add_scaled(row, gain, factor);
        Ok(())
    }
}

struct Walk<'a, W: Weight> {
    evaluator: &'a Evaluator<'a, W>,
    cursors: Vec<Cursor<'a, W>>,
    /// The cell whose running total lives in the rows. It is 0 in every key.
    row_cell: Option<usize>,
    rolls: RollTable,
    /// Keyed by the dice placed from each generator, then the cells.
    next: Table<W>,
    /// Keyed by the answers.
    finished: Table<W>,
    bits: f64,
    branch_cost: f64,
    negligible: f64,
}

impl<W: Weight> Walk<'_, W> {
    fn run(&mut self, stops: &[Stop], budget: &mut Budget) -> Result<()> {
        let (one_way, one) = (Row::one(), W::one().to_limbs());
        for cells in &self.evaluator.starts {
            let key = [&vec![0; self.cursors.len()][..], cells].concat();
            self.next.add(&key, &|| 0.0, (&one_way, 0, &one), budget)?;
        }
        let repeats =
            std::cell::LazyCell::new(|| stops::repeats(stops, &self.evaluator.generators));
        for (index, stop) in stops.iter().enumerate() {
            budget
                .spend(100.0 + (20 + 50 * stop.values.len()) as f64 * self.cursors.len() as f64)?;
            for (generator, cursor) in self.cursors.iter_mut().enumerate() {
                let moves = stop.mover.is_none_or(|mover| mover == generator);
                cursor.advance(if moves { stop.values } else { &[] });
            }
            // The order of a hash table differs between 32 and 64 bits, and so would sums of floats.
            let mut states: Vec<_> = std::mem::take(&mut self.next).rows.into_iter().collect();
            if !W::IS_EXACT {
                states.sort_by_cached_key(|(key, _)| (scrambled(key) as i64, key.clone()));
            }
            let (all, before) = (states.len(), budget.spent());
            for (done, (key, mut row)) in (1..).zip(states) {
                row.trim(self.negligible);
                if !row.is_empty() {
                    self.branch_out(stop, &key, &row, budget)?;
                }
                let spent = budget.spent() - before;
                if spent > MIN_FORECAST_UNITS && done >= all.min(SMALL_SAMPLE) {
                    let to_come = (repeats[index] + 1) as f64 * all as f64 / done as f64 - 1.0;
                    // The forecast is scaled: down for a small sample; slightly down for counts, so that
                    // nothing affordable is refused; and up for floats, whose later stops tend to be larger.
                    let trust = if done < all.min(FAIR_SAMPLE) {
                        0.1
                    } else if W::IS_EXACT {
                        0.9
                    } else {
                        1.5
                    };
                    budget.foresee(spent * to_come * trust)?;
                }
            }
            if self.next.rows.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Takes one state past one stop, in every way.
    fn branch_out(
        &mut self,
        stop: &Stop,
        key: &[i64],
        row: &Row<W>,
        budget: &mut Budget,
    ) -> Result<()> {
        let generators = self.cursors.len();
        let mut shown = vec![0; generators];
        self.evaluator.needs(&key[generators..], &mut shown);
        let choices = self.cursors.iter_mut().zip(key).zip(&shown);
        let choices: Vec<Rc<[Branch<W>]>> = choices
            .map(|((cursor, placed), need)| cursor.branches(*placed, *need, budget))
            .collect::<Result<_>>()?;
        let combinations: f64 = choices
            .iter()
            .map(|branches| branches.len() as f64)
            .product();
        // A large table no longer fits the cache.
        let misses = (self.next.bytes / 2e5).min(150.0);
        budget.spend((combinations + 2.0) * (self.branch_cost + misses))?;

        let one = W::one().to_limbs();
        let mut picks = vec![0; generators];
        let (mut target, mut factor, mut scratch) = (key.to_vec(), Vec::new(), Vec::new());
        loop {
            target.copy_from_slice(key);
            factor.clone_from(&one);
            let mut products = 0;
            for (generator, branches) in choices.iter().enumerate() {
                let branch = &branches[picks[generator]];
                (shown[generator], target[generator]) = (branch.shown, branch.placed);
                if factor == one {
                    factor.clone_from(&branch.factor);
                } else if branch.factor != one {
                    products += factor.len() * branch.factor.len();
                    multiply::<W>(&mut factor, &branch.factor, &mut scratch);
                }
            }
            budget.spend(products as f64 + row.cost(factor.len()))?;
            if self
                .evaluator
                .step(stop, &shown, &mut target[generators..], &mut self.rolls)?
            {
                self.arrive(&mut target, row, &factor, budget)?;
            }
            let Some(turning) =
                (0..generators).find(|&index| picks[index] + 1 < choices[index].len())
            else {
                return Ok(());
            };
            picks[..turning].fill(0);
            picks[turning] += 1;
        }
    }

    /// Adds a scaled row to the state `key`.
    fn arrive(
        &mut self,
        key: &mut [i64],
        row: &Row<W>,
        factor: &[W::Limb],
        budget: &mut Budget,
    ) -> Result<()> {
        let generators = self.cursors.len();
        let gain = self
            .row_cell
            .map_or(0, |cell| std::mem::take(&mut key[generators + cell]));
        let scaled = (row, gain, factor);
        let placed = || self.cursors.iter().zip(&*key);
        if !placed().all(|(cursor, placed)| cursor.is_done(*placed)) {
            let bits = || placed().map(|(cursor, placed)| cursor.bits(*placed)).sum();
            return self.next.add(key, &bits, scaled, budget);
        }
        match self.evaluator.answers(&key[generators..]) {
            Some(answers) => {
                self.finished
                    .add(&answers.collect::<Vec<_>>(), &|| self.bits, scaled, budget)
            }
            None => Ok(()),
        }
    }
}

/// A hash that is the same on every machine. Sorting by it leaves each stretch of states a fair sample.
fn scrambled(key: &[i64]) -> u64 {
    let mixed = |hash: u64, cell: &i64| {
        (hash.rotate_left(26) ^ *cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    key.iter().fold(0, mixed)
}
