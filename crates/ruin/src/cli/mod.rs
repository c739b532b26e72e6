//! The command line: arguments, text and plots.

mod bankroll;
mod beans;
mod classic;
mod facts;
mod find;
mod game;
mod gravity;
mod kelly;
mod luck;
mod odds;
mod picture;
mod session;
mod simulate;

use std::process::ExitCode;

use clap::Subcommand;
use heptad_common::cli::{Program, diagnosed};
use heptad_ruin::Error;

const PROGRAM: Program = Program {
    name: "ruin",
    about: "Exact odds of going broke, for real bets",
    examples: "Examples:
  ruin 100 200 --p 18/37
  ruin bankroll --risk 5% --rate 4 --sd 90 --per 100
  ruin session --within 1000 --odds -110 --p 55% --bet 110
  ruin odds --streak 8 --within 200 --p 18/38
  ruin find bet --risk 5% --start 1000 --within 300 --p 18/37
  ruin luck --record 119-83 --odds -110
  ruin kelly --odds +150 --p 45%
  ruin simulate --start 20 --goal 50 --plot paths.svg
  ruin beans --beans 3 --target 5000 --rounds 1e7",
    default_command: "classic",
    bare_command: Some("odds"),
    bare_flags: &[
        ("odds", &["start", "goal", "p"]),
        ("simulate", &["start", "goal", "p"]),
        ("session", &["within", "start", "goal"]),
        ("bankroll", &["risk", "start", "goal"]),
        ("find", &["of", "risk", "start", "goal"]),
        ("luck", &["record"]),
        ("beans", &["beans", "target", "rounds"]),
        ("gravity", &["height"]),
    ],
};

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve a game: the chances of reaching the goal and of ruin
    #[command(after_help = "Examples:
  ruin odds --start 100 --goal 200 --p 18/37 --plot odds.svg
  ruin odds --start 100 --goal 200 --p 18/37 --strategy martingale --bet 5
  ruin odds --start 50 --within 1000 --payouts \"+35:1/37,-1:36/37\"
  ruin odds --start 200 --floor 0 --goal 400 --payouts pass-345x --bet 5
  ruin odds --drawdown 3000 --within 1e5 --rate 4 --sd 90 --per 100
  ruin odds --streak 8 --within 200 --p 18/38")]
    Odds(odds::Arguments),
    /// Find the least start, drawdown or streak that keeps ruin within a risk
    #[command(after_help = "Examples:
  ruin bankroll --risk 1% --p 0.51
  ruin bankroll --risk 5% --rate 4 --sd 90 --per 100
  ruin bankroll --risk 10% --within 200 --payouts \"+35:1/37,-1:36/37\"
  ruin bankroll --risk 5% --payouts jacks-9-6 --rebate 1% --plot risk.svg
  ruin bankroll --of streak --risk 50% --within 500 --p 40%")]
    Bankroll(bankroll::Arguments),
    /// Find the largest bet, or the least chance or win rate, that keeps ruin within a risk
    #[command(override_usage = "ruin find <bet|p|rate> --risk <R> [OPTIONS]")]
    #[command(after_help = "Examples:
  ruin find bet --risk 5% --start 1000 --within 300 --p 18/37
  ruin find p --risk 5% --start 5000 --odds -110 --bet 110
  ruin find rate --risk 1% --start 5000 --sd 90 --per 100")]
    Find(find::Arguments),
    /// Tell skill from luck in a record, a win rate or a file of results
    #[command(after_help = "Examples:
  ruin luck --record 119-83 --odds -110
  ruin luck --rate 6 --sd 90 --per 100 --within 40,000
  ruin luck --results trades.csv --column \"Net P&L\"")]
    Luck(luck::Arguments),
    /// Give the chance of being ahead after some bets, and the likely results
    #[command(after_help = "Examples:
  ruin session --within 100 --p 18/38 --bet 10
  ruin session --start 200 --within 100 --payouts pass-345x --bet 5 --plot craps.svg
  ruin session --within 1e5 --rate 2.5 --sd 100 --per 100 --at-least 10000
  ruin session --within 250 --results trades.csv")]
    Session(session::Arguments),
    /// Find the share of your wealth to stake for the fastest growth
    #[command(after_help = "Examples:
  ruin kelly --p 0.6
  ruin kelly --odds -110 --p 55% --start 5000")]
    Kelly(kelly::Arguments),
    /// Play a game many times, and compare with the exact answer
    #[command(after_help = "Ctrl-C prints the estimate so far.

Examples:
  ruin simulate --start 20 --goal 50 --p 18/37 --trials 1e6
  ruin simulate --start 30 --within 500 --p 0.52 --plot paths.svg")]
    Simulate(simulate::Arguments),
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
    PROGRAM.run(|command, session| {
        let done = match command {
            Command::Odds(arguments) => odds::run(&arguments, session),
            Command::Bankroll(arguments) => bankroll::run(&arguments, session),
            Command::Session(arguments) => session::run(&arguments, session),
            Command::Kelly(arguments) => kelly::run(arguments, session),
            Command::Find(arguments) => find::run(arguments, session),
            Command::Luck(arguments) => luck::run(&arguments, session),
            Command::Simulate(arguments) => simulate::run(&arguments, session),
            Command::Classic(arguments) => classic::run(&arguments, session),
            Command::Beans(arguments) => beans::run(&arguments, session),
            Command::Gravity(arguments) => gravity::run(&arguments, session),
        };
        done.map_err(diagnosed::<Error>)
    })
}
