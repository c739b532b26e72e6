//! The outermost rules: `def`, `for` and `show`.

use heptad_common::text::quoted;

use super::names::is_keyword;
use super::parser::Parser;
use super::scanner::Scanner;
use crate::ast::{Script, Shown, Source, Sweeps, check_rows};
use crate::error::{Cause, Error, Result, Span};

const MAX_TEXT_BYTES: usize = 1_000_000;
const DEF_EXAMPLE: &str = "def twice(x) = x + x; twice(d6)";
const FOR_EXAMPLE: &str = "for dc in 5, 10..12; d20 >= dc";
const SHOW_EXAMPLE: &str = r#"show "axe": d12; show "sword": 2d6"#;

/// Reads a program, after any file of functions.
pub(crate) fn parse(source: &Source) -> Result<Script> {
    if source.text.len() > MAX_TEXT_BYTES {
        let error = Error::new(
            Cause::TooLarge,
            "the expression is longer than 1 MB, the limit",
        );
        return Err(error.example("1000#(d6+1)", "to repeat a roll"));
    }
    let mut parser = Parser::new(&source.text);
    // The file's own sweeps and results are checked, and then left out.
    parser.scanner.text = source.functions();
    parser.header()?;
    if parser.scanner.spaced().peek().is_some() {
        let notes = parser.notes.len();
        parser.results(1, true)?;
        parser.notes.truncate(notes);
    }
    (parser.scanner.text, parser.scanner.place) = (&source.text, source.start);
    let sweeps = parser.header()?;
    parser.check_promises()?;
    let has_header = parser.scanner.place > source.start;
    let results = parser.results(sweeps.combinations() as u64, has_header)?;
    let (tree, notes) = parser.finish()?;
    Ok(Script {
        tree,
        sweeps,
        results,
        notes,
    })
}

impl Parser<'_> {
    /// Whether a statement starts here with this word. It is also free to be a name.
    fn sees_statement(&self, keyword: &str) -> bool {
        let mut ahead = self.scanner;
        if !ahead.eat_keyword(keyword) {
            return false;
        }
        ahead = ahead.spaced();
        let can_be_operand = self.look_up(keyword).is_some() || ahead.sees("(");
        !can_be_operand
            || ahead.sees("\"")
            || !(ahead.word().is_empty() || is_keyword(ahead.word()))
    }

    fn eat_statement(&mut self, keyword: &str) -> bool {
        self.sees_statement(keyword) && self.scanner.eat_keyword(keyword)
    }

    fn end_statement(&mut self, keyword: &str, example: &str) -> Result<()> {
        match self.scanner.eat_spaced(";") {
            true => Ok(()),
            false => Err(self.unended(keyword, example)),
        }
    }

    fn end_sweep(&mut self) -> Result<()> {
        if self.scanner.eat_spaced(";") {
            return Ok(());
        }
        let (error, next) = (self.expected("';' to end the for"), self.scanner.spaced());
        Err(if next.sees(":") {
            error.fix(&next.token(), ";", "to end it")
        } else if ["step", "by", "to"].contains(&next.word()) {
            error
                .example("for n in 1..3; (5*n)d6", "to go in steps")
                .example(FOR_EXAMPLE, "to list values")
        } else {
            error.fix(&self.scanner.since(self.scanner.place), ";", "to end it")
        })
    }

    /// Any functions and sweeps.
    fn header(&mut self) -> Result<Sweeps> {
        let mut sweeps = Sweeps::new();
        loop {
            if self.eat_statement("def") {
                self.definition()?;
            } else if self.eat_statement("for") {
                self.sweep(&mut sweeps)?;
            } else {
                return Ok(sweeps);
            }
        }
    }

    fn definition(&mut self) -> Result<()> {
        let function = self.new_function()?;
        self.require("(", "'(' after the function's name", DEF_EXAMPLE)?;
        while !self.scanner.eat_spaced(")") {
            if !self.scope.is_empty() {
                self.require(",", "',' or ')'", DEF_EXAMPLE)?;
            }
            let (start, name) = (self.start(), self.new_name()?);
            if self.scope.iter().any(|&slot| self.tree.names[slot] == name) {
                let error = Error::invalid(format!("two parameters are called {}", quoted(&name)));
                return Err(error
                    .at(&self.scanner.since(start))
                    .for_example(DEF_EXAMPLE));
            }
            let slot = self.tree.new_slot(name);
            self.scope.push(slot);
        }
        self.require("=", "'=' after the parameters", DEF_EXAMPLE)?;
        (self.statement_start, self.is_in_function) = (self.start(), true);
        let body = self.block(false)?;
        self.is_in_function = false;
        let parameters = self.scope.drain(..).collect();
        let function = &mut self.tree.functions[function];
        (function.parameters, function.body) = (parameters, body);
        self.end_statement("def", DEF_EXAMPLE)
    }

    fn sweep(&mut self, earlier: &mut Sweeps) -> Result<()> {
        let (start, name) = (self.start(), self.new_name()?);
        let slot = self.declare_swept(&name);
        if earlier.iter().any(|sweep| sweep.slot == slot) {
            let error = Error::invalid(format!("{} is swept twice", quoted(&name)));
            return Err(error
                .at(&self.scanner.since(start))
                .for_example(FOR_EXAMPLE));
        }
        self.require("in", "'in' after the name", FOR_EXAMPLE)?;
        let (start, mut values) = (self.start(), Vec::new());
        while values.is_empty() || self.scanner.eat_spaced(",") {
            let (range_start, lowest) = (self.start(), self.sum()?);
            let highest = if self.scanner.eat_spaced("..") {
                self.sum()?
            } else {
                lowest
            };
            if let (Some(lowest), Some(highest)) =
                (self.tree.constant(lowest), self.tree.constant(highest))
            {
                self.check_rising(lowest, highest, range_start)?;
            }
            values.push((lowest, highest));
        }
        earlier.add(&self.tree, slot, &values, &self.scanner.since(start))?;
        self.end_sweep()
    }

    /// Some plain results, or some after `show`, up to the end of the text.
    fn results(&mut self, combinations: u64, has_header: bool) -> Result<Vec<Shown>> {
        let mut results = Vec::new();
        while self.eat_statement("show") {
            let start = self.start();
            let label = self.text()?.ok_or_else(|| {
                let error = self.expected("a label in quotes");
                error.fix(&(start..start), "\"roll\": ", "to add one")
            })?;
            self.require(":", "':' after the label", SHOW_EXAMPLE)?;
            results.push(self.result(Some(label.to_owned()))?);
            check_rows(
                combinations * results.len() as u64,
                &self.scanner.since(start),
            )?;
            if self.scanner.spaced().peek().is_some() {
                self.end_statement("show", SHOW_EXAMPLE)?;
            }
        }
        let is_at_end = |parser: &Self| parser.scanner.spaced().peek().is_none();
        if results.is_empty() {
            if has_header && is_at_end(self) {
                let end = self.scanner.since(self.scanner.place);
                let error =
                    Error::invalid("the program has no result after its functions and sweeps");
                return Err(error.at(&end).for_example(DEF_EXAMPLE));
            }
            loop {
                let result = self.result(None)?;
                let span = result.span.clone();
                results.push(result);
                check_rows(combinations * results.len() as u64, &span)?;
                if !self.separator(&span)? {
                    break;
                }
            }
        }
        self.refuse_late_statement()?;
        match results[0].label {
            _ if is_at_end(self) => Ok(results),
            Some(_) => Err(self
                .expected("'show', or the end")
                .for_example(SHOW_EXAMPLE)),
            None => Err(self.stray("an operator, or the end", true)),
        }
    }

    /// Moves past what parts the roll at `last` from the next, and says whether there is a next.
    fn separator(&mut self, last: &Span) -> Result<bool> {
        let (mut ahead, mark) = (self.scanner, self.scanner.spaced().token());
        let is_versus = ahead.eat_keyword("vs") || ahead.eat_keyword("versus");
        if is_versus {
            ahead.eat(".");
            self.check_opponent(last, &ahead.since(mark.start))?;
        } else if ahead.eat_spaced(",") {
            self.check_comma(&mark)?;
        } else if !ahead.eat_spaced(";") && !ahead.sees_line_break() {
            return Ok(false);
        }
        self.scanner = ahead;
        self.refuse_late_statement()?;
        Ok(is_versus || ahead.spaced().peek().is_some())
    }

    /// `d20+5 vs 15` is a check against a difficulty, not a roll beside a constant.
    fn check_opponent(&self, last: &Span, word: &Span) -> Result<()> {
        let mut ahead = Scanner {
            place: word.end,
            ..self.scanner
        }
        .spaced();
        let number = ahead.signed_integer()?;
        if number.is_none()
            || !(ahead.sees_line_break() || matches!(ahead.spaced().peek(), None | Some(';' | ',')))
        {
            return Ok(());
        }
        let error = Error::invalid("this could test the roll against the number, or show both");
        let error = error
            .at(word)
            .fix(word, ">=", "to meet it")
            .fix(word, ">", "to beat it");
        Err(error.fix(&(last.end..word.end), ";", "to show both"))
    }

    /// The comma of `d1,000` or `d6*1,5` is part of a number.
    fn check_comma(&self, comma: &Span) -> Result<()> {
        let mut ahead = Scanner {
            place: comma.end,
            ..self.scanner
        };
        let follows_digit = ahead.text[..comma.start].ends_with(|last: char| last.is_ascii_digit());
        let has_leading_zero = ahead.sees("0");
        if !follows_digit || ahead.integer()?.is_none() || (ahead.sees_die() && !has_leading_zero) {
            return Ok(());
        }
        let error = Error::invalid("numbers are whole, and have no commas").at(comma);
        Err(match ahead.place - comma.end {
            3 => error.fix(comma, "", "for one number"),
            _ => error.fix(comma, ", ", "for two rolls side by side"),
        })
    }

    fn result(&mut self, label: Option<String>) -> Result<Shown> {
        let start = self.start();
        self.statement_start = start;
        let root = self.block(true)?;
        Ok(Shown {
            label,
            root,
            span: self.scanner.since(start),
        })
    }

    /// Explains a statement that stands after a `let` or a result.
    pub(super) fn refuse_late_statement(&self) -> Result<()> {
        let (message, example) = if self.sees_statement("def") || self.sees_statement("for") {
            (
                "def and for come first, before any let or result",
                "for n in 1..3; let r = (n)d6; r*r",
            )
        } else if self.sees_statement("show") {
            (
                "each show has its own lets, after its label; for can name a number for them all",
                r#"for bonus in 3; show "axe": d12 + bonus; show "sword": let r = 2d6; r + bonus"#,
            )
        } else {
            return Ok(());
        };
        let error = Error::invalid(message).at(&self.scanner.spaced().token());
        Err(error.for_example(example))
    }
}
