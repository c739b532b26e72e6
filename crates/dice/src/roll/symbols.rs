//! A simulation whose result is a tally.

use heptad_common::interval;
use rustc_hash::FxHashMap;

use super::simulate::{Estimate, Simulation};
use crate::ast::value::{Symbols, Tallies};

/// The tallies that came up in a [`Simulation`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SimulatedSymbols {
    /// Each tally, with the rolls that gave it.
    pub outcomes: Vec<(Symbols, u64)>,
    /// The mean count of each symbol that came up, in the order of first mention.
    pub means: Vec<(String, Estimate)>,
}

impl Simulation {
    /// The same simulation, given that its values are numbers in this table.
    pub(super) fn of_tallies(mut self, table: &Tallies) -> Self {
        let mut counted = std::mem::take(&mut self.outcomes);
        table.sort(&mut counted, |tally| tally.value);
        let outcomes: Vec<_> = counted
            .iter()
            .map(|tally| (table.spelled(tally.value), tally.count))
            .collect();
        // For each symbol, each count of it that is not 0, with its rolls.
        let mut counts: FxHashMap<&str, Vec<(i64, u64)>> = FxHashMap::default();
        for (symbols, rolls) in &outcomes {
            symbols.iter().for_each(|(symbol, count)| {
                counts.entry(symbol).or_default().push((count, *rolls))
            });
        }
        let symbols = table.symbols_in(counted.iter().map(|tally| tally.value));
        let means = symbols
            .iter()
            .map(|symbol| {
                (
                    symbol.to_string(),
                    estimate(&counts[&**symbol], self.trials),
                )
            })
            .collect();
        Self {
            mean: f64::NAN,
            interval: None,
            history: Vec::new(),
            symbols: Some(SimulatedSymbols { outcomes, means }),
            ..self
        }
    }
}

/// A symbol that only ever comes up once is a share, and gets Wilson's interval.
fn estimate(counts: &[(i64, u64)], trials: u64) -> Estimate {
    let total: i128 = counts
        .iter()
        .map(|&(count, rolls)| i128::from(count) * i128::from(rolls))
        .sum();
    let (mean, present) = (
        total as f64 / trials as f64,
        counts.iter().map(|(_, rolls)| rolls).sum(),
    );
    let interval = if counts.iter().all(|(count, _)| *count == 1) {
        Some(interval::wilson(present, trials))
    } else {
        let absent = [(0, trials - present)];
        let square = |&(count, rolls): &(i64, u64)| {
            (count as f64 - mean) * (count as f64 - mean) * rolls as f64
        };
        let spread: f64 = counts.iter().chain(&absent).map(square).sum();
        interval::student(mean, spread / (trials as f64 - 1.0), trials)
    };
    Estimate {
        trials,
        mean,
        interval,
    }
}
