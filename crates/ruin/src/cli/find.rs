//! `ruin find`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use heptad_common::cli::Session;
use heptad_common::number;
use heptad_ruin::{BigRational, Unknown};

use super::facts;
use super::game::GameFlags;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// What to find: bet, p or rate. The flag's name may be left out.
    #[arg(
        long,
        value_name = "WHAT",
        ignore_case = true,
        hide_possible_values = true
    )]
    of: UnknownName,
    /// The greatest chance of ruin to accept
    #[arg(long, value_name = "R", value_parser = number::chance)]
    risk: BigRational,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum UnknownName {
    #[value(alias = "stake")]
    Bet,
    #[value(alias = "chance")]
    P,
    Rate,
}

pub(super) fn run(arguments: Arguments, session: &mut Session) -> Result<()> {
    let unknown = match arguments.of {
        UnknownName::Bet => Unknown::Bet,
        UnknownName::P => Unknown::Chance,
        UnknownName::Rate => Unknown::Rate,
    };
    let asked = arguments.game.standing_in_for(unknown)?.read(session)?;
    let progress = session.progress("Searching");
    let mut found = heptad_ruin::find(&asked.game, unknown, &arguments.risk, &progress)?;
    asked.add_notes(&mut found.notes);
    if found.value.is_none() {
        session.answer_no();
    }
    let columns = format!("of value {}", facts::odds_columns("odds_"));
    session.report_rows(&found, &facts::split(&columns), [&found], |out| {
        facts::found(&found, &asked.game, found.odds.as_ref(), out)
    })
}
