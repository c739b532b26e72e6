//! A few figures for each row of a program, counted or simulated.

use heptad_common::text::{counted, listed, significant};

use super::wording::{self, MAX_SAID, aligned, name, result_name, subject};
use crate::{Exact, Expression, Symbols};

/// The mean of a number or of a symbol's count. For a condition or a named outcome it is a chance.
#[derive(Debug, Clone, PartialEq)]
pub enum Mean {
    /// From the odds.
    Counted {
        /// The mean.
        mean: Exact,
        /// Whether it is written as a fraction.
        wants_fraction: bool,
    },
    /// From many rolls.
    Simulated {
        /// The mean of the rolls.
        mean: f64,
        /// Its 95% interval.
        interval: Option<[f64; 2]>,
    },
}

impl Mean {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Counted { mean, .. } => mean.to_f64(),
            Self::Simulated { mean, .. } => *mean,
        }
    }

    /// The mean for a table, with its error if it is simulated.
    pub fn cell(&self, is_chance: bool) -> String {
        match self {
            Self::Counted {
                mean,
                wants_fraction,
            } if *wants_fraction || mean.is_zero() => mean.to_string(),
            Self::Counted { mean, .. } if is_chance => aligned(
                mean.to_f64(),
                mean.fraction().is_some_and(|whole| whole.is_integer()),
            ),
            Self::Counted { mean, .. } => significant(mean.to_f64(), 6),
            Self::Simulated { mean, interval } => {
                let [estimate, ..] = wording::estimate(*mean, *interval, is_chance);
                let scale = if is_chance { 100.0 } else { 1.0 };
                interval.iter().fold(estimate, |estimate, [low, high]| {
                    format!(
                        "{estimate} ± {}",
                        significant(scale * (high - mean).max(mean - low), 2)
                    )
                })
            }
        }
    }
}

/// What sums up one row.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Figures {
    /// The row.
    pub expression: Expression,
    /// The mean of a number, or that of each symbol of a tally.
    pub means: Vec<(Option<String>, Mean)>,
    /// Whether those means are chances.
    pub are_chances: bool,
    /// Further cells, with their headings: a number's standard deviation and median.
    pub details: Vec<(&'static str, String)>,
}

impl Figures {
    /// What the mean of this symbol, or of the number, is called.
    pub fn heading(&self, symbol: Option<&str>) -> String {
        match (symbol, self.are_chances) {
            (None, true) => "Chance".to_owned(),
            (None, false) => "Mean".to_owned(),
            (Some(symbol), true) => name(symbol),
            (Some(symbol), false) => format!("Mean {}", name(symbol)),
        }
    }

    /// The symbols that can come up.
    pub fn symbols(&self) -> Vec<&str> {
        self.means
            .iter()
            .filter_map(|(symbol, _)| symbol.as_deref())
            .collect()
    }

    /// What a tally comes to, as the end of a sentence.
    pub(super) fn of_tally(&self) -> String {
        let means = self.means.iter().take(MAX_SAID).map(|(symbol, mean)| {
            let (symbol, mean) = (
                name(symbol.as_deref().unwrap_or_default()),
                mean.cell(self.are_chances),
            );
            if self.are_chances {
                format!("{symbol} {mean}")
            } else {
                format!("{mean} {symbol}")
            }
        });
        let others = self.means.len().saturating_sub(MAX_SAID);
        let means = listed(
            means.chain((others > 0).then(|| counted(others, "other"))),
            "and",
        );
        match self.are_chances {
            _ if self.means.is_empty() => "gives no symbol".to_owned(),
            true => format!("gives {means}"),
            false => format!("averages {means}"),
        }
    }
}

/// Whether the tallies only name outcomes, so that a symbol's mean is its chance.
pub fn are_names<'a>(mut tallies: impl Iterator<Item = &'a Symbols>) -> bool {
    tallies.all(|tally| tally.iter().len() <= 1 && tally.iter().all(|(_, count)| count == 1))
}

/// A result's means are chances only if they are in every row of the sweep, so that they share
/// columns. `rows` are those of one program.
pub(super) fn unify<'a>(results: usize, rows: impl Iterator<Item = &'a mut Figures>) {
    let mut rows: Vec<_> = rows.collect();
    for first in 0..results {
        let of_result = || rows.iter().skip(first).step_by(results);
        // A result that is always 0, or always 1, is a plain number.
        let is_constant = |value: f64| {
            of_result().all(|row| {
                !row.expression.is_question()
                    && matches!(&row.means[..], [(None, mean)] if mean.to_f64() == value)
            })
        };
        let are_chances =
            of_result().all(|row| row.are_chances) && !is_constant(0.0) && !is_constant(1.0);
        for row in rows.iter_mut().skip(first).step_by(results) {
            row.are_chances = are_chances;
        }
    }
}

/// What a table with a line for each row is of, as the start of a sentence.
pub(super) fn topic(first: &Figures) -> String {
    let program = first.expression.program();
    let what = match program.results() {
        1 => subject(&first.expression, first.are_chances),
        ..=MAX_SAID => listed(
            program.first_rows().flat_map(|row| result_name(&row)),
            "and",
        ),
        results => counted(results, "result"),
    };
    match &program.sweeps()[..] {
        [] => format!("{what}, compared"),
        sweeps => format!(
            "{what}, for each {}",
            listed(sweeps.iter().map(|(swept, _)| name(swept)), "and")
        ),
    }
}
