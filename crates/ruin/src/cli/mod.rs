//! The command line: arguments, text and plots.

mod beans;
mod classic;
mod gravity;
mod words;

use std::process::ExitCode;

use clap::Subcommand;
use heptad_common::cli::Program;

const PROGRAM: Program = Program {
    name: "ruin",
    about: "Exact odds of going broke, for real bets",
    examples: "Examples:
  ruin odds --start 100 --goal 200 --p 18/37
  ruin bankroll --risk 5% --rate 4 --sd 90 --per 100
  ruin simulate --start 20 --goal 50 --plot paths.svg
  ruin beans --beans 3 --target 5000 --rounds 1e7",
    default_command: "classic",
    bare_command: None,
};

#[derive(Debug, Subcommand)]
enum Command {
    /// Check a forum's claim that a fair coin can be beaten
    #[command(after_help = "Examples:\n  ruin classic\n  ruin classic --seed 1 --plot seeds.svg")]
    Classic(classic::Arguments),
    /// Play the forum's beans experiment
    #[command(
        after_help = "On a terminal, it asks for any of the three values that is not given.

Examples:
  ruin beans --beans 3 --target 20 --rounds 100 --live
  ruin beans --beans 3 --target 5000 --rounds 1e7 --repeat 1000 --plot nets.svg
  ruin beans --beans 3 --target 5000 --rounds 1e7 --generator newlib --seed 1e4"
    )]
    Beans(beans::Arguments),
    /// Time a fall by the forum's game of pennies
    #[command(after_help = "Examples:\n  ruin gravity --height 10\n  ruin gravity --height 4.9")]
    Gravity(gravity::Arguments),
}

pub(crate) fn run() -> ExitCode {
    PROGRAM.run(|command, session| match command {
        Command::Classic(arguments) => classic::run(&arguments, session),
        Command::Beans(arguments) => beans::run(&arguments, session),
        Command::Gravity(arguments) => gravity::run(&arguments, session),
    })
}
