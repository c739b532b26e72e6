//! Grundy values: by formula, from a table, or from a table's period.

mod period;
mod sparse;

use heptad_common::budget::Budget;
use heptad_common::text::grouped;
use heptad_common::{Note, Observer, Unobserved};
use serde::Serialize;

use period::Obstacle;
pub(crate) use period::Period;
pub use period::PeriodSearch;
use sparse::Sparse;

use crate::error::Error;
use crate::game::check_shrinks;
use crate::games::amounts::{Endless, period_of_powers, value_of_powers};
use crate::games::half;
use crate::games::take_break::TakeBreak;
use crate::rules::{Kind, Rules};

/// How far a table may grow.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit {
    /// At two bytes each.
    piles: u64,
    /// The units of its [`Budget`].
    work: f64,
}

/// For when the user named no length. It is enough to prove the period of 0.354.
pub(crate) const USUAL: Limit = Limit {
    piles: 50_000_000,
    work: 1.5e10,
};
/// For a length that the user asked for.
const GENEROUS: Limit = Limit {
    piles: 1_000_000_000,
    work: 2e12,
};

/// A game with more rare piles than this, this far on, is not about to settle into a period.
const MANY_RARE_PILES: usize = 1000;
const FAIR_TRY: u64 = 100_000;

/// The values of one game's piles, as far as they have been needed.
#[derive(Debug)]
pub(crate) struct Values {
    pub(crate) rules: Rules,
    table: Vec<u16>,
    sparse: Sparse,
    pub(crate) period: Option<Period>,
}

impl Values {
    pub(crate) fn new(rules: Rules) -> Self {
        let period = match rules.0 {
            Kind::Endless(Endless::Powers(root)) => Some(Period {
                preperiod: 0,
                period: period_of_powers(root),
            }),
            _ => None,
        };
        Self {
            rules,
            table: vec![0],
            sparse: Sparse::new(),
            period,
        }
    }

    /// The value of a pile that [`reach`](Self::reach) has covered.
    pub(crate) fn of(&self, pile: u64) -> u64 {
        let place = match (&self.rules.0, self.period) {
            (Kind::Half, _) => return half::value(pile),
            (Kind::Nim, _) => return pile,
            (Kind::Endless(Endless::Powers(root)), _) => return value_of_powers(*root, pile),
            (_, Some(Period { preperiod, period })) if pile > self.last() => {
                preperiod + (pile - preperiod) % period
            }
            _ => pile,
        };
        self.table[place as usize].into()
    }

    /// The exclusive or of the piles' values.
    pub(crate) fn nim_sum(&self, piles: &[u64]) -> u64 {
        piles.iter().fold(0, |sum, &pile| sum ^ self.of(pile))
    }

    /// Makes the values up to `pile` known.
    pub(crate) fn reach(
        &mut self,
        pile: u64,
        mut limit: Limit,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        if let Kind::Endless(set) = self.rules.0
            && self.period.is_none()
            && pile > self.last()
        {
            // Here the whole cost is known beforehand.
            check_reach(set, pile, limit)?;
            limit.work = f64::INFINITY;
        }
        match self.grow(pile, limit, observer)? {
            searched if searched >= pile || self.period.is_some() => Ok(()),
            searched => Err(Error::PileTooLarge(pile, searched)),
        }
    }

    fn last(&self) -> u64 {
        self.table.len() as u64 - 1
    }

    /// Goes on to `goal`, a proved period or the limit, and returns the pile reached.
    fn grow(&mut self, goal: u64, limit: Limit, observer: &dyn Observer) -> Result<u64, Error> {
        match self.rules.0 {
            Kind::Half | Kind::Nim => return Ok(goal),
            Kind::Wythoff => return Err(Error::NoPileValues),
            _ => {}
        }
        // The observer hears of piles instead, since most tables end far short of the budget.
        let mut budget = Budget::new(limit.work, &Unobserved);
        let end = goal.min(limit.piles);
        let (mut work_per_pile, mut next_proof) = (0, 0);
        while self.last() < end && self.period.is_none() {
            let last = self.last();
            let fits =
                goal == end && budget.can_afford((goal - last) as f64 * work_per_pile as f64);
            if !fits && !self.may_settle() && last >= FAIR_TRY {
                break;
            }
            // Small steps keep the observer informed, and overshoot a period's proof by little.
            let step = (last / 16).min((1 << 26) / (work_per_pile + 1)).max(64);
            let length = end.min(last + step) + 1;
            let work = self.extend(length as usize)?;
            if let Kind::TakeBreak(game) = &self.rules.0
                && (length >= next_proof || length > end)
            {
                self.period = period::prove(game, &self.table, self.sparse.furthest_part());
                next_proof = length + length / 20;
            }
            if self.last() + 1 < length || budget.spend(work as f64).is_err() {
                break;
            }
            work_per_pile = work / (self.last() - last);
            if !observer.proceed(length, end) {
                return Err(Error::Stopped);
            }
        }
        Ok(self.last())
    }

    fn may_settle(&self) -> bool {
        matches!(self.rules.0, Kind::TakeBreak(_)) && self.sparse.rare_piles() <= MANY_RARE_PILES
    }

    /// Appends values until there are `length`, and returns the work done. It stops short at a
    /// value that would not fit 16 bits, or without the memory.
    fn extend(&mut self, length: usize) -> Result<u64, Error> {
        let table = &mut self.table;
        if table.try_reserve(length - table.len()).is_err() {
            return Ok(0);
        }
        match &self.rules.0 {
            Kind::TakeBreak(game) => Ok(self.sparse.extend(game, table, length)),
            Kind::Endless(set) => {
                let game = TakeBreak::taking(set.up_to(length as u64));
                Ok(self.sparse.extend(&game, table, length))
            }
            _ => extend_plainly(&self.rules, table, length),
        }
    }

    /// What the moves from `pile` that have the value `wanted` leave, as in `Game::moves`.
    pub(crate) fn moves_to(
        &self,
        pile: u64,
        wanted: u64,
    ) -> Box<dyn Iterator<Item = [u64; 2]> + '_> {
        match (&self.rules.0, self.period) {
            (Kind::Nim, _) => Box::new((wanted < pile).then_some([wanted, 0]).into_iter()),
            (Kind::Half, _) => Box::new(
                half::leaving_with_value(pile, wanted)
                    .map(|left| [left, 0])
                    .into_iter(),
            ),
            (Kind::TakeBreak(game), Some(period)) => {
                let whole = game
                    .leavings(pile)
                    .filter(move |&left| self.of(left) == wanted);
                let rests = game
                    .breaking_takes()
                    .filter_map(move |amount| pile.checked_sub(amount));
                let breaks = rests.flat_map(move |rest| self.breaks_to(game, period, rest, wanted));
                Box::new(whole.map(|left| [left, 0]).chain(breaks))
            }
            _ => Box::new(
                self.rules
                    .pile_moves(pile)
                    .filter(move |&[left, right]| self.of(left) ^ self.of(right) == wanted),
            ),
        }
    }

    /// Once the smaller part is past the preperiod, so is the larger, and the breaks repeat too.
    fn breaks_to(
        &self,
        game: &TakeBreak,
        period: Period,
        rest: u64,
        wanted: u64,
    ) -> impl Iterator<Item = [u64; 2]> {
        let (largest, first) = (game.largest_part(rest), period.preperiod.max(1));
        let is_wanted =
            move |&part: &u64| part <= largest && self.of(part) ^ self.of(rest - part) == wanted;
        let cycle: Vec<u64> = (first..first + period.period).filter(is_wanted).collect();
        let rounds = if cycle.is_empty() { 0 } else { u64::MAX };
        let repeated = (0..rounds).map(move |step| {
            let length = cycle.len() as u64;
            cycle[(step % length) as usize] + step / length * period.period
        });
        (1..first)
            .filter(is_wanted)
            .chain(repeated.take_while(move |&part| part <= largest))
            .map(move |part| [part, rest - part])
    }
}

/// Refuses a pile whose value costs too much, at one unit for each move of each pile up to it.
fn check_reach(set: Endless, pile: u64, limit: Limit) -> Result<(), Error> {
    let (mut reach, mut moves, mut sum) = (limit.piles, 0, 0);
    for amount in set.up_to(pile.min(limit.piles)) {
        if amount > reach {
            break;
        }
        // The piles up to n have n − a moves for each amount a so far.
        (moves, sum) = (moves + 1, sum + amount);
        reach = reach.min((limit.work as u64 + sum) / moves);
    }
    (pile <= reach)
        .then_some(())
        .ok_or(Error::PileOutOfReach(pile, reach))
}

/// The definition, for any game. Returns the work done.
fn extend_plainly(rules: &Rules, table: &mut Vec<u16>, length: usize) -> Result<u64, Error> {
    let mut work = 0;
    let mut reached_from = vec![0; 1 << u16::BITS];
    for pile in table.len() as u64..length as u64 {
        for parts in rules.pile_moves(pile) {
            check_shrinks(pile, parts)?;
            reached_from[usize::from(table[parts[0] as usize] ^ table[parts[1] as usize])] = pile;
            work += 4;
        }
        match reached_from.iter().position(|&from| from != pile) {
            Some(value) => table.push(value as u16),
            None => break,
        }
    }
    Ok(work)
}

/// What a list of Grundy values is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ValueList {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
}

heptad_common::report!(ValueList);

impl Rules {
    /// The Grundy values of the piles from 0 to `upto`, where the last move wins.
    ///
    /// # Errors
    /// For Wythoff's game, which has none; for a [`Game`](crate::Game) that could go on for ever;
    /// if `upto` is past the limit on work; or if the observer stops it.
    pub fn values(
        &self,
        upto: u64,
        observer: &dyn Observer,
    ) -> Result<(ValueList, impl Iterator<Item = u64> + use<>), Error> {
        let mut values = Values::new(self.clone());
        let limit = if upto > GENEROUS.piles {
            USUAL
        } else {
            GENEROUS
        };
        values.reach(upto, limit, observer)?;
        let list = ValueList {
            summary: format!(
                "The Grundy values of the piles from 0 to {} ({}; the last move wins).",
                grouped(upto),
                self.name()
            ),
            notes: Vec::new(),
        };
        Ok((list, (0..=upto).map(move |pile| values.of(pile))))
    }

    /// Looks for a proof that the values repeat, among the piles up to `upto`, or for some seconds.
    /// Only subtraction and octal games can have one. If the observer stops the search, the result
    /// says how far it got.
    ///
    /// # Errors
    /// For Wythoff's game, for squares and primes, and for a [`Game`](crate::Game) that could go on
    /// for ever.
    pub fn period(
        &self,
        upto: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<PeriodSearch, Error> {
        let obstacle = match &self.0 {
            Kind::Endless(Endless::Powers(_)) => None,
            Kind::Endless(_) => return Err(Error::EndlessAmounts),
            Kind::Half | Kind::Nim => Some(Obstacle::Unbounded),
            Kind::TakeBreak(game) if !game.is_unequal => None,
            _ => Some(Obstacle::NoTheorem),
        };
        let mut values = Values::new(self.clone());
        let limit = if upto.is_some() { GENEROUS } else { USUAL };
        let goal = upto.unwrap_or(limit.piles);
        let (searched, is_stopped) = match values.grow(goal, limit, observer) {
            Err(Error::Stopped) => (values.last(), true),
            outcome => (outcome?, false),
        };
        let partial = is_stopped && values.period.is_none() && searched < goal;
        Ok(PeriodSearch::new(
            self,
            values.period,
            searched,
            partial,
            obstacle,
        ))
    }
}
