//! What became of each die in a roll.

use std::ops::Range;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::ast::value::Symbols;

/// One roll of an expression.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll<'a> {
    /// The result; 0 if it is a tally.
    pub value: i64,
    /// The result, if it is a tally.
    pub symbols: Option<Symbols>,
    /// Every die that was thrown, in order.
    pub dice: Vec<RolledDie<'a>>,
    /// A die would have exploded again, but for the depth.
    pub cut_short: bool,
}

/// One throw of one die, or one card that was drawn.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RolledDie<'a> {
    /// The dice term that threw it, as typed.
    pub term: &'a str,
    /// Dice that one term threw together share this number, from 0.
    pub group: u32,
    /// The face that it showed.
    pub face: i64,
    /// What it counts as after `min`, `max` and `!p`. In a `!!` chain, the last throw takes up
    /// the clamping.
    pub value: i64,
    /// What it showed, if its faces are symbols. `face` and `value` are then 0, and null in JSON.
    pub symbols: Option<Symbols>,
    /// A selector, `cancel`, `draw` or the filter of a `for` left it out.
    pub dropped: bool,
    /// It does not count, and the next throw replaces it.
    pub rerolled: bool,
    /// It counts, and earned another throw.
    pub exploded: bool,
}

impl Serialize for Roll<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Roll", 4)?;
        fields.serialize_field("value", &self.symbols.is_none().then_some(self.value))?;
        fields.serialize_field("dice", &self.dice)?;
        fields.serialize_field("cut_short", &self.cut_short)?;
        fields.serialize_field("symbols", &self.symbols)?;
        fields.end()
    }
}

impl Serialize for RolledDie<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = |number: i64| self.symbols.is_none().then_some(number);
        let mut fields = serializer.serialize_struct("RolledDie", 8)?;
        fields.serialize_field("term", self.term)?;
        fields.serialize_field("group", &self.group)?;
        fields.serialize_field("face", &number(self.face))?;
        fields.serialize_field("value", &number(self.value))?;
        fields.serialize_field("dropped", &self.dropped)?;
        fields.serialize_field("rerolled", &self.rerolled)?;
        fields.serialize_field("exploded", &self.exploded)?;
        fields.serialize_field("symbols", &self.symbols)?;
        fields.end()
    }
}

/// A member of a pool: a die, a `!!` chain, or a total.
#[derive(Debug, Clone)]
pub(super) struct Member {
    pub(super) value: i64,
    /// The recorded throws behind it.
    pub(super) throws: Range<u32>,
    /// It came through a name, so another use of the name may still count it.
    pub(super) is_named: bool,
}

#[derive(Debug, Default)]
pub(super) struct Record<'a> {
    pub(super) dice: Vec<RolledDie<'a>>,
    pub(super) groups: u32,
    /// Throws that one use of a name left out, and those that one counted.
    left_out: Vec<Range<u32>>,
    counted: Vec<Range<u32>>,
}

impl<'a> Record<'a> {
    pub(super) fn drop_member(&mut self, member: &Member) {
        if member.is_named {
            self.left_out.push(member.throws.clone());
        } else {
            let throws = &mut self.dice[member.throws.start as usize..member.throws.end as usize];
            throws
                .iter_mut()
                .for_each(|die| die.dropped = !die.rerolled);
        }
    }

    pub(super) fn count_member(&mut self, member: &Member) {
        if member.is_named {
            self.counted.push(member.throws.clone());
        }
    }

    /// A named die is dropped if it was left out somewhere and counted nowhere.
    pub(super) fn finish(mut self) -> Vec<RolledDie<'a>> {
        let covered = |ranges: &[Range<u32>]| {
            let mut reach = vec![0; self.dice.len() + 1];
            for range in ranges {
                reach[range.start as usize] = range.end.max(reach[range.start as usize]);
            }
            (0..).zip(reach).scan(0, |end, (throw, reach)| {
                *end = reach.max(*end);
                Some(throw < *end)
            })
        };
        let marks = covered(&self.left_out).zip(covered(&self.counted));
        for (die, (is_left_out, is_counted)) in self.dice.iter_mut().zip(marks) {
            die.dropped |= is_left_out && !is_counted && !die.rerolled;
        }
        self.dice
    }
}
