//! One run of a program: its format, its output and its exit code.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{
    EXIT_ERROR, EXIT_INTERRUPTED, EXIT_NO, Format, Out, Progress, Rows, Tone, progress, rows,
    stderr,
};
use crate::Report;

/// How a command talks to the user.
#[derive(Debug)]
pub struct Session {
    pub(super) format: Format,
    pub(super) quiet: bool,
    pub(super) errors_as_json: bool,
    pub(super) out: Out,
    bar: RefCell<Option<ProgressBar>>,
    answer_is_no: bool,
    #[cfg(feature = "cli")]
    pub(super) files: Claims,
}

/// The files that a run has named.
#[cfg(feature = "cli")]
#[derive(Debug, Default)]
pub(super) struct Claims {
    pub(super) inputs: RefCell<Vec<std::path::PathBuf>>,
    pub(super) outputs: RefCell<Vec<std::path::PathBuf>>,
    pub(super) plot: Option<super::Destination>,
}

impl Session {
    pub(super) fn new() -> Self {
        Self {
            format: Format::Text,
            quiet: false,
            errors_as_json: false,
            out: Out::new(),
            bar: RefCell::new(None),
            answer_is_no: false,
            #[cfg(feature = "cli")]
            files: Default::default(),
        }
    }

    /// The format that the user chose.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether a person reads standard output, rather than a pipe or a file.
    pub fn is_terminal(&self) -> bool {
        self.out.is_terminal()
    }

    /// Standard output itself, for what no report can hold: a game, or a hundred million digits.
    pub fn out(&mut self) -> &mut Out {
        if self.out.is_terminal() {
            self.clear_bar();
        }
        &mut self.out
    }

    /// Writes a report whose CSV is one row of its fields. `text` writes it for people. Its notes go
    /// to standard error.
    pub fn report(
        &mut self,
        report: &impl Report,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        let written = self.record(report, text);
        self.tell_notes(report);
        written
    }

    /// Like [`Self::report`], but CSV is `rows` under `columns`, filled as in [`Rows::push`].
    pub fn report_rows(
        &mut self,
        report: &impl Report,
        columns: &[&str],
        rows: impl IntoIterator<Item: Serialize>,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        let written = self.sheet(report, columns, rows, text);
        self.tell_notes(report);
        written
    }

    /// [`Self::report`] for data that has no words of its own, such as xtask's.
    pub fn record(
        &mut self,
        report: &impl Serialize,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        self.clear_bar();
        match self.format {
            Format::Text => text(&mut self.out)?,
            Format::Json => {
                serde_json::to_writer_pretty(&mut self.out, report)?;
                writeln!(self.out)?;
            }
            Format::Csv => rows::write_flat(&mut self.out, serde_json::to_value(report)?)?,
        }
        Ok(self.out.flush()?)
    }

    /// [`Self::report_rows`] for such data.
    pub fn sheet(
        &mut self,
        report: &impl Serialize,
        columns: &[&str],
        rows: impl IntoIterator<Item: Serialize>,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        if self.format != Format::Csv {
            return self.record(report, text);
        }
        let mut sheet = self.rows("", columns)?;
        rows.into_iter()
            .try_for_each(|row| sheet.push(&row, |_| Ok(())))?;
        sheet.flush()
    }

    /// Begins a list that may be endless. JSON holds it under `key`; CSV heads it with `columns`.
    /// Check the input first, since this already writes.
    pub fn rows(&mut self, key: &str, columns: &[&str]) -> Result<Rows<'_>> {
        if self.out.is_terminal() {
            self.clear_bar();
        }
        Rows::begin(self, key, columns)
    }

    /// An observer for long work, labelled like `Throwing darts`.
    pub fn progress(&self, label: &str) -> Progress {
        self.clear_bar();
        let progress = Progress::new(label, self.quiet);
        self.bar.replace(Some(progress.bar.clone()));
        progress
    }

    /// Tells the user something about the run, such as where a file went, unless they asked for
    /// quiet. A note about the answer belongs in its report.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.tell(Tone::Strong, "note", message);
        }
    }

    /// Tells the user of a danger to the run, even if they asked for quiet.
    pub fn warn(&self, message: impl Display) {
        self.tell(Tone::Bad, "warning", message);
    }

    /// Makes the exit code 1, also if the pipe then closes.
    pub fn answer_no(&mut self) {
        self.answer_is_no = true;
    }

    pub(super) fn end(mut self, outcome: Result<()>) -> ExitCode {
        self.clear_bar();
        let flushed = self.out.flush();
        match outcome.and(flushed.map_err(Into::into)) {
            Err(error) if !self.out.is_closed => {
                if self.errors_as_json {
                    stderr::write_json(&error);
                } else {
                    self.tell(Tone::Bad, "error", format_args!("{error:#}"));
                }
                if progress::was_interrupted() {
                    EXIT_INTERRUPTED
                } else {
                    EXIT_ERROR
                }
                .into()
            }
            _ if progress::was_interrupted() => EXIT_INTERRUPTED.into(),
            _ if self.answer_is_no => EXIT_NO.into(),
            _ => ExitCode::SUCCESS,
        }
    }

    pub(super) fn tell_notes(&self, report: &impl Report) {
        for note in report.notes() {
            if note.is_warning() {
                self.warn(note);
            } else {
                self.note(note);
            }
        }
    }

    fn tell(&self, tone: Tone, label: &str, message: impl Display) {
        let tell = || stderr::tell(tone, label, &message.to_string());
        match &*self.bar.borrow() {
            Some(bar) if bar.length().is_some() => bar.suspend(tell),
            _ => tell(),
        }
    }

    fn clear_bar(&self) {
        if let Some(bar) = self.bar.take() {
            progress::clear(&bar);
        }
    }
}
