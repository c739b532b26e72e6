//! `find`, against trying every value.

use heptad_ruin::{Game, Unknown};

use crate::{game, rational};

fn ruin(game: &Game) -> f64 {
    game.odds().unwrap().ruin.to_f64()
}

/// With a goal the risk does not rise steadily with the bet, so a bisection would go wrong here.
#[test]
fn the_bet_is_the_last_before_the_first_risky_one() {
    let mut not_monotone = 0;
    for words in [
        "start=60 goal=75 p=0.55",
        "start=60 goal=64 p=0.52",
        "start=60 goal=100 within=40 p=0.48",
        "start=50 within=30 payouts=3:0.3,-1:0.6,-2:0.1",
        "start=50 goal=58 payouts=2:0.4,-1:0.6",
        "start=60 goal=70 p=0.6 strategy=martingale",
        "start=60 goal=66 p=0.47 strategy=martingale",
        "start=60 goal=66 p=0.55 strategy=martingale when-short=stop",
        "start=60 within=20 p=0.5 strategy=martingale",
    ] {
        let risks = Vec::from_iter((1..=61).map(|bet| ruin(&game(&format!("{words} bet={bet}")))));
        for risk in ["0.00137", "0.0213", "0.0431", "0.0771", "0.1513", "0.3107"] {
            let is_safe = |ruin: &&f64| **ruin <= risk.parse().unwrap();
            let expected = risks.iter().take_while(is_safe).count();
            not_monotone += usize::from(risks.iter().filter(is_safe).count() > expected);
            let found = game(words).find(Unknown::Bet, &rational(risk)).unwrap();
            assert_eq!(
                found.value.unwrap_or(0.0),
                expected as f64,
                "{words} at {risk}"
            );
        }
    }
    assert!(not_monotone >= 3, "{not_monotone}");
}

#[test]
fn the_chance_is_the_least_that_is_safe() {
    for (rest, odds) in [
        ("start=20", "1"),
        ("start=20 within=50", "3"),
        ("start=5 goal=30", "1/2"),
    ] {
        let at = |chance: f64| {
            game(&format!(
                "{rest} payouts={odds}:{chance:.9},-1:{:.9}",
                1.0 - chance
            ))
        };
        let least = at(0.5)
            .find(Unknown::Chance, &rational("5%"))
            .unwrap()
            .value
            .unwrap();
        assert!(
            ruin(&at(least)) <= 0.05 && ruin(&at(least - 1e-9)) > 0.05,
            "{rest}"
        );
    }
}

/// Endless play is ruined with chance exp(−2 × rate × start / variance).
#[test]
fn the_rate_is_found_at_any_scale_and_sign() {
    let least = |words: &str| {
        game(words)
            .find(Unknown::Rate, &rational("1%"))
            .unwrap()
            .value
            .unwrap()
    };
    for (start, sd) in [(5000.0, 90.0), (1e9, 1.0), (1.0, 1000.0)] {
        let expected = 100_f64.ln() * sd * sd / 2.0 / start;
        let found = least(&format!("start={start} rate=0 sd={sd}"));
        assert!(
            (found / expected - 1.0).abs() < 1e-7,
            "{found}, not {expected}"
        );
    }
    let losing = least("start=1000 within=100 rate=0 sd=10");
    let at_it = ruin(&game(&format!("start=1000 within=100 rate={losing} sd=10")));
    assert!(
        losing < 0.0 && (at_it - 0.01).abs() < 1e-7,
        "{losing} has {at_it}"
    );
}
