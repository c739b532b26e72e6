//! What the commands' tables and CSV sheets share.

use std::io;

use heptad_common::Report;
use heptad_common::cli::{Out, Table};
use heptad_common::text::significant;
use heptad_ruin::words::Figures;
use heptad_ruin::{Game, Method, Odds, Sizing, Wager};

/// The report's summary, and the empty line before a table.
pub(super) fn lead(report: &impl Report, out: &mut Out) -> io::Result<()> {
    out.paragraph(format_args!("{}\n", report.summary()))
}

/// A table of the facts that have a value.
pub(super) fn known<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Table {
    Table::facts((facts.into_iter()).filter_map(|(name, value)| Some((name, value?))))
}

/// The summary of a search, and the odds at the value that it found, if any.
pub(super) fn found(
    report: &impl Report,
    game: &Game,
    odds: Option<&Odds>,
    out: &mut Out,
) -> io::Result<()> {
    let Some(odds) = odds else {
        return out.paragraph(report.summary());
    };
    lead(report, out)?;
    out.table(&of_odds(game, odds))
}

pub(super) fn of_odds(game: &Game, odds: &Odds) -> Table {
    let is_per_unit =
        matches!(game.wager, Wager::EvenMoney(_)) || !matches!(game.sizing, Sizing::Flat(_));
    let edge_name = match (&odds.mean_gain, is_per_unit) {
        (Some(_), true) => "  per unit staked",
        (Some(_), false) => "  per bet",
        (None, true) => "Gain per unit staked",
        (None, false) => "Gain per bet",
    };
    let chance = |value| odds.figures().chance_in_full(value);
    let amount = |value: &Option<_>| value.as_ref().map(|it| odds.figures().amount_in_full(it));
    let staked = amount(&odds.mean_staked).filter(|_| odds.mean_staked != odds.mean_bets);
    known([
        ("Median wealth", amount(&odds.median_wealth)),
        ("Behind", odds.behind.as_ref().map(chance)),
        ("Win", game.goal.map(|_| chance(&odds.win))),
        ("Ruin", game.can_be_ruined().then(|| chance(&odds.ruin))),
        ("Expected gain", amount(&odds.mean_gain)),
        (
            edge_name,
            Some(Figures::default().amount_in_full(&odds.edge)),
        ),
        ("Mean total staked", staked),
        ("Mean bets", amount(&odds.mean_bets)),
        ("  given a win", amount(&odds.mean_bets_given_win)),
        ("  given ruin", amount(&odds.mean_bets_given_ruin)),
        ("Variance of bets", amount(&odds.variance_bets)),
        method(odds.method, odds.error),
    ])
}

/// The fact that tells an estimate from an exact answer, also where notes are not shown.
pub(super) fn method(method: Method, error: Option<f64>) -> (&'static str, Option<String>) {
    let name = if method == Method::Simulated {
        "simulated"
    } else {
        "rounded"
    };
    let value = error.map(|error| {
        format!(
            "{name}, ± {} percentage points",
            significant(100.0 * error, 2)
        )
    });
    ("Method", value)
}

/// The CSV columns of some odds.
pub(super) fn odds_columns(prefix: &str) -> String {
    let fields = "win ruin mean_gain edge mean_bets variance_bets mean_bets_given_win \
                  mean_bets_given_ruin mean_staked";
    let [first, last] = [fields, "rounded_to edge_staked median_wealth behind"]
        .map(|fields| exact_columns(prefix, fields));
    format!("{first}{prefix}approximation {last}{prefix}method {prefix}error")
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

/// An interval for a mean, if there is one.
pub(super) fn span(interval: Option<[f64; 2]>) -> String {
    let ends = interval.map(|ends| ends.map(|end| significant(end, 6)));
    ends.map_or("none".to_owned(), |[low, high]| format!("{low} to {high}"))
}
