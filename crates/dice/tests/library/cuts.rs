//! Explosions with no depth given, and endless calls within a result.

use heptad_dice::{Answer, Expression, Precision, Settings, Unobserved};

use crate::at_depth;

const TRIES: &str = "def tries(n) = if d6 <= n then 1 else 1 + tries(n);";

#[track_caller]
fn answer(text: &str, settings: &Settings, precision: Precision) -> Answer {
    let expression = Expression::parse(text).unwrap();
    expression
        .answer_with(settings, precision, &Unobserved)
        .unwrap()
}

/// A die that explodes with chance p averages its plain mean over 1 − p.
#[test]
fn no_cut_shows_in_a_mean() {
    for (text, expected) in [
        ("d6!", 4.2),
        ("d6!>=2", 21.0),
        ("d6!!>=2", 21.0),
        ("d6!p>=2", 16.0),
        ("d100!>=2", 5050.0),
        ("10d10!>=2cs>=8f1", 20.0),
        ("1000d2!", 3000.0),
        ("d2! >= 21", 1.0 / 1024.0),
        ("d4!! >= 41", 0.25_f64.powi(10)),
        // Past 100, the total is 101, 103, 105 and so on, each half as likely as the last.
        ("let r = d2!; r given r > 100", 103.0),
        ("let r = d2!; r given r > 70", 73.0),
        (&format!("{TRIES} tries(1) <= 3"), 91.0 / 216.0),
        (&format!("{TRIES} tries(2) < tries(1)"), 0.625),
        (&format!("{TRIES} tries(1) + tries(2)"), 9.0),
        (&format!("{TRIES} (tries(1))d6"), 21.0),
        (&format!("{TRIES} let t = tries(1); t given t > 200"), 206.0),
        ("def f() = if d2 == 1 then 0 else f() - 1; abs(f())", 1.0),
    ] {
        for precision in [Precision::Faithful, Precision::Approximate] {
            let found = answer(text, &Settings::default(), precision);
            let mean = found.mean().unwrap().to_f64();
            assert!((mean / expected - 1.0).abs() < 1e-9, "{text}: {mean}");
            let cut = found.cut_short().unwrap();
            assert!(cut.chance < 1e-9, "{text}: {cut:?}");
            let explodes = text.contains('!');
            assert_eq!(
                (cut.in_explosions, cut.in_calls),
                (explodes, !explodes),
                "{text}"
            );
        }
    }
}

#[test]
fn a_die_goes_just_deep_enough_and_at_least_nine_deep() {
    // 6^−16 and 10^−13 are the first powers under 1e-12.
    for (text, depth) in [("d6!", 15), ("d10!", 12), ("d100!", 9)] {
        let [usual, given] = [Settings::default(), at_depth(depth)]
            .map(|settings| answer(text, &settings, Precision::Exact));
        assert_eq!(usual, given, "{text}");
    }
}

/// Dice that explode on two faces in three or more take the renewal equation in floats.
#[test]
fn deep_chains_in_floats_agree_with_counts() {
    for text in [
        "d6!>=4",
        "d6!>=2",
        "d6!p>=2",
        "d6!!<6max20",
        "d{0:3,2:3,6,7}!<7",
        "2d4!>=2cs4",
        "d6!>=2cs0",
        "d6!>=2cs6f2",
        "let p = 2d3!>=2; [p]cs3 * [p]cs2",
    ] {
        let [exact, floats] = [Precision::Exact, Precision::Approximate]
            .map(|precision| answer(text, &Settings::default(), precision));
        let chance = |answer: &Answer, value| {
            let line = answer.outcomes().find(|line| line.value == value);
            line.map_or(0.0, |line| line.probability)
        };
        for value in exact
            .outcomes()
            .chain(floats.outcomes())
            .map(|line| line.value)
            .take(300)
        {
            let error = (chance(&exact, value) - chance(&floats, value)).abs();
            assert!(error < 3e-12, "{text}: {value}");
        }
    }
}

#[test]
fn faithful_odds_turn_to_floats_only_if_they_are_cut_anyway() {
    let faithful = |text, settings: Settings| {
        let expression = Expression::parse(text).unwrap();
        let answer = expression.answer_with(&settings, Precision::Faithful, &Unobserved);
        answer.ok().map(|answer| answer.is_approximate())
    };
    assert_eq!(faithful("10d6!", Settings::default()), Some(false));
    assert_eq!(faithful("5000d6!", Settings::default()), Some(true));
    assert_eq!(faithful("5000d6!", at_depth(9)), None);
    assert_eq!(faithful("100000d6", Settings::default()), None);
}

#[test]
fn a_cut_call_gives_no_impossible_outcome() {
    let evens = "def f() = if d2 == 1 then 2 else 2 + f(); f() % 2";
    let answer = answer(evens, &Settings::default(), Precision::Exact);
    assert_eq!(answer.range(), Some((0, 0)));
}
