//! An error as data, which is rendered for people or written as JSON.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// What went wrong, where, and how it might be mended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// The cause.
    pub message: String,
    /// The flag whose value is at fault or missing, such as `--bet`.
    pub flag: Option<String>,
    /// The start and end of the fault, in bytes of the user's text.
    pub span: Option<[usize; 2]>,
    /// Ways to mend it, the likeliest first.
    pub hints: Vec<Hint>,
    #[serde(skip)]
    rendered: Option<String>,
}

/// One way to mend an error.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Hint {
    /// Other input.
    Text {
        /// What it is for.
        why: String,
        /// The whole input, mended.
        text: String,
    },
    /// Other arguments.
    Args {
        /// What they are for.
        why: String,
        /// Words for the command line. A flag among them replaces one of the same name.
        args: Vec<String>,
    },
}

impl Diagnostic {
    /// An error that has only its cause.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            flag: None,
            span: None,
            hints: Vec::new(),
            rendered: None,
        }
    }

    /// Names the flag at fault.
    pub fn flag(mut self, flag: impl Into<String>) -> Self {
        self.flag = Some(flag.into());
        self
    }

    /// Marks the bytes at fault.
    pub fn span(mut self, span: Range<usize>) -> Self {
        self.span = Some([span.start, span.end]);
        self
    }

    /// Adds a way to mend it.
    pub fn hint(mut self, hint: Hint) -> Self {
        self.hints.push(hint);
        self
    }

    /// Sets all that people are shown, in place of the message and a line for each hint.
    pub fn rendered(mut self, text: impl Into<String>) -> Self {
        self.rendered = Some(text.into());
        self
    }
}

impl Hint {
    /// Offers `text` in place of the whole input.
    pub fn text(why: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Text {
            why: why.into(),
            text: text.into(),
        }
    }

    /// Offers words for the command line.
    pub fn args(why: impl Into<String>, args: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::Args {
            why: why.into(),
            args: args.into_iter().map(Into::into).collect(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rendered) = &self.rendered {
            return formatter.write_str(rendered);
        }
        formatter.write_str(&self.message)?;
        (self.hints.iter()).try_for_each(|hint| write!(formatter, "\n  {hint}"))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { why, text } => write!(formatter, "{why}: {text}"),
            Self::Args { why, args } => {
                write!(formatter, "{why}:")?;
                (args.iter()).try_for_each(|word| write!(formatter, " {}", for_a_shell(word)))
            }
        }
    }
}

impl std::error::Error for Diagnostic {}

/// The word, in quotes if a shell would not pass it on as it is.
fn for_a_shell(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,/:=%+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_diagnostic_serves_people_and_programs() {
        let error = (Diagnostic::new("which column?").flag("--column").span(2..5))
            .hint(Hint::args("the second", ["--column", "Bob's P&L"]))
            .hint(Hint::text("as a sum", "1 + 2"));
        assert_eq!(
            error.to_string(),
            "which column?\n  the second: --column 'Bob'\\''s P&L'\n  as a sum: 1 + 2"
        );
        assert_eq!(
            json!(error),
            json!({"message": "which column?", "flag": "--column", "span": [2, 5], "hints": [
                {"why": "the second", "args": ["--column", "Bob's P&L"]},
                {"why": "as a sum", "text": "1 + 2"},
            ]})
        );
    }
}
