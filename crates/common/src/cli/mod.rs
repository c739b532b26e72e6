//! Everything that the seven command lines share.
//!
//! A program declares its commands as a [`clap::Subcommand`] and calls [`Program::run`]. Each command
//! gets a [`Session`], through which it reports in whatever format the user chose.

mod arguments;
mod flags;
mod manual;
mod out;
pub mod plot;
mod progress;
mod prompt;
mod rows;
mod session;
mod stderr;
mod table;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Command, FromArgMatches, Subcommand};

pub use flags::{Format, PlotFlag, SeedFlag};
pub use out::{Out, PAGE_WIDTH, Tone};
pub use progress::Progress;
pub use rows::Rows;
pub use session::Session;
pub use table::{Column, Table};

use flags::SharedFlags;
use manual::Manual;

/// The answer is no.
const EXIT_NO: u8 = 1;
/// Bad input, a limit passed, or an I/O error.
const EXIT_ERROR: u8 = 2;
/// Stopped by a signal; 128 + SIGINT, as shells report it.
const EXIT_INTERRUPTED: u8 = 130;

/// What tells one program from the others.
#[derive(Debug, Clone, Copy)]
pub struct Program {
    /// The name that users type.
    pub name: &'static str,
    /// One line on what it does.
    pub about: &'static str,
    /// The end of `--help`, starting `Examples:`. Commands give theirs as `after_help`.
    pub examples: &'static str,
    /// The command that runs when none is named and no value is given.
    pub default_command: &'static str,
    /// The command that a bare value goes to, as in `fibonacci 100`.
    pub bare_command: Option<&'static str>,
}

impl Program {
    /// Reads the command line, runs the command through `execute`, and shows any error.
    pub fn run<C: Subcommand>(
        self,
        execute: impl FnOnce(C, &mut Session) -> Result<()>,
    ) -> ExitCode {
        let mut session = Session::new();
        let outcome = self.dispatch(&mut session, execute);
        session.end(outcome)
    }

    fn dispatch<C: Subcommand>(
        self,
        session: &mut Session,
        execute: impl FnOnce(C, &mut Session) -> Result<()>,
    ) -> Result<()> {
        let mut command = self.command::<C>();
        let words = arguments::arrange(self, &command, std::env::args_os().skip(1).collect());
        let matches = match command.try_get_matches_from_mut(words) {
            Ok(matches) => matches,
            Err(error) if error.use_stderr() => return Err(stderr::usage_error(&error)),
            Err(help) if session.out().has_colour() => {
                return Ok(write!(session.out(), "{}", help.render().ansi())?);
            }
            Err(help) => return Ok(write!(session.out(), "{}", help.render())?),
        };
        SharedFlags::from_arg_matches(&matches)?.apply(session)?;
        if matches
            .subcommand_name()
            .is_some_and(Manual::has_subcommand)
        {
            return Manual::from_arg_matches(&matches)?.write(self.command::<C>(), session.out());
        }
        execute(C::from_arg_matches(&matches)?, session)
    }

    fn command<C: Subcommand>(self) -> Command {
        let commands = Manual::augment_subcommands(C::augment_subcommands(Command::new(self.name)));
        let bare = self
            .bare_command
            .map(|bare| format!(" A bare value goes to `{bare}`."));
        let footer = format!(
            "With no arguments, it runs `{}`.{}\n\n{}",
            self.default_command,
            bare.unwrap_or_default(),
            self.examples
        );
        SharedFlags::augment_args(commands)
            .bin_name(self.name)
            .version(env!("CARGO_PKG_VERSION"))
            .propagate_version(true)
            .about(self.about)
            .long_about(None)
            .after_help(footer)
            .max_term_width(PAGE_WIDTH)
    }
}
