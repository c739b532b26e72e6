//! A martingale in whole base stakes, as a product of first passages from each level to the next.
//!
//! Such a player never sets a new high by more than one base stake. So the passage from level w to
//! w + 1 is a run of doubled bets and, if that is lost, the passages from some lower level back up
//! to w, which are already known. That needs no table of states, and is five times as fast as
//! elimination.

use heptad_common::budget::{Budget, Halt};

use super::Position;
use super::embedded::Stretch;
use crate::model::{Strategy, System, Turn};
use crate::number::{Real, Scalar};
use crate::solve::markov::elimination::{Chain, Lift};
use crate::solve::solution::Totals;

/// At most one passage is kept for each level, and this many take 960 MB.
pub(crate) const MAX_LEVELS: u64 = 10_000_000;
const LEVEL_COST: f64 = 300.0;
/// A [`Window`] stores the passage from every 64th level, and recomputes those between when it
/// needs them.
const BLOCK: u64 = 64;

/// A martingale counted in base stakes.
pub(crate) struct Climb {
    system: System,
    base_stake: u64,
}

/// Play that either arrives at some wealth, about to bet the base stake, or is ruined on the way.
#[derive(Clone, Copy)]
struct Passage<S> {
    arrives: S,
    ruined: S,
    bets: S,
    staked: S,
}

impl<S: Scalar> Passage<S> {
    /// This passage and, if it arrives, the next.
    #[inline(always)]
    fn then(&self, next: &Self) -> Self {
        Self {
            arrives: self.arrives * next.arrives,
            ruined: self.ruined + self.arrives * next.ruined,
            bets: self.bets + self.arrives * next.bets,
            staked: self.staked + self.arrives * next.staked,
        }
    }

    /// A run of bets, followed by `recovery` if all are lost. For a run, `ruined` is the chance of
    /// that.
    fn or_else(&self, recovery: &Self) -> Self {
        Self {
            arrives: self.arrives + self.ruined * recovery.arrives,
            ruined: self.ruined * recovery.ruined,
            bets: self.bets + self.ruined * recovery.bets,
            staked: self.staked + self.ruined * recovery.staked,
        }
    }

    /// Like [`or_else`](Self::or_else), but `recovery` leads back to the start of the run, which is
    /// then tried again. The number of tries is geometric.
    fn retried_after(&self, recovery: &Self) -> Self {
        let once = self.or_else(recovery);
        let tries = (self.arrives + once.ruined).reciprocal();
        Self {
            arrives: self.arrives * tries,
            ruined: once.ruined * tries,
            bets: once.bets * tries,
            staked: once.staked * tries,
        }
    }

    fn staking(&self, stake: u64) -> Self {
        Self {
            staked: self.staked.times(stake),
            ..*self
        }
    }
}

/// One passage for each level from `first`, of which only the latest are kept.
struct Levels<S> {
    kept: Vec<Passage<S>>,
    room: u32,
    first: u64,
    /// The next level.
    end: u64,
}

impl<S: Scalar> Levels<S> {
    fn new(first: u64, room: u64) -> Self {
        Self {
            kept: Vec::new(),
            room: room as u32,
            first,
            end: first,
        }
    }

    fn place(&self, level: u64) -> usize {
        ((level - self.first) as u32 % self.room) as usize
    }

    fn get(&self, level: u64) -> &Passage<S> {
        &self.kept[self.place(level)]
    }

    fn push(&mut self, passage: Passage<S>) {
        match self.place(self.end) {
            place if place < self.kept.len() => self.kept[place] = passage,
            _ => self.kept.push(passage),
        }
        self.end += 1;
    }
}

/// The product of the passages from some level up to the newest, as a sliding window whose lower
/// end mostly rises. Taking a level off a product would need subtraction, which loses digits. So,
/// as in a queue made of two stacks, the product is kept in two parts that meet at `middle`.
struct Window<S> {
    /// The passages to `middle` from 0, 1, 2 and more blocks below it.
    blocks: Vec<Passage<S>>,
    /// The passages to `middle` from the levels of one block, of which the first is `depth` below it.
    block: Vec<Passage<S>>,
    depth: u64,
    middle: u64,
    /// The passage from `middle` to `top`.
    upper: Passage<S>,
    top: u64,
}

impl<S: Scalar> Window<S> {
    /// A window with nothing in it, where `standstill` is the passage that is over at once.
    fn at(level: u64, standstill: Passage<S>) -> Self {
        let (blocks, block) = (vec![standstill], vec![standstill]);
        Self {
            blocks,
            block,
            depth: 0,
            middle: level,
            upper: standstill,
            top: level,
        }
    }

    fn climb(&mut self, from: u64, climbs: &Levels<S>) -> Passage<S> {
        if from > self.middle {
            *self = Self::at(climbs.end, self.blocks[0]);
        }
        for level in self.top..climbs.end {
            self.upper = self.upper.then(climbs.get(level));
        }
        self.top = climbs.end;
        let depth = self.middle - from;
        while !(self.depth..self.depth + self.block.len() as u64).contains(&depth) {
            let nearest = (depth / BLOCK).min(self.blocks.len() as u64 - 1);
            if self.depth != nearest * BLOCK {
                self.depth = nearest * BLOCK;
                self.block.clear();
                self.block.push(self.blocks[nearest as usize]);
                continue;
            }
            let next = self.depth + self.block.len() as u64;
            let passage = climbs
                .get(self.middle - next)
                .then(&self.block[self.block.len() - 1]);
            if next.is_multiple_of(BLOCK) {
                &mut self.blocks
            } else {
                &mut self.block
            }
            .push(passage);
        }
        self.block[(depth - self.depth) as usize].then(&self.upper)
    }
}

impl Climb {
    /// `None` unless it is a martingale in whole base stakes, with few enough levels.
    pub(crate) fn new(system: &System) -> Option<Self> {
        let (goal, max_bet) = (
            system.goal.div_ceil(system.bet),
            system.max_bet.min(system.goal.saturating_mul(2)),
        );
        let is_whole = system.start.is_multiple_of(system.bet)
            && (max_bet < system.max_bet || max_bet.is_multiple_of(system.bet));
        (system.strategy == Strategy::Martingale && is_whole && goal <= MAX_LEVELS).then(|| Self {
            system: System {
                start: system.start / system.bet,
                bet: 1,
                goal,
                max_bet: max_bet.div_ceil(system.bet),
                ..system.clone()
            },
            base_stake: system.bet,
        })
    }

    pub(crate) fn cost(&self) -> f64 {
        LEVEL_COST * self.system.goal as f64
    }
}

impl Chain for Climb {
    fn totals<S: Scalar>(&self, lift: Lift<S>, budget: &mut Budget) -> Result<Totals<S>, Halt> {
        let System {
            start,
            goal,
            max_bet,
            ..
        } = self.system;
        let run = |bets| {
            let leg = Stretch::Doubling { bets, rounds: 1 }.leg(&Real::from(&self.system.chance));
            let leg = leg.lifted(lift)?;
            Ok(Passage {
                arrives: leg.chances[0],
                ruined: leg.chances[1],
                bets: leg.bets,
                staked: leg.staked,
            })
        };
        let runs: Vec<Passage<S>> = (0..=goal.ilog2() + 1)
            .map(run)
            .collect::<Result<_, Halt>>()?;
        // `runs[0]` has no bet to win, so it is certain ruin.
        let (ruin, one_bet) = (runs[0], runs[1]);
        let standstill = Passage {
            arrives: ruin.ruined,
            ruined: S::ZERO,
            ..ruin
        };

        // `climbs[w]` is the passage from w to w + 1. `comebacks[w]` is the passage to w for a
        // player at w − max_bet who stakes the table limit. Only the last 2 × max_bet climbs and
        // max_bet comebacks are ever read again.
        let mut climbs = Levels::new(0, goal.min(2 * max_bet + 2));
        let mut comebacks = Levels::new(2 * max_bet + 1, goal.min(max_bet + 2));
        let [mut after_run, mut after_limit] = [0; 2].map(|level| Window::at(level, standstill));
        let recovery = |turn, window: &mut Window<S>, climbs: &Levels<S>, comebacks: &Levels<S>| {
            let Turn::Bet(position @ Position { wealth, stake }) = turn else {
                return ruin;
            };
            let win_back = if stake == wealth {
                one_bet.staking(stake)
            } else {
                *comebacks.get(position.height())
            };
            win_back.then(&window.climb(position.height(), climbs))
        };
        let mut whole = standstill;
        for wealth in 0..goal {
            budget.spend(LEVEL_COST)?;
            if wealth > 2 * max_bet {
                let lost = self.system.after_loss(Position {
                    wealth: wealth - max_bet,
                    stake: max_bet,
                });
                let rest = recovery(lost, &mut after_limit, &climbs, &comebacks);
                comebacks.push(one_bet.staking(max_bet).or_else(&rest));
            }
            let climb = if wealth == 0 {
                ruin
            } else {
                let (bets, last) = self.system.doubling_from(Position { wealth, stake: 1 });
                let lost = self.system.after_loss(last);
                runs[bets as usize].retried_after(&recovery(
                    lost,
                    &mut after_run,
                    &climbs,
                    &comebacks,
                ))
            };
            if wealth >= start {
                whole = whole.then(&climb);
            }
            climbs.push(climb);
        }
        let staked = whole.staked.times(self.base_stake);
        Ok(Totals::from([
            whole.arrives,
            whole.ruined,
            whole.bets,
            staked,
        ]))
    }
}
