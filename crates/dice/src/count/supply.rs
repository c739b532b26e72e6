//! How many of a source's dice can show each value, and in how many ways.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::{One, Pow, Zero};
use rustc_hash::FxHashMap;

use super::plan::Source;
use crate::budget::{Budget, log2};
use crate::error::Result;
use crate::formula::choose;

/// One way for a source to go on: so many dice show the value, which leaves so many placed.
pub(super) struct Branch {
    pub(super) shown: i64,
    pub(super) placed: i64,
    pub(super) factor: Vec<u64>,
}

/// A source as the walk sees it at the current value.
///
/// A state counts the ways for the placed dice alone, which keeps its numbers short. Which of the
/// dice those are is chosen last, when the source is done with.
pub(super) struct Supply<'a> {
    source: &'a Source,
    /// The weight of the current value, and of the values still to come.
    weight: BigUint,
    beyond: BigUint,
    /// The logarithms of the weight passed, and of the ways for all the dice.
    passed_bits: f64,
    pub(super) all_bits: f64,
    branches: FxHashMap<(i64, i64), Rc<[Branch]>>,
}

impl<'a> Supply<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self {
            source,
            weight: BigUint::ZERO,
            beyond: source.die.total.clone(),
            passed_bits: 0.0,
            all_bits: source.die.bits() * source.count as f64,
            branches: FxHashMap::default(),
        }
    }

    pub(super) fn advance(&mut self, values: &[i64]) {
        self.weight = values
            .iter()
            .filter_map(|value| self.source.die.ways_of(*value))
            .sum();
        self.beyond -= &self.weight;
        self.passed_bits = log2(&(&self.source.die.total - &self.beyond));
        self.branches.clear();
    }

    pub(super) fn is_done(&self, placed: i64) -> bool {
        placed as u64 == self.source.count
    }

    pub(super) fn bits(&self, placed: i64) -> f64 {
        if self.is_done(placed) {
            self.all_bits
        } else {
            self.passed_bits * placed as f64
        }
    }

    pub(super) fn branches(
        &mut self,
        placed: i64,
        need: i64,
        budget: &mut Budget,
    ) -> Result<Rc<[Branch]>> {
        let need = need.min(self.source.count as i64 - placed);
        if let Some(known) = self.branches.get(&(placed, need)) {
            return Ok(known.clone());
        }
        let branches: Rc<[Branch]> = self
            .find_branches(placed as u64, need as u64, budget)?
            .into();
        self.branches.insert((placed, need), branches.clone());
        Ok(branches)
    }

    /// A branch for each count below `need`, and one for all the other ways that the dice can fall.
    fn find_branches(&self, placed: u64, need: u64, budget: &mut Budget) -> Result<Vec<Branch>> {
        let branch = |shown: u64, placed: u64, factor: &BigUint| Branch {
            shown: shown as i64,
            placed: placed as i64,
            factor: factor.to_u64_digits(),
        };
        let (count, left) = (self.source.count, self.source.count - placed);
        if left == 0 || (need > 0 && self.weight.is_zero()) {
            return Ok(vec![branch(0, placed, &BigUint::one())]);
        }
        let open = if self.beyond.is_zero() { 0 } else { need };
        let die_bits = self.source.die.bits();
        budget.table(open as f64 + 2.0, (die_bits + 1.0) * open as f64 / 2.0)?;
        budget.products(
            6.0 * open as f64 + placed as f64,
            (die_bits + 1.0) * need as f64,
            die_bits,
        )?;
        budget.products(2.0, self.all_bits, self.all_bits / 2.0)?;

        let mut branches = Vec::new();
        // With w the weight: C(placed + k, k)·w^k, C(left, k)·w^k, and by Horner's rule the ways
        // for fewer than `open` of the dice left to show the value, short of a power of `beyond`.
        let (mut interleaved, mut chosen, mut fewer) =
            (BigUint::one(), BigUint::one(), BigUint::ZERO);
        for shown in 0..open {
            branches.push(branch(shown, placed + shown, &interleaved));
            interleaved = interleaved * (placed + shown + 1) / (shown + 1) * &self.weight;
            if need < left {
                fewer = fewer * &self.beyond + &chosen;
                chosen = chosen * (left - shown) / (shown + 1) * &self.weight;
            }
        }
        let enough = if need == left {
            Pow::pow(&self.weight, left)
        } else {
            Pow::pow(&self.weight + &self.beyond, left)
                - fewer * Pow::pow(&self.beyond, left + 1 - open)
        };
        branches.push(branch(need, count, &(enough * choose(count, placed))));
        Ok(branches)
    }
}
