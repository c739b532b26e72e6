//! Text in quotes, symbols, and the faces of custom dice and decks.

use std::sync::Arc;

use heptad_common::text::quoted;

use super::parser::Parser;
use crate::ast::faces::{Faces, Run};
use crate::ast::value::Symbol;
use crate::ast::{Kind, NodeId, field_spelling};
use crate::error::{Cause, Error, Result};

const FACES_EXAMPLE: &str = "d{-1,0:3,1..4}";
const SYMBOLS_EXAMPLE: &str = r#"3d{"hit":3, "hit"+"crit", 0:2}"#;

impl<'a> Parser<'a> {
    /// What stands in quotes, if they come next.
    pub(super) fn text(&mut self) -> Result<Option<&'a str>> {
        let start = self.start();
        if let Some(single) = self.scanner.single_quotation() {
            let span = start..single.len() + start;
            let inside = single.trim_matches(['\'', '‘', '’']);
            let error = Error::invalid("symbols and labels take double quotes").at(&span);
            return Err(error.fix(&span, format!("\"{inside}\""), "with those"));
        }
        if !self.scanner.sees("\"") {
            return Ok(None);
        }
        let mark = self.scanner.token();
        let error = match self.scanner.quotation() {
            Some("") => {
                Error::invalid("there is nothing in these quotes").at(&self.scanner.since(start))
            }
            Some(text) => return Ok(Some(text)),
            None => {
                self.scanner.place = mark.end;
                let word = self.scanner.token();
                let error =
                    Error::invalid("this quotation mark is not closed on its line").at(&mark);
                error.fix(&(word.end..word.end), "\"", "to close it")
            }
        };
        Err(error.for_example(SYMBOLS_EXAMPLE))
    }

    /// A symbol keeps its spelling unless it is also written in another case.
    fn symbol(&mut self, text: &str, is_written: bool) -> Symbol {
        let lowercase = text.to_lowercase();
        let symbol = self.symbols.intern(lowercase.clone());
        let names = Arc::make_mut(&mut self.tree.tallies.names);
        names.resize(self.symbols.len(), "".into());
        if is_written && *names[symbol] != *text {
            let spelling = if names[symbol].is_empty() {
                text
            } else {
                &lowercase
            };
            names[symbol] = spelling.into();
        }
        symbol
    }

    /// The tally of the symbol in quotes, if one comes next.
    pub(super) fn tally(&mut self) -> Result<Option<i64>> {
        Ok(self.text()?.map(|text| {
            let symbol = self.symbol(text, true);
            self.tree.tallies.number(vec![(symbol, 1)])
        }))
    }

    /// An operand, and any `.symbol` after it.
    pub(super) fn field(&mut self) -> Result<NodeId> {
        let (start, operand) = (self.start(), self.operand()?);
        let mut ahead = self.scanner;
        if !ahead.eat(".") || ahead.sees_digit() {
            return Ok(operand);
        }
        let (word, word_start) = (ahead.word(), ahead.place);
        ahead.place += word.len();
        let name = if word.is_empty() {
            ahead.quotation()
        } else {
            Some(word)
        };
        let Some(name) = name else { return Ok(operand) };
        self.scanner = ahead;
        let (symbol, tally) = (self.symbol(name, false), self.tree.summed(operand));
        self.counted_symbols.push((symbol, ahead.since(word_start)));
        Ok(self.add(Kind::Field(tally, symbol), start))
    }

    /// A symbol that is counted but never written is surely a slip.
    pub(super) fn check_symbols(&self) -> Result<()> {
        let names = &self.tree.tallies.names;
        let Some((symbol, span)) = self
            .counted_symbols
            .iter()
            .find(|(symbol, _)| names[*symbol].is_empty())
        else {
            return Ok(());
        };
        let typed = &self.symbols[*symbol];
        let error = Error::invalid(format!("the program has no symbol {}", quoted(typed))).at(span);
        Err(
            match super::names::nearest(typed, names.iter().map(|name| &**name)) {
                Some(name) => error.fix(span, field_spelling(name), "one that it has"),
                None => error.for_example(format!("{SYMBOLS_EXAMPLE}.hit")),
            },
        )
    }

    /// The rest of `d{…}` or `deck{…}`, and whether its faces are tallies.
    pub(super) fn faces(&mut self, start: usize) -> Result<(Faces, bool)> {
        let (mut runs, mut has_symbols, mut number) = (Vec::new(), false, None);
        while runs.is_empty() || self.scanner.eat_spaced(",") {
            let start = self.start();
            let (lowest, highest) = match self.symbol_face()? {
                Some(tally) => {
                    has_symbols = true;
                    (tally, tally)
                }
                None => {
                    let ends = self.range()?;
                    number = number.or((ends != (0, 0)).then(|| self.scanner.since(start)));
                    ends
                }
            };
            runs.push(Run {
                lowest,
                highest,
                weight: self.weight()?,
            });
        }
        self.close("}")?;
        if let Some(span) = number.filter(|_| has_symbols) {
            let error =
                Error::invalid("beside symbols, the only number that can be a face is 0").at(&span);
            return Err(error.fix(&span, "\"{}\"", "to make it a symbol"));
        }
        let weights = runs
            .iter()
            .map(|run| u128::from(run.length()) * u128::from(run.weight));
        let error = match weights.fold(0, u128::saturating_add) {
            0 => Error::invalid("a die needs a face whose weight is above 0"),
            weight if weight <= u64::MAX.into() => return Ok((Faces::new(runs), has_symbols)),
            _ => Error::new(
                Cause::TooLarge,
                "the weights add up to 2^64 or more, the limit",
            ),
        };
        Err(error
            .at(&self.scanner.since(start))
            .example("d{0:3,1:2}", "for three 0s and two 1s"))
    }

    /// A symbol in quotes, or several with `+`, if they come next.
    pub(super) fn symbol_face(&mut self) -> Result<Option<i64>> {
        let Some(first) = self.tally()? else {
            return Ok(None);
        };
        let mut terms = vec![(first, 1)];
        while self.scanner.eat_spaced("+") {
            let next = self.tally()?;
            let missing = || {
                self.expected("a symbol in quotes")
                    .for_example(SYMBOLS_EXAMPLE)
            };
            terms.push((next.ok_or_else(missing)?, 1));
        }
        self.tree.tallies.sum(&terms).map(Some)
    }

    /// The ends of `a..b`, or one number twice.
    fn range(&mut self) -> Result<(i64, i64)> {
        let end = |parser: &mut Self| {
            parser.start();
            let number = parser.scanner.signed_integer()?;
            number.ok_or_else(|| {
                let error = parser.expected("a face, which is a whole number");
                match parser.scanner.word() {
                    "" => error,
                    _ => error.fix(&parser.scanner.token(), "\"{}\"", "for a symbol"),
                }
                .for_example(FACES_EXAMPLE)
            })
        };
        let (start, lowest) = (self.start(), end(self)?);
        let highest = if self.scanner.eat_spaced("..") {
            end(self)?
        } else {
            lowest
        };
        self.check_rising(lowest, highest, start)?;
        Ok((lowest, highest))
    }

    /// Checks the range that reaches from `start` to here.
    pub(super) fn check_rising(&self, lowest: i64, highest: i64, start: usize) -> Result<()> {
        if lowest <= highest {
            return Ok(());
        }
        let span = self.scanner.since(start);
        let error = Error::invalid("a range must rise").at(&span);
        Err(error.fix(&span, format!("{highest}..{lowest}"), "from low to high"))
    }

    fn weight(&mut self) -> Result<u64> {
        if !self.scanner.eat_spaced(":") {
            return Ok(1);
        }
        self.start();
        let weight = self.scanner.integer()?.map(i64::unsigned_abs);
        weight.ok_or_else(|| {
            self.expected("a weight, which is a whole number from 0")
                .for_example(FACES_EXAMPLE)
        })
    }
}
