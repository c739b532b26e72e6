//! Rolling a lowered tree, once with every die shown or many times for an estimate.
//!
//! The tree is compiled into nested closures ([`compiler`]), which run on a [`machine`]: a stack of
//! dice, the values of the names, and a random stream. Compiling settles all that does not depend
//! on the throws, and a roll allocates nothing once the stack has grown.
//!
//! The same code is compiled for two kinds of [`member`]. A simulation's dice are bare numbers. A
//! shown roll's also point to their throws in a [`record`]. Only the bare kind takes shortcuts, such
//! as adding dice up without putting them on the stack, and the tests hold it to the recorded kind.
//!
//! Invariant: a seed's results depend on the order of the throws and on the *steps* that a roll
//! counts, since [`simulate`] sizes its blocks by them. A shortcut must change neither.

mod calls;
mod choices;
mod compiler;
mod dice;
mod machine;
mod member;
mod numbers;
mod pools;
mod record;
pub(crate) mod simulate;
mod symbols;
mod tallies;
mod totals;

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use heptad_common::random::Stream;

pub use record::{Roll, RolledDie};
pub use symbols::SimulatedSymbols;

use crate::ast::Cutoffs;
use crate::error::Result;
use crate::exact::Player;
use crate::lower::Tree;
use compiler::Compiled;
use machine::Machine;
use record::Traced;

/// One row of a program, ready to be rolled.
pub(crate) struct Prepared<'a> {
    tree: Cow<'a, Tree>,
    /// The text that its spans point into.
    text: &'a str,
    cutoffs: Cutoffs,
    /// It is made when a roll first comes to a choice.
    player: OnceLock<Player>,
    /// The budget for finding the best play.
    effort: f64,
    recorded: OnceLock<Compiled<Traced>>,
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(tree: Cow<'a, Tree>, text: &'a str, cutoffs: Cutoffs, effort: f64) -> Self {
        Self {
            tree,
            text,
            cutoffs,
            player: OnceLock::new(),
            effort,
            recorded: OnceLock::new(),
        }
    }

    /// The most extra throws that one die may explode into. A roll's steps run out before the default.
    fn depth(&self) -> u32 {
        self.cutoffs.explode_depth.unwrap_or(u32::MAX)
    }

    fn player(&self) -> &Player {
        self.player
            .get_or_init(|| Player::new(&self.tree, self.cutoffs, self.effort))
    }

    /// One roll, with each of its throws.
    pub(crate) fn record(&self, stream: &mut Stream) -> Result<Roll<'a>> {
        let compiled = self.recorded.get_or_init(|| Compiled::new(self));
        let mut machine = Machine::new(self, compiled, stream);
        let value = machine.roll()?;
        let symbols = self
            .tree
            .is_tally
            .then(|| machine.tallies.table.spelled(value));
        let term = |node| &self.text[self.tree[node].span.clone()];
        Ok(Roll {
            value: if symbols.is_some() { 0 } else { value },
            symbols,
            cut_short: machine.is_cut_short,
            dice: machine.record.finish(term),
        })
    }
}

impl fmt::Debug for Prepared<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Prepared").field(&self.text).finish()
    }
}
