//! Why some calls have no odds, in words that name a state.

use heptad_common::text::{grouped, quoted};

use crate::ast::Aim;
use crate::dist::Precision;
use crate::dist::Weight;
use crate::error::{Cause, Error, Result};
use crate::exact::Engine;
use crate::exact::game::Fault;
use crate::lower::Parameter;
use crate::pool::Members;

/// A longer chain of calls is taken to have no end.
pub(super) const MAX_CALL_DEPTH: usize = 100_000;
/// The memory for the states, whatever the effort. With their means and the solver's lists, it
/// stays under 1 GB.
const MAX_STATE_BYTES: f64 = 600e6;
/// If the budget runs out with this many states, the refusal blames their number.
const STATES_TO_BLAME: usize = 20_000;
/// Where floats may take over, a game with more states is not tried in fractions, which take some
/// microseconds a step even while they are short.
const MAX_EXACT_GAME: usize = 300_000;
/// The most options of one choice.
const MAX_OPTIONS: f64 = 1e6;
/// The members of a pool that a message shows.
const MAX_SHOWN: usize = 12;

const COUNTER: &str = "def tries() = if d6 == 6 then 1 else 1 + tries(); tries()";
const PAID_REROLL: &str = "def go() = let r = d20; best(r, go() - 1); go()";
const TWO_PLAYERS: &str = "def me() = best(d3 > 2, if d6 == 6 then 1 else you()); \
    def you() = worst(d3 <= 2, if d6 == 6 then 0 else me()); me()";
const BOUNDED_TURN: &str =
    "def turn(k) = if k >= 100 then k else best(k, if d6 == 1 then 0 else turn(k+4)); turn(0)";

impl<W: Weight> Engine<'_, W> {
    /// A call such as `turn([1, 4, 4], 2)`, or a choice such as `the choice with r = 3`.
    fn spelled(&self, state: usize) -> String {
        let (function, arguments) = self.calls.arguments(state);
        let body = &self.calls.bodies[self.calls.states.read(state).0];
        let values = body.parameters.iter().zip(&arguments);
        let values = values.map(|(name, members)| (name, self.spelled_value(name, members)));
        if self.is_written(state) {
            let values: Vec<_> = values.map(|(_, value)| value).collect();
            return format!(
                "{}({})",
                self.tree.functions[function].name,
                values.join(", ")
            );
        }
        let named = values.map(|(name, value)| format!("{} = {value}", self.tree.names[name.slot]));
        match named.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => "this choice".to_owned(),
            names => format!("the choice with {names}"),
        }
    }

    fn spelled_value(&self, parameter: &Parameter, members: &Members) -> String {
        let values = members
            .iter()
            .flat_map(|&(value, copies)| (0..copies).map(move |_| value));
        let values = values.take(MAX_SHOWN + 1).enumerate();
        let values = values.map(|(place, value)| match place {
            MAX_SHOWN => "…".to_owned(),
            _ if parameter.is_tally => quoted(&self.tallies.spelled(value).to_string()),
            _ => value.to_string(),
        });
        let values = values.collect::<Vec<_>>().join(", ");
        if parameter.is_pool {
            format!("[{values}]")
        } else {
            values
        }
    }

    fn at_state(&self, state: usize, kind: Cause, message: String) -> Error {
        let body = &self.calls.bodies[self.calls.states.read(state).0];
        Error::new(kind, message).at(&self.tree[body.node].span)
    }

    pub(in crate::exact) fn refusal(&self, fault: Fault) -> Error {
        let (state, trouble, example, purpose) = match fault {
            Fault::Other(error) => return self.blame_states(error),
            Fault::NoWayOut(state) => (
                state,
                "leads back to itself with no way out, and so would go on for ever",
                COUNTER,
                "a cycle that works",
            ),
            Fault::Stalls(state) => (
                state,
                "can go on for ever with no result: going round again costs nothing, and ties go to the first option",
                PAID_REROLL,
                "put the option that ends first, or give the other a cost",
            ),
            Fault::Unbounded(state) => (
                state,
                match self.tree.choice(self.calls.arguments(state).0) {
                    Some((Aim::Worst, _)) => {
                        "has a mean with no bound: each time round lowers it, so the play would go on for ever"
                    }
                    Some((Aim::Best, _)) | None => {
                        "has a mean with no bound: each time round raises it, so the play would go on for ever"
                    }
                },
                PAID_REROLL,
                "where going on has a cost",
            ),
        };
        let message = format!("{} {trouble}", self.spelled(state));
        self.at_state(state, Cause::Invalid, message)
            .example(example, purpose)
    }

    pub(super) fn no_options(&self, state: usize) -> Error {
        let message = format!("{} has no options", self.spelled(state));
        self.at_state(state, Cause::Invalid, message).example(
            "let k = d4 - 1; if k == 0 then 0 else best((n)d6 for n in 1..k)",
            "say what happens then",
        )
    }

    pub(super) fn not_last(&self, state: usize) -> Error {
        let message = format!(
            "{} leads back to itself through this call, so the call must come last, with at most a number added to it",
            self.spelled(state)
        );
        let error = Error::new(Cause::Unsolvable, message);
        match self.tree.has_choice() {
            true => error.example(TWO_PLAYERS, "for an opponent, use worst and not 1 - f(…)"),
            false => error.example(COUNTER, "a cycle that works"),
        }
    }

    pub(super) fn runaway(&self, state: usize) -> Error {
        let (depth, last) = (grouped(MAX_CALL_DEPTH), self.spelled(state));
        let message = format!(
            "the calls seem to have no end: {last} is more than {depth} calls deep, the limit"
        );
        let error = self.at_state(state, Cause::Unsolvable, message);
        match self.tree.has_choice() {
            true => error.example(
                BOUNDED_TURN,
                "give each argument that grows a point at which play stops",
            ),
            false => with_counter_hint(error),
        }
    }

    /// Refuses a choice that has at least `count` options, if those are too many.
    pub(super) fn check_options(count: f64) -> Result<()> {
        if count <= MAX_OPTIONS {
            return Ok(());
        }
        let limit = grouped(MAX_OPTIONS as u64);
        let message = format!("this choice has more than {limit} options, the limit");
        Err(Error::new(Cause::TooLarge, message).for_any_weight())
    }

    /// Leaves a large game to floats, without first spending the budget on fractions.
    pub(super) fn check_size_for_fractions(&self) -> Result<()> {
        let is_large = self.calls.len() == MAX_EXACT_GAME && self.tree.has_choice();
        match is_large && W::IS_EXACT && self.precision == Precision::Automatic {
            true => Err(self.too_many_states(Cause::TooLarge, "outgrow fractions")),
            false => Ok(()),
        }
    }

    /// Refuses if the states, with `more` bytes beside them, fill too much memory.
    #[inline]
    pub(super) fn check_memory(&self, more: f64) -> Result<()> {
        if self.calls.game.bytes() + self.calls.states.bytes() + more <= MAX_STATE_BYTES {
            return Ok(());
        }
        let trouble = format!("fill {} MB, the limit,", MAX_STATE_BYTES / 1e6);
        Err(self.too_many_states(Cause::TooLarge, &trouble))
    }

    pub(super) fn blame_states(&self, error: Error) -> Error {
        if error.cause() != Cause::OverBudget || self.calls.len() < STATES_TO_BLAME {
            return error;
        }
        self.too_many_states(Cause::OverBudget, "use up the work that is allowed")
            .over_budget(error.times_over_budget())
    }

    #[cold]
    fn too_many_states(&self, kind: Cause, trouble: &str) -> Error {
        let count = self.calls.len();
        let recent = (0..count).rev().take(STATES_TO_BLAME);
        let mut written = recent.filter(|&state| self.is_written(state));
        let state = written.next().unwrap_or(count - 1);
        let (states, example) = (grouped(count), self.spelled(state));
        let message = format!("the calls {trouble} on {states} states, such as {example}");
        let error = self.at_state(state, kind, message);
        match self.tree.has_choice() {
            true => error,
            false => with_counter_hint(error),
        }
    }
}

fn with_counter_hint(error: Error) -> Error {
    error.example(COUNTER, "to count, write 1 + f(…) and pass no counter")
}
