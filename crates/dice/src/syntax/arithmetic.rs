//! The operators, from the loosest to the tightest.

use super::parser::Parser;
use super::scanner::Scanner;
use crate::ast::operator::{Operator, Rounding, Unary};
use crate::ast::{Kind, NodeId};
use crate::error::{Error, Result};

impl Parser<'_> {
    /// Operands with operators between them. A lone operand stays what it is, so it can be a pool.
    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Result<NodeId>,
        operator: fn(&mut Scanner) -> Option<Operator>,
    ) -> Result<NodeId> {
        let start = self.start();
        let first = operand(self)?;
        let mut rest = Vec::new();
        loop {
            let mut ahead = self.scanner.spaced();
            let Some(operator) = operator(&mut ahead) else {
                break;
            };
            self.scanner = ahead;
            let next = operand(self)?;
            rest.push((operator, self.tree.summed(next)));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let first = self.tree.summed(first);
        Ok(self.add(Kind::Chain(first, rest), start))
    }

    pub(super) fn disjunction(&mut self) -> Result<NodeId> {
        self.chain(Self::conjunction, |scanner| {
            scanner.eat_keyword("or").then_some(Operator::Or)
        })
    }

    fn conjunction(&mut self) -> Result<NodeId> {
        self.chain(Self::negation, |scanner| {
            scanner.eat_keyword("and").then_some(Operator::And)
        })
    }

    fn negation(&mut self) -> Result<NodeId> {
        let start = self.start();
        if self.scanner.eat_keyword("not") {
            let operand = self.nested(Self::negation)?;
            let operand = self.tree.summed(operand);
            return Ok(self.add(Kind::Unary(Unary::Not, operand), start));
        }
        let starts_block = start == self.block_start;
        let left = self.sum()?;
        let mut ahead = self.scanner.spaced();
        let Some(relation) = ahead.comparison() else {
            return Ok(left);
        };
        self.scanner = ahead;
        let right = self.sum()?;
        if self.scanner.spaced().comparison().is_some() {
            return Err(self.chained_comparison(start, right, starts_block));
        }
        let (left, right) = (self.tree.summed(left), self.tree.summed(right));
        Ok(self.add(
            Kind::Chain(left, vec![(Operator::Compare(relation), right)]),
            start,
        ))
    }

    /// `3 < d6 < 5`, which begins at `start` and has been read as far as its `middle`.
    fn chained_comparison(&mut self, start: usize, middle: NodeId, starts_block: bool) -> Error {
        let (text, span) = (self.scanner.text, self.tree[middle].span.clone());
        let second = self.start();
        self.scanner.comparison();
        let error = Error::invalid("comparisons do not chain")
            .at(&self.scanner.since(second))
            .for_example("let roll = d6; 1 < roll and roll < 5");
        if self.sum().is_err() {
            return error;
        }
        let (before, typed) = (&text[start..span.start], self.typed(middle));
        let after = &text[span.end..self.scanner.place];
        let both = |name: &str| format!("{before}{name} and {name}{after}");
        let mut mend = match self.tree[self.tree.unsummed(middle)].kind {
            Kind::Name(_) | Kind::Constant(_) => both(typed),
            _ => {
                let name = super::free_name(text, "roll");
                format!("let {name} = {typed}; {}", both(&name))
            }
        };
        if !starts_block {
            mend = format!("({mend})");
        }
        error.fix(&self.scanner.since(start), mend, "to make both tests")
    }

    pub(super) fn sum(&mut self) -> Result<NodeId> {
        self.chain(Self::product, |scanner| {
            scanner.eat_one_of(&[("+", Operator::Add), ("-", Operator::Subtract)])
        })
    }

    fn product(&mut self) -> Result<NodeId> {
        self.chain(Self::signed, |scanner| {
            scanner.eat_one_of(&[
                ("*", Operator::Multiply),
                ("/", Operator::Divide(Rounding::Down)),
                ("%", Operator::Remainder),
            ])
        })
    }

    fn signed(&mut self) -> Result<NodeId> {
        let start = self.start();
        let Some(is_negative) = self.scanner.eat_one_of(&[("-", true), ("+", false)]) else {
            return self.field();
        };
        let operand = self.nested(Self::signed)?;
        let operand = self.tree.summed(operand);
        Ok(match self.tree.constant(operand) {
            _ if !is_negative => operand,
            Some(value) => self.add(Kind::Constant(-value), start),
            None => self.add(Kind::Unary(Unary::Negate, operand), start),
        })
    }
}
