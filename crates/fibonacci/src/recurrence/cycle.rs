//! When the remainders of a recurrence repeat.
//!
//! By the Chinese remainder theorem, each prime power of the modulus is walked alone: the periods
//! have a least common multiple, and the longest preperiod holds. Modulo p^e, the windows of d terms
//! that can still occur shrink at most d × e times, so the walk is in its cycle after that many steps.

use std::collections::VecDeque;

use heptad_common::Observer;
use heptad_common::budget::{Budget, Halt};
use num_integer::Integer;

use super::Recurrence;
use crate::error::Error;
use crate::limits::{MAX_WALK, WORD_PRODUCT_COST};
use crate::word::{multiply_add, prime_factors, residue};

impl Recurrence {
    /// The least preperiod and period of the terms modulo `modulus`.
    pub(crate) fn cycle(
        &self,
        modulus: u64,
        observer: &dyn Observer,
    ) -> Result<(u64, u128), Error> {
        if modulus == 0 {
            return Err(Error::ZeroModulus);
        }
        let budget = &mut Budget::new(MAX_WALK, observer);
        let (mut preperiod, mut period) = (0, 1_u128);
        for (prime, power) in prime_factors(modulus) {
            let (lead, length) = match Walk::new(self, prime.pow(power)).cycle(power, budget) {
                Err(Halt::OverBudget { .. }) => return Err(Error::PeriodTooLong(prime.pow(power))),
                outcome => outcome?,
            };
            preperiod = preperiod.max(lead);
            let factor = u128::from(length) / period.gcd(&length.into());
            period = (period.checked_mul(factor)).ok_or(Error::PeriodTooLong(modulus))?;
        }
        Ok((preperiod, period))
    }
}

#[derive(Clone)]
struct Walk {
    /// The coefficients that are not 0, each with its place in the window.
    weights: Vec<(usize, u64)>,
    window: VecDeque<u64>,
    modulus: u64,
}

impl Walk {
    fn new(recurrence: &Recurrence, modulus: u64) -> Self {
        let residues = |number| residue(number, modulus);
        let weights = recurrence.signature.iter().rev().map(residues).enumerate();
        Self {
            weights: weights.filter(|&(_, weight)| weight != 0).collect(),
            window: recurrence.initial.iter().map(residues).collect(),
            modulus,
        }
    }

    fn step(&mut self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        let term = self.weights.iter().fold(0, |sum, &(place, weight)| {
            multiply_add(weight, self.window[place], sum, self.modulus)
        });
        self.window.pop_front();
        self.window.push_back(term);
        // A whole window is paid for, since it is compared after each step.
        budget.spend(WORD_PRODUCT_COST * self.window.len() as f64)
    }

    fn after(&self, steps: u64, budget: &mut Budget<'_>) -> Result<Self, Halt> {
        let mut walk = self.clone();
        (0..steps).try_for_each(|_| walk.step(budget))?;
        Ok(walk)
    }

    fn cycle(mut self, power: u32, budget: &mut Budget<'_>) -> Result<(u64, u64), Halt> {
        let lead = self.window.len() as u64 * u64::from(power);
        let mark = self.after(lead, budget)?;
        let (mut walk, mut period) = (mark.after(1, budget)?, 1);
        while walk.window[0] != mark.window[0] || walk.window != mark.window {
            walk.step(budget)?;
            period += 1;
        }
        // Step the start beside a window that is whole periods ahead of it, until the two agree.
        let ahead = (period - lead % period) % period;
        let mut later = Budget::unlimited(0.0, budget.observer());
        let (mut walk, mut preperiod) = (mark.after(ahead, &mut later)?, 0);
        while walk.window != self.window {
            walk.step(&mut later)?;
            self.step(&mut later)?;
            preperiod += 1;
        }
        Ok((preperiod, period))
    }
}
