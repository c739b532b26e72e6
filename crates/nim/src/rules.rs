//! The games, and their names.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use heptad_common::text::quoted;
use serde::Serialize;

use crate::take_break::TakeBreak;
use crate::{Error, half};

/// A game in which each move changes one pile.
///
/// ```
/// use heptad_nim::{Game, Rules, Unobserved};
///
/// /// Take a square number of marbles.
/// struct Squares;
///
/// impl Game for Squares {
///     fn moves(&self, pile: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_> {
///         Box::new((1..=pile.isqrt()).map(move |root| [pile - root * root, 0]))
///     }
/// }
///
/// let values: Vec<u64> = Rules::custom(Squares).values(7, &Unobserved)?.collect();
/// assert_eq!(values, [0, 1, 0, 1, 2, 0, 1, 0]);
/// # Ok::<(), heptad_nim::Error>(())
/// ```
pub trait Game: Send + Sync {
    /// The two piles that each move leaves of `pile`, with 0 for none. Both must be smaller than
    /// `pile`, and together no larger.
    fn moves(&self, pile: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_>;
}

/// What making the last move does for the player who makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LastMove {
    /// Normal play.
    Wins,
    /// Misère play.
    Loses,
}

/// Which moves are legal.
///
/// It parses from `half`, `nim`, `subtract:1,3,4`, `octal:0.77`, `kayles`, `dawson`, `grundy` or
/// `wythoff`, and displays as what a player may do.
#[derive(Clone)]
pub struct Rules(pub(crate) Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    Half,
    Nim,
    TakeBreak(TakeBreak),
    Wythoff,
    Custom(Arc<dyn Game>),
}

impl Rules {
    /// The rules of your own game.
    pub fn custom(game: impl Game + 'static) -> Self {
        Self(Kind::Custom(Arc::new(game)))
    }

    /// How the game is usually played: the last move loses in `half`, and wins in all others.
    pub fn usual_last_move(&self) -> LastMove {
        match self.0 {
            Kind::Half => LastMove::Loses,
            _ => LastMove::Wins,
        }
    }

    pub(crate) fn can_move(&self, pile: u64) -> bool {
        pile > 0 && self.pile_moves(pile).next().is_some()
    }

    /// The moves that change only this pile, as in [`Game::moves`].
    pub(crate) fn pile_moves(&self, pile: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_> {
        match &self.0 {
            Kind::Half => Box::new(half::leavings(pile).rev().map(|left| [left, 0])),
            Kind::Nim | Kind::Wythoff => Box::new((0..pile).rev().map(|left| [left, 0])),
            Kind::TakeBreak(game) => game.moves(pile),
            Kind::Custom(game) => game.moves(pile),
        }
    }
}

/// Refuses a move that could make a game go on for ever.
pub(crate) fn check_shrinks(pile: u64, [left, right]: [u64; 2]) -> Result<(), Error> {
    let shrinks = left.max(right) < pile && right <= pile - left;
    shrinks.then_some(()).ok_or(Error::EndlessGame(pile))
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lowered = text.to_ascii_lowercase();
        let (name, detail) = lowered.split_once(':').unwrap_or((&lowered, ""));
        Ok(Self(match (name.trim(), detail.trim()) {
            ("half", "") => Kind::Half,
            ("nim", "") => Kind::Nim,
            ("wythoff", "") => Kind::Wythoff,
            ("grundy", "") => Kind::TakeBreak(TakeBreak::grundys_game()),
            ("kayles", "") => Kind::TakeBreak(TakeBreak::octal("0.77")?),
            ("dawson", "") => Kind::TakeBreak(TakeBreak::octal("0.137")?),
            ("octal", code) => Kind::TakeBreak(TakeBreak::octal(code)?),
            ("subtract", set) => Kind::TakeBreak(TakeBreak::subtraction(set)?),
            _ => return Err(Error::UnknownRules(text.to_owned())),
        }))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match &self.0 {
            Kind::Half => "take at least one marble and at most half of a pile, or its last marble",
            Kind::Nim => "take any number of marbles from one pile",
            Kind::Wythoff => {
                "take any number of marbles from one pile, or the same number from both"
            }
            Kind::Custom(_) => "change one pile as the game allows",
            Kind::TakeBreak(game) => return game.fmt(formatter),
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rules({})", quoted(&self.to_string()))
    }
}
