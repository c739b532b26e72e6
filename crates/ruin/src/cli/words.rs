//! Numbers as the commands' sentences and tables show them.

use heptad_common::text::{percent, significant};

/// A gain with its sign, as in `+35,031`.
pub(super) fn signed(value: f64) -> String {
    format!(
        "{}{}",
        if value > 0.0 { "+" } else { "" },
        significant(value, 6)
    )
}

/// An interval for a chance.
pub(super) fn chance_span([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// An interval for a mean, if there is one.
pub(super) fn span(interval: Option<[f64; 2]>) -> String {
    let ends = interval.map(|ends| ends.map(|end| significant(end, 6)));
    ends.map_or("none".to_owned(), |[low, high]| format!("{low} to {high}"))
}
