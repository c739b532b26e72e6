//! Any game with a limit on bets, by carrying its distribution forward one bet at a time.

mod mass;

use std::hash::Hash;

use heptad_common::exact::LONGEST_SHOWN_BITS;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use rustc_hash::FxHashMap;

use crate::number::{Real, Scalar, Wide};
use crate::{Error, Observer};
use mass::{LEAST_FLOAT, Mass};

/// Keeps the graph and its index within about 500 MB.
pub(crate) const MOST_STATES: usize = 4_000_000;
/// Additions of long integers that take about half a second.
const MOST_EXACT_WORK: u64 = 16_000_000;
/// A game that is sure to end at all is over by then, since each bet at least halves something.
const LONGEST_FINITE_GAME: u64 = 64;
/// Moves in `f64` that take about ten seconds.
const MOST_WORK: u64 = 10_000_000_000;
/// A move in `Wide` costs as much as this many in `f64`.
const WIDE_WORK: u64 = 8;

const WON: u32 = 0;
const RUINED: u32 = 1;
const FIRST_STATE: usize = 2;

/// What follows a bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn<State> {
    Won,
    Ruined,
    Bet(State),
}

impl<State> Turn<State> {
    /// Whether the game is won, if it is over.
    pub(crate) fn won(&self) -> Option<bool> {
        match self {
            Self::Won => Some(true),
            Self::Ruined => Some(false),
            Self::Bet(_) => None,
        }
    }
}

/// The chance of a win, the chance of ruin and the mean total staked, all by the limit.
pub(crate) type Reached = [Real; 3];

/// The states that play can reach within a limit, in the order in which it can first reach them.
pub(crate) struct Graph<'a> {
    chances: &'a [BigRational],
    limit: u64,
    /// For each state from `FIRST_STATE`, its stake and where each outcome leads.
    stakes: Vec<u64>,
    targets: Vec<u32>,
}

/// The mass of each exit and state.
struct Distribution<M> {
    now: Vec<M>,
    /// All zero between bets.
    next: Vec<M>,
    /// There is no mass from here on.
    end: usize,
}

fn common_denominator(chances: &[BigRational]) -> BigInt {
    chances
        .iter()
        .fold(BigInt::one(), |common, chance| common.lcm(chance.denom()))
}

/// The answer as fractions, if they are short and cheap. `bet` gives a state's stake and its turns.
pub(crate) fn exactly<State: Copy + Eq + Hash, Turns: IntoIterator<Item = Turn<State>>>(
    start: State,
    chances: &[BigRational],
    limit: u64,
    bet: impl Fn(State) -> (u64, Turns),
) -> Option<Reached> {
    let denominator = common_denominator(chances);
    let length =
        Real::from(&BigRational::from(denominator.clone())).rough_ln() / std::f64::consts::LN_2;
    let is_short = length * limit as f64 <= (LONGEST_SHOWN_BITS + 128) as f64;
    let steps = if is_short {
        limit
    } else {
        limit.min(LONGEST_FINITE_GAME)
    };
    let most_states = MOST_STATES / 20 / chances.len().div_ceil(4);
    let graph = Graph::explore(start, chances, steps, most_states, bet)?;
    let weight = |chance: &BigRational| (chance * &denominator).to_integer().magnitude().clone();
    let weights: Vec<BigUint> = chances.iter().map(weight).collect();

    let mut masses = graph.begin(BigUint::ZERO, BigUint::one());
    let (mut totals, mut paths) = ([BigUint::ZERO; 3], BigUint::one());
    let work_per_move = if weights.iter().all(One::is_one) {
        1
    } else {
        3
    };
    let (mut work, mut is_over, mut is_hopeless) = (0, false, false);
    for step in 0..steps {
        let (staked, moves) = graph.step(&mut masses, &weights);
        totals[2] += staked;
        totals
            .iter_mut()
            .for_each(|total| *total *= denominator.magnitude());
        totals[0] += std::mem::take(&mut masses.now[WON as usize]);
        totals[1] += std::mem::take(&mut masses.now[RUINED as usize]);
        paths *= denominator.magnitude();
        let cost = moves * work_per_move + masses.end as u64 / 16;
        work += cost;
        is_over = &totals[0] + &totals[1] == paths;
        // The work of a bet seldom shrinks, so a hopeless attempt shows early.
        is_hopeless = work + cost * (steps - step - 1) > MOST_EXACT_WORK;
        if is_over || is_hopeless {
            break;
        }
    }
    let fraction =
        |total: BigUint| Real::Fraction(BigRational::new(total.into(), paths.clone().into()));
    (is_over || (steps == limit && !is_hopeless)).then(|| totals.map(fraction))
}

impl<'a> Graph<'a> {
    /// `None` if there are more than `most_states`.
    pub(crate) fn explore<State: Copy + Eq + Hash, Turns: IntoIterator<Item = Turn<State>>>(
        start: State,
        chances: &'a [BigRational],
        limit: u64,
        most_states: usize,
        bet: impl Fn(State) -> (u64, Turns),
    ) -> Option<Self> {
        let mut graph = Self {
            chances,
            limit,
            stakes: Vec::new(),
            targets: Vec::new(),
        };
        let (mut states, mut places) = (
            vec![start],
            FxHashMap::from_iter([(start, FIRST_STATE as u32)]),
        );
        for _ in 0..limit {
            if graph.stakes.len() == states.len() {
                break;
            }
            for place in graph.stakes.len()..states.len() {
                let (stake, turns) = bet(states[place]);
                graph.stakes.push(stake);
                graph
                    .targets
                    .extend(turns.into_iter().map(|turn| match turn {
                        Turn::Won => WON,
                        Turn::Ruined => RUINED,
                        Turn::Bet(state) => *places.entry(state).or_insert_with(|| {
                            states.push(state);
                            (FIRST_STATE + states.len() - 1) as u32
                        }),
                    }));
                if states.len() > most_states {
                    return None;
                }
            }
        }
        graph.stakes.resize(states.len(), 0);
        Some(graph)
    }

    fn begin<M: Mass>(&self, zero: M, one: M) -> Distribution<M> {
        let next = vec![zero; FIRST_STATE + self.stakes.len()];
        let mut now = next.clone();
        now[FIRST_STATE] = one;
        Distribution {
            now,
            next,
            end: FIRST_STATE + 1,
        }
    }

    /// Makes one bet. The exits must be empty, and then hold what this bet brought them. Returns the
    /// mass times the stake, and the moves made.
    fn step<M: Mass>(&self, distribution: &mut Distribution<M>, weights: &[M]) -> (M, u64) {
        let Distribution { now, next, end } = distribution;
        let (mut staked, mut moves, mut last) = (now[WON as usize].clone(), 0, RUINED);
        let rows = self.targets.chunks_exact(weights.len()).zip(&self.stakes);
        for (mass, (targets, &stake)) in now[FIRST_STATE..*end].iter_mut().zip(rows) {
            if !mass.is_negligible() {
                for (&target, weight) in targets.iter().zip(weights) {
                    next[target as usize].add_product(mass, weight);
                    last = last.max(target);
                }
                staked.add_multiple(mass, stake);
                moves += weights.len() as u64;
            }
            mass.clear();
        }
        std::mem::swap(now, next);
        *end = last as usize + 1;
        (staked, moves)
    }

    /// The answer in floats, and the moves that it took. `None` if it takes too long.
    pub(crate) fn roughly(&self, observer: &dyn Observer) -> Result<Option<(Reached, u64)>, Error> {
        let chances: Vec<Real> = self.chances.iter().map(Real::from).collect();
        let weights: Vec<f64> = chances.iter().map(Real::to_f64).collect();
        let Some((reached, work)) = self.run([0.0, 1.0], &weights, Wide::from, 1, observer)? else {
            return Ok(None);
        };
        let is_sound = |exit: u32| {
            reached[exit as usize].to_f64() > LEAST_FLOAT.sqrt() || !self.targets.contains(&exit)
        };
        if is_sound(WON) && is_sound(RUINED) {
            return Ok(Some((reached, work)));
        }
        let weights: Vec<Wide> = chances.iter().map(Wide::from).collect();
        self.run(
            [Wide::ZERO, Wide::ONE],
            &weights,
            |mass| mass,
            WIDE_WORK,
            observer,
        )
    }

    fn run<M: Mass + Copy>(
        &self,
        [zero, one]: [M; 2],
        weights: &[M],
        widen: impl Fn(M) -> Wide,
        work_per_move: u64,
        observer: &dyn Observer,
    ) -> Result<Option<(Reached, u64)>, Error> {
        // Rounded chances do not quite sum to 1, and the excess would compound.
        let correction = weights
            .iter()
            .fold(Wide::ZERO, |sum, &weight| sum + widen(weight))
            .reciprocal();
        let exits = [WON, RUINED].map(|exit| self.targets.contains(&exit));
        let mut masses = self.begin(zero, one);
        let (mut totals, mut scale, mut work) = ([Wide::ZERO; 3], Wide::ONE, 0);
        for step in 0..self.limit {
            let (staked, moves) = self.step(&mut masses, weights);
            let staked = widen(staked) * scale;
            totals[2] = totals[2] + staked;
            scale = scale * correction;
            for (total, exit) in totals.iter_mut().zip(&mut masses.now[..FIRST_STATE]) {
                *total = *total + widen(std::mem::replace(exit, zero)) * scale;
            }
            // Every stake is at least 1, so what was staked bounds the chance of still playing.
            let is_final = |(total, is_exit): (&Wide, bool)| {
                !is_exit || (*total + staked).is_within(1e-17, *total)
            };
            if moves == 0 || totals.iter().zip([exits[0], exits[1], true]).all(is_final) {
                break;
            }
            work += work_per_move * moves + masses.end as u64 / 2 + 32;
            if step % 64 == 0 {
                if !observer.proceed(step, self.limit) {
                    return Err(Error::Stopped);
                }
                if work > MOST_WORK / 20
                    && is_hopeless(work, step, self.limit, totals[0] + totals[1])
                {
                    return Ok(None);
                }
            }
        }
        Ok(Some((totals.map(Real::from), work)))
    }
}

/// Whether, at the pace so far, the work will run out before either the bets or the players do.
fn is_hopeless(work: u64, step: u64, limit: u64, ended: Wide) -> bool {
    const FADED: f64 = 20.0;
    let headroom = MOST_WORK as f64 / work as f64;
    let fading = -libm::log1p(-Real::from(ended).to_f64().min(1.0));
    headroom < 1.0 || (step as f64 * headroom < limit as f64 && fading * headroom < FADED)
}
