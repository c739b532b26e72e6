//! Checking every row of a table. `simd` counts those of a simple shape, and the rest are checked
//! here.

mod duplicates;
mod pattern;
mod simd;
pub(super) mod tally;

use std::borrow::Cow;
use std::io;

use heptad_common::text::{printable, quoted};

use super::layout::cell::assess;
use super::layout::doubts;
use super::layout::plan::{Plan, Target};
use super::options::Options;
use super::read::row::Row;
use super::read::text::Text;
use super::report::Failure;
use crate::number::checker::zero_tail;
use crate::number::fault::Fault;
use crate::number::mask::discreet;
use crate::{Error, Observer, Reason, Verdict};
use simd::Scanner;
use tally::Tally;

/// Which rows the caller hears of. The fewer, the quicker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// They are only counted.
    None,
    /// Those with a cell that is not valid.
    Failed,
    /// Every one.
    All,
}

/// A row that was checked.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) row: &'a Row,
    pub(super) plan: &'a Plan,
    failures: &'a [Failure],
}

impl<'a> Record<'a> {
    /// All its cells, unmasked.
    pub fn cells(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.row.cells()
    }

    /// One for each checked cell that is not valid.
    pub fn failures(&self) -> &'a [Failure] {
        self.failures
    }
}

/// Hears of each wanted row. An error from it ends the check.
pub type Listener<'a> = &'a mut dyn FnMut(Record<'_>) -> io::Result<()>;

/// Where a table is, as reports say it.
pub(super) struct Whereabouts {
    pub(super) path: String,
    pub(super) sheet: Option<String>,
    /// The file and the sheet, each only if there are several. Empty if neither is needed.
    pub(super) place: String,
    /// The same for the start of a note.
    pub(super) prefix: String,
}

impl Whereabouts {
    pub(super) fn new(
        path: &str,
        sheet: Option<&str>,
        names_file: bool,
        names_sheet: bool,
    ) -> Self {
        let sheet = sheet.map(discreet);
        let named = sheet.as_deref().filter(|_| names_sheet).map(quoted);
        let (file, name) = (
            printable(path),
            heptad_common::text::input_name(path.as_ref()),
        );
        let (place, prefix) = match (names_file, named) {
            (true, Some(sheet)) => (
                format!("{file}, sheet {sheet}"),
                format!("on the sheet {sheet} of {name}, "),
            ),
            (true, None) => (file, format!("in {name}, ")),
            (false, Some(sheet)) => (format!("Sheet {sheet}"), format!("on the sheet {sheet}, ")),
            (false, None) => Default::default(),
        };
        Self {
            path: path.to_owned(),
            sheet,
            place,
            prefix,
        }
    }
}

pub(super) struct Run<'a> {
    plan: &'a Plan,
    options: &'a Options,
    whereabouts: Whereabouts,
    tally: &'a mut Tally,
    wanted: Wanted,
    hear: Listener<'a>,
    /// One stray number is enough to leave the check incomplete.
    has_stray: bool,
    /// Room for the number at hand.
    number: String,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        options: &'a Options,
        whereabouts: Whereabouts,
        tally: &'a mut Tally,
        wanted: Wanted,
        hear: Listener<'a>,
    ) -> Self {
        (plan.description().iter().chain(&plan.notes))
            .for_each(|note| tally.note(&whereabouts.prefix, note));
        (plan.doubts.iter()).for_each(|doubt| tally.doubt(&whereabouts.prefix, doubt));
        tally.has_several_columns |= plan.targets.len() > 1;
        if let Some(seen) = &mut tally.seen {
            seen.begin(&whereabouts.prefix);
        }
        Self {
            plan,
            options,
            whereabouts,
            tally,
            wanted,
            hear,
            has_stray: false,
            number: String::new(),
        }
    }

    pub(super) fn check_text(
        &mut self,
        text: &mut Text<'_>,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        let mut scanner = Scanner::new(self.plan, text.delimiter, self.wanted == Wanted::None)
            .filter(|_| self.wanted != Wanted::All && self.tally.seen.is_none());
        let (mut row, mut doubts_quotes) = (Row::default(), self.options.multiline_cells.is_none());
        while let Some(lines) = text.next_row(&mut row, observer)? {
            if let Some(delimiter) = text.delimiter.filter(|_| doubts_quotes && lines > 1)
                && let Some(doubt) = doubts::of_quotes(&row, delimiter, &self.plan.likeness)
            {
                self.tally.doubt(&self.whereabouts.prefix, &doubt);
                // The numbers that the quote hides are no strays of its column.
                (doubts_quotes, self.has_stray) = (false, true);
            }
            self.check(&row)?;
            if let Some(scanner) = scanner
                .as_mut()
                .filter(|_| row.line >= self.plan.first_line)
            {
                let counted = scanner.scan(text.at_hand());
                text.pass(counted.bytes, counted.lines);
                self.tally.verdicts[Verdict::Valid as usize] += counted.valid;
                self.tally.verdicts[Verdict::Invalid as usize] += counted.numbers - counted.valid;
            }
        }
        Ok(())
    }

    pub(super) fn check(&mut self, row: &Row) -> io::Result<()> {
        let plan = self.plan;
        if row.line < plan.first_line || row.is_empty() || (plan.is_drawn && row.is_decoration()) {
            return Ok(());
        }
        let mut failures = Vec::new();
        let has_a_number = || (plan.targets.iter()).any(|target| row.is_filled(target.column));
        let are_optional = plan.targets.iter().any(|target| target.is_optional);
        for target in &plan.targets {
            let column = target.column;
            if are_optional && !row.is_filled(column) && (target.is_optional || has_a_number()) {
                continue;
            }
            let (fault, kind) = (self.fault(row, target), target.checker.kind);
            let seen = self.tally.seen.as_mut().filter(|_| fault.is_none());
            let repeat = seen.and_then(|seen| seen.note(&self.number, kind, row.line, column));
            let (verdict, reason) = match (fault, &repeat) {
                (Some(fault), _) => (fault.verdict(), Some(fault.reason())),
                (None, Some(_)) => (Verdict::Invalid, Some(Reason::Duplicate)),
                (None, None) => (Verdict::Valid, None),
            };
            self.tally.verdicts[verdict as usize] += 1;
            if let Some(reason) = reason.filter(|_| self.wanted != Wanted::None) {
                let message = fault.map(|fault| fault.to_string()).or(repeat);
                failures.push(self.failure(row, target, verdict, reason, message));
            }
        }
        if let Some(watches) = plan.watches.as_ref().filter(|_| !self.has_stray)
            && let Some(column) = plan.likeness.stray(row, watches, plan.width)
        {
            let doubt = doubts::of_stray(row.line, column, &plan.columns());
            self.tally.doubt(&self.whereabouts.prefix, &doubt);
            self.has_stray = true;
        }
        if self.wanted == Wanted::All || !failures.is_empty() {
            let failures = &failures;
            (self.hear)(Record {
                row,
                plan,
                failures,
            })?;
        }
        Ok(())
    }

    /// What is wrong with a cell by itself, or in the light of its column.
    fn fault(&mut self, row: &Row, target: &Target) -> Option<Fault> {
        match assess(row, target.column, &target.checker, &mut self.number) {
            Ok(()) | Err(Fault::ZeroTail(_))
                if target.is_zeroed && zero_tail(&self.number).is_some() =>
            {
                Some(Fault::ZeroedColumn)
            }
            Ok(()) if target.has_ids && self.number.bytes().all(|digit| digit == b'0') => {
                Some(Fault::AllZeros)
            }
            outcome => outcome.err(),
        }
    }

    fn failure(
        &self,
        row: &Row,
        target: &Target,
        verdict: Verdict,
        reason: Reason,
        message: Option<String>,
    ) -> Failure {
        let cell = row.cell(target.column);
        let mut place = match &*self.whereabouts.place {
            "" => format!("Line {}", row.line),
            table => format!("{table}, line {}", row.line),
        };
        if self.plan.targets.len() > 1 {
            place += &format!(", column {}", target.name);
        }
        Failure {
            line: row.line,
            number: match self.options.unmasked {
                true => cell.into_owned(),
                false => target.checker.kind.rules().mask.apply(&cell),
            },
            verdict,
            reason,
            message: message.unwrap_or_default(),
            column: target.name.number,
            path: self.whereabouts.path.clone(),
            heading: target.name.heading.clone(),
            sheet: self.whereabouts.sheet.clone(),
            place,
        }
    }
}
