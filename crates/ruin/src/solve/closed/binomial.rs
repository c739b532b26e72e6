//! The binomial distribution to any precision, in a time that does not grow with the trials.

use std::f64::consts::LN_2;

use crate::number::{Real, complement};

/// The trials split into successes and failures.
#[derive(Debug, Clone, Copy)]
pub(super) struct Split {
    pub(super) successes: u64,
    pub(super) failures: u64,
}

impl Split {
    fn swapped(self) -> Self {
        Self {
            successes: self.failures,
            failures: self.successes,
        }
    }

    /// The chance of any one order of these successes and failures.
    pub(super) fn chance_of_one_order(self, chance: &Real, bits: usize) -> Real {
        chance.rounded(bits + 64).power(self.successes, bits)
            * complement(chance)
                .rounded(bits + 64)
                .power(self.failures, bits)
    }

    /// The binomial coefficient C(n, s). At p = s/n, the chance of exactly s successes is C(n, s) ×
    /// pˢ(1 − p)ⁿ⁻ˢ, and is also 1/(1 + both relative tails).
    pub(super) fn orders(self, bits: usize) -> Real {
        if self.successes == 0 || self.failures == 0 {
            return 1.into();
        }
        let chance = Real::from(self.successes) / (self.successes + self.failures);
        let more = self.relative_tail(&chance, bits);
        let fewer = self.swapped().relative_tail(&complement(&chance), bits);
        Real::from(1) / ((more + fewer + 1) * self.chance_of_one_order(&chance, bits))
    }

    /// The chance of more successes than these, given the chance of `exactly` these.
    pub(super) fn chance_of_more(self, chance: &Real, exactly: &Real, bits: usize) -> Real {
        if Real::from(self.successes) >= chance * (self.successes + self.failures) {
            exactly * self.relative_tail(chance, bits)
        } else {
            complement(&(exactly * (self.swapped().relative_tail(&complement(chance), bits) + 1)))
        }
    }

    /// The chance of more successes over the chance of exactly these, at or above the mean.
    fn relative_tail(self, chance: &Real, bits: usize) -> Real {
        match self.reach(chance, bits) {
            Some(reach) => self.tail_by_integral(chance, reach, bits),
            None => self.tail_by_sum(chance, bits),
        }
    }

    fn tail_by_sum(self, chance: &Real, bits: usize) -> Real {
        let odds = (chance / complement(chance)).rounded(bits + 32);
        let (mut term, mut sum) = (Real::from(1), Real::from(0));
        for extra in 0..self.failures {
            term = term * &odds * (self.failures - extra) / (self.successes + extra + 1);
            sum = sum + &term;
            if term.binary_exponent() < sum.binary_exponent() - bits as i64 - 16 {
                break;
            }
        }
        sum
    }

    /// How far the integrand below must be followed to fade away. `None` if that comes too near a
    /// pole of its logarithm; the sum is then short.
    fn reach(self, chance: &Real, bits: usize) -> Option<f64> {
        if self.failures < 2 {
            return None;
        }
        let (success, failure) = (chance.to_f64(), complement(chance).to_f64());
        let slope = -self.initial_slope(chance).to_f64() / (success * failure);
        let bend = self.successes as f64 / (success * success)
            + (self.failures - 1) as f64 / (failure * failure);
        // Within a quarter of the way to either pole, −(ln g)″ is at least 16/25 of its value at 0.
        // So solve slope × u + (16/25) × bend × u²/2 = fade for u.
        let fade = (bits + 8) as f64 * LN_2;
        let reach = 2.0 * fade / (slope + (slope * slope + 1.28 * bend * fade).sqrt());
        (reach <= success.min(failure) / 4.0).then_some(reach)
    }

    fn initial_slope(self, chance: &Real) -> Real {
        chance * (self.failures - 1) - complement(chance) * self.successes
    }

    /// With s successes, f failures and chances p and q, the tail is an incomplete beta function:
    /// f/q times the integral from 0 of g(u) = (1 − u/p)^s (1 + u/q)^(f−1). Since
    /// (p − u)(q + u) g′ is a linear multiple of g, each Taylor term follows from the two before.
    fn tail_by_integral(self, chance: &Real, reach: f64, bits: usize) -> Real {
        // The terms grow to about 2^(2 × bits) before they cancel.
        let working_bits = 3 * bits + 96;
        let failure = complement(chance);
        let reach = Real::from_float(reach, 0).rounded(working_bits);
        let unit = &reach / (chance * &failure);
        let (first_step, second_step) = (&unit * (&failure - chance), &unit * &reach);
        let mut first_factor = &unit * self.initial_slope(chance);
        let mut second_factor = -(&second_step * (self.successes + self.failures));
        let (mut earlier, mut term) = (Real::from(0), Real::from(1));
        let mut mean = term.clone();
        let is_negligible = |term: &Real| term.binary_exponent() < -(bits as i64) - 24;
        for order in 1.. {
            let next = (&first_factor * &term + &second_factor * earlier) / order;
            mean = mean + &next / (order + 1);
            earlier = std::mem::replace(&mut term, next);
            if is_negligible(&term) && is_negligible(&earlier) {
                break;
            }
            first_factor = first_factor + &first_step;
            second_factor = second_factor + &second_step;
        }
        (mean * reach * self.failures / failure).rounded(bits + 32)
    }
}
