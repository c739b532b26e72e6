//! The reports on numbers that are given one by one.

use heptad_common::Note;
use heptad_common::text::{counted, grouped, printable, quoted};
use serde::Serialize;

use super::checker::{Check, Checker};
use super::fault::Verdict;
use super::sums::{Explanation, Step};
use crate::error::Error;

heptad_common::report!(Checks, Completion, Completions);

/// The verdicts on some numbers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Checks {
    /// A lone number's verdict with its reason, or else the counts.
    pub summary: String,
    /// What may mislead.
    pub notes: Vec<Note>,
    /// One for each number, unless they were handed over as they came.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<Outcome>,
    /// Whether every number is valid.
    #[serde(skip)]
    pub are_valid: bool,
}

/// The verdict on one number.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// The number as it was given.
    pub input: String,
    /// The verdict with its reason, in words.
    pub summary: String,
    /// The same as data.
    #[serde(flatten)]
    pub check: Check,
    /// If they were asked for, the sums, which a malformed number lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub explanation: Option<Option<Explained>>,
}

/// A number's sums, in both orders.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explained {
    /// The kept digits and the doubled ones.
    #[serde(flatten)]
    pub sums: Explanation,
    /// Each digit, from the left.
    pub steps: Vec<Step>,
}

/// Checks numbers as they come, in constant memory.
#[derive(Debug)]
pub struct Checking<'a> {
    checker: &'a Checker,
    explains: bool,
    first: Option<String>,
    verdicts: [u64; 3],
    may_be_joined: bool,
}

impl<'a> Checking<'a> {
    /// With `explains`, each outcome has its sums.
    pub fn new(checker: &'a Checker, explains: bool) -> Self {
        Self {
            checker,
            explains,
            first: None,
            verdicts: [0; 3],
            may_be_joined: false,
        }
    }

    /// Checks one more number.
    ///
    /// # Errors
    /// If it is too long to be explained.
    pub fn check(&mut self, input: &str) -> Result<Outcome, Error> {
        let sums = self.explains.then(|| self.checker.explain(input));
        let explained = |sums: Explanation| Explained {
            steps: sums.steps(),
            sums,
        };
        let explanation = sums.transpose()?.map(|sums| sums.map(explained));
        let check = self.checker.check(input);
        let long_words = input.split_whitespace().filter(|word| word.len() >= 12);
        self.may_be_joined |= check.verdict == Verdict::Valid && long_words.count() > 1;
        self.verdicts[check.verdict as usize] += 1;

        let shown = match check.verdict {
            Verdict::Malformed => quoted(input),
            Verdict::Valid | Verdict::Invalid => printable(input.trim()),
        };
        let mut summary = format!("{shown} is {}", check.verdict);
        summary.extend(check.brand.into_iter().flat_map(|brand| [" (", brand, ")"]));
        summary.push('.');
        summary.extend(check.message.iter().flat_map(|message| [" ", message]));
        self.first.get_or_insert_with(|| summary.clone());
        Ok(Outcome {
            input: input.to_owned(),
            summary,
            check,
            explanation,
        })
    }

    /// The report on the numbers so far, without their outcomes.
    pub fn report(self) -> Checks {
        let total: u64 = self.verdicts.iter().sum();
        let mut notes = self.checker.notes();
        notes.extend(self.may_be_joined.then(|| {
            Note::warning("two long runs of digits were read as one number; give each number alone")
        }));
        Checks {
            summary: (self.first.filter(|_| total == 1))
                .unwrap_or_else(|| counts(self.verdicts, "number")),
            notes,
            results: Vec::new(),
            are_valid: self.verdicts[Verdict::Valid as usize] == total,
        }
    }
}

/// The valid, invalid and malformed as a sentence.
pub(crate) fn counts(verdicts: [u64; 3], noun: &str) -> String {
    let [valid, invalid, malformed] = verdicts.map(grouped);
    let total = counted(verdicts.iter().sum::<u64>(), noun);
    format!("{total}: {valid} valid, {invalid} invalid, {malformed} malformed.")
}

/// A payload with its check digit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Completion {
    /// The digit and the number, in words.
    pub summary: String,
    /// What may mislead.
    pub notes: Vec<Note>,
    /// The symbol that was added.
    pub check_digit: char,
    /// The whole number, without separators.
    pub number: String,
}

/// One payload of a list, with its check digit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completed {
    /// The symbol that was added.
    pub check_digit: char,
    /// The whole number, without separators.
    pub number: String,
}

/// What closes a list of completed payloads.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Completions {
    /// What the list holds.
    pub summary: String,
    /// What may mislead.
    pub notes: Vec<Note>,
}

impl Checker {
    /// Checks each of some numbers. With `explains`, each outcome has its sums.
    ///
    /// # Errors
    /// If one is too long to be explained.
    pub fn check_all(&self, numbers: &[impl AsRef<str>], explains: bool) -> Result<Checks, Error> {
        let numbers: Vec<&str> = numbers.iter().map(AsRef::as_ref).collect();
        let mut checking = Checking::new(self, explains);
        let results = numbers.iter().map(|input| checking.check(input));
        let results = results.collect::<Result<_, _>>()?;
        let mut report = checking.report();
        let is_group = |text: &&str| {
            (3..=6).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        if numbers.len() >= 3 && numbers.iter().all(is_group) {
            report.notes.push(Note::new(format!(
                "each group was checked alone; for one number, quote it: {}",
                quoted(&numbers.join(" "))
            )));
        }
        Ok(Checks { results, ..report })
    }

    /// Adds the check digit.
    ///
    /// # Errors
    /// If the payload is malformed, or no check digit would make it valid.
    pub fn complete(&self, payload: &str) -> Result<Completion, Error> {
        let (check_digit, number) = self.completed(payload, || quoted(payload))?;
        let summary = format!("The check digit is {check_digit}, which makes {number}.");
        Ok(Completion {
            summary: printable(&summary),
            notes: self.notes(),
            check_digit,
            number,
        })
    }

    /// Adds the check digit to one line of a list.
    ///
    /// # Errors
    /// As for [`Checker::complete`], but the message names the line. The payload may be all but the
    /// last digit of a card.
    pub fn complete_line(&self, line: u64, payload: &str) -> Result<Completed, Error> {
        let (check_digit, number) = self.completed(payload, || format!("line {line}"))?;
        Ok(Completed {
            check_digit,
            number,
        })
    }

    /// The report on a list of `count` completed payloads.
    pub fn completions(&self, count: u64) -> Completions {
        Completions {
            summary: format!("{}, each with its check digit.", counted(count, "number")),
            notes: self.notes(),
        }
    }

    fn notes(&self) -> Vec<Note> {
        let size = self.alphabet.as_ref().map_or(10, Vec::len);
        Vec::from_iter((size % 2 == 1).then(|| {
            Note::warning(format!(
                "an alphabet of odd size ({size}) misses some single wrong symbols; add or drop one"
            ))
        }))
    }
}
