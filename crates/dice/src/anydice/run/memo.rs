//! Remembering the results of calls.
//!
//! A call's writes vanish on return, so a whole call, with all its runs, changes nothing. Its result
//! depends only on its arguments, on the variables that it or its callees read from outside, on the
//! definitions and settings, and on the depth that is left. Those make the key for its result.

use std::rc::Rc;

use super::Machine;
use super::calls::Meaning;
use super::store::Question;
use super::value::{Scalar, Value};
use crate::anydice::code::Place;
use crate::error::Result;

/// A call that took fewer units is quicker to repeat than to remember.
const MIN_COST_TO_REMEMBER: f64 = 600.0;
/// The same for a function with this many results stored for each one that was used again.
const MIN_COST_IF_SELDOM_USED: f64 = 1e5;
const SELDOM: usize = 2000;
const MAX_KEY_LENGTH: usize = 256;
/// In a key, the depth left for a result that never met the limit.
const ANY_DEPTH: i64 = -1;

/// What is known of the calls to one function.
#[derive(Clone, Default)]
pub(super) struct History {
    stored: usize,
    reused: usize,
    /// The variables that it and its callees read from outside, and the era for which that holds.
    reads: Option<(i64, Rc<[usize]>)>,
}

impl<W: Scalar> Machine<'_, '_, W> {
    /// Stores the result of a call that has just returned, if its `cost` in units makes that worthwhile.
    #[inline]
    pub(super) fn remember(
        &mut self,
        number: usize,
        places: &[Place],
        result: &Value<W>,
        cost: f64,
    ) -> Result<()> {
        let history = &self.histories[number];
        let is_seldom_used = history.stored > SELDOM * (1 + history.reused);
        let least = if is_seldom_used {
            MIN_COST_IF_SELDOM_USED
        } else {
            MIN_COST_TO_REMEMBER
        };
        if cost >= least && self.make_key(number, places)? {
            if self.deepest > self.max_depth {
                self.store.key[1] = (self.max_depth - self.frames.len()) as i64;
            }
            self.histories[number].stored += 1;
            let key = self.store.key[..].into();
            self.store
                .remember(key, result.clone(), self.deepest - self.frames.len());
        }
        Ok(())
    }

    /// The result of an earlier call that must have gone the same way.
    #[inline]
    pub(super) fn recall(&mut self, number: usize, places: &[Place]) -> Result<Option<Value<W>>> {
        if self.histories[number].stored == 0 || !self.make_key(number, places)? {
            return Ok(None);
        }
        let left = self.max_depth - self.frames.len();
        let mut known = self
            .store
            .recall()
            .filter(|(_, height)| *height <= left)
            .cloned();
        if known.is_none() && self.depth_met.is_some() {
            self.store.key[1] = left as i64;
            known = self.store.recall().cloned();
        }
        Ok(known.map(|(result, height)| {
            self.histories[number].reused += 1;
            self.deepest = self.deepest.max(self.frames.len() + height);
            result
        }))
    }

    /// Makes the store's key that of a call at any depth. False if that would be too long to be of use.
    fn make_key(&mut self, number: usize, places: &[Place]) -> Result<bool> {
        let reads = self.outside_reads(number)?;
        self.store
            .start_key(Question::Call, &[ANY_DEPTH, self.era, number as i64]);
        for index in places
            .iter()
            .map(|place| place.index(self.base))
            .chain(reads.iter().copied())
        {
            let value = self.registers[index].as_ref();
            let length =
                self.store.key.len() + value.and_then(Value::members).map_or(0, <[i64]>::len);
            if length > MAX_KEY_LENGTH {
                self.store.count(self.store.key.len() as u64);
                return Ok(false);
            }
            self.store.extend_key(value);
        }
        Ok(true)
    }

    fn outside_reads(&mut self, number: usize) -> Result<Rc<[usize]>> {
        if let Some((era, reads)) = &self.histories[number].reads
            && *era == self.era
        {
            return Ok(reads.clone());
        }
        let functions = &self.code.functions;
        let (mut is_seen, mut waiting, mut reads) =
            (vec![false; functions.len()], vec![number], Vec::new());
        is_seen[number] = true;
        while let Some(next) = waiting.pop() {
            let function = &functions[next];
            self.store
                .pay(20 * (1 + function.reads.len() + function.calls.len()) as u64)?;
            reads.extend(&function.reads);
            for signature in &function.calls {
                if let Meaning::Function(callee) = self.meanings[*signature]
                    && !std::mem::replace(&mut is_seen[callee], true)
                {
                    waiting.push(callee);
                }
            }
        }
        reads.sort_unstable();
        reads.dedup();
        // A callee that reads one of this function's parameters sees the argument.
        let parameters = &functions[number].parameters;
        self.store
            .pay(100 + (functions.len() / 8 + reads.len() * parameters.len()) as u64)?;
        reads.retain(|slot| {
            parameters
                .iter()
                .all(|(parameter, _)| *parameter != Some(*slot))
        });
        let reads: Rc<[usize]> = reads.into();
        self.histories[number].reads = Some((self.era, reads.clone()));
        Ok(reads)
    }
}
