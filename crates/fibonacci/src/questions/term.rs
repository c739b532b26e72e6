//! One term, a sum of terms, or some digits of a term.

use heptad_common::report::{brief_digits, shortened};
use heptad_common::text::{counted, listed};
use heptad_common::{Note, Observer, Unobserved, exact};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use serde::Serialize;

use super::subject::{Rule, Subject, digits_in_words, place};
use crate::error::Error;
use crate::limits::MAX_INDEX;
use crate::list::offset;
use crate::sequence::Sequence;

/// A term or a sum, whole or as a remainder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Term {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// In decimal.
    pub value: String,
    /// The length of a whole value, without its sign.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub digits: Option<String>,
}

/// Which parts of a term to find.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wanted {
    /// So many of its first digits.
    pub leading: Option<u32>,
    /// So many of its last digits.
    pub trailing: Option<u32>,
    /// Its length.
    pub digits: bool,
}

/// The parts of a term that were asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Parts {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// Its first digits, cut off rather than rounded.
    pub leading: Option<String>,
    /// Its last digits, padded with zeros.
    pub trailing: Option<String>,
    /// Its length.
    pub digits: Option<String>,
}

impl Subject {
    /// The term at `index`.
    ///
    /// # Errors
    /// If the term or the work passes its limit, if a recurrence is asked for a negative index, or if
    /// the observer stops the work.
    pub fn term(&self, index: &BigInt, observer: &dyn Observer) -> Result<Term, Error> {
        let value = match (&self.rule, &self.modulus) {
            (Rule::Own(..), _) => {
                let term = self.recurrence()?.term_observed(&place(index)?, observer);
                term?.to_string()
            }
            (Rule::Named(sequence), Some(modulus)) => {
                sequence.modulo(index, modulus, observer)?.to_string()
            }
            (Rule::Named(sequence), None) => whole(*sequence, index, observer)?,
        };
        Ok(self.report(&self.term_name(index), value))
    }

    /// The sum of the terms from index 0 to `last`.
    ///
    /// # Errors
    /// As for [`term`](Self::term).
    pub fn sum(&self, last: &BigInt, observer: &dyn Observer) -> Result<Term, Error> {
        let value = match &self.rule {
            Rule::Named(sequence) => self.named_sum(*sequence, last, observer)?,
            Rule::Own(..) => {
                let sums = self.recurrence()?.sums();
                sums.term_observed(&place(last)?, observer)?.to_string()
            }
        };
        let [first, last] = [&BigInt::ZERO, last].map(|index| self.term_name(index));
        Ok(self.report(&format!("{first} + … + {last}"), value))
    }

    /// Each term is a(k + 2) − a(k + 1), so the terms from i to j add up to a(j + 2) − a(i + 1).
    fn named_sum(
        &self,
        sequence: Sequence,
        last: &BigInt,
        observer: &dyn Observer,
    ) -> Result<String, Error> {
        let (far, sign, near): (BigInt, i8, i8) = match (last.is_negative(), sequence) {
            (false, _) => (last + 2, 1, -1),
            (true, Sequence::Fibonacci) => (last + 1, -1, 1),
            (true, Sequence::Lucas) => (last + 1, -1, 3),
        };
        Ok(match &self.modulus {
            Some(modulus) => {
                let sum = BigInt::from(sequence.modulo(&far, modulus, observer)?) * sign + near;
                sum.mod_floor(&modulus.clone().into()).to_string()
            }
            None => offset(&whole(sequence, &far, observer)?, sign, near),
        })
    }

    fn report(&self, name: &str, value: String) -> Term {
        let length = value.trim_start_matches('-').len();
        let (modulo, rule) = (self.modulo_clause(), self.rule_clause());
        Term {
            summary: format!("{name}{modulo} is {}{rule}.", brief_digits(&value)),
            notes: Vec::new(),
            digits: self.modulus.is_none().then(|| length.to_string()),
            value,
        }
    }
}

impl Sequence {
    /// Parts of the term at `index`, found without the whole of it.
    ///
    /// # Errors
    /// As for [`leading`](Self::leading).
    pub fn parts(
        self,
        index: &BigInt,
        wanted: Wanted,
        observer: &dyn Observer,
    ) -> Result<Parts, Error> {
        let leading = (wanted
            .leading
            .map(|count| self.leading(index, count, observer)))
        .transpose()?;
        let trailing = (wanted
            .trailing
            .map(|count| self.trailing(index, count, observer)))
        .transpose()?;
        let digits = (wanted.digits.then(|| self.digit_count(index, observer))).transpose()?;
        let facts = [
            (digits.as_ref()).map(|count| format!("has {}", digits_in_words(count))),
            (leading.as_ref()).map(|digits| format!("begins with {}", excerpt(digits))),
            (trailing.as_ref()).map(|digits| format!("ends in {}", excerpt(digits))),
        ];
        let facts = listed(facts.into_iter().flatten(), "and");
        let lacks_sign = self.is_negative_at(index) && (leading.is_some() || trailing.is_some());
        Ok(Parts {
            summary: format!("{} {facts}.", Subject::from(self).term_name(index)),
            notes: Vec::from_iter(
                lacks_sign.then(|| {
                    Note::new("the term is negative; these are its digits without the sign")
                }),
            ),
            leading,
            trailing,
            digits: digits.map(|count| count.to_string()),
        })
    }
}

/// Some digits of a term, which are no number of their own and so are not grouped.
fn excerpt(digits: &str) -> String {
    shortened(digits, 20)
}

fn whole(sequence: Sequence, index: &BigInt, observer: &dyn Observer) -> Result<String, Error> {
    match i64::try_from(index) {
        Ok(index) if index.unsigned_abs() <= MAX_INDEX => sequence.decimal(index, observer),
        _ => Err(Error::TermTooLong(vast_length(sequence, index)?)),
    }
}

fn vast_length(sequence: Sequence, index: &BigInt) -> Result<String, Error> {
    const DIGITS_PER_INDEX: f64 = 0.208_987_640_25;
    // Past this, the exact count is slow to find and too long to read.
    if index.bits() <= 170 {
        return Ok(counted(sequence.digit_count(index, &Unobserved)?, "digit"));
    }
    let dropped = index.bits() - 64;
    let top = u64::try_from(index.magnitude() >> dropped).unwrap_or(u64::MAX);
    let logarithm =
        dropped as f64 * std::f64::consts::LOG10_2 + (top as f64 * DIGITS_PER_INDEX).log10();
    let digits = exact::scientific(10_f64.powf(logarithm.fract()), logarithm as i128);
    Ok(format!("about {} digits", exact::significant(&digits, 3)))
}
