//! The parser's state, and the outer rules of an expression: `let`, `if`, brackets and lists.

use rustc_hash::FxHashMap;

use super::each::find_names;
use super::names::Globals;
use super::scanner::Scanner;
use crate::ast::measure::Measure;
use crate::ast::value::{Interner, Symbol};
use crate::ast::{Kind, NodeId, Slot, Tree};
use crate::error::{Cause, Error, Result, Span};

/// Everything that works on the tree recurses, so this keeps it within a thread's usual stack.
const MAX_NESTING: usize = 150;
/// More notes than this would bury the answer.
const MAX_NOTES: usize = 5;
pub(super) const LET_EXAMPLE: &str = "let roll = d6; roll + roll";

#[derive(Default)]
pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) tree: Tree,
    /// The slots whose names can be used here besides the swept ones, outermost first.
    pub(super) scope: Vec<Slot>,
    pub(super) globals: Globals,
    pub(super) is_in_function: bool,
    /// Where the result or the function's body starts.
    pub(super) statement_start: usize,
    /// The nearest place before this one where a `let` can stand.
    pub(super) block_start: usize,
    /// Where the name stands for each bracket that holds a `for`.
    pub(super) each_names: FxHashMap<usize, usize>,
    /// In lower case.
    pub(super) symbols: Interner<String>,
    /// Each symbol that stands after a dot.
    pub(super) counted_symbols: Vec<(Symbol, Span)>,
    pub(super) notes: Vec<String>,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            scanner: Scanner { text, place: 0 },
            each_names: find_names(text),
            globals: Globals::new(text),
            ..Self::default()
        }
    }

    /// The tree and the notes, once all the text is read.
    pub(super) fn finish(self) -> Result<(Tree, Vec<String>)> {
        self.check_symbols().map(|()| (self.tree, self.notes))
    }

    /// Adds a node that reaches from `start` to here.
    pub(super) fn add(&mut self, kind: Kind, start: usize) -> NodeId {
        self.tree.add(kind, self.scanner.since(start))
    }

    /// Skips spaces, and returns the place after them.
    pub(super) fn start(&mut self) -> usize {
        self.scanner = self.scanner.spaced();
        self.scanner.place
    }

    pub(super) fn typed(&self, node: NodeId) -> &'a str {
        &self.scanner.text[self.tree[node].span.clone()]
    }

    pub(super) fn note(&mut self, note: String) {
        if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Runs a rule one level deeper.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            let message =
                format!("brackets, signs, let and if nest more than {MAX_NESTING} deep, the limit");
            let error = Error::new(Cause::TooLarge, message).at(&self.scanner.spaced().token());
            return Err(error.example("d6 + d8 + d10", "a flat expression can be any length"));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Any `let`s, then a value. Only the whole program may end in `given`.
    pub(super) fn block(&mut self, is_program: bool) -> Result<NodeId> {
        let start = self.start();
        self.block_start = start;
        if self.scanner.eat_keyword("let") {
            return self.nested(|parser| parser.binding(start, is_program));
        }
        if !is_program {
            return self.expression();
        }
        let body = self.number()?;
        if !self.scanner.eat_keyword("given") {
            return Ok(body);
        }
        let condition = self.number()?;
        Ok(self.add(Kind::Given { condition, body }, start))
    }

    /// A block within another.
    pub(super) fn inner_block(&mut self) -> Result<NodeId> {
        let outer_start = self.block_start;
        let inner = self.nested(|parser| parser.block(false))?;
        self.block_start = outer_start;
        Ok(inner)
    }

    fn binding(&mut self, start: usize, is_program: bool) -> Result<NodeId> {
        let name = self.new_name()?;
        let rest = self
            .scanner
            .eat_spaced(",")
            .then(|| self.new_name())
            .transpose()?;
        self.require("=", "'=' after the name", LET_EXAMPLE)?;
        let value = self.expression()?;
        let drawn = rest
            .as_ref()
            .map(|rest| self.dealt(value, *rest == name))
            .transpose()?;
        if !self.scanner.eat_spaced(";") {
            return Err(self.unended("let", LET_EXAMPLE));
        }
        let (outer, slot) = (self.scope.len(), self.tree.new_slot(name));
        let rest = rest.map(|rest| self.tree.new_slot(rest));
        self.scope.extend([slot].into_iter().chain(rest));
        if is_program {
            self.refuse_late_statement()?;
        }
        let body = self.block(is_program)?;
        self.scope.truncate(outer);
        let kind = match rest.zip(drawn) {
            Some((rest, (count, pool))) => Kind::Deal {
                hand: slot,
                rest,
                count,
                pool,
                draw: self.tree[value].span.clone(),
                body,
            },
            None => Kind::Let { slot, value, body },
        };
        Ok(self.add(kind, start))
    }

    /// Takes apart the draw that a `let` with two names has just read, into its count and pool.
    fn dealt(&mut self, value: NodeId, are_alike: bool) -> Result<(NodeId, NodeId)> {
        let message = match self.tree[value].kind {
            Kind::Draw { .. } if are_alike => "the draw and what it leaves need different names",
            Kind::Draw { count, pool } => {
                self.tree.nodes.truncate(value);
                return Ok((count, pool));
            }
            _ => "only a draw gives two values: the hand, and what is left",
        };
        let example = "let hand, rest = draw(1, deck{1..13:4}); hand == draw(1, rest)";
        Err(Error::invalid(message)
            .at(&self.tree[value].span)
            .for_example(example))
    }

    /// A number or a pool.
    pub(super) fn expression(&mut self) -> Result<NodeId> {
        let start = self.start();
        if !self.scanner.eat_keyword("if") {
            return self.disjunction();
        }
        self.nested(|parser| {
            let condition = parser.number()?;
            let then = parser.branch("then")?;
            let otherwise = parser.branch("else")?;
            Ok(parser.add(
                Kind::If {
                    condition,
                    then,
                    otherwise,
                },
                start,
            ))
        })
    }

    fn branch(&mut self, keyword: &str) -> Result<NodeId> {
        if self.scanner.eat_keyword(keyword) {
            return self.expression();
        }
        let end = self.scanner.place..self.scanner.place;
        let error = self.expected(&format!("'{keyword}'"));
        Err(match keyword {
            "else" if matches!(self.scanner.spaced().peek(), None | Some(')' | ';')) => {
                error.fix(&end, " else 0", "for 0 in the other cases")
            }
            _ => error.for_example("if d20 >= 11 then 2d6 else 0"),
        })
    }

    pub(super) fn number(&mut self) -> Result<NodeId> {
        let node = self.expression()?;
        Ok(self.tree.summed(node))
    }

    /// A whole number or round brackets, if one of them comes next.
    pub(super) fn argument(&mut self) -> Result<Option<NodeId>> {
        let start = self.scanner.place;
        if let Some(value) = self.scanner.integer()? {
            return Ok(Some(self.add(Kind::Constant(value), start)));
        }
        if !self.scanner.eat("(") {
            return Ok(None);
        }
        let inner = self.inner_block()?;
        self.close(")")?;
        if self.tree[inner].kind.is_pool() {
            return Ok(Some(self.add(Kind::Brackets(inner), start)));
        }
        self.tree.nodes[inner].span = self.scanner.since(start);
        Ok(Some(inner))
    }

    /// The same where a number is wanted.
    pub(super) fn number_argument(&mut self) -> Result<Option<NodeId>> {
        Ok(self.argument()?.map(|node| self.tree.summed(node)))
    }

    /// The node as one member of a pool, even if it turns out to give dice.
    pub(super) fn total(&mut self, node: NodeId) -> NodeId {
        let kind = &self.tree[node].kind;
        let passes_on = !kind.passes_on().is_empty() && !matches!(kind, Kind::Choice(..));
        if kind.is_pool() || !(passes_on || matches!(kind, Kind::Call(..))) {
            return self.tree.summed(node);
        }
        let span = self.tree[node].span.clone();
        self.tree.add(Kind::Measure(Measure::SUM, vec![node]), span)
    }

    pub(super) fn require(&mut self, symbols: &str, wanted: &str, example: &str) -> Result<()> {
        if self.scanner.eat_spaced(symbols) {
            return Ok(());
        }
        Err(self.expected(wanted).for_example(example))
    }

    /// Expressions between commas, up to the closing bracket.
    pub(super) fn list(&mut self, closer: &str) -> Result<Vec<NodeId>> {
        self.nested(|parser| {
            let mut entries = vec![parser.expression()?];
            while parser.scanner.eat_spaced(",") {
                entries.push(parser.expression()?);
            }
            parser.close(closer)?;
            Ok(entries)
        })
    }

    pub(super) fn close(&mut self, closer: &str) -> Result<()> {
        if self.scanner.eat_spaced(closer) {
            return Ok(());
        }
        let wanted = format!("'{closer}'");
        if self.scanner.spaced().peek().is_some() {
            return Err(self.stray(&wanted, false));
        }
        let end = self.scanner.place..self.scanner.place;
        Err(self
            .expected(&wanted)
            .fix(&end, closer, "to close the bracket"))
    }
}
