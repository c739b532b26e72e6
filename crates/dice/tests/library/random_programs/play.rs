//! Choices, subsets, tables, deals and pools that are passed on, mixed with everything else.

use rand::RngExt;

use super::{Held, Maker};
use crate::program::{SYMBOLS, Term};

impl Maker {
    pub(super) fn turns_playful(&mut self, size: u32) -> bool {
        self.is_playful && size > 0 && self.may_roll && self.one_in(2)
    }

    /// Its parts have this size.
    pub(super) fn playful_number(&mut self, size: u32) -> Term {
        let (aim, held) = (self.pick(&["best", "worst"]), self.kind());
        match self.stream.random_range(0..9) {
            0..=2 => Term::Choice(aim, self.several(&[2, 2, 3], |maker| maker.option(size))),
            3 | 4 => {
                let (pool, member) = self.options(size);
                self.names.push(member);
                // A filter that rolled dice would be refused.
                let filter = self.sometimes(4, |maker| Box::new(maker.setting(&[0, 1, 1, 1], 1)));
                let body = self.option(size);
                self.names.pop();
                Term::Pick(aim, Box::new(pool), filter, Box::new(body))
            }
            5 => {
                let pool = match held {
                    Held::Tallies => self.pool_of(held, size),
                    _ => self.pool(size, true),
                };
                Term::Call("size", vec![pool])
            }
            6 => self.table(size, |maker| maker.number(size)),
            7 => self.deal(size, |maker| maker.number(size)),
            _ => {
                let pool = self.playful_pool(size, Held::Numbers);
                Term::Infix("+", Box::new([pool, Term::Constant(0)]))
            }
        }
    }

    /// A small question, mostly about a pool that is passed on, alone or beside other dice.
    pub(super) fn question(&mut self) -> Term {
        if self.one_in(3) {
            return self.number(0);
        }
        let mut parts = vec![self.playful_pool(0, Held::Numbers)];
        parts.extend(self.sometimes(3, |maker| maker.pool(0, false)));
        let measure = self.pick(&["largest_set", "set_face", "longest_run"]);
        Term::Call(measure, vec![Term::Union(parts)])
    }

    /// Often a known value or a call, since those are what real choices are between.
    fn option(&mut self, size: u32) -> Term {
        let known = self.usable(&[Held::Numbers, Held::Chains]);
        match self.stream.random_range(0..4) {
            0 if !known.is_empty() => {
                let name = Term::Name(self.pick(&known));
                Term::Infix("+", Box::new([name, self.small(&[0, 0, 1], 1)]))
            }
            1 => (self.apply(0, Held::Numbers)).unwrap_or_else(|| self.number(size)),
            _ => self.number(size),
        }
    }

    /// What a choice's `for` goes through, and what its name holds.
    fn options(&mut self, size: u32) -> (Term, Held) {
        let held = self.kind();
        match self.stream.random_range(0..4) {
            0 => {
                let ends = [self.small(&[0, 1], 1), self.small(&[1, 2, 3], 1)];
                (Term::Range(Box::new(ends)), Held::Numbers)
            }
            1 => (self.pool_of(held, size), held),
            _ => (self.subsets(size, held), held),
        }
    }

    fn subsets(&mut self, size: u32, held: Held) -> Term {
        let pool = Box::new(self.pool_of(held, size));
        let count = self.sometimes(2, |maker| Box::new(maker.small(&[0, 1, 1, 2], 1)));
        Term::Subsets(pool, count)
    }

    /// Its parts have this size.
    pub(super) fn playful_pool(&mut self, size: u32, held: Held) -> Term {
        let pool = |maker: &mut Self| maker.pool_of(held, size);
        match self.stream.random_range(0..9) {
            0 => Term::If(Box::new([self.number(size), pool(self), pool(self)])),
            1 => Term::If(Box::new([self.small(&[0, 1], 1), pool(self), pool(self)])),
            2 => {
                let parts = Box::new([self.binding(size), pool(self)]);
                self.names.pop();
                Term::Let(parts)
            }
            3 => Term::Brackets(Box::new(pool(self))),
            4 => self.table(size, pool),
            5 => self.deal(size, pool),
            6 => {
                let member = self.kind();
                let subsets = self.subsets(size, member);
                self.names.push(member);
                let filter = self.sometimes(3, |maker| Box::new(maker.number(0)));
                let body = self.value_of(held, 0);
                self.names.pop();
                Term::Each(Box::new(subsets), filter, Box::new(body))
            }
            _ => self.call(size, held).unwrap_or_else(|| pool(self)),
        }
    }

    /// Most tables end in `else`, and the others may miss a value that can occur.
    fn table(&mut self, size: u32, mut result: impl FnMut(&mut Self) -> Term) -> Term {
        let (held, [(_, a), (_, b)]) = (self.kind(), SYMBOLS);
        let mut arms = match held {
            Held::Tallies => vec![a..=a, b..=b],
            _ => self.pick(&[
                vec![i64::MIN..=1],
                vec![1..=1, 2..=3],
                vec![3..=i64::MAX, -1..=0, 2..=2],
            ]),
        };
        arms.extend((!self.one_in(8)).then_some(i64::MIN..=i64::MAX));
        let value = Box::new(self.value_of(held, size));
        let arms = arms.into_iter().map(|values| (values, result(self)));
        Term::Case(value, arms.collect())
    }

    fn deal(&mut self, size: u32, body: impl FnOnce(&mut Self) -> Term) -> Term {
        let (count, held) = (self.small(&[0, 1, 1, 2], size), self.kind());
        let cards = match self.one_in(3) {
            true => self.pool_of(held, size),
            false => Term::Deck(self.faces(held)),
        };
        self.names.extend([held, held]);
        let body = body(self);
        self.names.truncate(self.names.len() - 2);
        Term::Deal(Box::new([count, cards, body]))
    }
}
