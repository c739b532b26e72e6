//! Calls of functions, `for`, and `draw`.

use heptad_common::text::grouped;

use super::Roller;
use super::throws::ticket;
use crate::ast::faces::Run;
use crate::ast::operator::{check_draw, in_range};
use crate::ast::{FunctionId, NodeId, Slot};
use crate::error::{Error, ErrorKind, Result};
use crate::lower::Function;
use crate::roll::record::Member;

/// The nodes that may wait on the machine's stack for calls that are not last: some hundreds of calls.
const MAX_STACKED_NODES: usize = 1500;
/// After this many calls in a row, it is they that use up a roll's steps.
const MANY_CALLS: u64 = 1000;

fn runaway(name: &str, calls: u64) -> Error {
    let message = format!(
        "the calls of {name} seem to have no end: one roll has made {}",
        grouped(calls)
    );
    let example = "def f(n) = if n == 0 then 0 else d6 + f(n-1); f(5)";
    Error::new(ErrorKind::TooLarge, message).example(example, "with a way out")
}

impl Roller<'_, '_> {
    /// The total of a body, and of each call that it hands over to.
    pub(super) fn run(&mut self, body: NodeId) -> Result<i64> {
        let (mut total, mut calls) = (self.number(body)?, 0);
        while let Some(function) = self.last_call.take() {
            let Function { name, body, .. } = &self.tree.functions[function];
            let span = &self.tree[*body].span;
            calls += 1;
            let gain = self.number(*body).map_err(|error| match error.kind() {
                ErrorKind::TooLarge if calls > MANY_CALLS => runaway(name, calls).at(span),
                _ => error,
            })?;
            total = in_range((total + gain).into()).map_err(|error| error.at(span))?;
        }
        Ok(total)
    }

    /// A last call takes over the names of its caller, which has no more use for them.
    pub(super) fn jump(&mut self, function: FunctionId, arguments: &[NodeId]) -> Result<i64> {
        self.pass(function, arguments, self.frame)?;
        self.last_call = Some(function);
        Ok(0)
    }

    pub(super) fn call(&mut self, function: FunctionId, arguments: &[NodeId]) -> Result<i64> {
        if self.depth > MAX_STACKED_NODES {
            let error = Error::new(
                ErrorKind::TooLarge,
                "calls that are not last nest too deeply to be rolled, or have no end",
            );
            let example =
                "def best(n, top) = if n == 0 then top else best(n-1, max(top, d6)); best(5, 0)";
            return Err(error.example(example, "to make a call last, pass on the result so far"));
        }
        let (caller, slots) = (self.frame, self.tree.names.len());
        if self.named.len() < caller + 2 * slots {
            self.spend(slots as u64)?;
            self.named.resize(caller + 2 * slots, Vec::new());
        }
        self.pass(function, arguments, caller + slots)?;
        self.frame += slots;
        let result = self.run(self.tree.functions[function].body);
        self.frame = caller;
        result
    }

    /// Rolls all the arguments, and only then gives them their names in `frame`.
    fn pass(&mut self, function: FunctionId, arguments: &[NodeId], frame: usize) -> Result<()> {
        let starts = arguments
            .iter()
            .map(|&argument| self.pool(argument))
            .collect::<Result<Vec<_>>>()?;
        for (parameter, start) in self.tree.functions[function]
            .parameters
            .iter()
            .zip(starts)
            .rev()
        {
            self.name(frame + parameter.slot, start);
        }
        Ok(())
    }

    pub(super) fn each(
        &mut self,
        slot: Slot,
        pool: NodeId,
        filter: Option<NodeId>,
        body: NodeId,
    ) -> Result<()> {
        let (start, end) = (self.pool(pool)?, self.stack.len());
        for place in start..end {
            let (member, first) = (self.stack[place].clone(), self.throws());
            self.push(member.value, first);
            self.name(self.frame + slot, self.stack.len() - 1);
            if filter.map_or(Ok(1), |filter| self.number(filter))? == 0 {
                self.record
                    .iter_mut()
                    .for_each(|record| record.drop_member(&member));
                continue;
            }
            let (first, value) = (self.throws(), self.number(body)?);
            if self.throws() == first {
                // With no dice of its own, it stands or falls with the die that it was made from.
                self.stack.push(Member { value, ..member });
            } else {
                self.record
                    .iter_mut()
                    .for_each(|record| record.count_member(&member));
                self.push(value, first);
            }
        }
        self.stack.drain(start..end);
        Ok(())
    }

    pub(super) fn fixed(&mut self, runs: impl Iterator<Item = Run>) -> Result<()> {
        let first = self.throws();
        for run in runs.filter(|run| run.lowest <= run.highest) {
            self.spend(run.length() * run.weight)?;
            for value in run.lowest..=run.highest {
                (0..run.weight).for_each(|_| self.push(value, first));
            }
        }
        Ok(())
    }

    /// The first steps of a Fisher–Yates shuffle. A card is recorded as a throw of the `draw`.
    pub(super) fn draw(&mut self, node: NodeId, count: NodeId, pool: NodeId) -> Result<()> {
        let (drawn, start) = (self.count(count, "the number to draw")?, self.pool(pool)?);
        check_draw(
            drawn,
            (self.stack.len() - start) as u128,
            &self.tree[count].span,
        )?;
        for place in start..start + drawn as usize {
            let chosen = place + ticket(self.stream, (self.stack.len() - place) as u64) as usize;
            self.stack.swap(place, chosen);
            if self.record.is_some() && self.stack[place].throws.is_empty() {
                let (value, first) = (self.stack[place].value, self.check_record()?);
                self.write(node, value, |_| {});
                self.stack[place] = Member {
                    value,
                    throws: first..first + 1,
                    is_named: false,
                };
            }
        }
        self.record.iter_mut().for_each(|record| record.groups += 1);
        self.retain(start, |place, _| (place as u64) < drawn);
        Ok(())
    }
}
