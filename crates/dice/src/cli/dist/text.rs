//! Which tables a report gets as text.

use std::io;

use heptad_common::cli::{Out, Table};
use heptad_common::text::grouped;
use heptad_dice::Answer;
use heptad_dice::report::wording::{MAX_SAID, range, shortened};
use heptad_dice::report::{Counted, DistReport};

use super::{Arguments, table};
use crate::cli::layout::{self, Cells};
use crate::cli::summary;
use crate::cli::wording::{blank_line, headline, introduce};

/// A roll with a longer title heads its column with a number.
const MAX_HEADING_LENGTH: usize = 14;
/// The room for a title beside the statistics.
const MAX_TITLE_LENGTH: usize = 30;
/// The outcomes of more rolls than this are listed only on request.
const MAX_SIDE_BY_SIDE: usize = 12;
const STATISTICS: [&str; 4] = ["Mean", "Standard deviation", "Median", "Range"];
const ALL_LISTS_MORE: &str = "--all lists the outcomes of each row.";

type Row<'a> = (&'a Counted, &'a Answer);

pub(super) fn write(out: &mut Out, report: &DistReport, arguments: &Arguments) -> io::Result<()> {
    introduce(out, &report.summary, &report.readings)?;
    for part in report.parts() {
        let rows: Vec<Row> = part
            .iter()
            .filter_map(|row| Some((row, row.answer.as_ref()?)))
            .collect();
        match rows[..] {
            _ if part[0].figures.expression.program().is_table() => {
                write_rows(out, part, &rows, arguments)?
            }
            [only] => write_one(out, only, arguments)?,
            _ => write_several(out, &rows, arguments)?,
        }
    }
    Ok(())
}

/// A line for each row of a sweep or a list of `show`s, and on request the outcomes of each.
fn write_rows(
    out: &mut Out,
    part: &[Counted],
    rows: &[Row],
    arguments: &Arguments,
) -> io::Result<()> {
    summary::write_table(
        out,
        &part.iter().map(|row| &row.figures).collect::<Vec<_>>(),
    )?;
    if part.iter().all(|row| row.figures.are_chances) {
        return Ok(());
    }
    if !arguments.all {
        blank_line(out)?;
        return out.paragraph(ALL_LISTS_MORE);
    }
    write_tallies(out, rows, arguments)?;
    let numbers = rows
        .iter()
        .filter(|(row, _)| row.mean.is_some() && !row.is_question);
    let numbers: Vec<_> = numbers
        .map(|(row, answer)| (row.title.clone(), *answer))
        .collect();
    // A few at a time, since each gets a cell for every value that any of them has.
    numbers
        .chunks(3)
        .try_for_each(|few| table::write(out, few, arguments))
}

fn write_tallies(out: &mut Out, rows: &[Row], arguments: &Arguments) -> io::Result<()> {
    for (row, answer) in rows.iter().filter(|(row, _)| row.symbol_means.is_some()) {
        blank_line(out)?;
        headline(out, &format!("{}:", row.title))?;
        table::write_tally(out, &row.figures, answer, arguments)?;
    }
    Ok(())
}

fn write_one(out: &mut Out, (row, answer): Row, arguments: &Arguments) -> io::Result<()> {
    let figures = &row.figures;
    if row.symbol_means.is_some() {
        if !figures.are_chances {
            let means = figures.means.iter();
            let (headings, cells): (Vec<_>, Vec<_>) = means
                .map(|(symbol, mean)| (figures.heading(symbol.as_deref()), mean.cell(false)))
                .unzip();
            blank_line(out)?;
            out.table(&Table::facts(
                headings.iter().map(String::as_str).zip(cells),
            ))?;
        }
        return table::write_tally(out, figures, answer, arguments);
    }
    if row.is_question || row.mean.is_none() {
        return Ok(());
    }
    blank_line(out)?;
    out.table(&Table::facts(
        STATISTICS.into_iter().zip(statistics((row, answer))),
    ))?;
    table::write(out, &[("Chance".to_owned(), answer)], arguments)
}

/// Rolls side by side.
fn write_several(out: &mut Out, rows: &[Row], arguments: &Arguments) -> io::Result<()> {
    write_tallies(out, rows, arguments)?;
    // One die that counts successes is only ever 0 or 1, yet it belongs beside two and three.
    let has_numbers = rows
        .iter()
        .any(|(row, _)| row.mean.is_some() && !row.is_question);
    let (numbers, chances): (Vec<Row>, Vec<Row>) = (rows.iter())
        .filter(|(row, _)| row.mean.is_some())
        .partition(|(row, _)| has_numbers && !row.figures.expression.is_question());
    if rows.len() > MAX_SAID && !chances.is_empty() {
        let titles = Cells::text("Result", chances.iter().map(|(row, _)| row.title.clone()));
        let cells = chances
            .iter()
            .map(|(row, _)| row.figures.means[0].1.cell(true));
        layout::side_by_side(out, &[titles], &[vec![Cells::numbers("Chance", cells)]])?;
    }
    if numbers.is_empty() {
        return Ok(());
    }
    let are_short = numbers
        .iter()
        .all(|(row, _)| row.title.chars().count() <= MAX_HEADING_LENGTH);
    let (mut titles, mut headed) = (Vec::new(), Vec::new());
    for (place, (row, answer)) in (1..).zip(&numbers) {
        let (title, heading) = match are_short {
            true => (row.title.clone(), row.title.clone()),
            false => (format!("#{place}: {}", row.title), format!("#{place}")),
        };
        titles.push(shortened(&title, MAX_TITLE_LENGTH));
        headed.push((heading, *answer));
    }
    let cells: Vec<_> = numbers.iter().map(|&row| statistics(row)).collect();
    let column = |(place, heading): (usize, &str)| {
        vec![Cells::numbers(
            heading,
            cells.iter().map(|row| row[place].clone()),
        )]
    };
    let columns: Vec<_> = STATISTICS.into_iter().enumerate().map(column).collect();
    layout::side_by_side(out, &[Cells::text("Roll", titles)], &columns)?;
    if headed.len() > MAX_SIDE_BY_SIDE && !arguments.all {
        blank_line(out)?;
        return out.paragraph(ALL_LISTS_MORE);
    }
    headed
        .chunks(MAX_SIDE_BY_SIDE)
        .try_for_each(|few| table::write(out, few, arguments))
}

/// The cells under [`STATISTICS`], for a number.
fn statistics((row, answer): Row) -> Vec<String> {
    let range = match answer.ends() {
        (Some(lowest), Some(highest)) => range(lowest, highest),
        (Some(lowest), None) => format!("{} and up, without end", grouped(lowest)),
        (None, Some(highest)) => format!("{} and down, without end", grouped(highest)),
        (None, None) => "without end".to_owned(),
    };
    let details = row.figures.details.iter().map(|(_, cell)| cell.clone());
    [row.figures.means[0].1.cell(false)]
        .into_iter()
        .chain(details)
        .chain([range])
        .collect()
}
