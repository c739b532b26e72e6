//! The solver, the reference and the simulator, on where play stops.

use std::collections::BTreeMap;

use num_rational::BigRational;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::games;
use super::reference::{self, State, whole};
use super::words::game;
use super::{assert_close, check};
use crate::model::Model;
use crate::number::Real;
use crate::solve::solution::Precision;
use crate::solve::{Solver, plan};
use crate::{Game, Unobserved, simulate};

fn by_reference(game: &Game) -> BTreeMap<BigRational, BigRational> {
    let start = whole(game.start.unwrap_or(game.fraction().is_some().into()));
    let mut law = BTreeMap::<_, BigRational>::new();
    for (state, chance) in reference::solve(game) {
        let wealth = match state {
            State::Playing(player) => player.wealth,
            State::Won(wealth) | State::Ruined(wealth) => wealth,
            State::Bets | State::Gain => continue,
        };
        *law.entry(wealth - &start).or_default() += chance;
    }
    law
}

/// Holds the odds, every method for the law, and a simulation to the reference.
fn check_law(words: &str) {
    check(words);
    let game = game(words);
    let (truth, model) = (by_reference(&game), Model::of(&game).unwrap());
    for method in plan::law(&model, game.within.unwrap(), &[0.0], Precision::Fractions) {
        let what = format!("{} on {words}", method.name);
        let found = Solver::new(&Unobserved).run(&method).expect(&what);
        assert_eq!(found.len(), truth.len(), "{what}");
        for ((position, found), (gain, chance)) in found.iter().zip(&truth) {
            assert_close(
                &model.walk().unwrap().scale.gain(*position),
                &gain.into(),
                &what,
            );
            assert_close(found, &chance.into(), &what);
        }
    }

    let law = Solver::new(&Unobserved)
        .law(&game, &model, None, Precision::Fractions)
        .unwrap();
    let squares: BigRational = truth
        .iter()
        .map(|(gain, chance)| gain * gain * chance)
        .sum();
    let variance = Real::from(&squares) - &law.mean_gain * &law.mean_gain;
    assert_close(&(&law.sd_gain * &law.sd_gain), &variance, words);

    const TRIALS: u64 = 2000;
    let played = simulate(&game, TRIALS, 1, &Unobserved).unwrap();
    let range = Real::Fraction(truth.keys().last().unwrap() - truth.keys().next().unwrap());
    let spread = |chance: &Real| (chance.to_f64() * (1.0 - chance.to_f64())).sqrt();
    for (played, exact, spread, range) in [
        (played.win, &law.win, spread(&law.win), 1.0),
        (played.ruin, &law.ruin, spread(&law.ruin), 1.0),
        (
            played.mean_gain,
            &law.mean_gain,
            law.sd_gain.to_f64(),
            range.to_f64(),
        ),
    ] {
        // Bernstein's inequality leaves a chance below 1 in 10,000 of missing by more.
        let slack = 4.5 * spread / (TRIALS as f64).sqrt() + 7.0 * range / TRIALS as f64 + 1e-9;
        assert!(
            (played - exact.to_f64()).abs() <= slack,
            "{played} on {words}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 80, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn all_three_agree_on_every_rule(start in 1..14_u64, goal in "(goal=(14|15|22))?", bets in 0..8_u64, wager in prop_oneof![games::wagers(), games::sized_wagers()], stops in games::stops()) {
        let goal = if wager.contains("bold") { "goal=15" } else { &goal };
        check_law(&format!("start={start} {goal} within={bets} {wager} {stops}"));
    }

    #[test]
    fn all_three_agree_with_no_start(bets in 0..8_u64, wager in games::sized_wagers(), stops in "(goal=[1-9])? (streak=[1-4])? (drawdown=[1-9])? (per-day=3 daily-loss=4)?") {
        check_law(&format!("within={bets} {wager} {stops}"));
    }

    #[test]
    fn all_three_agree_on_a_fraction(ends in "start=(4|8|16) (goal=(18|27|32))?", bets in 0..9_u64, wager in games::fractions()) {
        check_law(&format!("{ends} within={bets} {wager}"));
    }
}

/// Both tails are far below what a plain pass keeps. The process keeps them.
#[test]
fn tilted_passes_keep_the_digits_of_a_tail() {
    for words in [
        "within=900 payouts=+2:0.1,-1:0.7,-2:0.2",
        "within=900 p=0.75",
        "start=300 within=900 payouts=+2:0.1,-1:0.7,-2:0.2",
        "start=200 goal=330 within=600 payouts=+2:0.1,-1:0.9",
        "start=100 within=600 payouts=+2:0.6,-1:0.4",
    ] {
        let game = game(words);
        let (solver, model) = (Solver::new(&Unobserved), Model::of(&game).unwrap());
        let process = crate::model::Process::new(model.walk().unwrap().clone());
        let tails = |model: &Model| {
            let plan = plan::law(model, game.within.unwrap(), &[0.0], Precision::Fractions);
            let points = solver.run(&plan[1]).expect(words);
            [-1, 0, 1].map(|sign| {
                let tail = points.iter().filter(|(at, _)| at.signum() == sign);
                tail.fold(Real::from(0), |sum, (_, chance)| sum + chance)
            })
        };
        for (found, truth) in tails(&model)
            .iter()
            .zip(tails(&Model::Process(process, None)))
        {
            assert_close(found, &truth, words);
        }
    }
}
