//! The rule behind some terms, in words.

use heptad_common::text::counted;
use heptad_common::{Note, Observer};
use num_bigint::BigInt;
use serde::Serialize;

use super::subject::formula;
use crate::error::Error;
use crate::recurrence::guess::guess_observed;

/// A [`Guess`](crate::Guess), or that there is none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Guessed {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The length of both lists.
    pub order: Option<usize>,
    /// C₁ to C_d.
    pub signature: Option<Vec<String>>,
    /// The first terms.
    pub initial: Option<Vec<String>>,
    /// The terms beyond those that determine the rule.
    pub spare_terms: Option<usize>,
}

impl Guessed {
    /// Looks for the shortest recurrence that fits `terms`, or fits them modulo `prime`.
    ///
    /// # Errors
    /// As for [`guess`](crate::guess), or if the observer stops the work.
    pub fn from_terms(
        terms: &[BigInt],
        prime: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let found = guess_observed(terms, prime, observer)?;
        let modulo = prime.map(|prime| format!(" modulo {prime}"));
        let summary = match &found {
            Some(guess) => format!(
                "A guess: {}{}\nIt has order {}, and fits {} beyond the {} that determine it.",
                formula(&guess.signature, &BigInt::ZERO)
                    .map_or("a long recurrence".to_owned(), |rule| format!(
                        "a(n) = {rule}"
                    )),
                modulo.unwrap_or_default(),
                guess.order,
                counted(guess.spare_terms, "spare term"),
                2 * guess.order
            ),
            None => format!(
                "No linear recurrence{} was found in {}. One of order L needs at least 2L + 2, so \
                 more terms may show one.",
                modulo.as_deref().unwrap_or(" with whole coefficients"),
                counted(terms.len(), "term")
            ),
        };
        let spelled = |numbers: &[BigInt]| numbers.iter().map(BigInt::to_string).collect();
        Ok(Self {
            summary,
            notes: Vec::new(),
            order: found.as_ref().map(|guess| guess.order),
            signature: found.as_ref().map(|guess| spelled(&guess.signature)),
            initial: found.as_ref().map(|guess| spelled(&guess.initial)),
            spare_terms: found.map(|guess| guess.spare_terms),
        })
    }
}
