//! A roll that depends on an earlier one: each case's distribution, weighted by its chance.

use std::ops::Mul;

use rustc_hash::FxHashMap;

use super::pair::entry_cost;
use super::{Dist, Weight};
use crate::ast::operator::in_range;
use crate::dist::budget::{Budget, check_table};
use crate::error::Result;

/// An unreduced fraction.
#[derive(Debug, Clone, PartialEq)]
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

    /// Multiplies the chance of each case by this one.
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

impl<W: Weight> Dist<W> {
    /// Adds `chance` times the part `other`, with its values raised by `shift`, and drops what is
    /// negligible. It merges two sorted lists, so it suits a sum that is read between additions.
    pub(crate) fn add_shifted(
        &mut self,
        chance: &Chance<W>,
        other: &Self,
        shift: i64,
        budget: &mut Budget,
    ) -> Result<()> {
        let other_total = chance.total.times(&other.total);
        let [growth, multiple] = self.total.common_multiple(&other_total, budget)?;
        let (factor, total) = (multiple.times(&chance.ways), self.total.times(&growth));
        let size = self.size() + other.size();
        check_table(size, total.log2())?;
        let each = entry_cost::<W>(total.log2(), factor.log2().max(growth.log2()));
        budget.spend(100.0 + size * if W::IS_EXACT { 2.0 * each } else { each / 3.0 })?;
        let mut merged = Vec::with_capacity(size as usize);
        let own = self
            .ways
            .iter()
            .map(|(value, ways)| (*value, ways.times(&growth)));
        let mut own = own.peekable();
        for (value, ways) in &other.ways {
            let (value, mut ways) = (in_range((value + shift).into())?, ways.times(&factor));
            merged.extend(std::iter::from_fn(|| own.next_if(|entry| entry.0 < value)));
            if let Some((_, earlier)) = own.next_if(|entry| entry.0 == value) {
                ways += &earlier;
            }
            merged.extend((!ways.is_negligible(budget.negligible())).then_some((value, ways)));
        }
        merged.extend(own);
        (self.ways, self.total) = (merged, total);
        Ok(())
    }
}

/// The weighted sum of the distributions added so far, over the least common multiple of their totals.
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

    /// Like [`Self::add`], for a distribution that is conditional on its case. If the case has the
    /// chance 7/36 and the distribution has the total 7, the sevens cancel. Left in, each case
    /// would multiply the common total by a new factor.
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

    /// Rescales so that `total` divides the common total, and returns the quotient.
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
