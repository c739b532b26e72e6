//! Absorbing Markov chains, solved by eliminating their states in order.
//!
//! To eliminate a state, drop its chance of coming back to itself and scale up the rest. Dividing by
//! the sum of the rest, rather than by 1 minus the part dropped, means that nothing is ever
//! subtracted (the idea of Grassmann, Taksar and Heyman). So even the least chance keeps its digits.
//!
//! An eliminated state's row goes stale when a state that it names is eliminated in turn. It is
//! brought up to date only when it is needed, which is path compression with weights.

use heptad_common::budget::{Budget, Halt};
use smallvec::SmallVec;

use crate::number::{self, PRIME_COUNT, Real, Residue, Scalar, Wide};
use crate::solve::limits::{OUT_OF_REACH, SECOND};
use crate::solve::solution::{Precision, Totals};

/// The cost of one product.
pub(crate) const PRODUCT: f64 = 5.0;
/// Fractions are sought if the digits cost at most this, since they repeat that for each prime.
pub(crate) const MAX_COST_FOR_FRACTIONS: f64 = SECOND / 4.0 / PRIME_COUNT as f64;
/// The chances that may be held at once: 830 MB. A row itself takes the room of four.
pub(crate) const MAX_ENTRIES: usize = 26_000_000;
/// A reciprocal modulo a prime costs about as much as this many products.
const RECIPROCAL: f64 = 20.0;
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

    /// The entries that the row holds on the heap, with one for the allocation; 0 if they fit
    /// inline.
    fn spill(&self) -> usize {
        if self.next.spilled() {
            self.next.len() + 1
        } else {
            0
        }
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
        Totals::from([chance(true), chance(false), self.bets, self.staked])
    }
}

/// An elimination under way.
pub(crate) struct Elimination<S> {
    /// The states eliminated so far. Each row names only later states, the earliest first.
    rows: Vec<Row<S>>,
    /// The earliest state that each row names, which tells at a glance whether it is stale.
    earliest: Vec<u32>,
    draft: Draft<S>,
    /// The stack of a depth-first search over stale rows. The flag is true once all the rows that
    /// one names are fresh.
    stack: Vec<(u32, bool)>,
    entries: usize,
}

impl<S: Scalar> Elimination<S> {
    /// For a chain of `size` states, of which the last are exits and are never eliminated.
    pub(crate) fn new(size: usize) -> Self {
        Self {
            rows: Vec::with_capacity(size),
            earliest: Vec::with_capacity(size),
            draft: Draft {
                next: Vec::new(),
                slots: vec![NO_SLOT; size],
            },
            stack: Vec::new(),
            entries: 4 * size,
        }
    }

    /// Eliminates the next state, whose moves these are.
    pub(crate) fn push(&mut self, row: &Row<S>, budget: &mut Budget) -> Result<(), Halt> {
        let state = self.rows.len() as u32;
        for &(next, _) in row.next.iter().filter(|(next, _)| *next < state) {
            self.resolve(next, budget)?;
        }
        let mut row = self.draft.substitute(row, &self.rows, budget)?;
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
            budget.spend(RECIPROCAL * PRODUCT)?;
        }
        self.earliest.push(row.earliest());
        self.entries += row.spill();
        self.rows.push(row);
        if self.entries > MAX_ENTRIES {
            Err(OUT_OF_REACH)
        } else {
            Ok(())
        }
    }

    /// The row of an eliminated state, in terms of states that are not eliminated.
    pub(crate) fn resolve(&mut self, state: u32, budget: &mut Budget) -> Result<&Row<S>, Halt> {
        let Self {
            rows,
            earliest,
            stack,
            draft,
            entries,
        } = self;
        let eliminated = rows.len() as u32;
        stack.push((state, false));
        while let Some((top, is_ready)) = stack.pop() {
            let top = top as usize;
            if is_ready {
                let fresh = draft.substitute(&rows[top], rows, budget)?;
                *entries = *entries + fresh.spill() - rows[top].spill();
                if *entries > MAX_ENTRIES {
                    return Err(OUT_OF_REACH);
                }
                rows[top] = fresh;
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
        Ok(&rows[state as usize])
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
    fn substitute(
        &mut self,
        row: &Row<S>,
        rows: &[Row<S>],
        budget: &mut Budget,
    ) -> Result<Row<S>, Halt> {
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
        budget.spend(products as f64 * PRODUCT)?;
        Ok(Row { next, bets, staked })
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

/// Takes a number into another arithmetic. A residue cannot take one that is rounded.
pub(crate) type Lift<'a, S> = &'a dyn Fn(&Real) -> Result<S, Halt>;

/// A game that can be solved in any arithmetic.
pub(crate) trait Chain {
    fn totals<S: Scalar>(&self, lift: Lift<S>, budget: &mut Budget) -> Result<Totals<S>, Halt>;

    /// Solves it, unless the digits cost more than `allowance`.
    fn solve(
        &self,
        precision: Precision,
        allowance: f64,
        budget: &mut Budget,
    ) -> Result<Totals<Real>, Halt> {
        let before = budget.spent();
        let digits = budget.capped(allowance, |budget| {
            self.totals(&|value| Ok(Wide::from(value)), budget)
        })?;
        let mut totals = <[Wide; 4]>::from(digits).map(Real::from);
        if precision == Precision::Fractions && budget.spent() - before <= MAX_COST_FOR_FRACTIONS {
            let fractions = number::fractions(|prime| {
                let lift =
                    |value: &Real| Ok(Residue::new(value.fraction().ok_or(OUT_OF_REACH)?, prime));
                self.totals(&lift, budget).ok().map(<[Residue; 4]>::from)
            });
            // The search for fractions swallows a stop by the observer, so ask again.
            budget.spend(0.0)?;
            for (total, fraction) in totals.iter_mut().zip(fractions) {
                if let Some(fraction) = fraction {
                    *total = Real::Fraction(fraction);
                }
            }
        }
        Ok(totals.into())
    }
}
