//! `--policy`: the decisions of best play, as tables and as CSV.

use std::io;

use anyhow::Result;
use heptad_common::cli::{Out, PAGE_WIDTH, Session};
use heptad_common::text::{grouped, significant};
use heptad_dice::report::wording::{caption, shortened, tidy};
use heptad_dice::report::{Choice, Counted, DistReport, Mean, Rule};
use heptad_dice::{Exact, Program};
use serde_json::json;

use super::Arguments;
use crate::cli::columns::ExtraColumns;
use crate::cli::groups::MAX_ROWS;
use crate::cli::layout::{self, Cells};
use crate::cli::wording::{blank_line, headline};

const MAX_CHOICE_LENGTH: usize = 60;
const MAX_OPTION_LENGTH: usize = 24;
/// A choice among more options than this, or than fit the page, shows only the mean of the one taken.
const MAX_OPTION_COLUMNS: usize = 3;

/// Writes a table of rules for each choice of each row.
pub(super) fn write(out: &mut Out, report: &DistReport, arguments: &Arguments) -> io::Result<()> {
    for row in &report.distributions {
        let of_row = match report.distributions.len() {
            1 => String::new(),
            _ if caption(&row.figures.expression).is_empty() => format!(" in {}", row.title),
            _ => format!(" for {}", row.title),
        };
        for choice in row.policy.iter().flatten() {
            blank_line(out)?;
            let text = shortened(&tidy(&choice.choice), MAX_CHOICE_LENGTH);
            headline(out, &format!("Policy at {text}{of_row}:"))?;
            write_rules(out, row, choice, arguments)?;
        }
    }
    Ok(())
}

fn write_rules(
    out: &mut Out,
    row: &Counted,
    choice: &Choice,
    arguments: &Arguments,
) -> io::Result<()> {
    let Choice {
        rules, decisions, ..
    } = choice;
    let shown = &rules[..if arguments.all {
        rules.len()
    } else {
        rules.len().min(MAX_ROWS)
    }];
    let short = |option: &str| shortened(&tidy(option), MAX_OPTION_LENGTH);
    let keys = [
        Cells::text("When", shown.iter().map(|rule| tidy(&rule.when))),
        Cells::text("Take", shown.iter().map(|rule| short(&rule.take))),
    ];
    // The means of the option with this place, or of the one taken.
    let column = |heading: &str, place: Option<usize>| {
        let cell = |rule: &Rule| {
            let decisions = rule.decisions.iter().map(|&decision| &decisions[decision]);
            let means =
                decisions.map(|decision| &decision.options[place.unwrap_or(decision.taken)].mean);
            spread(
                &means.collect::<Vec<_>>(),
                row.is_question,
                arguments.precision.exact,
            )
        };
        Cells::numbers(heading, shown.iter().map(cell))
    };
    let options = |place: usize| decisions[place].options.iter().map(|option| &option.option);
    let are_few = options(0).len() <= MAX_OPTION_COLUMNS
        && (1..decisions.len()).all(|place| options(place).eq(options(0)));
    let each = options(0).enumerate().filter(|_| are_few);
    let mut columns: Vec<_> = each
        .map(|(place, option)| column(&short(option), Some(place)))
        .collect();
    if columns.is_empty() || layout::width(&keys) + layout::width(&columns) > PAGE_WIDTH {
        columns = vec![column("Its mean", None)];
    }
    layout::side_by_side(out, &keys, &[columns])?;
    if shown.len() < rules.len() {
        blank_line(out)?;
        out.paragraph(format_args!(
            "These are the first {} of {} rules; --all shows each.",
            shown.len(),
            grouped(rules.len())
        ))?;
    }
    Ok(())
}

/// One mean, or the lowest and the highest of several.
fn spread(means: &[&Exact], is_chance: bool, wants_fraction: bool) -> String {
    let floats = means.iter().map(|mean| mean.to_f64());
    let (lowest, highest) = (
        floats.clone().fold(f64::MAX, f64::min),
        floats.fold(f64::MIN, f64::max),
    );
    // A choice within a condition can be among numbers that are no chances.
    let is_chance = is_chance && 0.0 <= lowest && highest <= 1.0;
    match is_chance {
        _ if lowest == highest => Mean::Counted {
            mean: means[0].clone(),
            wants_fraction,
        }
        .cell(is_chance),
        true => format!(
            "{} to {}%",
            significant(100.0 * lowest, 3),
            significant(100.0 * highest, 3)
        ),
        false => format!("{} to {}", significant(lowest, 4), significant(highest, 4)),
    }
}

/// Writes a line of CSV for each option of each decision.
pub(super) fn write_csv(
    session: &mut Session,
    programs: &[Program],
    report: &DistReport,
) -> Result<()> {
    let choices = || {
        (report.distributions.iter())
            .flat_map(|row| row.policy.iter().flatten().map(move |choice| (row, choice)))
    };
    let mut names: Vec<&String> = Vec::new();
    for name in choices().flat_map(|(_, choice)| &choice.names) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let known: Vec<_> = names.iter().map(|name| format!("known_{name}")).collect();
    let usual = [
        "expression",
        "choice",
        "decision",
        "option",
        "taken",
        "mean_fraction",
        "mean_decimal",
    ];
    let usual: Vec<&str> = usual
        .into_iter()
        .chain(known.iter().map(String::as_str))
        .collect();
    let (extra, names) = (&ExtraColumns::of(programs, &usual), &names);
    let lines = choices().flat_map(|(row, choice)| {
        (1..)
            .zip(&choice.decisions)
            .flat_map(move |(number, decision)| {
                decision
                    .options
                    .iter()
                    .enumerate()
                    .map(move |(place, option)| {
                        let mean = json!(option.mean);
                        let mut cells = vec![
                            json!(row.expression),
                            json!(choice.choice),
                            json!(number),
                            json!(option.option),
                            json!(place == decision.taken),
                            mean["fraction"].clone(),
                            mean["decimal"].clone(),
                        ];
                        cells.extend(names.iter().map(|&wanted| {
                            let found = decision.known.0.iter().find(|(name, _)| name == wanted);
                            json!(found.map(|(_, value)| value.to_string()))
                        }));
                        extra.row(cells, &row.figures.expression, None)
                    })
            })
    });
    session.report_rows(report, &extra.after(&usual), lines, |_| Ok(()))
}
