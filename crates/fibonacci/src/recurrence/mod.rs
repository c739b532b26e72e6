//! Any linear recurrence with constant, whole coefficients.

mod cycle;
pub(crate) mod guess;
mod jump;
mod ring;

use std::collections::VecDeque;

use heptad_common::budget::Budget;
use heptad_common::{Observer, Unobserved};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use crate::error::Error;
use crate::limits::{MAX_ORDER, MAX_RECURRENCE_WORK};
use crate::sequence::Sequence;
use jump::Jump;
use ring::{Integers, Words};

/// The sequence a(n) = C₁a(n−1) + … + C_d a(n−d), whole or modulo a number.
///
/// ```
/// use heptad_fibonacci::Recurrence;
///
/// let tribonacci = Recurrence::new([1, 1, 1], [0, 0, 1])?;
/// assert_eq!(tribonacci.term(10_u8)?, 81.into());
///
/// let remainders = tribonacci.with_modulus(1_000_000_007_u32)?;
/// assert_eq!(remainders.term(10_u64.pow(18))?, 913_728_402.into());
/// # Ok::<(), heptad_fibonacci::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recurrence {
    signature: Vec<BigInt>,
    initial: Vec<BigInt>,
    modulus: Option<BigInt>,
}

impl Recurrence {
    /// From C₁ to C_d, which is the OEIS's order, and a(0) to a(d−1).
    ///
    /// # Errors
    /// If the two lists differ in length, are empty, or are longer than 5,000.
    pub fn new(
        signature: impl IntoIterator<Item: Into<BigInt>>,
        initial: impl IntoIterator<Item: Into<BigInt>>,
    ) -> Result<Self, Error> {
        let signature: Vec<_> = signature.into_iter().map(Into::into).collect();
        let initial: Vec<_> = initial.into_iter().map(Into::into).collect();
        match (signature.len(), initial.len()) {
            (order, _) if !(1..=MAX_ORDER).contains(&order) => Err(Error::BadOrder(order)),
            (order, initial) if order != initial => Err(Error::UnequalLengths { order, initial }),
            _ => Ok(Self {
                signature,
                initial,
                modulus: None,
            }),
        }
    }

    /// Makes every term a remainder, from 0 to `modulus` − 1.
    ///
    /// # Errors
    /// If the modulus is 0.
    pub fn with_modulus(self, modulus: impl Into<BigUint>) -> Result<Self, Error> {
        match modulus.into() {
            modulus if modulus.is_zero() => Err(Error::ZeroModulus),
            modulus => Ok(Self {
                modulus: Some(modulus.into()),
                ..self
            }),
        }
    }

    /// Adds `constant` at each step after the initial terms: a(n) = C₁a(n−1) + … + constant.
    pub fn with_constant(self, constant: impl Into<BigInt>) -> Self {
        let (constant, order) = (constant.into(), self.initial.len());
        if constant.is_zero() {
            return self;
        }
        let next = self.terms().nth(order).unwrap_or_default() + constant;
        let initial = self.initial.iter().cloned().chain([next]).collect();
        self.with_root_one(initial)
    }

    /// The sequence whose term n is a(0) + … + a(n).
    pub fn sums(self) -> Self {
        let sums = self.terms().scan(BigInt::ZERO, |sum, term| {
            *sum += term;
            Some(sum.clone())
        });
        let initial = sums.take(self.initial.len() + 1).collect();
        self.with_root_one(initial)
    }

    /// The recurrence of any sequence whose differences obey this one. Its characteristic polynomial
    /// has the further factor x − 1, so the signature is C₁ + 1, C₂ − C₁, …, −C_d.
    fn with_root_one(self, initial: Vec<BigInt>) -> Self {
        let (less_one, zero) = (BigInt::from(-1), BigInt::ZERO);
        let earlier = [&less_one].into_iter().chain(&self.signature);
        let pairs = self.signature.iter().chain([&zero]).zip(earlier);
        Self {
            signature: pairs.map(|(weight, earlier)| weight - earlier).collect(),
            initial,
            modulus: self.modulus,
        }
    }

    pub(crate) fn signature(&self) -> &[BigInt] {
        &self.signature
    }

    pub(crate) fn initial(&self) -> &[BigInt] {
        &self.initial
    }

    pub(crate) fn modulus(&self) -> Option<&BigInt> {
        self.modulus.as_ref()
    }

    /// The term at `index`.
    ///
    /// # Errors
    /// If the work would pass about a minute, or, without a modulus, the numbers on the way would
    /// pass 10⁷ digits.
    pub fn term(&self, index: impl Into<BigUint>) -> Result<BigInt, Error> {
        self.term_observed(&index.into(), &Unobserved)
    }

    /// [`term`](Self::term), with an observer.
    ///
    /// # Errors
    /// As for `term`, or if the observer stops the work.
    pub fn term_observed(&self, index: &BigUint, observer: &dyn Observer) -> Result<BigInt, Error> {
        Ok(self.jump(index, 1, observer)?.remove(0))
    }

    /// All terms from index 0 on, without end.
    pub fn terms(&self) -> Terms {
        self.terms_after(self.initial.clone())
    }

    /// All terms from index `first` on, without end.
    ///
    /// # Errors
    /// As for [`term`](Self::term),
    /// or if the observer stops the work.
    pub fn terms_from(&self, first: &BigUint, observer: &dyn Observer) -> Result<Terms, Error> {
        Ok(self.terms_after(self.jump(first, self.signature.len(), observer)?))
    }

    fn terms_after(&self, start: Vec<BigInt>) -> Terms {
        let modulus = self.modulus.as_ref();
        let weights = self.signature.iter().rev().cloned().enumerate();
        Terms {
            weights: weights.filter(|(_, weight)| !weight.is_zero()).collect(),
            window: start
                .into_iter()
                .map(|term| remainder(term, modulus))
                .collect(),
            given: 0,
            modulus: self.modulus.clone(),
        }
    }

    fn jump(
        &self,
        index: &BigUint,
        count: usize,
        observer: &dyn Observer,
    ) -> Result<Vec<BigInt>, Error> {
        let Self {
            signature,
            initial,
            modulus,
        } = self;
        let budget = Budget::new(MAX_RECURRENCE_WORK, observer);
        let terms = match modulus.as_ref().and_then(|modulus| modulus.try_into().ok()) {
            Some(word) => Jump::new(Words::new(word, signature.len()), signature, budget)
                .terms(initial, index, count),
            None => Jump::new(Integers::new(modulus.clone()), signature, budget)
                .terms(initial, index, count),
        };
        Ok(terms?
            .into_iter()
            .map(|term| remainder(term, modulus.as_ref()))
            .collect())
    }
}

impl Sequence {
    /// The same terms from index 0 on, as a recurrence.
    pub fn recurrence(self) -> Recurrence {
        Recurrence {
            signature: vec![1.into(); 2],
            initial: self.terms().take(2).collect(),
            modulus: None,
        }
    }
}

fn remainder(value: BigInt, modulus: Option<&BigInt>) -> BigInt {
    match modulus {
        Some(modulus) => value.mod_floor(modulus),
        None => value,
    }
}

/// The terms of a [`Recurrence`], each from those before it. They never end.
#[derive(Debug, Clone)]
pub struct Terms {
    /// The coefficients that are not 0, each with its place in the window.
    weights: Vec<(usize, BigInt)>,
    window: VecDeque<BigInt>,
    /// How many terms of the window have been given.
    given: usize,
    modulus: Option<BigInt>,
}

impl Iterator for Terms {
    type Item = BigInt;

    fn next(&mut self) -> Option<BigInt> {
        if self.given < self.window.len() {
            self.given += 1;
        } else {
            let products = self
                .weights
                .iter()
                .map(|(place, weight)| weight * &self.window[*place]);
            let term = remainder(products.sum(), self.modulus.as_ref());
            self.window.pop_front();
            self.window.push_back(term);
        }
        Some(self.window[self.given - 1].clone())
    }
}
