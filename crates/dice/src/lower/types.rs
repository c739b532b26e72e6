//! Which nodes are numbers and which are tallies, and what each may be used for.

use super::Lowerer;
use crate::ast::faces::Faces;
use crate::ast::measure::Measure;
use crate::ast::operator::{Operator, Relation, Unary};
use crate::ast::{Dice, Kind, NodeId, Sides, Tree, field_spelling};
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
    pub(super) is_pool: bool,
    /// The mark of an explosion that leaves separate dice in the pool, and how it is spelled.
    explosion: Option<(Span, &'static str)>,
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

fn pool_of(value: Value) -> Type {
    Type {
        is_pool: true,
        ..value.into()
    }
}

/// A lowered node and what it is.
type Operand = (NodeId, Value);

impl Lowerer<'_> {
    /// The lowered form of `node`, and its type. The children of `kind` are lowered, and have `types`.
    pub(super) fn typed(
        &mut self,
        node: NodeId,
        kind: Kind,
        types: &[Type],
    ) -> Result<(Kind, Type)> {
        let written = &self.script.tree[node];
        let span = &written.span;
        let children = kind.children().into_iter().zip(types);
        let children: Vec<Operand> = children
            .map(|(child, found)| (child, found.value))
            .collect();
        let faces = |faces: &Faces| match written.is_tally {
            true => Value::Tally,
            false if faces.runs().all(|run| (run.lowest, run.highest) == (0, 0)) => Value::Zero,
            false => Value::Number,
        };
        let found = match &kind {
            Kind::Constant(0) => Value::Zero.into(),
            Kind::Constant(_) | Kind::Unary(Unary::Not, _) => Value::Number.into(),
            Kind::Symbol(tally) => return Ok((Kind::Constant(*tally), Value::Tally.into())),
            Kind::Field(tally, _) if children[0].1 == Value::Number => {
                let error = Error::invalid("this is a number, so it has no symbols to count");
                return Err(error
                    .at(&self.tree[*tally].span)
                    .example(r#"3d{"hit", "miss"}.hit"#, "for example"));
            }
            Kind::Field(..) => Value::Number.into(),
            Kind::Unary(Unary::Negate, tally) if children[0].1 == Value::Tally => {
                return Ok((self.negated(*tally), Value::Tally.into()));
            }
            Kind::Unary(..) => self.numbers(&children).map(|()| children[0].1)?.into(),
            Kind::Chain(_, rest) => return self.chain(&kind, rest, &children, span),
            Kind::If { .. } => self.common(&children[1..])?.into(),
            Kind::Given { .. } | Kind::Let { .. } => children[1].1.into(),
            Kind::Measure(measure, pools) if *measure == Measure::SUM => match children[0].1 {
                Value::Tally => return Ok((Kind::TallySum(pools.clone()), Value::Tally.into())),
                value => value.into(),
            },
            Kind::Measure(measure, pools) => {
                let (members, bounds) = children.split_at(pools.len());
                match measure {
                    Measure::Total(_) => self.settings(bounds)?,
                    _ => self.whole_dice(types, span)?,
                }
                if !matches!(measure, Measure::LargestSet | Measure::Sets(_)) {
                    self.ordered(members)?;
                }
                self.numbers(bounds).map(|()| Value::Number)?.into()
            }
            Kind::Dice(dice) => self.dice(dice, &children, faces, span)?,
            Kind::Deck(cards) => pool_of(faces(cards)),
            Kind::Range(..) => self.numbers(&children).map(|()| pool_of(Value::Number))?,
            Kind::Repeat { .. } | Kind::Draw { .. } => {
                self.numbers(&children[..1])?;
                self.whole_dice(types, span)
                    .map(|()| pool_of(children[1].1))?
            }
            Kind::Union(_) => Type {
                explosion: types.iter().find_map(|part| part.explosion.clone()),
                ..pool_of(self.common(&children)?)
            },
            Kind::Select(pool, _) => {
                self.whole_dice(types, &(self.tree[*pool].span.end..span.end))?;
                self.ordered(&children[..1])?;
                self.settings(&children[1..])
                    .map(|()| pool_of(children[0].1))?
            }
            Kind::Cancel(..) => self
                .whole_dice(types, span)
                .and(self.common(&children).map(pool_of))?,
            Kind::Each { .. } => self
                .whole_dice(types, span)
                .map(|()| pool_of(children[children.len() - 1].1))?,
            _ => unreachable!("the parser makes no other node"),
        };
        Ok((kind, found))
    }

    fn dice(
        &self,
        dice: &Dice,
        children: &[Operand],
        faces: impl Fn(&Faces) -> Value,
        span: &Span,
    ) -> Result<Type> {
        self.numbers(&children[..1])?;
        self.settings(&children[1..])?;
        let is_plain = children.len() == 1 && dice.explosion.is_none();
        let value = match &dice.sides {
            Sides::Listed(listed) if is_plain => faces(listed),
            Sides::Listed(listed) if faces(listed) == Value::Tally => return Err(no_order(span)),
            _ => Value::Number,
        };
        let explosion = dice.explosion.as_ref().filter(|_| dice.adds_dice());
        Ok(Type {
            value,
            is_pool: explosion.is_some() || self.tree.constant(dice.count) != Some(1),
            explosion: explosion.map(|(style, _, span)| (style.mark(span), style.spelling())),
        })
    }

    fn chain(
        &mut self,
        kind: &Kind,
        rest: &[(Operator, NodeId)],
        operands: &[Operand],
        span: &Span,
    ) -> Result<(Kind, Type)> {
        let value = match rest[0].0 {
            Operator::And | Operator::Or => Value::Number,
            Operator::Compare(Relation::Equal | Relation::Unequal) => {
                self.common(operands).map(|_| Value::Number)?
            }
            Operator::Add | Operator::Subtract => self.common(operands)?,
            Operator::Multiply | Operator::Divide(_) | Operator::Remainder => {
                return self.product(rest, operands, span);
            }
            _ => self.numbers(operands).map(|()| Value::Number)?,
        };
        let Some(terms) = kind.terms().filter(|_| value == Value::Tally) else {
            return Ok((kind.clone(), value.into()));
        };
        let terms = terms.into_iter().map(|(sign, term)| match sign {
            Operator::Add => term,
            _ => {
                let (negated, span) = (self.negated(term), self.tree[term].span.clone());
                self.add(negated, value.into(), &span).0
            }
        });
        Ok((Kind::TallySum(terms.collect()), value.into()))
    }

    /// One factor may be a tally, if it is only multiplied. The others then make one number.
    fn product(
        &mut self,
        rest: &[(Operator, NodeId)],
        operands: &[Operand],
        span: &Span,
    ) -> Result<(Kind, Type)> {
        let operators = [Operator::Multiply]
            .into_iter()
            .chain(rest.iter().map(|(operator, _)| *operator));
        let mut factors: Vec<_> = operators
            .zip(operands.iter().map(|(node, _)| *node))
            .collect();
        let is_only_multiplied = |place: usize| {
            factors[place..]
                .iter()
                .all(|(operator, _)| *operator == Operator::Multiply)
        };
        let place = operands
            .iter()
            .position(|(_, value)| *value == Value::Tally);
        let Some(place) = place.filter(|&place| is_only_multiplied(place)) else {
            self.numbers(operands)?;
            let is_zero =
                is_only_multiplied(0) && operands.iter().any(|(_, value)| *value == Value::Zero);
            let value = if is_zero { Value::Zero } else { Value::Number };
            return Ok((Kind::Chain(operands[0].0, rest.to_vec()), value.into()));
        };
        self.numbers(&operands[place + 1..])?;
        let ((_, tally), (_, first)) = (factors.remove(place), factors.remove(0));
        let factor = if factors.is_empty() {
            first
        } else {
            self.tree.add(Kind::Chain(first, factors), span.clone())
        };
        Ok((Kind::Scale { tally, factor }, Value::Tally.into()))
    }

    fn negated(&mut self, tally: NodeId) -> Kind {
        let factor = self
            .tree
            .add(Kind::Constant(-1), self.tree[tally].span.clone());
        Kind::Scale { tally, factor }
    }

    /// What operands are that must all be numbers or all be tallies.
    fn common(&self, operands: &[Operand]) -> Result<Value> {
        let first = |wanted| {
            operands
                .iter()
                .find(|(_, value)| *value == wanted)
                .map(|(node, _)| &self.tree[*node].span)
        };
        match (first(Value::Number), first(Value::Tally)) {
            (None, None) => Ok(Value::Zero),
            (Some(_), None) => Ok(Value::Number),
            (None, Some(_)) => Ok(Value::Tally),
            (Some(number), Some(tally)) => {
                let error = Error::invalid(
                    "this tally of symbols meets a number, and the only number that is also a tally is 0",
                );
                let error = with_count(error.at(tally), &self.tree, tally);
                Err(error.fix(number, "({})*\"points\"", "to give the number a symbol"))
            }
        }
    }

    fn tally_among(&self, operands: &[Operand]) -> Option<&Span> {
        let found = operands.iter().find(|(_, value)| *value == Value::Tally);
        found.map(|(node, _)| &self.tree[*node].span)
    }

    fn numbers(&self, operands: &[Operand]) -> Result<()> {
        self.tally_among(operands)
            .map_or(Ok(()), |span| Err(not_a_number(&self.tree, span)))
    }

    fn ordered(&self, pools: &[Operand]) -> Result<()> {
        self.tally_among(pools)
            .map_or(Ok(()), |span| Err(no_order(span)))
    }

    /// The parser has refused dice in a setting, but it cannot see those behind a call.
    fn settings(&self, operands: &[Operand]) -> Result<()> {
        match operands.iter().find(|(node, _)| self.tree[*node].has_dice) {
            Some((node, _)) => {
                let error = Error::invalid(
                    "this rolls dice, which could be rolled once, or again for each die",
                );
                let example = "def size() = 2*d4; let s = size(); 3d(s)";
                Err(error
                    .at(&self.tree[*node].span)
                    .example(example, "to roll them once"))
            }
            None => self.numbers(operands),
        }
    }

    /// Refuses to let `user` look at single dice of a pool that explosions add dice to.
    fn whole_dice(&self, pools: &[Type], user: &Span) -> Result<()> {
        let Some((mark, spelling)) = pools.iter().find_map(|pool| pool.explosion.as_ref()) else {
            return Ok(());
        };
        let message = format!("a pool that explodes with {spelling} can only be summed or counted");
        Err(Error::invalid(message)
            .at(user)
            .fix(mark, "!!", "to make each chain one die"))
    }
}

/// The refusal of a tally that stands at `span`, where a number is wanted.
pub(crate) fn not_a_number(tree: &Tree, span: &Span) -> Error {
    with_count(
        Error::invalid("this is a tally of symbols, where a number is wanted").at(span),
        tree,
        span,
    )
}

fn with_count(error: Error, tree: &Tree, tally: &Span) -> Error {
    let symbol = field_spelling(&tree.tallies.names[0]);
    error.fix(tally, format!("({{}}).{symbol}"), "to count one symbol")
}

fn no_order(pool: &Span) -> Error {
    let error = Error::invalid(
        "these are symbols, which have no order to keep, count, reroll or explode by",
    );
    error.at(pool).example(
        r#"[x.hit for x in 4d{"hit", "hit"+"hit", 0}]kh2"#,
        "to make numbers of them first",
    )
}
