//! Modifiers that are out of order, and the same modifiers in order.

use super::hints::apart;
use super::names::{free_name, is_modifiers};
use super::parser::Parser;
use crate::ast::die::Die;
use crate::ast::faces::Faces;
use crate::ast::measure::Condition;
use crate::ast::operator::Relation;
use crate::ast::{Kind, NodeId, Reroll};
use crate::error::{Error, Result};

/// No more than this are put in order.
const MAX_MODIFIERS: usize = 32;

/// The kinds of modifier, in the order that they must have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Reroll,
    Explode,
    Floor,
    Ceiling,
    Select,
    Success,
    Failure,
}

/// A term's modifiers in the order typed.
#[derive(Default)]
struct Modifiers {
    typed: Vec<(Stage, String)>,
    rerolls: Vec<(Reroll, Condition<NodeId>)>,
}

impl Modifiers {
    fn of(&self, stage: Stage) -> impl Iterator<Item = &str> {
        let alike = self.typed.iter().filter(move |(other, _)| *other == stage);
        alike.map(|(_, text)| &**text)
    }

    fn joined(&self, stages: &[Stage]) -> String {
        stages.iter().flat_map(|&stage| self.of(stage)).collect()
    }
}

impl Parser<'_> {
    /// Explains what is left of the term that `pool` begins, when no rule could read it.
    pub(super) fn refuse_late_modifiers(&mut self, pool: NodeId) -> Result<()> {
        let ahead = self.scanner.on_line();
        let is_new_term = ahead.place > self.scanner.place && ahead.sees_die();
        let message = if ahead.sees("!") && !ahead.sees("!=") {
            "tools differ on the order, so ! must follow the dice or their reroll"
        } else if ahead.sees_letter("f")
            || (!ahead.word().is_empty() && is_modifiers(ahead.word()) && !is_new_term)
        {
            "the order is one each of reroll, explode, min and max, then keep, then cs"
        } else {
            return self.refuse_times(pool);
        };
        let start = match &self.tree[pool].kind {
            Kind::Dice(dice) => dice.sides_end,
            _ => self.tree[pool].span.end,
        };
        self.scanner.place = start;
        let modifiers = self.in_any_order(ahead.place)?;
        if ahead.sees("f") && modifiers.of(Stage::Success).next().is_none() {
            let letter = ahead.place..ahead.place + 1;
            let error =
                Error::invalid("f takes away from successes, so it needs a cs rule before it");
            return Err(error.at(&letter).fix(&letter, "cs>=6f", "for example"));
        }
        let error = Error::invalid(message).at(&ahead.token());
        Err(self.with_order(error, pool, start, &modifiers))
    }

    /// Reads modifiers whatever their order. The first that is out of order is at `late`.
    fn in_any_order(&mut self, late: usize) -> Result<Modifiers> {
        let mut modifiers = Modifiers::default();
        while modifiers.typed.len() < MAX_MODIFIERS {
            let end = self.scanner;
            self.skip_label();
            let ahead = self.scanner.spaced();
            let stage = if let Some((style, condition, _)) = self.reroll()? {
                modifiers.rerolls.push((style, condition));
                Stage::Reroll
            } else if !ahead.sees("!=") && self.explosion()?.is_some() {
                Stage::Explode
            } else if self.clamp("min")?.is_some() {
                Stage::Floor
            } else if self.clamp("max")?.is_some() {
                Stage::Ceiling
            // The end of `3d6cs>2d6` is more likely a die than six dice to drop.
            } else if !(ahead.place == late && ahead.sees_die()) && self.selector()?.is_some() {
                Stage::Select
            } else if let Some((_, worth)) = self.rule(true)? {
                if worth > 0 {
                    Stage::Success
                } else {
                    Stage::Failure
                }
            } else {
                self.scanner = end;
                break;
            };
            let typed = &ahead.text[self.scanner.since(ahead.place)];
            // After an explosion's condition, `d1` would have two readings.
            let typed = match ahead.sees_die() {
                true => format!("dl{}", &typed[1..]),
                false => typed.to_owned(),
            };
            modifiers.typed.push((stage, typed));
        }
        Ok(modifiers)
    }

    /// Suggests the modifiers from `start` to here in order, if that keeps them all.
    fn with_order(&self, error: Error, pool: NodeId, start: usize, modifiers: &Modifiers) -> Error {
        use Stage::{Ceiling, Explode, Failure, Floor, Select, Success};
        let count = |stage| modifiers.of(stage).count();
        let is_dice = matches!(self.tree[pool].kind, Kind::Dice(_));
        if !is_dice && modifiers.typed.iter().any(|(stage, _)| *stage < Select) {
            return error.example("[d8ro1!!,d6ro1!!]kh1", "to change each die");
        }
        let is_repeated = [Explode, Floor, Ceiling]
            .into_iter()
            .any(|stage| count(stage) > 1);
        let is_read = error
            .span()
            .is_some_and(|late| late.start < self.scanner.place);
        let reroll = self.one_reroll(pool, modifiers);
        let Some(reroll) = reroll.filter(|_| is_read && !is_repeated) else {
            return error.for_example("4d6rr<=2!!min4kh3cs>=5");
        };
        let mut explosion = modifiers.joined(&[Explode]).to_ascii_lowercase();
        if count(Select) > 0 && explosion_mark(&explosion) == "!" {
            explosion.insert(0, '!');
        }
        let rest = modifiers.joined(&[Floor, Ceiling, Select, Success, Failure]);
        let ordered = apart(format!("{reroll}{explosion}{rest}"), self.scanner);
        let span = self.scanner.since(start);
        let stages = modifiers.typed.iter().map(|(stage, _)| *stage);
        if !stages
            .skip_while(|stage| *stage != Select)
            .any(|stage| stage == Explode)
        {
            let purpose = if count(Stage::Reroll) > 1 {
                "as one rule"
            } else {
                "in order"
            };
            return error.fix(&span, ordered, purpose);
        }
        let error = error.fix(&span, ordered, "to explode, then choose");
        let term = self.scanner.since(self.tree[pool].span.start);
        match self.exploding_the_kept(pool, &reroll, modifiers) {
            Some(spelling) => error.fix(&term, spelling, "to choose, then explode"),
            None => error,
        }
    }

    /// The faces of a dice term whose settings are plain numbers.
    pub(super) fn fixed_faces(&self, pool: NodeId) -> Option<Faces> {
        let Kind::Dice(dice) = &self.tree[pool].kind else {
            return None;
        };
        Some(Die::fixed(&self.tree, dice, 1)?.ok()?.faces)
    }

    /// The rerolls as at most one, as `ro<=2` is for `ro1ro2`.
    fn one_reroll(&self, pool: NodeId, modifiers: &Modifiers) -> Option<String> {
        let [(style, _), _, ..] = modifiers.rerolls[..] else {
            return Some(modifiers.joined(&[Stage::Reroll]));
        };
        let faces = self.fixed_faces(pool)?;
        let mut standing = faces.clone();
        for (other, condition) in &modifiers.rerolls {
            let bound = self
                .tree
                .constant(condition.bound)
                .filter(|_| *other == style)?;
            standing = standing.only(condition.with(bound), false);
        }
        let lowest = standing.runs().map(|run| run.lowest).min()?;
        let ends = [
            ("<=", Relation::AtMost, lowest - 1),
            (">=", Relation::AtLeast, standing.highest() + 1),
        ];
        let (symbol, _, bound) = ends.into_iter().find(|&(_, relation, bound)| {
            faces.only(Condition { relation, bound }, false).weight == standing.weight
        })?;
        let letters = if style == Reroll::Once { "ro" } else { "rr" };
        Some(format!("{letters}{symbol}{bound}"))
    }

    /// Each kept die that meets the condition starts a chain of new dice, where that says it all.
    fn exploding_the_kept(
        &self,
        pool: NodeId,
        reroll: &str,
        modifiers: &Modifiers,
    ) -> Option<String> {
        let Kind::Dice(dice) = &self.tree[pool].kind else {
            return None;
        };
        let explosion = modifiers.joined(&[Stage::Explode]).to_ascii_lowercase();
        let mark = explosion_mark(&explosion);
        let rules = modifiers.joined(&[Stage::Success, Stage::Failure]);
        let mut later = modifiers
            .typed
            .iter()
            .skip_while(|(stage, _)| *stage != Stage::Explode);
        if !(mark == "!" || (mark == "!!" && rules.is_empty()))
            || !modifiers.joined(&[Stage::Floor, Stage::Ceiling]).is_empty()
            || later.any(|(stage, _)| *stage == Stage::Select)
        {
            return None;
        }
        let condition = match &explosion[mark.len()..] {
            "" => self.fixed_faces(pool)?.highest().to_string(),
            typed => typed.to_owned(),
        };
        let equals = if condition.starts_with('-') { "=" } else { "" };
        let term = &self.scanner.text[self.tree[pool].span.start..dice.sides_end];
        let die = term[self.typed(dice.count).len()..].trim_start();
        let (kept, selectors) = (
            free_name(self.scanner.text, "kept"),
            modifiers.joined(&[Stage::Select]),
        );
        let extra = format!("([{kept}]cs{equals}{condition}){die}{reroll}{explosion}");
        let body = match rules.is_empty() {
            true => format!("{kept} + {extra}"),
            false => format!("[{kept}, {extra}]{rules}"),
        };
        Some(format!("(let {kept} = {term}{reroll}{selectors}; {body})"))
    }
}

/// The explosion without its condition.
fn explosion_mark(explosion: &str) -> &str {
    let condition = explosion.trim_start_matches(['!', 'p', 'o']);
    &explosion[..explosion.len() - condition.len()]
}
