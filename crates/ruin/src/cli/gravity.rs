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
    session.record(&fall, |out| {
        out.paragraph(format_args!(
            "A fall of {} m takes {} s. The pennies add nothing: the piles are chosen to make the \
             flips 2n/9.8, which is the time squared.\n",
            shown(fall.height),
            shown(fall.seconds)
        ))?;
        out.table(&Table::facts([
            ("Large pile", shown(fall.large_pile)),
            ("Small pile", shown(fall.small_pile)),
            ("Flips", shown(fall.flips)),
            ("Seconds", shown(fall.seconds)),
        ]))
    })
}
