//! Players' questions, against answers from independent code.

use heptad_common::number;
use heptad_ruin::Exact;
use serde_json::Value;

use crate::{fed, ruin, text};

/// Decimals must agree to this share of their size, and fractions exactly where both are known.
fn check(topic: &str, tolerance: f64) {
    let topics: Value = serde_json::from_str(include_str!("../data/questions.json")).unwrap();
    for case in topics[topic].as_array().unwrap() {
        let command = case["command"].as_str().unwrap();
        let input = case["stdin"].as_str().unwrap_or_default();
        let output = fed(&format!("{command} --json"), input.as_bytes());
        assert!(
            output.status.success(),
            "{command}: {}",
            text(output.stderr)
        );
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        for (field, expected) in case["expect"].as_object().unwrap() {
            let found = report.pointer(field).or(report["odds"].pointer(field));
            let (found, expected) = (found.unwrap(), expected.as_str().unwrap());
            let decimal = found.as_f64().or(found["decimal"].as_f64()).unwrap();
            let truth = Exact::from(number::rational(expected).unwrap()).to_f64();
            let fraction = found["fraction"]
                .as_str()
                .filter(|_| !expected.contains('e'));
            assert!(
                (decimal - truth).abs() <= tolerance * truth.abs()
                    && fraction.is_none_or(|fraction| fraction == expected),
                "{command}: {field} is {found}, not {expected}"
            );
        }
    }
}

macro_rules! topics {
    ($($topic:ident)*) => {
        $(#[test]
        fn $topic() {
            check(stringify!($topic), 1e-11);
        })*
    };
}

topics!(session drawdown streak floor bet round results ladder fraction);

#[test]
fn long_sessions() {
    check("long_sessions", 1e-9);
}

/// Questions that a default could turn into other ones. An answer must also keep to its own `error`,
/// given that the simulated references are themselves good to about 0.001.
#[test]
fn the_question_that_was_meant_is_answered() {
    let file: Value = serde_json::from_str(include_str!("../data/meant.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let (why, words) = (&case["why"], case["args"].as_str().unwrap());
        let mut command = ruin(&format!("{words} --json"));
        let output = command.current_dir("tests/data/exports").output().unwrap();
        let exit = case["exit"].as_i64().unwrap_or(0) as i32;
        assert_eq!(
            output.status.code(),
            Some(exit),
            "{why}: {}",
            text(output.stderr)
        );
        for (field, expected) in case["expect"].as_object().into_iter().flatten() {
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let found = report.pointer(&format!("/{field}")).unwrap();
            let found = found.as_f64().or(found["decimal"].as_f64()).unwrap();
            let expected = expected.as_f64().unwrap();
            let within = case["within"].as_f64().unwrap_or(1e-9 * expected.abs());
            let within = within.min(
                report["error"]
                    .as_f64()
                    .map_or(within, |error| error + 0.001),
            );
            assert!(
                (found - expected).abs() <= within,
                "{why}: {field} is {found}, not {expected}"
            );
        }
    }
}

/// A break-even player has each of the first three records at least once in 16 times.
#[test]
fn a_few_bets_get_no_verdict() {
    for (record, verdict) in [
        ("1-0 --odds +400", "It is too soon"),
        ("4-0", "It is too soon"),
        ("0-1 --odds -400", "This shows no edge"),
        ("10-0", "This is more than luck"),
        ("0-10", "This is worse than bad luck"),
    ] {
        let text = String::from_utf8(crate::run(&format!("luck {record}")).stdout).unwrap();
        assert!(text.starts_with(verdict), "{record}: {text}");
    }
}

#[test]
fn a_gain_with_the_digits_of_a_float_is_answered() {
    for question in ["odds 100", "session 100", "simulate 100 --seed 1"] {
        let [pasted, exact] = ["0.9090909090909091", "10/11"].map(|gain| {
            let game = format!("--within 100 --bet 10 --payouts +{gain}:0.55,-1:0.45");
            let output = fed(&format!("{question} {game} --json"), b"");
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let ruin = &report["ruin"];
            let chance = ruin.as_f64().or(ruin["decimal"].as_f64()).unwrap();
            (chance, report["error"].as_f64().unwrap_or(0.01))
        });
        // A simulation's error is at 95%, so twice it is four standard deviations.
        assert!((pasted.0 - exact.0).abs() <= 2.0 * pasted.1, "{question}");
    }
}
