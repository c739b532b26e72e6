//! `ruin session`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Column, Out, PlotFlag, Session, Table};
use heptad_common::text::counted;
use heptad_common::{exact, number};
use heptad_ruin::{BigRational, Game, Marks, Percentile};
use serde::Serialize;

use super::endings::closing;
use super::game::{Asked, GameFlags, values};
use super::words::{chance, decimal, exact_columns, gain_or_loss, in_full, signed_exact, split};

type Report = heptad_ruin::Session;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Also give the chance of a gain of this or more
    #[arg(long, value_name = "X", value_parser = values::amount)]
    at_least: Option<BigRational>,
    /// The percentiles of the gain to give [default: 2.5,15,50,85,97.5]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = percentage)]
    percentiles: Vec<BigRational>,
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
    marks.at_least = arguments.at_least.clone();
    if !arguments.percentiles.is_empty() {
        marks.percentiles = arguments.percentiles.clone();
    }
    let mut asked = arguments.game.read(session)?;
    let report = asked.answer(session, |game| {
        heptad_ruin::session(game, &marks, &session.progress("Following the bets"))
    })?;
    let fields = "gain ahead even behind win ruin mean_gain sd_gain at_least rounded_to";
    let columns = format!("percent_decimal {}approximation", exact_columns("", fields));
    let rows = report.percentiles.iter().map(|percentile| Row {
        percentile,
        report: &report,
    });
    session.sheet(&report, &split(&columns), rows, |out| {
        describe(&asked.game, &marks, &report, out)
    })?;
    (arguments.plot).save(session, || Ok(vec![chart(&asked, &report)]))
}

/// When the gain is counted, as the start of a sentence.
fn moment(game: &Game) -> String {
    let bets = counted(game.within.unwrap_or(0), "bet");
    if can_be_ruined(game) || game.goal.is_some() {
        format!("After up to {bets}")
    } else {
        format!("After {bets}")
    }
}

fn can_be_ruined(game: &Game) -> bool {
    let can_run_out = game.start.is_some() && (game.fraction().is_none() || game.floor.is_some());
    can_run_out || game.drawdown.is_some() || game.streak.is_some()
}

fn describe(game: &Game, marks: &Marks, report: &Report, out: &mut Out) -> io::Result<()> {
    let at_least = marks.at_least.as_ref().zip(report.at_least.as_ref());
    out.paragraph(format_args!(
        "{}, the chance of being ahead is {}, and of being behind {}.{}\nThe expected {}.{}\n",
        moment(game),
        chance(&report.ahead),
        chance(&report.behind),
        at_least.map_or(String::new(), |(gain, share)| format!(
            " The chance of a gain of {} or more is {}.",
            decimal(gain),
            chance(share)
        )),
        gain_or_loss(&report.mean_gain),
        closing(game)
    ))?;
    let mark = at_least.map(|(gain, _)| format!("{} or more", decimal(gain)));
    let facts = [
        ("Ahead", Some(&report.ahead)),
        ("Even", Some(&report.even).filter(|even| !even.is_zero())),
        ("Behind", Some(&report.behind)),
        (
            mark.as_deref().unwrap_or_default(),
            report.at_least.as_ref(),
        ),
        ("Win", game.goal.map(|_| &report.win)),
        ("Ruin", can_be_ruined(game).then_some(&report.ruin)),
        ("Expected gain", Some(&report.mean_gain)),
        ("Standard deviation", Some(&report.sd_gain)),
    ];
    let facts = (facts.into_iter()).filter_map(|(name, value)| Some((name, in_full(value?))));
    out.table(&Table::facts(facts))?;
    writeln!(out)?;
    let mut table = Table::new(["Percentile", "Gain"].map(Column::Right));
    for Percentile { percent, gain, .. } in &report.percentiles {
        table.row([exact::significant(percent, 12), signed_exact(gain)]);
    }
    out.table(&table)
}

fn chart(Asked { game, name }: &Asked, report: &Report) -> Chart {
    // Compounding spreads the wealth over powers of ten.
    let (axis, zero) = match game.fraction() {
        Some(_) if game.start.unwrap_or(0) > 0 => (
            Axis::new("Final wealth").log(),
            game.start.unwrap_or(0) as f64,
        ),
        _ => (Axis::new("Gain"), 0.0),
    };
    let side = |is_ahead: bool| {
        let bars = report.histogram.iter().filter(|bar| bar.ahead == is_ahead);
        Layer::histogram(bars.map(|bar| ([zero + bar.low, zero + bar.high], bar.chance)))
    };
    let title = format!(
        "{}, {} of sessions are ahead",
        moment(game),
        chance(&report.ahead)
    );
    Chart::new(title, axis, Axis::new("Chance").percent())
        .subtitle(name)
        .with(side(false).colour(Colour::Orange).named("Behind or even"))
        .with(side(true).named("Ahead"))
        .with(Layer::vertical(zero).named("No gain"))
}
