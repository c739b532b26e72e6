//! Conditions that test something other than what they seem to.

use heptad_common::text::quoted;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Slips;
use crate::ast::operator::{Operator, Relation};
use crate::ast::{Kind, NodeId, Sides, Slot};
use crate::error::{Error, Result, Span};

const EXAMPLE: &str = "let r = 2d6; r == 7 or r == 11";

/// `left relation right`
#[derive(Clone, Copy)]
struct Test {
    left: NodeId,
    relation: Relation,
    right: NodeId,
}

impl Slips<'_> {
    pub(super) fn check_logic(&mut self, node: NodeId) -> Result<()> {
        if let Some(test) = self.test(node) {
            return self.check_alternatives(node, test);
        }
        if let Some(operands) = self.connected(node) {
            self.check_constants(node, &operands)?;
            self.check_bare_dice(&operands)?;
            let lefts = operands
                .iter()
                .filter_map(|&operand| Some((operand, self.test(operand)?.left)));
            self.note_fresh_rolls(node, lefts.collect());
        }
        match self.tree[node].kind {
            Kind::Given { condition, body } => self.check_given(node, condition, body),
            Kind::If { .. } => {
                self.note_fresh_rolls(node, self.rolls_of_conditions(node));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn test(&self, node: NodeId) -> Option<Test> {
        match &self.tree[node].kind {
            &Kind::Chain(left, ref rest) => match rest[..] {
                [(Operator::Compare(relation), right)] => Some(Test {
                    left,
                    relation,
                    right,
                }),
                _ => None,
            },
            _ => None,
        }
    }

    /// The operands, if it is a chain of `and` or of `or`.
    fn connected(&self, node: NodeId) -> Option<Vec<NodeId>> {
        let kind = &self.tree[node].kind;
        matches!(kind, Kind::Chain(_, rest) if matches!(rest[0].0, Operator::And | Operator::Or))
            .then(|| kind.children())
    }

    /// Whether it is a number, a symbol, or a sum or product of those.
    fn is_constant(&self, node: NodeId) -> bool {
        match &self.tree[node].kind {
            Kind::Constant(_) | Kind::Symbol(_) => true,
            Kind::Chain(first, rest) => {
                self.is_constant(*first)
                    && rest.iter().all(|&(operator, next)| {
                        matches!(
                            operator,
                            Operator::Add | Operator::Subtract | Operator::Multiply
                        ) && self.is_constant(next)
                    })
            }
            _ => false,
        }
    }

    /// Whether it is a name that a `let` gives a plain number. 0 and 1 are left to serve as switches.
    fn is_named_number(&self, node: NodeId) -> bool {
        let Kind::Name(slot) = self.tree[self.tree.unsummed(node)].kind else {
            return false;
        };
        let value = self
            .values
            .get(&slot)
            .and_then(|&value| self.tree.constant(self.tree.unsummed(value)));
        value.is_some_and(|value| !matches!(value, 0 | 1))
    }

    fn always(&self, constant: NodeId) -> Error {
        Error::invalid("a constant is always true or always false, so it tests no roll")
            .at(self.span(constant))
    }

    /// Suggests making the same test of each of the `constants`. `edits` are any further changes.
    fn with_each_tested(
        &self,
        error: Error,
        (whole, test): (NodeId, Test),
        constants: &[NodeId],
        edits: impl FnOnce(&str) -> Vec<(Span, String)>,
    ) -> Error {
        let symbol = test.relation.symbol();
        let edits = |name: &str| {
            let starts = constants.iter().map(|&constant| self.span(constant).start);
            let tests = starts.map(|start| (start..start, format!("{name} {symbol} ")));
            edits(name).into_iter().chain(tests).collect()
        };
        let span = self.span(whole);
        match self.tree[self.tree.unsummed(test.left)].kind {
            Kind::Name(_) => error.fix(
                span,
                self.edited(span, edits(self.typed(test.left))),
                "to test each",
            ),
            _ => self.with_name(error, whole, test.left, edits),
        }
    }

    /// `2d6 == 7 or 11`
    fn check_constants(&self, node: NodeId, operands: &[NodeId]) -> Result<()> {
        // A named number is a slip only where it continues an equality, as in `r == low or high`.
        let is_equality = |operand: NodeId| {
            self.test(operand)
                .is_some_and(|test| matches!(test.relation, Relation::Equal | Relation::Unequal))
        };
        let Some(place) = (0..operands.len()).find(|&place| {
            self.is_constant(operands[place])
                || place > 0
                    && is_equality(operands[place - 1])
                    && self.is_named_number(operands[place])
        }) else {
            return Ok(());
        };
        let mut error = self.always(operands[place]);
        if let Some(test) = operands[..place]
            .last()
            .and_then(|&before| self.test(before))
        {
            let run = operands[place..]
                .iter()
                .take_while(|&&operand| self.is_constant(operand) || self.is_named_number(operand));
            let constants: Vec<_> = run.copied().collect();
            error = self.with_each_tested(error, (node, test), &constants, |name| {
                let mut edits = vec![self.use_of(name, test.left)];
                // "Not 1 or 2" means neither.
                if test.relation == Relation::Unequal {
                    let pairs = operands[place - 1..place + constants.len()].windows(2);
                    let gaps = pairs.map(|pair| self.span(pair[0]).end..self.span(pair[1]).start);
                    edits.extend(gaps.map(|gap| (gap, " and ".to_owned())));
                }
                edits
            });
        }
        Err(error.for_example(EXAMPLE))
    }

    /// `2d6 == (7 or 11)`
    fn check_alternatives(&self, node: NodeId, test: Test) -> Result<()> {
        let operands = self
            .connected(test.right)
            .filter(|_| test.relation == Relation::Equal);
        let Some(constants) = operands.filter(|all| {
            all.iter()
                .all(|&one| self.is_constant(one) || self.is_named_number(one))
        }) else {
            return Ok(());
        };
        let compared = self.span(test.left).start..self.span(test.right).start;
        let edits = |_: &str| vec![(compared, String::new())];
        let error =
            self.with_each_tested(self.always(constants[0]), (node, test), &constants, edits);
        Err(error.for_example(EXAMPLE))
    }

    /// `d6 or d8 >= 5`
    fn check_bare_dice(&self, operands: &[NodeId]) -> Result<()> {
        let (&last, earlier) = operands.split_last().expect("a chain has operands");
        let is_never_zero = |&operand: &NodeId| match &self.tree[self.tree.unsummed(operand)].kind {
            Kind::Dice(dice) => {
                matches!(dice.sides, Sides::Numbered(_))
                    && dice.ceiling.is_none()
                    && self.tree.constant(dice.count) > Some(0)
            }
            _ => false,
        };
        // Brackets around the comparison show that it is meant for its own roll alone.
        let is_open = |test: &Test| self.span(last).start == self.span(test.left).start;
        let Some(test) = self
            .test(last)
            .filter(|test| is_open(test) && earlier.iter().all(is_never_zero))
        else {
            return Ok(());
        };
        let comparison = self.text[self.span(test.left).end..self.span(last).end].trim_start();
        let ends = earlier.iter().map(|&roll| self.span(roll).end);
        let edits = ends
            .map(|end| (end..end, format!(" {comparison}")))
            .collect();
        let span = self.span(earlier[0]).start..self.span(last).end;
        let error =
            Error::invalid("this roll is never 0, so it is always true").at(self.span(earlier[0]));
        Err(error.fix(&span, self.edited(&span, edits), "to test each roll"))
    }

    /// Each condition of an `if` and its `else if`s, with the first roll in it.
    fn rolls_of_conditions(&self, mut node: NodeId) -> Vec<(NodeId, NodeId)> {
        let mut rolls = Vec::new();
        while let Kind::If {
            condition,
            otherwise,
            ..
        } = self.tree[node].kind
        {
            let mut roll = condition;
            while let Kind::Chain(first, _) = self.tree[roll].kind {
                roll = first;
            }
            rolls.push((condition, roll));
            node = otherwise;
        }
        rolls
    }

    /// `2d6 == 7 or 2d6 == 11`. Each of the `tests` is a condition, with the roll that it is of.
    fn note_fresh_rolls(&mut self, whole: NodeId, mut tests: Vec<(NodeId, NodeId)>) {
        tests.retain(|&(_, roll)| self.tree[roll].has_dice);
        let [(first, roll), _, ..] = tests[..] else {
            return;
        };
        let (spelling, span) = (self.spelling(roll), self.span(whole));
        tests.retain(|&(_, other)| self.spelling(other) == spelling);
        // The same test twice is plainly of two rolls. An `else if` has had its remark with its `if`.
        let first = self.spelling(first);
        let is_noted = |remark: &Error| {
            remark
                .span()
                .is_some_and(|noted| noted.end == span.end && noted.start < span.start)
        };
        if tests.iter().all(|&(test, _)| self.spelling(test) == first)
            || self.remarks.iter().any(is_noted)
        {
            return;
        }
        self.remark(|slips| {
            let remark = Error::invalid(format!(
                "each {} here is a roll of its own",
                quoted(slips.typed(roll))
            ));
            let uses = |name: &str| {
                tests
                    .iter()
                    .map(|&(_, roll)| slips.use_of(name, roll))
                    .collect()
            };
            slips.with_name(remark.at(span), whole, roll, uses)
        });
    }

    /// `4d6kh3 given 4d6kh3 >= 8`
    fn check_given(&self, node: NodeId, condition: NodeId, body: NodeId) -> Result<()> {
        if !self
            .named_rolls(condition)
            .is_disjoint(&self.named_rolls(body))
        {
            return Ok(());
        }
        let message =
            "this condition shares no roll with the result, since each dice term is a fresh roll";
        let mut error = Error::invalid(message).at(self.span(condition));
        let rolls = |root| self.tree.descendants(root).filter(|&part| self.rolls(part));
        let mut in_body = FxHashMap::default();
        for part in rolls(body) {
            in_body.entry(self.spelling(part)).or_insert(part);
        }
        if let Some((again, &roll)) =
            rolls(condition).find_map(|part| Some((part, in_body.get(&self.spelling(part))?)))
        {
            error = self.with_name(error, node, roll, |name| {
                vec![self.use_of(name, roll), self.use_of(name, again)]
            });
        } else {
            error = error.example(
                "let p = 2d6; p given [p]cs6 > 0",
                "to test the dice of the result",
            );
        }
        Err(error.fix(
            &(self.span(body).end..self.span(condition).end),
            "",
            "without the condition",
        ))
    }

    fn rolls(&self, node: NodeId) -> bool {
        self.tree[node].has_dice || matches!(self.tree[node].kind, Kind::Call(..))
    }

    /// The names that a node depends on whose values roll something. A hand stands for its rest too.
    fn named_rolls(&self, root: NodeId) -> FxHashSet<Slot> {
        let (mut seen, mut rolled, mut waiting) =
            (FxHashSet::default(), FxHashSet::default(), vec![root]);
        while let Some(node) = waiting.pop() {
            for part in self.tree.descendants(node) {
                let Kind::Name(slot) = self.tree[part].kind else {
                    continue;
                };
                if !seen.insert(slot) {
                    continue;
                }
                if let Some(&value) = self.values.get(&slot) {
                    rolled.extend(
                        self.tree
                            .descendants(value)
                            .any(|part| self.rolls(part))
                            .then_some(slot),
                    );
                    waiting.push(value);
                } else if let Some(&(hand, sources)) = self.deals.get(&slot) {
                    rolled.insert(hand);
                    waiting.extend(sources);
                }
            }
        }
        rolled
    }
}
