//! Throwing the dice of one term.

use std::borrow::Cow;

use heptad_common::random::Stream;
use heptad_common::text::grouped;
use rand::Rng;

use super::Roller;
use crate::ast::die::Die;
use crate::ast::faces::Faces;
use crate::ast::operator::in_range;
use crate::ast::{Dice, Explosion, NodeId, Reroll};
use crate::dist::budget::MAX_REROLLS;
use crate::error::{Error, ErrorKind, Result};
use crate::roll::record::{Member, RolledDie};

/// Bounds the memory of a roll that keeps every throw.
const MAX_RECORDED_THROWS: u32 = 2_000_000;

impl Roller<'_, '_> {
    pub(super) fn dice(&mut self, node: NodeId, dice: &Dice) -> Result<()> {
        let count = self.count(dice.count, "the number of dice")?;
        let die = match &self.prepared.dice[node] {
            Some(fixed) => Cow::Borrowed(fixed),
            None => {
                let settle = |setting| self.number(setting);
                let settings: Vec<_> = dice
                    .settings()
                    .into_iter()
                    .map(settle)
                    .collect::<Result<_>>()?;
                let die = Die::new(self.tree, dice, self.prepared.depth, &settings)?;
                self.spend(die.faces.runs().len() as u64)?;
                Cow::Owned(die)
            }
        };
        self.spend(count)?;
        if self.record.is_none() && die.reroll.is_none() && die.chain.is_none() {
            let (stream, die) = (&mut *self.stream, &*die);
            let throw = |_| Member {
                value: die.clamp(throw_face(stream, &die.faces)),
                throws: 0..0,
                is_named: false,
            };
            self.stack.extend((0..count).map(throw));
            return Ok(());
        }
        (0..count).try_for_each(|_| self.chain(node, &die))?;
        if let Some(record) = &mut self.record {
            record.groups += 1;
        }
        Ok(())
    }

    /// One die, with all the throws that it earns.
    fn chain(&mut self, node: NodeId, die: &Die) -> Result<()> {
        let is_compound = die
            .chain
            .is_some_and(|chain| chain.style == Explosion::Compound);
        let (mut first, mut total) = (self.check_record()?, 0);
        for extra in 0.. {
            let face = self.throw(node, die)?;
            let earned = die.chain.filter(|chain| chain.condition.holds(face));
            let exploded = earned.is_some_and(|chain| extra < chain.depth);
            self.is_cut_short |=
                !exploded && earned.is_some_and(|chain| chain.style != Explosion::Once);
            let value = match (is_compound, exploded) {
                (true, true) => face,
                (true, false) => die.clamp(total + face) - total,
                (false, _) => die.worth(face, extra > 0),
            };
            total = in_range((total + value).into())?;
            self.write(node, face, |die| {
                (die.value, die.exploded) = (value, exploded)
            });
            if !(is_compound && exploded) {
                self.push(std::mem::take(&mut total), first);
                first = self.throws();
            }
            if !exploded {
                break;
            }
            self.spend(1)?;
        }
        Ok(())
    }

    /// The face that stands after any rerolls.
    fn throw(&mut self, node: NodeId, die: &Die) -> Result<i64> {
        let mut face = throw_face(self.stream, &die.faces);
        let Some((style, condition)) = die.reroll else {
            return Ok(face);
        };
        let most = if style == Reroll::Once {
            1
        } else {
            MAX_REROLLS
        };
        for reroll in 1..=most {
            if !condition.holds(face) {
                break;
            }
            self.spend(1)?;
            self.write(node, face, |die| die.rerolled = true);
            face = throw_face(
                self.stream,
                if reroll == most {
                    &die.standing
                } else {
                    &die.faces
                },
            );
        }
        Ok(face)
    }

    /// The throws recorded so far, if there is room for more.
    pub(super) fn check_record(&self) -> Result<u32> {
        let first = self.throws();
        if first >= MAX_RECORDED_THROWS {
            let most = grouped(MAX_RECORDED_THROWS);
            let message = format!("a roll can show at most {most} dice; a simulation shows none");
            return Err(Error::new(ErrorKind::TooLarge, message).example("1000d100", "fewer dice"));
        }
        Ok(first)
    }

    pub(super) fn write(&mut self, node: NodeId, face: i64, mark: impl FnOnce(&mut RolledDie)) {
        if let Some(record) = &mut self.record {
            let term = &self.prepared.text[self.tree[node].span.clone()];
            let mut die = RolledDie {
                term,
                group: record.groups,
                face,
                value: face,
                symbols: None,
                dropped: false,
                rerolled: false,
                exploded: false,
            };
            mark(&mut die);
            if self.tree[node].is_tally {
                (die.symbols, die.face, die.value) = (Some(self.tallies.spelled(face)), 0, 0);
            }
            record.dice.push(die);
        }
    }
}

#[inline]
fn throw_face(stream: &mut Stream, faces: &Faces) -> i64 {
    faces.face(ticket(stream, faces.weight))
}

/// A number below `weight`, without bias, by Lemire's method: the top half of a random word times
/// the weight is fair, unless the bottom half falls among the few values that make the shares unequal.
///
/// It is written out so that a seed's rolls do not depend on a library's version or features.
#[inline]
pub(super) fn ticket(stream: &mut Stream, weight: u64) -> u64 {
    loop {
        let ticket = if let Ok(weight) = u32::try_from(weight) {
            let (bottom, top) = stream.next_u32().carrying_mul(weight, 0);
            (bottom >= weight || bottom >= weight.wrapping_neg() % weight).then_some(top.into())
        } else {
            let (bottom, top) = stream.next_u64().carrying_mul(weight, 0);
            (bottom >= weight.wrapping_neg() % weight).then_some(top)
        };
        if let Some(ticket) = ticket {
            return ticket;
        }
    }
}
