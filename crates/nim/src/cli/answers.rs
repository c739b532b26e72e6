//! The commands that answer a question.

use std::io::Write;

use anyhow::{Result, ensure};
use heptad_common::cli::plot::{Axis, Chart, Layer};
use heptad_common::cli::{Column, Format, PlotFlag, Session, Table, Tone};
use heptad_common::text::{counted, grouped, listed, percent};
use heptad_nim::{Rules, Skill, Solver, Winner, classic};
use serde_json::json;

use super::board;

const MOST_MOVES_SHOWN: usize = 10;
const MOST_PLOTTED: u64 = 10_000_000;

pub(super) fn classic(seed: u64, session: &mut Session) -> Result<()> {
    let mut problem = classic::Problem::default();
    problem.seed = seed;
    let report = classic::solve(&problem, &session.progress("Playing"))?;
    let columns = [
        "smart_beats_stupid_fraction",
        "smart_beats_stupid_decimal",
        "games",
        "smart_wins",
        "interval_low",
        "interval_high",
        "seed",
    ];
    session.sheet(&report, &columns, [&report], |out| {
        out.paragraph(format_args!(
            "With a pile of {} to {} and a random first player, {}. It won {} of {} (95% \
             interval {} to {}).\n\nThe player to move loses from piles of {}. Here is the \
             first game:\n",
            problem.piles.start(),
            problem.piles.end(),
            report.answer(),
            grouped(report.smart_wins),
            counted(report.games, "seeded game"),
            percent(report.interval[0]),
            percent(report.interval[1]),
            listed(&report.losing_piles, "and")
        ))?;
        let mut table = Table::new([
            Column::Left("Player"),
            Column::Right("Pile"),
            Column::Right("Takes"),
            Column::Left(""),
        ]);
        for turn in &report.game {
            let player = if turn.player == Skill::Smart {
                "smart"
            } else {
                "stupid"
            };
            let fate = if turn.takes == turn.pile {
                "and loses"
            } else {
                ""
            };
            table.row([
                player,
                &turn.pile.to_string(),
                &turn.takes.to_string(),
                fate,
            ]);
        }
        out.table(&table)
    })
}

pub(super) fn solve(mut solver: Solver, piles: &[u64], session: &mut Session) -> Result<()> {
    let solution = solver.solve(piles, &session.progress("Solving"))?;
    if !solution.all_moves_listed && session.format() == Format::Csv {
        session.warn("there are too many winning moves to list, so the list is cut");
    }
    let spaced = |result: &[u64]| {
        result
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut rows: Vec<_> = solution
        .moves
        .iter()
        .map(|winning| {
            (
                solution.winner,
                winning.action.to_string(),
                spaced(&winning.result),
            )
        })
        .collect();
    if rows.is_empty() {
        rows.push((solution.winner, String::new(), String::new()));
    }
    session.sheet(&solution, &["winner", "action", "result"], rows, |out| {
        let verdict = match solution.winner {
            Winner::First => "The first player wins.",
            Winner::Second => "The second player wins.",
        };
        writeln!(out, "{}", out.paint(Tone::Strong, verdict))?;
        for winning in solution.moves.iter().take(MOST_MOVES_SHOWN) {
            out.paragraph(format_args!("  {}", board::describe(winning.action, piles)))?;
        }
        let (found, more) = (
            solution.moves.len(),
            solution.moves.len().saturating_sub(MOST_MOVES_SHOWN),
        );
        if !solution.all_moves_listed {
            writeln!(
                out,
                "  The list is cut: there are too many. --json lists {}.",
                grouped(found)
            )?;
        } else if more > 0 {
            writeln!(
                out,
                "  The list is cut: --json lists the other {}.",
                grouped(more)
            )?;
        }
        out.paragraph(format_args!("\n{}", solution.explanation))
    })
}

pub(super) fn values(
    rules: &Rules,
    upto: u64,
    plot: &PlotFlag,
    session: &mut Session,
) -> Result<()> {
    const PER_LINE: u64 = 10;
    ensure!(
        !plot.is_wanted() || upto <= MOST_PLOTTED,
        "a plot can show the piles up to {}",
        grouped(MOST_PLOTTED)
    );
    let values = rules.values(upto, &session.progress("Computing"))?;
    let width = upto.to_string().len();
    let mut points = Vec::new();
    let mut rows = session.rows("values", &["pile", "value"])?;
    for (pile, value) in (0..=upto).zip(values) {
        rows.push_numbered(pile, &value, |out| {
            if pile % PER_LINE == 0 {
                write!(
                    out,
                    "{}",
                    out.paint(Tone::Faint, format_args!("{pile:>width$}:"))
                )?;
            }
            let ends_line = pile % PER_LINE == PER_LINE - 1 || pile == upto;
            write!(out, " {value:>4}{}", if ends_line { "\n" } else { "" })
        })?;
        points.extend(plot.is_wanted().then_some((pile as f64, value as f64)));
    }
    rows.finish(&(), |_| Ok(()))?;
    plot.save(session, || {
        let chart = Chart::new(
            "Grundy values",
            Axis::new("Pile").whole(),
            Axis::new("Value").whole(),
        );
        Ok(vec![chart.with(Layer::dots(points))])
    })
}

pub(super) fn period(rules: &Rules, upto: Option<u64>, session: &mut Session) -> Result<()> {
    let search = rules.period(upto, &session.progress("Computing").interruptible())?;
    if search.proved.is_none() {
        session.answer_no();
    }
    let report = json!({
        "preperiod": search.proved.map(|proved| proved.preperiod),
        "period": search.proved.map(|proved| proved.period),
        "searched": search.searched,
    });
    let searched = grouped(search.searched);
    session.record(&report, |out| match search.proved {
        Some(proved) => out.paragraph(format_args!(
            "The values have period {} and preperiod {}: from that pile on they repeat for ever. \
             The piles up to {searched} prove it.",
            grouped(proved.period),
            grouped(proved.preperiod)
        )),
        None => writeln!(out, "The piles up to {searched} prove no period."),
    })
}
