//! An interval for darts that are not independent.
//!
//! The darts of an even pattern depend on each other, so the binomial interval would be far too
//! wide. Independent copies of the pattern do not, and Student's t over their estimates fits.

use heptad_common::random::{Block, Blocks};
use heptad_common::{Observer, interval};

use crate::tally::Tally;

/// Fewer replicates would give a better estimate but a less reliable interval.
const MIN_REPLICATES: u64 = 16;
/// Darts of one replicate in a block.
const SLICE_DARTS: u64 = 1 << 14;

/// The most darts that one replicate may have, out of `darts` in all.
pub(crate) fn largest_pattern(darts: u64) -> u64 {
    (darts / MIN_REPLICATES).max(1)
}

pub(crate) fn steps_in_a_block(darts_per_step: u64) -> u64 {
    SLICE_DARTS.div_ceil(darts_per_step)
}

/// Copies of a pattern that is thrown in `steps` equal steps.
pub(crate) struct Replicates {
    pub(crate) count: u64,
    steps: u64,
    darts_per_step: u64,
}

impl Replicates {
    pub(crate) fn within(darts: u64, steps: u64, darts_per_step: u64) -> Self {
        Self {
            count: (darts / (steps * darts_per_step)).max(MIN_REPLICATES),
            steps,
            darts_per_step,
        }
    }

    /// `count_hits` gets a block and its first step, and returns each replicate's hits in those
    /// steps. All replicates advance together, so a run that is stopped still has an interval.
    pub(crate) fn tally(
        &self,
        seed: u64,
        observer: &dyn Observer,
        count_hits: impl Fn(Block, u64) -> Vec<u64> + Sync,
    ) -> Tally {
        let blocks = Blocks {
            seed,
            trials: self.steps,
            block_size: steps_in_a_block(self.darts_per_step),
        };
        let mut totals = vec![0; self.count as usize];
        let steps = blocks.run(
            observer,
            |block| {
                let first_step = block.index * blocks.block_size;
                count_hits(block, first_step)
            },
            |hits| {
                totals
                    .iter_mut()
                    .zip(hits)
                    .for_each(|(total, more)| *total += more)
            },
        );
        let each = steps * self.darts_per_step;
        let (hits, darts) = (totals.iter().sum(), each * self.count);
        Tally {
            darts,
            hits,
            interval: spread(&totals, each).unwrap_or_else(|| interval::wilson(hits, darts)),
            replicates: Some(self.count),
            partial: steps < self.steps,
        }
    }
}

/// `None` if tiny replicates all agree: an interval of no width would be a lie.
fn spread(hits: &[u64], darts_each: u64) -> Option<[f64; 2]> {
    let count = hits.len() as u128;
    let sum: u128 = hits.iter().map(|&hits| u128::from(hits)).sum();
    let squares: u128 = hits.iter().map(|&hits| u128::from(hits).pow(2)).sum();
    let variance = (count * squares - sum * sum) as f64 / (count * (count - 1)) as f64;
    interval::student(sum as f64 / count as f64, variance, count as u64)
        .filter(|_| variance > 0.0)
        .map(|ends| ends.map(|hits| (hits / darts_each as f64).clamp(0.0, 1.0)))
}
