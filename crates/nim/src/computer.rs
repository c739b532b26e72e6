//! The computer as an opponent.

use heptad_common::random::{Stream, stream};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Serialize;

use crate::rules::Kind;
use crate::{Error, Move, Observer, Rules, Solver};

/// A random move is picked by counting all of them.
const MOST_MARBLES: u64 = 1_000_000;

/// How well the computer plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Skill {
    /// A winning move if there is one, and otherwise any.
    Smart,
    /// Any legal move, each as likely as the others.
    Stupid,
}

/// Makes all the random choices of a game, so that its seed replays it.
#[derive(Debug)]
pub struct Computer(pub(crate) Stream);

impl Computer {
    /// A computer that draws from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(stream(seed, 0))
    }

    /// Random piles that make a short game of these rules: for `half`, one of 10 to 100.
    pub fn deal(&mut self, rules: &Rules) -> Vec<u64> {
        let (count, sizes) = match &rules.0 {
            Kind::Half => (1, 10..=100),
            Kind::Nim => (3, 3..=12),
            Kind::Wythoff => (2, 5..=25),
            Kind::TakeBreak(game) if game.breaking_takes().next().is_none() => {
                let unit = game.largest_take().clamp(3, MOST_MARBLES / 8);
                (1, 4 * unit..=8 * unit)
            }
            Kind::TakeBreak(_) | Kind::Custom(_) => (1, 10..=20),
        };
        (0..count)
            .map(|_| self.0.random_range(sizes.clone()))
            .collect()
    }

    /// Tosses a coin, as for who moves first.
    pub fn toss(&mut self) -> bool {
        self.0.random()
    }

    /// Its move, or `None` if the game is over. A game can have up to a million marbles.
    pub fn choose(
        &mut self,
        skill: Skill,
        solver: &mut Solver,
        piles: &[u64],
        observer: &dyn Observer,
    ) -> Result<Option<Move>, Error> {
        solver.rules().check_piles(piles)?;
        if piles
            .iter()
            .fold(0, |sum: u64, &size| sum.saturating_add(size))
            > MOST_MARBLES
        {
            return Err(Error::TooManyMarbles(MOST_MARBLES));
        }
        if skill == Skill::Smart
            && let Some(&winning) = solver.winning_moves(piles, observer)?.choose(&mut self.0)
        {
            return Ok(Some(winning));
        }
        let count = solver.rules().moves(piles).count() as u64;
        let chosen = self.0.random_range(0..count.max(1));
        Ok(solver.rules().moves(piles).nth(chosen as usize))
    }
}
