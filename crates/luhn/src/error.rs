//! Why a request is refused. A number that merely fails its check is no error.

use heptad_common::text::listed;
use heptad_common::{Diagnostic, ErrorKind};

/// A request that is refused, or work that did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An alphabet is unusable, for this reason.
    #[error("{0}; give each symbol once, as in 0123456789ABCDEF")]
    BadAlphabet(String),
    /// A number cannot be completed or explained, for this reason.
    #[error("{0}")]
    BadNumber(String),
    /// A file is not what it should be, or cannot be seen into, for this reason.
    #[error("{0}")]
    BadFile(String),
    /// The input passes this limit.
    #[error("{0}")]
    TooLarge(String),
    /// What to check is not clear, or some of it was left out. A flag may settle that.
    #[error("{}", .0.message)]
    Unsettled(Box<Diagnostic>),
    /// The observer stopped the work.
    #[error("stopped before the end")]
    Stopped,
    /// A reader or a writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::BadAlphabet(_) | Self::BadNumber(_) | Self::BadFile(_) | Self::Unsettled(_) => {
                ErrorKind::Invalid
            }
            Self::TooLarge(_) => ErrorKind::TooLarge,
            Self::Stopped => ErrorKind::Stopped,
            Self::Io(_) => ErrorKind::Io,
        }
    }

    /// One error for all the `gaps` in a piece of work, if it has any. People have read each gap in
    /// the report's notes, so they are only shown the `verdict` and the hints.
    pub(crate) fn unless_complete(verdict: &str, gaps: &[Diagnostic]) -> Result<(), Self> {
        if gaps.is_empty() {
            return Ok(());
        }
        let mut whole = Diagnostic::new(verdict);
        for hint in gaps.iter().flat_map(|gap| &gap.hints) {
            if !whole.hints.contains(hint) {
                whole.hints.push(hint.clone());
            }
        }
        whole.flag = gaps.iter().find_map(|gap| gap.flag.clone());
        let rendered = whole.to_string();
        let causes = listed(gaps.iter().map(|gap| &gap.message), "and");
        whole.message = format!("{verdict}: {causes}");
        Err(whole.rendered(rendered).into())
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Unsettled(diagnostic.into())
    }
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        match error {
            Error::Unsettled(diagnostic) => (**diagnostic).clone(),
            Error::BadAlphabet(_) => Self::new(error).flag("--alphabet"),
            _ => Self::new(error),
        }
    }
}
