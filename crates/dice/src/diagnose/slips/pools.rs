//! Dice terms with a second reading, and totals that stand where dice are wanted.

use heptad_common::text::quoted;

use super::Slips;
use crate::ast::die::Die;
use crate::ast::measure::{Measure, Score, Selector};
use crate::ast::operator::Operator;
use crate::ast::{Aim, Dice, Kind, NodeId, Options, Sides};
use crate::error::{Error, Result};

impl Slips<'_> {
    pub(super) fn check_pool(&mut self, node: NodeId) -> Result<()> {
        match &self.tree[node].kind {
            Kind::Dice(dice) => self.note_tens_and_units(node, dice),
            Kind::Select(pool, selectors) => {
                self.note_selector(node, *pool, selectors[0]);
                if let Some(remark) = self.sum_as_pool(*pool) {
                    self.remark(|_| remark);
                }
            }
            Kind::Measure(Measure::Total(Score::Rules(rules)), pools) => {
                let bound = self.tree.constant(rules[0].0.bound);
                let counted = bound.zip(self.plain_dice(pools[0]));
                if counted.is_some_and(|(bound, (_, die))| {
                    die.faces.only(rules[0].0.with(bound), true).weight == 0
                }) {
                    self.note_nothing_counted(node, pools[0]);
                }
            }
            // These have one answer for any lone number.
            Kind::Measure(Measure::LargestSet | Measure::LongestRun | Measure::Sets(_), pools) => {
                return self.sum_as_pool(pools[0]).map_or(Ok(()), Err);
            }
            Kind::Size(pool) => return self.sum_as_pool(*pool).map_or(Ok(()), Err),
            Kind::Union(parts) if parts.len() > 1 => self.note_brackets(parts),
            Kind::Choice(aim, Options::Listed(options)) => {
                self.note_blind_choice(node, *aim, options)
            }
            _ => {}
        }
        Ok(())
    }

    /// The count and the die of a dice term that has only plain numbers, and no explosion or clamp.
    fn plain_dice(&self, node: NodeId) -> Option<(i64, Die)> {
        let Kind::Dice(dice) = &self.tree[node].kind else {
            return None;
        };
        let is_plain = dice.explosion.is_none() && dice.floor.or(dice.ceiling).is_none();
        let die = Die::fixed(self.tree, dice, 1).filter(|_| is_plain)?.ok()?;
        Some((self.tree.constant(dice.count)?, die))
    }

    /// `d66` is two six-sided dice in many games.
    fn note_tens_and_units(&mut self, node: NodeId, dice: &Dice) {
        let Sides::Numbered(sides) = dice.sides else {
            return;
        };
        let digits = match self.tree.constant(sides) {
            Some(66) => "10*d6 + d6",
            Some(88) => "10*d8 + d8",
            Some(666) => "100*d6 + 10*d6 + d6",
            _ => return,
        };
        let (term, count) = (
            self.span(node).start..dice.sides_end,
            self.typed(dice.count),
        );
        let text = match count {
            _ if dice.sides_end < self.span(node).end => return,
            "" | "1" if !self.text[term.end..].starts_with(char::is_alphabetic) => {
                format!("({digits})")
            }
            "" => format!("1#({digits})"),
            _ => format!("{count}#({digits})"),
        };
        self.remark(|slips| {
            let remark = Error::invalid(format!("this is a die of {} sides", slips.typed(sides)));
            remark.at(&term).fix(&term, text, "for a die to each digit")
        });
    }

    /// `d4d6` drops six dice, and `d20kh1` keeps the only one.
    fn note_selector(&mut self, node: NodeId, pool: NodeId, (selector, count): (Selector, NodeId)) {
        let (Kind::Dice(dice), Some(selected)) = (&self.tree[pool].kind, self.tree.constant(count))
        else {
            return;
        };
        let (term, span) = (self.span(pool), self.span(node));
        let size = self.tree.constant(dice.count).filter(|_| !dice.adds_dice());
        let letters = &self.text[term.end..self.span(count).start];
        if letters.eq_ignore_ascii_case("d") && (selected > 1 || size == Some(1)) {
            self.remark(|_| {
                let what = if size.is_some_and(|size| size <= selected) {
                    "them all".to_owned()
                } else {
                    format!("the lowest {selected}")
                };
                let remark =
                    Error::invalid(format!("after dice, 'd{selected}' drops {what}")).at(span);
                remark.fix(term, "({})", "to roll that many dice").fix(
                    term,
                    "{} + ",
                    "to add a die",
                )
            });
        } else if size == Some(1) && selected >= 1 {
            self.remark(|slips| {
                let effect = match selector {
                    Selector::KeepHighest | Selector::KeepLowest => "keeps",
                    Selector::DropHighest | Selector::DropLowest => "drops",
                };
                let remark = Error::invalid(format!(
                    "{} {effect} its only die",
                    quoted(slips.typed(node))
                ));
                remark.at(span).fix(
                    slips.span(dice.count),
                    (selected + 1).to_string(),
                    "to choose among more",
                )
            });
        }
    }

    /// `2d6cs>=7` asks for a die of 7.
    fn note_nothing_counted(&mut self, node: NodeId, pool: NodeId) {
        let (span, rule) = (self.span(node), self.span(pool).end..self.span(node).end);
        self.remark(|slips| {
            let typed = slips.text[rule.clone()].trim_start();
            let remark = Error::invalid(format!(
                "no face meets {}, so no die is counted",
                quoted(typed)
            ))
            .at(span);
            match typed.get(2..).filter(|test| test.starts_with(['<', '>'])) {
                Some(test) => remark.fix(&rule, format!(" {test}"), "to compare the total"),
                None => remark,
            }
        });
    }

    /// The complaint about a sum of dice terms, as in `largest_set(d6 + d8)`, or a name for one.
    fn sum_as_pool(&self, mut pool: NodeId) -> Option<Error> {
        let span = self.span(pool);
        let (first, rest) = loop {
            pool = match &self.tree[pool].kind {
                Kind::Union(parts) if parts.len() == 1 => parts[0],
                Kind::Brackets(inner) => *inner,
                Kind::Name(slot) => *self.values.get(slot)?,
                Kind::Chain(first, rest) => break (*first, rest),
                _ => return None,
            };
        };
        let terms = self.tree[pool].kind.children();
        let is_pool = |&term: &NodeId| self.tree[term].has_dice && self.tree.unsummed(term) != term;
        if !rest.iter().all(|(operator, _)| *operator == Operator::Add)
            || !terms.iter().all(is_pool)
        {
            return None;
        }
        let sum = self.span(first).start..self.span(terms[terms.len() - 1]).end;
        let entries: Vec<_> = terms.iter().map(|&term| self.typed(term)).collect();
        let error = Error::invalid("a sum is one number, and not a pool of its dice").at(span);
        let list = entries.join(", ");
        let is_bracketed =
            self.text[..sum.start].ends_with('[') && self.text[sum.end..].starts_with(']');
        Some(error.fix(
            &sum,
            if is_bracketed {
                list
            } else {
                format!("[{list}]")
            },
            "for the dice",
        ))
    }

    /// `[(2d6), d12]` has three dice.
    fn note_brackets(&mut self, parts: &[NodeId]) {
        for &part in parts {
            if let Kind::Brackets(inner) = self.tree[part].kind
                && matches!(&self.tree[inner].kind, Kind::Dice(dice) if self.tree.constant(dice.count) != Some(1))
            {
                self.remark(|slips| {
                    let remark =
                        Error::invalid("round brackets keep a pool's dice").at(slips.span(part));
                    remark.fix(slips.span(inner), "{}+0", "for their total")
                });
            }
        }
    }

    /// `best(d20, d20)` is a d20.
    fn note_blind_choice(&mut self, node: NodeId, aim: Aim, options: &[NodeId]) {
        let (first, span) = (self.spelling(options[0]), self.span(node));
        if !self.tree[options[0]].has_dice
            || options.iter().any(|&other| self.spelling(other) != first)
        {
            return;
        }
        self.remark(|slips| {
            let function = if aim == Aim::Best { "max" } else { "min" };
            let options: Vec<_> = options.iter().map(|&option| slips.typed(option)).collect();
            let remark = Error::invalid(
                "the choice is made before the dice fall, and these options are alike",
            );
            remark.at(span).fix(
                span,
                format!("{function}({})", options.join(", ")),
                "to roll first",
            )
        });
    }
}
