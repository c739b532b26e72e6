//! Compiling the nodes that give a number, a tally or a step.

use super::compiler::{Compiler, Operand, PoolCode};
use super::machine::{Machine, count_copies};
use super::member::Member;
use crate::ast::measure::{Condition, Measure, Score};
use crate::ast::operator::{Operator, in_range};
use crate::ast::{NodeId, Slot};
use crate::error::{Result, Span};
use crate::lower::{Kind, Number, Pool, Step, Tally};

/// Code that rolls the value of a name.
pub(super) enum Named<M> {
    Number(Operand<M>),
    Pool(PoolCode<M>),
}

impl<M: Member> Named<M> {
    #[inline(always)]
    pub(super) fn assign(&self, slot: Slot, machine: &mut Machine<M>) -> Result<()> {
        match self {
            Self::Number(value) => {
                let value = value.get(machine)?;
                machine.numbers[machine.frame + slot] = value;
            }
            Self::Pool(pool) => {
                let start = machine.stack.len();
                pool(machine)?;
                machine.name(slot, start);
            }
        }
        Ok(())
    }
}

impl<M: Member> Compiler<'_, M> {
    pub(super) fn number(&mut self, node: NodeId) -> Operand<M> {
        self.steps += 1;
        self.height += 1;
        let tree = self.tree;
        let operand = match &tree[node].kind {
            Kind::If {
                condition,
                then,
                otherwise,
            } => self.condition(*condition, *then, *otherwise),
            Kind::Let { slot, value, body } => self.binding(*slot, *value, *body),
            Kind::Number(number) => self.arithmetic(node, number),
            Kind::Tally(tally) => self.tally(node, tally),
            Kind::Step(step) => self.step(node, step),
            Kind::Pool(_) => unreachable!("a pool is summed wherever a number is wanted"),
        };
        self.height -= 1;
        operand
    }

    fn condition(&mut self, condition: NodeId, then: NodeId, otherwise: NodeId) -> Operand<M> {
        let condition = self.number(condition);
        let (then, otherwise) = (self.branch(then), self.branch(otherwise));
        // Between two constants there is nothing to run, and so no branch to mispredict.
        if let (Operand::Constant(yes), Operand::Constant(no)) = (&then.code, &otherwise.code) {
            let results = [(*no, otherwise.steps), (*yes, then.steps)];
            return Operand::of(move |machine| {
                let (value, steps) = results[usize::from(condition.get(machine)? != 0)];
                machine.steps += steps;
                Ok(value)
            });
        }
        Operand::of(move |machine| match condition.get(machine)? {
            0 => otherwise.get(machine),
            _ => then.get(machine),
        })
    }

    fn binding(&mut self, slot: Slot, value: NodeId, body: NodeId) -> Operand<M> {
        self.is_number[slot] = self.is_single(value);
        let (value, body) = (self.named(slot, value), self.number(body));
        Operand::of(move |machine| {
            value.assign(slot, machine)?;
            body.get(machine)
        })
    }

    /// The value for a slot, in the form that the slot holds.
    pub(super) fn named(&mut self, slot: Slot, value: NodeId) -> Named<M> {
        match self.is_number[slot] {
            true => Named::Number(self.total(value)),
            false => Named::Pool(self.pool(value)),
        }
    }

    fn arithmetic(&mut self, node: NodeId, number: &Number) -> Operand<M> {
        match number {
            Number::Constant(value) => Operand::Constant(*value),
            Number::Swept(_) => unreachable!("each sweep has been given its value"),
            &Number::Unary(operator, operand) => {
                let operand = self.number(operand);
                Operand::of(move |machine| Ok(operator.apply(operand.get(machine)?)))
            }
            Number::Chain(first, rest) => self.chain(node, *first, rest),
            Number::Measure(Measure::Total(Score::Face), pools) => self.total(pools[0]),
            Number::Measure(Measure::Total(Score::Rules(rules)), pools) => {
                self.successes(pools[0], rules)
            }
            Number::Measure(measure, pools) => self.sorted_measure(node, measure, pools),
            &Number::Field(tally, symbol) => {
                let tally = self.number(tally);
                Operand::of(move |machine| {
                    let tally = tally.get(machine)?;
                    Ok(machine.tallies.table.count(tally, symbol))
                })
            }
            Number::Lookup(operand, table) => {
                let (operand, value, table) = (*operand, self.number(*operand), table.clone());
                self.steps += table.len() as u64 / 8;
                Operand::of(move |machine| {
                    let value = value.get(machine)?;
                    (machine.tree).look_up(&table, operand, value, &machine.tallies.table)
                })
            }
            Number::Given { condition, body } => {
                let (condition, body) = (self.number(*condition), self.branch(*body));
                Operand::of(move |machine| {
                    machine.is_discarded = condition.get(machine)? == 0;
                    if machine.is_discarded {
                        Ok(0)
                    } else {
                        body.get(machine)
                    }
                })
            }
            Number::Call(function, arguments) => self.call(node, *function, arguments),
        }
    }

    fn chain(&mut self, node: NodeId, first: NodeId, rest: &[(Operator, NodeId)]) -> Operand<M> {
        let first = self.number(first);
        if matches!(rest[0].0, Operator::And | Operator::Or) {
            let rest = rest
                .iter()
                .map(|&(operator, next)| (operator, self.branch(next)));
            let rest: Vec<_> = rest.collect();
            return Operand::of(move |machine| {
                let mut value = first.get(machine)?;
                for (operator, next) in &rest {
                    value = match operator.settled_by(value) {
                        Some(settled) => settled,
                        None => (next.get(machine)? != 0).into(),
                    };
                }
                Ok(value)
            });
        }
        let mut rest: Vec<_> = (rest.iter())
            .map(|&(operator, next)| (operator, self.number(next), self.tree[next].span.clone()))
            .collect();
        if rest.len() == 1 {
            return binary(node, first, rest.remove(0));
        }
        Operand::of(move |machine| {
            let mut value = first.get(machine)?;
            for (operator, next, span) in &rest {
                let result = operator.apply(value, next.get(machine)?, span);
                value = result.map_err(|error| machine.at(node, error))?;
            }
            Ok(value)
        })
    }

    /// The sum of a pool of numbers, or the one member of a pool that has no other.
    pub(super) fn total(&mut self, pool: NodeId) -> Operand<M> {
        if let Some(shortcut) = (!M::IS_RECORDED)
            .then(|| self.total_in_place(pool))
            .flatten()
        {
            return shortcut;
        }
        let code = self.pool(pool);
        Operand::of(move |machine| {
            let start = machine.stack.len();
            code(machine)?;
            machine.count_from(start);
            let total = sum(&machine.stack[start..]);
            machine.stack.truncate(start);
            total.map_err(|error| machine.at(pool, error))
        })
    }

    /// The sum of a pool that need not go on the stack.
    fn total_in_place(&mut self, pool: NodeId) -> Option<Operand<M>> {
        let node = &self.tree[pool];
        if !node.is_pool {
            return Some(self.number(pool));
        }
        if let Kind::Pool(Pool::Dice(dice)) = &node.kind {
            return self.plain_total(pool, dice);
        }
        let slot = node.kind.name()?;
        if self.is_number[slot] {
            self.steps += 1;
            return Some(Operand::Slot(slot));
        }
        Some(Operand::of(move |machine| {
            let slot = machine.frame + slot;
            let spent = machine.spend(machine.pools[slot].len() as u64);
            let total = spent.and_then(|()| sum(&machine.pools[slot]));
            total.map_err(|error| machine.at(pool, error))
        }))
    }

    /// The bounds of a measure. They take no steps if they are all constants.
    fn bounds(&mut self, bounds: &[NodeId]) -> Vec<Operand<M>> {
        let is_fixed = bounds
            .iter()
            .all(|&bound| self.tree.constant(bound).is_some());
        let region =
            self.region(|compiler| bounds.iter().map(|&bound| compiler.number(bound)).collect());
        self.steps += if is_fixed { 0 } else { region.steps };
        region.code
    }

    /// The bounds of the rules roll no dice, so they can be worked out after the pool.
    fn successes(&mut self, pool: NodeId, rules: &[(Condition<NodeId>, i64)]) -> Operand<M> {
        let bounds: Vec<_> = rules.iter().map(|(rule, _)| rule.bound).collect();
        let rules: Vec<_> = rules.iter().copied().zip(self.bounds(&bounds)).collect();
        let pool = self.pool(pool);
        Operand::of(move |machine| {
            let (start, mut score) = (machine.stack.len(), 0);
            pool(machine)?;
            machine.spend(((machine.stack.len() - start) * rules.len() / 8) as u64)?;
            for ((rule, points), bound) in &rules {
                let rule = rule.with(bound.get(machine)?);
                let members = machine.stack[start..].iter();
                score +=
                    points * members.filter(|member| rule.holds(member.value())).count() as i64;
            }
            machine.count_from(start);
            machine.stack.truncate(start);
            Ok(score)
        })
    }

    /// A measure that looks at the values in order.
    fn sorted_measure(
        &mut self,
        node: NodeId,
        measure: &Measure<NodeId>,
        pools: &[NodeId],
    ) -> Operand<M> {
        let (measure, bounds) = (measure.clone(), self.bounds(&measure.bounds()));
        let pools: Vec<_> = pools.iter().map(|&pool| self.pool(pool)).collect();
        Operand::of(move |machine| {
            let (tree, mut bounds) = (machine.tree, bounds.iter());
            let measure = measure.settle(tree, |_| {
                bounds.next().map_or(Ok(0), |bound| bound.get(machine))
            })?;
            let start = machine.stack.len();
            pools[0](machine)?;
            let middle = machine.stack.len();
            pools[1..].iter().try_for_each(|opposed| opposed(machine))?;
            machine.count_from(start);
            let (pool, opposed) = machine.stack[start..].split_at_mut(middle - start);
            for (pool, counted) in [pool, opposed].into_iter().zip(&mut machine.counted) {
                M::sort(pool);
                count_copies(pool, counted);
            }
            machine.stack.truncate(start);
            let [pool, opposed] = &machine.counted;
            in_range(measure.of(pool, opposed)).map_err(|error| machine.at(node, error))
        })
    }

    fn tally(&mut self, node: NodeId, tally: &Tally) -> Operand<M> {
        // A new tally is kept, so its price also bounds the memory.
        let paid = move |(sum, symbols): (Result<i64>, u64), machine: &mut Machine<M>| {
            let spent = machine.spend(4 + symbols);
            spent.and(sum).map_err(|error| machine.at(node, error))
        };
        match tally {
            Tally::Scale { tally, factor } => {
                let (tally, factor) = (self.number(*tally), self.number(*factor));
                Operand::of(move |machine| {
                    let term = (tally.get(machine)?, factor.get(machine)?);
                    paid(machine.tallies.sum([term].into_iter()), machine)
                })
            }
            Tally::Sum(pools) => {
                let pools = self.union(pools);
                Operand::of(move |machine| {
                    let start = machine.stack.len();
                    pools(machine)?;
                    machine.count_from(start);
                    let terms = machine.stack[start..]
                        .iter()
                        .map(|member| (member.value(), 1));
                    let sum = machine.tallies.sum(terms);
                    machine.stack.truncate(start);
                    paid(sum, machine)
                })
            }
        }
    }

    /// A step gives its gain, and leaves any call that is still to be made in the machine.
    fn step(&mut self, node: NodeId, step: &Step) -> Operand<M> {
        match step {
            Step::Return(result) => self.number(*result),
            Step::ReturnPool(pool) => {
                let pool = self.pool(*pool);
                Operand::of(move |machine| pool(machine).map(|()| 0))
            }
            Step::Jump(function, arguments) => self.jump(*function, arguments),
            Step::Gain { gain, step } => {
                let (gain, step) = (self.number(*gain), self.number(*step));
                Operand::of(move |machine| {
                    let sum = gain.get(machine)? + step.get(machine)?;
                    in_range(sum.into()).map_err(|error| machine.at(node, error))
                })
            }
            Step::Choice(..) => unreachable!("a choice is compiled as the body of its function"),
        }
    }
}

/// A chain of one operator. Each common operator gets a closure of its own, with no `match` left in it.
fn binary<M: Member>(
    node: NodeId,
    left: Operand<M>,
    (operator, right, span): (Operator, Operand<M>, Span),
) -> Operand<M> {
    if let (Operand::Constant(left), Operand::Constant(right)) = (&left, &right)
        && let Ok(value) = operator.apply(*left, *right, &span)
    {
        return Operand::Constant(value);
    }
    macro_rules! applying {
        ($operator:expr) => {
            Operand::of(move |machine| {
                let result = $operator.apply(left.get(machine)?, right.get(machine)?, &span);
                result.map_err(|error| machine.at(node, error))
            })
        };
    }
    match operator {
        Operator::Add => applying!(Operator::Add),
        Operator::Subtract => applying!(Operator::Subtract),
        Operator::Min => applying!(Operator::Min),
        Operator::Max => applying!(Operator::Max),
        Operator::Compare(relation) => applying!(Operator::Compare(relation)),
        other => applying!(other),
    }
}

#[inline]
fn sum<M: Member>(pool: &[M]) -> Result<i64> {
    in_range(pool.iter().map(|member| i128::from(member.value())).sum())
}
