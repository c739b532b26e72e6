//! The tables of an export: the one in a text, or those on the sheets of a workbook.

use std::ops::ControlFlow;

use heptad_common::text::{listed, quoted};
use heptad_common::{Diagnostic, Hint, Note};

use super::cell::Shape;
use super::columns::{Columns, Evidence};
use super::doubts::numbered;
use super::likeness::Likeness;
use super::plan::Plan;
use super::sample::Sample;
use crate::file::options::{Options, resolve};
use crate::file::read::Source;
use crate::file::read::text::Text;
use crate::file::read::workbook::{Sheet, Workbook};
use crate::number::mask::discreet;
use crate::{Checker, Error, Unobserved};

/// A plan for each table that is checked, and what is said of the other sheets.
#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) plans: Vec<Plan>,
    pub(crate) note: Option<Note>,
    pub(crate) doubt: Option<Diagnostic>,
}

impl Tables {
    pub(crate) fn find(
        source: &mut Source<'_>,
        checker: &Checker,
        options: &Options,
    ) -> Result<Self, Error> {
        match source {
            Source::Text(text) => {
                let columns = Columns::new(best_split(text, checker)?, checker, options);
                Ok(Self {
                    plans: vec![plan_with_rows(&columns, checker, options)?],
                    ..Self::default()
                })
            }
            Source::Workbook(book) => Search {
                book,
                checker,
                options,
            }
            .tables(),
        }
    }
}

/// An empty export is more often a failed one than a good one.
fn plan_with_rows(columns: &Columns, checker: &Checker, options: &Options) -> Result<Plan, Error> {
    if columns.data().is_empty() {
        return Err(Error::BadFile("it has no rows to check".to_owned()));
    }
    Plan::new(columns, checker, options)
}

/// Sets the delimiter that makes most sense of the first rows. A plain list wins a tie.
fn best_split(text: &mut Text<'_>, checker: &Checker) -> Result<Sample, Error> {
    let attempt = |delimiter: Option<u8>| {
        let (rows, error) = text.first_rows(delimiter);
        let sample = Sample::new(rows, checker);
        let tidiness = sample.tidiness(delimiter.is_some());
        (tidiness, delimiter, error.map_or(Ok(sample), Err))
    };
    let present = (*b"\t;,|")
        .into_iter()
        .filter(|byte| text.at_hand().contains(byte));
    let (_, delimiter, sample) =
        (present.map(Some).map(attempt)).fold(attempt(None), |best, next| {
            if next.0 > best.0 { next } else { best }
        });
    text.delimiter = delimiter;
    sample
}

struct Search<'a> {
    book: &'a mut Workbook,
    checker: &'a Checker,
    options: &'a Options,
}

impl Search<'_> {
    /// The sheet that most surely has such numbers is checked, and so is each that is like it.
    fn tables(mut self) -> Result<Tables, Error> {
        let (sheets, options) = (self.book.sheets(), self.options);
        let mut tables = Tables::default();
        let on = |sheet: &Sheet, plan: Plan| Plan {
            sheet: Some(sheet.name.clone()),
            ..plan
        };
        if !options.sheets.is_empty() {
            for place in resolve(&options.sheets, |name| named(&sheets, name))? {
                let plan = plan_with_rows(&self.columns(&sheets[place])?, self.checker, options)?;
                tables.plans.push(on(&sheets[place], plan));
            }
            return Ok(tables);
        }

        let mut ranks = Vec::new();
        for sheet in &sheets {
            ranks.push(rank(&self.columns(sheet)?, sheet, options));
        }
        let best = (0..sheets.len()).rev().max_by_key(|&place| ranks[place]);
        let best = best.ok_or_else(|| Error::BadFile("it has no sheets to check".to_owned()))?;
        let model = plan_with_rows(&self.columns(&sheets[best])?, self.checker, options)?;
        let (mut checked, mut unclear, mut without) = (vec![best], Vec::new(), Vec::new());
        for (place, sheet) in sheets
            .iter()
            .enumerate()
            .filter(|&(place, _)| place != best)
        {
            let columns = self.columns(sheet)?;
            match Plan::new(&columns, self.checker, options) {
                _ if columns.sample.rows.is_empty() => {}
                Ok(mut plan) if is_like(&model, &plan, &columns, options) => {
                    plan.share_kinds(&model);
                    checked.push(place);
                    tables.plans.push(on(sheet, plan));
                }
                _ if columns.may_have_numbers()
                    || self.holds(sheet, &columns, &model.likeness)? =>
                {
                    unclear.push(place);
                }
                _ => without.push(place),
            }
        }
        checked.sort_unstable();
        let before_best = checked.partition_point(|&place| place < best);
        tables.plans.insert(before_best, on(&sheets[best], model));

        let names = |places: &[usize], last_word| {
            let names = places
                .iter()
                .map(|&place| quoted(&discreet(&sheets[place].name)));
            listed(names, last_word)
        };
        tables.note = (!without.is_empty()).then(|| {
            Note::new(format!(
                "there are no such numbers on the sheet {}",
                names(&without, "or")
            ))
        });
        tables.doubt = unclear.first().map(|_| {
            let hint = |why, places: &[usize]| Hint::args(why, ["--sheet", &numbered(places)]);
            let message = format!(
                "what may be such numbers on the sheet {} are not checked",
                names(&unclear, "and")
            );
            (Diagnostic::new(message).flag("--sheet"))
                .hint(hint("to check what was left out", &unclear))
                .hint(hint("to leave it out", &checked))
        });
        Ok(tables)
    }

    fn columns(&mut self, sheet: &Sheet) -> Result<Columns, Error> {
        let sample = Sample::new(self.book.first_rows(&sheet.name)?, self.checker);
        Ok(Columns::new(sample, self.checker, self.options))
    }

    /// Whether any cell of a sheet is like the checked numbers.
    fn holds(
        &mut self,
        sheet: &Sheet,
        columns: &Columns,
        likeness: &Likeness,
    ) -> Result<bool, Error> {
        let width = columns.sample.width;
        let watches: Vec<_> = (0..width)
            .map(|column| likeness.watch(columns, column, columns.names_something_else(column)))
            .collect();
        let mut is_found = false;
        self.book.visit(&sheet.name, &Unobserved, &mut |row| {
            is_found = likeness.stray(row, &watches, width).is_some();
            Ok(if is_found {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(is_found)
    }
}

/// The greatest is the sheet that most surely has such numbers.
fn rank(columns: &Columns, sheet: &Sheet, options: &Options) -> impl Ord + Copy + use<> {
    // A sheet of bad numbers must not lose to one of good numbers of another sort.
    let has_form = |column| {
        columns.half_are(column, |cell| cell.has_form) && !columns.names_something_else(column)
    };
    let is_sure = columns.has_named_numbers() || (0..columns.sample.width).any(has_form);
    let evidence = if is_sure {
        Evidence::Certain
    } else {
        columns.best()
    };
    (
        !columns.data().is_empty(),
        resolve(&options.columns, |name| columns.named(name)).is_ok(),
        sheet.is_shown && evidence >= Evidence::Shaped,
        evidence,
        sheet.is_shown,
    )
}

/// Whether a sheet's `plan` has the header of the `model`, or else columns that hold such numbers.
fn is_like(model: &Plan, plan: &Plan, columns: &Columns, options: &Options) -> bool {
    let is_such = |column: usize| {
        let is_asked_by_name = (options.columns.iter()).any(|name| columns.is_called(column, name));
        let has_length = model
            .likeness
            .has_length(columns.sample.usual_digits(column));
        columns.evidence[column] == Evidence::Certain
            || (is_asked_by_name && columns.count(column, |cell| cell.shape >= Shape::Garbled) > 0)
            || (has_length
                && columns.evidence[column] >= Evidence::Shaped
                && !columns.names_something_else(column))
    };
    (plan.header.is_some() && plan.headings() == model.headings())
        || plan.columns().into_iter().any(is_such)
}

/// The place of the sheet with this name, or else with this number from 1.
fn named(sheets: &[Sheet], wanted: &str) -> Result<usize, Diagnostic> {
    let is_named = |sheet: &Sheet| sheet.name.to_lowercase() == wanted.to_lowercase();
    let by_number = wanted
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1));
    let place = (sheets.iter().position(is_named)).or(by_number.filter(|&at| at < sheets.len()));
    place.ok_or_else(|| {
        let names = sheets.iter().map(|sheet| quoted(&discreet(&sheet.name)));
        let message = format!(
            "there is no sheet {}; it has {}",
            quoted(wanted),
            listed(names, "and")
        );
        Diagnostic::new(message).flag("--sheet")
    })
}
