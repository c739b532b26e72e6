//! The steps of one state, from its body.
//!
//! The general way treats a step like any number: [`Engine::number`] gives a distribution over the
//! numbers of steps. That allocates several tables for each branch. In floats, where there can be
//! millions of states, [`Engine::branches`] instead follows each way through the body's `let`s and
//! `if`s, and leaves only what it cannot settle to the general way.

use rustc_hash::FxHashMap;

use crate::ast::operator::in_range;
use crate::ast::value::Interner;
use crate::ast::{Each, FunctionId, NodeId, Options, Takes};
use crate::dist::{Cases, Chance, Dist, Mixture, Weight, multisets};
use crate::error::Result;
use crate::exact::game::Step;
use crate::exact::states::Key;
use crate::exact::{Binding, Engine, RcDist};
use crate::lower::{self, Kind, Pool};
use crate::pool::{Members, Plan, Subsets};

/// The budget's units for one step of a state: finding the next state's number, and storing it.
const STEP_COST: f64 = 150.0;
/// The budget's units for giving the name of a choice's `for` one value.
const OPTION_COST: f64 = 200.0;

/// Called for each option of a choice, with its index among those that are written, its node, and
/// the value of the `for`'s name, which is bound meanwhile.
type OptionVisitor<'v, E> = dyn FnMut(&mut E, usize, NodeId, Option<&Members>) -> Result<()> + 'v;

impl<W: Weight> Engine<'_, W> {
    /// Works out the state's body, whose arguments are bound, and gives the game its steps.
    pub(super) fn find_steps(&mut self, state: usize, body: usize) -> Result<()> {
        let node = self.calls.bodies[body].node;
        let (aim, steps) = match &self.tree[node].kind {
            Kind::Step(lower::Step::Choice(aim, options)) => {
                (Some(*aim), self.option_steps(state, body, options)?)
            }
            Kind::If { .. }
            | Kind::Let { .. }
            | Kind::Number(_)
            | Kind::Tally(_)
            | Kind::Pool(_)
            | Kind::Step(_) => (None, self.chance_steps(state, node)?),
        };
        self.pay_for_visits(STEP_COST * steps.len() as f64)?;
        let before = self.calls.game.bytes();
        self.calls.game.set_steps(state, aim, steps.into_iter());
        self.budget.memory(self.calls.game.bytes() - before)?;
        self.check_memory(0.0)
    }

    fn chance_steps(&mut self, state: usize, node: NodeId) -> Result<Cases<W, Step>> {
        let steps = if W::IS_EXACT {
            let odds = self.number(node)?;
            self.calls.spelled_steps(&odds)
        } else {
            let mut found = FxHashMap::with_capacity_and_hasher(7, Default::default());
            self.branches(node, &W::one(), 0, &mut found)?;
            let found = found.into_iter().filter(|(_, ways)| !ways.is_zero());
            let mut steps =
                Vec::from_iter(found.map(|(step, ways)| (Chance::new(&ways, &W::one()), step)));
            // The order of a hash table differs between machines, and would change the rounding.
            steps.sort_unstable_by_key(|(_, step)| (step.next, step.gain));
            steps
        };
        let risk = self.risks.bound(self.program, node);
        if risk > 0.0 {
            self.calls.risks.insert(state, risk);
        }
        Ok(steps)
    }

    /// Adds the node's steps to `found`, each with `chance` times its own and with `gain` more.
    fn branches(
        &mut self,
        node: NodeId,
        chance: &W,
        gain: i64,
        found: &mut FxHashMap<Step, W>,
    ) -> Result<()> {
        self.recursion += 1;
        let outcome = self.branches_here(node, chance, gain, found);
        self.recursion -= 1;
        outcome.map_err(|error| error.at(&self.tree[node].span))
    }

    fn branches_here(
        &mut self,
        node: NodeId,
        chance: &W,
        gain: i64,
        found: &mut FxHashMap<Step, W>,
    ) -> Result<()> {
        let (node, gain) = self.past_known(node, gain)?;
        if let Some(step) = self.certain_step(node, gain)? {
            *found.entry(step).or_default() += chance;
            return self.pay_for_visits(STEP_COST);
        }
        // A node that leaves a name unused can recur with the same inputs, so it is memoised instead.
        let uses_every_name = self.program.free[node].len() >= self.case.bound;
        let kind = &self.tree[node].kind;
        if uses_every_name
            && let Kind::Let { slot, value, body } = *kind
            && !self.tree[value].is_pool
        {
            for (value, ways) in &self.number(value)?.ways {
                self.with_name(slot, Binding::Number(*value), &mut |engine| {
                    engine.branches(body, &chance.times(ways), gain, found)
                })?;
            }
        } else if uses_every_name
            && let Kind::If {
                condition,
                then,
                otherwise,
            } = *kind
        {
            for (truth, ways) in &self.truth(condition)?.ways {
                let branch = if *truth != 0 { then } else { otherwise };
                self.branches(branch, &chance.times(ways), gain, found)?;
            }
        } else {
            let (odds, before) = (self.number(node)?, found.len());
            for (key, ways) in &odds.ways {
                let step = self.calls.steps[*key as usize].plus(gain)?;
                *found.entry(step).or_default() += &chance.times(ways);
            }
            self.budget.spend(20.0 * odds.size())?;
            self.budget.grow(before, found.len(), 0.0)?;
        }
        Ok(())
    }

    /// Goes on through each `if` and each gain that needs no dice, and adds those gains up.
    fn past_known(&self, mut node: NodeId, mut total: i64) -> Result<(NodeId, i64)> {
        loop {
            let kind = &self.tree[node].kind;
            if let Kind::If {
                condition,
                then,
                otherwise,
            } = *kind
                && let Some(truth) = self.known_here(condition)?
            {
                node = if truth != 0 { then } else { otherwise };
            } else if let Kind::Step(lower::Step::Gain { gain, step }) = *kind
                && let Some(gain) = self.known_here(gain)?
            {
                (node, total) = (step, in_range((total + gain).into())?);
            } else {
                return Ok((node, total));
            }
        }
    }

    #[inline]
    fn known_here(&self, node: NodeId) -> Result<Option<i64>> {
        self.known(node)
            .map_err(|error| error.at(&self.tree[node].span))
    }

    /// The step with `gain` more, if the node returns a known number or jumps with known arguments.
    fn certain_step(&mut self, node: NodeId, gain: i64) -> Result<Option<Step>> {
        let kind = &self.tree[node].kind;
        if let Kind::Step(lower::Step::Return(result)) = *kind {
            let ending = |result| {
                Step {
                    gain: result,
                    next: None,
                }
                .plus(gain)
            };
            return self.known_here(result)?.map(ending).transpose();
        }
        let Kind::Step(lower::Step::Jump(function, arguments)) = kind else {
            return Ok(None);
        };
        let mut key = std::mem::take(&mut self.calls.key);
        let is_known = self.spell_call(*function, arguments, &mut key)?;
        let next = is_known.then(|| self.state(&key)).transpose()?;
        self.calls.key = key;
        Ok(is_known.then_some(Step { gain, next }))
    }

    /// Writes the key of the state that a call leads to. False if some argument is not plainly known.
    fn spell_call(
        &self,
        function: FunctionId,
        arguments: &[NodeId],
        key: &mut Key,
    ) -> Result<bool> {
        key.start(function);
        for (parameter, &argument) in self.tree.functions[function]
            .parameters
            .iter()
            .zip(arguments)
        {
            if let Some(value) = self.known_here(argument)? {
                key.push(&[(value, 1)], parameter.is_pool);
            } else if let Some(slot) = self.tree[argument].kind.name()
                && let Some(members) = self.case.bindings[slot].members()
            {
                key.push(&members, parameter.is_pool);
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// One certain step for each option. An option that rolls dice gets a state of its own.
    fn option_steps(
        &mut self,
        state: usize,
        function: FunctionId,
        options: &Options,
    ) -> Result<Cases<W, Step>> {
        let mut steps = Vec::with_capacity(options.bodies().len());
        self.visit_options(options, &mut |engine, index, option, _| {
            let (node, gain) = engine.past_known(option, 0)?;
            let step = match engine.certain_step(node, gain)? {
                Some(step) => step,
                None => engine.step_to(engine.calls.first_options[function] + index)?,
            };
            steps.push((Chance::certain(), step));
            Ok(())
        })?;
        if steps.is_empty() {
            return Err(self.no_options(state));
        }
        Ok(steps)
    }

    /// The step to the state that an option's body has with the names as they are bound.
    fn step_to(&mut self, body: usize) -> Result<Step> {
        let mut key = Key::default();
        key.start(body);
        for parameter in &self.calls.bodies[body].parameters {
            let members = self.case.bindings[parameter.slot].members();
            key.push(
                &members.expect("a player knows each name"),
                parameter.is_pool,
            );
        }
        self.budget.spend(30.0 * key.len() as f64)?;
        let next = Some(self.state(&key)?);
        Ok(Step { gain: 0, next })
    }

    /// Goes through the options of a choice whose arguments are bound, in the order that breaks ties.
    pub(in crate::exact) fn visit_options(
        &mut self,
        options: &Options,
        visit: &mut OptionVisitor<Self>,
    ) -> Result<()> {
        let each = match options {
            Options::Each(each) => each,
            Options::Listed(nodes) => {
                let mut nodes = nodes.iter().enumerate();
                return nodes.try_for_each(|(index, &node)| visit(self, index, node, None));
            }
        };
        if let Kind::Pool(Pool::Range(lowest, highest)) = self.tree[each.pool].kind
            && let Some((lowest, highest)) = self.known_here(lowest)?.zip(self.known_here(highest)?)
        {
            Self::check_options((highest - lowest + 1) as f64)?;
        }
        // Lowering has made a parameter of a pool or a size that rolls dice, so both are certain.
        let pool = self.rolls(each.pool)?.swap_remove(0).1;
        if each.takes == Takes::Members {
            let mut values = pool.iter().map(|&(value, _)| vec![(value, 1)]);
            return values.try_for_each(|value| self.visit_option(each, &value, visit));
        }
        let size = each
            .size()
            .map(|size| self.count(size, "the size of a subset"));
        let size = size.transpose()?.map(|sizes| sizes.min() as u64);
        Self::check_options(match size {
            None => pool
                .iter()
                .map(|(_, copies)| *copies as f64 + 1.0)
                .product(),
            // C(values, size) of the subsets hold no value twice.
            Some(size) => multisets(pool.len() as f64 - size as f64 + 1.0, size),
        })?;
        Subsets::new(&pool, size).try_for_each(|subset| {
            self.budget.spend(5.0 * pool.len() as f64)?;
            self.visit_option(each, &subset, visit)
        })
    }

    fn visit_option(
        &mut self,
        each: &Each,
        value: &Members,
        visit: &mut OptionVisitor<Self>,
    ) -> Result<()> {
        self.pay_for_visits(OPTION_COST * (1 + value.len()) as f64)?;
        let binding = match each.takes {
            Takes::Members => Binding::Number(value[0].0),
            Takes::Subsets | Takes::SubsetsOf(_) => Binding::Pool(Plan::fixed(value)),
        };
        self.with_name(each.slot, binding, &mut |engine| match each.filter {
            Some(filter) if engine.truth(filter)?.min() == 0 => Ok(()),
            _ => visit(engine, 0, each.body, Some(value)),
        })
    }

    /// The distribution of `step(value)`, as numbers of steps.
    pub(in crate::exact) fn as_steps(
        &mut self,
        odds: &Dist<W>,
        step: &dyn Fn(&Interner<Step>, i64) -> Result<Step>,
    ) -> Result<RcDist<W>> {
        let steps = &mut self.calls.steps;
        self.budget.table(odds.size(), odds.bits())?;
        let ways = odds
            .ways
            .iter()
            .map(|(value, ways)| Ok((steps.intern(step(steps, *value)?) as i64, ways.clone())));
        Ok(Dist::tallied(ways.collect::<Result<Vec<_>>>()?, odds.total.clone()).into())
    }

    pub(in crate::exact) fn gain(&mut self, gain: NodeId, step: NodeId) -> Result<RcDist<W>> {
        let (gains, steps) = (self.number(gain)?, self.number(step)?);
        self.mix(gains.cases(), |engine, gain| {
            engine.as_steps(&steps, &|steps, key| steps[key as usize].plus(gain))
        })
    }

    /// The step to each state that a call can lead to, as its arguments fall.
    pub(in crate::exact) fn jump(
        &mut self,
        function: FunctionId,
        arguments: &[NodeId],
    ) -> Result<RcDist<W>> {
        let mut lists = vec![(Chance::certain(), Vec::new())];
        for &argument in arguments {
            let rolls = self.rolls(argument)?;
            lists = self.extend(lists, &rolls)?;
        }
        let (mut mixture, mut key) = (Mixture::new(), Key::default());
        for (chance, arguments) in lists {
            key.spell(
                function,
                &self.tree.functions[function].parameters,
                &arguments,
            );
            let next = Some(self.state(&key)?);
            let step = self.calls.steps.intern(Step { gain: 0, next });
            mixture.add(&chance, &Dist::certain(step as i64), &mut self.budget)?;
        }
        Ok(mixture.finish().into())
    }
}

impl Step {
    fn plus(self, gain: i64) -> Result<Self> {
        let gain = in_range((self.gain + gain).into())?;
        Ok(Self { gain, ..self })
    }
}
