//! The table of a result that is a tally of symbols.

use std::io;

use heptad_common::cli::{Out, PAGE_WIDTH};
use heptad_common::text::{grouped, percent};
use heptad_dice::Symbols;
use heptad_dice::report::are_names;
use heptad_dice::report::wording::{name, spelled};

use super::groups::MAX_ROWS;
use super::layout::{self, Cells};
use super::wording::blank_line;

/// A tally with its chance, or its share of the rolls.
pub(super) type Outcome<'a> = (&'a Symbols, f64);

/// Writes the outcomes, or the likeliest if they are many. `figures` gives the columns that
/// follow the symbols, for the outcomes at some places.
pub(super) fn write(
    out: &mut Out,
    symbols: &[&str],
    outcomes: &[Outcome],
    wants_all: bool,
    figures: &dyn Fn(&[usize]) -> Vec<Cells>,
) -> io::Result<()> {
    let mut shown: Vec<usize> = (0..outcomes.len()).collect();
    shown.sort_by(|&left, &right| outcomes[right].1.total_cmp(&outcomes[left].1));
    let hidden = shown.split_off(if wants_all {
        shown.len()
    } else {
        MAX_ROWS.min(shown.len())
    });
    shown.sort_unstable();

    let tallies = || shown.iter().map(|&place| outcomes[place].0);
    let counts = |symbol: &&str| {
        Cells::numbers(
            &name(symbol),
            tallies().map(|tally| grouped(tally.count(symbol))),
        )
    };
    // No more than this many could fit.
    let mut columns: Vec<Cells> = symbols.iter().take(PAGE_WIDTH).map(counts).collect();
    let figures = figures(&shown);
    if are_names(outcomes.iter().map(|(tally, _)| *tally))
        || layout::width(&columns) + layout::width(&figures) > PAGE_WIDTH
    {
        columns = vec![Cells::text("Outcome", tallies().map(spelled))];
    }
    columns.extend(figures);
    let chances: Vec<f64> = shown.iter().map(|&place| outcomes[place].1).collect();
    layout::with_bars(out, &columns, &chances)?;
    if !hidden.is_empty() {
        blank_line(out)?;
        out.paragraph(format_args!(
            "These are the likeliest of {} outcomes, and leave out {}; --all shows each.",
            grouped(outcomes.len()),
            percent(hidden.iter().map(|&place| outcomes[place].1).sum())
        ))?;
    }
    Ok(())
}
