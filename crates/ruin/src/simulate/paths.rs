//! How wealth spreads out as games go on.

use heptad_common::random;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::Serialize;

use super::checked_length;
use super::player::{Dealer, Player, gains};
use crate::model::Model;
use crate::{Error, Game};

const MOMENTS: u64 = 240;
const SAMPLES: usize = 12;
const MAX_GAMES: u64 = 2000;
const MIN_GAMES: u64 = 40;
/// Each of the two rounds of play takes about a second at most.
const MAX_DRAWS: f64 = 3e8;
/// The paths are followed until this share of the games is over.
const SHARE_ENDED: f64 = 0.95;

/// The wealth of many games at the same moments. A game that is over keeps its last wealth.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Paths {
    /// The moments, as numbers of bets, from 0.
    pub bets: Vec<u64>,
    /// The 5th, 25th, 50th, 75th and 95th percentile of wealth at each moment.
    pub percentiles: Vec<[f64; 5]>,
    /// The mean wealth at each moment.
    pub means: Vec<f64>,
    /// The games that the percentiles are taken from.
    pub games: u64,
    /// The wealth at each moment in a few of those games, each up to its end.
    pub samples: Vec<Vec<f64>>,
}

/// Follows up to 2,000 games until nearly all are over, or for as long as takes about a second.
///
/// # Errors
///
/// The game must suit [`simulate`](crate::simulate()).
pub fn paths(game: &Game, seed: u64) -> Result<Paths, Error> {
    let model = Model::playable(game)?;
    let (dealer, gain) = (Dealer::of(&model), gains(&model, game));
    let draws = checked_length(game, &model, &dealer)? / dealer.bets_per_draw();
    let games = ((MAX_DRAWS / 4.0 / draws) as u64).clamp(MIN_GAMES, MAX_GAMES);
    let affordable = (MAX_DRAWS / games as f64 * dealer.bets_per_draw()).ceil() as u64;
    let limit = game.within.unwrap_or(u64::MAX).min(affordable);
    // These streams are counted from the end, so that no block of a simulation shares one.
    let begin = |index: u64| {
        let generator = Xoshiro256PlusPlus::from_rng(&mut random::stream(seed, u64::MAX - index));
        (dealer.begin(), generator)
    };

    let length = |(mut player, mut generator): (Player, _)| {
        dealer.play(&mut player, limit, &mut generator);
        player.bets
    };
    let mut lengths: Vec<u64> = (0..games).map(begin).map(length).collect();
    lengths.sort_unstable();
    let horizon = lengths[(SHARE_ENDED * games as f64) as usize].max(1);
    // An even gap keeps even-money wealth on one parity, so that the bands do not zigzag.
    let gap = if horizon <= MOMENTS {
        1
    } else {
        horizon.div_ceil(MOMENTS).next_multiple_of(2)
    };
    let mut bets: Vec<u64> = (0..horizon.div_ceil(gap))
        .map(|index| index * gap)
        .collect();
    bets.push(horizon.min(limit));

    let mut players: Vec<_> = (0..games).map(begin).collect();
    let (mut percentiles, mut samples) = (Vec::new(), vec![Vec::new(); SAMPLES]);
    let mut means = Vec::new();
    for &until in &bets {
        let mut wealths = Vec::new();
        for (index, (player, generator)) in players.iter_mut().enumerate() {
            let was_playing = player.ending.is_none();
            dealer.play(player, until, generator);
            wealths.push(game.wealth() as f64 + gain(player));
            if was_playing && index < SAMPLES {
                samples[index].push(wealths[index]);
            }
        }
        means.push(wealths.iter().sum::<f64>() / games as f64);
        wealths.sort_by(f64::total_cmp);
        percentiles.push([5, 25, 50, 75, 95].map(|percent| wealths[wealths.len() * percent / 100]));
    }
    Ok(Paths {
        bets,
        percentiles,
        means,
        games,
        samples,
    })
}
