//! Whole terms.

use std::io::Write;

use heptad_common::{Observer, Unobserved};
use num_bigint::{BigInt, BigUint};

use crate::error::Error;
use crate::huge;
use crate::limits::MAX_INDEX;
use crate::sequence::Sequence;

/// From here on, transforms beat num-bigint.
const FIRST_HUGE_INDEX: u64 = 100_000;

impl Sequence {
    /// The term at `index`.
    ///
    /// # Errors
    /// If the index is further from 0 than [`MAX_INDEX`], or memory runs out.
    pub fn nth(self, index: i64) -> Result<BigInt, Error> {
        self.term(index, &Unobserved)
    }

    /// [`nth`](Self::nth), with an observer.
    ///
    /// # Errors
    /// As for `nth`, or if the observer stops the work.
    pub fn term(self, index: i64, observer: &dyn Observer) -> Result<BigInt, Error> {
        let magnitude = BigInt::from(match within_limit(index)? {
            distance @ ..FIRST_HUGE_INDEX => self.plain_term(distance),
            distance => BigUint::from_bytes_be(&huge::bytes(self, distance, observer)?),
        });
        Ok(if self.is_negative_at(&index.into()) {
            -magnitude
        } else {
            magnitude
        })
    }

    /// The term at `index` in decimal. This is far quicker than converting [`nth`](Self::nth).
    ///
    /// # Errors
    /// As for `nth`,
    /// or if the observer stops the work.
    pub fn decimal(self, index: i64, observer: &dyn Observer) -> Result<String, Error> {
        let mut digits = self.unsigned_decimal(index, observer)?;
        if self.is_negative_at(&index.into()) {
            digits.reserve_exact(1);
            digits.insert(0, '-');
        }
        Ok(digits)
    }

    /// Writes the term at `index` in decimal, without a line break.
    ///
    /// # Errors
    /// As for [`nth`](Self::nth), or if the writer fails.
    pub fn write_nth(self, index: i64, writer: impl Write) -> Result<(), Error> {
        self.write_term(index, writer, &Unobserved)
    }

    /// [`write_nth`](Self::write_nth), with an observer.
    ///
    /// # Errors
    /// As for [`term`](Self::term), or if the writer fails.
    pub fn write_term(
        self,
        index: i64,
        mut writer: impl Write,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        Ok(writer.write_all(self.decimal(index, observer)?.as_bytes())?)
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
}

pub(crate) fn within_limit(index: i64) -> Result<u64, Error> {
    match index.unsigned_abs() {
        distance @ ..=MAX_INDEX => Ok(distance),
        _ => Err(Error::TermTooLarge),
    }
}
