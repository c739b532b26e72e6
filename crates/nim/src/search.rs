//! Exhaustive search, for where the last move loses and no theorem applies.

use std::collections::HashMap;
use std::rc::Rc;

use crate::rules::check_shrinks;
use crate::{Error, Move, Observer, Rules};

/// Positions remembered or open at once; they take up to about 500 MB.
pub(crate) const MOST_POSITIONS: usize = 1_500_000;
/// One step is one pile of one position that is looked at.
pub(crate) const MOST_STEPS: u64 = 200_000_000;

/// Sorted piles, without those that can no longer be moved in.
type Position = Rc<[u64]>;

/// What is known about positions where the last move loses: whether the player to move wins.
#[derive(Debug, Default)]
pub(crate) struct Search {
    known: HashMap<Box<[u64]>, bool>,
    steps: u64,
}

/// A position whose moves are being tried.
struct Open<'a> {
    position: Position,
    results: Box<dyn Iterator<Item = Result<Vec<u64>, Error>> + 'a>,
}

impl Search {
    /// Every winning move, in a pile of each size.
    pub(crate) fn winning_moves(
        &mut self,
        rules: &Rules,
        piles: &[u64],
        observer: &dyn Observer,
    ) -> Result<Vec<Move>, Error> {
        if self.known.len() > MOST_POSITIONS / 2 {
            self.known.clear();
        }
        self.steps = 0;
        let mut winning = Vec::new();
        for (pile, &size) in distinct(piles) {
            for parts in rules.pile_moves(size) {
                let mut result = after(rules, piles, pile, parts)?;
                result.retain(|&other| rules.can_move(other));
                if !self.mover_wins(rules, result, observer)? {
                    winning.push(Move::leaving(pile, size, parts));
                }
            }
        }
        Ok(winning)
    }

    /// Keeps its own stack, since a game can last longer than the call stack is deep.
    fn mover_wins(
        &mut self,
        rules: &Rules,
        start: Vec<u64>,
        observer: &dyn Observer,
    ) -> Result<bool, Error> {
        let mut stack: Vec<Open<'_>> = Vec::new();
        let mut next = start;
        loop {
            let before = self.steps;
            self.steps += next.len() as u64 + 1;
            if self.steps > MOST_STEPS || self.known.len() + stack.len() > MOST_POSITIONS {
                return Err(Error::SearchTooLarge);
            }
            if before >> 16 != self.steps >> 16 && !observer.proceed(self.steps, MOST_STEPS) {
                return Err(Error::Stopped);
            }
            let mut settled = self
                .known
                .get(&next[..])
                .copied()
                .or(next.is_empty().then_some(true));
            if settled.is_none() {
                // Remembering a pile costs far more than looking at one.
                self.steps += 8 * next.len() as u64;
                stack.push(Open::new(rules, next.into()));
            }
            // A move to a lost position settles its parent as won; running out of moves, as lost.
            next = loop {
                let Some(open) = stack.last_mut() else {
                    return Ok(settled == Some(true));
                };
                let has_won = settled == Some(false);
                if !has_won && let Some(result) = open.results.next() {
                    break result?;
                }
                self.known.insert(open.position[..].into(), has_won);
                stack.pop();
                settled = Some(has_won);
            };
        }
    }
}

impl<'a> Open<'a> {
    fn new(rules: &'a Rules, position: Position) -> Self {
        let (piles, copy) = (position.clone(), position.clone());
        let firsts =
            (0..piles.len()).filter(move |&pile| pile == 0 || copy[pile] != copy[pile - 1]);
        let results = firsts.flat_map(move |pile| {
            let piles = piles.clone();
            rules
                .pile_moves(piles[pile])
                .map(move |parts| after(rules, &piles, pile, parts))
        });
        Self {
            position,
            results: Box::new(results),
        }
    }
}

/// The first pile of each size, with its place.
pub(crate) fn distinct(piles: &[u64]) -> impl Iterator<Item = (usize, &u64)> {
    piles
        .iter()
        .enumerate()
        .filter(|&(pile, size)| !piles[..pile].contains(size))
}

fn after(rules: &Rules, piles: &[u64], pile: usize, parts: [u64; 2]) -> Result<Vec<u64>, Error> {
    check_shrinks(piles[pile], parts)?;
    let mut result = Vec::with_capacity(piles.len() + 1);
    result.extend(piles[..pile].iter().chain(&piles[pile + 1..]));
    result.extend(parts.into_iter().filter(|&part| rules.can_move(part)));
    result.sort_unstable();
    Ok(result)
}
