//! Numbers as the commands' sentences and tables show them.

use heptad_common::exact;
use heptad_common::text::{counted, grouped, percent, significant};
use heptad_ruin::{BigRational, Exact, Game, Odds, Sizing, Wager};
use num_traits::One;

/// A gain with its sign, as in `+35,031`.
pub(super) fn signed(value: f64) -> String {
    format!(
        "{}{}",
        if value > 0.0 { "+" } else { "" },
        significant(value, 6)
    )
}

/// The same for a gain of any size.
pub(super) fn signed_exact(value: &Exact) -> String {
    let sign = if value.is_positive() { "+" } else { "" };
    format!("{sign}{}", exact::significant(value, 6))
}

/// An amount that the user gave, or one that follows from it.
pub(super) fn decimal(value: &BigRational) -> String {
    exact::significant(&value.clone().into(), 12)
}

/// A share that the user gave, as a percentage.
pub(super) fn share(value: &BigRational) -> String {
    percent(Exact::from(value.clone()).to_f64())
}

/// The CSV columns of some exact `fields`, which are the same whichever of them are null. Spaces
/// part the fields, and end each column.
pub(super) fn exact_columns(prefix: &str, fields: &str) -> String {
    let parts = |field| {
        ["fraction", "decimal", "scientific"].map(|part| format!("{prefix}{field}_{part} "))
    };
    fields.split(' ').flat_map(parts).collect()
}

/// Columns that are parted by spaces, as a list.
pub(super) fn split(columns: &str) -> Vec<&str> {
    columns.split_whitespace().collect()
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

/// An exact chance as a percentage, which reads 0% or 100% only if it is so.
pub(super) fn chance(value: &Exact) -> String {
    match value.to_f64() {
        _ if value.is_zero() => "0%".to_owned(),
        _ if value.fraction().is_some_and(One::is_one) => "100%".to_owned(),
        ..1e-6 => exact::significant(value, 4),
        0.999_999_999.. => "over 99.9999999%".to_owned(),
        share => percent(share),
    }
}

/// A value to 12 digits, after its fraction if that fits the line.
pub(super) fn in_full(value: &Exact) -> String {
    const LONGEST_FRACTION: usize = 35;
    let decimal = exact::significant(value, 12);
    match value.fraction() {
        Some(fraction) if fraction.is_integer() && value.to_f64().abs() < 1e40 => grouped(fraction),
        Some(_)
            if value.to_string().len() <= LONGEST_FRACTION && value.to_string().contains('/') =>
        {
            format!("{value} = {decimal}")
        }
        _ => decimal,
    }
}

/// An amount as `gain is 2` or `loss is 3`.
pub(super) fn gain_or_loss(value: &Exact) -> String {
    let shown = exact::significant(value, 6);
    match shown.strip_prefix('-') {
        Some(loss) => format!("loss is {loss}"),
        None => format!("gain is {shown}"),
    }
}

/// A sentence on what the player can expect to gain or lose.
pub(super) fn expectation(game: &Game, odds: &Odds) -> String {
    let (each, is_endless) = (each(game), game.goal.is_none() && game.within.is_none());
    match &odds.mean_gain {
        Some(gain) if gain.is_infinite() => {
            format!(
                "The expected {} {each}, and grows without limit.",
                gain_or_loss(&odds.edge)
            )
        }
        Some(gain) if odds.edge.is_zero() && !gain.is_zero() && is_endless => {
            format!(
                "Each bet is fair, but play ends only in ruin, so the expected {}.",
                gain_or_loss(gain)
            )
        }
        Some(gain) => format!("The expected {}.", gain_or_loss(gain)),
        None => format!("The expected {} {each}.", gain_or_loss(&odds.edge)),
    }
}

/// What the edge is the mean gain of, as the end of a clause.
pub(super) fn each(game: &Game) -> &'static str {
    if is_per_unit(game) && (!matches!(game.sizing, Sizing::Flat(_)) || !game.base_bet().is_one()) {
        "for each unit staked"
    } else {
        "a bet"
    }
}

/// Whether the edge is that of each unit staked, or else of one bet.
pub(super) fn is_per_unit(game: &Game) -> bool {
    matches!(game.wager, Wager::EvenMoney(..)) || !matches!(game.sizing, Sizing::Flat(_))
}

/// The limit on bets as the end of a clause, if there is one.
pub(super) fn within(game: &Game) -> String {
    game.within.map_or(String::new(), |bets| {
        format!(" within {}", counted(bets, "bet"))
    })
}
