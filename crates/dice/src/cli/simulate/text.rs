//! A simulation for people to read.

use std::io;

use heptad_common::cli::Out;
use heptad_common::text::grouped;
use heptad_dice::Simulation;
use heptad_dice::report::wording::{aligned, range};
use heptad_dice::report::{Figures, SimulatedRows, SimulationReport};

use super::outcomes_of;
use crate::cli::layout::{self, Cells};
use crate::cli::plots::Outcomes;
use crate::cli::wording::{blank_line, headline, introduce};
use crate::cli::{groups, summary, tallies};

pub(super) fn write(out: &mut Out, report: &SimulationReport, wants_all: bool) -> io::Result<()> {
    introduce(out, &report.summary, &report.readings)?;
    let (rows, is_table) = (
        report.simulations(),
        matches!(report.rows, SimulatedRows::Table { .. }),
    );
    if is_table {
        summary::write_table(
            out,
            &rows.iter().map(|row| &row.figures).collect::<Vec<_>>(),
        )?;
        if !wants_all {
            return Ok(());
        }
    }
    for row in rows.iter().filter(|row| !row.is_question) {
        if is_table {
            blank_line(out)?;
            headline(out, &format!("{}:", row.title))?;
        }
        write_outcomes(out, &row.figures, &row.simulation, wants_all)?;
    }
    Ok(())
}

fn write_outcomes(
    out: &mut Out,
    row: &Figures,
    simulation: &Simulation,
    wants_all: bool,
) -> io::Result<()> {
    let Simulation {
        trials,
        outcomes,
        symbols,
        ..
    } = simulation;
    let share = |count: u64| count as f64 / *trials as f64;
    let shares = |heading, counts: &[u64]| {
        Cells::numbers(
            heading,
            counts
                .iter()
                .map(|&count| aligned(share(count), count == *trials)),
        )
    };
    let figures = |counts: &[u64]| {
        vec![
            Cells::numbers("Rolls", counts.iter().map(grouped)),
            shares("Share", counts),
        ]
    };
    let chances = match outcomes_of(simulation) {
        Outcomes::Numbers(chances) => chances,
        Outcomes::Tallies(tallies) => {
            let counted = symbols.as_ref().map_or(&[][..], |counts| &counts.outcomes);
            return tallies::write(out, &row.symbols(), &tallies, wants_all, &|places| {
                figures(
                    &places
                        .iter()
                        .map(|&place| counted[place].1)
                        .collect::<Vec<_>>(),
                )
            });
        }
    };
    let ranges = groups::rows(&[chances], wants_all);
    let inside = ranges
        .iter()
        .map(|range| groups::within(outcomes, range, |tally| tally.value));
    let counts: Vec<u64> = inside
        .map(|inside| inside.iter().map(|tally| tally.count).sum())
        .collect();
    let at_least = counts.iter().scan(*trials, |left, count| {
        Some(std::mem::replace(left, *left - count))
    });
    let mut columns = vec![Cells::numbers(
        "Value",
        ranges.iter().map(|row| range(*row.start(), *row.end())),
    )];
    columns.extend(figures(&counts));
    columns.push(shares("At least", &at_least.collect::<Vec<_>>()));
    layout::with_bars(
        out,
        &columns,
        &counts.into_iter().map(share).collect::<Vec<_>>(),
    )?;
    if ranges.len() < outcomes.len() {
        blank_line(out)?;
        out.paragraph("Some rows hold several outcomes; --all shows each.")?;
    }
    Ok(())
}
