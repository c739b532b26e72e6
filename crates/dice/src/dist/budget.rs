//! The limits on counting, and the prices of its steps in the units of the shared work budget.

use heptad_common::budget::{self, Halt};
use heptad_common::text::{grouped, significant};
use heptad_common::{Observer, Unobserved};

use crate::error::{Cause, Error, Result};

/// The highest effort that counts.
pub(crate) const MAX_EFFORT: u32 = 1000;
/// The units that an effort of 1 allows.
const UNITS_PER_EFFORT: f64 = 2e9;
/// At this price, all the tables that an effort of 1 can pay for fill less than 700 MB.
const UNITS_PER_BYTE: f64 = 3.0;
/// A step in floats may drop this much chance. After 10^14 steps the loss is under 1e-31, so a
/// chance of 1e-20 still has ten good digits.
pub(crate) const NEGLIGIBLE: f64 = 1e-45;
const MAX_TABLE_BYTES: f64 = 256e6;
/// Reducing one fraction of this length takes about a second.
const MAX_TOTAL_BITS: f64 = 262_144.0;
/// An entry of a table apart from its digits: the value, a `BigUint`'s header, and malloc's.
const BYTES_PER_ENTRY: f64 = 48.0;

pub(crate) struct Budget<'a> {
    units: budget::Budget<'a>,
    negligible: f64,
    /// What each unit of work is charged.
    price: f64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(effort: f64, observer: &'a dyn Observer) -> Self {
        Self {
            units: budget::Budget::new(effort * UNITS_PER_EFFORT, observer),
            negligible: NEGLIGIBLE,
            price: 1.0,
        }
    }

    /// The budget of a calculation that takes no settings.
    pub(crate) fn usual() -> Self {
        Self::new(1.0, &Unobserved)
    }

    /// This budget, with another limit on the chance that a step in floats may drop.
    pub(crate) fn dropping(self, negligible: f64) -> Self {
        Self { negligible, ..self }
    }

    /// The chance that a step in floats may drop.
    pub(crate) fn negligible(&self) -> f64 {
        self.negligible
    }

    /// Charges `price` for each unit from here on, so that an attempt with a fallback gives up sooner.
    pub(crate) fn set_price(&mut self, price: f64) {
        self.price = price;
    }

    /// The work so far at the present price. Differences of it measure a step.
    pub(crate) fn spent(&self) -> f64 {
        self.units.spent() / self.price
    }

    #[inline]
    pub(crate) fn spend(&mut self, units: f64) -> Result<()> {
        self.units.spend(units * self.price).map_err(refusal)
    }

    /// Refuses at once if `units` of coming work cannot be afforded. It spends nothing: that work
    /// pays as it is done.
    pub(crate) fn foresee(&mut self, units: f64) -> Result<()> {
        if self.units.can_afford(units * self.price) {
            Ok(())
        } else {
            self.spend(units)
        }
    }

    /// Pays for a table of `entries` numbers of up to `bits` bits.
    pub(crate) fn table(&mut self, entries: f64, bits: f64) -> Result<()> {
        check_table(entries, bits)?;
        self.spend(table_bytes(entries, bits) * UNITS_PER_BYTE)
    }

    /// Pays for memory that is kept.
    #[inline]
    pub(crate) fn memory(&mut self, bytes: f64) -> Result<()> {
        self.spend(bytes * UNITS_PER_BYTE)
    }

    /// Refuses at once if a table of short numbers that is sure to come cannot be afforded.
    pub(crate) fn foresee_table(&mut self, entries: f64) -> Result<()> {
        check_table(entries, 0.0)?;
        self.foresee(table_bytes(entries, 0.0) * UNITS_PER_BYTE)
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
        self.spend(count * product_cost(left_bits, right_bits))
    }
}

#[cold]
fn refusal(halt: Halt) -> Error {
    let Halt::OverBudget { needed, allowed } = halt else {
        return Error::new(Cause::Stopped, "the work was stopped");
    };
    let message = match (needed / allowed).floor() {
        times @ 2.0.. => format!(
            "the odds take over {} times the work that is allowed",
            significant(times, 2)
        ),
        _ => "the odds take more work than is allowed".to_owned(),
    };
    let is_hopeless = needed > f64::from(MAX_EFFORT) * UNITS_PER_EFFORT;
    Error::new(
        if is_hopeless {
            Cause::TooLarge
        } else {
            Cause::OverBudget
        },
        message,
    )
    .over_budget(needed / allowed)
}

/// The units for a product of two numbers of these lengths.
pub(crate) fn product_cost(left_bits: f64, right_bits: f64) -> f64 {
    let (left, right) = (limbs(left_bits), limbs(right_bits));
    // From about 48 limbs, Karatsuba's method takes this share of the schoolbook's products.
    let saving = (48.0 / left.min(right)).sqrt().min(1.0);
    40.0 + left * right * saving + left + right
}

pub(crate) fn table_bytes(entries: f64, bits: f64) -> f64 {
    entries * (BYTES_PER_ENTRY + bits / 8.0)
}

pub(crate) fn check_table(entries: f64, bits: f64) -> Result<()> {
    check_bits(bits)?;
    check_bytes(table_bytes(entries, bits))
}

pub(crate) fn check_bytes(bytes: f64) -> Result<()> {
    if bytes <= MAX_TABLE_BYTES {
        return Ok(());
    }
    let megabytes = MAX_TABLE_BYTES / 1e6;
    let message = format!("the odds need a table of more than {megabytes} MB, the limit");
    Err(Error::new(Cause::TooLarge, message))
}

pub(crate) fn check_bits(bits: f64) -> Result<()> {
    if bits <= MAX_TOTAL_BITS {
        return Ok(());
    }
    let digits = grouped((MAX_TOTAL_BITS * std::f64::consts::LOG10_2) as u64);
    let message = format!("the exact odds need numbers of more than {digits} digits, the limit");
    Err(Error::new(Cause::TooLarge, message))
}

/// The 64-bit words that hold a number whose logarithm is `bits`.
pub(crate) fn limbs(bits: f64) -> f64 {
    (bits / 64.0).floor() + 1.0
}
