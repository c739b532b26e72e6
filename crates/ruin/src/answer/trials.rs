//! The choice between an exact answer, a rounded one and a simulated one.

use std::cell::{Cell, RefCell};

use super::aim::{Aim, Bounded, worst};
use super::rounded::{Level, Refinement};
use super::simulated::{Sample, Simulation};
use super::{Method, Quality};
use crate::game::Rounding;
use crate::model::Model;
use crate::solve::solution::Precision;
use crate::solve::{SECOND, Solver};
use crate::{Accuracy, Error, Game, Observer, Wager};

/// The methods for a game with state share no work between starts. So each trial of a search or a
/// curve may spend only the first of these, and all of them together the second.
const UNSHARED_WORK: [f64; 2] = [0.8 * SECOND, 2.0 * SECOND];
/// Gains such as 0.91 multiply a game's states a hundredfold, so its report may spend only this.
const FRACTIONAL_WORK: f64 = 6.0 * SECOND;

/// Something to find out about a game, in each of the three ways.
pub(super) trait Question {
    type Found;

    fn solve(
        &self,
        solver: &Solver,
        game: &Game,
        model: &Model,
        precision: Precision,
    ) -> Result<Self::Found, Error>;

    /// Adapts what was found on a table that was rounded by default.
    fn smooth(&self, _found: &mut Self::Found, _game: &Game, _table: &Rounding) {}

    fn estimate(&self, sample: &Sample) -> Self::Found;

    /// The chances that must be close, with ruin first, and what is known of their errors.
    fn chances(&self, found: &Self::Found) -> Vec<Bounded>;

    /// The mean gain, or 0 if there is no finite one.
    fn mean_gain(&self, found: &Self::Found) -> f64;

    /// Whether there are chances besides those of ruin and of the goal.
    fn has_other_chances(&self) -> bool {
        false
    }
}

/// Answers questions about like games, and keeps the work that serves more than one of them.
pub(crate) struct Trials<'a> {
    pub(super) observer: &'a dyn Observer,
    kept: RefCell<Kept<'a>>,
    /// Set once exact attempts have cost too much. From then on they get next to no work.
    shuns_exact: Cell<bool>,
    /// What the exact trials of games with state have cost.
    unshared: Cell<f64>,
    spent: Cell<f64>,
}

/// The solvers for one bet, which remember what holds from any start.
struct Kept<'a> {
    /// The game without what a bankroll's search varies.
    bet: Option<Game>,
    exact: Solver<'a>,
    /// For the user's own step.
    chosen: Option<Level<'a>>,
    refinement: Option<Refinement<'a>>,
}

impl<'a> Kept<'a> {
    fn new(bet: Option<Game>, observer: &'a dyn Observer) -> Self {
        Self {
            bet,
            exact: Solver::new(observer),
            chosen: None,
            refinement: None,
        }
    }
}

impl<'a> Trials<'a> {
    pub(crate) fn new(observer: &'a dyn Observer) -> Self {
        Self {
            observer,
            kept: Kept::new(None, observer).into(),
            shuns_exact: false.into(),
            unshared: 0.0.into(),
            spent: 0.0.into(),
        }
    }

    /// The work done so far, in the units of a budget.
    pub(crate) fn spent(&self) -> f64 {
        self.spent.get()
    }

    /// Whether the work since the last call was too much to repeat for the sake of a picture.
    pub(crate) fn has_laboured(&self) -> bool {
        self.spent.take() > SECOND / 4.0
    }

    /// Exact answers have this `precision`, and so do those on the user's own step.
    pub(super) fn ask<Q: Question>(
        &self,
        question: &Q,
        game: &Game,
        aim: Aim,
        precision: Precision,
    ) -> Result<(Q::Found, Quality), Error> {
        game.check()?;
        self.keep_only_what_serves(game);
        if let Some((found, table_step, has_moved)) =
            self.on_chosen_step(question, game, aim, precision)?
        {
            let mut quality = match (has_moved, aim) {
                (false, _) => Quality::new(Method::Exact, None),
                (true, Aim::Report) => {
                    let error = self.distance_from_truth(question, game, &found)?;
                    Quality::new(Method::Rounded, Some(error))
                }
                (true, _) => Quality::new(Method::Rounded, None),
            };
            quality.rounded_to = Some(table_step);
            return Ok((found, quality));
        }
        self.by_default(question, game, aim, precision)
    }

    fn keep_only_what_serves(&self, game: &Game) {
        let bet = Some(Game {
            start: None,
            drawdown: None,
            streak: game.streak.and(Some(1)),
            ..game.clone()
        });
        if self.kept.borrow().bet != bet {
            self.kept.replace(Kept::new(bet, self.observer));
        }
    }

    /// The answer, the step, and whether it moved a gain. `None` if there is no such step, or if
    /// the game is too large even so.
    fn on_chosen_step<Q: Question>(
        &self,
        question: &Q,
        game: &Game,
        aim: Aim,
        precision: Precision,
    ) -> Result<Option<(Q::Found, crate::BigRational, bool)>, Error> {
        let (Accuracy::Step(step), Some(_)) = (&game.accuracy, game.table_to_round()) else {
            return Ok(None);
        };
        let mut kept = self.kept.borrow_mut();
        let Level { table, solver } = (kept.chosen)
            .get_or_insert_with(|| Level::new(Rounding::new(game, step, false), self.observer));
        let solver = solver.allow(aim.effort().exact, f64::INFINITY, aim != Aim::Report);
        let found = Model::rounded(game, table, false)
            .and_then(|model| question.solve(solver, game, &model, precision));
        self.spent.update(|spent| spent + solver.spent());
        Ok(unless_too_large(found)?.map(|found| (found, step.clone(), table.has_moved)))
    }

    /// A bound on the error of any answer, from its distance to a quick default one.
    fn distance_from_truth<Q: Question>(
        &self,
        question: &Q,
        game: &Game,
        found: &Q::Found,
    ) -> Result<f64, Error> {
        let near = self.by_default(question, game, Aim::Check, Precision::Chances);
        let Some((near, quality)) = unless_too_large(near)? else {
            return Ok(1.0);
        };
        let pairs = (question.chances(found).into_iter()).zip(question.chances(&near));
        let gaps = pairs.map(|(found, near)| (found.chance - near.chance).abs());
        Ok(gaps.fold(0.0, f64::max) + quality.error.unwrap_or(0.0))
    }

    fn by_default<Q: Question>(
        &self,
        question: &Q,
        game: &Game,
        aim: Aim,
        precision: Precision,
    ) -> Result<(Q::Found, Quality), Error> {
        let model = Model::of(game);
        let exact = (model.as_ref().map_err(Error::clone))
            .and_then(|model| self.exactly(question, game, model, aim, precision));
        let refusal = match exact {
            Err(Error::TooLarge(why)) if game.accuracy == Accuracy::Exact => {
                return Err(Error::TooLarge(format!(
                    "{why}. Without `exact`, the game is rounded or simulated if it can be"
                )));
            }
            Err(refusal @ Error::TooLarge(_)) => refusal,
            found => {
                let method = match game.wager {
                    Wager::Rate(_) => Method::Continuous,
                    _ => Method::Exact,
                };
                return Ok((found?, Quality::new(method, None)));
            }
        };
        let model = model.or_else(|_| Model::playable(game))?;
        let simulation = Simulation::new(game, model, aim);
        let mut kept = self.kept.borrow_mut();
        let refinement =
            (kept.refinement).get_or_insert_with(|| Refinement::new(game, self.observer));
        let rounded = refinement.refine(question, game, aim, simulation.as_ref())?;
        self.spent.update(|spent| spent + refinement.spent);
        if let Some((found, chances, step)) = rounded {
            let mut quality = Quality::new(Method::Rounded, Some(worst(&chances)));
            quality.rounded_to = Some(step);
            return Ok((found, quality));
        }
        let play = |simulation: &Simulation| {
            let sample = simulation.play(question.has_other_chances(), self.observer)?;
            Ok::<_, Error>(sample.map(|sample| {
                self.spent.update(|spent| spent + sample.spent);
                let mut quality = Quality::new(Method::Simulated, Some(sample.error));
                quality.trials = Some(sample.games.len() as u64);
                (question.estimate(&sample), quality)
            }))
        };
        simulation.as_ref().map_or(Ok(None), play)?.ok_or(refusal)
    }

    fn exactly<Q: Question>(
        &self,
        question: &Q,
        game: &Game,
        model: &Model,
        aim: Aim,
        precision: Precision,
    ) -> Result<Q::Found, Error> {
        let (effort, mut kept) = (aim.effort(), self.kept.borrow_mut());
        let has_fallback = game.accuracy != Accuracy::Exact;
        let (has_state, is_trial) = (matches!(model, Model::Process(_, None)), aim != Aim::Report);
        let total = if !has_fallback {
            f64::INFINITY
        } else if self.shuns_exact.get() || game.is_finely_divided() {
            effort.exact_if_fine
        } else if has_state && is_trial {
            UNSHARED_WORK[0].min(effort.exact)
        } else if has_state && !game.has_whole_steps() {
            FRACTIONAL_WORK
        } else {
            f64::INFINITY
        };
        let solver = kept.exact.allow(effort.exact.min(total), total, is_trial);
        let found = question.solve(solver, game, model, precision);
        if has_state && is_trial {
            self.unshared.update(|spent| spent + solver.spent());
        }
        let has_wasted = found.is_err() && solver.spent() > effort.exact_if_fine;
        if has_wasted || self.unshared.get() > UNSHARED_WORK[1] {
            self.shuns_exact.set(true);
        }
        self.spent.update(|spent| spent + solver.spent());
        found
    }
}

/// Turns a refusal into `None`, for a caller that has another way.
pub(super) fn unless_too_large<T>(found: Result<T, Error>) -> Result<Option<T>, Error> {
    match found {
        Err(Error::TooLarge(_)) => Ok(None),
        found => found.map(Some),
    }
}
