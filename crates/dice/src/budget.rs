//! The limits on exact work.
//!
//! Work is counted, not timed, so an expression is answered or refused alike on every machine.
//! A unit is about a nanosecond. Each step pays its estimate before it starts.

use heptad_common::text::{grouped, significant};
use heptad_common::{Observer, Unobserved};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Settings;
use crate::error::{Error, ErrorKind, Result};

/// The units that an effort of 1 allows.
const UNITS_PER_EFFORT: f64 = 2e9;
/// At this price, all the tables that an effort of 1 can pay for fill less than 700 MB.
const UNITS_PER_BYTE: f64 = 3.0;
const UNITS_BETWEEN_REPORTS: f64 = 2e7;
const LARGEST_TABLE_BYTES: f64 = 256e6;
/// Reducing one fraction of this length takes about a second.
const LONGEST_TOTAL_BITS: f64 = 262_144.0;
/// A value and the head of its big number.
const BYTES_PER_ENTRY: f64 = 48.0;

pub(crate) struct Budget<'a> {
    spent: f64,
    allowed: f64,
    /// The amount spent at which the limit or the observer is next due.
    next_check: f64,
    observer: &'a dyn Observer,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(effort: f64, observer: &'a dyn Observer) -> Self {
        Self {
            spent: 0.0,
            allowed: effort * UNITS_PER_EFFORT,
            next_check: 0.0,
            observer,
        }
    }

    /// The budget of a calculation that takes no settings.
    pub(crate) fn usual() -> Self {
        Self::new(1.0, &Unobserved)
    }

    #[inline]
    pub(crate) fn spend(&mut self, units: f64) -> Result<()> {
        self.spent += units;
        if self.spent < self.next_check {
            return Ok(());
        }
        self.check()
    }

    fn check(&mut self) -> Result<()> {
        if self.spent > self.allowed {
            let message = match (self.spent / self.allowed).floor() {
                times @ 2.0.. => format!(
                    "the exact odds take over {} times the work that is allowed",
                    significant(times, 2)
                ),
                _ => "the exact odds take more work than is allowed".to_owned(),
            };
            let is_hopeless = self.spent > f64::from(Settings::MOST_EFFORT) * UNITS_PER_EFFORT;
            let kind = if is_hopeless {
                ErrorKind::TooLarge
            } else {
                ErrorKind::OverBudget
            };
            return Err(Error::new(kind, message));
        }
        self.next_check = self.allowed.min(self.spent + UNITS_BETWEEN_REPORTS);
        if self
            .observer
            .proceed(self.spent as u64, self.allowed as u64)
        {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::Stopped, "the work was stopped"))
        }
    }

    /// Pays for a table of `entries` numbers of up to `bits` bits.
    pub(crate) fn table(&mut self, entries: f64, bits: f64) -> Result<()> {
        check_table(entries, bits)?;
        self.spend(table_bytes(entries, bits) * UNITS_PER_BYTE)
    }

    /// Pays for a hash table to grow from `before` entries to `after`, and to be sorted later.
    pub(crate) fn grow(&mut self, before: usize, after: usize, bits: f64) -> Result<()> {
        check_table(after as f64, bits)?;
        self.table(2.0 * (after - before) as f64, bits / 2.0)
    }

    /// Pays for each number in a table to grow by `added_bits`, to `bits`.
    pub(crate) fn widen(&mut self, entries: f64, bits: f64, added_bits: f64) -> Result<()> {
        check_table(entries, bits)?;
        self.spend(entries * added_bits / 8.0 * UNITS_PER_BYTE)
    }

    /// Pays for `count` products of two numbers of these lengths.
    pub(crate) fn products(&mut self, count: f64, left_bits: f64, right_bits: f64) -> Result<()> {
        let (left, right) = (limbs(left_bits), limbs(right_bits));
        // Past some dozens of limbs, Karatsuba's method saves about this share.
        let saving = (48.0 / left.min(right)).sqrt().min(1.0);
        self.spend(count * (40.0 + left * right * saving + left + right))
    }
}

fn table_bytes(entries: f64, bits: f64) -> f64 {
    entries * (BYTES_PER_ENTRY + bits / 8.0)
}

fn check_table(entries: f64, bits: f64) -> Result<()> {
    check_bits(bits)?;
    check_bytes(table_bytes(entries, bits))
}

pub(crate) fn check_bytes(bytes: f64) -> Result<()> {
    if bytes <= LARGEST_TABLE_BYTES {
        return Ok(());
    }
    let megabytes = LARGEST_TABLE_BYTES / 1e6;
    let message = format!("the exact odds need a table of more than {megabytes} MB, the limit");
    Err(Error::new(ErrorKind::TooLarge, message))
}

pub(crate) fn check_bits(bits: f64) -> Result<()> {
    if bits <= LONGEST_TOTAL_BITS {
        return Ok(());
    }
    let digits = grouped((LONGEST_TOTAL_BITS * std::f64::consts::LOG10_2) as u64);
    let message = format!("the exact odds need numbers of more than {digits} digits, the limit");
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// The 64-bit words that hold a number whose logarithm is `bits`.
pub(crate) fn limbs(bits: f64) -> f64 {
    (bits / 64.0).floor() + 1.0
}

/// The base-2 logarithm, or 0 for 0.
pub(crate) fn log2(number: &BigUint) -> f64 {
    match number.to_f64() {
        Some(float) if float.is_finite() => libm::log2(float.max(1.0)),
        _ => number.bits() as f64,
    }
}
