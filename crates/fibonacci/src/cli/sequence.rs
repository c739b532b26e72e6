//! The flags that choose a sequence, and lists of integers.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use heptad_common::text::quoted;
use heptad_common::{Diagnostic, number};
use heptad_fibonacci::questions::Subject;
use heptad_fibonacci::{Recurrence, Sequence};
use num_bigint::{BigInt, BigUint};

#[derive(Debug, Args)]
pub(crate) struct SequenceFlags {
    /// Use the Lucas numbers: 2, 1, 3, 4, 7
    #[arg(long, conflicts_with_all = ["signature", "initial"])]
    lucas: bool,
    /// Use the recurrence a(n) = C1·a(n−1) + … + Cd·a(n−d)
    #[arg(long, value_name = "C1,...,Cd", requires = "initial")]
    signature: Option<String>,
    /// Start that recurrence with these terms, from index 0
    #[arg(long, value_name = "A0,A1,...", requires = "signature")]
    initial: Option<String>,
    /// Add C at each step
    #[arg(long, value_name = "C", value_parser = number::whole)]
    constant: Option<BigInt>,
}

impl SequenceFlags {
    /// The Fibonacci or Lucas numbers, if that is all that the flags ask for.
    pub(super) fn named(&self) -> Option<Sequence> {
        (self.signature.is_none() && self.constant.is_none()).then(|| self.start())
    }

    fn start(&self) -> Sequence {
        if self.lucas {
            Sequence::Lucas
        } else {
            Sequence::Fibonacci
        }
    }

    pub(super) fn subject(&self) -> Result<Subject> {
        let list = |text: &str, flag: &str| {
            integers(text)
                .map_err(|error| Diagnostic::new(format!("in {flag}: {error:#}")).flag(flag))
        };
        let subject: Subject = match (&self.signature, &self.initial) {
            (Some(signature), Some(initial)) => {
                Recurrence::new(list(signature, "--signature")?, list(initial, "--initial")?)?
                    .into()
            }
            _ => self.start().into(),
        };
        Ok(match &self.constant {
            Some(constant) => subject.with_constant(constant.clone()),
            None => subject,
        })
    }
}

#[derive(Debug, Args)]
pub(super) struct ModulusFlag {
    /// Give only the remainder modulo M
    #[arg(long = "mod", value_name = "M", value_parser = at_least::<1>)]
    pub(super) modulus: Option<BigUint>,
}

impl ModulusFlag {
    pub(super) fn applied(&self, subject: Subject) -> Subject {
        match &self.modulus {
            Some(modulus) => subject.modulo(modulus.clone()),
            None => subject,
        }
    }
}

pub(super) fn at_least<const LEAST: u8>(text: &str) -> Result<BigUint> {
    let value = number::whole(text)?.to_biguint();
    value
        .filter(|value| *value >= LEAST.into())
        .with_context(|| format!("it must be at least {LEAST}"))
}

/// Integers parted by commas, semicolons or spaces, perhaps quoted, in brackets or ending in dots.
pub(super) fn integers(text: &str) -> Result<Vec<BigInt>> {
    let is_wrapping = |character: char| character.is_whitespace() || "()[]{}".contains(character);
    let text = text
        .trim_start_matches(is_wrapping)
        .trim_end_matches(|end| is_wrapping(end) || ",;.…".contains(end));
    let mut numbers = Vec::new();
    for piece in text.split([',', ';']).filter(|_| !text.is_empty()) {
        ensure!(
            !piece.trim().is_empty(),
            "item {} is missing before a comma",
            numbers.len() + 1
        );
        for item in piece.split_whitespace() {
            let name = || format!("item {}, {}", numbers.len() + 1, quoted(item));
            let unquoted = item
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'));
            let item = unquoted.unwrap_or(item);
            if item.len() == 3
                && item.starts_with('0')
                && item.bytes().all(|byte| byte.is_ascii_digit())
            {
                bail!(
                    "{}: in a list a comma only separates, so write 1000 for 1,000",
                    name()
                );
            }
            let number = match number::whole(item) {
                Err(number::Error::NotWhole) => bail!(
                    "{}: expected a whole number, such as 12, -3 or 10^6",
                    name()
                ),
                other => other.with_context(name)?,
            };
            numbers.push(number);
        }
    }
    Ok(numbers)
}
