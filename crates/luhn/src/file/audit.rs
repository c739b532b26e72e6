//! One export, from opening it to its last row.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use super::layout::tables::Tables;
use super::options::Options;
use super::read::Source;
use super::report::{Failure, Report};
use super::run::tally::Tally;
use super::run::{Listener, Run, Wanted, Whereabouts};
use crate::{Checker, Error, Observer, scan};

/// An export whose layout is known, ready to be checked. Text streams in constant memory.
pub struct Audit<'a> {
    pub(super) source: Source<'a>,
    pub(super) tables: Tables,
    /// Masked, since a file's name may hold a card.
    pub(super) path: String,
    options: Options,
}

impl<'a> Audit<'a> {
    /// Opens a file. Its content, not its name, decides how it is read.
    ///
    /// # Errors
    /// If it cannot be read, is no table or list, has no rows, passes a limit, or its column is not
    /// clear.
    pub fn open(path: &Path, checker: Checker, options: &Options) -> Result<Self, Error> {
        let source = Source::open(path, options)?;
        Self::new(source, &path.to_string_lossy(), &checker, options)
    }

    /// Reads from a stream, such as standard input. Its path is `-`.
    ///
    /// # Errors
    /// As for [`Audit::open`].
    pub fn from_reader(
        reader: impl Read + 'a,
        checker: Checker,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::new(
            Source::from_reader(reader, options)?,
            "-",
            &checker,
            options,
        )
    }

    fn new(
        mut source: Source<'a>,
        path: &str,
        checker: &Checker,
        options: &Options,
    ) -> Result<Self, Error> {
        Ok(Self {
            tables: Tables::find(&mut source, checker, options)?,
            source,
            path: scan::masked(path),
            options: options.clone(),
        })
    }

    /// Whether more than one sheet of a workbook is checked.
    pub fn has_several_sheets(&self) -> bool {
        self.tables.plans.len() > 1
    }

    /// Checks every row, adds it to `tally`, and lets the listener `hear` of it if it is `wanted`.
    ///
    /// # Errors
    /// If reading or the listener fails, the file turns out to be broken, or the observer stops it.
    pub fn run(
        mut self,
        tally: &mut Tally,
        wanted: Wanted,
        observer: &dyn Observer,
        hear: Listener<'_>,
    ) -> Result<(), Error> {
        let Tables { plans, note, doubt } = &self.tables;
        let names_sheet = plans.len() > 1 || note.is_some() || doubt.is_some();
        let names_file = tally.has_several_files;
        let whereabouts = |sheet| Whereabouts::new(&self.path, sheet, names_file, names_sheet);
        let prefix = whereabouts(None).prefix;
        note.iter().for_each(|note| tally.note(&prefix, note));
        doubt.iter().for_each(|doubt| tally.doubt(&prefix, doubt));
        for plan in plans {
            let sheet = plan.sheet.as_deref();
            let mut run = Run::new(plan, &self.options, whereabouts(sheet), tally, wanted, hear);
            match &mut self.source {
                Source::Text(text) => run.check_text(text, observer)?,
                Source::Workbook(book) => {
                    book.visit(sheet.unwrap_or_default(), observer, &mut |row| {
                        run.check(row).map(ControlFlow::Continue)
                    })?
                }
            }
        }
        Ok(())
    }

    /// Checks this export alone, and collects its failures.
    ///
    /// # Errors
    /// As for [`Audit::run`].
    pub fn failures(self, observer: &dyn Observer) -> Result<(Report, Vec<Failure>), Error> {
        let (mut tally, mut failures) = (Tally::default(), Vec::new());
        self.run(&mut tally, Wanted::Failed, observer, &mut |record| {
            failures.extend_from_slice(record.failures());
            Ok(())
        })?;
        Ok((tally.report(), failures))
    }
}
