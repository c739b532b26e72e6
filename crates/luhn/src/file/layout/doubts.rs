//! Why a table whose checked numbers all pass may still hold bad ones, and the flags that settle it.

use heptad_common::text::{grouped, listed};
use heptad_common::{Diagnostic, Hint};

use super::cell::Shape;
use super::columns::Columns;
use super::likeness::Likeness;
use crate::Checker;
use crate::file::read::row::Row;
use crate::number::checker::{EXCEL_DIGITS, zero_tail};

/// So many digits are all zeros by chance once in 1,000 times.
const MIN_ZEROS: usize = 3;
const MAX_NAMED: usize = 10;

/// Of the `rivals`: unchecked columns that hold what may be such numbers.
pub(super) fn of_columns(
    columns: &Columns,
    checked: &[usize],
    rivals: &[usize],
) -> Option<Diagnostic> {
    let is_cut = |&column: &usize| columns.count(column, |cell| cell.shape == Shape::Cut) > 0;
    let what = match rivals.iter().all(is_cut) {
        true => "numbers that Excel has cut short",
        false => "what may be such numbers too",
    };
    let verb = if rivals.len() == 1 { "holds" } else { "hold" };
    let message = format!(
        "{}, but {verb} {what}",
        left_out(columns, rivals, "not checked")?
    );
    Some(choose_columns(message, checked, rivals))
}

/// `column 2 ('Card') is …`, or the same of several. `None` if there is none.
pub(super) fn left_out(columns: &Columns, which: &[usize], how: &str) -> Option<String> {
    let (named, more) = which.split_at(which.len().min(MAX_NAMED));
    let names = named
        .iter()
        .map(|&column| columns.describe(column).to_string());
    let more = (!more.is_empty()).then(|| format!("{} more", grouped(more.len())));
    let names = listed(names.chain(more), "and");
    match which.len() {
        0 => None,
        1 => Some(format!("column {names} is {how}")),
        _ => Some(format!("columns {names} are {how}")),
    }
}

/// Of such a number that turned up in an unchecked column.
pub(crate) fn of_stray(line: u64, column: usize, checked: &[usize]) -> Diagnostic {
    let message = format!(
        "column {} is not checked, but holds such a number on line {line}",
        column + 1
    );
    choose_columns(message, checked, &[column])
}

fn choose_columns(message: String, checked: &[usize], others: &[usize]) -> Diagnostic {
    let mut all = [checked, others].concat();
    all.sort_unstable();
    let hint = |why, columns: &[usize]| Hint::args(why, ["--column", &numbered(columns)]);
    (Diagnostic::new(message).flag("--column"))
        .hint(hint("to check every such column", &all))
        .hint(hint("to leave the rest out", checked))
}

/// Places from 0 as the value of a flag, such as `2,3`.
pub(super) fn numbered(places: &[usize]) -> String {
    let numbers = places.iter().map(|place| (place + 1).to_string());
    numbers.collect::<Vec<_>>().join(",")
}

/// Of a row above the data that may be data itself.
pub(super) fn of_rows_above(
    columns: &Columns,
    checked: &[usize],
    likeness: &Likeness,
) -> Option<Diagnostic> {
    let (rows, header) = (&columns.sample.rows, &columns.header);
    let first_data = columns.data().first()?;
    let is_record = |row: &Row| {
        likeness.is_in_row(row)
            || (row.filled_cells() >= first_data.filled_cells()
                && checked
                    .iter()
                    .any(|&column| likeness.is_begun_in(row, column)))
    };
    let above = &rows[..header.places.end];
    let (message, other_line) = match (above.iter().position(is_record), header.rival) {
        (Some(place), rival) => (
            format!(
                "line {} is taken for a title or the header, so the number in it is not checked",
                rows[place].line
            ),
            rival
                .filter(|&rival| rival < place)
                .map_or(rows[place].line - 1, |rival| rows[rival].line),
        ),
        (None, Some(rival)) => (
            format!(
                "line {} is taken for the header, so the lines above it are not checked",
                rows[header.places.start].line
            ),
            rows[rival].line,
        ),
        (None, None) => return None,
    };
    let hint = |line: u64| {
        let why = format!("to check from line {}", line + 1);
        Hint::args(why, ["--header-line", &line.to_string()])
    };
    let doubt = Diagnostic::new(message).flag("--header-line");
    Some(doubt.hint(hint(other_line)).hint(hint(above.last()?.line)))
}

/// Of a row with a quoted cell that seems to hold further rows. Two stray quotes do that.
///
/// Either a line in the cell has both a delimiter and such a number, or its lines have just the
/// delimiters that rows would have between two quotes in this column.
pub(crate) fn of_quotes(row: &Row, delimiter: u8, likeness: &Likeness) -> Option<Diagnostic> {
    let hides_rows = |column: usize| {
        let lines = row.bytes(column).split(|byte| b"\r\n".contains(byte));
        let lines: Vec<&[u8]> = lines.filter(|line| !line.is_empty()).collect();
        let as_row = |line: &&[u8]| {
            let mut inner = Row::default();
            (line.split(|&byte| byte == delimiter)).for_each(|cell| inner.push(cell));
            inner
        };
        let inner: Vec<Row> = lines.iter().map(as_row).collect();
        let [first, middle @ .., last] = &inner[..] else {
            return false;
        };
        let is_prose = (row.bytes(column).windows(2)).any(|pair| pair == [delimiter, b' ']);
        let has_widths_of_rows = row.width() > 1
            && (first.width(), last.width()) == (row.width() - column, column + 1)
            && middle.iter().all(|inner| inner.width() == row.width());
        (has_widths_of_rows && !is_prose)
            || (inner.iter()).any(|inner| inner.width() > 1 && likeness.is_in_row(inner))
    };
    let hint = |why, value| Hint::args(why, ["--multiline-cells", value]);
    (0..row.width()).any(hides_rows).then(|| {
        let message = format!(
            "a quote in the row on line {} spans what look like further, unchecked rows",
            row.line
        );
        (Diagnostic::new(message).flag("--multiline-cells"))
            .hint(hint("if each line is a row", "no"))
            .hint(hint("if cells go on over lines", "yes"))
    })
}

/// A column in which all the numbers that are too long for Excel end in zeros.
pub(super) struct Zeroed {
    pub(super) warning: String,
    /// Whether half or more fail, so that the rest pass by chance.
    pub(super) mostly_fails: bool,
}

impl Zeroed {
    pub(super) fn find(columns: &Columns, column: usize, checker: &Checker) -> Option<Self> {
        let sample = &columns.sample;
        let (mut all, mut passing, mut zeros, mut number) = (0, 0, 0, String::new());
        for (row, cell) in sample.rows.iter().zip(sample.column(column, 0)) {
            let is_read =
                cell.shape == Shape::Long && checker.read(&row.cell(column), &mut number).is_ok();
            // Excel would have dropped a leading zero, so such a number was kept as text.
            if is_read && number.len() > EXCEL_DIGITS && !number.starts_with('0') {
                zeros += zero_tail(&number)?;
                (all, passing) = (all + 1, passing + usize::from(cell.passes));
            }
        }
        (all > 1 && zeros >= MIN_ZEROS).then(|| Self {
            warning: format!(
                "every long number in column {} has only zeros after its fifteenth digit, which is \
                 how Excel damages them; export them again from their source, as Text",
                columns.describe(column)
            ),
            mostly_fails: 2 * passing <= all,
        })
    }
}
