//! Play and solve take-away games.
//!
//! Two players take turns to remove marbles from piles. A pile's *Grundy value* is the least whole
//! number that is not the value of anything it can be turned into. If one may take 1 or 2, piles of
//! 0, 1, 2, 3 and 4 have the values 0, 1, 2, 0 and 1. Where the last move wins, the player to move
//! loses exactly when the piles' values have an exclusive or of 0. So from piles of 1 and 2, one
//! wins by taking 1 from the 2.
//!
//! ```
//! use heptad_nim::{LastMove, Rules, Solver, Unobserved, Winner};
//!
//! let rules: Rules = "subtract:1,2".parse()?;
//! let solution = Solver::new(rules, LastMove::Wins).solve(&[1, 2], &Unobserved)?;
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
mod half;
mod moves;
mod period;
mod rules;
mod search;
mod solver;
mod sparse;
mod take_break;
mod values;
mod wythoff;

pub use computer::{Computer, Skill};
pub use error::Error;
pub use heptad_common::{Exact, Observer, Unobserved};
pub use moves::Move;
pub use period::{Period, PeriodSearch};
pub use rules::{Game, LastMove, Rules};
pub use solver::{Solution, Solver, Winner, WinningMove};
