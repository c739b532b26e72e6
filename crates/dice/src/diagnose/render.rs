//! An error as text for people, and as a [`Diagnostic`] for programs.
//!
//! ```text
//! MESSAGE (line 2, column 4)
//!   the line that holds the cause
//!      ^^^
//! why: SPELLING
//! ```
//!
//! The position is left out where it says nothing: for one short line without a `;`.

use std::fmt;

use heptad_common::text::printable;
use heptad_common::{Diagnostic, Hint};
use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Span};

/// Characters shown on each side of the caret's start, so that the excerpt fits 80 columns.
const CONTEXT: usize = 36;
/// A longer suggestion is not shown whole.
const MAX_SHOWN_WHOLE: usize = 400;

/// The text on one line, with nothing in it that a terminal would obey.
fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\r', '\t'], " "))
}

fn fits(text: &str) -> bool {
    text.chars().count() <= 2 * CONTEXT
}

/// The line in which the span starts, and the part of the span that lies in it.
fn line_of<'a>(text: &'a str, span: &Span) -> (&'a str, Span) {
    let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let length = text[span.start..].find(['\r', '\n']);
    let end = length.map_or(text.len(), |length| span.start + length);
    (
        &text[start..end],
        span.start - start..span.end.min(end) - start,
    )
}

fn write_excerpt(formatter: &mut fmt::Formatter<'_>, text: &str, span: &Span) -> fmt::Result {
    let lead = text[..span.start].char_indices().rev().nth(CONTEXT);
    let start = lead.filter(|_| !fits(text)).map_or(0, |(place, _)| place);
    let tail = text[start..].char_indices().nth(2 * CONTEXT + 1);
    let end = tail.map_or(text.len(), |(place, _)| start + place);
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let before = ellipsis(start > 0).to_owned() + &one_line(&text[start..span.start]);
    let cause = one_line(&text[span.start..span.end.min(end)]);
    let after = one_line(&text[span.end.min(end)..end]) + ellipsis(end < text.len());
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(cause.width().max(1)));
    write!(formatter, "\n  {before}{cause}{after}\n  {indent}{carets}")
}

/// Each suggestion for the `typed` text on a new line.
pub(super) fn lines(typed: &str, suggestions: &[(String, String)]) -> String {
    let line = |(text, purpose): &(String, String)| format!("\n{purpose}:{}", shown(typed, text));
    suggestions.iter().map(line).collect()
}

/// A short text whole, with its lines, and of a long one the place where it differs from `typed`.
pub(super) fn shown(typed: &str, text: &str) -> String {
    let whole = text.trim();
    if whole.len() <= MAX_SHOWN_WHOLE {
        let lead = if whole.contains('\n') { "\n  " } else { " " };
        return whole
            .lines()
            .map(|line| lead.to_owned() + &one_line(line))
            .collect();
    }
    let mut pairs = text.char_indices().zip(typed.chars());
    let differing = pairs.find(|((_, new), old)| new != old);
    let place = differing.map_or(typed.len().min(text.len()), |((place, _), _)| place);
    let (line, change) = line_of(text, &(place..place));
    let skipped = line[..change.start]
        .chars()
        .count()
        .saturating_sub(CONTEXT / 2);
    let excerpt: String = line
        .chars()
        .skip(skipped)
        .take(CONTEXT + CONTEXT / 4)
        .collect();
    format!(" …{}…", one_line(&excerpt))
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())?;
        if let (Some(diagnosis), Some(span), Some((line, column))) =
            (self.diagnosis(), self.span(), self.position())
        {
            let text = &diagnosis.text;
            if diagnosis.is_in_functions {
                write!(formatter, " (line {line}, column {column} of the file)")?;
            } else if text.contains(['\n', ';']) || !fits(text) {
                write!(formatter, " (line {line}, column {column})")?;
            }
            let (text, span) = line_of(text, &span);
            write_excerpt(formatter, text, &span)?;
        }
        if let Some(diagnosis) = self.diagnosis() {
            formatter.write_str(&lines(&diagnosis.text, &diagnosis.suggestions))?;
        }
        (self.options().iter()).try_for_each(|option| write!(formatter, "\n{option}"))
    }
}

impl std::error::Error for Error {}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let mut diagnostic = Diagnostic::new(error.message()).rendered(error.to_string());
        diagnostic.flag = error.flag().map(str::to_owned);
        diagnostic.span = error.span().map(|span| [span.start, span.end]);
        let texts = error
            .suggestions()
            .into_iter()
            .map(|(text, why)| Hint::text(why, text));
        diagnostic.hints = texts.chain(error.options().iter().cloned()).collect();
        diagnostic
    }
}
