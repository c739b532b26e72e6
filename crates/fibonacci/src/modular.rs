//! Remainders of terms, and the period with which they repeat.

use heptad_common::Observer;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Pow, Zero};

use crate::doubling::{Pair, digits_in, doublings};
use crate::error::Error;
use crate::recurrence::{Recurrence, Terms};
use crate::sequence::Sequence;
use crate::word::prime_factors;

impl Sequence {
    /// The term at `index` modulo `modulus`, from 0 to `modulus` − 1.
    ///
    /// # Errors
    /// If the modulus is 0, or it and the index are together too long,
    /// or if the observer stops the work.
    pub fn modulo(
        self,
        index: &BigInt,
        modulus: &BigUint,
        observer: &dyn Observer,
    ) -> Result<BigUint, Error> {
        if modulus.is_zero() {
            return Err(Error::ZeroModulus);
        }
        let mut pair = Pair::start();
        for is_odd in doublings(index.magnitude(), digits_in(modulus.bits()), observer)? {
            pair = pair.doubled(is_odd?).map(|number| number % modulus);
        }
        let remainder = self.pick(pair) % modulus;
        Ok(if self.is_negative_at(index) {
            (modulus - remainder) % modulus
        } else {
            remainder
        })
    }

    /// All terms from index `first` on modulo `modulus`, without end.
    ///
    /// # Errors
    /// As for [`modulo`](Self::modulo),
    /// or if the observer stops the work.
    pub fn remainders(
        self,
        first: &BigInt,
        modulus: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Terms, Error> {
        let at = |index: &BigInt| self.modulo(index, modulus, observer);
        let rest = Recurrence::new([1, 1], [at(first)?, at(&(first + 1))?])?;
        Ok(rest.with_modulus(modulus.clone())?.terms())
    }

    /// The last `count` digits of the term at `index`, padded with zeros and without a sign.
    ///
    /// # Errors
    /// If `count` is 0, or it and the index are together too long,
    /// or if the observer stops the work.
    pub fn trailing(
        self,
        index: &BigInt,
        count: u32,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        if count == 0 {
            return Err(Error::ZeroDigits);
        }
        let distance = index.magnitude();
        // Too much work is refused before the power is made, which may itself be slow.
        let _ = doublings(distance, count.into(), observer)?;
        // A longer power would cost time and change nothing, since the term is shorter still.
        let places = u32::try_from(distance + 1_u8).map_or(count, |most| most.min(count));
        let modulus = BigUint::from(10_u8).pow(places);
        let digits = self
            .modulo(&distance.clone().into(), &modulus, observer)?
            .to_string();
        Ok("0".repeat(count as usize - digits.len()) + &digits)
    }
}

/// The Pisano period: after how many terms the sequence repeats modulo `modulus`.
pub(crate) fn pisano(sequence: Sequence, modulus: u64) -> Result<u128, Error> {
    least_index(modulus, |mut pair, modulus| {
        let mut start = Pair::start();
        (0..2).all(|_| {
            let [term, first] = [&pair, &start].map(|it| sequence.pick(it.clone()) % modulus);
            pair.advance();
            start.advance();
            term == first
        })
    })
}

/// The index of the first Fibonacci number after F(0) that `divisor` divides.
pub(crate) fn rank_of_apparition(divisor: u64) -> Result<u128, Error> {
    least_index(divisor, |pair, _| pair.current.is_zero())
}

/// The least index above 0 whose pair of remainders `holds`, for a property that holds at just the
/// multiples of that index, and so at every period.
///
/// The period of a prime p divides p − 1 if 5 is a square modulo p, and otherwise 2(p + 1); each
/// further power multiplies it by p at most. That it always does is unproved, so factors are taken
/// out of this multiple for as long as the property holds.
fn least_index(modulus: u64, holds: impl Fn(Pair, &BigUint) -> bool) -> Result<u128, Error> {
    if modulus == 0 {
        return Err(Error::ZeroModulus);
    }
    let of_prime_power = |(prime, power): (u64, u32)| {
        let (neighbour, factor) = match prime % 5 {
            0 => (prime - 1, 5),
            1 | 4 => (prime - 1, 1),
            _ => (prime + 1, 2),
        };
        let modulus = BigUint::from(prime.pow(power));
        let holds_at = |index: u128| holds(Pair::at(&index.into(), |it| it % &modulus), &modulus);
        let mut index = u128::from(neighbour) * factor * u128::from(prime.pow(power - 1));
        let divisors = prime_factors(neighbour).into_keys().chain([2, prime]);
        for divisor in divisors.map(u128::from) {
            while index.is_multiple_of(divisor) && holds_at(index / divisor) {
                index /= divisor;
            }
        }
        index
    };
    let indices = prime_factors(modulus).into_iter().map(of_prime_power);
    Ok(indices.fold(1, |index, other| index.lcm(&other)))
}
