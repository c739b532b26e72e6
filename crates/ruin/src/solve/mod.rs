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
pub(crate) use law::DiscreteLaw;
pub(crate) use limits::{MAX_COST, SECOND};

use crate::error::shown;
use crate::game::whole;
use crate::model::{Ending, Model, NEVER};
use crate::number::Real;
use crate::solve::solution::{Amount, Precision, Solution};
use crate::{Error, Game, Observer};
use limits::{OUT_OF_REACH, OVERRUN};
use markov::even_money::climb::MAX_LEVELS;
use method::Method;
use plan::Memo;

/// The exact methods take at most this many different gains.
const MAX_GAINS: usize = 1000;

/// Solves one bet with one limit on bets, perhaps from many starts.
pub(crate) struct Solver<'a> {
    observer: &'a dyn Observer,
    /// A method whose forecast cost is above this is not tried.
    allowance: f64,
    /// The most that all methods together may spend.
    deadline: f64,
    /// True in a search or a curve, where one pass that answers every start beats a pass for each.
    has_many_starts: bool,
    memo: Memo,
    /// The work of all methods since the last [`allow`](Self::allow).
    spent: Cell<f64>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(observer: &'a dyn Observer) -> Self {
        Self {
            observer,
            allowance: MAX_COST,
            deadline: f64::INFINITY,
            has_many_starts: false,
            memo: Memo::default(),
            spent: Cell::new(0.0),
        }
    }

    /// From here on, a method is tried only if it should cost at most `each`, and all methods
    /// together may spend `total`.
    pub(crate) fn allow(&mut self, each: f64, total: f64, has_many_starts: bool) -> &Self {
        (self.allowance, self.deadline) = (each, total);
        self.has_many_starts = has_many_starts;
        self.spent.set(0.0);
        self
    }

    pub(crate) fn spent(&self) -> f64 {
        self.spent.get()
    }

    /// Solves a `model` of the game, which may be the true one or a rounded one.
    pub(crate) fn solve(
        &self,
        game: &Game,
        model: &Model,
        precision: Precision,
    ) -> Result<Solution, Error> {
        let mut solution = self.solve_model(model, game.within, precision)?;
        let is_sure_to_end = game.within.is_some() || matches!(solution.bets, Amount::Finite(_));
        if let (Some(walk), Some(_), Precision::Fractions) =
            (model.walk(), game.fraction(), precision)
            && game.start.is_some()
            && is_sure_to_end
        {
            // A fraction's mean gain needs the whole law. If that takes over half a second, the
            // answer has the chances alone.
            let brief = Self {
                allowance: SECOND / 2.0,
                ..Self::new(self.observer)
            };
            solution.gain = match brief.points(model, walk, game.within, &[], precision) {
                Err(Halt::Stopped) => return Err(Error::Stopped),
                points => points.ok().map(|points| law::mean(game, &points)).into(),
            };
        }
        Ok(solution)
    }

    /// The mean gain of the games that end in ruin, if that is quick to find.
    pub(crate) fn gain_at_ruin(&self, model: &Model, within: Option<u64>) -> Option<f64> {
        let Model::Process(process, _) = model else {
            return None;
        };
        let limit = within.unwrap_or(NEVER);
        let steps = self.run(&method::method("transient", 0.0, |budget| {
            markov::transient::gain_at_ruin(process, limit, budget)
        }));
        Some(steps.ok()? * process.walk.unit().to_f64()).filter(|gain| gain.is_finite())
    }

    /// The answer of the first method that gives one, in money. A fraction's mean gain is left out.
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
        let left = self.deadline - self.spent();
        if method.cost >= left || method.cost > self.allowance {
            return Err(OUT_OF_REACH);
        }
        let mut budget = Budget::unlimited(method.cost.max(5.0 * SECOND), self.observer);
        let outcome = budget.capped(left.min(OVERRUN * self.allowance), &method.run);
        self.spent.update(|spent| spent + budget.spent());
        outcome
    }
}

fn check_exact(model: &Model) -> Result<(), Error> {
    match model.walk() {
        Some(walk) if !walk.scale.is_exact() => {
            let message = "a share of the wealth is solved exactly only for one win, one loss and \
                           a push, and with no limit in money on a fall";
            Err(Error::TooLarge(message.to_owned()))
        }
        Some(walk) if walk.steps.len() > MAX_GAINS => Err(Error::TooLarge(format!(
            "the table has more than {} different gains, which is too many to solve as they are",
            grouped(MAX_GAINS)
        ))),
        _ => Ok(()),
    }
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
            "following this game through {} bets is too much work; give fewer bets",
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
            shown(&(whole(system.goal) * &system.chip)),
            grouped(MAX_LEVELS)
        ),
        _ => "this game passes through too many states; give a larger stake or a limit on the bets"
            .to_owned(),
    })
}
