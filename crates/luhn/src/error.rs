//! Why a request is refused. A number that merely fails its check is no error.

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
    /// A file is not what it should be, for this reason.
    #[error("{0}")]
    BadFile(String),
    /// The column is not clear, for this reason, which lists the columns.
    #[error("{0}")]
    UnclearColumn(String),
    /// The observer stopped the work.
    #[error("stopped before the end")]
    Stopped,
    /// A reader or a writer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
