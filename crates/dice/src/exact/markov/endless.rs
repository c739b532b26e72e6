//! The start of a distribution that has no end, and its mean.
//!
//! Let low(s) be the least total that can still come from state s. A step's *excess*,
//! gain + low(next) − low(s), is never negative, and the total is low(0) plus the excesses on the
//! way. So chance can be pushed along the steps in order of the excess so far, as in Dijkstra's
//! algorithm, and each total is complete when its turn comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use heptad_common::Exact;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Fault, MarkovChain, Result, Step, places};
use crate::ast::graph::components;
use crate::ast::operator::in_range;
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Weight};

/// Unless told otherwise, the list stops when less than this is left. The margin is for rounding.
const UNLISTED: f64 = 1e-6 - 1e-13;

/// What the list of an endless result leaves out, and what is known of the whole.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tail {
    /// In the list, the next higher value stands for all that are above this.
    pub(crate) last: i64,
    /// Their chance.
    pub(crate) more: Exact,
    pub(crate) mean: Exact,
    pub(crate) std_dev: f64,
}

impl<W: Weight> MarkovChain<W> {
    /// The least total from each state: Dijkstra's algorithm, backward, in one group after another.
    pub(super) fn lowest_totals(&self) -> Result<Vec<i64>> {
        let mut lows: Vec<Option<i64>> = vec![None; self.rows.len()];
        for group in components(&self.edges(&|_, _| true)) {
            let places = places(&group);
            let (mut queue, mut arrivals) = (BinaryHeap::new(), vec![Vec::new(); group.len()]);
            for &state in &group {
                for Step { gain, next } in self.steps_from(state) {
                    match next.and_then(|next| places.get(&next)) {
                        Some(_) if gain < 0 => return Err(Fault::Loses(state)),
                        Some(&place) => arrivals[place].push((state, gain)),
                        None => {
                            let low = next.and_then(|next| lows[next]).unwrap_or(0);
                            queue.push(Reverse((gain + low, state)));
                        }
                    }
                }
            }
            if queue.is_empty() {
                return Err(Fault::NoWayOut(group[0]));
            }
            while let Some(Reverse((low, state))) = queue.pop() {
                if lows[state].is_none() {
                    lows[state] = Some(in_range(low.into())?);
                    for &(from, gain) in &arrivals[places[&state]] {
                        queue.push(Reverse((low + gain, from)));
                    }
                }
            }
        }
        Ok(lows.into_iter().flatten().collect())
    }

    /// The totals from state 0 up to a limit, for a chain that [`MarkovChain::solve`] found endless.
    pub(in crate::exact) fn list(
        &self,
        up_to: Option<i64>,
        budget: &mut Budget,
    ) -> Result<(Dist<W>, Tail)> {
        let lows = self.lowest_totals()?;
        let excess = |state: usize, step: Step| {
            step.gain + step.next.map_or(0, |next| lows[next]) - lows[state]
        };
        // Steps with no excess make no cycle, so states can take their turns in an order that follows them.
        let mut order = components(&self.edges(&|state, step| excess(state, step) == 0)).concat();
        order.reverse();
        let (turns, end) = (places(&order), order.len());

        // The chance at each state, keyed by the least total that it can lead to, and by its turn.
        let mut waiting = Waiting::<W>::default();
        *waiting.at((lows[0], turns[&0])) = Chance::certain();
        let (mut listed, mut left, mut last) = (Vec::new(), 1.0, lows[0]);
        while let Some(((total, turn), chance)) = waiting.pop() {
            if up_to.map_or(left < UNLISTED, |limit| total > limit) {
                *waiting.at((total, turn)) = chance;
                break;
            }
            budget.table(2.0, chance.bits())?;
            if turn == end {
                (left, last) = (left - chance.ways.share(&chance.total), total);
                listed.push((total, chance));
            } else if !chance.ways.is_negligible(budget.negligible()) {
                for (next, key) in self.rows[order[turn]].cases() {
                    let step = self.step(key);
                    let total = in_range((total + excess(order[turn], step)).into())?;
                    let target = waiting.at((total, step.next.map_or(end, |next| turns[&next])));
                    budget.products(2.0, chance.bits(), next.bits())?;
                    add(target, &(&chance * &next), budget)?;
                }
            }
        }
        let last = up_to.unwrap_or(last);
        let mut more = nothing();
        while let Some((_, chance)) = waiting.pop() {
            add(&mut more, &chance, budget)?;
        }
        let (mean, std_dev) = self.moments(lows[0], &excess, budget)?;
        let tail = Tail {
            last,
            more: W::to_exact(more.ratio()),
            mean,
            std_dev,
        };
        // The last chances have the largest totals, so starting with them saves rescaling.
        listed.push((last.saturating_add(1), more));
        let mut mixture = Mixture::new();
        for (total, chance) in listed.iter().rev() {
            mixture.add(chance, &Dist::certain(*total), budget)?;
        }
        Ok((mixture.finish(), tail))
    }

    /// The mean and the standard deviation. By the law of total variance, each step adds the
    /// square of the change that it makes to the expected total.
    fn moments(
        &self,
        lowest: i64,
        excess: &dyn Fn(usize, Step) -> i64,
        budget: &mut Budget,
    ) -> Result<(Exact, f64)> {
        let whole = |number: i64| W::out_of(number.unsigned_abs().into(), &BigUint::from(1_u8));
        let means = self.expect(&|state, step| whole(excess(state, step)), budget)?;
        let mean_from = |state: usize| means[state].ways.share(&means[state].total);
        let surprise = |state, step: Step| {
            let change =
                excess(state, step) as f64 + step.next.map_or(0.0, mean_from) - mean_from(state);
            change * change
        };
        let variance = self.in_floats().expect(&surprise, budget)?[0].ratio();
        let (mean, offset) = (means[0].ratio(), whole(lowest).ratio(&W::one()));
        Ok((
            W::to_exact(if lowest < 0 {
                mean - offset
            } else {
                mean + offset
            }),
            variance.sqrt(),
        ))
    }
}

/// Chances, which leave in the order of their keys.
#[derive(Default)]
struct Waiting<W> {
    keys: BinaryHeap<Reverse<(i64, usize)>>,
    chances: FxHashMap<(i64, usize), Chance<W>>,
}

impl<W: Weight> Waiting<W> {
    fn at(&mut self, key: (i64, usize)) -> &mut Chance<W> {
        self.chances.entry(key).or_insert_with(|| {
            self.keys.push(Reverse(key));
            nothing()
        })
    }

    fn pop(&mut self) -> Option<((i64, usize), Chance<W>)> {
        self.chances.remove_entry(&self.keys.pop()?.0)
    }
}

fn nothing<W: Weight>() -> Chance<W> {
    Chance::new(&W::zero(), &W::one())
}

fn add<W: Weight>(sum: &mut Chance<W>, term: &Chance<W>, budget: &mut Budget) -> Result<()> {
    let [growth, multiple] = sum.total.common_multiple(&term.total, budget)?;
    budget.products(3.0, sum.bits(), growth.log2().max(multiple.log2()))?;
    (sum.ways, sum.total) = (sum.ways.times(&growth), sum.total.times(&growth));
    sum.ways += &term.ways.times(&multiple);
    Ok(())
}
