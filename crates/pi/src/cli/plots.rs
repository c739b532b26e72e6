//! The board, and errors as the darts grow.

use std::f64::consts::PI;

use anyhow::Result;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::text::counted;
use heptad_pi::{Comparison, Estimate, Method, Observer, throw};

/// More darts would blur the pattern.
const MOST_SHOWN: u64 = 2048;

pub(super) fn board(run: &Estimate) -> Chart {
    let pattern = run.darts / run.replicates.unwrap_or(1);
    let darts = run.method.board(pattern.min(MOST_SHOWN) as u16, run.seed);
    let count = counted(darts.len(), "dart");
    let (title, low, turn) = match run.method {
        Method::Random => (format!("The first {count}"), -1.0, 2.0 * PI),
        method => (format!("A {method} pattern of {count}"), 0.0, PI / 2.0),
    };
    let dots = |is_hit: bool| {
        let chosen = darts.iter().filter(|dart| dart.is_hit == is_hit);
        Layer::dots(chosen.map(|dart| (dart.x, dart.y)))
    };
    let arc = (0..=120).map(|step| {
        let angle = turn * f64::from(step) / 120.0;
        (libm::cos(angle), libm::sin(angle))
    });
    let axis = |name| Axis::new(name).range(low, 1.0);
    Chart::new(title, axis("x"), axis("y"))
        .square()
        .with(dots(true).named("Hit"))
        .with(dots(false).named("Miss").colour(Colour::Orange))
        .with(Layer::line(arc).colour(Colour::Black))
}

/// Throws shorter runs from the same seed; random darts are then the start of the real run.
pub(super) fn convergence(run: &Estimate, observer: &dyn Observer) -> Result<Chart> {
    // Long runs are spaced further apart, so that drawing costs a third of the run at most.
    let shorter = |&darts: &u64| {
        Some(if darts > 1 << 24 {
            darts / 4
        } else {
            darts * 7 / 8
        })
    };
    let fewest = (run.darts / 100).clamp(1, 1000);
    let mut runs = vec![run.clone()];
    for darts in
        std::iter::successors(shorter(&run.darts), shorter).take_while(|&darts| darts >= fewest)
    {
        runs.push(throw(darts, run.method, run.seed, observer)?);
    }
    runs.sort_by_key(|run| run.darts);
    let band = runs.iter().map(|run| (run.darts as f64, run.interval));
    let line = runs.iter().map(|run| (run.darts as f64, run.estimate));
    Ok(Chart::new(
        "The estimate converges",
        Axis::new("Darts").log(),
        Axis::new("Estimate"),
    )
    .with(Layer::band(band).named("95% interval"))
    .with(Layer::line(line).named("Estimate"))
    .with(Layer::horizontal(PI).named("π")))
}

pub(super) fn errors(comparison: &Comparison) -> Chart {
    let title = format!("Error over {}", counted(comparison.runs, "run"));
    let mut chart = Chart::new(
        title,
        Axis::new("Darts").log(),
        Axis::new("RMS error").log(),
    );
    for (index, method) in [Method::Random, Method::Stratified, Method::Sobol]
        .into_iter()
        .enumerate()
    {
        let errors = comparison
            .errors
            .iter()
            .filter(|error| error.method == method);
        let points = errors.map(|error| (error.darts as f64, error.rms_error));
        chart = chart
            .with(
                Layer::line(points.clone())
                    .named(method.to_string())
                    .colour(Colour::nth(index)),
            )
            .with(Layer::dots(points).colour(Colour::nth(index)));
    }
    chart
}
