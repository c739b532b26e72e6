//! A ladder of stakes, along which each win and each loss moves.

use std::cmp::Ordering;
use std::iter::successors;

use crate::model::{Ending, Rule, State};
use crate::{Move, Rungs};

/// With no table limit and no goal, an endless list ends here.
const MAX_STAKE: u64 = 1 << 62;

pub(crate) struct Ladder {
    plan: crate::Ladder,
    /// The base stake and the table limit, in chips.
    bet: u64,
    max_bet: u64,
    /// The multiples of the base stake. It is empty if they count up, which can take too long to list.
    rungs: Vec<u64>,
    last: u32,
    purse: Purse,
}

/// What limits a stake.
#[derive(Clone, Copy)]
pub(crate) enum Purse {
    /// Nothing but the game's barriers.
    Unlimited,
    /// At even money, the wealth, which is this many steps at the start.
    AllIn(u64),
    /// The player stops unless `start + gain × step ≥ stake × cover`. The three are whole multiples
    /// of one small amount, since a rounded step need not divide the loss to cover.
    Stop {
        start: i128,
        step: i128,
        cover: i128,
    },
}

impl Ladder {
    /// The base stake, the table limit and the goal are in chips; `u64::MAX` stands for none.
    pub(crate) fn new(plan: crate::Ladder, [bet, max_bet, goal]: [u64; 3], purse: Purse) -> Self {
        let max_bet = max_bet.min(MAX_STAKE);
        let end = max_bet.min(goal).div_ceil(bet);
        let until_end = |second, next: fn(u64, u64) -> u64| {
            let onward = |&(now, then): &(u64, u64)| (now < end).then(|| (then, next(now, then)));
            let pairs = successors(Some((1, second)), onward);
            pairs.map(|(now, _)| now).collect()
        };
        let rungs: Vec<u64> = match &plan.rungs {
            Rungs::Listed(rungs) => rungs.clone(),
            Rungs::Counting => Vec::new(),
            Rungs::Fibonacci => until_end(1, u64::saturating_add),
            Rungs::Doubling => until_end(2, |_, then| then.saturating_mul(2)),
        };
        let count = if rungs.is_empty() {
            end
        } else {
            rungs.len() as u64
        };
        Self {
            plan,
            bet,
            max_bet,
            rungs,
            last: u32::try_from(count - 1).unwrap_or(u32::MAX),
            purse,
        }
    }

    fn wanted(&self, rung: u32) -> u64 {
        let listed = self.rungs.get(rung as usize).copied();
        let stake = (listed.unwrap_or(u64::from(rung) + 1)).saturating_mul(self.bet);
        stake.min(self.max_bet)
    }

    fn moved(&self, rung: u32, how: Move) -> u32 {
        let Move::By(rungs) = how else { return 0 };
        match u32::try_from(rungs.saturating_add(rung.into()).max(0)) {
            Ok(rung) if rung <= self.last => rung,
            _ if matches!(self.plan.rungs, Rungs::Listed(_)) => 0,
            _ => self.last,
        }
    }

    /// A bound on the stakes of the first `bets` bets. With `by_wins`, only wins are taken to climb.
    pub(crate) fn largest_stake(&self, bets: u64, by_wins: bool) -> u64 {
        let moves = [self.plan.on_win, self.plan.on_loss];
        let rises = moves[..if by_wins { 1 } else { 2 }].iter();
        let rise = rises.fold(0, |most, &how| self.moved(0, how).max(most));
        match self.plan.rungs {
            Rungs::Listed(_) => (0..=self.last).fold(0, |most, rung| self.wanted(rung).max(most)),
            _ => {
                let highest = u64::from(rise).saturating_mul(bets.saturating_sub(1));
                self.wanted(highest.min(self.last.into()) as u32)
            }
        }
    }
}

impl Rule for Ladder {
    fn stake(&self, state: State) -> Option<u64> {
        let wanted = self.wanted(state.rung);
        Some(match self.purse {
            Purse::AllIn(start) => wanted.min(start.saturating_add_signed(state.gain)),
            Purse::Unlimited | Purse::Stop { .. } => wanted,
        })
    }

    fn is_short(&self, state: State) -> bool {
        let Purse::Stop { start, step, cover } = self.purse else {
            return false;
        };
        start + step * i128::from(state.gain) < cover * i128::from(self.wanted(state.rung))
    }

    fn judge(&self, state: &mut State, _change: i64, sign: Ordering) -> Option<Ending> {
        match sign {
            Ordering::Less => state.rung = self.moved(state.rung, self.plan.on_loss),
            Ordering::Equal => {}
            Ordering::Greater => state.rung = self.moved(state.rung, self.plan.on_win),
        }
        self.is_short(*state).then_some(Ending::Ruined)
    }
}
