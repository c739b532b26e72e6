//! Methods for the three even-money systems, which have more structure than other processes.

pub(crate) mod backward;
pub(crate) mod climb;
mod embedded;

use crate::WhenShort;
use crate::model::Strategy;
use crate::model::{Ending, System, Turn};
use crate::number::{Real, complement};
use crate::solve::solution::{Solution, Totals};

/// A player about to bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    wealth: u64,
    stake: u64,
}

impl Position {
    /// The wealth after a win.
    fn height(self) -> u64 {
        self.wealth + self.stake
    }
}

impl System {
    /// What a player with this wealth does at first, and after each win.
    fn open(&self, wealth: u64) -> Turn<Position> {
        self.turn(wealth, self.bet)
    }

    fn after_loss(&self, Position { wealth, stake }: Position) -> Turn<Position> {
        let doubles = self.strategy == Strategy::Martingale;
        self.turn(wealth - stake, if doubles { 2 * stake } else { self.bet })
    }

    fn turn(&self, wealth: u64, wanted: u64) -> Turn<Position> {
        if wealth >= self.goal {
            return Turn::Over(Ending::Won);
        }
        let wanted = if self.strategy == Strategy::Bold {
            self.goal - wealth
        } else {
            wanted
        };
        let wanted = wanted.min(self.max_bet);
        if wealth == 0 || (wealth < wanted && self.when_short == WhenShort::Stop) {
            return Turn::Over(Ending::Ruined);
        }
        Turn::Bet(Position {
            wealth,
            stake: wanted.min(wealth),
        })
    }

    /// The length of the run of doubled bets from here, in which a win at any point brings the same
    /// wealth; and the run's last position.
    fn doubling_from(&self, position: Position) -> (u32, Position) {
        let (mut bets, mut last) = (1, position);
        while let Turn::Bet(next) = self.after_loss(last)
            && next.height() == position.height()
        {
            (bets, last) = (bets + 1, next);
        }
        (bets, last)
    }

    /// The answer with no limit on bets. A fair game that ends with 0 or the goal exactly is won
    /// with chance start/goal, which gives a fraction however long the chain was.
    pub(crate) fn solution(&self, mut totals: Totals<Real>) -> Solution {
        if self.edge().is_zero() && self.ends_on_the_mark() {
            totals.win = Real::from(self.start) / self.goal;
            totals.ruin = complement(&totals.win);
            let odd_part = self.goal >> self.goal.trailing_zeros();
            if self.is_unlimited_bold() && !self.start.is_multiple_of(odd_part) {
                // Play never comes to half the goal, so each bet ends it with a chance of 1/2.
                totals.bets = 2.into();
            }
        }
        totals.solution(&(self.edge() * &self.chip))
    }

    fn is_unlimited_bold(&self) -> bool {
        self.strategy == Strategy::Bold && self.max_bet >= self.goal / 2
    }

    /// Whether play always ends with nothing, or with the goal exactly.
    fn ends_on_the_mark(&self) -> bool {
        let limit = if self.max_bet == u64::MAX {
            0
        } else {
            self.max_bet
        };
        let in_whole_bets = [self.start, self.goal, limit]
            .iter()
            .all(|amount| amount.is_multiple_of(self.bet));
        self.strategy == Strategy::Bold || (self.when_short == WhenShort::AllIn && in_whole_bets)
    }

    /// A bound on the mean length of play from any position. A walk over n least stakes lasts at
    /// most n × min(n, 1/|edge|) bets on average. All-in bets that are smaller still add 1/min(p,
    /// q).
    pub(crate) fn longest_mean(&self) -> f64 {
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
}
