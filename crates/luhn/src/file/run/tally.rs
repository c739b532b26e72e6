//! Adding up the exports of one run.

use std::path::Path;

use heptad_common::text::input_name;
use heptad_common::{Diagnostic, Note};

use super::duplicates::Seen;
use crate::file::report::Report;
use crate::number::report::counts;
use crate::{Error, scan};

/// The counts, notes and doubts of one or more exports.
#[derive(Default)]
pub struct Tally {
    pub(crate) has_several_files: bool,
    pub(crate) has_several_columns: bool,
    pub(crate) seen: Option<Seen>,
    /// How many cells got each verdict.
    pub(crate) verdicts: [u64; 3],
    notes: Vec<Note>,
    doubts: Vec<Diagnostic>,
}

impl Tally {
    /// For so many files. With `finds_duplicates`, a valid number fails if it has appeared before,
    /// in any of them.
    pub fn new(files: usize, finds_duplicates: bool) -> Self {
        Self {
            has_several_files: files > 1,
            seen: finds_duplicates.then(Seen::default),
            ..Self::default()
        }
    }

    /// Notes that a file could not be checked, or not to its end.
    pub fn give_up(&mut self, path: &Path, cause: &Error) {
        let name = input_name(Path::new(&scan::masked(&path.to_string_lossy())));
        self.doubt(&format!("cannot check {name}: "), &cause.into());
    }

    pub(crate) fn note(&mut self, prefix: &str, note: &Note) {
        let like_it = if note.is_warning() {
            Note::warning
        } else {
            Note::new
        };
        self.notes.push(like_it(format!("{prefix}{note}")));
    }

    pub(crate) fn doubt(&mut self, prefix: &str, doubt: &Diagnostic) {
        let mut doubt = doubt.clone();
        doubt.message.insert_str(0, prefix);
        self.notes.push(Note::warning(&doubt.message));
        self.doubts.push(doubt);
    }

    /// The report on them all.
    pub fn report(self) -> Report {
        let noun = if self.has_several_columns {
            "number"
        } else {
            "row"
        };
        let mut summary = counts(self.verdicts, noun);
        if !self.doubts.is_empty() {
            summary += " Not everything was checked.";
        }
        let [valid, invalid, malformed] = self.verdicts;
        let warnings = self.notes.iter().filter(|note| note.is_warning());
        Report {
            summary,
            warnings: warnings.map(Note::to_string).collect(),
            notes: self.notes,
            total: valid + invalid + malformed,
            valid,
            invalid,
            malformed,
            is_complete: self.doubts.is_empty(),
            doubts: self.doubts,
        }
    }
}
