//! The `solve` command.

use std::io::Write;

use anyhow::Result;
use heptad_common::cli::{Column, Session, Table};
use heptad_common::text::grouped;
use heptad_nim::Solver;

use super::board;

const MAX_MOVES_SHOWN: usize = 10;

pub(super) fn winning_moves(
    mut solver: Solver,
    piles: &[u64],
    session: &mut Session,
) -> Result<()> {
    let solution = solver.solve(piles, &session.progress("Solving"))?;
    let moves = solution.moves.iter();
    let mut rows: Vec<_> = moves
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
    session.report_rows(&solution, &["winner", "action", "result"], rows, |out| {
        out.lead(&solution)?;
        for winning in solution.moves.iter().take(MAX_MOVES_SHOWN) {
            out.paragraph(format_args!("  {}", board::describe(winning.action, piles)))?;
        }
        let found = solution.moves.len();
        if found > MAX_MOVES_SHOWN {
            let more = grouped(found - MAX_MOVES_SHOWN);
            writeln!(out, "  The list is cut: --json lists {more} more.")?;
        }
        out.paragraph(format_args!("\n{}", solution.explanation))
    })
}

pub(super) fn all_moves(mut solver: Solver, piles: &[u64], session: &mut Session) -> Result<()> {
    let choices = solver.choices(piles, &session.progress("Solving"))?;
    let solution = &choices.solution;
    let moves = choices.legal_moves.iter();
    let rows = moves.map(|legal| (legal.action.to_string(), spaced(&legal.piles), legal.wins));
    session.report_rows(
        &choices,
        &["action", "piles", "wins"],
        rows.clone(),
        |out| {
            out.lead(solution)?;
            if choices.best_move.is_some() {
                let mut table = Table::new(["Move", "Leaves", "Outcome"].map(Column::Left));
                for (action, piles, wins) in rows {
                    table.row([action.as_str(), &piles, if wins { "wins" } else { "loses" }]);
                }
                writeln!(out)?;
                out.table(&table)?;
            }
            out.paragraph(format_args!("\n{}", solution.explanation))
        },
    )
}

fn spaced(piles: &[u64]) -> String {
    let sizes: Vec<String> = piles.iter().map(u64::to_string).collect();
    sizes.join(" ")
}
