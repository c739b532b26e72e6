//! `size`, `case` and `let hand, rest`, in terms of nodes that the back ends have anyway.

use super::types::{Typed, Value};
use super::{Lowerer, Number, Pool, Wanted};
use crate::ast::measure::{Condition, Measure, Score};
use crate::ast::operator::{MAX_VALUE, Operator, Relation};
use crate::ast::{Arm, NodeId, Slot};
use crate::error::{Error, Result, Span};

impl Lowerer<'_> {
    /// Counts the members that are at least the lowest possible value, as `cs` would.
    pub(super) fn size(&mut self, pool: NodeId, span: &Span) -> Result<Typed> {
        let pool = self.pool(pool)?.node;
        let always = Condition {
            relation: Relation::AtLeast,
            bound: self.constant(-MAX_VALUE, span).node,
        };
        let measure = Measure::Total(Score::Rules(vec![(always, 1)]));
        Ok(self.add(Number::Measure(measure, vec![pool]), Value::Number, span))
    }

    /// `let all = pool; let hand = draw(count, all); let rest = cancel(all, hand); body`
    pub(super) fn deal(
        &mut self,
        [hand, rest]: [Slot; 2],
        [count, pool, body]: [NodeId; 3],
        wanted: Wanted,
        [draw_span, span]: [&Span; 2],
    ) -> Result<Typed> {
        let (count, pool) = (self.total(count)?, self.pool(pool)?);
        let all = self.tree.new_slot("(pool)".to_owned());
        let (found, pool_span) = (pool.found.as_pool(), self.tree[pool.node].span.clone());
        let cards = self.add(Pool::Name(all), found.clone(), &pool_span);
        let drawn = self.drawn(count, cards, draw_span)?;
        let (hand, rest) = (
            self.bind(hand, found.clone()),
            self.bind(rest, found.clone()),
        );
        let [cards, taken] =
            [all, hand].map(|slot| self.add(Pool::Name(slot), found.clone(), draw_span).node);
        let left = self.add(Pool::Cancel(cards, taken), found, draw_span);
        self.height += 2;
        let mut body = self.passed_on(body, wanted)?;
        self.height -= 2;
        for (slot, value) in [(rest, left), (hand, drawn), (all, pool)] {
            body = self.with_name(slot, value.node, body, span);
        }
        Ok(body)
    }

    /// Names the number of the arm that covers the value, and finds that arm by binary search.
    pub(super) fn case(
        &mut self,
        value: NodeId,
        arms: &[Arm],
        wanted: Wanted,
        span: &Span,
    ) -> Result<Typed> {
        let value = self.total(value)?;
        self.check_arms(&value, arms)?;
        let rows = (0..).zip(arms).flat_map(|(number, arm)| {
            let values = arm.values.iter();
            values.map(move |values| (values.clone(), number))
        });
        let lookup = Number::Lookup(value.node, rows.collect());
        let lookup = self.add(lookup, Value::Number, span).node;
        let slot = self.tree.new_slot("(case)".to_owned());
        let search = self.search(slot, 0, arms, wanted, span)?;
        Ok(self.with_name(slot, lookup, search, span))
    }

    /// The result of the arm whose number is in `slot`, among these arms from number `first` on.
    fn search(
        &mut self,
        slot: Slot,
        first: usize,
        arms: &[Arm],
        wanted: Wanted,
        span: &Span,
    ) -> Result<Typed> {
        if let [arm] = arms {
            return self.passed_on(arm.result, wanted);
        }
        let (lower, upper) = arms.split_at(arms.len() / 2);
        let middle = first + lower.len();
        self.height += 1;
        let branches = [
            self.search(slot, first, lower, wanted, span)?,
            self.search(slot, middle, upper, wanted, span)?,
        ];
        self.height -= 1;
        self.spend(5, span)?;
        let name = self.tree.add(Pool::Name(slot), span.clone());
        let (name, middle) = (self.tree.total(name), self.constant(middle as i64, span));
        let is_lower = Number::Chain(name, vec![(Operator::Compare(Relation::Less), middle.node)]);
        let is_lower = self.tree.add(is_lower, span.clone());
        self.branching(is_lower, &branches, span)
    }

    /// A tally is matched by symbols and a number by numbers. `0` and `else` fit both.
    fn check_arms(&self, value: &Typed, arms: &[Arm]) -> Result<()> {
        let fits_both = |arm: &&Arm| {
            let mut values = arm.values.iter();
            values.all(|values| [0..=0, i64::MIN..=i64::MAX].contains(values))
        };
        let mut arms = arms.iter().filter(|arm| !fits_both(arm));
        match value.value() {
            Value::Tally if arms.any(|arm| !arm.is_tally) => self.numbers([value]),
            Value::Number if arms.any(|arm| arm.is_tally) => {
                let error = Error::invalid("this is a number, but a case of it is a symbol");
                let example = r#"case d{"hit", "miss"} of {"hit": d6, else: 0}"#;
                let error = error.at(&self.tree[value.node].span);
                Err(error.for_example(example))
            }
            Value::Zero | Value::Number | Value::Tally => Ok(()),
        }
    }
}
