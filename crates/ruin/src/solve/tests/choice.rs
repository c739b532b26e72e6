//! Which method answers. All give the same digits, so only this can tell a poor choice.

use super::words::game;
use crate::Unobserved;
use crate::model::{Model, NEVER};
use crate::solve::method::Method;
use crate::solve::solution::Precision;
use crate::solve::{Solver, plan};

/// A game, and the methods that are tried until one answers.
const CHOICES: &str = "\
start=9 goal=20 p=2/5 | simple walk
start=100 goal=150 fraction=1/5 p=0.8 | upside down
start=37 goal=150 payouts=+2:1/2,-3:1/2 | banded
start=500 goal=1e9 payouts=+35:1/37,-1:36/37 | banded, banded
start=3000 goal=6000 payouts=+401:0.2,+90:0.1,-150:0.7 | banded, Schur
start=20 goal=40 payouts=+0.90909:0.55,-1:0.45 | banded, draining
start=20 payouts=+2:0.4,-1:0.6 | skip-free walk
start=20 payouts=+3:1/2,-2:1/2 | ladder heights
start=20 payouts=+0.9090909:0.7,-1:0.3 | ladder heights, draining
start=20 payouts=+9999999:1e-7,-1.0000001:0.9999999 | ladder heights, far goal, draining, none
start=1e9 payouts=+10000001:10000000,-10000000:10000001 | ladder heights, far goal, draining, certain ruin
start=30 within=9 payouts=+2:1/3,-3:2/3 | out of reach
start=30 within=10 payouts=+2:1/3,-3:2/3 | fractions
start=30 within=1e6 p=18/37 | fractions, first passage
start=20 goal=50 within=9000 payouts=+2:1/3,-1:2/3 | fractions, convolution
start=200 goal=500 within=1e9 payouts=+2:1/3,-1:2/3 | fractions, settled
start=90 within=1e4 payouts=+2:0.2,+1:0.3,-1:0.3,-2:0.2 | fractions, generating function
start=5000 within=1e6 payouts=jacks-9-6 | fractions, settled, generating function
start=1000 within=1e5 payouts=blackjack | fractions, settled, generating function
start=5 within=1e12 payouts=+2:0.3,-1:0.7 | fractions, generating function, convolution
start=30 within=300 payouts=+0.9090909:0.5,0:0.1,-1:0.4 | fractions, settled, generating function, convolution, transient
start=20 goal=35 p=18/37 strategy=martingale | elimination
start=500 goal=900 p=18/37 strategy=martingale | elimination, iteration, elimination, iteration, elimination, climb
start=501 goal=900 p=18/37 strategy=martingale bet=2 | elimination
start=37 within=30 p=18/37 strategy=martingale | fractions
start=3 goal=6 within=10000 p=18/37 strategy=martingale | fractions, transient
start=3 goal=6 within=10001 p=18/37 strategy=martingale | fractions, settled
start=900 goal=1800 within=2000 p=18/37 strategy=martingale | fractions, transient, backward induction
start=4 streak=3 p=0.6 | elimination
drawdown=10 p=1 | no end
start=20 goal=30 drawdown=5 p=0.55 | elimination
start=100 goal=200 drawdown=10 payouts=+0.91:0.55,-1:0.45 | excursions
start=9 drawdown=3 trail-until=12 p=1/2 | certain ruin
start=100 goal=200 p=18/37 strategy=dalembert | elimination, iteration
start=3333 goal=10007 p=18/37 strategy=bold max-bet=1019 | elimination, iteration";

/// The same for where play stops. A gain of 0.89 and a loss of 1 span 189 steps.
const LAWS: &str = "\
start=30 within=9 payouts=+2:1/3,-3:2/3 | fractions
start=30 within=900 payouts=+2:0.3,0:0.1,-1:0.6 | fractions, convolution
start=30 within=188 payouts=+0.89:0.501,0:0.1,-1:0.399 | fractions, transient
start=30 within=189 payouts=+0.89:0.501,0:0.1,-1:0.399 | fractions, convolution
start=30 within=188 payouts=+0.89:0.501,-1:0.499 | fractions, convolution
start=3 goal=6 payouts=+0.89:0.501,0:0.1,-1:0.399 | fractions, convolution
start=1 goal=2 payouts=+1:0.3,0:0.1,-1:0.6 | fractions";

fn tried<T>(solver: &Solver, plan: &[Method<T>]) -> String {
    let answering = plan.iter().position(|method| solver.run(method).is_ok());
    let names = plan.iter().map(|method| method.name).chain(["none"]);
    Vec::from_iter(names.take(answering.unwrap_or(plan.len()) + 1)).join(", ")
}

#[track_caller]
fn check(table: &str, tried: impl Fn(&Solver, &Model, Option<u64>) -> String) {
    let stray = |line: &str| {
        let (words, expected) = line.split_once(" | ").unwrap();
        let (game, solver) = (game(words), Solver::new(&Unobserved));
        let found = tried(&solver, &Model::of(&game).unwrap(), game.within);
        (found != expected).then(|| format!("{words} | {found}"))
    };
    assert_eq!(Vec::from_iter(table.lines().filter_map(stray)), [""; 0]);
}

#[test]
fn each_game_goes_to_the_method_that_suits_it() {
    check(CHOICES, |solver, model, within| {
        tried(solver, &solver.plan(model, within, Precision::Fractions))
    });
}

#[test]
fn each_law_goes_to_the_method_that_suits_it() {
    check(LAWS, |solver, model, within| {
        tried(
            solver,
            &plan::law(model, within.unwrap_or(NEVER), &[0.0], Precision::Fractions),
        )
    });
}

#[test]
fn fractions_are_sought_only_when_they_are_wanted() {
    let table = "start=30 within=10 payouts=+2:1/3,-3:2/3 | generating function, convolution";
    check(table, |solver, model, within| {
        tried(solver, &solver.plan(model, within, Precision::Chances))
    });
}

#[test]
fn ruin_that_is_certain_is_exactly_one() {
    let odds = game("start=9 streak=4 p=0.45").odds().unwrap();
    assert_eq!(odds.ruin.fraction(), Some(&num_traits::one()));
}
