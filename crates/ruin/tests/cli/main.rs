//! The program, run as a user would run it.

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

fn report(words: &str) -> Value {
    serde_json::from_slice(&run(&format!("{words} --json")).stdout).unwrap()
}

const SIMULATE: &str = "simulate --start 5 --goal 12 --p 18/37 --trials 20000 --seed 1";
const BEANS: &str = "beans --beans 3 --target 5 --rounds 20 --seed 1";
const COMMANDS: [(&str, &str); 10] = [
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
        assert!(report(words).is_object(), "{words}");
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
fn a_payout_table_may_start_past_its_goal_with_a_warning() {
    let output = run("odds --start 50 --goal 40 --payouts -1:36/37,+35:1/37");
    assert!(output.status.success() && text(output.stdout).contains("is 100%"));
    assert!(text(output.stderr).contains("the start, 50, is above the goal, 40"));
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

#[test]
fn bad_input_is_explained() {
    for (words, expected) in [
        ("odds --start 5 --p 1.2", "'1.2'"),
        ("odds --start 5 --goal 4", "make it 9"),
        ("odds --start 5 --payouts +1:0.5,-1:0.4", "sum to 0.9"),
        (
            "odds --start 5 --p 0.4 --payouts +1:0.5,-1:0.5",
            "--p and --payouts",
        ),
        (
            "odds --start 5 --strategy bold --rate 1 --sd 2",
            "--strategy and --rate",
        ),
        ("odds --start 5 --rate 1", "both --rate and --sd"),
        ("odds --start 5 --strategy bold", "add --goal"),
        (
            "odds --start 5 --goal 9 --strategy bold --bet 2",
            "leave out --bet",
        ),
        (
            "odds --start 5 --strategy martingale",
            "add --goal or --within",
        ),
        (
            "odds --start 5 --goal 9 --bet 3 --max-bet 2",
            "--max-bet 2 is below --bet 3",
        ),
        ("bankroll --risk 5% --start 5", "leave out --start"),
        ("simulate --start 5", "add --within"),
        ("simulate --start 5 --rate 1 --sd 2", "add --within"),
        ("simulate --start 5e8 --goal 1e9", "2.5e17 bets"),
        ("beans --beans 3", "--target and --rounds"),
        (
            "beans --beans 3 --target 5 --rounds 9 --plot nets.svg",
            "add --repeat",
        ),
        ("beans --repeat 2 --generator newlib", "give one of them"),
        ("gravity --height 0.5", "at least 40/49"),
    ] {
        let output = run(words);
        let message = text(output.stderr)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(2), 0),
            "{words}"
        );
        assert!(
            message.starts_with("error: ") && message.contains(expected),
            "{words}: {message}"
        );
    }
}

#[test]
fn every_numeric_flag_refuses_nonsense() {
    for words in [
        "odds --goal 9 --start",
        "odds --start 5 --goal",
        "odds --start 5 --within",
        "odds --start 5 --p",
        "odds --start 5 --goal 9 --bet",
        "odds --start 5 --goal 9 --max-bet",
        "odds --start 5 --rate 1 --sd",
        "odds --start 5 --rate 1 --sd 1 --per",
        "bankroll --risk",
        "simulate --start 5 --goal 9 --trials",
        "beans --target 5 --rounds 9 --beans",
        "beans --beans 3 --rounds 9 --target",
        "beans --beans 3 --target 5 --rounds",
        "beans --beans 3 --target 5 --rounds 9 --repeat",
        "gravity --height",
    ] {
        for value in ["-1", "many", "", "1e999"] {
            assert_eq!(
                ruin(words).arg(value).output().unwrap().status.code(),
                Some(2),
                "{words} {value}"
            );
        }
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
