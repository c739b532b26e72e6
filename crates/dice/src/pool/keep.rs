//! The total of the k highest dice of a pool, by conditioning on the lowest one kept.
//!
//! Let that die show t, with j < k dice above it. The total is then k·t plus the excess of those j
//! over t, and at least k − j of the other dice show t. For n dice of one kind, with the excess of
//! a die above t as the polynomial F, the totals for t are
//!
//! x^(k·t) · Σ C(n, j)·T(n − j, k − j)·F^j over j < k,
//!
//! where T(m, r) is the ways for r or more of m dice to show t and the rest to be below it. Horner's
//! rule makes that k products with F. For `2d2kh1`, t = 1 gives T(2, 1) = 1, and t = 2 gives 3.
//!
//! In a mixed pool, the dice of the other kinds are first added one by one to a table by (dice above
//! t, dice at or above t up to k), so that the kinds do not multiply the states. The lowest dice are
//! the highest with their signs turned.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::generator::faces_of;
use super::{Generator, Plan, Query, Shape};
use crate::ast::measure::{Measure, Score, kept_ranks};
use crate::ast::operator::in_range;
use crate::dist::budget::{Budget, check_bits, check_bytes, limbs};
use crate::dist::{Chance, Dist, Kernel, MAX_SPARSENESS, Row, Weight, multisets};
use crate::error::Result;

/// The ways to get each excess, by the dice above t and those at or above it.
type Table<W> = BTreeMap<(u64, u64), Row<W>>;

pub(super) struct Keep<W> {
    /// Each die, with its faces times `sign`, and how many there are. The last has the most.
    kinds: Vec<(Dist<W>, u64)>,
    kept: u64,
    sign: i64,
}

/// A die's faces on each side of t.
struct Split<'a, W> {
    above: &'a [(i64, W)],
    at: W,
    below: W,
}

impl<W: Weight> Keep<W> {
    /// `None` if the query is another one, or if the walk over values would be about as quick.
    pub(super) fn if_worthwhile(query: &Query<W>) -> Option<Self> {
        let Query::Measure(Measure::Total(Score::Face), plans) = query else {
            return None;
        };
        let Shape::Select(pool, selectors) = &*plans[0].shape else {
            return None;
        };
        let (ranks, mut generators) = (kept_ranks(pool.size, selectors), Vec::new());
        let is_an_end = ranks.start == 0 || ranks.end == pool.size;
        if !(is_an_end && plans[0].size > 1 && pool.parts < 1e3 && gather(pool, &mut generators)) {
            return None;
        }
        generators.sort_by_key(|generator| generator.count as i64);
        let sign = if ranks.start == 0 { 1 } else { -1 };
        let turned = |die: &Dist<W>| {
            let ways = die
                .ways
                .iter()
                .map(|(value, ways)| (value * sign, ways.clone()));
            Dist::tallied(ways, die.total.clone())
        };
        let kinds = generators
            .iter()
            .map(|generator| (turned(&generator.die), generator.count));
        let keep = Self {
            kinds: kinds.collect(),
            kept: plans[0].size,
            sign,
        };
        (pool.is_random && pool.size < 1 << 53 && keep.is_quicker()).then_some(keep)
    }

    /// Whether this method should beat the walk, by estimates of each one's passes over a row of
    /// totals at one value.
    fn is_quicker(&self) -> bool {
        let (values, kept, kinds) = (self.values(), self.kept as f64, self.kinds.len());
        if (values[values.len() - 1] - values[0]) as f64 > MAX_SPARSENESS * values.len() as f64 {
            return false;
        }
        let passes = |die: &Dist<W>| Kernel::new(&die.ways, 0, 1).passes;
        let ((main, _), others) = (&self.kinds[kinds - 1], &self.kinds[..kinds - 1]);
        let one_by_one: f64 = others
            .iter()
            .map(|(die, count)| *count as f64 * (passes(die) + 2.0))
            .sum();
        let other_dice: f64 = others.iter().map(|(_, count)| *count as f64).sum();
        let rows = multisets(3.0, other_dice.min(kept) as u64);
        let long = limbs(self.bits());
        let own = (rows * (one_by_one + kept / 2.0) + kept * passes(main)) * long;

        let choices = self
            .kinds
            .iter()
            .map(|(_, count)| (*count).min(self.kept) as f64 + 1.0);
        let states = choices
            .product::<f64>()
            .min(multisets(kinds as f64 + 1.0, self.kept));
        let short = limbs(main.bits() * kept);
        let walked = states * (kinds as f64 + kept / 3.0) * short * (1.0 + short / 4.0)
            + kept * long * short;
        // Each branch of the walk also looks up a state, which costs as much as a short row.
        let lookups =
            1.0 + 100.0 / (kept * values.len() as f64 * W::product_cost(short, 1.0) / 4.0);
        1.5 * own < walked * lookups
    }

    fn values(&self) -> Vec<i64> {
        faces_of(self.kinds.iter().map(|(die, _)| die))
    }

    fn bits(&self) -> f64 {
        self.kinds
            .iter()
            .map(|(die, count)| die.bits() * *count as f64)
            .sum()
    }

    pub(super) fn total(&self, budget: &mut Budget) -> Result<Dist<W>> {
        let (values, bits) = (self.values(), self.bits());
        check_bits(bits)?;
        let (mut totals, one) = (Row::<W>::new(bits), W::one().to_limbs());
        for extreme in [values[0], values[values.len() - 1]] {
            in_range(i128::from(extreme) * i128::from(self.kept))?;
        }
        if let (true, Some((main, count))) = (W::IS_EXACT, self.kinds.last()) {
            // A forecast: on average, a row spans a quarter of the totals, with counts of half the bits.
            let (kernel, steps) = (Kernel::new(&main.ways, 0, 1), self.kept.min(*count) as f64);
            budget.foresee(
                main.size() * steps * kernel.cost(steps * kernel.span / 4.0, bits / 2.0) / 2.0,
            )?;
        }
        for (index, &lowest) in values.iter().enumerate() {
            let before = budget.spent();
            let excess = self.excess(lowest, budget)?;
            let shift = lowest * self.kept as i64;
            check_bytes(Row::<W>::bytes(totals.size(), bits) + totals.growth(&excess, shift))?;
            budget.spend(excess.cost(1))?;
            totals.add_scaled(&excess, shift, &one);
            // The work falls with the faces that are left above t.
            budget.foresee((budget.spent() - before) * (values.len() - index - 1) as f64 / 4.0)?;
        }
        budget.table(totals.size(), bits)?;
        Ok(Dist::weighted(
            totals
                .entries()
                .map(|(total, ways)| (total * self.sign, ways)),
        ))
    }

    /// The ways to get each excess over k·t, where t is the lowest die kept.
    fn excess(&self, lowest: i64, budget: &mut Budget) -> Result<Row<W>> {
        let (mut table, mut table_bits) = (BTreeMap::from([((0, 0), Row::one())]), 0.0);
        let ((main, count), others) = self.kinds.split_last().expect("a random pool has dice");
        for (die, count) in others {
            let split = Split::new(die, lowest, budget)?;
            for left in (0..*count).rev() {
                let before = budget.spent();
                table_bits += die.bits();
                table = self.with_one_more(&table, &split, lowest, table_bits, budget)?;
                budget.foresee((budget.spent() - before) * left as f64 / 2.0)?;
            }
        }
        let Split { above, at, below } = Split::new(main, lowest, budget)?;
        let weight_above = W::sum(above.iter().map(|(_, ways)| ways));
        let not_above = at.clone() + below.clone();
        // In floats, F and T use chances given that a die is above t or is not, so that no power
        // overflows, and C(n, j) becomes C(n, j)·above^j·not_above^(n − j). Counts need no scaling.
        let scale = |weight: &W| {
            if W::IS_EXACT {
                W::one()
            } else {
                weight.clone()
            }
        };
        let [at, below] = [at, below].map(|part| {
            if part.is_zero() {
                part
            } else {
                Chance::new(&part, &not_above).ways
            }
        });
        let above = above
            .iter()
            .map(|(value, ways)| (*value, Chance::new(ways, &weight_above).ways));
        let above: Vec<_> = above.collect();
        let most = if above.is_empty() {
            0
        } else {
            (self.kept - 1).min(*count)
        };
        let choices = W::binomial_terms(
            *count,
            [&scale(&weight_above), &scale(&not_above)],
            most + 1,
            budget,
        )?;
        let mut kernel = Kernel::new(&above, lowest, 1);
        let (mut excess, mut mass) = (Row::new(0.0), W::zero());
        for (dice_above, choice) in (0..=most).rev().zip(choices.iter().rev()) {
            let mut terms = Vec::new();
            if !choice.is_negligible(budget.negligible()) {
                let mut tails: BTreeMap<u64, W> = BTreeMap::new();
                for (&(_, reached), row) in table.range(..(self.kept - dice_above, 0)) {
                    let (left, need) = (
                        count - dice_above,
                        self.kept.saturating_sub(reached + dice_above),
                    );
                    if need <= left && !tails.contains_key(&need) {
                        tails.insert(
                            need,
                            W::binomial_tail(left, [&at, &below], need, budget)?.times(choice),
                        );
                    }
                    terms.extend(tails.get(&need).map(|tail| (row, tail.to_limbs())));
                }
                mass = mass.times(&weight_above) + W::sum(tails.values());
            }
            let bits = table_bits + mass.log2();
            budget.foresee(dice_above as f64 * kernel.cost(excess.size(), bits))?;
            kernel.apply(&mut excess, None, bits, budget)?;
            for (row, factor) in terms {
                budget.spend(50.0 + row.cost(factor.len()))?;
                excess.add_scaled(row, 0, &factor);
            }
        }
        Ok(excess)
    }

    /// The table after one more die, which falls above t, on it or below it.
    fn with_one_more(
        &self,
        table: &Table<W>,
        split: &Split<W>,
        lowest: i64,
        bits: f64,
        budget: &mut Budget,
    ) -> Result<Table<W>> {
        let mut kernel = Kernel::new(split.above, lowest, 1);
        let (at, below) = (split.at.to_limbs(), split.below.to_limbs());
        let scores: f64 = table
            .values()
            .map(|row| row.size() + kernel.span + 20.0)
            .sum();
        check_bytes(3.0 * Row::<W>::bytes(scores, bits))?;
        let mut next = Table::new();
        for (&(above, reached), row) in table {
            budget.spend(400.0 + 2.0 * row.cost(below.len()) + kernel.cost(row.size(), bits))?;
            let raised = (reached + 1).min(self.kept);
            let new = || Row::new(bits);
            if !split.below.is_zero() {
                next.entry((above, reached))
                    .or_insert_with(new)
                    .add_scaled(row, 0, &below);
            }
            if !split.at.is_zero() {
                next.entry((above, raised))
                    .or_insert_with(new)
                    .add_scaled(row, 0, &at);
            }
            if above + 1 < self.kept && !split.above.is_empty() {
                kernel.add_to(
                    next.entry((above + 1, raised)).or_insert_with(new),
                    row,
                    bits,
                );
            }
        }
        next.retain(|_, row| {
            row.trim(budget.negligible());
            !row.is_empty()
        });
        Ok(next)
    }
}

impl<'a, W: Weight> Split<'a, W> {
    fn new(die: &'a Dist<W>, lowest: i64, budget: &mut Budget) -> Result<Self> {
        budget.products(2.0 * die.size(), die.bits(), 0.0)?;
        let start = |least: i64| die.ways.partition_point(|(value, _)| *value < least);
        Ok(Self {
            above: &die.ways[start(lowest + 1)..],
            at: die.ways_of(lowest).cloned().unwrap_or_default(),
            below: W::sum(die.ways[..start(lowest)].iter().map(|(_, ways)| ways)),
        })
    }
}

/// Adds the pool's generators. False unless it is a plain union of independent dice.
fn gather<W>(pool: &Plan<W>, found: &mut Vec<Rc<Generator<W>>>) -> bool {
    match &*pool.shape {
        Shape::Dice(generator) if generator.count == 0 => true,
        Shape::Dice(generator) => {
            let is_new = !found.iter().any(|other| Rc::ptr_eq(other, generator));
            found.push(generator.clone());
            is_new && generator.deck.is_none()
        }
        Shape::Union(parts) => parts.iter().all(|part| gather(part, found)),
        Shape::Select(..) | Shape::Cancel(_) => false,
    }
}
