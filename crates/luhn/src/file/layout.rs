//! Finding the column, the header and the first row of data in a sample of rows.

use std::collections::BTreeMap;

use heptad_common::text::{counted, grouped, quoted};

use super::mask::masked;
use super::row::Row;
use crate::fault::Fault;
use crate::{Checker, Error, Verdict};

pub(super) const SAMPLE_ROWS: usize = 1000;
const MOST_COLUMNS_LISTED: usize = 50;
/// In a single column, only its words tell a heading from a title above it or a slip below it.
const HEADING_WORDS: [&str; 13] = [
    "card", "number", "no", "nr", "nummer", "pan", "id", "imei", "sin", "sim", "npi", "isin",
    "iccid",
];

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
    /// For a workbook, the sheet that is read, and then the others that have cells.
    pub sheets: Vec<String>,
}

/// What one cell of the sample is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Empty,
    Words,
    /// It was meant to be a number.
    Garbled,
    ExcelDamaged,
    Invalid,
    Valid,
}

fn classify(row: &Row, column: usize, checker: &Checker) -> Cell {
    let text = row.cell(column);
    let digits = text
        .chars()
        .filter(|character| character.is_numeric())
        .count();
    let mut words =
        text.split(|character: char| !character.is_alphabetic() || matches!(character, 'x' | 'X'));
    match checker.assess(&text, &mut String::new()) {
        Ok(()) => Cell::Valid,
        _ if !row.is_filled(column) => Cell::Empty,
        Err(Fault::Scientific) => Cell::ExcelDamaged,
        // Where letters are symbols, a heading reads as an invalid number.
        _ if digits == 0 => Cell::Words,
        Err(fault) if fault.verdict() == Verdict::Invalid => Cell::Invalid,
        Err(Fault::TooShort) => Cell::Garbled,
        _ if digits >= 2 && words.all(|word| word.chars().count() < 4) => Cell::Garbled,
        _ => Cell::Words,
    }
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
    let unclear =
        |reason: String| Error::UnclearColumn(reason + &listing(sample, &columns, checker));
    let number = wanted.and_then(|wanted| wanted.trim().parse::<usize>().ok());
    let (column, named_in) = match (wanted, number) {
        (_, Some(number @ 1..)) if number <= columns.len() => (number - 1, None),
        (Some(name), _) => find_heading(sample, name).ok_or_else(|| unclear(format!("there is no column {}; give --column one of these names or numbers:", quoted(name))))?,
        (None, _) => (find_column(&columns).map_err(|how_many| unclear(format!("most cells pass in {how_many}; choose one with --column NAME or --column NUMBER:")))?, None),
    };
    let header = named_in.or_else(|| find_header(sample, column, checker));
    // Without a header, a title is known by its lacking the cells of the rows below.
    let width = commonest(sample.iter().map(Row::width)).0;
    let is_title =
        |row: &&Row| row.width() == 1 && width > 1 && classify(row, 0, checker) == Cell::Words;
    let last_skipped = header.or(sample.iter().take_while(is_title).last());
    Ok(Layout {
        column: column + 1,
        heading: header.map(|header| masked_heading(header, column)),
        first_line: last_skipped.map_or(1, |row| row.line + 1),
        sheets: Vec::new(),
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

fn find_heading<'a>(sample: &'a [Row], name: &str) -> Option<(usize, Option<&'a Row>)> {
    let words = |text: &str| {
        text.to_lowercase()
            .split(|mark: char| mark.is_whitespace() || mark == '_')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let name = Some(words(name)).filter(|name| !name.is_empty())?;
    sample.iter().find_map(|row| {
        Some((
            (0..row.width()).find(|&column| words(&row.cell(column)) == name)?,
            Some(row),
        ))
    })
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
        (_, []) => Err("no column".to_owned()),
        (_, several) => Err(counted(several.len(), "column")),
    }
}

/// The header is the fullest row with words in the column, above the first real row of data.
fn find_header<'a>(sample: &'a [Row], column: usize, checker: &Checker) -> Option<&'a Row> {
    let usual_cells = commonest(sample.iter().map(Row::filled_cells)).0;
    let is_data = |row: &Row| match classify(row, column, checker) {
        Cell::Valid => true,
        cell => cell >= Cell::Garbled && row.filled_cells() >= usual_cells,
    };
    let first_data = sample.iter().position(is_data);
    let above = sample[..first_data.unwrap_or(sample.len())].iter();
    let candidates: Vec<&Row> = above
        .filter(|row| classify(row, column, checker) == Cell::Words)
        .collect();
    let fullest = candidates.iter().map(|row| row.filled_cells()).max()?;
    if fullest > 1 {
        return candidates
            .into_iter()
            .find(|row| row.filled_cells() == fullest);
    }
    let names_numbers = |row: &&&Row| {
        let heading = row.cell(column).to_lowercase();
        let mut words = heading.split(|character: char| !character.is_alphabetic());
        words.any(|word| {
            HEADING_WORDS.contains(&word) || HEADING_WORDS.contains(&word.trim_end_matches('s'))
        })
    };
    // An empty line sets a title apart.
    let after_gap = candidates
        .windows(2)
        .rfind(|pair| pair[1].line > pair[0].line + 1)
        .map(|pair| &pair[1]);
    let guessed = after_gap
        .or(candidates.first())
        .filter(|_| first_data.is_some());
    candidates.iter().rfind(names_numbers).or(guessed).copied()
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
