//! From what people paste to the bare symbols of a number.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::fault::{Fault, Reason};
use super::kind::{Kind, Writing};

/// The symbols that a number is made of.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Symbols<'a> {
    Of(Kind),
    Alphabet(&'a [char]),
}

impl Symbols<'_> {
    /// The symbol that a character stands for. Unless strict, another script's digit counts.
    fn fold(self, character: char, is_strict: bool) -> Option<char> {
        match self {
            Self::Alphabet(symbols) => symbols.contains(&character).then_some(character),
            _ if character.is_ascii_digit() => Some(character),
            _ if character.is_ascii_alphabetic() && self.has_letters() => {
                Some(character.to_ascii_uppercase())
            }
            _ if is_strict || character.is_ascii() => None,
            _ => foreign_digit(character),
        }
    }

    /// Whether the character that starts `rest` is punctuation that this kind is written with.
    fn is_mark(self, whole: &str, rest: &str) -> bool {
        let Self::Of(kind) = self else { return false };
        match kind.rules().writing {
            Writing::Dots => {
                rest.starts_with('.')
                    && rest != whole
                    && !matches!(diagnose(whole, kind), Some(Fault::Quantity(_)))
            }
            // A payload has three digits behind the sign.
            Writing::CenturySign => rest.strip_prefix('+').is_some_and(|serial| {
                rest != whole && matches!(serial.trim_start().chars().count(), 3 | 4)
            }),
            Writing::Padding => matches!(rest, "F" | "FF" | "f" | "ff"),
            Writing::Digits | Writing::Letters => false,
        }
    }

    fn has_letters(self) -> bool {
        matches!(self, Self::Of(kind) if kind.rules().writing == Writing::Letters)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Of(_) if self.has_letters() => "a digit or a letter",
            Self::Of(_) => "a digit",
            Self::Alphabet(_) => "in the alphabet",
        }
    }
}

/// Unicode keeps each script's digits together and in order, so a digit's value is its place in
/// the run.
pub(crate) fn foreign_digit(character: char) -> Option<char> {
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

pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '−')
        || (!character.is_ascii()
            && character.general_category() == GeneralCategory::DashPunctuation)
}

/// Without outer blanks, and without the quoting that keeps a spreadsheet from seeing a number.
fn unwrapped(text: &str) -> &str {
    const QUOTES: [(&str, &str); 7] = [
        ("'=\"", "\""),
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

/// Puts the symbols of `text` into `number`. Only blanks, dashes, quoting and the kind's own
/// marks are ever skipped.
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
            None if !is_strict && symbols.is_mark(inner, &inner[offset..]) => {}
            None => {
                let skipped = text.find(inner).unwrap_or(0);
                let position = text[..skipped + offset].chars().count() + 1;
                let plain = Fault::Character(character, position, symbols.name());
                return Err(match symbols {
                    Symbols::Of(kind) => diagnose(inner, kind).unwrap_or(plain),
                    Symbols::Alphabet(_) => plain,
                });
            }
        }
    }
    match inner.chars().next() {
        _ if number.is_empty() => Err(Fault::Empty),
        Some(first) if is_dash(first) && !number.starts_with(first) => Err(Fault::Signed),
        _ => Ok(()),
    }
}

/// Whether a float kept these digits as they were: Excel zeroes those after the fifteenth, and
/// other programs round from 2^53 on.
fn fits_a_float(digits: &str) -> bool {
    digits.len() <= 15
        || (!digits.ends_with('0') && digits.parse().is_ok_and(|whole: u64| whole < 1 << 53))
}

/// The damage that unreadable text has suffered, if it is of a known kind.
fn diagnose(text: &str, kind: Kind) -> Option<Fault> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let decimal = |text| {
        str::split_once(text, ['.', ','])
            .filter(|(whole, part)| is_digits(whole) && is_digits(part))
    };
    let scientific = text
        .split_once(['e', 'E'])
        .and_then(|(mantissa, exponent)| {
            let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
            let lone = (is_digits(mantissa) && mantissa.len() == 1).then_some((mantissa, ""));
            let (whole, part) = decimal(mantissa).or(lone)?;
            let exponent =
                Some(exponent).filter(|digits| is_digits(digits) && digits.len() <= 3)?;
            Some((whole, part, exponent.parse::<usize>().ok()?))
        });
    if let Some((whole, part, exponent)) = scientific {
        let digits = format!("{whole}{part:0<exponent$.exponent$}");
        // Programs leave out zeros at the end, and the checksum tells those from lost digits.
        let is_whole = match exponent.saturating_sub(part.len()) {
            0 => true,
            1 | 2 => kind.sums_up(digits.as_bytes()),
            _ => false,
        };
        Some(if is_whole && fits_a_float(&digits) {
            Fault::Quantity(Reason::ExcelScientific)
        } else {
            Fault::Scientific
        })
    } else if let Some((whole, part)) = decimal(text) {
        Some(
            if part.bytes().all(|digit| digit == b'0') && fits_a_float(whole) {
                Fault::Quantity(Reason::DecimalPoint)
            } else {
                Fault::DecimalPoint
            },
        )
    } else if text.starts_with('+') {
        Some(Fault::Signed)
    } else {
        ["**", "XX", "xx", "••"]
            .iter()
            .any(|mask| text.contains(mask))
            .then_some(Fault::Masked)
    }
}
