//! The computer as an opponent.

use heptad_common::Observer;
use heptad_common::random::{Stream, stream};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Serialize;

use crate::error::Error;
use crate::limits::{MAX_CHOICES, MAX_MARBLES, MAX_PILES};
use crate::moves::Move;
use crate::rules::{Kind, Rules};
use crate::solver::Solver;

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
                let unit = game.largest_take().clamp(3, MAX_MARBLES / 8);
                (1, 4 * unit..=8 * unit)
            }
            Kind::Endless(_) => (1, 30..=60),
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

    /// Its move, or `None` if the game is over.
    ///
    /// # Errors
    /// If there are more than a million marbles, and as for [`Solver::solve`].
    pub fn choose(
        &mut self,
        skill: Skill,
        solver: &mut Solver,
        piles: &[u64],
        observer: &dyn Observer,
    ) -> Result<Option<Move>, Error> {
        solver.rules().check_marbles(piles)?;
        if skill == Skill::Smart
            && let Some(&winning) = solver.winning_moves(piles, observer)?.choose(&mut self.0)
        {
            return Ok(Some(winning));
        }
        // Counted in 64 bits, since a million marbles can have billions of moves.
        let numbered = || (0_u64..).zip(solver.rules().moves(piles));
        let last = numbered().last().map_or(0, |(place, _)| place);
        let chosen = self.0.random_range(0..last + 1);
        Ok(numbered().find_map(|(place, action)| (place == chosen).then_some(action)))
    }
}

impl Rules {
    /// Checks that a game from these piles stays within the limits on size, whatever is played.
    /// The splits of a [`Game`](crate::Game) of your own are not foreseen.
    ///
    /// # Errors
    /// If there are too many marbles or legal moves, or there can come to be too many piles.
    pub fn check_playable(&self, piles: &[u64]) -> Result<(), Error> {
        self.check_marbles(piles)?;
        if let Kind::TakeBreak(game) = &self.0 {
            let splits: u64 = piles.iter().map(|&pile| game.max_splits(pile)).sum();
            let count = piles.len() as u64 + splits;
            if count > MAX_PILES as u64 {
                return Err(Error::TooManySplits(count));
            }
        }
        match self.moves(piles).nth(MAX_CHOICES) {
            Some(_) => Err(Error::TooManyMoves(MAX_CHOICES)),
            None => Ok(()),
        }
    }

    fn check_marbles(&self, piles: &[u64]) -> Result<(), Error> {
        self.check_piles(piles)?;
        match piles.iter().copied().fold(0, u64::saturating_add) {
            ..=MAX_MARBLES => Ok(()),
            _ => Err(Error::TooManyMarbles(MAX_MARBLES)),
        }
    }
}
