//! Any bet that is repeated unchanged: a random walk on whole steps.

mod counting;
mod descent;
mod endless;
mod line;
mod spitzer;
#[cfg(test)]
mod twins;
mod widen;
mod within;

use num_rational::BigRational;

use crate::chain::Wanted;
use crate::graph::{self, Turn};
use crate::images::Arrival;
use crate::number::{PLAIN_BITS, Real, complement};
use crate::solution::{Amount, Solution};
use crate::unit::UnitWalk;
use crate::{Error, Observer};

pub(crate) use descent::Descent;

/// Setting out on a row costs as much as this many of its products.
const PRODUCTS_PER_ROW: f64 = 100.0;

/// A walk from 0, which is ruined below `-below` and has won above `above`.
#[derive(Debug, Clone)]
pub(crate) struct Walk {
    /// Distinct steps in ascending order, not all 0.
    pub(crate) steps: Vec<i64>,
    /// The chance of each step, never 0.
    pub(crate) chances: Vec<BigRational>,
    /// The money in a step of 1.
    pub(crate) unit: Real,
    pub(crate) below: u64,
    pub(crate) above: Option<u64>,
}

impl Walk {
    fn outcomes(&self) -> impl Iterator<Item = (i64, &BigRational)> {
        self.steps.iter().copied().zip(&self.chances)
    }

    /// The mean of one step.
    pub(crate) fn drift(&self) -> BigRational {
        self.outcomes()
            .map(|(step, chance)| chance * BigRational::from_integer(step.into()))
            .sum()
    }

    pub(crate) fn mean_square(&self) -> f64 {
        self.outcomes()
            .map(|(step, chance)| Real::from(chance).to_f64() * step as f64 * step as f64)
            .sum()
    }

    pub(crate) fn longest_fall(&self) -> u64 {
        self.steps[0].min(0).unsigned_abs()
    }

    fn longest_rise(&self) -> u64 {
        self.steps[self.steps.len() - 1].max(0).unsigned_abs()
    }

    /// The same steps upside down, between other barriers.
    fn mirrored(&self, below: u64, above: Option<u64>) -> Self {
        Self {
            steps: self.steps.iter().rev().map(|step| -step).collect(),
            chances: self.chances.iter().rev().cloned().collect(),
            unit: self.unit.clone(),
            below,
            above,
        }
    }

    /// Where a step from `position` leads.
    pub(crate) fn turn(&self, position: i128, step: i64) -> Turn<i128> {
        match position + i128::from(step) {
            next if next < -i128::from(self.below) => Turn::Ruined,
            next if self.above.is_some_and(|above| next > above.into()) => Turn::Won,
            next => Turn::Bet(next),
        }
    }

    /// If every step is −1, 0 or +1: the walk without its pushes, and the chance of no push.
    fn as_unit_walk(&self) -> Option<(UnitWalk, Real)> {
        if self.longest_fall() > 1 || self.longest_rise() > 1 {
            return None;
        }
        let chance = |wanted| {
            let found = self.outcomes().find(|&(step, _)| step == wanted);
            found.map_or(0.into(), |(_, chance)| Real::from(chance))
        };
        let (moving, start) = (complement(&chance(0)), self.below + 1);
        let goal = self.above.map(|above| start + above + 1);
        Some((
            UnitWalk {
                up: chance(1) / &moving,
                start,
                goal,
            },
            moving,
        ))
    }

    pub(crate) fn solve(
        &self,
        within: Option<u64>,
        wanted: Wanted,
        observer: &dyn Observer,
    ) -> Result<Solution, Error> {
        let Some(limit) = within else {
            return self.unlimited(wanted);
        };
        let bet = |position| {
            (
                1,
                self.steps
                    .iter()
                    .map(move |&step| self.turn(position, step)),
            )
        };
        let exactly =
            (wanted == Wanted::Fractions).then(|| graph::exactly(0, &self.chances, limit, bet));
        let [win, ruin, bets] = match (exactly.flatten(), self.as_unit_walk()) {
            (Some(reached), _) => reached,
            (None, Some((walk, moving))) if moving == Real::from(1) => {
                let [win, ruin] = walk.arrivals(limit);
                let bets = Arrival::mean_length([&win, &ruin], limit);
                [win.chance, ruin.chance, bets]
            }
            _ => return self.within(limit, observer),
        };
        Ok(Solution {
            gain: self.gain(bets),
            ..Solution::new(win, ruin)
        })
    }

    /// Wald's identity, for a game of finite mean length.
    fn gain(&self, bets: Real) -> Amount {
        Amount::from(bets).times(&(&self.unit * &self.drift()))
    }

    fn unlimited(&self, wanted: Wanted) -> Result<Solution, Error> {
        if let Some((walk, moving)) = self.as_unit_walk() {
            return Ok(self.in_closed_form(&walk, &moving));
        }
        match self.above {
            Some(above) => self.with_goal(above, wanted),
            None => self.without_goal(),
        }
    }

    fn in_closed_form(&self, walk: &UnitWalk, moving: &Real) -> Solution {
        let ending = walk.ending();
        let mut solution = Solution::new(ending.win, ending.ruin);
        solution.bets_given_win = ending.steps_given_win.map(|steps| steps / moving).into();
        solution.bets_given_ruin = ending.steps_given_ruin.map(|steps| steps / moving).into();
        if let Some((mean, variance)) = ending.steps {
            // Each step is a geometric number of bets.
            solution.variance_bets =
                ((variance + &mean * complement(moving)) / (moving * moving)).into();
            solution.gain = self.gain(&mean / moving);
            solution.bets = (mean / moving).into();
        } else if walk.drift().is_zero() {
            (solution.bets, solution.bets_given_ruin) = (Amount::Infinite, Amount::Infinite);
            solution.gain = (-(&self.unit * walk.start)).into();
        } else {
            (solution.bets, solution.gain) = (Amount::Infinite, Amount::Infinite);
        }
        solution
    }

    /// Each step, and its chance times exp(−decay × step).
    fn tilted_by(&self, decay: &Real) -> impl Iterator<Item = (i64, Real)> {
        self.outcomes().map(move |(step, chance)| {
            let fall = BigRational::from_integer((-step).into());
            (step, (decay * &fall).exp(PLAIN_BITS) * chance)
        })
    }

    /// Lundberg's exponent of a rising walk that can fall: the θ > 0 with E[exp(−θ × step)] = 1.
    /// The logarithm of that mean is convex, so Newton's method comes down on θ from above.
    pub(crate) fn decay(&self) -> Real {
        let slightness =
            (Real::from(&self.drift()).rough_ln() - libm::log(self.mean_square())).abs();
        let bits = PLAIN_BITS + 64 + 4 * slightness as usize;
        let mut decay = -Real::from(&self.chances[0]).ln(bits) / self.longest_fall();
        loop {
            let (mut mean, mut slope) = (Real::from(0), Real::from(0));
            for (step, chance) in self.outcomes() {
                let fall = BigRational::from_integer((-step).into());
                let term = (&decay * &fall).exp(bits) * chance;
                slope = slope + &term * &fall;
                mean = mean + term;
            }
            let excess = mean.ln(bits) * mean / slope;
            decay = decay - &excess;
            if excess.binary_exponent() < decay.binary_exponent() - PLAIN_BITS as isize {
                return decay;
            }
        }
    }
}
