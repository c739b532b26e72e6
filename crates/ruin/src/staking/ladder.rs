//! A martingale in whole base stakes, climbed one rung at a time.
//!
//! Such a player never sets a new high by more than one base stake. So the game is a passage from
//! each rung to the next, and a fall is made good by passages that are already known. That needs no
//! table of states, and is five times as fast as eliminating them.

use super::legs::Leg;
use super::{Position, System};
use crate::Strategy;
use crate::chain::{Chain, Totals, Work};
use crate::graph::Turn;
use crate::number::{Real, Scalar};

/// Without a table limit every rung is kept, and this many take 1.2 GB.
pub(super) const MOST_RUNGS: u64 = 10_000_000;
const WORK_PER_RUNG: u64 = 60;

/// A martingale counted in base stakes.
pub(super) struct Ladder {
    system: System,
    start: u64,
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

    /// Bets that arrive if one is won, and are followed by `recovery` if all are lost.
    fn or_else(&self, recovery: &Self) -> Self {
        Self {
            arrives: self.arrives + self.ruined * recovery.arrives,
            ruined: self.ruined * recovery.ruined,
            bets: self.bets + self.ruined * recovery.bets,
            staked: self.staked + self.ruined * recovery.staked,
        }
    }

    /// The same, for a `recovery` that leads back to where the bets began.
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

/// One passage for each rung from 0, of which only the latest are kept.
struct Rungs<S> {
    kept: Vec<Passage<S>>,
    /// One less than a power of two.
    mask: u64,
    count: u64,
}

impl<S: Scalar> Rungs<S> {
    fn keeping(least: u64) -> Self {
        Self {
            kept: Vec::new(),
            mask: least.next_power_of_two() - 1,
            count: 0,
        }
    }

    fn get(&self, rung: u64) -> &Passage<S> {
        &self.kept[(rung & self.mask) as usize]
    }

    fn push(&mut self, passage: Passage<S>) {
        match self.kept.get_mut((self.count & self.mask) as usize) {
            Some(oldest) => *oldest = passage,
            None => self.kept.push(passage),
        }
        self.count += 1;
    }
}

/// The passage from a rung up to the newest, for rungs that mostly rise from one call to the next.
/// It is kept in two parts that meet at `middle`, since taking a rung off would need subtraction.
struct Window<S> {
    standstill: Passage<S>,
    /// The passages to `middle` from 0, 1, 2 and more rungs below it.
    lower: Vec<Passage<S>>,
    middle: u64,
    /// The passage from `middle` to `top`.
    upper: Passage<S>,
    top: u64,
}

impl<S: Scalar> Window<S> {
    fn new(standstill: Passage<S>) -> Self {
        Self {
            standstill,
            lower: vec![standstill],
            middle: 0,
            upper: standstill,
            top: 0,
        }
    }

    fn climb(&mut self, from: u64, climbs: &Rungs<S>) -> Passage<S> {
        if from > self.middle {
            self.lower.truncate(1);
            (self.middle, self.top, self.upper) = (climbs.count, climbs.count, self.standstill);
        }
        for rung in self.top..climbs.count {
            self.upper = self.upper.then(climbs.get(rung));
        }
        self.top = climbs.count;
        let depth = (self.middle - from) as usize;
        for known in self.lower.len()..=depth {
            self.lower.push(
                climbs
                    .get(self.middle - known as u64)
                    .then(&self.lower[known - 1]),
            );
        }
        self.lower[depth].then(&self.upper)
    }
}

impl Ladder {
    /// `None` unless it is a martingale in whole base stakes, with few enough rungs.
    pub(super) fn new(system: &System, start: Position) -> Option<Self> {
        let (goal, max_bet) = (
            system.goal.div_ceil(system.bet),
            system.max_bet.min(system.goal * 2),
        );
        let is_whole = start.wealth.is_multiple_of(system.bet)
            && (max_bet < system.max_bet || max_bet.is_multiple_of(system.bet));
        (system.strategy == Strategy::Martingale && is_whole && goal <= MOST_RUNGS).then(|| Self {
            system: System {
                bet: 1,
                goal,
                max_bet: max_bet.div_ceil(system.bet),
                ..system.clone()
            },
            start: start.wealth / system.bet,
            base_stake: system.bet,
        })
    }
}

impl Chain for Ladder {
    fn totals<S: Scalar>(
        &self,
        lift: impl Fn(&Real) -> Option<S>,
        work: &mut Work,
    ) -> Option<Totals<S>> {
        let System { goal, max_bet, .. } = self.system;
        work.spend(WORK_PER_RUNG * goal)?;
        let run = |bets| {
            let totals = Leg::Doubling { bets, rounds: 1 }.totals(&Real::from(&self.system.chance));
            let [arrives, ruined, bets, staked] = totals.each_ref().map(&lift);
            Some(Passage {
                arrives: arrives?,
                ruined: ruined?,
                bets: bets?,
                staked: staked?,
            })
        };
        let runs: Vec<Passage<S>> = (0..=goal.ilog2() + 1).map(run).collect::<Option<_>>()?;
        // A run of no bets is sure to be lost.
        let (ruin, one_bet) = (runs[0], runs[1]);
        let standstill = Passage {
            arrives: ruin.ruined,
            ruined: S::ZERO,
            ..ruin
        };

        // `climbs` go up one rung. `comebacks` reach their rung from a bet at the table limit that
        // would win it. No fall is deeper than three such bets.
        let [mut climbs, mut comebacks] = [(); 2].map(|()| Rungs::keeping(goal.min(4 * max_bet)));
        let [mut after_run, mut after_limit] = [standstill; 2].map(Window::new);
        let recovery = |turn, window: &mut Window<S>, climbs: &Rungs<S>, comebacks: &Rungs<S>| {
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
            if 2 * max_bet < goal {
                let comeback = wealth
                    .checked_sub(max_bet)
                    .filter(|&held| held > max_bet)
                    .map(|held| {
                        let lost = self.system.after_loss(Position {
                            wealth: held,
                            stake: max_bet,
                        });
                        one_bet.staking(max_bet).or_else(&recovery(
                            lost,
                            &mut after_limit,
                            &climbs,
                            &comebacks,
                        ))
                    });
                comebacks.push(comeback.unwrap_or(ruin));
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
            if wealth >= self.start {
                whole = whole.then(&climb);
            }
            climbs.push(climb);
        }
        Some([
            whole.arrives,
            whole.ruined,
            whole.bets,
            whole.staked.times(self.base_stake),
        ])
    }
}
