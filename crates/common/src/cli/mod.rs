//! Everything that the seven command lines share.
//!
//! A program declares its commands as a [`clap::Subcommand`] and calls [`Program::run`]. Each command
//! gets a [`Session`], through which it reports in whatever format the user chose.

mod arguments;
#[cfg(feature = "cli")]
mod files;
mod flags;
#[cfg(feature = "cli")]
mod manual;
mod out;
#[cfg(feature = "cli")]
pub mod plot;
mod progress;
mod prompt;
mod rows;
mod session;
#[cfg(all(feature = "cli", any(unix, windows)))]
mod signals;
mod stderr;
mod table;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Command, FromArgMatches, Subcommand};

#[cfg(feature = "cli")]
pub use files::{Destination, Draft};
pub use flags::SeedFlag;
pub use out::{Format, Out, Tone};
#[cfg(feature = "cli")]
pub use plot::PlotFlag;
pub use progress::Progress;
pub use rows::Rows;
pub use session::Session;
pub use table::{Column, PAGE_WIDTH, Table};

use flags::SharedFlags;
#[cfg(feature = "cli")]
use manual::Manual;

use crate::{Diagnostic, number};

/// The answer is no.
const EXIT_NO: u8 = 1;
/// Bad input, a limit passed, or an I/O error.
const EXIT_ERROR: u8 = 2;
/// Stopped by a signal; 128 + SIGINT, as shells report it.
const EXIT_INTERRUPTED: u8 = 130;

/// Turns a library's error `E` into its [`Diagnostic`], so that its flag, span and hints are shown.
/// Any other error stays as it is.
pub fn diagnosed<E>(error: anyhow::Error) -> anyhow::Error
where
    E: std::error::Error + Send + Sync + 'static,
    for<'a> &'a E: Into<Diagnostic>,
{
    match error.downcast_ref::<E>() {
        Some(cause) => stderr::in_context(&error, cause, cause.into()).into(),
        None => error,
    }
}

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
    /// For a command that takes no values, the flags that bare ones fill in order. With
    /// `("count", &["below"])`, `count 10000` is `count --below 10000`.
    pub bare_flags: &'static [(&'static str, &'static [&'static str])],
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

    /// Passes on a number that was read from a bare value. Any stray word arrives as one, so the
    /// error for a word shows what else the program does.
    pub fn bare_number<T>(self, read: Result<T, number::Error>) -> Result<T> {
        read.map_err(|error| match error {
            number::Error::NotWhole => anyhow::anyhow!("{error}\n\n{}", self.examples),
            other => other.into(),
        })
    }

    fn dispatch<C: Subcommand>(
        self,
        session: &mut Session,
        execute: impl FnOnce(C, &mut Session) -> Result<()>,
    ) -> Result<()> {
        let mut command = self.command::<C>();
        let words = arguments::arrange(self, &command, std::env::args_os().skip(1).collect());
        // Known before clap reads anything, so that its own complaints take this form too.
        session.errors_as_json = (words.iter().take_while(|word| *word != "--"))
            .any(|word| word.eq_ignore_ascii_case("--error-format=json"));
        let matches = match command.try_get_matches_from_mut(&words) {
            Ok(matches) => matches,
            Err(error) if error.use_stderr() => {
                let meant = words.get(1).and_then(|name| command.find_subcommand(name));
                let examples = meant.unwrap_or(&command).get_after_help();
                return Err(stderr::usage_error(&error, examples).into());
            }
            Err(help) if session.out().has_colour() => {
                return Ok(write!(session.out(), "{}", help.render().ansi())?);
            }
            Err(help) => return Ok(write!(session.out(), "{}", help.render())?),
        };
        SharedFlags::from_arg_matches(&matches)?.apply(session)?;
        #[cfg(feature = "cli")]
        if let Some((name, its_matches)) = matches.subcommand() {
            if Manual::has_subcommand(name) {
                let manual = Manual::from_arg_matches(&matches)?;
                return manual.write(self.command::<C>(), session.out());
            }
            PlotFlag::claim(its_matches, session)?;
        }
        execute(C::from_arg_matches(&matches)?, session)
    }

    fn command<C: Subcommand>(self) -> Command {
        let commands = C::augment_subcommands(Command::new(self.name));
        #[cfg(feature = "cli")]
        let commands = Manual::augment_subcommands(commands);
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
