//! Planning, from a sample, how to check the whole table.

use heptad_common::text::listed;
use heptad_common::{Diagnostic, Note};

use super::columns::{Column, Columns};
use super::doubts::{self, Zeroed};
use super::heading::{Heading, is_same};
use super::likeness::{Likeness, Watch};
use crate::file::options::{Options, resolve};
use crate::file::read::row::Row;
use crate::{Checker, Error, Kind};

/// How one column is checked.
pub(crate) struct Target {
    /// Its place, from 0.
    pub(crate) column: usize,
    pub(crate) name: Column,
    pub(crate) checker: Checker,
    /// Of several columns that were found rather than named, a row need fill only one. If it fills
    /// none, that counts against the one that is not optional.
    pub(crate) is_optional: bool,
    /// Whether Excel has zeroed it, so that a number that passes does so by chance.
    pub(crate) is_zeroed: bool,
    /// Whether its heading says that the numbers are cards or IDs, so that all zeros is none.
    pub(crate) has_ids: bool,
}

/// All that a sample tells about how to check the whole table.
pub(crate) struct Plan {
    /// In a workbook, the sheet's name.
    pub(crate) sheet: Option<String>,
    /// The first line that is checked. Those before it are a title, the header or empty.
    pub(crate) first_line: u64,
    /// The caller's kind, which a heading may have replaced.
    pub(super) asked: Kind,
    pub(crate) targets: Vec<Target>,
    pub(crate) likeness: Likeness,
    /// The other columns, and any cell from `width` on. `None` if the caller left them out.
    pub(crate) watches: Option<Vec<Watch>>,
    /// How many cells the widest of the first rows has.
    pub(crate) width: usize,
    pub(crate) is_drawn: bool,
    /// The header's cells as they came, if there is one.
    pub(crate) header: Option<Vec<Vec<u8>>>,
    /// Whether the first rows are UTF-8. `None` if they are ASCII, which tells nothing.
    pub(crate) is_utf8: Option<bool>,
    pub(crate) notes: Vec<Note>,
    /// What is left unchecked, or is ambiguous.
    pub(crate) doubts: Vec<Diagnostic>,
}

impl Plan {
    pub(super) fn new(
        columns: &Columns,
        checker: &Checker,
        options: &Options,
    ) -> Result<Self, Error> {
        let (sample, are_found) = (&columns.sample, options.columns.is_empty());
        let chosen = match are_found {
            true => columns.found()?,
            false => resolve(&options.columns, |name| columns.named(name))?,
        };
        let (mut targets, mut notes) = (Vec::new(), Vec::new());
        let fullest = (chosen.iter().rev()).max_by_key(|&&column| columns.filled(column));
        for &column in &chosen {
            let kind = columns.kind(column, &chosen);
            let has_ids = Heading::read(&columns.heading(column), kind).is_the_kind();
            let checker = checker.clone().with_kind(kind);
            let zeroed = Zeroed::find(columns, column, &checker);
            targets.push(Target {
                column,
                name: columns.describe(column),
                is_optional: are_found && Some(&column) != fullest,
                is_zeroed: zeroed.as_ref().is_some_and(|zeroed| zeroed.mostly_fails),
                has_ids: has_ids && checker.alphabet.is_none(),
                checker,
            });
            notes.extend(zeroed.map(|zeroed| Note::warning(zeroed.warning)));
        }

        let checked = targets
            .iter()
            .map(|target| (target.column, &target.checker));
        let likeness = Likeness::new(columns, checked);
        let others = (0..sample.width).filter(|column| !chosen.contains(column));
        let (rivals, watches): (Vec<Watch>, Vec<Watch>) = others
            .map(|column| likeness.watch(columns, column, columns.is_foreign(column)))
            .partition(|watch| {
                // A cell of several lines may be the work of a stray quote, which the run tells.
                let holds = |row: &Row| {
                    !row.cell(watch.column).contains(['\r', '\n'])
                        && likeness.is_in(row, watch.column, watch.own)
                };
                columns.is_rival(watch.column) || columns.data().iter().any(holds)
            });
        let rivals: Vec<usize> = rivals.iter().map(|watch| watch.column).collect();
        let mut doubts = Vec::new();
        if are_found {
            doubts.extend(doubts::of_columns(columns, &chosen, &rivals));
        } else {
            notes.extend(doubts::left_out(columns, &rivals, "left out").map(Note::new));
        }
        if options.header_line.is_none() {
            doubts.extend(doubts::of_rows_above(columns, &chosen, &likeness));
        }

        let above = &sample.rows[..columns.header.places.end];
        let first_line =
            1 + (options.header_line).unwrap_or(above.last().map_or(0, |row| row.line));
        let cells = sample
            .rows
            .iter()
            .flat_map(|row| (0..row.width()).map(|at| row.bytes(at)));
        let beyond_ascii = cells.filter(|cell| !cell.is_ascii());
        Ok(Self {
            sheet: None,
            first_line,
            asked: checker.kind,
            targets,
            likeness,
            watches: are_found.then_some(watches),
            width: sample.width,
            is_drawn: sample.is_drawn,
            header: columns.header.cells(sample),
            is_utf8: beyond_ascii.map(|cell| str::from_utf8(cell).is_ok()).min(),
            notes,
            doubts,
        })
    }

    /// A heading that has set a kind on another sheet sets it here, even if no number here fits.
    pub(super) fn share_kinds(&mut self, other: &Self) {
        for target in &mut self.targets {
            let heading = target.name.heading.as_deref().unwrap_or_default();
            let mut others = other.targets.iter();
            let twin = others.find(|other| {
                other
                    .name
                    .heading
                    .as_deref()
                    .is_some_and(|other| is_same(other, heading))
            });
            if let Some(twin) = twin.filter(|_| target.checker.kind == Kind::Any) {
                target.checker = twin.checker.clone();
            }
        }
    }

    /// Says what is checked, unless that is a plain list, and which kinds the headings chose.
    pub(crate) fn description(&self) -> Option<Note> {
        let targets = &self.targets;
        if matches!(&targets[..], [only] if only.column == 0 && self.first_line == 1) {
            return None;
        }
        let mut sentence = format!(
            "checking column{} {} from line {}",
            if targets.len() > 1 { "s" } else { "" },
            listed(targets.iter().map(|target| &target.name), "and"),
            self.first_line
        );
        let is_used = |&&kind: &&Kind| targets.iter().any(|target| target.checker.kind == kind);
        let chosen = Kind::ALL
            .iter()
            .filter(is_used)
            .filter(|&&kind| kind != self.asked);
        let names = listed(chosen.map(|kind| kind.rules().name), "and");
        if !names.is_empty() {
            sentence += &format!(", as {names} numbers; --kind any checks the sum alone");
        } else if targets
            .iter()
            .any(|it| it.has_ids && it.checker.kind == Kind::Any)
        {
            sentence += ", by the sum alone; --kind checks the length and the prefix too";
        }
        Some(Note::new(sentence))
    }

    /// The places of the checked columns.
    pub(crate) fn columns(&self) -> Vec<usize> {
        self.targets.iter().map(|target| target.column).collect()
    }

    /// The header without regard to case or padding, for comparing two tables.
    pub(crate) fn headings(&self) -> Option<String> {
        let plain = |cell: &Vec<u8>| String::from_utf8_lossy(cell).trim().to_lowercase();
        let headings: Vec<String> = self.header.as_ref()?.iter().map(plain).collect();
        Some(headings.join("\n").trim_end().to_owned())
    }
}
