//! Operands: numbers, names, dice terms and other pools.

use super::names::is_keyword;
use super::parser::Parser;
use crate::ast::faces::Faces;
use crate::ast::{Dice, Kind, NodeId, Sides};
use crate::error::{Error, Result};

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Result<NodeId> {
        let start = self.start();
        let node = if let Some(count) = self.argument()? {
            self.counted(count, start)?
        } else if self.scanner.sees_die() {
            let count = self.add(Kind::Constant(1), start);
            self.dice(count, start)?
        } else if let Some(tally) = self.tally()? {
            self.add(Kind::Symbol(tally), start)
        } else if let Some(deck) = self.deck(start)? {
            deck
        } else if let Some(each) = self.each("[", "]")? {
            self.add(Kind::Each(each), start)
        } else if self.sees_case() {
            self.nested(|parser| parser.case(start))?
        } else if self.scanner.eat("[") {
            let parts = self.list("]")?;
            self.add(Kind::Union(parts), start)
        } else if self.scanner.eat("{") {
            self.totals(start)?
        } else if self.scanner.word().is_empty() || is_keyword(self.scanner.word()) {
            return Err(self.missing_operand());
        } else {
            self.name_or_call()?
        };
        let takes_modifiers = !matches!(self.tree[node].kind, Kind::Name(_) | Kind::Brackets(_))
            && self.tree[node].kind.is_pool();
        self.skip_label();
        if !takes_modifiers {
            return self.refuse_modifiers(node).map(|()| node);
        }
        let selected = self.selectors(node, start)?;
        let counted = self.successes(selected, start)?;
        self.skip_label();
        self.refuse_late_modifiers(node)?;
        Ok(counted)
    }

    /// What follows a number: dice, a repeat, or nothing.
    fn counted(&mut self, count: NodeId, start: usize) -> Result<NodeId> {
        if self.scanner.on_line().sees_die() {
            self.start();
            let count = self.tree.summed(count);
            return self.dice(count, start);
        }
        if !self.scanner.eat_spaced("#") {
            return Ok(count);
        }
        let count = self.tree.summed(count);
        self.start();
        let body = if self.scanner.sees("(") {
            self.number_argument()?
        } else {
            None
        };
        match body {
            Some(body) => Ok(self.add(Kind::Repeat { count, body }, start)),
            None => Err(self.expected("'(' after #").for_example("6#(4d6kh3)")),
        }
    }

    /// The rest of `{a,b}`.
    fn totals(&mut self, start: usize) -> Result<NodeId> {
        let entries = self.list("}")?;
        if let [lone] = entries[..] {
            let (span, entry) = (self.scanner.since(start), self.typed(lone));
            let mut error =
                Error::invalid("one entry in braces could mean its dice or its total").at(&span);
            if self.tree[lone].kind.is_pool() {
                error = error.fix(&span, format!("[{entry}]"), "for its dice");
                return Err(error.fix(&span, format!("[{entry}+0]"), "for its total"));
            }
            return Err(error.fix(&span, format!("[({entry})]"), "for its total"));
        }
        let totals = entries.into_iter().map(|entry| self.total(entry)).collect();
        Ok(self.add(Kind::Union(totals), start))
    }

    fn deck(&mut self, start: usize) -> Result<Option<NodeId>> {
        let mut ahead = self.scanner;
        if !(ahead.eat_keyword("deck") && ahead.eat_spaced("{")) {
            return Ok(None);
        }
        self.scanner = ahead;
        let (cards, is_tally) = self.faces(start)?;
        let deck = self.add(Kind::Deck(cards), start);
        self.tree.nodes[deck].is_tally = is_tally;
        Ok(Some(deck))
    }

    /// A dice term from its `d` on, up to any selectors.
    fn dice(&mut self, count: NodeId, start: usize) -> Result<NodeId> {
        self.scanner.eat("d");
        let (sides_start, mut is_tally) = (self.start(), false);
        let sides = if self.scanner.eat("%") {
            Sides::Numbered(self.add(Kind::Constant(100), sides_start))
        } else if self.scanner.eat("f") {
            Sides::Listed(Faces::between(-1, 1))
        } else if self.scanner.eat("{") {
            let faces;
            (faces, is_tally) = self.faces(sides_start)?;
            Sides::Listed(faces)
        } else {
            let sides = self
                .number_argument()?
                .ok_or_else(|| self.missing_operand())?;
            self.check_sides(count, sides, start)?;
            Sides::Numbered(sides)
        };
        let mut dice = Dice {
            count,
            sides,
            sides_end: self.scanner.place,
            reroll: None,
            explosion: None,
            floor: None,
            ceiling: None,
        };
        self.die_modifiers(&mut dice)?;
        let node = self.add(Kind::Dice(Box::new(dice)), start);
        self.tree.nodes[node].is_tally = is_tally;
        Ok(node)
    }

    fn check_sides(&self, count: NodeId, sides: NodeId, start: usize) -> Result<()> {
        let span = &self.tree[sides].span;
        if self.tree.constant(sides).is_some_and(|sides| sides < 1) {
            let error = Error::invalid("a die needs at least 1 side").at(span);
            return Err(error.fix(span, "6", "for six sides").fix(
                span,
                "{0..9}",
                "for faces from 0",
            ));
        }
        if !self.tree[sides].has_dice {
            return Ok(());
        }
        let (term, count) = (self.scanner.since(start), self.typed(count));
        let copies = if count.is_empty() { "1" } else { count };
        let error = Error::invalid("this could mean copies of a roll, or dice of a rolled size")
            .at(span)
            .fix(
                &term,
                format!("{copies}#{}", self.typed(sides)),
                "for copies",
            );
        Err(self.with_let(error, sides, "size", "for a rolled size"))
    }

    /// Passes a label such as `[fire]`. What could be a pool is no label.
    pub(super) fn skip_label(&mut self) {
        let mut ahead = self.scanner.on_line();
        if self.each_names.contains_key(&ahead.place) || !ahead.eat("[") {
            return;
        }
        ahead = ahead.spaced();
        let is_prose = ahead.peek().is_some_and(char::is_alphabetic) && !ahead.sees_die();
        let end = ahead.rest().find(['[', ']']).filter(|_| is_prose);
        if let Some(end) = end.filter(|&end| ahead.rest()[end..].starts_with(']')) {
            self.scanner.place = ahead.place + end + 1;
        }
    }
}
