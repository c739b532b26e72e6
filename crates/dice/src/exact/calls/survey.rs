//! Works out the body of every state that a call can lead to, and decides the choices among them.
//!
//! An operand call starts a survey of its own in the middle of a body, so surveys nest. To keep the
//! machine's stack short, a body that is nested too deep is only noted as pending. An error then
//! unwinds the stack, and the outermost [`Engine::expand`] runs the pending bodies, the last first.
//! Each finds its operands answered when its turn comes again.

use super::refusals::MAX_CALL_DEPTH;
use crate::dist::Weight;
use crate::error::{Cause, Error, Result};
use crate::exact::states::Key;
use crate::exact::{Binding, Case, Engine};
use crate::pool::Plan;

/// Past this many nodes on the machine's stack, a body starts afresh from the bottom of it.
const MAX_STACKED_NODES: usize = 100;
/// The budget's units for numbering a new state and setting up its body, with their memory.
const STATE_COST: f64 = 600.0;
/// When something has been cut at 1e-12, means that differ by less than this share are a tie. So
/// `d6!` ties with a roll that averages 4.2, though its own mean is counted a hair lower.
const SLACK_AFTER_CUT: f64 = 1e-9;
/// The stamp of a state whose successors, near and far, all have their steps and their options.
const COMPLETE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Progress {
    /// For each state, the last survey that met it.
    stamps: Vec<u32>,
    surveys: u32,
    /// The states whose bodies are being worked out, each waiting for the next.
    pending: Vec<usize>,
    is_pending: Vec<bool>,
    /// Whether the error on its way up is only there to unwind the stack.
    is_unwinding: bool,
}

impl Progress {
    /// The state whose body is being worked out, if it is not the root.
    pub(super) fn running(&self) -> Option<usize> {
        self.pending.last().copied()
    }
}

impl<W: Weight> Engine<'_, W> {
    /// The number of the state with this key, which may be new.
    pub(in crate::exact) fn state(&mut self, key: &Key) -> Result<usize> {
        let calls = &mut self.calls;
        let state = calls.states.intern(key);
        if state == calls.progress.stamps.len() {
            calls.progress.stamps.push(0);
            calls.progress.is_pending.push(false);
            calls.game.add_state();
            self.budget.spend(STATE_COST)?;
            self.budget.memory(key.len() as f64)?;
            self.check_memory(0.0)?;
            self.check_size_for_fractions()?;
        }
        Ok(state)
    }

    /// Completes these states, and returns how many that were not complete they lead to.
    pub(in crate::exact) fn survey(&mut self, roots: impl Iterator<Item = usize>) -> Result<usize> {
        let met = self
            .expand_all(roots)
            .map_err(|error| self.blame_states(error))?;
        let game = &mut self.calls.game;
        let choices = met.iter().filter(|&&state| game.is_choice(state as usize));
        let choices: Vec<u32> = choices.copied().collect();
        let slack = if self.risks.cuts.is_by_default {
            SLACK_AFTER_CUT
        } else {
            0.0
        };
        game.decide(&choices, slack, &mut self.budget)
            .map_err(|fault| self.refusal(fault))?;
        for &state in &met {
            self.calls.progress.stamps[state as usize] = COMPLETE;
        }
        Ok(met.len())
    }

    /// Goes depth first, so that a counter with no end soon shows itself.
    fn expand_all(&mut self, roots: impl Iterator<Item = usize>) -> Result<Vec<u32>> {
        self.calls.progress.surveys += 1;
        let survey = self.calls.progress.surveys;
        let (mut met, mut stack) = (Vec::new(), Vec::new());
        let is_new = |stamps: &mut [u32], state: usize| {
            stamps[state] != COMPLETE && std::mem::replace(&mut stamps[state], survey) != survey
        };
        let stamps = &mut self.calls.progress.stamps;
        stack.extend(
            roots
                .filter(|&root| is_new(stamps, root))
                .map(|root| (root, 0)),
        );
        while let Some((state, depth)) = stack.pop() {
            if depth > MAX_CALL_DEPTH {
                return Err(self.runaway(state));
            }
            if self.calls.progress.is_pending[state] {
                return Err(self.not_last(state));
            }
            if !self.calls.game.has_steps(state) {
                self.expand(state)?;
            }
            met.push(state as u32);
            let depth = depth + usize::from(self.is_written(state));
            let successors = self.calls.game.successors(state);
            let stamps = &mut self.calls.progress.stamps;
            stack.extend(
                successors
                    .filter(|&next| is_new(stamps, next))
                    .map(|next| (next, depth)),
            );
        }
        Ok(met)
    }

    /// Whether the state is a call that the program spells out, and not a choice or an option.
    pub(super) fn is_written(&self, state: usize) -> bool {
        let body = self.calls.states.read(state).0;
        self.tree.choice(self.calls.bodies[body].function).is_none()
    }

    fn expand(&mut self, state: usize) -> Result<()> {
        let progress = &mut self.calls.progress;
        let earlier = progress.pending.len();
        if earlier > MAX_CALL_DEPTH {
            return Err(self.runaway(state));
        }
        progress.pending.push(state);
        progress.is_pending[state] = true;
        if earlier > 0 && self.recursion > MAX_STACKED_NODES {
            progress.is_unwinding = true;
            return Err(Error::new(Cause::Stopped, ""));
        }
        while let Some(&last) = self.calls.progress.pending[earlier..].last() {
            let outcome = self.in_state(last, |engine, body| engine.find_steps(last, body));
            let progress = &mut self.calls.progress;
            match outcome {
                Ok(()) => {
                    progress.pending.pop();
                    progress.is_pending[last] = false;
                }
                Err(_) if progress.is_unwinding && earlier == 0 => progress.is_unwinding = false,
                Err(error) if progress.is_unwinding => return Err(error),
                Err(error) => {
                    for state in progress.pending.drain(earlier..) {
                        progress.is_pending[state] = false;
                    }
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// Runs `work` on the number of the state's body, with the state's arguments bound.
    pub(in crate::exact) fn in_state<T>(
        &mut self,
        state: usize,
        work: impl FnOnce(&mut Self, usize) -> Result<T>,
    ) -> Result<T> {
        let mut case = match self.calls.spare_cases.pop() {
            Some(case) => case,
            None => {
                self.budget.spend(10.0 * self.tree.nodes.len() as f64)?;
                Case::new(self.tree)
            }
        };
        let (body, mut reader) = self.calls.states.read(state);
        let (parameters, node) = (
            &self.calls.bodies[body].parameters,
            self.calls.bodies[body].node,
        );
        for parameter in parameters {
            case.bindings[parameter.slot] = match parameter.is_pool {
                true => {
                    let members = reader.members(true);
                    self.budget.spend(200.0 * members.len() as f64)?;
                    Binding::Pool(Plan::fixed(&members))
                }
                false => Binding::Number(reader.number()),
            };
        }
        case.bound = parameters.len();
        let caller = std::mem::replace(&mut self.case, case);
        let outcome = work(self, body);
        let case = std::mem::replace(&mut self.case, caller);
        self.calls.spare_cases.push(case);
        outcome.map_err(|error| error.at(&self.tree[node].span))
    }
}
