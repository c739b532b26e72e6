//! A checked game, reduced to one of the three things that can be solved and played.

mod fraction;
mod process;
mod rules;
mod scale;
mod system;
mod systems;
mod walk;

use num_rational::BigRational;
use num_traits::Zero;

pub(crate) use process::{Ending, Process, Rule, State, Turn};
pub(crate) use scale::Scale;
pub(crate) use system::{Strategy, System};
pub(crate) use systems::{rough_fall, rough_passage};
pub(crate) use walk::{NEVER, Walk};

use crate::brownian::Brownian;
use crate::game::{Outcome, Rounding, whole};
use crate::{Error, Game, Wager};
use rules::Builder;

/// A game without its limit on bets.
#[expect(
    clippy::large_enum_variant,
    reason = "there is one model for each question"
)]
pub(crate) enum Model {
    /// No bet is made.
    Over(Ending),
    /// One bet over and over, between fixed barriers.
    Walk(Walk),
    /// A game with state. If it is no more than an even-money system, that is given too.
    Process(Process, Option<System>),
    Brownian(Box<Brownian>),
}

impl Model {
    /// The true game.
    pub(crate) fn of(game: &Game) -> Result<Self, Error> {
        game.check()?;
        let game = game.in_even_money();
        let outcome = |(gain, chance): (BigRational, _)| Outcome {
            sign: gain.cmp(&BigRational::zero()),
            gain,
            chance,
        };
        let outcomes = Vec::from_iter(game.wager.outcomes().into_iter().map(outcome));
        Self::new(&game, &outcomes, false)
    }

    /// The true game, for playing or for a first guess. A gain with all the digits of a float has a
    /// step too fine to count a wealth in, so it is shared between two billionths of the stake.
    pub(crate) fn playable(game: &Game) -> Result<Self, Error> {
        match Self::of(game) {
            Err(refusal @ Error::TooLarge(_)) if game.table_to_round().is_some() => {
                game.check()?;
                let step = game.base_bet() / whole(1_000_000_000);
                Self::rounded(game, &Rounding::new(game, &step, false), false).or(Err(refusal))
            }
            model => model,
        }
    }

    /// A checked game on a rounded table. If it `is_nudged`, each line that ends the game is moved
    /// past the nearest multiple of the step, to see how much that multiple matters.
    pub(crate) fn rounded(game: &Game, table: &Rounding, is_nudged: bool) -> Result<Self, Error> {
        Self::new(game, &table.outcomes, is_nudged)
    }

    fn new(game: &Game, outcomes: &[Outcome], is_nudged: bool) -> Result<Self, Error> {
        if game.goal.is_some_and(|goal| game.wealth() >= goal) {
            return Ok(Self::Over(Ending::Won));
        }
        let is_broke = |start: BigRational| start <= game.floor.clone().unwrap_or_default();
        if game.start.map(whole).is_some_and(is_broke) {
            return Ok(Self::Over(Ending::Ruined));
        }
        match &game.wager {
            Wager::Rate(rate) => Ok(Self::Brownian(Brownian::of(game, rate).into())),
            _ => Builder::new(game, outcomes, is_nudged)?.model(),
        }
    }

    /// The bet, if the game is one of single bets.
    pub(crate) fn walk(&self) -> Option<&Walk> {
        match self {
            Self::Walk(walk) | Self::Process(Process { walk, .. }, _) => Some(walk),
            Self::Over(_) | Self::Brownian(_) => None,
        }
    }
}
