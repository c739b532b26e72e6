//! Solving a table on ever finer steps, until its chances have settled.
//!
//! Rounding errs in two ways, and each has its check.
//!
//! - It changes the shape of a gain. That error at least halves with the step, so it is no more
//!   than the change from the step before.
//! - It blurs where the wealth is beside a line that ends the game. That error is no more than the
//!   change from moving each line by one step, times the [grain](Bulk::grain) of the true wealth.
//!
//! The stated error is their sum. With trades that have a deviation of 330, steps of 20 and 10 may
//! give 9.46% and 9.44%, and a line 10 further off 9.37%. The answer is then 9.44% ± 0.09%.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::aim::{Aim, Bounded};
use super::simulated::Simulation;
use super::trials::{Question, unless_too_large};
use crate::game::{Bulk, Rounding};
use crate::model::Model;
use crate::solve::Solver;
use crate::solve::solution::Precision;
use crate::{Drawdown, Error, Game, Observer};

/// Few methods could afford a finer step than the twelfth, which is 10⁻⁴ of the spread.
const MAX_LEVELS: usize = 12;
/// Halving the step doubles both the gains and the levels of wealth.
const COST_GROWTH: f64 = 4.0;

/// A rounded table, and the solver that knows it.
pub(super) struct Level<'a> {
    pub(super) table: Rounding,
    pub(super) solver: Solver<'a>,
}

impl<'a> Level<'a> {
    pub(super) fn new(table: Rounding, observer: &'a dyn Observer) -> Self {
        let solver = Solver::new(observer);
        Self { table, solver }
    }
}

/// An answer, its chances with their errors, and its step.
pub(super) type Rounded<Found> = (Found, Vec<Bounded>, BigRational);

/// The steps of one bet.
pub(super) struct Refinement<'a> {
    observer: &'a dyn Observer,
    bulk: Option<Bulk>,
    /// From the coarsest, as far as they have been needed.
    levels: Vec<Level<'a>>,
    /// The work of the last question.
    pub(super) spent: f64,
}

impl<'a> Refinement<'a> {
    pub(super) fn new(game: &Game, observer: &'a dyn Observer) -> Self {
        Self {
            observer,
            bulk: Bulk::of(game),
            levels: Vec::new(),
            spent: 0.0,
        }
    }

    /// `None` unless the answer meets the aim, or is as close as the `rival` would come.
    pub(super) fn refine<Q: Question>(
        &mut self,
        question: &Q,
        game: &Game,
        aim: Aim,
        rival: Option<&Simulation>,
    ) -> Result<Option<Rounded<Q::Found>>, Error> {
        self.spent = 0.0;
        let Some(bulk) = &self.bulk else {
            return Ok(None);
        };
        let steps = Vec::from_iter(bulk.steps().take(MAX_LEVELS));
        let [least, most] = aim.effort().rounding;
        let allowed = rival.map_or(2.0 * most, |rival| rival.cost().clamp(least, most));
        let is_enough = |chances: &[Bounded]| {
            let can_do_better = |it: &Bounded| {
                !it.is_close()
                    && it.error
                        > rival.map_or(super::aim::TOLERANCE, |rival| rival.error_at(it.chance))
            };
            aim.is_met(chances) || !chances.iter().any(can_do_better)
        };
        let (mut coarser, mut best): (Option<Vec<Bounded>>, _) = (None, None);
        for (index, step) in steps.iter().enumerate().filter(|_| steps.len() > 1) {
            if index == self.levels.len() {
                (self.levels).push(Level::new(Rounding::new(game, step, true), self.observer));
            }
            let Level { table, solver } = &mut self.levels[index];
            let left = allowed - self.spent;
            let solver = solver.allow(left, left, aim != Aim::Report);
            let solve = |is_nudged| {
                unless_too_large(Model::rounded(game, table, is_nudged).and_then(|model| {
                    let mut found = question.solve(solver, game, &model, Precision::Chances)?;
                    question.smooth(&mut found, game, table);
                    let chances = question.chances(&found);
                    Ok((found, chances))
                }))
            };
            let Some((found, plain)) = solve(false)? else {
                self.spent += solver.spent();
                break;
            };
            let is_last = index + 1 == steps.len() || COST_GROWTH * solver.spent() > left;
            if let Some(coarser) = coarser.replace(plain.clone()) {
                let mut chances = plain.clone();
                for (it, coarser) in chances.iter_mut().zip(coarser) {
                    it.error += (it.chance - coarser.chance).abs();
                }
                // The second check costs as much as the answer, and can only add to the error.
                let can_pass = aim.is_met(&chances) || is_enough(&chances);
                if can_pass && let Some((_, nudged)) = solve(true)? {
                    let step_size = step.to_f64().unwrap_or(0.0);
                    let grain = bulk.grain(step_size, fewest_bets(game, bulk.spread));
                    for ((it, plain), nudged) in chances.iter_mut().zip(&plain).zip(nudged) {
                        let blur = plain.error + (plain.chance - nudged.chance).abs();
                        it.error += grain * blur - plain.error;
                    }
                    if is_enough(&chances) {
                        best = Some((found, chances, step.clone()));
                    }
                }
            }
            self.spent += solver.spent();
            if is_last || (best.as_ref()).is_some_and(|(_, chances, _)| aim.is_met(chances)) {
                break;
            }
        }
        Ok(best)
    }
}

/// About the fewest bets that end many games: those that spread over half the way to the nearest line.
fn fewest_bets(game: &Game, spread: f64) -> f64 {
    let float = |amount: &BigRational| amount.to_f64().unwrap_or(0.0);
    let start = game.wealth() as f64;
    let distances = [
        (game.start).map(|_| start - game.floor.as_ref().map_or(0.0, float)),
        game.goal.map(|goal| goal as f64 - start),
        game.daily_loss.as_ref().map(|daily| float(&daily.loss)),
        game.drawdown.as_ref().map(|drawdown| match drawdown {
            Drawdown::Amount(fall) => float(fall),
            Drawdown::Share(share) => float(share) * start,
        }),
    ];
    let nearest = (distances.into_iter().flatten()).fold(f64::INFINITY, f64::min);
    // Past a few thousand bets, only lumps that are all but exact are left.
    let most = game.within.unwrap_or(u64::MAX).clamp(1, 10_000) as f64;
    (nearest / spread / 2.0).powi(2).clamp(1.0, most)
}
