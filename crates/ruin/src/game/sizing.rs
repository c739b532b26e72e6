//! How much is staked on each bet.

use num_rational::BigRational;
use num_traits::One;

/// What a player does who cannot cover the stake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenShort {
    /// Stakes what is left.
    AllIn,
    /// Stops, which counts as ruin.
    Stop,
}

/// How much is staked on each bet. Each gain is multiplied by the stake.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sizing {
    /// Always this amount.
    Flat(BigRational),
    /// A stake that moves with each win and loss.
    Ladder(Ladder),
    /// Everything, or just what reaches the goal if that is less. It needs even money.
    Bold {
        /// The table limit, to which any larger stake is cut.
        max_bet: Option<BigRational>,
    },
    /// This share of the wealth, with no rounding.
    Fraction(BigRational),
}

/// A list of stakes, and how a win or a loss moves along it. Play begins on the first rung, a move
/// below it stops there, and a push does not move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ladder {
    /// The stakes, as multiples of the base stake.
    pub rungs: Rungs,
    /// The move after a gain above 0.
    pub on_win: Move,
    /// The move after a gain below 0.
    pub on_loss: Move,
    /// The base stake.
    pub bet: BigRational,
    /// The table limit, to which any larger stake is cut.
    pub max_bet: Option<BigRational>,
    /// What a player does who cannot cover the likeliest loss, if not the
    /// [default](crate::Game::when_short). Going all in needs even money.
    pub when_short: Option<WhenShort>,
}

/// The stakes of a [`Ladder`]. An endless list ends at the first stake that reaches the table limit
/// or the goal, and a move past that rung stays on it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rungs {
    /// These stakes. A move past the last returns to the first.
    Listed(Vec<u64>),
    /// 1, 2, 3, …
    Counting,
    /// 1, 1, 2, 3, 5, …
    Fibonacci,
    /// 1, 2, 4, …
    Doubling,
}

/// A move along a [`Ladder`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Back to the first rung.
    Reset,
    /// Up by this many rungs, or down if it is negative.
    By(i64),
}

impl Ladder {
    /// A base stake of 1 and no table limit.
    pub fn new(rungs: Rungs, on_win: Move, on_loss: Move) -> Self {
        Self {
            rungs,
            on_win,
            on_loss,
            bet: BigRational::one(),
            max_bet: None,
            when_short: None,
        }
    }

    /// Always the base stake. Unlike [`Sizing::Flat`], it can go all in when short.
    pub fn flat() -> Self {
        Self::new(Rungs::Listed(vec![1]), Move::Reset, Move::Reset)
    }

    /// Double after a loss, and start again after a win.
    pub fn martingale() -> Self {
        Self::new(Rungs::Doubling, Move::Reset, Move::By(1))
    }

    /// One unit more after a loss, and one less after a win.
    pub fn dalembert() -> Self {
        Self::new(Rungs::Counting, Move::By(-1), Move::By(1))
    }

    /// The next Fibonacci number after a loss, and two back after a win.
    pub fn fibonacci() -> Self {
        Self::new(Rungs::Fibonacci, Move::By(-2), Move::By(1))
    }

    /// Double after a win, and start again after a loss or a third win.
    pub fn paroli() -> Self {
        Self::new(Rungs::Listed(vec![1, 2, 4]), Move::By(1), Move::Reset)
    }

    /// Sets the base stake.
    pub fn with_bet(self, bet: BigRational) -> Self {
        Self { bet, ..self }
    }

    /// Sets the table limit.
    pub fn with_max_bet(self, max_bet: BigRational) -> Self {
        let max_bet = Some(max_bet);
        Self { max_bet, ..self }
    }

    /// Sets what a player does who cannot cover the stake.
    pub fn when_short(self, when_short: WhenShort) -> Self {
        let when_short = Some(when_short);
        Self { when_short, ..self }
    }

    pub(crate) fn is_martingale(&self) -> bool {
        (&self.rungs, self.on_win, self.on_loss) == (&Rungs::Doubling, Move::Reset, Move::By(1))
    }
}
