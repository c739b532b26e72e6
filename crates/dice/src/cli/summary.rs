//! The table with a line of figures for each row of a program.

use std::io;

use heptad_common::cli::Out;
use heptad_common::text::grouped;
use heptad_dice::Program;
use heptad_dice::report::Figures;
use heptad_dice::report::wording::{name, result_name};
use rustc_hash::FxHashMap;

use super::layout::{self, Cells};
use super::wording::blank_line;

/// A heading, and a cell for each row.
type Column = (String, Vec<String>);

/// The columns of means, with symbols in the order that the program mentions them.
fn means(program: &Program, rows: &[&Figures]) -> Vec<Column> {
    let places: FxHashMap<&str, usize> = program.symbols().into_iter().zip(0..).collect();
    // The number and then each symbol may have two: one of chances, and one of means.
    let mut columns: Vec<[Option<Column>; 2]> = vec![[None, None]; 1 + places.len()];
    for (line, row) in rows.iter().enumerate() {
        for (symbol, mean) in &row.means {
            let symbol = symbol.as_deref();
            // A tally has none of a symbol that it does not list.
            let absent = |other: &&Figures| {
                let is_alike = other.expression.is_tally() && other.are_chances == row.are_chances;
                String::from(if symbol.is_some() && is_alike {
                    "0"
                } else {
                    ""
                })
            };
            let place = symbol.map_or(0, |symbol| 1 + places[symbol]);
            let (_, cells) = columns[place][usize::from(!row.are_chances)]
                .get_or_insert_with(|| (row.heading(symbol), rows.iter().map(absent).collect()));
            cells[line] = mean.cell(row.are_chances);
        }
    }
    columns.into_iter().flatten().flatten().collect()
}

/// The columns of details, which are alike in all the rows that have any.
fn details<'a>(rows: &'a [&Figures]) -> impl Iterator<Item = Column> + 'a {
    let first = rows
        .iter()
        .find(|row| !row.are_chances && !row.details.is_empty());
    let headings = first.into_iter().flat_map(|row| &row.details).enumerate();
    headings.map(|(place, (heading, _))| {
        let cell = |row: &&Figures| {
            row.details
                .get(place)
                .filter(|_| !row.are_chances)
                .map_or(String::new(), |(_, cell)| cell.clone())
        };
        ((*heading).to_owned(), rows.iter().map(cell).collect())
    })
}

/// Writes a line for each row, or for two sweeps of one result, a grid for each mean.
pub(super) fn write_table(out: &mut Out, rows: &[&Figures]) -> io::Result<()> {
    let program = &rows[0].expression.program();
    let (sweeps, means) = (program.sweeps(), means(program, rows));
    if means.is_empty() {
        return out.paragraph("No row gives any symbol.");
    }
    if let [down, across] = sweeps[..]
        && program.results() == 1
        && rows.len() == down.1.len() * across.1.len()
        && rows.iter().map(|row| row.expression.swept()[1].1).eq(across
            .1
            .iter()
            .copied()
            .cycle()
            .take(rows.len()))
    {
        return means
            .iter()
            .try_for_each(|(heading, cells)| write_grid(out, heading, cells, down, across));
    }
    let expressions = || rows.iter().map(|row| &row.expression);
    let swept = sweeps.iter().enumerate().map(|(place, (swept, _))| {
        Cells::numbers(
            &name(swept),
            expressions().map(|row| grouped(row.swept()[place].1)),
        )
    });
    let labels = expressions().map(|row| result_name(row).unwrap_or_default());
    let labels = (program.results() > 1).then(|| Cells::text("Result", labels));
    let columns = means.into_iter().chain(details(rows));
    let columns: Vec<_> = columns
        .map(|(heading, cells)| vec![Cells::numbers(&heading, cells)])
        .collect();
    layout::side_by_side(out, &swept.chain(labels).collect::<Vec<_>>(), &columns)
}

fn write_grid(
    out: &mut Out,
    heading: &str,
    cells: &[String],
    (down, lines): (&str, &[i64]),
    (across, values): (&str, &[i64]),
) -> io::Result<()> {
    let (down, across) = (name(down), name(across));
    blank_line(out)?;
    out.paragraph(format_args!(
        "{heading}, with {down} down and {across} across:"
    ))?;
    let columns = values.iter().enumerate().map(|(place, value)| {
        let cells = cells.iter().skip(place).step_by(values.len());
        vec![Cells::numbers(&grouped(value), cells.cloned())]
    });
    let key = Cells::numbers(&down, lines.iter().map(grouped));
    layout::side_by_side(out, &[key], &columns.collect::<Vec<_>>())
}
