//! The least safe start.

use heptad_ruin::{Bankroll, NoBankroll, Unobserved, bankroll, odds};

use crate::{game, rational};

fn found(risk: &str, words: &str) -> Bankroll {
    bankroll(&game(words), &rational(risk), &Unobserved).unwrap()
}

#[test]
fn closed_forms_give_the_same_bankroll() {
    // The ceiling of ln(risk) / ln(q/p), and of ln(risk) × sd² / (−2 × rate).
    assert_eq!(found("1%", "p=0.51").bankroll, Some(116));
    assert_eq!(
        found("5%", "p=0.500000000001").bankroll,
        Some(748_933_068_389)
    );
    assert_eq!(found("5%", "rate=4 sd=90 per=100").bankroll, Some(3034));
}

#[test]
fn a_risk_that_is_met_exactly_is_enough() {
    assert_eq!(found("5%", "goal=100").bankroll, Some(95));
    assert_eq!(found("8/27", "p=0.6").bankroll, Some(3));
    assert_eq!(found("1/8", "within=3").bankroll, Some(3));
    assert_eq!(
        found("0", "within=30 payouts=+1:1/2,-2:1/2").bankroll,
        Some(62)
    );
    assert_eq!(found("0", "p=1").bankroll, Some(1));
    assert_eq!(found("1", "p=0.1").bankroll, Some(0));
}

#[test]
fn the_search_finds_what_trying_every_start_finds() {
    for words in [
        "goal=60 p=18/37 strategy=martingale bet=3 max-bet=20",
        "goal=60 p=18/37 strategy=martingale bet=2 when-short=stop",
        "goal=60 p=0.4 strategy=bold max-bet=7",
        "within=40 p=18/37 strategy=martingale",
        "within=50 p=18/37 strategy=martingale bet=3 max-bet=20",
        "goal=40 within=50 p=0.4 strategy=martingale bet=2",
        "payouts=+0.91:0.55,-1:0.45",
        "payouts=+523:0.005,+120:0.02,+13:0.165,-5:0.81",
        "within=60 payouts=+35:1/37,-1:36/37",
        "payouts=+1.5:0.5,-1:0.4,-2:0.1",
        "goal=80 within=100 rate=-0.1 sd=2",
    ] {
        let game = game(words);
        let is_safe = |&start: &u64| {
            odds(&game.starting_at(start), &Unobserved)
                .unwrap()
                .ruin
                .to_f64()
                <= 0.3
        };
        assert_eq!(found("0.3", words).bankroll, (0..).find(is_safe), "{words}");
    }
}

#[test]
fn finely_divided_tables_have_a_bankroll() {
    for (risk, table, least) in [
        ("5%", "+9890:0.005,+1890:0.02,+190:0.125,-110:0.85", 40_410),
        ("5%", "+5237:0.005,+1204:0.02,+131:0.165,-55:0.81", 4805),
        ("1%", "+0.9091:0.55,-1:0.45", 43),
    ] {
        let found = found(risk, &format!("payouts={table}"));
        assert_eq!(found.bankroll, Some(least), "{table}");
    }
}

#[test]
fn a_search_that_would_take_minutes_is_refused() {
    let game = game("within=5e4 p=18/37 strategy=martingale").exactly();
    let refusal = bankroll(&game, &rational("5%"), &Unobserved).unwrap_err();
    assert!(refusal.to_string().contains("give fewer bets"), "{refusal}");
}

#[test]
fn it_says_why_there_is_none() {
    for (risk, words, reason) in [
        ("99%", "p=1/2", NoBankroll::RuinIsCertain),
        ("5%", "payouts=+35:1/37,-1:36/37", NoBankroll::RuinIsCertain),
        ("0", "p=0.9", NoBankroll::RuinIsAlwaysPossible),
        (
            "0",
            "rate=1 sd=1 within=5",
            NoBankroll::RuinIsAlwaysPossible,
        ),
    ] {
        let none = found(risk, words);
        assert_eq!(
            (none.bankroll, none.reason),
            (None, Some(reason)),
            "{words}"
        );
    }
}
