//! What can go wrong.

use std::sync::LazyLock;

use heptad_common::budget::Halt;
use heptad_common::text::grouped;
use heptad_common::{Diagnostic, ErrorKind, Exact, Hint, exact, number};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed};

const MAX_DIGITS: u32 = 100;

/// Why there is no answer. Each message names the value at fault and says what would work. A
/// word in backticks is a field of the [`Game`](crate::Game), which its [`Diagnostic`] spells as a flag.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input describes no game, or contradicts itself.
    #[error("{0}")]
    Invalid(String),
    /// The input is invalid, and the fault comes with its flag and any ways to mend it.
    #[error("{0}")]
    Diagnosed(Box<Diagnostic>),
    /// The input makes sense, but passes a limit on size or work.
    #[error("{0}")]
    TooLarge(String),
    /// The game cannot be simulated, because it has no goal, no limit on bets and no losing edge.
    #[error(
        "with no goal and even odds or better, this game may never end; add `within`, as in \
         `within` 10000, or `goal`"
    )]
    Endless,
    /// The observer stopped the work before there was anything to report.
    #[error("stopped before there was a result")]
    Stopped,
}

impl Error {
    /// The sort of fault, for a caller that acts on it.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Invalid(_) | Self::Diagnosed(_) | Self::Endless => ErrorKind::Invalid,
            Self::TooLarge(_) => ErrorKind::TooLarge,
            Self::Stopped => ErrorKind::Stopped,
        }
    }

    /// The same fault as one of `flag`, which this value of it would mend.
    pub(crate) fn mended_by(&self, why: &str, flag: &str, value: impl ToString) -> Self {
        let hint = Hint::args(why, [flag.to_owned(), value.to_string()]);
        Diagnostic::from(self).flag(flag).hint(hint).into()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnosed(Box::new(diagnostic))
    }
}

/// Each field in backticks is spelled as its flag, and the first is taken to be at fault.
impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        if let Error::Diagnosed(diagnostic) = error {
            return (**diagnostic).clone();
        }
        let mut parts: Vec<String> = error.to_string().split('`').map(str::to_owned).collect();
        for field in parts.iter_mut().skip(1).step_by(2) {
            *field = format!("--{}", field.replace('_', "-"));
        }
        let mut diagnostic = Self::new(parts.concat());
        diagnostic.flag = parts.get(1).cloned();
        if *error == Error::Endless {
            diagnostic = diagnostic.hint(Hint::args("limit the bets", ["--within", "10000"]));
        }
        diagnostic
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::OverBudget { .. } => Self::TooLarge(
                "the game would take too long to solve; give fewer bets or smaller amounts, or \
                 simulate it"
                    .to_owned(),
            ),
        }
    }
}

/// Checks that the value called `name` is from `least` to `most`.
pub(crate) fn check_range(name: &str, value: u64, least: u64, most: u64) -> Result<(), Error> {
    let message = || {
        let (value, least, most) = (grouped(value), grouped(least), grouped(most));
        format!("{name} is {value}; it must be from {least} to {most}")
    };
    if value < least {
        Err(Error::Invalid(message()))
    } else if value > most {
        Err(Error::TooLarge(message()))
    } else {
        Ok(())
    }
}

pub(crate) fn check_chance(chance: &BigRational) -> Result<(), Error> {
    if chance.is_negative() || *chance > BigRational::one() {
        return Err(Error::Invalid(format!(
            "{} is no chance; it must be from 0 to 1",
            shown(chance)
        )));
    }
    check_digits("a chance", chance)
}

pub(crate) fn check_digits(name: &str, value: &BigRational) -> Result<(), Error> {
    static MAX_PART: LazyLock<BigInt> = LazyLock::new(|| BigInt::from(10).pow(MAX_DIGITS));
    if value.numer().abs() <= *MAX_PART && *value.denom() <= *MAX_PART {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "{name}, about {}, has more than {MAX_DIGITS} digits as a fraction; give a rounder value",
        exact::significant(&value.clone().into(), 6)
    )))
}

/// A number for a message: a decimal if a short one is exact, or else a fraction.
pub(crate) fn shown(value: &BigRational) -> String {
    let whole = Exact::from(value.clone());
    let decimal = exact::significant(&whole, 15);
    let is_exact = number::rational(&decimal.replace(',', "")).is_ok_and(|read| read == *value);
    if is_exact { decimal } else { whole.to_string() }
}
