//! Answers computed by other tools.

use heptad_common::exact;
use heptad_ruin::Exact;
use serde_json::Value;

use crate::{game, rational, solved};

/// The leading digits and the power of ten.
fn split(text: &str) -> (f64, i64) {
    let text = text.replace(',', "");
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.parse().unwrap(), power.parse().unwrap())
}

fn is_close(value: &Exact, expected: &str) -> bool {
    let ((digits, power), (true_digits, true_power)) =
        (split(&exact::significant(value, 17)), split(expected));
    let ratio = digits * 10_f64.powi((power - true_power).clamp(-300, 300) as i32) / true_digits;
    (ratio - 1.0).abs() < 1e-13
}

fn check_all(data: &str, is_chosen: fn(&str) -> bool) {
    let data: Value = serde_json::from_str(data).unwrap();
    for case in data["cases"].as_array().unwrap() {
        let words = case["game"].as_str().unwrap();
        if !is_chosen(words) {
            continue;
        }
        let odds = solved(words);
        for (field, expected) in case.as_object().unwrap() {
            let value = match field.as_str() {
                "game" => continue,
                "win" => Some(odds.win.clone()),
                "ruin" => Some(odds.ruin.clone()),
                "mean_gain" => odds.mean_gain.clone(),
                "mean_bets" => odds.mean_bets.clone(),
                "mean_staked" => odds.mean_staked.clone(),
                "variance_bets" => odds.variance_bets.clone(),
                "mean_bets_given_win" => odds.mean_bets_given_win.clone(),
                "mean_bets_given_ruin" => odds.mean_bets_given_ruin.clone(),
                "mean_final_wealth" => odds
                    .mean_gain
                    .as_ref()
                    .map(|gain| plus(gain, game(words).start.unwrap())),
                other => panic!("unknown field {other}"),
            };
            let matches = match (&value, expected.as_str()) {
                (Some(value), Some(rounded)) if rounded.contains('e') => is_close(value, rounded),
                (value, expected) => value.as_ref().map(Exact::to_string).as_deref() == expected,
            };
            assert!(matches, "{words}: {field} is {value:?}, not {expected}");
        }
    }
}

fn plus(value: &Exact, whole: u64) -> Exact {
    match value.fraction() {
        Some(fraction) => (fraction + rational(&whole.to_string())).into(),
        None => exact::approximate(value.to_f64() + whole as f64),
    }
}

#[test]
fn reference_cases_match() {
    check_all(include_str!("../data/reference.json"), |_| true);
}

const LARGE: &str = include_str!("../data/large.json");

#[test]
fn extreme_games_with_a_limit_keep_their_digits() {
    check_all(LARGE, |words| words.contains("within"));
}

#[test]
fn extreme_games_with_no_limit_keep_their_digits() {
    check_all(LARGE, |words| !words.contains("within"));
}

#[test]
fn short_fractions_survive_huge_games() {
    let bold = solved("start=333333333 goal=1000000007 strategy=bold");
    assert_eq!(bold.win.to_string(), "333333333/1000000007");
    assert_eq!(bold.mean_bets.unwrap().to_string(), "2");
    let lottery = solved("start=3 goal=1e9 payouts=+1e9:1/2,-1:1/2");
    assert_eq!(lottery.win.to_string(), "7/8");
    let one_bet = solved("start=1 goal=2 p=18/37 within=1e18");
    assert_eq!(one_bet.win.to_string(), "18/37");
}

#[test]
fn a_limit_too_late_to_follow_is_still_answered() {
    for words in [
        "start=5e8 goal=1e9 p=18/37",
        "start=1000 goal=2000 payouts=+1.5:0.045,+1:0.385,0:0.085,-1:0.485",
        "start=100 payouts=+2:0.4,-1:0.6",
        "start=1000 goal=2000 p=18/37 strategy=martingale",
        "start=20 goal=50 rate=-1 sd=9",
    ] {
        let (unlimited, limited) = (solved(words), solved(&format!("{words} within=1e15")));
        for (late, never) in [(limited.win, unlimited.win), (limited.ruin, unlimited.ruin)] {
            assert_eq!(
                exact::significant(&late, 12),
                exact::significant(&never, 12),
                "{words}"
            );
        }
        assert_eq!(limited.mean_bets, None);
    }
}

#[test]
fn endless_fair_play_loses_all_but_the_leftover() {
    // Falls of 2 in a fair game of +1 and -2 leave 0 or 1, in the long run as 1 to 2.
    let odds = solved("start=50 payouts=+1:2/3,-2:1/3");
    assert!(is_close(&odds.mean_gain.unwrap(), "-49.33333333333333"));
    assert!(odds.mean_bets.unwrap().is_infinite());
}

#[test]
fn endless_tables_match_their_characteristic_roots() {
    let sports = solved("start=28 payouts=+0.91:0.55,-1:0.45");
    assert!(is_close(&sports.ruin, "0.047151678191826924"));
    let slots = solved("start=40410 payouts=+9890:0.005,+1890:0.02,+190:0.125,-110:0.85");
    assert!(is_close(&slots.ruin, "0.049993102581435372"));
    let fair = solved("start=30087 payouts=-8:51/271,0:84/271,+3:136/271");
    assert!(is_close(&fair.mean_gain.unwrap(), "-30082.580636856797"));
}

/// Neither the steps nor the exponents fit in 32 bits. The values are 1 − 0.99¹⁰⁰, (2/3)^(10¹²) and
/// (9¹⁰⁰ − 1)/(9^(10⁹) − 1).
#[test]
fn long_steps_and_far_exponents_keep_their_digits() {
    let jackpot = solved("start=100 goal=4294967396 payouts=+4294967296:1%,-1:99%");
    assert!(is_close(&jackpot.win, "0.6339676587267705"));
    assert!(is_close(
        &solved("start=1e12 p=0.6").ruin,
        "2.083329285040467e-176091259056"
    ));
    assert!(is_close(
        &solved("start=100 goal=1e9 p=0.1").win,
        "9.658864405706961e-954242415"
    ));
}

#[test]
fn a_near_certain_win_does_not_pass_one() {
    let odds = solved("start=1000 goal=2000 payouts=+0.91:0.55,-1:0.45");
    assert_eq!(odds.win.to_f64(), 1.0);
    assert!(is_close(&odds.ruin, "4.9984586877676966e-49"));
}
