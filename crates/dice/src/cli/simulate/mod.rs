//! `dice simulate`: odds estimated from many rolls.

mod text;

use anyhow::{Result, ensure};
use clap::Args;
use heptad_common::cli::plot::Chart;
use heptad_common::cli::{PlotFlag, SeedFlag, Session};
use heptad_common::number;
use heptad_dice::report::{self, SimulationReport};
use heptad_dice::{Precision, Settings, Simulation, Unobserved};
use serde_json::json;

use super::columns::ExtraColumns;
use super::groups;
use super::input::FileFlag;
use super::plots::{self, Outcomes, View};
use super::rules::CountFlags;

const COLUMNS: [&str; 2] = ["value", "count"];

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice simulate 'wins(200d20, 200d20)' --trials 1e5
  dice simulate '9d4 > 6d6' --trials 1e6 --seed 1 --plot settling.svg")]
pub(crate) struct Arguments {
    /// A dice expression; see `dice dist --help`
    #[arg(value_name = "EXPR", required_unless_present = "file")]
    words: Vec<String>,
    #[command(flatten)]
    file: FileFlag,
    /// Roll it N times
    #[arg(long, value_name = "N", default_value_t = SimulationReport::USUAL_TRIALS)]
    #[arg(value_parser = number::positive)]
    trials: u64,
    /// Show every outcome of a long table, or of each row of a sweep
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    count: CountFlags,
    #[command(flatten)]
    plot: PlotFlag,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let program = arguments
        .file
        .read(arguments.count.for_rolling(), session)?
        .program(&arguments.words)?;
    let (settings, seed) = (arguments.count.settings(), arguments.seed.or_fresh(session));
    let progress = session.progress("Rolling").interruptible();
    let report = report::simulate(&program, &settings, arguments.trials, seed, &progress)?;
    drop(progress);
    let rows = report.simulations();
    let outcomes = rows.iter().map(|row| row.simulation.listing().count());
    groups::check_all(arguments.all, outcomes.sum(), session)?;
    arguments.plot.save(session, || {
        let charts = charts(&report, &settings, session);
        ensure!(
            !charts.is_empty(),
            "no symbol came up, so there is nothing to plot"
        );
        Ok(charts)
    })?;
    let extra = &ExtraColumns::of(&[program], &COLUMNS);
    let lines = rows.iter().flat_map(|row| {
        row.simulation.listing().map(move |outcome| {
            let cells = vec![json!(outcome.value), json!(outcome.count)];
            extra.row(cells, &row.figures.expression, outcome.symbols)
        })
    });
    session.report_rows(&report, &extra.after(&COLUMNS), lines, |out| {
        text::write(out, &report, arguments.all)
    })
}

fn outcomes_of(simulation: &Simulation) -> Outcomes<'_> {
    let share = |count: u64| count as f64 / simulation.trials as f64;
    match &simulation.symbols {
        Some(counts) => Outcomes::Tallies(
            counts
                .outcomes
                .iter()
                .map(|(tally, count)| (tally, share(*count)))
                .collect(),
        ),
        None => Outcomes::Numbers(
            simulation
                .outcomes
                .iter()
                .map(|tally| (tally.value, share(tally.count)))
                .collect(),
        ),
    }
}

fn charts(report: &SimulationReport, settings: &Settings, session: &Session) -> Vec<Chart> {
    let rows = report.simulations();
    let (first, expression) = (&rows[0], &rows[0].figures.expression);
    if !expression.swept().is_empty() {
        let figures: Vec<_> = rows.iter().map(|row| &row.figures).collect();
        return plots::of_sweep(&figures, session);
    }
    if rows.len() > 1 || expression.is_tally() {
        let rows = rows
            .iter()
            .map(|row| (&row.figures, outcomes_of(&row.simulation)));
        return plots::of_outcomes(rows, View::Exactly, session);
    }
    // The picture is worth having without its rule, when the exact odds are out of reach.
    let exact = expression
        .answer_with(settings, Precision::Exact, &Unobserved)
        .ok();
    vec![plots::convergence(
        &format!("{}, as the rolls add up", plots::label(&first.title)),
        &first.simulation.history,
        first.is_question,
        exact
            .and_then(|answer| answer.mean())
            .map(|mean| mean.to_f64()),
    )]
}
