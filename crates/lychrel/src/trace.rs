//! Where one start leads, in words.

use heptad_common::Note;
use heptad_common::report::shortened;
use heptad_common::text::counted;
use serde::Serialize;

use crate::number::Number;
use crate::proof::Proof;
use crate::rules::Rules;

/// A number in a sentence keeps this many digits at each end.
pub(crate) const ENDS: usize = 60;

/// The end of one start's path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The start.
    pub start: String,
    /// The base of the additions.
    pub base: u8,
    /// The most additions that were tried.
    pub max_iterations: u32,
    /// The delay, if a palindrome came.
    pub iterations: Option<u32>,
    /// That palindrome.
    pub palindrome: Option<String>,
    /// Whether it is proved that none ever comes.
    pub proved: bool,
    /// The additions in one round of the proof.
    pub proof_cycle: Option<u32>,
    /// The pattern of the proof, in digits of the base.
    pub proof_pattern: Option<Proof>,
    /// The proof in words.
    pub explanation: Option<String>,
}

heptad_common::report!(Outcome);

impl Rules {
    /// Follows `start` to a palindrome, to a proof that there is none, or to the limit.
    pub fn outcome(self, start: &Number) -> Outcome {
        let (steps, last) = (1..)
            .zip(self.trace(start))
            .last()
            .unwrap_or((0, start.clone()));
        let (name, base) = (shortened(&self.spell(start), ENDS), self.base_clause());
        let palindrome = last.is_palindrome().then(|| self.spell(&last));
        let proof = self.prove(start);
        let summary = match (&palindrome, &proof) {
            (Some(_), _) if steps == 0 => format!("{name} is a palindrome already{base}."),
            (Some(palindrome), _) => format!(
                "{name} reaches the palindrome {} in {}{base}.",
                shortened(palindrome, ENDS),
                counted(steps, "step")
            ),
            (None, Some(_)) => {
                format!("{name} never reaches a palindrome{base}, and this is proved.")
            }
            (None, None) => format!(
                "{name} reaches no palindrome in {}{base}, so it is a candidate: one may still come \
                 later. The last sum has {}.",
                counted(steps, "step"),
                counted(last.digit_count(), "digit")
            ),
        };
        Outcome {
            summary,
            notes: Vec::new(),
            start: self.spell(start),
            base: self.base,
            max_iterations: self.max_iterations,
            iterations: palindrome.is_some().then_some(steps),
            palindrome,
            proved: proof.is_some(),
            proof_cycle: proof.as_ref().map(|proof| proof.cycle),
            explanation: proof.as_ref().map(explain),
            proof_pattern: proof,
        }
    }
}

fn explain(proof: &Proof) -> String {
    let [left, right] = [proof.left_digit, proof.right_digit].map(|digit| format!("{digit}^n"));
    let parts = [&proof.head, &left, &proof.middle, &right, &proof.tail];
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    format!(
        "After {} the sum is\n\n  {}\n\nwith n = {}, where {left} is the digit {} written n times. \
         Every {} the same pattern comes back with n larger by {}, so no palindrome can ever come.",
        counted(proof.iteration, "step"),
        Vec::from_iter(parts.map(String::as_str)).join(" "),
        proof.run,
        proof.left_digit,
        counted(proof.cycle, "step"),
        proof.growth
    )
}
