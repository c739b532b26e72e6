//! Absorbing Markov chains, solved by eliminating their states in order.
//!
//! To eliminate a state, drop its chance of coming back to itself and scale up the rest. Dividing by
//! the sum of the rest, rather than by 1 minus the part dropped, means that nothing is ever
//! subtracted (the idea of Grassmann, Taksar and Heyman). So even the least chance keeps its digits.
//!
//! An eliminated state's row goes stale when a state that it names is eliminated in turn. It is
//! brought up to date only when it is needed, which is path compression with weights.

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
    pub(crate) next: Vec<(u32, S)>,
    pub(crate) bets: S,
    pub(crate) staked: S,
}

impl<S: Scalar> Row<S> {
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

    fn spend(&mut self, amount: u64) -> Option<()> {
        self.done += amount;
        (self.done <= self.limit).then_some(())
    }
}

/// An elimination under way. Its methods give `None` once the work runs out.
pub(crate) struct Elimination<'a, S> {
    /// The states eliminated so far. Each row names only later states, the earliest first.
    rows: Vec<Row<S>>,
    /// The row being put together, and the place in it of each state.
    draft: Row<S>,
    slots: Vec<u32>,
    stack: Vec<u32>,
    work: &'a mut Work,
}

impl<'a, S: Scalar> Elimination<'a, S> {
    /// For a chain of `size` states, of which the last are exits and are never eliminated.
    pub(crate) fn new(size: usize, work: &'a mut Work) -> Self {
        Self {
            rows: Vec::with_capacity(size),
            draft: Row {
                next: Vec::new(),
                bets: S::ZERO,
                staked: S::ZERO,
            },
            slots: vec![NO_SLOT; size],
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
        self.substitute(row)?;
        let draft = &mut self.draft;
        if draft.next.first().is_some_and(|&(next, _)| next == state) {
            draft.next.remove(0);
            let leaving = draft
                .next
                .iter()
                .fold(S::ZERO, |sum, &(_, chance)| sum + chance);
            let visits = leaving.reciprocal();
            draft
                .next
                .iter_mut()
                .for_each(|(_, chance)| *chance = *chance * visits);
            (draft.bets, draft.staked) = (draft.bets * visits, draft.staked * visits);
            self.work.spend(RECIPROCAL_WORK)?;
        }
        self.rows.push(draft.clone());
        Some(())
    }

    /// The row of an eliminated state, in terms of states that are not eliminated.
    pub(crate) fn resolve(&mut self, state: u32) -> Option<&Row<S>> {
        let eliminated = self.rows.len() as u32;
        let is_stale = |row: &Row<S>| row.next.first().is_some_and(|&(next, _)| next < eliminated);
        self.stack.push(state);
        while let Some(&top) = self.stack.last() {
            let (depth, row) = (self.stack.len(), &self.rows[top as usize]);
            let named = row
                .next
                .iter()
                .map(|&(next, _)| next)
                .take_while(|&next| next < eliminated);
            self.stack
                .extend(named.filter(|&next| is_stale(&self.rows[next as usize])));
            if self.stack.len() > depth {
                continue;
            }
            self.stack.pop();
            if is_stale(row) {
                let next = std::mem::take(&mut self.rows[top as usize].next);
                let mut row = Row {
                    next,
                    ..self.rows[top as usize]
                };
                self.substitute(&row)?;
                row.next.clone_from(&self.draft.next);
                self.rows[top as usize] = Row {
                    next: row.next,
                    ..self.draft
                };
            }
        }
        Some(&self.rows[state as usize])
    }

    /// Drafts the row with each eliminated state replaced by its own row, which must be fresh.
    fn substitute(&mut self, row: &Row<S>) -> Option<()> {
        let Self {
            rows, draft, slots, ..
        } = self;
        draft.next.clear();
        (draft.bets, draft.staked) = (row.bets, row.staked);
        let mut add = |state: u32, chance: S| match &mut slots[state as usize] {
            slot @ &mut NO_SLOT => {
                *slot = draft.next.len() as u32;
                draft.next.push((state, chance));
            }
            slot => {
                let sum = &mut draft.next[*slot as usize].1;
                *sum = *sum + chance;
            }
        };
        let mut products = row.next.len();
        for &(state, chance) in &row.next {
            let Some(onward) = rows.get(state as usize) else {
                add(state, chance);
                continue;
            };
            onward
                .next
                .iter()
                .for_each(|&(next, then)| add(next, chance * then));
            draft.bets = draft.bets + chance * onward.bets;
            draft.staked = draft.staked + chance * onward.staked;
            products += onward.next.len() + 2;
        }
        draft
            .next
            .iter()
            .for_each(|&(state, _)| slots[state as usize] = NO_SLOT);
        draft.next.sort_unstable_by_key(|&(state, _)| state);
        self.work.spend(products as u64)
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
