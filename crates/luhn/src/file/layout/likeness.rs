//! Noticing numbers like the checked ones in cells that are not checked.

use super::cell::{MIN_LONG, Shape, classify, has_form};
use super::columns::Columns;
use super::heading::is_label;
use crate::file::read::row::Row;
use crate::number::brands::brand_of;
use crate::number::mask::MIN_CARD;
use crate::{Checker, Kind};

/// A column is full of digits if more than one in so many of its cells are.
const RARE: usize = 20;
/// No phone number, date or barcode has more digits.
const MAX_EVERYDAY: usize = 13;

/// What the checked numbers look like.
pub(crate) struct Likeness(Vec<Form>);

/// What those of one column look like.
#[derive(PartialEq)]
struct Form {
    checker: Checker,
    /// The kind whose form most of them have, if there is one.
    kind: Option<Kind>,
    /// How many digits most of the long ones have, or 0.
    length: usize,
}

/// What an unchecked column holds of its own. By default, nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Own {
    /// How many digits its own numbers have, or 0.
    length: usize,
    /// Their first digit, if they share one. A number of the kind's form is then none of them.
    first: Option<u8>,
    /// Whether its heading names something else, such as a phone number or an order.
    is_named: bool,
}

/// An unchecked column, in which such a number may turn up below the sample.
#[derive(Clone, Copy)]
pub(crate) struct Watch {
    pub(crate) column: usize,
    pub(crate) own: Own,
    /// A cell with fewer ASCII digits gets no closer look.
    pub(crate) min_digits: usize,
    /// Whether it is full of times, hashes or the like, so that counting digits rules little out.
    is_full_of_digits: bool,
}

impl Likeness {
    /// From the `checked` columns, each with its checker.
    pub(crate) fn new<'a>(
        columns: &Columns,
        checked: impl Iterator<Item = (usize, &'a Checker)>,
    ) -> Self {
        let form = |(column, checker): (usize, &Checker)| Form {
            checker: checker.clone(),
            kind: match checker.kind {
                Kind::Any => (columns.half_are(column, |cell| cell.has_form)).then_some(Kind::Card),
                kind => Some(kind),
            },
            length: columns.sample.usual_digits(column),
        };
        let mut forms: Vec<Form> = checked.map(form).collect();
        forms.dedup();
        Self(forms)
    }

    /// Whether a cell holds such a number, alone or among words. That is one with the checked
    /// length or the kind's form, one that a slip has left a digit off them, or one cut by Excel.
    pub(crate) fn is_in(&self, row: &Row, column: usize, own: Own) -> bool {
        let text = row.cell(column);
        let is_other = |length: usize, has_form: bool| {
            (length == own.length && !(has_form && own.first.is_some()))
                || (own.is_named && length <= MAX_EVERYDAY)
        };
        let is_alike = |number: &str| {
            self.0.iter().any(|form| {
                let has_form = has_form(number, form.checker.kind);
                (has_form || number.len() == form.length) && !is_other(number.len(), has_form)
            })
        };
        let is_alone = |form: &Form| {
            let cell = classify(row, column, &form.checker);
            match (cell.shape, lone_number(&text)) {
                (Shape::Cut, _) => !own.is_named,
                _ if is_other(cell.digits, cell.has_form) => false,
                (Shape::Long, _) if cell.has_form || cell.digits == form.length => true,
                (Shape::Long | Shape::Garbled, Some(number)) if number.len() >= MIN_CARD => {
                    is_alike(&number)
                        || (number.len().abs_diff(form.length) <= 1 && form.may_start(&number))
                }
                _ => false,
            }
        };
        let mut among = numbers_among(&text).into_iter();
        self.0.iter().any(is_alone)
            || among.any(|number| number.len() >= MIN_CARD && is_alike(&number))
    }

    pub(crate) fn is_in_row(&self, row: &Row) -> bool {
        (0..row.width()).any(|column| self.is_in(row, column, Own::default()))
    }

    /// Whether a cell may be the start of such a number, as `4242` is of a card.
    pub(crate) fn is_begun_in(&self, row: &Row, column: usize) -> bool {
        let is_start = |number: String| {
            self.0.iter().any(|form| match form.kind {
                Some(Kind::Card) => number.len() >= 4 && form.may_start(&number),
                _ => form.length > 0 && number.len().abs_diff(form.length) <= 2,
            })
        };
        classify(row, column, &Checker::default()).shape >= Shape::Garbled
            && lone_number(&row.cell(column)).is_some_and(is_start)
    }

    /// Whether some checked column has numbers of this many digits.
    pub(crate) fn has_length(&self, length: usize) -> bool {
        length > 0 && self.0.iter().any(|form| form.length == length)
    }

    /// A column's numbers of the usual length are its own if most lack the checked kind's form.
    /// Under `ID`, or a heading that `is_named` for something else, it is enough that one does.
    fn own(&self, columns: &Columns, column: usize, is_named: bool) -> Own {
        let length = columns.sample.usual_digits(column);
        let texts = columns.data().iter().map(|row| row.cell(column));
        let numbers = texts.filter_map(|text| lone_number(&text));
        let usual: Vec<String> = numbers.filter(|number| number.len() == length).collect();
        let kinds = || self.0.iter().filter_map(|form| form.kind);
        let lacks_form = |number: &&String| !kinds().any(|kind| has_form(number, kind));
        let firsts: Vec<u8> = (usual.iter().filter(lacks_form))
            .filter_map(|number| number.bytes().next())
            .collect();
        let most_lack_form = firsts.len() > 1 && 2 * firsts.len() > usual.len();
        let are_own = columns.half_are(column, |cell| cell.shape == Shape::Long)
            && match kinds().next() {
                Some(_) if is_named || is_label(&columns.heading(column)) => !firsts.is_empty(),
                Some(_) => most_lack_form,
                None => is_named,
            };
        let is_shared = |first: &u8| most_lack_form && firsts.iter().all(|other| other == first);
        Own {
            length: if are_own { length } else { 0 },
            first: firsts.first().copied().filter(is_shared),
            is_named,
        }
    }

    /// How to watch a column whose heading `is_named` for something else, or is not.
    pub(crate) fn watch(&self, columns: &Columns, column: usize, is_named: bool) -> Watch {
        let data = columns.data();
        let has = |digits| data.iter().filter(move |row| row.digits(column) >= digits);
        let lengths = self
            .0
            .iter()
            .map(|form| form.length)
            .filter(|&length| length > 0);
        let min_digits = match has(1).count() {
            _ if is_named => MAX_EVERYDAY + 1,
            0 => MIN_LONG,
            _ => lengths.fold(MIN_CARD, usize::min),
        };
        Watch {
            column,
            own: self.own(columns, column, is_named),
            min_digits,
            is_full_of_digits: RARE * has(min_digits).count() > data.len(),
        }
    }

    /// The first column of a row that holds such a number: a watched one, or one from `width` on.
    pub(crate) fn stray(&self, row: &Row, watches: &[Watch], width: usize) -> Option<usize> {
        let suspects = watches.iter().filter(|watch| {
            row.digits(watch.column) >= watch.min_digits && watch.may_hold(row.bytes(watch.column))
        });
        let beyond = (width..row.width()).map(|column| (column, Own::default()));
        let mut cells = suspects
            .map(|watch| (watch.column, watch.own))
            .chain(beyond);
        Some(cells.find(|&(column, own)| self.is_in(row, column, own))?.0)
    }
}

impl Form {
    fn may_start(&self, number: &str) -> bool {
        self.kind != Some(Kind::Card) || brand_of(number.as_bytes()).is_some()
    }
}

impl Watch {
    /// A quick test of a cell that has `min_digits`: whether they come together, in groups of three
    /// or more that continue no word or decimal, and are not the column's own number.
    #[inline]
    pub(crate) fn may_hold(&self, cell: &[u8]) -> bool {
        if !self.is_full_of_digits {
            return true;
        }
        // This rules out most cells, without a branch for the CPU to mispredict.
        let (_, most) = cell.iter().fold((0, 0), |(run, most), &byte| {
            let (is_digit, is_gap) = (byte.is_ascii_digit(), (byte == b' ') | (byte == b'-'));
            let run = (run + usize::from(is_digit)) * usize::from(is_digit | is_gap);
            (run, usize::max(most, run))
        });
        if most < self.min_digits {
            return false;
        }
        let (mut at, mut together, mut first) = (0, 0, 0);
        while at < cell.len() {
            let group = cell[at..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            let follows_word =
                matches!(cell[..at], [.., b'0'..=b'9', b'.'] | [.., b'a'..=b'z' | b'A'..=b'Z']);
            together = if group < 3 || follows_word {
                0
            } else {
                together + group
            };
            if together == group {
                first = cell[at];
            }
            at += group + 1;
            let is_own =
                together == self.own.length && self.own.first.is_none_or(|own| own == first);
            if together >= self.min_digits && !is_own && !goes_on(cell, at) {
                return true;
            }
            if !matches!(cell.get(at - 1), Some(b' ' | b'-')) {
                together = 0;
            }
        }
        false
    }
}

/// Whether three more digits follow a gap that ends before `at`.
fn goes_on(cell: &[u8], at: usize) -> bool {
    let next = cell.get(at - 1..at + 3);
    matches!(next, Some([b' ' | b'-', rest @ ..]) if rest.iter().all(u8::is_ascii_digit))
}

/// The digits of a cell that is one number, perhaps mistyped, and no decimal or phone number.
fn lone_number(text: &str) -> Option<String> {
    let text = text.trim();
    let text = text.strip_suffix(".0").unwrap_or(text);
    let is_lone = text.matches(char::is_alphabetic).count() <= 1
        && text.matches(['.', ',']).count() != 1
        && !text.starts_with('+');
    is_lone.then(|| text.matches(|c: char| c.is_ascii_digit()).collect())
}

/// The words that are all digits, and those in groups of three or more joined up as well.
fn numbers_among(text: &str) -> Vec<String> {
    // An IBAN is in groups of four too.
    if let [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', b' ', ..] = text.trim().as_bytes() {
        return Vec::new();
    }
    // A plus starts a phone number.
    let text = text
        .strip_prefix('+')
        .map_or(text, |rest| rest.trim_start_matches(char::is_numeric));
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let words = |keeps: &'static str| {
        text.split(move |character: char| {
            !character.is_alphanumeric() && !keeps.contains(character)
        })
        .map(|word| match word.split_once('.') {
            // The dot of `No.4111…` is no decimal point.
            Some((short, rest)) if short.ends_with(char::is_alphabetic) => rest,
            _ => word,
        })
        .map(|word| word.trim_end_matches('.'))
    };
    // Dashes stay within a word here, or the middle of a UUID would pass for groups.
    let dashed: Vec<&str> = words(".-").collect();
    let is_grouped = |word: &&str| {
        word.split('-')
            .all(|part| part.len() > 2 && is_number(part))
    };
    let runs = dashed.chunk_by(|first, second| is_grouped(first) && is_grouped(second));
    runs.filter(|run| is_grouped(&run[0]))
        .map(|run| run.concat().replace('-', ""))
        .chain(words(".").filter(|word| is_number(word)).map(str::to_owned))
        .collect()
}
