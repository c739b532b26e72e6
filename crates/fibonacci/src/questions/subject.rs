//! The sequence that a question is about, and its name in a sentence.

use heptad_common::report::brief;
use heptad_common::text::counted;
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, Zero};

use crate::error::Error;
use crate::recurrence::Recurrence;
use crate::sequence::Sequence;

/// A longer rule is named by its order alone.
const LONGEST_FORMULA: usize = 240;

/// A named sequence or a recurrence, perhaps with a constant, and perhaps modulo a number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    pub(super) rule: Rule,
    pub(super) modulus: Option<BigUint>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Rule {
    Named(Sequence),
    /// With the constant that is added at each step.
    Own(Recurrence, BigInt),
}

impl From<Sequence> for Subject {
    fn from(sequence: Sequence) -> Self {
        Self {
            rule: Rule::Named(sequence),
            modulus: None,
        }
    }
}

impl From<Recurrence> for Subject {
    fn from(recurrence: Recurrence) -> Self {
        Self {
            modulus: recurrence.modulus().map(|it| it.magnitude().clone()),
            rule: Rule::Own(recurrence, BigInt::ZERO),
        }
    }
}

impl Subject {
    /// Adds `constant` at each step after the initial terms.
    pub fn with_constant(self, constant: BigInt) -> Self {
        let rule = match self.rule {
            Rule::Named(sequence) => Rule::Own(sequence.recurrence(), constant),
            Rule::Own(recurrence, _) => Rule::Own(recurrence, constant),
        };
        Self { rule, ..self }
    }

    /// Asks only for remainders.
    pub fn modulo(self, modulus: BigUint) -> Self {
        Self {
            modulus: Some(modulus),
            ..self
        }
    }

    /// The same terms as a recurrence without a constant.
    pub(super) fn recurrence(&self) -> Result<Recurrence, Error> {
        let recurrence = match &self.rule {
            Rule::Named(sequence) => sequence.recurrence(),
            Rule::Own(recurrence, constant) => recurrence.clone().with_constant(constant.clone()),
        };
        match &self.modulus {
            Some(modulus) => recurrence.with_modulus(modulus.clone()),
            None => Ok(recurrence),
        }
    }

    /// `F(100)`
    pub(super) fn term_name(&self, index: &BigInt) -> String {
        let letter = match self.rule {
            Rule::Named(Sequence::Fibonacci) => 'F',
            Rule::Named(Sequence::Lucas) => 'L',
            Rule::Own(..) => 'a',
        };
        format!("{letter}({})", brief(index))
    }

    /// ` modulo 7`, or nothing.
    pub(super) fn modulo_clause(&self) -> String {
        (self.modulus.as_ref()).map_or_else(String::new, |it| format!(" modulo {}", brief(it)))
    }

    /// `, where a(n) = 2a(n-1) + 5, starting with 1`, or nothing for a named sequence.
    pub(super) fn rule_clause(&self) -> String {
        let Rule::Own(recurrence, constant) = &self.rule else {
            return String::new();
        };
        let initial = Vec::from_iter(recurrence.initial().iter().map(BigInt::to_string)).join(", ");
        match formula(recurrence.signature(), constant) {
            Some(rule) if initial.len() <= LONGEST_FORMULA => {
                format!(", where a(n) = {rule}, starting with {initial}")
            }
            _ => format!(
                ", for the recurrence of order {}",
                recurrence.initial().len()
            ),
        }
    }
}

/// `2a(n-1) - a(n-3) + 5`, unless it would be too long to read.
pub(super) fn formula(signature: &[BigInt], constant: &BigInt) -> Option<String> {
    let terms = (1..).map(|back| format!("a(n-{back})")).zip(signature);
    let mut sum = String::new();
    for (term, weight) in terms.chain([(String::new(), constant)]) {
        if weight.is_zero() {
            continue;
        }
        sum += match (sum.is_empty(), weight.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if term.is_empty() || !weight.magnitude().is_one() {
            sum += &weight.magnitude().to_string();
        }
        sum += &term;
        if sum.len() > LONGEST_FORMULA {
            return None;
        }
    }
    Some(if sum.is_empty() { "0".to_owned() } else { sum })
}

/// An index as a place in a recurrence, which has none below 0.
pub(super) fn place(index: &BigInt) -> Result<BigUint, Error> {
    index.to_biguint().ok_or(Error::NegativeIndex)
}

/// `21 digits`, for a count that may itself be too long to read.
pub(super) fn digits_in_words(count: &BigUint) -> String {
    let text = count.to_string();
    match text.len() {
        ..=40 => counted(text, "digit"),
        length => format!("about {}.{}e{} digits", &text[..1], &text[1..4], length - 1),
    }
}
