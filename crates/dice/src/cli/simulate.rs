//! `dice simulate`: odds estimated from many rolls.

use std::io;

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Out, PlotFlag, SeedFlag, Session};
use heptad_common::number;
use heptad_common::text::{counted, grouped};
use heptad_dice::{Expression, Simulation, Unobserved};

use super::groups::{self, Chances};
use super::plots;
use super::rules::{self, DepthFlag};
use super::wording::{
    aligned, bar_table, blank_line, decimal, estimate, explain, headline, range, subject,
};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice simulate 'wins(200d20, 200d20)' --trials 1e5
  dice simulate '9d4 > 6d6' --trials 1e6 --seed 1 --plot settling.svg")]
pub(crate) struct Arguments {
    /// A dice expression; see `dice dist --help`
    #[arg(value_name = "EXPR", required = true)]
    words: Vec<String>,
    /// Roll it N times
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = number::positive)]
    trials: u64,
    /// Show every outcome of a long table
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    depth: DepthFlag,
    #[command(flatten)]
    plot: PlotFlag,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let expression = rules::read(&arguments.words.join(" "), session)?;
    let (settings, seed) = (arguments.depth.settings(), arguments.seed.or_fresh(session));
    let simulation = expression.simulate(
        &settings,
        arguments.trials,
        seed,
        &session.progress("Rolling").interruptible(),
    )?;

    groups::check_all(arguments.all, simulation.outcomes.len(), session)?;
    arguments.plot.save(session, || {
        // The picture is worth having without its rule, when the exact odds are out of reach.
        let exact = expression
            .evaluate(&settings, &Unobserved)
            .ok()
            .map(|odds| decimal(odds.distribution.mean()));
        let title = format!("{}, as the rolls add up", plots::label(expression.text()));
        Ok(vec![plots::convergence(
            &title,
            &simulation.history,
            expression.is_question(),
            exact,
        )])
    })?;
    session.sheet(
        &simulation,
        &["value", "count"],
        &simulation.outcomes,
        |out| {
            out.mark_partial(simulation.partial)?;
            headline(out, &answer(&expression, &simulation))?;
            explain(out, "Read as:", &expression, None, settings.explode_depth)?;
            if simulation.cut_short > 0 {
                let rolls = counted(simulation.cut_short, "roll");
                out.paragraph(format_args!(
                    "--explode-depth {} cut a chain short in {rolls}.",
                    settings.explode_depth
                ))?;
            }
            if expression.is_question() {
                Ok(())
            } else {
                write_table(out, &simulation, arguments.all)
            }
        },
    )
}

fn answer(expression: &Expression, simulation: &Simulation) -> String {
    let [mean, low, high] = estimate(
        simulation.mean,
        simulation.interval,
        expression.is_question(),
    );
    let (name, rolls) = (subject(expression), counted(simulation.trials, "roll"));
    let interval = simulation
        .interval
        .map(|_| format!(" (95% interval {low} to {high})"));
    let interval = interval.unwrap_or_default();
    if expression.is_question() {
        format!("{name} held in {mean} of {rolls}{interval}.")
    } else {
        format!("{name} averaged {mean} over {rolls}{interval}.")
    }
}

fn write_table(
    out: &mut Out,
    Simulation {
        trials, outcomes, ..
    }: &Simulation,
    wants_all: bool,
) -> io::Result<()> {
    let share = |count: u64| count as f64 / *trials as f64;
    let shares: Chances = outcomes
        .iter()
        .map(|tally| (tally.value, share(tally.count)))
        .collect();
    let rows = groups::rows(&[shares], wants_all);
    let mut columns =
        ["Value", "Rolls", "Share", "At least"].map(|heading| vec![heading.to_owned()]);
    let (mut bars, mut at_least) = (Vec::new(), *trials);
    for row in &rows {
        let count: u64 = groups::within(outcomes, row, |tally| tally.value)
            .iter()
            .map(|tally| tally.count)
            .sum();
        let [own, running] = [count, at_least].map(|count| aligned(share(count), count == *trials));
        let cells = [
            range(*row.start(), *row.end()),
            grouped(count),
            own,
            running,
        ];
        columns
            .iter_mut()
            .zip(cells)
            .for_each(|(column, cell)| column.push(cell));
        bars.push(share(count));
        at_least -= count;
    }
    blank_line(out)?;
    out.table(&bar_table(
        &columns.each_ref().map(|cells| &cells[..]),
        &bars,
    ))?;
    if rows.len() < outcomes.len() {
        blank_line(out)?;
        out.paragraph("Some rows hold several outcomes; --all shows each.")?;
    }
    Ok(())
}
