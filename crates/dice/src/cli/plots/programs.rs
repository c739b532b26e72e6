//! The pictures of a program's rows: their outcomes, or their means along a sweep.

use heptad_common::cli::Session;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer, Point};
use heptad_common::text::grouped;
use heptad_dice::report::Figures;
use heptad_dice::report::wording::{caption_after, title};
use rustc_hash::FxHashMap;

use super::{View, distributions, label, with_lines};
use crate::cli::groups::{self, Chances};

use crate::cli::tallies::Outcome;

/// More lines, bars or charts than this could not be told apart.
const MAX_DRAWN: usize = 40;

/// What a row can come to.
pub(in crate::cli) enum Outcomes<'a> {
    Numbers(Chances),
    Tallies(Vec<Outcome<'a>>),
}

fn first_few<T>(mut items: Vec<T>, what: &str, session: &Session) -> Vec<T> {
    if items.len() > MAX_DRAWN {
        session.note(format_args!(
            "the plot has only the first {MAX_DRAWN} of {} {what}",
            grouped(items.len())
        ));
        items.truncate(MAX_DRAWN);
    }
    items
}

/// One chart of all the numbers, and one for each tally.
pub(in crate::cli) fn of_outcomes<'a>(
    rows: impl Iterator<Item = (&'a Figures, Outcomes<'a>)>,
    view: View,
    session: &Session,
) -> Vec<Chart> {
    let (mut numbers, mut charts) = (Vec::new(), Vec::new());
    for (row, outcomes) in first_few(rows.collect(), "results", session) {
        let (name, symbols) = (
            title(&row.expression),
            first_few(row.symbols(), "symbols", session),
        );
        match outcomes {
            Outcomes::Numbers(chances) => {
                numbers.extend((!chances.is_empty()).then_some((name, chances)))
            }
            Outcomes::Tallies(_) if row.are_chances => {
                charts.push(named_outcomes(&name, &symbols, row))
            }
            Outcomes::Tallies(tallies) => {
                let counts = symbols
                    .iter()
                    .map(|symbol| ((*symbol).to_owned(), counts(&tallies, symbol)));
                let chart = distributions(&counts.collect::<Vec<_>>(), view);
                charts.push(chart.subtitle(format!("The count of each symbol in {name}")));
            }
        }
    }
    charts.splice(
        ..0,
        (!numbers.is_empty()).then(|| distributions(&numbers, view)),
    );
    charts
}

/// The chance of each count of one symbol.
fn counts(tallies: &[Outcome], symbol: &str) -> Chances {
    let counts = tallies
        .iter()
        .map(|(tally, chance)| (tally.count(symbol), *chance));
    groups::merged(counts.collect())
}

/// A numbered bar for each name, and one for the chance of none.
fn named_outcomes(name: &str, symbols: &[&str], row: &Figures) -> Chart {
    let chances = || row.means.iter().map(|(_, mean)| mean.to_f64());
    let none = Some(("(none)", 1.0 - chances().sum::<f64>())).filter(|(_, chance)| *chance > 1e-9);
    let bars: Vec<_> = symbols.iter().copied().zip(chances()).chain(none).collect();
    let highest = bars.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let chart = Chart::new(
        format!("Chance of each outcome of {}", label(name)),
        Axis::new("Outcome").whole(),
        Axis::new("Chance")
            .percent()
            .range(0.0, (highest * 1.05).min(1.0)),
    );
    (1..)
        .zip(bars)
        .fold(chart, |chart, (place, (symbol, chance))| {
            let bar = Layer::bars([(place as f64, chance)], 0.7).colour(Colour::nth(place - 1));
            chart.with(bar.named(format!("{place}: {}", label(symbol))))
        })
}

/// The chances and the means over the first sweep. Each result, symbol and value of a later sweep
/// has a line.
pub(in crate::cli) fn of_sweep(rows: &[&Figures], session: &Session) -> Vec<Chart> {
    let program = rows[0].expression.program();
    let (swept, _) = program.sweeps()[0];
    let chart = |are_chances: bool| {
        // The rows of one line differ only in the value of the first sweep.
        let (mut series, mut places) = (Vec::<Vec<&Figures>>::new(), FxHashMap::default());
        for &row in rows.iter().filter(|row| row.are_chances == are_chances) {
            let later: Vec<_> = row.expression.swept().into_iter().skip(1).collect();
            let key = (row.expression.row() % program.results(), later);
            let place = *places.entry(key).or_insert(series.len());
            series.resize(series.len().max(place + 1), Vec::new());
            series[place].push(row);
        }
        let mut lines: Vec<_> = series.iter().flat_map(|rows| lines_of(rows)).collect();
        lines
            .iter_mut()
            .for_each(|(_, points)| points.sort_by(|left, right| left.0.total_cmp(&right.0)));
        let (what, axis) = match are_chances {
            true => ("Chance", Axis::new("Chance").percent()),
            false => ("Mean", Axis::new("Mean")),
        };
        let title = match program.results() {
            1 => format!(
                "{what} of {} for each {}",
                label(&rows[0].expression.formula()),
                label(swept)
            ),
            _ => format!("{what} for each {}", label(swept)),
        };
        let chart = Chart::new(title, Axis::new(label(swept)).whole(), axis);
        (!lines.is_empty()).then(|| with_lines(chart, first_few(lines, "lines", session)))
    };
    [true, false].into_iter().filter_map(chart).collect()
}

/// A line for the mean of a number, or for that of each symbol.
fn lines_of(rows: &[&Figures]) -> Vec<(String, Vec<Point>)> {
    let caption = Some(caption_after(1, &rows[0].expression)).filter(|text| !text.is_empty());
    let at_zero = |row: &&Figures| (row.expression.swept()[0].1 as f64, 0.0);
    let (mut lines, mut places) = (Vec::<(String, Vec<Point>)>::new(), FxHashMap::default());
    for (index, row) in rows.iter().enumerate() {
        for (symbol, mean) in &row.means {
            let place = *places.entry(symbol).or_insert_with(|| {
                let parts: Vec<_> = caption.iter().chain(symbol).cloned().collect();
                // A symbol that a row does not list has the mean 0.
                lines.push((label(&parts.join(", ")), rows.iter().map(at_zero).collect()));
                lines.len() - 1
            });
            lines[place].1[index].1 = mean.to_f64();
        }
    }
    lines
}
