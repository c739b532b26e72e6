//! Reading characters, with case and typographic look-alikes evened out.

use heptad_common::text::quoted;

use crate::ast::operator::{MAX_VALUE, Relation};
use crate::error::{Cause, Error, Result, Span};

/// A place in the text. It is `Copy`, so looking ahead is done on a copy.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Scanner<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: usize,
}

fn plain(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        '“' | '”' | '„' => '"',
        _ if is_space(character) => ' ',
        _ => character.to_ascii_lowercase(),
    }
}

/// A byte-order mark counts too, since text that is pasted from a file can start with one.
fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The same program without its comments and line breaks.
pub(crate) fn on_one_line(text: &str) -> String {
    let (mut scanner, mut line) = (Scanner { text, place: 0 }, String::new());
    while scanner.peek().is_some() {
        let (start, is_gap) = (scanner.place, scanner.spaced().place > scanner.place);
        scanner.skip_piece();
        match &text[scanner.since(start)] {
            gap if is_gap && gap.contains(['\n', '\r', '#']) => line.push(' '),
            piece => line.push_str(piece),
        }
    }
    line.trim().to_owned()
}

fn is_in_word(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

impl<'a> Scanner<'a> {
    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.place..]
    }

    pub(crate) fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    pub(crate) fn sees_digit(&self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub(crate) fn sees(mut self, symbols: &str) -> bool {
        self.eat(symbols)
    }

    /// Whether `letter` comes next, and no other letter after it.
    pub(crate) fn sees_letter(mut self, letter: &str) -> bool {
        self.eat(letter) && !self.peek().is_some_and(char::is_alphabetic)
    }

    /// Moves past `symbols` if they come next.
    pub(crate) fn eat(&mut self, symbols: &str) -> bool {
        let mut rest = self.rest().chars();
        let matches = symbols
            .chars()
            .all(|symbol| rest.next().map(plain) == Some(symbol));
        if matches {
            self.place = self.text.len() - rest.as_str().len();
        }
        matches
    }

    /// Moves past the first of the spellings that comes next, and returns what it stands for.
    pub(crate) fn eat_one_of<T: Copy>(&mut self, spellings: &[(&str, T)]) -> Option<T> {
        spellings
            .iter()
            .find(|(spelling, _)| self.eat(spelling))
            .map(|(_, meaning)| *meaning)
    }

    /// The place after any spaces and comments.
    pub(crate) fn spaced(mut self) -> Self {
        loop {
            self.place = self.text.len() - self.rest().trim_start_matches(is_space).len();
            if !self.sees_comment() {
                return self;
            }
            self.place += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
        }
    }

    /// Whether a line ends before anything else comes.
    pub(crate) fn sees_line_break(&self) -> bool {
        self.text[self.place..self.spaced().place].contains(['\n', '\r'])
    }

    /// The place after any spaces, unless the line ends first.
    pub(crate) fn on_line(self) -> Self {
        if self.sees_line_break() {
            self
        } else {
            self.spaced()
        }
    }

    /// A `#` starts a comment after a space or `;`, unless it repeats a roll.
    fn sees_comment(&self) -> bool {
        let Some(after) = self.rest().strip_prefix('#') else {
            return false;
        };
        let before = self.text[..self.place].trim_end_matches(is_space);
        let gap = &self.text[before.len()..self.place];
        if before.is_empty() || before.ends_with(';') || gap.contains(['\n', '\r']) {
            return !after.starts_with('(');
        }
        let after = after.trim_start_matches([' ', '\t']);
        let before_count = before.trim_end_matches(|last: char| last.is_ascii_digit());
        let follows_number = before_count.len() < before.len();
        let repeats = if after.starts_with('(') {
            before.ends_with(')') || follows_number && !before_count.ends_with(char::is_alphabetic)
        } else {
            // `6 # 4d6kh3` is a repeat that lacks its brackets, not a 6 with a comment.
            let text = after.trim_start_matches(|next: char| next.is_ascii_digit());
            let mut dice = Self { text, place: 0 };
            follows_number
                && !before_count
                    .trim_end_matches(' ')
                    .ends_with(|last| is_in_word(last) || "+-".contains(last))
                && dice.eat("d")
                && dice.sees_digit()
        };
        !gap.is_empty() && !repeats
    }

    /// Moves past text in quotes, if it comes next and ends on its line. Returns what is inside.
    pub(crate) fn quotation(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let rest = ahead.eat("\"").then(|| ahead.rest())?;
        let inside =
            &rest[..rest.find(|next| matches!(next, '\n' | '\r') || plain(next) == '"')?];
        ahead.place += inside.len();
        ahead.eat("\"").then(|| {
            *self = ahead;
            inside
        })
    }

    /// Words in single quotes, with the quotes, if they come next.
    pub(super) fn single_quotation(&self) -> Option<&'a str> {
        let inside = self
            .rest()
            .strip_prefix(['\'', '‘'])
            .filter(|_| self.place > 0)?;
        let after = inside.trim_start_matches(|next| is_in_word(next) || next == ' ');
        let after = after.strip_prefix(['\'', '’'])?;
        Some(&self.rest()[..self.rest().len() - after.len()])
    }

    /// Moves past spaces and comments, or else a quotation, a word or one character.
    pub(crate) fn skip_piece(&mut self) {
        if self.spaced().place > self.place {
            *self = self.spaced();
        } else if self.quotation().is_none() {
            self.place = self.token().end;
        }
    }

    /// Like [`Self::eat`], after any spaces. Without a match, the spaces stay too.
    pub(crate) fn eat_spaced(&mut self, symbols: &str) -> bool {
        let mut ahead = self.spaced();
        let matches = ahead.eat(symbols);
        if matches {
            *self = ahead;
        }
        matches
    }

    /// The letters, digits and underscores that come next, as typed.
    pub(crate) fn word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|next| !is_in_word(next)).unwrap_or(rest.len())]
    }

    pub(crate) fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.spaced().word().eq_ignore_ascii_case(keyword) && self.eat_spaced(keyword)
    }

    /// The next word, or else the next character.
    pub(crate) fn token(&self) -> Span {
        let character = self.rest().chars().next().map_or(0, char::len_utf8);
        self.place..self.place + self.word().len().max(character)
    }

    pub(crate) fn since(&self, start: usize) -> Span {
        start..self.place
    }

    pub(crate) fn integer(&mut self) -> Result<Option<i64>> {
        let (start, rest) = (self.place, self.rest());
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        self.place += digits.len();
        match digits.parse() {
            _ if digits.is_empty() => Ok(None),
            Ok(value) if value <= MAX_VALUE => Ok(Some(value)),
            _ => {
                let message = format!("{} is beyond 2^53, which is the limit", quoted(digits));
                let error = Error::new(Cause::Overflow, message).at(&self.since(start));
                Err(error.example("d6*1000000000", "a size that fits"))
            }
        }
    }

    pub(crate) fn signed_integer(&mut self) -> Result<Option<i64>> {
        let mut ahead = *self;
        let sign = if ahead.eat("-") { -1 } else { 1 };
        let value = ahead.integer()?;
        if value.is_some() {
            *self = ahead;
        }
        Ok(value.map(|value| sign * value))
    }

    /// Any relation but "unequal", which a condition on a die cannot be.
    pub(crate) fn relation(&mut self) -> Option<Relation> {
        self.eat_one_of(&[
            ("<=", Relation::AtMost),
            ("≤", Relation::AtMost),
            ("<", Relation::Less),
            (">=", Relation::AtLeast),
            ("≥", Relation::AtLeast),
            (">", Relation::Greater),
            ("==", Relation::Equal),
            ("=", Relation::Equal),
        ])
    }

    pub(crate) fn comparison(&mut self) -> Option<Relation> {
        let unequal = self.eat_one_of(&[("!=", Relation::Unequal), ("≠", Relation::Unequal)]);
        unequal.or_else(|| self.relation())
    }

    /// Whether the `d` of a dice term comes next.
    pub(crate) fn sees_die(mut self) -> bool {
        if !self.eat("d") {
            return false;
        }
        self = self.spaced();
        self.sees_digit()
            || matches!(self.peek(), Some('(' | '%' | '{'))
            || (self.eat("f") && super::names::is_modifiers(self.word()))
    }
}
