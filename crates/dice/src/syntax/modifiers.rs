//! What follows a pool: rerolls, explosions, clamps, selectors and counting rules.

use heptad_common::text::quoted;

use super::names::is_modifiers;
use super::parser::Parser;
use super::scanner::Scanner;
use crate::ast::die::Die;
use crate::ast::measure::{Condition, Measure, Score, Selector};
use crate::ast::operator::Relation;
use crate::ast::{Dice, Explosion, ExplosionRule, Kind, NodeId, Reroll, RerollRule};
use crate::error::{Error, Result};

impl<'a> Parser<'a> {
    /// Moves past a modifier's letters, and returns where they start and what they mean.
    fn modifier<T: Copy>(&mut self, spellings: &[(&str, T)]) -> Option<(usize, T)> {
        let mut ahead = self.scanner.spaced();
        let start = ahead.place;
        if !spellings.iter().any(|(spelling, _)| ahead.sees(spelling)) || !self.sees_modifiers() {
            return None;
        }
        let meaning = ahead.eat_one_of(spellings)?;
        self.scanner = ahead;
        Some((start, meaning))
    }

    /// After a space, letters are modifiers if the whole word is: no name can stand there. On the next
    /// line a name or a call can, and starts another roll. A lone letter there is taken for a name,
    /// since it may be that of a `let` that lacks its `;`.
    fn sees_modifiers(&self) -> bool {
        let mut ahead = self.scanner.spaced();
        let (is_attached, word) = (ahead.place == self.scanner.place, ahead.word());
        ahead.place += word.len();
        let starts_roll = || {
            self.scanner.sees_line_break()
                && (ahead.sees("(") || word.len() == 1 || self.look_up(word).is_some())
        };
        is_attached || is_modifiers(word) && !starts_roll()
    }

    pub(super) fn die_modifiers(&mut self, dice: &mut Dice) -> Result<()> {
        dice.reroll = self.reroll()?;
        dice.explosion = self.explosion()?;
        dice.floor = self.clamp("min")?;
        dice.ceiling = self.clamp("max")?;
        self.check_fixed_die(dice)
    }

    pub(super) fn reroll(&mut self) -> Result<Option<RerollRule>> {
        let Some((start, style)) = self.modifier(&[("ro", Reroll::Once), ("rr", Reroll::Until)])
        else {
            return Ok(None);
        };
        let condition = self.required_condition(start, "to reroll", "1")?;
        Ok(Some((style, condition, self.scanner.since(start))))
    }

    pub(super) fn clamp(&mut self, keyword: &str) -> Result<Option<NodeId>> {
        if self.modifier(&[(keyword, ())]).is_none() {
            return Ok(None);
        }
        self.start();
        let limit = self.setting()?.ok_or_else(|| {
            self.expected(&format!("a number after {keyword}"))
                .for_example("2d6min2max5")
        })?;
        Ok(Some(limit))
    }

    pub(super) fn explosion(&mut self) -> Result<Option<ExplosionRule>> {
        use Explosion::{Compound, Once, Penetrating, Separate};
        let mut ahead = self.scanner.spaced();
        let start = ahead.place;
        if start > self.scanner.place && ahead.sees("!=") {
            return Ok(None);
        }
        let Some(style) = ahead.eat_one_of(&[
            ("!!", Compound),
            ("!p", Penetrating),
            ("!o", Once),
            ("!", Separate),
        ]) else {
            return Ok(None);
        };
        self.scanner = ahead;
        if ahead.sees("=") {
            return Err(self.explosion_or_equality(start));
        }
        let mark = self.scanner.since(start);
        let mut condition = None;
        let relation = ahead.relation();
        let has_bound =
            relation.is_some() && (ahead.sees("(") || ahead.signed_integer()?.is_some());
        if has_bound || self.scanner.sees_digit() {
            let rule = self.required_condition(start, "explode", "6")?;
            if self.scanner.sees_die() {
                return Err(self.explosion_or_comparison(&mark, relation.is_some()));
            }
            condition = Some(rule);
        } else if relation.is_some() {
            let note = "this compares the total; an explosion's condition is a number or \
                        brackets, without spaces, as in d6!>=5";
            self.note(note.to_owned());
        }
        Ok(Some((style, condition, self.scanner.since(start))))
    }

    /// Checks a die whose settings are all plain numbers, even if it is never rolled.
    fn check_fixed_die(&mut self, dice: &Dice) -> Result<()> {
        let Some(die) = Die::fixed(&self.tree, dice, 1).transpose()? else {
            return Ok(());
        };
        let is_never_met = |condition| die.faces.only(condition, true).weight == 0;
        if let (Some(chain), Some((_, Some(_), span))) = (die.chain, &dice.explosion)
            && is_never_met(chain.condition)
        {
            return Err(self.never_explodes(chain.style, span));
        }
        if let (Some((_, condition)), Some((.., span))) = (die.reroll, &dice.reroll)
            && is_never_met(condition)
        {
            let typed = quoted(&self.scanner.text[span.clone()]);
            self.note(format!("no face meets {typed}, so nothing is rerolled"));
        }
        Ok(())
    }

    /// A whole number of either sign, or brackets without dice.
    fn setting(&mut self) -> Result<Option<NodeId>> {
        let start = self.scanner.place;
        if let Some(value) = self.scanner.signed_integer()? {
            return Ok(Some(self.add(Kind::Constant(value), start)));
        }
        self.fixed_argument()
    }

    fn fixed_argument(&mut self) -> Result<Option<NodeId>> {
        match self.number_argument()? {
            Some(node) if self.tree[node].has_dice => {
                let error = Error::invalid("dice here could be rolled once, or again for each die")
                    .at(&self.tree[node].span);
                Err(self.with_let(error, node, "rolled", "to roll them once"))
            }
            argument => Ok(argument),
        }
    }

    /// The condition of the modifier at `start`. `usual` is one to suggest.
    fn required_condition(
        &mut self,
        start: usize,
        purpose: &str,
        usual: &str,
    ) -> Result<Condition<NodeId>> {
        let modifier = self.scanner.since(start);
        self.start();
        let relation = self.scanner.relation();
        self.start();
        if (relation.is_some() || self.scanner.sees_digit())
            && let Some(bound) = self.setting()?
        {
            return Ok(Condition {
                relation: relation.unwrap_or(Relation::Equal),
                bound,
            });
        }
        let error = self.expected(&format!("which faces {purpose}"));
        let next = self.scanner.token();
        Err(match relation {
            Some(_) if self.look_up(self.scanner.word()).is_some() => {
                error.fix(&next, "({})", "a name needs brackets here")
            }
            None if self.scanner.sees("(") => {
                error.fix(&modifier, "{}=", "brackets need a relation")
            }
            None => error.fix(&modifier, format!("{{}}{usual}"), "for example"),
            Some(_) => error.for_example("5d10ro<=2cs>=7"),
        })
    }

    pub(super) fn selectors(&mut self, pool: NodeId, start: usize) -> Result<NodeId> {
        let mut selectors = Vec::new();
        while let Some(selector) = self.selector()? {
            selectors.push(selector);
        }
        if selectors.is_empty() {
            return Ok(pool);
        }
        Ok(self.add(Kind::Select(pool, selectors), start))
    }

    pub(super) fn selector(&mut self) -> Result<Option<(Selector, NodeId)>> {
        use Selector::{DropHighest, DropLowest, KeepHighest, KeepLowest};
        let spellings = [
            ("kh", KeepHighest),
            ("kl", KeepLowest),
            ("dh", DropHighest),
            ("dl", DropLowest),
            ("k", KeepHighest),
        ];
        let mut ahead = self.scanner;
        let (selector, count) = if let Some((_, selector)) = self.modifier(&spellings) {
            if is_lone_number(self.scanner.on_line()) {
                self.start();
            }
            (selector, self.fixed_argument()?)
        } else if ahead.eat("d") && ahead.sees_digit() {
            self.scanner = ahead;
            (DropLowest, self.argument()?)
        } else if let Some(selector) = self.minus_letter() {
            (selector, None)
        } else {
            return Ok(None);
        };
        let count = count.unwrap_or_else(|| self.add(Kind::Constant(1), self.scanner.place));
        Ok(Some((selector, count)))
    }

    /// `-L` or `-H`, unless the letter begins a longer word such as `hp`.
    fn minus_letter(&mut self) -> Option<Selector> {
        let mut ahead = self.scanner;
        if !ahead.eat_spaced("-") {
            return None;
        }
        let touches = ahead.spaced().place == self.scanner.place + 1;
        ahead = ahead.spaced();
        let is_name = self.look_up(ahead.word()).is_some();
        let selector =
            ahead.eat_one_of(&[("l", Selector::DropLowest), ("h", Selector::DropHighest)])?;
        (is_modifiers(ahead.word()) && (touches || !is_name)).then(|| {
            self.scanner = ahead;
            selector
        })
    }

    pub(super) fn successes(&mut self, pool: NodeId, start: usize) -> Result<NodeId> {
        let mut rules = Vec::new();
        while let Some(rule) = self.rule(!rules.is_empty())? {
            rules.push(rule);
        }
        if rules.is_empty() {
            return Ok(pool);
        }
        let measure = Measure::Total(Score::Rules(rules));
        Ok(self.add(Kind::Measure(measure, vec![pool]), start))
    }

    /// A counting rule, and what a die that meets it adds.
    pub(super) fn rule(&mut self, may_take_away: bool) -> Result<Option<(Condition<NodeId>, i64)>> {
        let mut ahead = self.scanner.spaced();
        let place = ahead.place;
        if self.scanner.sees_line_break() && !self.sees_modifiers() {
            Ok(None)
        } else if ahead.eat("cs") {
            self.scanner = ahead;
            Ok(Some((
                self.required_condition(place, "to count", ">=5")?,
                1,
            )))
        } else if may_take_away && !ahead.word().eq_ignore_ascii_case("for") && ahead.eat("f") {
            self.scanner = ahead;
            let condition = self.required_condition(place, "take 1 away", "1")?;
            Ok(Some((condition, -1)))
        } else {
            Ok(None)
        }
    }
}

/// Whether digits come next that are not the count of a dice term.
fn is_lone_number(mut scanner: Scanner) -> bool {
    matches!(scanner.integer(), Ok(Some(_))) && !scanner.sees_die()
}
