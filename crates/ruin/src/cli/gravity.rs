//! `ruin gravity`.

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Session, Table};
use heptad_common::number;
use heptad_common::text::significant;
use num_rational::BigRational;

#[derive(Debug, Args)]
pub(super) struct Arguments {
    /// The height of the fall, in metres; at least 40/49
    #[arg(long, value_name = "H", value_parser = number::rational)]
    height: BigRational,
}

pub(super) fn run(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let fall = heptad_ruin::gravity(&arguments.height)?;
    let shown = |value| significant(value, 10);
    session.report(&fall, |out| {
        super::facts::lead(&fall, out)?;
        out.table(&Table::facts([
            ("Large pile", shown(fall.large_pile)),
            ("Small pile", shown(fall.small_pile)),
            ("Flips", shown(fall.flips)),
            ("Seconds", shown(fall.seconds)),
        ]))
    })
}
