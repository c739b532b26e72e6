//! `ruin simulate`.

use std::io;

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Column, Out, SeedFlag, Session, Table};
use heptad_common::number;
use heptad_common::text::{counted, grouped, percent, significant};
use heptad_ruin::words::chance_span;
use heptad_ruin::{Error, Exact, Game, Method, Odds, Paths, Simulation};

use super::facts::{self, span, split};
use super::game::{Asked, GameFlags};
use super::picture::PictureFlags;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// The games to play
    #[arg(long, value_name = "N", default_value = "100,000", value_parser = number::positive)]
    trials: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    game: GameFlags,
}

const COLUMNS: &str = "trials win ruin win_interval_low win_interval_high ruin_interval_low \
    ruin_interval_high mean_bets mean_bets_interval_low mean_bets_interval_high mean_gain \
    mean_gain_interval_low mean_gain_interval_high seed partial exact_win_decimal \
    exact_ruin_decimal exact_mean_bets_decimal exact_mean_gain_decimal exact_approximation";

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let asked = arguments.game.read(session)?;
    let game = &asked.game;
    game.check_playable()?;
    let seed = arguments.seed.or_fresh(session);
    let progress = session.progress("Playing games").interruptible();
    let mut report = match heptad_ruin::simulate(game, arguments.trials, seed, &progress) {
        Err(Error::Stopped) => bail!("stopped before the first game was over"),
        report => report?,
    };
    asked.add_notes(&mut report.notes);
    let picture = arguments.picture.prepare(|| heptad_ruin::paths(game, seed));
    session.report_rows(
        &picture.added_to(&report),
        &split(COLUMNS),
        [&report],
        |out| describe(game, &report, out),
    )?;
    picture.save(session, |paths| chart(&asked, paths))
}

/// A wealth that compounds can pass the largest float.
fn mean_in_words(mean: f64) -> String {
    if mean.is_finite() {
        significant(mean, 6)
    } else {
        "too large".to_owned()
    }
}

fn describe(game: &Game, simulation: &Simulation, out: &mut Out) -> io::Result<()> {
    facts::lead(simulation, out)?;
    let odds = simulation.exact.as_ref();
    let solved = match odds.map(|odds| odds.method) {
        Some(Method::Continuous) => "Formula",
        Some(Method::Rounded) => "Rounded",
        _ => "Exact",
    };
    let headings = ["Simulated", "95% interval", solved].map(Column::Right);
    let mut table = Table::new([Column::Left("")].into_iter().chain(headings));
    let figures = odds.map(Odds::figures).unwrap_or_default();
    let exact_mean =
        |value: Option<&Exact>| value.map_or("unknown".to_owned(), |it| figures.amount(it));
    let exact_chance =
        |value: Option<&Exact>| value.map_or("unknown".to_owned(), |it| figures.chance(it));
    let chances = [
        (
            "Win",
            simulation.win,
            simulation.win_interval,
            odds.map(|odds| &odds.win),
        ),
        (
            "Ruin",
            simulation.ruin,
            simulation.ruin_interval,
            odds.map(|odds| &odds.ruin),
        ),
    ];
    let can_happen = [game.goal.is_some(), game.can_be_ruined()];
    for ((name, share, interval, truth), _) in chances.into_iter().zip(can_happen).filter(|it| it.1)
    {
        table.row([
            name.to_owned(),
            percent(share),
            chance_span(interval),
            exact_chance(truth),
        ]);
    }
    let means = [
        (
            "Mean gain",
            Some(simulation.mean_gain),
            simulation.mean_gain_interval,
            odds.and_then(|odds| odds.mean_gain.as_ref()),
        ),
        (
            "Mean bets",
            simulation.mean_bets,
            simulation.mean_bets_interval,
            odds.and_then(|odds| odds.mean_bets.as_ref()),
        ),
    ];
    for (name, mean, interval, truth) in means {
        if let Some(mean) = mean {
            table.row([
                name.to_owned(),
                mean_in_words(mean),
                span(interval),
                exact_mean(truth),
            ]);
        }
    }
    out.table(&table)
}

fn chart(Asked { game, name, .. }: &Asked, paths: &Paths) -> Chart {
    let bets = || paths.bets.iter().map(|&bets| bets as f64);
    let band = |low: usize, high: usize| {
        Layer::band(
            bets().zip(
                paths
                    .percentiles
                    .iter()
                    .map(move |wealth| [wealth[low], wealth[high]]),
            ),
        )
    };
    // The axis fits the bands and the mean, or one jackpot in a single game would flatten them.
    let shown = (paths
        .percentiles
        .iter()
        .flatten()
        .chain(&paths.means)
        .copied())
    .chain(game.goal.map(|goal| goal as f64))
    .filter(|wealth| wealth.is_finite());
    let (low, high) = shown.fold((f64::MAX, f64::MIN), |(low, high), wealth| {
        (low.min(wealth), high.max(wealth))
    });
    let label = if game.start.is_some() {
        "Wealth"
    } else {
        "Gain"
    };
    let (axis, room) = match game.fraction() {
        Some(_) if low > 0.0 => (Axis::new(label).log(), low / 2.0..=high * 2.0),
        _ => (
            Axis::new(label),
            low - (high - low) / 4.0..=high + (high - low) / 4.0,
        ),
    };
    let from = (game.start).map_or(String::new(), |start| format!(" from {}", grouped(start)));
    let title = format!("{label} in {}{from}", counted(paths.games, "game"));
    let mut chart = Chart::new(title, Axis::new("Bets").whole(), axis)
        .subtitle(name)
        .with(
            band(0, 4)
                .colour(Colour::Sky)
                .named("5th to 95th percentile"),
        )
        .with(band(1, 3).named("25th to 75th"));
    for (index, sample) in paths.samples.iter().enumerate() {
        // A game that leaves the picture is followed up to the edge.
        let inside = sample
            .iter()
            .take_while(|wealth| room.contains(wealth))
            .count();
        let wealths = sample.iter().take(inside + 1);
        let path =
            Layer::line(bets().zip(wealths.map(|wealth| wealth.clamp(*room.start(), *room.end()))))
                .colour(Colour::Black)
                .faint();
        chart = chart.with(if index == 0 {
            path.named("Single games")
        } else {
            path
        });
    }
    let median = bets().zip(paths.percentiles.iter().map(|wealth| wealth[2]));
    chart = chart.with(Layer::line(median).colour(Colour::Orange).named("Median"));
    let mean = bets().zip(paths.means.iter().copied());
    chart = chart.with(Layer::line(mean).colour(Colour::Purple).named("Mean"));
    match game.goal {
        Some(goal) => chart.with(Layer::horizontal(goal as f64).named("Goal")),
        None => chart,
    }
}
