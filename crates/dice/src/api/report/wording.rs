//! Names, chances and ranges, as every report writes them.

use heptad_common::text::{grouped, printable, significant};

use super::notes::VISIBLE_CUT;
use crate::{BigRational, CutShort, Exact, Expression, Language, Program, Settings, Symbols};

/// Enough for any rule that a person typed.
const MAX_READING_LENGTH: usize = 1000;
const MAX_NAME_LENGTH: usize = 50;
/// A sentence names no more symbols or results than this.
pub const MAX_SAID: usize = 6;

/// The text on one line, safe for a terminal.
pub fn tidy(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The text, or its start and an ellipsis in `longest` characters.
pub fn shortened(text: &str, longest: usize) -> String {
    if text.chars().count() <= longest {
        return text.to_owned();
    }
    text.chars().take(longest - 1).chain(['…']).collect()
}

/// What an expression is called in a sentence.
pub fn name(text: &str) -> String {
    shortened(&tidy(text), MAX_NAME_LENGTH)
}

/// What a sentence about the only expression starts with.
pub(super) fn subject(expression: &Expression, is_chance: bool) -> String {
    match tidy(expression.label().unwrap_or(&expression.formula())) {
        text if text.chars().count() <= MAX_NAME_LENGTH => text,
        _ if is_chance => "The condition".to_owned(),
        _ => "The roll".to_owned(),
    }
}

/// An estimate and the ends of its interval, with enough digits to tell them apart.
pub fn estimate(mean: f64, interval: Option<[f64; 2]>, is_share: bool) -> [String; 3] {
    let [low, high] = interval.unwrap_or([mean; 2]);
    let widths = low.abs().max(high.abs()) / (high - low);
    let digits = if widths.is_finite() {
        (widths as u64).max(10).ilog10().min(13) + 3
    } else {
        6
    };
    let (scale, unit) = if is_share { (100.0, "%") } else { (1.0, "") };
    [mean, low, high].map(|value| significant(value * scale, digits as usize) + unit)
}

/// A tally in a sentence or a cell.
pub fn spelled(symbols: &Symbols) -> String {
    match symbols.iter().len() {
        0 => "(none)".to_owned(),
        _ => printable(&symbols.to_string()),
    }
}

/// A chance for a column: two decimals, so that the points line up. It is known to be above 0, and
/// to be below 1 unless `is_certain`, whatever the float says.
pub fn aligned(chance: f64, is_certain: bool) -> String {
    match chance * 100.0 {
        _ if is_certain => "100.00%".to_owned(),
        percent if percent >= 99.995 => ">99.99%".to_owned(),
        // Formatting alone would round the 15.625% of a common roll down.
        percent if percent >= 0.01 => format!("{:.2}%", (percent * 100.0).round() / 100.0),
        percent if percent >= 1e-5 => format!("{}%", significant(percent, 1)),
        percent if percent >= 1e-300 => format!("{percent:.0e}%"),
        _ => "<1e-300%".to_owned(),
    }
}

/// A chance for a sentence. One that is not quite 0 or 1 never reads as if it were.
pub fn percent(chance: &Exact) -> String {
    match (chance.fraction(), chance.to_f64()) {
        (Some(whole), float) if whole.is_integer() => heptad_common::text::percent(float),
        (Some(fraction), ..1e-300) => {
            let scaled = BigRational::new_raw(fraction.numer() * 100, fraction.denom().clone());
            format!("{}%", heptad_common::exact::significant(&scaled.into(), 4))
        }
        // Floats promise no digits down here.
        (None, ..1e-20) => "under 1e-18%".to_owned(),
        (_, near_one) if near_one > 1.0 - 1e-12 => "over 99.9999999999%".to_owned(),
        (_, other) => heptad_common::text::percent(other),
    }
}

/// Like [`percent`], but only a bound where the cuts could hide the leading digit. `d2! >= 101` is
/// counted as 0 and is really 2^-50. A cut at a depth that was asked for is a rule of the dice.
pub(super) fn percent_after_cuts(
    chance: &Exact,
    cuts: &[Option<CutShort>],
    settings: &Settings,
) -> String {
    let is_by_default = |cut: &&CutShort| !cut.in_explosions || settings.explode_depth.is_none();
    let by_default = cuts.iter().flatten().filter(is_by_default);
    let doubt: f64 = by_default.map(|cut| cut.chance).sum();
    let float = chance.to_f64();
    let from_end = float.min(1.0 - float).max(0.0);
    if from_end >= 10.0 * doubt || doubt > VISIBLE_CUT {
        return percent(chance);
    }
    let decimals = (-libm::log10((from_end + doubt) * 100.0) as usize).min(10);
    if float < 0.5 {
        format!("under 1e-{decimals}%")
    } else {
        format!("over 99.{}%", "9".repeat(decimals))
    }
}

/// `3 to 18`, or one number.
pub fn range(lowest: i64, highest: i64) -> String {
    if lowest == highest {
        return grouped(lowest);
    }
    format!("{} to {}", grouped(lowest), grouped(highest))
}

/// What tells a result from the program's others: its label, or else its formula if there are others.
pub fn result_name(row: &Expression) -> Option<String> {
    let formula = || (row.program().results() > 1).then(|| name(&row.formula()));
    row.label().map(name).or_else(formula)
}

/// The result's name and the swept values, as in `axe, ac = 15`, without the first `skipped` sweeps.
pub fn caption_after(skipped: usize, row: &Expression) -> String {
    let swept = row.swept().into_iter().skip(skipped);
    let swept = swept.map(|(swept, value)| format!("{} = {value}", name(swept)));
    let parts: Vec<_> = result_name(row).into_iter().chain(swept).collect();
    parts.join(", ")
}

/// The result's name and the swept values. It is empty for a lone roll.
pub fn caption(row: &Expression) -> String {
    caption_after(0, row)
}

/// The caption, or else the formula.
pub fn title(row: &Expression) -> String {
    match caption(row) {
        caption if caption.is_empty() => name(&row.formula()),
        caption => caption,
    }
}

/// How an expression was read, in words.
pub(crate) fn reading(expression: &Expression) -> String {
    printable(&shortened(&expression.in_words(), MAX_READING_LENGTH))
}

/// A sentence on how each result was read. Where there are several, each is named.
pub(super) fn readings(programs: &[Program]) -> Vec<String> {
    let (ours, theirs): (Vec<_>, Vec<_>) = programs
        .iter()
        .partition(|program| program.language() == Language::Dice);
    let results: Vec<_> = ours.into_iter().flat_map(Program::first_rows).collect();
    let sentence = |row: &Expression| match results.len() + theirs.len() {
        1 => format!("Read as: {}.", reading(row)),
        _ => {
            let name = name(row.label().unwrap_or(&row.formula()));
            format!("Read {name} as: {}.", reading(row))
        }
    };
    let anydice = (!theirs.is_empty()).then(|| "Read as: a program of AnyDice.".to_owned());
    results.iter().map(sentence).chain(anydice).collect()
}
