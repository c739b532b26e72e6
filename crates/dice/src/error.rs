//! Refusals: what is wrong, where it stands, and a spelling that works.

use std::fmt;
use std::ops::Range;

use heptad_common::text::printable;
use unicode_width::UnicodeWidthStr;

use crate::repair;

/// A stretch of the expression's text, in bytes.
pub(crate) type Span = Range<usize>;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Characters shown on each side of the caret's start, so that the excerpt fits 80 columns.
const CONTEXT: usize = 36;

/// Why an expression or a calculation was refused.
///
/// It displays as a message, then the expression with a caret under the cause, then spellings
/// that work.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// The kinds of [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input cannot be read, has two readings, or has no value, as when it can divide by zero.
    Invalid,
    /// A value can lie beyond ±2^53.
    Overflow,
    /// The work would pass the budget, which more [effort](crate::Settings::effort) raises.
    OverBudget,
    /// The work would pass a fixed limit.
    TooLarge,
    /// The observer stopped the work.
    Stopped,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    expression: Option<String>,
    fixes: Vec<Fix>,
    /// What the fixes lead to, once the expression is known.
    suggestions: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fix {
    /// The stretch that `text` replaces, which `{}` in it stands for. `None` is for an example.
    pub(crate) replaces: Option<Span>,
    text: String,
    pub(crate) purpose: String,
}

impl Fix {
    /// What goes in the place of the stretch.
    pub(crate) fn replacement(&self, expression: &str) -> String {
        let typed = &expression[self.replaces.clone().unwrap_or_default()];
        let is_bracketed = self.text.contains("({}");
        self.text.replace(
            "{}",
            if is_bracketed {
                unbracketed(typed)
            } else {
                typed
            },
        )
    }

    /// The whole expression after the fix.
    pub(crate) fn applied(&self, expression: &str) -> String {
        let span = self.replaces.clone().unwrap_or(0..expression.len());
        let (before, after) = (&expression[..span.start], &expression[span.end..]);
        let text = self.replacement(expression);
        format!("{before}{text}{after}").trim().to_owned()
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            expression: None,
            fixes: Vec::new(),
            suggestions: Vec::new(),
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Puts the caret under `span`, unless it already has a narrower place.
    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Suggests `text` in place of `span`. In `text`, `{}` stands for what is there now.
    pub(crate) fn fix(self, span: &Span, text: impl Into<String>, purpose: &str) -> Self {
        self.suggest(Some(span.clone()), text.into(), purpose)
    }

    /// Suggests a whole expression.
    pub(crate) fn example(self, text: impl Into<String>, purpose: &str) -> Self {
        self.suggest(None, text.into(), purpose)
    }

    fn suggest(mut self, replaces: Option<Span>, text: String, purpose: &str) -> Self {
        self.0.fixes.push(Fix {
            replaces,
            text,
            purpose: purpose.to_owned(),
        });
        self
    }

    /// Ties the spans to the text that they point into, and tries out the fixes on it.
    pub(crate) fn within(mut self, expression: &str) -> Self {
        self.0.expression = Some(expression.to_owned());
        self.0.suggestions = repair::suggestions(expression, self.fixes());
        self.at(&(0..expression.len()))
    }

    pub(crate) fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    /// Whether the fault is in what the expression means, and not in the work that it takes.
    pub(crate) fn has_no_value(&self) -> bool {
        matches!(self.kind(), ErrorKind::Invalid | ErrorKind::Overflow)
    }

    /// What kind of refusal it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The bytes of the expression that are the cause, if the error is about an expression.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// Spellings to try instead, each with what it means.
    pub fn suggestions(&self) -> Vec<(String, &str)> {
        let suggestions = self.0.suggestions.iter();
        suggestions
            .map(|(spelling, purpose)| (spelling.clone(), &**purpose))
            .collect()
    }
}

/// The text without round brackets around it, where they are plainly a pair that is not needed.
fn unbracketed(text: &str) -> &str {
    let inner = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    inner
        .filter(|inner| !inner.contains(['(', ';']))
        .unwrap_or(text)
}

/// The text on one line, with nothing in it that a terminal would obey.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\r', '\t'], " "))
}

fn write_excerpt(formatter: &mut fmt::Formatter<'_>, text: &str, span: &Span) -> fmt::Result {
    let fits = text.chars().count() <= 2 * CONTEXT;
    let lead = text[..span.start].char_indices().rev().nth(CONTEXT);
    let start = lead.filter(|_| !fits).map_or(0, |(place, _)| place);
    let tail = text[start..].char_indices().nth(2 * CONTEXT + 1);
    let end = tail.map_or(text.len(), |(place, _)| start + place);
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let before = ellipsis(start > 0).to_owned() + &one_line(&text[start..span.start]);
    let cause = one_line(&text[span.start..span.end.min(end)]);
    let after = one_line(&text[span.end.min(end)..end]) + ellipsis(end < text.len());
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(cause.width().max(1)));
    write!(formatter, "\n  {before}{cause}{after}\n  {indent}{carets}")
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())?;
        if let (Some(expression), Some(span)) = (&self.0.expression, &self.0.span) {
            write_excerpt(formatter, expression, span)?;
        }
        for (spelling, purpose) in self.suggestions() {
            write!(formatter, "\n{purpose}: {}", one_line(&spelling))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
