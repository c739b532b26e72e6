//! Expressions. Each yields the register that holds its value.
//!
//! A variable is read by the step that uses it, and not where it is written in the text. That is
//! sound because no expression changes a variable: a call's writes vanish on return.

use super::tokens::Token;
use super::{Compiler, push};
use crate::anydice::code::{Binary, Global, Item, Place, Step, Unary};
use crate::ast::operator::Relation;
use crate::error::{Cause, Error, Result, Span};

#[derive(Clone, Copy)]
enum Infix {
    Dice,
    At,
    Binary(Binary),
}

/// An operator, and how tightly it binds. All associate left.
fn infix(token: Token) -> Option<(Infix, u8)> {
    let compare = |relation| (Binary::Compare(relation), 2);
    let (operator, level) = match token {
        Token::Word("d") => return Some((Infix::Dice, 7)),
        Token::Sign("@") => return Some((Infix::At, 6)),
        Token::Sign("^") => (Binary::Power, 5),
        Token::Sign("*") => (Binary::Multiply, 4),
        Token::Sign("/") => (Binary::Divide, 4),
        Token::Sign("+") => (Binary::Add, 3),
        Token::Sign("-") => (Binary::Subtract, 3),
        Token::Sign("<") => compare(Relation::Less),
        Token::Sign("<=") => compare(Relation::AtMost),
        Token::Sign("=") => compare(Relation::Equal),
        Token::Sign("!=") => compare(Relation::Unequal),
        Token::Sign(">=") => compare(Relation::AtLeast),
        Token::Sign(">") => compare(Relation::Greater),
        Token::Sign("&") => (Binary::And, 1),
        Token::Sign("|") => (Binary::Or, 1),
        _ => return None,
    };
    Some((Infix::Binary(operator), level))
}

impl Compiler<'_> {
    /// An expression, with its place in the text.
    pub(super) fn spanned(&mut self) -> Result<(Place, Span)> {
        let start = self.span().start;
        Ok((self.expression()?, self.since(start)))
    }

    fn expression(&mut self) -> Result<Place> {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, floor: u8) -> Result<Place> {
        let (start, first_free) = (self.span().start, self.in_use);
        let mut left = self.nested(Self::operand)?;
        while let Some((operator, level)) = infix(self.peek()).filter(|(_, level)| *level > floor) {
            self.position += 1;
            let operands = [left, self.nested(|this| this.tighter_than(level))?];
            left = self.temporary(first_free);
            let step = match operator {
                Infix::Dice => Step::Dice(left, operands),
                Infix::At => Step::At(left, operands),
                Infix::Binary(operator) => Step::Binary(left, operator, operands),
            };
            self.emit(step, self.since(start));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Place> {
        let (token, span, first_free) = (self.peek(), self.span(), self.in_use);
        self.position += 1;
        match token {
            Token::Number(digits) => Ok(self.number(digits.parse().map_err(|_| too_long(&span))?)),
            Token::Name(name) => Ok(self.read_variable(name, span)),
            Token::Sign("(") => {
                let inner = self.expression()?;
                self.close(")", &span)?;
                Ok(inner)
            }
            Token::Sign("{") => self.sequence(&span),
            Token::Sign("[") => self.call(&span),
            Token::Sign("+") => self.nested(Self::operand),
            Token::Word("d") | Token::Sign("-" | "!" | "#") => {
                let inner = self.nested(Self::operand)?;
                if let (Token::Sign("-"), Some(&Global::Number(number))) =
                    (token, self.global(inner))
                {
                    return Ok(self.number(-number));
                }
                let to = self.temporary(first_free);
                let step = match token {
                    Token::Sign("-") => Step::Unary(to, Unary::Negate, inner),
                    Token::Sign("!") => Step::Unary(to, Unary::Not, inner),
                    Token::Sign("#") => Step::Unary(to, Unary::Size, inner),
                    _ => Step::Dice(to, [self.number(1), inner]),
                };
                self.emit(step, self.since(span.start));
                Ok(to)
            }
            _ => {
                self.position -= 1;
                Err(self.no_operand())
            }
        }
    }

    fn global(&self, place: Place) -> Option<&Global> {
        (!place.is_temporary()).then(|| &self.code.globals[place.index(0)])
    }

    fn sequence(&mut self, opening: &Span) -> Result<Place> {
        let (mut items, first_free) = (Vec::new(), self.in_use);
        let mut has_more = self.peek() != Token::Sign("}");
        while has_more {
            let first = self.expression()?;
            let mut after = |sign| {
                self.take(Token::Sign(sign))
                    .then(|| self.expression())
                    .transpose()
            };
            let (last, repeats) = (after("..")?, after(":")?);
            items.push(Item {
                first,
                last,
                repeats,
            });
            has_more = self.take(Token::Sign(","));
        }
        self.close("}", opening)?;
        let mut places = items
            .iter()
            .flat_map(|item| [Some(item.first), item.last, item.repeats])
            .flatten();
        let (to, step): (_, fn(_, _) -> _) = match places.all(|place| {
            matches!(
                self.global(place),
                Some(Global::Number(_) | Global::Sequence)
            )
        }) {
            true => (
                Place::global(push(&mut self.code.globals, Global::Sequence)),
                Step::ConstantSequence,
            ),
            false => (self.temporary(first_free), Step::Sequence),
        };
        self.emit(step(to, items.into()), self.since(opening.start));
        Ok(to)
    }

    fn call(&mut self, opening: &Span) -> Result<Place> {
        let (mut parts, mut arguments, first_free) = (Vec::new(), Vec::new(), self.in_use);
        loop {
            match self.peek() {
                Token::Word(word) if word != "d" => {
                    parts.push(word);
                    self.position += 1;
                }
                token if starts_operand(token) => {
                    parts.push("_");
                    arguments.push(self.expression()?);
                }
                _ => break,
            }
        }
        self.close("]", opening)?;
        let (signature, to) = (self.signature(&parts), self.temporary(first_free));
        if let Some(function) = &mut self.function {
            function.calls.push(signature);
        }
        self.emit(
            Step::Call(to, signature as u32, arguments.into()),
            self.since(opening.start),
        );
        Ok(to)
    }
}

pub(super) fn starts_operand(token: Token) -> bool {
    matches!(
        token,
        Token::Number(_)
            | Token::Name(_)
            | Token::Word("d")
            | Token::Sign("(" | "{" | "[" | "+" | "-" | "!" | "#")
    )
}

fn too_long(span: &Span) -> Error {
    let error = Error::new(Cause::Overflow, "this number does not fit in 64 bits").at(span);
    error.fix(span, "1000000000", "for a size that fits")
}
