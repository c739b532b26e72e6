//! A roll that depends on an earlier one: each case's distribution, weighted by its chance.

use std::ops::Mul;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::Distribution;
use crate::budget::Budget;
use crate::error::Result;

/// An unreduced fraction.
#[derive(Debug, Clone)]
pub(crate) struct Chance {
    pub(crate) ways: BigUint,
    pub(crate) total: BigUint,
}

impl Chance {
    pub(crate) fn certain() -> Self {
        Self::new(&BigUint::one(), &BigUint::one())
    }

    pub(crate) fn new(ways: &BigUint, total: &BigUint) -> Self {
        Self {
            ways: ways.clone(),
            total: total.clone(),
        }
    }

    pub(crate) fn bits(&self) -> f64 {
        self.total.bits() as f64
    }
}

impl Mul for &Chance {
    type Output = Chance;

    fn mul(self, other: Self) -> Chance {
        Chance {
            ways: &self.ways * &other.ways,
            total: &self.total * &other.total,
        }
    }
}

/// The cases so far, over the least common multiple of their totals.
pub(crate) struct Mixture {
    ways: FxHashMap<i64, BigUint>,
    total: BigUint,
}

impl Mixture {
    pub(crate) fn new() -> Self {
        Self {
            ways: FxHashMap::default(),
            total: BigUint::one(),
        }
    }

    pub(crate) fn add(
        &mut self,
        chance: &Chance,
        case: &Distribution,
        budget: &mut Budget,
    ) -> Result<()> {
        self.add_scaled(&chance.ways, &chance.total * &case.total, case, budget)
    }

    /// For a case whose distribution may have been counted among the case's own ways. Those then
    /// cancel, and would otherwise swell the common total with a new factor for each case.
    pub(crate) fn add_conditional(
        &mut self,
        chance: &Chance,
        case: &Distribution,
        budget: &mut Budget,
    ) -> Result<()> {
        match case.total.div_rem(&chance.ways) {
            (rest, remainder) if remainder.is_zero() => {
                self.add_scaled(&BigUint::one(), rest * &chance.total, case, budget)
            }
            _ => self.add(chance, case, budget),
        }
    }

    /// Adds the case's ways times `scale / total`.
    fn add_scaled(
        &mut self,
        scale: &BigUint,
        total: BigUint,
        case: &Distribution,
        budget: &mut Budget,
    ) -> Result<()> {
        let case_bits = case.total.bits() as f64;
        budget.products(
            2.0,
            total.bits().abs_diff(case.total.bits()) as f64,
            case_bits,
        )?;
        let factor = self.make_room(total, budget)? * scale;
        budget.products(case.size(), factor.bits() as f64, case_bits)?;
        let before = self.ways.len();
        for (value, ways) in &case.ways {
            *self.ways.entry(*value).or_default() += ways * &factor;
        }
        budget.grow(before, self.ways.len(), self.total.bits() as f64)
    }

    /// Makes the common total a multiple of `total`, and returns which multiple.
    fn make_room(&mut self, total: BigUint, budget: &mut Budget) -> Result<BigUint> {
        if total == self.total {
            return Ok(BigUint::one());
        }
        let (bits, new_bits) = (self.total.bits() as f64, total.bits() as f64);
        budget.products(3.0, (bits - new_bits).abs(), bits.min(new_bits))?;
        let shared = common_divisor(&self.total, &total, budget)?;
        let (growth, multiple) = (total / &shared, &self.total / &shared);
        if !growth.is_one() {
            let (entries, growth_bits) = (self.ways.len(), growth.bits() as f64);
            budget.products(entries as f64, bits, growth_bits)?;
            budget.widen(entries as f64, bits + growth_bits, growth_bits)?;
            self.ways.values_mut().for_each(|ways| *ways *= &growth);
            self.total *= growth;
        }
        Ok(multiple)
    }

    pub(crate) fn finish(self) -> Distribution {
        Distribution::tallied(self.ways, self.total)
    }
}

/// One total usually divides the other, which a single division shows.
fn common_divisor(left: &BigUint, right: &BigUint, budget: &mut Budget) -> Result<BigUint> {
    let (small, large) = (left.min(right), left.max(right));
    let remainder = large % small;
    if remainder.is_zero() {
        return Ok(small.clone());
    }
    let bits = small.bits() as f64;
    budget.spend(bits * (10.0 + bits / 64.0))?;
    Ok(small.gcd(&remainder))
}
