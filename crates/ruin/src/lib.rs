//! Exact odds of going broke, for real bets.
//!
//! You have 3 pennies and your opponent has 1. You bet a penny a flip on a fair coin until one of
//! you is broke. A fair bet leaves your mean wealth as it was, and you end with 4 pennies or none;
//! so you must win with chance 3/4. That is the gambler's ruin.
//!
//! ```
//! use heptad_ruin::{BigRational, Game, Wager};
//!
//! let fair = Wager::even_money(BigRational::new(1.into(), 2.into()));
//! let pennies = Game::new(3, fair).with_goal(4).odds()?;
//! assert_eq!(pennies.win.to_string(), "3/4");
//! assert_eq!(pennies.mean_bets.unwrap().to_string(), "3");
//!
//! // One number at roulette, until 10 chips have become 20.
//! let roulette = Wager::Payouts("+35:1/37,-1:36/37".parse()?);
//! let evening = Game::new(10, roulette).with_goal(20).odds()?;
//! assert_eq!(evening.win.to_string(), "1152425932354873/4808584372417849");
//! # Ok::<(), heptad_ruin::Error>(())
//! ```
//!
//! Describe a [`Game`]. Then [`odds()`] solves it, [`bankroll()`] finds the least safe start,
//! [`find()`] the largest safe bet or the least safe edge, [`session()`] gives the law of the gain
//! after some bets, and [`simulate()`] plays it. Each takes an [`Observer`], which can stop it, and
//! each is also a method of the game that needs none. [`kelly()`] sizes a bet, and [`luck()`] tests
//! a record. [`classic`] checks a forum's claim that a fair coin can be beaten, with the help of
//! [`beans`] and [`gravity()`].
//!
//! Every report has a `summary` and `notes` that say its answer in words. An [`Error`] turns into a
//! [`Diagnostic`], which names the command line's flags.

mod answer;
mod brownian;
mod error;
mod export;
mod forum;
mod game;
mod model;
mod number;
mod questions;
mod simulate;
mod solve;
pub mod words;

pub use answer::{Bar, Measure, Method, NoBankroll};
pub use error::Error;
pub use export::{DecimalMark, Layout};
pub use forum::gravity::{Gravity, gravity};
pub use forum::{beans, classic};
pub use game::{
    Accuracy, DailyLoss, Drawdown, Game, Ladder, Move, Payouts, Rate, Results, RuinLine, Rungs,
    Sizing, Wager, WhenShort,
};
pub use heptad_common::{Diagnostic, ErrorKind, Exact, Hint, Note, Observer, Unobserved};
pub use num_rational::BigRational;
pub use questions::bankroll::{Bankroll, bankroll, bankroll_of};
pub use questions::curve::{Along, Curve, Point};
pub use questions::find::{Found, Unknown, find};
pub use questions::kelly::{Kelly, kelly, kelly_from};
pub use questions::luck::{Evidence, Luck, luck};
pub use questions::odds::{Odds, odds};
pub use questions::session::{Marks, Outcome, Percentile, Session, session};
pub use questions::simulate::{Simulation, simulate};
pub use simulate::{Estimate, Paths, paths};

#[cfg(test)]
#[test]
fn the_page_knows_the_shape_of_each_report() {
    heptad_common::typescript::Module::default()
        .with::<Odds>()
        .with::<Bankroll>()
        .with::<Found>()
        .with::<Session>()
        .with::<Simulation>()
        .with::<Kelly>()
        .with::<Luck>()
        .with::<Curve>()
        .with::<Paths>()
        .with::<Gravity>()
        .with::<classic::Report>()
        .with::<beans::FinishedGame>()
        .check(env!("CARGO_MANIFEST_DIR"));
}
