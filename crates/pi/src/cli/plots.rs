//! The board, the spread of repeated runs, and errors as the darts grow.

use std::f64::consts::PI;

use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::text::{counted, grouped};
use heptad_pi::{Comparison, Landing, Method, Reading, Spread};

/// More darts would blur the pattern.
pub(super) const MAX_DARTS_DRAWN: u16 = 2048;
/// More intervals would merge.
const MAX_INTERVALS_DRAWN: usize = 100;

pub(super) fn board(method: Method, darts: &[Landing]) -> Chart {
    let count = counted(darts.len(), "dart");
    let (subject, low, turn) = match method {
        Method::Random => (format!("The first {count}"), -1.0, 2.0 * PI),
        method => (format!("{count}, {method}"), 0.0, PI / 2.0),
    };
    let title = darts.last().map_or_else(String::new, |last| {
        let (hits, darts) = (grouped(last.hits), grouped(last.darts));
        format!("{subject}: 4 × {hits} / {darts} ≈ {:.2}", last.estimate)
    });
    let dots = |hit: bool, name: &str| {
        let chosen = darts.iter().filter(|dart| dart.hit == hit);
        let name = format!("{name}: {}", grouped(chosen.clone().count()));
        Layer::dots(chosen.map(|dart| (dart.x, dart.y))).named(name)
    };
    let arc = (0..=120).map(|step| {
        let angle = turn * f64::from(step) / 120.0;
        (libm::cos(angle), libm::sin(angle))
    });
    let axis = |name| Axis::new(name).range(low, 1.0);
    Chart::new(title, axis("x"), axis("y"))
        .square()
        .with(dots(true, "Hits"))
        .with(dots(false, "Misses").colour(Colour::Orange))
        .with(Layer::line(arc).colour(Colour::Black))
}

pub(super) fn convergence(runs: &[Reading]) -> Chart {
    let band = runs.iter().map(|run| (run.darts as f64, run.interval));
    let line = runs.iter().map(|run| (run.darts as f64, run.estimate));
    Chart::new(
        "The estimate converges",
        Axis::new("Darts").log(),
        Axis::new("Estimate"),
    )
    .with(Layer::band(band).named("95% interval"))
    .with(Layer::line(line).named("Estimate"))
    .with(Layer::horizontal(PI).named("π"))
}

pub(super) fn histogram(spread: &Spread) -> Chart {
    let title = format!(
        "The estimates of {} of {}",
        counted(spread.repeats, "run"),
        counted(spread.darts, "dart")
    );
    let bars = spread.histogram.iter();
    let tops = bars.map(|bin| (bin.estimate, bin.runs as f64));
    Chart::new(title, Axis::new("Estimate"), Axis::new("Runs").whole())
        .with(Layer::bars(tops, spread.bin_width))
        .with(Layer::vertical(PI).named("π"))
}

pub(super) fn intervals(spread: &Spread) -> Chart {
    let runs = &spread.runs[..spread.runs.len().min(MAX_INTERVALS_DRAWN)];
    let (covered, repeats) = (grouped(spread.covered), grouped(spread.repeats));
    let title = format!("The 95% intervals: {covered} of {repeats} cover π");
    let places = Axis::new("Run").whole().range(0.0, runs.len() as f64 + 1.0);
    let mut chart = Chart::new(title, places, Axis::new("Estimate"));
    if runs.len() < spread.runs.len() {
        chart = chart.subtitle(format!("The first {} are drawn", runs.len()));
    }
    for (covers_pi, name, colour) in [
        (true, "Covers π", Colour::Blue),
        (false, "Misses π", Colour::Orange),
    ] {
        let numbered = (1..).map(f64::from).zip(runs);
        let chosen = numbered.filter(|(_, run)| run.covers_pi == covers_pi);
        for (place, run) in chosen.clone() {
            let ends = run.reading.interval.map(|end| (place, end));
            chart = chart.with(Layer::line(ends).colour(colour));
        }
        let name = format!("{name}: {}", chosen.clone().count());
        let estimates = chosen.map(|(place, run)| (place, run.reading.estimate));
        chart = chart.with(Layer::dots(estimates).named(name).colour(colour));
    }
    chart.with(Layer::horizontal(PI).named("π"))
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
