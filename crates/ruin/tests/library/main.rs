//! Known answers, properties and refusals.

mod bankroll;
mod beans;
mod classic;
mod defaults;
mod find;
mod known;
mod luck;
mod refusals;
mod session;
mod simulate;
mod wild;
#[path = "../../src/solve/tests/words.rs"]
mod words;

use heptad_common::number;
use heptad_ruin::{
    BigRational, Drawdown, Game, Ladder, Move, Odds, Rate, Results, Rungs, Sizing, Unobserved,
    Wager, WhenShort,
};
use proptest::test_runner::{Config, RngSeed};
use words::game;

fn rational(text: &str) -> BigRational {
    number::rational(text).unwrap()
}

fn solved(words: &str) -> Odds {
    heptad_ruin::odds(&game(words), &Unobserved).unwrap_or_else(|error| panic!("{words}: {error}"))
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}
