//! A game, as its player would describe it, and the defaults that fill in what the player left out.

mod check;
mod defaults;
mod named;
mod payouts;
mod rounding;
mod sizing;
mod wager;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

pub use defaults::RuinLine;
pub use payouts::Payouts;
pub(crate) use payouts::common_unit;
pub(crate) use rounding::{Bulk, Outcome, Rounding};
pub use sizing::{Ladder, Move, Rungs, Sizing, WhenShort};
pub use wager::{Rate, Results, Wager};

/// Every amount of money is exact as a JSON number.
pub(crate) const MAX_MONEY: u64 = 1_000_000_000_000_000;
pub(crate) const MAX_BETS: u64 = 1_000_000_000_000_000_000;
/// The longest streak and the longest day, which are counted in 32 bits.
pub(crate) const MAX_RUN: u64 = 1_000_000_000;

/// A player's money, the bet that is repeated, and when play stops.
///
/// After each bet the goal is judged first, and then each way to be ruined.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The wealth at the start. Without one the money never runs out, and only gains are counted.
    pub start: Option<u64>,
    /// The bet.
    pub wager: Wager,
    /// The size of the stake: by default one unit, or the whole wealth for returns that compound.
    pub sizing: Sizing,
    /// The total wealth at which the player has won and stops; with no start, the gain.
    pub goal: Option<u64>,
    /// The most bets that are made.
    pub within: Option<u64>,
    /// The player is ruined at this wealth or less. For flat bets this replaces the rule that the
    /// likeliest loss must be covered.
    pub floor: Option<BigRational>,
    /// The player is also ruined this far below the peak wealth. The start is the first peak.
    pub drawdown: Option<Drawdown>,
    /// The peak that a drawdown is measured from rises no higher than this.
    pub trail_until: Option<u64>,
    /// The player is also ruined by this many losses in a row. A push does not end a run.
    pub streak: Option<u64>,
    /// The player is also ruined by losing too much in one day.
    pub daily_loss: Option<DailyLoss>,
    /// Whether an answer may be rounded or simulated.
    pub accuracy: Accuracy,
}

/// A fall from the peak wealth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawdown {
    /// An amount of money.
    Amount(BigRational),
    /// A share of the peak.
    Share(BigRational),
}

/// A trading challenge's limit on the loss of one day.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DailyLoss {
    /// The bets in each day.
    pub per_day: u64,
    /// A wealth this far below the day's opening one, or further, is ruin.
    pub loss: BigRational,
}

/// How an answer may be found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accuracy {
    /// Exactly if that is quick enough; or else on a rounded table or by simulation, with its error.
    #[default]
    Auto,
    /// Exactly, or not at all.
    Exact,
    /// With the gains of one base stake [rounded](Game::rounded) to multiples of this.
    Step(BigRational),
}

impl Game {
    /// A game that goes on until the player is ruined.
    pub fn new(start: u64, wager: Wager) -> Self {
        Self::without_start(wager).starting_at(start)
    }

    /// A game in which the money never runs out. Give it a goal, a limit or another way to end.
    pub fn without_start(wager: Wager) -> Self {
        Self {
            start: None,
            sizing: match &wager {
                Wager::Results(results) if results.compounds() => {
                    Sizing::Fraction(BigRational::one())
                }
                _ => Sizing::Flat(BigRational::one()),
            },
            wager,
            goal: None,
            within: None,
            floor: None,
            drawdown: None,
            trail_until: None,
            streak: None,
            daily_loss: None,
            accuracy: Accuracy::Auto,
        }
    }

    /// Stops play once the wealth is `goal` or more.
    pub fn with_goal(mut self, goal: u64) -> Self {
        self.goal = Some(goal);
        self
    }

    /// Stops play after `bets` bets.
    pub fn within(mut self, bets: u64) -> Self {
        self.within = Some(bets);
        self
    }

    /// Counts a wealth of `floor` or less as ruin.
    pub fn with_floor(mut self, floor: BigRational) -> Self {
        self.floor = Some(floor);
        self
    }

    /// Also counts this fall from the peak as ruin.
    pub fn with_drawdown(mut self, drawdown: Drawdown) -> Self {
        self.drawdown = Some(drawdown);
        self
    }

    /// Also counts `losses` losses in a row as ruin.
    pub fn with_streak(mut self, losses: u64) -> Self {
        self.streak = Some(losses);
        self
    }

    /// Also counts as ruin a wealth `loss` or more below the opening one, in a day of `per_day` bets.
    pub fn with_daily_loss(mut self, per_day: u64, loss: BigRational) -> Self {
        self.daily_loss = Some(DailyLoss { per_day, loss });
        self
    }

    /// Sets the size of the stake.
    pub fn with_sizing(mut self, sizing: Sizing) -> Self {
        self.sizing = sizing;
        self
    }

    /// Asks for a refusal in place of an answer that would be rounded or simulated.
    pub fn exactly(mut self) -> Self {
        self.accuracy = Accuracy::Exact;
        self
    }

    /// The same game from another start.
    pub fn starting_at(&self, start: u64) -> Self {
        Self {
            start: Some(start),
            ..self.clone()
        }
    }

    /// The first stake; 1 for bold play and for a player who stakes a fraction.
    pub fn base_bet(&self) -> BigRational {
        match &self.sizing {
            Sizing::Flat(bet) | Sizing::Ladder(Ladder { bet, .. }) => bet.clone(),
            Sizing::Bold { .. } | Sizing::Fraction(_) => BigRational::one(),
        }
    }

    /// The share of the wealth that is staked, for a player who stakes one.
    pub fn fraction(&self) -> Option<&BigRational> {
        match &self.sizing {
            Sizing::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    /// The mean gain of one bet; at even money or with a changing stake, of each unit staked.
    pub fn edge(&self) -> BigRational {
        match (&self.wager, &self.sizing) {
            (Wager::EvenMoney(_), _) => self.wager.mean(),
            (_, Sizing::Flat(bet)) => self.wager.mean() * bet,
            _ => self.wager.mean(),
        }
    }

    /// The mean gain of each unit staked. A win rate and results in money name no stake.
    pub fn edge_staked(&self) -> Option<BigRational> {
        self.wager.has_stake().then(|| self.wager.mean())
    }

    /// The wealth at the start, where no start counts as 0.
    pub(crate) fn wealth(&self) -> u64 {
        self.start.unwrap_or(0)
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.goal.is_none() && self.within.is_none()
    }
}

pub(crate) fn whole(amount: u64) -> BigRational {
    BigInt::from(amount).into()
}
