//! The odds of each row of a program, estimated from many rolls.

use std::sync::atomic::{AtomicBool, Ordering};

use heptad_common::json::as_text;
use heptad_common::report::marked_partial;
use heptad_common::text::counted;
use heptad_common::{Note, Observer, interval};
use serde::{Serialize, Serializer};

use super::figures::{self, Figures, Mean};
use super::way_out::with_effort;
use super::wording::{MAX_SAID, estimate, reading, readings, subject, title};
use super::{Origin, Pairs, check_held, notes};
use crate::error::Result;
use crate::{Expression, Language, Program, Settings, Simulation, Symbols};

/// What `dice simulate` answers.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SimulationReport {
    /// The answer in a sentence, with its interval.
    pub summary: String,
    /// Other readings of the text, and the chains that were cut short.
    pub notes: Vec<Note>,
    /// The language that the text was read in.
    pub language: Language,
    /// A sentence on how each result was read.
    pub readings: Vec<String>,
    /// The rolls of each row.
    #[serde(flatten)]
    pub rows: SimulatedRows,
}

/// One result, or the rows of a sweep or of several results.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum SimulatedRows {
    /// The only result.
    One(Box<Simulated>),
    /// A row for each result and swept value.
    Table {
        /// The rows. Once the observer stops the run, the later ones are missing.
        simulations: Vec<Simulated>,
        /// Whether the observer stopped the run.
        partial: bool,
        /// The seed that repeats the run.
        #[serde(serialize_with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        seed: u64,
    },
}

/// The rolls of one row.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Simulated {
    /// The rolls made.
    pub trials: u64,
    /// Their mean, unless they are tallies.
    pub mean: Option<f64>,
    /// A 95% interval for the true mean.
    pub interval: Option<[f64; 2]>,
    /// What came up.
    #[serde(rename = "outcomes", serialize_with = "as_outcomes")]
    #[cfg_attr(test, ts(as = "Vec<SimulatedOutcome<'static>>"))]
    pub simulation: Simulation,
    /// The rolls in which a chain was cut short.
    pub cut_short: u64,
    /// Whether the observer stopped this row early.
    pub partial: bool,
    /// The seed that repeats the run.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
    /// Its label and swept values.
    #[serde(flatten)]
    pub origin: Origin,
    /// What tells it from the other rows: its label and swept values, or else its formula.
    pub title: String,
    /// How it was read, in words.
    pub read_as: String,
    /// Whether it can only be 0 or 1, so that its mean is a share.
    pub is_question: bool,
    /// For a tally, the mean count of each symbol.
    #[cfg_attr(test, ts(type = "Record<string, number> | null"))]
    pub symbol_means: Option<Pairs<f64>>,
    /// The 95% interval of each of those means.
    #[cfg_attr(test, ts(type = "Record<string, [number, number] | null> | null"))]
    pub symbol_intervals: Option<Pairs<Option<[f64; 2]>>>,
    /// Its line in a table.
    #[serde(skip)]
    pub figures: Figures,
}

/// How often one number or tally came up.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SimulatedOutcome<'a> {
    /// The number.
    pub value: Option<i64>,
    /// The rolls that gave it.
    pub count: u64,
    /// Their share of all the rolls.
    pub probability: f64,
    /// The share that gave this number or a higher one.
    pub at_least: Option<f64>,
    /// The share that gave this number or a lower one.
    pub at_most: Option<f64>,
    /// The tally.
    #[cfg_attr(test, ts(type = "Record<string, number> | null"))]
    pub symbols: Option<&'a Symbols>,
}

impl Simulation {
    /// What came up, whether those are numbers or tallies.
    pub fn listing(&self) -> impl Iterator<Item = SimulatedOutcome<'_>> {
        let (share, mut below) = (|count: u64| count as f64 / self.trials as f64, 0);
        let numbers = self.outcomes.iter().map(move |tally| {
            let at_least = share(self.trials - below);
            below += tally.count;
            SimulatedOutcome {
                value: Some(tally.value),
                count: tally.count,
                probability: share(tally.count),
                at_least: Some(at_least),
                at_most: Some(share(below)),
                symbols: None,
            }
        });
        let tallies = self.symbols.iter().flat_map(|counts| &counts.outcomes);
        numbers.chain(tallies.map(move |(tally, count)| SimulatedOutcome {
            value: None,
            count: *count,
            probability: share(*count),
            at_least: None,
            at_most: None,
            symbols: Some(tally),
        }))
    }
}

fn as_outcomes<S: Serializer>(simulation: &Simulation, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(simulation.listing())
}

impl SimulationReport {
    /// The rolls that a row gets unless more or fewer are asked for.
    pub const USUAL_TRIALS: u64 = 100_000;

    /// The rows that were rolled.
    pub fn simulations(&self) -> &[Simulated] {
        match &self.rows {
            SimulatedRows::One(only) => std::slice::from_ref(only),
            SimulatedRows::Table { simulations, .. } => simulations,
        }
    }
}

impl SimulatedRows {
    /// Whether the observer stopped the run.
    pub fn is_partial(&self) -> bool {
        match self {
            SimulatedRows::One(only) => only.partial,
            SimulatedRows::Table { partial, .. } => *partial,
        }
    }
}

/// Rolls each row `trials` times. If the observer stops the run, the report has what was rolled.
///
/// # Errors
/// As for [`Expression::simulate`], and if the outcomes of all the rows would fill the memory.
pub fn simulate(
    program: &Program,
    settings: &Settings,
    trials: u64,
    seed: u64,
    observer: &dyn Observer,
) -> Result<SimulationReport> {
    let rollable = program.rows_to_roll()?;
    let (rows, is_stopped) = (rollable.len(), AtomicBool::new(false));
    let words: Vec<_> = program.first_rows().map(|row| reading(&row)).collect();
    let (mut simulations, mut outcomes) = (Vec::<Simulated>::new(), 0);
    for (earlier, row) in (0_u64..).zip(rollable) {
        let read_as = &words[row.row() % words.len()];
        check_held(100.0 * outcomes as f64)?;
        let of_rows = |done: u64, trials: u64| {
            let done = earlier.saturating_mul(trials).saturating_add(done);
            let proceeds = observer.proceed(done, trials.saturating_mul(rows as u64));
            is_stopped.fetch_or(!proceeds, Ordering::Relaxed);
            proceeds
        };
        let simulation = row
            .simulate(settings, trials, seed, &of_rows)
            .map_err(|error| with_effort(error, settings))?;
        outcomes += simulation.listing().count();
        simulations.push(Simulated::new(row, read_as, simulation, settings));
        if is_stopped.load(Ordering::Relaxed) {
            break;
        }
    }
    figures::unify(
        program.results(),
        simulations.iter_mut().map(|row| &mut row.figures),
    );
    for row in &mut simulations {
        row.is_question = row.figures.are_chances && row.mean.is_some();
    }
    let programs = std::slice::from_ref(program);
    let mut notes = notes::of_program(programs, settings);
    notes.extend(notes::of_empty_dice(program));
    notes.extend(notes::of_rolling(
        simulations.iter().map(|row| row.cut_short).sum(),
        settings,
    ));
    let (summary, rows) = if program.rows().len() == 1 && !program.is_table() {
        let only = simulations.remove(0);
        (only.sentence(), SimulatedRows::One(Box::new(only)))
    } else {
        let topic = match program.sweeps().is_empty() && simulations.len() <= MAX_SAID {
            true => simulations
                .iter()
                .map(Simulated::clause)
                .collect::<Vec<_>>()
                .join("; "),
            false => figures::topic(&simulations[0].figures),
        };
        let rolls = counted(simulations[0].trials, "roll");
        let partial = simulations.len() < rows || simulations.iter().any(|row| row.partial);
        (
            format!("{topic}, from {rolls} a row. Each ± is a 95% interval."),
            SimulatedRows::Table {
                simulations,
                partial,
                seed,
            },
        )
    };
    let is_partial = rows.is_partial();
    Ok(SimulationReport {
        summary: marked_partial(summary, is_partial),
        notes,
        language: program.language(),
        readings: readings(programs),
        rows,
    })
}

impl Simulated {
    fn new(row: Expression, read_as: &str, simulation: Simulation, settings: &Settings) -> Self {
        let Simulation {
            trials,
            mean,
            outcomes,
            symbols,
            ..
        } = &simulation;
        // The rolls cannot show that a 2 never comes up, so the odds are asked too.
        let is_share = symbols.is_none()
            && outcomes.iter().all(|tally| matches!(tally.value, 0 | 1))
            && row.is_known_to_be_zero_or_one(settings);
        let ones = outcomes
            .iter()
            .find(|tally| tally.value == 1)
            .map_or(0, |tally| tally.count);
        let interval = match is_share {
            true => Some(interval::wilson(ones, *trials)),
            false => simulation.interval,
        };
        let of_symbols = || {
            Some(
                symbols
                    .as_ref()?
                    .means
                    .iter()
                    .map(|(symbol, one)| (&**symbol, one)),
            )
        };
        let simulated = |mean, interval| Mean::Simulated { mean, interval };
        let means = match of_symbols() {
            Some(means) => means
                .map(|(symbol, one)| (Some(symbol.to_owned()), simulated(one.mean, one.interval)))
                .collect(),
            None => vec![(None, simulated(*mean, interval))],
        };
        let are_chances = symbols.as_ref().map_or(is_share, |counts| {
            figures::are_names(counts.outcomes.iter().map(|(tally, _)| tally))
        });
        Self {
            trials: *trials,
            mean: symbols.is_none().then_some(*mean),
            interval,
            cut_short: simulation.cut_short,
            partial: simulation.partial,
            seed: simulation.seed,
            origin: Origin::of(&row),
            title: title(&row),
            read_as: read_as.to_owned(),
            is_question: false,
            symbol_means: of_symbols()
                .map(|all| all.map(|(symbol, one)| (symbol, one.mean)).collect()),
            symbol_intervals: of_symbols()
                .map(|all| all.map(|(symbol, one)| (symbol, one.interval)).collect()),
            figures: Figures {
                expression: row,
                means,
                are_chances,
                details: Vec::new(),
            },
            simulation,
        }
    }

    /// What it came to, beside the other rows.
    fn clause(&self) -> String {
        let mean = || self.figures.means[0].1.cell(self.is_question);
        match self.mean {
            None => format!("{} {}", self.title, self.figures.of_tally()),
            Some(_) if self.is_question => format!("{} held in {}", self.title, mean()),
            Some(_) => format!("{} averaged {}", self.title, mean()),
        }
    }

    fn sentence(&self) -> String {
        let name = subject(&self.figures.expression, self.is_question);
        let rolls = counted(self.trials, "roll");
        let Some(mean) = self.mean else {
            return format!(
                "{name} {} over {rolls} (95% intervals).",
                self.figures.of_tally()
            );
        };
        let [mean, low, high] = estimate(mean, self.interval, self.is_question);
        let interval = self
            .interval
            .map(|_| format!(" (95% interval {low} to {high})"));
        let interval = interval.unwrap_or_default();
        match self.is_question {
            true => format!("{name} held in {mean} of {rolls}{interval}."),
            false => format!("{name} averaged {mean} over {rolls}{interval}."),
        }
    }
}
