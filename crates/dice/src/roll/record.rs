//! What became of each die in a roll.

use std::ops::Range;

use heptad_common::text::grouped;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::ast::NodeId;
use crate::ast::value::Symbols;
use crate::error::{Cause, Error, Result};

/// Bounds the memory of a roll that keeps every throw.
const MAX_RECORDED_THROWS: u32 = 2_000_000;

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

/// The recorded throws behind a member of a pool.
#[derive(Clone, Copy, Default)]
pub(super) struct Trace {
    start: u32,
    end: u32,
    /// The member came through a name, so another use of the name may still count it.
    is_named: bool,
}

impl Trace {
    #[inline]
    pub(super) fn new(Range { start, end }: Range<u32>) -> Self {
        let is_named = false;
        Self {
            start,
            end,
            is_named,
        }
    }

    #[inline]
    pub(super) fn named(self) -> Self {
        let is_named = true;
        Self { is_named, ..self }
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A member of a pool in a roll that is recorded.
#[derive(Clone, Copy)]
pub(super) struct Traced {
    pub(super) value: i64,
    pub(super) trace: Trace,
}

#[derive(Default)]
pub(super) struct Record {
    /// Each throw, with the node of its term.
    dice: Vec<(NodeId, RolledDie<'static>)>,
    pub(super) groups: u32,
    /// Throws that one use of a name left out, and those that one counted.
    left_out: Vec<Range<u32>>,
    counted: Vec<Range<u32>>,
}

impl Record {
    pub(super) fn len(&self) -> u32 {
        self.dice.len() as u32
    }

    /// The throws recorded so far, if there is room for more.
    pub(super) fn check_room(&self) -> Result<u32> {
        if self.len() < MAX_RECORDED_THROWS {
            return Ok(self.len());
        }
        let most = grouped(MAX_RECORDED_THROWS);
        let message = format!("a roll can show at most {most} dice; a simulation shows none");
        Err(Error::new(Cause::TooLarge, message).example("1000d100", "fewer dice"))
    }

    /// Adds a throw that counts as its face.
    pub(super) fn add(&mut self, term: NodeId, face: i64) -> &mut RolledDie<'static> {
        let die = RolledDie {
            term: "",
            group: self.groups,
            face,
            value: face,
            symbols: None,
            dropped: false,
            rerolled: false,
            exploded: false,
        };
        let place = self.dice.len();
        self.dice.push((term, die));
        &mut self.dice[place].1
    }

    pub(super) fn leave_out(&mut self, trace: Trace) {
        if trace.is_named {
            return self.left_out.push(trace.start..trace.end);
        }
        for (_, die) in &mut self.dice[trace.start as usize..trace.end as usize] {
            die.dropped = !die.rerolled;
        }
    }

    pub(super) fn count(&mut self, trace: Trace) {
        if trace.is_named {
            self.counted.push(trace.start..trace.end);
        }
    }

    /// The throws, each with the text of its term. A named die is dropped if it was left out
    /// somewhere and counted nowhere.
    pub(super) fn finish<'a>(self, term: impl Fn(NodeId) -> &'a str) -> Vec<RolledDie<'a>> {
        // For each throw, whether one of the ranges holds it.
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
        let dice = self.dice.into_iter().zip(marks);
        dice.map(|((node, die), (is_left_out, is_counted))| RolledDie {
            term: term(node),
            dropped: die.dropped || (is_left_out && !is_counted && !die.rerolled),
            ..die
        })
        .collect()
    }
}
