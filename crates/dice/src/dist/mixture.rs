//! A roll that depends on an earlier one: each case's distribution, weighted by its chance.

use std::ops::Mul;

use rustc_hash::FxHashMap;

use super::pair::entry_cost;
use super::{Dist, Weight};
use crate::dist::budget::Budget;
use crate::error::Result;

/// An unreduced fraction.
#[derive(Debug, Clone)]
pub(crate) struct Chance<W> {
    pub(crate) ways: W,
    pub(crate) total: W,
}

/// What can happen, each with its chance.
pub(crate) type Cases<W, T> = Vec<(Chance<W>, T)>;

impl<W: Weight> Chance<W> {
    pub(crate) fn certain() -> Self {
        Self::new(&W::one(), &W::one())
    }

    pub(crate) fn new(ways: &W, total: &W) -> Self {
        let (ways, total) = if W::IS_EXACT {
            (ways.clone(), total.clone())
        } else {
            (ways.over(total), W::one())
        };
        Self { ways, total }
    }

    /// The cases that can follow this one, with their chances of the whole.
    pub(crate) fn then<T>(&self, mut cases: Cases<W, T>) -> Cases<W, T> {
        for (chance, _) in &mut cases {
            *chance = self * chance;
        }
        cases
    }

    pub(crate) fn ratio(&self) -> W::Ratio {
        self.ways.ratio(&self.total)
    }

    pub(crate) fn bits(&self) -> f64 {
        self.total.log2()
    }
}

impl<W: Weight> Mul for &Chance<W> {
    type Output = Chance<W>;

    fn mul(self, other: Self) -> Chance<W> {
        Chance {
            ways: self.ways.times(&other.ways),
            total: self.total.times(&other.total),
        }
    }
}

/// The cases so far, over the least common multiple of their totals.
pub(crate) struct Mixture<W> {
    ways: FxHashMap<i64, W>,
    total: W,
}

impl<W: Weight> Mixture<W> {
    pub(crate) fn new() -> Self {
        Self {
            ways: FxHashMap::default(),
            total: W::one(),
        }
    }

    pub(crate) fn add(
        &mut self,
        chance: &Chance<W>,
        case: &Dist<W>,
        budget: &mut Budget,
    ) -> Result<()> {
        self.add_scaled(&chance.ways, &chance.total.times(&case.total), case, budget)
    }

    /// For a case whose distribution may have been counted among the case's own ways. Those then
    /// cancel, and would otherwise swell the common total with a new factor for each case.
    pub(crate) fn add_conditional(
        &mut self,
        chance: &Chance<W>,
        case: &Dist<W>,
        budget: &mut Budget,
    ) -> Result<()> {
        match case.total.cancelled(&chance.ways) {
            Some(rest) => self.add_scaled(&W::one(), &rest.times(&chance.total), case, budget),
            None => self.add(chance, case, budget),
        }
    }

    /// Adds the case's ways times `scale / total`.
    fn add_scaled(
        &mut self,
        scale: &W,
        total: &W,
        case: &Dist<W>,
        budget: &mut Budget,
    ) -> Result<()> {
        let case_bits = case.bits();
        budget.products(2.0, (total.log2() - case_bits).abs(), case_bits)?;
        let factor = self.make_room(total, budget)?.times(scale);
        budget.spend(case.size() * entry_cost::<W>(factor.log2(), case_bits))?;
        let before = self.ways.len();
        for (value, ways) in &case.ways {
            *self.ways.entry(*value).or_default() += &ways.times(&factor);
        }
        budget.grow(before, self.ways.len(), self.total.log2())
    }

    /// Makes the common total a multiple of `total`, and returns which multiple.
    fn make_room(&mut self, total: &W, budget: &mut Budget) -> Result<W> {
        if *total == self.total {
            return Ok(W::one());
        }
        let [growth, multiple] = self.total.common_multiple(total, budget)?;
        if !growth.is_one() {
            let (entries, bits) = (self.ways.len() as f64, self.total.log2());
            budget.products(entries, bits, growth.log2())?;
            budget.widen(entries, bits + growth.log2(), growth.log2())?;
            self.ways
                .values_mut()
                .for_each(|ways| *ways = ways.times(&growth));
            self.total = self.total.times(&growth);
        }
        Ok(multiple)
    }

    pub(crate) fn finish(self) -> Dist<W> {
        Dist::tallied(self.ways, self.total)
    }
}
