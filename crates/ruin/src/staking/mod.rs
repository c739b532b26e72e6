//! Staking systems: even-money bets whose size depends on how play has gone.

mod ladder;
mod layers;
mod legs;

use heptad_common::text::grouped;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::chain::Wanted;
use crate::graph::{self, Graph, MOST_STATES, Turn};
use crate::number::{Real, complement};
use crate::solution::{Amount, Solution};
use crate::{Error, Observer, Strategy, WhenShort};

pub(crate) use layers::Layers;

/// A move through a graph of states costs as much as this many products in vector registers.
const MOVE_WORK: f64 = 4.0;
/// A state of that graph costs as much as this many entries of [`Layers`], over all their passes.
const ENTRIES_PER_STATE: f64 = 4.0;

/// A player about to bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) wealth: u64,
    pub(crate) stake: u64,
}

impl Position {
    /// The wealth after a win.
    fn height(self) -> u64 {
        self.wealth + self.stake
    }
}

/// A strategy in a game. With no goal or no table limit, that field is `u64::MAX`.
#[derive(Debug, Clone)]
pub(crate) struct System {
    pub(crate) chance: BigRational,
    pub(crate) strategy: Strategy,
    pub(crate) bet: u64,
    pub(crate) max_bet: u64,
    pub(crate) when_short: WhenShort,
    pub(crate) goal: u64,
}

impl System {
    /// What a player with this wealth does at first, and after each win.
    pub(crate) fn open(&self, wealth: u64) -> Turn<Position> {
        self.turn(wealth, self.bet)
    }

    pub(crate) fn after_win(&self, position: Position) -> Turn<Position> {
        self.open(position.height())
    }

    pub(crate) fn after_loss(&self, Position { wealth, stake }: Position) -> Turn<Position> {
        let doubles = self.strategy == Strategy::Martingale;
        self.turn(wealth - stake, if doubles { 2 * stake } else { self.bet })
    }

    fn turn(&self, wealth: u64, wanted: u64) -> Turn<Position> {
        if wealth >= self.goal {
            return Turn::Won;
        }
        let wanted = if self.strategy == Strategy::Bold {
            self.goal - wealth
        } else {
            wanted
        };
        let wanted = wanted.min(self.max_bet);
        if wealth == 0 || (wealth < wanted && self.when_short == WhenShort::Stop) {
            return Turn::Ruined;
        }
        Turn::Bet(Position {
            wealth,
            stake: wanted.min(wealth),
        })
    }

    /// How many bets in a row, while all are lost, would each win the same wealth; and the last.
    fn doubling_from(&self, position: Position) -> (u32, Position) {
        let (mut bets, mut last) = (1, position);
        while let Turn::Bet(next) = self.after_loss(last)
            && next.height() == position.height()
        {
            (bets, last) = (bets + 1, next);
        }
        (bets, last)
    }

    /// The mean gain for each unit staked.
    pub(crate) fn edge(&self) -> Real {
        Real::from(&self.chance) * 2 - 1
    }

    pub(crate) fn solve(
        &self,
        start: Position,
        within: Option<u64>,
        wanted: Wanted,
        observer: &dyn Observer,
    ) -> Result<Solution, Error> {
        match within {
            Some(limit) => self.within(start, limit, wanted, observer),
            None => self.unlimited(start, wanted),
        }
    }

    fn unlimited(&self, start: Position, wanted: Wanted) -> Result<Solution, Error> {
        let ([mut win, mut ruin, mut bets, staked], work) = legs::solve(self, start, wanted)?;
        if self.edge().is_zero() && self.ends_on_the_mark(start) {
            // However long the chain, a fair game keeps the mean wealth.
            win = Real::from(start.wealth) / self.goal;
            ruin = complement(&win);
            let odd_part = self.goal >> self.goal.trailing_zeros();
            if self.is_unlimited_bold() && !start.wealth.is_multiple_of(odd_part) {
                // Play never comes to half the goal, so each bet ends it with a chance of 1/2.
                bets = 2.into();
            }
        }
        let staked = Amount::from(staked);
        Ok(Solution {
            gain: staked.times(&self.edge()),
            bets: bets.into(),
            staked,
            work,
            ..Solution::new(win, ruin)
        })
    }

    fn is_unlimited_bold(&self) -> bool {
        self.strategy == Strategy::Bold && self.max_bet >= self.goal / 2
    }

    /// Whether play always ends with nothing, or with the goal exactly.
    fn ends_on_the_mark(&self, start: Position) -> bool {
        let limit = if self.max_bet == u64::MAX {
            0
        } else {
            self.max_bet
        };
        let in_whole_bets = [start.wealth, self.goal, limit]
            .iter()
            .all(|amount| amount.is_multiple_of(self.bet));
        self.strategy == Strategy::Bold || (self.when_short == WhenShort::AllIn && in_whole_bets)
    }

    /// A bound on the mean length of play from any position. Full bets move the wealth by the
    /// least stake or more, and each short one may end the game.
    fn longest_mean(&self) -> f64 {
        let least = if self.strategy == Strategy::Bold {
            self.max_bet
        } else {
            self.bet
        };
        let span = 2.0 * self.goal as f64 / least as f64 + 2.0;
        let chance = Real::from(&self.chance);
        let rarer = chance.to_f64().min(complement(&chance).to_f64());
        span * span.min(1.0 / self.edge().to_f64().abs())
            + if rarer > 0.0 { 1.0 / rarer } else { 128.0 }
    }

    /// The unlimited answer, if the limit is too late to change it.
    fn settled(&self, start: Position, limit: u64) -> Option<Solution> {
        /// A shorter limit is cheaper to follow than to reason about.
        const LATE: u64 = 10_000;
        if self.goal == u64::MAX || limit <= LATE {
            return None;
        }
        let unlimited = self.unlimited(start, Wanted::Digits).ok()?;
        let is_settled = |longest_mean| unlimited.is_settled_by(limit, longest_mean);
        let is_martingale = self.strategy == Strategy::Martingale;
        (is_settled(self.longest_mean())
            || (is_martingale && legs::longest_mean(self, start).is_some_and(is_settled)))
        .then(|| unlimited.limited())
    }

    /// Whether following play from this wealth for `limit` bets takes at most `most_work`.
    pub(crate) fn is_within_work(&self, wealth: u64, limit: u64, most_work: f64) -> bool {
        let Turn::Bet(start) = self.open(wealth) else {
            return true;
        };
        let chances = [self.chance.clone(), BigRational::one() - &self.chance];
        let most_states = (most_work / (2.0 * MOVE_WORK * limit as f64)) as usize;
        let bet = |position: Position| {
            (
                position.stake,
                [self.after_win(position), self.after_loss(position)],
            )
        };
        Graph::explore(
            start,
            &chances,
            limit,
            most_states.min(MOST_STATES / 4),
            bet,
        )
        .is_some()
    }

    fn within(
        &self,
        start: Position,
        limit: u64,
        wanted: Wanted,
        observer: &dyn Observer,
    ) -> Result<Solution, Error> {
        let both = [self.chance.clone(), BigRational::one() - &self.chance];
        let possible = usize::from(both[0].is_zero())..2 - usize::from(both[1].is_zero());
        let chances = &both[possible.clone()];
        let bet = |position: Position| {
            let turns = [self.after_win(position), self.after_loss(position)];
            (
                position.stake,
                turns.into_iter().take(possible.end).skip(possible.start),
            )
        };
        let mut reached = (wanted == Wanted::Fractions)
            .then(|| graph::exactly(start, chances, limit, bet))
            .flatten();
        if reached.is_none()
            && let Some(solution) = self.settled(start, limit)
        {
            return Ok(solution);
        }
        let mut work = 0.0;
        let explore = |most_states| Graph::explore(start, chances, limit, most_states, bet);
        if reached.is_none()
            && let Some(layers) = Layers::new(self, start.wealth, limit, false)
            && explore(MOST_STATES.min((layers.entries() / ENTRIES_PER_STATE) as usize)).is_none()
        {
            (reached, work) = (layers.reached(observer)?, MOVE_WORK * layers.work());
        }
        if reached.is_none()
            && let Some(graph) = explore(MOST_STATES)
            && let Some((totals, moves)) = graph.roughly(observer)?
        {
            (reached, work) = (Some(totals), MOVE_WORK * moves as f64);
        }
        let [win, ruin, staked] = reached.ok_or_else(|| {
            Error::TooLarge(format!(
                "following this strategy through {} bets is too much work; give fewer bets or a \
                 larger stake, or estimate it by simulation",
                grouped(limit)
            ))
        })?;
        Ok(Solution {
            gain: Amount::from(staked).times(&self.edge()),
            work,
            ..Solution::new(win, ruin)
        })
    }
}
