//! Checking one cell, and what a cell looks like, for telling data from titles and headings.

use crate::file::read::row::Row;
use crate::number::fault::Fault;
use crate::{Checker, Kind, Verdict};

/// Years, amounts and counts are shorter, and pass by luck one time in ten.
pub(crate) const MIN_LONG: usize = 8;
/// So many digits without a gap are a number by themselves.
const MIN_WHOLE: usize = 15;
/// What people and programs write for a number that is not there.
const PLACEHOLDERS: [&str; 9] = [
    "n/a", "na", "nan", "nil", "none", "null", "missing", "unknown", "tbd",
];

/// From `Garbled` on, a cell was meant to be a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    #[default]
    Empty,
    Words,
    /// Words and then a date or a long number, as in a title.
    Caption,
    Date,
    Placeholder,
    Garbled,
    Short,
    Long,
    /// A long number that Excel has cut short.
    Cut,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cell {
    pub(crate) shape: Shape,
    pub(crate) digits: usize,
    pub(crate) passes: bool,
    /// Whether it has the kind's length and prefix, or with no kind a card's.
    pub(crate) has_form: bool,
}

/// Checks a cell. `number` receives its symbols, as far as they could be read.
pub(crate) fn assess(
    row: &Row,
    column: usize,
    checker: &Checker,
    number: &mut String,
) -> Result<(), Fault> {
    let text = row.cell(column);
    let outcome = checker.assess(&text, number);
    row.flaw(column).map_or(Ok(()), Err)?;
    let is_read = outcome
        .err()
        .is_none_or(|fault| fault.verdict() == Verdict::Invalid);
    if is_read && text.len() > number.len() && holds_several(&text, number, checker) {
        return Err(Fault::SeveralNumbers);
    }
    outcome
}

/// Whether an unbroken run of 15 digits has more than a check digit beside it. Or, unless the whole
/// has the kind's form, whether a gap has 9 digits on either side or two unbroken runs have 8.
pub(crate) fn holds_several(text: &str, number: &str, checker: &Checker) -> bool {
    // An ICCID is printed in halves.
    let is_one =
        checker.length.is_some() || checker.alphabet.is_some() || has_form(number, Kind::Iccid);
    if is_one || number.len() <= MIN_WHOLE {
        return false;
    }
    let (mut before, mut long_runs, mut has_halves) = (0, 0, false);
    for run in groups(text).map(|group| group.chars().count()) {
        if run >= MIN_WHOLE && (before > 0 || number.len() > run + 1) {
            return true;
        }
        has_halves |= before > MIN_LONG && number.len() > before + MIN_LONG;
        (before, long_runs) = (before + run, long_runs + usize::from(run >= MIN_LONG));
    }
    (has_halves || long_runs > 1) && (checker.kind == Kind::Any || !has_form(number, checker.kind))
}

pub(crate) fn has_form(number: &str, kind: Kind) -> bool {
    let kind = if kind == Kind::Any { Kind::Card } else { kind };
    number.len() >= MIN_LONG && kind.check_form(number.as_bytes()).is_ok()
}

pub(crate) fn classify(row: &Row, column: usize, checker: &Checker) -> Cell {
    if !row.is_filled(column) {
        return Cell::default();
    }
    let (text, mut number) = (row.cell(column), String::new());
    let whole = text.trim_end().strip_suffix(".0").unwrap_or(&text);
    let count = |test: fn(char) -> bool| whole.chars().filter(|&character| test(character)).count();
    let (digits, letters) = (count(char::is_numeric), count(char::is_alphabetic));
    let fault = assess(row, column, checker, &mut number).err();
    let is_read = fault.is_none_or(|fault| fault.verdict() == Verdict::Invalid);
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let starts_with_word =
        first_word.chars().count() >= 3 && !first_word.contains(char::is_numeric) && letters >= 3;
    let (date, is_long) = (date_place(&text), has_long_number(&text));
    let length = |length: usize| {
        if length < MIN_LONG {
            Shape::Short
        } else {
            Shape::Long
        }
    };
    let shape = match fault {
        Some(Fault::Masked | Fault::Formula) => Shape::Garbled,
        Some(_) if starts_with_word && (date.is_some() || is_long) => Shape::Caption,
        _ if date.is_some_and(|place| place == 0 || !is_long) => Shape::Date,
        // Hexadecimal codes such as 3e12 are no damage.
        Some(Fault::Scientific) if digits > 4 || text.contains(['.', ',', '+']) => Shape::Cut,
        Some(Fault::Quantity(_) | Fault::SeveralNumbers | Fault::TooShort) => length(digits),
        // Where letters are symbols, words read as invalid numbers too.
        _ if fault.is_none() || (is_read && digits > 0 && 2 * digits >= letters) => {
            length(number.len())
        }
        _ if digits + letters == 0 || is_placeholder(&text) => Shape::Placeholder,
        _ if letters == 0 || digits > letters.max(5) || is_long => Shape::Garbled,
        _ => Shape::Words,
    };
    Cell {
        shape,
        digits,
        passes: fault.is_none() && shape != Shape::Date,
        has_form: shape == Shape::Long
            && is_read
            && checker.alphabet.is_none()
            && has_form(&number, checker.kind),
    }
}

/// The runs of digits.
pub(crate) fn groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_numeric())
        .filter(|group| !group.is_empty())
}

/// The first run of digits at which a date starts.
fn date_place(text: &str) -> Option<usize> {
    let is_year =
        |group: &str| group.len() == 4 && (group.starts_with("19") || group.starts_with("20"));
    groups(text)
        .collect::<Vec<_>>()
        .windows(3)
        .position(|parts| {
            parts[1].len() <= 2
                && ((is_year(parts[0]) && parts[2].len() <= 2)
                    || (parts[0].len() <= 2 && is_year(parts[2])))
        })
}

/// Dates and times come in ones and twos, but for the year, so those do not count.
pub(crate) fn has_long_number(text: &str) -> bool {
    let lengths = groups(text).map(|group| group.chars().count());
    lengths.filter(|&length| length > 2).sum::<usize>() > MIN_LONG
}

fn is_placeholder(text: &str) -> bool {
    let text = text.trim();
    let is_spreadsheet_error = text.starts_with('#') && text.ends_with(['!', '?']);
    is_spreadsheet_error
        || PLACEHOLDERS
            .iter()
            .any(|word| text.trim_start_matches('#').eq_ignore_ascii_case(word))
}
