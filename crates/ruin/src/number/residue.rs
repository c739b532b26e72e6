//! Exact fractions by way of their residues modulo primes.
//!
//! Eliminating with fractions spends its time on greatest common divisors, of numbers that may be
//! far longer than the answer. Modulo a prime every number is one word. Enough primes pin down any
//! fraction short enough to show.

use std::ops::{Add, Mul};
use std::sync::OnceLock;

use heptad_common::exact::LONGEST_SHOWN_BITS;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::Scalar;

const PRIME_BITS: u64 = 62;
/// A residue passes for a fraction that it is not with a chance of 2 to the minus this.
const SPARE_BITS: u64 = 80;
/// Enough for the longest numerator and denominator that are shown.
pub(crate) const PRIME_COUNT: usize =
    ((2 * LONGEST_SHOWN_BITS + SPARE_BITS) / PRIME_BITS + 2) as usize;

/// A number modulo a prime. Zero belongs to every prime, and may leave it as 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Residue {
    value: u64,
    prime: u64,
}

impl Residue {
    pub(crate) fn new(fraction: &BigRational, prime: u64) -> Self {
        Self::whole(fraction.numer(), prime) * Self::whole(fraction.denom(), prime).reciprocal()
    }

    fn whole(whole: &BigInt, prime: u64) -> Self {
        Self {
            value: whole.mod_floor(&prime.into()).to_u64().unwrap_or(0),
            prime,
        }
    }
}

impl Add for Residue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (sum, prime) = (self.value + other.value, self.prime.max(other.prime));
        Self {
            value: if sum >= prime { sum - prime } else { sum },
            prime,
        }
    }
}

impl Mul for Residue {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.times(other.value)
    }
}

impl Scalar for Residue {
    const ZERO: Self = Self { value: 0, prime: 0 };

    fn reciprocal(self) -> Self {
        let prime = self.prime as i64;
        let inverse = (self.value as i64).extended_gcd(&prime).x;
        Self {
            value: inverse.checked_rem_euclid(prime).unwrap_or(0) as u64,
            ..self
        }
    }

    fn times(self, whole: u64) -> Self {
        let product = u128::from(self.value) * u128::from(whole);
        Self {
            value: product.checked_rem(self.prime.into()).unwrap_or(0) as u64,
            ..self
        }
    }
}

/// Each fraction that is short enough, given a way to compute them all modulo any prime.
pub(crate) fn fractions<const COUNT: usize>(
    mut solve: impl FnMut(u64) -> Option<[Residue; COUNT]>,
) -> [Option<BigRational>; COUNT] {
    static PRIMES: OnceLock<Vec<u64>> = OnceLock::new();
    let primes = PRIMES.get_or_init(|| {
        let candidates = (0..1 << PRIME_BITS).rev();
        candidates
            .filter(|&number| primal_check::miller_rabin(number))
            .take(PRIME_COUNT)
            .collect()
    });
    let mut found = [const { None }; COUNT];
    let (mut combined, mut modulus) = ([const { BigInt::ZERO }; COUNT], BigInt::one());
    for (used, &prime) in (1_usize..).zip(primes) {
        let Some(residues) = solve(prime) else { break };
        // The Chinese remainder theorem: add the multiple of the old modulus that suits this prime.
        let inverse = Residue::whole(&modulus, prime).reciprocal();
        for (combined, residue) in combined.iter_mut().zip(residues) {
            let gap = residue + Residue::whole(&-&*combined, prime);
            *combined += &modulus * (gap * inverse).value;
        }
        modulus *= prime;
        if used == PRIME_COUNT || (used >= 4 && used.is_power_of_two()) {
            for (found, combined) in found.iter_mut().zip(&combined) {
                *found = found.take().or_else(|| reconstruct(combined, &modulus));
            }
            if found.iter().all(Option::is_some) {
                break;
            }
        }
    }
    found
}

/// Wang's method: a short fraction with this residue turns up halfway through Euclid's algorithm.
fn reconstruct(residue: &BigInt, modulus: &BigInt) -> Option<BigRational> {
    let longest = (modulus.bits() - SPARE_BITS) / 2;
    let (mut earlier_top, mut top) = (modulus.clone(), residue.clone());
    let (mut earlier_bottom, mut bottom) = (BigInt::zero(), BigInt::one());
    while top.bits() > longest {
        let (quotient, remainder) = earlier_top.div_rem(&top);
        earlier_top = std::mem::replace(&mut top, remainder);
        let next = earlier_bottom - quotient * &bottom;
        earlier_bottom = std::mem::replace(&mut bottom, next);
    }
    (bottom.bits() <= longest).then(|| BigRational::new(top, bottom))
}
