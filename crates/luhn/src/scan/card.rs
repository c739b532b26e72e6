//! Reading the digits and gaps of a card number.

use super::neighbours::{self, Gap};
use super::symbol::{INVISIBLE, symbol_at, symbols};
use crate::number::brands::brand_of;
use crate::number::checksum::is_valid;
use crate::number::mask::{MIN_CARD, hidden_in_card, starred};

/// So many bytes on either side of a number are its neighbours.
const NEAR: usize = 40;
/// The most bytes in one digit, as in `\xef\xbc\x94`.
pub(super) const MAX_WIDTH: usize = 12;
const MAX_DIGITS: usize = 19;

pub(super) struct Card {
    /// The number with its gaps, and with its escapes undone.
    pub(super) masked: String,
    pub(super) brand: &'static str,
    /// How many bytes it takes.
    pub(super) length: usize,
    /// The bytes of its hidden digits, counted from its start.
    pub(super) hidden: Vec<usize>,
}

/// The digits that are read so far.
#[derive(Default)]
struct Number {
    digits: [u8; MAX_DIGITS],
    /// Where each starts.
    places: [u16; MAX_DIGITS],
    count: usize,
    /// The bytes in each.
    width: usize,
    groups: [usize; 5],
    /// What follows each group but the last.
    gaps: [Gap; 4],
    last_group: usize,
}

/// The shortest card that starts the `text`, so that a security code behind it is left out.
#[inline]
pub(super) fn card(before: &[u8], text: &[u8]) -> Option<Card> {
    let may_start = match text {
        [b'0'..=b'9', ..] => !neighbours::is_mid_number(before),
        // Most escapes are of quotes and the like, which is quicker to see than to decode.
        [b'%', b'3', ..] | [b'%', b'2', b'5', ..] => true,
        [b'%', second, ..] => matches!(second | 0x20, b'd' | b'e' | b'u'),
        [b'\\', second, ..] => matches!(second, b'u' | b'x' | b'\\' | b'0' | b'3'),
        [b'&', b'#', ..] | [0xd9, 0xa0..=0xa9, ..] | [0xdb, 0xb0..=0xb9, ..] | [0xef, 0xbc, ..] => {
            true
        }
        _ => false,
    };
    may_start.then(|| read_card(before, text))?
}

fn read_card(before: &[u8], text: &[u8]) -> Option<Card> {
    let (first, width) = symbol_at(text)?;
    if !first.is_ascii_digit() || width > MAX_WIDTH {
        return None;
    }
    let before = &before[before.len().saturating_sub(NEAR)..];
    let most = neighbours::tagged_length(before).unwrap_or(usize::MAX);
    let (mut number, mut at) = (Number::default(), 0);
    number.width = width;
    loop {
        let run_start = at;
        while number.count < most
            && let Some((digit @ b'0'..=b'9', length)) = symbol_at(&text[at..])
            && length == width
        {
            *number.digits.get_mut(number.count)? = digit;
            number.places[number.count] = at as u16;
            number.groups[number.last_group] += 1;
            (number.count, at) = (number.count + 1, at + width);
        }
        let is_mantissa = number.count == 1 && text.get(at) == Some(&b'.');
        if at == run_start || (number.count < 4 && !is_mantissa) {
            return None;
        }
        if let Some(card) = number.as_card(before, text, at) {
            return Some(card);
        }
        let (mut gap, mut is_invisible) = (Gap::default(), true);
        while let (symbol, length) = symbol_at(&text[at..])?
            && !symbol.is_ascii_digit()
        {
            if symbol != INVISIBLE {
                (gap, is_invisible) = (gap.with(symbol)?, false);
            }
            at += length;
        }
        // A colour code may fall anywhere in a bare number, as where grep marks a match.
        if !is_invisible || number.last_group > 0 {
            *number.gaps.get_mut(number.last_group)? = gap;
            number.last_group += 1;
        }
    }
}

impl Number {
    /// Whether it is grouped as cards are printed and typed.
    fn is_usual(&self) -> bool {
        let gaps = &self.gaps[..self.last_group];
        let are_plain = gaps.iter().all(|gap| gap.is_space_or_dash());
        let are_alike = are_plain || gaps.iter().all(|gap| *gap == gaps[0]);
        match self.groups[..=self.last_group] {
            [MIN_CARD..=MAX_DIGITS] => true,
            [4, 4, 4, 1..=4] | [4, 4, 4, 4, 1..=3] | [4, 6, 4 | 5] => are_alike,
            [4, 5, 6] | [4, 4, 5] | [4, 3, 3, 3] => are_alike,
            [6, 13] => are_plain,
            _ => false,
        }
    }

    /// The card that ends at `end`, if this is one.
    fn as_card(&self, before: &[u8], text: &[u8], end: usize) -> Option<Card> {
        let after = &text[end..text.len().min(end + NEAR)];
        // A float, such as 4.111111111111111e+15, has a card's every digit.
        let is_float = matches!(self.groups, [1, 12..MAX_DIGITS, 0, ..])
            && self.width == 1
            && neighbours::exponent(after) == Some(self.count - 1);
        let digits = &self.digits[..self.count];
        let brand = (is_float || self.is_usual()).then(|| brand(digits))??;
        let before: Vec<u8> = symbols(before).collect();
        let after: Vec<u8> = symbols(after).filter(|_| !is_float).collect();
        if !neighbours::stands_apart(&before, self.count, self.gaps[0], &after) {
            return None;
        }
        let has_code = |code: usize| self::brand(&digits[..self.count - code]).is_some();
        let hidden = hidden_in_card(self.count, self.count > 16 && (has_code(3) || has_code(4)));
        let written = symbols(&text[..end]).filter(|&symbol| symbol != INVISIBLE);
        let written = written.map(|symbol| char::from(symbol.max(b' ')));
        let places = self.places[hidden.clone()]
            .iter()
            .map(|&at| usize::from(at));
        Some(Card {
            masked: starred(&String::from_iter(written), hidden).collect(),
            brand,
            length: end,
            hidden: places.flat_map(|at| at..at + self.width).collect(),
        })
    }
}

fn brand(digits: &[u8]) -> Option<&'static str> {
    let brand = is_valid(digits).then(|| brand_of(digits))??;
    brand.lengths.contains(&digits.len()).then_some(brand.name)
}
