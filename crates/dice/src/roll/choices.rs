//! Playing `best` and `worst`: the exact engine says which option to take, and the roller rolls it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiler::{Compiler, Operand};
use super::machine::{Machine, count_copies};
use super::member::Member;
use crate::ast::{FunctionId, Options, Takes};
use crate::error::Result;
use crate::exact::Move;
use crate::pool::Members;

/// The moves that one machine has asked for, which saves taking the solver's lock for each.
#[derive(Default)]
pub(super) struct Decisions {
    /// A key is the function, then each known number, or each known pool's size and sorted members.
    moves: FxHashMap<Vec<i64>, Rc<Move>>,
    key: Vec<i64>,
}

impl<M: Member> Compiler<'_, M> {
    /// The body of the function that a choice has become.
    pub(super) fn choice(&mut self, function: FunctionId, options: &Options) -> Operand<M> {
        self.steps += 1;
        let each = match options {
            Options::Each(each) => each,
            Options::Listed(options) => {
                let options: Vec<_> = options.iter().map(|&option| self.branch(option)).collect();
                return Operand::of(move |machine| {
                    options[machine.decide(function)?.option].get(machine)
                });
            }
        };
        let (slot, is_number) = (each.slot, !M::IS_RECORDED && each.takes == Takes::Members);
        self.is_number[slot] = is_number;
        // A record shows which dice of the pool are kept. The pool itself rolls none.
        let pool = M::IS_RECORDED.then(|| self.pool(each.pool));
        let body = self.number(each.body);
        Operand::of(move |machine| {
            let (taken, start) = (machine.decide(function)?, machine.stack.len());
            if is_number {
                machine.numbers[machine.frame + slot] = taken.value[0].0;
                return body.get(machine);
            }
            pool.as_ref()
                .map(|pool| machine.push_sorted(pool))
                .transpose()?;
            let middle = machine.stack.len();
            machine.push_copies(taken.value.iter().rev().copied());
            if pool.is_some() {
                machine.pair_off(start, middle, true);
            }
            machine.name(slot, start);
            body.get(machine)
        })
    }
}

impl<M: Member> Machine<'_, M> {
    /// The move to make, given the values that the choice's parameters hold.
    fn decide(&mut self, function: FunctionId) -> Result<Rc<Move>> {
        let parameters = &self.tree.functions[function].parameters;
        let key = &mut self.decisions.key;
        key.clear();
        key.push(function as i64);
        for parameter in parameters {
            let slot = self.frame + parameter.slot;
            if !(M::IS_RECORDED || parameter.is_pool) {
                key.push(self.numbers[slot]);
                continue;
            }
            key.push(self.pools[slot].len() as i64);
            let start = key.len();
            key.extend(self.pools[slot].iter().map(|member| member.value()));
            Member::sort(&mut key[start..]);
        }
        self.steps += key.len() as u64;
        if let Some(taken) = self.decisions.moves.get(key) {
            return Ok(taken.clone());
        }
        let mut rest = &key[1..];
        let known = parameters.iter().map(|parameter| {
            let has_size = M::IS_RECORDED || parameter.is_pool;
            let size = if has_size { rest[0] as usize } else { 1 };
            let (pool, mut members);
            ((pool, rest), members) = (rest[usize::from(has_size)..].split_at(size), Vec::new());
            count_copies(pool, &mut members);
            members
        });
        let known: Vec<Members> = known.collect();
        let player = self.prepared.player();
        let taken = Rc::new(player.decide(function, &known, &mut self.tallies.table)?);
        self.decisions.moves.insert(key.clone(), taken.clone());
        Ok(taken)
    }
}
