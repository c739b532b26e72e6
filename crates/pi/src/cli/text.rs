//! Results for people to read.

use std::io::{self, Write};

use heptad_common::cli::{Column, Out, Table, Tone};
use heptad_common::text::{counted, grouped, significant};
use heptad_pi::{Comparison, Estimate};

pub(super) fn estimate(out: &mut Out, run: &Estimate) -> io::Result<()> {
    // Two significant digits of the half-width are all that mean anything.
    let decimals = (1.0 - libm::log10(run.half_width()).floor()).clamp(2.0, 15.0) as usize;
    let answer = format!(
        "π ≈ {:.decimals$} ± {:.decimals$}",
        run.estimate,
        run.half_width()
    );
    out.mark_partial(run.partial)?;
    writeln!(out, "{}\n", out.paint(Tone::Strong, answer))?;
    let [low, high] = run.interval;
    let verdict = if (low..=high).contains(&std::f64::consts::PI) {
        "inside the interval"
    } else {
        "outside the interval, as in about 1 run of 20"
    };
    let method = match run.replicates {
        Some(count) => format!("{}, {}", run.method, counted(count, "replicate")),
        None => run.method.to_string(),
    };
    out.table(&Table::facts([
        ("Method", method),
        ("Darts", grouped(run.darts)),
        ("Hits", grouped(run.hits)),
        (
            "95% interval",
            format!("{low:.decimals$} to {high:.decimals$}"),
        ),
        (
            "True error",
            format!("{:+.decimals$} (π is {verdict})", run.error),
        ),
    ]))
}

pub(super) fn comparison(out: &mut Out, comparison: &Comparison) -> io::Result<()> {
    let runs = counted(comparison.runs, "run");
    out.paragraph(format_args!(
        "The root mean square error of each method, over {runs}:\n"
    ))?;
    let mut table = Table::new(["Darts", "Random", "Stratified", "Sobol"].map(Column::Right));
    for size in comparison.errors.chunks(3) {
        let errors = size
            .iter()
            .map(|method| format!("{:.1e}", method.rms_error));
        table.row([grouped(size[0].darts)].into_iter().chain(errors));
    }
    out.table(&table)?;
    let doubt = significant(100.0 / (2.0 * f64::from(comparison.runs)).sqrt(), 2);
    writeln!(out, "\nEach error is itself uncertain by about {doubt}%.")
}
