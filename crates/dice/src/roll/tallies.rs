//! Adding tallies while rolling, by their fingerprints.
//!
//! Each symbol has a random 128-bit key, and a tally's fingerprint is the sum of each count times its
//! key, wrapping round. So the fingerprint of a sum is the sum of the fingerprints, and a sum that
//! has come up before is found without being spelled out. Counts differ by at most 2^54, so two
//! tallies share a fingerprint with a chance of at most 2^-74, and for counts under 2^10, 2^-118.

use std::borrow::Cow;

use heptad_common::random;
use rand::Rng;
use rustc_hash::FxHashMap;

use crate::ast::value::Tallies;
use crate::error::Result;

pub(super) struct TallyAdder<'p> {
    /// The program's tallies, and those that the rolls have made.
    pub(super) table: Cow<'p, Tallies>,
    /// By symbol.
    keys: Vec<u128>,
    /// By tally: its fingerprint, and how many symbols it holds.
    prints: Vec<(u128, u64)>,
    /// The tallies that have come up as sums, by fingerprint.
    sums: FxHashMap<u128, i64>,
}

impl<'p> TallyAdder<'p> {
    pub(super) fn new(table: &'p Tallies) -> Self {
        Self {
            table: Cow::Borrowed(table),
            keys: Vec::new(),
            prints: Vec::new(),
            sums: FxHashMap::default(),
        }
    }

    /// The sum of so many times each tally, and how many symbols they hold between them.
    #[inline]
    pub(super) fn sum(
        &mut self,
        terms: impl Iterator<Item = (i64, i64)> + Clone,
    ) -> (Result<i64>, u64) {
        if self.prints.len() < self.table.len() {
            self.take_prints();
        }
        let (mut print, mut symbols) = (0_u128, 0);
        for (tally, times) in terms.clone() {
            let (term, held) = self.prints[tally as usize];
            print = print.wrapping_add(term.wrapping_mul(times as u128));
            symbols += held;
        }
        let sum = match self.sums.get(&print) {
            Some(sum) => Ok(*sum),
            None => self.spell_out(print, &terms.collect::<Vec<_>>()),
        };
        (sum, symbols)
    }

    fn spell_out(&mut self, print: u128, terms: &[(i64, i64)]) -> Result<i64> {
        let sum = self.table.to_mut().sum(terms)?;
        self.sums.insert(print, sum);
        Ok(sum)
    }

    /// Takes the fingerprints of the tallies that have none yet.
    fn take_prints(&mut self) {
        if self.keys.is_empty() {
            let mut stream = random::stream(0, 0);
            let mut half = || u128::from(stream.next_u64());
            self.keys = (self.table.names.iter())
                .map(|_| half() << 64 | half())
                .collect();
        }
        for tally in self.prints.len()..self.table.len() {
            let counts = self.table.counts(tally as i64);
            let terms = counts
                .iter()
                .map(|&(symbol, count)| self.keys[symbol].wrapping_mul(count as u128));
            self.prints
                .push((terms.fold(0, u128::wrapping_add), counts.len() as u64));
        }
    }
}
