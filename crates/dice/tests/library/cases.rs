//! Best play and the meaning of pools, held to answers from enumeration and backward induction.

use heptad_dice::report::{self, Request};
use heptad_dice::{Precision, Program, Unobserved};
use serde_json::Value;

fn cases(group: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../data/meaning.json")).unwrap();
    all[group].as_array().unwrap().clone()
}

fn program(text: &Value) -> Program {
    Program::parse(text.as_str().unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

fn check_means(group: &str, effort: u32) {
    for case in cases(group) {
        let mut request = Request::default();
        request.settings.effort = effort;
        request.precision = if case["args"].is_null() {
            Precision::Faithful
        } else {
            Precision::Approximate
        };
        let report = report::dist(&[program(&case["program"])], &request, &Unobserved);
        let report = report.unwrap_or_else(|error| panic!("{}: {error}", case["name"]));
        let mean = report.distributions[0].mean.as_ref().unwrap();
        match case["mean"].as_f64() {
            Some(float) => assert!((mean.to_f64() / float - 1.0).abs() < 1e-9, "{case}: {mean}"),
            None => assert_eq!(mean.fraction().unwrap().to_string(), case["mean"], "{case}"),
        }
    }
}

#[test]
fn best_play_has_the_known_means() {
    check_means("best_play", 1);
}

#[test]
#[ignore = "a million states take a minute without optimisation"]
fn the_first_player_wins_pig_to_100() {
    check_means("large", 10);
}

#[test]
fn pools_tables_and_long_chains_have_the_known_means() {
    check_means("language", 1);
}

#[test]
fn lines_and_sweeps_make_the_right_rows() {
    for case in cases("rows") {
        assert_eq!(
            program(&case["program"]).rows().len(),
            case["rows"],
            "{case}"
        );
    }
}

#[test]
fn a_slip_is_read_as_meant_or_mended() {
    for case in cases("misread") {
        crate::misread::check(
            case["typed"].as_str().unwrap(),
            case["means"].as_str().unwrap(),
        );
    }
}
