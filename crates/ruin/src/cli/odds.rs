//! `ruin odds`.

use std::io;

use anyhow::Result;
use clap::Args;
use heptad_common::cli::plot::{Axis, Chart, Colour, Layer};
use heptad_common::cli::{Out, PlotFlag, Session, Table};
use heptad_common::text::grouped;
use heptad_ruin::{Error, Game, Observer, Odds, Wager};
use rayon::prelude::*;

use super::game::GameFlags;
use super::words::{caveat, chance, expectation, in_full, within};

/// The curve is drawn through this many evenly spaced starts, and as many again where it is steep.
const PLOTTED_STARTS: u64 = 32;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    game: GameFlags,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let game = arguments.game.game(session)?;
    let odds = heptad_ruin::odds(&game, &session.progress("Following the bets"))?;
    let columns = columns("");
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    session.sheet(&odds, &columns, [&odds], |out| describe(&game, &odds, out))?;
    arguments.plot.save(session, || {
        Ok(vec![chart(
            &game,
            &odds,
            &session.progress("Trying other starts"),
        )?])
    })
}

/// The CSV columns of some odds, which are the same whichever fields are null.
pub(super) fn columns(prefix: &str) -> Vec<String> {
    let fields = [
        "win",
        "ruin",
        "mean_gain",
        "edge",
        "mean_bets",
        "variance_bets",
        "mean_bets_given_win",
        "mean_bets_given_ruin",
        "mean_staked",
    ];
    let parts =
        |field| ["fraction", "decimal", "scientific"].map(|part| format!("{prefix}{field}_{part}"));
    fields
        .into_iter()
        .flat_map(parts)
        .chain([format!("{prefix}approximation")])
        .collect()
}

fn describe(game: &Game, odds: &Odds, out: &mut Out) -> io::Result<()> {
    let (start, ruin, within) = (grouped(game.start), chance(&odds.ruin), within(game));
    let answer = match game.goal {
        Some(goal) => format!(
            "From {start}, the chance of reaching {}{within} is {}, and the chance of ruin is {ruin}.",
            grouped(goal),
            chance(&odds.win)
        ),
        None if game.within.is_some() => {
            format!("From {start}, the chance of ruin{within} is {ruin}.")
        }
        None => format!("From {start}, with no goal, the chance of ever being ruined is {ruin}."),
    };
    out.paragraph(format_args!(
        "{answer} {}{}\n",
        expectation(odds),
        caveat(game)
    ))?;
    out.table(&facts(game, odds))
}

pub(super) fn facts(game: &Game, odds: &Odds) -> Table {
    let is_even_money = matches!(game.wager, Wager::EvenMoney(..));
    let facts = [
        ("Win", game.goal.map(|_| &odds.win)),
        ("Ruin", Some(&odds.ruin)),
        ("Expected gain", odds.mean_gain.as_ref()),
        (
            if is_even_money {
                "  per unit staked"
            } else {
                "  per bet"
            },
            Some(&odds.edge),
        ),
        (
            "Mean total staked",
            odds.mean_staked
                .as_ref()
                .filter(|_| odds.mean_staked != odds.mean_bets),
        ),
        ("Mean bets", odds.mean_bets.as_ref()),
        ("  given a win", odds.mean_bets_given_win.as_ref()),
        ("  given ruin", odds.mean_bets_given_ruin.as_ref()),
        ("Variance of bets", odds.variance_bets.as_ref()),
    ];
    Table::facts(
        facts
            .into_iter()
            .filter_map(|(name, value)| Some((name, in_full(value?)))),
    )
}

/// The chance of winning against the start. With no goal, to win is to escape ruin.
fn chart(game: &Game, odds: &Odds, observer: &dyn Observer) -> Result<Chart, Error> {
    let height = |win: f64, ruin: f64| if game.goal.is_some() { win } else { 1.0 - ruin };
    let solve = |starts: Vec<u64>, done: u64| -> Result<Vec<(u64, f64)>, Error> {
        observer.proceed(done, 2 * PLOTTED_STARTS);
        let point = |start| {
            let (win, ruin) =
                heptad_ruin::chances(&game.starting_at(start), &heptad_ruin::Unobserved)?;
            Ok((start, height(win.to_f64(), ruin.to_f64())))
        };
        starts.into_par_iter().map(point).collect()
    };
    let widest = game
        .goal
        .unwrap_or((3 * game.start).clamp(10, game.start.max(10_u64.pow(15))));
    let mut starts: Vec<u64> = (0..=PLOTTED_STARTS)
        .map(|index| widest * index / PLOTTED_STARTS)
        .collect();
    starts.dedup();
    let mut points = solve(starts, 0)?;
    // Each round halves the gaps that look longest on the page.
    for round in 0..8 {
        let length = |pair: &&[(u64, f64)]| {
            ((pair[1].0 - pair[0].0) as f64 / widest as f64).hypot(pair[1].1 - pair[0].1)
        };
        let mut gaps: Vec<_> = points
            .windows(2)
            .filter(|pair| pair[1].0 - pair[0].0 > 1)
            .collect();
        gaps.sort_by(|first, second| length(second).total_cmp(&length(first)));
        let middles = gaps
            .iter()
            .take(PLOTTED_STARTS as usize / 8)
            .map(|pair| pair[0].0.midpoint(pair[1].0));
        let more = solve(
            middles.collect(),
            PLOTTED_STARTS + round * PLOTTED_STARTS / 8,
        )?;
        points.extend(more);
        points.sort_by_key(|&(start, _)| start);
    }
    let own = height(odds.win.to_f64(), odds.ruin.to_f64());
    points.insert(
        points.partition_point(|&(start, _)| start < game.start),
        (game.start, own),
    );

    let aim = game.goal.map_or("escaping ruin".to_owned(), |goal| {
        format!("reaching {}", grouped(goal))
    });
    let title = format!("The chance of {aim}{}", within(game));
    let curve = points
        .into_iter()
        .map(|(start, chance)| (start as f64, chance));
    let marker = Layer::dots([(game.start as f64, own)]).colour(Colour::Orange);
    Ok(Chart::new(
        title,
        Axis::new("Start").whole(),
        Axis::new("Chance").percent().range(0.0, 1.0),
    )
    .with(Layer::line(curve).named("From each start"))
    .with(marker.named(format!("From {}", grouped(game.start)))))
}
