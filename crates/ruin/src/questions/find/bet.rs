//! The largest whole bet such that it, and every smaller one, keeps to a risk.
//!
//! With a goal, a larger bet can be safer than a smaller one, so a plain bisection could pass over a
//! risky bet. Instead, whole ranges of bets are shown to be safe, from 1 up, each by solving one
//! game that is at least as risky as all of them. A range that fails is halved.

use heptad_common::text::grouped;
use num_traits::ToPrimitive;

use super::{Safe, Search};
use crate::game::{MAX_MONEY, whole};
use crate::solve::MAX_COST;
use crate::{Drawdown, Error, Game, Sizing, WhenShort, answer};

/// Where the bets must be tried one by one, the search gives up past this bet.
const MAX_TRIED_SINGLY: u64 = 100_000;

impl Search<'_> {
    pub(super) fn betting(&self, bet: u64) -> Game {
        let mut game = self.game.clone();
        match &mut game.sizing {
            Sizing::Ladder(ladder) => ladder.bet = whole(bet),
            Sizing::Fraction(multiple) => *multiple = whole(bet),
            sizing => *sizing = Sizing::Flat(whole(bet)),
        }
        game
    }

    pub(super) fn largest_bet(&self) -> Result<Option<Safe>, Error> {
        let limit = match &self.game.sizing {
            Sizing::Flat(_) => None,
            Sizing::Fraction(_) if self.game.wager.compounds() => None,
            Sizing::Ladder(ladder) => ladder.max_bet.as_ref().and_then(|it| it.floor().to_u64()),
            _ => {
                return Err(Error::Invalid(
                    "these stakes follow the wealth, so there is no bet to find; leave out \
                     `fraction` or a bold `strategy`"
                        .to_owned(),
                ));
            }
        };
        let most = limit.unwrap_or(MAX_MONEY).max(1);
        let (mut low, mut high) = (1, self.reckless_bet().min(most));
        let bet = loop {
            match self.first_risky(low, high)? {
                Some(1) => return Ok(None),
                Some(risky) => break risky - 1,
                None if high < most => (low, high) = (high + 1, (16 * high).min(most)),
                None => break limit.ok_or_else(|| Self::every_value_is_safe("bet"))?,
            }
        };
        let game = self.betting(bet);
        let answer = answer::odds(&game, self.observer)?;
        Ok(Some((whole(bet), game, answer)))
    }

    /// About the bet whose worst loss ruins at once, which is seldom safe.
    fn reckless_bet(&self) -> u64 {
        let room = match &self.game.drawdown {
            Some(Drawdown::Amount(fall)) => fall.clone(),
            _ => whole(self.game.wealth()),
        };
        let loss = self.game.wager.worst_loss().max(whole(1));
        (room / loss).ceil().to_u64().unwrap_or(1).max(1)
    }

    /// The least bet from `low` to `high` that passes the risk. Every smaller bet is safe.
    fn first_risky(&self, low: u64, high: u64) -> Result<Option<u64>, Error> {
        if self.trials.spent() > MAX_COST || (low > MAX_TRIED_SINGLY && !self.scales()) {
            return Err(Error::TooLarge(format!(
                "every bet below {} keeps to the risk, but trying each larger one would take too \
                 long; allow less `risk`, or count in larger units",
                grouped(low)
            )));
        }
        if low == high {
            let game = self.betting(low);
            // A multiple of returns that could lose everything at once is no game.
            let is_safe = (low == 1 || game.check().is_ok()) && self.is_safe(&game)?;
            return Ok((!is_safe).then_some(low));
        }
        match self.riskiest(low, high).map(|bound| self.is_safe(&bound)) {
            Some(Ok(true)) => return Ok(None),
            Some(Err(Error::Stopped)) => return Err(Error::Stopped),
            _ => {}
        }
        let middle = low + (high - low) / 2;
        match self.first_risky(low, middle)? {
            None => self.first_risky(middle + 1, high),
            risky => Ok(risky),
        }
    }

    /// Whether a game with a larger bet is, counted in bets, the same game with nearer ends. A table
    /// limit breaks that, and so does any other way in which wealth can change the stakes.
    fn scales(&self) -> bool {
        let game = self.game;
        let Sizing::Ladder(ladder) = &game.sizing else {
            return game.fraction().is_none();
        };
        // An endless ladder stops at the goal, which is no matter if that stake cannot be covered.
        let must_cover = game.start.is_some() && game.wager.loss_to_cover() >= Some(whole(1));
        let goes_all_in = game.when_short() == WhenShort::AllIn;
        ladder.max_bet.is_none()
            && (game.goal.is_none() || must_cover)
            && !(goes_all_in && game.has_stops())
    }

    /// A game at least as risky as each bet from `low` to `high`, if one is known. Counted in bets,
    /// ruin is nearest for the highest bet, and the goal and the cap on the peak are farthest for
    /// the lowest.
    fn riskiest(&self, low: u64, high: u64) -> Option<Game> {
        let mut game = self.scales().then(|| self.betting(high))?;
        let start = game.wealth();
        for level in [&mut game.goal, &mut game.trail_until]
            .into_iter()
            .flatten()
        {
            let distance = u128::from(level.saturating_sub(start)) * u128::from(high);
            *level = start.checked_add(distance.div_ceil(low.into()).try_into().ok()?)?;
        }
        game.check().is_ok().then_some(game)
    }
}
