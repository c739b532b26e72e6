//! The sweeps of a program, and each combination of their values.

use std::ops::Deref;

use heptad_common::text::{grouped, quoted};
use rustc_hash::FxHashSet;

use super::{Kind, NodeId, Slot, Tree};
use crate::error::{Cause, Error, Result, Span};

/// The most combinations of swept values and results.
const MAX_ROWS: u64 = 10_000;
/// The most nodes that one sweep's bounds may visit, over all the values of earlier sweeps.
const MAX_VISITS: usize = 10_000_000;
const EXAMPLE: &str = "for a in 1..3; for b in a+1..4; (a)d(b)";

/// `for name in values;`
#[derive(Debug)]
pub(crate) struct Sweep {
    pub(crate) slot: Slot,
    /// Its values in order. If they depend on earlier sweeps, each that occurs, rising.
    pub(crate) values: Vec<i64>,
}

/// It derefs to the list of sweeps.
#[derive(Debug)]
pub(crate) struct Sweeps {
    sweeps: Vec<Sweep>,
    /// For each sweep, its combinations with the earlier ones: the place of their combination in
    /// the list before, and its own value.
    levels: Vec<Vec<(usize, i64)>>,
}

impl Sweeps {
    pub(crate) fn new() -> Self {
        Self {
            sweeps: Vec::new(),
            levels: Vec::new(),
        }
    }

    pub(crate) fn combinations(&self) -> usize {
        self.levels.last().map_or(1, Vec::len)
    }

    /// The value of each sweep in a combination. The last sweep changes fastest.
    pub(crate) fn combination(&self, mut place: usize) -> Vec<i64> {
        let mut values = vec![0; self.levels.len()];
        for (value, level) in values.iter_mut().zip(&self.levels).rev() {
            (place, *value) = level[place];
        }
        values
    }

    /// Adds a sweep over these ranges, whose ends may use the earlier sweeps.
    pub(crate) fn add(
        &mut self,
        tree: &Tree,
        slot: Slot,
        ranges: &[(NodeId, NodeId)],
        span: &Span,
    ) -> Result<()> {
        let ends = ranges
            .iter()
            .flat_map(|&(lowest, highest)| [lowest, highest]);
        let nodes: Vec<_> = ends.flat_map(|end| tree.descendants(end)).collect();
        let is_name = |&node: &NodeId| matches!(tree[node].kind, Kind::Name(_));
        let is_dependent = nodes.iter().any(is_name);
        let visits = nodes.len() * if is_dependent { self.len() } else { 1 };
        if visits.saturating_mul(self.combinations()) > MAX_VISITS {
            let message = "this sweep is too long to work out for each value of those before it";
            return Err(Error::new(Cause::TooLarge, message).at(span));
        }
        let mut level = Vec::new();
        for earlier in 0..self.combinations() {
            let values = is_dependent.then(|| self.combination(earlier));
            let values = values.unwrap_or_default();
            for &(lowest, highest) in ranges {
                let lowest = self.value(tree, lowest, &values)?;
                let highest = self.value(tree, highest, &values)?;
                let length = level.len() as u64 + (highest - lowest + 1).max(0) as u64;
                // Each earlier combination has the same values, unless they depend on it.
                let repeats = if is_dependent || earlier > 0 {
                    1
                } else {
                    self.combinations() as u64
                };
                check_rows(length.saturating_mul(repeats), span)?;
                level.extend((lowest..=highest).map(|value| (earlier, value)));
            }
        }
        if level.is_empty() {
            let message = format!("{} gets no value here", quoted(&tree.names[slot]));
            let error = Error::invalid(message).at(span);
            return Err(error.example(EXAMPLE, "a range must rise"));
        }
        let mut values: Vec<i64> = level.iter().map(|(_, value)| *value).collect();
        if is_dependent {
            values = FxHashSet::from_iter(values).into_iter().collect();
            values.sort_unstable();
        } else {
            values.truncate(level.len() / self.combinations());
        }
        self.sweeps.push(Sweep { slot, values });
        self.levels.push(level);
        Ok(())
    }

    /// The value of arithmetic on the earlier sweeps, which have these values.
    fn value(&self, tree: &Tree, node: NodeId, values: &[i64]) -> Result<i64> {
        let value = |node| self.value(tree, node, values);
        let refusal = || {
            let message = "a sweep takes only arithmetic on numbers and on the sweeps before it";
            let error = Error::invalid(message).at(&tree[node].span);
            error.for_example(EXAMPLE)
        };
        match &tree[tree.unsummed(node)].kind {
            Kind::Constant(value) => Ok(*value),
            Kind::Name(slot) => {
                let sweep = self.iter().position(|sweep| sweep.slot == *slot);
                sweep.map(|sweep| values[sweep]).ok_or_else(refusal)
            }
            Kind::Brackets(inner) => value(*inner),
            Kind::Unary(operator, operand) => Ok(operator.apply(value(*operand)?)),
            Kind::Chain(first, rest) => {
                rest.iter()
                    .try_fold(value(*first)?, |left, &(operator, next)| {
                        let span = &tree[next].span;
                        let apply = || operator.apply(left, value(next)?, span);
                        let result = operator.settled_by(left).map_or_else(apply, Ok);
                        result.map_err(|error| error.at(span))
                    })
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } => value(*if value(*condition)? != 0 {
                then
            } else {
                otherwise
            }),
            Kind::Measure(..)
            | Kind::Size(_)
            | Kind::Field(..)
            | Kind::Symbol(_)
            | Kind::Choice(..)
            | Kind::Given { .. }
            | Kind::Case { .. }
            | Kind::Let { .. }
            | Kind::Deal { .. }
            | Kind::Call(..)
            | Kind::Dice(_)
            | Kind::Repeat { .. }
            | Kind::Union(_)
            | Kind::Select(..)
            | Kind::Cancel(..)
            | Kind::Deck(_)
            | Kind::Draw { .. }
            | Kind::Range(..)
            | Kind::Each(_) => Err(refusal()),
        }
    }
}

impl Deref for Sweeps {
    type Target = [Sweep];

    fn deref(&self) -> &[Sweep] {
        &self.sweeps
    }
}

/// Refuses a program of more rows than the limit.
pub(crate) fn check_rows(rows: u64, span: &Span) -> Result<()> {
    if rows <= MAX_ROWS {
        return Ok(());
    }
    let (rows, limit) = (grouped(rows), grouped(MAX_ROWS));
    let message = format!("this makes {rows} rows; the limit is {limit}");
    let error = Error::new(Cause::TooLarge, message).at(span);
    Err(error.example("for dc in 5, 10..12; d20 >= dc", "a sweep that fits"))
}
