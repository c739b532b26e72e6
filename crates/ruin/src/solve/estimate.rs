//! A first guess at a bankroll. Any guess leads to the right answer; a good one gets there sooner.

use crate::game::MAX_MONEY;
use crate::model::{Model, Strategy, System, Walk};
use crate::number::Real;
use crate::{Error, Game};

pub(crate) fn rough_bankroll(game: &Game, risk: &Real) -> Result<u64, Error> {
    let top = game.goal.unwrap_or(MAX_MONEY);
    // A model is needed only for its steps, which are the same from any start that can make a bet.
    let floor = game.floor.clone().unwrap_or_default();
    let covered = Real::from(&(game.cover().unwrap_or_default() + &floor)).to_f64() as u64;
    let guess = match (
        Model::playable(&game.starting_at(top.min(covered.saturating_add(1))))?,
        game.within,
    ) {
        _ if game.goal.is_some() && game.within.is_none() => top as f64,
        _ if game.fraction().is_some() => 2.0 * covered as f64,
        (Model::Walk(walk), _) => {
            for_walk(&walk, game.within, -risk.rough_ln()) + Real::from(&floor).to_f64()
        }
        (Model::Process(_, Some(system)), Some(limit)) => {
            for_system(&system, limit as f64, risk) * Real::from(&system.chip).to_f64()
        }
        _ => covered as f64 + 1.0,
    };
    Ok(guess as u64)
}

/// The least of three starts that keep the risk near e^−`rarity`: Lundberg's bound for endless
/// play; the mean loss plus √(1.5 × rarity) standard deviations; and what covers the worst loss on
/// every bet.
fn for_walk(walk: &Walk, within: Option<u64>, rarity: f64) -> f64 {
    let (fall, limit) = (
        walk.longest_fall() as f64,
        within.map_or(f64::INFINITY, |limit| limit as f64),
    );
    if fall == 0.0 {
        return 1.0;
    }
    let by_lundberg = rarity / walk.lundberg_exponent().to_f64();
    let speed = walk.rough_drift().min(0.0).abs();
    let by_spread = speed * limit + (1.5 * rarity * walk.mean_square() * limit).sqrt();
    (by_lundberg.min(by_spread).min(fall * limit) + fall) * walk.unit().to_f64()
}

/// A martingale needs about 2^run bets, less its winnings so far, where run is the longest run of
/// losses that comes with chance `risk`: limit × p × q^run = risk.
fn for_system(system: &System, limit: f64, risk: &Real) -> f64 {
    let (win, bet) = (Real::from(&system.chance).to_f64(), system.bet as f64);
    if system.strategy != Strategy::Martingale || system.goal != u64::MAX {
        return bet;
    }
    let run = ((risk.rough_ln() - libm::log(limit * win)) / libm::log1p(-win))
        .floor()
        .min(limit);
    (libm::exp2(run) * bet - limit * win * bet)
        .min(run * system.max_bet as f64)
        .max(bet)
}
