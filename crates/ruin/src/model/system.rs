//! The games that have methods of their own: a level stake, bold play or a martingale at even money,
//! with nothing to end them but the goal and running out.

use num_rational::BigRational;

use crate::number::Real;
use crate::{Game, Rungs, Sizing, WhenShort};

/// What those methods need to know of a [`Sizing`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    Flat,
    Bold,
    Martingale,
}

impl Strategy {
    /// `None` unless the bet is even money and the sizing is one of the three.
    pub(super) fn of(game: &Game) -> Option<Self> {
        game.wager.even_chance()?;
        match &game.sizing {
            Sizing::Bold { .. } => Some(Self::Bold),
            Sizing::Ladder(ladder) if ladder.is_martingale() => {
                let can_double = ladder.max_bet.as_ref() != Some(&ladder.bet);
                Some(if can_double {
                    Self::Martingale
                } else {
                    Self::Flat
                })
            }
            Sizing::Ladder(ladder) if ladder.rungs == Rungs::Listed(vec![1]) => Some(Self::Flat),
            Sizing::Ladder(_) | Sizing::Flat(_) | Sizing::Fraction(_) => None,
        }
    }
}

/// The amounts are in chips. With no goal or no table limit, that field is `u64::MAX`.
#[derive(Debug, Clone)]
pub(crate) struct System {
    pub(crate) chance: BigRational,
    pub(crate) strategy: Strategy,
    /// The money in a chip: 1, or less if a stake has cents.
    pub(crate) chip: BigRational,
    pub(crate) bet: u64,
    pub(crate) max_bet: u64,
    pub(crate) when_short: WhenShort,
    pub(crate) start: u64,
    pub(crate) goal: u64,
}

impl System {
    /// The mean gain in chips for each chip staked.
    pub(crate) fn edge(&self) -> Real {
        Real::from(&self.chance) * 2 - 1
    }

    /// Only bold play lifts the wealth more than a base bet past its best so far.
    pub(crate) fn can_win_within(&self, limit: u64) -> bool {
        let is_in_reach = self.bet.saturating_mul(limit) >= self.goal - self.start;
        self.goal != u64::MAX && (is_in_reach || self.strategy == Strategy::Bold)
    }
}
