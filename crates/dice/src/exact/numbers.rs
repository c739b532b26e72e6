//! The distribution of each kind of number, from those of its independent parts.

use super::markov::Step;
use super::{Binding, Engine, RcDist};
use crate::ast::measure::{Measure, Score};
use crate::ast::operator::Operator;
use crate::ast::{Kind, NodeId, Slot};
use crate::dist::budget::check_bits;
use crate::dist::pair::{combine, compare, higher};
use crate::dist::{Dist, Weight, sum};
use crate::error::Result;

impl<W: Weight> Engine<'_, W> {
    pub(super) fn compute(&mut self, node: NodeId) -> Result<RcDist<W>> {
        match &self.tree[node].kind {
            Kind::Unary(operator, operand) => {
                let odds = self.number(*operand)?;
                Ok(odds
                    .relabel(&mut self.budget, |value| operator.apply(value))?
                    .into())
            }
            Kind::Chain(first, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
                self.signed_sum(*first, rest)
            }
            Kind::Chain(first, rest) => {
                let first = self.number(*first)?;
                rest.iter().try_fold(first, |left, &(operator, right)| {
                    self.binary(&left, operator, right)
                })
            }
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
            Kind::Given { condition, body } => {
                let truth = self.truth(*condition)?;
                self.mix(truth.cases(), |engine, truth| match truth {
                    0 => Ok(Dist::empty().into()),
                    _ => engine.number(*body),
                })
            }
            Kind::Let { slot, value, body } if self.tree[*value].kind.is_pool() => {
                let plans = self.plans(*value)?;
                self.mix(plans, |engine, plan| {
                    engine.with_name(*slot, Binding::Pool(plan), &|engine| engine.number(*body))
                })
            }
            Kind::Let { slot, value, body } => {
                let odds = self.number(*value)?;
                self.mix(odds.cases(), |engine, value| {
                    engine.with_name(*slot, Binding::Number(value), &|engine| {
                        engine.number(*body)
                    })
                })
            }
            Kind::Measure(measure, pools) => {
                let measures = self.measures(measure)?;
                self.mix(measures, |engine, measure| engine.measure(&measure, pools))
            }
            _ => self.compute_with_tables(node),
        }
    }

    /// The nodes whose values are numbers in a table of tallies or of steps, or are read from one.
    #[inline(never)]
    fn compute_with_tables(&mut self, node: NodeId) -> Result<RcDist<W>> {
        match &self.tree[node].kind {
            Kind::TallySum(pools) => self.tally_sum(pools),
            Kind::Scale { tally, factor } => {
                let (tallies, factors) = (self.number(*tally)?, self.number(*factor)?);
                self.combine_tallies(&tallies, &factors, |tally, factor| {
                    [(tally, factor), (0, 0)]
                })
            }
            Kind::Field(tally, symbol) => {
                let tallies = self.number(*tally)?;
                Ok(tallies
                    .relabel(&mut self.budget, |tally| self.tallies.count(tally, *symbol))?
                    .into())
            }
            Kind::Call(function, arguments) => self.call(node, *function, arguments),
            Kind::Jump(function, arguments) => self.jump(*function, arguments),
            Kind::Gain { gain, step } => self.gain(*gain, *step),
            Kind::Return(result) => {
                let results = self.number(*result)?;
                self.as_steps(&results, &|_, gain| Ok(Step { gain, next: None }))
            }
            _ => unreachable!(
                "constants are known, and a pool is summed wherever a number is wanted"
            ),
        }
    }

    pub(super) fn with_name(
        &mut self,
        slot: Slot,
        binding: Binding<W>,
        then: &dyn Fn(&mut Self) -> Result<RcDist<W>>,
    ) -> Result<RcDist<W>> {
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
            // All the dice of a sum can share one recurrence. Under a name, though, it is better
            // to work out each term alone, so that it is remembered from case to case.
            let terms = match &self.tree[node].kind {
                Kind::Measure(measure, pools)
                    if self.case.bound == 0 && *measure == Measure::SUM =>
                {
                    let terms = self.addends(pools[0], &Score::Face);
                    terms.map_err(|error| error.at(&self.tree[node].span))?
                }
                _ => vec![(self.number(node)?, 1)],
            };
            for (odds, count) in terms {
                addends.push(match operator {
                    Operator::Subtract => (self.negated(&odds)?.into(), count),
                    _ => (odds, count),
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
        // The extremes show an overflow or a zero at once, even where all the pairs are too many.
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
            _ => combine(left, &right, &mut self.budget, |left, right| {
                operator.apply(left, right, span)
            })?,
        };
        check_bits(odds.bits())?;
        Ok(odds.into())
    }
}
