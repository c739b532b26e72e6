//! What checking an export yields.

use heptad_common::{Diagnostic, Note};
use serde::Serialize;

use crate::{Error, Reason, Verdict};

heptad_common::report!(Report);

/// A cell whose number is not valid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The cell's column, from 1.
    pub column: usize,
    /// The file, with any card in its name masked.
    pub path: String,
    /// The column's heading, if there is a header.
    pub heading: Option<String>,
    /// The sheet, in a workbook.
    pub sheet: Option<String>,
    /// The line in words, with the file, the sheet and the column where there are several.
    pub place: String,
}

/// What one or more exports came to. Their failures are handed over one by one, as they are found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FileReport"))]
#[non_exhaustive]
pub struct Report {
    /// The counts, in words.
    pub summary: String,
    /// What was checked and what was left out.
    pub notes: Vec<Note>,
    /// How many cells were checked. With one column, that is how many rows.
    pub total: u64,
    /// Those that pass.
    pub valid: u64,
    /// Those that read as a number and fail.
    pub invalid: u64,
    /// Those that do not read as a number.
    pub malformed: u64,
    /// Those of the notes that may hide a bad number.
    pub warnings: Vec<String>,
    /// Whether every row was checked, in every sheet and column that was not left out by choice.
    pub is_complete: bool,
    #[serde(skip)]
    pub(super) doubts: Vec<Diagnostic>,
}

impl Report {
    /// Whether everything was checked, and is good.
    pub fn is_all_clear(&self) -> bool {
        self.is_complete && self.valid == self.total
    }

    /// Turns an incomplete check into an error.
    ///
    /// # Errors
    /// If something was left unchecked or is ambiguous. The error has the flags that settle it.
    pub fn ensure_complete(&self) -> Result<(), Error> {
        Error::unless_complete("not everything was checked", &self.doubts)
    }
}
