//! The distribution of a process over its states, carried forward one bet at a time.
//!
//! A state's moves are looked up once, when it first has mass, so a bet is only products and sums.
//! Nothing is divided: after n bets every value is its true one times the same `paths`.

use std::collections::BTreeMap;

use heptad_common::budget::{Budget, Halt};
use rustc_hash::FxHashMap;

use super::mass::Mass;
use crate::model::{Process, State, Turn};
use crate::solve::limits::{MAX_STATES, OUT_OF_REACH};

/// The cost of looking up one move, and the fixed cost of a bet.
const LOOKUP_COST: f64 = 40.0;
const BET_COST: f64 = 60.0;
/// With more states than this, a lookup misses the cache and takes four times as long.
const CACHED_STATES: usize = 100_000;
/// The states are numbered afresh once only one in this many has mass.
const SPARSEST: usize = 16;
/// Keeping an empty state for more bets than this costs more than looking up its moves again.
const LONGEST_PERIOD: usize = 64;
/// The states are numbered after the two endings.
const FIRST_STATE: usize = 2;

pub(super) struct Distribution<'a, M: Mass> {
    process: &'a Process,
    weights: Vec<M>,
    /// The factor by which the weights exceed the true ones.
    base: M::Total,
    /// A mass of at most this is dropped.
    threshold: f64,
    /// The bets after which the wealth can be the same again, such as 21 at odds of -110. It is 0 if
    /// that is too long to wait.
    period: usize,
    /// The cost of lookups for each bet, in each of the last two graphs that
    /// [`forget_empty_states`](Self::forget_empty_states) threw away.
    turnovers: [f64; 2],
    graph: Graph,
    now: Vec<M>,
    /// All zero between bets.
    next: Vec<M>,
    /// The mass that has come to each ending: the win, then ruin.
    pub(super) ended: [M::Total; 2],
    pub(super) bets: M::Total,
    pub(super) staked: M::Total,
    pub(super) dropped: M::Total,
    pub(super) paths: M::Total,
}

#[derive(Default)]
struct Graph {
    states: Vec<State>,
    numbers: FxHashMap<State, u32>,
    stakes: Vec<u64>,
    /// For each state, where each outcome leads.
    targets: Vec<u32>,
    /// The states whose moves have not been looked up.
    frontier: Vec<u32>,
    /// The bets made since the graph was begun, and what its lookups have cost.
    age: u64,
    cost: f64,
}

impl Graph {
    fn turnover(&self) -> f64 {
        self.cost / self.age as f64
    }

    fn number(&mut self, state: State) -> u32 {
        *self.numbers.entry(state).or_insert_with(|| {
            let number = (FIRST_STATE + self.states.len()) as u32;
            self.states.push(state);
            self.frontier.push(number);
            number
        })
    }
}

/// What one bet did.
pub(super) struct Bet<M: Mass> {
    /// The mass of the games that made the bet.
    pub(super) playing: M::Total,
    /// That mass times the stake.
    pub(super) staked: M::Total,
    /// Its cost, apart from what is paid only once for each state.
    pub(super) cost: f64,
}

impl<'a, M: Mass> Distribution<'a, M> {
    pub(super) fn new(
        process: &'a Process,
        one: M,
        weights: Vec<M>,
        base: M::Total,
        threshold: f64,
    ) -> Self {
        let (mut graph, none) = (Graph::default(), || M::Total::NONE);
        graph.number(State::default());
        let period = usize::try_from(process.walk.stride()).ok();
        let mut start = Self {
            process,
            weights,
            base,
            threshold,
            period: period.filter(|&bets| bets <= LONGEST_PERIOD).unwrap_or(0),
            turnovers: [0.0; 2],
            graph,
            now: vec![M::NONE, M::NONE, one.clone()],
            next: Vec::new(),
            ended: [none(), none()],
            bets: none(),
            staked: none(),
            dropped: none(),
            paths: one.into(),
        };
        start.make_room();
        start
    }

    pub(super) fn bet(&mut self, budget: &mut Budget) -> Result<Bet<M>, Halt> {
        self.look_up_moves(budget)?;
        let Self {
            now,
            next,
            graph,
            weights,
            ..
        } = self;
        let ([mut playing, mut staked, mut dropped], mut live) = ([M::NONE; 3], 0);
        let rows = graph.targets.chunks_exact(weights.len()).zip(&graph.stakes);
        for (mass, (targets, &stake)) in now[FIRST_STATE..].iter_mut().zip(rows) {
            if !mass.is_at_most(self.threshold) {
                for (&target, weight) in targets.iter().zip(&*weights) {
                    next[target as usize].add_product(mass, weight);
                }
                playing.add_multiple(mass, 1);
                staked.add_multiple(mass, stake);
                live += 1;
            } else if !mass.is_at_most(0.0) {
                dropped.add_multiple(mass, 1);
            }
            mass.clear();
        }
        std::mem::swap(now, next);
        let cost = M::COST * (live * weights.len()) as f64 + now.len() as f64 / 2.0 + BET_COST;

        let [playing, staked] = [playing, staked].map(M::Total::from);
        self.bets.add_multiple(&playing, 1);
        self.staked.add_multiple(&staked, 1);
        self.dropped.add_multiple(&dropped.into(), 1);
        let totals = [
            &mut self.bets,
            &mut self.staked,
            &mut self.dropped,
            &mut self.paths,
        ];
        for total in totals.into_iter().chain(&mut self.ended) {
            let earlier = std::mem::replace(total, M::Total::NONE);
            total.add_product(&earlier, &self.base);
        }
        for (total, mass) in self.ended.iter_mut().zip(now.iter_mut()) {
            total.add_multiple(&std::mem::replace(mass, M::NONE).into(), 1);
        }
        if self.is_mostly_empty(live) {
            self.forget_empty_states();
        }
        budget.spend(cost)?;
        Ok(Bet {
            playing,
            staked,
            cost,
        })
    }

    fn look_up_moves(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        let max_states = self.max_states();
        let (graph, width) = (&mut self.graph, self.weights.len());
        graph.age += 1;
        for number in std::mem::take(&mut graph.frontier) {
            if self.now[number as usize].is_at_most(self.threshold) {
                graph.frontier.push(number);
                continue;
            }
            let place = number as usize - FIRST_STATE;
            graph.stakes[place] = self.process.stake(graph.states[place]);
            for outcome in 0..width {
                let turn = self.process.after(graph.states[place], outcome);
                graph.targets[place * width + outcome] = match turn {
                    Turn::Over(ending) => ending as u32,
                    Turn::Bet(state) => graph.number(state),
                };
            }
            let slowness = if graph.states.len() > CACHED_STATES {
                4.0
            } else {
                1.0
            };
            let cost = slowness * LOOKUP_COST * width as f64;
            graph.cost += cost;
            budget.spend(cost)?;
            if graph.states.len() > max_states {
                return Err(OUT_OF_REACH);
            }
        }
        self.make_room();
        Ok(())
    }

    fn make_room(&mut self) {
        let count = self.graph.states.len();
        self.graph.stakes.resize(count, 0);
        self.graph.targets.resize(count * self.weights.len(), 0);
        self.now.resize(FIRST_STATE + count, M::NONE);
        self.next.resize(FIRST_STATE + count, M::NONE);
    }

    /// The lasting cost of lookups for each bet: the least of the last three graphs', since a
    /// graph's first bets look up every state.
    pub(super) fn turnover(&self) -> f64 {
        // A graph that has served no bet gives NaN, which `min` passes over.
        (self.turnovers.into_iter()).fold(self.graph.turnover(), f64::min)
    }

    fn max_states(&self) -> usize {
        MAX_STATES / self.weights.len().div_ceil(16)
    }

    /// The share of the room for states that is taken.
    pub(super) fn fullness(&self) -> f64 {
        self.graph.states.len() as f64 / self.max_states() as f64
    }

    /// Whether so few states have mass that the graph should be begun afresh. With a period of k
    /// bets only one state in k has mass at a time, so while there is room that many more are kept.
    fn is_mostly_empty(&self, live: usize) -> bool {
        let waiting = if self.fullness() < 0.5 {
            self.period
        } else {
            0
        };
        self.now.len() > SPARSEST.max(2 * waiting) * (live * self.weights.len() / 2 + 64)
    }

    /// Play may leave states behind for good, as it does when wealth drifts.
    fn forget_empty_states(&mut self) {
        let (earlier, masses) = (
            std::mem::take(&mut self.graph),
            self.now.split_off(FIRST_STATE),
        );
        self.turnovers = [self.turnovers[1], earlier.turnover()];
        for (state, mass) in earlier.states.into_iter().zip(masses) {
            if !mass.is_at_most(0.0) {
                self.graph.number(state);
                self.now.push(mass);
            }
        }
        self.make_room();
    }

    /// Each state that has mass.
    pub(super) fn held(&self) -> impl DoubleEndedIterator<Item = (State, &M)> {
        let states = self.graph.states.iter().copied();
        (states.zip(&self.now[FIRST_STATE..])).filter(|(_, mass)| !mass.is_at_most(0.0))
    }

    /// Whether nothing bounds the wealth from above.
    pub(super) fn can_spread(&self) -> bool {
        self.process.is_unbounded()
    }

    /// Whether every game has ended.
    pub(super) fn is_over(&self) -> bool {
        self.held().rev().all(|(state, _)| state.is_over)
    }

    /// The mass at each gain, in ascending order.
    pub(super) fn by_gain(&self) -> impl Iterator<Item = (i128, M::Total)> {
        let mut totals = BTreeMap::new();
        for (state, mass) in self.held() {
            let total = totals.entry(state.gain.into()).or_insert(M::Total::NONE);
            total.add_multiple(&mass.clone().into(), 1);
        }
        totals.into_iter()
    }
}
