//! Pools, as plans for the walk or as terms of a sum.

use super::{Binding, Engine, RcDist, dice};
use crate::ast::die::Die;
use crate::ast::faces::Run;
use crate::ast::measure::{Measure, Score};
use crate::ast::operator::{at_least, in_range};
use crate::ast::{Dice, NodeId};
use crate::dist::{Cases, Chance, Dist, Weight, rolled};
use crate::error::{Cause, Error, Result};
use crate::lower::{Kind, Pool};
use crate::pool::{Plan, Query, Shape, ask};

/// The walk recurses on a plan, and the tree's height does not bound the plan's: each line of
/// `let p = [[p]]; let p = [[p]]; …` adds to it.
const MAX_PLAN_HEIGHT: usize = 400;

/// The plans that a pool can have, each with its chance: `(d2)d6` is 1d6 or 2d6.
pub(super) type Plans<W> = Cases<W, Plan<W>>;

impl<W: Weight> Engine<'_, W> {
    /// The measure for each value that its bounds can have, as the n of `cs>=(n)`.
    pub(super) fn measures(&mut self, measure: &Measure<NodeId>) -> Result<Cases<W, Measure>> {
        let settle = |(chance, values): (Chance<W>, Vec<i64>), tree| {
            let mut values = values.into_iter();
            Ok((
                chance,
                measure.settle(tree, |_| Ok(values.next().unwrap_or(0)))?,
            ))
        };
        let combinations = self.joint(&measure.bounds())?;
        combinations
            .into_iter()
            .map(|combination| settle(combination, self.tree))
            .collect()
    }

    pub(super) fn measure(&mut self, measure: &Measure, pools: &[NodeId]) -> Result<RcDist<W>> {
        // A total is a sum over the dice. Every other measure compares them, and needs the walk.
        let Measure::Total(score) = measure else {
            return self.walk(measure, pools);
        };
        let addends = self.addends(pools[0], score)?;
        self.total(&addends)
    }

    fn walk(&mut self, measure: &Measure, pools: &[NodeId]) -> Result<RcDist<W>> {
        let plans = self.joint_plans(pools)?;
        self.mix(plans, |engine, plans| {
            // Within a `let` or a function, a pool is often one known roll, which needs no walk.
            if engine.case.bound > 0 && plans.iter().all(|plan| !plan.is_random) {
                engine
                    .budget
                    .table(plans.iter().map(|plan| plan.parts).sum(), 0.0)?;
                let members =
                    |place: usize| plans.get(place).and_then(Plan::members).unwrap_or_default();
                return Ok(Dist::certain(in_range(measure.of(&members(0), &members(1)))?).into());
            }
            Ok(ask(Query::Measure(measure.clone(), plans), &mut engine.budget)?.into())
        })
    }

    /// The pool's score as independent terms: what one die scores, and how many such dice there are.
    pub(super) fn addends(&mut self, pool: NodeId, score: &Score) -> Result<Vec<(RcDist<W>, u64)>> {
        let (counts, dice): (RcDist<W>, Cases<W, RcDist<W>>) = match &self.tree[pool].kind {
            Kind::Pool(Pool::Union(parts)) => {
                let parts = parts.iter().map(|&part| self.addends(part, score));
                return Ok(parts.collect::<Result<Vec<_>>>()?.concat());
            }
            Kind::Pool(Pool::Each(each)) => {
                return Ok(vec![(self.each_total(pool, each, score)?, 1)]);
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } if self.tree[pool].is_pool => {
                let truth = self.truth(*condition)?;
                let odds = self.mix(truth.cases(), |engine, truth| {
                    let addends =
                        engine.addends(*if truth != 0 { then } else { otherwise }, score)?;
                    engine.total(&addends)
                })?;
                return Ok(vec![(odds, 1)]);
            }
            Kind::Let { slot, value, body } if self.tree[pool].is_pool => {
                let bindings = self.rolled_bindings(*value)?;
                let odds = self.mix(bindings, |engine, binding| {
                    let addends = engine
                        .with_name(*slot, binding, &mut |engine| engine.addends(*body, score))?;
                    engine.total(&addends)
                })?;
                return Ok(vec![(odds, 1)]);
            }
            Kind::Pool(Pool::Name(_))
            | Kind::Pool(Pool::Select(..))
            | Kind::Pool(Pool::Cancel(..))
            | Kind::Pool(Pool::Deck(_))
            | Kind::Pool(Pool::Draw { .. } | Pool::Range(..) | Pool::Call(..)) => {
                return Ok(vec![(
                    self.walk(&Measure::Total(score.clone()), &[pool])?,
                    1,
                )]);
            }
            Kind::Pool(Pool::Dice(term)) => {
                let (counts, dice) = self.dice(pool, term)?;
                let cut = self.default_cut();
                let scored = dice.into_iter().map(|(chance, die)| {
                    Ok((
                        chance,
                        dice::scored(&die, score, cut, &mut self.budget)?.into(),
                    ))
                });
                (counts, scored.collect::<Result<_>>()?)
            }
            Kind::Pool(Pool::Repeat { count, body }) => {
                let (counts, body) = self.repeat(pool, *count, *body)?;
                (counts, vec![(Chance::certain(), self.scored(body, score)?)])
            }
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Step(_) => {
                let odds = self.number(pool)?;
                return Ok(vec![(self.scored(odds, score)?, 1)]);
            }
        };
        if let ([(count, _)], [(_, die)]) = (&counts.ways[..], &dice[..]) {
            return Ok(vec![(die.clone(), *count as u64)]);
        }
        let odds = self.mix(dice, |engine, die| {
            if rolled::is_worthwhile(&die, &counts) {
                return Ok(rolled::rolled_sum(&die, &counts, &mut engine.budget)?.into());
            }
            engine.mix(counts.cases(), |engine, count| {
                engine.total(&[(die.clone(), count as u64)])
            })
        })?;
        Ok(vec![(odds, 1)])
    }

    fn scored(&mut self, odds: RcDist<W>, score: &Score) -> Result<RcDist<W>> {
        if *score == Score::Face {
            return Ok(odds);
        }
        self.budget.spend(odds.size() * score.cost())?;
        Ok(odds
            .relabel(&mut self.budget, |value| score.of(value))?
            .into())
    }

    /// The distribution of a number of things, which may not be negative. `what` names it in errors.
    pub(super) fn count(&mut self, node: NodeId, what: &str) -> Result<RcDist<W>> {
        let counts = self.number(node)?;
        at_least(0, counts.min(), what, &self.tree[node].span)?;
        Ok(counts)
    }

    /// The distribution of a term's count, and its die for each value of its sides and modifiers.
    fn dice(&mut self, node: NodeId, term: &Dice) -> Result<(RcDist<W>, Cases<W, Die>)> {
        let counts = self.count(term.count, "the number of dice")?;
        let mut dice = Vec::new();
        for (chance, values) in self.joint(&term.settings())? {
            let depth = self.cutoffs.explode_depth.unwrap_or(0);
            let mut die = Die::new(self.tree, term, depth, &values)?;
            self.budget
                .table(6.0 + 2.0 * die.faces.runs().len() as f64, 0.0)?;
            self.fix_depth(node, &mut die, counts.max());
            dice.push((chance, die));
        }
        Ok((counts, dice))
    }

    /// The distributions of the count and of the body of `count#(body)`. If the count is always 0,
    /// the body is not worked out, and the count stands in for it.
    fn repeat(
        &mut self,
        node: NodeId,
        count: NodeId,
        body: NodeId,
    ) -> Result<(RcDist<W>, RcDist<W>)> {
        let counts = self.count(count, "the number of rolls")?;
        self.risks.note_repeat(node, counts.max() as f64);
        let body = if counts.max() == 0 {
            counts.clone()
        } else {
            self.number(body)?
        };
        Ok((counts, body))
    }

    pub(super) fn joint_plans(&mut self, pools: &[NodeId]) -> Result<Cases<W, Vec<Plan<W>>>> {
        let mut combinations = vec![(Chance::certain(), Vec::new())];
        for &pool in pools {
            let plans = self.plans(pool)?;
            combinations = self.extend(combinations, &plans)?;
        }
        Ok(combinations)
    }

    pub(super) fn plans(&mut self, pool: NodeId) -> Result<Plans<W>> {
        let plans = self
            .build_plans(pool)
            .map_err(|error| error.at(&self.tree[pool].span))?;
        self.budget.table(4.0 * plans.len() as f64, 0.0)?;
        if plans.iter().any(|(_, plan)| plan.height > MAX_PLAN_HEIGHT) {
            let message = format!(
                "pools are built from each other more than {MAX_PLAN_HEIGHT} deep, the limit"
            );
            return Err(Error::new(Cause::TooLarge, message));
        }
        Ok(plans)
    }

    fn build_plans(&mut self, pool: NodeId) -> Result<Plans<W>> {
        let only = |plan| vec![(Chance::certain(), plan)];
        Ok(match &self.tree[pool].kind {
            Kind::Pool(Pool::Name(slot)) => only(match &self.case.bindings[*slot] {
                Binding::Number(value) => Plan::dice(Dist::certain(*value).into(), 1),
                Binding::Pool(plan) => plan.clone(),
                Binding::Unbound => unreachable!("a name is bound before its uses are worked out"),
            }),
            Kind::Pool(Pool::Dice(term)) => {
                let (counts, dice) = self.dice(pool, term)?;
                let mut plans = Vec::new();
                for (chance, die) in dice {
                    let forms = dice::plans(&die, &counts, self.default_cut(), &mut self.budget)?;
                    plans.extend(chance.then(forms));
                }
                plans
            }
            Kind::Pool(Pool::Repeat { count, body }) => {
                let (counts, body) = self.repeat(pool, *count, *body)?;
                self.budget.table(4.0 * counts.size(), counts.bits())?;
                counts
                    .cases()
                    .map(|(chance, count)| (chance, Plan::dice(body.clone(), count as u64)))
                    .collect()
            }
            Kind::Pool(Pool::Union(parts)) => {
                let combinations = self.joint_plans(parts)?.into_iter();
                combinations
                    .map(|(chance, plans)| Ok((chance, self.union(parts, plans)?)))
                    .collect::<Result<_>>()?
            }
            Kind::Pool(Pool::Cancel(kept, removed)) => {
                let pairs = self.joint_plans(&[*kept, *removed])?.into_iter();
                pairs
                    .map(|(chance, pair)| {
                        (
                            chance,
                            Plan::new(Shape::Cancel([pair[0].clone(), pair[1].clone()])),
                        )
                    })
                    .collect()
            }
            Kind::Pool(Pool::Select(inner, selectors)) => {
                let mut chains = vec![(Chance::certain(), Vec::new())];
                for &(selector, count) in selectors {
                    let counts = self.count(count, "the number to keep or drop")?;
                    let choices: Vec<_> = counts
                        .cases()
                        .map(|(chance, count)| (chance, (selector, count as u64)))
                        .collect();
                    chains = self.extend(chains, &choices)?;
                }
                let mut plans = Vec::new();
                for (chance, plan) in self.plans(*inner)? {
                    self.budget
                        .table((chains.len() * (4 + selectors.len())) as f64, chance.bits())?;
                    let select =
                        |chain: &Vec<_>| Plan::new(Shape::Select(plan.clone(), chain.clone()));
                    plans.extend(
                        chains
                            .iter()
                            .map(|(other, chain)| (&chance * other, select(chain))),
                    );
                }
                plans
            }
            Kind::Pool(Pool::Deck(cards)) => only(self.fixed(cards.runs())?),
            Kind::Pool(Pool::Range(lowest, highest)) => {
                let ranges = self.joint(&[*lowest, *highest])?.into_iter();
                let ranges = ranges.map(|(chance, ends)| {
                    Ok((
                        chance,
                        self.fixed(std::iter::once(Run {
                            lowest: ends[0],
                            highest: ends[1],
                            weight: 1,
                        }))?,
                    ))
                });
                ranges.collect::<Result<_>>()?
            }
            Kind::Pool(Pool::Draw { count, pool }) => self.draws(*count, *pool)?,
            Kind::Pool(Pool::Each(each)) => self.each_plans(pool, each)?,
            Kind::Pool(Pool::Call(function, arguments)) => {
                let mut plans = Vec::new();
                for (chance, roll) in self.call(pool, *function, arguments)?.cases() {
                    let plan = Plan::fixed(&self.returned_pools[roll as usize]);
                    self.budget.table(5.0 * plan.parts, 0.0)?;
                    plans.push((chance, plan));
                }
                plans
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } if self.tree[pool].is_pool => {
                let mut plans = Vec::new();
                for (chance, truth) in self.truth(*condition)?.cases() {
                    let branch = if truth != 0 { then } else { otherwise };
                    plans.extend(chance.then(self.plans(*branch)?));
                }
                plans
            }
            Kind::Let { slot, value, body } if self.tree[pool].is_pool => {
                let mut plans = Vec::new();
                for (chance, binding) in self.rolled_bindings(*value)? {
                    let forms =
                        self.with_name(*slot, binding, &mut |engine| engine.plans(*body))?;
                    plans.extend(chance.then(forms));
                }
                plans
            }
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Step(_) => only(Plan::dice(self.number(pool)?, 1)),
        })
    }

    /// Fresh dice of one kind become one generator, so `[d6,d6,d6]` costs no more than `3d6`.
    fn union(&mut self, parts: &[NodeId], plans: Vec<Plan<W>>) -> Result<Plan<W>> {
        let mut kinds: Vec<(RcDist<W>, u64)> = Vec::new();
        let mut others = Vec::new();
        for (&part, plan) in parts.iter().zip(plans) {
            self.budget.spend(400.0)?;
            match &*plan.shape {
                // A named pool's dice keep their own generator, by which its other uses know them.
                Shape::Dice(generator) if generator.deck.is_none() && !self.is_open(part) => {
                    kinds.push((generator.die.clone(), generator.count));
                }
                Shape::Dice(_) | Shape::Union(_) | Shape::Select(..) | Shape::Cancel(_) => {
                    others.push(plan)
                }
            }
        }
        let kinds = self.merged(kinds)?;
        others.extend(kinds.into_iter().map(|(die, count)| Plan::dice(die, count)));
        Ok(Plan::new(Shape::Union(others)))
    }
}
