//! `[body for name in pool if filter]`.

use rustc_hash::FxHashMap;

use super::names::is_keyword;
use super::parser::Parser;
use super::scanner::Scanner;
use crate::ast::{Each, Kind, NodeId, Takes};
use crate::error::Result;

/// For each `[` that opens such a pool, where its name stands. The body uses the name before the
/// text introduces it, so the parser has to know beforehand.
pub(super) fn find_names(text: &str) -> FxHashMap<usize, usize> {
    let (mut scanner, mut open, mut names) =
        (Scanner { text, place: 0 }, Vec::new(), FxHashMap::default());
    while let Some(next) = scanner.peek() {
        match (next, open.last()) {
            ('[', _) => open.push(scanner.place),
            (']', _) => drop(open.pop()),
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
    /// The rest of the pool whose `[` is at `start`, and whose name is at `name_place`.
    pub(super) fn each(&mut self, start: usize, name_place: usize) -> Result<NodeId> {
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
                .example("[x for x in 4d6 if x > 2]", "for example"));
        }
        self.scanner.place = name_end;
        self.scanner.eat_keyword("in");
        let (pool_start, mut pool) = (self.start(), self.sum()?);
        if self.scanner.eat_spaced("..") {
            let highest = self.sum()?;
            let ends = Kind::Range(self.tree.summed(pool), self.tree.summed(highest));
            pool = self.add(ends, pool_start);
        }
        let filter = self
            .scanner
            .eat_keyword("if")
            .then(|| in_scope(self))
            .transpose()?;
        self.close("]")?;
        Ok(self.add(
            Kind::Each(Each {
                slot,
                pool,
                takes: Takes::Members,
                filter,
                body,
            }),
            start,
        ))
    }
}
