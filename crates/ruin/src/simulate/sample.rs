//! Games played from a fixed seed, a round at a time, to answer what is too large to solve.
//!
//! Each game has a generator of its own. So two like games meet the same luck, game for game, and a
//! search sees a chance of ruin that falls smoothly as the start grows.

use heptad_common::random::{Block, Blocks, CLASSIC_SEED};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::player::{Dealer, Player, gains};
use super::rough_length;
use crate::model::{Ending, Model};
use crate::number::Real;
use crate::{Error, Game, Observer};

/// The work of setting up one game and recording it, and that of one block of games.
const GAME_COST: f64 = 40.0;
const BLOCK_COST: f64 = 2e6;
/// A game has escaped for good once its chance of ever coming back is below e^−this.
const ESCAPED: f64 = 12.0;

/// How one game went.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub(crate) ending: Option<Ending>,
    pub(crate) gain: f64,
    pub(crate) bets: f64,
    /// The total of the stakes, as multiples of the model's own.
    pub(crate) staked: f64,
}

pub(crate) struct Sampler<'a> {
    dealer: Dealer<'a>,
    gain: Box<dyn Fn(&Player) -> f64 + Send + Sync>,
    limit: u64,
    rough_length: f64,
    pub(crate) games: Vec<Played>,
    /// The work so far, in the units of a budget.
    pub(crate) spent: f64,
}

impl<'a> Sampler<'a> {
    pub(crate) fn new(game: &Game, model: &'a Model) -> Self {
        let limit = game.within.unwrap_or(u64::MAX);
        Self {
            dealer: Dealer::of(model),
            gain: gains(model, game),
            limit,
            rough_length: rough_length(model).min(limit as f64),
            games: Vec::new(),
            spent: 0.0,
        }
    }

    /// The mean work of a game: a forecast at first, and then as measured.
    pub(crate) fn game_cost(&self) -> f64 {
        match self.games.len() {
            0 => GAME_COST + self.rough_length * self.dealer.bet_cost(),
            games => self.spent / games as f64,
        }
    }

    /// Plays `count` more games on all threads. It is false if one would cost more than `longest`.
    pub(crate) fn play(
        &mut self,
        count: u64,
        longest: f64,
        observer: &dyn Observer,
    ) -> Result<bool, Error> {
        let block_size = ((BLOCK_COST / self.game_cost()) as u64).max(1);
        let blocks = Blocks {
            seed: CLASSIC_SEED,
            trials: count,
            block_size,
        };
        let (dealer, gain, limit) = (&self.dealer, &self.gain, self.limit);
        let until = limit.min((longest / dealer.bet_cost()) as u64);
        let first = (CLASSIC_SEED << 32) + self.games.len() as u64;
        let one_game = |number: u64| {
            let mut player = dealer.begin();
            dealer.play(
                &mut player,
                until,
                &mut Xoshiro256PlusPlus::seed_from_u64(number),
            );
            (player.ending.is_some() || player.bets == limit).then(|| Played {
                ending: player.ending,
                gain: gain(&player),
                bets: player.length(),
                staked: match dealer {
                    Dealer::Process(..) => player.staked,
                    _ => player.length(),
                },
            })
        };
        let one_block = |block: Block| -> Option<Vec<Played>> {
            let first = first + block.index * block_size;
            (first..first + block.trials).map(one_game).collect()
        };
        let (mut all_ended, known) = (true, self.games.len());
        let done = blocks.run(observer, one_block, |games| match games {
            Some(games) => self.games.extend(games),
            None => all_ended = false,
        });
        if done < count {
            return Err(Error::Stopped);
        }
        let bets: f64 = self.games[known..].iter().map(|game| game.bets).sum();
        self.spent += GAME_COST * count as f64 + bets * dealer.bet_cost();
        Ok(all_ended)
    }
}

/// A model whose games all end, if there is one with the same chances. A game that drifts away from
/// its only barrier gets another, too far to come back from; the ending at that one is given too.
pub(crate) fn ending_for_sure(
    model: Model,
    within: Option<u64>,
) -> Option<(Model, Option<Ending>)> {
    if within.is_some() || rough_length(&model).is_finite() {
        return Some((model, None));
    }
    let far = |decay: f64| Some(ESCAPED / decay).filter(|far| (0.0..1e17).contains(far));
    match model {
        Model::Walk(mut walk) if walk.above.is_none() => {
            walk.above = Some(far(walk.rough_lundberg_exponent())? as u64);
            Some((Model::Walk(walk), Some(Ending::Won)))
        }
        Model::Walk(mut walk) => {
            walk.below = far(walk.mirrored(0, None).rough_lundberg_exponent())? as u64;
            Some((Model::Walk(walk), Some(Ending::Ruined)))
        }
        Model::Process(process, None) if process.walk.above.is_none() => {
            let far = far(process.walk.rough_lundberg_exponent() * process.cushion)? as u64;
            let process = process.with_goal(far + process.top.max(0) as u64);
            Some((Model::Process(process, None), Some(Ending::Won)))
        }
        Model::Brownian(mut motion) if motion.above.is_none() => {
            let decay = (&motion.drift * 2 / &motion.variance).to_f64();
            motion.above = Some(match &motion.highest_peak {
                Some(peak) => peak + Real::from_float(far(decay)?, 0),
                None => Real::from_float(far(decay * motion.drawdown_share)?, 0),
            });
            Some((Model::Brownian(motion), Some(Ending::Won)))
        }
        _ => None,
    }
}
