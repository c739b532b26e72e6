//! Grundy values: by formula, from a table, or from a table's period.

use crate::period::prove;
use crate::rules::{Kind, check_shrinks};
use crate::sparse::Sparse;
use crate::take_break::TakeBreak;
use crate::{Error, Observer, Period, PeriodSearch, Rules, half};

/// How far a table may grow.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    /// At two bytes each.
    piles: u64,
    /// Steps of about a nanosecond.
    work: u64,
}

/// For when the user named no length. It is enough to prove the period of 0.354.
pub(crate) const USUAL: Budget = Budget {
    piles: 50_000_000,
    work: 15_000_000_000,
};
/// For a length that the user asked for.
const GENEROUS: Budget = Budget {
    piles: 1_000_000_000,
    work: 2_000_000_000_000,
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
        Self {
            rules,
            table: vec![0],
            sparse: Sparse::new(),
            period: None,
        }
    }

    /// The value of a pile that [`reach`](Self::reach) has covered.
    pub(crate) fn of(&self, pile: u64) -> u64 {
        let place = match (&self.rules.0, self.period) {
            (Kind::Half, _) => return half::value(pile),
            (Kind::Nim, _) => return pile,
            (_, Some(Period { preperiod, period })) if pile > self.last() => {
                preperiod + (pile - preperiod) % period
            }
            _ => pile,
        };
        self.table[place as usize].into()
    }

    /// Makes the values up to `pile` known.
    pub(crate) fn reach(
        &mut self,
        pile: u64,
        budget: Budget,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        match self.grow(pile, budget, observer)? {
            searched if searched >= pile || self.period.is_some() => Ok(()),
            searched => Err(Error::PileTooLarge(pile, searched)),
        }
    }

    fn last(&self) -> u64 {
        self.table.len() as u64 - 1
    }

    /// Goes on to `goal`, a proved period or the end of the budget, and returns the pile reached.
    fn grow(&mut self, goal: u64, budget: Budget, observer: &dyn Observer) -> Result<u64, Error> {
        let Self {
            rules,
            table,
            sparse,
            period,
        } = self;
        let mut work_per_pile = 0;
        let mut next_proof = 0;
        loop {
            let (last, work) = (table.len() as u64 - 1, sparse.work);
            let fits = goal <= budget.piles
                && work.saturating_add(goal.saturating_sub(last) * work_per_pile) <= budget.work;
            let may_settle =
                matches!(rules.0, Kind::TakeBreak(_)) && sparse.rare_piles() <= MANY_RARE_PILES;
            let is_spent = last >= budget.piles
                || work > budget.work
                || (!fits && !may_settle && last >= FAIR_TRY);
            // Small steps keep the observer informed, and overshoot a period's proof by little.
            let step = (last / 16).min((1 << 26) / (work_per_pile + 1)).max(64);
            let length = goal.min(last + step) as usize + 1;
            match &rules.0 {
                Kind::Half | Kind::Nim => return Ok(goal),
                Kind::Wythoff => return Err(Error::NoPileValues),
                _ if last >= goal || period.is_some() || is_spent => return Ok(last),
                Kind::Custom(_) => sparse.work += extend_plainly(rules, table, length)?,
                Kind::TakeBreak(game) => {
                    sparse.extend(game, table, length);
                    if length >= next_proof || length as u64 > goal {
                        *period = prove(game, table);
                        next_proof = length + length / 20;
                    }
                }
            }
            if table.len() < length {
                return Ok(table.len() as u64 - 1);
            }
            work_per_pile = (sparse.work - work) / (length as u64 - 1 - last);
            if !observer.proceed(length as u64, goal.min(budget.piles)) {
                return Err(Error::Stopped);
            }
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

impl Rules {
    /// The Grundy values of the piles from 0 to `upto`, where the last move wins.
    pub fn values(
        &self,
        upto: u64,
        observer: &dyn Observer,
    ) -> Result<impl Iterator<Item = u64> + use<>, Error> {
        let mut values = Values::new(self.clone());
        values.reach(
            upto,
            if upto > GENEROUS.piles {
                USUAL
            } else {
                GENEROUS
            },
            observer,
        )?;
        Ok((0..=upto).map(move |pile| values.of(pile)))
    }

    /// Looks for a proof that the values repeat, among the piles up to `upto`, or for some seconds.
    /// Only subtraction and octal games can have one. If the observer stops the search, the result
    /// says how far it got.
    pub fn period(
        &self,
        upto: Option<u64>,
        observer: &dyn Observer,
    ) -> Result<PeriodSearch, Error> {
        let mut values = Values::new(self.clone());
        let budget = if upto.is_some() { GENEROUS } else { USUAL };
        let searched = match values.grow(upto.unwrap_or(budget.piles), budget, observer) {
            Err(Error::Stopped) => values.last(),
            outcome => outcome?,
        };
        Ok(PeriodSearch {
            proved: values.period,
            searched,
        })
    }
}
