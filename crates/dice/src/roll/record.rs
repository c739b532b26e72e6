//! What became of each die in a roll.

use std::ops::Range;

use serde::Serialize;

/// One roll of an expression.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Roll<'a> {
    /// The result.
    pub value: i64,
    /// Every die that was thrown, in order.
    pub dice: Vec<RolledDie<'a>>,
    /// A die would have exploded again, but for the depth.
    pub cut_short: bool,
}

/// One throw of one die.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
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
    /// A selector or `cancel` left it out.
    pub dropped: bool,
    /// It does not count, and the next throw replaces it.
    pub rerolled: bool,
    /// It counts, and earned another throw.
    pub exploded: bool,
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
