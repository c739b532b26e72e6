//! What every game has: moves that shrink a pile, and a fate for the last of them.

use serde::Serialize;

use crate::error::Error;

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
/// let (_, values) = Rules::custom(Squares).values(7, &Unobserved)?;
/// assert!(values.eq([0, 1, 0, 1, 2, 0, 1, 0]));
/// # Ok::<(), heptad_nim::Error>(())
/// ```
pub trait Game: Send + Sync {
    /// The two piles that each move leaves of `pile`, with 0 for none. Both must be smaller than
    /// `pile`, and together no larger.
    fn moves(&self, pile: u64) -> Box<dyn Iterator<Item = [u64; 2]> + '_>;
}

/// What making the last move does for the player who makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LastMove {
    /// Normal play.
    Wins,
    /// Misère play.
    Loses,
}

/// Refuses a move that could make a game go on for ever.
pub(crate) fn check_shrinks(pile: u64, [left, right]: [u64; 2]) -> Result<(), Error> {
    let shrinks = left.max(right) < pile && right <= pile - left;
    shrinks.then_some(()).ok_or(Error::EndlessGame(pile))
}
