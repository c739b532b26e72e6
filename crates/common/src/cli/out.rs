//! Standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};

use super::table::{PAGE_WIDTH, Table};

/// The form of standard output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
#[allow(
    missing_docs,
    reason = "clap would turn each into a paragraph of --help"
)]
pub enum Format {
    Text,
    Json,
    Csv,
}

/// What a stretch of text means, which picks its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// The answer itself.
    Strong,
    /// A pass or a win.
    Good,
    /// A failure or a loss.
    Bad,
    /// Something set aside, such as a dropped die.
    Faint,
}

impl Tone {
    pub(super) fn paint(self, text: impl Display, has_colour: bool) -> String {
        let style = match self {
            _ if !has_colour => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Faint => Style::new().dimmed(),
        };
        format!("{style}{text}{style:#}")
    }
}

/// Buffered standard output. Write to it with `write!` and `writeln!`.
#[derive(Debug)]
pub struct Out {
    writer: BufWriter<Stdout>,
    is_terminal: bool,
    has_colour: bool,
    pub(super) is_closed: bool,
}

impl Out {
    pub(super) fn new() -> Self {
        let stdout = io::stdout();
        Self {
            is_terminal: stdout.is_terminal(),
            // Building the stream turns escape codes on in a Windows console. Where it cannot, it
            // settles on something other than `AlwaysAnsi`.
            has_colour: AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi,
            writer: BufWriter::with_capacity(1 << 16, stdout),
            is_closed: false,
        }
    }

    /// Whether a person is reading, rather than a pipe or a file.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(super) fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// The text in a tone's colour, or plain when colour is off. Tables take no colour.
    pub fn paint(&self, tone: Tone, text: impl Display) -> String {
        tone.paint(text, self.has_colour)
    }

    /// Writes sentences wrapped to the width of the page. A long number is never broken.
    pub fn paragraph(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self, "{}", wrap(&text.to_string(), PAGE_WIDTH))
    }

    /// Writes a report's summary, as the answer that its text leads with.
    pub fn lead(&mut self, report: &impl crate::Report) -> io::Result<()> {
        self.paragraph(self.paint(Tone::Strong, report.summary()))
    }

    /// Writes a table.
    pub fn table(&mut self, table: &Table) -> io::Result<()> {
        writeln!(self, "{table}")
    }

    fn explain(&mut self, error: io::Error) -> io::Error {
        self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe;
        io::Error::new(
            error.kind(),
            format!("cannot write to standard output: {error}"),
        )
    }
}

impl Write for Out {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer
            .write(bytes)
            .map_err(|error| self.explain(error))
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer
            .write_all(bytes)
            .map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

/// Breaks lines at spaces only, so that flags and numbers can be copied whole.
pub(super) fn wrap(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
