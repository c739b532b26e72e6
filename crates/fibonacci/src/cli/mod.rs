//! The commands and their arguments.

mod guess;
mod list;
mod sequence;
mod term;

use std::io::Write;

use anyhow::Result;
use clap::{ArgGroup, Subcommand};
use heptad_common::cli::{self, Program, Session};
use heptad_common::number;
use heptad_common::report::shortened;
use heptad_fibonacci::questions::{First, Index, Zeckendorf};
use heptad_fibonacci::{Error, classic};
use num_bigint::{BigInt, BigUint};

use sequence::{SequenceFlags, at_least};

pub(crate) const PROGRAM: Program = Program {
    name: "fibonacci",
    about: "Any question about any Fibonacci or Lucas number, and any linear recurrence",
    examples: "Examples:
  fibonacci 100
  fibonacci 1e8 > term.txt
  fibonacci list --count 20 --lucas
  fibonacci 1e100 --leading 20
  fibonacci pisano 1000
  fibonacci guess 0,1,1,4,9,25,64,169,441
  fibonacci 100 --signature 1,1,1 --initial 0,0,1",
    default_command: "classic",
    bare_command: Some("term"),
    bare_flags: &[("first", &["digits"]), ("list", &["count"])],
};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Find the first term with 1,000 digits
    #[command(after_help = "Examples:\n  fibonacci classic --json")]
    Classic,
    /// Print a term, or some of its digits
    #[command(after_help = "Examples:
  fibonacci term -10 --lucas
  fibonacci term 1e9 > term.txt
  fibonacci term 1e18 --mod 10^9+7
  fibonacci term 100 --sum
  fibonacci term 64 --signature 2 --initial 0 --constant 1
  fibonacci term 100 --signature 1,1,1 --initial 0,0,1
  fibonacci term 1e100 --leading 20 --trailing 20 --count-digits

To find the rule behind some terms:
  fibonacci guess 1,1,2,3,5,8")]
    Term(term::Arguments),
    /// Find the index of the first term with so many digits, or with a divisor
    #[command(after_help = "Examples:
  fibonacci first --digits 1e30
  fibonacci first --divisible-by 1000000")]
    #[command(group = ArgGroup::new("kind").required(true))]
    First {
        /// The number of digits
        #[arg(long, value_name = "D", value_parser = at_least::<1>, group = "kind")]
        digits: Option<BigUint>,
        /// A divisor, below 2^64
        #[arg(long, value_name = "M", value_parser = number::positive, group = "kind")]
        divisible_by: Option<u64>,
    },
    /// List terms, one a line
    #[command(after_help = "Examples:
  fibonacci list --count 20
  fibonacci list --upto 4000000
  fibonacci list --from -5 --count 11 --lucas
  fibonacci list --from 1e30 --count 3 --mod 1e9
  fibonacci list --count 10 --signature 2,1 --initial 0,1")]
    List(list::Arguments),
    /// Find the shortest linear recurrence behind some terms; exit 1 if there is none
    #[command(after_help = "Examples:
  fibonacci guess 0,1,1,4,9,25,64,169,441
  fibonacci guess 1 0 0 0 1 0 0 1 1 0 1 0 --mod 2
  fibonacci guess terms.txt")]
    Guess(guess::Arguments),
    /// Find a value's index, or else its neighbours; exit 1 if it is no Fibonacci number
    #[command(after_help = "Examples:\n  fibonacci index 832040")]
    Index {
        /// The value to look for
        #[arg(value_parser = number::whole)]
        value: BigInt,
    },
    /// Find after how many terms the remainders repeat
    #[command(
        after_help = "Examples:\n  fibonacci pisano 10\n  fibonacci pisano 1e18\n  fibonacci pisano 27 --signature 1,1,1 --initial 0,0,1"
    )]
    Pisano {
        /// The modulus, below 2^64
        #[arg(value_name = "M", value_parser = number::positive)]
        modulus: u64,
        #[command(flatten)]
        sequence: SequenceFlags,
    },
    /// Write a value as a sum of terms that are not neighbours
    #[command(after_help = "Examples:\n  fibonacci zeckendorf 100")]
    Zeckendorf {
        /// The value to split
        #[arg(value_parser = at_least::<0>)]
        value: BigUint,
    },
}

pub(crate) fn execute(command: Command, session: &mut Session) -> Result<()> {
    answer(command, session).map_err(cli::diagnosed::<Error>)
}

fn answer(command: Command, session: &mut Session) -> Result<()> {
    match command {
        Command::Classic => {
            let report = classic::solve(&classic::Problem::default(), &session.progress("Adding"))?;
            session.report(&report, |out| {
                out.lead(&report)?;
                let ends = shortened(&report.value.to_string(), term::ENDS);
                writeln!(out, "F({}) = {ends}", report.index)
            })
        }
        Command::Term(arguments) => term::execute(&arguments, session),
        Command::First {
            digits,
            divisible_by,
        } => {
            let first = match divisible_by {
                Some(divisor) => First::divisible_by(divisor)?,
                None => {
                    First::with_digits(&digits.unwrap_or_default(), &session.progress("Doubling"))?
                }
            };
            session.report(&first, |out| writeln!(out, "{}", first.index))
        }
        Command::List(arguments) => list::execute(arguments, session),
        Command::Guess(arguments) => guess::execute(&arguments, session),
        Command::Index { value } => {
            let found = Index::of(&value);
            if found.index.is_none() {
                session.answer_no();
            }
            session.report(&found, |out| match found.index {
                Some(index) => writeln!(out, "{index}"),
                None => out.lead(&found),
            })
        }
        Command::Pisano { modulus, sequence } => {
            let found = sequence
                .subject()?
                .period(modulus, &session.progress("Walking"))?;
            session.report(&found, |out| match sequence.named() {
                Some(_) => writeln!(out, "{}", found.period),
                None => out.lead(&found),
            })
        }
        Command::Zeckendorf { value } => {
            let sum = Zeckendorf::of(&value, &session.progress("Subtracting"))?;
            session.report_rows(&sum, &["index"], &sum.indices, |out| {
                out.lead(&sum)?;
                let names = Vec::from_iter(sum.indices.iter().map(|index| format!("F({index})")));
                match &names[..] {
                    [] => Ok(()),
                    _ => out.paragraph(names.join(" + ")),
                }
            })
        }
    }
}
