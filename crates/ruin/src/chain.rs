//! Absorbing Markov chains, solved by eliminating their states in order.
//!
//! To eliminate a state, drop its chance of coming back to itself and scale up the rest. Dividing by
//! the sum of the rest, rather than by 1 minus the part dropped, means that nothing is ever
//! subtracted (the idea of Grassmann, Taksar and Heyman). So even the least chance keeps its digits.
//!
//! An eliminated state's row goes stale when a state that it names is eliminated in turn. It is
//! brought up to date only when it is needed, which is path compression with weights.

use smallvec::SmallVec;

use crate::number::{self, PRIME_COUNT, Real, Residue, Scalar, Wide};

/// The work allowed in all for finding fractions: about half a second.
const MOST_EXACT_WORK: u64 = 50_000_000;
/// A reciprocal modulo a prime costs about as much as this many products.
const RECIPROCAL_WORK: u64 = 20;
const NO_SLOT: u32 = u32::MAX;

/// Where play goes from one state, and what it spends on the way.
#[derive(Debug, Clone)]
pub(crate) struct Row<S> {
    /// States and their chances, which sum to 1.
    pub(crate) next: SmallVec<[(u32, S); 2]>,
    pub(crate) bets: S,
    pub(crate) staked: S,
}

impl<S: Scalar> Row<S> {
    pub(crate) fn empty() -> Self {
        Self {
            next: SmallVec::new(),
            bets: S::ZERO,
            staked: S::ZERO,
        }
    }

    fn earliest(&self) -> u32 {
        self.next.first().map_or(u32::MAX, |&(state, _)| state)
    }

    /// The totals of a row that names only exits, of which those from `first_win` on are wins.
    pub(crate) fn totals(&self, first_win: u32) -> Totals<S> {
        let chance = |wins: bool| {
            let exits = self
                .next
                .iter()
                .filter(|(exit, _)| (*exit >= first_win) == wins);
            exits.fold(S::ZERO, |sum, &(_, chance)| sum + chance)
        };
        [chance(true), chance(false), self.bets, self.staked]
    }
}

/// The chance of a win, the chance of ruin, the mean bets and the mean total staked.
pub(crate) type Totals<S> = [S; 4];

/// Counts products, and says when there have been too many.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Work {
    done: u64,
    limit: u64,
}

impl Work {
    pub(crate) fn up_to(limit: u64) -> Self {
        Self { done: 0, limit }
    }

    pub(crate) fn spend(&mut self, amount: u64) -> Option<()> {
        self.done += amount;
        (self.done <= self.limit).then_some(())
    }
}

/// An elimination under way. Its methods give `None` once the work runs out.
pub(crate) struct Elimination<'a, S> {
    /// The states eliminated so far. Each row names only later states, the earliest first.
    rows: Vec<Row<S>>,
    /// The earliest state that each row names, which tells at a glance whether it is stale.
    earliest: Vec<u32>,
    draft: Draft<S>,
    /// Stale rows, and whether the rows that they name have been dealt with.
    stack: Vec<(u32, bool)>,
    work: &'a mut Work,
}

impl<'a, S: Scalar> Elimination<'a, S> {
    /// For a chain of `size` states, of which the last are exits and are never eliminated.
    pub(crate) fn new(size: usize, work: &'a mut Work) -> Self {
        Self {
            rows: Vec::with_capacity(size),
            earliest: Vec::with_capacity(size),
            draft: Draft {
                next: Vec::new(),
                slots: vec![NO_SLOT; size],
            },
            stack: Vec::new(),
            work,
        }
    }

    /// Eliminates the next state, whose moves these are.
    pub(crate) fn push(&mut self, row: &Row<S>) -> Option<()> {
        let state = self.rows.len() as u32;
        for &(next, _) in row.next.iter().filter(|(next, _)| *next < state) {
            self.resolve(next)?;
        }
        let mut row = self.draft.substitute(row, &self.rows, self.work)?;
        if row.next.first().is_some_and(|&(next, _)| next == state) {
            let leaving = row.next[1..]
                .iter()
                .fold(S::ZERO, |sum, &(_, chance)| sum + chance);
            let visits = leaving.reciprocal();
            row = Row {
                next: row.next[1..]
                    .iter()
                    .map(|&(next, chance)| (next, chance * visits))
                    .collect(),
                bets: row.bets * visits,
                staked: row.staked * visits,
            };
            self.work.spend(RECIPROCAL_WORK)?;
        }
        self.earliest.push(row.earliest());
        self.rows.push(row);
        Some(())
    }

    /// The row of an eliminated state, in terms of states that are not eliminated.
    pub(crate) fn resolve(&mut self, state: u32) -> Option<&Row<S>> {
        let Self {
            rows,
            earliest,
            stack,
            draft,
            work,
        } = self;
        let eliminated = rows.len() as u32;
        stack.push((state, false));
        while let Some((top, is_ready)) = stack.pop() {
            let top = top as usize;
            if is_ready {
                rows[top] = draft.substitute(&rows[top], rows, work)?;
                earliest[top] = rows[top].earliest();
            } else if earliest[top] < eliminated {
                stack.push((top as u32, true));
                let named = rows[top]
                    .next
                    .iter()
                    .take_while(|&&(next, _)| next < eliminated);
                stack.extend(named.map(|&(next, _)| (next, false)));
            }
        }
        Some(&rows[state as usize])
    }
}

/// A row being put together.
struct Draft<S> {
    next: Vec<(u32, S)>,
    /// Where in `next` each state is.
    slots: Vec<u32>,
}

impl<S: Scalar> Draft<S> {
    /// The row with each eliminated state replaced by its own row, which must be fresh.
    fn substitute(&mut self, row: &Row<S>, rows: &[Row<S>], work: &mut Work) -> Option<Row<S>> {
        let (mut bets, mut staked, mut products) = (row.bets, row.staked, row.next.len());
        for &(state, chance) in row.next.iter().rev() {
            let Some(onward) = rows.get(state as usize) else {
                self.add(state, chance);
                continue;
            };
            for &(next, then) in &onward.next {
                self.add(next, chance * then);
            }
            bets = bets + chance * onward.bets;
            staked = staked + chance * onward.staked;
            products += onward.next.len() + 2;
        }
        for &(state, _) in &self.next {
            self.slots[state as usize] = NO_SLOT;
        }
        self.next.sort_by_key(|&(state, _)| state);
        let next = SmallVec::from_slice(&self.next);
        self.next.clear();
        work.spend(products as u64)?;
        Some(Row { next, bets, staked })
    }

    #[inline(always)]
    fn add(&mut self, state: u32, chance: S) {
        let slot = &mut self.slots[state as usize];
        if let Some((_, sum)) = self.next.get_mut(*slot as usize) {
            *sum = *sum + chance;
        } else {
            *slot = self.next.len() as u32;
            self.next.push((state, chance));
        }
    }
}

/// A game that can be solved in any arithmetic.
pub(crate) trait Chain {
    /// `None` if the work runs out, or if `lift` cannot take one of the game's numbers.
    fn totals<S: Scalar>(
        &self,
        lift: impl Fn(&Real) -> Option<S>,
        work: &mut Work,
    ) -> Option<Totals<S>>;
}

/// Whether to look for fractions, which costs a hundred times as much as the digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Digits,
    Fractions,
}

/// Solves a chain, unless that takes more than `most_work`.
pub(crate) fn solve(chain: &impl Chain, wanted: Wanted, most_work: u64) -> Option<Totals<Real>> {
    let mut work = Work::up_to(most_work);
    let mut totals = chain
        .totals(|value| Some(Wide::from(value)), &mut work)?
        .map(Real::from);
    if wanted == Wanted::Fractions && work.done <= MOST_EXACT_WORK / PRIME_COUNT as u64 {
        let fractions = number::fractions(|prime| {
            let lift = |value: &Real| Some(Residue::new(value.fraction()?, prime));
            chain.totals(lift, &mut Work::up_to(most_work))
        });
        for (total, fraction) in totals.iter_mut().zip(fractions) {
            if let Some(fraction) = fraction {
                *total = Real::Fraction(fraction);
            }
        }
    }
    Some(totals)
}
