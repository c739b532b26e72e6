//! Named pools that are used more than once.
//!
//! `let p = 20d10; [p]kh1 - [p]kl1` has ten million sorted rolls, but asks only two questions of
//! them. So a name stands for an unrolled plan, and one walk finds the joint answers to all the
//! questions that are ready. The engine then goes through those answers as cases. A question that
//! needs an earlier answer, as in `[p]cs=(highest)`, waits for a second walk, which keeps only the
//! rolls that agree with the first.
//!
//! The fallback is to list every sorted roll of the pool. It is used when no question is ready, and
//! when the rolls are so few that listing them beats several walks.
//!
//! A node is *open* while it depends on a named pool through a question that has no answer yet. A
//! question has several *forms* if its own numbers are rolled: `[p]kh(d3)` has three.

mod openness;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Binding, Engine, RcDist};
use crate::ast::{NodeId, Slot};
use crate::dist::{Cases, Chance, Mixture, Weight};
use crate::error::{Cause, Error, Result};
use crate::lower::{Kind, Number, Pool};
use crate::pool::{Plan, Query, RollTable, ask_together};

/// Each combination of the questions' forms takes a walk. Past this many, listing may be quicker.
const MANY_FORMS: f64 = 100.0;

/// A question with unnamed dice in it, such as `[p, d6]kh2`, multiplies the states of the walk. Past this many,
/// listing the named pool's rolls is cheaper.
const MAX_QUESTIONS_WITH_FRESH_DICE: usize = 2;

/// This many rolls are listed in some hundredths of a second.
const FEW_ROLLS: f64 = 5000.0;

/// Whether a node stands in a repeat or in a branch, within the node that is being settled.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    is_repeated: bool,
    is_in_branch: bool,
}

/// A node's question, and the answer that the current case gives it.
pub(super) struct Fact<W> {
    node: NodeId,
    question: Query<W>,
    answer: i64,
}

/// Lists of answers, with their chances.
type JointAnswers<W> = Cases<W, Vec<i64>>;

/// A question in each form that its rolled bounds and counts can give it.
struct Asked<W> {
    /// The node that asks, or the slot whose whole roll is wanted.
    asker: usize,
    forms: Cases<W, Query<W>>,
}

impl<W: Weight> Engine<'_, W> {
    /// The distribution of an open node, case by case.
    pub(super) fn settle(&mut self, node: NodeId) -> Result<RcDist<W>> {
        let mut ready = Vec::new();
        self.find_ready(node, Surroundings::default(), &mut ready)?;
        if self.is_better_listed(node, &ready)? {
            return self.list_rolls(node);
        }
        let (asked, facts) = self.entangled(ready)?;
        let askers = asked
            .iter()
            .map(|asked| asked.asker)
            .chain(facts.iter().map(|&fact| self.case.facts[fact].node));
        let with_fresh_dice = askers.filter(|&node| self.has_fresh_dice(node)).count();
        if asked.is_empty() || with_fresh_dice > MAX_QUESTIONS_WITH_FRESH_DICE {
            return self.list_rolls(node);
        }
        let mut lists = vec![(Chance::certain(), Vec::new())];
        for Asked { forms, .. } in &asked {
            lists = self.extend(lists, forms)?;
        }
        self.mix(lists, |engine, questions| {
            let (cases, _) = engine.ask(&questions, &facts)?;
            let new_facts = asked.iter().zip(questions).map(|(asked, question)| Fact {
                node: asked.asker,
                question,
                answer: 0,
            });
            engine.assume(new_facts.collect(), cases, node)
        })
    }

    /// Whether to list the rolls: they are few, and the `ready` questions have many forms or would
    /// leave the node open for a second round.
    fn is_better_listed(&mut self, node: NodeId, ready: &[Asked<W>]) -> Result<bool> {
        ready
            .iter()
            .for_each(|asked| self.case.answers[asked.asker] = Some(0));
        let needs_more_rounds = self.is_open(node);
        ready
            .iter()
            .for_each(|asked| self.case.answers[asked.asker] = None);
        let forms: f64 = ready.iter().map(|asked| asked.forms.len() as f64).product();
        if !(needs_more_rounds || forms > MANY_FORMS) || !self.has_few_dice(node) {
            return Ok(false);
        }
        let (mut names, mut rolls) = (Vec::new(), 1.0);
        self.find_open_names(node, &mut names);
        for plan in names.iter().map(|name| &name.forms[0].1.plans()[0]) {
            self.budget.table(plan.parts, 0.0)?;
            rolls *= plan.roll_count();
        }
        Ok(rolls <= FEW_ROLLS)
    }

    /// The node's distribution, mixed over the cases. Each case is a list of answers to `facts`.
    fn assume(
        &mut self,
        facts: Vec<Fact<W>>,
        cases: JointAnswers<W>,
        node: NodeId,
    ) -> Result<RcDist<W>> {
        let earlier = self.case.facts.len();
        self.case.facts.extend(facts);
        let odds = self.mix_answers(cases, |engine, answers| {
            for (fact, &answer) in engine.case.facts[earlier..].iter_mut().zip(answers) {
                fact.answer = answer;
                engine.case.answers[fact.node] = Some(answer);
            }
            engine.number(node)
        });
        for fact in self.case.facts.drain(earlier..) {
            self.case.answers[fact.node] = None;
        }
        odds
    }

    /// The node's distribution, mixed over every roll of its first open name and of those tied to it.
    fn list_rolls(&mut self, node: NodeId) -> Result<RcDist<W>> {
        let mut names = Vec::new();
        self.find_open_names(node, &mut names);
        let (asked, facts) = self.entangled(names)?;
        let questions: Vec<Query<W>> = asked.iter().map(|asked| asked.forms[0].1.clone()).collect();
        let (cases, rolls) = self.ask(&questions, &facts)?;
        let odds = self.mix_answers(cases, |engine, answers| {
            for (Asked { asker: slot, .. }, &roll) in asked.iter().zip(answers) {
                let plan = Plan::fixed(&rolls.members(roll));
                engine.budget.spend(300.0 * plan.parts)?;
                engine.case.bindings[*slot] = Binding::Pool(plan);
            }
            engine.number(node)
        });
        for (Asked { asker: slot, .. }, question) in asked.iter().zip(questions) {
            self.case.bindings[*slot] = Binding::Pool(question.plans()[0].clone());
        }
        odds
    }

    fn mix_answers(
        &mut self,
        cases: JointAnswers<W>,
        mut then: impl FnMut(&mut Self, &[i64]) -> Result<RcDist<W>>,
    ) -> Result<RcDist<W>> {
        let mut mixture = Mixture::new();
        for (chance, answers) in cases {
            let odds = then(self, &answers)?;
            mixture.add_conditional(&chance, &odds, &mut self.budget)?;
        }
        Ok(mixture.finish().into())
    }

    fn find_open_names(&self, node: NodeId, found: &mut Vec<Asked<W>>) {
        if let Kind::Pool(Pool::Name(slot)) = self.tree[node].kind
            && let Binding::Pool(plan) = &self.case.bindings[slot]
            && found.iter().all(|other| other.asker != slot)
        {
            found.push(Asked {
                asker: slot,
                forms: vec![(Chance::certain(), Query::Roll(plan.clone()))],
            });
        }
        self.open_children(node)
            .for_each(|child| self.find_open_names(child, found));
    }

    /// Adds the outermost questions within the node that can be asked now.
    fn find_ready(
        &mut self,
        node: NodeId,
        surroundings: Surroundings,
        found: &mut Vec<Asked<W>>,
    ) -> Result<()> {
        // In a repeat, a question's own dice are rolled afresh each time, so it has no one answer.
        // A call in a branch must wait until the branch is taken, or recursion would have no end.
        let must_wait = (surroundings.is_repeated && self.tree[node].has_dice)
            || ((surroundings.is_repeated || surroundings.is_in_branch)
                && self.program.has_call[node]);
        if !must_wait {
            match self.question(node) {
                Ok(Some(question)) => {
                    found.push(question);
                    return Ok(());
                }
                // A question with no value, as with a negative keep count, may stand in a branch that
                // is never taken. So it is skipped here, and fails later if it is reached.
                Err(error) if !matches!(error.cause(), Cause::Invalid | Cause::Overflow) => {
                    return Err(error);
                }
                _ => {}
            }
        }
        for child in self.open_children(node).collect::<Vec<_>>() {
            let kind = &self.tree[node].kind;
            let inner = Surroundings {
                is_repeated: surroundings.is_repeated || kind.repeats(child),
                is_in_branch: surroundings.is_in_branch || kind.is_branch(child),
            };
            self.find_ready(child, inner, found)?;
        }
        Ok(())
    }

    /// The node as a question, if it is a measure whose names are bound and whose pools can be planned.
    fn question(&mut self, node: NodeId) -> Result<Option<Asked<W>>> {
        let Kind::Number(Number::Measure(measure, pools)) = &self.tree[node].kind else {
            return Ok(None);
        };
        let is_bound = |&slot: &Slot| !matches!(self.case.bindings[slot], Binding::Unbound);
        if !self.program.free[node].iter().all(is_bound)
            || !self.open_children(node).all(|child| self.can_plan(child))
        {
            return Ok(None);
        }
        let (measures, plans) = (self.measures(measure)?, self.joint_plans(pools)?);
        self.budget.table(
            (4 * measures.len() * plans.len()) as f64,
            measures[0].0.bits() + plans[0].0.bits(),
        )?;
        let forms = measures.iter().flat_map(|(chance, measure)| {
            plans.iter().map(move |(other, plans)| {
                (
                    chance * other,
                    Query::Measure(measure.clone(), plans.clone()),
                )
            })
        });
        Ok(Some(Asked {
            asker: node,
            forms: forms.collect(),
        }))
    }

    /// The questions and the indices of the facts that share dice with the first question, directly
    /// or through each other. All the rest are independent of it, and need not be in its walk.
    fn entangled(&mut self, questions: Vec<Asked<W>>) -> Result<(Vec<Asked<W>>, Vec<usize>)> {
        if questions.is_empty() {
            return Ok((questions, Vec::new()));
        }
        // The forms of one question hold the same named pools, so the first stands for all.
        let all = questions
            .iter()
            .map(|asked| &asked.forms[0].1)
            .chain(self.case.facts.iter().map(|fact| &fact.question));
        let mut generators: Vec<Vec<_>> = Vec::new();
        for question in all {
            let mut found = Vec::new();
            for plan in question.plans() {
                self.budget.table(plan.parts, 0.0)?;
                plan.random_generators(&mut found);
            }
            generators.push(found.iter().map(Rc::as_ptr).collect());
        }
        let mut is_tied = vec![false; generators.len()];
        let mut reached = FxHashSet::default();
        let mut next = Some(0);
        while let Some(index) = next {
            self.budget.spend(
                generators
                    .iter()
                    .map(|found| 5.0 * found.len() as f64)
                    .sum(),
            )?;
            is_tied[index] = true;
            reached.extend(generators[index].iter().copied());
            next = (0..generators.len()).find(|&other| {
                !is_tied[other]
                    && generators[other]
                        .iter()
                        .any(|generator| reached.contains(generator))
            });
        }
        let facts = (0..self.case.facts.len())
            .filter(|fact| is_tied[questions.len() + fact])
            .collect();
        let asked = questions
            .into_iter()
            .zip(is_tied)
            .filter_map(|(question, is_tied)| is_tied.then_some(question));
        Ok((asked.collect(), facts))
    }

    /// The joint answers, among the rolls that agree with the facts.
    fn ask(&mut self, asked: &[Query<W>], facts: &[usize]) -> Result<(JointAnswers<W>, RollTable)> {
        let facts = || facts.iter().map(|&fact| &self.case.facts[fact]);
        let questions = asked.iter().chain(facts().map(|fact| &fact.question));
        let mut answers = ask_together(&questions.cloned().collect::<Vec<_>>(), &mut self.budget)?;
        answers.ways.retain(|(answers, _)| {
            answers[asked.len()..]
                .iter()
                .copied()
                .eq(facts().map(|fact| fact.answer))
        });
        let total = W::sum(answers.ways.iter().map(|(_, ways)| ways));
        if total.is_zero() {
            return Err(Error::new(
                Cause::TooLarge,
                "a case is too unlikely for floats",
            ));
        }
        self.budget.table(answers.ways.len() as f64, total.log2())?;
        let cases = answers.ways.into_iter();
        let cases = cases.map(|(answers, ways)| (Chance::new(&ways, &total), answers));
        let cases =
            cases.filter(|(chance, _)| !chance.ways.is_negligible(self.budget.negligible()));
        Ok((cases.collect(), answers.rolls))
    }
}
