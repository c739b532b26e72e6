//! Calls of functions.
//!
//! A *state* is a function with the values of its arguments. Its body is worked out once, and gives
//! a distribution of steps: a result, or a gain and another state. The states that last calls lead
//! to make a Markov chain, which [`markov`](super::markov) solves. Any other call is an operand,
//! whose own chain is solved on the spot, and must not lead back to a state that waits for it.

use std::rc::Rc;

use heptad_common::text::grouped;
use rustc_hash::FxHashMap;

use super::markov::{Fault, MarkovChain, Step, Tail, Totals};
use super::{Binding, Case, Engine, RcDist};
use crate::ast::operator::in_range;
use crate::ast::value::Interner;
use crate::ast::{FunctionId, NodeId};
use crate::dist::{Chance, Dist, Mixture, Weight};
use crate::error::{Error, ErrorKind, Result};
use crate::pool::{Members, Plan};

/// A longer chain of calls is taken to have no end.
const MAX_CALL_DEPTH: usize = 100_000;
/// Past this many nodes on the machine's stack, a call starts afresh from the bottom of it.
const MAX_STACKED_NODES: usize = 100;
/// With this many states, it is they that use up the budget.
const MANY_STATES: usize = 20_000;
const COUNTER_EXAMPLE: &str = "def tries() = if d6 == 6 then 1 else 1 + tries(); tries()";

/// A function and its arguments. A number is a pool of one.
type State = (FunctionId, Vec<Members>);

#[derive(Default)]
struct Progress<W> {
    is_pending: bool,
    steps: Option<RcDist<W>>,
    result: Option<RcDist<W>>,
    /// A bound on the chance that an explosion is cut short: in the body, or once there is a
    /// result, on the whole way to it.
    risk: f64,
}

#[derive(Default)]
pub(super) struct States<W> {
    states: Interner<State>,
    progress: Vec<Progress<W>>,
    steps: Interner<Step>,
    /// The states whose bodies are being worked out, each waiting for the next.
    pending: Vec<usize>,
    /// Whether the error on its way up only unwinds the stack, for the last of those to start afresh.
    is_unwinding: bool,
    spare_cases: Vec<Case<W>>,
}

/// The chain from some first steps, which are its state 0.
struct Reached<W> {
    chain: MarkovChain<W>,
    /// The state of the calls that each later state of the chain is.
    states: Vec<usize>,
}

impl<W: Weight> Engine<'_, W> {
    /// The same distribution, of the steps that `step` makes of its values.
    pub(super) fn as_steps(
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

    pub(super) fn gain(&mut self, gain: NodeId, step: NodeId) -> Result<RcDist<W>> {
        let (gains, steps) = (self.number(gain)?, self.number(step)?);
        self.mix(gains.cases(), |engine, gain| {
            engine.as_steps(&steps, &|steps, key| {
                let step = steps[key as usize];
                Ok(Step {
                    gain: in_range((step.gain + gain).into())?,
                    ..step
                })
            })
        })
    }

    /// The step to each state that a call can be of.
    pub(super) fn jump(&mut self, function: FunctionId, arguments: &[NodeId]) -> Result<RcDist<W>> {
        let mut lists = vec![(Chance::certain(), Vec::new())];
        for &argument in arguments {
            let rolls = self.rolls(argument)?;
            lists = self.extend(lists, &rolls)?;
        }
        let mut mixture = Mixture::new();
        for (chance, arguments) in lists {
            let size: usize = arguments.iter().map(|members| 2 + members.len()).sum();
            let calls = &mut self.calls;
            let state = calls.states.intern((function, arguments));
            if state == calls.progress.len() {
                self.budget.table((8 + size) as f64, 0.0)?;
                calls.progress.push(Progress::default());
            }
            let step = calls.steps.intern(Step {
                gain: 0,
                next: Some(state),
            });
            mixture.add(&chance, &Dist::certain(step as i64), &mut self.budget)?;
        }
        Ok(mixture.finish().into())
    }

    /// The result of a call that is an operand.
    pub(super) fn call(
        &mut self,
        node: NodeId,
        function: FunctionId,
        arguments: &[NodeId],
    ) -> Result<RcDist<W>> {
        let first = self.jump(function, arguments)?;
        if let [(only, _)] = first.ways[..]
            && let Some(state) = self.calls.steps[only as usize].next
            && let Progress {
                result: Some(result),
                risk,
                ..
            } = &self.calls.progress[state]
        {
            self.risks.note_call(node, *risk);
            return Ok(result.clone());
        }
        let (mut reached, totals, risk) = self.solve(&first)?;
        self.risks.note_call(node, risk);
        match totals {
            Totals::Finite(mut totals) => Ok(totals.swap_remove(0).into()),
            Totals::Endless(state) => {
                let state = self.spelled(reached.states.swap_remove(state - 1));
                let message = format!(
                    "this call must be the whole result, since {state} can add to it without end"
                );
                let example = "def ace(n) = let r = d6; if r == 6 and n > 0 then 6 + ace(n-1) else r; ace(9) >= 10";
                Err(Error::new(ErrorKind::Unsolvable, message)
                    .example(example, "to give it an end, count down"))
            }
        }
    }

    /// The whole result, from its first steps, and a bound on the chance of a cut in its calls.
    pub(super) fn follow(&mut self, first: &Dist<W>) -> Result<(Dist<W>, Option<Tail>, f64)> {
        let (reached, totals, risk) = self.solve(first)?;
        match totals {
            Totals::Finite(mut totals) => Ok((totals.swap_remove(0), None, risk)),
            Totals::Endless(_) => match reached.chain.list(self.cutoffs.up_to, &mut self.budget) {
                Ok((listed, tail)) => Ok((listed, Some(tail), risk)),
                Err(fault) => Err(self.refusal(fault, &reached.states)),
            },
        }
    }

    /// Solves the chain from these steps, and remembers the result of each state in it.
    fn solve(&mut self, first: &Dist<W>) -> Result<(Reached<W>, Totals<W>, f64)> {
        let Reached { mut chain, states } = self
            .explore(first)
            .map_err(|error| self.blame_states(error))?;
        let risk = |state: usize| {
            state
                .checked_sub(1)
                .map_or(0.0, |place| self.calls.progress[states[place]].risk)
        };
        let in_floats = (0..chain.rows.len())
            .any(|state| risk(state) > 0.0)
            .then(|| chain.in_floats());
        let solved = chain.solve(&mut self.budget).and_then(|totals| {
            let risks =
                in_floats.map(|chain| chain.expect(&|state, _| risk(state), &mut self.budget));
            Ok((totals, risks.transpose()?.unwrap_or_default()))
        });
        let (mut totals, risks) = solved.map_err(|fault| self.refusal(fault, &states))?;
        let risk = |state: usize| risks.get(state).map_or(0.0, |risk| risk.ratio().min(1.0));
        if let Totals::Finite(totals) = &mut totals {
            for (place, total) in totals.drain(1..).enumerate() {
                let progress = &mut self.calls.progress[states[place]];
                (progress.result, progress.risk) = (Some(Rc::new(total)), risk(place + 1));
            }
        }
        Ok((Reached { chain, states }, totals, risk(0)))
    }

    /// Goes depth first, so that a counter with no end soon shows itself.
    fn explore(&mut self, first: &Dist<W>) -> Result<Reached<W>> {
        let mut chain = MarkovChain {
            rows: vec![Dist::empty()],
            steps: Interner::default(),
        };
        let (mut states, mut places, mut unexplored) =
            (Vec::new(), FxHashMap::default(), vec![(0_usize, 0)]);
        while let Some((place, depth)) = unexplored.pop() {
            // A state that is solved already ends at once, in its result.
            let (odds, is_solved) = match place.checked_sub(1).map(|place| states[place]) {
                None => (Rc::new(first.clone()), false),
                Some(state) if depth > MAX_CALL_DEPTH => return Err(self.runaway(state)),
                Some(state) => self.expanded(state)?,
            };
            self.budget.table(10.0 + 2.0 * odds.size(), odds.bits())?;
            let ways = odds.ways.iter().map(|(key, ways)| {
                let step = if is_solved {
                    Step {
                        gain: *key,
                        next: None,
                    }
                } else {
                    self.calls.steps[*key as usize]
                };
                let next = step.next.map(|state| {
                    *places.entry(state).or_insert_with(|| {
                        states.push(state);
                        unexplored.push((states.len(), depth + 1));
                        states.len()
                    })
                });
                (
                    chain.steps.intern(Step { next, ..step }) as i64,
                    ways.clone(),
                )
            });
            chain.rows[place] = Dist::tallied(ways, odds.total.clone());
            chain.rows.resize_with(states.len() + 1, Dist::empty);
        }
        Ok(Reached { chain, states })
    }

    /// The state's result and true, or else its steps and false.
    fn expanded(&mut self, state: usize) -> Result<(RcDist<W>, bool)> {
        loop {
            match &self.calls.progress[state] {
                Progress {
                    result: Some(result),
                    ..
                } => return Ok((result.clone(), true)),
                Progress {
                    steps: Some(steps), ..
                } => return Ok((steps.clone(), false)),
                Progress {
                    is_pending: true, ..
                } => return Err(self.not_last(state)),
                _ => self.expand(state)?,
            }
        }
    }

    fn expand(&mut self, state: usize) -> Result<()> {
        let earlier = self.calls.pending.len();
        if earlier > MAX_CALL_DEPTH {
            return Err(self.runaway(state));
        }
        self.calls.pending.push(state);
        self.calls.progress[state].is_pending = true;
        if earlier > 0 && self.recursion > MAX_STACKED_NODES {
            // No user sees this error: the outermost `expand` catches it, on a short stack.
            self.calls.is_unwinding = true;
            return Err(Error::new(ErrorKind::Stopped, ""));
        }
        while self.calls.pending.len() > earlier {
            match self.run_last_pending() {
                Ok(()) => {}
                Err(_) if self.calls.is_unwinding && earlier == 0 => {
                    self.calls.is_unwinding = false
                }
                Err(error) if self.calls.is_unwinding => return Err(error),
                Err(error) => {
                    for state in self.calls.pending.drain(earlier..) {
                        self.calls.progress[state].is_pending = false;
                    }
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn run_last_pending(&mut self) -> Result<()> {
        let state = self.calls.pending[self.calls.pending.len() - 1];
        let mut case = match self.calls.spare_cases.pop() {
            Some(case) => case,
            None => self
                .budget
                .spend(10.0 * self.tree.nodes.len() as f64)
                .map(|()| Case::new(self.tree))?,
        };
        let (function, arguments) = &self.calls.states[state];
        let function = &self.tree.functions[*function];
        for (parameter, members) in function.parameters.iter().zip(arguments) {
            case.bindings[parameter.slot] = match parameter.is_pool {
                true => Binding::Pool(Plan::fixed(members)),
                false => Binding::Number(members[0].0),
            };
        }
        case.bound = arguments.len();
        let caller = std::mem::replace(&mut self.case, case);
        let steps = self.number(function.body);
        self.calls
            .spare_cases
            .push(std::mem::replace(&mut self.case, caller));
        let (steps, risk) = (Some(steps?), self.risks.bound(self.program, function.body));
        self.calls.progress[state] = Progress {
            steps,
            risk,
            ..Progress::default()
        };
        self.calls.pending.pop();
        Ok(())
    }

    /// The state as a call, such as `turn([1, 4, 4], 2)`.
    fn spelled(&self, state: usize) -> String {
        const MAX_SHOWN: usize = 12;
        let (function, arguments) = &self.calls.states[state];
        let function = &self.tree.functions[*function];
        let arguments = function
            .parameters
            .iter()
            .zip(arguments)
            .map(|(parameter, members)| {
                let values = members
                    .iter()
                    .flat_map(|&(value, copies)| (0..copies).map(move |_| value));
                let values =
                    values
                        .take(MAX_SHOWN + 1)
                        .enumerate()
                        .map(|(place, value)| match place {
                            MAX_SHOWN => "…".to_owned(),
                            _ if parameter.is_tally => heptad_common::text::quoted(
                                &self.tallies.spelled(value).to_string(),
                            ),
                            _ => value.to_string(),
                        });
                let values = values.collect::<Vec<_>>().join(", ");
                if parameter.is_pool {
                    format!("[{values}]")
                } else {
                    values
                }
            });
        format!(
            "{}({})",
            function.name,
            arguments.collect::<Vec<_>>().join(", ")
        )
    }

    fn at_body(&self, state: usize, error: Error) -> Error {
        error.at(&self.tree[self.tree.functions[self.calls.states[state].0].body].span)
    }

    fn refusal(&self, fault: Fault, states: &[usize]) -> Error {
        let (state, kind, trouble) = match fault {
            Fault::Other(error) => return error,
            Fault::NoWayOut(place) => (
                states[place - 1],
                ErrorKind::Invalid,
                "leads back to itself with no way out",
            ),
            Fault::Loses(place) => (
                states[place - 1],
                ErrorKind::Unsolvable,
                "adds a negative number and can lead back to itself; a cycle may only add 0 or more",
            ),
        };
        let error = Error::new(kind, format!("{} {trouble}", self.spelled(state)));
        self.at_body(state, error)
            .example(COUNTER_EXAMPLE, "a cycle that works")
    }

    fn not_last(&self, state: usize) -> Error {
        let message = format!(
            "{} leads back to itself through this call, so the call must come last, with at most a number added to it",
            self.spelled(state)
        );
        Error::new(ErrorKind::Unsolvable, message).example(COUNTER_EXAMPLE, "a cycle that works")
    }

    fn runaway(&self, state: usize) -> Error {
        let (depth, last) = (grouped(MAX_CALL_DEPTH), self.spelled(state));
        let message = format!(
            "the calls seem to have no end: {last} is more than {depth} calls deep, the limit"
        );
        self.with_counter_hint(state, Error::new(ErrorKind::Unsolvable, message))
    }

    fn blame_states(&self, error: Error) -> Error {
        let count = self.calls.states.len();
        if error.kind() != ErrorKind::OverBudget || count < MANY_STATES {
            return error;
        }
        let (states, last) = (grouped(count), self.spelled(count - 1));
        let message =
            format!("the calls use up the work that is allowed on {states} states, such as {last}");
        self.with_counter_hint(
            count - 1,
            Error::new(ErrorKind::OverBudget, message).for_any_weight(),
        )
    }

    fn with_counter_hint(&self, state: usize, error: Error) -> Error {
        self.at_body(state, error).example(
            COUNTER_EXAMPLE,
            "to count, write 1 + f(…) and pass no counter",
        )
    }
}
