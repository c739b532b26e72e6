//! The chances of each ending.

use super::aim::{Aim, Bounded};
use super::simulated::{Sample, Simulation};
use super::trials::Question;
use super::{Answer, Quality, Trials};
use crate::model::{Ending, Model};
use crate::number::Real;
use crate::solve::solution::{Amount, Precision, Solution};
use crate::solve::{SECOND, Solver};
use crate::{Error, Game, Observer, RuinLine};

pub(super) struct Endings;

impl Question for Endings {
    type Found = Solution;

    fn solve(
        &self,
        solver: &Solver,
        game: &Game,
        model: &Model,
        precision: Precision,
    ) -> Result<Solution, Error> {
        solver.solve(game, model, precision)
    }

    fn estimate(&self, sample: &Sample) -> Solution {
        sample.solution()
    }

    fn mean_gain(&self, found: &Solution) -> f64 {
        match &found.gain {
            Amount::Finite(gain) => gain.to_f64(),
            Amount::Unknown | Amount::Infinite => 0.0,
        }
    }

    fn chances(&self, found: &Solution) -> Vec<Bounded> {
        let chances = [&found.ruin, &found.win].map(Real::to_f64);
        Vec::from(chances.map(|chance| Bounded { chance, error: 0.0 }))
    }
}

pub(crate) fn odds(game: &Game, observer: &dyn Observer) -> Result<Answer, Error> {
    Trials::new(observer).odds(game)
}

impl Trials<'_> {
    pub(super) fn odds(&self, game: &Game) -> Result<Answer, Error> {
        let (solution, quality) = self.ask(&Endings, game, Aim::Report, Precision::Fractions)?;
        self.completed(game, solution, quality)
    }

    /// The chances of the goal and of ruin, well enough for a picture.
    pub(crate) fn chances(&self, game: &Game) -> Result<(Real, Real), Error> {
        let (solution, _) = self.ask(&Endings, game, Aim::Picture, Precision::Chances)?;
        Ok((solution.win, solution.ruin))
    }

    pub(super) fn completed(
        &self,
        game: &Game,
        solution: Solution,
        quality: Quality,
    ) -> Result<Answer, Error> {
        let leaves_money = game.ruin_line() == RuinLine::NextStake && !solution.ruin.is_zero();
        let gain = leaves_money.then(|| self.gain_at_ruin(game)).transpose()?;
        Ok(Answer {
            solution,
            quality,
            left_at_ruin: gain.flatten().map(|gain| game.wealth() as f64 + gain),
        })
    }

    /// `None` if it takes too long to solve, and ruin is too rare to sample.
    fn gain_at_ruin(&self, game: &Game) -> Result<Option<f64>, Error> {
        const WORK: f64 = SECOND / 10.0;
        const LEAST_RUINS: usize = 100;
        let model = Model::playable(game)?;
        let gain = match model {
            Model::Over(_) => Some(0.0),
            _ => (Solver::new(self.observer).allow(WORK, WORK, false))
                .gain_at_ruin(&model, game.within),
        };
        let (None, Some(simulation)) = (gain, Simulation::new(game, model, Aim::Picture)) else {
            return Ok(gain);
        };
        let games = simulation.play(true, self.observer)?.map(|it| it.games);
        let ruined = (games.iter().flatten()).filter(|game| game.ending == Some(Ending::Ruined));
        let gains = Vec::from_iter(ruined.map(|game| game.gain));
        Ok((gains.len() >= LEAST_RUINS).then(|| gains.iter().sum::<f64>() / gains.len() as f64))
    }
}
