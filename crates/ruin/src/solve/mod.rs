//! Exact answers. [`plan`] lists the methods that suit a game, and a [`Solver`] tries them in turn.

pub(crate) mod closed;
mod estimate;
mod lattice;
mod law;
mod limits;
mod markov;
mod method;
mod plan;
pub(crate) mod solution;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use heptad_common::budget::{Budget, Halt};
use heptad_common::text::grouped;

pub(crate) use estimate::rough_bankroll;
pub(crate) use law::{DiscreteLaw, law};

use crate::model::{Ending, Model};
use crate::number::Real;
use crate::solve::solution::{Amount, Precision, Solution};
use crate::{Error, Game, Observer};
use limits::{MAX_COST, OUT_OF_REACH, OVERRUN, SECOND};
use markov::even_money::climb::MAX_LEVELS;
use method::Method;
use plan::Memo;

/// Solves one game, perhaps from many starts.
pub(crate) struct Solver<'a> {
    observer: &'a dyn Observer,
    /// What one method may be expected to cost.
    allowance: f64,
    /// Whether work that serves many starts is worth more than it costs for one.
    has_many_starts: bool,
    memo: Memo,
    /// The work of all methods so far.
    spent: Cell<f64>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(observer: &'a dyn Observer) -> Self {
        Self {
            observer,
            allowance: MAX_COST,
            has_many_starts: false,
            memo: Memo::default(),
            spent: Cell::new(0.0),
        }
    }

    /// A search makes about ten trials, so each gets less.
    pub(crate) fn for_search(observer: &'a dyn Observer) -> Self {
        Self {
            allowance: MAX_COST / 5.0,
            has_many_starts: true,
            ..Self::new(observer)
        }
    }

    /// After a search, for the start that it found.
    pub(crate) fn for_answer(self) -> Self {
        Self {
            memo: self.memo,
            ..Self::new(self.observer)
        }
    }

    /// Whether the work since the last call was too much to repeat for the sake of a picture.
    pub(crate) fn has_laboured(&self) -> bool {
        self.spent.take() > SECOND / 4.0
    }

    pub(crate) fn solve(&self, game: &Game, precision: Precision) -> Result<Solution, Error> {
        let model = Model::of(game)?;
        let mut solution = self.solve_model(&model, game.within, precision)?;
        let is_sure_to_end = game.within.is_some() || matches!(solution.bets, Amount::Finite(_));
        if let (Some(walk), Some(_), Precision::Fractions) =
            (model.walk(), game.fraction(), precision)
            && game.has_start
            && is_sure_to_end
        {
            // The chances are worth having even if the mean takes too long.
            let brief = Self {
                allowance: SECOND / 2.0,
                ..Self::new(self.observer)
            };
            solution.gain = match brief.points(&model, walk, game.within, &[]) {
                Err(Halt::Stopped) => return Err(Error::Stopped),
                points => points.ok().map(|points| law::mean(game, &points)).into(),
            };
        }
        Ok(solution)
    }

    /// It leaves out the mean gain of a player who stakes a fraction.
    fn solve_model(
        &self,
        model: &Model,
        within: Option<u64>,
        precision: Precision,
    ) -> Result<Solution, Error> {
        check_exact(model)?;
        let mut solution = match model {
            Model::Over(ending) => without_a_bet(*ending),
            Model::Brownian(motion) => motion.solve(within)?,
            _ => (self.attempt(model, within, precision))
                .map_err(|halt| refusal(halt, model, within))?,
        };
        if let Model::Walk(_) = model {
            solution.staked = solution.bets.clone();
        }
        match model.walk() {
            Some(walk) if walk.scale.ln_step().is_some() => {
                solution.staked = Amount::Unknown;
                if !matches!(solution.gain, Amount::Infinite) {
                    solution.gain = Amount::Unknown;
                }
            }
            Some(walk) => solution.staked = solution.staked.times(&walk.unit()),
            None => {}
        }
        Ok(match within {
            None => solution,
            Some(_) => Solution {
                gain: solution.gain,
                ..Solution::new(solution.win, solution.ruin)
            },
        })
    }

    fn attempt(
        &self,
        model: &Model,
        within: Option<u64>,
        precision: Precision,
    ) -> Result<Solution, Halt> {
        self.first_of(self.plan(model, within, precision))
    }

    fn first_of<T>(&self, plan: Vec<Method<T>>) -> Result<T, Halt> {
        let outcomes = plan.iter().map(|method| self.run(method));
        let mut answers =
            outcomes.filter(|outcome| !matches!(outcome, Err(Halt::OverBudget { .. })));
        answers.next().unwrap_or(Err(OUT_OF_REACH))
    }

    fn run<T>(&self, method: &Method<T>) -> Result<T, Halt> {
        if method.cost > self.allowance {
            return Err(OUT_OF_REACH);
        }
        let mut budget = Budget::unlimited(method.cost.max(5.0 * SECOND), self.observer);
        let outcome = budget.capped(OVERRUN * self.allowance, &method.run);
        self.spent.update(|spent| spent + budget.spent());
        outcome
    }
}

fn check_exact(model: &Model) -> Result<(), Error> {
    if model.walk().is_none_or(|walk| walk.scale.is_exact()) {
        return Ok(());
    }
    let message = "staking a fraction is solved exactly for one win, one loss and a push; estimate \
                   this table by simulation, or give its `rate` and `sd`";
    Err(Error::TooLarge(message.to_owned()))
}

fn without_a_bet(ending: Ending) -> Solution {
    let won = ending == Ending::Won;
    let zero_if = |is_defined: bool| Amount::from(is_defined.then(|| Real::from(0)));
    Solution {
        win: u64::from(won).into(),
        ruin: u64::from(!won).into(),
        gain: zero_if(true),
        bets: zero_if(true),
        variance_bets: zero_if(true),
        bets_given_win: zero_if(won),
        bets_given_ruin: zero_if(!won),
        staked: zero_if(true),
    }
}

/// Why a game is beyond every method, and what would work.
fn refusal(halt: Halt, model: &Model, within: Option<u64>) -> Error {
    if halt == Halt::Stopped {
        return Error::Stopped;
    }
    Error::TooLarge(match (model, within) {
        (_, Some(limit)) => format!(
            "following this game through {} bets is too much work; give fewer bets, or estimate it \
             by simulation",
            grouped(limit)
        ),
        (Model::Walk(walk), None) if walk.scale.ln_step().is_none() => {
            let (fall, rise) = (grouped(walk.longest_fall()), grouped(walk.longest_rise()));
            let (levels, remedy) = match walk.above.map(|above| grouped(walk.below + above + 1)) {
                Some(levels) => (
                    format!(" over {levels} levels of wealth"),
                    "bring the goal nearer",
                ),
                None => (String::new(), "limit the bets"),
            };
            format!(
                "in whole steps these payouts run from -{fall} to +{rise}{levels}, which is too much \
                 to solve; {remedy}"
            )
        }
        (Model::Process(_, Some(system)), None) => format!(
            "on the way to a goal of {} this strategy passes through too many states; give a \
             larger stake, or a start and a table limit in whole bets with a goal of up to {} bets",
            grouped(system.goal),
            grouped(MAX_LEVELS)
        ),
        _ => {
            "this game passes through too many states; give a larger stake or a limit on the bets, \
              or estimate it by simulation"
                .to_owned()
        }
    })
}
