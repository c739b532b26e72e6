//! Finding the column, the header and the first row of data in a sample of rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use heptad_common::text::{grouped, quoted};

use super::cell::{Cell, classify, has_long_number, is_sure_heading};
use super::mask::masked;
use super::row::Row;

use crate::{Checker, Error};

pub(super) const SAMPLE_ROWS: usize = 1000;
const MOST_COLUMNS_LISTED: usize = 50;

/// Where the numbers of an export are.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The column, from 1.
    pub column: usize,
    /// Its heading, if there is a header.
    pub heading: Option<String>,
    /// The first line that is checked. Those before it are a title, the header or empty.
    pub first_line: u64,
    /// Sentences on what is left unchecked but may matter, such as other sheets.
    pub warnings: Vec<String>,
}

/// Each column's cells, leaving out the empty ones.
fn columns(sample: &[Row], checker: &Checker) -> Vec<Vec<Cell>> {
    let mut columns = vec![Vec::new(); sample.iter().map(Row::width).max().unwrap_or(1)];
    for row in sample {
        for column in (0..row.width()).filter(|&column| row.is_filled(column)) {
            columns[column].push(classify(row, column, checker));
        }
    }
    columns
}

fn count(cells: &[Cell], wanted: Cell) -> usize {
    cells.iter().filter(|&&cell| cell == wanted).count()
}

/// The commonest value, the largest on a tie, and how often it occurs.
fn commonest(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .unwrap_or_default()
}

/// How much sense a way of splitting makes: the valid numbers in its best column, plus the rows
/// that have the same several cells, or in a list the rows that are whole numbers.
pub(super) fn tidiness(sample: &[Row], is_table: bool, checker: &Checker) -> usize {
    // Within a cell a tab would be skipped like a space, and join two columns into one number.
    let rows: Vec<Row> = sample
        .iter()
        .filter(|row| is_table || !row.cell(0).trim().contains('\t'))
        .cloned()
        .collect();
    let columns = columns(&rows, checker);
    let regular = if is_table {
        commonest(rows.iter().map(Row::width).filter(|&width| width > 1)).1
    } else {
        columns[0]
            .iter()
            .filter(|&&cell| cell >= Cell::ExcelDamaged)
            .count()
    };
    regular
        + columns
            .iter()
            .map(|cells| count(cells, Cell::Valid))
            .max()
            .unwrap_or(0)
}

pub(super) fn find(
    sample: &[Row],
    checker: &Checker,
    wanted: Option<&str>,
) -> Result<Layout, Error> {
    let columns = columns(sample, checker);
    let unclear = |reason: String| {
        let listing = listing(sample, &columns, checker);
        Error::UnclearColumn(format!(
            "{reason}; choose one with --column NAME or --column NUMBER:{listing}"
        ))
    };
    let number = wanted.and_then(|wanted| wanted.trim().parse::<usize>().ok());
    let (column, named_in) = match (wanted, number) {
        (_, Some(number @ 1..)) if number <= columns.len() => (number - 1, None),
        (Some(name), _) => find_heading(sample, name).map_err(unclear)?,
        (None, _) => (find_column(&columns).map_err(unclear)?, None),
    };
    let header = named_in.or_else(|| find_header(sample, column, checker));
    // Without a header, a title is known by its lacking the cells of the rows below.
    let width = commonest(sample.iter().map(Row::width)).0;
    let is_title =
        |row: &&Row| row.width() == 1 && width > 1 && classify(row, 0, checker) < Cell::Garbled;
    let last_skipped = header.or(sample.iter().take_while(is_title).last());
    let is_damaged = |&other: &usize| {
        other != column
            && 2 * count(&columns[other], Cell::ExcelDamaged) > below_header(&columns[other]).len()
    };
    let damaged = (0..columns.len())
        .filter(is_damaged)
        .filter(|_| wanted.is_none());
    let warning = |other: usize| {
        format!(
            "column {} is not checked, but holds numbers that Excel has cut short",
            other + 1
        )
    };
    Ok(Layout {
        column: column + 1,
        heading: header.map(|header| masked_heading(header, column)),
        first_line: last_skipped.map_or(1, |row| row.line + 1),
        warnings: damaged.map(warning).collect(),
    })
}

fn masked_heading(header: &Row, column: usize) -> String {
    let heading = header.cell(column);
    let is_secret = heading
        .chars()
        .filter(|character| character.is_numeric())
        .count()
        > 4;
    if is_secret {
        masked(&heading)
    } else {
        heading.trim().to_owned()
    }
}

/// The column with this heading and the row that it stands in, or why there is none.
fn find_heading<'a>(sample: &'a [Row], name: &str) -> Result<(usize, Option<&'a Row>), String> {
    let words = |text: &str| {
        let lowered = text.to_lowercase().replace('_', " ");
        lowered.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let (wanted, name) = (words(name), quoted(name));
    for row in sample.iter().filter(|_| !wanted.is_empty()) {
        let mut matches = (0..row.width()).filter(|&column| words(&row.cell(column)) == wanted);
        match (matches.next(), matches.next()) {
            (Some(column), None) => return Ok((column, Some(row))),
            (Some(_), Some(_)) => return Err(format!("several columns are called {name}")),
            (None, _) => {}
        }
    }
    Err(format!("there is no column {name}"))
}

/// A column's cells without the title and the heading at its top.
fn below_header(cells: &[Cell]) -> &[Cell] {
    const MOST_TITLE_ROWS: usize = 20;
    let top = cells
        .iter()
        .take(MOST_TITLE_ROWS)
        .take_while(|&&cell| cell != Cell::Valid);
    let heading = cells[..top.count()]
        .iter()
        .rposition(|&cell| cell == Cell::Words);
    &cells[heading.map_or(0, |heading| heading + 1)..]
}

/// The one column that has cells, or else the one in which most of them pass.
fn find_column(columns: &[Vec<Cell>]) -> Result<usize, String> {
    let matching = |test: fn(&[Cell]) -> bool| {
        (0..columns.len())
            .filter(|&column| test(&columns[column]))
            .collect::<Vec<_>>()
    };
    let filled = matching(|cells| !cells.is_empty());
    let passing = matching(|cells| 2 * count(cells, Cell::Valid) > below_header(cells).len());
    match (&filled[..], &passing[..]) {
        ([], _) => Ok(0),
        (&[only], _) | (_, &[only]) => Ok(only),
        (_, []) => Err("most cells pass in no column".to_owned()),
        (_, several) => Err(format!("most cells pass in {} columns", several.len())),
    }
}

/// The likeliest heading above the first row that surely is data. What is left out unchecked
/// cannot be reported, so in doubt the earlier row is taken, or none.
fn find_header<'a>(sample: &'a [Row], column: usize, checker: &Checker) -> Option<&'a Row> {
    let usual_cells = commonest(sample.iter().map(Row::filled_cells)).0;
    // An index column has no heading.
    let has_index = sample.last()?.is_filled(0);
    let cells = |row: &Row| row.filled_cells() + usize::from(has_index && !row.is_filled(0));
    let is_surely_data = |row: &Row| {
        let has_number = |column| has_long_number(&row.cell(column));
        classify(row, column, checker) == Cell::Valid
            || has_number(column)
            || (cells(row) >= usual_cells && (0..row.width()).any(has_number))
    };
    let may_be_data = |row: &Row| {
        is_surely_data(row)
            || (classify(row, column, checker) >= Cell::Garbled && cells(row) >= usual_cells)
    };
    let first_likely_data = sample.iter().position(may_be_data).unwrap_or(0);

    let above = sample
        .iter()
        .enumerate()
        .take_while(|(_, row)| !is_surely_data(row));
    let candidates = above
        .filter(|(_, row)| classify(row, column, checker) == Cell::Words)
        .filter_map(|(place, row)| {
            let is_sure = is_sure_heading(&row.cell(column));
            let is_lone_title = cells(row) == 1 && usual_cells > 1;
            let follows_gap = place > 0 && row.line > sample[place - 1].line + 1;
            let likelihood = (
                !is_lone_title,
                is_sure,
                cells(row) >= usual_cells,
                follows_gap,
                Reverse(place),
            );
            (is_sure || place < first_likely_data || (place == 0 && cells(row) > 1))
                .then_some((likelihood, row))
        });
    candidates
        .max_by_key(|(likelihood, _)| *likelihood)
        .map(|(_, row)| row)
}

fn listing(sample: &[Row], columns: &[Vec<Cell>], checker: &Checker) -> String {
    let mut lines = String::new();
    let fullest = sample.iter().rev().max_by_key(|row| row.filled_cells());
    let is_words =
        |row: &&Row| (0..row.width()).all(|column| classify(row, column, checker) < Cell::Invalid);
    for (column, cells) in columns.iter().enumerate().take(MOST_COLUMNS_LISTED) {
        let heading = fullest
            .filter(is_words)
            .map(|header| format!(" {}", quoted(&masked_heading(header, column))));
        lines += &format!("\n  {}{}: ", column + 1, heading.unwrap_or_default());
        lines += &match (below_header(cells).len(), count(cells, Cell::ExcelDamaged)) {
            _ if count(cells, Cell::Words) == cells.len() => "no numbers".to_owned(),
            (0, _) => "none pass".to_owned(),
            (all, 0) => format!(
                "{} of {} pass",
                grouped(count(cells, Cell::Valid)),
                grouped(all)
            ),
            (all, damaged) => format!(
                "{} of {} were cut short by Excel; export them again as Text",
                grouped(damaged),
                grouped(all)
            ),
        };
    }
    if columns.len() > MOST_COLUMNS_LISTED {
        lines += &format!(
            "\n  and {} more",
            grouped(columns.len() - MOST_COLUMNS_LISTED)
        );
    }
    lines
}
