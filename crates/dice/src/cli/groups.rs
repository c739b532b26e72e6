//! Summarising a long list of outcomes as a short list of ranges.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use heptad_common::cli::{Format, Session};
use heptad_common::text::grouped;
use heptad_dice::Answer;

/// A table with no more outcomes than this is shown whole.
pub(super) const MAX_ROWS: usize = 40;
/// A summary has about this many ranges, or somewhat fewer.
const MAX_RANGES: i64 = 25;
/// Laying out a table takes over a kilobyte a row.
const MAX_ROWS_ON_REQUEST: usize = 200_000;
/// The chance at each end that is too small to be spread over rows.
const TAIL: f64 = 0.0005;

/// Values, rising, with their chances.
pub(super) type Chances = Vec<(i64, f64)>;

pub(super) fn chances(odds: &Answer) -> Chances {
    odds.outcomes()
        .map(|line| (line.value, line.probability))
        .collect()
}

/// Sorts the chances, and adds up those of one value.
pub(super) fn merged(mut chances: Chances) -> Chances {
    chances.sort_by_key(|(value, _)| *value);
    let alike = chances.chunk_by(|left, right| left.0 == right.0);
    alike
        .map(|alike| (alike[0].0, alike.iter().map(|(_, chance)| chance).sum()))
        .collect()
}

/// Refuses `--all` for a text table that nobody could read.
pub(super) fn check_all(wants_all: bool, outcomes: usize, session: &Session) -> Result<()> {
    ensure!(
        !wants_all || outcomes <= MAX_ROWS_ON_REQUEST || session.format() != Format::Text,
        "--all shows at most {} outcomes, not {}; --format csv has them all",
        grouped(MAX_ROWS_ON_REQUEST),
        grouped(outcomes),
    );
    Ok(())
}

/// The values that are left without the two thin ends.
pub(super) fn bulk(chances: &[(i64, f64)]) -> RangeInclusive<i64> {
    fn first_past_tail<'a>(mut chances: impl Iterator<Item = &'a (i64, f64)>) -> i64 {
        let mut passed = 0.0;
        let found = chances.find(|(_, chance)| {
            passed += chance;
            passed > TAIL
        });
        found.map_or(0, |(value, _)| *value)
    }
    first_past_tail(chances.iter())..=first_past_tail(chances.iter().rev())
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts the values into at most `most` ranges.
pub(super) fn round_width(values: &RangeInclusive<i64>, most: i64) -> i64 {
    let mut widths = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    widths
        .find(|width| (values.end() - values.start()) / width < most)
        .unwrap_or(i64::MAX)
}

/// The rows of a table of these lists: single values if they are few or `wants_all`, else ranges.
pub(super) fn rows(lists: &[Chances], wants_all: bool) -> Vec<RangeInclusive<i64>> {
    let all = merged(lists.concat());
    let values: Vec<i64> = all.into_iter().map(|(value, _)| value).collect();
    if wants_all || values.len() <= MAX_ROWS {
        return values.into_iter().map(|value| value..=value).collect();
    }
    let bulks = lists.iter().map(|list| bulk(list).into_inner());
    let (lowest, highest) = bulks.fold((i64::MAX, i64::MIN), |all, one| {
        (all.0.min(one.0), all.1.max(one.1))
    });
    let inside = values
        .iter()
        .filter(|value| (lowest..=highest).contains(value))
        .count();
    let width = if inside <= MAX_ROWS {
        1
    } else {
        round_width(&(lowest..=highest), MAX_RANGES)
    };
    // Dice count from 1, so a d100 reads best as 1 to 5, 6 to 10 and so on.
    let origin = i64::from(values[0] == 1);
    let place = |value: i64| (value - origin).div_euclid(width);
    let row = |value: i64| place(value).clamp(place(lowest) - 1, place(highest) + 1);
    let runs = values.chunk_by(|left, right| row(*left) == row(*right));
    runs.map(|run| run[0]..=run[run.len() - 1]).collect()
}

/// The part of a list, sorted by `value`, that lies in a row.
pub(super) fn within<'a, T>(
    list: &'a [T],
    row: &RangeInclusive<i64>,
    value: impl Fn(&T) -> i64,
) -> &'a [T] {
    let start = list.partition_point(|entry| value(entry) < *row.start());
    &list[start..list.partition_point(|entry| value(entry) <= *row.end())]
}
