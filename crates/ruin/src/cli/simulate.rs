//! `ruin simulate`.

use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Column, Out, SeedFlag, Session, Table};
use heptad_common::text::{counted, grouped, listed, percent, significant};
use heptad_common::{exact, number};
use heptad_ruin::{Error, Exact, Game, Odds, Paths, Simulation, Unobserved};
use serde::Serialize;

use super::endings::{closing, falls};
use super::game::{Asked, GameFlags, in_flags};
use super::picture::PictureFlags;
use super::words::{chance, chance_span, expectation, span, split, within};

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

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    simulation: Simulation,
    /// Null if the game is too large to solve.
    exact: Option<Odds>,
    rounded_to: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Option<&'a Paths>>,
}

const FEW_ENDINGS: f64 = 10.0;

const COLUMNS: &str = "trials win ruin win_interval_low win_interval_high ruin_interval_low \
    ruin_interval_high mean_bets mean_bets_interval_low mean_bets_interval_high mean_gain \
    mean_gain_interval_low mean_gain_interval_high seed partial exact_win_decimal \
    exact_ruin_decimal exact_mean_bets_decimal exact_mean_gain_decimal exact_approximation";

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut asked = arguments.game.read(session)?;
    asked.answer(session, Game::check_playable)?;
    let game = &asked.game;
    let seed = arguments.seed.or_fresh(session);
    let progress = session.progress("Playing games").interruptible();
    let simulation = match heptad_ruin::simulate(game, arguments.trials, seed, &progress) {
        Err(Error::Stopped) => bail!("stopped before the first game was over"),
        simulation => simulation?,
    };
    // After Ctrl-C the exact answer is still wanted; a second Ctrl-C ends the wait for it.
    let exact = if simulation.partial {
        heptad_ruin::odds(game, &Unobserved)
    } else {
        heptad_ruin::odds(game, &session.progress("Solving exactly"))
    };
    if let Err(reason) = &exact {
        session.note(format_args!(
            "there is no exact answer to compare with: {}",
            in_flags(reason.clone())
        ));
    }
    let picture = arguments.picture.prepare(|| heptad_ruin::paths(game, seed));
    let report = Report {
        simulation,
        exact: exact.ok(),
        rounded_to: None,
        paths: picture.field(),
    };
    session.sheet(&report, &split(COLUMNS), [&report], |out| {
        describe(game, &report, out)
    })?;
    picture.save(session, |paths| chart(&asked, paths))
}

/// The start as the end of a phrase, if there is one.
fn from(game: &Game) -> String {
    let start = game
        .start
        .is_some()
        .then(|| format!(" from {}", grouped(game.start.unwrap_or(0))));
    start.unwrap_or_default()
}

/// A wealth that compounds can pass the largest float.
fn mean_in_words(mean: f64) -> String {
    if mean.is_finite() {
        significant(mean, 6)
    } else {
        "too large".to_owned()
    }
}

fn describe(
    game: &Game,
    Report {
        simulation, exact, ..
    }: &Report<'_>,
    out: &mut Out,
) -> io::Result<()> {
    let won = game.goal.map_or(String::new(), |goal| {
        format!("{} reached {} and ", percent(simulation.win), grouped(goal))
    });
    let fate = match falls(game) {
        falls if game.start.is_some() || falls.is_empty() => "were ruined".to_owned(),
        falls => format!("met {}", listed(falls, "or")),
    };
    out.mark_partial(simulation.partial)?;
    out.paragraph(format_args!(
        "Of {}{}, {won}{} {fate}{}.\n{}{}\n",
        counted(simulation.trials, "game"),
        from(game),
        percent(simulation.ruin),
        within(game),
        exact.as_ref().map_or_else(
            || format!("The mean gain was {}.", mean_in_words(simulation.mean_gain)),
            |odds| expectation(game, odds)
        ),
        closing(game),
    ))?;

    let is_model = exact.as_ref().is_some_and(|odds| odds.approximation);
    let headings = [
        "Simulated",
        "95% interval",
        if is_model { "Formula" } else { "Exact" },
    ];
    let mut table = Table::new(
        [Column::Left("")]
            .into_iter()
            .chain(headings.map(Column::Right)),
    );
    let exact_mean = |value: Option<&Exact>| {
        value.map_or("unknown".to_owned(), |value| exact::significant(value, 6))
    };
    let exact_chance = |value: Option<&Exact>| value.map_or("unknown".to_owned(), chance);
    let odds = exact.as_ref();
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
    for (name, share, interval, truth) in chances.into_iter().skip(usize::from(game.goal.is_none()))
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
    out.table(&table)?;

    // A mean that hangs on an ending too rare to have been seen has no honest interval.
    let endings = [simulation.win, simulation.ruin].map(|share| share * simulation.trials as f64);
    if game.goal.is_some()
        && game.within.is_none()
        && endings.iter().any(|&count| count < FEW_ENDINGS)
    {
        writeln!(out)?;
        out.paragraph(
            "One of the two endings was hardly seen, so the intervals of the means may be too narrow.",
        )?;
    } else if game.fraction().is_some() && game.goal.is_none() {
        writeln!(out)?;
        out.paragraph(
            "A few very lucky games make up most of a mean that compounds, so the simulated mean \
             gain and its interval may be far too low.",
        )?;
    }
    Ok(())
}

fn chart(Asked { game, name }: &Asked, paths: &Paths) -> Chart {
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
    let title = format!("{label} in {}{}", counted(paths.games, "game"), from(game));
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
