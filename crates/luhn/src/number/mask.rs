//! Showing a number without giving it away.
#![cfg_attr(not(feature = "files"), allow(dead_code))]

use std::ops::Range;

/// The shortest Visa number.
pub(crate) const MIN_CARD: usize = 13;
/// A longer cell is cut, so that a report stays readable.
const MAX_SHOWN: usize = 64;

/// How much of a kind of number a report shows. Whatever the kind, 16 digits may be a card, and are
/// masked like one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mask {
    /// The first six digits and the last four, from 13 digits on. Of fewer, the last third.
    Card,
    LastThird,
    /// All, below 13 digits.
    Public,
}

impl Mask {
    /// A cell with stars for its hidden digits. All but digits stays.
    pub(crate) fn apply(self, cell: &str) -> String {
        let (cell, digits) = (cell.trim(), digits_in(cell));
        let has_code = may_end_in_code(cell);
        let hidden = match digits {
            ..MIN_CARD if has_code => 0..digits,
            ..MIN_CARD if self == Self::Public => 0..0,
            _ if digits < MIN_CARD || (self == Self::LastThird && digits < 16 && !has_code) => {
                0..digits - digits / 3
            }
            _ => hidden_in_card(digits, has_code),
        };
        let mut characters = starred(cell, hidden);
        let mut shown: String = characters.by_ref().take(MAX_SHOWN).collect();
        shown.extend(characters.next().map(|_| '…'));
        shown
    }
}

/// Which of a card's digits are hidden: all but the first six and the last four, or all but the
/// first six if the end may be a security code.
pub(crate) fn hidden_in_card(digits: usize, may_end_in_code: bool) -> Range<usize> {
    6..if may_end_in_code { digits } else { digits - 4 }
}

/// A heading, a sheet's name or a library's complaint, masked if it may hold a number.
pub(crate) fn discreet(text: &str) -> String {
    let digits = digits_in(text);
    starred(text.trim(), 0..if digits > 8 { digits } else { 0 }).collect()
}

/// The characters of `text`, with a star for each digit whose place among the digits is `hidden`.
pub(crate) fn starred(text: &str, hidden: Range<usize>) -> impl Iterator<Item = char> {
    let mut places = 0..;
    text.chars().map(move |character| {
        let is_hidden =
            character.is_numeric() && places.next().is_some_and(|place| hidden.contains(&place));
        if is_hidden { '*' } else { character }
    })
}

fn digits_in(text: &str) -> usize {
    text.matches(char::is_numeric).count()
}

/// Whether there are more digits than most cards have, or a further group follows a card's worth.
/// Digits that are already hidden count too.
fn may_end_in_code(cell: &str) -> bool {
    let is_digit = |character: char| character.is_numeric() || "*Xx•".contains(character);
    let groups = cell.split(|character| !is_digit(character));
    let groups = groups.map(|group| group.chars().count());
    let (all, last) = (groups.filter(|&length| length > 0))
        .fold((0, 0), |(all, _), length| (all + length, length));
    // No card starts with 89, so the long numbers of SIM cards, which do, keep their ends.
    let is_no_card = cell.starts_with("89") && all <= 22;
    !is_no_card && (all > 16 || (last >= 3 && all - last >= MIN_CARD))
}
