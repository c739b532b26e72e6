//! The tree, worked through once with real throws.

mod calls;
mod throws;

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use heptad_common::random::Stream;
use heptad_common::text::grouped;

use super::measures::{measure, sort};
use super::record::{Member, Record, Roll};
use crate::ast::die::Die;
use crate::ast::faces::Run;
use crate::ast::measure::{Measure, Score, kept_ranks};
use crate::ast::operator::{at_least, in_range};
use crate::ast::value::Tallies;
use crate::ast::{FunctionId, NodeId};
use crate::dist::budget::MAX_ROLL_STEPS;
use crate::error::{Error, ErrorKind, Result};
use crate::lower::{Kind, Number, Pool, Step, Tally, Tree};

/// An expression with its fixed dice and measures worked out beforehand.
#[derive(Debug)]
pub(crate) struct Prepared<'a> {
    pub(crate) tree: Cow<'a, Tree>,
    /// The text that its spans point into.
    text: &'a str,
    /// Each roller numbers tallies for itself. Results are numbered here, so that they agree.
    results: Mutex<Tallies>,
    depth: u32,
    dice: Vec<Option<Die>>,
    measures: Vec<Option<Measure>>,
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(owned: Cow<'a, Tree>, text: &'a str, depth: u32) -> Self {
        let tree = &*owned;
        let die = |node: NodeId| match &tree[node].kind {
            Kind::Pool(Pool::Dice(dice)) => Die::fixed(tree, dice, depth)?.ok(),
            _ => None,
        };
        let measure = |node: NodeId| match &tree[node].kind {
            Kind::Number(Number::Measure(measure, _)) if !tree.can_fail(node) => {
                measure.convert(|bound| tree.constant(bound).ok_or(())).ok()
            }
            _ => None,
        };
        Self {
            text,
            results: Mutex::new(tree.tallies.clone()),
            depth,
            dice: (0..tree.nodes.len()).map(die).collect(),
            measures: (0..tree.nodes.len()).map(measure).collect(),
            tree: owned,
        }
    }

    /// The table for what [`Roller::roll`] gives, if the result is a tally.
    pub(crate) fn results(&self) -> MutexGuard<'_, Tallies> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Roller<'a, 'b> {
    prepared: &'b Prepared<'a>,
    tree: &'b Tree,
    stream: &'b mut Stream,
    /// The pools being worked on, one after another.
    stack: Vec<Member>,
    /// The value of each slot, for each call that is under way.
    named: Vec<Vec<Member>>,
    /// Where the slots of the innermost call start.
    frame: usize,
    /// The function that the body just worked through hands over to.
    last_call: Option<FunctionId>,
    /// The nodes being worked on.
    depth: usize,
    tallies: Cow<'b, Tallies>,
    record: Option<Record<'a>>,
    /// What the last roll took.
    pub(crate) steps: u64,
    /// Whether the depth cut one of its chains short.
    pub(crate) is_cut_short: bool,
    is_discarded: bool,
}

impl<'a, 'b> Roller<'a, 'b> {
    pub(crate) fn new(prepared: &'b Prepared<'a>, stream: &'b mut Stream) -> Self {
        let tree = &*prepared.tree;
        Self {
            prepared,
            tree,
            stream,
            stack: Vec::new(),
            named: vec![Vec::new(); tree.names.len()],
            frame: 0,
            last_call: None,
            depth: 0,
            tallies: Cow::Borrowed(&tree.tallies),
            record: None,
            steps: 0,
            is_cut_short: false,
            is_discarded: false,
        }
    }

    /// One roll, with each of its throws.
    pub(crate) fn record(mut self) -> Result<Roll<'a>> {
        self.record = Some(Record::default());
        let value = self.roll_until_given()?;
        let symbols = self.tree.is_tally.then(|| self.tallies.spelled(value));
        Ok(Roll {
            value: if symbols.is_some() { 0 } else { value },
            symbols,
            cut_short: self.is_cut_short,
            dice: self.record.map(Record::finish).unwrap_or_default(),
        })
    }

    /// One result. A tally is its number in [`Prepared::results`].
    pub(crate) fn roll(&mut self) -> Result<i64> {
        let value = self.roll_until_given()?;
        if !self.tree.is_tally {
            return Ok(value);
        }
        Ok(self
            .prepared
            .results()
            .number(self.tallies.counts(value).to_vec()))
    }

    fn roll_until_given(&mut self) -> Result<i64> {
        self.steps = 0;
        loop {
            self.is_cut_short = false;
            let is_retry = std::mem::take(&mut self.is_discarded);
            match self.run(self.tree.root) {
                Ok(_) if self.is_discarded => {
                    self.record = self.record.as_ref().map(|_| Record::default())
                }
                Err(_) if is_retry && self.steps > MAX_ROLL_STEPS => return Err(self.too_rare()),
                result => return result,
            }
        }
    }

    fn too_rare(&self) -> Error {
        let message = format!(
            "the condition did not hold once in {} steps, the limit for a roll",
            grouped(MAX_ROLL_STEPS)
        );
        let condition = self.tree.given().unwrap_or(self.tree.root);
        let error = Error::new(ErrorKind::TooLarge, message).at(&self.tree[condition].span);
        error.example(
            "let r = 2d6; r given r >= 7",
            "a condition that is likelier",
        )
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= MAX_ROLL_STEPS {
            return Ok(());
        }
        let message = format!(
            "one roll takes more than {} throws and steps, the limit",
            grouped(MAX_ROLL_STEPS)
        );
        Err(Error::new(ErrorKind::TooLarge, message).example("1000d100", "fewer dice"))
    }

    fn number(&mut self, node: NodeId) -> Result<i64> {
        let tree = self.tree;
        if let Some(value) = tree.constant(node) {
            self.steps += 1;
            return Ok(value);
        }
        self.depth += 1;
        let value = self.compute(node);
        self.depth -= 1;
        value.map_err(|error| error.at(&tree[node].span))
    }

    fn compute(&mut self, node: NodeId) -> Result<i64> {
        let tree = self.tree;
        self.spend(1)?;
        match &tree[node].kind {
            Kind::Number(Number::Unary(operator, operand)) => {
                Ok(operator.apply(self.number(*operand)?))
            }
            Kind::Number(Number::Chain(first, rest)) => {
                let first = self.number(*first)?;
                rest.iter().try_fold(first, |left, &(operator, next)| {
                    match operator.settled_by(left) {
                        Some(settled) => Ok(settled),
                        None => operator.apply(left, self.number(next)?, &tree[next].span),
                    }
                })
            }
            Kind::If {
                condition,
                then,
                otherwise,
            } => {
                let branch = if self.number(*condition)? != 0 {
                    then
                } else {
                    otherwise
                };
                self.number(*branch)
            }
            Kind::Number(Number::Given { condition, body }) => {
                self.is_discarded = self.number(*condition)? == 0;
                if self.is_discarded {
                    Ok(0)
                } else {
                    self.number(*body)
                }
            }
            Kind::Let { slot, value, body } => {
                let start = self.pool(*value)?;
                self.name(self.frame + slot, start);
                self.number(*body)
            }
            Kind::Number(Number::Measure(unsettled, pools)) => {
                let settled = match &self.prepared.measures[node] {
                    Some(fixed) => Cow::Borrowed(fixed),
                    None => Cow::Owned(unsettled.settle(tree, |bound| self.number(bound))?),
                };
                self.measure(&settled, pools)
            }
            Kind::Number(Number::Call(function, arguments)) => self.call(*function, arguments),
            Kind::Step(Step::Jump(function, arguments)) => self.jump(*function, arguments),
            Kind::Step(Step::Return(result)) => self.number(*result),
            Kind::Step(Step::Gain { gain, step }) => {
                in_range((self.number(*gain)? + self.number(*step)?).into())
            }
            Kind::Number(Number::Field(tally, symbol)) => self
                .number(*tally)
                .map(|tally| self.tallies.count(tally, *symbol)),
            Kind::Tally(Tally::Scale { tally, factor }) => {
                let term = (self.number(*tally)?, self.number(*factor)?);
                self.sum_of_tallies(&[term])
            }
            Kind::Tally(Tally::Sum(pools)) => {
                let start = self.stack.len();
                pools
                    .iter()
                    .try_for_each(|&pool| self.pool(pool).map(drop))?;
                self.count_from(start);
                let terms: Vec<_> = self
                    .stack
                    .drain(start..)
                    .map(|member| (member.value, 1))
                    .collect();
                self.sum_of_tallies(&terms)
            }
            Kind::Number(Number::Lookup(operand, table)) => {
                let value = self.number(*operand)?;
                tree.look_up(table, *operand, value, &self.tallies)
            }
            Kind::Step(Step::ReturnPool(pool)) => self.pool(*pool).map(|_| 0),
            Kind::Step(Step::Choice(..)) => Err(Error::invalid("a choice cannot be rolled")),
            Kind::Number(Number::Constant(_) | Number::Swept(_)) | Kind::Pool(_) => {
                unreachable!("a pool is summed wherever a number is wanted")
            }
        }
    }

    fn sum_of_tallies(&mut self, terms: &[(i64, i64)]) -> Result<i64> {
        let counts = terms
            .iter()
            .map(|(tally, _)| self.tallies.counts(*tally).len() as u64);
        // A new tally is kept, so its price also bounds the memory.
        self.spend(4 + counts.sum::<u64>())?;
        self.tallies.to_mut().sum(terms)
    }

    /// Moves the top pool from the stack into a slot.
    fn name(&mut self, slot: usize, start: usize) {
        let members = self.stack.drain(start..).map(|member| Member {
            is_named: true,
            ..member
        });
        self.named[slot].clear();
        self.named[slot].extend(members);
    }

    /// Records that the members from `start` on count.
    fn count_from(&mut self, start: usize) {
        if let Some(record) = &mut self.record {
            self.stack[start..]
                .iter()
                .for_each(|member| record.count_member(member));
        }
    }

    fn measure(&mut self, settled: &Measure, pools: &[NodeId]) -> Result<i64> {
        let start = self.pool(pools[0])?;
        let middle = self.stack.len();
        if let Some(&opposed) = pools.get(1) {
            self.pool(opposed)?;
        }
        if let Measure::Total(Score::Rules(rules)) = settled {
            self.spend(((middle - start) * rules.len() / 8) as u64)?;
        }
        self.count_from(start);
        let (pool, opposed) = self.stack[start..].split_at_mut(middle - start);
        let value = measure(settled, pool, opposed);
        self.stack.truncate(start);
        value
    }

    fn count(&mut self, node: NodeId, what: &str) -> Result<u64> {
        at_least(0, self.number(node)?, what, &self.tree[node].span)
    }

    /// Puts a pool on the stack, and returns where it starts.
    fn pool(&mut self, node: NodeId) -> Result<usize> {
        let (tree, start) = (self.tree, self.stack.len());
        self.depth += 1;
        match &tree[node].kind {
            Kind::Pool(Pool::Name(slot)) => {
                self.spend(self.named[self.frame + slot].len() as u64)?;
                self.stack.extend_from_slice(&self.named[self.frame + slot]);
            }
            Kind::Pool(Pool::Dice(dice)) => self
                .dice(node, dice)
                .map_err(|error| error.at(&tree[node].span))?,
            Kind::Pool(Pool::Repeat { count, body }) => {
                let count = self.count(*count, "the number of rolls")?;
                self.spend(count)?;
                (0..count).try_for_each(|_| self.pool(*body).map(drop))?;
            }
            Kind::Pool(Pool::Union(parts)) => parts
                .iter()
                .try_for_each(|part| self.pool(*part).map(drop))?,
            Kind::Pool(Pool::Select(pool, selectors)) => {
                let settle = |&(selector, count)| {
                    Ok((selector, self.count(count, "the number to keep or drop")?))
                };
                let selectors: Vec<_> = selectors.iter().map(settle).collect::<Result<_>>()?;
                self.pool(*pool)?;
                self.sort_from(start)?;
                let ranks = kept_ranks((self.stack.len() - start) as u64, &selectors);
                self.retain(start, |rank, _| ranks.contains(&(rank as u64)));
            }
            Kind::Pool(Pool::Cancel(kept, removed)) => {
                self.pool(*kept)?;
                self.sort_from(start)?;
                let middle = self.pool(*removed)?;
                self.sort_from(middle)?;
                let mut matches = self.stack.split_off(middle).into_iter().peekable();
                self.retain(start, |_, value| {
                    while matches.next_if(|other| other.value > value).is_some() {}
                    matches.next_if(|other| other.value == value).is_none()
                });
            }
            Kind::Pool(Pool::Deck(cards)) => self.fixed(cards.runs())?,
            Kind::Pool(Pool::Range(lowest, highest)) => {
                let (lowest, highest) = (self.number(*lowest)?, self.number(*highest)?);
                self.fixed(std::iter::once(Run {
                    lowest,
                    highest,
                    weight: 1,
                }))?;
            }
            Kind::Pool(Pool::Draw { count, pool }) => self.draw(node, *count, *pool)?,
            Kind::Pool(Pool::Each(each)) if each.takes != crate::ast::Takes::Members => {
                return Err(Error::invalid("subsets cannot be rolled"));
            }
            Kind::Pool(Pool::Each(each)) => {
                self.each(each.slot, each.pool, each.filter, each.body)?
            }
            Kind::Pool(Pool::Call(function, arguments)) => drop(self.call(*function, arguments)?),
            Kind::If {
                condition,
                then,
                otherwise,
            } if tree[node].is_pool => {
                let holds = self.number(*condition)? != 0;
                self.pool(*if holds { then } else { otherwise })?;
            }
            Kind::Let { slot, value, body } if tree[node].is_pool => {
                self.pool(*value)?;
                self.name(self.frame + slot, start);
                self.pool(*body)?;
            }
            _ => {
                let first = self.throws();
                let value = self.number(node)?;
                self.push(value, first);
            }
        }
        self.depth -= 1;
        Ok(start)
    }

    fn sort_from(&mut self, start: usize) -> Result<()> {
        self.spend((self.stack.len() - start) as u64)?;
        sort(&mut self.stack[start..]);
        Ok(())
    }

    /// Drops the members of the top pool for whose place and value `keeps` is false.
    fn retain(&mut self, start: usize, mut keeps: impl FnMut(usize, i64) -> bool) {
        let mut end = start;
        for place in start..self.stack.len() {
            if keeps(place - start, self.stack[place].value) {
                self.stack.swap(end, place);
                end += 1;
            } else if let Some(record) = &mut self.record {
                record.drop_member(&self.stack[place]);
            }
        }
        self.stack.truncate(end);
    }

    fn throws(&self) -> u32 {
        self.record
            .as_ref()
            .map_or(0, |record| record.dice.len() as u32)
    }

    /// Adds a member that the throws since number `first` made.
    #[inline]
    fn push(&mut self, value: i64, first: u32) {
        self.stack.push(Member {
            value,
            throws: first..self.throws(),
            is_named: false,
        });
    }
}
