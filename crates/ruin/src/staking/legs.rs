//! A staking system with no limit on bets, as a Markov chain.
//!
//! Play is cut into legs: stretches of bets that can end in only two places and have a closed
//! form. That leaves far fewer states than one for each wealth and stake.

use heptad_common::text::grouped;

use super::ladder::{Ladder, MOST_RUNGS};
use super::{Position, System};
use rustc_hash::FxHashMap;

use crate::chain::{self, Chain, Elimination, Row, Totals, Wanted, Work};
use crate::graph::{MOST_STATES, Turn};
use crate::number::{PLAIN_BITS, Real, Scalar, Wide, complement};
use crate::unit::UnitWalk;
use crate::{Error, Strategy, WhenShort};

/// Bold play doubles the wealth modulo the goal, and may take for ever to come round. But it must
/// both win and lose every 50 bets to go on, so after this many legs a share below 4^−200 is left.
const LONGEST_BOLD_PLAY: usize = 20_000;
/// Products that take about ten seconds.
const MOST_WORK: u64 = 1_500_000_000;
/// An elimination that stays sparse takes no more than this for each state.
const SPARSE_WORK: u64 = 150;
/// What a rung, a state and a martingale's state cost, in products in vector registers.
const RUNG_WORK: f64 = 1.5e3;
const STATE_WORK: f64 = 4e3;
const TANGLED_STATE_WORK: f64 = 2e4;
const FEW_STATES: usize = 100;
/// Iteration ends when no value grows by more than this share.
const SETTLED: f64 = 1e-19;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Leg {
    /// Stakes that double after each loss, so that any win brings the same wealth. It is played
    /// until it has been won `rounds` times, or lost once.
    Doubling { bets: u32, rounds: u64 },
    /// One stake over and over, from `start` stakes until there are 0 or `goal`.
    Level { start: u64, goal: u64 },
}

impl Leg {
    /// The chances of its upper and lower end, its mean bets, and its mean total of first stakes.
    pub(super) fn totals(self, chance: &Real) -> Totals<Real> {
        match self {
            Self::Doubling {
                bets: length,
                rounds,
            } => {
                let [mut lost, mut bets, mut staked] = [1, 0, 0].map(Real::from);
                for doublings in 0..length {
                    bets = bets + &lost;
                    staked = staked + &lost * (1_u64 << doublings);
                    lost = lost * complement(chance);
                }
                if rounds == 1 || lost.is_zero() {
                    return [complement(&lost), lost, bets * rounds, staked * rounds];
                }
                let bits = PLAIN_BITS + lost.binary_exponent().unsigned_abs();
                let won = complement(&lost).power(rounds, bits);
                let (ever_lost, played) = (complement(&won), complement(&won) / lost);
                [won, ever_lost, bets * &played, staked * played]
            }
            Self::Level { start, goal } => {
                let ending = UnitWalk {
                    up: chance.clone(),
                    start,
                    goal: Some(goal),
                }
                .ending();
                let bets = ending.steps.map_or(0.into(), |(mean, _)| mean);
                [ending.win, ending.ruin, bets.clone(), bets]
            }
        }
    }
}

impl System {
    /// The leg that begins at a position, with its upper and its lower end.
    fn leg(&self, position: Position) -> (Leg, [Turn<Position>; 2]) {
        let Position { wealth, stake } = position;
        let level_until = match self.strategy {
            Strategy::Flat if stake == self.bet => Some(self.goal),
            Strategy::Bold if stake == self.max_bet => Some(self.goal - stake + 1),
            _ => None,
        };
        if let Some(until) = level_until {
            let (start, rise) = (wealth / stake, (until - wealth).div_ceil(stake));
            let ends = [wealth + rise * stake, wealth % stake].map(|end| self.open(end));
            return (
                Leg::Level {
                    start,
                    goal: start + rise,
                },
                ends,
            );
        }
        let (bets, last) = self.doubling_from(position);
        let (mut rounds, lower) = (1, self.after_loss(last));
        if self.when_short == WhenShort::Stop && stake == self.bet && lower == Turn::Ruined {
            // The rounds are all alike until the wealth covers one more loss.
            let shortfall = (2 * last.stake).min(self.max_bet) - (last.wealth - last.stake);
            rounds = shortfall.min(self.goal - wealth).div_ceil(stake);
        }
        (
            Leg::Doubling { bets, rounds },
            [self.open(wealth + rounds * stake), lower],
        )
    }
}

struct State {
    leg: u32,
    stake: u64,
    /// The upper and the lower end. The exits are numbered after the states: ruin, then the win.
    ends: [u32; 2],
}

struct Legs {
    legs: Vec<Totals<Real>>,
    /// In order of height. No leg climbs far, which keeps the elimination sparse.
    states: Vec<State>,
    start: u32,
    is_cut_short: bool,
}

/// The totals, and about what they cost in products in vector registers.
pub(super) fn solve(
    system: &System,
    start: Position,
    wanted: Wanted,
) -> Result<(Totals<Real>, f64), Error> {
    let ladder = Ladder::new(system, start);
    // A ladder visits every rung, though play may reach few of them.
    let most_states = if ladder.is_some() {
        FEW_STATES
    } else {
        MOST_STATES
    };
    let mut work = 0.0;
    let totals = Legs::explore(system, start, most_states).and_then(|legs| {
        let is_martingale = system.strategy == Strategy::Martingale;
        work = legs.states.len() as f64
            * if is_martingale {
                TANGLED_STATE_WORK
            } else {
                STATE_WORK
            };
        let wanted = if legs.is_cut_short {
            Wanted::Digits
        } else {
            wanted
        };
        // A martingale at the table limit wanders, so iteration would crawl.
        if is_martingale && system.max_bet < system.goal / 16 {
            return chain::solve(&legs, wanted, MOST_WORK);
        }
        chain::solve(&legs, wanted, legs.sparse_work()).or_else(|| legs.iterate())
    });
    let totals = totals.or_else(|| {
        work += (system.goal / system.bet) as f64 * RUNG_WORK;
        chain::solve(&ladder?, wanted, MOST_WORK)
    });
    totals.map(|totals| (totals, work)).ok_or_else(|| {
        Error::TooLarge(format!(
            "on the way to a goal of {} this strategy passes through too many states; give a \
             larger stake, or a start and a table limit in whole bets with a goal of up to {} bets",
            grouped(system.goal),
            grouped(MOST_RUNGS)
        ))
    })
}

/// A bound on the mean length of a martingale from any position it can reach, if that is cheap.
pub(super) fn longest_mean(system: &System, start: Position) -> Option<f64> {
    let legs = Legs::explore(system, start, MOST_STATES / 4)?;
    let mut work = Work::up_to(legs.sparse_work());
    let mut elimination = legs.eliminate(|value| Some(Wide::from(value)), &mut work)?;
    let mut longest = 0.0_f64;
    for state in 0..legs.states.len() as u32 {
        longest = longest.max(Real::from(elimination.resolve(state)?.bets).to_f64());
    }
    // From within a leg, what is left of it comes first, and then some state's whole game.
    Some(2.0 * longest + f64::from(u64::BITS))
}

impl Legs {
    fn sparse_work(&self) -> u64 {
        MOST_WORK / 500 + SPARSE_WORK * self.states.len() as u64
    }

    fn explore(system: &System, start: Position, most_states: usize) -> Option<Self> {
        const RUINED: u32 = u32::MAX - 1;
        const WON: u32 = u32::MAX;
        // Unless it can skip rounds, a martingale passes through every base stake up to the goal.
        let skips_rounds =
            system.when_short == WhenShort::Stop && system.max_bet > start.wealth / 2;
        let rounds = (system.goal - start.wealth) / system.bet;
        if system.strategy == Strategy::Martingale && !skips_rounds && rounds > most_states as u64 {
            return None;
        }
        let chance = Real::from(&system.chance);
        let (mut legs, mut leg_numbers) = (Vec::new(), FxHashMap::default());
        let (mut positions, mut numbers) = (vec![start], FxHashMap::from_iter([(start, 0)]));
        let (mut states, mut is_cut_short) = (Vec::new(), false);
        while let Some(&position) = positions.get(states.len()) {
            let (leg, ends) = system.leg(position);
            let leg = *leg_numbers.entry(leg).or_insert_with(|| {
                legs.push(leg.totals(&chance));
                legs.len() - 1
            });
            is_cut_short = system.is_unlimited_bold() && states.len() == LONGEST_BOLD_PLAY;
            let ends = [0, 1].map(|side| match ends[side] {
                Turn::Won => WON,
                Turn::Bet(next) if !is_cut_short && !legs[leg][side].is_zero() => {
                    *numbers.entry(next).or_insert_with(|| {
                        positions.push(next);
                        positions.len() as u32 - 1
                    })
                }
                _ => RUINED,
            });
            states.push(State {
                leg: leg as u32,
                stake: position.stake,
                ends,
            });
            if positions.len() > most_states {
                return None;
            }
        }
        drop(numbers);

        let count = states.len() as u32;
        let mut order: Vec<(u64, u64, u32)> = positions
            .iter()
            .zip(0..)
            .map(|(at, found)| (at.height(), at.wealth, found))
            .collect();
        order.sort_unstable();
        let mut ranks = vec![0; states.len()];
        for (&(.., found), rank) in order.iter().zip(0..) {
            ranks[found as usize] = rank;
        }
        let rank = |end: u32| {
            if end >= RUINED {
                count + (end - RUINED)
            } else {
                ranks[end as usize]
            }
        };
        let renumbered = |&(.., found): &(u64, u64, u32)| {
            let state: &State = &states[found as usize];
            State {
                ends: state.ends.map(rank),
                ..*state
            }
        };
        Some(Self {
            legs,
            states: order.iter().map(renumbered).collect(),
            start: ranks[0],
            is_cut_short,
        })
    }

    /// Gauss–Seidel iteration, for a chain so tangled that elimination fills in. The tangle comes
    /// from short bets, and each of those may end the game, so it settles quickly.
    fn iterate(&self) -> Option<Totals<Real>> {
        let legs: Vec<Totals<Wide>> = self
            .legs
            .iter()
            .map(|leg| leg.each_ref().map(Wide::from))
            .collect();
        let mut values = vec![[Wide::ZERO; 4]; self.states.len() + 2];
        values[self.states.len()][1] = Wide::ONE;
        values[self.states.len() + 1][0] = Wide::ONE;
        for _ in 0..MOST_WORK / (8 * self.states.len() as u64) {
            let mut is_settled = true;
            for (number, state) in self.states.iter().enumerate().rev() {
                let [up, down, bets, staked] = legs[state.leg as usize];
                let [upper, lower] = state.ends.map(|end| values[end as usize]);
                let spent = [Wide::ZERO, Wide::ZERO, bets, staked.times(state.stake)];
                for (part, value) in values[number].iter_mut().enumerate() {
                    let next = up * upper[part] + down * lower[part] + spent[part];
                    is_settled &= next.is_within(SETTLED, *value);
                    *value = next;
                }
            }
            if is_settled {
                return Some(values[self.start as usize].map(Real::from));
            }
        }
        None
    }

    fn eliminate<'a, S: Scalar>(
        &self,
        lift: impl Fn(&Real) -> Option<S>,
        work: &'a mut Work,
    ) -> Option<Elimination<'a, S>> {
        let lift_leg = |[up, down, bets, staked]: &Totals<Real>| {
            Some([lift(up)?, lift(down)?, lift(bets)?, lift(staked)?])
        };
        let legs: Vec<Totals<S>> = self.legs.iter().map(lift_leg).collect::<Option<_>>()?;
        let mut elimination = Elimination::new(self.states.len() + 2, work);
        let mut row = Row::empty();
        for state in &self.states {
            let [up, down, bets, staked] = legs[state.leg as usize];
            row.next.clear();
            row.next.extend(state.ends.into_iter().zip([up, down]));
            (row.bets, row.staked) = (bets, staked.times(state.stake));
            elimination.push(&row)?;
        }
        Some(elimination)
    }
}

impl Chain for Legs {
    fn totals<S: Scalar>(
        &self,
        lift: impl Fn(&Real) -> Option<S>,
        work: &mut Work,
    ) -> Option<Totals<S>> {
        let first_win = self.states.len() as u32 + 1;
        Some(
            self.eliminate(lift, work)?
                .resolve(self.start)?
                .totals(first_win),
        )
    }
}
