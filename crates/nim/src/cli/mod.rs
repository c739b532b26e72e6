//! The commands and their arguments.

mod answers;
mod board;
mod flags;
mod play;
mod prompt;
mod solve;
mod typed;

use anyhow::{Result, ensure};
use clap::Subcommand;
use heptad_common::cli::{PlotFlag, Program, SeedFlag, Session};
use heptad_common::number;

use flags::{GameFlags, RulesFlag, last_pile};

pub(crate) const PROGRAM: Program = Program {
    name: "nim-game",
    about: "Play and solve take-away games",
    examples: "Examples:
  nim-game
  nim-game play 3 5 7 --rules nim
  nim-game solve 1e18 --rules kayles
  nim-game period --rules octal:0.16",
    default_command: "play",
    bare_command: Some("solve"),
    bare_flags: &[("values", &["upto", "rules"]), ("period", &["rules"])],
};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find how often smart play beats random play
    #[command(after_help = "Examples:\n  nim-game classic --json")]
    Classic {
        #[command(flatten)]
        seed: SeedFlag,
    },
    /// Play against the computer
    #[command(after_help = "Examples:
  nim-game play --computer smart
  nim-game play 3 5 7 --rules nim --last-move loses --first human")]
    Play(play::Arguments),
    /// Name the winner and the winning moves
    #[command(after_help = "Examples:
  nim-game solve 3 4 5 --rules nim
  nim-game solve 100 --rules subtract:1-3 --last-move loses
  nim-game solve 4 7 --rules kayles --all-moves")]
    Solve {
        /// The size of each pile
        #[arg(value_name = "PILE", required = true)]
        words: Vec<String>,
        #[command(flatten)]
        game: GameFlags,
        /// List every legal move, with what it leaves and whether it wins
        #[arg(long)]
        all_moves: bool,
    },
    /// List the Grundy values, where the last move wins
    #[command(after_help = "Examples:
  nim-game values --upto 30 --rules kayles
  nim-game values --upto 5000 --rules grundy --plot values.svg")]
    Values {
        /// Go from pile 0 to pile N
        #[arg(long, value_name = "N", value_parser = last_pile)]
        upto: u64,
        #[command(flatten)]
        rules: RulesFlag,
        #[command(flatten)]
        plot: PlotFlag,
    },
    /// Prove when the values repeat; exit 1 if no proof is found
    #[command(after_help = "Examples:
  nim-game period --rules dawson
  nim-game period --rules octal:0.6 --upto 1e6")]
    Period {
        /// Look as far as pile N [default: for up to some seconds]
        #[arg(long, value_name = "N", value_parser = number::within(0..=1_000_000_000_u64))]
        upto: Option<u64>,
        #[command(flatten)]
        rules: RulesFlag,
    },
}

pub(crate) fn execute(command: Command, session: &mut Session) -> Result<()> {
    match command {
        Command::Classic { seed } => answers::classic(seed.or_classic(), session),
        Command::Play(arguments) => play::execute(&arguments, session),
        Command::Solve {
            words,
            game,
            all_moves,
        } => {
            let (solver, piles) = game.read(&words)?;
            ensure!(
                !piles.is_empty(),
                "give the piles too, as in nim-game solve 4 7 --rules kayles; or play from random \
                 ones, as in nim-game play --rules kayles"
            );
            let solve = if all_moves {
                solve::all_moves
            } else {
                solve::winning_moves
            };
            solve(solver, &piles, session)
        }
        Command::Values { upto, rules, plot } => {
            answers::values(&rules.rules(), upto, &plot, session)
        }
        Command::Period { upto, rules } => answers::period(&rules.rules(), upto, session),
    }
}
