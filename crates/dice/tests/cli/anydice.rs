//! Programs of AnyDice on the command line.

use serde_json::json;

use crate::{json, refusal, stdout};

#[test]
fn a_file_gives_each_output_with_its_label() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("rolls.txt");
    let program =
        "\\ advantage \\\r\noutput [highest 1 of (2d20)] named \"best\"\r\noutput d{}\r\n";
    std::fs::write(&path, program).unwrap();
    let report = json(&["-f", path.to_str().unwrap()]);
    let [best, empty] = [0, 1].map(|place| &report["distributions"][place]);
    assert_eq!(report["language"], "anydice");
    assert_eq!(
        (&best["label"], &best["mean"]["decimal"]),
        (&json!("best"), &json!(13.825))
    );
    assert_eq!(
        (&empty["label"], &empty["outcomes"]),
        (&json!("output 2"), &json!([]))
    );
}

#[test]
fn json_turns_to_floats_unless_exact_is_asked_for() {
    let program = "X: d6 loop N over {1..20} { X: [highest of X and X] } output X";
    assert_eq!(json(&[program])["distributions"][0]["approximation"], true);
    assert!(refusal(&[program, "--exact"]).contains("--approximate"));
}

#[test]
fn the_flag_takes_nothing_for_the_other_notation() {
    assert!(refusal(&["--anydice", "4d5"]).contains("output 4d5"));
}

#[test]
fn labels_stay_text() {
    let program = "output d2 named \"=1+1 <b>\u{1b}[31m\" output d3";
    let directory = tempfile::tempdir().unwrap();
    let plot = directory.path().join("plot.svg");
    let text = stdout(&[program, "--plot", plot.to_str().unwrap()]);
    let (svg, csv) = (
        std::fs::read_to_string(plot).unwrap(),
        stdout(&[program, "--format", "csv"]),
    );
    assert!(
        svg.contains("=1+1 &lt;b&gt;") && csv.contains("'=1+1"),
        "{csv}"
    );
    assert!(
        [text, svg, csv]
            .iter()
            .all(|shown| !shown.contains('\u{1b}'))
    );
}

#[test]
fn rolls_are_drawn_from_the_distribution() {
    let program = "function: f N:n { if N > 2 { result: N * N } } output [f d4]";
    let report = json(&["simulate", program, "--seed", "1", "--trials", "10000"]);
    let outcomes = report["outcomes"].as_array().unwrap();
    let values: Vec<_> = outcomes.iter().map(|outcome| &outcome["value"]).collect();
    assert_eq!(values, [9, 16]);
    assert!((outcomes[0]["count"].as_f64().unwrap() - 5000.0).abs() < 200.0);
}
