//! Division rounds down at once, so `8d6 * (1/2)` is 0.

use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

use super::Slips;
use crate::ast::operator::{Operator, Rounding, Unary};
use crate::ast::{Kind, NodeId};
use crate::error::{Error, Result, Span};
use crate::syntax::{Scanner, free_name};

const DIVIDE: Operator = Operator::Divide(Rounding::Down);

/// Arithmetic on constants, as it is read and as a school would have it.
#[derive(Clone, Copy)]
struct Number {
    rounded: i64,
    exact: Rational64,
}

impl Number {
    fn whole(value: i64) -> Self {
        Self {
            rounded: value,
            exact: value.into(),
        }
    }

    fn is_changed(self) -> bool {
        self.exact != self.rounded.into()
    }

    fn then(self, operator: Operator, right: Self) -> Option<Self> {
        let rounded = operator.apply(self.rounded, right.rounded, &(0..0)).ok()?;
        let exact = match operator {
            Operator::Add => self.exact.checked_add(&right.exact)?,
            Operator::Subtract => self.exact.checked_sub(&right.exact)?,
            Operator::Multiply => self.exact.checked_mul(&right.exact)?,
            DIVIDE => self.exact.checked_div(&right.exact)?,
            _ => rounded.into(),
        };
        Some(Self { rounded, exact })
    }
}

/// Factors of a product that come to a constant, and the operator before them.
struct Factor {
    operator: Operator,
    span: Span,
    number: Number,
}

impl Slips<'_> {
    pub(super) fn check_fractions(&mut self, rounds_away: bool) -> Result<()> {
        let mut numbers: Vec<Option<Number>> = Vec::with_capacity(self.tree.nodes.len());
        for node in 0..self.tree.nodes.len() {
            if let Kind::Chain(first, rest) = &self.tree[node].kind {
                self.check_percentage(*first, rest)?;
                self.check_factors(*first, rest, &numbers)?;
                self.check_halves(node, *first, rest, rounds_away)?;
            }
            if let Kind::Dice(dice) = &self.tree[node].kind {
                self.check_count(node, dice.count, numbers[dice.count])?;
            }
            numbers.push(self.number(node, &numbers));
        }
        Ok(())
    }

    /// `numbers` has those of the earlier nodes, among which are its children and any `let`'s value.
    fn number(&self, node: NodeId, numbers: &[Option<Number>]) -> Option<Number> {
        match &self.tree[self.tree.unsummed(node)].kind {
            Kind::Constant(value) => Some(Number::whole(*value)),
            Kind::Name(slot) => *numbers.get(*self.values.get(slot)?)?,
            Kind::Brackets(inner) => numbers[*inner],
            Kind::Unary(Unary::Negate, operand) => {
                Number::whole(0).then(Operator::Subtract, numbers[*operand]?)
            }
            Kind::Chain(first, rest) => {
                let step = |left: Number, &(operator, next): &(_, NodeId)| {
                    left.then(operator, numbers[next]?)
                };
                let number = rest.iter().try_fold(numbers[*first]?, step)?;
                // In `floor(1/2)` the rounding is asked for.
                let lead = &self.text[self.span(node).start..self.span(*first).start];
                Some(if lead.contains(char::is_alphabetic) {
                    Number::whole(number.rounded)
                } else {
                    number
                })
            }
            _ => None,
        }
    }

    /// `3/2 * 2d6` and `2d6 * (3/2)`
    fn check_factors(
        &self,
        first: NodeId,
        rest: &[(Operator, NodeId)],
        numbers: &[Option<Number>],
    ) -> Result<()> {
        if !rest
            .iter()
            .all(|(operator, _)| matches!(operator, Operator::Multiply | Operator::Divide(_)))
        {
            return Ok(());
        }
        let (mut factors, mut has_roll) = (Vec::<Factor>::new(), false);
        for &(operator, node) in [(Operator::Multiply, first)].iter().chain(rest) {
            let span = self.span(node).clone();
            match (numbers[node], factors.last_mut()) {
                (None, _) => has_roll = true,
                // The constants before the first roll are worked out together.
                (Some(number), Some(leading)) if !has_roll => {
                    match leading.number.then(operator, number) {
                        Some(number) => (leading.number, leading.span.end) = (number, span.end),
                        None => return Ok(()),
                    }
                }
                (Some(number), _) => factors.push(Factor {
                    operator,
                    span,
                    number,
                }),
            }
        }
        factors.retain(|factor| factor.number.is_changed());
        let Some(fraction) = factors.first().filter(|_| has_roll) else {
            return Ok(());
        };
        let product = self.span(first).start..self.span(rest[rest.len() - 1].1).end;
        let (mut edits, mut divisors) = (Vec::new(), String::new());
        for Factor {
            operator,
            span,
            number,
        } in &factors
        {
            let (above, below) = (number.exact.numer(), number.exact.denom());
            if *operator == Operator::Multiply {
                edits.push((span.clone(), above.to_string()));
                divisors += &format!("/{below}");
            } else {
                let slash = self.text[..span.start]
                    .rfind(['/', '÷'])
                    .unwrap_or(span.start);
                edits.push((slash..span.end, format!("*{below}")));
                divisors += &format!("/{above}");
            }
        }
        let rounded = fraction.number.rounded;
        let error = Error::invalid(format!(
            "this fraction is rounded to {rounded} before it is used"
        ))
        .at(&fraction.span);
        let error = error.fix(
            &product,
            self.edited(&product, edits) + &divisors,
            "to divide last",
        );
        Err(error.fix(&fraction.span, rounded.to_string(), "to round first"))
    }

    /// `(1/2)d6`, which rule books write for half of a d6.
    fn check_count(&self, term: NodeId, count: NodeId, number: Option<Number>) -> Result<()> {
        let Some(Number { rounded, exact }) = number.filter(|number| number.is_changed()) else {
            return Ok(());
        };
        let (span, die) = (
            self.span(count),
            &self.typed(term)[self.span(count).len()..],
        );
        let error = Error::invalid(format!(
            "this fraction is rounded to {rounded} before it is used"
        ))
        .at(span);
        let share = format!("({}{die}/{})", exact.numer(), exact.denom());
        Err(error.fix(self.span(term), share, "to divide last").fix(
            span,
            rounded.to_string(),
            "to round first",
        ))
    }

    /// In `8d6 * 50% + 3`, the sign would belong to a divisor.
    fn check_percentage(&self, first: NodeId, rest: &[(Operator, NodeId)]) -> Result<()> {
        let befores = [(Operator::Add, first)]
            .into_iter()
            .chain(rest.iter().copied());
        for ((lead, before), (operator, _)) in befores.zip(rest) {
            let end = self.span(before).end;
            let mut ahead = Scanner {
                text: self.text,
                place: end,
            };
            let is_percentage = *operator == Operator::Remainder
                && self.tree.constant(before).is_some()
                && ahead.eat("%")
                && (ahead.spaced().sees("+") || ahead.sees(" -") || ahead.sees("- "));
            if is_percentage {
                let (sign, mut error) = (
                    end..end + 1,
                    Error::invalid("% takes a remainder, and makes no percentage"),
                );
                if lead == Operator::Multiply {
                    error = error.fix(&sign, "/100", "for a percentage");
                }
                return Err(error.at(&sign).for_example("8d6*150/100"));
            }
        }
        Ok(())
    }

    /// `round(-5/2)` is −2 here and in Roll20, and −3 in rpg-dice-roller.
    fn check_halves(
        &mut self,
        node: NodeId,
        first: NodeId,
        rest: &[(Operator, NodeId)],
        rounds_away: bool,
    ) -> Result<()> {
        let Some((&(Operator::Divide(Rounding::Nearest), divisor), earlier)) = rest.split_last()
        else {
            return Ok(());
        };
        let last = earlier.last().map_or(first, |(_, last)| *last);
        let dividend = &self.text[self.span(first).start..self.span(last).end];
        let may_be_negative =
            dividend.contains(['-', '−']) || dividend.to_lowercase().contains("df");
        if !(may_be_negative && self.tree[first].has_dice) {
            return Ok(());
        }
        let span = self.span(node);
        let remark = |slips: &Self| {
            let (name, divisor) = (free_name(slips.text, "whole"), slips.typed(divisor));
            let away = format!(
                "(let {name} = {dividend}; (if {name} < 0 then -1 else 1) * round(abs({name})/{divisor}))"
            );
            let remark = Error::invalid("halves go up here, but away from 0 in rpg-dice-roller");
            remark.at(span).fix(span, away, "to round them away from 0")
        };
        if rounds_away {
            return Err(remark(self).fix(span, "{}", "to round them up"));
        }
        self.remark(remark);
        Ok(())
    }
}
