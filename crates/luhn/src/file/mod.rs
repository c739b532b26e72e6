//! Checking a whole export: a list, CSV, TSV or xlsx, as people really save them.
//!
//! ```
//! use heptad_luhn::file::{Audit, Options};
//! use heptad_luhn::{Checker, Kind, Unobserved};
//!
//! let export = "Name;Card\nAda;4111 1111 1111 1111\nBen;4111 1111 1111 1112\nCy;378282246310005\n";
//! let audit = Audit::from_reader(export.as_bytes(), Checker::new(Kind::Card), &Options::default())?;
//! let mut lines = Vec::new();
//! let summary = audit.run(&Unobserved, |failure| Ok(lines.push(failure.line)))?;
//! assert_eq!((summary.valid, lines), (2, vec![3]));
//! # Ok::<(), heptad_luhn::Error>(())
//! ```

mod cell;
mod layout;
mod mask;
mod row;
mod skim;
mod text;
mod workbook;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;

use serde::Serialize;

use crate::{Checker, Error, Observer, Reason, Verdict};
pub use layout::Layout;
use row::Row;
use text::Text;
use workbook::Workbook;

/// Which cells to check, and how to show them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// A heading, in any case, or a number from 1. Without it the column is found.
    pub column: Option<String>,
    /// A workbook's sheet, by name or by number from 1. Without it, the first that has cells.
    pub sheet: Option<String>,
    /// Whether failures show all their digits.
    pub unmasked: bool,
}

/// A row whose number is not valid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The line of the file on which the row starts, or the row of the sheet, from 1.
    pub line: u64,
    /// The cell, masked and cut short unless it is asked for unmasked.
    pub number: String,
    /// Invalid or malformed.
    pub verdict: Verdict,
    /// Why, as a code.
    pub reason: Reason,
    /// Why, as a sentence.
    pub message: String,
}

/// How many rows got each verdict.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// All rows but the empty ones, the header and any title.
    pub total: u64,
    /// Those that pass.
    pub valid: u64,
    /// Those with a wrong checksum, length or prefix.
    pub invalid: u64,
    /// Those that do not read as a number.
    pub malformed: u64,
    /// The line of the first row with a quoted cell that holds what looks like a whole further row.
    /// Two stray quotes do that, and hide the rows between them.
    #[serde(skip)]
    pub suspect_quote: Option<u64>,
}

impl Summary {
    fn add(&mut self, verdict: Verdict, rows: u64) {
        self.total += rows;
        *match verdict {
            Verdict::Valid => &mut self.valid,
            Verdict::Invalid => &mut self.invalid,
            Verdict::Malformed => &mut self.malformed,
        } += rows;
    }
}

enum Source<'a> {
    Text(Text<'a>),
    Workbook(Box<Workbook>),
}

/// An export whose layout is known, ready to be checked. Text streams in constant memory.
pub struct Audit<'a> {
    source: Source<'a>,
    checker: Checker,
    layout: Layout,
    unmasked: bool,
}

type Report<'a> = &'a mut dyn FnMut(Failure) -> io::Result<()>;

impl<'a> Audit<'a> {
    /// Opens a file. Its content, not its name, decides how it is read.
    pub fn open(path: &Path, checker: Checker, options: &Options) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(Error::BadFile(
                "it is a folder; name a file inside it".to_owned(),
            ));
        }
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        let magic = read_magic(&mut file)?;
        let source = if magic == workbook::MAGIC && metadata.is_file() {
            Source::Workbook(Workbook::open(Box::new(BufReader::new(file)), options)?.into())
        } else {
            Source::from_stream(magic, file, metadata.len(), options)?
        };
        Self::new(source, checker, options)
    }

    /// Reads from a stream, such as standard input.
    pub fn from_reader(
        mut reader: impl Read + 'a,
        checker: Checker,
        options: &Options,
    ) -> Result<Self, Error> {
        let magic = read_magic(&mut reader)?;
        Self::new(
            Source::from_stream(magic, reader, 0, options)?,
            checker,
            options,
        )
    }

    fn new(mut source: Source<'a>, checker: Checker, options: &Options) -> Result<Self, Error> {
        let column = options.column.as_deref();
        let layout = match &mut source {
            Source::Text(text) => layout::find(&text.sample(&checker)?, &checker, column)?,
            Source::Workbook(workbook) => {
                let mut layout = layout::find(&workbook.sample()?, &checker, column)?;
                layout.warnings.extend(workbook.other_sheets());
                layout
            }
        };
        Ok(Self {
            source,
            checker,
            layout,
            unmasked: options.unmasked,
        })
    }

    /// Where the numbers were found, and what is left out.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Checks every row, and hands each failure to `report`.
    pub fn run(
        self,
        observer: &dyn Observer,
        mut report: impl FnMut(Failure) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        self.check_rows(observer, Some(&mut report))
    }

    /// Only counts, which is quicker when many rows fail.
    pub fn summary(self, observer: &dyn Observer) -> Result<Summary, Error> {
        self.check_rows(observer, None)
    }

    fn check_rows(
        self,
        observer: &dyn Observer,
        mut report: Option<Report<'_>>,
    ) -> Result<Summary, Error> {
        let Self {
            source,
            checker,
            layout,
            unmasked,
        } = self;
        let (mut summary, mut number, only_counts) =
            (Summary::default(), String::new(), report.is_none());
        let mut check = |row: &Row, summary: &mut Summary| {
            if row.line < layout.first_line {
                return Ok(());
            }
            let cell = row.cell(layout.column - 1);
            let fault = checker.assess(&cell, &mut number).err();
            if fault.is_some() && row.is_empty() {
                return Ok(());
            }
            summary.add(fault.map_or(Verdict::Valid, |fault| fault.verdict()), 1);
            let (Some(fault), Some(report)) = (fault, &mut report) else {
                return Ok(());
            };
            report(Failure {
                line: row.line,
                number: if unmasked {
                    cell.into_owned()
                } else {
                    mask::masked(&cell)
                },
                verdict: fault.verdict(),
                reason: fault.reason(),
                message: fault.to_string(),
            })
        };
        match source {
            Source::Workbook(mut workbook) => workbook.visit(observer, |row| {
                check(row, &mut summary)?;
                Ok(ControlFlow::Continue(()))
            })?,
            Source::Text(mut text) => {
                let mut row = Row::default();
                while text.next_row(&mut row, observer)? {
                    check(&row, &mut summary)?;
                    if summary.suspect_quote.is_none() && text.hides_a_row(&row, layout.column - 1)
                    {
                        summary.suspect_quote = Some(row.line);
                    }
                    if row.line >= layout.first_line && layout.column == 1 {
                        text.skim(&checker, only_counts, &mut summary);
                    }
                }
            }
        }
        Ok(summary)
    }
}

fn read_magic(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::new();
    reader.take(4).read_to_end(&mut magic)?;
    Ok(magic)
}

impl<'a> Source<'a> {
    /// `size` is 0 where it is not known.
    fn from_stream(
        magic: Vec<u8>,
        rest: impl Read + 'a,
        size: u64,
        options: &Options,
    ) -> Result<Self, Error> {
        let whole = Cursor::new(magic.clone()).chain(rest);
        match &magic[..] {
            workbook::MAGIC => Ok(Self::Workbook(
                Workbook::from_stream(whole, options)?.into(),
            )),
            [0xd0, 0xcf, 0x11, 0xe0] => Err(Error::BadFile(
                "it is an old .xls workbook or has a password; save it as .xlsx without one, or \
                 as CSV"
                    .to_owned(),
            )),
            [0x1f, 0x8b, ..] => Err(Error::BadFile(
                "it is a binary file, packed with gzip; unpack it first".to_owned(),
            )),
            _ if options.sheet.is_some() => Err(Error::BadFile(
                "it is no workbook, so it has no sheets".to_owned(),
            )),
            _ => Ok(Self::Text(Text::open(&magic, whole, size)?)),
        }
    }
}
