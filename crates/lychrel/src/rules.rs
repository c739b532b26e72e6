//! When to stop adding.

use std::borrow::Cow;

use heptad_common::number;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::limits::MAX_ITERATIONS;
use crate::number::{Number, check_base};

/// The base, and how long to wait for a palindrome.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    pub(crate) base: u8,
    pub(crate) max_iterations: u32,
    pub(crate) oeis: bool,
    /// Whether numbers are read and written in decimal, whatever the base.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) decimal: bool,
}

impl Rules {
    /// The usual limit on additions. The longest delay known in base 10 is 293.
    pub const USUAL_ITERATIONS: u64 = 500;

    /// Up to `max_iterations` additions, and at least one even for a start that is a palindrome.
    ///
    /// # Errors
    /// If the base is not from 2 to 36, or the limit is not from 1 to 100,000.
    pub fn new(base: u8, max_iterations: u64) -> Result<Self, Error> {
        match u32::try_from(max_iterations) {
            Ok(max_iterations @ 1..=MAX_ITERATIONS) => Ok(Self {
                base: check_base(base)?,
                max_iterations,
                oeis: false,
                decimal: false,
            }),
            _ => Err(Error::BadIterations(max_iterations)),
        }
    }

    /// Whether a start that is a palindrome has the delay 0, as in the OEIS.
    pub fn with_oeis(self, oeis: bool) -> Self {
        Self { oeis, ..self }
    }

    /// Whether numbers are read and written in decimal, as the OEIS does for every base.
    pub fn with_decimal(self, decimal: bool) -> Self {
        let decimal = decimal && self.base != 10;
        Self { decimal, ..self }
    }

    /// A start as people write it. Published records have their thousands marked, which is allowed.
    ///
    /// # Errors
    /// If the text is no number from 0 in the base that it is read in.
    pub fn read(self, text: &str) -> Result<Number, Error> {
        let written_in = if self.decimal { 10 } else { self.base };
        let is_grouped = (text.bytes()).all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'_'));
        let plain = match number::whole(text) {
            Ok(value) if written_in == 10 && is_grouped => value.to_string(),
            _ => text.trim().to_owned(),
        };
        Ok(Number::parse(&plain, written_in)?.in_base(self.base))
    }

    /// A number in the base that these rules write it in.
    pub fn written(self, number: &Number) -> Cow<'_, Number> {
        if self.decimal {
            Cow::Owned(number.in_base(10))
        } else {
            Cow::Borrowed(number)
        }
    }

    /// The text of [`written`](Self::written).
    pub fn spell(self, number: &Number) -> String {
        self.written(number).to_string()
    }

    /// Its reverse. In digits of the base, that keeps any leading zeros.
    pub fn spell_reverse(self, number: &Number) -> String {
        if self.decimal {
            self.spell(&number.reversed())
        } else {
            number.to_string().chars().rev().collect()
        }
    }

    /// The value of a number that [`spell`](Self::spell) wrote, if it fits.
    pub fn value_of(self, spelled: &str) -> Option<u128> {
        u128::from_str_radix(spelled, if self.decimal { 10 } else { self.base.into() }).ok()
    }

    /// ` in base 2`, or nothing in base 10.
    pub(crate) fn base_clause(self) -> String {
        match (self.base, self.decimal) {
            (10, _) => String::new(),
            (base, false) => format!(" in base {base}"),
            (base, true) => format!(" in base {base} (written in decimal)"),
        }
    }

    /// The base of a search's starts.
    pub fn base(self) -> u8 {
        self.base
    }

    /// The most additions that are tried.
    pub fn max_iterations(self) -> u32 {
        self.max_iterations
    }

    /// Whether `start` has the delay 0.
    pub fn ends_at_once(self, start: &Number) -> bool {
        self.oeis && start.is_palindrome()
    }

    /// Each sum in turn, in the start's own base, up to the first palindrome or the limit.
    pub fn trace(self, start: &Number) -> impl Iterator<Item = Number> + use<> {
        let mut is_done = self.ends_at_once(start);
        let mut number = start.clone();
        (0..self.max_iterations).map_while(move |_| {
            (!is_done).then(|| {
                number.reverse_add();
                is_done = number.is_palindrome();
                number.clone()
            })
        })
    }

    /// The additions that lead from `start` to a palindrome, or `None` for a candidate.
    pub fn delay(self, start: &Number) -> Option<u32> {
        if self.ends_at_once(start) {
            return Some(0);
        }
        additions_to_palindrome(&mut start.clone(), self.max_iterations)
    }
}

pub(crate) fn additions_to_palindrome(number: &mut Number, most: u32) -> Option<u32> {
    (1..=most).find(|_| {
        number.reverse_add();
        number.is_palindrome()
    })
}
