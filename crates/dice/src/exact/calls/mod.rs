//! Calls of functions.
//!
//! A *state* is a function with the values of its arguments. Its body is worked out once, and gives
//! [`steps`]: a result, or a gain and another state. A call is answered in three stages.
//!
//! 1. [`survey`] works out every state that last calls can lead to, and adds them to the [`Game`].
//! 2. If there are choices among them, the game finds the best option of each.
//! 3. Under those options the states are a Markov chain, which [`markov`](super::markov) solves.
//!
//! A call that is not last is an *operand*. It is answered on the spot, in the middle of its
//! caller's body, and so must not lead back to a state whose body waits for it.

mod refusals;
mod steps;
mod survey;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::game::{Game, Solved, Step};
use super::markov::{MarkovChain, Tail, Totals};
use super::states::{Key, StateTable};
use super::{Case, Engine, RcDist};
use crate::ast::value::Interner;
use crate::ast::{Cutoffs, FunctionId, NodeId, Options, Takes};
use crate::dist::{Cases, Dist, Weight};
use crate::error::Result;
use crate::lower::{Parameter, Simplified};
use crate::pool::Members;

/// From this many new states, an operand in floats gets one distribution, not one for each state.
/// Those would take hundreds of bytes a state, though they speed up later calls.
const MANY_STATES: usize = 20_000;

/// What a state works out. Body number f is that of function f. Each option of a choice is a
/// further body, whose parameters are just the names that it uses. So in Yahtzee, keeping `[4, 4]`
/// is one state, whichever of the 56 rolls with two fours it is kept from.
struct Body {
    node: NodeId,
    parameters: Vec<Parameter>,
    /// The function that it belongs to.
    function: FunctionId,
}

/// The distribution of a state's total.
struct Outcome<W> {
    odds: RcDist<W>,
    /// A bound on the chance that something on the way to it is cut short.
    risk: f64,
    /// Whether the total has no end, so that `odds` leave out its far tail.
    is_truncated: bool,
}

#[derive(Default)]
pub(super) struct Calls<W: Weight> {
    bodies: Vec<Body>,
    /// For each function that is a choice, the body of its first option.
    first_options: Vec<usize>,
    states: StateTable,
    pub(super) game: Game<W>,
    progress: survey::Progress,
    /// A bound on the chance of a cut within a state's own body, where that is above 0.
    risks: FxHashMap<usize, f64>,
    outcomes: FxHashMap<usize, Outcome<W>>,
    /// In a distribution, a step travels as its number here.
    steps: Interner<Step>,
    /// If a policy is wanted, the states that each state calls as operands. `None` is the root.
    pub(super) operands: Option<FxHashMap<Option<usize>, Vec<usize>>>,
    /// Buffers that are reused from state to state.
    key: Key,
    spare_cases: Vec<Case<W>>,
}

impl<W: Weight> Calls<W> {
    pub(super) fn new(program: &Simplified) -> Self {
        let tree = &program.tree;
        let functions = tree.functions.iter().enumerate();
        let mut bodies = Vec::from_iter(functions.clone().map(|(function, written)| Body {
            node: written.body,
            parameters: written.parameters.clone(),
            function,
        }));
        let mut first_options = Vec::new();
        for (function, written) in functions {
            first_options.push(bodies.len());
            let Some((_, options)) = tree.choice(function) else {
                continue;
            };
            let mut names = written.parameters.clone();
            if let Options::Each(each) = options {
                names.push(Parameter {
                    slot: each.slot,
                    is_pool: each.takes != Takes::Members,
                    is_tally: tree[each.pool].is_tally,
                });
            }
            bodies.extend(options.bodies().iter().map(|&node| {
                let used = names
                    .iter()
                    .filter(|name| program.free[node].contains(&name.slot));
                Body {
                    node,
                    parameters: used.copied().collect(),
                    function,
                }
            }));
        }
        Self {
            bodies,
            first_options,
            ..Self::default()
        }
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    /// The function that a state belongs to, and the values of its body's parameters.
    pub(super) fn arguments(&self, state: usize) -> (FunctionId, Vec<Members>) {
        let (body, mut reader) = self.states.read(state);
        let parameters = self.bodies[body].parameters.iter();
        let arguments = parameters.map(|parameter| reader.members(parameter.is_pool));
        (self.bodies[body].function, arguments.collect())
    }

    /// The steps of a distribution over their numbers.
    pub(super) fn spelled_steps(&self, odds: &Dist<W>) -> Cases<W, Step> {
        let cases = odds.cases();
        cases
            .map(|(chance, key)| (chance, self.steps[key as usize]))
            .collect()
    }

    fn risk(&self, state: usize) -> f64 {
        self.risks.get(&state).copied().unwrap_or(0.0)
    }

    /// The state's whole distribution, if an earlier call has found it.
    fn solved(&self, state: usize) -> Option<&Outcome<W>> {
        self.outcomes
            .get(&state)
            .filter(|known| !known.is_truncated)
    }
}

/// Who asks for a call's distribution, and so what becomes of one that has no end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asker {
    /// It is followed until less than the cutoff is left.
    Operand,
    /// It is listed, with a [`Tail`], unless the cutoffs say to follow it.
    Root,
}

/// The total from some first steps, with a bound on the chance of a cut on the way.
pub(super) struct Followed<W> {
    pub(super) odds: Dist<W>,
    pub(super) tail: Option<Tail>,
    pub(super) risk: f64,
    is_truncated: bool,
}

impl<W: Weight> Engine<'_, W> {
    /// The result of a call that is an operand.
    pub(super) fn call(
        &mut self,
        node: NodeId,
        function: FunctionId,
        arguments: &[NodeId],
    ) -> Result<RcDist<W>> {
        let first = self.jump(function, arguments)?;
        let first = self.calls.spelled_steps(&first);
        let states = || first.iter().filter_map(|(_, step)| step.next);
        if let Some(operands) = &mut self.calls.operands {
            let caller = self.calls.progress.running();
            operands.entry(caller).or_default().extend(states());
        }
        let only = states().next().filter(|_| first.len() == 1);
        if let Some(Outcome { odds, risk, .. }) =
            only.and_then(|only| self.calls.outcomes.get(&only))
        {
            self.risks.note_call(node, *risk);
            return Ok(odds.clone());
        }
        let followed = self.follow(&first, Asker::Operand)?;
        self.risks.note_call(node, followed.risk);
        let odds = Rc::new(followed.odds);
        if let Some(only) = only {
            let outcome = Outcome {
                odds: odds.clone(),
                risk: followed.risk,
                is_truncated: followed.is_truncated,
            };
            self.calls.outcomes.insert(only, outcome);
        }
        Ok(odds)
    }

    /// The total of these first steps and of all that follow them, under best play.
    pub(super) fn follow(&mut self, first: &Cases<W, Step>, asker: Asker) -> Result<Followed<W>> {
        let new_states = self.survey(first.iter().filter_map(|(_, step)| step.next))?;
        if !W::IS_EXACT && (asker == Asker::Root || new_states >= MANY_STATES) {
            let Calls { game, risks, .. } = &mut self.calls;
            let risk = |state| risks.get(&state).copied().unwrap_or(0.0);
            let flowed = game.flow(first, &risk, &mut self.budget);
            if let Some((odds, risk)) = flowed.map_err(|fault| self.refusal(fault))? {
                return Ok(Followed {
                    odds,
                    tail: None,
                    risk,
                    is_truncated: false,
                });
            }
        }
        let (chain, states) = self
            .chain(first)
            .map_err(|error| self.blame_states(error))?;
        self.solve(chain, &states, asker)
            .map_err(|fault| self.refusal(fault.renamed(|place| states[place - 1])))
    }

    /// The Markov chain whose state 0 has these steps, and the call that each later state is.
    fn chain(&mut self, first: &Cases<W, Step>) -> Result<(MarkovChain<W>, Vec<usize>)> {
        let mut chain = MarkovChain {
            rows: Vec::new(),
            steps: Interner::default(),
        };
        let (mut states, mut places) = (Vec::new(), FxHashMap::default());
        while chain.rows.len() <= states.len() {
            let state = chain.rows.len().checked_sub(1).map(|place| states[place]);
            let steps: Cases<W, Step> = match state.map(|state| (state, self.calls.solved(state))) {
                None => first.clone(),
                Some((_, Some(known))) => {
                    let ending = |(chance, gain)| (chance, Step { gain, next: None });
                    known.odds.cases().map(ending).collect()
                }
                Some((state, None)) => {
                    let played = self.calls.game.played(state);
                    played
                        .map(|(chance, step)| (chance.clone(), step))
                        .collect()
                }
            };
            // The chances of one state's steps all have the same total.
            let total = steps[0].0.total.clone();
            self.budget
                .table(10.0 + 2.0 * steps.len() as f64, total.log2())?;
            let ways = steps.into_iter().map(|(chance, step)| {
                let next = step.next.map(|state| {
                    *places.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len()
                    })
                });
                (
                    chain.steps.intern(Step { next, ..step }) as i64,
                    chance.ways,
                )
            });
            let row = Dist::tallied(ways, total);
            chain.rows.push(row);
            self.check_memory(chain.bytes())?;
        }
        Ok((chain, states))
    }

    /// Solves the chain, and remembers the result of each state in it if those have an end.
    fn solve(
        &mut self,
        mut chain: MarkovChain<W>,
        states: &[usize],
        asker: Asker,
    ) -> Solved<Followed<W>> {
        let own_risk = |state: usize| match self.calls.solved(state) {
            Some(known) => known.risk,
            None => self.calls.risk(state),
        };
        let own_risks = Vec::from_iter(
            [0.0]
                .into_iter()
                .chain(states.iter().copied().map(own_risk)),
        );
        let in_floats = own_risks
            .iter()
            .any(|&risk| risk > 0.0)
            .then(|| chain.in_floats());
        let totals = chain.solve(&mut self.budget)?;
        let risks = match in_floats {
            Some(chain) => chain.expect(&|place, _| own_risks[place], &mut self.budget)?,
            None => Vec::new(),
        };
        let risk = |place: usize| risks.get(place).map_or(0.0, |risk| risk.ratio().min(1.0));
        // Only explosions ever settle for a coarser cut.
        let (cut, up_to) = (self.cutoffs.cut.min(Cutoffs::CUT), self.cutoffs.up_to);
        let is_listed = asker == Asker::Root && !self.cutoffs.follows_endless;
        let is_truncated = matches!(totals, Totals::Endless { .. });
        let (odds, tail, lost) = match totals {
            Totals::Finite(mut totals) => {
                for (place, odds) in (1..).zip(totals.drain(1..)) {
                    let outcome = Outcome {
                        odds: Rc::new(odds),
                        risk: risk(place),
                        is_truncated,
                    };
                    self.calls.outcomes.insert(states[place - 1], outcome);
                }
                (totals.swap_remove(0), None, 0.0)
            }
            Totals::Endless { has_lowest } if is_listed => {
                if !has_lowest {
                    self.note_truncated_call();
                }
                let (odds, tail, lost) = chain.list(has_lowest, up_to, cut, &mut self.budget)?;
                (odds, Some(tail), lost)
            }
            Totals::Endless { has_lowest } => {
                self.note_truncated_call();
                let (odds, lost) = chain.truncated(has_lowest, cut, &mut self.budget)?;
                (odds, None, lost)
            }
        };
        Ok(Followed {
            odds,
            tail,
            risk: risk(0) + lost,
            is_truncated,
        })
    }
}
