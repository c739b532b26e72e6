//! `best(…)` and `worst(…)`, where a player chooses, and `case`, where a value does.

use std::ops::RangeInclusive;

use super::names::is_keyword;
use super::parser::Parser;
use crate::ast::{Aim, Arm, Kind, NodeId, Options};
use crate::error::{Error, Result, Span};

const CHOICE_EXAMPLE: &str = "let r = d6; best(r, d6)";
const CASE_EXAMPLE: &str = r#"case 2d6+1 of {..6: "miss", 7..9: "partial", else: "hit"}"#;
/// Each row is held against this many before it, which keeps a long table linear.
const MAX_ARMS_COMPARED: usize = 100;

impl Parser<'_> {
    /// Reads a choice, whose name is at `name`.
    pub(super) fn choice(&mut self, aim: Aim, name: &Span) -> Result<NodeId> {
        self.scanner.place = name.end;
        self.start();
        if let Some(each) = self.each("(", ")")? {
            return Ok(self.add(Kind::Choice(aim, Options::Each(each)), name.start));
        }
        self.scanner.eat("(");
        let mut options = Vec::new();
        if !self.scanner.spaced().sees(")") {
            while options.is_empty() || self.scanner.eat_spaced(",") {
                options.push(self.inner_block()?);
            }
        }
        self.close(")")?;
        if options.len() < 2 {
            return Err(self.too_few_options(aim, name, options.first().copied()));
        }
        let options = options
            .into_iter()
            .map(|option| self.tree.summed(option))
            .collect();
        Ok(self.add(Kind::Choice(aim, Options::Listed(options)), name.start))
    }

    fn too_few_options(&self, aim: Aim, name: &Span, lone: Option<NodeId>) -> Error {
        let (span, word) = (
            self.scanner.since(name.start),
            &self.scanner.text[name.clone()],
        );
        let mut error =
            Error::invalid(format!("{word} chooses among two or more options")).at(&span);
        if let Some(pool) = lone.filter(|&lone| self.tree[lone].kind.is_pool()) {
            let (selector, purpose) = match aim {
                Aim::Best => ("kh1", "for the highest die"),
                Aim::Worst => ("kl1", "for the lowest die"),
            };
            error = error.fix(&span, self.taking_modifiers(pool) + selector, purpose);
        }
        error.example(CHOICE_EXAMPLE, "to keep a roll or roll again")
    }

    /// Whether a table starts here. The word is also free to be a name.
    pub(super) fn sees_case(&self) -> bool {
        let mut ahead = self.scanner;
        if !ahead.eat_keyword("case") {
            return false;
        }
        let next = ahead.on_line().word();
        let follows_name = next.is_empty()
            || is_keyword(next)
            || ["for", "of", "vs"]
                .iter()
                .any(|word| next.eq_ignore_ascii_case(word));
        !follows_name || !(self.look_up("case").is_some() || self.is_declared("case"))
    }

    pub(super) fn case(&mut self, start: usize) -> Result<NodeId> {
        self.scanner.eat_keyword("case");
        let value = self.number()?;
        if !self.scanner.eat_keyword("of") {
            let (error, end) = (
                self.expected("'of'"),
                self.scanner.since(self.scanner.place),
            );
            return Err(error
                .fix(&end, " of", "with that word")
                .for_example(CASE_EXAMPLE));
        }
        self.require("{", "'{' after 'of'", CASE_EXAMPLE)?;
        let mut arms = Vec::new();
        loop {
            let arm = self.arm(&arms)?;
            arms.push(arm);
            if !self.scanner.eat_spaced(",") || self.scanner.spaced().sees("}") {
                break;
            }
        }
        let end = self.scanner.since(self.scanner.place);
        self.close("}")
            .map_err(|error| match self.scanner.sees_line_break() {
                true => Error::invalid(error.message())
                    .at(&end)
                    .fix(&end, ",", "to end the row"),
                false => error,
            })?;
        Ok(self.add(Kind::Case { value, arms }, start))
    }

    fn arm(&mut self, earlier: &[Arm]) -> Result<Arm> {
        let (start, mut values, mut kinds) = (self.start(), Vec::new(), [false; 2]);
        while values.is_empty() || self.scanner.eat_spaced(",") {
            let tally = self.symbol_face()?;
            let range = match tally {
                Some(tally) => tally..=tally,
                None => self.covered_numbers()?,
            };
            // The empty tally is written 0.
            kinds[usize::from(tally.is_some())] |= tally.is_some() || range != (0..=0);
            values.push(range);
        }
        let span = self.scanner.since(start);
        let is_covered = |range: &RangeInclusive<i64>| {
            let alike =
                earlier.iter().rev().take(MAX_ARMS_COMPARED).filter(|arm| {
                    arm.is_tally == kinds[1] || arm.values[0] == (i64::MIN..=i64::MAX)
                });
            let mut ranges = alike.flat_map(|arm| arm.values.iter().take(MAX_ARMS_COMPARED));
            ranges.any(|other| other.contains(range.start()) && other.contains(range.end()))
        };
        let trouble = match kinds {
            [true, true] => Some("one row of a case has numbers or symbols, not both"),
            _ if values.iter().all(is_covered) => {
                Some("an earlier row covers all of these, so this one is never taken")
            }
            _ => None,
        };
        if let Some(message) = trouble {
            return Err(Error::invalid(message).at(&span).for_example(CASE_EXAMPLE));
        }
        self.require(":", "':' after the row's values", CASE_EXAMPLE)?;
        Ok(Arm {
            values,
            is_tally: kinds[1],
            result: self.inner_block()?,
        })
    }

    /// `else`, a number, or a range that may lack an end.
    fn covered_numbers(&mut self) -> Result<RangeInclusive<i64>> {
        if self.scanner.eat_keyword("else") {
            return Ok(i64::MIN..=i64::MAX);
        }
        let start = self.start();
        let lowest = self.scanner.signed_integer()?;
        let mut highest = lowest;
        if self.scanner.eat_spaced("..") {
            self.start();
            highest = self.scanner.signed_integer()?;
        }
        if lowest.or(highest).is_none() {
            let error = self.expected("a number, a range, a symbol or 'else'");
            return Err(error.for_example(CASE_EXAMPLE));
        }
        let (lowest, highest) = (lowest.unwrap_or(i64::MIN), highest.unwrap_or(i64::MAX));
        self.check_rising(lowest, highest, start)?;
        let (next, mark) = (self.scanner.spaced(), self.scanner.spaced().token());
        // Rule books write `7-9` and `10+`.
        if next.sees("-") || next.sees("+") {
            let error = Error::invalid("a range is written with two dots").at(&mark);
            return Err(error.fix(&mark, "..", "for the range"));
        }
        Ok(lowest..=highest)
    }
}
