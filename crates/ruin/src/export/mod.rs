//! A player's own results, as a broker, a tracker or a spreadsheet exports them.
//!
//! [`table`] finds the rows and the header, [`column`] picks a column and its cells, [`summary`] tells
//! which rows are no bets, and [`amount`] reads each cell. What could be read in two ways is an
//! error, and what is left out is noted.

mod amount;
mod column;
mod summary;
mod table;

use heptad_common::text::{counted, grouped, quoted};
use heptad_common::{Diagnostic, Hint, Note};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::error::shown;
use crate::words::leading_power;
use crate::{Error, Results};
use amount::{Amount, UNREADABLE};
use table::{Place, Table};

/// What settles a file that could be read in several ways.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The heading of the column of results, in any case; or its number, from 1.
    pub column: Option<String>,
    /// The mark before the decimals.
    pub decimal_mark: Option<DecimalMark>,
}

/// The mark before the decimals of a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in `1,250.50`.
    Point,
    /// As in `1.250,50`.
    Comma,
}

impl DecimalMark {
    const BOTH: [Self; 2] = [Self::Point, Self::Comma];
}

type Cell<'a> = (Place<'a>, Amount<'a>);

impl Results {
    /// Reads one column of a list or a CSV file. Percentages are returns, which compound. The notes
    /// say what was read, and what was left out.
    ///
    /// ```
    /// use heptad_ruin::{Layout, Results};
    ///
    /// let (results, _) = Results::read("Day;Net\nMon;12,50 €\nTue;-8 €\n", &Layout::default())?;
    /// assert_eq!(results.count(), 2);
    /// # Ok::<(), heptad_ruin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is no amount, or the column, the decimal mark or the unit is in doubt.
    pub fn read(text: &str, layout: &Layout) -> Result<(Self, Vec<Note>), Error> {
        if text.contains('\0') {
            return Err(fault("this is not a text file; save the sheet as CSV").into());
        }
        let table = Table::read(text, layout.column.as_deref())?;
        if table.data().is_empty() {
            return Err(no_results(&table).into());
        }
        let column = column::choose(&table, layout.column.as_deref())?;
        let (mut cells, mut notes) = column::cells(&table, column)?;
        notes.extend(summary::drop_second_copies(&table, &mut cells));
        let mark = match layout.decimal_mark {
            Some(mark) => mark,
            None => decimal_mark(&cells)?,
        };
        let value = |(place, amount): &Cell<'_>| {
            let misfit = || fault(format!("{place} is no number with that decimal mark"));
            amount.value(mark).ok_or_else(misfit)
        };
        let mut values = cells.iter().map(value).collect::<Result<Vec<_>, _>>()?;
        if cells.iter().any(|(_, amount)| amount.is_float()) {
            notes.extend(shorten(&mut values));
        }
        notes.extend(summary::drop_unnamed_total(&table, &cells, &mut values));

        let heading = table.heading(column);
        let unit = unit(&cells, heading, &values)?;
        let source = match heading {
            Some(heading) => format!(" from the column {}", quoted(heading)),
            None if table.width() > 1 => format!(" from column {}", column + 1),
            None => String::new(),
        };
        let manner = match unit {
            "%" => ", as percentages of the current wealth",
            "r" => ", in multiples of the risk R, which --bet gives in money",
            _ if mark == DecimalMark::Comma => ", with a comma as the decimal mark",
            _ => "",
        };
        let count = counted(values.len(), "result");
        notes.insert(0, Note::new(format!("read {count}{source}{manner}")));
        let results = if unit == "%" {
            values
                .iter_mut()
                .for_each(|value| *value /= BigInt::from(100));
            Self::returns(&values)
        } else {
            Self::amounts(&values)
        };
        Ok((results?, notes))
    }
}

fn fault(message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(message).flag("--results")
}

/// Floats such as 12.300000000000011 have a common step of 10⁻¹⁵, which is too fine to count a
/// wealth in. So all are rounded at the ninth digit of the median size.
fn shorten(values: &mut [BigRational]) -> Option<Note> {
    let mut sizes = Vec::from_iter(values.iter().filter(|it| !it.is_zero()).map(Signed::abs));
    sizes.sort();
    let unit = leading_power(sizes.get(sizes.len() / 2)?) / BigInt::from(100_000_000);
    let unit = unit.min(BigRational::new(1.into(), 100.into()));
    for value in values {
        *value = (&*value / &unit).round() * &unit;
    }
    Some(Note::new(format!(
        "the results have the long digits of floats, and are read to the nearest {}",
        shown(&unit)
    )))
}

fn no_results(table: &Table) -> Diagnostic {
    let row = table.above().iter().rev().find(|row| row.has_digit());
    fault(row.map_or("there are no results".to_owned(), |row| {
        format!(
            "there are no results: line {} ({}) has no amount, such as -80.25, in a cell of its own; part cells by commas, semicolons or tabs",
            grouped(row.line),
            quoted(&Vec::from_iter(row.filled()).join(" "))
        )
    }))
}

/// The point or the comma, whichever reads every cell. If both do, they must agree.
fn decimal_mark(cells: &[Cell<'_>]) -> Result<DecimalMark, Diagnostic> {
    let first = |test: &dyn Fn(&Amount<'_>) -> bool| {
        let cell = cells.iter().find(|(_, amount)| test(amount));
        cell.map(|(place, _)| place)
    };
    let needs_point = first(&|amount| !amount.fits(DecimalMark::Comma));
    let needs_comma = first(&|amount| !amount.fits(DecimalMark::Point));
    match (needs_point, needs_comma, first(&|it| it.is_ambiguous())) {
        (Some(point), Some(comma), _) => Err(fault(format!(
            "{point} and {comma} mark decimals differently; use a point in every line"
        ))),
        (None, None, Some(place)) => {
            let choice = |why, mark| Hint::args(why, ["--decimal-mark", mark]);
            Err(Diagnostic::new(format!(
                "in {place} the mark could stand for thousands or decimals, and no other line \
                 settles it"
            ))
            .flag("--decimal-mark")
            .hint(choice("a half is written 0.5", "point"))
            .hint(choice("a half is written 0,5", "comma")))
        }
        (_, Some(_), _) => Ok(DecimalMark::Comma),
        _ => Ok(DecimalMark::Point),
    }
}

/// The one unit of the column. A currency may be left out of some cells, but a percent sign may
/// not, nor an unreadable byte, which could be a minus sign.
fn unit<'a>(
    cells: &'a [Cell<'_>],
    heading: Option<&str>,
    values: &[BigRational],
) -> Result<&'a str, Diagnostic> {
    let mut cells = cells.iter().filter(|(_, amount)| !amount.is_zero());
    let Some((first, Amount { unit, .. })) = cells.clone().find(|(_, it)| !it.unit.is_empty())
    else {
        return unit_of_heading(heading.unwrap_or_default(), values);
    };
    let is_needed = unit == "%" || unit.contains(UNREADABLE);
    let singular = |unit: &'a str| unit.trim_end_matches('s');
    let differs =
        |other: &'a str| singular(other) != singular(unit) && (is_needed || !other.is_empty());
    let Some((other, amount)) = cells.find(|(_, amount)| differs(&amount.unit)) else {
        return Ok(unit);
    };
    let units = [unit, &amount.unit];
    Err(fault(
        if units.iter().any(|unit| unit.contains(UNREADABLE)) {
            format!(
                "{first} and {other} differ in a sign that is not UTF-8; save the file as CSV UTF-8"
            )
        } else if units.iter().any(|unit| *unit == "%") {
            format!("{first} and {other} mix a percentage with money; give every result in one way")
        } else {
            format!("{first} and {other} are in different units; give every result in one")
        },
    ))
}

/// Bare numbers under `Return (%)` are percentages. Under `Return`, 0.02 could be 2%, 0.02% or money.
fn unit_of_heading(heading: &str, values: &[BigRational]) -> Result<&'static str, Diagnostic> {
    let name = heading.to_lowercase();
    if name.contains('%') || name.contains("percent") {
        return Ok("%");
    }
    let is_small = |value: &BigRational| value.numer().magnitude() < value.denom().magnitude();
    if (name.contains("return") || name.contains("pct")) && values.iter().all(is_small) {
        return Err(fault(format!(
            "the numbers under {} are all below 1, so they could be shares of the wealth, \
             percentages or money; write each with its unit, as in 2% or $0.02",
            quoted(heading)
        )));
    }
    Ok("")
}
