//! Sums of tallies.
//!
//! Where it fits, a tally is packed into one number with a digit for each symbol (Kronecker
//! substitution), so that many dice add up as fast as plain ones. Two dice with hits and crits need
//! base 3: a hit is 1, a crit is 3, and the total 4 is one of each.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::members::Handful;
use super::{Engine, RcDist};
use crate::ast::NodeId;
use crate::ast::operator::MAX_VALUE;
use crate::ast::value::{Symbol, Tallies};
use crate::dist::budget::check_bytes;
use crate::dist::pair::combine;
use crate::dist::{Dist, Weight, multisets};
use crate::error::Result;

/// The budget's units for adding two tallies.
const TALLY_COST: f64 = 150.0;

/// The digit that holds one symbol's count. A count can be negative, so digit 0 means `lowest`.
struct Digit {
    symbol: Symbol,
    place: i64,
    base: i64,
    lowest: i64,
}

/// Digits wide enough for any total of these dice, or `None` if a packed total could pass 2^53.
fn digits<W>(dice: &Handful<W>, tallies: &Tallies) -> Option<Vec<Digit>> {
    let mut totals: BTreeMap<Symbol, [i64; 2]> = BTreeMap::new();
    for (die, count) in dice {
        let mut ends: BTreeMap<Symbol, [i64; 2]> = BTreeMap::new();
        for &(symbol, shown) in die.ways.iter().flat_map(|(face, _)| tallies.counts(*face)) {
            let [lowest, highest] = ends.entry(symbol).or_default();
            (*lowest, *highest) = (shown.min(*lowest), shown.max(*highest));
        }
        for (symbol, ends) in ends {
            for (total, end) in totals.entry(symbol).or_default().iter_mut().zip(ends) {
                *total = total.checked_add(end.checked_mul((*count).try_into().ok()?)?)?;
            }
        }
    }
    let mut next = 1_i64;
    let digits = totals.into_iter().map(|(symbol, [lowest, highest])| {
        let (place, base) = (next, highest.checked_sub(lowest)?.checked_add(1)?);
        next = place.checked_mul(base).filter(|&next| next <= MAX_VALUE)?;
        Some(Digit {
            symbol,
            place,
            base,
            lowest,
        })
    });
    digits.collect()
}

/// A rough lower bound on the different totals of `count` rolls of the die. Faces that each bring
/// in a new symbol are linearly independent, so each multiset of them has a total of its own.
fn least_totals<W: Weight>(die: &Dist<W>, count: u64, tallies: &Tallies) -> f64 {
    let (mut is_seen, mut independent) = (vec![false; tallies.names.len()], 0.0_f64);
    for (face, _) in &die.ways {
        let mut is_new = false;
        for (symbol, _) in tallies.counts(*face) {
            is_new |= !std::mem::replace(&mut is_seen[*symbol], true);
        }
        independent += f64::from(is_new);
    }
    // Floats leave out the totals that lie many deviations from the mean.
    let reach = if W::IS_EXACT {
        count
    } else {
        count.min(5 * count.isqrt())
    };
    multisets(independent.max(1.0), reach)
}

impl<W: Weight> Engine<'_, W> {
    /// The sum of all the members of these pools of tallies.
    pub(super) fn tally_sum(&mut self, pools: &[NodeId]) -> Result<RcDist<W>> {
        let mut sum: RcDist<W> = Dist::certain(0).into();
        for &pool in pools {
            let term = match self.lone_member(pool)? {
                Some(odds) => odds,
                None => {
                    let handfuls = self.handfuls(pool)?;
                    self.mix(handfuls, Self::tally_total)?
                }
            };
            sum = self.add_tallies(&sum, &term)?;
        }
        Ok(sum)
    }

    fn tally_total(&mut self, dice: Handful<W>) -> Result<RcDist<W>> {
        let (certain, rolled): (Vec<_>, Vec<_>) =
            dice.into_iter().partition(|(die, _)| die.ways.len() == 1);
        let certain = certain
            .iter()
            .map(|(die, count)| (die.min(), i64::try_from(*count).unwrap_or(i64::MAX)));
        self.budget.spend(certain.len() as f64 * TALLY_COST)?;
        let mut sum: RcDist<W> =
            Dist::certain(self.tallies.sum(&certain.collect::<Vec<_>>())?).into();
        if rolled.is_empty() {
            return Ok(sum);
        }
        if let Some(digits) = digits(&rolled, &self.tallies) {
            let total = self.packed_total(rolled, &digits)?;
            return self.add_tallies(&sum, &total);
        }
        for (die, count) in rolled {
            // Each die adds at least one outcome.
            self.budget
                .foresee(count as f64 * count as f64 * TALLY_COST)?;
            sum = (0..count).try_fold(sum, |sum, _| self.add_tallies(&sum, &die))?;
        }
        Ok(sum)
    }

    fn packed_total(&mut self, mut dice: Handful<W>, digits: &[Digit]) -> Result<Dist<W>> {
        let entries_per_total = (3 + digits.len()) as f64;
        let least = dice
            .iter()
            .map(|(die, count)| least_totals(die, *count, &self.tallies));
        self.budget
            .foresee_table(entries_per_total * least.fold(0.0, f64::max))?;
        for (die, _) in &mut dice {
            let worth =
                |tally, digit: &Digit| self.tallies.count(tally, digit.symbol) * digit.place;
            let packed = |tally| digits.iter().map(|digit| worth(tally, digit)).sum();
            *die = die.relabel(&mut self.budget, packed)?.into();
        }
        let totals = self.total(&dice)?;
        self.budget.table(entries_per_total * totals.size(), 0.0)?;
        let origin: i64 = digits.iter().map(|digit| digit.lowest * digit.place).sum();
        let ways = totals.ways.iter().map(|(total, ways)| {
            let count = |digit: &Digit| (total - origin) / digit.place % digit.base + digit.lowest;
            let counts = digits.iter().map(|digit| (digit.symbol, count(digit)));
            (
                self.tallies
                    .number(counts.filter(|(_, count)| *count != 0).collect()),
                ways.clone(),
            )
        });
        Ok(Dist::tallied(ways, totals.total.clone()))
    }

    fn add_tallies(&mut self, left: &Dist<W>, right: &Dist<W>) -> Result<RcDist<W>> {
        self.combine_tallies(left, right, |left, right| [(left, 1), (right, 1)])
    }

    /// The distribution of a·x + b·y, where `terms` turns each pair of values into the tallies and
    /// factors `[(x, a), (y, b)]`.
    pub(super) fn combine_tallies(
        &mut self,
        left: &Dist<W>,
        right: &Dist<W>,
        terms: fn(i64, i64) -> [(i64, i64); 2],
    ) -> Result<RcDist<W>> {
        self.budget.spend(left.size() * right.size() * TALLY_COST)?;
        let tallies = RefCell::new(&mut self.tallies);
        let sum = |left, right| {
            let mut tallies = tallies.borrow_mut();
            check_bytes(tallies.bytes())?;
            tallies.sum(&terms(left, right))
        };
        Ok(combine(left, right, &mut self.budget, sum)?.into())
    }
}
