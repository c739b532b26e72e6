//! `dice versus`: one roll against another.

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Column, PlotFlag, Session, Table};
use heptad_dice::report::wording::percent;
use heptad_dice::{Diagnostic, Error, Exact, report};

use super::input::FileFlag;
use super::plots;
use super::rules::{CountFlags, PrecisionFlags};
use super::wording::{blank_line, introduce};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice versus 9d4 6d6 --exact
  dice versus 2d20kh1 d20+3 --plot advantage.svg")]
pub(crate) struct Arguments {
    /// The roll whose chances are wanted
    #[arg(value_name = "A")]
    first: String,
    /// The roll that it has to beat
    #[arg(value_name = "B")]
    second: String,
    #[command(flatten)]
    file: FileFlag,
    #[command(flatten)]
    precision: PrecisionFlags,
    #[command(flatten)]
    count: CountFlags,
    #[command(flatten)]
    plot: PlotFlag,
}

pub(super) const COLUMNS: [&str; 6] = [
    "win_fraction",
    "win_decimal",
    "draw_fraction",
    "draw_decimal",
    "loss_fraction",
    "loss_decimal",
];

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let request = arguments.count.request(arguments.precision, session);
    let input = arguments
        .file
        .read(arguments.precision.for_anydice(request), session)?;
    let side = |text: &String, flag: &str| {
        input
            .program(&[text])
            .map_err(|error| match error.downcast_ref::<Error>() {
                Some(cause) => Diagnostic::from(cause)
                    .flag(cause.flag().unwrap_or(flag))
                    .into(),
                None => error,
            })
    };
    let programs = [side(&arguments.first, "A")?, side(&arguments.second, "B")?];

    let report = report::versus(&programs, &request, &session.progress("Counting"))
        .map_err(|error| input.refusal(&error, &arguments.count.for_simulating()))?;
    let sides = report.sides.each_ref().map(|(name, odds)| (&**name, odds));
    arguments
        .plot
        .save(session, || Ok(vec![plots::heatmap(sides)]))?;
    let versus = &report.versus;
    session.report_rows(&report, &COLUMNS, [versus], |out| {
        introduce(out, &report.summary, &report.readings)?;
        blank_line(out)?;
        out.table(&results(
            [
                ("Win", &versus.win),
                ("Draw", &versus.draw),
                ("Loss", &versus.loss),
            ],
            arguments.precision.exact,
        ))
    })
}

pub(super) fn results(results: [(&str, &Exact); 3], wants_fractions: bool) -> Table {
    let fractions = wants_fractions.then_some(Column::Left("Exactly"));
    let mut table = Table::new(
        [Column::Left("Result"), Column::Right("Chance")]
            .into_iter()
            .chain(fractions),
    );
    for (result, chance) in results {
        table.row(
            [result.to_owned(), percent(chance)]
                .into_iter()
                .chain(wants_fractions.then(|| chance.to_string())),
        );
    }
    table
}
