//! Who wins a position, and with which moves.

use std::collections::BTreeMap;

use heptad_common::json;
use serde::Serialize;

use crate::rules::Kind;
use crate::search::{Search, distinct};
use crate::values::{USUAL, Values};
use crate::{Error, LastMove, Move, Observer, Rules, explain, wythoff};

/// A huge pile of a game with splits can have billions of winning moves.
const MOST_LISTED: usize = 10_000;

/// Who wins with best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    /// The player to move.
    First,
    /// The other.
    Second,
}

/// A solved position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins with best play.
    pub winner: Winner,
    /// One for each distinct winning result, in the order of the results.
    pub moves: Vec<WinningMove>,
    /// False if the list was cut, which happens after 10,000 moves.
    pub all_moves_listed: bool,
    /// Why, in words.
    pub explanation: String,
}

/// A move that wins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WinningMove {
    /// The piles that it leaves, sorted and without the empty ones.
    #[serde(serialize_with = "json::list_as_text")]
    pub result: Vec<u64>,
    /// How to get there.
    #[serde(serialize_with = "json::as_text")]
    pub action: Move,
}

/// How a game's positions are solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// The exclusive or of the piles' values, by the theorem of Sprague and Grundy.
    NimSum,
    /// The same, except that with no value above 1 the other parity wins.
    ///
    /// This is Bouton's rule for Nim. Its proof needs only that no move splits a pile, and that a
    /// pile of value 0 with any move has one to value 1. Ferguson showed that for subtraction games.
    /// In `half`, the piles of value 0 are 3 × 2^k − 1, which reach 2^(k+1) − 1.
    TurnedNimSum,
    GoldenPairs,
    Search,
}

/// Solves positions of one game, and remembers its work from one to the next.
#[derive(Debug)]
pub struct Solver {
    pub(crate) values: Values,
    pub(crate) last_move: LastMove,
    pub(crate) method: Method,
    search: Search,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(rules: Rules, last_move: LastMove) -> Self {
        let method = match (&rules.0, last_move) {
            (Kind::Wythoff, _) => Method::GoldenPairs,
            (_, LastMove::Wins) => Method::NimSum,
            (Kind::Half | Kind::Nim, _) => Method::TurnedNimSum,
            (Kind::TakeBreak(game), _) if game.is_subtraction() => Method::TurnedNimSum,
            _ => Method::Search,
        };
        Self {
            values: Values::new(rules),
            last_move,
            method,
            search: Search::default(),
        }
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> &Rules {
        &self.values.rules
    }

    /// What the last move does.
    pub fn last_move(&self) -> LastMove {
        self.last_move
    }

    /// Solves a position exactly, or says that it is past the budget.
    pub fn solve(&mut self, piles: &[u64], observer: &dyn Observer) -> Result<Solution, Error> {
        let winning = self.winning_moves(piles, observer)?;
        let mut by_result = BTreeMap::new();
        for &action in winning.iter().take(MOST_LISTED) {
            by_result.entry(action.result(piles)).or_insert(action);
        }
        let is_over = self.rules().moves(piles).next().is_none();
        let first_wins = !winning.is_empty() || (is_over && self.last_move == LastMove::Loses);
        Ok(Solution {
            winner: if first_wins {
                Winner::First
            } else {
                Winner::Second
            },
            moves: by_result
                .into_iter()
                .map(|(result, action)| WinningMove { result, action })
                .collect(),
            all_moves_listed: winning.len() <= MOST_LISTED,
            explanation: explain::explain(self, piles, first_wins, is_over),
        })
    }

    /// At least one more than are listed, if there are so many.
    pub(crate) fn winning_moves(
        &mut self,
        piles: &[u64],
        observer: &dyn Observer,
    ) -> Result<Vec<Move>, Error> {
        self.rules().check_piles(piles)?;
        let size = |pile: usize| piles.get(pile).copied().unwrap_or(0);
        match self.method {
            Method::GoldenPairs => {
                return Ok(wythoff::winning_moves([size(0), size(1)], self.last_move));
            }
            Method::Search => {
                return self
                    .search
                    .winning_moves(&self.values.rules, piles, observer);
            }
            Method::NimSum | Method::TurnedNimSum => {}
        }
        self.values
            .reach(piles.iter().copied().max().unwrap_or(0), USUAL, observer)?;
        let values = &self.values;
        let sum = piles.iter().fold(0, |sum, &size| sum ^ values.of(size));
        let above_one = piles.iter().filter(|&&size| values.of(size) > 1).count();
        let winning = distinct(piles).flat_map(|(pile, &size)| {
            let own = values.of(size);
            let is_turned =
                self.method == Method::TurnedNimSum && above_one == usize::from(own > 1);
            let wanted = sum ^ own ^ u64::from(is_turned);
            values
                .moves_to(size, wanted)
                .map(move |parts| Move::leaving(pile, size, parts))
        });
        Ok(winning.take(MOST_LISTED + 1).collect())
    }
}
