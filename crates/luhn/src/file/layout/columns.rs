//! Choosing the columns to check, by their shape and their headings.

use std::collections::HashSet;
use std::fmt;

use heptad_common::text::{grouped, quoted};
use heptad_common::{Diagnostic, Hint};

use super::cell::{Cell, Shape, classify};
use super::header::Header;
use super::heading::{self, Heading};
use super::sample::Sample;
use crate::file::options::Options;
use crate::file::read::row::Row;
use crate::number::mask::{MIN_CARD, discreet};
use crate::{Checker, Kind};

const MAX_LISTED: usize = 50;
/// So many different numbers pass by luck once in 10,000 times.
const BEYOND_LUCK: usize = 4;

/// Why a column may be the one, from the weakest reason to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    None,
    /// Short numbers that mostly pass, and are no constant.
    ShortPassing,
    /// A few numbers of the kind's form, among other things.
    Sprinkled,
    /// The kind's name above no numbers.
    Headed,
    /// Long numbers.
    Shaped,
    /// Long numbers that mostly pass, but may do so by luck or be of another kind.
    Passing,
    /// Numbers under the kind's name, but not of its shape.
    Named,
    /// Long numbers under the kind's name, or that mostly pass and have two of these: the kind's
    /// form, a card's size, and variety beyond luck. All such columns are checked.
    Certain,
}

/// A column as messages name it, such as `2 ('Card')`.
pub(crate) struct Column {
    /// Its place, from 1.
    pub(crate) number: usize,
    /// Its heading, if there is a header.
    pub(crate) heading: Option<String>,
}

impl fmt::Display for Column {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heading.as_deref() {
            None | Some("") => write!(out, "{}", self.number),
            Some(heading) => write!(out, "{} ({})", self.number, quoted(heading)),
        }
    }
}

/// A sample with its header, and what speaks for each column.
pub(crate) struct Columns {
    pub(crate) sample: Sample,
    pub(crate) header: Header,
    pub(crate) evidence: Vec<Evidence>,
    /// The caller's kind.
    asked: Kind,
    /// For each column, the kind that its heading has set instead.
    named_kinds: Vec<Option<Kind>>,
    /// Whether the likeliest column is itself called `Order` or the like, so that such a heading
    /// sets no other column apart.
    best_has_other_name: bool,
}

impl Columns {
    pub(crate) fn new(sample: Sample, checker: &Checker, options: &Options) -> Self {
        let is_place = |name: &str| {
            name.trim()
                .parse()
                .is_ok_and(|place: usize| place <= sample.width)
        };
        let wanted = (options.columns.iter()).flat_map(|name| name.split(',').chain([&**name]));
        let wanted: Vec<&str> = wanted.filter(|name| !is_place(name)).collect();
        let header = match options.header_line {
            Some(line) => Header::on(line, &sample),
            None => Header::find(&sample, checker.kind, &wanted),
        };
        let mut columns = Self {
            sample,
            header,
            evidence: Vec::new(),
            asked: checker.kind,
            named_kinds: Vec::new(),
            best_has_other_name: false,
        };
        let is_open =
            checker.kind == Kind::Any && checker.alphabet.is_none() && !options.keeps_kind;
        for column in 0..columns.sample.width {
            let kind = is_open.then(|| columns.named_kind(column)).flatten();
            if let Some(kind) = kind {
                (columns.sample).reclassify(column, &checker.clone().with_kind(kind));
            }
            columns.named_kinds.push(kind);
            columns.evidence.push(columns.evidence_for(column));
        }
        let best = columns.best();
        columns.best_has_other_name = (0..columns.sample.width)
            .any(|column| columns.evidence[column] == best && columns.names_something_else(column));
        columns
    }

    /// The one kind that a column's heading names and some of its numbers fit.
    fn named_kind(&self, column: usize) -> Option<Kind> {
        let heading = self.heading(column);
        let mut kinds =
            heading::kinds_named_by(&heading).filter(|&kind| self.fitting(column, kind) > 0);
        kinds.next().filter(|_| kinds.next().is_none())
    }

    /// A checked column's kind. If its heading names none, it may have that of another of the
    /// `checked`, as `Backup` has beside `Card`.
    pub(crate) fn kind(&self, column: usize, checked: &[usize]) -> Kind {
        let mut others = checked
            .iter()
            .filter_map(|&other| self.named_kinds.get(other).copied()?);
        let is_free = !heading::names_other_cards(&self.heading(column));
        (self.named_kinds.get(column).copied().flatten())
            .or_else(|| {
                others.find(|&kind| is_free && 2 * self.fitting(column, kind) > self.filled(column))
            })
            .unwrap_or(self.asked)
    }

    /// The sample's rows below the header.
    pub(crate) fn data(&self) -> &[Row] {
        &self.sample.rows[self.header.places.end..]
    }

    /// How many of a column's numbers have a kind's length and prefix.
    pub(crate) fn fitting(&self, column: usize, kind: Kind) -> usize {
        let (checker, rows) = (Checker::new(kind), self.data().iter());
        rows.filter(|row| classify(row, column, &checker).has_form)
            .count()
    }

    pub(crate) fn half_are(&self, column: usize, test: impl Fn(Cell) -> bool) -> bool {
        2 * self.count(column, test) >= self.filled(column).max(1)
    }

    pub(crate) fn names_something_else(&self, column: usize) -> bool {
        heading::names_something_else(&self.heading(column))
    }

    /// Whether a column's heading sets it apart from the likeliest.
    pub(crate) fn is_foreign(&self, column: usize) -> bool {
        !self.best_has_other_name && self.names_something_else(column)
    }

    pub(crate) fn is_called(&self, column: usize, name: &str) -> bool {
        self.header.calls(&self.sample, column, name)
    }

    /// How many different numbers of a column pass.
    fn different(&self, column: usize) -> usize {
        let cells = self.sample.column(column, self.header.places.end);
        let passing = self
            .data()
            .iter()
            .zip(cells)
            .filter(|(_, cell)| cell.passes);
        HashSet::<_>::from_iter(passing.map(|(row, _)| row.cell(column))).len()
    }

    /// How many of a column's cells below the header pass the test.
    pub(crate) fn count(&self, column: usize, test: impl Fn(Cell) -> bool) -> usize {
        self.sample
            .column(column, self.header.places.end)
            .filter(|&cell| test(cell))
            .count()
    }

    pub(crate) fn filled(&self, column: usize) -> usize {
        self.count(column, |cell| {
            !matches!(cell.shape, Shape::Empty | Shape::Placeholder)
        })
    }

    pub(crate) fn heading(&self, column: usize) -> String {
        self.header.heading(&self.sample, column)
    }

    pub(crate) fn describe(&self, column: usize) -> Column {
        let has_header = !self.header.places.is_empty();
        Column {
            number: column + 1,
            heading: has_header.then(|| discreet(&self.heading(column))),
        }
    }

    fn evidence_for(&self, column: usize) -> Evidence {
        let named_kind = self.named_kinds[column];
        let (kind, text) = (named_kind.unwrap_or(self.asked), self.heading(column));
        let (heading, filled) = (Heading::read(&text, kind), self.filled(column));
        let half_are = |test: &dyn Fn(Cell) -> bool| self.half_are(column, test);
        let is_long = half_are(&|cell| cell.shape >= Shape::Long);
        let has_form = half_are(&|cell| cell.has_form || cell.shape == Shape::Cut);
        let fits = has_form || (kind == Kind::Any && is_long);
        let is_card_sized =
            half_are(&|cell| cell.shape >= Shape::Garbled && cell.digits >= MIN_CARD);

        let different = self.different(column);
        let most_pass = 2 * self.count(column, |cell| cell.passes) > filled;
        let is_constant = different == 1 && filled > 1;
        let signs = [has_form, is_card_sized, different >= BEYOND_LUCK];
        let is_convincing = signs.into_iter().filter(|&sign| sign).count() >= 2
            && (different >= BEYOND_LUCK || !self.names_something_else(column));

        // A `Card code` has three digits, and is no card.
        let is_the_kind =
            heading.is_the_kind() && (is_long || !text.to_lowercase().contains("code"));

        if (named_kind.is_some() && (is_the_kind || has_form))
            || (is_long
                && (is_the_kind
                    || (heading.mentions_the_kind() && fits && is_card_sized)
                    || (most_pass && is_convincing)))
        {
            Evidence::Certain
        } else if ((is_long || is_card_sized) && heading.mentions_the_kind())
            || (is_the_kind && self.count(column, |cell| cell.shape >= Shape::Garbled) > 0)
        {
            Evidence::Named
        } else if is_long && most_pass && !is_constant {
            Evidence::Passing
        } else if fits {
            Evidence::Shaped
        } else if heading.is_the_kind() {
            Evidence::Headed
        } else if self.count(column, |cell| cell.has_form) > 0 {
            Evidence::Sprinkled
        } else if most_pass && !is_constant {
            Evidence::ShortPassing
        } else {
            Evidence::None
        }
    }

    pub(crate) fn best(&self) -> Evidence {
        self.evidence
            .iter()
            .copied()
            .max()
            .unwrap_or(Evidence::None)
    }

    /// Whether some column has long numbers under the kind's name, or is certain otherwise.
    pub(crate) fn has_named_numbers(&self) -> bool {
        (0..self.sample.width).any(|column| match self.evidence[column] {
            Evidence::Named => self.half_are(column, |cell| cell.shape != Shape::Short),
            evidence => evidence == Evidence::Certain,
        })
    }

    /// Whether some column may hold such numbers, however unlike the checked ones they are.
    pub(crate) fn may_have_numbers(&self) -> bool {
        (0..self.sample.width).any(|column| self.stands_out(column))
    }

    /// Whether a column that is not checked might as well have been.
    pub(crate) fn is_rival(&self, column: usize) -> bool {
        let least = match self.best() {
            Evidence::Certain => return self.stands_out(column),
            best if best >= Evidence::Shaped => Evidence::Shaped,
            _ => Evidence::Headed,
        };
        self.evidence[column] >= least && !self.is_foreign(column)
    }

    /// One number passes by luck one time in ten, and two once in a hundred.
    fn stands_out(&self, column: usize) -> bool {
        match self.evidence[column] {
            Evidence::Certain => true,
            _ if self.names_something_else(column) => false,
            Evidence::Passing => self.asked == Kind::Any && self.different(column) > 1,
            evidence => evidence == Evidence::Named,
        }
    }

    /// Whether only some rows fill a column, and each with a number as long as a card that has the
    /// kind's form. An ID of the row's own would be in all of them.
    fn is_spare(&self, column: usize) -> bool {
        let formed = self.count(column, |cell| cell.has_form && cell.digits >= MIN_CARD);
        (1..self.data().len()).contains(&formed)
            && formed == self.count(column, |cell| cell.shape != Shape::Empty)
            && !self.names_something_else(column)
    }

    /// The only column that has cells, or else those with the best evidence.
    pub(crate) fn found(&self) -> Result<Vec<usize>, Diagnostic> {
        let all = 0..self.sample.width;
        let is_used = |&column: &usize| {
            self.sample
                .column(column, self.header.places.start)
                .any(|cell| cell.shape != Shape::Empty)
        };
        let used: Vec<usize> = all.clone().filter(is_used).collect();
        let (evidence, is_certain) = (self.best(), self.best() == Evidence::Certain);
        let best: Vec<usize> = all
            .filter(|&column| {
                self.evidence[column] == evidence || (is_certain && self.is_spare(column))
            })
            .collect();
        match (evidence, best.len()) {
            _ if used.len() <= 1 => Ok(vec![used.first().copied().unwrap_or(0)]),
            (Evidence::None, _) => {
                Err(self.unclear("no column has the shape or the heading of such numbers"))
            }
            (Evidence::Certain, _) | (_, 1) => Ok(best),
            (_, several) => Err(self.unclear(&format!("the numbers may be in {several} columns"))),
        }
    }

    /// The column with this number from 1, or else with this heading.
    pub(crate) fn named(&self, name: &str) -> Result<usize, Diagnostic> {
        if let Ok(number @ 1..) = name.trim().parse::<usize>()
            && number <= self.sample.width
        {
            return Ok(number - 1);
        }
        let mut matches = (0..self.sample.width).filter(|&column| self.is_called(column, name));
        match (matches.next(), matches.next()) {
            (Some(column), None) => Ok(column),
            (Some(_), Some(_)) => {
                Err(self.unclear(&format!("several columns are called {}", quoted(name))))
            }
            (None, _) => Err(self.unclear(&format!("there is no column {}", quoted(name)))),
        }
    }

    /// People are shown every column, and programs get a hint for each that has numbers.
    fn unclear(&self, reason: &str) -> Diagnostic {
        let mut error = Diagnostic::new(format!("{reason}; choose with --column")).flag("--column");
        let mut message = format!("{reason}; choose one with --column NAME or --column NUMBER:");
        for column in 0..self.sample.width.min(MAX_LISTED) {
            let heading = discreet(&self.heading(column));
            let heading = if heading.is_empty() {
                heading
            } else {
                format!(" {}", quoted(&heading))
            };
            let all = grouped(self.count(column, |cell| cell.shape != Shape::Empty));
            let has_numbers = self.count(column, |cell| cell.shape >= Shape::Garbled) > 0;
            let content = match self.count(column, |cell| cell.shape == Shape::Cut) {
                _ if !has_numbers => "no numbers".to_owned(),
                0 => format!(
                    "{} of {all} pass",
                    grouped(self.count(column, |cell| cell.passes))
                ),
                cut => format!(
                    "{} of {all} were cut short by Excel; export them again as Text",
                    grouped(cut)
                ),
            };
            message += &format!("\n  {}{heading}: {content}", column + 1);
            if has_numbers {
                let why = format!("column {}, {content}", self.describe(column));
                error = error.hint(Hint::args(why, ["--column", &(column + 1).to_string()]));
            }
        }
        if self.sample.width > MAX_LISTED {
            message += &format!("\n  and {} more", grouped(self.sample.width - MAX_LISTED));
        }
        error.rendered(message)
    }
}
