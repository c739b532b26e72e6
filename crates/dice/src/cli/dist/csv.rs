//! Odds as lines of CSV.

use std::io;

use anyhow::Result;
use heptad_common::cli::{Out, Session};
use heptad_dice::report::{Counted, DistReport};
use heptad_dice::{Answer, BigUint, Program};
use serde_json::{Value, json};

use crate::cli::columns::ExtraColumns;

const COLUMNS: [&str; 7] = [
    "expression",
    "value",
    "ways",
    "total",
    "probability",
    "at_least",
    "at_most",
];

/// Writes the report, whose CSV has a line for each outcome.
pub(super) fn write(
    session: &mut Session,
    programs: &[Program],
    report: &DistReport,
    text: impl FnOnce(&mut Out) -> io::Result<()>,
) -> Result<()> {
    let extra = &ExtraColumns::of(programs, &COLUMNS);
    let rows = report
        .distributions
        .iter()
        .filter_map(|row| Some((row, row.answer.as_ref()?)));
    let lines = rows.flat_map(|(row, answer)| {
        let (total, expression) = (as_text(answer.total()), &row.figures.expression);
        let listed = answer.listing().map(move |line| {
            let cells = vec![
                json!(row.expression),
                json!(line.value),
                as_text(line.ways),
                total.clone(),
                json!(line.probability),
                json!(line.at_least),
                json!(line.at_most),
            ];
            extra.row(cells, expression, line.symbols)
        });
        listed.chain(rest(row, answer).map(|cells| extra.row(cells, expression, None)))
    });
    session.report_rows(report, &extra.after(&COLUMNS), lines, text)
}

fn as_text(count: Option<&BigUint>) -> Value {
    json!(count.map(ToString::to_string))
}

/// The line for what an endless result does not list.
fn rest(row: &Counted, answer: &Answer) -> Option<Vec<Value>> {
    let probability = json!(answer.more()?.to_f64());
    let listed: BigUint = answer.outcomes().filter_map(|line| line.ways).sum();
    Some(vec![
        json!(row.expression),
        json!("more"),
        as_text(answer.total().map(|total| total - listed).as_ref()),
        as_text(answer.total()),
        probability.clone(),
        probability,
        json!(1.0),
    ])
}
