//! What every answer says in words.
//!
//! A library words its answer once. The command line and the page show those words, and add none.

use std::fmt;

use serde::Serialize;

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
