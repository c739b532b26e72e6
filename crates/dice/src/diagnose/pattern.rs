//! Patterns for text that the parser cannot read.
//!
//! A pattern is lower-case text with holes. A space stands for any gap or none, `^` for the start
//! of a line, and `$E` for its end. A template is text in which each hole is filled in again.
//!
//! | Hole | Matches |
//! |---|---|
//! | `$P` | A pool with any of our modifiers: `4d6kh3`, `{d6,d8}` |
//! | `$J` | A pool that is not counted yet |
//! | `$Q` | Several dice that are not counted yet: `5d10!`, but not `d10` or `5d10cs7` |
//! | `$L` | Pools with `+` between them. A template gets commas. |
//! | `$N`, `$M`, `$K` | A whole number. `$A` may also be nothing, and `$F` is one that `$Q` can show. |
//! | `$R` | A relation. `$S` is `<` or `>`. |
//! | `$C`, `$D` | A condition: `>=5`, `=5`, `5`. A template gets no `=`, or has `$T` and `$V` for them as tests. |
//! | `$G` | Further rerolls. A template gets a `cs` rule for each. |
//! | `$U` | One of our modifiers whose bound Roll20 includes |
//! | `$O` | Nothing, if a modifier comes next |
//! | `$X`, `$Y` | Any text within one statement, with its brackets paired.  |
//! | `$W`, `$H` | A word; words to the end of the line |

use crate::error::Span;
use crate::syntax::{Scanner, is_modifiers};

/// A match is no longer than this, which bounds the backtracking.
pub(super) const MAX_MATCH: usize = 400;

/// Our modifiers, the longer first: those that take a condition, and those that take a number.
const CONDITIONAL: [&str; 9] = ["ro", "!!", "!p", "!o", "!", "f", "cs", "rr", "r"];
const NUMBERED: [&str; 8] = ["min", "max", "kh", "kl", "dh", "dl", "k", "d"];
/// Roll20's `cs` is no count, it has no `rr`, and its `r` is refused anyway.
const BOUNDED: &[&str] = CONDITIONAL.split_at(6).0;

/// A stretch of text that fits a pattern.
#[derive(Clone)]
pub(super) struct Match<'a> {
    pub(super) span: Span,
    holes: Vec<(char, &'a str)>,
}

impl<'a> Match<'a> {
    /// The first way for the pattern to fit at `start` that is `wanted`. Holes take as little as they can.
    pub(super) fn find(
        pattern: &str,
        start: Scanner<'a>,
        wanted: &dyn Fn(&Match) -> bool,
    ) -> Option<Self> {
        // The brackets of a call or of a die's faces start nothing of their own.
        let follows_term = start.text[..start.place].ends_with(|last: char| last.is_alphanumeric());
        if follows_term && pattern.starts_with(['$', '(', '{']) {
            return None;
        }
        let mut found = Self {
            span: start.since(start.place),
            holes: Vec::new(),
        };
        found.extend(pattern, start, wanted).then_some(found)
    }

    fn extend(
        &mut self,
        pattern: &str,
        mut text: Scanner<'a>,
        wanted: &dyn Fn(&Match) -> bool,
    ) -> bool {
        let (literal, rest) = pattern.split_once('$').unwrap_or((pattern, ""));
        if !eat_literal(&mut text, literal) {
            return false;
        }
        let Some(hole) = rest.chars().next() else {
            self.span.end = text.place;
            // After an `r`, another would make `rr`.
            let may_follow = is_modifiers(text.word()) && !text.sees("r");
            let splits_word = literal.ends_with(char::is_alphabetic) && !may_follow;
            return !splits_word && wanted(self);
        };
        let (rest, limit) = (&rest[1..], self.span.start + MAX_MATCH);
        let mut ends = self.ends(hole, text, limit);
        if rest.is_empty() {
            ends.reverse();
        }
        ends.into_iter().any(|place| {
            self.holes.push((hole, &text.text[text.place..place]));
            self.extend(rest, Scanner { place, ..text }, wanted) || {
                self.holes.pop();
                false
            }
        })
    }

    /// The places where a hole that starts here can end, rising.
    fn ends(&self, hole: char, mut text: Scanner, limit: usize) -> Vec<usize> {
        let start = text;
        let fits = match hole {
            'P' => return pool_ends(text, limit),
            'J' | 'Q' => {
                let is_several =
                    text.integer().is_ok_and(|count| count > Some(1)) && text.sees_die();
                let mut ends = pool_ends(start, limit);
                let is_counted = |end| start.text[start.place..end].to_lowercase().contains("cs");
                ends.retain(|&end| (is_several || hole == 'J') && !is_counted(end));
                return ends;
            }
            'X' | 'Y' => return balanced_ends(text, limit),
            'L' => loop {
                let Some(&end) = pool_ends(text.spaced(), limit).last() else {
                    break false;
                };
                text.place = end;
                if !text.eat_spaced("+") {
                    break true;
                }
            },
            'N' | 'M' | 'K' => eat_number(&mut text),
            'A' => eat_number(&mut text) || !text.sees_digit(),
            'F' => text
                .integer()
                .is_ok_and(|face| face.is_some() && face <= sides(self.hole('Q'))),
            'R' => text.relation().is_some(),
            'S' => text.eat("<") || text.eat(">"),
            'C' | 'D' => eat_condition(&mut text),
            'G' => {
                while ["ro", "rr", "r"].iter().any(|reroll| text.eat(reroll))
                    && eat_condition(&mut text)
                {}
                text.place > start.place
            }
            'U' => BOUNDED.iter().any(|modifier| text.eat(modifier)),
            'O' => text
                .peek()
                .is_some_and(|next| next.is_alphabetic() || next == '!'),
            'E' => text.sees_line_break() || text.spaced().peek().is_none(),
            'W' => {
                text.place += text.word().len();
                start.peek().is_some_and(char::is_alphabetic)
            }
            'H' => {
                let line = text.rest().lines().next().unwrap_or("");
                text.place += line.len();
                let is_prose = |next: char| next.is_alphabetic() || " ',.!?".contains(next);
                line.starts_with(char::is_alphabetic) && line.chars().all(is_prose)
            }

            _ => unreachable!("the table has no hole ${hole}"),
        };
        Vec::from_iter(fits.then_some(text.place))
    }

    /// What a hole took, or nothing if the pattern lacks it.
    pub(super) fn hole(&self, name: char) -> &'a str {
        let found = self.holes.iter().find(|(hole, _)| *hole == name);
        found.map_or("", |(_, text)| text)
    }

    pub(super) fn fill(&self, template: &str) -> String {
        let condition = |name| self.hole(name).trim_start_matches('=');
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            match char::from(piece.as_bytes()[0]) {
                'G' => {
                    text += &self
                        .hole('G')
                        .to_lowercase()
                        .replace("rr", "r")
                        .replace("ro", "r")
                        .replace('r', "cs")
                }
                'L' => text += &self.hole('L').replace('+', ","),
                name @ ('C' | 'D') => text += condition(name),
                name @ ('T' | 'V') => {
                    let test = condition(if name == 'T' { 'C' } else { 'D' });
                    if test.starts_with(|first: char| first.is_ascii_digit()) {
                        text += "==";
                    }
                    text += test;
                }
                name => text += self.hole(name),
            }
            text += &piece[1..];
        }
        text
    }
}

fn eat_literal(text: &mut Scanner, literal: &str) -> bool {
    literal.char_indices().all(|(place, symbol)| match symbol {
        '^' if place == 0 => {
            let before = text.text[..text.place].trim_end_matches([' ', '\t', '\u{feff}']);
            before.is_empty() || before.ends_with(['\n', '\r'])
        }
        ' ' => {
            *text = text.spaced();
            let before = &text.text[..text.place];
            !(before.ends_with(char::is_alphabetic) && text.peek().is_some_and(char::is_alphabetic))
        }
        _ => text.eat(symbol.encode_utf8(&mut [0; 4])),
    })
}

fn eat_number(text: &mut Scanner) -> bool {
    matches!(text.integer(), Ok(Some(_)))
}

fn eat_condition(text: &mut Scanner) -> bool {
    let mut ahead = *text;
    ahead.relation();
    eat_number(&mut ahead) && {
        *text = ahead;
        true
    }
}

/// Moves past a pair of brackets that opens with one of these, and all that is in it.
fn eat_brackets(text: &mut Scanner, openers: &str, limit: usize) -> bool {
    let is_open = text.peek().is_some_and(|next| openers.contains(next));
    let end = is_open.then(|| pieces(*text, limit).find(|(_, depth)| *depth == 0));
    end.flatten()
        .map(|(span, _)| text.place = span.end)
        .is_some()
}

/// Each word, gap or symbol with the brackets that are open after it, until one closes too many.
fn pieces(mut text: Scanner, limit: usize) -> impl Iterator<Item = (Span, u32)> {
    let mut depth = 0_u32;
    std::iter::from_fn(move || {
        let start = text.place;
        depth = match text.peek().filter(|_| start < limit)? {
            '(' | '[' | '{' => depth + 1,
            ')' | ']' | '}' => depth.checked_sub(1)?,
            _ => depth,
        };
        text.skip_piece();
        Some((text.since(start), depth))
    })
}

fn balanced_ends(text: Scanner, limit: usize) -> Vec<usize> {
    let piece = |span: &Span| &text.text[span.clone()];
    pieces(text, limit)
        .filter(|(_, depth)| *depth == 0)
        .take_while(|(span, _)| !piece(span).contains(['\n', ';']))
        .filter(|(span, _)| !piece(span).starts_with(char::is_whitespace))
        .map(|(span, _)| span.end)
        .collect()
}

/// The end of the bare pool, and then of each modifier.
pub(super) fn pool_ends(mut text: Scanner, limit: usize) -> Vec<usize> {
    let argument = |text: &mut Scanner| eat_number(text) || eat_brackets(text, "(", limit);
    let is_pool = eat_brackets(&mut text, "[{", limit) || {
        if argument(&mut text) {
            text = text.spaced();
        }
        (text.eat("d") || text.eat("#")) && {
            text = text.spaced();
            argument(&mut text)
                || eat_brackets(&mut text, "{", limit)
                || text.eat("%")
                || text.eat("f")
        }
    };
    let mut ends = Vec::from_iter(is_pool.then_some(text.place));
    while is_pool && text.place < limit {
        if CONDITIONAL.iter().any(|modifier| text.eat(modifier)) {
            eat_condition(&mut text);
        } else if NUMBERED.iter().any(|modifier| text.eat(modifier)) {
            argument(&mut text);
        } else {
            break;
        }
        ends.push(text.place);
    }
    ends
}

/// The highest face of a dice term, where that is plain to see.
fn sides(dice: &str) -> Option<i64> {
    let mut text = Scanner {
        text: dice.split_once(['d', 'D'])?.1,
        place: 0,
    };
    text.eat_one_of(&[("%", 100), ("f", 1)])
        .or_else(|| text.integer().ok()?)
}

/// The text with `<=` and `>=` for the strict bounds of its modifiers, as Roll20 reads them.
pub(super) fn with_bounds_included(text: &str) -> String {
    let mut included = String::new();
    for (place, symbol) in text.char_indices() {
        included.push(symbol);
        if matches!(symbol, '<' | '>')
            && text[place + 1..].starts_with(|next: char| next.is_ascii_digit())
        {
            let before = text[..place].to_lowercase();
            let mut stems = CONDITIONAL
                .iter()
                .filter_map(|modifier| before.strip_suffix(modifier));
            if stems.any(|stem| stem.ends_with("df") || !stem.ends_with(char::is_alphabetic)) {
                included.push('=');
            }
        }
    }
    included
}
