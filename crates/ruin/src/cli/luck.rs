//! `ruin luck`.

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::Session;
use heptad_common::number;
use heptad_ruin::{BigRational, Evidence};
use num_traits::One;

use super::game::values::{self, Record, Typed};
use super::game::{FileFlags, RateFlags, refuse};

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// Bets won and lost, and perhaps pushed: 119-83 or 119-83-4
    #[arg(long, value_name = "W-L", value_parser = values::record)]
    record: Option<Record>,
    /// What each of those wins paid: -110, +150, 3/2 or 1.91 [default: even money]
    #[arg(long, value_name = "X", value_parser = values::odds)]
    odds: Option<Typed>,
    #[command(flatten)]
    rate: RateFlags,
    /// The bets over which that rate was measured
    #[arg(long, value_name = "BETS", value_parser = number::positive)]
    #[arg(aliases = ["hands", "spins", "trades"])]
    within: Option<u64>,
    #[command(flatten)]
    file: FileFlags,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let mut notes = Vec::new();
    let (record, rate) = (arguments.record, arguments.rate.read()?);
    let evidence = match (record, rate, arguments.file.read(session, &mut notes)?) {
        (Some(Record { wins, losses }), None, None) => {
            let odds = arguments.odds.as_ref();
            let odds = odds.map_or_else(BigRational::one, |odds| odds.value.clone());
            Evidence::Record { wins, losses, odds }
        }
        (None, Some(rate), None) => match arguments.within {
            Some(bets) => Evidence::Rate(rate, bets),
            None => bail!(refuse(
                "--within",
                "add --within, the bets that the rate is from"
            )),
        },
        (None, None, Some((results, _))) => Evidence::Results(results),
        _ => bail!(refuse(
            "--record",
            "give one of --record, as in --record 119-83; --rate with --sd and --within; or --results"
        )),
    };
    if arguments.odds.is_some() && record.is_none() {
        bail!(refuse(
            "--odds",
            "--odds goes with --record alone; leave it out"
        ));
    }
    if arguments.within.is_some() && !matches!(evidence, Evidence::Rate(..)) {
        bail!(refuse(
            "--within",
            "the bets are already counted; leave out --within"
        ));
    }
    let mut luck = heptad_ruin::luck(&evidence)?;
    luck.notes.splice(..0, notes);
    session.report(&luck, |out| out.paragraph(&luck.summary))
}
