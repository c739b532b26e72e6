//! An even-money system with no limit on bets, as an embedded Markov chain.
//!
//! Play is cut into stretches of bets that can end in only two places and have a closed form. That
//! leaves far fewer states than one for each wealth and stake.

use heptad_common::budget::{Budget, Halt};
use rustc_hash::FxHashMap;

use super::Position;
use crate::WhenShort;
use crate::model::Strategy;
use crate::model::{Ending, System, Turn};
use crate::number::{PLAIN_BITS, Real, complement};
use crate::solve::closed::simple_walk::SimpleWalk;
use crate::solve::limits::OUT_OF_REACH;
use crate::solve::markov::absorbing::{Absorbing, Leg};

/// Bold play doubles the wealth modulo the goal, and may pass through as many states as the goal is
/// large. But a game goes on only if it both wins and loses in every 50 bets, each pair with a
/// chance of 1/4 at most. So the chain is cut after this many states, where less than 4^−200 is
/// left.
const LONGEST_BOLD_PLAY: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stretch {
    /// Stakes that double after each loss, so that any win brings the same wealth. It is played
    /// until it has been won `rounds` times, or lost once.
    Doubling { bets: u32, rounds: u64 },
    /// One stake over and over, from `start` stakes until there are 0 or `goal`.
    Level { start: u64, goal: u64 },
}

impl Stretch {
    /// The chances of its upper and lower end, its mean bets, and its mean total of first stakes.
    pub(super) fn leg(self, chance: &Real) -> Leg<Real> {
        let leg = |upper, lower, bets, staked| Leg {
            chances: vec![upper, lower],
            bets,
            staked,
        };
        match self {
            Self::Doubling {
                bets: length,
                rounds,
            } => {
                let [mut lost, mut bets, mut staked] = [1, 0, 0].map(Real::from);
                for doublings in 0..length {
                    bets = bets + &lost;
                    staked = staked + &lost * (1_u64 << doublings);
                    lost = lost * complement(chance);
                }
                if rounds == 1 || lost.is_zero() {
                    return leg(complement(&lost), lost, bets * rounds, staked * rounds);
                }
                let bits = PLAIN_BITS + lost.size_in_bits();
                let won = complement(&lost).power(rounds, bits);
                let (ever_lost, played) = (complement(&won), complement(&won) / lost);
                leg(won, ever_lost, bets * &played, staked * played)
            }
            Self::Level { start, goal } => {
                let ending = SimpleWalk {
                    up: chance.clone(),
                    start,
                    goal: Some(goal),
                }
                .ending();
                let bets = ending.steps.map_or(0.into(), |(mean, _)| mean);
                leg(ending.win, ending.ruin, bets.clone(), bets)
            }
        }
    }
}

impl System {
    /// The stretch that begins at a position, with its upper and its lower end.
    fn stretch(&self, position: Position) -> (Stretch, [Turn<Position>; 2]) {
        let Position { wealth, stake } = position;
        let level_until = match self.strategy {
            Strategy::Flat if stake == self.bet => Some(self.goal),
            Strategy::Bold if stake == self.max_bet => Some(self.goal - stake + 1),
            _ => None,
        };
        if let Some(until) = level_until {
            let (start, rise) = (wealth / stake, (until - wealth).div_ceil(stake));
            let ends = [wealth + rise * stake, wealth % stake].map(|end| self.open(end));
            return (
                Stretch::Level {
                    start,
                    goal: start + rise,
                },
                ends,
            );
        }
        let (bets, last) = self.doubling_from(position);
        let (mut rounds, lower) = (1, self.after_loss(last));
        if self.when_short == WhenShort::Stop
            && stake == self.bet
            && lower == Turn::Over(Ending::Ruined)
        {
            // Each round wins one base stake or ruins, with the same chances, until the wealth
            // covers one more doubling. So those rounds are one stretch.
            let shortfall = (2 * last.stake).min(self.max_bet) - (last.wealth - last.stake);
            rounds = shortfall.min(self.goal - wealth).div_ceil(stake);
        }
        (
            Stretch::Doubling { bets, rounds },
            [self.open(wealth + rounds * stake), lower],
        )
    }

    pub(crate) fn embedded_chain(
        &self,
        max_states: usize,
        budget: &mut Budget,
    ) -> Result<Absorbing, Halt> {
        // Unless it can skip rounds, a martingale passes through every base stake up to the goal.
        let skips_rounds = self.when_short == WhenShort::Stop && self.max_bet > self.start / 2;
        let rounds = (self.goal - self.start) / self.bet;
        let is_too_long =
            self.strategy == Strategy::Martingale && !skips_rounds && rounds > max_states as u64;
        let (Turn::Bet(start), false) = (self.open(self.start), is_too_long) else {
            return Err(OUT_OF_REACH);
        };
        let chance = Real::from(&self.chance);
        let (mut legs, mut numbers, mut visited) = (Vec::new(), FxHashMap::default(), 0);
        let visit = |position: Position, turns: &mut Vec<Turn<Position>>| {
            let (stretch, ends) = self.stretch(position);
            let leg = *numbers.entry(stretch).or_insert_with(|| {
                legs.push(stretch.leg(&chance));
                legs.len() - 1
            });
            visited += 1;
            let is_cut_short = self.is_unlimited_bold() && visited > LONGEST_BOLD_PLAY;
            let ends = ends.into_iter().zip(&legs[leg].chances);
            turns.extend(ends.map(|(end, chance)| match end {
                Turn::Bet(_) if is_cut_short || chance.is_zero() => Turn::Over(Ending::Ruined),
                _ => end,
            }));
            (leg as u32, position.stake)
        };
        // No stretch climbs far, so in order of height the elimination stays sparse.
        let order = |position: &Position| (position.height() as i64, position.wealth as i64);
        Ok(Absorbing::explore(start, visit, order, max_states, budget)?.with_legs(legs))
    }
}
