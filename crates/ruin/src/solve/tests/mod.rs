//! Every method of every plan, held to the reference implementation and to each other.

mod agreement;
mod choice;
mod games;
mod laws;
mod reference;
mod words;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Solver;
use crate::model::Model;
use crate::number::Real;
use crate::solve::solution::{Amount, Precision, Solution};
use crate::{Game, Unobserved};
use reference::State;
use words::game;

/// With no goal, these methods give the chances alone.
const WITHOUT_GAIN: [(&str, Option<u64>); 2] = [("settled", None), ("certain ruin", None)];
const PARTS: [&str; 4] = ["win", "ruin", "gain", "bets"];

/// The chances and the means that [`PARTS`] names. A mean is `None` unless it is finite.
fn parts(solution: Solution, game: &Game) -> [Option<Real>; 4] {
    let finite = |amount| {
        if let Amount::Finite(value) = amount {
            Some(value)
        } else {
            None
        }
    };
    let bets = finite(solution.bets).filter(|_| game.within.is_none());
    [
        Some(solution.win),
        Some(solution.ruin),
        finite(solution.gain),
        bets,
    ]
}

/// The answer of whichever method the solver chooses.
fn solved(words: &str) -> [Option<Real>; 4] {
    let game = game(words);
    let model = Model::of(&game).expect(words);
    let solution = Solver::new(&Unobserved).solve(&game, &model, Precision::Fractions);
    parts(solution.expect(words), &game)
}

fn by_reference(game: &Game) -> [Option<Real>; 4] {
    let row = reference::solve(game);
    let total = |is_counted: fn(&State) -> bool| {
        let counted = row.iter().filter(|(state, _)| is_counted(state));
        Some(Real::Fraction(counted.map(|(_, chance)| chance).sum()))
    };
    [
        total(|state| matches!(state, State::Won(_))),
        total(|state| matches!(state, State::Ruined(_))),
        total(|state| *state == State::Gain),
        total(|state| *state == State::Bets).filter(|_| game.within.is_none()),
    ]
}

/// A fraction must be right, and a float must have 12 digits and one to spare.
#[track_caller]
fn assert_close(found: &Real, truth: &Real, what: &str) {
    let is_exact = found.fraction().and(truth.fraction()).is_some();
    let slack = Real::from_float(if is_exact { 0.0 } else { 3e-13 }, 0) * truth.abs();
    assert!(
        (found - truth).abs() <= slack,
        "{what}: {} is not {}",
        found.to_exact(),
        truth.to_exact()
    );
}

/// Runs each affordable method of the game's plan, and names those that answered. Without a `truth`
/// they are held to the first.
fn check_methods(words: &str, mut truth: Option<[Option<Real>; 4]>) -> BTreeSet<&'static str> {
    let (game, mut answered) = (game(words), BTreeSet::new());
    let model = Model::of(&game).unwrap();
    let solver = Solver {
        allowance: 3e8,
        ..Solver::new(&Unobserved)
    };
    for method in solver.plan(&model, game.within, Precision::Fractions) {
        let is_new = !answered.contains(method.name);
        let Some(Ok(solution)) = is_new.then(|| solver.run(&method)) else {
            continue;
        };
        let found = parts(solution, &game);
        let truth = truth.get_or_insert_with(|| found.clone());
        for (name, (found, truth)) in PARTS.into_iter().zip(found.iter().zip(truth)) {
            let what = format!("{name} by {} on {words}", method.name);
            match (found, truth) {
                // A method counts a fraction's gain in logarithms; the solver finds it from the law.
                _ if name == "gain" && game.fraction().is_some() => {}
                (Some(found), Some(truth)) => assert_close(found, truth, &what),
                (None, _) if name == "gain" && WITHOUT_GAIN.contains(&(method.name, game.goal)) => {
                }
                (found, truth) => assert_eq!(found, truth, "{what}"),
            }
        }
        answered.insert(method.name);
    }
    let needs_method = !matches!(model, Model::Over(_));
    assert_eq!(!answered.is_empty(), needs_method, "methods for {words}");
    answered
}

/// Holds the chosen answer and every other method to the reference.
fn check(words: &str) -> BTreeSet<&'static str> {
    let game = game(words);
    let (truth, model) = (by_reference(&game), Model::of(&game).unwrap());
    let chosen = solved(words);
    // A fraction with no start has no gain.
    let count = if game.fraction().is_some() && game.start.is_none() {
        2
    } else {
        4
    };
    for (chosen, truth) in chosen.iter().zip(&truth).take(count) {
        let [chosen, truth] = [chosen, truth].map(|value| value.as_ref().map(Real::fraction));
        assert_eq!(chosen, truth, "{words}");
    }
    let searched = Solver::new(&Unobserved)
        .allow(super::MAX_COST, f64::INFINITY, true)
        .solve(&game, &model, Precision::Ruin)
        .unwrap();
    assert_close(&searched.ruin, truth[1].as_ref().unwrap(), words);
    check_methods(words, Some(truth))
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn unlimited_games_match_the_reference(start in 0..14_u64, gap in 1..14_u64, wager in games::wagers()) {
        check(&format!("start={start} goal={} {wager}", start + gap));
    }

    #[test]
    fn limited_games_match_the_reference(start in 0..14_u64, gap in 1..40_u64, bets in 0..14_u64, wager in games::wagers()) {
        let has_goal = gap < 30 || wager.contains("bold");
        let goal = if has_goal { format!("goal={}", start + gap) } else { String::new() };
        check(&format!("start={start} {goal} within={bets} {wager}"));
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_rule_matches_the_reference_with_no_limit(start in 2..11_u64, gap in 1..6_u64, wager in prop_oneof![games::wagers(), games::sized_wagers()], stops in games::stops()) {
        check(&format!("start={start} goal={} {wager} {stops}", start + gap));
    }
}

#[track_caller]
fn assert_answered(answered: &BTreeSet<&str>, names: &str, words: &str) {
    for name in names.split(", ") {
        assert!(
            answered.contains(name),
            "{name} did not answer {words}; only {answered:?}"
        );
    }
}

#[test]
fn each_method_meets_the_reference() {
    for (words, names) in [
        (
            "start=37 goal=150 payouts=+2:1/2,-3:1/2",
            "banded, Schur, draining",
        ),
        (
            "start=90 goal=101 payouts=+3:1/4,-1:1/2,-2:1/4",
            "banded, Schur, draining",
        ),
        (
            "start=20 goal=35 p=18/37 strategy=martingale",
            "elimination, iteration, climb",
        ),
        (
            "start=30 goal=44 p=2/5 strategy=martingale max-bet=3",
            "elimination, iteration, climb",
        ),
        (
            "start=30 goal=44 p=2/5 strategy=martingale max-bet=8 when-short=stop",
            "elimination, iteration, climb",
        ),
        (
            "start=37 within=30 p=18/37 strategy=martingale",
            "fractions, transient, backward induction",
        ),
        (
            "start=40 goal=75 within=30 p=18/37 strategy=martingale bet=4 max-bet=18",
            "backward induction",
        ),
        (
            "start=30 goal=60 within=30 p=18/37 strategy=martingale",
            "backward induction",
        ),
        (
            "start=30 goal=61 within=30 p=18/37 strategy=martingale",
            "backward induction",
        ),
        (
            "start=33 goal=101 p=18/37 strategy=bold max-bet=13",
            "elimination, iteration",
        ),
        ("drawdown=5 p=0.55", "elimination, iteration, transient"),
        ("start=5 goal=12 drawdown=5 p=0.55", "excursions"),
        (
            "start=9 goal=14 drawdown=4 payouts=+9:0.1,+2:0.2,0:0.2,-1:0.4,-5:0.1",
            "excursions",
        ),
        (
            "streak=3 drawdown=4 payouts=+2:1/3,0:1/6,-1:1/2",
            "elimination, iteration, transient",
        ),
        (
            "start=6 goal=12 p=18/37 strategy=dalembert",
            "elimination, iteration, transient",
        ),
        ("start=30 within=9 payouts=+2:1/3,-3:2/3", "out of reach"),
        ("start=30 within=10 payouts=+2:1/3,-3:2/3", "convolution"),
        (
            "start=4 within=70 payouts=+5:0.9,-1:0.06,-2:0.04",
            "convolution",
        ),
        (
            "start=4 within=12 payouts=+1e9:0.01,+3:0.2,-1:0.79",
            "convolution",
        ),
        (
            "start=4 goal=9 within=12 payouts=+500:0.01,+1:0.5,-1:0.48,-90:0.01",
            "convolution",
        ),
        (
            "goal=9 within=12 payouts=+500:0.01,+1:0.5,-1:0.48,-90:0.01",
            "convolution",
        ),
        (
            "start=3 within=9 payouts=+1.01:1/3,0:1/6,-1:1/2",
            "convolution, transient",
        ),
        (
            "start=9 goal=20 within=40 p=2/5",
            "fractions, first passage",
        ),
        (
            "start=9 goal=20 within=30 payouts=+3:1/4,-1:1/2,-2:1/4",
            "fractions, convolution",
        ),
    ] {
        assert_answered(&check(words), names, words);
    }
}

/// The states with no mass are kept in the first game, and forgotten in the second.
#[test]
fn short_and_long_periods_match_the_reference() {
    for gain in ["10/11", "100/103"] {
        let words = format!("start=50 goal=100 within=120 streak=5 payouts=+{gain}:1/2,-1:1/2");
        let truth = by_reference(&game(&words));
        assert_answered(&check_methods(&words, Some(truth)), "transient", &words);
    }
}
