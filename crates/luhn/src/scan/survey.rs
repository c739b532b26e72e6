//! Searching files and folders, and the report on them.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use heptad_common::text::{counted, input_name};
use heptad_common::{Diagnostic, Note};
use serde::Serialize;

use super::card::Card;
use super::simd::next_card;
use super::stream::Stream;
use crate::{Error, Observer};

heptad_common::report!(Report);

/// A card number in a text, or in a file's name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The file, with any card in its name masked.
    pub path: String,
    /// Its line, from 1, or 0 for the name.
    pub line: u64,
    /// The byte of that line or name at which it starts, from 1.
    pub column: u64,
    /// The number with its gaps, masked.
    pub number: String,
    /// Its brand.
    pub brand: &'static str,
}

/// What a search came to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The counts, in words.
    pub summary: String,
    /// What was left out, and why.
    pub notes: Vec<Note>,
    /// How many card numbers were found.
    pub total: u64,
    /// How many files were seen from start to end.
    pub files: u64,
    /// Those of the notes that may hide a card.
    pub warnings: Vec<String>,
    /// Whether every file could be read and seen into.
    pub is_complete: bool,
    #[serde(skip)]
    gaps: Vec<Diagnostic>,
}

impl Report {
    /// Turns an incomplete search into an error.
    ///
    /// # Errors
    /// If some file could not be read or seen into.
    pub fn ensure_complete(&self) -> Result<(), Error> {
        Error::unless_complete("not everything was scanned", &self.gaps)
    }
}

/// Hears of each finding. An error from it ends the search.
pub type Listener<'a> = &'a mut dyn FnMut(Finding) -> io::Result<()>;

/// One search, over any number of files.
pub struct Survey<'a> {
    observer: &'a dyn Observer,
    total: u64,
    files: u64,
    notes: Vec<Note>,
    gaps: Vec<Diagnostic>,
    /// The paths up to each card in a name, so that a folder's counts once for all its files.
    names: HashSet<Vec<u8>>,
    /// Whether the listener has failed.
    is_over: bool,
}

impl<'a> Survey<'a> {
    /// The observer hears of the bytes read from each file, as both done and total.
    pub fn new(observer: &'a dyn Observer) -> Self {
        Self {
            observer,
            total: 0,
            files: 0,
            notes: Vec::new(),
            gaps: Vec::new(),
            names: HashSet::new(),
            is_over: false,
        }
    }

    /// Searches a file, or a folder to any depth. What cannot be read goes into the report. `roots`
    /// are all the paths that are searched, so a link that leads into one of them hides nothing.
    ///
    /// # Errors
    /// If the listener fails, or the observer stops the work.
    pub fn path(
        &mut self,
        path: &Path,
        roots: &[PathBuf],
        hear: Listener<'_>,
    ) -> Result<(), Error> {
        let mut waiting = vec![path.to_owned()];
        while let Some(next) = waiting.pop() {
            self.name(&next, hear)?;
            let outcome = match fs::symlink_metadata(&next).map(|about| about.file_type()) {
                // A link may lead in a circle, and a pipe or a device may never end, so those are
                // only read when they are named.
                Ok(kind) if next != path && !kind.is_file() && !kind.is_dir() => {
                    self.pass_over(&next, kind.is_symlink(), roots);
                    Ok(())
                }
                _ if next.is_dir() => entries(&next).map(|entries| waiting.extend(entries)),
                _ => (File::open(&next).map_err(Error::Io))
                    .and_then(|file| self.search(&next, file, hear)),
            };
            self.go_on(&next, outcome)?;
        }
        Ok(())
    }

    /// Searches a stream, such as standard input, whose `name` is then `-`.
    ///
    /// # Errors
    /// As for [`Survey::path`].
    pub fn text(&mut self, name: &Path, text: impl Read, hear: Listener<'_>) -> Result<(), Error> {
        self.name(name, hear)?;
        let outcome = self.search(name, text, hear);
        self.go_on(name, outcome)
    }

    /// Copies a stream with each card masked, and every other byte as it was. Returns how many it
    /// masked.
    ///
    /// # Errors
    /// If its text cannot be seen, and then nothing is written; if reading or writing fails; or if
    /// the observer stops the work.
    pub fn redact(
        &mut self,
        name: &Path,
        mut text: impl Read,
        mut copy: impl Write,
    ) -> Result<u64, Error> {
        let stream = Stream::open(&mut text)?;
        if let Some(obstacle) = stream.obstacle {
            return Err(Error::BadFile(format!("it {obstacle}")));
        }
        let before = self.total;
        stream.search(Some(&mut copy), self.observer, &mut |_, _, _| {
            self.total += 1;
            Ok(())
        })?;
        let masked = self.total - before;
        self.files += 1;
        self.name(name, &mut |_| Ok(()))?;
        Ok(masked)
    }

    /// The report on all that was searched.
    pub fn report(mut self) -> Report {
        let files = counted(self.files, "file");
        let mut summary = match self.total {
            0 => format!("No card numbers in {files}."),
            total if !self.gaps.is_empty() => format!("{} found.", counted(total, "card number")),
            total => format!("{} in {files} scanned.", counted(total, "card number")),
        };
        if !self.gaps.is_empty() {
            summary += " Not everything was scanned.";
        }
        (self.notes).extend(self.gaps.iter().map(|gap| Note::warning(&gap.message)));
        let warnings = self.notes.iter().filter(|note| note.is_warning());
        Report {
            summary,
            warnings: warnings.map(Note::to_string).collect(),
            notes: self.notes,
            total: self.total,
            files: self.files,
            is_complete: self.gaps.is_empty(),
            gaps: self.gaps,
        }
    }

    /// Even a file that cannot be seen into is searched, for what it holds in plain sight.
    fn search(
        &mut self,
        name: &Path,
        mut text: impl Read,
        hear: Listener<'_>,
    ) -> Result<(), Error> {
        let (stream, path) = (Stream::open(&mut text)?, masked(&name.to_string_lossy()));
        let obstacle = stream.obstacle;
        stream.search(None, self.observer, &mut |card, line, column| {
            self.tell(finding(&path, card, line, column), hear)
        })?;
        match obstacle {
            Some(obstacle) => {
                (self.gaps).push(Diagnostic::new(format!("{} {obstacle}", shown(name))))
            }
            None => self.files += 1,
        }
        Ok(())
    }

    fn name(&mut self, path: &Path, hear: Listener<'_>) -> Result<(), Error> {
        let name = path.to_string_lossy();
        for (start, card) in cards_in(&name) {
            if (self.names).insert(name.as_bytes()[..start + card.length].to_vec()) {
                self.tell(finding(&masked(&name), card, 0, start as u64 + 1), hear)?;
            }
        }
        Ok(())
    }

    fn tell(&mut self, finding: Finding, hear: Listener<'_>) -> io::Result<()> {
        self.total += 1;
        hear(finding).inspect_err(|_| self.is_over = true)
    }

    /// A file that cannot be read leaves a gap, and the others are still searched.
    fn go_on(&mut self, path: &Path, outcome: Result<(), Error>) -> Result<(), Error> {
        match outcome {
            Err(Error::Io(error)) if !self.is_over => {
                let cause = format!("cannot scan {}: {error}", shown(path));
                self.gaps.push(Diagnostic::new(cause));
                Ok(())
            }
            other => other,
        }
    }

    fn pass_over(&mut self, path: &Path, is_link: bool, roots: &[PathBuf]) {
        let is_outside = |target: PathBuf| {
            let mut roots = roots.iter().flat_map(fs::canonicalize);
            !roots.any(|root| target.starts_with(root))
        };
        let remark = |what| format!("{} {what}; name it to have it scanned", shown(path));
        if !is_link {
            self.notes.push(Note::new(remark("is a special file")));
        } else if fs::canonicalize(path).is_ok_and(is_outside) {
            (self.notes).push(Note::warning(remark("links to another place")));
        }
    }
}

/// What is in a folder, with the first name last.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort_unstable_by(|first, second| second.cmp(first));
    Ok(paths)
}

fn shown(path: &Path) -> String {
    input_name(Path::new(&masked(&path.to_string_lossy())))
}

fn finding(path: &str, card: Card, line: u64, column: u64) -> Finding {
    Finding {
        path: path.to_owned(),
        line,
        column,
        number: card.masked,
        brand: card.brand,
    }
}

/// A short text, such as a file's name, with each card in it masked.
pub fn masked(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for (start, card) in cards_in(text) {
        (card.hidden.iter()).for_each(|place| bytes[start + place] = b'*');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn cards_in(text: &str) -> impl Iterator<Item = (usize, Card)> {
    let from = |start: usize| next_card(text.as_bytes(), start..text.len());
    std::iter::successors(from(0), move |(start, _)| from(start + 1))
}
