//! The state of a roll, which the compiled closures work on.

use std::ops::Range;

use heptad_common::random::Stream;
use heptad_common::text::grouped;

use super::Prepared;
use super::choices::Decisions;
use super::compiler::Compiled;
use super::dice::DieCache;
use super::member::Member;
use super::record::{Record, Trace};
use super::tallies::TallyAdder;
use crate::ast::{FunctionId, NodeId, Slot};
use crate::error::{Cause, Error, Result};
use crate::lower::Tree;
use crate::pool::Members;

/// The steps that one roll may take, with its retries under `given`.
const MAX_ROLL_STEPS: u64 = 10_000_000;

pub(super) struct Machine<'p, M> {
    pub(super) prepared: &'p Prepared<'p>,
    pub(super) tree: &'p Tree,
    pub(super) compiled: &'p Compiled<M>,
    pub(super) stream: &'p mut Stream,
    /// The pools being worked on, one after another.
    pub(super) stack: Vec<M>,
    /// Numbers that wait for other operands to be rolled, such as the first arguments of a call.
    pub(super) waiting: Vec<i64>,
    /// What each slot holds, for each call that is under way. A slot uses one of the two lists.
    pub(super) numbers: Vec<i64>,
    pub(super) pools: Vec<Vec<M>>,
    /// Where the slots of the innermost call start.
    pub(super) frame: usize,
    /// The function that the body just run hands over to.
    pub(super) last_call: Option<FunctionId>,
    /// The nodes that wait on the thread's own stack for calls to end.
    pub(super) stacked_nodes: usize,
    /// What the roll has taken so far; see [`compiler`](super::compiler).
    pub(super) steps: u64,
    /// Whether the depth has cut one of its chains short.
    pub(super) is_cut_short: bool,
    /// Whether its `given` has failed.
    pub(super) is_discarded: bool,
    pub(super) tallies: TallyAdder<'p>,
    pub(super) dice: DieCache,
    pub(super) decisions: Decisions,
    /// Room for the two pools of a measure, as values with their copies.
    pub(super) counted: [Members; 2],
    pub(super) record: Record,
}

impl<'p, M: Member> Machine<'p, M> {
    pub(super) fn new(
        prepared: &'p Prepared<'p>,
        compiled: &'p Compiled<M>,
        stream: &'p mut Stream,
    ) -> Self {
        let tree = &*prepared.tree;
        Self {
            prepared,
            tree,
            compiled,
            stream,
            stack: Vec::new(),
            waiting: Vec::new(),
            numbers: vec![0; tree.names.len()],
            pools: vec![Vec::new(); tree.names.len()],
            frame: 0,
            last_call: None,
            stacked_nodes: 0,
            steps: 0,
            is_cut_short: false,
            is_discarded: false,
            tallies: TallyAdder::new(&tree.tallies),
            dice: DieCache::default(),
            decisions: Decisions::default(),
            counted: Default::default(),
            record: Record::default(),
        }
    }

    /// One result that meets any `given`. After an error the machine must not roll again.
    #[inline]
    pub(super) fn roll(&mut self) -> Result<i64> {
        (self.steps, self.is_cut_short) = (0, false);
        match self.run(&self.compiled.root) {
            Ok(_) if self.is_discarded => self.roll_again(),
            Ok(value) => Ok(value),
            Err(error) => Err(self.at(self.tree.root, error)),
        }
    }

    fn roll_again(&mut self) -> Result<i64> {
        loop {
            self.is_cut_short = false;
            if M::IS_RECORDED {
                self.record = Record::default();
            }
            match self.spend(0).and_then(|()| self.run(&self.compiled.root)) {
                Ok(_) if self.is_discarded => {}
                Err(_) if self.steps > MAX_ROLL_STEPS => return Err(self.too_rare()),
                result => return result.map_err(|error| self.at(self.tree.root, error)),
            }
        }
    }

    fn too_rare(&self) -> Error {
        let message = format!(
            "the condition did not hold once in {} steps, the limit for a roll",
            grouped(MAX_ROLL_STEPS)
        );
        let error = Error::new(Cause::TooLarge, message);
        let example = "let r = 2d6; r given r >= 7";
        let error = error.example(example, "a condition that is likelier");
        self.at(self.tree.given().unwrap_or(self.tree.root), error)
    }

    /// The error, with its caret under the node unless it has a narrower place.
    #[cold]
    pub(super) fn at(&self, node: NodeId, error: Error) -> Error {
        error.at(&self.tree[node].span)
    }

    /// Counts steps and checks the limit. Every loop and every call does so.
    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_ROLL_STEPS {
            return Err(too_long());
        }
        Ok(())
    }

    /// The throws recorded so far.
    #[inline]
    pub(super) fn throws(&self) -> u32 {
        if M::IS_RECORDED { self.record.len() } else { 0 }
    }

    /// Adds a member that the throws since number `first` made.
    #[inline]
    pub(super) fn push(&mut self, value: i64, first: u32) {
        self.stack
            .push(M::new(value, Trace::new(first..self.throws())));
    }

    /// Moves the top pool, which begins at `start`, into a slot of the innermost call.
    #[inline]
    pub(super) fn name(&mut self, slot: Slot, start: usize) {
        let (pool, members) = (&mut self.pools[self.frame + slot], &self.stack[start..]);
        pool.clear();
        pool.extend(
            members
                .iter()
                .map(|member| M::new(member.value(), member.trace().named())),
        );
        self.stack.truncate(start);
    }

    /// Records that the members from `start` on count.
    #[inline]
    pub(super) fn count_from(&mut self, start: usize) {
        if M::IS_RECORDED {
            let members = self.stack[start..].iter();
            members.for_each(|member| self.record.count(member.trace()));
        }
    }

    #[inline]
    pub(super) fn sort_from(&mut self, start: usize) -> Result<()> {
        self.spend((self.stack.len() - start) as u64)?;
        M::sort(&mut self.stack[start..]);
        Ok(())
    }

    /// Drops all but these places of the top pool.
    #[inline]
    pub(super) fn keep(&mut self, start: usize, places: Range<usize>) {
        let kept = start + places.start..start + places.end;
        if M::IS_RECORDED {
            let dropped = self.stack[start..kept.start]
                .iter()
                .chain(&self.stack[kept.end..]);
            dropped.for_each(|member| self.record.leave_out(member.trace()));
        }
        if places.start > 0 {
            (start..)
                .zip(kept)
                .for_each(|(to, from)| self.stack[to] = self.stack[from]);
        }
        self.stack.truncate(start + places.len());
    }

    /// Pairs off equal members of the top two pools, which begin at `start` and `middle` and are
    /// sorted. It leaves those of the first pool that found a partner, or those that did not.
    pub(super) fn pair_off(&mut self, start: usize, middle: usize, keeps_paired: bool) {
        let (mut end, mut partner) = (start, middle);
        for place in start..middle {
            let member = self.stack[place];
            let value_at = |place: usize| self.stack.get(place).map(|other| other.value());
            while value_at(partner) > Some(member.value()) {
                partner += 1;
            }
            let is_paired = value_at(partner) == Some(member.value());
            partner += usize::from(is_paired);
            self.stack[end] = member;
            end += usize::from(is_paired == keeps_paired);
            if M::IS_RECORDED && is_paired != keeps_paired {
                self.record.leave_out(member.trace());
            }
        }
        self.stack.truncate(end);
    }
}

/// Writes a sorted pool as each value, rising, with its copies.
#[inline]
pub(super) fn count_copies<M: Member>(pool: &[M], members: &mut Members) {
    members.clear();
    let Some(lowest) = pool.last() else { return };
    members.resize(pool.len(), (0, 0));
    // Every die writes its entry, since a branch on whether its value is new would be mispredicted.
    let (mut last, mut before, mut copies) = (0, lowest.value(), 0);
    for value in pool.iter().rev().map(|member| member.value()) {
        last += usize::from(value != before);
        (copies, before) = (copies * u64::from(value == before) + 1, value);
        members[last] = (value, copies);
    }
    members.truncate(last + 1);
}

#[cold]
fn too_long() -> Error {
    let limit = grouped(MAX_ROLL_STEPS);
    let message = format!("one roll takes more than {limit} throws and steps, the limit");
    Error::new(Cause::TooLarge, message).example("1000d100", "fewer dice")
}
