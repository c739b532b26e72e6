//! `ruin bankroll`.

use std::io;

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Out, Session};
use heptad_common::number;
use heptad_common::text::grouped;
use heptad_ruin::{Bankroll, BigRational, Exact, Game, NoBankroll};

use super::game::RuleFlags;
use super::odds;
use super::words::{caveat, chance, expectation, gain_or_loss, within};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// The greatest chance of ruin to accept
    #[arg(long, value_name = "R", value_parser = number::chance)]
    risk: BigRational,
    /// Taken only to explain why it is not wanted.
    #[arg(long, hide = true)]
    start: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    anyhow::ensure!(
        arguments.start.is_none(),
        "bankroll finds the start, so leave out --start; `ruin odds` gives the risk of a known one"
    );
    let game = arguments.rules.game(0)?;
    let found = heptad_ruin::bankroll(&game, &arguments.risk, &session.progress("Trying starts"))?;
    if found.bankroll.is_none() {
        session.answer_no();
    }
    let odds_columns = odds::columns("odds_");
    let columns: Vec<&str> = ["bankroll", "reason"]
        .into_iter()
        .chain(odds_columns.iter().map(String::as_str))
        .collect();
    let risk = arguments.risk.clone().into();
    session.sheet(&found, &columns, [&found], |out| {
        describe(&game, &risk, &found, out)
    })
}

fn describe(game: &Game, risk: &Exact, found: &Bankroll, out: &mut Out) -> io::Result<()> {
    let (Some(start), Some(odds)) = (found.bankroll, &found.odds) else {
        let (reason, remedy) = match found.reason {
            Some(NoBankroll::RuinIsCertain) => (
                "without a winning edge, endless play is certain to end in ruin",
                "--goal or --within",
            ),
            _ => (
                "a long enough run of bad luck ruins any start",
                "a --risk above 0",
            ),
        };
        return out.paragraph(format_args!(
            "No bankroll is enough: {reason}. The expected {} a bet. With {remedy} there \
             is an answer.",
            gain_or_loss(&found.edge)
        ));
    };
    let (shown, risk, within) = (grouped(start), chance(risk), within(game));
    let answer = match game.goal {
        Some(goal) if goal == start => format!(
            "Only the goal itself, {shown}, keeps the chance of ruin{within} at {risk} or less: any \
             start that must bet is riskier."
        ),
        goal => format!(
            "A bankroll of {shown} is the least that keeps the chance of ruin{}{within} at {risk} \
             or less.",
            goal.map_or(String::new(), |goal| format!(
                " on the way to {}",
                grouped(goal)
            ))
        ),
    };
    out.paragraph(format_args!(
        "{answer} {}{}\n",
        expectation(odds),
        caveat(game)
    ))?;
    out.table(&odds::facts(game, odds))
}
