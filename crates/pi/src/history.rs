//! How a run came to its estimate: its first darts, and its estimates on the way.

use heptad_common::text::{counted, grouped};
use heptad_common::{Note, Observer, Report};
use serde::Serialize;

use crate::estimate::Estimate;
use crate::method::Method;
use crate::reading::Reading;

/// One dart, and the estimate once it has landed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Landing {
    /// Across, from −1 to 1; from 0 on a quadrant.
    pub x: f64,
    /// Up, likewise.
    pub y: f64,
    /// Whether it lies in the circle.
    pub hit: bool,
    /// The darts so far, with this one.
    pub darts: u64,
    /// The hits among them.
    pub hits: u64,
    /// 4 × hits / darts.
    pub estimate: f64,
    /// Wilson's interval. `None` within a pattern, whose darts depend on each other.
    pub interval: Option<[f64; 2]>,
}

/// A run with the data of its pictures.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct History {
    /// The run.
    #[serde(flatten)]
    pub run: Estimate,
    /// See [`Estimate::first_darts`].
    pub first_darts: Vec<Landing>,
    /// See [`Estimate::convergence`].
    pub convergence: Vec<Reading>,
}

impl Report for History {
    fn summary(&self) -> &str {
        &self.run.summary
    }

    fn notes(&self) -> &[Note] {
        &self.run.notes
    }
}

impl Estimate {
    /// The run with its first `count` darts. `observer` is for finding its convergence, which takes a
    /// third as long as the run did and is left out without one.
    pub fn history(mut self, count: u16, observer: Option<&dyn Observer>) -> History {
        let first_darts = self.first_darts(count);
        if self.replicates.is_some() && self.pattern() > count.into() {
            self.notes.push(Note::new(format!(
                "the run's patterns have {} each; the list shows a smaller one, of {}",
                counted(self.pattern(), "dart"),
                grouped(first_darts.len())
            )));
        }
        History {
            convergence: observer.map_or_else(Vec::new, |observer| self.convergence(observer)),
            first_darts,
            run: self,
        }
    }

    /// The darts of one replicate, or of the whole run if it has none.
    fn pattern(&self) -> u64 {
        self.darts / self.replicates.unwrap_or(1).max(1)
    }

    /// The first `count` darts of the run, one by one. Where a single pattern has more, they are a
    /// smaller whole pattern instead, since a part of one would not show how it spreads.
    pub fn first_darts(&self, count: u16) -> Vec<Landing> {
        let (pattern, shown) = (self.pattern(), self.darts.min(count.into()));
        let mut board = (self.method).board(
            pattern.min(shown) as u16,
            shown.div_ceil(pattern),
            self.seed,
        );
        board.truncate(count.into());
        let mut hits = 0;
        let landings = (1..).zip(board).map(|(darts, dart)| {
            hits += u64::from(dart.is_hit);
            let reading = Reading::of_random(hits, darts);
            Landing {
                x: dart.x,
                y: dart.y,
                hit: dart.is_hit,
                darts,
                hits,
                estimate: reading.estimate,
                interval: (self.method == Method::Random).then_some(reading.interval),
            }
        });
        landings.collect()
    }

    /// Ever longer runs from the same seed, ending in this one. With random darts each is the start
    /// of the next. If the observer stops them, fewer long ones are given.
    pub fn convergence(&self, observer: &dyn Observer) -> Vec<Reading> {
        // Long runs are spaced further apart, so that together they cost a third of this one.
        let shorter = |&darts: &u64| {
            Some(if darts > 1 << 24 {
                darts / 4
            } else {
                darts * 7 / 8
            })
        };
        let fewest = (self.darts / 100).clamp(1, 1000);
        let sizes = std::iter::successors(shorter(&self.darts), shorter);
        let mut readings = vec![self.reading()];
        for darts in sizes.take_while(|&darts| darts >= fewest) {
            readings.push(Self::thrown(darts, self.method, self.seed, observer).reading());
        }
        readings.sort_by_key(|reading| reading.darts);
        readings.dedup_by_key(|reading| reading.darts);
        readings
    }
}
