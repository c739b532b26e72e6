//! Chances in floats as weights.
//!
//! Only positive numbers are added and multiplied, so each chance keeps its relative precision; a
//! Fourier transform would be quicker, and would lose the tails. Nothing is fused, so every
//! processor gives the same bits.

use heptad_common::{Exact, exact};
use num_bigint::BigUint;

use super::{Chance, Dist, Rounded, Weight, quotient, sum};
use crate::dist::budget::Budget;
use crate::error::Result;

/// A binomial term below this share of the largest is taken as 0.
const SMALLEST_TERM: f64 = 1e-300;
/// By Bernstein's inequality, every term more than 38·σ + 470 hits from the mean is that small.
const REACH: (f64, f64) = (38.0, 470.0);

impl Weight for f64 {
    type Ratio = f64;
    type Real = Rounded;
    type Limb = f64;

    const IS_EXACT: bool = false;

    fn out_of(ways: BigUint, total: &BigUint) -> Self {
        quotient(&ways, total)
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
        libm::pow(*self, exponent as f64)
    }

    fn sum<'a>(weights: impl Iterator<Item = &'a Self>) -> Self {
        let mut sum = RunningSum::default();
        weights.fold(0.0, |_, weight| sum.add(*weight))
    }

    fn share(&self, total: &Self) -> f64 {
        self / total
    }

    fn log2(&self) -> f64 {
        0.0
    }

    fn is_negligible(&self, negligible: f64) -> bool {
        *self <= negligible
    }

    fn cancelled(&self, _: &Self) -> Option<Self> {
        None
    }

    fn common_multiple(&self, other: &Self, _: &mut Budget) -> Result<[Self; 2]> {
        Ok([1.0, self / other])
    }

    fn binomial_terms(
        trials: u64,
        chances: [&Self; 2],
        below: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Self>> {
        budget.table(below as f64 / 6.0, 0.0)?;
        let mut terms = vec![0.0; below as usize];
        let scale = binomial(trials, chances, below, budget, |hits, term| {
            if hits < below {
                terms[hits as usize] = term;
            }
        })?;
        terms
            .iter_mut()
            .for_each(|term| *term *= scale.unwrap_or(0.0));
        Ok(terms)
    }

    fn binomial_tail(
        trials: u64,
        chances: [&Self; 2],
        least: u64,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut tail = 0.0;
        let scale = binomial(trials, chances, least, budget, |hits, term| {
            if hits >= least {
                tail += term;
            }
        })?;
        Ok(scale.map_or_else(|| whole(trials, chances), |scale| tail * scale))
    }

    fn total_of(dice: &[(&Dist<Self>, u64)], budget: &mut Budget) -> Result<Dist<Self>> {
        sum::by_squaring(dice, budget)
    }

    fn ratio(&self, total: &Self) -> f64 {
        self / total
    }

    fn to_exact(ratio: f64) -> Exact {
        exact::approximate(ratio)
    }

    fn to_real(chance: &Chance<Self>) -> Rounded {
        chance.ratio().into()
    }

    fn from_real(real: &Rounded) -> Chance<Self> {
        Chance::new(&real.value, &1.0)
    }

    fn to_limbs(&self) -> Vec<f64> {
        vec![*self]
    }

    fn from_limbs(limbs: &[f64]) -> Self {
        limbs[0]
    }

    /// A sliding sum would have to subtract. Instead the numbers are cut into blocks of that length,
    /// and each window is the end of one block plus the start of the next.
    fn window_sums((sums, _): (&mut [f64], usize), (numbers, _): (&[f64], usize), length: usize) {
        for (index, block) in numbers.chunks(length).enumerate() {
            let (starts, ends) = sums[index * length..].split_at_mut(length);
            let mut running = 0.0;
            for (place, sum) in starts.iter_mut().enumerate() {
                running += block.get(place).unwrap_or(&0.0);
                *sum += running;
            }
            running = 0.0;
            for (sum, number) in ends.iter_mut().zip(&block[1..]).rev() {
                running += number;
                *sum += running;
            }
        }
    }

    fn add_products(
        (targets, _): (&mut [f64], usize),
        (sources, _): (&[f64], usize),
        factor: &[f64],
    ) {
        let factor = factor[0];
        for (target, source) in targets.iter_mut().zip(sources) {
            *target += source * factor;
        }
    }

    fn product_cost(_: f64, _: f64) -> f64 {
        0.4
    }

    fn negligible_run<'a>(limbs: impl Iterator<Item = &'a f64>, negligible: f64) -> usize {
        let mut dropped = 0.0;
        let run = limbs.take_while(|chance| {
            dropped += **chance;
            dropped <= negligible
        });
        run.count()
    }
}

/// (hit + miss)^n. A sum within rounding of 1 is taken as 1: an error of 1e-16 would be 1e-10 in
/// the millionth power.
fn whole(trials: u64, [hit, miss]: [&f64; 2]) -> f64 {
    match hit + miss {
        either if (either - 1.0).abs() < 4.0 * f64::EPSILON => 1.0,
        either => either.power(trials),
    }
}

/// Visits the binomial terms from the largest outward, as multiples of it, and returns the factor
/// that makes them chances. `None`, and no visit, if all the terms below `edge` are negligible.
fn binomial(
    trials: u64,
    [hit, miss]: [&f64; 2],
    edge: u64,
    budget: &mut Budget,
    mut visit: impl FnMut(u64, f64),
) -> Result<Option<f64>> {
    let either = hit + miss;
    let mean = trials as f64 * (hit / either);
    let reach = REACH.0 * (mean * (miss / either)).sqrt() + REACH.1;
    if either == 0.0 && trials > 0 || (edge as f64) < mean - reach {
        return Ok(None);
    }
    budget.spend(100.0 + 6.0 * (2.0 * reach).min(trials as f64))?;
    let mode = (((trials + 1) as f64 * (hit / either)) as u64).min(trials);
    let mut sum = 1.0;
    visit(mode, 1.0);
    let mut term = 1.0;
    for hits in mode + 1..=trials {
        term *= (trials - hits + 1) as f64 * hit / (hits as f64 * miss);
        if term < SMALLEST_TERM {
            break;
        }
        sum += term;
        visit(hits, term);
    }
    term = 1.0;
    for hits in (0..mode).rev() {
        term *= (hits + 1) as f64 * miss / ((trials - hits) as f64 * hit);
        if term < SMALLEST_TERM {
            break;
        }
        sum += term;
        visit(hits, term);
    }
    Ok(Some(whole(trials, [hit, miss]) / sum))
}

/// Kahan's compensated sum. A plain sum of a million equal chances is off in its twelfth digit.
#[derive(Default)]
pub(crate) struct RunningSum {
    sum: f64,
    excess: f64,
}

impl RunningSum {
    /// Adds a term, and returns the sum so far.
    pub(crate) fn add(&mut self, term: f64) -> f64 {
        let term = term - self.excess;
        let sum = self.sum + term;
        (self.sum, self.excess) = (sum, (sum - self.sum) - term);
        sum
    }
}
