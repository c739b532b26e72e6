//! Payout tables.

use std::collections::BTreeMap;
use std::str::FromStr;

use heptad_common::number;
use heptad_common::text::{grouped, quoted};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::Error;
use crate::model::{check_chance, check_digits, shown};

const MOST_OUTCOMES: usize = 1000;

/// The gains that one bet can bring, and their chances.
///
/// It reads from text such as `+35:1/37,-1:36/37` or `+1.5:4.5%,+1:38.5%,0:8.5%,-1:48.5%`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Payouts(BTreeMap<BigRational, BigRational>);

impl Payouts {
    /// A table of `(gain, chance)` pairs. Equal gains are merged, and impossible ones dropped.
    ///
    /// # Errors
    ///
    /// The chances must sum to 1, and some gain must be negative.
    pub fn new(
        outcomes: impl IntoIterator<Item = (BigRational, BigRational)>,
    ) -> Result<Self, Error> {
        let (mut table, mut total) = (BTreeMap::new(), BigRational::zero());
        for (gain, chance) in outcomes {
            check_digits("a gain", &gain)?;
            check_chance(&chance)?;
            total += &chance;
            if !chance.is_zero() {
                *table.entry(gain).or_insert_with(BigRational::zero) += chance;
            }
            if table.len() > MOST_OUTCOMES {
                return Err(Error::TooLarge(format!(
                    "the table has more than {} different gains, which is the limit",
                    grouped(MOST_OUTCOMES)
                )));
            }
            check_digits("the sum of the chances", &total)?;
        }
        if !total.is_one() {
            let gap = BigRational::one() - &total;
            return Err(Error::Invalid(format!(
                "the chances sum to {}, not 1; {} {}",
                shown(&total),
                if gap.is_positive() {
                    "add"
                } else {
                    "take away"
                },
                shown(&gap.abs())
            )));
        }
        if !table.keys().any(Signed::is_negative) {
            return Err(Error::Invalid(
                "no outcome is a loss, so nobody is ever ruined; give each gain net of the stake, \
                 as in +35:1/37,-1:36/37"
                    .to_owned(),
            ));
        }
        Ok(Self(table))
    }

    /// Each `(gain, chance)`, from the worst loss up.
    pub fn outcomes(&self) -> impl Iterator<Item = (&BigRational, &BigRational)> {
        self.0.iter()
    }
}

impl FromStr for Payouts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let outcome = |entry: &str| {
            let (gain, chance) = entry.split_once(':').ok_or_else(|| {
                Error::Invalid(format!(
                    "{} is not GAIN:CHANCE; write a table such as +35:1/37,-1:36/37, with a point \
                     for decimals",
                    quoted(entry)
                ))
            })?;
            let fault = |part: &str, text: &str, error: number::Error| {
                Error::Invalid(format!("cannot read the {part} {}: {error}", quoted(text)))
            };
            Ok((
                number::rational(gain).map_err(|error| fault("gain", gain, error))?,
                number::chance(chance).map_err(|error| fault("chance", chance, error))?,
            ))
        };
        Self::new(
            text.split(',')
                .map(outcome)
                .collect::<Result<Vec<_>, Error>>()?,
        )
    }
}
