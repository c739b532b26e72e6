//! From what people paste to the bare symbols of a number.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::fault::Fault;

/// The symbols that a number is made of.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Symbols<'a> {
    Digits,
    DigitsAndLetters,
    Alphabet(&'a [char]),
}

impl Symbols<'_> {
    /// The symbol that a character stands for. Unless strict, another script's digit counts.
    fn fold(self, character: char, is_strict: bool) -> Option<char> {
        match self {
            Self::Alphabet(symbols) => symbols.contains(&character).then_some(character),
            _ if character.is_ascii_digit() => Some(character),
            Self::DigitsAndLetters if character.is_ascii_alphabetic() => {
                Some(character.to_ascii_uppercase())
            }
            _ if is_strict || character.is_ascii() => None,
            _ => foreign_digit(character),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Digits => "a digit",
            Self::DigitsAndLetters => "a digit or a letter",
            Self::Alphabet(_) => "in the alphabet",
        }
    }
}

/// Unicode keeps each script's digits together and in order, so a digit's value is its place in
/// the run.
fn foreign_digit(character: char) -> Option<char> {
    let is_digit =
        |character: &char| character.general_category() == GeneralCategory::DecimalNumber;
    let run = ('\0'..=character).rev().take_while(is_digit).count();
    char::from_digit(run.checked_sub(1)? as u32 % 10, 10)
}

/// Spaces, and what takes no room: direction marks, joiners and the byte-order mark.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || (!character.is_ascii() && character.general_category() == GeneralCategory::Format)
}

fn is_dash(character: char) -> bool {
    matches!(character, '-' | '−')
        || (!character.is_ascii()
            && character.general_category() == GeneralCategory::DashPunctuation)
}

/// Without outer blanks, and without the quoting that keeps a spreadsheet from seeing a number.
fn unwrapped(text: &str) -> &str {
    const QUOTES: [(&str, &str); 6] = [
        ("=\"", "\""),
        ("\"", "\""),
        ("'", "'"),
        ("'", ""),
        ("“", "”"),
        ("‘", "’"),
    ];
    let text = text.trim_matches(is_blank);
    let inner = QUOTES
        .iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    inner.map_or(text, |inner| inner.trim_matches(is_blank))
}

/// Puts the symbols of `text` into `number`. Only blanks, dashes and quoting are ever skipped.
pub(crate) fn read(
    text: &str,
    symbols: Symbols<'_>,
    is_strict: bool,
    number: &mut String,
) -> Result<(), Fault> {
    number.clear();
    let is_all_symbols = || {
        text.chars()
            .all(|character| symbols.fold(character, true).is_some())
    };
    let inner = if is_strict || is_all_symbols() {
        text
    } else {
        unwrapped(text)
    };
    for (offset, character) in inner.char_indices() {
        match symbols.fold(character, is_strict) {
            Some(symbol) => number.push(symbol),
            None if !is_strict && (is_blank(character) || is_dash(character)) => {}
            None => {
                let skipped = text.find(inner).unwrap_or(0);
                let position = text[..skipped + offset].chars().count() + 1;
                let plain = Fault::Character(character, position, symbols.name());
                return Err(diagnose(inner)
                    .filter(|_| !matches!(symbols, Symbols::Alphabet(_)))
                    .unwrap_or(plain));
            }
        }
    }
    match inner.chars().next() {
        _ if number.is_empty() => Err(Fault::Empty),
        Some(first) if is_dash(first) && !number.starts_with(first) => Err(Fault::Signed),
        _ => Ok(()),
    }
}

/// The damage that unreadable text has suffered, if it is of a known kind.
fn diagnose(text: &str) -> Option<Fault> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_decimal = |text: &str| {
        text.split_once(['.', ','])
            .is_some_and(|(whole, part)| is_digits(whole) && is_digits(part))
    };
    let is_scientific = text
        .split_once(['e', 'E'])
        .is_some_and(|(mantissa, exponent)| {
            let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
            (is_decimal(mantissa) || (is_digits(mantissa) && mantissa.len() == 1))
                && is_digits(exponent)
                && exponent.len() <= 3
        });
    if is_scientific {
        Some(Fault::Scientific)
    } else if is_decimal(text) {
        Some(Fault::DecimalPoint)
    } else if text.starts_with('+') {
        Some(Fault::Signed)
    } else {
        ["**", "XX", "xx", "••"]
            .iter()
            .any(|mask| text.contains(mask))
            .then_some(Fault::Masked)
    }
}
