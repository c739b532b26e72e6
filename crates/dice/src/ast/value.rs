//! Tallies: a count for each of some symbols.
//!
//! Both back ends work on whole numbers, so a tally travels as its number in a table. The empty
//! tally is number 0. So the constant `0` is the empty tally, a tally is true unless it is empty, and
//! equal tallies have equal numbers.

use std::fmt;
use std::hash::Hash;
use std::ops::Index;
use std::sync::Arc;

use heptad_common::text::grouped;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::ast::operator::in_range;
use crate::error::Result;

/// Numbers distinct things from 0, in the order that they are met.
#[derive(Debug, Clone)]
pub(crate) struct Interner<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub(crate) fn intern(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }

    pub(crate) fn find(&self, item: &T) -> Option<usize> {
        self.numbers.get(item).copied()
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }
}

impl<T> Index<usize> for Interner<T> {
    type Output = T;

    fn index(&self, number: usize) -> &T {
        &self.items[number]
    }
}

/// A symbol's number, in the order of first mention.
pub(crate) type Symbol = usize;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tallies {
    pub(crate) names: Arc<Vec<Arc<str>>>,
    /// The counts that are not 0, by rising symbol, of tally number 1 and later ones.
    counts: Interner<Vec<(Symbol, i64)>>,
    bytes: f64,
}

impl Tallies {
    /// How many tallies it has numbered, with the empty one.
    pub(crate) fn len(&self) -> usize {
        self.counts.len() + 1
    }

    pub(crate) fn counts(&self, tally: i64) -> &[(Symbol, i64)] {
        match tally {
            0 => &[],
            _ => &self.counts[tally as usize - 1],
        }
    }

    pub(crate) fn count(&self, tally: i64, symbol: Symbol) -> i64 {
        let counts = self.counts(tally);
        let place = counts.binary_search_by_key(&symbol, |(other, _)| *other);
        place.map_or(0, |place| counts[place].1)
    }

    /// The number of the tally with these counts, which must be in order and not 0.
    pub(crate) fn number(&mut self, counts: Vec<(Symbol, i64)>) -> i64 {
        if counts.is_empty() {
            return 0;
        }
        let (known, bytes) = (self.counts.len(), 128 + 2 * size_of_val(&counts[..]));
        let number = self.counts.intern(counts);
        self.bytes += if number == known { bytes as f64 } else { 0.0 };
        number as i64 + 1
    }

    /// The sum of so many times each tally.
    pub(crate) fn sum(&mut self, terms: &[(i64, i64)]) -> Result<i64> {
        let mut counts = Vec::new();
        for &(tally, times) in terms {
            for &(symbol, count) in self.counts(tally) {
                counts.push((symbol, in_range(i128::from(count) * i128::from(times))?));
            }
        }
        counts.sort_by_key(|(symbol, _)| *symbol);
        let mut sums = Vec::with_capacity(counts.len());
        for alike in counts.chunk_by(|left, right| left.0 == right.0) {
            let sum = in_range(alike.iter().map(|(_, count)| i128::from(*count)).sum())?;
            sums.extend((sum != 0).then_some((alike[0].0, sum)));
        }
        Ok(self.number(sums))
    }

    /// The memory that it fills, for estimates of cost.
    pub(crate) fn bytes(&self) -> f64 {
        self.bytes
    }

    pub(crate) fn spelled(&self, tally: i64) -> Symbols {
        let counts = self.counts(tally).iter();
        Symbols(
            counts
                .map(|&(symbol, count)| (self.names[symbol].clone(), count))
                .collect(),
        )
    }

    /// The order in which tallies are listed: as written if each is one symbol, else by counts.
    pub(crate) fn sort<T>(&self, entries: &mut [T], tally: impl Fn(&T) -> i64) {
        let counts = |entry: &T| self.counts(tally(entry));
        if entries
            .iter()
            .all(|entry| matches!(counts(entry), [] | [(_, 1)]))
        {
            return entries.sort_by_key(|entry| {
                counts(entry)
                    .first()
                    .map_or(i64::MAX, |first| first.0 as i64)
            });
        }
        entries.sort_by(|left, right| {
            let (left, right) = (tally(left), tally(right));
            let both = self.counts(left).iter().chain(self.counts(right));
            let orders = both.map(|&(symbol, _)| {
                (
                    symbol,
                    self.count(left, symbol).cmp(&self.count(right, symbol)),
                )
            });
            let first = orders.filter(|(_, order)| order.is_ne()).min();
            first.map_or(std::cmp::Ordering::Equal, |(_, order)| order)
        });
    }

    /// The symbols that any of these tallies holds, in order.
    pub(crate) fn symbols_in(&self, tallies: impl Iterator<Item = i64>) -> Vec<Arc<str>> {
        let mut is_held = vec![false; self.names.len()];
        tallies
            .flat_map(|tally| self.counts(tally))
            .for_each(|(symbol, _)| is_held[*symbol] = true);
        (0..is_held.len())
            .filter(|&symbol| is_held[symbol])
            .map(|symbol| self.names[symbol].clone())
            .collect()
    }
}

/// A tally: a count for each of some symbols, such as `2*"hit" + "crit"`.
///
/// It displays as `2 hit + crit`, and is written to JSON as `{"hit": 2, "crit": 1}`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Symbols(Vec<(Arc<str>, i64)>);

impl Symbols {
    /// The count of a symbol, whatever its case; 0 if it is absent.
    pub fn count(&self, symbol: &str) -> i64 {
        let found = self
            .iter()
            .find(|(name, _)| *name == symbol || name.to_lowercase() == symbol.to_lowercase());
        found.map_or(0, |(_, count)| count)
    }

    /// The counts that are not 0, in the order that the program first mentions their symbols.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, i64)> {
        self.0.iter().map(|(name, count)| (&**name, *count))
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for (name, count) in self.iter() {
            text += match (text.is_empty(), count < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text.extend((count != 1).then(|| grouped(count.abs()) + " "));
            text += name;
        }
        formatter.pad(if text.is_empty() { "0" } else { &text })
    }
}

impl Serialize for Symbols {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
