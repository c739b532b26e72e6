//! What a cell looks like, for telling data from titles and headings.

use super::row::Row;
use crate::fault::Fault;
use crate::{Checker, Verdict};

/// The shortest kind of number, a SIN. No title or heading is expected to hold so many digits.
const LONG_NUMBER: usize = 9;
/// What people and programs write for a number that is not there.
const PLACEHOLDERS: [&str; 9] = [
    "n/a", "na", "nan", "nil", "none", "null", "missing", "unknown", "tbd",
];
/// A heading made of these alone is surely that of the numbers.
const HEADING_WORDS: [&str; 21] = [
    "account",
    "card",
    "cc",
    "code",
    "credit",
    "debit",
    "iccid",
    "id",
    "imei",
    "isin",
    "kartennummer",
    "no",
    "npi",
    "nr",
    "num",
    "number",
    "nummer",
    "pan",
    "payment",
    "sim",
    "sin",
];

/// From `Garbled` on, a cell was meant to be a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cell {
    Empty,
    Words,
    Date,
    Garbled,
    ExcelDamaged,
    Invalid,
    Valid,
}

pub(super) fn classify(row: &Row, column: usize, checker: &Checker) -> Cell {
    let text = row.cell(column);
    let count = |test: fn(char) -> bool| text.chars().filter(|&character| test(character)).count();
    let (digits, letters) = (count(char::is_numeric), count(char::is_alphabetic));
    match checker.assess(&text, &mut String::new()) {
        _ if has_date(&text) && !has_long_number(&text) => Cell::Date,
        Ok(()) => Cell::Valid,
        _ if !row.is_filled(column) => Cell::Empty,
        Err(Fault::Scientific) => Cell::ExcelDamaged,
        Err(Fault::Masked) => Cell::Garbled,
        // Where letters are symbols, a heading reads as an invalid number too.
        Err(fault) if fault.verdict() == Verdict::Invalid && digits > 0 => Cell::Invalid,
        _ if letters == 0
            || digits > letters.max(5)
            || has_long_number(&text)
            || is_placeholder(&text) =>
        {
            Cell::Garbled
        }
        _ => Cell::Words,
    }
}

/// The runs of digits.
pub(super) fn groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_numeric())
        .filter(|group| !group.is_empty())
}

fn has_date(text: &str) -> bool {
    let is_year =
        |group: &str| group.len() == 4 && (group.starts_with("19") || group.starts_with("20"));
    groups(text).collect::<Vec<_>>().windows(3).any(|parts| {
        parts[1].len() <= 2
            && ((is_year(parts[0]) && parts[2].len() <= 2)
                || (parts[0].len() <= 2 && is_year(parts[2])))
    })
}

/// Dates and times come in ones and twos, but for the year, so those do not count.
pub(super) fn has_long_number(text: &str) -> bool {
    let lengths = groups(text).map(|group| group.chars().count());
    lengths.filter(|&length| length > 2).sum::<usize>() >= LONG_NUMBER
}

fn is_placeholder(text: &str) -> bool {
    let text = text.trim();
    let is_spreadsheet_error = text.starts_with('#') && text.ends_with(['!', '?']);
    is_spreadsheet_error
        || PLACEHOLDERS
            .iter()
            .any(|word| text.trim_start_matches('#').eq_ignore_ascii_case(word))
}

pub(super) fn is_sure_heading(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let mut words = text
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| !word.is_empty());
    !text.starts_with("no ")
        && words.all(|word| HEADING_WORDS.contains(&word.trim_end_matches('s')))
}
