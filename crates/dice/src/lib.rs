//! Exact odds for dice expressions.
//!
//! Two six-sided dice can fall in 36 equally likely ways. One of them totals 2, two total 3, and so
//! on up to the six that total 7. Those counts are the coefficients of (x + x² + … + x⁶)², so the
//! odds of a sum are a product of polynomials, and no roll has to be listed. Keeping the highest
//! dice, counting matches or pairing dice off is no product, but it can be followed face by face:
//! how many dice show 6, then how many of the rest show 5, and so on. This crate does both, in whole
//! numbers, for the notation that players type.
//!
//! ```
//! use heptad_dice::Expression;
//!
//! let two_dice = Expression::parse("2d6")?.distribution()?;
//! assert_eq!(two_dice.chance(7).to_string(), "1/6");
//!
//! let advantage = Expression::parse("2d20kh1 + 5")?.distribution()?;
//! assert_eq!(advantage.chance_in(15..).to_string(), "319/400");
//!
//! let peter = Expression::parse("9d4")?.distribution()?;
//! let colin = Expression::parse("6d6")?.distribution()?;
//! assert_eq!(peter.versus(&colin)?.win.to_string(), "48679795/84934656");
//! # Ok::<(), heptad_dice::Error>(())
//! ```
//!
//! An [`Expression`] can also be [rolled](Expression::rolls) and [simulated](Expression::simulate),
//! and a [`Distribution`] can be built without notation. A [`Program`] has several results or
//! sweeps over values, and an [`Answer`] holds the odds of symbols and of results with no end.
//! [`report`] puts each answer into words, as the command line shows it.
//!
//! # Methods
//!
//! One engine counts in whole numbers over a common total, or in floats. Floats are
//! only added and multiplied, so the far tails keep their digits.
//!
//! - **Sums.** The total of many dice is a product of powers of polynomials. Its
//!   coefficients obey a short recurrence, so each costs a few multiplications by
//!   small numbers, also when several kinds of dice are added. Time and memory grow
//!   as the outcomes times their digits. A rolled number of small or exploding dice
//!   is summed by Horner's rule over the counts. Floats square a die repeatedly, and
//!   drop the ends that are too unlikely to matter.
//! - **Comparisons,** `min` and `max` use running totals, in time linear in the two
//!   tables. Products and quotients try every pair.
//! - **Pools** are walked face by face, not die by die: how many dice show this
//!   value, and how many are left. This is the method of Albert Julius Liu's
//!   icepool. The walk starts from the end that fills a keep soonest, and carries
//!   all the running totals of a state in one array. For `wins`, the two pools take
//!   turns at each face.
//! - **Keeping** many dice goes by the lowest one kept. The dice above it are then a
//!   plain sum, also in a mixed pool.
//! - **Names.** Each `let` moves inward to the part that uses it, and a named
//!   number is then taken case by case. For a named pool, one walk finds the joint
//!   answers to all that is asked of it, so `let p = 30d10; [p]kh3 - [p]kl3` never
//!   lists the rolls.
//! - **Functions.** Each function with the values of its arguments is a state, worked
//!   out once. Last calls make a Markov chain, whose cycles are solved by elimination.
//! - **Best play.** A choice is a state too, whose values are those that the player knows. The means
//!   are found first, one strongly connected component at a time. A cycle takes policy iteration, or
//!   Hoffman and Karp's strategy iteration where two players choose.
//! - **Rolling** compiles the tree once, and serves every program.
//!
//! The tests hold the engine to plain enumeration and expectimax on random small programs, and floats
//! and the roller to the engine.

mod anydice;
mod api;
mod ast;
pub mod classic;
mod diagnose;
mod dist;
mod error;
mod exact;
mod lower;
mod pool;
mod roll;
mod syntax;

pub use api::answer::{Answer, TallyLine};
pub use api::distribution::{Distribution, Outcome};
pub use api::expression::Expression;
pub use api::formula::chance_of_total;
pub(crate) use api::odds::Odds;
pub use api::program::{Language, Program};
pub use api::report;
pub use api::rolls::Rolls;
pub use api::settings::Settings;
pub use api::versus::{Cell, Versus};
pub use ast::value::Symbols;
pub use dist::Precision;
pub use error::Error;
pub use exact::CutShort;
pub use heptad_common::{Diagnostic, ErrorKind, Exact, Hint, Note, Observer, Unobserved};
pub use num_bigint::BigUint;
pub use num_rational::BigRational;
pub use roll::simulate::{Estimate, Simulation, Tally};
pub use roll::{Roll, RolledDie, SimulatedSymbols};
