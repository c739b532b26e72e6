//! Makes the choices of real rolls, by the same policy that the odds are counted under.
//!
//! At the first choice, the whole result is solved for its means, and every decision found is kept.
//! A roll can still come to a state that this has not met: a die explodes past the cut, or the
//! program is too large to count though each choice in it is small. That state is then solved by
//! itself, and its decisions are added.

use std::borrow::Cow;
use std::sync::{PoisonError, RwLock};

use heptad_common::Unobserved;
use num_bigint::BigUint;

use super::states::{Key, StateTable};
use super::{Engine, Task};
use crate::ast::value::{Interner, Tallies};
use crate::ast::{Cutoffs, FunctionId, Options};
use crate::dist::Precision;
use crate::dist::Weight;
use crate::error::{Error, Result};
use crate::lower::{Parameter, Simplified, Tree};
use crate::pool::Members;

/// The share of the budget that fractions get before floats take over. Floats choose otherwise
/// only where two means differ by less than 1e-12.
const EXACT_SHARE: f64 = 0.1;

/// The option that best play takes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    /// Its index among the listed options, or 0 under a `for`.
    pub(crate) option: usize,
    /// The value of the `for`'s name.
    pub(crate) value: Members,
}

/// The decisions found so far. It is shared by all the threads of a simulation.
pub(crate) struct Player {
    program: Simplified,
    cutoffs: Cutoffs,
    effort: f64,
    book: RwLock<Book>,
}

#[derive(Default)]
struct Book {
    states: StateTable,
    /// For each state, the number of its move.
    taken: Vec<u32>,
    moves: Interner<Move>,
    /// Each roller and each count numbers tallies for itself. Keys and moves use these numbers.
    tallies: Tallies,
    has_solved_root: bool,
    /// A refusal, kept so that other threads do not each spend a budget to meet it.
    failure: Option<Error>,
}

impl std::fmt::Debug for Player {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Player").finish_non_exhaustive()
    }
}

impl Player {
    /// The tree's sweeps must have their values.
    pub(crate) fn new(tree: &Tree, cutoffs: Cutoffs, effort: f64) -> Self {
        Self {
            program: Simplified::new(tree),
            cutoffs,
            effort,
            book: RwLock::default(),
        }
    }

    /// The move at a choice whose parameters have these values. Tallies in both are numbers in
    /// `tallies`.
    pub(crate) fn decide(
        &self,
        function: FunctionId,
        known: &[Members],
        tallies: &mut Cow<Tallies>,
    ) -> Result<Move> {
        let tree = &self.program.tree;
        let parameters = &tree.functions[function].parameters;
        let picks_tallies = picks_tallies(tree, function);
        let mut key = Key::default();
        if !(picks_tallies || parameters.iter().any(|parameter| parameter.is_tally)) {
            key.spell(function, parameters, known);
            let book = self.book.read().unwrap_or_else(PoisonError::into_inner);
            if let Some(taken) = book.find(&key) {
                return Ok(taken);
            }
        }
        let book = &mut *self.book.write().unwrap_or_else(PoisonError::into_inner);
        let known = translated(parameters, known, tallies, &mut book.tallies);
        key.spell(function, parameters, &known);
        if !std::mem::replace(&mut book.has_solved_root, true) {
            // This choice may be solvable even if the whole program is not; it is tried alone below.
            self.solve(None, book).ok();
        }
        if book.find(&key).is_none() && book.failure.is_none() {
            book.failure = self.solve(Some((function, &known)), book).err();
        }
        let failure = || book.failure.clone().expect("a solved choice has a move");
        let mut taken = book.find(&key).ok_or_else(failure)?;
        if picks_tallies {
            taken.value = renumbered(&taken.value, &book.tallies, tallies.to_mut());
        }
        Ok(taken)
    }

    /// Adds the decisions from one state of a choice on, or with `None` those of the whole result.
    fn solve(&self, from: Option<(FunctionId, &[Members])>, book: &mut Book) -> Result<()> {
        let task = |share: f64| Task {
            swept: &[],
            cutoffs: self.cutoffs,
            effort: self.effort * share,
            precision: Precision::Automatic,
            observer: &Unobserved,
        };
        match self.solve_in::<BigUint>(task(EXACT_SHARE), from, book) {
            Err(error) if error.may_yield_to_floats() => {
                self.solve_in::<f64>(task(1.0), from, book)
            }
            outcome => outcome,
        }
    }

    fn solve_in<W: Weight>(
        &self,
        task: Task,
        from: Option<(FunctionId, &[Members])>,
        book: &mut Book,
    ) -> Result<()> {
        let tree = &self.program.tree;
        let mut engine = Engine::<W>::new(&self.program, &task, task.budget());
        let mut key = Key::default();
        match from {
            None => drop(engine.decide_all()?),
            Some((function, known)) => {
                let parameters = &tree.functions[function].parameters;
                let known = translated(parameters, known, &book.tallies, &mut engine.tallies);
                key.spell(function, parameters, &known);
                let state = engine.state(&key)?;
                engine.survey([state].into_iter())?;
            }
        }
        // Listing the options again costs no more than it did the first time.
        engine.budget = task.budget();
        for state in 0..engine.calls.len() {
            let Some(index) = engine.calls.game.taken(state) else {
                continue;
            };
            let (function, known) = engine.calls.arguments(state);
            let parameters = &tree.functions[function].parameters;
            let known = translated(parameters, &known, &engine.tallies, &mut book.tallies);
            key.spell(function, parameters, &known);
            let mut taken = engine.move_at(state, function, index)?;
            if picks_tallies(tree, function) {
                taken.value = renumbered(&taken.value, &engine.tallies, &mut book.tallies);
            }
            if book.states.intern(&key) == book.taken.len() {
                book.taken.push(book.moves.intern(taken) as u32);
            }
        }
        Ok(())
    }
}

impl Book {
    fn find(&self, key: &Key) -> Option<Move> {
        let state = self.states.find(key)?;
        Some(self.moves[self.taken[state] as usize].clone())
    }
}

impl<W: Weight> Engine<'_, W> {
    /// The option with this index at a state of a choice.
    fn move_at(&mut self, state: usize, function: FunctionId, index: usize) -> Result<Move> {
        let mut taken = Move::default();
        let Some((_, options @ Options::Each(_))) = self.tree.choice(function) else {
            taken.option = index;
            return Ok(taken);
        };
        let mut indices = 0..;
        self.in_state(state, |engine, _| {
            engine.visit_options(options, &mut |_, _, _, value| {
                if indices.next() == Some(index) {
                    taken.value = value.cloned().unwrap_or_default();
                }
                Ok(())
            })
        })?;
        Ok(taken)
    }
}

/// Whether the choice has a `for` over tallies.
fn picks_tallies(tree: &Tree, function: FunctionId) -> bool {
    let each = tree[tree.functions[function].body].kind.each();
    each.is_some_and(|each| tree[each.pool].is_tally)
}

/// The arguments, with any tallies among them numbered in another table.
fn translated<'a>(
    parameters: &[Parameter],
    known: &'a [Members],
    from: &Tallies,
    to: &mut Tallies,
) -> Cow<'a, [Members]> {
    let mut translated = Cow::Borrowed(known);
    for (place, _) in parameters
        .iter()
        .enumerate()
        .filter(|(_, name)| name.is_tally)
    {
        translated.to_mut()[place] = renumbered(&known[place], from, to);
    }
    translated
}

fn renumbered(members: &Members, from: &Tallies, to: &mut Tallies) -> Members {
    let members = members.iter();
    let members = members.map(|&(tally, copies)| (to.number(from.counts(tally).to_vec()), copies));
    let mut members: Members = members.collect();
    members.sort_unstable();
    members
}
