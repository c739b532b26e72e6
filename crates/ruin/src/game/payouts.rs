//! Payout tables.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use heptad_common::number;
use heptad_common::text::{listed, quoted};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use rustc_hash::FxHashMap;

use super::named::TABLES;
use crate::error::{Error, check_chance, check_digits, shown};

/// Chances that sum to within 1/this of 1 are taken to have been rounded for print.
const SLACK: u32 = 10_000;

/// The gains that one bet can bring, and their chances.
///
/// It reads from text such as `+35:1/37,-1:36/37` or `+1.5:4.5%,+1:38.5%,0:8.5%,-1:48.5%`. Whole
/// numbers in place of the chances are counts, as in `+35:1,-1:36`. These names are tables too:
///
/// | Name | Bet |
/// |---|---|
/// | `pass`, `pass-2x`, `pass-345x` | The craps line with no, double or 3-4-5 odds |
/// | `blackjack` | Six decks with liberal rules, played by basic strategy |
/// | `banker` | Baccarat with eight decks |
/// | `jacks-9-6` | 9/6 Jacks or Better video poker, played perfectly |
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Payouts {
    /// A search copies its game for each trial, and a file of results can have 10,000 gains.
    chances: Arc<BTreeMap<BigRational, BigRational>>,
    mean: BigRational,
}

impl Payouts {
    /// A table of `(gain, chance)` pairs. Equal gains are merged, and impossible ones dropped.
    ///
    /// # Errors
    ///
    /// The chances must sum to 1, and some gain must be negative.
    pub fn new(
        outcomes: impl IntoIterator<Item = (BigRational, BigRational)>,
    ) -> Result<Self, Error> {
        Self::checked(outcomes.into_iter().collect())
    }

    /// A bet that wins `odds` times the stake with this chance, and otherwise loses the stake.
    ///
    /// # Errors
    ///
    /// The chance must be from 0 to below 1.
    pub fn at_odds(odds: BigRational, chance: BigRational) -> Result<Self, Error> {
        let one = BigRational::one();
        let loss = (-&one, one - &chance);
        Self::checked(vec![(odds, chance), loss])
    }

    /// A bet that repeats one of these net results, each as likely as the next.
    ///
    /// # Errors
    ///
    /// Some result must be a loss.
    pub fn from_results(results: &[BigRational]) -> Result<Self, Error> {
        if results.is_empty() {
            return Err(Error::Invalid("there are no results".to_owned()));
        }
        let mut counts = FxHashMap::<_, (&BigRational, usize)>::default();
        for gain in results {
            let key = (gain.numer(), gain.denom());
            counts.entry(key).or_insert((gain, 0)).1 += 1;
        }
        let share = |count: usize| BigRational::new(count.into(), results.len().into());
        Self::new((counts.into_values()).map(|(gain, count)| (gain.clone(), share(count))))
    }

    /// Reads a table as `parse` does. If its chances were scaled because their sum was near 1 but
    /// not 1, that sum comes with it.
    ///
    /// # Errors
    ///
    /// The text must be a name or a table whose chances sum to within 10⁻⁴ of 1, with some loss.
    pub fn read(text: &str) -> Result<(Self, Option<BigRational>), Error> {
        let named = (TABLES.iter()).find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let entries = named.map_or(text, |(_, table)| table).split(',');
        let entries = entries.map(entry).collect::<Result<Vec<_>, _>>()?;
        let are_counts = entries.iter().all(|(_, weight, _)| weight.is_integer());
        let one = BigRational::one();
        if let Some((.., text)) = (entries.iter())
            .find(|(_, weight, _)| weight.is_negative() || (!are_counts && *weight > one))
        {
            return Err(unreadable("chance", text, &number::Error::NotChance));
        }
        let mut total = BigRational::zero();
        for (_, weight, _) in &entries {
            total += weight;
            check_digits("the sum of the chances", &total)?;
        }
        let is_near = !total.is_one() && (&total - &one).abs() * BigInt::from(SLACK) <= one;
        let scale = if is_near || (are_counts && total > one) {
            &total
        } else {
            &one
        };
        let table =
            Self::new((entries.into_iter()).map(|(gain, weight, _)| (gain, weight / scale)))?;
        Ok((table, is_near.then_some(total)))
    }

    /// The table with `rebate` added to every gain, as cash back is.
    ///
    /// # Errors
    ///
    /// Some loss must remain.
    pub fn with_rebate(&self, rebate: &BigRational) -> Result<Self, Error> {
        if *rebate >= self.worst_loss() {
            return Err(Error::Invalid(format!(
                "a rebate of {} for each unit bet leaves no loss; for a percentage, write it as \
                 in 0.75%",
                shown(rebate)
            )));
        }
        Self::new((self.outcomes()).map(|(gain, chance)| (gain + rebate, chance.clone())))
    }

    /// Each `(gain, chance)`, from the worst loss up.
    pub fn outcomes(&self) -> impl Iterator<Item = (&BigRational, &BigRational)> {
        self.chances.iter()
    }

    /// The size of the largest loss.
    pub fn worst_loss(&self) -> BigRational {
        (self.chances.keys().next()).map_or_else(BigRational::zero, |gain| -gain)
    }

    pub(crate) fn mean(&self) -> BigRational {
        self.mean.clone()
    }

    pub(crate) fn variance(&self) -> BigRational {
        let squares = self.outcomes().map(|(gain, chance)| gain * gain * chance);
        squares.sum::<BigRational>() - self.mean().pow(2)
    }

    /// The largest amount of which every gain is a whole multiple.
    pub(crate) fn unit(&self) -> BigRational {
        common_unit(self.chances.keys())
    }

    fn merged(outcomes: Vec<(BigRational, BigRational)>) -> Self {
        let mut table = BTreeMap::new();
        for (gain, chance) in outcomes {
            if !chance.is_zero() {
                *table.entry(gain).or_insert_with(BigRational::zero) += chance;
            }
        }
        Self {
            mean: table.iter().map(|(gain, chance)| gain * chance).sum(),
            chances: table.into(),
        }
    }

    fn checked(outcomes: Vec<(BigRational, BigRational)>) -> Result<Self, Error> {
        let mut total = BigRational::zero();
        for (gain, chance) in &outcomes {
            check_digits("a gain", gain)?;
            check_chance(chance)?;
            total += chance;
            check_digits("the sum of the chances", &total)?;
        }
        if !total.is_one() {
            let gap = BigRational::one() - &total;
            let remedy = if gap.is_positive() {
                "add"
            } else {
                "take away"
            };
            return Err(Error::Invalid(format!(
                "the chances sum to {}, not 1; {remedy} {}",
                shown(&total),
                shown(&gap.abs())
            )));
        }
        let table = Self::merged(outcomes);
        if !table.worst_loss().is_positive() {
            return Err(Error::Invalid(
                "no outcome is a loss, so nobody is ever ruined; give each gain net of the stake, \
                 so that a lost stake of 1 is -1"
                    .to_owned(),
            ));
        }
        Ok(table)
    }
}

/// The largest amount of which each of these is a whole multiple.
pub(crate) fn common_unit<'a>(amounts: impl IntoIterator<Item = &'a BigRational>) -> BigRational {
    let (mut top, mut bottom) = (BigInt::zero(), BigInt::one());
    for amount in amounts {
        (top, bottom) = (top.gcd(amount.numer()), bottom.lcm(amount.denom()));
    }
    BigRational::new(top, bottom)
}

impl FromStr for Payouts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text)?.0)
    }
}

/// The gain and the weight of `GAIN:WEIGHT`, and the weight as it was written.
fn entry(text: &str) -> Result<(BigRational, BigRational, &str), Error> {
    let (gain, weight) = text.split_once(':').ok_or_else(|| {
        Error::Invalid(format!(
            "{} is not GAIN:CHANCE; write a table such as +35:1/37,-1:36/37, with a point for \
             decimals, or one of the names {}",
            quoted(text),
            listed(TABLES.map(|(name, _)| name), "and")
        ))
    })?;
    Ok((
        number::money(gain).map_err(|error| unreadable("gain", gain, &error))?,
        number::rational(weight).map_err(|error| unreadable("chance", weight, &error))?,
        weight,
    ))
}

fn unreadable(part: &str, text: &str, error: &number::Error) -> Error {
    Error::Invalid(format!("cannot read the {part} {}: {error}", quoted(text)))
}
