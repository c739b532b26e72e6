//! The program, run as a user would run it.

mod bad_input;
mod questions;
mod results;
mod words;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use insta_cmd::{assert_cmd_snapshot, get_cargo_bin};
use serde_json::{Value, json};

fn ruin(words: &str) -> Command {
    let mut command = Command::new(get_cargo_bin("ruin"));
    command.args(words.split_whitespace()).stdin(Stdio::null());
    command
}

fn run(words: &str) -> Output {
    ruin(words).output().unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

/// Runs a command with `input` on its standard input.
fn fed(words: &str, input: &[u8]) -> Output {
    feed(ruin(words), input)
}

fn feed(mut command: Command, input: &[u8]) -> Output {
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// Standard error as one line.
fn message(output: Output) -> String {
    unwrapped(output.stderr)
}

fn unwrapped(bytes: Vec<u8>) -> String {
    Vec::from_iter(text(bytes).split_whitespace()).join(" ")
}

fn report(words: &str) -> Value {
    serde_json::from_slice(&run(&format!("{words} --json")).stdout).unwrap()
}

const SIMULATE: &str = "simulate --start 5 --goal 12 --p 18/37 --trials 20000 --seed 1";
const BEANS: &str = "beans --beans 3 --target 5 --rounds 20 --seed 1";
const COMMANDS: [(&str, &str); 18] = [
    ("odds", "odds --start 3 --goal 4"),
    ("odds_tiny", "odds --start 5e8 --goal 1e9 --p 1e-9"),
    (
        "odds_rate",
        "odds --start 2000 --rate 4 --sd 90 --per 100 --within 1e5",
    ),
    ("bankroll", "bankroll --risk 1% --p 0.51"),
    (
        "no_bankroll",
        "bankroll --risk 1% --payouts +35:1/37,-1:36/37",
    ),
    ("simulate", SIMULATE),
    ("beans", BEANS),
    (
        "beans_live",
        "beans --beans 3 --target 5 --rounds 20 --seed 1 --live",
    ),
    (
        "beans_repeat",
        "beans --beans 3 --target 50 --rounds 1e4 --seed 1 --repeat 500",
    ),
    ("gravity", "gravity --height 10"),
    ("session", "session 34 --odds 35/1 --p 1/38 --at-least 30"),
    ("kelly", "kelly --odds -110 --p 55% --start 5000"),
    ("streak", "odds --streak 3"),
    ("drawdown", "bankroll 5% --of drawdown --within 100"),
    ("rounded", "odds 3 --within 3 --odds 5/4 --p 1/2 --round 1"),
    (
        "find",
        "find bet --risk 5% --start 1000 --within 300 --p 18/37",
    ),
    ("luck", "luck 119-83 --odds -110"),
    ("session_all", "session 2 --odds 3:1 --p 30% --all"),
];

#[test]
fn text_reads_as_before() {
    for (name, words) in COMMANDS.into_iter().chain([("classic", "")]) {
        assert_cmd_snapshot!(name, ruin(words));
    }
}

#[test]
fn every_command_has_every_format() {
    for (_, words) in COMMANDS {
        assert!(
            text(run(words).stdout)
                .lines()
                .all(|line| line.chars().count() <= 80),
            "{words}"
        );
        let (report, printed) = (report(words), unwrapped(run(words).stdout));
        let summary = unwrapped(report["summary"].as_str().unwrap().into());
        assert!(
            printed.contains(&summary) && report["notes"].is_array(),
            "{words}"
        );
        let sheet = text(run(&format!("{words} --format csv")).stdout);
        let widths: Vec<usize> = sheet.lines().map(|line| line.split(',').count()).collect();
        assert!(
            widths.len() >= 2 && widths.iter().all(|&width| width == widths[0]),
            "{words}"
        );
    }
}

#[test]
fn json_has_the_documented_fields() {
    let odds = report("odds --start 3 --goal 4");
    assert_eq!(odds["win"], json!({"fraction": "3/4", "decimal": 0.75}));
    assert_eq!(odds["mean_bets_given_win"]["fraction"], "7/3");
    assert_eq!(
        report("odds --start 3 --within 5")["mean_bets"],
        Value::Null
    );
    assert_eq!(
        report("odds --start 3")["mean_bets"],
        json!({"fraction": "inf", "decimal": null})
    );
    assert_eq!(
        report("odds --start 5e8 --goal 1e9 --p 1e-9")["win"]["scientific"],
        "1.64872127111e-4500000000"
    );
    assert_eq!(
        report("odds --start 9 --rate 1 --sd 3")["approximation"],
        true
    );
    assert_eq!(report("bankroll --risk 5% --goal 100")["bankroll"], 95);
    assert_eq!(report("bankroll --risk 5%")["reason"], "ruin_is_certain");
    assert_eq!(report(BEANS)["seed"], "1");
    assert_eq!(
        report(&format!("{BEANS} --live"))["net"],
        report(BEANS)["net"]
    );
    assert_eq!(
        report(SIMULATE)["exact"],
        report("odds --start 5 --goal 12 --p 18/37")
    );
}

#[test]
fn the_staking_flags_reach_the_solver() {
    let stop = report("odds --start 10 --goal 20 --strategy martingale --when-short stop");
    assert_eq!(stop["win"]["fraction"], "12762815625/34359738368");
    let limited =
        report("odds --start 100 --goal 200 --p 18/37 --strategy martingale --bet 5 --max-bet 40");
    assert!((limited["win"]["decimal"].as_f64().unwrap() - 0.434_458_702_854_716).abs() < 1e-14);
}

#[test]
fn other_spellings_ask_the_same() {
    for (typed, meant) in [
        ("100 200", "odds --start 100 --goal 200"),
        ("--start 100 --goal 200", "odds --start 100 --goal 200"),
        ("--bankroll $1,000 --goal 1500.00", "odds 1000 1500"),
        ("9 20 0.4", "odds --start 9 --goal 20 --p 0.4"),
        ("--risk 5% --p 0.6", "bankroll 0.05 --p 60%"),
        ("9 20 --odds 2.5 --p 0.4", "9 20 --odds +150 --p 0.4"),
        ("9 20 --odds 3/2 --p 0.4", "9 20 --payouts 1.5:2,-1:3"),
        ("9 20 --odds 3:2 --p 0.4", "9 20 --odds 3/2 --p 0.4"),
        ("session 9 20 --within 5", "session 5 --start 9 --goal 20"),
        ("kelly 5000 0.6", "kelly --p 0.6 --start 5000"),
        (
            "kelly 50 --payouts 2:1,-1:1",
            "kelly --payouts 2:1,-1:1 --start 50",
        ),
        (
            "find p 9 20 --risk 5%",
            "find --of p 5% --start 9 --goal 20",
        ),
        (
            "bankroll 9 20 --of streak --risk 70%",
            "bankroll 70% --of streak --start 9 --goal 20",
        ),
        ("luck 6-4-2", "luck --record 6-4 --odds evens"),
        ("9 20 --stakes 1-3-2-6", "9 20 --stakes 1,3,2,6"),
    ] {
        assert_eq!(report(typed), report(meant), "{typed}");
    }
}

#[test]
fn chart_adds_the_data_of_the_picture() {
    assert_eq!(report("3 8").get("curve"), None);
    let curve = &report("3 8 --chart")["curve"];
    let points = curve["points"].as_array().unwrap();
    assert_eq!(points.len(), 9);
    for point in points {
        let [start, win] = ["at", "win"].map(|field| point[field].as_f64().unwrap());
        assert!((win - start / 8.0).abs() < 1e-9);
    }
    let stepped = &report("23 60 --bet 10 --chart")["curve"]["points"];
    assert_eq!([&stepped[0]["at"], &stepped[1]["at"]], [3.0, 13.0]);
    assert_eq!(
        report("bankroll 5% --chart").get("curve"),
        Some(&Value::Null)
    );
    assert_eq!(
        report(&format!("{SIMULATE} --chart"))["paths"]["means"][0],
        5.0
    );
}

#[test]
fn a_simulated_mean_beyond_floats_has_no_interval() {
    let words = "simulate --start 100 --within 5000 --p 0.9 --fraction 80% --trials 9 --seed 1";
    let answer = unwrapped(run(words).stdout);
    assert!(answer.contains("Mean gain too large none"), "{answer}");
}

#[test]
fn a_costly_curve_has_fewer_points() {
    let count = |bets| {
        let report = report(&format!(
            "odds --drawdown 200 --within {bets} --odds 3/2 --p 41% --chart"
        ));
        report["curve"]["points"].as_array().unwrap().len()
    };
    assert!(count(1000) > 50 && count(60_000) < 20);
}

#[test]
fn one_seed_gives_the_same_bytes_on_any_thread_count() {
    for words in [SIMULATE, COMMANDS[8].1] {
        assert_eq!(
            report(&format!("{words} --threads 1")),
            report(&format!("{words} --threads 3"))
        );
    }
}

#[test]
fn plots_name_what_they_show() {
    let folder = tempfile::tempdir().unwrap();
    for (words, label) in [
        (
            "odds --start 30 --goal 100 --p 18/37",
            "The chance of reaching 100",
        ),
        ("odds --start 0 --p 0.6", "escaping ruin"),
        ("odds --streak 4 --within 50 --p 40%", "Losses in a row"),
        ("bankroll 5% --odds +150 --p 45%", "Odds of +150"),
        (
            "session 20 --payouts banker --bet 5",
            "banker. The stake is 5",
        ),
        ("session 20 --start 9 --fraction 10%", "Final wealth"),
        ("odds 9 --within 20 --fraction 10%", "Final wealth"),
        ("odds --goal 3 --within 20", "Gain to reach"),
        (
            "odds --within 20 --per-day 4 --daily-loss 3",
            "Loss in one day",
        ),
        ("simulate 50 90 --strategy martingale --trials 9", "Mean"),
        (
            "simulate 9 --within 3000 --p 0.9 --fraction 80% --trials 9",
            "Median",
        ),
        (SIMULATE, "5th to 95th percentile"),
        ("simulate --start 0 --within 0 --trials 1", "Median"),
        (COMMANDS[8].1, "Behind or even"),
    ] {
        let output = ruin(&format!("{words} --plot plot.svg"))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{words}: {}", text(output.stderr));
        assert!(
            std::fs::read_to_string(folder.path().join("plot.svg"))
                .unwrap()
                .contains(label),
            "{words}"
        );
    }
}

/// The first row shows that the program is at work, so the signal cannot come too early.
#[cfg(unix)]
#[test]
fn ctrl_c_prints_a_partial_result() {
    use std::io::Read;

    let mut command = ruin("beans --beans 3 --target 50 --rounds 1e15 --seed 1 --live");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &signal])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(text(output.stdout).contains("This result is partial"));
}
