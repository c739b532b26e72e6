//! Measuring pools that are already rolled.
//!
//! This shares no code with the exact engine, so that the tests can hold each to the other.

use super::record::Member;
use crate::ast::measure::Measure;
use crate::ast::operator::in_range;
use crate::error::Result;
use crate::sorted::sort_by_key;

/// Puts the highest first. Of equal dice, the one thrown first comes first.
pub(super) fn sort(pool: &mut [Member]) {
    sort_by_key(pool, |member| -member.value);
}

/// `opposed` is the second pool of `wins` and `ties`, and empty otherwise.
pub(super) fn measure(
    measure: &Measure,
    pool: &mut [Member],
    opposed: &mut [Member],
) -> Result<i64> {
    if !matches!(measure, Measure::Total(_)) {
        sort(pool);
        sort(opposed);
    }
    let sets = || {
        pool.chunk_by(|left, right| left.value == right.value)
            .map(|set| (set.len() as i64, set[0].value))
    };
    let pairs = || {
        pool.iter()
            .zip(&*opposed)
            .map(|(left, right)| left.value - right.value)
    };
    Ok(match measure {
        Measure::Total(score) => in_range(
            pool.iter()
                .map(|member| i128::from(score.of(member.value)))
                .sum(),
        )?,
        Measure::LargestSet => sets().max().map_or(0, |(size, _)| size),
        Measure::SetFace => sets().max().map_or(0, |(_, face)| face),
        Measure::Sets(least) => sets().filter(|(size, _)| size >= least).count() as i64,
        Measure::LongestRun => {
            let runs = pool.chunk_by(|higher, lower| higher.value - lower.value <= 1);
            runs.map(|run| run[0].value - run[run.len() - 1].value + 1)
                .max()
                .unwrap_or(0)
        }
        Measure::Wins => pairs().filter(|lead| *lead > 0).count() as i64,
        Measure::Ties => pairs().filter(|lead| *lead == 0).count() as i64,
    })
}
