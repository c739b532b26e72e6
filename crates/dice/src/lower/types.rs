//! Which nodes are numbers and which are tallies, and what each may be used for.

use super::{Lowerer, Number, Tally};
use crate::ast::operator::{Operator, Relation, Unary};
use crate::ast::value::{Symbol, Tallies};
use crate::ast::{NodeId, field_spelling};
use crate::error::{Error, Result, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// Always 0, which is both a number and the empty tally.
    Zero,
    Number,
    Tally,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Type {
    /// What it is, or what the members of the pool are.
    pub(super) value: Value,
    /// Whether it can have more or fewer members than one.
    pub(super) is_pool: bool,
    /// The mark of an explosion that leaves separate dice in the pool, and how it is spelled.
    pub(super) explosion: Option<(Span, &'static str)>,
}

/// A lowered node and what it is.
pub(super) struct Typed {
    pub(super) node: NodeId,
    pub(super) found: Type,
}

impl Value {
    pub(super) fn pool(self) -> Type {
        Type::from(self).as_pool()
    }
}

impl From<Value> for Type {
    fn from(value: Value) -> Self {
        Self {
            value,
            is_pool: false,
            explosion: None,
        }
    }
}

impl Type {
    pub(super) fn as_pool(&self) -> Self {
        Self {
            is_pool: true,
            ..self.clone()
        }
    }

    /// Takes over what `found` says and this does not say yet. True if there was any such thing.
    pub(super) fn widen(&mut self, found: Self) -> bool {
        let before = self.clone();
        if self.value == Value::Zero {
            self.value = found.value;
        }
        self.explosion = self.explosion.take().or(found.explosion);
        *self != before
    }
}

impl Typed {
    pub(super) fn new(node: NodeId, found: impl Into<Type>) -> Self {
        let found = found.into();
        Self { node, found }
    }

    pub(super) fn value(&self) -> Value {
        self.found.value
    }
}

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, operator: Unary, operand: NodeId, span: &Span) -> Result<Typed> {
        let operand = self.total(operand)?;
        let value = match operator {
            Unary::Not => Value::Number,
            Unary::Negate if operand.value() == Value::Tally => {
                return Ok(self.negated(operand.node, span));
            }
            Unary::Negate | Unary::Absolute => {
                self.numbers([&operand]).map(|()| operand.value())?
            }
        };
        Ok(self.add(Number::Unary(operator, operand.node), value, span))
    }

    pub(super) fn field(&mut self, tally: NodeId, symbol: Symbol, span: &Span) -> Result<Typed> {
        let tally = self.total(tally)?;
        if tally.value() == Value::Number {
            let error = Error::invalid("this is a number, so it has no symbols to count");
            let error = error.at(&self.tree[tally.node].span);
            return Err(error.for_example(r#"3d{"hit", "miss"}.hit"#));
        }
        Ok(self.add(Number::Field(tally.node, symbol), Value::Number, span))
    }

    pub(super) fn chain(
        &mut self,
        first: NodeId,
        rest: &[(Operator, NodeId)],
        span: &Span,
    ) -> Result<Typed> {
        let (mut operands, mut rest) = (vec![self.total(first)?], rest.to_vec());
        for (_, next) in &mut rest {
            let operand = self.total(*next)?;
            *next = operand.node;
            operands.push(operand);
        }
        self.operation(&operands, rest, span)
    }

    /// A chain whose operands are lowered. `rest` has all but the first, with their operators.
    #[inline(never)]
    fn operation(
        &mut self,
        operands: &[Typed],
        rest: Vec<(Operator, NodeId)>,
        span: &Span,
    ) -> Result<Typed> {
        let first = operands[0].node;
        let value = match rest[0].0 {
            Operator::And | Operator::Or => Value::Number,
            Operator::Compare(Relation::Equal | Relation::Unequal) => {
                self.common(operands).map(|_| Value::Number)?
            }
            Operator::Compare(_) | Operator::Min | Operator::Max => {
                self.numbers(operands).map(|()| Value::Number)?
            }
            Operator::Add | Operator::Subtract => self.common(operands)?,
            Operator::Multiply | Operator::Divide(_) | Operator::Remainder => {
                return self.product(operands, rest, span);
            }
        };
        if value != Value::Tally {
            return Ok(self.add(Number::Chain(first, rest), value, span));
        }
        let mut terms = vec![first];
        for (sign, term) in rest {
            terms.push(match sign == Operator::Add {
                true => term,
                false => self.negated(term, &self.tree[term].span.clone()).node,
            });
        }
        Ok(self.add(Tally::Sum(terms), value, span))
    }

    /// One factor may be a tally, if it is only multiplied. The others then make one number.
    fn product(
        &mut self,
        operands: &[Typed],
        rest: Vec<(Operator, NodeId)>,
        span: &Span,
    ) -> Result<Typed> {
        let mut factors = [&[(Operator::Multiply, operands[0].node)], &rest[..]].concat();
        let is_only_multiplied = |place: usize| {
            let mut later = factors[place..].iter();
            later.all(|(operator, _)| *operator == Operator::Multiply)
        };
        let first = |value| operands.iter().position(|operand| operand.value() == value);
        let Some(place) = first(Value::Tally).filter(|&place| is_only_multiplied(place)) else {
            self.numbers(operands)?;
            let is_zero = is_only_multiplied(0) && first(Value::Zero).is_some();
            let value = if is_zero { Value::Zero } else { Value::Number };
            return Ok(self.add(Number::Chain(operands[0].node, rest), value, span));
        };
        self.numbers(&operands[place + 1..])?;
        let ((_, tally), (_, first)) = (factors.remove(place), factors.remove(0));
        let factor = match factors.is_empty() {
            true => first,
            false => self.tree.add(Number::Chain(first, factors), span.clone()),
        };
        Ok(self.add(Tally::Scale { tally, factor }, Value::Tally, span))
    }

    fn negated(&mut self, tally: NodeId, span: &Span) -> Typed {
        let factor = self.constant(-1, span).node;
        self.add(Tally::Scale { tally, factor }, Value::Tally, span)
    }

    /// Where the first operand of this kind stands.
    fn first<'t>(
        &self,
        value: Value,
        operands: impl IntoIterator<Item = &'t Typed>,
    ) -> Option<&Span> {
        let found = operands
            .into_iter()
            .find(|operand| operand.value() == value);
        found.map(|operand| &self.tree[operand.node].span)
    }

    /// What operands are that must all be numbers or all be tallies.
    pub(super) fn common(&self, operands: &[Typed]) -> Result<Value> {
        let first = |value| self.first(value, operands);
        match (first(Value::Number), first(Value::Tally)) {
            (None, None) => Ok(Value::Zero),
            (Some(_), None) => Ok(Value::Number),
            (None, Some(_)) => Ok(Value::Tally),
            (Some(number), Some(tally)) => {
                let error = Error::invalid(
                    "this tally of symbols meets a number, and the only number that is also a tally is 0",
                );
                let error = with_count(error.at(tally), &self.tree.tallies, tally);
                Err(error.fix(number, "({})*\"points\"", "to give the number a symbol"))
            }
        }
    }

    /// The type that fits each of the branches of an `if`, or the parts of a pool.
    pub(super) fn either(&self, parts: &[Typed]) -> Result<Type> {
        Ok(Type {
            value: self.common(parts)?,
            is_pool: parts.iter().any(|part| part.found.is_pool),
            explosion: parts.iter().find_map(|part| part.found.explosion.clone()),
        })
    }

    pub(super) fn numbers<'t>(&self, operands: impl IntoIterator<Item = &'t Typed>) -> Result<()> {
        let tally = self.first(Value::Tally, operands);
        tally.map_or(Ok(()), |span| Err(not_a_number(&self.tree.tallies, span)))
    }

    pub(super) fn ordered<'t>(&self, pools: impl IntoIterator<Item = &'t Typed>) -> Result<()> {
        let tally = self.first(Value::Tally, pools);
        tally.map_or(Ok(()), |span| Err(no_order(span)))
    }

    /// Refuses dice in the settings of a die. The parser cannot see those behind a call.
    pub(super) fn settings(&self, operands: &[Typed]) -> Result<()> {
        let mut nodes = operands.iter().map(|operand| &self.tree[operand.node]);
        let Some(rolled) = nodes.find(|node| node.has_dice) else {
            return self.numbers(operands);
        };
        let message = "this rolls dice, which could be rolled once, or again for each die";
        let example = "def sides() = 2*d4; let s = sides(); 3d(s)";
        let error = Error::invalid(message).at(&rolled.span);
        Err(error.example(example, "to roll them once"))
    }

    /// Refuses to let `user` look at single dice of a pool that explosions add dice to.
    pub(super) fn whole_dice<'t>(
        &self,
        pools: impl IntoIterator<Item = &'t Typed>,
        user: &Span,
    ) -> Result<()> {
        let mut pools = pools.into_iter();
        let Some((mark, spelling)) = pools.find_map(|pool| pool.found.explosion.as_ref()) else {
            return Ok(());
        };
        let message = format!("a pool that explodes with {spelling} can only be summed or counted");
        Err(Error::invalid(message)
            .at(user)
            .fix(mark, "!!", "to make each chain one die"))
    }

    /// The refusal of a tally as an option of a choice.
    pub(super) fn has_no_mean(&self, option: &Typed) -> Error {
        let span = &self.tree[option.node].span;
        let error =
            Error::invalid("this option is a tally of symbols, which has no mean to choose by");
        with_count(error.at(span), &self.tree.tallies, span)
    }
}

/// The refusal of a tally that stands at `span`, where a number is wanted.
pub(crate) fn not_a_number(tallies: &Tallies, span: &Span) -> Error {
    let error = Error::invalid("this is a tally of symbols, where a number is wanted");
    with_count(error.at(span), tallies, span)
}

fn with_count(error: Error, tallies: &Tallies, tally: &Span) -> Error {
    let symbol = field_spelling(&tallies.names[0]);
    error.fix(tally, format!("({{}}).{symbol}"), "to count one symbol")
}

pub(super) fn no_order(pool: &Span) -> Error {
    let error = Error::invalid(
        "these are symbols, which have no order to keep, count, reroll or explode by",
    );
    error.at(pool).example(
        r#"[x.hit for x in 4d{"hit", "hit"+"hit", 0}]kh2"#,
        "to make numbers of them first",
    )
}
