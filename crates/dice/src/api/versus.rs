//! One roll against another: the higher value wins.

use std::cmp::Ordering;

use heptad_common::Exact;
use num_bigint::BigUint;
use num_rational::BigRational;
use serde::Serialize;

use crate::Distribution;
use crate::dist::{Dist, Weight, pair};
use crate::error::Result;

/// The first roll's chances against the second. [`Exact::fraction`] has each as a fraction.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Versus {
    /// The first is higher.
    pub win: Exact,
    /// They are equal.
    pub draw: Exact,
    /// The second is higher.
    pub loss: Exact,
}

impl Versus {
    pub(crate) fn of<W: Weight>(first: &Dist<W>, second: &Dist<W>) -> Self {
        let results = pair::contest(first, second);
        let total = W::sum(results.iter());
        let [win, draw, loss] = results.map(|ways| W::to_exact(ways.ratio(&total)));
        Self { win, draw, loss }
    }
}

/// One pair of values in the joint table of two rolls.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The first roll's value.
    pub first: i64,
    /// The second roll's value.
    pub second: i64,
    /// The chance of both together.
    pub chance: BigRational,
    /// `Greater` in the cells that the first roll wins.
    pub result: Ordering,
}

impl Distribution {
    /// How often this roll beats an independent one.
    ///
    /// # Errors
    /// None today. The limit on tables already keeps this to some seconds.
    pub fn versus(&self, other: &Self) -> Result<Versus> {
        Ok(Versus::of(&self.0, &other.0))
    }

    /// Every pair of values of this roll and an independent one, row by row.
    pub fn joint_table<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let cell = |(first, ways): &(i64, BigUint), (second, other_ways): &(i64, BigUint)| Cell {
            first: *first,
            second: *second,
            chance: BigRational::new(
                (ways * other_ways).into(),
                (&self.0.total * &other.0.total).into(),
            ),
            result: first.cmp(second),
        };
        let rows = self.0.ways.iter();
        rows.flat_map(move |first| other.0.ways.iter().map(move |second| cell(first, second)))
    }
}
