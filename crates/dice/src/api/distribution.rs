//! The exact chance of each outcome of a roll.

use std::ops::RangeBounds;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use crate::ast::measure::{Measure, Selector};
use crate::ast::operator::in_range;
use crate::dist::budget::Budget;
use crate::dist::{Dist, pair, quotient, sum};
use crate::error::{Error, Result};
use crate::pool::{self, Plan, Query, Shape};

/// Every outcome of a roll, with the number of equally likely ways to get it.
///
/// It comes from an [`Expression`](crate::Expression), or is built without notation:
///
/// ```
/// use heptad_dice::Distribution;
///
/// let ability = Distribution::die(6)?.keep_highest(4, 3)?;
/// assert_eq!(ability.chance(18).to_string(), "7/432");
/// assert_eq!(ability.chance_in(17..).to_string(), "25/432");
/// let modifier = ability.map(|score| (score - 10).div_euclid(2))?;
/// assert_eq!(modifier.max(), 4);
/// # Ok::<(), heptad_dice::Error>(())
/// ```
///
/// Two distributions are equal when their chances are.
#[derive(Debug, Clone)]
pub struct Distribution(pub(crate) Dist<BigUint>);

/// One value of a roll, with its chance. Where the odds are exact, its floats are the nearest to
/// the true chances.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome<Ways> {
    /// The value rolled.
    pub value: i64,
    /// Its exact chance is this over the total. In an [`Answer`](crate::Answer), floats have none.
    pub ways: Ways,
    /// The chance of this value.
    pub probability: f64,
    /// The chance of this value or a higher one.
    pub at_least: f64,
    /// The chance of this value or a lower one.
    pub at_most: f64,
}

impl Distribution {
    /// A fair die with the faces 1 to `sides`.
    ///
    /// # Errors
    /// If `sides` is 0, or the faces would not fit in a table.
    pub fn die(sides: u32) -> Result<Self> {
        Budget::usual().table(sides.into(), 0.0)?;
        Self::from_weights((1..=sides).map(|face| (face.into(), 1_u8)))
    }

    /// A die whose faces are the values, each as likely as its weight. A value may come twice.
    ///
    /// # Errors
    /// If no weight is above 0, or a value lies beyond ±2^53.
    pub fn from_weights(
        faces: impl IntoIterator<Item = (i64, impl Into<BigUint>)>,
    ) -> Result<Self> {
        let faces = faces
            .into_iter()
            .map(|(value, weight)| Ok((in_range(value.into())?, weight.into())));
        let faces: Vec<(i64, BigUint)> = faces.collect::<Result<_>>()?;
        let total: BigUint = faces.iter().map(|(_, weight)| weight).sum();
        if total.is_zero() {
            return Err(Error::invalid("a die needs a face whose weight is above 0"));
        }
        Ok(Self(Dist::tallied(faces, total)))
    }

    /// The total of `count` independent rolls.
    ///
    /// # Errors
    /// If a total can lie beyond ±2^53, or the work would pass the usual budget.
    pub fn sum_of(&self, count: u32) -> Result<Self> {
        sum(&[(&self.0, count.into())], &mut Budget::usual()).map(Self)
    }

    /// The total of the `keep` highest of `count` independent rolls.
    ///
    /// # Errors
    /// If a total can lie beyond ±2^53, or the work would pass the usual budget.
    pub fn keep_highest(&self, count: u32, keep: u32) -> Result<Self> {
        self.keep(count, Selector::KeepHighest, keep)
    }

    /// The total of the `keep` lowest of `count` independent rolls.
    ///
    /// # Errors
    /// If a total can lie beyond ±2^53, or the work would pass the usual budget.
    pub fn keep_lowest(&self, count: u32, keep: u32) -> Result<Self> {
        self.keep(count, Selector::KeepLowest, keep)
    }

    fn keep(&self, count: u32, selector: Selector, keep: u32) -> Result<Self> {
        let dice = Plan::dice(self.0.clone().into(), count.into());
        let kept = Plan::new(Shape::Select(dice, vec![(selector, keep.into())]));
        let query = Query::Measure(Measure::SUM, vec![kept]);
        pool::ask(query, &mut Budget::usual()).map(Self)
    }

    /// This roll plus an independent one.
    ///
    /// # Errors
    /// If a total can lie beyond ±2^53, or the work would pass the usual budget.
    pub fn plus(&self, other: &Self) -> Result<Self> {
        sum(&[(&self.0, 1), (&other.0, 1)], &mut Budget::usual()).map(Self)
    }

    /// Any function of this roll.
    ///
    /// # Errors
    /// If a result lies beyond ±2^53.
    pub fn map(&self, function: impl Fn(i64) -> i64) -> Result<Self> {
        Self::from_weights(
            self.0
                .ways
                .iter()
                .map(|(value, ways)| (function(*value), ways.clone())),
        )
    }

    /// Any function of this roll and an independent one.
    ///
    /// # Errors
    /// If a result lies beyond ±2^53, or the work would pass the usual budget.
    pub fn combine(&self, other: &Self, function: impl Fn(i64, i64) -> i64) -> Result<Self> {
        let checked = |left, right| in_range(function(left, right).into());
        pair::combine(&self.0, &other.0, &mut Budget::usual(), checked).map(Self)
    }

    /// The number of equally likely ways in all. It need not be the least that would do.
    pub fn total(&self) -> &BigUint {
        &self.0.total
    }

    /// The outcomes that can happen, from the lowest to the highest.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Outcome<&BigUint>> {
        let mut so_far = BigUint::ZERO;
        self.0.ways.iter().map(move |(value, ways)| {
            let at_least = quotient(&(&self.0.total - &so_far), &self.0.total);
            so_far += ways;
            Outcome {
                value: *value,
                ways,
                probability: quotient(ways, &self.0.total),
                at_least,
                at_most: quotient(&so_far, &self.0.total),
            }
        })
    }

    /// The chance of exactly this value.
    pub fn chance(&self, value: i64) -> BigRational {
        self.fraction(self.0.ways_of(value).cloned().unwrap_or_default())
    }

    /// The chance of a value in a range: `15..` is at least 15, and `..=3` is at most 3.
    pub fn chance_in(&self, values: impl RangeBounds<i64>) -> BigRational {
        let within = self
            .0
            .ways
            .iter()
            .filter(|(value, _)| values.contains(value));
        self.fraction(within.map(|(_, ways)| ways).sum::<BigUint>())
    }

    /// The lowest outcome.
    pub fn min(&self) -> i64 {
        self.0.min()
    }

    /// The highest outcome.
    pub fn max(&self) -> i64 {
        self.0.max()
    }

    /// The lowest outcome that half of all rolls do not pass.
    pub fn median(&self) -> i64 {
        let half = (&self.0.total + 1_u8) / 2_u8;
        let mut so_far = BigUint::ZERO;
        let middle = self.0.ways.iter().find(|(_, ways)| {
            so_far += ways;
            so_far >= half
        });
        middle.map_or(self.max(), |(value, _)| *value)
    }

    /// The mean.
    pub fn mean(&self) -> BigRational {
        self.fraction(self.moment(1)) + BigInt::from(self.min())
    }

    /// The variance.
    pub fn variance(&self) -> BigRational {
        BigRational::new(self.scaled_variance().into(), self.0.total.pow(2).into())
    }

    /// The standard deviation.
    pub fn std_dev(&self) -> f64 {
        quotient(&self.scaled_variance(), &self.0.total.pow(2)).sqrt()
    }

    /// The variance times the square of the total.
    fn scaled_variance(&self) -> BigUint {
        self.moment(2) * &self.0.total - self.moment(1).pow(2)
    }

    /// Σ ways × (value − lowest)^`power`.
    fn moment(&self, power: u32) -> BigUint {
        let distance = |value: i64| u128::from(value.abs_diff(self.min())).pow(power);
        self.0
            .ways
            .iter()
            .map(|(value, ways)| ways * distance(*value))
            .sum()
    }

    fn fraction(&self, ways: BigUint) -> BigRational {
        BigRational::new(ways.into(), self.0.total.clone().into())
    }
}

impl PartialEq for Distribution {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.0.ways.iter().zip(&other.0.ways);
        self.0.ways.len() == other.0.ways.len()
            && pairs.all(|(left, right)| {
                left.0 == right.0 && &left.1 * &other.0.total == &right.1 * &self.0.total
            })
    }
}

impl Eq for Distribution {}
