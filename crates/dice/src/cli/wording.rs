//! The lines that every command's text is made of.

use std::io::{self, Write};

use heptad_common::cli::{Out, Tone};

/// Writes a sentence that answers the question, or heads a table.
pub(super) fn headline(out: &mut Out, sentence: &str) -> io::Result<()> {
    out.paragraph(out.paint(Tone::Strong, sentence))
}

/// Writes the summary, and how the text was read.
pub(super) fn introduce(out: &mut Out, summary: &str, readings: &[String]) -> io::Result<()> {
    headline(out, summary)?;
    readings.iter().try_for_each(|line| out.paragraph(line))
}

pub(super) fn blank_line(out: &mut Out) -> io::Result<()> {
    writeln!(out)
}
