//! The command line: arguments, text and plots.

mod classic;
mod columns;
mod dist;
mod groups;
mod input;
mod layout;
mod plots;
mod roll;
mod rules;
mod simulate;
mod summary;
mod tallies;
mod versus;
mod wording;

use anyhow::Result;
use clap::Subcommand;
use heptad_common::cli::{Program, Session, diagnosed};

pub(crate) const PROGRAM: Program = Program {
    name: "dice",
    about: "Exact odds for dice expressions",
    examples: "Examples:
  dice 4d6kh3
  dice '2d20kh1 + 5 >= 15'
  dice 'for ac in 12..18; d20 + 5 >= ac'
  dice versus 9d4 6d6
  dice roll '3d6!' --times 5

`dice dist --help` sums up the notation.",
    default_command: "classic",
    bare_command: Some("dist"),
    bare_flags: &[],
};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Peter's 9d4 against Colin's 6d6, counted and simulated
    Classic(classic::Arguments),
    /// The exact chance of each outcome of one or more expressions
    Dist(dist::Arguments),
    /// How often one roll beats another
    Versus(versus::Arguments),
    /// Roll an expression, and show each die
    Roll(roll::Arguments),
    /// Estimate the odds by rolling many times
    Simulate(simulate::Arguments),
}

pub(crate) fn execute(command: Command, session: &mut Session) -> Result<()> {
    match command {
        Command::Classic(arguments) => classic::run(&arguments, session),
        Command::Dist(arguments) => dist::run(&arguments, session),
        Command::Versus(arguments) => versus::run(&arguments, session),
        Command::Roll(arguments) => roll::run(&arguments, session),
        Command::Simulate(arguments) => simulate::run(&arguments, session),
    }
    .map_err(diagnosed::<heptad_dice::Error>)
}
