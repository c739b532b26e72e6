//! The distribution of each kind of number, from those of its independent parts.

use super::game::Step;
use super::{Binding, Engine, RcDist};
use crate::ast::measure::Score;
use crate::ast::operator::Operator;
use crate::ast::{NodeId, Slot};
use crate::dist::budget::check_bits;
use crate::dist::pair::{combine, compare, higher};
use crate::dist::{Dist, Weight, sum};
use crate::error::Result;
use crate::lower::{self, Kind, Number, Tally};

impl<W: Weight> Engine<'_, W> {
    pub(super) fn compute(&mut self, node: NodeId) -> Result<RcDist<W>> {
        match &self.tree[node].kind {
            Kind::If {
                condition,
                then,
                otherwise,
            } => {
                let truth = self.truth(*condition)?;
                self.mix(truth.cases(), |engine, truth| {
                    engine.number(*if truth != 0 { then } else { otherwise })
                })
            }
            Kind::Let { slot, value, body } if self.tree[*value].is_pool => {
                let plans = self.plans(*value)?;
                self.mix(plans, |engine, plan| {
                    engine.with_name(*slot, Binding::Pool(plan), &mut |engine| {
                        engine.number(*body)
                    })
                })
            }
            Kind::Let { slot, value, body } => {
                let odds = self.number(*value)?;
                self.mix(odds.cases(), |engine, value| {
                    engine.with_name(*slot, Binding::Number(value), &mut |engine| {
                        engine.number(*body)
                    })
                })
            }
            Kind::Number(number) => self.arithmetic(node, number),
            Kind::Tally(tally) => self.tally(tally),
            Kind::Step(step) => self.step(step),
            Kind::Pool(_) => unreachable!("a pool is summed wherever a number is wanted"),
        }
    }

    fn arithmetic(&mut self, node: NodeId, number: &Number) -> Result<RcDist<W>> {
        match number {
            Number::Constant(value) => Ok(Dist::certain(*value).into()),
            Number::Swept(sweep) => Ok(Dist::certain(self.swept[*sweep]).into()),
            Number::Unary(operator, operand) => {
                let odds = self.number(*operand)?;
                Ok(odds
                    .relabel(&mut self.budget, |value| operator.apply(value))?
                    .into())
            }
            Number::Chain(first, rest)
                if matches!(rest[0].0, Operator::Add | Operator::Subtract) =>
            {
                self.signed_sum(*first, rest)
            }
            Number::Chain(first, rest) => {
                let first = self.number(*first)?;
                rest.iter().try_fold(first, |left, &(operator, right)| {
                    self.binary(&left, operator, right)
                })
            }
            Number::Given { condition, body } => {
                let truth = self.truth(*condition)?;
                self.mix(truth.cases(), |engine, truth| match truth {
                    0 => Ok(Dist::empty().into()),
                    _ => engine.number(*body),
                })
            }
            Number::Measure(measure, pools) => {
                let measures = self.measures(measure)?;
                self.mix(measures, |engine, measure| engine.measure(&measure, pools))
            }
            Number::Field(tally, symbol) => {
                let tallies = self.number(*tally)?;
                Ok(tallies
                    .relabel(&mut self.budget, |tally| self.tallies.count(tally, *symbol))?
                    .into())
            }
            Number::Lookup(operand, table) => self.arms(*operand, table),
            Number::Call(function, arguments) => self.call(node, *function, arguments),
        }
    }

    /// Which arm of a `case` is taken.
    #[inline(never)]
    fn arms(&mut self, operand: NodeId, table: &lower::Table) -> Result<RcDist<W>> {
        let values = self.number(operand)?;
        self.budget.spend(values.size() * table.len() as f64)?;
        self.budget.table(values.size(), values.bits())?;
        let arms = values.ways.iter().map(|(value, ways)| {
            let arm = self.tree.look_up(table, operand, *value, &self.tallies)?;
            Ok((arm, ways.clone()))
        });
        Ok(Dist::tallied(arms.collect::<Result<Vec<_>>>()?, values.total.clone()).into())
    }

    #[inline(never)]
    fn tally(&mut self, tally: &Tally) -> Result<RcDist<W>> {
        match tally {
            Tally::Sum(pools) => self.tally_sum(pools),
            Tally::Scale { tally, factor } => {
                let (tallies, factors) = (self.number(*tally)?, self.number(*factor)?);
                self.combine_tallies(&tallies, &factors, |tally, factor| {
                    [(tally, factor), (0, 0)]
                })
            }
        }
    }

    /// The distribution of a step, whose values are numbers in the table of steps.
    #[inline(never)]
    fn step(&mut self, step: &lower::Step) -> Result<RcDist<W>> {
        let results = match step {
            lower::Step::Jump(function, arguments) => return self.jump(*function, arguments),
            lower::Step::Gain { gain, step } => return self.gain(*gain, *step),
            lower::Step::Choice(..) => unreachable!("a choice is the whole body of a state"),
            lower::Step::Return(result) => self.number(*result)?,
            lower::Step::ReturnPool(pool) => self.numbered_rolls(*pool)?,
        };
        self.as_steps(&results, &|_, gain| Ok(Step { gain, next: None }))
    }

    pub(super) fn with_name<T>(
        &mut self,
        slot: Slot,
        binding: Binding<W>,
        then: &mut dyn FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.case.bindings[slot] = binding;
        self.case.bound += 1;
        let odds = then(self);
        self.case.bound -= 1;
        self.case.bindings[slot] = Binding::Unbound;
        odds
    }

    pub(super) fn truth(&mut self, node: NodeId) -> Result<Dist<W>> {
        self.number(node)?
            .relabel(&mut self.budget, |value| (value != 0).into())
    }

    fn signed_sum(&mut self, first: NodeId, rest: &[(Operator, NodeId)]) -> Result<RcDist<W>> {
        let mut addends = Vec::new();
        for &(operator, node) in [(Operator::Add, first)].iter().chain(rest) {
            // The dice of `10d6 + 10d8` can share one recurrence. But a term that other cases or
            // rows will need again is worked out alone, so that it can be remembered.
            let pool = self.tree.unsummed(node);
            let terms = if pool != node && self.case.bound == 0 && !self.is_shared(node) {
                let terms = self.addends(pool, &Score::Face);
                terms.map_err(|error| error.at(&self.tree[node].span))?
            } else {
                vec![(self.number(node)?, 1)]
            };
            for (odds, count) in terms {
                addends.push(match operator == Operator::Subtract {
                    true => (self.negated(&odds)?.into(), count),
                    false => (odds, count),
                });
            }
        }
        self.total(&addends)
    }

    /// The total of `count` rolls of each die.
    pub(super) fn total(&mut self, addends: &[(RcDist<W>, u64)]) -> Result<RcDist<W>> {
        if let [(only, 1)] = addends {
            return Ok(only.clone());
        }
        let addends: Vec<_> = addends
            .iter()
            .map(|(odds, count)| (&**odds, *count))
            .collect();
        Ok(sum(&addends, &mut self.budget)?.into())
    }

    fn negated(&mut self, odds: &Dist<W>) -> Result<Dist<W>> {
        odds.relabel(&mut self.budget, |value| -value)
    }

    fn binary(
        &mut self,
        left: &Dist<W>,
        operator: Operator,
        right_node: NodeId,
    ) -> Result<RcDist<W>> {
        if matches!(operator, Operator::And | Operator::Or) {
            let truth = left.relabel(&mut self.budget, |value| (value != 0).into())?;
            return self.mix(truth.cases(), |engine, truth| {
                match operator.settled_by(truth) {
                    Some(settled) => Ok(Dist::certain(settled).into()),
                    None => Ok(engine.truth(right_node)?.into()),
                }
            });
        }
        let right = self.number(right_node)?;
        let span = &self.tree[right_node].span;
        // Trying the extremes and 0 first reports an overflow or a division by zero as such, even
        // where trying every pair would pass the budget.
        let zero = right.ways_of(0).map(|_| 0);
        for right in [right.min(), right.max()].into_iter().chain(zero) {
            operator.apply(left.min(), right, span)?;
            operator.apply(left.max(), right, span)?;
        }
        let odds = match operator {
            Operator::Compare(relation) => compare(left, relation, &right, &mut self.budget)?,
            Operator::Max => higher(left, &right, &mut self.budget)?,
            Operator::Min => {
                let (left, right) = (self.negated(left)?, self.negated(&right)?);
                let highest = higher(&left, &right, &mut self.budget)?;
                self.negated(&highest)?
            }
            Operator::Add
            | Operator::Subtract
            | Operator::Multiply
            | Operator::Divide(_)
            | Operator::Remainder
            | Operator::And
            | Operator::Or => combine(left, &right, &mut self.budget, |left, right| {
                operator.apply(left, right, span)
            })?,
        };
        check_bits(odds.bits())?;
        Ok(odds.into())
    }
}
