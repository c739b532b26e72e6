//! What every report and every error says as data.

use serde_json::{Value, json};

use crate::{json, refusal, stdout};

fn diagnostic(arguments: &[&str]) -> Value {
    let lines = refusal(&[arguments, &["--error-format", "json"]].concat());
    serde_json::from_str(lines.lines().last().unwrap()).unwrap()
}

#[test]
fn every_report_says_how_it_read_and_what_it_cut() {
    for command in [
        &["dist", "/r d6!"][..],
        &["versus", "/r d6!", "d4"],
        &["simulate", "/r d6!", "--trials", "500", "--seed", "1"],
        &["roll", "/r d6!", "--times", "500", "--seed", "1"],
        &["classic", "--peter", "/r d6!", "--games", "10"],
    ] {
        let command = [command, &["--explode-depth", "1", "--quiet"]].concat();
        let report = json(&command);
        let notes = report["notes"].to_string();
        assert!(
            notes.contains("chat window") && notes.contains("a chain"),
            "{notes}"
        );
        assert!(
            report["readings"][0]
                .as_str()
                .unwrap()
                .contains("exploding")
        );
        let text = stdout(&command).replace('\n', " ");
        assert!(command[0] == "roll" || text.starts_with(report["summary"].as_str().unwrap()));
    }
}

#[test]
fn an_error_has_its_span_and_whole_mends() {
    let error = diagnostic(&["# sneak\n2 × 4d6r1"]);
    assert_eq!(error["span"], json!([16, 17]));
    assert_eq!(
        error["hints"][0],
        json!({"why": "to reroll once", "text": "# sneak\n2 × 4d6ro1"})
    );
    assert_eq!(diagnostic(&["versus", "d6", "4d6r1"])["flag"], "B");
}

#[test]
fn flags_are_offered_only_where_they_help() {
    let offered = |arguments: &[&str]| diagnostic(arguments)["hints"].to_string();
    assert!(offered(&["20000d6", "--json"]).contains("--approximate"));
    assert_eq!(offered(&["1000000000d1000000000", "--json"]), "[]");
}

#[test]
fn a_result_of_only_0_or_1_is_a_chance() {
    let roll = "if d6 > 4 then 1 else 0";
    assert_eq!(
        json(&[roll])["summary"],
        format!("{roll} holds 33.33% of the time.")
    );
    assert_eq!(
        json(&["simulate", roll, "--trials", "50"])["is_question"],
        true
    );
    // Few rolls show no 2, but it can come up.
    assert_eq!(
        json(&[
            "simulate",
            "d{0:9999, 1:9999, 2}",
            "--trials",
            "9",
            "--seed",
            "1"
        ])["is_question"],
        false
    );
    assert_eq!(
        json(&["for n in 1..2; (n)d6cs6"])["distributions"][0]["is_question"],
        false
    );
}

#[test]
fn the_policy_comes_in_every_format() {
    let command = ["let r = d3; best(r, (let again = d3; again))", "--policy"];
    let text = stdout(&command);
    assert!(text.contains("r 2 to 3  r"), "{text}");
    let choice = &json(&command)["distributions"][0]["policy"][0];
    assert_eq!(
        choice["rules"][0],
        json!({"when": "r 1", "take": "(let again = d3; again)"})
    );
    let first = &choice["decisions"][0];
    assert_eq!(
        (&first["known"], &first["taken"]),
        (&json!({"r": 1}), &json!(1))
    );
    assert_eq!(first["options"][1]["mean"]["fraction"], "2");
    let csv = stdout(&[&command[..], &["--format", "csv"]].concat());
    assert!(
        csv.lines().nth(1).unwrap().ends_with(",1,r,false,1,1.0,1"),
        "{csv}"
    );
}

/// The true chances are 2^-50 and 1 − 2^-50, which the count rounds to 0 and 1.
#[test]
fn a_chance_that_a_cut_hides_is_given_as_a_bound() {
    let tosses = "def f() = if d2 == 1 then 1 else 1 + f(); f() > 50";
    for (command, expected) in [
        (&["d2! >= 101"][..], "holds under 1e-10% of"),
        (&["d2! < 101"], "holds over 99.9999999999% of"),
        (&["versus", "d2!", "100"], " under 1e-10% of"),
        (&[tosses], "holds under 1e-"),
        (&["d2! >= 21"], "holds 0.09766% of"),
        (&["d2! >= 101", "--explode-depth", "30"], "holds 0% of"),
        (&["d2 >= 101"], "holds 0% of"),
    ] {
        let summary = json(command)["summary"].to_string();
        assert!(summary.contains(expected), "{summary}");
    }
}
