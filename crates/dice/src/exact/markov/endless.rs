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

use super::{MarkovChain, Solved, Step, places};
use crate::ast::graph::components;
use crate::ast::operator::{MAX_VALUE, in_range};
use crate::dist::budget::Budget;
use crate::dist::{Chance, Dist, Mixture, Real, Weight};

/// Unless told otherwise, the list stops when less than this is left. The margin is for rounding.
const UNLISTED: f64 = 1e-6 - 1e-13;
/// The chance left is tracked by subtraction, which loses digits. It is added up afresh each time
/// that it has shrunk by this factor.
const RECOUNT_AFTER: f64 = 1e-3;

/// What the list of an endless result leaves out, and what is known of the whole.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tail {
    /// The highest value listed. In the distribution, `last + 1` stands for all that is not listed.
    pub(crate) last: i64,
    /// The chance of what is not listed.
    pub(crate) more: Exact,
    pub(crate) mean: Exact,
    pub(crate) std_dev: f64,
    /// False if going round a cycle can lose. Each listed chance may then be short by `more`.
    pub(crate) has_lowest: bool,
    /// The highest total, unless going round a cycle can gain.
    pub(crate) highest: Option<i64>,
}

/// The part of a distribution that has been followed to its end, and the chance of the rest.
struct Followed<W> {
    ended: Dist<W>,
    more: Chance<W>,
}

impl<W: Weight> Followed<W> {
    /// The whole distribution, with the rest counted as this value.
    fn completed(mut self, value: i64, budget: &mut Budget) -> Solved<Dist<W>> {
        self.ended
            .add_shifted(&self.more, &Dist::certain(0), value, budget)?;
        Ok(Dist::tallied(self.ended.ways, self.ended.total))
    }
}

/// These are for a chain that [`MarkovChain::solve`] found endless.
impl<W: Weight> MarkovChain<W> {
    /// The totals from state 0 as a list with a last line for the rest, and the chance that was
    /// cut. If there is no lowest total, the chain is followed until less than `cut` is left.
    pub(in crate::exact) fn list(
        &self,
        has_lowest: bool,
        up_to: Option<i64>,
        cut: f64,
        budget: &mut Budget,
    ) -> Solved<(Dist<W>, Tail, f64)> {
        let mut followed = match has_lowest {
            true => self.rising(up_to, UNLISTED, budget)?,
            false => self.wandering(cut, budget)?,
        };
        let mut lost = 0.0;
        let Followed { ended, more } = &mut followed;
        let last = up_to.unwrap_or_else(|| ended.max());
        let has_highest = !has_lowest && self.potentials(-1, budget)?.is_some();
        let highest = has_highest.then(|| ended.max());
        if !has_lowest {
            lost = more.ways.share(&more.total);
            let listed = ended.ways.partition_point(|(value, _)| *value <= last);
            let above = W::sum(ended.ways.split_off(listed).iter().map(|(_, ways)| ways));
            add(more, &Chance::new(&above, &ended.total), budget)?;
        }
        let (mean, std_dev) = self.moments(has_lowest, budget)?;
        let tail = Tail {
            last,
            more: W::to_exact(more.ratio()),
            mean,
            std_dev,
            has_lowest,
            highest,
        };
        let rest = last.clamp(-MAX_VALUE - 1, MAX_VALUE - 1) + 1;
        Ok((followed.completed(rest, budget)?, tail, lost))
    }

    /// The totals from state 0 as a whole distribution, and the chance that was cut: less than
    /// `cut`. That chance goes to the farthest total reached, so it adds no impossible outcome, and
    /// `tries() <= 3` comes out exact.
    pub(in crate::exact) fn truncated(
        &self,
        has_lowest: bool,
        cut: f64,
        budget: &mut Budget,
    ) -> Solved<(Dist<W>, f64)> {
        let followed = match has_lowest {
            true => self.rising(None, cut, budget)?,
            false => self.wandering(cut, budget)?,
        };
        let Followed { ended, more } = &followed;
        let farthest = if has_lowest { ended.max() } else { ended.min() };
        let lost = more.ways.share(&more.total);
        Ok((followed.completed(farthest, budget)?, lost))
    }

    fn wandering(&self, cut: f64, budget: &mut Budget) -> Solved<Followed<W>> {
        let (ended, left) = self.pushed(cut, budget)?;
        let more = Chance::new(&left.mass(), &left.total);
        Ok(Followed { ended, more })
    }

    /// The least total from each state: Dijkstra's algorithm, backward, in one group after another.
    fn lowest_totals(&self) -> Solved<Vec<i64>> {
        let mut lows: Vec<Option<i64>> = vec![None; self.rows.len()];
        for group in components(&self.edges(&|_, _| true)) {
            let places = places(&group);
            let (mut queue, mut arrivals) = (BinaryHeap::new(), vec![Vec::new(); group.len()]);
            for &state in &group {
                for Step { gain, next } in self.steps_from(state) {
                    match next.and_then(|next| places.get(&next)) {
                        Some(&place) => arrivals[place].push((state, gain)),
                        None => {
                            let low = next.and_then(|next| lows[next]).unwrap_or(0);
                            queue.push(Reverse((gain + low, state)));
                        }
                    }
                }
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

    /// The totals in rising order: up to `up_to`, or else until less than `cut` is left.
    fn rising(&self, up_to: Option<i64>, cut: f64, budget: &mut Budget) -> Solved<Followed<W>> {
        let lows = self.lowest_totals()?;
        let excess = |state: usize, step: Step| {
            step.gain + step.next.map_or(0, |next| lows[next]) - lows[state]
        };
        // The steps with no excess form no cycle. So among equal totals, states can be taken in a
        // topological order of those steps. A state's turn is its index in that order.
        let mut order = components(&self.edges(&|state, step| excess(state, step) == 0)).concat();
        order.reverse();
        let (turns, end) = (places(&order), order.len());

        // The chance at each state, keyed by the least total that it can lead to, and by its turn.
        let mut waiting = Waiting::<W>::default();
        *waiting.at((lows[0], turns[&0])) = Chance::certain();
        let (mut listed, mut left, mut recount_below) = (Vec::new(), 1.0, RECOUNT_AFTER);
        while let Some(((total, turn), chance)) = waiting.pop() {
            if up_to.map_or(left < cut, |limit| total > limit) {
                *waiting.at((total, turn)) = chance;
                break;
            }
            budget.table(2.0, chance.bits())?;
            if turn == end {
                left -= chance.ways.share(&chance.total);
                if left < recount_below {
                    budget.spend(50.0 * waiting.chances.len() as f64)?;
                    let chances = waiting.chances.values();
                    left = chances.map(|rest| rest.ways.share(&rest.total)).sum();
                    recount_below = left * RECOUNT_AFTER;
                }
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
        let mut more = nothing();
        while let Some((_, chance)) = waiting.pop() {
            add(&mut more, &chance, budget)?;
        }
        // The last chances have the longest denominators, so starting with them saves rescaling.
        let mut mixture = Mixture::new();
        for (total, chance) in listed.iter().rev() {
            mixture.add(chance, &Dist::certain(*total), budget)?;
        }
        let ended = mixture.finish();
        Ok(Followed { ended, more })
    }

    /// The mean and the standard deviation. By the law of total variance, each step adds the
    /// square of the change that it makes to the expected total.
    fn moments(&self, has_lowest: bool, budget: &mut Budget) -> Solved<(Exact, f64)> {
        // Counting from the lowest totals leaves only excesses, so floats need not subtract.
        let lows = match has_lowest {
            true => self.lowest_totals()?,
            false => vec![0; self.rows.len()],
        };
        let excess = |state: usize, step: Step| {
            step.gain + step.next.map_or(0, |next| lows[next]) - lows[state]
        };
        let whole = |number: i64| W::out_of(number.unsigned_abs().into(), &BigUint::from(1_u8));
        let gains = self.expect(&|state, step| whole(excess(state, step).max(0)), budget)?;
        let losses = match has_lowest {
            true => vec![nothing(); gains.len()],
            false => self.expect(&|state, step| whole(excess(state, step).min(0)), budget)?,
        };
        let float = |mean: &Chance<W>| mean.ways.share(&mean.total);
        let mean_from = |state: usize| float(&gains[state]) - float(&losses[state]);
        let surprise = |state, step: Step| {
            let change =
                excess(state, step) as f64 + step.next.map_or(0.0, mean_from) - mean_from(state);
            change * change
        };
        let variance = self.in_floats().expect(&surprise, budget)?[0].ratio();
        let lost = W::to_real(&losses[0]).times(&Real::whole(-1), budget)?;
        let mean = W::to_real(&gains[0]).plus(&lost, budget)?;
        let mean = mean.plus(&Real::whole(lows[0]), budget)?;
        Ok((mean.to_exact(), variance.sqrt()))
    }
}

/// A priority queue of chances, lowest key first, in which those of one key are added up.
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

fn add<W: Weight>(sum: &mut Chance<W>, term: &Chance<W>, budget: &mut Budget) -> Solved<()> {
    let [growth, multiple] = sum.total.common_multiple(&term.total, budget)?;
    budget.products(3.0, sum.bits(), growth.log2().max(multiple.log2()))?;
    (sum.ways, sum.total) = (sum.ways.times(&growth), sum.total.times(&growth));
    sum.ways += &term.ways.times(&multiple);
    Ok(())
}
