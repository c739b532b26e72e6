//! The decisions that come up under best play, as plain data for people to read.

use std::collections::BTreeMap;
use std::fmt;

use heptad_common::Exact;
use heptad_common::text::grouped;
use num_bigint::BigUint;

use super::{Engine, Task};
use crate::ast::value::Symbols;
use crate::ast::{Aim, Options, Takes};
use crate::dist::Precision;
use crate::dist::{Real, Weight};
use crate::error::{Cause, Error, Result, Span};
use crate::lower::{Simplified, Tree};
use crate::pool::Members;

/// The most decisions, and the most options in all of them, that are listed.
const MAX_DECISIONS: usize = 200_000;
const MAX_OPTIONS: usize = 2_000_000;

/// One `best` or `worst` of the text.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub(crate) span: Span,
    pub(crate) is_best: bool,
    /// The names whose values the options depend on.
    pub(crate) names: Vec<String>,
    /// The name of its `for`, if it has one.
    pub(crate) variable: Option<String>,
    /// In the order of their known values.
    pub(crate) decisions: Vec<Decision>,
}

#[derive(Debug, Clone)]
pub(crate) struct Decision {
    /// The value of each name.
    pub(crate) known: Vec<Known>,
    /// The index of the option that best play takes.
    pub(crate) taken: usize,
    pub(crate) options: Vec<Considered>,
}

/// An option of a decision.
#[derive(Debug, Clone)]
pub(crate) struct Considered {
    /// Its text.
    pub(crate) span: Span,
    /// The value of the `for`'s name.
    pub(crate) value: Option<Known>,
    pub(crate) mean: Exact,
}

/// A value that the player sees.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Known {
    /// A number, or the total of a pool.
    Number(i64),
    /// The members, rising.
    Pool(Vec<Known>),
    /// A tally of symbols.
    Tally(Symbols),
}

impl fmt::Display for Known {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Tally(symbols) => symbols.fmt(formatter),
            Self::Pool(members) => {
                let members: Vec<_> = members.iter().map(Self::to_string).collect();
                formatter.pad(&format!("[{}]", members.join(", ")))
            }
        }
    }
}

/// Each choice that comes up, in the order of the text. The means are exact or in floats as the
/// task's precision says.
pub(crate) fn decisions(tree: &Tree, task: Task) -> Result<Vec<Choice>> {
    if !tree.has_choice() {
        return Ok(Vec::new());
    }
    let program = Simplified::new(tree);
    if task.precision != Precision::Approximate {
        let mut engine = Engine::<BigUint>::new(&program, &task, task.budget());
        match engine.choices() {
            Err(error) if task.turns_to_floats(&error, engine.risks.cuts) => {}
            choices => return choices,
        }
    }
    Engine::<f64>::new(&program, &task, task.budget()).choices()
}

impl<W: Weight> Engine<'_, W> {
    /// Decides every choice that the result can lead to, and returns the states of its first steps.
    pub(super) fn decide_all(&mut self) -> Result<Vec<usize>> {
        let odds = self.number(self.tree.root)?;
        if !self.tree.root_takes_steps {
            return Ok(Vec::new());
        }
        let steps = self.calls.spelled_steps(&odds);
        let states: Vec<_> = steps.iter().filter_map(|(_, step)| step.next).collect();
        self.survey(states.iter().copied())?;
        Ok(states)
    }

    /// The choice states that best play can reach, through last calls and through operands.
    fn reached_choices(&mut self) -> Result<Vec<usize>> {
        self.calls.operands = Some(Default::default());
        let mut stack = self.decide_all()?;
        let mut operands = self.calls.operands.take().unwrap_or_default();
        stack.extend(operands.remove(&None).unwrap_or_default());
        let (mut is_seen, mut choices) = (vec![false; self.calls.len()], Vec::new());
        while let Some(state) = stack.pop() {
            if !std::mem::replace(&mut is_seen[state], true) {
                let game = &self.calls.game;
                choices.extend(game.taken(state).map(|_| state));
                stack.extend(game.played(state).filter_map(|(_, step)| step.next));
                stack.extend(operands.remove(&Some(state)).unwrap_or_default());
            }
        }
        Ok(choices)
    }

    fn choices(&mut self) -> Result<Vec<Choice>> {
        let (tree, states) = (self.tree, self.reached_choices()?);
        let options = states
            .iter()
            .map(|&state| self.calls.game.step_count(state));
        if states.len() > MAX_DECISIONS || options.sum::<usize>() > MAX_OPTIONS {
            let message = format!(
                "the policy has {} decisions; the limit for a list is {}, with {} options in all",
                grouped(states.len()),
                grouped(MAX_DECISIONS),
                grouped(MAX_OPTIONS),
            );
            return Err(Error::new(Cause::TooLarge, message).for_any_weight());
        }
        // Lowering can make several functions of one choice, as when its function is written out twice.
        let mut choices = BTreeMap::new();
        for state in states {
            let (function, arguments) = self.calls.arguments(state);
            let (written, Some((aim, options))) =
                (&tree.functions[function], tree.choice(function))
            else {
                continue;
            };
            let names = written
                .parameters
                .iter()
                .map(|name| tree.names[name.slot].clone());
            let (span, names): (_, Vec<_>) = (tree[written.body].span.clone(), names.collect());
            let key = (span.start, span.end, names.clone());
            let (_, decisions) = choices.entry(key).or_insert_with(|| {
                let each = tree[written.body].kind.each();
                let choice = Choice {
                    span,
                    is_best: aim == Aim::Best,
                    names,
                    variable: each.map(|each| tree.names[each.slot].clone()),
                    decisions: Vec::new(),
                };
                (choice, BTreeMap::new())
            });
            let known = written.parameters.iter().zip(&arguments);
            let known =
                known.map(|(name, members)| self.seen(members, name.is_pool, name.is_tally));
            let known = known.collect::<Result<_>>()?;
            let decision = self.decision(state, options, known)?;
            decisions.insert(Vec::from_iter(arguments.iter().map(in_order)), decision);
        }
        let choices = choices.into_values().map(|(choice, decisions)| Choice {
            decisions: decisions.into_values().collect(),
            ..choice
        });
        Ok(choices.collect())
    }

    fn decision(&mut self, state: usize, options: &Options, known: Vec<Known>) -> Result<Decision> {
        let mut means = self
            .calls
            .game
            .option_means(state, &mut self.budget)?
            .into_iter();
        let (is_pool, is_tally) = match options {
            Options::Listed(_) => (false, false),
            Options::Each(each) => (each.takes != Takes::Members, self.tree[each.pool].is_tally),
        };
        let mut considered = Vec::new();
        self.in_state(state, |engine, _| {
            engine.visit_options(options, &mut |engine, _, node, value| {
                let mean = means.next().unwrap_or_default();
                engine.budget.memory(mean.bytes())?;
                considered.push(Considered {
                    span: engine.tree[node].span.clone(),
                    value: value
                        .map(|value| engine.seen(value, is_pool, is_tally))
                        .transpose()?,
                    mean: mean.to_exact(),
                });
                Ok(())
            })
        })?;
        Ok(Decision {
            known,
            taken: self.calls.game.taken(state).unwrap_or(0),
            options: considered,
        })
    }

    fn seen(&mut self, members: &Members, is_pool: bool, is_tally: bool) -> Result<Known> {
        let size: f64 = members.iter().map(|(_, copies)| *copies as f64).sum();
        self.budget.table(size, 0.0)?;
        let one = |value| match is_tally {
            true => Known::Tally(self.tallies.spelled(value)),
            false => Known::Number(value),
        };
        Ok(match is_pool {
            true => Known::Pool(in_order(members).into_iter().map(one).collect()),
            false => one(members[0].0),
        })
    }
}

/// Each member by itself, rising.
fn in_order(members: &Members) -> Vec<i64> {
    let copies = |&(value, copies): &(i64, u64)| std::iter::repeat_n(value, copies as usize);
    members.iter().flat_map(copies).collect()
}
