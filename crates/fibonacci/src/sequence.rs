//! The two sequences, and their whole terms.

use std::io::Write;

use num_bigint::{BigInt, BigUint, Sign};

use crate::doubling::Pair;
use crate::{Error, Observer, huge};

/// The furthest index whose whole term is computed. It has 836 million digits and needs 4 GB.
pub const MOST_INDEX: u64 = 4_000_000_000;

/// From here on, transforms beat num-bigint.
const FIRST_HUGE_INDEX: u64 = 100_000;

/// A sequence in which each term is the sum of the two before it. Both extend to negative indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sequence {
    /// 0, 1, 1, 2, 3, 5, from index 0.
    Fibonacci,
    /// 2, 1, 3, 4, 7, 11, from index 0.
    Lucas,
}

impl Sequence {
    /// The term at `index`.
    pub fn term(self, index: i64, observer: &dyn Observer) -> Result<BigInt, Error> {
        let magnitude = match within_limit(index)? {
            distance @ ..FIRST_HUGE_INDEX => self.plain_term(distance),
            distance => BigUint::from_bytes_be(&huge::bytes(self, distance, observer)?),
        };
        Ok(BigInt::from_biguint(self.sign(&index.into()), magnitude))
    }

    /// The term at `index` in decimal. This is far quicker than converting [`term`](Self::term).
    pub fn decimal(self, index: i64, observer: &dyn Observer) -> Result<String, Error> {
        let mut digits = self.unsigned_decimal(index, observer)?;
        if self.is_negative_at(&index.into()) {
            digits.reserve_exact(1);
            digits.insert(0, '-');
        }
        Ok(digits)
    }

    /// Writes the term at `index` in decimal, without a line break.
    pub fn write_term(
        self,
        index: i64,
        mut writer: impl Write,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        Ok(writer.write_all(self.decimal(index, observer)?.as_bytes())?)
    }

    /// Whether the term at `index` is below 0. Left of index 0, the signs alternate.
    pub fn is_negative_at(self, index: &BigInt) -> bool {
        index.sign() == Sign::Minus && index.magnitude().bit(0) == (self == Self::Lucas)
    }

    pub(crate) fn sign(self, index: &BigInt) -> Sign {
        if self.is_negative_at(index) {
            Sign::Minus
        } else {
            Sign::Plus
        }
    }

    pub(crate) fn unsigned_decimal(
        self,
        index: i64,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        match within_limit(index)? {
            distance @ ..FIRST_HUGE_INDEX => Ok(self.plain_term(distance).to_string()),
            distance => huge::decimal(self, distance, observer),
        }
    }

    pub(crate) fn plain_term(self, index: u64) -> BigUint {
        self.pick(Pair::at(&index.into(), |exact| exact))
    }

    /// This sequence's term at the pair's index: L(k) = 2F(k − 1) + F(k).
    pub(crate) fn pick(self, pair: Pair) -> BigUint {
        match self {
            Self::Fibonacci => pair.current,
            Self::Lucas => pair.previous * 2_u8 + pair.current,
        }
    }
}

fn within_limit(index: i64) -> Result<u64, Error> {
    match index.unsigned_abs() {
        distance @ ..=MOST_INDEX => Ok(distance),
        _ => Err(Error::TermTooLarge),
    }
}
