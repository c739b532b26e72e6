//! Sweeps, symbols, endless results and files, in each command and format.

use insta_cmd::assert_cmd_snapshot;
use serde_json::json;

use crate::{dice, json, refusal, stdout};

const TRIES: &str = "def tries() = if d6 > 2 then 1 else 1 + tries(); tries()";
const ATTACK: &str = r#"2d{"hit":2, "crit", 0:3}"#;
const CHECKS: &str = r#"for dc in 10,15; show "plain": d20 >= dc; show "best": 2d20kh1 >= dc"#;

#[test]
fn snapshots() {
    let cases: &[(&str, &[&str])] = &[
        ("sweep", &[CHECKS]),
        (
            "grid",
            &["for a in 1..2; for b in 1..3; (a)d6 > (b)d6", "--exact"],
        ),
        (
            "every_outcome",
            &[
                r#"for n in 1..2; show "sum": (n)d2; show "hits": (n)d{"hit", 0}"#,
                "--all",
            ],
        ),
        ("tally", &[ATTACK]),
        ("endless", &[TRIES, "d4", "--up-to", "2"]),
        (
            "rolled",
            &[
                "roll",
                r#"for n in 1..2; draw(n, deck{"elf":2, 0})"#,
                "--seed",
                "1",
            ],
        ),
        (
            "simulated",
            &["simulate", CHECKS, "--trials", "1000", "--seed", "1"],
        ),
    ];
    for (name, arguments) in cases {
        assert_cmd_snapshot!(*name, dice(arguments));
    }
}

#[test]
fn json_says_which_row_and_which_symbols() {
    let row = &json(&[CHECKS])["distributions"][3];
    assert_eq!(
        [&row["label"], &row["where"], &row["mean"]["fraction"]],
        [&json!("best"), &json!({"dc": 15}), &json!("51/100")]
    );
    let tally = &json(&[ATTACK])["distributions"][0];
    assert_eq!(
        [&tally["mean"], &tally["symbol_means"]["hit"]["fraction"]],
        [&json!(null), &json!("2/3")]
    );
    assert_eq!(
        tally["outcomes"][5],
        json!({"value": null, "ways": "4", "probability": 1.0 / 9.0, "at_least": null, "at_most": null, "symbols": {"hit": 2}})
    );
    assert_eq!(
        json(&[TRIES, "--up-to", "3"])["distributions"][0]["more"]["fraction"],
        "1/27"
    );

    let certain = r#"for n in 1..2; (n)d{"hit"}"#;
    let roll = &json(&["roll", certain])["rolls"][1];
    assert_eq!(
        [&roll["where"], &roll["symbols"], &roll["value"]],
        [&json!({"n": 2}), &json!({"hit": 2}), &json!(null)]
    );
    let simulation = &json(&["simulate", certain, "--trials", "5"])["simulations"][1];
    assert_eq!(
        simulation["outcomes"],
        json!([{"value": null, "count": 5, "probability": 1.0, "at_least": null, "at_most": null, "symbols": {"hit": 2}}])
    );
    assert_eq!(simulation["symbol_means"], json!({"hit": 2.0}));
}

#[test]
fn one_seed_gives_the_same_tallies_on_any_thread_count() {
    let run = |threads| {
        json(&[
            "simulate",
            ATTACK,
            "--trials",
            "30000",
            "--seed",
            "1",
            "--threads",
            threads,
        ])
    };
    assert_eq!(run("1"), run("3"));
}

#[test]
fn csv_adds_its_columns_at_the_end() {
    let text = r#"for n in 2; show "=1+1": n*"@a""#;
    let extra = "label,where_n,symbols,symbols_@a";
    let cases: &[(&[&str], String)] = &[
        (
            &[text],
            format!(
                "expression,value,ways,total,probability,at_least,at_most,{extra}\n\"n*\"\"@a\"\"\",,1,1,1.0,,,'=1+1,2,2 @a,2\n"
            ),
        ),
        (
            &["roll", text],
            format!("value,dice,{extra}\n,,'=1+1,2,2 @a,2\n"),
        ),
        (
            &["simulate", text, "--trials", "3"],
            format!("value,count,{extra}\n,3,'=1+1,2,2 @a,2\n"),
        ),
    ];
    for (arguments, expected) in cases {
        assert_eq!(
            &stdout(&[arguments, &["--format", "csv"][..]].concat()),
            expected
        );
    }
    let endless = stdout(&[TRIES, "--up-to", "0", "--format", "csv"]);
    assert_eq!(endless.lines().nth(1), Some("tries(),more,1,1,1.0,1.0,1.0"));
}

#[test]
fn labels_and_symbols_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    let results = "show \"<b>\u{1b}\": d{\"<i>\u{1b}\", 0}; show \"c\": 2d{\"<i>\u{1b}\", \"x\"}";
    for text in [results.to_owned(), format!("for n in 1..2; {results}")] {
        for command in [
            &["dist", "--all"][..],
            &["simulate", "--all", "--trials", "50"],
        ] {
            let shown = stdout(&[command, &[&text, "--plot", path.to_str().unwrap()]].concat());
            let picture = std::fs::read_to_string(&path).unwrap();
            assert!(
                shown.contains("<i>") && !shown.contains('\u{1b}'),
                "{shown}"
            );
            assert!(picture.contains("&lt;b&gt;") && picture.contains("&lt;i&gt;"));
            assert!(!picture.contains('\u{1b}') && !picture.contains("NaN"));
        }
        assert!(!stdout(&["roll", &text, "--times", "20"]).contains('\u{1b}'));
    }
}

#[test]
fn a_file_gives_a_program_or_its_functions() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.dice");
    let file = path.to_str().unwrap();
    assert!(refusal(&["-f", file]).contains("cannot read"));
    std::fs::write(
        &path,
        "\u{feff}# Doubled\r\ndef twice(x) = x + x;\r\nshow “d4”: twice(d4);\r\n",
    )
    .unwrap();
    let mean = |arguments: &[&str]| json(arguments)["distributions"][0]["mean"]["fraction"].clone();
    assert_eq!(mean(&["-f", file]), "5");
    assert_eq!(mean(&["-f", file, "twice(d6)"]), "7");
    assert_eq!(
        json(&["versus", "-f", file, "twice(d2)", "3"])["win"]["fraction"],
        "1/2"
    );
    assert_eq!(
        json(&["roll", "-f", file, "twice(4)"])["rolls"][0]["value"],
        8
    );
    assert!(refusal(&[file]).contains("-f "));
    std::fs::write(&path, "def half(x) =\n  6/x;\n").unwrap();
    assert!(refusal(&["-f", file, "half(d2-1)"]).contains("(line 2, column 5 of the file)"));
}

#[test]
fn what_cannot_be_answered_says_why() {
    assert!(refusal(&["versus", ATTACK, "1"]).contains("tally"));
    assert!(refusal(&["versus", CHECKS, "1"]).contains("this program has 4"));
    assert!(refusal(&["def f() = if d2 == 1 then 1 else 2*f(); f()"]).contains("dice simulate"));
    assert!(refusal(&["roll", "def f(n) = f(n+1); f(0)"]).contains("no end"));
    assert!(refusal(&["roll", "for n in 1..3; draw(n, 2d6)", "--json"]).contains("for n = 3"));
}
