//! What goes through a pool member by member: `for` and `draw`.

use rustc_hash::FxHashMap;

use super::pools::Plans;
use super::{Binding, Engine, RcDist};
use crate::ast::faces::Run;
use crate::ast::measure::Score;
use crate::ast::operator::check_draw;
use crate::ast::{Each, NodeId, Takes};
use crate::dist::{Cases, Chance, Dist, Weight};
use crate::error::Result;
use crate::pool::{self, Members, Plan, Shape, Subsets};

/// The value that stands for a member which the filter of a `for` leaves out.
const LEFT_OUT: i64 = i64::MIN;

/// Independent dice: each kind, and how many there are of it.
pub(super) type Handful<W> = Vec<(RcDist<W>, u64)>;

/// Adds the plan's dice to `found`. False if they are not independent, as after a keep or a draw.
fn independent<W>(plan: &Plan<W>, found: &mut Handful<W>) -> bool {
    match &*plan.shape {
        Shape::Dice(generator) if generator.deck.is_none() => {
            found.extend((generator.count > 0).then(|| (generator.die.clone(), generator.count)));
            true
        }
        Shape::Union(parts) => parts.iter().all(|part| independent(part, found)),
        Shape::Dice(_) | Shape::Select(..) | Shape::Cancel(_) => false,
    }
}

impl<W: Weight> Engine<'_, W> {
    /// Every way for a pool to fall. It must not depend on a named pool that is still in doubt.
    pub(super) fn rolls(&mut self, pool: NodeId) -> Result<Cases<W, Members>> {
        if let Some(odds) = self.lone_member(pool)? {
            return Ok(odds
                .cases()
                .map(|(chance, value)| (chance, vec![(value, 1)]))
                .collect());
        }
        let mut all = Vec::new();
        for (chance, plan) in self.plans(pool)? {
            all.extend(chance.then(self.rolls_of(plan)?));
        }
        Ok(all)
    }

    /// Every way for a pool to fall, as a number in the table of returned pools.
    pub(super) fn numbered_rolls(&mut self, pool: NodeId) -> Result<RcDist<W>> {
        let rolls = self.rolls(pool)?;
        self.mix(rolls, |engine, members| {
            engine.budget.table(2.0 + members.len() as f64, 0.0)?;
            Ok(Dist::certain(engine.returned_pools.intern(members) as i64).into())
        })
    }

    /// Each value that a `let` can give its name, with any pool rolled.
    pub(super) fn rolled_bindings(&mut self, value: NodeId) -> Result<Cases<W, Binding<W>>> {
        let is_pool = self.tree[value].is_pool;
        let binding = |members: Members| match is_pool {
            true => Binding::Pool(Plan::fixed(&members)),
            false => Binding::Number(members[0].0),
        };
        let rolls = self.rolls(value)?;
        let members: usize = rolls.iter().map(|(_, members)| members.len()).sum();
        self.budget.table(5.0 * members as f64, 0.0)?;
        let rolls = rolls.into_iter();
        Ok(rolls
            .map(|(chance, members)| (chance, binding(members)))
            .collect())
    }

    /// If a number stands where this pool is wanted, its distribution.
    pub(super) fn lone_member(&mut self, pool: NodeId) -> Result<Option<RcDist<W>>> {
        let is_number = !self.tree[pool].is_pool || self.known(pool)?.is_some();
        is_number.then(|| self.number(pool)).transpose()
    }

    fn rolls_of(&mut self, plan: Plan<W>) -> Result<Cases<W, Members>> {
        self.budget.table(plan.parts, 0.0)?;
        if let Some(members) = plan.members() {
            return Ok(vec![(Chance::certain(), members)]);
        }
        let rolls = pool::rolls(&[plan], &mut self.budget)?.into_iter();
        Ok(rolls
            .map(|(chance, mut pools)| (chance, pools.swap_remove(0)))
            .collect())
    }

    /// The pool as independent dice. If its members depend on each other, its rolls are listed, and
    /// each member of a roll becomes a die with one face.
    pub(super) fn handfuls(&mut self, pool: NodeId) -> Result<Cases<W, Handful<W>>> {
        let mut all = Vec::new();
        for (chance, plan) in self.plans(pool)? {
            self.budget.table(plan.parts, 0.0)?;
            let mut dice = Vec::new();
            if independent(&plan, &mut dice) {
                all.push((chance, dice));
                continue;
            }
            for (roll, members) in chance.then(self.rolls_of(plan)?) {
                self.budget.table(3.0 * members.len() as f64, 0.0)?;
                let dice = members
                    .into_iter()
                    .map(|(value, copies)| (Dist::certain(value).into(), copies));
                all.push((roll, dice.collect()));
            }
        }
        Ok(all)
    }

    pub(super) fn fixed(&mut self, runs: impl Iterator<Item = Run>) -> Result<Plan<W>> {
        let mut members = Vec::new();
        for run in runs.filter(|run| run.lowest <= run.highest) {
            self.budget.table(5.0 * run.length() as f64, 0.0)?;
            members.extend((run.lowest..=run.highest).map(|value| (value, run.weight)));
        }
        Ok(Plan::fixed(&members))
    }

    pub(super) fn draws(&mut self, count: NodeId, pool: NodeId) -> Result<Plans<W>> {
        let (counts, mut plans) = (self.count(count, "the number to draw")?, Vec::new());
        for (chance, cards) in self.rolls(pool)? {
            let size = cards.iter().map(|(_, copies)| u128::from(*copies)).sum();
            check_draw(counts.max() as u64, size, &self.tree[count].span)?;
            self.budget
                .table(counts.size() * (6 + 2 * cards.len()) as f64, chance.bits())?;
            plans.extend(
                counts
                    .cases()
                    .map(|(drawn, count)| (&chance * &drawn, Plan::draw(count as u64, &cards))),
            );
        }
        Ok(plans)
    }

    /// The dice that a `for` makes of those of its pool. They can show [`LEFT_OUT`].
    fn mapped(&mut self, node: NodeId, each: &Each) -> Result<Cases<W, Handful<W>>> {
        if each.takes != Takes::Members {
            return self.mapped_subsets(node, each);
        }
        let mut handfuls = self.handfuls(each.pool)?;
        let mut by_face = FxHashMap::default();
        for (_, dice) in &mut handfuls {
            self.risks
                .note_repeat(node, dice.iter().map(|(_, count)| *count as f64).sum());
            for (die, _) in dice {
                *die = self.mix(die.clone().cases(), |engine, face| {
                    if let Some(odds) = by_face.get(&face) {
                        return Ok(RcDist::clone(odds));
                    }
                    let odds = engine.filtered_body(each, Binding::Number(face))?;
                    Ok(by_face.entry(face).or_insert(odds).clone())
                })?;
            }
        }
        Ok(handfuls)
    }

    /// For each roll of the pool, one die for each of its subsets.
    fn mapped_subsets(&mut self, node: NodeId, each: &Each) -> Result<Cases<W, Handful<W>>> {
        let sizes = each
            .size()
            .map(|size| self.count(size, "the size of a subset"));
        let sizes: Cases<W, Option<u64>> = match sizes.transpose()? {
            Some(sizes) => sizes
                .cases()
                .map(|(chance, size)| (chance, Some(size as u64)))
                .collect(),
            None => vec![(Chance::certain(), None)],
        };
        let (mut handfuls, mut by_subset) = (Vec::new(), FxHashMap::default());
        for (roll, members) in self.rolls(each.pool)? {
            for (chance, size) in &sizes {
                let mut dice = Vec::new();
                for subset in Subsets::new(&members, *size) {
                    self.budget.table(1.0 + members.len() as f64 / 3.0, 0.0)?;
                    if !by_subset.contains_key(&subset) {
                        self.budget.table(5.0 * subset.len() as f64, 0.0)?;
                        let odds = self.filtered_body(each, Binding::Pool(Plan::fixed(&subset)))?;
                        by_subset.insert(subset.clone(), odds);
                    }
                    dice.push((RcDist::clone(&by_subset[&subset]), 1));
                }
                self.risks.note_repeat(node, dice.len() as f64);
                handfuls.push((&roll * chance, self.merged(dice)?));
            }
        }
        Ok(handfuls)
    }

    /// The body of a `for` for one value of its name, or [`LEFT_OUT`] where the filter fails.
    fn filtered_body(&mut self, each: &Each, binding: Binding<W>) -> Result<RcDist<W>> {
        self.with_name(each.slot, binding, &mut |engine| {
            let passes = each.filter.map(|filter| engine.truth(filter));
            let passes = passes.unwrap_or(Ok(Dist::certain(1)))?;
            engine.mix(passes.cases(), |engine, passes| match passes {
                0 => Ok(Dist::certain(LEFT_OUT).into()),
                _ => engine.number(each.body),
            })
        })
    }

    /// The score of a `for`. A die that is left out just scores 0.
    pub(super) fn each_total(
        &mut self,
        node: NodeId,
        each: &Each,
        score: &Score,
    ) -> Result<RcDist<W>> {
        let handfuls = self.mapped(node, each)?;
        self.mix(handfuls, |engine, mut dice| {
            for (die, _) in &mut dice {
                engine.budget.spend(die.size() * score.cost())?;
                let points = |value| {
                    if value == LEFT_OUT {
                        0
                    } else {
                        score.of(value)
                    }
                };
                *die = die.relabel(&mut engine.budget, points)?.into();
            }
            engine.total(&dice)
        })
    }

    /// A `for` as plans: one for each number of the dice of each kind that pass the filter.
    pub(super) fn each_plans(&mut self, node: NodeId, each: &Each) -> Result<Plans<W>> {
        let mut plans = Vec::new();
        for (chance, dice) in self.mapped(node, each)? {
            let mut lists = vec![(chance, Vec::new())];
            for (die, count) in self.merged(dice)? {
                let passes = die.relabel(&mut self.budget, |value| (value != LEFT_OUT).into())?;
                let counts = self.total(&[(passes.into(), count)])?;
                let kept = die.ways.iter().filter(|(value, _)| *value != LEFT_OUT);
                let kept: RcDist<W> = Dist::weighted(kept.cloned()).into();
                if !kept.ways.is_empty() {
                    let forms = counts
                        .cases()
                        .map(|(chance, count)| (chance, Plan::dice(kept.clone(), count as u64)));
                    lists = self.extend(lists, &forms.collect::<Vec<_>>())?;
                }
            }
            plans.extend(
                lists
                    .into_iter()
                    .map(|(chance, parts)| (chance, Plan::new(Shape::Union(parts)))),
            );
        }
        Ok(plans)
    }

    /// Dice of one kind become one entry.
    pub(super) fn merged(&mut self, dice: Handful<W>) -> Result<Handful<W>> {
        let mut kinds: Handful<W> = Vec::new();
        for (die, count) in dice {
            self.budget.spend(20.0 * kinds.len() as f64)?;
            match kinds.iter_mut().find(|(other, _)| other.ways == die.ways) {
                Some((_, earlier)) => *earlier = earlier.saturating_add(count),
                None => kinds.push((die, count)),
            }
        }
        Ok(kinds)
    }
}
