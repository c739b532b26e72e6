//! A text file as a stream of rows.

use std::io::{ErrorKind, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use heptad_common::text::{grouped, quoted};
use heptad_common::{Diagnostic, Hint};

use super::row::{Row, SAMPLE_ROWS, Split};
use crate::file::options::Options;
use crate::scan::opaque;
use crate::{Error, Observer};

/// Thirty times what a spreadsheet's cell can hold.
const MAX_ROW: usize = 1 << 20;
/// Small enough to still be in the cache when it is checked.
const READ_SIZE: usize = 1 << 17;
const CACHE_LINE: usize = 64;

pub(crate) struct Text<'a> {
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not yet split.
    start: usize,
    end: usize,
    is_exhausted: bool,
    line: u64,
    /// `None` in a plain list.
    pub(crate) delimiter: Option<u8>,
    /// Whether a quoted cell may go on over line breaks.
    quotes_span: bool,
    /// Whether it came with a byte-order mark.
    pub(crate) has_mark: bool,
    /// Whether its encoding is known, and was turned into UTF-8.
    pub(crate) is_decoded: bool,
    pub(crate) is_crlf: bool,
    /// The bytes read, and those expected in all.
    progress: [u64; 2],
}

impl<'a> Text<'a> {
    /// `reader` still starts with the `magic` bytes.
    pub(crate) fn open(
        magic: &[u8],
        reader: Box<dyn Read + 'a>,
        size: u64,
        options: &Options,
    ) -> Result<Self, Error> {
        let wide = match magic {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let encoding = options
            .encoding
            .as_deref()
            .map(encoding_for)
            .transpose()?
            .or(wide);
        let mut text = Self {
            reader: match encoding {
                Some(_) => Box::new(
                    DecodeReaderBytesBuilder::new()
                        .encoding(encoding)
                        .bom_override(true)
                        .build(reader),
                ),
                None => reader,
            },
            buffer: vec![0; CACHE_LINE + MAX_ROW + READ_SIZE],
            start: 0,
            end: 0,
            is_exhausted: false,
            line: 1,
            delimiter: None,
            quotes_span: options.multiline_cells != Some(false),
            has_mark: Encoding::for_bom(magic).is_some(),
            is_decoded: encoding.is_some(),
            is_crlf: false,
            progress: [0, if wide.is_some() { size / 2 } else { size }],
        };
        while text.end - text.start <= MAX_ROW && !text.is_exhausted {
            text.read_more()?;
        }
        if text.at_hand().starts_with("\u{feff}".as_bytes()) {
            text.start += 3;
        }
        let head = &text.buffer[text.start..text.end.min(8192)];
        if let Some(what) = other_format(head) {
            return Err(Error::BadFile(format!("it {what}")));
        }
        let first_line = head.split(|&byte| byte == b'\n').next();
        text.is_crlf =
            head.contains(&b'\n') && first_line.is_some_and(|line| line.ends_with(b"\r"));
        Ok(text)
    }

    /// The first rows that are not empty, as this delimiter splits them, and why any more cannot be.
    pub(crate) fn first_rows(&self, delimiter: Option<u8>) -> (Vec<Row>, Option<Error>) {
        let (mut rows, mut row) = (Vec::new(), Row::default());
        let (mut rest, mut line) = (&self.buffer[self.start..self.end], self.line);
        while rows.len() < SAMPLE_ROWS && !rest.is_empty() {
            row.clear(line);
            match row.split(rest, delimiter, self.quotes_span, self.is_exhausted) {
                Split::Row(length, lines) => (rest, line) = (&rest[length..], line + lines),
                unfinished => return (rows, self.refusal(&unfinished, line, rest.len())),
            }
            rows.extend((!row.is_empty()).then(|| row.clone()));
        }
        (rows, None)
    }

    /// Why a row that is unfinished after `length` bytes never will be.
    fn refusal(&self, split: &Split, line: u64, length: usize) -> Option<Error> {
        let unclosed = |down: &u64| {
            let message = format!(
                "the quote that opens on line {} is not closed; close or remove it",
                grouped(line + down)
            );
            let hint = Hint::args("if each line is a row", ["--multiline-cells", "no"]);
            Diagnostic::new(message)
                .flag("--multiline-cells")
                .hint(hint)
        };
        Some(match split {
            Split::StrayQuote(down) => unclosed(down).into(),
            Split::OpenQuote(down) if self.is_exhausted || length > MAX_ROW => {
                unclosed(down).into()
            }
            Split::OpenLine if length > MAX_ROW => Error::TooLarge(format!(
                "line {} has no line break within 1 MB, which is the limit; put one number or \
                 row on each line",
                grouped(line)
            )),
            _ => return None,
        })
    }

    /// Fills `row` and returns how many lines it takes, or `None` at the end.
    pub(crate) fn next_row(
        &mut self,
        row: &mut Row,
        observer: &dyn Observer,
    ) -> Result<Option<u64>, Error> {
        loop {
            let rest = &self.buffer[self.start..self.end];
            if rest.is_empty() && self.is_exhausted {
                return Ok(None);
            }
            row.clear(self.line);
            let split = row.split(rest, self.delimiter, self.quotes_span, self.is_exhausted);
            if let Split::Row(length, lines) = split {
                (self.start, self.line) = (self.start + length, self.line + lines);
                return Ok(Some(lines));
            }
            if let Some(error) = self.refusal(&split, self.line, rest.len()) {
                return Err(error);
            }
            self.read_more()?;
            let [done, total] = self.progress;
            if !observer.proceed(done, total.max(done)) {
                return Err(Error::Stopped);
            }
        }
    }

    /// What is read but not yet split.
    pub(crate) fn at_hand(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole rows at hand.
    pub(crate) fn pass(&mut self, bytes: usize, lines: u64) {
        (self.start, self.line) = (self.start + bytes, self.line + lines);
    }

    fn read_more(&mut self) -> Result<(), Error> {
        // Some CPUs copy three times as fast when the file and the buffer are aligned alike.
        let kept = self.end - self.start;
        let start = (self.progress[0] as usize).wrapping_sub(self.buffer.as_ptr().addr() + kept)
            % CACHE_LINE;
        self.buffer.copy_within(self.start..self.end, start);
        (self.start, self.end) = (start, start + kept);
        match self.reader.read(&mut self.buffer[self.end..][..READ_SIZE]) {
            Ok(length) => {
                self.is_exhausted = length == 0;
                self.end += length;
                self.progress[0] += length as u64;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

/// If text that starts so is no list or table, what it is, as the rest of a sentence about it.
fn other_format(head: &[u8]) -> Option<&'static str> {
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let text = String::from_utf8_lossy(head.trim_ascii_start()).to_lowercase();
    let has_tags = ["</", "/>", "<html", "<?xml", "<table"]
        .iter()
        .any(|tag| text.contains(tag));
    // Many a web application names such a page .xls, since Excel opens it.
    let is_markup = (text.starts_with('<') && has_tags) || text.starts_with("mime-version:");
    Some(match opaque::known_format(head) {
        Some(what) => what,
        _ if is_markup => {
            "is HTML or XML, whatever its name says; open it in a spreadsheet and save it as xlsx \
             or CSV"
        }
        _ if head.iter().filter(is_control).count() > 2 + head.len() / 20 => {
            "is a binary file, not a list, CSV, TSV or workbook"
        }
        _ => return None,
    })
}

fn encoding_for(label: &str) -> Result<&'static Encoding, Diagnostic> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let message = format!(
            "there is no encoding {}; give a label such as windows-1251, shift_jis or gbk",
            quoted(label)
        );
        Diagnostic::new(message).flag("--encoding")
    })
}
