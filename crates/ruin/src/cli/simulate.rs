//! `ruin simulate`.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Column, Out, PlotFlag, SeedFlag, Session, Table};
use heptad_common::text::{counted, grouped, percent, significant};
use heptad_common::{exact, number};
use heptad_ruin::{Error, Exact, Game, Odds, Paths, Simulation, Unobserved};
use serde::Serialize;

use super::game::GameFlags;
use super::words::{caveat, chance, chance_span, expectation, span, within};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// The games to play
    #[arg(long, value_name = "N", default_value = "100,000", value_parser = number::positive)]
    trials: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    simulation: Simulation,
    /// Null if the game is too large to solve.
    exact: Option<Odds>,
}

const FEW_ENDINGS: f64 = 10.0;

const COLUMNS: [&str; 20] = [
    "trials",
    "win",
    "ruin",
    "win_interval_low",
    "win_interval_high",
    "ruin_interval_low",
    "ruin_interval_high",
    "mean_bets",
    "mean_bets_interval_low",
    "mean_bets_interval_high",
    "mean_gain",
    "mean_gain_interval_low",
    "mean_gain_interval_high",
    "seed",
    "partial",
    "exact_win_decimal",
    "exact_ruin_decimal",
    "exact_mean_bets_decimal",
    "exact_mean_gain_decimal",
    "exact_approximation",
];

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let game = arguments.game.game(session)?;
    game.check_playable().map_err(in_flags)?;
    let seed = arguments.seed.or_fresh(session);
    let progress = session.progress("Playing games").interruptible();
    let simulation =
        heptad_ruin::simulate(&game, arguments.trials, seed, &progress).map_err(in_flags)?;
    // After Ctrl-C the exact answer is still wanted; a second Ctrl-C ends the wait for it.
    let exact = if simulation.partial {
        heptad_ruin::odds(&game, &Unobserved)
    } else {
        heptad_ruin::odds(&game, &session.progress("Solving exactly"))
    };
    if let Err(reason) = &exact {
        session.note(format_args!(
            "there is no exact answer to compare with: {reason}"
        ));
    }
    let report = Report {
        simulation,
        exact: exact.ok(),
    };
    session.sheet(&report, &COLUMNS, [&report], |out| {
        describe(&game, &report, out)
    })?;
    arguments.plot.save(session, || {
        Ok(vec![chart(&game, &heptad_ruin::paths(&game, seed)?)])
    })
}

/// An error in the command line's own terms.
fn in_flags(error: Error) -> anyhow::Error {
    match error {
        Error::Endless => anyhow!(
            "with no goal and even odds or better, this game may never end; add --within, as in \
             --within 10000, or --goal"
        ),
        Error::Stopped => anyhow!("stopped before the first game was over"),
        other => other.into(),
    }
}

fn describe(game: &Game, Report { simulation, exact }: &Report, out: &mut Out) -> io::Result<()> {
    let won = game.goal.map_or(String::new(), |goal| {
        format!("{} reached {} and ", percent(simulation.win), grouped(goal))
    });
    out.mark_partial(simulation.partial)?;
    out.paragraph(format_args!(
        "Of {} from {}, {won}{} were ruined{}. {}{}\n",
        counted(simulation.trials, "game"),
        grouped(game.start),
        percent(simulation.ruin),
        within(game),
        exact.as_ref().map_or_else(
            || format!(
                "The mean gain was {}.",
                significant(simulation.mean_gain, 6)
            ),
            expectation
        ),
        caveat(game),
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
                significant(mean, 6),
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
    }
    Ok(())
}

fn chart(game: &Game, paths: &Paths) -> Chart {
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
    let title = format!(
        "Wealth in {} from {}",
        counted(paths.games, "game"),
        grouped(game.start)
    );
    let mut chart = Chart::new(title, Axis::new("Bets").whole(), Axis::new("Wealth"))
        .with(
            band(0, 4)
                .colour(Colour::Sky)
                .named("5th to 95th percentile"),
        )
        .with(band(1, 3).named("25th to 75th"));
    for (index, sample) in paths.samples.iter().enumerate() {
        let path = Layer::line(bets().zip(sample.iter().copied()))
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
    match game.goal {
        Some(goal) => chart.with(Layer::horizontal(goal as f64).named("Goal")),
        None => chart,
    }
}
