//! Terms one after another.

use heptad_common::budget::{Budget, Halt};
use heptad_common::report::brief;
use heptad_common::text::counted;
use heptad_common::{Note, Observer, json};
use num_bigint::{BigInt, BigUint};
use serde::Serialize;

use super::subject::{Rule, Subject, place};
use crate::error::Error;
use crate::limits::{MAX_INDEX, MAX_WALK};
use crate::recurrence::Terms;

/// Where a list ends.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Length {
    /// After so many terms.
    Count(u64),
    /// The list holds the terms of at most this size. It ends where as many terms in a row are larger
    /// as the rule looks back, so that 2, 1, 3 is not cut off at its 2.
    Upto(BigUint),
}

impl Default for Length {
    fn default() -> Self {
        Self::Count(20)
    }
}

/// What a list of terms is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct List {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The index at which it starts.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub from: BigInt,
}

type Decimals = Box<dyn Iterator<Item = String>>;

impl Subject {
    /// The terms from index `from` on, in decimal, each found as it is asked for.
    ///
    /// # Errors
    /// As for [`term`](Self::term) at `from`, or if the terms never grow past [`Length::Upto`].
    pub fn list(
        &self,
        from: &BigInt,
        length: &Length,
        observer: &dyn Observer,
    ) -> Result<(List, impl Iterator<Item = String> + use<>), Error> {
        let mut notes = Vec::new();
        let (terms, extent): (Decimals, _) = match length {
            Length::Count(count) => {
                let terms = (0..*count).zip(self.decimals(from, observer)?);
                (
                    Box::new(terms.map(|(_, term)| term)),
                    counted(count, "term"),
                )
            }
            Length::Upto(most) => {
                if let Rule::Own(..) = self.rule {
                    notes.push(Note::new(format!(
                        "the list ends at a run of {} larger in size; any later ones are not checked",
                        counted(self.recurrence()?.initial().len(), "term")
                    )));
                }
                let extent = format!("The terms up to {}", brief(most));
                (self.upto(from, most, observer)?, extent)
            }
        };
        let (first, modulo, rule) = (
            self.term_name(from),
            self.modulo_clause(),
            self.rule_clause(),
        );
        let list = List {
            summary: format!("{extent}{modulo}, from {first} on{rule}."),
            notes,
            from: from.clone(),
        };
        Ok((list, terms))
    }

    fn decimals(&self, from: &BigInt, observer: &dyn Observer) -> Result<Decimals, Error> {
        let spelled = |terms: Terms| Box::new(terms.map(|term| term.to_string()));
        Ok(match (&self.rule, &self.modulus, i64::try_from(from)) {
            (Rule::Own(..), ..) => spelled(self.recurrence()?.terms_from(&place(from)?, observer)?),
            (Rule::Named(sequence), Some(modulus), _) => {
                spelled(sequence.remainders(from, modulus, observer)?)
            }
            // The list needs the term after its first, too.
            (Rule::Named(sequence), None, Ok(first)) if first.unsigned_abs() < MAX_INDEX => {
                Box::new(sequence.decimals(first, observer)?)
            }
            (Rule::Named(_), None, _) => return Err(Error::ListTooFar),
        })
    }

    fn upto(
        &self,
        from: &BigInt,
        most: &BigUint,
        observer: &dyn Observer,
    ) -> Result<Decimals, Error> {
        let limit = most.to_string();
        let fits = move |term: &String| {
            let size = term.trim_start_matches('-');
            (size.len(), size) <= (limit.len(), &limit)
        };
        let count = match (&self.rule, &self.modulus) {
            // F(n) ≥ φ^(n−2), so no term beyond ±reach fits.
            (Rule::Named(_), None) => {
                let reach = BigInt::from(most.bits() * 3 / 2 + 2);
                let first = from.clone().clamp(-&reach, reach.clone());
                let count = u64::try_from(reach - &first + 1).unwrap_or(0);
                let terms = (0..count).zip(self.decimals(&first, observer)?);
                return Ok(Box::new(terms.map(|(_, term)| term).filter(fits)));
            }
            _ => self.terms_until_past(from, most, observer)?,
        };
        let terms = self.decimals(from, observer)?.take(count);
        Ok(Box::new(terms.filter(fits)))
    }

    /// Walks ahead, so that a list without an end is refused before any of it is written.
    fn terms_until_past(
        &self,
        from: &BigInt,
        most: &BigUint,
        observer: &dyn Observer,
    ) -> Result<usize, Error> {
        let recurrence = self.recurrence()?;
        let order = recurrence.initial().len();
        let (mut budget, mut larger) = (Budget::new(MAX_WALK, observer), 0);
        for (count, term) in recurrence.terms_from(&place(from)?, observer)?.enumerate() {
            larger = if term.magnitude() > most {
                larger + 1
            } else {
                0
            };
            if larger == order {
                return Ok(count);
            }
            match budget.spend((order + 1) as f64 * (40.0 + term.bits() as f64 / 32.0)) {
                Err(Halt::OverBudget { .. }) => return Err(Error::NeverPasses(count as u64)),
                outcome => outcome?,
            }
        }
        unreachable!("the terms never end")
    }
}
