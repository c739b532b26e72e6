//! A whole program as it was written: its text, sweeps and results.

use super::{NodeId, Sweeps, Tree};
use crate::error::Span;

/// The text that spans point into.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    /// Any file of functions, then the program itself.
    pub(crate) text: String,
    /// Where the program itself starts.
    pub(crate) start: usize,
}

impl Source {
    pub(crate) fn new(functions: &str, program: &str) -> Self {
        let line_end = if functions.is_empty() || functions.ends_with('\n') {
            ""
        } else {
            "\n"
        };
        Self {
            text: [functions, line_end, program].concat(),
            start: functions.len() + line_end.len(),
        }
    }

    pub(crate) fn functions(&self) -> &str {
        &self.text[..self.start]
    }

    pub(crate) fn program(&self) -> &str {
        &self.text[self.start..]
    }
}

#[derive(Debug)]
pub(crate) struct Script {
    /// The nodes of all the functions and results. It has no one root.
    pub(crate) tree: Tree,
    pub(crate) sweeps: Sweeps,
    pub(crate) results: Vec<Shown>,
    /// Remarks on readings that other tools do not share.
    pub(crate) notes: Vec<String>,
}

impl Script {
    pub(crate) fn rows(&self) -> usize {
        self.results.len() * self.sweeps.combinations()
    }

    /// Which result a row is of, and the value of each sweep in it.
    pub(crate) fn row(&self, row: usize) -> (usize, Vec<i64>) {
        let results = self.results.len();
        (row % results, self.sweeps.combination(row / results))
    }
}

/// A result, with its label if it follows `show`.
#[derive(Debug)]
pub(crate) struct Shown {
    pub(crate) label: Option<String>,
    pub(crate) root: NodeId,
    pub(crate) span: Span,
}
