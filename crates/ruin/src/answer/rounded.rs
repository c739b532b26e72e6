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

use super::aim::{Aim, Bounded, TOLERANCE};
use super::simulated::Simulation;
use super::trials::{Question, unless_too_large};
use crate::game::{Bulk, Rounding};
use crate::model::Model;
use crate::solve::Solver;
use crate::solve::solution::{Precision, ROUGH};
use crate::{Drawdown, Error, Game, Observer};

/// Few methods could afford a finer step than the twelfth, which is 10⁻⁴ of the spread.
const MAX_LEVELS: usize = 12;
/// Halving the step doubles both the gains and the levels of wealth.
const COST_GROWTH: f64 = 4.0;

/// A report goes on to finer steps, while work is left, until its mean gain changes by less than this
/// share. Chances that are all but 0 or 1 settle on any step, and the mean may not.
const MEAN_TOLERANCE: f64 = 0.005;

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

    /// `None` if it is too much work.
    fn solve<Q: Question>(
        &self,
        question: &Q,
        game: &Game,
        is_nudged: bool,
    ) -> Result<Option<Q::Found>, Error> {
        unless_too_large(
            Model::rounded(game, &self.table, is_nudged).and_then(|model| {
                let mut found = question.solve(&self.solver, game, &model, Precision::Rough)?;
                question.smooth(&mut found, game, &self.table);
                Ok(found)
            }),
        )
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
    /// Set once much work has given no answer, so that a search does not repeat it at each trial.
    is_futile: bool,
}

impl<'a> Refinement<'a> {
    pub(super) fn new(game: &Game, observer: &'a dyn Observer) -> Self {
        Self {
            observer,
            bulk: Bulk::of(game),
            levels: Vec::new(),
            spent: 0.0,
            is_futile: false,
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
        if steps.len() < 2 || self.is_futile {
            return Ok(None);
        }
        let effort = aim.effort();
        let allowed = rival.map_or(2.0 * effort.rounding[1], |rival| {
            // Rounding may cost more than the simulation, since it keeps a small chance's digits.
            // That seldom pays where the simulation is very cheap, or the states are many.
            let [usual, most] = effort.rounding;
            let least = (10.0 * rival.cost()).clamp(usual / 4.0, usual);
            (rival.cost()).clamp(least / if game.has_stops() { 2.0 } else { 1.0 }, most)
        });
        let is_enough = |chances: &[Bounded]| {
            let rival_error = |chance| rival.map_or(TOLERANCE, |rival| rival.error_at(chance));
            aim.is_met(chances)
                || (chances.iter()).all(|it| it.is_close() || it.error <= rival_error(it.chance))
        };
        let (mut coarser, mut best): (Option<Vec<Bounded>>, _) = (None, None);
        let (mut mean, mut has_settled) = (f64::NAN, false);
        for (index, step) in steps.into_iter().enumerate() {
            if index == self.levels.len() {
                (self.levels).push(Level::new(Rounding::new(game, &step, true), self.observer));
            }
            let (level, left) = (&mut self.levels[index], allowed - self.spent);
            level.solver.allow(left, left, aim != Aim::Report);
            let solved = level.solve(question, game, false)?;
            let is_last = solved.is_none() || COST_GROWTH * level.solver.spent() > left;
            if let Some(found) = solved {
                let plain = question.chances(&found);
                let earlier = std::mem::replace(&mut mean, question.mean_gain(&found));
                let slack = MEAN_TOLERANCE * mean.abs().max(bulk.spread);
                // The second check costs as much as the answer, and can only add to the error.
                if let Some(coarser) = coarser.replace(plain.clone())
                    && is_enough(&with_errors(&plain, &coarser, &plain, 1.0))
                    && let Some(nudged) = level.solve(question, game, true)?
                {
                    let grain = bulk.grain(&step, fewest_bets(game, bulk.spread));
                    let chances = with_errors(&plain, &coarser, &question.chances(&nudged), grain);
                    if is_enough(&chances) {
                        let has_mean = aim != Aim::Report || (mean - earlier).abs() <= slack;
                        has_settled = has_mean && aim.is_met(&chances);
                        best = Some((found, chances, step));
                    }
                }
            }
            self.spent += level.solver.spent();
            if is_last || has_settled {
                break;
            }
        }
        // Without a simulation to fall back on, each trial is worth its try.
        self.is_futile = best.is_none() && rival.is_some() && self.spent > effort.exact_if_fine;
        Ok(best)
    }
}

/// The chances on one step, with the errors that the step before and the nudged lines show.
fn with_errors(
    plain: &[Bounded],
    coarser: &[Bounded],
    nudged: &[Bounded],
    grain: f64,
) -> Vec<Bounded> {
    let bounded = |((it, coarser), nudged): ((&Bounded, &Bounded), &Bounded)| {
        let [shape, line] = [coarser, nudged].map(|other| (it.chance - other.chance).abs());
        Bounded {
            chance: it.chance,
            error: shape + grain * (line + it.error) + ROUGH * it.chance,
        }
    };
    plain.iter().zip(coarser).zip(nudged).map(bounded).collect()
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
