//! Estimating a game by playing it many times.

mod moments;
mod motion;
mod paths;
mod player;
mod sample;

use std::sync::atomic::{AtomicU64, Ordering};

use heptad_common::random::{Block, Blocks};
use heptad_common::text::{grouped, significant};
use heptad_common::{interval, json};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::Serialize;

pub(crate) use moments::Moments;
pub use paths::{Paths, paths};
pub(crate) use sample::{Played, Sampler, ending_for_sure};

use crate::error::check_range;
use crate::model::{Ending, Model, Process, Strategy, rough_passage};
use crate::{Error, Game, Observer};
use motion::Motion;
use player::Dealer;

const MAX_TRIALS: u64 = 1_000_000_000_000_000;
/// One game of this many bets takes about half a minute.
const MAX_DRAWS_PER_GAME: f64 = 1e10;
const DRAWS_PER_BLOCK: f64 = 1e6;
/// A long game looks up this often, to see whether it should stop.
const DRAWS_PER_REPORT: f64 = 1e7;

/// Estimates of a game's odds, each with its 95% interval.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Estimate {
    /// The games played.
    pub trials: u64,
    /// The share of games that reached the goal.
    pub win: f64,
    /// The share of games that ended in ruin.
    pub ruin: f64,
    /// The interval for the chance of a win.
    pub win_interval: [f64; 2],
    /// The interval for the chance of ruin.
    pub ruin_interval: [f64; 2],
    /// The mean number of bets; `None` when the bets are limited.
    pub mean_bets: Option<f64>,
    /// The interval for that mean. One game gives none.
    pub mean_bets_interval: Option<[f64; 2]>,
    /// The mean of the final wealth less the start.
    pub mean_gain: f64,
    /// The interval for that mean. One game gives none.
    pub mean_gain_interval: Option<[f64; 2]>,
    /// The seed that repeats the simulation.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub seed: u64,
    /// Whether the observer stopped the simulation early.
    pub partial: bool,
}

#[derive(Default)]
struct Tally {
    games: u64,
    wins: u64,
    ruins: u64,
    bets: Moments,
    gain: Moments,
    is_cut_short: bool,
}

/// Plays `trials` games on all threads. If the observer stops it, it reports the games so far.
///
/// # Errors
///
/// The game must make sense, be sure to end, and last at most about 10¹⁰ bets on average. Trials go
/// from 1 to 10¹⁵, and at least one must finish.
pub(crate) fn estimate(
    game: &Game,
    trials: u64,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Estimate, Error> {
    check_range("the number of trials", trials, 1, MAX_TRIALS)?;
    let model = Model::playable(game)?;
    let (dealer, gain) = (Dealer::of(&model), player::gains(&model, game));
    let draws = checked_length(game, &model, &dealer)? / dealer.bets_per_draw();
    let blocks = Blocks {
        seed,
        trials,
        block_size: ((DRAWS_PER_BLOCK / draws) as u64).clamp(1, 4096),
    };
    let limit = game.within.unwrap_or(u64::MAX);
    let bets_per_report = ((DRAWS_PER_REPORT * dealer.bets_per_draw()) as u64).max(1);
    let merged = AtomicU64::new(0);

    let play = |mut block: Block| {
        let mut generator = Xoshiro256PlusPlus::from_rng(&mut block.stream);
        let mut tally = Tally::default();
        for _ in 0..block.trials {
            let mut player = dealer.begin();
            loop {
                let until = player.bets.saturating_add(bets_per_report).min(limit);
                dealer.play(&mut player, until, &mut generator);
                if player.ending.is_some() || player.bets == limit {
                    break;
                }
                if !observer.proceed(merged.load(Ordering::Relaxed), trials) {
                    return Tally {
                        is_cut_short: true,
                        ..tally
                    };
                }
            }
            tally.games += 1;
            tally.wins += u64::from(player.ending == Some(Ending::Won));
            tally.ruins += u64::from(player.ending == Some(Ending::Ruined));
            tally.bets.add(player.length());
            tally.gain.add(gain(&player));
        }
        tally
    };
    let mut total = Tally::default();
    // Games after an abandoned one are left out, or the result would favour short games.
    blocks.run(observer, play, |tally| {
        if !total.is_cut_short {
            total.games += tally.games;
            total.wins += tally.wins;
            total.ruins += tally.ruins;
            total.bets.merge(tally.bets);
            total.gain.merge(tally.gain);
            total.is_cut_short = tally.is_cut_short;
            merged.store(total.games, Ordering::Relaxed);
        }
    });
    if total.games == 0 {
        return Err(Error::Stopped);
    }
    let bets = game.within.is_none().then_some(total.bets);
    Ok(Estimate {
        trials: total.games,
        win: total.wins as f64 / total.games as f64,
        ruin: total.ruins as f64 / total.games as f64,
        win_interval: interval::wilson(total.wins, total.games),
        ruin_interval: interval::wilson(total.ruins, total.games),
        mean_bets: bets.map(|bets| bets.mean()),
        mean_bets_interval: bets.and_then(|bets| bets.interval()),
        mean_gain: total.gain.mean(),
        mean_gain_interval: total.gain.interval(),
        seed,
        partial: total.games < trials,
    })
}

impl Game {
    /// Checks, without playing it, that [`simulate`](crate::simulate()) takes this game.
    ///
    /// # Errors
    ///
    /// Those of [`simulate`](crate::simulate()) that concern the game.
    pub fn check_playable(&self) -> Result<(), Error> {
        let model = Model::playable(self)?;
        checked_length(self, &model, &Dealer::of(&model)).map(drop)
    }
}

/// The rough mean length of a game that can be played.
fn checked_length(game: &Game, model: &Model, dealer: &Dealer<'_>) -> Result<f64, Error> {
    let mut length = rough_length(model);
    if length.is_infinite() && game.within.is_none() {
        return Err(Error::Endless);
    }
    if let Some(limit) = game.within {
        length = length.min(limit as f64);
    }
    if length > MAX_DRAWS_PER_GAME * dealer.bets_per_draw().max(1.0) || length > 1e18 {
        return Err(Error::TooLarge(format!(
            "one game would last about {} bets, and a simulation stops at {}; limit the bets to \
             fewer, or solve the game exactly",
            significant(length, 2),
            grouped(MAX_DRAWS_PER_GAME)
        )));
    }
    Ok(length)
}

/// It is infinite if the game may never end.
fn rough_length(model: &Model) -> f64 {
    match model {
        Model::Over(_) => 1.0,
        Model::Walk(walk) => Process::new(walk.clone()).rough_length(),
        Model::Brownian(motion) => Motion::new(motion).rough_length(),
        Model::Process(process, None) => process.rough_length(),
        Model::Process(_, Some(system)) => {
            let (wealth, bet) = (system.start as f64, system.bet as f64);
            // A martingale's mean square stake is about its base stake times its largest.
            let (stake, variance) = match (system.strategy, system.start.min(system.max_bet) as f64)
            {
                (Strategy::Flat, _) => (bet, bet * bet),
                (Strategy::Bold, _) => (system.max_bet as f64, (system.max_bet as f64).powi(2)),
                (Strategy::Martingale, largest) => (bet, bet * largest),
            };
            let above = if system.goal == u64::MAX {
                f64::INFINITY
            } else {
                (system.goal - system.start) as f64
            };
            rough_passage(wealth, above, system.edge().to_f64() * stake, variance).max(2.0)
        }
    }
}
