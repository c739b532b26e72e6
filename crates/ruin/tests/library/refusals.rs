//! Games that make no sense, or are too large.

use std::sync::atomic::{AtomicU32, Ordering};

use heptad_ruin::{Drawdown, Error, Game, Ladder, Payouts, Sizing, odds};

use crate::{game, rational};

/// The observer hears fifty times in a second's work, and a refusal may take two.
fn quick_refusal(game: &Game) -> String {
    let reports = AtomicU32::new(0);
    let patience = |_, _| reports.fetch_add(1, Ordering::Relaxed) < 100;
    odds(&game.clone().exactly(), &patience)
        .unwrap_err()
        .to_string()
}

#[test]
fn bad_games_are_refused_by_name() {
    for (words, expected) in [
        ("start=5 goal=4", "the start, 5, is above the goal, 4"),
        ("start=1e16", "the start is 10,000,000,000,000,000"),
        ("start=5 p=3/2", "1.5 is no chance"),
        ("start=5 p=1e-200", "more than 100 digits"),
        ("start=5 bet=0", "the bet is 0"),
        (
            "start=5 goal=9 strategy=paroli bet=3 max-bet=2",
            "the table limit is 2",
        ),
        ("start=5 strategy=bold", "add `goal`"),
        ("start=5 strategy=martingale", "needs a goal or a limit"),
        ("start=5 rate=1 sd=0", "it must be above 0"),
        ("start=1e9 rate=1 sd=1e-9", "give a larger one"),
        ("start=5 goal=1e12 strategy=martingale", "too many states"),
        (
            "start=1000 within=2e5 p=18/37 strategy=martingale when-short=stop",
            "give fewer bets",
        ),
        ("start=5 within=1e9 strategy=martingale", "give fewer bets"),
        (
            "start=5 goal=1e6 payouts=+0.90909:0.5,+1.5:0.05,-1:0.45",
            "bring the goal nearer",
        ),
        (
            "start=5 payouts=+0.90909:0.5,+1.5:0.05,-1:0.45",
            "limit the bets",
        ),
        (
            "start=5 within=1e12 payouts=+2:1/3,-1:2/3",
            "give fewer bets",
        ),
    ] {
        let message = quick_refusal(&game(words));
        assert!(message.contains(expected), "{words}: {message}");
    }
}

#[test]
fn states_that_multiply_between_barriers_are_refused_early() {
    let game = game("start=100 goal=200 payouts=+10/11:0.55,-1:0.45")
        .with_sizing(Sizing::Fraction(rational("2%")))
        .with_drawdown(Drawdown::Share(rational("20%")));
    assert!(quick_refusal(&game).contains("too many states"));
}

#[test]
fn states_that_keep_spreading_are_refused_early() {
    let streak = game("start=1000 within=1e5 payouts=pass-345x");
    let ladder = game("start=100 within=100 payouts=+35:1/37,-1:36/37");
    for game in [
        streak.with_streak(10),
        ladder.with_sizing(Sizing::Ladder(Ladder::fibonacci())),
    ] {
        assert!(quick_refusal(&game).contains("give fewer bets"));
    }
}

#[test]
fn bad_tables_are_refused_by_name() {
    for (table, expected) in [
        ("", "'' is not GAIN:CHANCE"),
        ("+1:0,5,-1:0,5", "'5' is not GAIN:CHANCE"),
        ("+1:0.5,-1:0.4", "sum to 0.9, not 1; add 0.1"),
        ("+1:2/3,-1:2/3", "sum to 4/3, not 1; take away 1/3"),
        ("win:1/2,-1:1/2", "the gain 'win'"),
        ("+1:1.5,-1:-0.5", "the chance '1.5'"),
        ("36:1/37,0:36/37", "net of the stake"),
    ] {
        let message = table.parse::<Payouts>().unwrap_err().to_string();
        assert!(message.contains(expected), "{table}: {message}");
    }
}

#[test]
fn equal_gains_merge_and_impossible_ones_drop_out() {
    assert_eq!(
        "-1:1/4,+1:50%,-1.0:0.25,-9:0".parse::<Payouts>(),
        "+1:1/2,-1:1/2".parse()
    );
}

#[test]
fn the_observer_can_stop_long_work() {
    for words in [
        "start=900 within=5000 payouts=+2:1/3,-1:2/3",
        "start=900 within=5000 strategy=martingale",
        "start=900 goal=1e6 strategy=martingale",
        "start=900 goal=1e5 payouts=+35:1/37,-1:36/37",
        "start=900 payouts=+3:1/2,-2:1/2",
    ] {
        assert_eq!(
            odds(&game(words), &|_, _| false),
            Err(Error::Stopped),
            "{words}"
        );
    }
}
