//! Text to [`Code`], in one pass.
//!
//! ```text
//! statement  = "output" expression ["named" TEXT] | NAME ":" expression | "result" ":" expression
//!            | "if" expression block {"else" "if" expression block} ["else" block]
//!            | "loop" NAME "over" expression block | "set" TEXT "to" (expression | TEXT)
//!            | "function" ":" {WORD | NAME [":" ("n" | "s" | "d" | "?")]} block
//! block      = "{" {statement} "}"
//! expression = operand {OPERATOR operand}
//! operand    = ("d" | "#" | "-" | "+" | "!") operand | NUMBER | NAME | "(" expression ")"
//!            | "{" [item {"," item}] "}" | "[" {WORD | expression} "]"
//! item       = expression [".." expression] [":" expression]
//! ```

mod expressions;
mod likeness;
mod mistakes;
mod statements;
mod tokens;

use heptad_common::text::grouped;
use rustc_hash::FxHashMap;

pub(crate) use self::likeness::{Likeness, likeness};
use self::tokens::{Token, tokens};
use super::code::{Code, Function, Global, Place, Step};
use crate::error::{Cause, Error, Result, Span};

const MAX_BYTES: usize = 2_000_000;
/// Brackets and blocks are read by recursion, which must fit the stack of a browser.
const MAX_NESTING: usize = 200;

pub(super) fn program(text: &str) -> Result<Code> {
    let mut compiler = Compiler::new(text)?;
    while compiler.peek() != Token::End {
        compiler.statement()?;
    }
    Ok(compiler.finish())
}

pub(super) fn expression(text: &str) -> Result<Code> {
    let mut compiler = Compiler::new(text)?;
    let (value, span) = compiler.spanned()?;
    if compiler.peek() != Token::End {
        return Err(compiler.unexpected("the end"));
    }
    compiler.emit(Step::Output(value, None), span);
    Ok(compiler.finish())
}

struct Compiler<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    /// The next token.
    position: usize,
    nesting: usize,
    code: Code,
    variables: FxHashMap<&'a str, usize>,
    numbers: FxHashMap<i64, usize>,
    signatures: FxHashMap<String, usize>,
    /// The function whose body is being read.
    function: Option<Function>,
    /// For each variable, the writes that are sure to have happened here in that body, and all
    /// those writes in order, so that the end of a block can take its own back.
    sure_writes: FxHashMap<usize, usize>,
    written: Vec<usize>,
    /// The temporaries that hold something.
    in_use: usize,
}

impl<'a> Compiler<'a> {
    fn new(text: &'a str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            let message = format!(
                "the program is longer than {} bytes, the limit",
                grouped(MAX_BYTES)
            );
            return Err(Error::new(Cause::TooLarge, message));
        }
        Ok(Self {
            text,
            tokens: tokens(text),
            position: 0,
            nesting: 0,
            code: Code::default(),
            variables: FxHashMap::default(),
            numbers: FxHashMap::default(),
            signatures: FxHashMap::default(),
            function: None,
            sure_writes: FxHashMap::default(),
            written: Vec::new(),
            in_use: 0,
        })
    }

    fn finish(mut self) -> Code {
        self.emit(Step::End, self.span());
        self.code
    }

    fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    /// The token so many places after the next one, or before it.
    fn peek_at(&self, offset: isize) -> Token<'a> {
        let token = self.tokens.get(self.position.wrapping_add_signed(offset));
        token.map_or(Token::End, |(token, _)| *token)
    }

    /// The next token's place.
    fn span(&self) -> Span {
        self.tokens[self.position].1.clone()
    }

    /// The text from `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Span {
        start..self.tokens[self.position - 1].1.end
    }

    fn take(&mut self, token: Token) -> bool {
        let is_next = self.peek() == token;
        self.position += usize::from(is_next);
        is_next
    }

    /// Takes a word or a sign that must come.
    fn expect(&mut self, spelling: &str) -> Result<()> {
        match self.take(Token::Word(spelling)) || self.take(Token::Sign(spelling)) {
            true => Ok(()),
            false => Err(self.missing(spelling)),
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep, the limit");
            let error = Error::new(Cause::TooLarge, message).at(&self.span());
            return Err(error.example("PART: d6 + 1 output 2 * PART", "to name a part"));
        }
        self.nesting += 1;
        let value = read(self)?;
        self.nesting -= 1;
        Ok(value)
    }

    /// Adds a step, and returns its number.
    fn emit(&mut self, step: Step, span: Span) -> usize {
        self.code.steps.push(step);
        self.code.spans.push(span);
        self.code.steps.len() - 1
    }

    /// Points an earlier jump at the next step.
    fn land(&mut self, jump: usize) {
        let here = self.code.steps.len() as u32;
        if let Step::Jump(target) | Step::JumpUnless(_, target) = &mut self.code.steps[jump] {
            *target = here;
        }
    }

    /// Frees the temporaries from `first` on, and takes that one.
    fn temporary(&mut self, first: usize) -> Place {
        self.in_use = first + 1;
        let most = match &mut self.function {
            Some(function) => &mut function.temporaries,
            None => &mut self.code.temporaries,
        };
        *most = self.in_use.max(*most);
        Place::temporary(first)
    }

    fn number(&mut self, number: i64) -> Place {
        let new = || push(&mut self.code.globals, Global::Number(number));
        Place::global(*self.numbers.entry(number).or_insert_with(new))
    }

    fn slot(&mut self, name: &'a str) -> usize {
        let new = || push(&mut self.code.globals, Global::Variable(name.to_owned()));
        *self.variables.entry(name).or_insert_with(new)
    }

    fn signature(&mut self, parts: &[&str]) -> usize {
        let new = |text: &String| push(&mut self.code.signatures, text.clone());
        *self
            .signatures
            .entry(parts.join(" "))
            .or_insert_with_key(new)
    }

    fn read_variable(&mut self, name: &'a str, span: Span) -> Place {
        let slot = self.slot(name);
        if let (Some(function), None | Some(0)) = (&mut self.function, self.sure_writes.get(&slot))
        {
            function.reads.push(slot);
        }
        self.code.mentions.push((Place::global(slot), span));
        Place::global(slot)
    }

    fn write_variable(&mut self, name: &'a str) -> Place {
        let slot = self.slot(name);
        if let Some(function) = &mut self.function {
            function.writes.push(slot);
            *self.sure_writes.entry(slot).or_default() += 1;
            self.written.push(slot);
        }
        Place::global(slot)
    }

    /// Takes back the writes after the first `count`, at the end of a block that may not run.
    fn doubt_writes(&mut self, count: usize) {
        for slot in self.written.drain(count..) {
            *self.sure_writes.entry(slot).or_default() -= 1;
        }
    }
}

/// Adds an item, and returns its place.
fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
