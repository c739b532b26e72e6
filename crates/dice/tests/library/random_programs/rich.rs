//! Functions, symbols, decks and `for`, mixed with everything else.

use rand::RngExt;

use super::{Held, Maker};
use crate::program::{Dice, Program, SYMBOLS, Term};

/// The first parameter counts down, so that a function can call itself anywhere and still end.
#[derive(Clone)]
pub(super) struct Signature {
    later_parameters: Vec<Held>,
    result: Held,
    gives_pool: bool,
}

fn infix(operator: &'static str, left: Term, right: Term) -> Term {
    Term::Infix(operator, Box::new([left, right]))
}

pub(crate) fn rich_program(seed: u64) -> Program {
    program_of(Maker::new(seed))
}

pub(crate) fn playful_program(seed: u64) -> Program {
    program_of(Maker {
        is_playful: true,
        ..Maker::new(seed)
    })
}

fn program_of(mut maker: Maker) -> Program {
    let mut functions = maker.several(&[1, 1, 2], Maker::function);
    // A symbol can be counted only if the program writes it.
    functions.push((0, Term::Constant(SYMBOLS[0].1 + SYMBOLS[1].1)));
    // Several questions about a few small named rolls, which must stay the same rolls however they
    // are passed on.
    if maker.is_playful && maker.one_in(3) {
        let lets = maker.several(&[1, 2], Maker::small_binding);
        let term = |maker: &mut Maker| (maker.pick(&["+", "-"]), maker.question());
        return Program {
            functions,
            lets,
            body: Term::Sum(maker.several(&[2, 3], term)),
            given: None,
            depth: 1,
        };
    }
    let lets = maker.several(&[0, 1, 1, 2], |maker| {
        let held = maker.kind();
        let pool = maker.pool_of(held, 1);
        maker.names.push(held);
        pool
    });
    let (result, size) = (maker.kind(), maker.pick(&[1, 1, 2]));
    let call = maker.one_in(2).then(|| maker.apply(0, result)).flatten();
    Program {
        functions,
        lets,
        body: call.unwrap_or_else(|| maker.value_of(result, size)),
        given: maker.sometimes(8, |maker| maker.number(0)),
        depth: maker.pick(&[0, 1]),
    }
}

impl Maker {
    pub(super) fn kind(&mut self) -> Held {
        self.pick(&[Held::Numbers, Held::Numbers, Held::Tallies])
    }

    fn function(&mut self) -> (usize, Term) {
        let (later_parameters, result) = (self.several(&[0, 1, 1, 2], Self::kind), self.kind());
        self.names = [&[Held::Numbers], &later_parameters[..]].concat();
        let gives_pool = self.is_playful && self.one_in(3);
        let last = match gives_pool {
            true => self.pool_of(result, 0),
            false => self.value_of(result, 0),
        };
        self.functions.push(Signature {
            later_parameters,
            result,
            gives_pool,
        });
        self.is_in_function = true;
        let earlier = match self.one_in(2).then(|| self.call(0, result)).flatten() {
            Some(call) if gives_pool && self.one_in(2) => call,
            Some(call) if gives_pool => Term::Union(vec![self.pool_of(result, 0), call]),
            None if gives_pool => self.pool_of(result, 1),
            Some(call) if self.is_playful && result == Held::Numbers && self.one_in(2) => {
                let call = infix(self.pick(&["+", "-"]), call, self.small(&[0, 0, 1], 1));
                Term::Choice(self.pick(&["best", "worst"]), vec![self.number(0), call])
            }
            Some(call) if !self.is_playful && self.one_in(2) => call,
            Some(call) => infix("+", self.value_of(result, 0), call),
            None => self.value_of(result, 1),
        };
        self.is_in_function = false;
        let names = std::mem::take(&mut self.names).len();
        let is_last = infix("<=", Term::Name(names - 1), Term::Constant(0));
        (names, Term::If(Box::new([is_last, last, earlier])))
    }

    /// A call that is one number or one tally, even where a pool is wanted.
    pub(super) fn apply(&mut self, size: u32, result: Held) -> Option<Term> {
        Some(match self.call(size, result)? {
            call @ Term::Apply(function, _) if self.functions[function].gives_pool => {
                infix("+", call, Term::Constant(0))
            }
            call => call,
        })
    }

    /// A call that may give a pool.
    pub(super) fn call(&mut self, size: u32, result: Held) -> Option<Term> {
        let function = self.stream.random_range(0..self.functions.len().max(1));
        let signature = self
            .functions
            .get(function)
            .filter(|found| found.result == result)?
            .clone();
        let mut arguments = vec![match self.is_in_function {
            true => infix("-", Term::Name(self.names.len() - 1), Term::Constant(1)),
            false => Term::Constant(self.pick(&[0, 1, 1, 2])),
        }];
        for held in signature.later_parameters {
            arguments.push(self.pool_of(held, size));
        }
        Some(Term::Apply(function, arguments))
    }

    pub(super) fn faces(&mut self, held: Held) -> Vec<(i64, u64)> {
        let [(_, a), (_, b)] = SYMBOLS;
        let values = if held == Held::Tallies {
            [0, a, b, a + b, a + a]
        } else {
            [0, 1, 2, 3, -1]
        };
        self.several(&[2, 2, 3], |maker| {
            (maker.pick(&values), maker.pick(&[1, 1, 2]))
        })
    }

    pub(super) fn value_of(&mut self, held: Held, size: u32) -> Term {
        if held != Held::Tallies {
            return self.number(size);
        }
        let inner = size.saturating_sub(1);
        match self.stream.random_range(0..if size == 0 { 3 } else { 9 }) {
            0 => Term::Constant(self.pick(&[0, SYMBOLS[0].1, SYMBOLS[1].1])),
            1..=3 => infix("+", self.pool_of(held, size), Term::Constant(0)),
            4 => infix(
                self.pick(&["+", "-"]),
                self.value_of(held, inner),
                self.value_of(held, inner),
            ),
            5 => infix(
                "*",
                self.small(&[-1, 0, 2], size),
                self.value_of(held, inner),
            ),
            6 => Term::If(Box::new([
                self.number(inner),
                self.value_of(held, inner),
                self.value_of(held, inner),
            ])),
            _ => self
                .apply(inner, held)
                .unwrap_or_else(|| self.value_of(held, inner)),
        }
    }

    pub(super) fn pool_of(&mut self, held: Held, size: u32) -> Term {
        if held != Held::Tallies {
            return self.pool(size, false);
        }
        let (inner, usable) = (size.saturating_sub(1), self.usable(&[held]));
        if self.turns_playful(size) {
            return self.playful_pool(inner, held);
        }
        match self.stream.random_range(0..if size == 0 { 3 } else { 9 }) {
            0 | 1 if !usable.is_empty() => Term::Name(self.pick(&usable)),
            0..=2 => Term::Dice(Box::new(Dice {
                count: self.small(&[1, 2, 2, 0], size),
                sides: Err(self.faces(held)),
                reroll: None,
                explosion: None,
                clamp: None,
            })),
            3 => Term::Union(vec![self.pool_of(held, inner), self.pool_of(held, inner)]),
            4 => Term::Call(
                "cancel",
                vec![self.pool_of(held, inner), self.pool_of(held, inner)],
            ),
            5 => Term::Repeat(Box::new([
                self.small(&[1, 2], inner),
                self.value_of(held, inner),
            ])),
            _ => self.rich_pool(inner, held),
        }
    }

    /// Its parts have this size.
    pub(super) fn rich_pool(&mut self, size: u32, held: Held) -> Term {
        if self.one_in(3) {
            let cards = if self.one_in(2) {
                Term::Deck(self.faces(held))
            } else {
                self.pool_of(held, size)
            };
            return Term::Draw(Box::new([self.small(&[0, 1, 1, 2], size), cards]));
        }
        let member = self.kind();
        let pool = match self.stream.random_range(0..5) {
            0 if member == Held::Numbers => Term::Range(Box::new([
                self.small(&[1, 2], 1),
                self.small(&[1, 2, 3], 1),
            ])),
            1 => Term::Deck(self.faces(member)),
            _ => self.pool_of(member, size),
        };
        self.names.push(member);
        let filter = self.sometimes(2, |maker| Box::new(maker.number(size)));
        let body = self.value_of(held, size);
        self.names.pop();
        Term::Each(Box::new(pool), filter, Box::new(body))
    }

    /// Its parts have this size.
    pub(super) fn rich_number(&mut self, size: u32) -> Term {
        let tally = |maker: &mut Self| maker.value_of(Held::Tallies, size);
        match self.stream.random_range(0..8) {
            0 | 1 => Term::Field(Box::new(tally(self)), self.pick(&[0, 1])),
            2 => infix(
                self.pick(&["==", "!=", "and", "or"]),
                tally(self),
                tally(self),
            ),
            3 => Term::Call("largest_set", vec![self.pool_of(Held::Tallies, size)]),
            4 => infix("+", self.rich_pool(size, Held::Numbers), Term::Constant(0)),
            _ => self
                .apply(size, Held::Numbers)
                .unwrap_or_else(|| self.number(size)),
        }
    }
}
