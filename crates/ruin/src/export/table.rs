//! An export as rows of cells: its separator, its titles, its header and its data.

use std::fmt;

use heptad_common::Diagnostic;
use heptad_common::text::{grouped, quoted};

use super::amount::Amount;
use super::fault;

/// Titles and the header are sought in this many rows.
const TOP_ROWS: usize = 50;
/// The separator is judged from this many lines.
const SAMPLE_LINES: usize = 1000;
/// It parts nothing, so that each line is one cell. Text with this byte has been refused.
const NO_SEPARATOR: u8 = 0;

/// A line with some cell that is not empty.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) line: u64,
    cells: csv::StringRecord,
}

/// Some text of a row, to name in a message.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) line: u64,
    pub(super) text: &'a str,
}

#[derive(Debug)]
pub(super) struct Table {
    rows: Vec<Row>,
    /// The index of the first row of data.
    start: usize,
    /// The index of the header, which is above that.
    header: Option<usize>,
    pub(super) is_split_at_commas: bool,
}

impl Row {
    /// A cell beyond the row's end is empty.
    pub(super) fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default();
        // A comma at the end is what a spreadsheet leaves of an empty column.
        let cell = cell.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
        // A quote after a space, as in `a, "b"`, is no quote to a CSV reader.
        (cell.trim_start()).trim_matches('"')
    }

    pub(super) fn place(&self, column: usize) -> Place<'_> {
        Place {
            line: self.line,
            text: self.cell(column),
        }
    }

    /// The cells that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        let cells = (0..self.width()).map(|column| self.cell(column));
        cells.filter(|cell| !cell.is_empty())
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn has_digit(&self) -> bool {
        has_digit(self.cells.as_slice())
    }

    /// Whether some cell has two numbers that make no amount, as `2024-01-02` and `10:30` do.
    pub(super) fn is_dated(&self) -> bool {
        self.filled().any(|cell| {
            let mut numbers = cell
                .split(|c: char| !c.is_ascii_digit())
                .filter(|it| !it.is_empty());
            numbers.nth(1).is_some() && Amount::of(cell).is_none()
        })
    }

    fn has_amount(&self) -> bool {
        self.filled().any(|cell| Amount::of(cell).is_some())
    }
}

impl Table {
    /// A row near the top that has the `wanted` heading is the header, whatever stands above it.
    pub(super) fn read(text: &str, wanted: Option<&str>) -> Result<Self, Diagnostic> {
        let text = (text.trim_start_matches('\u{feff}'))
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let (separator, body) = match declared_separator(&text) {
            // The line's end stays, so that the others keep their numbers.
            Some(separator) => (separator, &text[text.find('\n').unwrap_or(text.len())..]),
            None => (likely_separator(&text), text.as_str()),
        };
        let rows = rows(body, separator);
        let open_quote = rows
            .last()
            .filter(|row| row.cells.as_slice().contains('\n'));
        if let Some(row) = open_quote.filter(|_| body.matches('"').count() % 2 == 1) {
            return Err(fault(format!(
                "a quote in line {} is never closed",
                grouped(row.line)
            )));
        }
        let first_amount = first_data_row(&rows, wanted);
        let width = rows.get(first_amount).map_or(1, |row| row.filled().count());
        let names = |index: &usize| rows[*index].filled().filter(|cell| is_name(cell)).count();
        let header = (0..first_amount).filter(|index| names(index) > 0);
        let header = header.max_by_key(|index| names(index).min(width));
        // A line of dashes or of units may follow the header. A botched result is data, to be refused.
        let is_data = |row: &Row| row.has_digit() || row.filled().any(is_missing_value);
        let start = (header.map_or(0, |header| header + 1)..first_amount)
            .find(|&index| is_data(&rows[index]))
            .unwrap_or(first_amount);
        Ok(Self {
            rows,
            start,
            header,
            is_split_at_commas: separator == b',',
        })
    }

    pub(super) fn header(&self) -> Option<&Row> {
        self.header.map(|index| &self.rows[index])
    }

    /// The header and the titles.
    pub(super) fn above(&self) -> &[Row] {
        &self.rows[..self.start]
    }

    pub(super) fn data(&self) -> &[Row] {
        &self.rows[self.start..]
    }

    pub(super) fn row_of(&self, place: &Place<'_>) -> &Row {
        &self.rows[self.rows.partition_point(|row| row.line < place.line)]
    }

    pub(super) fn heading(&self, column: usize) -> Option<&str> {
        let heading = self.header().map(|header| header.cell(column));
        heading.filter(|heading| !heading.is_empty())
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(Row::width).max().unwrap_or(0)
    }

    /// The columns in which at least half of the filled cells are amounts.
    pub(super) fn columns_of_numbers(&self) -> Vec<usize> {
        // What spills past the header at a comma is part of an amount, and is refused later.
        let header = self.header().filter(|_| self.is_split_at_commas);
        let mut counts = vec![(0, 0); header.map_or(self.width(), Row::width)];
        for row in self.data() {
            for (column, (filled, amounts)) in counts.iter_mut().enumerate().take(row.width()) {
                *filled += usize::from(!row.cell(column).is_empty());
                *amounts += usize::from(Amount::of(row.cell(column)).is_some());
            }
        }
        let is_numeric = |&column: &usize| (1..=2 * counts[column].1).contains(&counts[column].0);
        (0..counts.len()).filter(is_numeric).collect()
    }
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Whether a cell could be a heading, as `P&L 2024` and `bb/100` could. `-5OO`, `about 12.50` and
/// `n/a` are botched results.
fn is_name(cell: &str) -> bool {
    let is_word = |word: &str| word.chars().count() > 2 && !has_digit(word);
    let first = cell.chars().find(|c| c.is_alphanumeric());
    let begins_as_number = first.is_some_and(char::is_numeric)
        && (!cell.starts_with(char::is_numeric) || !cell.split(' ').any(is_word));
    let is_money = |word: &str| {
        !word.trim_matches(['(', ')']).chars().all(char::is_numeric) && Amount::of(word).is_some()
    };
    let is_rule = cell.chars().all(|c| "-=_: ".contains(c));
    !(is_rule || begins_as_number || cell.split(' ').any(is_money) || is_missing_value(cell))
}

/// What spreadsheets and scripts write for a number that they lack.
fn is_missing_value(cell: &str) -> bool {
    const WORDS: [&str; 7] = ["nan", "n/a", "na", "null", "none", "inf", "infinity"];
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    is_error || WORDS.contains(&cell.trim_start_matches(['#', '-']).to_lowercase().as_str())
}

/// Excel's first line, `sep=;`.
fn declared_separator(text: &str) -> Option<u8> {
    let first = text.lines().next()?.trim_matches(['"', ' ']);
    match first.to_ascii_lowercase().strip_prefix("sep=")?.as_bytes() {
        [separator, ..] if separator.is_ascii() => Some(*separator),
        _ => None,
    }
}

/// The first of tab, semicolon, bar and comma that parts most of the lines with a digit in them.
fn likely_separator(text: &str) -> u8 {
    let end = text.match_indices('\n').nth(SAMPLE_LINES);
    let sample = &text[..end.map_or(text.len(), |(end, _)| end)];
    let parts_most = |separator: &u8| {
        let mut rows = rows(sample, *separator);
        rows.retain(Row::has_digit);
        2 * rows.iter().filter(|row| row.width() > 1).count() >= rows.len().max(1)
    };
    match b"\t;|,".iter().copied().find(parts_most) {
        Some(b',') if commas_are_in_numbers(sample) => NO_SEPARATOR,
        separator => separator.unwrap_or(NO_SEPARATOR),
    }
}

/// Whether `-50,1` and `1,250.50` are single amounts: every line with a comma reads as one, and
/// the heading above them has no comma.
fn commas_are_in_numbers(sample: &str) -> bool {
    let lines = rows(sample, NO_SEPARATOR);
    lines.iter().position(Row::has_amount).is_some_and(|first| {
        let mut lines = lines[first.saturating_sub(1)..].iter();
        lines.all(|line| line.has_amount() || !line.cell(0).contains(','))
    })
}

fn rows(text: &str, separator: u8) -> Vec<Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Valid UTF-8 in memory, read with no rule on widths, can bring no error.
    let rows = reader.into_records().flatten().filter_map(|cells| {
        // A record's position is before any empty lines that lead up to it.
        let position = cells.position()?;
        let rest = text.get(usize::try_from(position.byte()).ok()?..)?;
        let line = position.line() + (rest.len() - rest.trim_start_matches('\n').len()) as u64;
        Some(Row { line, cells })
    });
    // Text that was copied from a chat may come between fences.
    let has_text = |row: &Row| {
        row.filled()
            .next()
            .is_some_and(|cell| !cell.starts_with("```"))
    };
    rows.filter(has_text).collect()
}

/// Whether two headings differ only in case and spacing.
pub(super) fn is_same_heading(first: &str, second: &str) -> bool {
    let plain = |text: &str| Vec::from_iter(text.to_lowercase().split_whitespace()).join(" ");
    plain(first) == plain(second)
}

/// The first row with an amount, unless that is a title such as `Account,12345`. It is one if a
/// full row of names is below it: a wider one, one after an empty line, or one above the first date.
fn first_data_row(rows: &[Row], wanted: Option<&str>) -> usize {
    let filled = |row: &Row| row.filled().count();
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let full = top.iter().map(filled).max().unwrap_or(0).max(2);
    let named = wanted.and_then(|wanted| {
        let has_heading = |row: &Row| row.filled().any(|cell| is_same_heading(cell, wanted));
        top.iter()
            .position(|row| has_heading(row) && !row.has_amount())
    });
    let names = (top.iter()).position(|row| filled(row) == full && row.filled().all(is_name));
    let is_header = |&index: &usize| {
        let follows_gap = index > 0 && rows[index].line > rows[index - 1].line + 1;
        let begins_dates = rows.iter().position(Row::is_dated) == Some(index + 1);
        let is_title =
            |row: &Row| follows_gap || begins_dates || filled(row) < full || !row.has_amount();
        // A title may give one total, but several losses are the results of an earlier table.
        let is_loss = |cell: &str| Amount::of(cell).is_some_and(|amount| amount.is_loss());
        let losses = rows[..index].iter().filter(|row| row.filled().any(is_loss));
        losses.count() <= 1 && rows[..index].iter().all(is_title)
    };
    (named.or(names.filter(is_header)).unwrap_or(0)..rows.len())
        .find(|&index| rows[index].has_amount())
        .unwrap_or(rows.len())
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, text) = (grouped(self.line), quoted(self.text));
        write!(formatter, "line {line} ({text})")
    }
}
