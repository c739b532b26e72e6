//! Text to tokens. Names are upper case and words lower case, so `NdX` is three tokens.

use crate::error::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(&'a str),
    Name(&'a str),
    Word(&'a str),
    /// What stands between double quotes.
    Text(&'a str),
    /// An operator or a bracket, or a character that has no meaning.
    Sign(&'a str),
    End,
}

/// The tokens with their places. The last is [`Token::End`], just after the one before it.
/// A quote or a backslash that nothing closes is a [`Token::Sign`].
pub(super) fn tokens(text: &str) -> Vec<(Token<'_>, Span)> {
    let (mut tokens, mut start) = (Vec::<(Token, Span)>::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let run = |belongs: fn(u8) -> bool| {
            &rest[..rest.bytes().take_while(|byte| belongs(*byte)).count()]
        };
        let whole = |token: fn(_) -> _, text| (Some(token(text)), str::len(text));
        let (token, length) = match first {
            '0'..='9' => whole(Token::Number, run(|byte| byte.is_ascii_digit())),
            'a'..='z' => whole(Token::Word, run(|byte| byte.is_ascii_lowercase())),
            'A'..='Z' | '_' => whole(Token::Name, run(is_in_name)),
            '\\' | '"' if let Some(length) = rest[1..].find(first) => {
                let quoted = (first == '"').then(|| Token::Text(&rest[1..=length]));
                (quoted, length + 2)
            }
            '.' if let Some(after) = rest[1..].trim_start().strip_prefix('.') => {
                (Some(Token::Sign("..")), rest.len() - after.len())
            }
            '<' | '>' | '!' if rest[1..].starts_with('=') => whole(Token::Sign, &rest[..2]),
            _ if first.is_whitespace() || first == '\u{feff}' => (None, first.len_utf8()),
            _ => whole(Token::Sign, &rest[..first.len_utf8()]),
        };
        tokens.extend(token.map(|token| (token, start..start + length)));
        start += length;
    }
    let end = tokens.last().map_or(0, |(_, span)| span.end);
    tokens.push((Token::End, end..end));
    tokens
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_uppercase() || byte == b'_'
}
