//! Exact counts as weights.

use heptad_common::Exact;
use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, ToPrimitive, Zero};

use super::real::Fraction;
use super::{Chance, Dist, Weight, quotient, recurrence};
use crate::dist::budget::Budget;
use crate::error::Result;

impl Weight for BigUint {
    type Ratio = BigRational;
    type Real = Fraction;
    type Limb = u64;

    const IS_EXACT: bool = true;

    fn out_of(ways: BigUint, _: &BigUint) -> Self {
        ways
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn less(&self, other: &Self) -> Self {
        self - other
    }

    fn power(&self, exponent: u64) -> Self {
        Pow::pow(self, exponent)
    }

    fn sum<'a>(weights: impl Iterator<Item = &'a Self>) -> Self {
        weights.sum()
    }

    fn share(&self, total: &Self) -> f64 {
        quotient(self, total)
    }

    fn log2(&self) -> f64 {
        match self.to_f64() {
            Some(float) if float.is_finite() => libm::log2(float.max(1.0)),
            _ => self.bits() as f64,
        }
    }

    fn is_negligible(&self, _: f64) -> bool {
        self.is_zero()
    }

    fn cancelled(&self, divisor: &Self) -> Option<Self> {
        let (rest, remainder) = self.div_rem(divisor);
        remainder.is_zero().then_some(rest)
    }

    fn common_multiple(&self, other: &Self, budget: &mut Budget) -> Result<[Self; 2]> {
        let (small, large) = (self.min(other), self.max(other));
        let bits = small.bits() as f64;
        budget.products(3.0, large.bits() as f64 - bits, bits)?;
        // One total usually divides the other, which a single division shows.
        let remainder = large % small;
        let shared = if remainder.is_zero() {
            small.clone()
        } else {
            budget.spend(bits * (10.0 + bits / 64.0))?;
            small.gcd(&remainder)
        };
        Ok([other / &shared, self / &shared])
    }

    fn binomial_terms(
        trials: u64,
        [hit, miss]: [&Self; 2],
        below: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Self>> {
        let die_bits = (hit + miss).log2();
        let bits = die_bits * trials as f64;
        budget.table(below as f64, bits)?;
        budget.products(4.0 * below as f64, bits, die_bits)?;
        budget.products(1.0, bits, bits / 2.0)?;
        if miss.is_zero() {
            let term = |hits| {
                if hits == trials {
                    hit.power(trials)
                } else {
                    Self::ZERO
                }
            };
            return Ok((0..below).map(term).collect());
        }
        let mut term = miss.power(trials);
        let terms = (0..below).map(|hits| {
            let next = &term * (hit * (trials - hits)) / (miss * (hits + 1));
            std::mem::replace(&mut term, next)
        });
        Ok(terms.collect())
    }

    fn binomial_tail(
        trials: u64,
        [hit, miss]: [&Self; 2],
        least: u64,
        budget: &mut Budget,
    ) -> Result<Self> {
        let either = hit + miss;
        let (die_bits, bits) = (either.log2(), either.log2() * trials as f64);
        budget.products(2.0, bits, bits / 2.0)?;
        if least == trials || miss.is_zero() {
            return Ok(hit.power(trials));
        }
        budget.products(
            4.0 * least as f64,
            (die_bits + 1.0) * least as f64,
            die_bits,
        )?;
        // The tail is (hit + miss)^n less the terms below `least`. Horner's rule sums those as
        // Σ C(n, k)·hit^k·miss^(least − 1 − k), which leaves out their factor miss^(n + 1 − least).
        let (mut chosen, mut fewer) = (Self::one(), Self::ZERO);
        for hits in 0..least {
            fewer = fewer * miss + &chosen;
            chosen = chosen * (trials - hits) / (hits + 1) * hit;
        }
        Ok(either.power(trials) - fewer * miss.power(trials + 1 - least))
    }

    fn total_of(dice: &[(&Dist<Self>, u64)], budget: &mut Budget) -> Result<Dist<Self>> {
        recurrence::total_of(dice, budget)
    }

    fn ratio(&self, total: &Self) -> BigRational {
        BigRational::new(self.clone().into(), total.clone().into())
    }

    fn to_exact(ratio: BigRational) -> Exact {
        ratio.into()
    }

    fn to_real(chance: &Chance<Self>) -> Fraction {
        Fraction {
            top: chance.ways.clone().into(),
            bottom: chance.total.clone(),
        }
    }

    fn from_real(real: &Fraction) -> Chance<Self> {
        Chance::new(real.top.magnitude(), &real.bottom)
    }

    fn to_limbs(&self) -> Vec<u64> {
        self.to_u64_digits()
    }

    fn from_limbs(limbs: &[u64]) -> Self {
        match limbs {
            [only] => (*only).into(),
            _ => {
                let mut halves = vec![0; 2 * limbs.len()];
                for (halves, limb) in halves.as_chunks_mut().0.iter_mut().zip(limbs) {
                    *halves = [*limb as u32, (limb >> 32) as u32];
                }
                Self::new(halves)
            }
        }
    }

    /// Each sum is the last, plus the number that enters the window, less the one that leaves it.
    fn window_sums(
        (sums, width): (&mut [u64], usize),
        (numbers, own_width): (&[u64], usize),
        length: usize,
    ) {
        let zero = vec![0; own_width];
        let mut last = &vec![0; width][..];
        let (mut entering, mut leaving) = (
            numbers.chunks_exact(own_width),
            numbers.chunks_exact(own_width),
        );
        for (place, sum) in sums.chunks_exact_mut(width).enumerate() {
            let enters = entering.next().unwrap_or(&zero);
            let leaves = if place < length {
                &zero
            } else {
                leaving.next().unwrap_or(&zero)
            };
            let mut carry = 0_i128;
            for index in 0..width {
                carry += i128::from(last[index]);
                if index < own_width {
                    carry += i128::from(enters[index]) - i128::from(leaves[index]);
                }
                (sum[index], carry) = (carry as u64, carry >> 64);
            }
            last = sum;
        }
    }

    fn add_products(
        (targets, target_width): (&mut [u64], usize),
        (sources, source_width): (&[u64], usize),
        factor: &[u64],
    ) {
        if let (1, 1, [factor, ..]) = (target_width, source_width, factor) {
            for (target, source) in targets.iter_mut().zip(sources) {
                *target += source * factor;
            }
            return;
        }
        if sources.len() == source_width {
            // There is one number, and `chunks_exact` would spend a division to find that out.
            return add_product(&mut targets[..target_width], sources, factor);
        }
        let targets = targets.chunks_exact_mut(target_width);
        for (target, source) in targets.zip(sources.chunks_exact(source_width)) {
            // Counts near the ends of a row are small, so their leading zero limbs are skipped.
            let used = source
                .iter()
                .rposition(|limb| *limb != 0)
                .map_or(0, |top| top + 1);
            add_product(target, &source[..used], factor);
        }
    }

    fn product_cost(source_limbs: f64, factor_limbs: f64) -> f64 {
        2.0 + factor_limbs * (3.0 + 1.3 * source_limbs)
    }

    fn negligible_run<'a>(_: impl Iterator<Item = &'a u64>, _: f64) -> usize {
        0
    }
}

/// `target += left × right`. The result must fit, so whatever lies past the target is zero.
#[inline]
fn add_product(target: &mut [u64], left: &[u64], right: &[u64]) {
    for (offset, &multiplier) in right.iter().enumerate().take(target.len()) {
        let target = &mut target[offset..];
        let (overlap, above) = target.split_at_mut(left.len().min(target.len()));
        let mut carry = 0;
        for (limb, &digit) in overlap.iter_mut().zip(left) {
            (*limb, carry) = digit.carrying_mul_add(multiplier, *limb, carry);
        }
        for limb in above {
            let (sum, overflowed) = limb.overflowing_add(carry);
            (*limb, carry) = (sum, overflowed.into());
            if !overflowed {
                break;
            }
        }
    }
}

/// The binomial coefficient.
pub(crate) fn choose(all: u64, chosen: u64) -> BigUint {
    let Some(others) = all.checked_sub(chosen) else {
        return BigUint::ZERO;
    };
    (0..chosen.min(others)).fold(BigUint::one(), |ways, done| {
        ways * (all - done) / (done + 1)
    })
}
