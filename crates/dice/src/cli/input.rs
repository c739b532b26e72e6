//! Reading programs from the command line and from a file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::{Progress, Session};
use heptad_common::text::{printable, quoted_path};
use heptad_dice::report::Request;
use heptad_dice::report::wording::tidy;
use heptad_dice::{Diagnostic, Error, Hint, Language, Program};

/// A longer expression is not repeated in a suggested command.
const MAX_REPEATED_LENGTH: usize = 400;

#[derive(Debug, Args)]
pub(super) struct FileFlag {
    /// Read a program (- is standard input); beside EXPR, only its functions
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Read the text as a program of AnyDice, which `output` usually shows
    #[arg(long)]
    anydice: bool,
}

impl FileFlag {
    pub(super) fn read(&self, request: Request, session: &Session) -> Result<Input> {
        let text = self.file.as_ref().map(|path| session.read_text(path));
        Ok(Input {
            text: text.transpose()?.unwrap_or_default(),
            path: self.file.clone(),
            language: self.anydice.then_some(Language::AnyDice),
            request,
            progress: session.progress("Running"),
        })
    }
}

/// The file, if one was named, and how to read programs.
pub(super) struct Input {
    path: Option<PathBuf>,
    text: String,
    language: Option<Language>,
    /// For a program of AnyDice, which runs as it is read.
    request: Request,
    progress: Progress,
}

impl Input {
    fn read(&self, functions: &str, text: &str) -> Result<Program, Error> {
        Program::read(
            functions,
            text,
            self.language,
            &self.request,
            &self.progress,
        )
    }

    /// The program that the words make together, or the file's own if there are none.
    pub(super) fn program(&self, words: &[impl AsRef<str>]) -> Result<Program> {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        Ok(match (&words[..], &self.path) {
            ([], Some(path)) if self.text.trim().is_empty() => {
                bail!("{} holds no program", quoted_path(path))
            }
            ([], _) => self.read("", &self.text)?,
            _ => match self.read(&self.text, &words.join(" ")) {
                Err(_) if Path::new(words[0]).is_file() => {
                    let message = format!("{} is a file, not an expression", quoted_path(words[0]));
                    bail!(Diagnostic::new(message).hint(Hint::args("to read it", ["-f", words[0]])))
                }
                program => program?,
            },
        })
    }

    /// A program for each word, or the file's own if there are none.
    pub(super) fn programs(&self, words: &[String]) -> Result<Vec<Program>> {
        if words.len() <= 1 {
            return Ok(vec![self.program(words)?]);
        }
        let programs = words.iter().map(|word| self.program(&[word]));
        programs.collect::<Result<_>>().map_err(|error| {
            // `dice 2d6 + 3` reaches us as three words.
            let joined = words.join(" ");
            match (
                error.downcast_ref::<Error>(),
                self.read(&self.text, &joined),
            ) {
                (Some(cause), Ok(_)) => {
                    let (why, quoted) = ("for one expression", self.beside(for_shell(&joined)));
                    let rendered = format!("{cause}\n{why}, quote it: dice {quoted}");
                    Diagnostic::from(cause)
                        .hint(Hint::text(why, joined))
                        .rendered(rendered)
                        .into()
                }
                _ => error,
            }
        })
    }

    /// A refusal to count, with the command that estimates the odds if there is one. `flags` are
    /// those that it shares with the command that was refused.
    pub(super) fn refusal(&self, error: &Error, flags: &str) -> Diagnostic {
        let diagnostic = Diagnostic::from(error);
        let Some(text) = error.to_simulate() else {
            return diagnostic;
        };
        let words = match self.path.is_some() && text == self.text {
            true => self.beside(String::new()).trim_end().to_owned(),
            false => self.beside(for_shell(text)),
        };
        let why = "to estimate them";
        let rendered = format!("{error}\n{why}: dice simulate {words} --trials 10000{flags}");
        // A contest is simulated as another text, for which more flags are not enough.
        match error.flag() {
            Some(_) => diagnostic,
            None => diagnostic.hint(Hint::args(why, ["--trials", "10000"])),
        }
        .rendered(rendered)
    }

    fn beside(&self, words: String) -> String {
        match &self.path {
            Some(path) => format!(
                "-f {} {words}",
                in_quotes(&printable(&path.to_string_lossy()))
            ),
            None => words,
        }
    }
}

/// The text as one word of a command line.
fn for_shell(text: &str) -> String {
    // Line breaks end comments and part rolls, so they cannot be left out.
    if text.len() > MAX_REPEATED_LENGTH || text.trim().contains(['\n', '\r']) {
        return "EXPR".to_owned();
    }
    in_quotes(&tidy(text))
}

fn in_quotes(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
