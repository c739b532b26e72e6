//! Numbers as the commands' sentences and tables show them.

use heptad_common::exact;
use heptad_common::text::{counted, grouped, percent, significant};
use heptad_ruin::{Exact, Game, Odds, Wager};
use num_traits::One;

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

/// An exact chance as a percentage, which reads 0% or 100% only if it is so.
pub(super) fn chance(value: &Exact) -> String {
    match value.to_f64() {
        _ if is_zero(value) => "0%".to_owned(),
        _ if value.fraction().is_some_and(One::is_one) => "100%".to_owned(),
        ..1e-6 => exact::significant(value, 4),
        0.999_999_999.. => "over 99.9999999%".to_owned(),
        share => percent(share),
    }
}

fn is_zero(value: &Exact) -> bool {
    exact::significant(value, 1) == "0"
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
pub(super) fn expectation(odds: &Odds) -> String {
    match &odds.mean_gain {
        Some(gain) if gain.is_infinite() => {
            format!(
                "The expected {} a bet, and grows without limit.",
                gain_or_loss(&odds.edge)
            )
        }
        Some(gain) if is_zero(&odds.edge) && !is_zero(gain) => {
            format!(
                "Each bet is fair, but play ends only in ruin, so the expected {}.",
                gain_or_loss(gain)
            )
        }
        Some(gain) => format!("The expected {}.", gain_or_loss(gain)),
        None => format!("The expected {} a bet.", gain_or_loss(&odds.edge)),
    }
}

/// A closing sentence for figures that come from a model.
pub(super) fn caveat(game: &Game) -> &'static str {
    match game.wager {
        Wager::Rate(_) => " This is an approximation: it treats wealth as moving continuously.",
        _ => "",
    }
}

/// The limit on bets as the end of a clause, if there is one.
pub(super) fn within(game: &Game) -> String {
    game.within.map_or(String::new(), |bets| {
        format!(" within {}", counted(bets, "bet"))
    })
}
