//! Simulating a game until its chances are close enough, or the work runs out.

use heptad_common::interval;

use super::aim::{Aim, Bounded, TOLERANCE, worst};
use crate::model::{Ending, Model};
use crate::number::Real;
use crate::simulate::{Played, Sampler, ending_for_sure};
use crate::solve::solution::{Amount, Solution};
use crate::{Error, Game, Observer};

/// With this many games, the 95% interval of any chance is within [`TOLERANCE`].
const ENOUGH_GAMES: f64 = 240_100.0;
/// Their records take 64 MB.
const MAX_GAMES: f64 = 2e6;
/// The first round is small, since it only measures how long a game is.
const FIRST_ROUND: f64 = 16.0;
/// No one game may take more than this share of all the work.
const LONGEST_SHARE: f64 = 0.02;

/// A game that is sure to end, ready to be played.
pub(super) struct Simulation<'a> {
    game: &'a Game,
    model: Model,
    /// The ending that stands for play that goes on for ever.
    escape: Option<Ending>,
    aim: Aim,
    game_cost: f64,
}

/// The games that were played.
pub(super) struct Sample<'a> {
    pub(super) game: &'a Game,
    pub(super) model: &'a Model,
    escape: Option<Ending>,
    pub(super) games: Vec<Played>,
    pub(super) error: f64,
    pub(super) spent: f64,
}

impl<'a> Simulation<'a> {
    /// `None` if the game may never end, or would take far too long.
    pub(super) fn new(game: &'a Game, model: Model, aim: Aim) -> Option<Self> {
        let (model, escape) = ending_for_sure(model, game.within)?;
        let (game_cost, effort) = (Sampler::new(game, &model).game_cost(), aim.effort());
        // The forecast is rough, above all for a staking system, so the first round gets its say.
        (game_cost * effort.least_games <= 100.0 * effort.simulation[1]).then_some(Self {
            game,
            model,
            escape,
            aim,
            game_cost,
        })
    }

    /// About the work that brings any chance within the tolerance.
    pub(super) fn cost(&self) -> f64 {
        ENOUGH_GAMES * self.game_cost
    }

    /// About the error that such a chance would have.
    pub(super) fn error_at(&self, chance: f64) -> f64 {
        let [brief, full] = (self.aim.effort().simulation).map(|work| work / self.game_cost);
        let needed = 4.0 * ENOUGH_GAMES * chance * (1.0 - chance);
        let games = needed.min(full).max(brief.min(MAX_GAMES)).max(1.0);
        share((chance.clamp(0.0, 1.0) * games) as u64, games as u64).error
    }

    /// `None` if too few games can be played. If the sample is `for_any_chance`, its error holds
    /// for more than the two endings.
    pub(super) fn play(
        &self,
        for_any_chance: bool,
        observer: &dyn Observer,
    ) -> Result<Option<Sample<'_>>, Error> {
        let (effort, mut sampler) = (self.aim.effort(), Sampler::new(self.game, &self.model));
        let [brief, full] = effort.simulation;
        let (mut round, mut wins, mut ruins) = (FIRST_ROUND, 0, 0);
        loop {
            let (known, spent) = (sampler.games.len(), sampler.spent);
            let progress = |_, _| observer.proceed(spent as u64, full as u64);
            let all_ended = sampler.play(round as u64, LONGEST_SHARE * full, &progress)?;
            if !all_ended || sampler.game_cost() * effort.least_games > full {
                return Ok(None);
            }
            for game in &sampler.games[known..] {
                wins += u64::from(game.ending == Some(Ending::Won));
                ruins += u64::from(game.ending == Some(Ending::Ruined));
            }
            let games = sampler.games.len() as u64;
            let chances = [
                (self.game.can_be_ruined(), ruins),
                (self.game.goal.is_some(), wins),
                (for_any_chance, games / 2),
            ];
            let chances = chances.map(|(can_happen, count)| match can_happen {
                true => share(count, games),
                false => Bounded::default(),
            });
            let (games, error) = (games as f64, worst(&chances));
            let allowed = if error <= TOLERANCE { brief } else { full };
            let affordable =
                ((allowed - sampler.spent) / sampler.game_cost()).min(MAX_GAMES - games);
            let lacking = effort.least_games - games;
            if lacking <= 0.0 && (self.aim.is_met(&chances) || affordable < 1.0) {
                return Ok(Some(Sample {
                    game: self.game,
                    model: &self.model,
                    escape: self.escape,
                    games: sampler.games,
                    error,
                    spent: sampler.spent,
                }));
            }
            round = if lacking > 0.0 {
                lacking.min(7.0 * games)
            } else {
                affordable.min(games / 8.0)
            };
        }
    }
}

/// A share of the games, with the longer arm of Wilson's interval.
fn share(count: u64, games: u64) -> Bounded {
    let (chance, [low, high]) = (count as f64 / games as f64, interval::wilson(count, games));
    Bounded {
        chance,
        error: (chance - low).max(high - chance),
    }
}

/// A float as a result. One too large for a float is as large as a float can be.
pub(super) fn real(value: f64) -> Real {
    Real::from_float(value.clamp(f64::MIN, f64::MAX), 0)
}

impl Sample<'_> {
    pub(super) fn mean(&self, value: impl Fn(&Played) -> f64) -> f64 {
        self.games.iter().map(value).sum::<f64>() / self.games.len() as f64
    }

    pub(super) fn solution(&self) -> Solution {
        let chance = |ending| match self.mean(|game| f64::from(game.ending == Some(ending))) {
            0.0 => Real::from(0),
            _ if self.escape == Some(ending) => Real::from(0),
            share => real(share),
        };
        let mut solution = Solution::new(chance(Ending::Won), chance(Ending::Ruined));
        match self.escape {
            Some(Ending::Won) => return Solution::escaping(solution.ruin),
            Some(Ending::Ruined) => solution.bets = Amount::Infinite,
            None => {
                let has_gain = self.game.start.is_some() || self.game.fraction().is_none();
                solution.gain = has_gain.then(|| real(self.mean_gain())).into();
            }
        }
        if self.game.within.is_none() && self.escape.is_none() {
            solution.bets = real(self.mean(|game| game.bets)).into();
            let walk = self.model.walk().filter(|_| self.game.fraction().is_none());
            let staked = || real(self.mean(|game| game.staked));
            solution.staked = walk.map(|walk| walk.unit() * staked()).into();
        }
        solution
    }

    /// The mean gain of each of the model's stakes, unless a fraction is staked.
    fn edge(&self) -> Option<f64> {
        let edge = match self.model {
            _ if self.game.fraction().is_some() => return None,
            Model::Brownian(motion) => motion.drift.clone(),
            model => model.walk()?.edge(),
        };
        Some(edge.to_f64())
    }

    /// By Wald's identity the mean gain is the edge times the mean stakes. That counts a jackpot
    /// at its true chance, though no game of the sample may have won it.
    fn mean_gain(&self) -> f64 {
        match (self.edge(), self.compounded(1)) {
            (Some(edge), _) => edge * self.mean(|game| game.staked),
            (None, Some(multiple)) => (multiple - 1.0) * self.game.wealth() as f64,
            (None, None) => self.mean(|game| game.gain),
        }
    }

    pub(super) fn variance_of_gain(&self) -> f64 {
        /// Sampling alone seldom puts a mean square off by this share.
        const AMISS: f64 = 0.1;
        if let (Some(mean), Some(square)) = (self.compounded(1), self.compounded(2)) {
            return (square - mean * mean).max(0.0) * (self.game.wealth() as f64).powi(2);
        }
        let mean = self.mean(|game| game.gain);
        let seen = self.mean(|game| (game.gain - mean).powi(2));
        let (Some(edge), Some(walk), crate::Sizing::Flat(_)) =
            (self.edge(), self.model.walk(), &self.game.sizing)
        else {
            return seen;
        };
        // Wald's second identity, E[(gain − edge × bets)²] = variance × E[bets], shows how much of
        // the variance lies in gains too rare for the sample.
        let variance = walk.mean_square() * walk.unit().to_f64().powi(2) - edge * edge;
        let due = variance * self.mean(|game| game.bets);
        let missed = due - self.mean(|game| (game.gain - edge * game.bets).powi(2));
        (seen
            + if missed.abs() > AMISS * due {
                missed
            } else {
                0.0
            })
        .max(0.0)
    }

    /// The mean of a power of the final wealth over the start, for a fraction that only a floor or
    /// the limit stops. Most of that mean can lie in games too lucky to sample. But each bet
    /// multiplies it by a known g, so only the games that stop early need be counted:
    /// E[Wᵏ] = gⁿ − E[Wᵏ × (g^(n − bets) − 1)].
    fn compounded(&self, power: i32) -> Option<f64> {
        let (game, walk) = (self.game, self.model.walk()?);
        let (ln_step, limit) = (walk.scale.ln_step()?, game.within? as f64);
        if game.goal.is_some() || game.has_stops() {
            return None;
        }
        let rise = |(step, chance)| {
            Real::from(chance).to_f64() * libm::expm1(f64::from(power) * step as f64 * ln_step)
        };
        let ln_growth = libm::log1p(walk.outcomes().map(rise).sum());
        let start = game.wealth() as f64;
        let forgone = self.mean(|game| match game.ending {
            None => 0.0,
            Some(_) => {
                (1.0 + game.gain / start).powi(power) * libm::expm1(ln_growth * (limit - game.bets))
            }
        });
        // Where nearly all of gⁿ is forgone, the difference is mostly noise.
        let unstopped = libm::exp(ln_growth * limit);
        (forgone <= 0.95 * unstopped).then_some(unstopped - forgone)
    }
}
