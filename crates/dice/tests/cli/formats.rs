//! JSON, CSV and SVG.

use serde_json::json;

use crate::{json, stdout};

#[test]
fn dist_has_exact_ways_and_running_chances() {
    let report = json(&["dist", "-2d2", "d2!", "--explode-depth", "1"]);
    let expected = json!({
        "expression": "-2d2",
        "approximation": false, "total": "4",
        "mean": {"fraction": "-3", "decimal": -3.0},
        "std_dev": 0.5_f64.sqrt(),
        "median": -3,
        "cut_short": null,
        "label": null, "where": {}, "more": null, "symbol_means": null,
        "title": "-2d2", "policy": null, "read_as": "minus the total of 2 dice of 2 sides", "is_question": false,
        "outcomes": [
            {"value": -4, "ways": "1", "probability": 0.25, "at_least": 1.0, "at_most": 0.25, "symbols": null},
            {"value": -3, "ways": "2", "probability": 0.5, "at_least": 0.75, "at_most": 0.75, "symbols": null},
            {"value": -2, "ways": "1", "probability": 0.25, "at_least": 0.25, "at_most": 1.0, "symbols": null},
        ],
    });
    assert_eq!(report["distributions"][0], expected);
    assert_eq!(
        report["distributions"][1]["cut_short"],
        json!({"chance": 0.25, "is_upper_bound": false})
    );
}

#[test]
fn versus_and_classic_agree() {
    let (versus, classic) = (json(&["versus", "9d4", "6d6"]), json(&[]));
    assert_eq!(versus["win"]["fraction"], "48679795/84934656");
    for result in ["win", "draw", "loss"] {
        assert_eq!(versus[result], classic[result]);
    }
    assert_eq!(classic["peter"]["total"], "262144");
    assert_eq!(
        classic["colin"]["outcomes"][1],
        json!({"value": 7, "ways": "6"})
    );
}

#[test]
fn a_reported_seed_repeats_the_run_on_any_thread_count() {
    for command in [
        &["roll", "4d6kh3", "--times", "5"],
        &["simulate", "3d6!", "--trials", "50000"],
    ] {
        let first = json(command);
        let seed = first["seed"].as_str().unwrap();
        for threads in ["1", "3"] {
            assert_eq!(
                json(&[command, &["--seed", seed, "--threads", threads][..]].concat()),
                first
            );
        }
    }
}

#[test]
fn csv_has_a_header_and_keeps_text_as_text() {
    let cases: &[(&[&str], &str)] = &[
        (
            &["-d2"],
            "expression,value,ways,total,probability,at_least,at_most\n\
             '-d2,-2,1,2,0.5,1.0,0.5\n'-d2,-1,1,2,0.5,0.5,1.0\n",
        ),
        (
            &["versus", "d2", "1"],
            "win_fraction,win_decimal,draw_fraction,draw_decimal,loss_fraction,loss_decimal\n\
             1/2,0.5,1/2,0.5,0,0.0\n",
        ),
        (&["roll", "2d1kh1"], "value,dice\n1,2d1 [1 (1)]\n"),
        (&["simulate", "d1", "--trials", "3"], "value,count\n1,3\n"),
    ];
    for (arguments, expected) in cases {
        assert_eq!(
            stdout(&[arguments, &["--format", "csv"][..]].concat()),
            *expected
        );
    }
    let classic = stdout(&["--format", "csv", "--games", "10"]);
    assert!(
        classic
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .all(|cell| !cell.is_empty()),
        "{classic}"
    );
}

#[test]
fn plots_name_what_they_show() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    let cases: &[(&[&str], &str)] = &[
        (&["7"], "Chance of each value of 7"),
        (
            &["d6[a<b>&]", "2d{1,1000000}", "--at-least"],
            "d6[a&lt;b&gt;&amp;]",
        ),
        (&["100d6", "d6!", "--at-most"], "at most"),
        (&["versus", "d6", "d1000"], "d1000 wins"),
        (&["versus", "1", "1"], "Draw"),
        (&["simulate", "d6", "--trials", "1"], "Exact"),
        (&["classic", "--games", "500"], "95% interval"),
    ];
    for (arguments, text) in cases {
        stdout(&[arguments, &["--plot", path.to_str().unwrap()][..]].concat());
        let picture = std::fs::read_to_string(&path).unwrap();
        assert!(
            picture.contains(text) && !picture.contains("NaN"),
            "{arguments:?}"
        );
    }
}
