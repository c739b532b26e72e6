//! The faces of a die, or the cards of a deck.

use std::sync::Arc;

use crate::ast::measure::Condition;

/// The values from `lowest` to `highest`, each of the same weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) lowest: i64,
    pub(crate) highest: i64,
    pub(crate) weight: u64,
}

impl Run {
    pub(crate) fn length(&self) -> u64 {
        self.highest.abs_diff(self.lowest) + 1
    }
}

/// The faces of a die, kept as runs so that a d1000000000 can be rolled.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Faces {
    /// Each run, with the weight of those before it.
    runs: Arc<[(Run, u64)]>,
    pub(crate) weight: u64,
}

impl Faces {
    /// The weights must add up to less than 2^64.
    pub(crate) fn new(runs: impl IntoIterator<Item = Run>) -> Self {
        let mut weight = 0;
        let runs = runs
            .into_iter()
            .filter(|run| run.weight > 0 && run.lowest <= run.highest);
        let runs = runs.map(|run| {
            let before = weight;
            weight += run.length() * run.weight;
            (run, before)
        });
        Self {
            runs: runs.collect(),
            weight,
        }
    }

    pub(crate) fn between(lowest: i64, highest: i64) -> Self {
        Self::new([Run {
            lowest,
            highest,
            weight: 1,
        }])
    }

    pub(crate) fn runs(&self) -> impl ExactSizeIterator<Item = Run> {
        self.runs.iter().map(|(run, _)| *run)
    }

    pub(crate) fn highest(&self) -> i64 {
        self.runs().map(|run| run.highest).max().unwrap_or(0)
    }

    /// The face for a ticket below [`Self::weight`]. Each face has as many tickets as its weight.
    #[inline]
    pub(crate) fn face(&self, ticket: u64) -> i64 {
        if let [
            (
                Run {
                    lowest, weight: 1, ..
                },
                _,
            ),
        ] = *self.runs
        {
            return lowest + ticket as i64;
        }
        let (run, before) =
            self.runs[self.runs.partition_point(|(_, before)| *before <= ticket) - 1];
        run.lowest + ((ticket - before) / run.weight) as i64
    }

    /// The faces for which the condition is as `wanted`.
    pub(crate) fn only(&self, condition: Condition, wanted: bool) -> Self {
        let bound = condition.bound;
        let stretches = [(i64::MIN, bound - 1), (bound, bound), (bound + 1, i64::MAX)];
        let stretches = stretches
            .into_iter()
            .filter(|(start, _)| condition.holds(*start) == wanted);
        Self::new(stretches.flat_map(|(start, end)| {
            self.runs().map(move |run| Run {
                lowest: run.lowest.max(start),
                highest: run.highest.min(end),
                weight: run.weight,
            })
        }))
    }
}
