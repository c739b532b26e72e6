//! One row of cells, and how a line of text is split into one.
//!
//! The splitting is done here because CSV libraries are silent about a quote that never closes,
//! and count neither empty lines nor lines that end in CR alone.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use crate::number::fault::Fault;
use crate::number::reader::is_blank;

/// A table's layout is judged from so many of its first rows.
pub(super) const SAMPLE_ROWS: usize = 1000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    /// The line on which it starts, from 1.
    pub(crate) line: u64,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// What a workbook knows against some cells that their text does not show.
    flaws: Vec<(usize, Fault)>,
}

/// What came of splitting the start of some text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Split {
    /// A row of so many bytes and lines.
    Row(usize, u64),
    /// The text ran out within a line.
    OpenLine,
    /// The text ran out within a quote, which opened so many lines down.
    OpenQuote(u64),
    /// A quote that opened so many lines down runs on into what must be another row.
    StrayQuote(u64),
}

impl Row {
    pub(crate) fn clear(&mut self, line: u64) {
        self.line = line;
        self.bytes.clear();
        self.ends.clear();
        self.flaws.clear();
    }

    pub(crate) fn push(&mut self, cell: &[u8]) {
        self.bytes.extend_from_slice(cell);
        self.ends.push(self.bytes.len());
    }

    /// Holds a fault against the cell that is pushed next.
    pub(crate) fn blame_next(&mut self, fault: Fault) {
        self.flaws.push((self.width(), fault));
    }

    pub(crate) fn flaw(&self, column: usize) -> Option<Fault> {
        let place = self
            .flaws
            .binary_search_by_key(&column, |flaw| flaw.0)
            .ok()?;
        Some(self.flaws[place].1)
    }

    pub(crate) fn width(&self) -> usize {
        self.ends.len()
    }

    /// A cell's text, which is empty beyond the end of the row.
    pub(crate) fn cell(&self, column: usize) -> Cow<'_, str> {
        text_of(self.bytes(column))
    }

    /// How many ASCII digits a cell has.
    pub(crate) fn digits(&self, column: usize) -> usize {
        let bytes = self.bytes(column).iter();
        bytes.filter(|byte| byte.is_ascii_digit()).count()
    }

    /// A cell as it came.
    pub(crate) fn bytes(&self, column: usize) -> &[u8] {
        let start = || column.checked_sub(1).map_or(0, |before| self.ends[before]);
        let end = self.ends.get(column);
        end.map_or(&[], |&end| &self.bytes[start()..end])
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// Whether it is a line such as `----+----` or `|:--|--:|`.
    pub(crate) fn is_rule(&self) -> bool {
        let strokes = self.bytes.iter().filter(|byte| b"-=".contains(byte));
        self.bytes.iter().all(|byte| b"-=+|: ".contains(byte))
            && strokes.count() >= if self.width() > 2 { 2 } else { 3 }
    }

    /// Whether it is a rule, or a footer such as `(2 rows)` or `2 rows in set`.
    pub(crate) fn is_decoration(&self) -> bool {
        let is_footer = || {
            let text = self.cell(0);
            let text = text.trim();
            let count = text.strip_prefix('(').unwrap_or(text).split_once(' ');
            count.is_some_and(|(count, noun)| {
                count.parse::<u32>().is_ok()
                    && (noun.starts_with("row")
                        || (text.starts_with('(') && noun.starts_with(char::is_alphabetic)))
            })
        };
        self.is_rule() || (self.width() == 1 && is_footer())
    }

    pub(crate) fn is_filled(&self, column: usize) -> bool {
        // Some old programs end a file with Ctrl-Z.
        !self
            .cell(column)
            .chars()
            .all(|character| is_blank(character) || character == '\x1a')
    }

    pub(crate) fn filled_cells(&self) -> usize {
        (0..self.width())
            .filter(|&column| self.is_filled(column))
            .count()
    }

    /// The fence that chats and Markdown put round a table, with or without a language, counts too.
    pub(crate) fn is_empty(&self) -> bool {
        let is_fence = |rest: &[u8]| self.width() == 1 && rest.iter().all(u8::is_ascii_alphabetic);
        self.bytes.strip_prefix(b"```").is_some_and(is_fence)
            || !(0..self.width()).any(|column| self.is_filled(column))
    }

    /// Fills the row from the start of `text`. `is_last` says that no more text follows. Unless
    /// quotes may `span` lines, one that its line does not close is an ordinary character.
    pub(crate) fn split(
        &mut self,
        text: &[u8],
        delimiter: Option<u8>,
        span: bool,
        is_last: bool,
    ) -> Split {
        let delimiter = delimiter.unwrap_or(b'\n');
        let ends_cell = |&byte: &u8| byte == delimiter || byte == b'\n' || byte == b'\r';
        let (mut at, mut breaks) = (0, 0);
        loop {
            let padding = text[at..].iter().take_while(|&&byte| byte == b' ').count();
            let mut quoted_breaks = 0;
            if text.get(at + padding) == Some(&b'"') && (span || closes(&text[at + padding + 1..]))
            {
                let Some(length) = self.unquote(&text[at + padding + 1..]) else {
                    return Split::OpenQuote(breaks);
                };
                quoted_breaks = count_breaks(&text[at..][..padding + 1 + length]);
                at += padding + 1 + length;
            }
            let length = text[at..]
                .iter()
                .position(ends_cell)
                .unwrap_or(text.len() - at);
            if quoted_breaks > 0 && !text[at..at + length].trim_ascii().is_empty() {
                return Split::StrayQuote(breaks);
            }
            self.push(&text[at..at + length]);
            (at, breaks) = (at + length, breaks + quoted_breaks);
            match text[at..] {
                [] | [b'\r'] if !is_last => return Split::OpenLine,
                [] => return Split::Row(at, breaks + 1),
                [b'\r', b'\n', ..] => return Split::Row(at + 2, breaks + 1),
                [b'\r' | b'\n', ..] => return Split::Row(at + 1, breaks + 1),
                _ => at += 1,
            }
        }
    }

    /// Copies a quoted cell, and returns its length with the closing quote.
    fn unquote(&mut self, text: &[u8]) -> Option<usize> {
        let mut at = 0;
        loop {
            let length = text[at..].iter().position(|&byte| byte == b'"')?;
            self.bytes.extend_from_slice(&text[at..at + length]);
            at += length + 1;
            if text.get(at) != Some(&b'"') {
                return Some(at);
            }
            self.bytes.push(b'"');
            at += 1;
        }
    }
}

/// Bytes that are no UTF-8 are shown and checked as Windows-1252, which has the usual separators.
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::from,
    )
}

/// Whether a quote that opened just before `text` closes on its line. Two in a row are one quote.
fn closes(text: &[u8]) -> bool {
    let line = text.split(|byte| b"\r\n".contains(byte)).next();
    let mut runs = line.unwrap_or_default().split(|&byte| byte != b'"');
    runs.any(|quotes| quotes.len() % 2 == 1)
}

fn count_breaks(text: &[u8]) -> u64 {
    let is_break =
        |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).filter(is_break).count() as u64
}
