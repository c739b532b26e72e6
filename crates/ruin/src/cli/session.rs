//! `ruin session`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Column, Out, PlotFlag, Session, Table};
use heptad_common::{exact, number};
use heptad_ruin::words::{decimal, moment};
use heptad_ruin::{BigRational, Game, Marks, Outcome, Percentile};
use serde::Serialize;

use super::facts::{self, exact_columns, split};
use super::game::{Asked, GameFlags, values};

type Report = heptad_ruin::Session;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Also give the chance of a gain of this or more
    #[arg(long, value_name = "X", value_parser = values::amount)]
    at_least: Option<BigRational>,
    /// The percentiles of the gain to give [default: 2.5,15,50,85,97.5]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = percentage)]
    percentiles: Vec<BigRational>,
    /// List every final gain with its chance
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    game: GameFlags,
}

/// A line of CSV: one percentile, and beside it what holds for all.
#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    percentile: &'a Percentile,
    #[serde(flatten)]
    report: &'a Report,
}

fn percentage(text: &str) -> Result<BigRational, number::Error> {
    number::rational(text.strip_suffix('%').unwrap_or(text))
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut marks = Marks::default();
    (marks.at_least, marks.all) = (arguments.at_least.clone(), arguments.all);
    if !arguments.percentiles.is_empty() {
        marks.percentiles = arguments.percentiles.clone();
    }
    let asked = arguments.game.read(session)?;
    let progress = session.progress("Following the bets");
    let mut report = heptad_ruin::session(&asked.game, &marks, &progress)?;
    asked.add_notes(&mut report.notes);
    let text = |out: &mut Out| describe(&asked.game, &marks, &report, out);
    if let Some(outcomes) = &report.outcomes {
        session.report_rows(
            &report,
            &split(&exact_columns("", "gain chance")),
            outcomes,
            text,
        )?;
    } else {
        let fields = "gain ahead even behind win ruin mean_gain sd_gain at_least rounded_to";
        let columns = format!(
            "percent_decimal {}approximation method error",
            exact_columns("", fields)
        );
        let rows = report.percentiles.iter().map(|percentile| Row {
            percentile,
            report: &report,
        });
        session.report_rows(&report, &split(&columns), rows, text)?;
    }
    (arguments.plot).save(session, || Ok(vec![chart(&asked, &report)]))
}

fn describe(game: &Game, marks: &Marks, report: &Report, out: &mut Out) -> io::Result<()> {
    let figures = report.figures();
    let chance = |value| Some(figures.chance_in_full(value));
    let mark = (marks.at_least.as_ref()).map(|gain| format!("{} or more", decimal(gain)));
    facts::lead(report, out)?;
    out.table(&facts::known([
        ("Ahead", chance(&report.ahead)),
        (
            "Even",
            chance(&report.even).filter(|_| !report.even.is_zero() && report.error.is_none()),
        ),
        ("Behind", chance(&report.behind)),
        (
            mark.as_deref().unwrap_or_default(),
            report.at_least.as_ref().and_then(chance),
        ),
        ("Win", game.goal.and(chance(&report.win))),
        (
            "Ruin",
            chance(&report.ruin).filter(|_| game.can_be_ruined()),
        ),
        (
            "Expected gain",
            Some(figures.amount_in_full(&report.mean_gain)),
        ),
        (
            "Standard deviation",
            Some(figures.amount_in_full(&report.sd_gain)),
        ),
        facts::method(report.method, report.error),
    ]))?;
    writeln!(out)?;
    let mut table = Table::new(["Percentile", "Gain"].map(Column::Right));
    for Percentile { percent, gain, .. } in &report.percentiles {
        table.row([exact::significant(percent, 12), figures.gain(gain)]);
    }
    out.table(&table)?;
    let Some(outcomes) = &report.outcomes else {
        return Ok(());
    };
    let mut table = Table::new(["Gain", "Chance"].map(Column::Right));
    for Outcome { gain, chance, .. } in outcomes {
        let sign = if gain.is_positive() { "+" } else { "" };
        table.row([
            format!("{sign}{}", exact::significant(gain, 12)),
            figures.chance(chance),
        ]);
    }
    writeln!(out)?;
    out.table(&table)
}

pub(super) fn chart(Asked { game, name, .. }: &Asked, report: &Report) -> Chart {
    // Compounding spreads the wealth over powers of ten.
    let (axis, zero) = match (game.fraction(), game.start) {
        (Some(_), Some(start @ 1..)) => (Axis::new("Final wealth").log(), start as f64),
        _ => (Axis::new("Gain"), 0.0),
    };
    let side = |is_ahead: bool| {
        let bars = report.histogram.iter().filter(|bar| bar.ahead == is_ahead);
        Layer::histogram(bars.map(|bar| ([zero + bar.low, zero + bar.high], bar.chance)))
    };
    let title = format!(
        "{}, {} of sessions are ahead",
        moment(game),
        report.figures().chance(&report.ahead)
    );
    Chart::new(title, axis, Axis::new("Chance").percent())
        .subtitle(name)
        .with(side(false).colour(Colour::Orange).named("Behind or even"))
        .with(side(true).named("Ahead"))
        .with(Layer::vertical(zero).named("No gain"))
}
