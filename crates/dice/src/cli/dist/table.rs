//! The table of outcomes: one result with bars, or several side by side.

use std::io;
use std::ops::RangeInclusive;

use heptad_common::cli::Out;
use heptad_common::exact::{self, LONGEST_SHOWN_BITS};
use heptad_dice::report::Figures;
use heptad_dice::report::wording::{aligned, range};
use heptad_dice::{Answer, BigUint, Outcome, TallyLine};

use super::Arguments;
use crate::cli::groups::{self, Chances};
use crate::cli::layout::{self, Cells};
use crate::cli::tallies;
use crate::cli::wording::blank_line;

type Line<'a> = Outcome<Option<&'a BigUint>>;

fn fits_fractions(answer: &Answer) -> bool {
    answer
        .total()
        .is_some_and(|total| total.bits() <= LONGEST_SHOWN_BITS)
}

fn note_long_fractions(out: &mut Out) -> io::Result<()> {
    blank_line(out)?;
    out.paragraph("The fractions pass 1,000 digits; --json and --format csv have them in full.")
}

pub(super) fn write_tally(
    out: &mut Out,
    row: &Figures,
    answer: &Answer,
    arguments: &Arguments,
) -> io::Result<()> {
    let lines: Vec<TallyLine> = answer.tallies().collect();
    let total = answer
        .total()
        .filter(|_| arguments.precision.exact && fits_fractions(answer));
    let cell = |line: &TallyLine| match line.ways.zip(total) {
        Some((ways, total)) => exact::ratio(ways.clone(), total.clone()).to_string(),
        None => aligned(line.probability, lines.len() == 1),
    };
    let outcomes: Vec<_> = lines
        .iter()
        .map(|line| (line.symbols, line.probability))
        .collect();
    tallies::write(out, &row.symbols(), &outcomes, arguments.all, &|places| {
        vec![Cells::numbers(
            "Chance",
            places.iter().map(|&place| cell(&lines[place])),
        )]
    })?;
    if arguments.precision.exact && total.is_none() {
        note_long_fractions(out)?;
    }
    Ok(())
}

/// Writes results that are numbers, each under its heading.
pub(super) fn write(
    out: &mut Out,
    entries: &[(String, &Answer)],
    arguments: &Arguments,
) -> io::Result<()> {
    let outcomes: Vec<Vec<Line>> = entries
        .iter()
        .map(|(_, answer)| answer.outcomes().collect())
        .collect();
    let chances = |lines: &Vec<Line>| -> Chances {
        lines
            .iter()
            .map(|line| (line.value, line.probability))
            .collect()
    };
    let rows = groups::rows(
        &outcomes.iter().map(chances).collect::<Vec<_>>(),
        arguments.all,
    );
    let has_rest = entries.iter().any(|(_, answer)| answer.more().is_some());
    let labels = rows.iter().map(|row| range(*row.start(), *row.end()));
    let labels = Cells::numbers("Value", labels.chain(has_rest.then(|| "more".to_owned())));
    let has_fractions =
        arguments.precision.exact && entries.iter().all(|(_, answer)| fits_fractions(answer));
    let parts = entries
        .iter()
        .zip(&outcomes)
        .map(|((heading, answer), lines)| {
            let list = List {
                lines,
                more: answer.more().map(|more| more.to_f64()),
                total: answer.total().filter(|_| has_fractions),
            };
            list.columns(heading, &rows, has_rest, arguments.at_most)
        });
    let (chances, mut columns): (Vec<_>, Vec<_>) = parts.unzip();

    if let [only] = &mut columns[..] {
        only.insert(0, labels);
        layout::with_bars(out, only, &chances[0])?;
    } else {
        layout::side_by_side(out, &[labels], &columns)?;
    }
    if rows.iter().any(|row| row.start() < row.end()) {
        blank_line(out)?;
        out.paragraph("Some rows hold several outcomes; --all shows each.")?;
    }
    if arguments.precision.exact && !has_fractions {
        note_long_fractions(out)?;
    }
    Ok(())
}

/// One result's outcomes.
struct List<'a> {
    lines: &'a [Line<'a>],
    /// The chance of those that an endless result does not list.
    more: Option<f64>,
    /// With a total, the cells are fractions.
    total: Option<&'a BigUint>,
}

impl List<'_> {
    /// The chance of each row, then as a column, with a column of the running chance.
    fn columns(
        &self,
        heading: &str,
        rows: &[RangeInclusive<i64>],
        has_rest: bool,
        is_at_most: bool,
    ) -> (Vec<f64>, Vec<Cells>) {
        let (lines, zero) = (self.lines, || "0".to_owned());
        // The rest counts as one more outcome, after the lines.
        let all = lines.len() + usize::from(self.more.is_some());
        let (mut chances, mut cells) = (Vec::new(), Vec::new());
        let (mut start, mut ways_before) = (0, BigUint::ZERO);
        for row in rows.iter().map(Some).chain(has_rest.then_some(None)) {
            let inside = row.map_or(&[][..], |row| groups::within(lines, row, |line| line.value));
            let end = if row.is_some() {
                start + inside.len()
            } else {
                all
            };
            let chance = row.map_or(self.more.unwrap_or(0.0), |_| {
                inside.iter().map(|line| line.probability).sum()
            });
            chances.push(chance);
            cells.push(
                if row.is_some() && start == lines.len() && self.more.is_some() {
                    // Another result's list is longer.
                    (String::new(), String::new())
                } else if let Some(total) = self.total {
                    let ways = row.map_or(total - &ways_before, |_| {
                        inside.iter().filter_map(|line| line.ways).sum()
                    });
                    let running = if is_at_most {
                        &ways_before + &ways
                    } else {
                        total - &ways_before
                    };
                    ways_before += &ways;
                    [ways, running]
                        .map(|ways| exact::ratio(ways, total.clone()).to_string())
                        .into()
                } else {
                    let running = if is_at_most {
                        let at_most =
                            |last| lines.get(last).map_or(1.0, |line: &Line| line.at_most);
                        end.checked_sub(1)
                            .map(|last| aligned(at_most(last), end == all))
                    } else {
                        let at_least = lines.get(start).map(|line| line.at_least).or(self.more);
                        at_least.map(|at_least| aligned(at_least, start == 0))
                    };
                    let own = (start < end).then(|| aligned(chance, end - start == all));
                    (own.unwrap_or_else(zero), running.unwrap_or_else(zero))
                },
            );
            start = end;
        }
        let (own, running): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let running = Cells::numbers(if is_at_most { "At most" } else { "At least" }, running);
        (chances, vec![Cells::numbers(heading, own), running])
    }
}
