//! `ruin beans`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Out, PlotFlag, SeedFlag, Session, Table, Tone};
use heptad_common::number;
use heptad_common::text::{counted, grouped, listed, percent, significant};
use heptad_ruin::beans::{Bin, Experiment, FinishedGame, Generator, Run, Spread};
use heptad_ruin::words::{self, chance_span};

use super::facts::{lead, span};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// The beans that each game starts with
    #[arg(long, value_name = "K", value_parser = number::positive)]
    beans: Option<u64>,
    /// The gain that wins a game
    #[arg(long, value_name = "T", value_parser = number::positive)]
    target: Option<u64>,
    /// The rounds to play; each pits all the beans against one
    #[arg(long, value_name = "N", value_parser = number::positive)]
    rounds: Option<u64>,
    /// Print a line for each finished game
    #[arg(long, conflicts_with = "repeat")]
    live: bool,
    /// Play N runs, and report how their nets spread
    #[arg(long, value_name = "N", value_parser = number::positive)]
    repeat: Option<u64>,
    /// Where the flips come from; the forum used newlib
    #[arg(long, value_name = "NAME", default_value = "xoshiro")]
    generator: GeneratorName,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    plot: PlotFlag,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum GeneratorName {
    Xoshiro,
    Newlib,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let generator = match arguments.generator {
        GeneratorName::Xoshiro => Generator::Xoshiro,
        GeneratorName::Newlib => Generator::Newlib,
    };
    ensure!(
        arguments.repeat.is_none() || generator != Generator::Newlib,
        "--repeat draws whole games rather than flips, so it cannot use --generator newlib; give \
         one of them"
    );
    ensure!(
        arguments.repeat.is_some() || !arguments.plot.is_wanted(),
        "--plot draws the spread of many runs; add --repeat, as in --repeat 1000"
    );
    let experiment = experiment(arguments, session)?;
    let seed = arguments.seed.or_fresh(session);
    if let Some(runs) = arguments.repeat {
        let progress = session.progress("Playing runs").interruptible();
        let spread = experiment.repeat(runs, seed, &progress)?;
        session.report(&spread, |out| describe_spread(&spread, out))?;
        return arguments
            .plot
            .save(session, || Ok(vec![spread_chart(&spread)]));
    }
    let progress = session.progress("Flipping coins").interruptible();
    if !arguments.live {
        let run = experiment.play(seed, generator, &progress);
        return session.report(&run, |out| describe_run(&experiment, &run, out));
    }
    // Printing is far slower than flipping, so Ctrl-C is looked for after each game as well.
    let mut games = experiment.games(seed, generator, &progress);
    let mut rows = session.rows("games", &["game", "won", "peak", "rounds", "net"])?;
    while !progress.was_interrupted()
        && let Some(game) = games.next()
    {
        rows.push(&game, |out| describe_game(&game, out))?;
    }
    let run = games.so_far();
    rows.end(&run, |out| {
        if run.win_share.is_some() {
            writeln!(out)?;
        }
        describe_run(&experiment, &run, out)
    })
}

/// The three values, from their flags or else from the person at the terminal.
fn experiment(arguments: &Arguments, session: &mut Session) -> Result<Experiment> {
    let wanted = [
        (
            arguments.beans,
            "--beans",
            "Beans to start each game with: ",
        ),
        (
            arguments.target,
            "--target",
            "Beans to gain to win a game: ",
        ),
        (arguments.rounds, "--rounds", "Rounds to play: "),
    ];
    let missing = wanted.iter().filter(|(given, ..)| given.is_none());
    let missing = listed(missing.map(|(_, flag, _)| flag), "and");
    ensure!(
        missing.is_empty() || session.input_is_terminal(),
        "there is no terminal to ask for {missing}; give all three values, as in --beans 3 \
         --target 5000 --rounds 1e7"
    );
    let build = |[beans, target, rounds]: [u64; 3]| Experiment::new(beans, target, rounds);
    let mut values = wanted.map(|(given, ..)| given.unwrap_or(1));
    build(values)?;
    for (place, (given, flag, question)) in wanted.into_iter().enumerate() {
        if given.is_none() {
            let answer = session.ask_until(question, |answer| -> Result<[u64; 3]> {
                let mut tried = values;
                tried[place] = number::positive(answer)?;
                build(tried)?;
                Ok(tried)
            })?;
            values = answer.with_context(|| format!("input ended without a value for {flag}"))?;
        }
    }
    Ok(build(values)?)
}

fn signed(value: f64) -> String {
    words::signed(value, 6)
}

fn describe_game(game: &FinishedGame, out: &mut Out) -> io::Result<()> {
    let result = if game.won {
        out.paint(Tone::Good, "won")
    } else {
        "lost".to_owned()
    };
    writeln!(
        out,
        "Game {} {result}: peak {}, {}, net {}",
        grouped(game.game),
        grouped(game.peak),
        counted(game.rounds, "round"),
        signed(game.net as f64)
    )
}

fn describe_run(experiment: &Experiment, run: &Run, out: &mut Out) -> io::Result<()> {
    lead(run, out)?;
    let chance = experiment.beans() as f64 / (experiment.beans() + experiment.target()) as f64;
    let share = run.win_share.map_or("none".to_owned(), percent);
    out.table(&Table::facts([
        ("Wins", grouped(run.wins)),
        ("Losses", grouped(run.losses)),
        (
            "Win share",
            format!("{share} (the chance of a win is {})", percent(chance)),
        ),
        ("Net", signed(run.net as f64)),
        ("Unfinished", grouped(run.unfinished)),
        ("Flips", grouped(run.flips)),
    ]))
}

fn describe_spread(spread: &Spread, out: &mut Out) -> io::Result<()> {
    lead(spread, out)?;
    let (ahead, mean) = (
        chance_span(spread.ahead_interval),
        span(spread.mean_net_interval),
    );
    let std_dev = spread
        .std_dev
        .map_or("none".to_owned(), |value| significant(value, 6));
    out.table(&Table::facts([
        (
            "Ahead",
            format!("{} (95% interval {ahead})", percent(spread.ahead)),
        ),
        (
            "Mean net",
            format!("{} (95% interval {mean})", signed(spread.mean_net)),
        ),
        (
            "  with the open game",
            format!(
                "{} (95% interval {})",
                signed(spread.mean_gain),
                span(spread.mean_gain_interval)
            ),
        ),
        ("Standard deviation", std_dev),
    ]))
}

pub(super) fn spread_chart(spread: &Spread) -> Chart {
    let bars = |is_ahead: bool| {
        let bins = spread
            .histogram
            .iter()
            .filter(|bin| (bin.low > 0) == is_ahead);
        let edges = |bin: &Bin| [bin.low as f64 - 0.5, bin.high as f64 + 0.5];
        Layer::histogram(bins.map(|bin| (edges(bin), bin.runs as f64 / spread.runs as f64)))
    };
    let title = format!(
        "{} of {} end ahead",
        percent(spread.ahead),
        counted(spread.runs, "run")
    );
    Chart::new(
        title,
        Axis::new("Net beans"),
        Axis::new("Share of runs").percent(),
    )
    .with(bars(false).colour(Colour::Orange).named("Behind or even"))
    .with(bars(true).named("Ahead"))
}
