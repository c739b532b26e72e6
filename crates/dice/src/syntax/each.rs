//! `body for name in pool if filter`: each member of a pool, or each option of a choice.

use rustc_hash::FxHashMap;

use super::names::is_keyword;
use super::parser::Parser;
use super::scanner::Scanner;
use crate::ast::{Each, Kind, NodeId, Takes};
use crate::error::{Error, Result};

pub(super) const SUBSETS_EXAMPLE: &str = "[s == 7 for s in subsets(4d6, 2)] > 0";

/// For each bracket that holds a `for`, where its name stands. The body uses the name before the
/// text introduces it, so the parser has to know beforehand.
pub(super) fn find_names(text: &str) -> FxHashMap<usize, usize> {
    let (mut scanner, mut open, mut names) =
        (Scanner { text, place: 0 }, Vec::new(), FxHashMap::default());
    while let Some(next) = scanner.peek() {
        match (next, open.last()) {
            ('[' | '(', _) => open.push(scanner.place),
            (']' | ')', _) => drop(open.pop()),
            ('f', Some(&bracket)) => {
                if let Some(place) = name_after_for(scanner) {
                    names.entry(bracket).or_insert(place);
                }
            }
            _ => {}
        }
        scanner.skip_piece();
    }
    names
}

fn name_after_for(mut scanner: Scanner) -> Option<usize> {
    let name = scanner.eat_keyword("for").then(|| scanner.spaced())?;
    scanner.place = name.place + name.word().len();
    (!is_keyword(name.word()) && scanner.eat_keyword("in")).then_some(name.place)
}

impl Parser<'_> {
    /// Reads from the bracket that comes next to its `closer`, if it holds a `for`.
    pub(super) fn each(&mut self, opener: &str, closer: &str) -> Result<Option<Each>> {
        match self.each_names.get(&self.scanner.place) {
            Some(&name) if self.scanner.eat(opener) => self
                .nested(|parser| parser.rest_of_each(name, closer))
                .map(Some),
            _ => Ok(None),
        }
    }

    fn rest_of_each(&mut self, name_place: usize, closer: &str) -> Result<Each> {
        let body_start = std::mem::replace(&mut self.scanner.place, name_place);
        let name = self.new_name()?;
        let name_end = std::mem::replace(&mut self.scanner.place, body_start);
        let slot = self.tree.new_slot(name);
        let in_scope = |parser: &mut Self| {
            parser.scope.push(slot);
            let number = parser.number();
            parser.scope.pop();
            number
        };
        let body = in_scope(self)?;
        let mut ahead = self.scanner;
        if !ahead.eat_keyword("for") || ahead.spaced().place != name_place {
            return Err(self
                .expected("'for'")
                .for_example("[x for x in 4d6 if x > 2]"));
        }
        self.scanner.place = name_end;
        self.scanner.eat_keyword("in");
        let (pool, takes) = self.values_of_name()?;
        let filter = self
            .scanner
            .eat_keyword("if")
            .then(|| in_scope(self))
            .transpose()?;
        self.close(closer)?;
        Ok(Each {
            slot,
            pool,
            takes,
            filter,
            body,
        })
    }

    /// What follows `in`: a pool, a range, or the subsets of a pool.
    fn values_of_name(&mut self) -> Result<(NodeId, Takes)> {
        let (start, mut ahead) = (self.start(), self.scanner);
        if ahead.eat_keyword("subsets") && ahead.eat_spaced("(") && !self.is_defined("subsets") {
            self.scanner = ahead;
            return match self.list(")")?[..] {
                [pool] => Ok((pool, Takes::Subsets)),
                [pool, size] => Ok((pool, Takes::SubsetsOf(self.tree.summed(size)))),
                _ => Err(Error::invalid("subsets takes a pool, and perhaps a size")
                    .at(&self.scanner.since(start))
                    .for_example(SUBSETS_EXAMPLE)),
            };
        }
        let mut pool = self.sum()?;
        if self.scanner.eat_spaced("..") {
            let highest = self.sum()?;
            let ends = Kind::Range(self.tree.summed(pool), self.tree.summed(highest));
            pool = self.add(ends, start);
        }
        Ok((pool, Takes::Members))
    }
}
