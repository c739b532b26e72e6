//! Who wins a position, and with which moves.

use std::collections::BTreeMap;

use heptad_common::{Observer, Unobserved};

use crate::error::Error;
use crate::explain::{explain, notes, verdict};
use crate::game::LastMove;
use crate::games::{kayles, wythoff};
use crate::limits::MAX_LISTED;
use crate::method::Method;
use crate::moves::{Move, distinct};
use crate::rules::Rules;
use crate::search::Search;
use crate::solution::{Choices, LegalMove, Solution, Winner, WinningMove};
use crate::values::{USUAL, Values};

/// Solves positions of one game, and remembers its work from one to the next.
#[derive(Debug)]
pub struct Solver {
    values: Values,
    last_move: LastMove,
    method: Method,
    search: Search,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(rules: Rules, last_move: LastMove) -> Self {
        Self {
            method: Method::choose(&rules, last_move),
            values: Values::new(rules),
            last_move,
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

    /// Solves a position exactly.
    ///
    /// # Errors
    /// If the position has too many piles or is past the limit on work, if a [`Game`](crate::Game)
    /// could go on for ever, or if the observer stops it.
    pub fn solve(&mut self, piles: &[u64], observer: &dyn Observer) -> Result<Solution, Error> {
        let winning = self.winning_moves(piles, observer)?;
        let mut by_result = BTreeMap::new();
        for &action in winning.iter().take(MAX_LISTED) {
            by_result.entry(action.result(piles)).or_insert(action);
        }
        let is_over = self.rules().moves(piles).next().is_none();
        let first_wins = !winning.is_empty() || (is_over && self.last_move == LastMove::Loses);
        let has_values = matches!(self.method, Method::NimSum | Method::MisereNim);
        let all_moves_listed = winning.len() <= MAX_LISTED;
        Ok(Solution {
            summary: verdict(self.rules(), self.last_move, piles, first_wins),
            notes: notes(self.rules(), piles, all_moves_listed),
            piles: piles.to_vec(),
            winner: if first_wins {
                Winner::First
            } else {
                Winner::Second
            },
            moves: by_result
                .into_iter()
                .map(|(result, action)| WinningMove { result, action })
                .collect(),
            all_moves_listed,
            explanation: explain(&self.values, self.last_move, piles, first_wins),
            values: has_values.then(|| piles.iter().map(|&pile| self.values.of(pile)).collect()),
            nim_sum: has_values.then(|| self.values.nim_sum(piles)),
        })
    }

    /// [`solve`](Self::solve) without an observer.
    ///
    /// # Errors
    /// As there.
    pub fn solution(&mut self, piles: &[u64]) -> Result<Solution, Error> {
        self.solve(piles, &Unobserved)
    }

    /// Every legal move with its outcome: all that a board needs for one turn.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if there are more than 10,000 legal moves.
    pub fn choices(&mut self, piles: &[u64], observer: &dyn Observer) -> Result<Choices, Error> {
        self.rules().check_piles(piles)?;
        if self.rules().moves(piles).nth(MAX_LISTED).is_some() {
            return Err(Error::TooManyMoves(MAX_LISTED));
        }
        let solution = self.solve(piles, observer)?;
        let legal = self.rules().moves(piles).map(|action| {
            let result = action.result(piles);
            let found = (solution.moves).binary_search_by(|other| other.result.cmp(&result));
            LegalMove::new(action, piles, found.is_ok())
        });
        let legal_moves = Vec::from_iter(legal);
        let winning = legal_moves.iter().find(|legal| legal.wins);
        let least = || (legal_moves.iter()).min_by_key(|legal| legal.action.marbles_taken());
        Ok(Choices {
            solution,
            rules: self.rules().to_string(),
            last_move: self.last_move,
            best_move: winning.or_else(least).cloned(),
            legal_moves,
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
            Method::Wythoff => Ok(wythoff::winning_moves([size(0), size(1)], self.last_move)),
            Method::Search => self
                .search
                .winning_moves(&self.values.rules, piles, observer),
            Method::NimSum | Method::MisereNim | Method::MisereKayles => {
                let largest = piles.iter().copied().max().unwrap_or(0);
                self.values.reach(largest, USUAL, observer)?;
                Ok(self.moves_by_values(piles).take(MAX_LISTED + 1).collect())
            }
        }
    }

    /// The winning moves in a pile of each size, once the values are known.
    fn moves_by_values<'a>(&'a self, piles: &'a [u64]) -> impl Iterator<Item = Move> + 'a {
        let values = &self.values;
        let sum = values.nim_sum(piles);
        let above_one = piles.iter().filter(|&&size| values.of(size) > 1).count();
        distinct(piles).flat_map(move |(pile, &size)| {
            let own = values.of(size);
            let action = move |parts| Move::leaving(pile, size, parts);
            let leavings = match self.method {
                Method::MisereKayles if size <= kayles::MAX_PILE_NEAR_EXCEPTIONS => {
                    Box::new(self.rules().pile_moves(size).filter(move |&parts| {
                        let after = action(parts).apply(piles).unwrap_or_default();
                        (values.nim_sum(&after) == 0) != kayles::is_exception(&after)
                    }))
                }
                Method::MisereNim if above_one == usize::from(own > 1) => {
                    values.moves_to(size, sum ^ own ^ 1)
                }
                _ => values.moves_to(size, sum ^ own),
            };
            leavings.map(action)
        })
    }
}
