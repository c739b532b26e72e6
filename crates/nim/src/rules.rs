//! The games, and their names.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use heptad_common::text::{printable, quoted};

use crate::error::Error;
use crate::game::{Game, LastMove};
use crate::games::amounts::Endless;
use crate::games::half;
use crate::games::take_break::TakeBreak;
use crate::limits::MAX_PILES;
use crate::moves::Move;

/// Which moves are legal.
///
/// It parses from `half`, `nim`, `subtract:1,3,4`, `subtract:2-4,9`, `subtract:squares`,
/// `subtract:primes`, `subtract:powers-of-2`, `octal:0.77`, `kayles`, `dawson`, `grundy` or `wythoff`, and
/// displays as what a player may do.
#[derive(Clone)]
pub struct Rules(pub(crate) Kind, Option<Arc<str>>);

#[derive(Clone)]
pub(crate) enum Kind {
    Half,
    Nim,
    TakeBreak(TakeBreak),
    Endless(Endless),
    Wythoff,
    Custom(Arc<dyn Game>),
}

impl Rules {
    /// The rules of your own game.
    pub fn custom(game: impl Game + 'static) -> Self {
        Self(Kind::Custom(Arc::new(game)), Some("a custom game".into()))
    }

    /// The name that the rules were chosen by, or `None` if they are only the default.
    pub(crate) fn chosen_name(&self) -> Option<&str> {
        self.1.as_deref()
    }

    /// Their name in a sentence.
    pub(crate) fn name(&self) -> String {
        const LONGEST: usize = 60;
        let name = self.chosen_name().unwrap_or("half");
        match name.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}…", &name[..cut]),
            None => name.to_owned(),
        }
    }

    /// How the game is usually played: the last move loses in `half`, and wins in all others.
    pub fn usual_last_move(&self) -> LastMove {
        match self.0 {
            Kind::Half => LastMove::Loses,
            _ => LastMove::Wins,
        }
    }

    /// Every legal move, pile by pile. Of two splits that mirror each other, only one is given.
    pub fn moves<'a>(&'a self, piles: &'a [u64]) -> impl Iterator<Item = Move> + 'a {
        let from_one = piles.iter().enumerate().flat_map(|(pile, &size)| {
            self.pile_moves(size)
                .map(move |parts| Move::leaving(pile, size, parts))
        });
        let most_from_both = match (&self.0, piles) {
            (Kind::Wythoff, &[first, second]) => first.min(second),
            _ => 0,
        };
        from_one.chain((1..=most_from_both).map(|count| Move::TakeFromBoth { count }))
    }

    /// Whether a move is legal. It takes time in proportion to the number of legal moves.
    pub fn allows(&self, piles: &[u64], proposed: Move) -> bool {
        let mirrored = match (proposed, proposed.apply(piles)) {
            (_, None) => return false,
            (Move::Split { pile, count, .. }, Some(after)) => Move::Split {
                pile,
                count,
                first: after[pile + 1],
            },
            _ => proposed,
        };
        self.moves(piles)
            .any(|legal| legal == proposed || legal == mirrored)
    }

    pub(crate) fn check_piles(&self, piles: &[u64]) -> Result<(), Error> {
        match piles.len() {
            count @ 3.. if matches!(self.0, Kind::Wythoff) => Err(Error::NotTwoPiles(count)),
            ..=MAX_PILES => Ok(()),
            _ => Err(Error::TooManyPiles(MAX_PILES)),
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
            Kind::Endless(set) => Box::new(set.up_to(pile).map(move |amount| [pile - amount, 0])),
            Kind::Custom(game) => game.moves(pile),
        }
    }
}

/// The classic game, `half`.
impl Default for Rules {
    fn default() -> Self {
        Self(Kind::Half, None)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lowered = text.to_ascii_lowercase();
        let (name, detail) = lowered.split_once(':').unwrap_or((&lowered, ""));
        let (family, detail) = match (name.trim(), detail.trim()) {
            (code, "") if code.starts_with("0.") || code.starts_with("4.") => ("octal", code),
            ("subtraction", set) | (set @ ("squares" | "primes"), "") => ("subtract", set),
            usual => usual,
        };
        let kind = match (family, detail) {
            ("half", "") => Kind::Half,
            ("nim", "") => Kind::Nim,
            ("wythoff", "") => Kind::Wythoff,
            ("grundy", "") => Kind::TakeBreak(TakeBreak::grundys_game()),
            ("kayles", "") => Kind::TakeBreak(TakeBreak::octal("0.77")?),
            ("dawson", "") => Kind::TakeBreak(TakeBreak::octal("0.137")?),
            ("octal", code) => Kind::TakeBreak(TakeBreak::octal(code)?),
            ("subtract", set) => match Endless::named(set) {
                Some(set) => Kind::Endless(set),
                None => Kind::TakeBreak(TakeBreak::subtraction(set)?),
            },
            _ => return Err(Error::UnknownRules(text.to_owned())),
        };
        let name = printable(format!("{family}:{detail}").trim_end_matches(':'));
        Ok(Self(kind, Some(name.into())))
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
            Kind::Endless(set) => return set.fmt(formatter),
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rules({})", quoted(&self.to_string()))
    }
}
