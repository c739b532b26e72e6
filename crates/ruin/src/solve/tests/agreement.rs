//! Games too large for the reference, on which the methods are held to each other.

use heptad_common::budget::Budget;

use super::words::game;
use super::{assert_answered, assert_close, check_methods, parts, solved};
use crate::Unobserved;
use crate::model::Model;
use crate::solve::Solver;
use crate::solve::lattice::{ladder_heights, spitzer};
use crate::solve::markov::elimination::Chain;
use crate::solve::solution::{Precision, ROUGH};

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
        let totals = chain.solve(Precision::Chances, 1e10, budget).unwrap();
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
