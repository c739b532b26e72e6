//! Every method of every plan, held to the reference implementation and to each other.

mod choice;
mod games;
mod laws;
mod reference;
mod words;

use std::collections::BTreeSet;

use heptad_common::budget::Budget;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Solver;
use super::lattice::{ladder_heights, spitzer};
use crate::model::Model;
use crate::number::Real;
use crate::solve::solution::{Amount, Precision, ROUGH, Solution};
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

#[test]
fn methods_agree_on_games_too_large_for_the_reference() {
    for (words, names) in [
        (
            "start=20 goal=50 within=2e5 payouts=+2:1/3,-1:2/3",
            "convolution, settled",
        ),
        (
            "start=100 goal=120 drawdown=6 payouts=+0.9:0.55,-1:0.45",
            "excursions, elimination",
        ),
        (
            "start=100 goal=900 drawdown=15 payouts=+2:0.01,-1:0.99",
            "excursions, elimination",
        ),
        (
            "start=20 within=3000 payouts=+2:1/4,-1:3/4",
            "convolution, settled",
        ),
        (
            "start=20 within=9000 payouts=+2:0.45,-1:0.55",
            "convolution, settled",
        ),
        (
            "start=10 goal=20 within=1e5 p=18/37 strategy=martingale",
            "settled, transient",
        ),
        (
            "start=90 goal=180 within=1e5 p=1/2 strategy=martingale when-short=stop",
            "settled, transient",
        ),
    ] {
        assert_answered(&check_methods(words, None), names, words);
    }
}

/// A rough answer takes short cuts in each of these methods.
#[test]
fn rough_answers_keep_five_digits() {
    let full = Vec::from_iter((-12..=12).map(|gain| format!("{gain}:{}", 40 + gain / 6))).join(",");
    for (words, name) in [
        (
            format!("start=300 within=2e4 payouts={full}"),
            "generating function",
        ),
        (
            format!("start=300 within=900 payouts={full}"),
            "convolution",
        ),
        (
            "start=40 within=900 payouts=+3:0.6,-2:0.4".to_owned(),
            "convolution",
        ),
        (
            format!("drawdown=150 within=90 payouts={full}"),
            "transient",
        ),
    ] {
        let (game, solver) = (game(&words), Solver::new(&Unobserved));
        let model = Model::of(&game).unwrap();
        let plan = solver.plan(&model, game.within, Precision::Rough);
        let method = plan.iter().find(|method| method.name == name);
        let rough = parts(solver.run(method.expect(&words)).expect(&words), &game);
        for (rough, truth) in rough.iter().zip(solved(&words)).take(3) {
            let [rough, truth] = [rough, &truth].map(|value| value.as_ref().unwrap().to_f64());
            assert!(
                (rough - truth).abs() <= ROUGH * truth.abs(),
                "{words}: {rough} {truth}"
            );
        }
    }
}

/// Small and large starts, tiny chances, both drifts, a jackpot, and a loss of many steps.
#[test]
fn the_generating_function_matches_convolution() {
    for words in [
        "start=150 within=2e4 payouts=+2:0.3,+1:0.1,0:0.1,-1:0.3,-2:0.2",
        "start=2 within=2e4 payouts=+2:0.2,+1:0.3,-1:0.3,-2:0.2",
        "start=2000 within=2e4 payouts=+2:0.2,+1:0.3,-1:0.3,-2:0.2",
        "start=90 within=1e4 payouts=+1.5:4.5%,+1:42%,0:8.5%,-1:42%,-2:3%",
        "start=200 within=4000 payouts=jacks-9-6",
        "start=300 within=9000 payouts=+7:0.2,+1:0.3,0:0.1,-1:0.2,-8:0.2",
    ] {
        let names = "generating function, convolution";
        assert_answered(&check_methods(words, None), names, words);
    }
}

/// Their states are infinitely many, so the reference cannot list them. A late limit stands in.
#[test]
fn games_that_can_grow_for_ever_match_a_late_limit() {
    for words in [
        "start=4 streak=3 p=1/2",
        "start=4 streak=3 p=0.6",
        "start=4 streak=4 p=0.3",
        "start=3 drawdown=5 p=0.55",
        "start=9 drawdown=3 trail-until=12 p=0.8",
        "start=9 drawdown=3 trail-until=12 p=0.3",
        "start=9 drawdown=3 trail-until=12 streak=2 p=0.6",
        "start=4 per-day=3 daily-loss=2 p=0.6",
        "start=4 share=1/2 p=0.8",
        "start=4 share=1/2 p=0.3",
        "goal=3 p=0.7",
        "goal=3 payouts=+2:0.1,-1:0.9",
        "goal=3 drawdown=4 p=0.4",
        "goal=3 streak=2 p=0.4",
        "start=100 floor=50 goal=200 fraction=1/5 p=0.6",
        "start=100 floor=50 fraction=1/5 p=0.9",
        "start=100 floor=50 fraction=1/2 p=0.4",
        "start=100 goal=150 fraction=1/5 p=0.8",
        "start=100 goal=150 fraction=1/2 p=0.3",
        "start=100 floor=50 goal=200 streak=3 fraction=1/5 p=0.6",
    ] {
        let [found, truth] = ["", "within=1500"].map(|limit| solved(&format!("{words} {limit}")));
        // A game that may go on for ever has no finite mean gain, and a fraction's may be left out.
        let has_gain = found[3].is_some() && !words.contains("fraction");
        let compared = if has_gain { 3 } else { 2 };
        for (found, truth) in found.into_iter().zip(truth).take(compared) {
            let [found, truth] = [found, truth].map(|value| value.expect(words));
            assert_close(&found, &truth.rounded(64), words);
        }
    }
}

/// Short of the limit that settles a game, the unlimited answer is wrong and must not be given.
#[test]
fn an_early_limit_is_not_settled() {
    for words in [
        "start=20 goal=50 within=3000 payouts=+2:1/3,-1:2/3",
        "start=20 within=400 payouts=+2:1/4,-1:3/4",
        "start=200 goal=400 within=10001 p=1/2 strategy=martingale max-bet=2",
    ] {
        let game = game(words);
        let (solver, model) = (Solver::new(&Unobserved), Model::of(&game).unwrap());
        let plan = solver.plan(&model, game.within, Precision::Chances);
        let settled = plan.iter().find(|method| method.name == "settled");
        assert!(solver.run(settled.expect(words)).is_err(), "{words}");
    }
}

/// A climb is chosen once the chain has over 100 states, and its windows then span many blocks.
#[test]
fn a_long_climb_matches_elimination() {
    for limit in [
        "",
        "max-bet=5",
        "max-bet=64",
        "max-bet=200",
        "when-short=stop max-bet=100",
    ] {
        let words = format!("start=500 goal=900 p=18/37 strategy=martingale {limit}");
        let game = game(&words);
        let Ok(Model::Process(_, Some(system))) = Model::of(&game) else {
            panic!("{words}")
        };
        let budget = &mut Budget::new(1e10, &Unobserved);
        let chain = system.embedded_chain(100_000, budget).unwrap();
        let totals =
            super::markov::elimination::Chain::solve(&chain, Precision::Chances, 1e10, budget)
                .unwrap();
        let truth = parts(system.solution(totals), &game);
        assert_answered(&check_methods(&words, Some(truth)), "climb", &words);
    }
}

const TABLES: [&str; 11] = [
    "+10:0.55,-11:0.45",
    "+10:0.5,-11:0.5",
    "+10:0.45,0:0.2,-7:0.35",
    "+40:0.02,+9:0.1,+1:0.2,-3:0.68",
    "+40:0.01,+2:0.3,0:0.09,-3:0.6",
    "+1:0.97,-25:0.03",
    "+3:0.4,-2:0.6",
    "+6:0.5,-6:0.499,-1:0.001",
    "+2:0.999999999999,-7:0.000000000001",
    "+7:0.000000000001,-2:0.999999999999",
    "+5:0.9,-1:0.099999999999,-9:0.000000000001",
];

#[test]
fn the_methods_for_a_walk_agree() {
    for table in TABLES {
        for (start, goal) in [(37, 55), (25, 86), (115, 116), (325, 526)] {
            let words = format!("start={start} goal={goal} payouts={table}");
            assert_answered(&check_methods(&words, None), "banded, Schur", &words);
        }
        for start in [25, 333, 1_000_000_007] {
            let words = format!("start={start} payouts={table}");
            assert_answered(
                &check_methods(&words, None),
                "ladder heights, far goal",
                &words,
            );
        }
    }
}

#[test]
fn both_ways_to_the_ladder_heights_agree() {
    for table in [
        "+91:0.55,-100:0.45",
        "+10:0.45,0:0.2,-7:0.35",
        "+35:0.1,-8:0.9",
        "+3:0.5,-40:0.5",
    ] {
        let Ok(Model::Walk(walk)) = Model::of(&game(&format!("start=100 payouts={table}"))) else {
            panic!("{table}")
        };
        let (decay, budget) = (
            walk.lundberg_exponent(),
            &mut Budget::new(1e10, &Unobserved),
        );
        let iterated = ladder_heights::iterated(&walk, &decay, budget).unwrap();
        let summed = spitzer::drops(&walk, &decay, budget).unwrap();
        for (iterated, summed) in iterated.values().zip(summed.values()) {
            assert!((iterated - summed).to_f64().abs() < 1e-19, "{table}");
        }
    }
}
