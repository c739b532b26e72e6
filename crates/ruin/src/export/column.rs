//! Which column holds the results, and which of its cells are results.

use heptad_common::text::{counted, listed, printable, quoted};
use heptad_common::{Diagnostic, Hint, Note};

use super::amount::Amount;
use super::summary::{Totals, transfer};
use super::table::{Place, Row, Table, has_digit, is_same_heading};
use super::{Cell, fault};

/// A message lists at most this many columns.
const MAX_LISTED: usize = 30;

/// The column that is `wanted` by heading or number, or else the only one of numbers.
pub(super) fn choose(table: &Table, wanted: Option<&str>) -> Result<usize, Diagnostic> {
    let Some(wanted) = wanted else {
        return match table.columns_of_numbers()[..] {
            _ if table.width() == 1 => Ok(0),
            [only] => Ok(only),
            [_, _, _, ..] if table.header().is_none() && table.data().len() == 1 => Err(fault(
                "the numbers are all in one line; give one result a line",
            )),
            [] => Err(choice(
                table,
                "no column is mostly numbers",
                0..table.width(),
            )),
            ref several => Err(choice(
                table,
                "several columns hold numbers",
                several.to_vec(),
            )),
        };
    };
    let number = wanted.trim().parse::<usize>().ok();
    let problem = match (&headed(table, wanted)[..], number) {
        ([only], _) => return Ok(*only),
        ([], Some(number)) if (1..=table.width()).contains(&number) => return Ok(number - 1),
        ([], _) => format!("there is no column {}", quoted(wanted)),
        (several, _) => {
            let problem = format!("several columns are headed {}", quoted(wanted));
            return Err(choice(table, &problem, several.to_vec()));
        }
    };
    Err(choice(table, &problem, table.columns_of_numbers()))
}

fn headed(table: &Table, name: &str) -> Vec<usize> {
    let is_named = |&column: &usize| {
        table
            .heading(column)
            .is_some_and(|it| is_same_heading(it, name))
    };
    (0..table.width()).filter(is_named).collect()
}

/// An error with a hint for each column. Those that hold a loss come first, as the likeliest.
fn choice(table: &Table, problem: &str, columns: impl IntoIterator<Item = usize>) -> Diagnostic {
    let cells = |column| table.data().iter().map(move |row| row.cell(column));
    let has_loss = |column| cells(column).filter_map(Amount::of).any(|it| it.is_loss());
    let mut columns: Vec<usize> = columns.into_iter().collect();
    columns.sort_by_cached_key(|&column| !has_loss(column));
    let error = Diagnostic::new(format!("{problem}; say which holds the net results"));
    let hints = columns.into_iter().take(MAX_LISTED).map(|column| {
        let number = (column + 1).to_string();
        let heading = table.heading(column);
        let example = cells(column)
            .find(|cell| !cell.is_empty())
            .unwrap_or_default();
        let name = heading.map_or(format!("column {number}"), quoted);
        let is_usable =
            |heading: &&str| headed(table, heading).len() == 1 && printable(heading) == *heading;
        Hint::args(
            format!("{name}, which begins {}", quoted(example)),
            ["--column", heading.filter(is_usable).unwrap_or(&number)],
        )
    });
    hints.fold(error.flag("--column"), Diagnostic::hint)
}

/// The amounts of a column, and notes on the lines that were left out.
pub(super) fn cells(
    table: &Table,
    column: usize,
) -> Result<(Vec<Cell<'_>>, Vec<Note>), Diagnostic> {
    let mut notes = Vec::from_iter(titles(table));
    let (mut cells, mut sums, mut transfers, mut empty) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let narrowest = table
        .data()
        .iter()
        .map(Row::width)
        .filter(|&width| width > 1)
        .min();
    let width = table.header().map(Row::width).or(narrowest);
    let totals = Totals::of(table, column);
    for (index, row) in table.data().iter().enumerate() {
        let place = row.place(column);
        if table.heading(column) == Some(place.text) {
            continue;
        }
        if let Some(text) = totals.label(index, row) {
            sums.push(Place { text, ..place });
            continue;
        }
        if let Some(text) = transfer(row) {
            transfers.push(Place { text, ..place });
            continue;
        }
        let spills = |width| (width..row.width()).any(|beyond| !row.cell(beyond).is_empty());
        if table.is_split_at_commas && width.is_some_and(spills) {
            return Err(fault(format!(
                "{place} has more cells than the table has columns; put quotes round any amount \
                 or text with a comma in it"
            )));
        }
        match Amount::of(place.text) {
            Some(amount) => cells.push((place, amount)),
            None if place.text.is_empty() => empty += 1,
            None => return Err(no_number(place)),
        }
    }
    for (places, why) in [
        (sums, "summing up the others"),
        (transfers, "money paid in or out"),
    ] {
        if !places.is_empty() {
            notes.push(Note::warning(format!(
                "left out {} as {why}",
                some(&places)
            )));
        }
    }
    if empty > 0 {
        let rows = counted(empty, "row");
        notes.push(Note::new(format!(
            "left out {rows} with nothing in that column"
        )));
    }
    Ok((cells, notes))
}

fn no_number(place: Place<'_>) -> Diagnostic {
    fault(format!(
        "{place} is no number; each result is an amount such as -80.25, $120, 2R or 1.5%"
    ))
}

/// A warning that names the lines above the data which have a digit in them.
fn titles(table: &Table) -> Option<Note> {
    let places = table.above().iter().filter_map(|row| {
        let text = row.filled().find(|cell| has_digit(cell))?;
        Some(Place {
            line: row.line,
            text,
        })
    });
    let places: Vec<Place<'_>> = places.collect();
    (!places.is_empty()).then(|| Note::warning(format!("took {} for a heading", some(&places))))
}

/// The first few places, as a phrase.
fn some(places: &[Place<'_>]) -> String {
    let mut names: Vec<String> = places.iter().take(3).map(ToString::to_string).collect();
    if places.len() > names.len() {
        names.push(format!("{} more", places.len() - names.len()));
    }
    listed(names, "and")
}
