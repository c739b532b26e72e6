//! What every answer says in words.
//!
//! A library words its answer once. The command line and the page show those words, and add none.

use std::fmt;

use serde::Serialize;

use crate::text::grouped;

/// An answer that carries its own words. [`report!`](crate::report!) implements it.
pub trait Report: Serialize {
    /// The answer in a sentence that stands alone: it names the base, limit or unit that it rests on.
    fn summary(&self) -> &str;

    /// All that a reader should know beside the summary.
    fn notes(&self) -> &[Note];
}

/// Implements [`Report`] for structs with the fields `summary: String` and `notes: Vec<Note>`.
#[macro_export]
macro_rules! report {
    ($($report:ty),+ $(,)?) => {$(
        impl $crate::Report for $report {
            fn summary(&self) -> &str {
                &self.summary
            }

            fn notes(&self) -> &[$crate::Note] {
                &self.notes
            }
        }
    )+};
}

/// A remark about an answer. In JSON it is a string.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Note {
    text: String,
    #[serde(skip)]
    is_warning: bool,
}

impl Note {
    /// Something worth knowing, which `--quiet` keeps off the terminal.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_warning: false,
        }
    }

    /// A reason why the answer may mislead, which is shown even under `--quiet`.
    pub fn warning(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_warning: true,
        }
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the answer may mislead without it.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

/// A whole number for a sentence: `1,000,000`, or its ends and length if it is too long to read.
pub fn brief(whole: impl fmt::Display) -> String {
    brief_digits(&whole.to_string())
}

/// [`brief`], for a number that is already in decimal and may be huge.
pub fn brief_digits(decimal: &str) -> String {
    const ENDS: usize = 10;
    match decimal.trim_start_matches('-').len() {
        ..=40 => grouped(decimal),
        length if decimal.trim_end_matches('0') == "1" => format!("10^{}", length - 1),
        length => format!("{} ({} digits)", shortened(decimal, ENDS), grouped(length)),
    }
}

/// Digits with their middle left out, if there are many more than `ends` at each end.
pub fn shortened(digits: &str, ends: usize) -> String {
    match digits.len().checked_sub(ends).filter(|&tail| tail > ends) {
        Some(tail) => format!("{}…{}", &digits[..ends], &digits[tail..]),
        None => digits.to_owned(),
    }
}

/// A summary that also says so if the run was cut short.
pub fn marked_partial(summary: String, is_partial: bool) -> String {
    if is_partial {
        format!("This result is partial: the run was stopped early. {summary}")
    } else {
        summary
    }
}
