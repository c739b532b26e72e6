//! One roll against another: the higher value wins.

use std::cmp::Ordering;

use heptad_common::{Exact, exact};
use num_bigint::BigUint;
use num_rational::BigRational;
use serde::Serialize;

use crate::Distribution;
use crate::budget::Budget;
use crate::count::pair;
use crate::error::Result;
use crate::operator::Relation;

/// The first roll's chances against the second. [`Exact::fraction`] has each as a fraction.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Versus {
    /// The first is higher.
    pub win: Exact,
    /// They are equal.
    pub draw: Exact,
    /// The second is higher.
    pub loss: Exact,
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
    pub fn versus(&self, other: &Self) -> Result<Versus> {
        // The limit on tables already keeps this to some seconds, so it has no budget of its own.
        let mut budget = Budget::new(f64::INFINITY, &heptad_common::Unobserved);
        let total = &self.total * &other.total;
        let win = pair::compare(self, Relation::Greater, other, &mut budget)?;
        let loss = pair::compare(self, Relation::Less, other, &mut budget)?;
        let draw = &total - &win - &loss;
        let [win, draw, loss] = [win, draw, loss].map(|ways| exact::ratio(ways, total.clone()));
        Ok(Versus { win, draw, loss })
    }

    /// Every pair of values of this roll and an independent one, row by row.
    pub fn joint_table<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let cell = |(first, ways): &(i64, BigUint), (second, other_ways): &(i64, BigUint)| Cell {
            first: *first,
            second: *second,
            chance: BigRational::new(
                (ways * other_ways).into(),
                (&self.total * &other.total).into(),
            ),
            result: first.cmp(second),
        };
        let rows = self.ways.iter();
        rows.flat_map(move |first| other.ways.iter().map(move |second| cell(first, second)))
    }
}
