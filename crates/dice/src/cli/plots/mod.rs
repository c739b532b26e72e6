//! The pictures.

mod programs;

use heptad_common::cli::plot::{Axis, Chart, Colour, Layer, Point};
use heptad_dice::report::wording::{shortened, tidy};
use heptad_dice::{Answer, Estimate};

pub(super) use programs::{Outcomes, of_outcomes, of_sweep};

use super::groups::{self, Chances};

/// Up to this many values, each gets a dot, and thin ends are drawn too.
const MAX_DOTS: i64 = 60;
const MAX_CELLS_A_SIDE: i64 = 60;
/// The first few rolls swing so widely that they would flatten the rest of the line.
const FIRST_TRIAL_SHOWN: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Exactly,
    AtLeast,
    AtMost,
}

pub(super) fn label(text: &str) -> String {
    shortened(&tidy(text), 36)
}

/// The values to draw: all if they lie close together, or else all but the thin ends.
fn window(chances: &Chances) -> (i64, i64) {
    let (lowest, highest) = (chances[0].0, chances[chances.len() - 1].0);
    let (start, end) = groups::bulk(chances).into_inner();
    let margin = (end - start) / 8 + 3;
    if highest - lowest <= 40 {
        (lowest, highest)
    } else {
        (lowest.max(start - margin), highest.min(end + margin))
    }
}

fn distributions(named: &[(String, Chances)], view: View) -> Chart {
    let what = match view {
        View::Exactly => "Chance of each value",
        View::AtLeast => "Chance of at least each value",
        View::AtMost => "Chance of at most each value",
    };
    let title = match named {
        [(text, _)] => format!("{what} of {}", label(text)),
        _ => what.to_owned(),
    };
    let windows = named.iter().map(|(_, chances)| window(chances));
    let (start, end) = windows.fold((i64::MAX, i64::MIN), |all, one| {
        (all.0.min(one.0), all.1.max(one.1))
    });
    let series: Vec<Vec<Point>> = named
        .iter()
        .map(|(_, chances)| points(chances, view, start, end))
        .collect();
    let highest = series
        .iter()
        .flatten()
        .map(|(_, chance)| *chance)
        .fold(0.0, f64::max);
    let top = if view == View::Exactly {
        (highest * 1.05).min(1.0)
    } else {
        1.0
    };
    let chart = Chart::new(
        title,
        Axis::new("Value").whole(),
        Axis::new("Chance").percent().range(0.0, top),
    );
    if let ([points], View::Exactly) = (&series[..], view) {
        let closest = points
            .windows(2)
            .map(|pair| pair[1].0 - pair[0].0)
            .reduce(f64::min);
        return chart.with(Layer::bars(points.clone(), 0.85 * closest.unwrap_or(1.0)));
    }
    with_lines(chart, named.iter().map(|(text, _)| label(text)).zip(series))
}

/// Adds lines, each in its own colour and with dots if they are few. An empty name has no legend.
fn with_lines(mut chart: Chart, lines: impl IntoIterator<Item = (String, Vec<Point>)>) -> Chart {
    for (index, (name, points)) in lines.into_iter().enumerate() {
        if points.len() as i64 <= MAX_DOTS {
            chart = chart.with(Layer::dots(points.clone()).colour(Colour::nth(index)));
        }
        let line = Layer::line(points).colour(Colour::nth(index));
        chart = chart.with(if name.is_empty() {
            line
        } else {
            line.named(name)
        });
    }
    chart
}

/// The points from `start` to `end`. Where dots will be drawn, a value that cannot be rolled gets
/// one too, so that the line does not pass over a gap as if it were not there.
fn points(chances: &Chances, view: View, start: i64, end: i64) -> Vec<Point> {
    let height = |below: f64, chance: f64| match view {
        View::Exactly => chance,
        View::AtLeast => 1.0 - below,
        View::AtMost => below + chance,
    };
    let (mut points, mut below, mut previous) = (Vec::new(), 0.0, None);
    for &(value, chance) in chances {
        if (start..=end).contains(&value) {
            if let Some(last) = previous.replace(value).filter(|_| end - start <= MAX_DOTS) {
                points.extend((last + 1..value).map(|gap| (gap as f64, height(below, 0.0))));
            }
            points.push((value as f64, height(below, chance)));
        }
        below += chance;
    }
    points
}

/// A roll's values in cells of one width.
struct Strip {
    width: i64,
    /// Each cell's lowest value and its chance.
    cells: Chances,
}

impl Strip {
    fn new(odds: &Answer) -> Self {
        let chances = groups::chances(odds);
        let (start, end) = window(&chances);
        let width = groups::round_width(&(start..=end), MAX_CELLS_A_SIDE);
        let shown = groups::within(&chances, &(start..=end), |(value, _)| *value).iter();
        let cells = shown.map(|(value, chance)| (value - value.rem_euclid(width), *chance));
        let cells = groups::merged(cells.collect());
        Self { width, cells }
    }

    fn centre(&self, lowest: i64) -> f64 {
        lowest as f64 + (self.width - 1) as f64 / 2.0
    }

    fn peak(&self) -> f64 {
        self.cells.iter().map(|cell| cell.1).fold(0.0, f64::max)
    }
}

/// The joint table of two rolls, coloured by who wins and shaded by chance.
pub(super) fn heatmap([(first_text, first), (second_text, second)]: [(&str, &Answer); 2]) -> Chart {
    let (across, up) = (Strip::new(first), Strip::new(second));
    let peak = across.peak() * up.peak();
    let (mut wins, mut draws, mut losses) = (Vec::new(), Vec::new(), Vec::new());
    for &(first, first_chance) in &across.cells {
        for &(second, second_chance) in &up.cells {
            let side = match first - second {
                lead if lead >= up.width => &mut wins,
                lead if -lead >= across.width => &mut losses,
                _ => &mut draws,
            };
            side.push((
                (across.centre(first), up.centre(second)),
                first_chance * second_chance / peak,
            ));
        }
    }
    let size = (across.width as f64, up.width as f64);
    let draw = if size == (1.0, 1.0) {
        "Draw"
    } else {
        "Draw or close"
    };
    let (first, second) = (label(first_text), label(second_text));
    let sides = [
        (wins, Colour::Blue, format!("{first} wins")),
        (draws, Colour::Grey, draw.to_owned()),
        (losses, Colour::Orange, format!("{second} wins")),
    ];
    let chart = Chart::new(
        "Both rolls together; darker is likelier",
        Axis::new(first).whole(),
        Axis::new(second).whole(),
    );
    let sides = sides.into_iter().filter(|(cells, ..)| !cells.is_empty());
    sides.fold(chart.square(), |chart, (cells, colour, name)| {
        chart.with(Layer::cells(cells, size).colour(colour).named(name))
    })
}

/// A simulation's mean and its interval along the way. `is_share` shows it as a percentage.
pub(super) fn convergence(
    title: &str,
    history: &[Estimate],
    is_share: bool,
    exact: Option<f64>,
) -> Chart {
    let is_long = history
        .last()
        .is_some_and(|last| last.trials >= 10 * FIRST_TRIAL_SHOWN);
    let shown = || {
        history
            .iter()
            .filter(|estimate| !is_long || estimate.trials >= FIRST_TRIAL_SHOWN)
    };
    let mean_axis = if is_share {
        Axis::new("Share so far").percent()
    } else {
        Axis::new("Mean so far")
    };
    let band = shown().filter_map(|estimate| Some((estimate.trials as f64, estimate.interval?)));
    let chart = Chart::new(title, Axis::new("Rolls").log(), mean_axis)
        .with(Layer::band(band).named("95% interval"))
        .with(
            Layer::line(shown().map(|estimate| (estimate.trials as f64, estimate.mean)))
                .named("Simulated"),
        );
    exact.into_iter().fold(chart, |chart, exact| {
        chart.with(Layer::horizontal(exact).named("Exact"))
    })
}
