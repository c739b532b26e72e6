//! Reading a log with its escapes undone.
//!
//! A symbol is one ASCII byte that stands for a character, however that is written. A no-break
//! space is a space whether it comes as UTF-8, `%C2%A0`, `\u00a0` or `&nbsp;`.

use crate::number::reader::{foreign_digit, is_blank, is_dash};

/// Stands for what takes no room, such as a colour code. It is ASCII's own escape.
pub(super) const INVISIBLE: u8 = 0x1b;
/// The longest colour code, as in `[38;2;255;255;255;1m`.
const MAX_COLOUR: usize = 24;

/// The symbol that starts the text, and how many bytes it takes.
#[inline]
pub(super) fn symbol_at(text: &[u8]) -> Option<(u8, usize)> {
    let first = *text.first()?;
    Some(match first {
        b'0'..=b'9' => (first, 1),
        b'^' if text.get(1) == Some(&b'[') => (INVISIBLE, 2),
        b'[' | b'(' => colour(text).map_or((first, 1), |length| (INVISIBLE, length)),
        b'%' | b'\\' | b'&' | b'#' | b'=' | 0x80.. => {
            let (character, length) = character_at(text)?;
            (narrowed(character), length)
        }
        _ => (first, 1),
    })
}

/// All the symbols of a short text.
pub(super) fn symbols(mut text: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let (symbol, length) = symbol_at(text)?;
        text = &text[length..];
        Some(symbol)
    })
}

/// The symbol for a character. Scripts without case, such as Chinese, may leave no space around a
/// number, so their letters count as punctuation.
pub(super) fn narrowed(character: char) -> u8 {
    match character {
        '\0'..='\x7f' => character as u8,
        '０'..='９' | '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => {
            foreign_digit(character).map_or(b'?', |digit| digit as u8)
        }
        '·' | '•' | '・' | '．' => b'.',
        _ if character.is_whitespace() => b' ',
        _ if character.is_lowercase() || character.is_uppercase() => b'z',
        _ if is_blank(character) => INVISIBLE,
        _ if is_dash(character) || character == 'ー' => b'-',
        _ => b'?',
    }
}

/// The length of a terminal's colour code, whose escape character is read apart or was lost.
fn colour(text: &[u8]) -> Option<usize> {
    if text[0] == b'(' {
        return text.starts_with(b"(B").then_some(2);
    }
    let mut rest = text.iter().take(MAX_COLOUR).skip(1);
    let end = 1 + rest.position(|byte| !matches!(byte, b'0'..=b';'))?;
    matches!(text[end], b'm' | b'K').then_some(end + 1)
}

/// Bytes that are no UTF-8 are read as Latin-1, which has the no-break space.
fn character_at(text: &[u8]) -> Option<(char, usize)> {
    let (first, first_length) = code_at(text)?;
    if first < 0x80 {
        return Some((char::from(first as u8), first_length));
    }
    let (mut bytes, mut length) = ([first as u8, 0, 0, 0], first_length);
    let count = if (0xc2..=0xf4).contains(&first) {
        bytes[0].leading_ones() as usize
    } else {
        0
    };
    for byte in bytes.iter_mut().take(count).skip(1) {
        let (next, next_length) = code_at(&text[length..]).unwrap_or_default();
        (*byte, length) = (next as u8, length + next_length);
    }
    let whole = str::from_utf8(&bytes[..count]).ok();
    Some(match whole.and_then(|text| text.chars().next()) {
        Some(character) => (character, length),
        None => (char::from_u32(first).unwrap_or('?'), first_length),
    })
}

/// The byte or the code point that starts the text, escaped or not, and its length.
fn code_at(text: &[u8]) -> Option<(u32, usize)> {
    let number = |from: usize, digits: usize, radix: u32| {
        let mut digits_there = text.get(from..from + digits)?.iter();
        let value = digits_there.try_fold(0, |value, &digit| {
            Some(value * radix + char::from(digit).to_digit(radix)?)
        });
        Some((value?, from + digits))
    };
    let closed = |from: usize, end: u8, radix| {
        let digits = text[from..].iter().take(7).position(|&byte| byte == end)?;
        number(from, digits, radix).map(|(value, length)| (value, length + 1))
    };
    let escaped = match text {
        // A URL, perhaps encoded twice.
        [b'%', b'2', b'5', ..] => number(3, 2, 16).or(number(1, 2, 16)),
        [b'%', b'u', ..] => number(2, 4, 16),
        [b'%', ..] => number(1, 2, 16),
        // A string in JSON or the like. Each string around it doubles its backslashes.
        [b'\\', ..] => {
            let at = text.iter().take(4).take_while(|&&b| b == b'\\').count();
            match &text[at..] {
                [b'u', b'{', ..] => closed(at + 2, b'}', 16),
                [b'u', ..] => number(at + 1, 4, 16),
                [b'x', ..] => number(at + 1, 2, 16),
                [b'0'..=b'3', ..] => number(at, 3, 8).or((text[at] == b'0').then_some((0, at + 1))),
                [b't', ..] => Some((b'\t'.into(), at + 1)),
                [b'e', ..] => Some((INVISIBLE.into(), at + 1)),
                [b'n' | b'r' | b'f' | b'v' | b'b', ..] => Some((b'\n'.into(), at + 1)),
                [mark @ (b'/' | b' ' | b'-' | b'.'), ..] => Some(((*mark).into(), at + 1)),
                _ => None,
            }
        }
        // A control character in syslog.
        [b'#', b'0', b'0'..=b'3', ..] => number(1, 3, 8),
        // Quoted-printable mail. `=20` is left out, since many a value starts with 20.
        [b'=', b'3', b'D', ..] | [b'=', b'0', b'A' | b'D', ..] => number(1, 2, 16),
        [b'=', b'C', b'2', ..] | [b'=', b'A', b'0', ..] => number(1, 2, 16),
        // HTML and XML.
        [b'&', b'#', b'x' | b'X', ..] => closed(3, b';', 16),
        [b'&', b'#', ..] => closed(2, b';', 10),
        [b'&', rest @ ..] => (ENTITIES.iter())
            .find(|(name, _)| rest.starts_with(name.as_bytes()))
            .map(|&(name, character)| (character.into(), 1 + name.len())),
        _ => None,
    };
    escaped.or(text.first().map(|&byte| (byte.into(), 1)))
}

const ENTITIES: [(&str, char); 7] = [
    ("nbsp;", ' '),
    ("amp;nbsp;", ' '),
    ("thinsp;", ' '),
    ("ensp;", ' '),
    ("emsp;", ' '),
    ("ndash;", '-'),
    ("mdash;", '-'),
];
