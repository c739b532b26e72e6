//! Making dice and pools, and the totals of their dice.

use std::ops::Range;
use std::rc::Rc;

use super::expansion::Expansion;
use super::store::{Question, Store, too_rare};
use super::value::{Die, Scalar, Value, overflow};
use crate::anydice::code::Type;
use crate::ast::measure::{Measure, Selector};
use crate::ast::operator::MAX_VALUE;
use crate::dist::{Dist, rolled, sum};
use crate::error::{Cause, Error, Result};
use crate::pool::{self, Plan, Query, Shape};

/// The value, if it can be the face of a die.
pub(super) fn face(value: Option<i64>) -> Result<i64> {
    value
        .filter(|value| (-MAX_VALUE..=MAX_VALUE).contains(value))
        .ok_or_else(overflow)
}

impl<W: Scalar> Store<'_, '_, W> {
    /// The die with one face for each member.
    pub(super) fn with_faces(&mut self, value: &Value<W>) -> Result<Rc<Die<W>>> {
        let Some(members) = value.members() else {
            return self.total(value);
        };
        self.answer(
            (Question::Faces, &[]),
            std::slice::from_ref(value),
            |this| {
                this.tables.table(members.len() as f64, 0.0)?;
                let ways = members
                    .iter()
                    .map(|member| Ok((face(Some(*member))?, W::one())));
                Ok(Dist::weighted(ways.collect::<Result<Vec<_>>>()?))
            },
        )
    }

    /// The value as one die: a pool's total, or a die that always shows a number or a sequence's sum.
    pub(super) fn total(&mut self, value: &Value<W>) -> Result<Rc<Die<W>>> {
        match value {
            Value::Pool(0 | 1, die) => Ok(die.clone()),
            Value::Pool(count, die) => self.answer(
                (Question::Total, &[]),
                std::slice::from_ref(value),
                |this| sum(&[(&die.dist, (*count).into())], &mut this.tables),
            ),
            _ => {
                let sum = self.plain_sum(value)?.unwrap_or_default();
                self.with_faces(&Value::Number(sum))
            }
        }
    }

    /// Every total that a pool can show, rising.
    pub(super) fn whole_total(&mut self, pool: &Value<W>) -> Result<Rc<Die<W>>> {
        Some(self.total(pool)?)
            .filter(|total| !total.is_trimmed)
            .ok_or_else(too_rare)
    }

    /// Any function of a die's face. `None` is out of range.
    pub(super) fn map(
        &mut self,
        dist: &Dist<W>,
        function: impl Fn(i64) -> Option<i64>,
    ) -> Result<Dist<W>> {
        dist.ways
            .iter()
            .try_for_each(|(value, _)| face(function(*value)).map(drop))?;
        dist.relabel(&mut self.tables, |value| {
            function(value).unwrap_or_default()
        })
    }

    pub(super) fn negated(&mut self, die: &Rc<Die<W>>) -> Result<Rc<Die<W>>> {
        self.answer(
            (Question::Negated, &[]),
            &[Value::die(die.clone())],
            |this| this.map(&die.dist, i64::checked_neg),
        )
    }

    /// `count d faces`.
    pub(super) fn dice(&mut self, count: &Value<W>, faces: &Value<W>) -> Result<Value<W>> {
        let fixed_count = self.plain_sum(count)?;
        let die = match faces {
            Value::Pool(..) if fixed_count == Some(1) => return Ok(faces.clone()),
            Value::Number(sides) => self.answer((Question::Fair, &[*sides]), &[], |this| {
                let faces = face(Some(*sides))?.min(sides.signum())..=sides.signum().max(*sides);
                this.tables.table(sides.abs() as f64, 0.0)?;
                Ok(Dist::weighted(faces.map(|value| (value, W::one()))))
            })?,
            _ => self.with_faces(faces)?,
        };
        match fixed_count {
            Some(count) => self.copies(count, die),
            None => Ok(Value::Pool(1, self.rolled(count, die)?)),
        }
    }

    fn copies(&mut self, count: i64, die: Rc<Die<W>>) -> Result<Value<W>> {
        let copies = u32::try_from(count.unsigned_abs()).map_err(|_| {
            Error::new(Cause::TooLarge, "a pool cannot hold 2^32 dice or more").for_any_weight()
        });
        Ok(match count {
            _ if die.is_empty() => Value::die(die),
            0 => Value::die(self.with_faces(&Value::Number(0))?),
            1.. => Value::Pool(copies?, die),
            _ => Value::Pool(copies?, self.negated(&die)?),
        })
    }

    /// The total of a rolled number of dice.
    fn rolled(&mut self, count: &Value<W>, die: Rc<Die<W>>) -> Result<Rc<Die<W>>> {
        let counts = self.total(count)?;
        if counts.is_empty() || die.is_empty() {
            return Ok(self.empty.clone());
        }
        let operands = [Value::die(counts.clone()), Value::die(die.clone())];
        self.answer((Question::Rolled, &[]), &operands, |this| {
            if counts.dist.min() >= 0 && rolled::is_worthwhile(&die.dist, &counts.dist) {
                return rolled::rolled_sum(&die.dist, &counts.dist, &mut this.tables);
            }
            this.for_each_roll(&operands[0], Type::Number, |this, count| {
                let count = this.plain_sum(count)?.unwrap_or_default();
                this.copies(count, die.clone())
            })
        })
    }

    /// The mixture of what `result` gives for each roll of a pool, as a parameter of this type gets it.
    pub(super) fn for_each_roll(
        &mut self,
        pool: &Value<W>,
        kind: Type,
        mut result: impl FnMut(&mut Self, &Value<W>) -> Result<Value<W>>,
    ) -> Result<Dist<W>> {
        let (mut roll, held) = ([None], self.held);
        let Some(mut expansion) = Expansion::new(
            &[(Some(0), kind)],
            std::slice::from_ref(pool),
            &mut roll,
            self,
        )?
        else {
            return Ok(Dist::empty());
        };
        while let [Some(value)] = &roll {
            let result = result(self, value)?;
            if !expansion.advance(&result, &mut roll, self)? {
                break;
            }
        }
        let die = expansion.finish(self)?;
        self.held = held;
        self.tables.table(die.dist.size(), die.dist.bits())?;
        Ok((*die.dist).clone())
    }

    /// The total of the dice with these ranks, each range of them taken so many times.
    /// Rank 0 is the highest die of all the pools together.
    pub(super) fn ranked(
        &mut self,
        pools: &[Value<W>],
        ranks: &[(Range<u64>, i64)],
    ) -> Result<Dist<W>> {
        let dice = pools.iter().filter_map(|pool| match pool {
            Value::Pool(count, die) if !die.is_empty() => Some((&die.dist, u64::from(*count))),
            _ => None,
        });
        let dice: Vec<_> = dice.collect();
        let size: u64 = dice.iter().map(|(_, count)| count).sum();
        let mut plans: Vec<_> = dice
            .iter()
            .map(|(die, count)| Plan::dice(Rc::clone(die), *count))
            .collect();
        let plan = if plans.len() == 1 {
            plans.remove(0)
        } else {
            Plan::new(Shape::Union(plans))
        };
        let query = |ranks: &Range<u64>| {
            let selectors = vec![
                (Selector::KeepHighest, ranks.end),
                (Selector::DropHighest, ranks.start),
            ];
            Query::Measure(
                Measure::SUM,
                vec![Plan::new(Shape::Select(plan.clone(), selectors))],
            )
        };
        match ranks {
            _ if ranks.iter().all(|(ranks, _)| ranks.is_empty()) => Ok(Dist::certain(0)),
            _ if size == 0 => Ok(Dist::empty()),
            [(ranks, 1)] if *ranks == (0..size) => {
                let dice: Vec<_> = dice.iter().map(|(die, count)| (&***die, *count)).collect();
                sum(&dice, &mut self.tables)
            }
            [(ranks, 1)] => pool::ask(query(ranks), &mut self.tables),
            _ => {
                let queries: Vec<_> = ranks.iter().map(|(ranks, _)| query(ranks)).collect();
                let cases = pool::ask_together(&queries, &mut self.tables)?
                    .ways
                    .into_iter();
                let totals = cases.map(|(parts, ways)| {
                    let terms = parts.iter().zip(ranks);
                    let total: i128 = terms
                        .map(|(part, (_, times))| i128::from(*part) * i128::from(*times))
                        .sum();
                    Ok((face(total.try_into().ok())?, ways))
                });
                Ok(Dist::weighted(totals.collect::<Result<Vec<_>>>()?))
            }
        }
    }
}
