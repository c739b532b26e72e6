//! The exact total of many dice, by J. C. P. Miller's recurrence for the power of a polynomial.
//!
//! Write a die as a polynomial whose coefficient of x^v is the ways to roll v. The total is then a
//! product of powers, A = Π fᵢ^nᵢ. Its logarithmic derivative gives x·A′·Q = A·S, where Q = Π fᵢ
//! and S = Σ nᵢ·x·fᵢ′·Q/fᵢ. Comparing the coefficients of x^k,
//!
//! k·Q₀·a[k] = Σ (Sⱼ − (k − j)·Qⱼ)·a[k − j] over j ≥ 1,
//!
//! so each count follows from a few earlier ones, multiplied only by small numbers. A die with runs
//! of equal weights is first written as a shorter polynomial over 1 − x: a d100 is
//! (1 − x^100)/(1 − x), which leaves three terms in the sum instead of a hundred.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Pow, Zero};

use super::sum::add_one_by_one;
use super::{Dist, convolve, multisets};
use crate::ast::operator::in_range;
use crate::dist::budget::Budget;
use crate::error::Result;

/// Kinds of dice share one recurrence while it has at most this many terms.
const MAX_SHARED_TERMS: usize = 600;

type Counts = Dist<BigUint>;
/// Powers of x, rising, with their coefficients.
type Polynomial = Vec<(u64, BigInt)>;

/// The total of so many rolls of each die.
pub(super) fn total_of(dice: &[(&Counts, u64)], budget: &mut Budget) -> Result<Counts> {
    let mut products: Vec<Product> = Vec::new();
    let mut one_by_one = Vec::new();
    for &(die, count) in dice {
        budget.table(die.size(), die.bits())?;
        let Some(power) = Power::if_worthwhile(die, count) else {
            one_by_one.push((die, count));
            continue;
        };
        match products.iter_mut().find(|product| product.admits(&power)) {
            Some(product) => product.0.push(power),
            None => products.push(Product(vec![power])),
        }
    }
    let mut total = Counts::certain(0);
    for product in products {
        total = match &product.0[..] {
            [lone] if lone.count == 1 => convolve(&total, lone.die, budget)?,
            _ if total.total.is_one() => product.expand(budget)?,
            _ => convolve(&total, &product.expand(budget)?, budget)?,
        };
    }
    for (die, count) in one_by_one {
        total = add_one_by_one(total, die, count, budget)?;
    }
    Ok(total)
}

/// Several rolls of one die, whose faces are its lowest plus multiples of `stride`.
struct Power<'a> {
    die: &'a Counts,
    count: u64,
    stride: u64,
    polynomial: Polynomial,
    /// The die is `polynomial / (1 − x)`.
    is_differenced: bool,
}

impl<'a> Power<'a> {
    /// `None` if adding the dice one by one is cheaper: they are few, or most totals cannot occur.
    fn if_worthwhile(die: &'a Counts, count: u64) -> Option<Self> {
        let offset = |value: i64| value.abs_diff(die.min());
        let stride = die.stride();
        let faces = die.ways.iter();
        let plain: Polynomial = faces
            .map(|(value, ways)| (offset(*value) / stride, ways.clone().into()))
            .collect();
        let differenced = differences(&plain);
        let is_differenced = differenced.len() < plain.len();
        let power = Self {
            die,
            count,
            stride,
            polynomial: if is_differenced { differenced } else { plain },
            is_differenced,
        };
        let is_many = count as f64 * die.size() >= 8.0 * power.polynomial.len() as f64;
        let is_dense = power.degree() * count as f64 <= 4.0 * multisets(die.size(), count);
        (is_many && is_dense).then_some(power)
    }

    fn degree(&self) -> f64 {
        (self.die.max().abs_diff(self.die.min()) / self.stride) as f64
    }
}

/// The polynomial times 1 − x.
fn differences(polynomial: &Polynomial) -> Polynomial {
    let mut result: Polynomial = Vec::new();
    for (power, coefficient) in polynomial {
        let carried = result.pop_if(|(last, _)| last == power);
        let step = carried.map_or(BigInt::ZERO, |(_, carried)| carried) + coefficient;
        result.extend((!step.is_zero()).then_some((*power, step)));
        result.push((power + 1, -coefficient));
    }
    result
}

/// Kinds of dice with the same stride, whose total comes from one recurrence.
struct Product<'a>(Vec<Power<'a>>);

impl Product<'_> {
    fn admits(&self, power: &Power) -> bool {
        let all = || self.0.iter().chain([power]);
        let by_terms: f64 = all().map(|power| power.polynomial.len() as f64).product();
        let by_degree: f64 = all().map(|power| power.degree() + 1.0).sum();
        self.0[0].stride == power.stride && by_terms.min(by_degree) <= MAX_SHARED_TERMS as f64
    }

    /// Qⱼ and Sⱼ for each j. A new factor fⁿ turns Q into Q·f, and S into S·f + n·x·f′·Q.
    fn recurrence(&self, budget: &mut Budget) -> Result<BTreeMap<u64, (BigInt, BigInt)>> {
        let one_less_x = vec![(0, BigInt::one()), (1, -BigInt::one())];
        let differenced = self.0.iter().filter(|power| power.is_differenced);
        let divisions: i64 = differenced.map(|power| power.count as i64).sum();
        let factors = self
            .0
            .iter()
            .map(|power| (&power.polynomial, power.count as i64));
        let bits = self.0.iter().map(|power| power.die.bits()).sum();
        let mut terms = BTreeMap::from([(0, (BigInt::one(), BigInt::ZERO))]);
        for (factor, exponent) in
            factors.chain((divisions > 0).then_some((&one_less_x, -divisions)))
        {
            budget.products(6.0 * (terms.len() * factor.len()) as f64, bits, bits)?;
            let mut next = BTreeMap::new();
            for (power, (plain, derived)) in &terms {
                for (step, coefficient) in factor {
                    let (next_plain, next_derived) = next
                        .entry(power + step)
                        .or_insert((BigInt::ZERO, BigInt::ZERO));
                    *next_plain += plain * coefficient;
                    *next_derived += (derived + plain * exponent * step) * coefficient;
                }
            }
            terms = next;
        }
        Ok(terms)
    }

    fn expand(&self, budget: &mut Budget) -> Result<Counts> {
        let summed = |each: fn(&Power) -> f64| -> f64 {
            self.0
                .iter()
                .map(|power| each(power) * power.count as f64)
                .sum()
        };
        let (degree, bits) = (
            summed(|power| power.degree()),
            summed(|power| power.die.bits()),
        );
        budget.table(degree + 1.0, bits)?;
        let mut terms = Vec::from_iter(self.recurrence(budget)?);
        let (_, (leading, _)) = terms.remove(0);
        let small_bits = self.0.iter().map(|power| power.die.bits()).sum();
        budget.products(degree * (1.5 * terms.len() as f64 + 2.0), bits, small_bits)?;

        let (mut first, mut total, mut lowest) = (BigUint::one(), BigUint::one(), 0);
        for Power { die, count, .. } in &self.0 {
            first *= Pow::pow(&die.ways[0].1, count);
            total *= Pow::pow(&die.total, count);
            lowest += i128::from(die.min()) * i128::from(*count);
        }
        let mut counts = vec![BigInt::from(first)];
        for index in 1..=degree as u64 {
            let mut scaled = BigInt::ZERO;
            for (step, (plain, derived)) in terms.iter().take_while(|(step, _)| *step <= index) {
                let earlier = index - step;
                scaled += &counts[earlier as usize] * (derived - plain * earlier);
            }
            counts.push(scaled / (&leading * index));
        }
        let stride = i128::from(self.0[0].stride);
        let reached = (0..).zip(counts).filter(|(_, ways)| !ways.is_zero());
        let ways = reached
            .map(|(index, ways)| Ok((in_range(lowest + index * stride)?, ways.into_parts().1)))
            .collect::<Result<_>>()?;
        Ok(Counts { ways, total })
    }
}
