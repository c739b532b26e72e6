//! Telling a table's title and header from its data.
//!
//! 1. The data starts, at the latest, with the first full row that has a number.
//! 2. Above it, the header is the best [`Candidate`] among the rows with words over the numbers.
//! 3. A row of words next to the header joins it, if it fills the gaps that merged cells leave.
//! 4. Without a header, only the captions that stand alone at the top are left out.
//!
//! What is left out unchecked cannot be reported, so in doubt a row is data.

use std::cmp::Reverse;
use std::ops::Range;

use super::cell::Shape;
use super::heading::{Heading, is_same};
use super::sample::{Sample, commonest};
use crate::Kind;
use crate::file::read::row::Row;

/// What stands above the data.
pub(crate) struct Header {
    /// The sample's rows that hold headings; none if there is no header. The data follows them.
    pub(crate) places: Range<usize>,
    /// An earlier row that would have done as well, so that data may have been left out.
    pub(crate) rival: Option<usize>,
}

impl Header {
    /// The header on this line. If the line is empty or 0, there is none, and the data follows it.
    pub(crate) fn on(line: u64, sample: &Sample) -> Self {
        let up_to = |line: u64| sample.rows.partition_point(|row| row.line <= line);
        Self {
            places: up_to(line.saturating_sub(1))..up_to(line),
            rival: None,
        }
    }

    /// `wanted` holds the headings that the caller named.
    pub(crate) fn find(sample: &Sample, kind: Kind, wanted: &[&str]) -> Self {
        let search = Search::new(sample, kind, wanted);
        let rows = 0..sample.rows.len();
        let candidates = search.candidates();
        let Some(best) = candidates.iter().max() else {
            // If all rows look like titles, none is.
            let start = rows
                .into_iter()
                .find(|&place| !search.is_title(place))
                .unwrap_or(0);
            return Self {
                places: start..start,
                rival: None,
            };
        };
        let Reverse(place) = best.place;
        let start = place - usize::from(place > 0 && search.is_upper_heading(place - 1));
        let lower = (place + 1..rows.end)
            .take(2)
            .take_while(|&below| search.is_lower_heading(below));
        let rival = (candidates.iter()).find(|other| other.is_full && other.place.0 < start);
        let is_set_apart = search.usual_cells == 1 || search.follows_gap(start);
        Self {
            places: start..place + 1 + lower.count(),
            rival: (rival.map(|other| other.place.0))
                .filter(|_| !(best.names_numbers && is_set_apart)),
        }
    }

    /// Its cells as they came, or with their rows joined. `None` if there is no header.
    pub(crate) fn cells(&self, sample: &Sample) -> Option<Vec<Vec<u8>>> {
        let rows = &sample.rows[self.places.clone()];
        let cell = |column| match rows {
            [row] if !sample.is_drawn => row.bytes(column).to_vec(),
            _ => {
                let filled = rows.iter().filter(|row| row.is_filled(column));
                let parts: Vec<_> = filled.map(|row| row.bytes(column).trim_ascii()).collect();
                parts.join(&b' ')
            }
        };
        Some((0..rows.iter().map(Row::width).max()?).map(cell).collect())
    }

    /// A column's heading, with its rows joined.
    pub(crate) fn heading(&self, sample: &Sample, column: usize) -> String {
        let rows = sample.rows[self.places.clone()]
            .iter()
            .filter(|row| row.is_filled(column));
        rows.map(|row| row.cell(column).trim().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Whether a column's heading, or one row of it, is `name`.
    pub(crate) fn calls(&self, sample: &Sample, column: usize, name: &str) -> bool {
        let mut rows = sample.rows[self.places.clone()].iter();
        !name.trim().is_empty()
            && (is_same(&self.heading(sample, column), name)
                || rows.any(|row| is_same(&row.cell(column), name)))
    }
}

/// A row that may be the header. The greatest wins, so the earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Whether it is more than one cell above a table.
    is_wide: bool,
    names_numbers: bool,
    is_full: bool,
    /// Whether an empty line is all that speaks for it.
    follows_gap: bool,
    place: Reverse<usize>,
}

struct Search<'a> {
    sample: &'a Sample,
    kind: Kind,
    wanted: &'a [&'a str],
    /// The columns that hold the most numbers, each with its usual number of digits.
    numeric: Vec<(usize, usize)>,
    /// How many cells most rows fill.
    usual_cells: usize,
}

impl<'a> Search<'a> {
    fn new(sample: &'a Sample, kind: Kind, wanted: &'a [&'a str]) -> Self {
        let richest = |least: Shape| {
            let count = |column| {
                sample
                    .column(column, 0)
                    .filter(|cell| cell.shape >= least)
                    .count()
            };
            let counts: Vec<usize> = (0..sample.width).map(count).collect();
            let most = counts.iter().copied().max().filter(|&most| most > 0)?;
            let columns = (0..sample.width).filter(|&column| 2 * counts[column] >= most);
            Some(
                columns
                    .map(|column| (column, sample.usual_digits(column)))
                    .collect(),
            )
        };
        let shapes = [Shape::Long, Shape::Garbled, Shape::Empty];
        Self {
            sample,
            kind,
            wanted,
            numeric: shapes.into_iter().find_map(richest).unwrap_or_default(),
            usual_cells: commonest(sample.rows.iter().map(Row::filled_cells)).0,
        }
    }

    /// An index column has no heading, and counts as filled.
    fn cells(&self, place: usize) -> usize {
        let rows = &self.sample.rows;
        let lacks_index = rows[rows.len() - 1].is_filled(0) && !rows[place].is_filled(0);
        rows[place].filled_cells() + usize::from(lacks_index)
    }

    fn is_full(&self, place: usize) -> bool {
        self.cells(place) >= self.usual_cells
    }

    /// Whether a numeric column has a cell of this shape here, about as long as its others.
    fn has_usual(&self, place: usize, shape: Shape) -> bool {
        self.numeric.iter().any(|&(column, digits)| {
            let cell = self.sample.cell(place, column);
            cell.shape == shape && cell.digits.abs_diff(digits) <= 1
        })
    }

    fn has_number(&self, place: usize) -> bool {
        self.has_usual(place, Shape::Long)
            || self.numeric.iter().any(|&(column, digits)| {
                let cell = self.sample.cell(place, column);
                cell.shape == Shape::Cut || (cell.passes && (digits == 0 || cell.has_form))
            })
    }

    fn may_be_data(&self, place: usize) -> bool {
        let is_attempt = |&(column, _): &(usize, usize)| {
            self.sample.cell(place, column).shape >= Shape::Placeholder
        };
        self.has_number(place)
            || (self.is_full(place)
                && (self.numeric.iter().any(is_attempt) || self.has_usual(place, Shape::Caption)))
    }

    /// Without a header, a title is known by its words, or by its lacking the cells of other rows.
    fn is_title(&self, place: usize) -> bool {
        let (row, shape) = (&self.sample.rows[place], self.sample.cell(place, 0).shape);
        let is_numeric = self.numeric.iter().any(|&(column, _)| column == 0);
        match self.usual_cells {
            1 => row.filled_cells() == 1 && shape == Shape::Caption && !self.may_be_data(place),
            _ if row.width() == 1 => shape <= Shape::Date,
            _ => {
                row.filled_cells() == 1
                    && (shape == Shape::Caption || (shape == Shape::Words && is_numeric))
            }
        }
    }

    /// Whether the words above some numeric column pass the test, or are a wanted heading.
    fn is_headed(&self, place: usize, test: fn(&Heading) -> bool) -> bool {
        self.numeric.iter().any(|&(column, _)| {
            let text = self.sample.rows[place].cell(column);
            self.wanted
                .iter()
                .any(|name| !text.is_empty() && is_same(&text, name))
                || (self.sample.cell(place, column).shape == Shape::Words
                    && test(&Heading::read(&text, self.kind)))
        })
    }

    fn has_only(&self, place: usize, most: Shape) -> bool {
        (0..self.sample.width).all(|column| self.sample.cell(place, column).shape <= most)
    }

    fn follows_gap(&self, place: usize) -> bool {
        let rows = &self.sample.rows;
        place > 0 && rows[place].line > rows[place - 1].line + 1
    }

    fn candidates(&self) -> Vec<Candidate> {
        let (rows, is_table) = (0..self.sample.rows.len(), self.usual_cells > 1);
        let has_data = rows.clone().any(|place| self.may_be_data(place));
        let (mut is_past_data, mut candidates) = (false, Vec::<Candidate>::new());
        for place in rows.take_while(|&place| !(self.has_number(place) && self.is_full(place))) {
            let (is_wide, is_full) = (self.cells(place) > 1 || !is_table, self.is_full(place));
            let is_plain = self.is_headed(place, Heading::is_plain);
            let is_telling = self.is_headed(place, Heading::mentions_numbers);
            // A row that has a date or an amount beside its words is a record.
            let is_wordy = self.is_headed(place, |_| true) && self.has_only(place, Shape::Caption);
            let is_in_place = is_wide && !is_past_data && (has_data || (place == 0 && is_table));
            if !(is_plain || (is_in_place && (is_telling || is_wordy))) {
                is_past_data |= self.may_be_data(place);
                continue;
            }
            // Further down, "lost card" is more likely a remark.
            let is_first = is_table && is_full && !candidates.iter().any(|other| other.is_full);
            let names_numbers = is_plain || (is_telling && is_first);
            candidates.push(Candidate {
                is_wide,
                names_numbers,
                is_full,
                follows_gap: self.follows_gap(place) && !names_numbers,
                place: Reverse(place),
            });
        }
        candidates
    }

    /// Whether the row at `lower` fills a column that the one at `upper` leaves empty, as the
    /// rows of merged headings do.
    fn fills_in(&self, upper: usize, lower: usize) -> bool {
        let rows = &self.sample.rows;
        (0..self.sample.width)
            .any(|column| rows[lower].is_filled(column) && !rows[upper].is_filled(column))
    }

    fn is_upper_heading(&self, place: usize) -> bool {
        self.has_only(place, Shape::Words)
            && self.sample.rows[place].filled_cells() > 1
            && !self.follows_gap(place + 1)
            && self.fills_in(place + 1, place)
    }

    /// A record without its number must not pass for one, so it has to continue the row above.
    fn is_lower_heading(&self, place: usize) -> bool {
        let row = &self.sample.rows[place];
        let is_over_numbers = |column| {
            let mut below = self
                .sample
                .column(column, place + 1)
                .filter(|cell| cell.shape != Shape::Empty)
                .peekable();
            row.is_filled(column)
                && below.peek().is_some()
                && below.all(|cell| cell.shape >= Shape::Date)
        };
        let is_merged = self
            .numeric
            .iter()
            .all(|&(column, _)| !row.is_filled(column))
            && self.fills_in(place, place - 1)
            && ((self.fills_in(place - 1, place) && self.sample.rows[place - 1].is_filled(0))
                || (!row.is_filled(0) && (0..row.width()).any(is_over_numbers)));
        // Under `Card`, `Number` ends the heading, but `Credit card` is what someone typed.
        let repeats_the_kind = [place - 1, place]
            .into_iter()
            .all(|place| self.is_headed(place, Heading::mentions_the_kind));
        self.has_only(place, Shape::Words)
            && !self.follows_gap(place)
            && (is_merged || (self.is_headed(place, Heading::is_plain) && !repeats_the_kind))
    }
}
