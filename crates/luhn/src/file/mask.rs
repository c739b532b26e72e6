//! Hiding the digits of a number in a report.

use super::cell::groups;

/// A longer cell is cut, so that a report stays readable.
const LONGEST_SHOWN: usize = 64;
/// The shortest Visa number. Ten digits of anything shorter would give nearly all of it away.
const SHORTEST_CARD: usize = 13;

/// Shows the first six and the last four digits of a card, and at most the last third of a shorter
/// number. All else in the cell stays as it is.
pub(super) fn masked(cell: &str) -> String {
    let cell = cell.trim();
    let digits = cell
        .chars()
        .filter(|character| character.is_numeric())
        .count();
    let hidden = match digits {
        ..SHORTEST_CARD => 0..digits - digits / 3,
        // The end may be a security code that was pasted along.
        17.. if groups(cell).count() > 1 => 6..digits,
        _ => 6..digits - 4,
    };
    let mut places = 0..;
    let mut characters = cell.chars().map(|character| {
        let is_hidden =
            character.is_numeric() && places.next().is_some_and(|place| hidden.contains(&place));
        if is_hidden { '*' } else { character }
    });
    let mut shown: String = characters.by_ref().take(LONGEST_SHOWN).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}
