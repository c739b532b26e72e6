//! Throwing the dice of one term.

use std::rc::Rc;

use heptad_common::random::Stream;
use rand::Rng;
use rustc_hash::FxHashMap;

use super::compiler::{Compiler, Count, Operand, PoolCode};
use super::machine::Machine;
use super::member::Member;
use super::record::{RolledDie, Trace};
use crate::ast::die::{Die, checked_sides};
use crate::ast::faces::Faces;
use crate::ast::operator::in_range;
use crate::ast::{Dice, Explosion, NodeId, Reroll, Sides};
use crate::error::Result;

/// After this many rerolls, `rr` draws straight from the faces that stand, which is the same die.
const MAX_REROLLS: usize = 20;
/// Listed faces get a table with a face for each ticket, if it has at most this many for each run.
const MAX_TICKETS_PER_RUN: u64 = 64;
/// The sides, a reroll's bound, an explosion's, `min` and `max`.
const MAX_SETTINGS: usize = 5;
/// The cache of dice is emptied when they have this many runs of faces in all.
const MAX_CACHED_RUNS: usize = 10_000;

/// A die that is ready to be thrown.
struct Thrower {
    die: Die,
    /// The face for each ticket, or nothing.
    table: Vec<i64>,
}

/// The dice that terms with names in their settings have stood for, by term and settings.
#[derive(Default)]
pub(super) struct DieCache {
    dice: FxHashMap<(NodeId, [i64; MAX_SETTINGS]), Rc<Thrower>>,
    runs: usize,
}

impl Thrower {
    fn new(die: Die) -> Self {
        let (faces, runs) = (&die.faces, die.faces.runs().len() as u64);
        let tickets = Some(faces.weight).filter(|&weight| weight <= MAX_TICKETS_PER_RUN * runs);
        let table = (0..tickets.unwrap_or(0)).map(|ticket| faces.face(ticket));
        Self {
            table: table.collect(),
            die,
        }
    }

    #[inline(always)]
    fn face(&self, stream: &mut Stream) -> i64 {
        let ticket = ticket(stream, self.die.faces.weight);
        match self.table.is_empty() {
            true => self.die.faces.face(ticket),
            false => self.table[ticket as usize],
        }
    }
}

impl<M: Member> Compiler<'_, M> {
    fn dice_count(&mut self, dice: &Dice) -> Count<M> {
        self.count(dice.count, "the number of dice")
    }

    pub(super) fn dice(&mut self, node: NodeId, dice: &Dice) -> PoolCode<M> {
        let count = self.dice_count(dice);
        if let Some(Ok(die)) = Die::fixed(self.tree, dice, self.depth) {
            let thrower = Thrower::new(die);
            return Box::new(move |machine| {
                let count = count.get(machine)?;
                let thrown = machine.throw_all(node, count, &thrower);
                thrown.map_err(|error| machine.at(node, error))
            });
        }
        let settings = dice.settings().into_iter();
        let settings: Vec<_> = settings.map(|setting| self.number(setting)).collect();
        let dice = dice.clone();
        Box::new(move |machine| {
            let (count, mut values) = (count.get(machine)?, [0; MAX_SETTINGS]);
            for (value, setting) in values.iter_mut().zip(&settings) {
                *value = setting.get(machine)?;
            }
            let thrower = machine.thrower(node, &dice, values);
            let thrown = thrower.and_then(|thrower| machine.throw_all(node, count, &thrower));
            thrown.map_err(|error| machine.at(node, error))
        })
    }

    /// The sum of numbered dice that at most explode, which needs no stack.
    pub(super) fn plain_total(&mut self, node: NodeId, dice: &Dice) -> Option<Operand<M>> {
        let Sides::Numbered(sides) = dice.sides else {
            return None;
        };
        if dice.reroll.is_some() || dice.floor.or(dice.ceiling).is_some() {
            return None;
        }
        if dice.explosion.is_some() {
            return self.exploding_total(node, dice);
        }
        let fixed = self.tree.constant(sides).filter(|sides| *sides > 0);
        if let (Some(1), Some(sides)) = (self.tree.constant(dice.count), fixed) {
            // A step for the count, and one for the throw.
            self.steps += 2;
            return Some(Operand::of(move |machine| {
                Ok(1 + ticket(machine.stream, sides as u64) as i64)
            }));
        }
        let (count, span) = (self.dice_count(dice), self.tree[sides].span.clone());
        let sides = fixed.map_or_else(|| self.number(sides), Operand::Constant);
        // Sides that vary take a step for their one run of faces, as in `Machine::thrower`.
        self.steps += u64::from(fixed.is_none());
        Some(Operand::of(move |machine| {
            let count = count.get(machine)?;
            let sides = checked_sides(sides.get(machine)?, &span)?;
            let total = machine.spend(count).and_then(|()| {
                let throws = (0..count).map(|_| i128::from(ticket(machine.stream, sides)));
                in_range(throws.sum::<i128>() + i128::from(count))
            });
            total.map_err(|error| machine.at(node, error))
        }))
    }

    /// Every style of explosion adds up its faces, less 1 for each extra throw of `!p`.
    fn exploding_total(&mut self, node: NodeId, dice: &Dice) -> Option<Operand<M>> {
        let die = Die::fixed(self.tree, dice, self.depth)?.ok()?;
        // Under 2^29 sides, the 10^7 throws that a roll may take cannot add up to 2^53.
        let sides = Some(die.faces.weight).filter(|sides| *sides < 1 << 29)?;
        let (chain, count) = (die.chain?, self.dice_count(dice));
        let penalty = i64::from(chain.style == Explosion::Penetrating);
        Some(Operand::of(move |machine| {
            let (count, mut total) = (count.get(machine)?, 0);
            machine
                .spend(count)
                .map_err(|error| machine.at(node, error))?;
            for _ in 0..count {
                for extra in 0.. {
                    let face = 1 + ticket(machine.stream, sides) as i64;
                    total += face;
                    if !chain.condition.holds(face) {
                        break;
                    }
                    if extra == chain.depth {
                        machine.is_cut_short |= chain.style != Explosion::Once;
                        break;
                    }
                    machine.spend(1).map_err(|error| machine.at(node, error))?;
                    total -= penalty;
                }
            }
            Ok(total)
        }))
    }
}

impl<M: Member> Machine<'_, M> {
    /// The die of a term whose settings have these values.
    fn thrower(
        &mut self,
        node: NodeId,
        dice: &Dice,
        values: [i64; MAX_SETTINGS],
    ) -> Result<Rc<Thrower>> {
        let cache = &mut self.dice;
        let thrower = match cache.dice.get(&(node, values)) {
            Some(thrower) => thrower.clone(),
            None => {
                let die = Die::new(self.tree, dice, self.prepared.depth(), &values)?;
                if cache.runs > MAX_CACHED_RUNS {
                    *cache = DieCache::default();
                }
                cache.runs += die.faces.runs().len();
                let thrower = Rc::new(Thrower::new(die));
                cache.dice.entry((node, values)).or_insert(thrower).clone()
            }
        };
        self.spend(thrower.die.faces.runs().len() as u64)?;
        Ok(thrower)
    }

    #[inline(always)]
    fn throw_all(&mut self, node: NodeId, count: u64, thrower: &Thrower) -> Result<()> {
        self.spend(count)?;
        let die = &thrower.die;
        if M::IS_RECORDED || die.reroll.is_some() || die.chain.is_some() {
            (0..count).try_for_each(|_| self.chain(node, thrower))?;
            self.end_group();
        } else {
            let stream = &mut *self.stream;
            let throw = |_| M::new(die.clamp(thrower.face(stream)), Trace::default());
            self.stack.extend((0..count as usize).map(throw));
        }
        Ok(())
    }

    /// One die, with all the throws that it earns.
    #[inline]
    fn chain(&mut self, node: NodeId, thrower: &Thrower) -> Result<()> {
        let die = &thrower.die;
        let is_compound = (die.chain).is_some_and(|chain| chain.style == Explosion::Compound);
        let (mut first, mut total) = (self.throws(), 0);
        for extra in 0.. {
            if M::IS_RECORDED {
                self.record.check_room()?;
            }
            let face = self.throw(node, thrower)?;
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
    #[inline(always)]
    fn throw(&mut self, node: NodeId, thrower: &Thrower) -> Result<i64> {
        let mut face = thrower.face(self.stream);
        let Some((style, condition)) = thrower.die.reroll else {
            return Ok(face);
        };
        let mut rerolls_left = match style {
            Reroll::Once => 1,
            Reroll::Until => MAX_REROLLS,
        };
        while rerolls_left > 0 && condition.holds(face) {
            self.spend(1)?;
            self.write(node, face, |die| die.rerolled = true);
            rerolls_left -= 1;
            face = match (style, rerolls_left) {
                (Reroll::Until, 0) => throw_face(self.stream, &thrower.die.standing),
                _ => thrower.face(self.stream),
            };
        }
        Ok(face)
    }

    /// Records a throw of the term at `node`, which `mark` fills in.
    #[inline]
    pub(super) fn write(&mut self, node: NodeId, face: i64, mark: impl FnOnce(&mut RolledDie)) {
        if M::IS_RECORDED {
            let die = self.record.add(node, face);
            mark(die);
            if self.tree[node].is_tally {
                (die.symbols, die.face, die.value) = (Some(self.tallies.table.spelled(face)), 0, 0);
            }
        }
    }

    /// The throws of one term, or the cards of one draw, are all recorded.
    #[inline]
    pub(super) fn end_group(&mut self) {
        if M::IS_RECORDED {
            self.record.groups += 1;
        }
    }
}

fn throw_face(stream: &mut Stream, faces: &Faces) -> i64 {
    faces.face(ticket(stream, faces.weight))
}

/// A number below `weight`, without bias, by Lemire's method: the top half of a random word times
/// the weight is fair, unless the bottom half is below 2^32 mod weight (2^64 for a long word).
///
/// It is written out so that a seed's rolls do not depend on a library's version or features.
#[inline(always)]
pub(super) fn ticket(stream: &mut Stream, weight: u64) -> u64 {
    let Ok(weight) = u32::try_from(weight) else {
        return long_ticket(stream, weight);
    };
    loop {
        let (bottom, top) = stream.next_u32().carrying_mul(weight, 0);
        if bottom >= weight || bottom >= weight.wrapping_neg() % weight {
            return top.into();
        }
    }
}

#[cold]
fn long_ticket(stream: &mut Stream, weight: u64) -> u64 {
    loop {
        let (bottom, top) = stream.next_u64().carrying_mul(weight, 0);
        if bottom >= weight || bottom >= weight.wrapping_neg() % weight {
            return top;
        }
    }
}
