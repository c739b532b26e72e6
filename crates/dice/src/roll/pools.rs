//! Compiling the nodes that give a pool.

use super::compiler::{Compiler, Operand, PoolCode, Region};
use super::dice::ticket;
use super::machine::{Machine, count_copies};
use super::member::Member;
use super::record::Trace;
use crate::ast::faces::{Faces, Run};
use crate::ast::measure::Selector;
use crate::ast::operator::check_draw;
use crate::ast::{Each, NodeId, Slot, Takes};
use crate::error::Result;
use crate::lower::{Kind, Pool};
use crate::pool::Subsets;

/// A deck of up to this many cards for each run that is written is laid out when it is compiled.
const MAX_CARDS_PER_RUN: u64 = 1024;

impl<M: Member> Compiler<'_, M> {
    pub(super) fn pool(&mut self, node: NodeId) -> PoolCode<M> {
        let tree = self.tree;
        self.height += 1;
        let code = match &tree[node].kind {
            Kind::Pool(pool) => self.made(node, pool),
            &Kind::If {
                condition,
                then,
                otherwise,
            } if tree[node].is_pool => {
                let condition = self.number(condition);
                let branches = [otherwise, then].map(|pool| self.region(|inner| inner.pool(pool)));
                Box::new(move |machine: &mut Machine<M>| {
                    let branch = &branches[usize::from(condition.get(machine)? != 0)];
                    machine.steps += branch.steps;
                    (branch.code)(machine)
                })
            }
            &Kind::Let { slot, value, body } if tree[node].is_pool => {
                self.is_number[slot] = self.is_single(value);
                let (value, body) = (self.named(slot, value), self.pool(body));
                Box::new(move |machine: &mut Machine<M>| {
                    value.assign(slot, machine)?;
                    body(machine)
                })
            }
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Step(_) => {
                let number = self.number(node);
                Box::new(move |machine: &mut Machine<M>| machine.push_number(&number))
            }
        };
        self.height -= 1;
        code
    }

    fn made(&mut self, node: NodeId, pool: &Pool) -> PoolCode<M> {
        match pool {
            Pool::Name(slot) => self.name(*slot),
            Pool::Dice(dice) => self.dice(node, dice),
            Pool::Repeat { count, body } => {
                let count = self.count(*count, "the number of rolls");
                let body = self.branch(*body);
                Box::new(move |machine| {
                    let count = count.get(machine)?;
                    let spent = machine.spend(count.saturating_mul(1 + body.steps));
                    spent.map_err(|error| machine.at(node, error))?;
                    (0..count).try_for_each(|_| machine.push_number(&body.code))
                })
            }
            Pool::Union(parts) => self.union(parts),
            Pool::Select(pool, selectors) => self.select(*pool, selectors),
            Pool::Cancel(kept, removed) => {
                let (kept, removed) = (self.pool(*kept), self.pool(*removed));
                Box::new(move |machine| {
                    let start = machine.push_sorted(&kept)?;
                    let middle = machine.push_sorted(&removed)?;
                    machine.pair_off(start, middle, false);
                    Ok(())
                })
            }
            Pool::Deck(cards) => deck(cards),
            Pool::Range(lowest, highest) => {
                let (lowest, highest) = (self.number(*lowest), self.number(*highest));
                Box::new(move |machine| {
                    let (lowest, highest) = (lowest.get(machine)?, highest.get(machine)?);
                    let weight = 1;
                    machine.push_run(Run {
                        lowest,
                        highest,
                        weight,
                    })
                })
            }
            Pool::Draw { count, pool } => self.draw(node, *count, *pool),
            Pool::Each(each) => self.each(each),
            // The call leaves its pool on the stack.
            Pool::Call(function, arguments) => {
                let call = self.call(node, *function, arguments);
                Box::new(move |machine| call.get(machine).map(drop))
            }
        }
    }

    fn name(&mut self, slot: Slot) -> PoolCode<M> {
        if self.is_number[slot] {
            self.steps += 1;
            return Box::new(move |machine| machine.push_number(&Operand::Slot(slot)));
        }
        Box::new(move |machine| {
            let slot = machine.frame + slot;
            machine.spend(machine.pools[slot].len() as u64)?;
            machine.stack.extend_from_slice(&machine.pools[slot]);
            Ok(())
        })
    }

    pub(super) fn union(&mut self, parts: &[NodeId]) -> PoolCode<M> {
        if let [only] = parts {
            return self.pool(*only);
        }
        let parts: Vec<_> = parts.iter().map(|&part| self.pool(part)).collect();
        Box::new(move |machine| parts.iter().try_for_each(|part| part(machine)))
    }

    /// The counts roll no dice, so they can be worked out after the pool.
    fn select(&mut self, pool: NodeId, selectors: &[(Selector, NodeId)]) -> PoolCode<M> {
        let selectors: Vec<_> = (selectors.iter())
            .map(|&(selector, count)| (selector, self.count(count, "the number to keep or drop")))
            .collect();
        let pool = self.pool(pool);
        Box::new(move |machine| {
            let start = machine.push_sorted(&pool)?;
            let mut ranks = 0..(machine.stack.len() - start) as u64;
            for (selector, count) in &selectors {
                ranks = selector.narrow(ranks, count.get(machine)?);
            }
            machine.keep(start, ranks.start as usize..ranks.end as usize);
            Ok(())
        })
    }

    /// The first steps of a Fisher–Yates shuffle. A card is recorded as a throw of the `draw`.
    fn draw(&mut self, node: NodeId, count: NodeId, pool: NodeId) -> PoolCode<M> {
        let span = self.tree[count].span.clone();
        let (count, pool) = (self.count(count, "the number to draw"), self.pool(pool));
        Box::new(move |machine| {
            let (drawn, start) = (count.get(machine)?, machine.stack.len());
            pool(machine)?;
            let end = machine.stack.len();
            check_draw(drawn, (end - start) as u128, &span)?;
            for place in start..start + drawn as usize {
                let chosen = place + ticket(machine.stream, (end - place) as u64) as usize;
                machine.stack.swap(place, chosen);
                let card = machine.stack[place];
                if M::IS_RECORDED && card.trace().is_empty() {
                    let first = machine.record.check_room()?;
                    machine.write(node, card.value(), |_| {});
                    machine.stack[place] = M::new(card.value(), Trace::new(first..first + 1));
                }
            }
            machine.end_group();
            machine.keep(start, 0..drawn as usize);
            Ok(())
        })
    }

    fn each(&mut self, each: &Each) -> PoolCode<M> {
        let (slot, takes) = (each.slot, each.takes);
        self.is_number[slot] = !M::IS_RECORDED && takes == Takes::Members;
        let size = each
            .size()
            .map(|size| self.count(size, "the size of a subset"));
        let pool = self.pool(each.pool);
        let mapping = Mapping {
            slot,
            filter: each.filter.map(|filter| self.branch(filter)),
            body: self.branch(each.body),
        };
        if takes == Takes::Members {
            return Box::new(move |machine| {
                let start = machine.stack.len();
                pool(machine)?;
                mapping.map_members(start, machine)
            });
        }
        Box::new(move |machine| {
            let size = size.as_ref().map(|size| size.get(machine)).transpose()?;
            let start = machine.push_sorted(&pool)?;
            mapping.map_subsets(start, size, machine)
        })
    }
}

fn deck<M: Member>(cards: &Faces) -> PoolCode<M> {
    let cards = cards.clone();
    if M::IS_RECORDED || cards.weight > MAX_CARDS_PER_RUN * cards.runs().len() as u64 {
        return Box::new(move |machine| cards.runs().try_for_each(|run| machine.push_run(run)));
    }
    let laid_out = std::sync::OnceLock::<Vec<M>>::new();
    Box::new(move |machine| {
        machine.spend(cards.weight)?;
        let card = |place| M::new(cards.face(place), Trace::default());
        let laid_out = laid_out.get_or_init(|| (0..cards.weight).map(card).collect());
        machine.stack.extend_from_slice(laid_out);
        Ok(())
    })
}

/// The part of a `for` that runs for each value of its name.
struct Mapping<M> {
    slot: Slot,
    filter: Option<Region<Operand<M>>>,
    body: Region<Operand<M>>,
}

impl<M: Member> Mapping<M> {
    #[inline(always)]
    fn passes(&self, machine: &mut Machine<M>) -> Result<bool> {
        machine.spend(0)?;
        let filter = self.filter.as_ref();
        filter.map_or(Ok(true), |filter| Ok(filter.get(machine)? != 0))
    }

    /// Replaces the top pool, in place: no more results are written than members have been read.
    fn map_members(&self, start: usize, machine: &mut Machine<M>) -> Result<()> {
        let mut end = start;
        for place in start..machine.stack.len() {
            let member = machine.stack[place];
            if M::IS_RECORDED {
                machine.push(member.value(), machine.throws());
                machine.name(self.slot, machine.stack.len() - 1);
            } else {
                machine.numbers[machine.frame + self.slot] = member.value();
            }
            if !self.passes(machine)? {
                if M::IS_RECORDED {
                    machine.record.leave_out(member.trace());
                }
                continue;
            }
            let (first, value) = (machine.throws(), self.body.get(machine)?);
            // A result with no dice of its own is kept or dropped as the die that it was made from.
            let mut trace = member.trace();
            if machine.throws() > first {
                machine.record.count(trace);
                trace = Trace::new(first..machine.throws());
            }
            machine.stack[end] = M::new(value, trace);
            end += 1;
        }
        machine.stack.truncate(end);
        Ok(())
    }

    /// Replaces the top pool, which is sorted.
    fn map_subsets(&self, start: usize, size: Option<u64>, machine: &mut Machine<M>) -> Result<()> {
        let mut members = Vec::new();
        count_copies(&machine.stack[start..], &mut members);
        machine.count_from(start);
        machine.stack.truncate(start);
        let mut subsets = Subsets::new(&members, size);
        loop {
            let Some(subset) = subsets.current() else {
                return Ok(());
            };
            let start = machine.stack.len();
            machine.push_copies(subset.rev());
            machine.spend((1 + members.len() + machine.stack.len() - start) as u64)?;
            machine.name(self.slot, start);
            if self.passes(machine)? {
                machine.steps += self.body.steps;
                machine.push_number(&self.body.code)?;
            }
            subsets.advance();
        }
    }
}

impl<M: Member> Machine<'_, M> {
    /// Adds a number as a pool of one.
    #[inline(always)]
    fn push_number(&mut self, number: &Operand<M>) -> Result<()> {
        let (first, value) = (self.throws(), number.get(self)?);
        self.push(value, first);
        Ok(())
    }

    /// Adds a pool, highest first, and returns where it starts.
    #[inline(always)]
    pub(super) fn push_sorted(&mut self, pool: &PoolCode<M>) -> Result<usize> {
        let start = self.stack.len();
        pool(self)?;
        self.sort_from(start).map(|()| start)
    }

    /// Adds values that no throw made.
    pub(super) fn push_copies(&mut self, values: impl Iterator<Item = (i64, u64)>) {
        for (value, copies) in values {
            (0..copies).for_each(|_| self.push(value, self.throws()));
        }
    }

    fn push_run(&mut self, run: Run) -> Result<()> {
        if run.lowest <= run.highest {
            self.spend(run.length() * run.weight)?;
            self.push_copies((run.lowest..run.highest + 1).map(|value| (value, run.weight)));
        }
        Ok(())
    }
}
