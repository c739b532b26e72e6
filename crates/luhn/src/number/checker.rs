//! Checking, completing and explaining one number.

use std::collections::HashSet;

use heptad_common::text::{grouped, quoted};
use serde::Serialize;

use super::brands::brand_of;
use super::fault::{Fault, Reason, Verdict};
use super::kind::{Kind, Writing};
use super::reader::{self, Symbols};
use super::sums::{Explanation, Swap};
use crate::error::Error;

/// Excel keeps this many digits of a number.
pub(crate) const EXCEL_DIGITS: usize = 15;
/// An explanation grows with the square of the length.
const MAX_EXPLAINED: usize = 2000;

/// The rules that numbers are held to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Checker {
    pub(crate) kind: Kind,
    pub(crate) alphabet: Option<Vec<char>>,
    pub(crate) length: Option<usize>,
    is_strict: bool,
}

/// What a check found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Check {
    /// Whether the number passes.
    pub verdict: Verdict,
    /// If not, why, as a code.
    pub reason: Option<Reason>,
    /// The same as a sentence, which never repeats the number.
    pub message: Option<String>,
    /// For [`Kind::Card`], the brand, whenever it reads as a number with a known prefix.
    pub brand: Option<&'static str>,
}

impl Checker {
    /// For decimal numbers of one kind.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// For Luhn mod N, where a symbol's value is its place in `alphabet`. Case matters. With an odd
    /// number of symbols, the check misses some single wrong symbols.
    ///
    /// # Errors
    /// If a symbol is repeated, or there are fewer than two.
    pub fn mod_n(alphabet: &str) -> Result<Self, Error> {
        let (symbols, mut seen) = (alphabet.chars().collect::<Vec<char>>(), HashSet::new());
        if let Some(repeated) = symbols.iter().find(|&symbol| !seen.insert(symbol)) {
            return Err(Error::BadAlphabet(format!(
                "the alphabet has {} twice",
                quoted(&repeated.to_string())
            )));
        }
        if symbols.len() < 2 {
            return Err(Error::BadAlphabet(
                "an alphabet needs at least two symbols".to_owned(),
            ));
        }
        Ok(Self {
            alphabet: Some(symbols),
            ..Self::default()
        })
    }

    #[cfg(feature = "files")]
    pub(crate) fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Also demands this many symbols, the check digit included.
    pub fn with_length(self, length: Option<usize>) -> Self {
        Self { length, ..self }
    }

    /// Whether to refuse spaces, dashes, quoting and the digits of other scripts.
    pub fn with_strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Checks a number.
    pub fn check(&self, text: &str) -> Check {
        let mut number = String::new();
        let fault = self.assess(text, &mut number).err();
        let verdict = fault.map_or(Verdict::Valid, Fault::verdict);
        let has_brand = self.kind == Kind::Card && verdict != Verdict::Malformed;
        Check {
            verdict,
            reason: fault.map(Fault::reason),
            message: fault.map(|fault| fault.to_string()),
            brand: has_brand
                .then(|| brand_of(number.as_bytes()))
                .flatten()
                .map(|brand| brand.name),
        }
    }

    /// The check digit and the whole number. An error calls the payload by its `name`.
    pub(super) fn completed(
        &self,
        payload: &str,
        name: impl Fn() -> String,
    ) -> Result<(char, String), Error> {
        let refuse = |how, fault: Fault| Error::BadNumber(format!("{} {how}. {fault}", name()));
        let mut body = String::new();
        self.read(payload, &mut body)
            .map_err(|fault| refuse("is no payload", fault))?;
        let ending_in = |symbol: char| format!("{body}{symbol}");
        let Explanation { total, modulus, .. } = self.sums(&ending_in(self.symbol(0)));
        let summing_up = self.symbol((modulus - total % modulus) % modulus);
        // Among numbers that are summed plainly, one may keep the formula. That one is meant.
        let is_plain = |symbol| (self.kind.rules().plain_modulus)(ending_in(symbol).as_bytes());
        let exception = is_plain('0').and_then(|_| ('0'..='9').find(|&d| is_plain(d).is_none()));
        let check_digit = exception.unwrap_or(summing_up);
        let number = ending_in(check_digit);
        self.judge(&number)
            .map_err(|fault| refuse("would not be valid with its check digit", fault))?;
        Ok((check_digit, number))
    }

    /// The sums of a number, or `None` if the text is malformed.
    ///
    /// # Errors
    /// If it has more than 2,000 symbols.
    pub fn explain(&self, text: &str) -> Result<Option<Explanation>, Error> {
        let mut number = String::new();
        let verdict = self
            .assess(text, &mut number)
            .map_or_else(Fault::verdict, |()| Verdict::Valid);
        let symbols: Vec<char> = number.chars().collect();
        if verdict == Verdict::Malformed {
            return Ok(None);
        }
        if symbols.len() > MAX_EXPLAINED {
            return Err(Error::TooLarge(format!(
                "only numbers of up to {} symbols are explained, which is the limit",
                grouped(MAX_EXPLAINED)
            )));
        }
        let swap = |position: usize| {
            let mut swapped = symbols.clone();
            swapped.swap(position - 1, position);
            let number = String::from_iter(swapped);
            self.judge(&number)
                .is_ok()
                .then_some(Swap { position, number })
        };
        let swaps = (1..symbols.len())
            .filter(|_| verdict == Verdict::Invalid)
            .filter_map(swap)
            .collect();
        Ok(Some(Explanation {
            swaps,
            ..self.sums(&number)
        }))
    }

    /// `number` receives the symbols, as far as they could be read.
    pub(crate) fn assess(&self, text: &str, number: &mut String) -> Result<(), Fault> {
        self.read(text, number)?;
        self.judge(number)?;
        // A plus adds a hundred years of age, and 1900 was no leap year.
        if self.kind.rules().writing == Writing::CenturySign
            && text.contains('+')
            && ["000229", "000289"]
                .iter()
                .any(|date| number.starts_with(date))
        {
            return Err(Fault::Date);
        }
        Ok(())
    }

    pub(crate) fn read(&self, text: &str, number: &mut String) -> Result<(), Fault> {
        let symbols = self
            .alphabet
            .as_deref()
            .map_or(Symbols::Of(self.kind), Symbols::Alphabet);
        reader::read(text, symbols, self.is_strict, number)
    }

    fn judge(&self, number: &str) -> Result<(), Fault> {
        match (number.chars().count(), self.length) {
            (..2, _) => return Err(Fault::TooShort),
            (found, Some(asked)) if found != asked => {
                return Err(Fault::NotAskedLength(found, asked));
            }
            _ => {}
        }
        if self.alphabet.is_some() {
            let sums = self.sums(number);
            return sums
                .total
                .is_multiple_of(sums.modulus)
                .then_some(())
                .ok_or(Fault::Checksum);
        }
        self.kind.check_form(number.as_bytes())?;
        if self.kind.sums_up(number.as_bytes()) {
            return Ok(());
        }
        Err(zero_tail(number).map_or(Fault::Checksum, Fault::ZeroTail))
    }

    fn symbol(&self, value: u64) -> char {
        self.alphabet.as_ref().map_or_else(
            || char::from(b'0' + value as u8),
            |alphabet| alphabet[value as usize],
        )
    }

    fn sums(&self, number: &str) -> Explanation {
        match &self.alphabet {
            Some(alphabet) => {
                let place = |symbol| {
                    alphabet
                        .iter()
                        .position(|&other| other == symbol)
                        .map(|place| place as u64)
                };
                Explanation::of(number.chars().filter_map(place), alphabet.len() as u64)
            }
            None => {
                let digits = (self.kind.rules().summed)(number.as_bytes());
                let values = digits.iter().map(|digit| u64::from(digit - b'0'));
                match (self.kind.rules().plain_modulus)(&digits) {
                    Some(modulus) => {
                        Explanation::from_parts(values.rev().collect(), Vec::new(), modulus)
                    }
                    None => Explanation::of(values, 10),
                }
            }
        }
    }
}

/// How many digits follow those that Excel keeps, if there are some and all are zeros.
pub(crate) fn zero_tail(number: &str) -> Option<usize> {
    let tail = number.get(EXCEL_DIGITS..).filter(|tail| !tail.is_empty())?;
    (tail.bytes().all(|digit| digit == b'0') && !number.starts_with('0')).then_some(tail.len())
}
