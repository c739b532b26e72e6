//! How many of some dice, or of a hand of cards, can show each value, and in how many ways.
//!
//! Of n dice still to be placed, k show the next value with a binomial chance. For cards the chance
//! is hypergeometric: k of a value that the deck holds c times come in C(c, k) ways.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::Members;
use crate::dist::budget::Budget;
use crate::dist::{Dist, Weight, choose, multisets};
use crate::error::Result;

/// Some dice of one kind, or a draw from a deck.
#[derive(Debug)]
pub(crate) struct Generator<W> {
    /// One die, or the first card.
    pub(crate) die: Rc<Dist<W>>,
    pub(crate) count: u64,
    /// For a draw, the cards.
    pub(crate) deck: Option<Members>,
}

impl<W: Weight> Generator<W> {
    pub(super) fn is_random(&self) -> bool {
        self.count > 0 && self.die.ways.len() > 1
    }

    /// A bound on the number of its sorted rolls.
    pub(super) fn roll_count(&self) -> f64 {
        let copies = self.deck.iter().flatten().map(|(_, copies)| copies + 1);
        let by_copies = copies
            .map(|choices| choices as f64)
            .reduce(|all, choices| all * choices);
        multisets(self.die.size(), self.count).min(by_copies.unwrap_or(f64::INFINITY))
    }

    /// The logarithm of a bound on its total count.
    pub(super) fn bits(&self) -> f64 {
        self.die.bits() * self.count as f64
    }
}

/// One case at a value: `shown` dice show it, `placed` dice are then placed in all, and the state's
/// weight is multiplied by `factor`.
pub(super) struct Branch<W: Weight> {
    pub(super) shown: i64,
    pub(super) placed: i64,
    pub(super) factor: Vec<W::Limb>,
}

/// A generator at the value that the walk has come to.
///
/// A die is *placed* once the walk has passed its value. In floats, a state's weight is its chance.
/// In counts, it is the ways for the placed dice alone to fall, which keeps the numbers short; the
/// factor C(count, placed), for which of the dice they are, comes in with the generator's last branch.
pub(super) struct Cursor<'a, W: Weight> {
    generator: &'a Generator<W>,
    /// Entry i is the weight of the faces that are left once i of them have been passed.
    weights_left: Vec<W>,
    /// How many faces have been passed, counting those at the current value.
    passed: usize,
    /// The weight of the current value.
    weight: W,
    /// In a deck, the cards of the current value, and the cards of all later values.
    copies: [u64; 2],
    /// The weight of the faces passed, and its logarithm.
    passed_weight: W,
    passed_bits: f64,
    /// [`Generator::bits`].
    all_bits: f64,
    negligible: f64,
    /// The branches at the current value, by the dice placed and the dice needed.
    branches: FxHashMap<(i64, i64), Rc<[Branch<W>]>>,
}

impl<'a, W: Weight> Cursor<'a, W> {
    pub(super) fn new(generator: &'a Generator<W>, is_downward: bool, negligible: f64) -> Self {
        let mut weights: Vec<&W> = generator.die.ways.iter().map(|(_, ways)| ways).collect();
        if !is_downward {
            weights.reverse();
        }
        let mut weights_left = vec![W::zero()];
        for (index, weight) in weights.into_iter().enumerate() {
            weights_left.push(weights_left[index].clone() + weight.clone());
        }
        weights_left.reverse();
        Self {
            generator,
            weights_left,
            passed: 0,
            weight: W::zero(),
            copies: [
                0,
                generator
                    .deck
                    .iter()
                    .flatten()
                    .map(|(_, copies)| copies)
                    .sum(),
            ],
            passed_weight: W::zero(),
            passed_bits: 0.0,
            all_bits: generator.bits(),
            negligible,
            branches: FxHashMap::default(),
        }
    }

    /// Moves on to these values, which score alike. They are none when it is another generator's turn.
    pub(super) fn advance(&mut self, values: &[i64]) {
        let faces = &self.generator.die.ways;
        let was_idle = self.weight.is_zero();
        (self.weight, self.copies[0]) = (W::zero(), 0);
        for value in values {
            if let Ok(place) = faces.binary_search_by_key(value, |(face, _)| *face) {
                self.passed += 1;
                self.weight += &faces[place].1;
                self.copies[0] += self.generator.deck.as_ref().map_or(0, |deck| deck[place].1);
            }
        }
        if was_idle && self.weight.is_zero() {
            return;
        }
        self.copies[1] -= self.copies[0];
        self.passed_weight += &self.weight;
        self.passed_bits = self.passed_weight.log2();
        self.branches.clear();
    }

    pub(super) fn is_done(&self, placed: i64) -> bool {
        placed as u64 == self.generator.count
    }

    /// The logarithm of a bound on the count for so many placed dice.
    pub(super) fn bits(&self, placed: i64) -> f64 {
        if self.is_done(placed) {
            self.all_bits
        } else {
            self.passed_bits * placed as f64
        }
    }

    /// A branch for each number of dice shown below `need`, and one for `need` or more. After that
    /// many, no other die of this generator can change an answer, so they all count as placed.
    pub(super) fn branches(
        &mut self,
        placed: i64,
        need: i64,
        budget: &mut Budget,
    ) -> Result<Rc<[Branch<W>]>> {
        let need = need.min(self.generator.count as i64 - placed);
        if let Some(known) = self.branches.get(&(placed, need)) {
            return Ok(known.clone());
        }
        let (fewer, enough) = if self.is_done(placed) || (need > 0 && self.weight.is_zero()) {
            (vec![W::one()], W::zero())
        } else if self.generator.deck.is_some() {
            self.card_factors(placed as u64, need as u64, budget)?
        } else {
            self.dice_factors(placed as u64, need as u64, budget)?
        };
        let open = (0..)
            .zip(fewer)
            .map(|(shown, factor)| (shown, placed + shown, factor));
        let all = open.chain([(need, self.generator.count as i64, enough)]);
        let likely = all.filter(|(.., factor)| !factor.is_negligible(self.negligible));
        let branches: Rc<[_]> = likely
            .map(|(shown, placed, factor)| Branch {
                shown,
                placed,
                factor: factor.to_limbs(),
            })
            .collect();
        self.branches.insert((placed, need), branches.clone());
        Ok(branches)
    }

    /// The factors for 0 to `need` − 1 dice showing the value, and the factor for `need` or more.
    fn dice_factors(&self, placed: u64, need: u64, budget: &mut Budget) -> Result<(Vec<W>, W)> {
        let (count, beyond) = (self.generator.count, &self.weights_left[self.passed]);
        let left = count - placed;
        let open = if beyond.is_zero() { 0 } else { need };
        if !W::IS_EXACT {
            let either = self.weight.clone() + beyond.clone();
            let chances = [&self.weight.over(&either), &beyond.over(&either)];
            let fewer = W::binomial_terms(left, chances, open, budget)?;
            return Ok((fewer, W::binomial_tail(left, chances, need, budget)?));
        }
        let die_bits = self.generator.die.bits();
        budget.table(open as f64 + 2.0, (die_bits + 1.0) * open as f64 / 2.0)?;
        budget.products(
            (2 * open + placed) as f64,
            (die_bits + 1.0) * need as f64,
            die_bits,
        )?;
        let whole = |number: u64| W::out_of(number.into(), &BigUint::one());
        // With w the weight, k more dice join those placed in C(placed + k, k)·w^k ways.
        let mut ways = W::one();
        let fewer = (1..=open).map(|shown| {
            let next = ways
                .times(&whole(placed + shown))
                .over(&whole(shown))
                .times(&self.weight);
            std::mem::replace(&mut ways, next)
        });
        let enough = W::binomial_tail(left, [&self.weight, beyond], need, budget)?;
        let chosen = W::out_of(choose(count, placed), &BigUint::one());
        Ok((fewer.collect(), enough.times(&chosen)))
    }

    /// As [`Self::dice_factors`], for cards.
    fn card_factors(&self, placed: u64, need: u64, budget: &mut Budget) -> Result<(Vec<W>, W)> {
        let (left, [here, beyond]) = (self.generator.count - placed, self.copies);
        let bits = left as f64 * libm::log2((here + beyond) as f64);
        budget.table(need as f64 + 2.0, bits)?;
        budget.products((4 * left + 6 * need) as f64, bits, 0.0)?;
        budget.products(need as f64, bits / 2.0, bits / 2.0)?;
        let hands = choose(here + beyond, left);
        // Too few of this value would leave more cards to draw than the rest of the deck holds.
        let least = left.saturating_sub(beyond).min(need);
        let mut fewer = vec![W::zero(); least as usize];
        let (mut these, mut others) = (choose(here, least), choose(beyond, left - least));
        let mut enough = hands.clone();
        for shown in least..need.min(here + 1) {
            let ways = &these * &others;
            enough -= &ways;
            fewer.push(W::out_of(
                if W::IS_EXACT { these.clone() } else { ways },
                &hands,
            ));
            these = these * (here - shown) / (shown + 1);
            others = others * (left - shown) / (beyond + shown + 1 - left);
        }
        Ok((fewer, W::out_of(enough, &hands)))
    }
}

/// Each value that one of the dice can show, rising.
pub(super) fn faces_of<'a, W: 'a>(dice: impl Iterator<Item = &'a Dist<W>>) -> Vec<i64> {
    let faces = dice.flat_map(|die| &die.ways);
    let mut values: Vec<i64> = faces.map(|(value, _)| *value).collect();
    values.sort();
    values.dedup();
    values
}
