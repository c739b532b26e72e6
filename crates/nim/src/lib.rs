//! Play and solve take-away games.
//!
//! Two players take turns to remove marbles from piles. A pile's *Grundy value* is the least whole
//! number that is not the value of anything it can be turned into. If one may take 1 or 2, piles of
//! 0, 1, 2, 3 and 4 have the values 0, 1, 2, 0 and 1. Where the last move wins, the player to move
//! loses exactly when the piles' values have an exclusive or of 0. So from piles of 1 and 2, one
//! wins by taking 1 from the 2.
//!
//! ```
//! use heptad_nim::{LastMove, Rules, Solver, Winner};
//!
//! let rules: Rules = "subtract:1,2".parse()?;
//! let solution = Solver::new(rules, LastMove::Wins).solution(&[1, 2])?;
//! assert_eq!(solution.winner, Winner::First);
//! assert_eq!(solution.moves[0].result, [1, 1]);
//! # Ok::<(), heptad_nim::Error>(())
//! ```
//!
//! To add a game of your own, implement [`Game`].

pub mod classic;
mod computer;
mod error;
mod explain;
mod game;
mod games;
mod limits;
mod method;
mod moves;
mod rules;
mod search;
mod solution;
mod solver;
mod values;

pub use computer::{Computer, Skill};
pub use error::Error;
pub use game::{Game, LastMove};
pub use heptad_common::{ErrorKind, Exact, Note, Observer, Unobserved};
pub use moves::Move;
pub use rules::Rules;
pub use solution::{Choices, LegalMove, Solution, Winner, WinningMove};
pub use solver::Solver;
pub use values::{PeriodSearch, ValueList};

#[cfg(test)]
#[test]
fn the_page_knows_the_reports() {
    heptad_common::typescript::Module::default()
        .with::<Choices>()
        .with::<PeriodSearch>()
        .with::<Solution>()
        .with_rows::<ValueList, u64>("values")
        .check(env!("CARGO_MANIFEST_DIR"));
}
