//! Numbers the states of calls, in a few bytes each.
//!
//! A state's key is a list of whole numbers: which body it is, and then each argument. A pool is
//! its length and then each value with its copies. The numbers are stored in LEB128, so the key of
//! `mine(57, 12, 20)` takes 4 bytes. With its place in the hash table, a state takes about 25.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::lower::Parameter;
use crate::pool::Members;

const VACANT: (u32, u32) = (0, u32::MAX);

/// A key that is being put together.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(Vec<u8>);

impl Key {
    /// Starts again, for a state of this body.
    pub(super) fn start(&mut self, body: usize) {
        self.0.clear();
        self.push_number(body as i64);
    }

    /// Makes it the key of a call with these arguments.
    pub(super) fn spell(&mut self, body: usize, parameters: &[Parameter], arguments: &[Members]) {
        self.start(body);
        for (parameter, members) in parameters.iter().zip(arguments) {
            self.push(members, parameter.is_pool);
        }
    }

    /// Its bytes.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn push_number(&mut self, number: i64) {
        // Zigzag coding keeps small negative numbers short: 0, −1, 1, −2 become 0, 1, 2, 3.
        let mut rest = ((number << 1) ^ (number >> 63)) as u64;
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    /// An argument that is not a pool is one number, given as a pool of one.
    pub(super) fn push(&mut self, members: &[(i64, u64)], is_pool: bool) {
        if !is_pool {
            return self.push_number(members[0].0);
        }
        self.push_number(members.len() as i64);
        for &(value, copies) in members {
            self.push_number(value);
            self.push_number(copies as i64);
        }
    }
}

/// Reads a key back, in the order in which it was written.
pub(super) struct Reader<'a>(std::slice::Iter<'a, u8>);

impl Reader<'_> {
    pub(super) fn number(&mut self) -> i64 {
        let mut zigzag = 0_u64;
        for (place, byte) in self.0.by_ref().enumerate() {
            zigzag |= u64::from(byte & 0x7F) << (7 * place);
            if *byte < 0x80 {
                break;
            }
        }
        (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
    }

    pub(super) fn members(&mut self, is_pool: bool) -> Members {
        if !is_pool {
            return vec![(self.number(), 1)];
        }
        let members = (0..self.number()).map(|_| (self.number(), self.number() as u64));
        members.collect()
    }
}

pub(super) struct StateTable {
    keys: Vec<u8>,
    /// Where each key starts in `keys`, and then where the last one ends.
    bounds: Vec<u32>,
    /// Open addressing with linear probing: each key's hash, and its state.
    slots: Vec<(u32, u32)>,
}

impl Default for StateTable {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            bounds: vec![0],
            slots: vec![VACANT; 16],
        }
    }
}

impl StateTable {
    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The memory that it fills.
    pub(super) fn bytes(&self) -> f64 {
        (self.keys.len() + size_of_val(&self.bounds[..]) + size_of_val(&self.slots[..])) as f64
    }

    /// The state's body, and a reader of its arguments.
    pub(super) fn read(&self, state: usize) -> (usize, Reader<'_>) {
        let mut reader = Reader(self.key(state).iter());
        (reader.number() as usize, reader)
    }

    pub(super) fn find(&self, key: &Key) -> Option<usize> {
        let entry = self.slots[self.probe(key).1];
        (entry != VACANT).then_some(entry.1 as usize)
    }

    /// The key's state. New states are numbered from 0, in the order that they are met.
    pub(super) fn intern(&mut self, key: &Key) -> usize {
        let (hash, slot) = self.probe(key);
        if self.slots[slot] != VACANT {
            return self.slots[slot].1 as usize;
        }
        let state = self.len();
        self.slots[slot] = (hash, state as u32);
        self.keys.extend(&key.0);
        self.bounds.push(self.keys.len() as u32);
        if 4 * self.len() > 3 * self.slots.len() {
            self.grow();
        }
        state
    }

    fn key(&self, state: usize) -> &[u8] {
        &self.keys[self.bounds[state] as usize..self.bounds[state + 1] as usize]
    }

    /// The key's hash, and the slot that holds it or is to hold it.
    fn probe(&self, Key(key): &Key) -> (u32, usize) {
        let (hash, mask) = (FxBuildHasher.hash_one(key) as u32, self.slots.len() - 1);
        let mut slot = hash as usize & mask;
        while let entry @ (other_hash, state) = self.slots[slot]
            && entry != VACANT
            && (other_hash != hash || self.key(state as usize) != key)
        {
            slot = (slot + 1) & mask;
        }
        (hash, slot)
    }

    fn grow(&mut self) {
        let mut slots = vec![VACANT; 2 * self.slots.len()];
        let mask = slots.len() - 1;
        for &entry in self.slots.iter().filter(|&&entry| entry != VACANT) {
            let mut slot = entry.0 as usize & mask;
            while slots[slot] != VACANT {
                slot = (slot + 1) & mask;
            }
            slots[slot] = entry;
        }
        self.slots = slots;
    }
}
