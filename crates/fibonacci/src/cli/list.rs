//! The `list` command.

use anyhow::Result;
use clap::Args;
use heptad_common::cli::Session;
use heptad_common::number;
use heptad_fibonacci::questions::Length;
use num_bigint::{BigInt, BigUint};

use super::sequence::{ModulusFlag, SequenceFlags, at_least};
use super::term::write_fitting;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// List N terms [default: 20]
    #[arg(long, value_name = "N", value_parser = number::natural)]
    count: Option<u64>,
    /// List the terms up to VALUE instead
    #[arg(long, value_name = "VALUE", value_parser = at_least::<0>)]
    #[arg(conflicts_with_all = ["count", "modulus"])]
    upto: Option<BigUint>,
    /// Start at index N
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::whole)]
    from: BigInt,
    #[command(flatten)]
    sequence: SequenceFlags,
    #[command(flatten)]
    modulus: ModulusFlag,
}

pub(super) fn execute(arguments: Arguments, session: &mut Session) -> Result<()> {
    let subject = arguments.modulus.applied(arguments.sequence.subject()?);
    let length = (arguments.count.map(Length::Count)).or(arguments.upto.map(Length::Upto));
    let progress = session.progress("Doubling");
    let (list, terms) = subject.list(&arguments.from, &length.unwrap_or_default(), &progress)?;
    let mut rows = session.rows("terms", &["term"])?;
    let mut was_shortened = false;
    for digits in terms {
        rows.push(&digits, |out| {
            write_fitting(out, &digits, &mut was_shortened)
        })?;
    }
    rows.end(&list, |_| Ok(()))?;
    if was_shortened {
        session.note("long terms were shortened; a pipe or a file gets every digit");
    }
    Ok(())
}
