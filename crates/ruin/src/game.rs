//! A game, as its player would describe it.

use num_rational::BigRational;

use crate::Payouts;

/// A player's money, the bet that is repeated, and when play stops.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The wealth at the start.
    pub start: u64,
    /// The bet.
    pub wager: Wager,
    /// The total wealth at which the player has won and stops.
    pub goal: Option<u64>,
    /// The most bets that are made.
    pub within: Option<u64>,
}

impl Game {
    /// A game that goes on until the player is ruined.
    pub fn new(start: u64, wager: Wager) -> Self {
        Self {
            start,
            wager,
            goal: None,
            within: None,
        }
    }

    /// Stops play once the wealth is `goal` or more.
    pub fn with_goal(self, goal: u64) -> Self {
        Self {
            goal: Some(goal),
            ..self
        }
    }

    /// Stops play after `bets` bets.
    pub fn within(self, bets: u64) -> Self {
        Self {
            within: Some(bets),
            ..self
        }
    }

    /// The same game from another start.
    pub fn starting_at(&self, start: u64) -> Self {
        Self {
            start,
            ..self.clone()
        }
    }
}

/// What one bet does to the wealth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wager {
    /// The stake is won with this chance, and is lost otherwise.
    EvenMoney(BigRational, Staking),
    /// A gain is drawn from a table. A player who cannot cover its worst loss is ruined.
    Payouts(Payouts),
    /// Only the mean and the spread of the gain are known. Wealth is taken to move continuously,
    /// so the answers are an approximation.
    Rate(Rate),
}

impl Wager {
    /// One unit a bet at even money, won with this chance.
    pub fn even_money(chance: BigRational) -> Self {
        Self::EvenMoney(chance, Staking::new(Strategy::Flat))
    }
}

/// A win rate and its spread, as poker and blackjack players quote them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rate {
    /// The mean gain over `per` bets.
    pub mean: BigRational,
    /// The standard deviation of the gain over `per` bets.
    pub std_dev: BigRational,
    /// The bets that the two figures cover.
    pub per: u64,
}

impl Rate {
    /// A `mean` and a `std_dev` over `per` bets.
    pub fn new(mean: BigRational, std_dev: BigRational, per: u64) -> Self {
        Self { mean, std_dev, per }
    }
}

/// How much is staked on each even-money bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Staking {
    /// The rule that picks the stake.
    pub strategy: Strategy,
    /// The base stake. Bold play has none, and leaves it at 1.
    pub bet: u64,
    /// The table limit, to which any larger stake is cut.
    pub max_bet: Option<u64>,
    /// What a player does who cannot cover the stake. Bold play always can.
    pub when_short: WhenShort,
}

impl Staking {
    /// A base stake of 1 and no table limit. A flat player stops when short; others go all in.
    pub fn new(strategy: Strategy) -> Self {
        let when_short = if strategy == Strategy::Flat {
            WhenShort::Stop
        } else {
            WhenShort::AllIn
        };
        Self {
            strategy,
            bet: 1,
            max_bet: None,
            when_short,
        }
    }
}

/// A rule that picks the stake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Always the base stake.
    Flat,
    /// Everything, or just what reaches the goal if that is less.
    Bold,
    /// The base stake at first and after a win, and double after a loss.
    Martingale,
}

/// What a player does who cannot cover the stake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenShort {
    /// Stakes what is left.
    AllIn,
    /// Stops, which counts as ruin.
    Stop,
}
