//! The operators, for each kind of operand.

use std::ops::Range;

use super::dice::face;
use super::store::{Question, Store};
use super::value::{Scalar, Value, overflow};
use crate::anydice::code::{Binary, Unary};
use crate::ast::operator::Relation;
use crate::dist::{Dist, convolve, pair};
use crate::error::{Error, Result};

/// The units for an operator, beyond those of its step and of each member that it reads.
const OPERATOR_COST: u64 = 6;

impl<W: Scalar> Store<'_, '_, W> {
    pub(super) fn unary(&mut self, operator: Unary, value: &Value<W>) -> Result<Value<W>> {
        self.count(OPERATOR_COST);
        Ok(match (operator, value) {
            (Unary::Negate, Value::Number(number)) => {
                Value::Number(number.checked_neg().ok_or_else(overflow)?)
            }
            (Unary::Not, Value::Number(number)) => Value::Number((*number == 0).into()),
            (Unary::Size, Value::Number(number)) => Value::Number(digits(*number).into()),
            (Unary::Size, Value::Sequence(members)) => Value::Number(members.len() as i64),
            (Unary::Size, Value::Pool(count, _)) => Value::Number((*count).into()),
            (Unary::Negate, Value::Pool(count, die)) => Value::Pool(*count, self.negated(die)?),
            (Unary::Negate, _) => self.binary(Binary::Subtract, &Value::Number(0), value)?,
            (Unary::Not, _) => {
                let sum = self
                    .plain_sum(value)?
                    .map_or_else(|| value.clone(), Value::Number);
                self.binary(Binary::Compare(Relation::Equal), &sum, &Value::Number(0))?
            }
        })
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: &Value<W>,
        right: &Value<W>,
    ) -> Result<Value<W>> {
        if let (Binary::Compare(relation), Some(lefts), Some(rights)) =
            (operator, left.members(), right.members())
        {
            self.pay(OPERATOR_COST + (lefts.len() + rights.len()) as u64)?;
            return Ok(Value::Number(match (left, right) {
                (_, &Value::Number(right)) => lefts
                    .iter()
                    .map(|&left| i64::from(relation.holds(left, right)))
                    .sum(),
                (&Value::Number(left), _) => rights
                    .iter()
                    .map(|&right| i64::from(relation.holds(left, right)))
                    .sum(),
                _ => relation.holds(lefts.cmp(rights) as i64, 0).into(),
            }));
        }
        self.count(OPERATOR_COST);
        let skips_empty = matches!(operator, Binary::Add | Binary::Subtract | Binary::Or);
        match (left.is_empty_die(), right.is_empty_die()) {
            (false, false) => {}
            (true, false) if skips_empty => return self.binary(operator, &Value::Number(0), right),
            (false, true) if skips_empty => return self.binary(operator, left, &Value::Number(0)),
            _ => return Ok(Value::die(self.empty.clone())),
        }
        let apply = |left, right| {
            operator
                .apply(left, right)
                .ok_or_else(|| out_of_range(left))
        };
        let sums = [self.plain_sum(left)?, self.plain_sum(right)?];
        if let [Some(left), Some(right)] = sums {
            return apply(left, right).map(Value::Number);
        }
        let operands = [(sums[0], left), (sums[1], right)];
        let operands =
            operands.map(|(sum, value)| sum.map_or_else(|| value.clone(), Value::Number));
        let die = self.answer((Question::Binary, &[key(operator)]), &operands, |this| {
            let (left, right) = match sums {
                [Some(left), _] if operator != Binary::Power => {
                    let right = this.total(right)?;
                    return this.map(&right.dist, |right| operator.apply(left, right));
                }
                [_, Some(right)] if operator != Binary::Power => {
                    let left = this.total(left)?;
                    return this.map(&left.dist, |left| operator.apply(left, right));
                }
                _ => (this.total(left)?, this.total(right)?),
            };
            match operator {
                Binary::Add => convolve(&left.dist, &right.dist, &mut this.tables),
                Binary::Subtract => {
                    convolve(&left.dist, &this.negated(&right)?.dist, &mut this.tables)
                }
                Binary::Compare(relation) => {
                    pair::compare(&left.dist, relation, &right.dist, &mut this.tables)
                }
                _ => pair::combine(&left.dist, &right.dist, &mut this.tables, |left, right| {
                    face(Some(apply(left, right)?))
                }),
            }
        });
        die.map(Value::die)
    }

    /// `positions @ value`.
    pub(super) fn at(&mut self, positions: &Value<W>, value: &Value<W>) -> Result<Value<W>> {
        let Some(places) = positions.members() else {
            let error =
                Error::invalid("the position before @ must be a number or a sequence, not a die");
            let example = "function: pick N:n { result: N @ {5, 7, 9} } output [pick d3]";
            return Err(error.example(example, "to roll the position"));
        };
        self.pay(OPERATOR_COST + 2 * places.len() as u64)?;
        let is_highest_first = self.is_highest_first;
        // Each position that is in range, counted from 0.
        let within = |size: u64| {
            let places = places.iter().map(|place| (*place as u64).wrapping_sub(1));
            places.filter(move |place| *place < size)
        };
        let total: i128 = match value {
            Value::Sequence(members) => within(members.len() as u64)
                .map(|place| i128::from(members[place as usize]))
                .sum(),
            Value::Number(number) => {
                self.pay(10 * places.len() as u64)?;
                let size = digits(*number);
                let digit = |place: u64| {
                    let power = if is_highest_first {
                        size - 1 - place as u32
                    } else {
                        place as u32
                    };
                    i128::from(number / 10_i64.pow(power) % 10)
                };
                within(size.into()).map(digit).sum()
            }
            Value::Pool(count, _) => {
                let (size, operands) = (u64::from(*count), [positions.clone(), value.clone()]);
                let die = self.answer(
                    (Question::At, &[is_highest_first.into()]),
                    &operands,
                    |this| {
                        if size == 0 {
                            return Ok(Dist::empty());
                        }
                        this.pay(30 * places.len() as u64)?;
                        let ranks = within(size).map(|place| {
                            if is_highest_first {
                                place
                            } else {
                                size - 1 - place
                            }
                        });
                        this.ranked(&operands[1..], &as_ranges(ranks.collect()))
                    },
                );
                return Ok(Value::die(die?));
            }
        };
        total.try_into().map(Value::Number).map_err(|_| overflow())
    }
}

/// The runs of neighbouring ranks that occur equally often, and how often that is.
fn as_ranges(mut ranks: Vec<u64>) -> Vec<(Range<u64>, i64)> {
    ranks.sort_unstable();
    let mut ranges: Vec<(Range<u64>, i64)> = Vec::new();
    for copies in ranks.chunk_by(|first, second| first == second) {
        let (rank, times) = (copies[0], copies.len() as i64);
        match ranges.last_mut() {
            Some((last, last_times)) if (last.end, *last_times) == (rank, times) => last.end += 1,
            _ => ranges.push((rank..rank + 1, times)),
        }
    }
    ranges
}

fn digits(number: i64) -> u32 {
    number.unsigned_abs().checked_ilog10().unwrap_or(0) + 1
}

fn key(operator: Binary) -> i64 {
    match operator {
        Binary::Compare(relation) => relation as i64,
        Binary::Add => -1,
        Binary::Subtract => -2,
        Binary::Multiply => -3,
        Binary::Divide => -4,
        Binary::Power => -5,
        Binary::And => -6,
        Binary::Or => -7,
    }
}

/// Why an operator gave no result for this left operand.
#[cold]
fn out_of_range(left: i64) -> Error {
    match left {
        0 => Error::invalid("0 has no negative power").for_example("output 0 ^ (d3 - 1)"),
        _ => overflow(),
    }
}
