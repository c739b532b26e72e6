//! The linear equations of one cycle under one policy, by sparse LU factorisation.
//!
//! With P the chances of the steps within the cycle, the means solve m = reward + P·m, and the
//! expected visits solve v = arrivals + v·P. Both come from the factors of I − P.
//!
//! Row by row, each step to an earlier state is replaced by that state's finished row. A step from
//! the state to itself is dropped, and the row is divided by the sum of what is left, not by 1 less
//! what was dropped (Grassmann, Taksar and Heyman). So no chance is subtracted, and floats keep
//! their digits. The states come in depth-first post-order, so a finished row holds only targets of
//! back edges. In Pig those are the starts of the two turns, and the work is linear.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Fault, Solved};
use crate::dist::Real;
use crate::dist::budget::{Budget, check_bytes};
use crate::error::Result;

/// The budget's units for one entry of the factors, in floats.
const ENTRY_COST: f64 = 12.0;

/// A step from a state of a cycle.
#[derive(Clone)]
pub(super) struct Move<R> {
    /// The next state's place in the cycle, unless the step leaves it.
    pub(super) next: Option<u32>,
    pub(super) chance: R,
    /// The chance times what the step brings: its gain, and if it leaves, the mean that follows.
    pub(super) reward: R,
}

/// Lists of items, end to end in one array.
pub(super) struct Rows<T> {
    pub(super) items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T> Rows<T> {
    pub(super) fn new() -> Self {
        let (items, bounds) = (Vec::new(), vec![0]);
        Self { items, bounds }
    }

    /// Makes a row of the items pushed since the last one.
    pub(super) fn end_row(&mut self) {
        self.bounds.push(self.items.len());
    }

    pub(super) fn row(&self, row: usize) -> &[T] {
        &self.items[self.bounds[row]..self.bounds[row + 1]]
    }

    pub(super) fn map<Other>(&self, function: impl Fn(&T) -> Other) -> Rows<Other> {
        Rows {
            items: self.items.iter().map(function).collect(),
            bounds: self.bounds.clone(),
        }
    }
}

pub(super) struct Factors<R> {
    /// For each state, the chance with which each earlier state's row went into its own.
    lower: Rows<(usize, R)>,
    /// For each state, the chance that the first later state it comes to is each of these.
    upper: Rows<(usize, R)>,
    /// For each state, the chance of leaving or of reaching a later state before it returns.
    pivots: Vec<R>,
}

/// One row while it is being eliminated, scattered over an array.
struct Scattered<R> {
    own: usize,
    chances: Vec<Option<R>>,
    earlier: BinaryHeap<Reverse<usize>>,
    later: Vec<usize>,
}

impl<R: Real> Scattered<R> {
    #[inline]
    fn add(&mut self, state: usize, chance: R, budget: &mut Budget) -> Result<()> {
        match &mut self.chances[state] {
            _ if state == self.own => {}
            Some(sum) => *sum = sum.plus(&chance, budget)?,
            empty => {
                *empty = Some(chance);
                match state < self.own {
                    true => self.earlier.push(Reverse(state)),
                    false => self.later.push(state),
                }
            }
        }
        Ok(())
    }
}

impl<R: Real> Factors<R> {
    /// The factors for `size` states with these moves. At each state the weight `leak` is added to
    /// that of leaving, which discounts the future.
    pub(super) fn new<'a>(
        size: usize,
        moves: impl Fn(usize) -> &'a [Move<R>],
        leak: &R,
        budget: &mut Budget,
    ) -> Solved<Self>
    where
        R: 'a,
    {
        let (mut lower, mut upper) = (Rows::new(), Rows::<(usize, R)>::new());
        let (mut pivots, mut exits) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let mut row = Scattered {
            own: 0,
            chances: vec![None; size],
            earlier: BinaryHeap::new(),
            later: Vec::new(),
        };
        let mut bytes = 0.0;
        for state in 0..size {
            let (mut exit, mut entries) = (leak.clone(), 3 + moves(state).len());
            row.own = state;
            for Move { next, chance, .. } in moves(state) {
                match next {
                    Some(next) => row.add(*next as usize, chance.clone(), budget)?,
                    None => exit = exit.plus(chance, budget)?,
                }
            }
            while let Some(Reverse(earlier)) = row.earlier.pop() {
                let weight = row.chances[earlier].take().unwrap_or_default();
                let weight = weight.reduced(budget)?;
                for (next, chance) in upper.row(earlier) {
                    row.add(*next, weight.times(chance, budget)?, budget)?;
                }
                exit = exit.plus(&weight.times(&exits[earlier], budget)?, budget)?;
                entries += 2 + upper.row(earlier).len();
                bytes += 8.0 + weight.bytes();
                lower.items.push((earlier, weight));
            }
            let mut pivot = exit.clone();
            for chance in row.later.iter().flat_map(|&later| &row.chances[later]) {
                pivot = pivot.plus(chance, budget)?;
            }
            if pivot.is_zero() {
                return Err(Fault::NoWayOut(state));
            }
            for later in row.later.drain(..) {
                let chance = row.chances[later].take().unwrap_or_default();
                bytes += 8.0 + chance.bytes();
                upper.items.push((later, chance.over(&pivot, budget)?));
            }
            exits.push(exit.over(&pivot, budget)?);
            pivots.push(pivot);
            lower.end_row();
            upper.end_row();
            check_bytes(2.0 * bytes)?;
            budget.spend(ENTRY_COST * entries as f64)?;
        }
        Ok(Self {
            lower,
            upper,
            pivots,
        })
    }

    /// The mean sum of the rewards from each state until the cycle is left.
    pub(super) fn means(&self, mut rewards: Vec<R>, budget: &mut Budget) -> Result<Vec<R>> {
        for (state, pivot) in self.pivots.iter().enumerate() {
            rewards[state] = gathered(&rewards, state, &self.lower, budget)?.over(pivot, budget)?;
        }
        for state in (0..self.pivots.len()).rev() {
            rewards[state] = gathered(&rewards, state, &self.upper, budget)?.reduced(budget)?;
        }
        Ok(rewards)
    }

    /// How often each state is visited on average, given the chance of entering the cycle there.
    pub(super) fn visits(&self, mut arrivals: Vec<R>, budget: &mut Budget) -> Result<Vec<R>> {
        for state in 0..self.pivots.len() {
            spread(&mut arrivals, state, &self.upper, budget)?;
        }
        for (state, pivot) in self.pivots.iter().enumerate().rev() {
            arrivals[state] = arrivals[state].over(pivot, budget)?;
            spread(&mut arrivals, state, &self.lower, budget)?;
        }
        Ok(arrivals)
    }
}

/// x[state] + Σ weight·x[other], over the state's row.
#[inline]
fn gathered<R: Real>(
    values: &[R],
    state: usize,
    rows: &Rows<(usize, R)>,
    budget: &mut Budget,
) -> Result<R> {
    let mut terms = rows.row(state).iter();
    terms.try_fold(values[state].clone(), |sum, (other, weight)| {
        sum.plus(&weight.times(&values[*other], budget)?, budget)
    })
}

/// x[other] += weight·x[state], over the state's row.
fn spread<R: Real>(
    values: &mut [R],
    state: usize,
    rows: &Rows<(usize, R)>,
    budget: &mut Budget,
) -> Result<()> {
    for (other, weight) in rows.row(state) {
        values[*other] = values[*other].plus(&weight.times(&values[state], budget)?, budget)?;
    }
    Ok(())
}
