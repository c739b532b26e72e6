//! Looking a place in the text up in the [table of other tools' spellings](super::spellings).

use super::avrae::Term;
use super::pattern::{MAX_MATCH, Match};
use super::spellings::{ACCEPTED, MISSING, NOTED, REFUSED, Readings};
use crate::error::{Error, Span};
use crate::syntax::Scanner;

/// A stretch in another tool's notation, and the same in ours.
pub(super) struct Translation {
    pub(super) tool: &'static str,
    pub(super) span: Span,
    pub(super) text: String,
}

/// The start of each word, gap and symbol, outside comments and quotes.
fn starts(mut text: Scanner) -> impl Iterator<Item = Scanner> {
    std::iter::from_fn(move || {
        let start = text.peek().map(|_| text);
        text.skip_piece();
        start
    })
}

/// Where the parser gave up, and the places from which a match could reach there.
struct Fault<'a> {
    place: usize,
    starts: Vec<Scanner<'a>>,
}

impl<'a> Fault<'a> {
    fn new(error: &Error, text: &'a str) -> Option<Self> {
        let place = error.span().filter(|_| error.has_no_value())?.start;
        // No tool puts a modifier on a line of its own, so `r` below `let r = d6` is not a reroll.
        let starts_line = text[..place]
            .trim_end_matches([' ', '\t'])
            .ends_with(['\n', '\r']);
        let reach = if starts_line { 0 } else { MAX_MATCH / 2 };
        let starts = starts(Scanner { text, place: 0 })
            .skip_while(|start| start.place + reach < place)
            .take_while(|start| start.place <= place);
        Some(Self {
            place,
            starts: starts.collect(),
        })
    }

    /// A match that holds the fault, and not within the pool that it starts with.
    fn find(&self, patterns: &[&'static str]) -> Option<(&'static str, Match<'a>)> {
        patterns.iter().find_map(|&pattern| {
            let holds_fault =
                |found: &Match| (after_pool(pattern, found)..=found.span.end).contains(&self.place);
            let mut starts = self.starts.iter();
            Some((
                pattern,
                starts.find_map(|start| Match::find(pattern, *start, &holds_fault))?,
            ))
        })
    }

    /// The term of Avrae's in whose operations the fault lies.
    fn avrae_term(&self) -> Option<Term> {
        let mut terms = self.starts.iter().filter_map(|start| Term::read(*start));
        terms.find(|term| term.is_foreign() && (term.dice_end..term.span.end).contains(&self.place))
    }

    fn translation(&self) -> Option<Translation> {
        if let Some(term) = self.avrae_term() {
            return Some(Translation {
                tool: "Avrae",
                text: term.translated()?,
                span: term.span,
            });
        }
        ACCEPTED.iter().find_map(|&(tool, patterns, template)| {
            let (pattern, found) = self.find(patterns)?;
            // Double brackets are sound here too, so a fault inside them is not theirs.
            if pattern.starts_with("[[") && found.span.start < self.place {
                return None;
            }
            Some(Translation {
                tool,
                text: found.fill(template),
                span: found.span,
            })
        })
    }
}

fn after_pool(pattern: &str, found: &Match) -> usize {
    let pool = match pattern.as_bytes() {
        [b'$', hole @ (b'P' | b'Q' | b'J'), ..] => found.hole(char::from(*hole)),
        _ => "",
    };
    found.span.start + pool.len()
}

fn with_readings(error: Error, found: &Match, readings: Readings) -> Error {
    let with = |error: Error, (purpose, template): &(&str, &str)| {
        let error = error.fix(&found.span, found.fill(template), purpose);
        match template.starts_with("$I") {
            true => error.including_bounds(),
            false => error,
        }
    };
    readings.iter().fold(error, with)
}

/// What the parser refused, if that has one reading.
pub(super) fn translation(error: &Error, text: &str) -> Option<Translation> {
    Fault::new(error, text)?.translation()
}

pub(super) fn untranslatable(term: &Span) -> Error {
    let error = Error::invalid("these operations of Avrae have no counterpart together").at(term);
    error.example(
        "[if x < 3 then d6 else x for x in 4d6]kh3",
        "to treat each die",
    )
}

/// The parser's error, with what other tools mean by the text there.
pub(super) fn recognised(error: Error, text: &str) -> Error {
    let Some(fault) = Fault::new(&error, text) else {
        return error;
    };
    if let Some(Translation { tool, span, text }) = fault.translation() {
        let error = Error::invalid(format!("this is written as in {tool}"));
        return error.at(&span).fix(&span, text, "in this notation");
    }
    if let Some(term) = fault.avrae_term() {
        return untranslatable(&term.span);
    }
    let reworded = |message: &str, pattern: &str, found: &Match| {
        // The caret goes under the modifier's letters.
        let start = Scanner {
            text,
            place: after_pool(pattern, found),
        }
        .spaced();
        let letters = start
            .rest()
            .bytes()
            .take_while(u8::is_ascii_alphabetic)
            .count();
        let is_modifier = start.place > found.span.start && letters > 0;
        let span = if is_modifier {
            start.place..start.place + letters
        } else {
            found.span.clone()
        };
        Error::invalid(message).at(&span)
    };
    for (patterns, message, example) in MISSING {
        if let Some((pattern, found)) = fault.find(patterns) {
            return reworded(message, pattern, &found).for_example(*example);
        }
    }
    for (patterns, message, readings) in REFUSED {
        if let Some((pattern, found)) = fault.find(patterns) {
            let error = if message.is_empty() {
                error
            } else {
                reworded(message, pattern, &found)
            };
            return with_readings(error, &found, readings);
        }
    }
    error
}

/// A remark, with its readings as fixes, on each part of a sound text that some tool reads differently.
pub(super) fn remarks(text: &str) -> impl Iterator<Item = Error> {
    // The 2 of `9d4>2d6` is no bound.
    let is_whole = move |found: &Match| {
        let next = Scanner {
            text,
            place: found.span.end,
        }
        .spaced();
        !(next.sees_die() || next.sees("#"))
    };
    starts(Scanner { text, place: 0 }).filter_map(move |start| {
        NOTED.iter().find_map(|(patterns, message, readings)| {
            let found = patterns
                .iter()
                .find_map(|pattern| Match::find(pattern, start, &is_whole))?;
            Some(with_readings(
                Error::invalid(found.fill(message)),
                &found,
                readings,
            ))
        })
    })
}
