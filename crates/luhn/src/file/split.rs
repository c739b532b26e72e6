//! Writing the rows that pass and the rows that fail, each as CSV.
//!
//! A cell keeps the bytes that came in, so text in an encoding that nobody named is as readable as
//! it was. Only a formula is changed.

use std::io::{self, Write};

use heptad_common::text::{counted, is_formula, needs_quotes};
use heptad_common::{Diagnostic, Hint, Note};

use super::audit::Audit;
use super::read::Source;
use super::read::row::text_of;
use super::run::{Record, Wanted};
use crate::Error;

/// Writes the rows of one or more exports that have the same header.
pub struct Split<W> {
    /// Where the rows that pass go.
    pub valid: Option<Output<W>>,
    /// Where the rows that fail go, each with its line and reason.
    pub failed: Option<Output<W>>,
    has_several_files: bool,
    /// The first table's, which the others must share.
    shape: Option<Shape>,
}

/// One file of rows.
pub struct Output<W> {
    /// What they are written to.
    pub writer: W,
    /// How many there are, without the header.
    pub rows: u64,
    guarded: u64,
}

struct Shape {
    headings: Option<String>,
    width: usize,
    is_utf8: Option<bool>,
    line_end: &'static [u8],
    has_sheets: bool,
}

impl<W: Write> Split<W> {
    /// For the rows of so many files.
    pub fn new(valid: Option<W>, failed: Option<W>, files: usize) -> Self {
        let output = |writer| Output {
            writer,
            rows: 0,
            guarded: 0,
        };
        Self {
            valid: valid.map(output),
            failed: failed.map(output),
            has_several_files: files > 1,
            shape: None,
        }
    }

    /// The rows that it needs to hear of.
    pub fn wanted(&self) -> Wanted {
        match self.valid {
            Some(_) => Wanted::All,
            None => Wanted::Failed,
        }
    }

    /// Gets ready for an export's rows. The first export gives the header.
    ///
    /// # Errors
    /// If its tables differ from each other or from earlier ones, or writing fails.
    pub fn begin(&mut self, audit: &Audit<'_>) -> Result<(), Error> {
        let (plans, is_first) = (&audit.tables.plans, self.shape.is_none());
        let (has_mark, is_decoded, is_crlf) = match &audit.source {
            Source::Text(text) => (text.has_mark, text.is_decoded, text.is_crlf),
            Source::Workbook(_) => (false, true, false),
        };
        let shape = self.shape.get_or_insert_with(|| Shape {
            headings: plans[0].headings(),
            width: plans.iter().map(|plan| plan.width).max().unwrap_or(0),
            is_utf8: has_mark.then_some(true),
            line_end: if is_crlf { b"\r\n" } else { b"\n" },
            has_sheets: plans.len() > 1 || (self.has_several_files && plans[0].sheet.is_some()),
        });
        if plans
            .iter()
            .any(|plan| plan.headings() != plans[0].headings())
        {
            let clash = "its sheets have different headings, so their rows do not fit in one file";
            let names = plans.iter().flat_map(|plan| plan.sheet.as_deref());
            let hints = names
                .map(|name| Hint::args("one at a time", ["--sheet", &crate::scan::masked(name)]));
            return Err(hints
                .fold(Diagnostic::new(clash).flag("--sheet"), Diagnostic::hint)
                .into());
        }
        for plan in plans {
            let other = match (shape.is_utf8, plan.is_utf8) {
                _ if plan.headings() != shape.headings => "other headings",
                (Some(first), Some(this)) if first != this && !is_first => "another encoding",
                (first, this) => {
                    shape.is_utf8 = first.or(this);
                    continue;
                }
            };
            return Err(Error::BadFile(format!(
                "it has {other} than the files before it, so their rows do not fit in one file; \
                 check each alone"
            )));
        }
        if !is_first {
            return Ok(());
        }
        // Without the mark, Excel reads UTF-8 in the computer's own old encoding.
        let needs_mark = has_mark || (is_decoded && shape.is_utf8.is_some());
        let added = ["luhn_line", "luhn_reason", "luhn_path", "luhn_sheet"];
        let added = shape.added(added, self.has_several_files);
        for (output, added) in [(&mut self.valid, &[][..]), (&mut self.failed, &added)] {
            let Some(output) = output else { continue };
            if needs_mark {
                output.writer.write_all("\u{feff}".as_bytes())?;
            }
            if let Some(header) = &plans[0].header {
                output.write(header.iter().map(Vec::as_slice), added, shape)?;
            }
        }
        Ok(())
    }

    /// Writes a row of the export that was last begun.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&mut self, record: Record<'_>) -> io::Result<()> {
        let (failures, row) = (record.failures(), record.row);
        let output = if failures.is_empty() {
            &mut self.valid
        } else {
            &mut self.failed
        };
        let (Some(output), Some(shape)) = (output, &self.shape) else {
            return Ok(());
        };
        let added = failures.first().map_or_else(Vec::new, |first| {
            let reasons: Vec<_> = failures
                .iter()
                .map(|failure| failure.reason.to_string())
                .collect();
            let sheet = first.sheet.clone().unwrap_or_default();
            let all = [
                first.line.to_string(),
                reasons.join(" "),
                first.path.clone(),
                sheet,
            ];
            shape.added(all, self.has_several_files)
        });
        let cells = (0..row.width()).map(|column| match record.plan.is_drawn {
            true => row.bytes(column).trim_ascii(),
            false => row.bytes(column),
        });
        output.rows += 1;
        output.write(cells, &added, shape)
    }

    /// Says how many cells were changed, if any were.
    pub fn note(&self) -> Option<Note> {
        let outputs = self.valid.iter().chain(&self.failed);
        let guarded: u64 = outputs.map(|output| output.guarded).sum();
        (guarded > 0).then(|| {
            Note::new(format!(
                "guarded {} in the saved rows with a leading ', so that no spreadsheet runs a formula",
                counted(guarded, "cell")
            ))
        })
    }
}

impl Shape {
    /// What a failed row gains: its line and reason, and its path and sheet if there are several.
    fn added<T>(&self, all: [T; 4], has_several_files: bool) -> Vec<T> {
        let are_kept = [true, true, has_several_files, self.has_sheets];
        let kept = all.into_iter().zip(are_kept);
        kept.filter_map(|(cell, is_kept)| is_kept.then_some(cell))
            .collect()
    }
}

impl<W: Write> Output<W> {
    /// What is `added` stays under its headings, however short or long the row is.
    fn write<'a>(
        &mut self,
        cells: impl Iterator<Item = &'a [u8]> + Clone,
        added: &'a [impl AsRef<[u8]>],
        shape: &Shape,
    ) -> io::Result<()> {
        let width = if added.is_empty() { 0 } else { shape.width };
        let headed = cells.clone().chain(std::iter::repeat(&[][..])).take(width);
        let all = (headed.chain(added.iter().map(AsRef::as_ref))).chain(cells.skip(width));
        for (place, cell) in all.enumerate() {
            self.writer.write_all(if place > 0 { b"," } else { b"" })?;
            self.write_cell(cell)?;
        }
        self.writer.write_all(shape.line_end)
    }

    fn write_cell(&mut self, cell: &[u8]) -> io::Result<()> {
        let is_guarded =
            !cell.first().is_some_and(u8::is_ascii_alphanumeric) && is_formula(&text_of(cell));
        self.guarded += u64::from(is_guarded);
        if !is_guarded && !needs_quotes(cell) {
            return self.writer.write_all(cell);
        }
        let quote: &[u8] = if needs_quotes(cell) { b"\"" } else { b"" };
        let guard: &[u8] = if is_guarded { b"'" } else { b"" };
        let parts: Vec<&[u8]> = cell.split(|&byte| byte == b'"').collect();
        (self.writer).write_all(&[quote, guard, &parts.join(&b"\"\""[..]), quote].concat())
    }
}
