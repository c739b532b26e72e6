//! `ruin kelly`.

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::{Session, Table};
use heptad_ruin::BigRational;
use heptad_ruin::words::Figures;

use super::facts::{self, exact_columns, split};
use super::game::{BetFlags, refuse, values};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Your wealth, to get the stake in money
    #[arg(long, alias = "bankroll", value_name = "K", value_parser = values::amount)]
    start: Option<BigRational>,
    #[command(flatten)]
    bet: BetFlags,
    /// --p or --start without its flag: a chance is at most 1, and a start is more
    #[arg(value_name = "P|K", num_args = ..=2)]
    bare: Vec<String>,
}

pub(super) fn run(mut arguments: Arguments, session: &mut Session) -> Result<()> {
    for word in &arguments.bare {
        match (values::chance(word), values::amount(word)) {
            (Ok(chance), _) if arguments.bet.chance.is_none() => {
                arguments.bet.chance = Some(chance)
            }
            (Err(_), Ok(start)) if arguments.start.is_none() => arguments.start = Some(start),
            _ => bail!(refuse(
                "--p",
                "kelly takes one chance, such as 55%, and one start, such as 5000"
            )),
        }
    }
    let mut notes = Vec::new();
    let (wager, _) = arguments.bet.wager(session, &mut notes)?;
    let mut kelly = match &arguments.start {
        Some(start) => heptad_ruin::kelly_from(start, &wager)?,
        None => heptad_ruin::kelly(&wager)?,
    };
    kelly.notes.splice(..0, notes);
    let [first, last] =
        ["fraction growth edge stake", "edge_staked"].map(|it| exact_columns("", it));
    let columns = format!("{first}approximation {last}method");
    session.report_rows(&kelly, &split(&columns), [&kelly], |out| {
        let facts = [
            ("Fraction", &kelly.fraction),
            ("Log growth a bet", &kelly.growth),
            ("Edge", &kelly.edge),
        ];
        facts::lead(&kelly, out)?;
        out.table(&Table::facts(facts.map(|(name, value)| {
            (name, Figures::default().amount_in_full(value))
        })))
    })
}
