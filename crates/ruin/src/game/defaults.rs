//! What a game means where its player did not say. It depends on the bet, never on its spelling.

use std::borrow::Cow;

use num_rational::BigRational;
use num_traits::Zero;

use super::{DailyLoss, Game, Ladder, Sizing, Wager, WhenShort, whole};

/// The wealth at which the money has run out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuinLine {
    /// It never does: there is no start, or a fraction is staked with no floor.
    None,
    /// This wealth or less.
    AtOrBelow(BigRational),
    /// Less than this, which is the likeliest loss of one bet. A larger loss counts in full.
    Below(BigRational),
    /// Less than the likeliest loss at a system's next stake; and the floor, if there is one.
    NextStake,
}

impl Game {
    /// What a player does who cannot cover the stake. Bold play goes all in, and so by default does
    /// a martingale at even money. Everyone else stops.
    pub fn when_short(&self) -> WhenShort {
        match &self.sizing {
            Sizing::Bold { .. } => WhenShort::AllIn,
            Sizing::Ladder(ladder) => ladder.when_short.unwrap_or_else(|| {
                if ladder.is_martingale() && self.wager.even_chance().is_some() {
                    WhenShort::AllIn
                } else {
                    WhenShort::Stop
                }
            }),
            Sizing::Flat(_) | Sizing::Fraction(_) => WhenShort::Stop,
        }
    }

    /// Where the money has run out.
    pub fn ruin_line(&self) -> RuinLine {
        let floor = self.floor.clone().unwrap_or_default();
        let Some(start) = self.start else {
            return RuinLine::None;
        };
        match (&self.sizing, self.cover()) {
            (Sizing::Fraction(_), _) if floor.is_zero() => RuinLine::None,
            (Sizing::Ladder(_), Some(_)) => RuinLine::NextStake,
            // At even money, a start in whole bets leaves no change.
            (_, Some(cover))
                if self.wager.even_chance().is_none() || !(whole(start) / &cover).is_integer() =>
            {
                RuinLine::Below(cover)
            }
            _ => RuinLine::AtOrBelow(floor),
        }
    }

    /// Whether any rule of the game counts as ruin.
    pub fn can_be_ruined(&self) -> bool {
        self.ruin_line() != RuinLine::None || self.has_stops()
    }

    /// Whether anything ruins besides running out of money.
    pub(crate) fn has_stops(&self) -> bool {
        self.drawdown.is_some() || self.streak.is_some() || self.daily_loss.is_some()
    }

    /// The least wealth with which the base bet may be made, if the player must cover it.
    pub(crate) fn cover(&self) -> Option<BigRational> {
        let must_cover = match &self.sizing {
            Sizing::Flat(_) => self.floor.is_none(),
            Sizing::Ladder(_) => self.when_short() == WhenShort::Stop,
            Sizing::Bold { .. } | Sizing::Fraction(_) => false,
        };
        let loss = self.wager.loss_to_cover().filter(|_| must_cover)?;
        Some(loss * self.base_bet())
    }

    /// The daily limit, unless a whole day of the worst loss at a flat stake falls short of it.
    pub(crate) fn daily_loss_in_reach(&self) -> Option<&DailyLoss> {
        self.daily_loss.as_ref().filter(|daily| match &self.sizing {
            Sizing::Flat(bet) => self.wager.worst_loss() * bet * whole(daily.per_day) >= daily.loss,
            _ => true,
        })
    }

    /// The same game, with a table that wins or loses one amount restated as even money.
    pub(crate) fn in_even_money(&self) -> Cow<'_, Self> {
        let (Wager::Payouts(payouts), Some(chance)) = (&self.wager, self.wager.even_chance())
        else {
            return Cow::Borrowed(self);
        };
        let amount = payouts.worst_loss();
        let scaled = |stake: &BigRational| stake * &amount;
        let sizing = match &self.sizing {
            Sizing::Flat(bet) => Sizing::Flat(scaled(bet)),
            Sizing::Fraction(share) => Sizing::Fraction(scaled(share)),
            Sizing::Bold { max_bet } => Sizing::Bold {
                max_bet: max_bet.as_ref().map(scaled),
            },
            Sizing::Ladder(ladder) => Sizing::Ladder(Ladder {
                bet: scaled(&ladder.bet),
                max_bet: ladder.max_bet.as_ref().map(scaled),
                ..ladder.clone()
            }),
        };
        Cow::Owned(Self {
            wager: Wager::EvenMoney(chance),
            sizing,
            ..self.clone()
        })
    }
}
