//! `dice classic`: Peter against Colin.

use std::io;

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Column, Out, PlotFlag, SeedFlag, Session, Table};
use heptad_common::number;
use heptad_common::text::{counted, grouped};
use heptad_dice::classic::{self, Player, Problem, Report};
use heptad_dice::report::wording::{self, aligned, range};

use super::rules::CountFlags;
use super::wording::{blank_line, headline};
use super::{groups, layout, plots, versus};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  dice classic --plot classic.svg
  dice classic --peter 3d8 --colin 4d6 --games 1e7 --seed 1")]
pub(crate) struct Arguments {
    /// Peter's roll
    #[arg(long, value_name = "EXPR", default_value_t = Problem::default().peter)]
    peter: String,
    /// Colin's roll
    #[arg(long, value_name = "EXPR", default_value_t = Problem::default().colin)]
    colin: String,
    /// Simulate N games
    #[arg(long, value_name = "N", default_value_t = Problem::default().games)]
    #[arg(value_parser = number::positive)]
    games: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    count: CountFlags,
    #[command(flatten)]
    plot: PlotFlag,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut problem = Problem::default();
    problem.peter.clone_from(&arguments.peter);
    problem.colin.clone_from(&arguments.colin);
    problem.games = arguments.games;
    problem.seed = arguments.seed.or_classic();
    problem.settings = arguments.count.settings();
    let report = classic::solve(&problem, &session.progress("Playing games"))?;
    arguments.plot.save(session, || {
        let (peter, colin) = (
            format!("Peter's {}", problem.peter),
            format!("Colin's {}", problem.colin),
        );
        let heatmap = plots::heatmap([
            (&peter, &report.peter.distribution.clone().into()),
            (&colin, &report.colin.distribution.clone().into()),
        ]);
        let title = "Peter's share of the games settles on his exact chance";
        Ok(vec![
            heatmap,
            plots::convergence(
                title,
                &report.simulation.history,
                true,
                Some(report.win.to_f64()),
            ),
        ])
    })?;
    let simulated = [
        "simulation_games",
        "simulation_wins",
        "simulation_interval_low",
        "simulation_interval_high",
        "simulation_seed",
    ];
    let columns = [&super::versus::COLUMNS[..], &simulated].concat();
    session.report_rows(&report, &columns, [&report], |out| write_text(out, &report))
}

fn write_text(out: &mut Out, report: &Report) -> io::Result<()> {
    let Report {
        win,
        draw,
        loss,
        simulation,
        peter,
        colin,
        ..
    } = report;
    headline(out, &report.summary)?;
    blank_line(out)?;
    out.table(&versus::results(
        [("Peter wins", win), ("Draw", draw), ("Colin wins", loss)],
        true,
    ))?;
    blank_line(out)?;
    let [share, low, high] = wording::estimate(simulation.win_share, simulation.interval, true);
    out.paragraph(format_args!(
        "In {} from seed {}, Peter won {}, or {share}. The 95% interval is {low} to {high}.",
        counted(simulation.games, "simulated game"),
        simulation.seed,
        grouped(simulation.wins),
    ))?;
    blank_line(out)?;
    out.table(&totals([peter, colin]))
}

/// Both distributions, each with its bars.
fn totals(players: [&Player; 2]) -> Table {
    const BAR_WIDTH: usize = 22;
    let lists = players.map(|player| groups::chances(&player.distribution.clone().into()));
    let rows = groups::rows(&lists, false);
    let chance = |list, row| {
        groups::within(list, row, |entry: &(i64, f64)| entry.0)
            .iter()
            .map(|(_, chance)| *chance)
            .reduce(|sum, chance| sum + chance)
    };
    let all = rows
        .iter()
        .flat_map(|row| lists.iter().filter_map(move |list| chance(list, row)));
    let highest = all.fold(0.0, f64::max);
    let headings = [
        Column::Right("Total"),
        Column::Right("Peter"),
        Column::Left(""),
        Column::Right("Colin"),
        Column::Left(""),
    ];
    let mut table = Table::new(headings);
    for row in &rows {
        let cells = lists.iter().flat_map(|list| match chance(list, row) {
            Some(chance) => [
                aligned(chance, list.len() == 1),
                layout::bar(chance / highest, BAR_WIDTH),
            ],
            None => ["0".to_owned(), String::new()],
        });
        table.row([range(*row.start(), *row.end())].into_iter().chain(cells));
    }
    table
}
