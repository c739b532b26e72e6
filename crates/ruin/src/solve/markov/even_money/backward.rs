//! An all-in martingale with a limit on bets, by backward induction from the last bet.
//!
//! Going all in scatters the wealth over every amount. So each stake gets a plain row with an entry
//! for each wealth, a bet is a sum of two shifted rows, and one pass answers for every start.

use std::iter::successors;

use heptad_common::budget::{Budget, Halt};
use multiversion::multiversion;
use num_integer::Integer;

use crate::WhenShort;
use crate::model::Strategy;
use crate::model::System;
use crate::number::{PLAIN_BITS, Real, complement};
use crate::solve::limits::OUT_OF_REACH;
use crate::solve::solution::{Precision, Totals};

const ENTRY_COST: f64 = 0.4;
/// The entries of all rows: 240 MB.
const MAX_ENTRIES: f64 = 3e7;
/// The rounding of more bets than this could reach the twelfth digit.
const MAX_BETS: u64 = 20_000;
/// A mean below this is set to 0, which avoids slow subnormal floats. Results are trusted above its
/// square root.
const LEAST: f64 = 1e-280;

/// What a pass finds the mean of.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Win,
    Ruin,
    Staked,
}

/// A martingale, with money counted in `unit`s.
pub(crate) struct Backward {
    system: System,
    limit: u64,
    unit: u64,
    /// The wanted stake after each number of losses; the last is wanted from then on.
    stakes: Vec<usize>,
    /// The goal, or a wealth that is out of reach.
    end: usize,
    /// The pass for each measure, once it is made.
    means: [Option<Vec<f64>>; 3],
}

impl Backward {
    /// For the system's start and, if `is_for_all`, every lower one. `None` for any other strategy,
    /// or if it does not fit in memory.
    pub(crate) fn new(system: &System, limit: u64, is_for_all: bool) -> Option<Self> {
        let start = system.start;
        let suits =
            system.strategy == Strategy::Martingale && system.when_short == WhenShort::AllIn;
        if !suits || limit > MAX_BETS {
            return None;
        }
        let max_bet = if system.max_bet == u64::MAX {
            0
        } else {
            system.max_bet
        };
        let unit = if is_for_all {
            1
        } else {
            start.gcd(&system.bet).gcd(&max_bet)
        };
        // No bet lifts the wealth more than a base bet past its best so far.
        let end = system
            .bet
            .saturating_mul(limit)
            .saturating_add(start + 1)
            .min(system.goal)
            .div_ceil(unit);
        let largest = (system.max_bet / unit).min(end);
        let first = (system.bet / unit).min(largest);
        let stakes = successors(Some(first), |&stake| {
            (stake < largest).then(|| stake.saturating_mul(2).min(largest))
        });
        let stakes: Vec<usize> = stakes.map(|stake| stake as usize).collect();
        (end as f64 * stakes.len() as f64 <= MAX_ENTRIES).then(|| Self {
            system: system.clone(),
            limit,
            unit,
            stakes,
            end: end as usize,
            means: [None, None, None],
        })
    }

    /// The cost of one pass.
    pub(crate) fn cost(&self) -> f64 {
        ENTRY_COST * self.end as f64 * self.stakes.len() as f64 * self.limit as f64
    }

    pub(crate) fn covers(&self, start: u64) -> bool {
        start <= self.system.start && start.is_multiple_of(self.unit)
    }

    /// From a start that it covers. It fails if a chance is too small to tell from 0.
    pub(crate) fn solve(
        &mut self,
        start: u64,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Totals<Real>, Halt> {
        let can_win = System {
            start,
            ..self.system.clone()
        }
        .can_win_within(self.limit);
        let unit = self.unit;
        let mut mean = |measure: Measure, is_wanted: bool| {
            if !is_wanted {
                return Ok(Real::from(0));
            }
            let means = match self.means[measure as usize].take() {
                Some(means) => means,
                None => self.pass(measure, budget)?,
            };
            let mean = self.means[measure as usize].insert(means)[(start / unit) as usize];
            (mean > LEAST.sqrt())
                .then(|| Real::from_float(mean, 0))
                .ok_or(OUT_OF_REACH)
        };
        Ok(Totals::flat(
            mean(Measure::Win, can_win && precision != Precision::Ruin)?,
            mean(Measure::Ruin, true)?,
            mean(Measure::Staked, precision == Precision::Fractions)? * unit,
        ))
    }

    /// The mean from each wealth, for a player who is about to stake the base bet.
    fn pass(&self, measure: Measure, budget: &mut Budget) -> Result<Vec<f64>, Halt> {
        let chance = Real::from(&self.system.chance);
        let chances = [chance.to_f64(), complement(&chance).to_f64()];
        // The two chances as floats sum to e^excess, not 1, which compounds over the bets. So what
        // is added at bet t is multiplied by e^(excess × t), and the result is divided by e^(excess
        // × limit).
        let excess = ((Real::from_float(chances[0], 0) + Real::from_float(chances[1], 0))
            .ln(PLAIN_BITS))
        .to_f64();
        let worth = |wanted, bets: u64| {
            if measure == wanted {
                libm::exp(excess * bets as f64)
            } else {
                0.0
            }
        };

        let mut rows = vec![vec![0.0; self.end]; self.stakes.len()];
        let (mut fresh, mut spare) = (vec![0.0; 2 * self.end], vec![0.0; self.end]);
        for bets in 0..self.limit {
            fresh[..self.end].copy_from_slice(&rows[0]);
            if bets == 0 || measure == Measure::Win {
                fresh[self.end..].fill(worth(Measure::Win, bets));
            }
            let worths = [worth(Measure::Ruin, bets), worth(Measure::Staked, bets + 1)];
            for (losses, &stake) in self.stakes.iter().enumerate() {
                let doubled = &rows[(losses + 1).min(rows.len() - 1)];
                bet(&mut spare, &fresh, doubled, stake, chances, worths);
                std::mem::swap(&mut rows[losses], &mut spare);
            }
            budget.spend(self.cost() / self.limit as f64)?;
        }
        rows[0][0] = worth(Measure::Ruin, self.limit);
        let deflation = libm::exp(-excess * self.limit as f64);
        Ok(rows[0].iter().map(|mean| mean * deflation).collect())
    }
}

/// The means before a bet, from those after it: `fresh` if it is won and `doubled` if it is lost.
#[multiversion(targets("x86_64+avx2"))]
fn bet(
    means: &mut [f64],
    fresh: &[f64],
    doubled: &[f64],
    stake: usize,
    chances: [f64; 2],
    worths: [f64; 2],
) {
    let ([win, loss], [ruined, per_stake]) = (chances, worths);
    let mean = |won: f64, lost: f64, stake: f64| {
        let mean = win * won + loss * lost + per_stake * stake;
        if mean < LEAST { 0.0 } else { mean }
    };
    let (all_in, covered) = means.split_at_mut((stake + 1).min(means.len()));
    for ((entry, won), wealth) in all_in.iter_mut().zip(fresh.chunks_exact(2)).zip(0_i32..) {
        *entry = mean(won[0], ruined, wealth.into());
    }
    if !covered.is_empty() {
        let after = fresh[2 * stake + 1..].iter().zip(&doubled[1..]);
        for (entry, (&won, &lost)) in covered.iter_mut().zip(after) {
            *entry = mean(won, lost, stake as f64);
        }
    }
}
