//! Results for people to read.

use std::f64::consts::PI;
use std::io::{self, Write};

use heptad_common::cli::{Column, Out, Table};
use heptad_common::text::{counted, grouped, significant};
use heptad_pi::{Comparison, Estimate, Judgement, Landing, Reading, Spread};

/// The longest bar of a histogram, in characters.
const BAR_LENGTH: u64 = 40;

pub(super) fn estimate(out: &mut Out, run: &Estimate) -> io::Result<()> {
    let method = match run.replicates {
        Some(count) => format!("{}, {}", run.method, counted(count, "replicate")),
        None => run.method.to_string(),
    };
    out.lead(run)?;
    let outside = "outside the interval, as in about 1 run of 20";
    reading(out, &run.reading(), Some(method), outside)
}

/// `outside` says where π is if the interval misses it.
fn reading(
    out: &mut Out,
    reading: &Reading,
    method: Option<String>,
    outside: &str,
) -> io::Result<()> {
    let (decimals, [low, high]) = (reading.decimals(), reading.interval);
    let verdict = if reading.covers_pi() {
        "inside the interval"
    } else {
        outside
    };
    writeln!(out)?;
    let facts = [
        ("Darts", grouped(reading.darts)),
        ("Hits", grouped(reading.hits)),
        (
            "95% interval",
            format!("{low:.decimals$} to {high:.decimals$}"),
        ),
        (
            "True error",
            format!("{:+.decimals$} (π is {verdict})", reading.estimate - PI),
        ),
    ];
    let method = method.map(|method| ("Method", method));
    out.table(&Table::facts(method.into_iter().chain(facts)))
}

pub(super) fn judgement(out: &mut Out, judgement: &Judgement) -> io::Result<()> {
    out.lead(judgement)?;
    reading(out, &judgement.reading, None, "outside the interval")
}

pub(super) fn landings(out: &mut Out, landings: &[Landing]) -> io::Result<()> {
    let mut table = Table::new(["Dart", "x", "y", "Result", "Hits", "Estimate"].map(Column::Right));
    for dart in landings {
        table.row([
            grouped(dart.darts),
            format!("{:.4}", dart.x),
            format!("{:.4}", dart.y),
            if dart.hit { "hit" } else { "miss" }.to_owned(),
            grouped(dart.hits),
            format!("{:.4}", dart.estimate),
        ]);
    }
    out.table(&table)
}

pub(super) fn spread(out: &mut Out, spread: &Spread) -> io::Result<()> {
    let decimals = spread.runs[0].reading.decimals();
    out.lead(spread)?;
    writeln!(out)?;

    let runs = format!(
        "{} of {}",
        grouped(spread.repeats),
        counted(spread.darts, "dart")
    );
    // A mean of n runs is √n times as precise as one.
    let finer = decimals + spread.repeats.ilog(100) as usize;
    let mut facts = vec![
        ("Method", spread.method.to_string()),
        ("Runs", runs),
        ("Mean estimate", format!("{:.finer$}", spread.mean)),
        (
            "Range",
            format!(
                "{:.decimals$} to {:.decimals$}",
                spread.lowest, spread.highest
            ),
        ),
    ];
    if let Some(deviation) = spread.standard_deviation {
        let theory = spread
            .expected_standard_deviation
            .map_or_else(String::new, |expected| {
                format!(" (theory gives {})", significant(expected, 3))
            });
        facts.push(("Standard deviation", significant(deviation, 3) + &theory));
    }
    out.table(&Table::facts(facts))?;

    let tallest = spread
        .histogram
        .iter()
        .map(|bin| bin.runs)
        .max()
        .unwrap_or(1);
    let mut table = Table::new([
        Column::Right("Estimate"),
        Column::Right("Runs"),
        Column::Left(""),
    ]);
    for bin in &spread.histogram {
        table.row([
            format!("{:.decimals$}", bin.estimate),
            grouped(bin.runs),
            "█".repeat((bin.runs * BAR_LENGTH).div_ceil(tallest) as usize),
        ]);
    }
    writeln!(out)?;
    out.table(&table)
}

pub(super) fn comparison(out: &mut Out, comparison: &Comparison) -> io::Result<()> {
    out.lead(comparison)?;
    writeln!(out)?;
    let mut table = Table::new(["Darts", "Random", "Stratified", "Sobol"].map(Column::Right));
    for size in comparison.errors.chunks(3) {
        let errors = size
            .iter()
            .map(|method| format!("{:.1e}", method.rms_error));
        table.row([grouped(size[0].darts)].into_iter().chain(errors));
    }
    out.table(&table)
}
