//! Command-line tests.

use std::io::Write;
use std::process::{Command, Stdio};

use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};

fn nim_game(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nim-game"));
    command.args(line.split_whitespace());
    command
}

/// The JSON of a command that is given this input, and what it says besides.
fn run(line: &str, input: &str) -> (Value, String) {
    let mut command = nim_game(&format!("{line} --json"));
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    let report = serde_json::from_slice(&output.stdout).unwrap();
    (report, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn commas_part_piles_unless_they_could_mark_thousands() {
    let run = |piles: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nim-game"));
        command.args([
            "solve",
            piles,
            "--rules=nim",
            "--json",
            "--error-format=json",
        ]);
        let output = command.output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&[output.stdout, output.stderr].concat())
            .unwrap()
    };
    for (typed, piles) in [
        ("3,5,7", &["3", "5", "7"][..]),
        ("100, 162", &["100", "162"]),
        ("1,000", &["1000"]),
        ("1,000,000, 0", &["1000000", "0"]),
        ("1000,162", &["1000", "162"]),
    ] {
        assert_eq!(run(typed)["piles"], serde_json::json!(piles), "{typed}");
    }
    let hints = &run("7 100,162")["hints"];
    assert_eq!(
        [&hints[0]["text"], &hints[1]["text"]],
        ["7 100 162", "7 100162"]
    );
}

#[test]
fn known_answers() {
    let known: Value = serde_json::from_str(include_str!("../data/commands.json")).unwrap();
    for case in known["cases"].as_array().unwrap() {
        let report = run(case["args"].as_str().unwrap(), "").0;
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(report.get(field), Some(expected), "{case}: {field}");
        }
        if let Some(expected) = case["move_results"].as_array() {
            let moves = report["moves"].as_array().unwrap();
            assert_eq!(moves.len(), expected.len(), "{case}");
            assert!(
                moves
                    .iter()
                    .all(|winning| expected.contains(&winning["result"])),
                "{case}"
            );
        }
    }
}

#[test]
fn a_game_may_be_named_as_people_say_it() {
    for (typed, meant) in [
        ("nim 3 4 5", "solve 3 4 5 --rules nim"),
        ("solve 30 squares", "solve 30 --rules subtract:squares"),
        ("9 --rules 4.7", "solve 9 --rules octal:4.7"),
        (
            "4 kayles --misere",
            "solve 4 --rules kayles --last-move loses",
        ),
        (
            "play kayles --seed 1 --computer smart --first computer",
            "play --rules kayles --seed 1 --computer smart --first computer",
        ),
    ] {
        assert_eq!(run(typed, ""), run(meant, ""));
    }
    assert!(run("3 4 5", "").1.contains("--rules nim"));
}

#[test]
fn a_board_gets_every_move_and_one_for_the_computer() {
    let won = run("solve 0 3 --rules kayles --all-moves", "").0;
    assert_eq!(won["legal_moves"].as_array().unwrap().len(), 3);
    assert_eq!(
        won["best_move"],
        json!({
            "action": "take 1 from pile 2 and split off 1",
            "pile": 2,
            "take": "1",
            "split_off": "1",
            "piles": ["0", "1", "1"],
            "wins": true,
        })
    );
    let lost = run("solve 3 5 --rules wythoff --all-moves", "").0;
    assert_eq!(lost["best_move"]["piles"], json!(["2", "5"]));
    assert_eq!(lost["legal_moves"][10]["pile"], Value::Null);
    let over = run("solve 0 --all-moves", "").0;
    assert_eq!(
        json!([over["winner"], over["legal_moves"], over["best_move"]]),
        json!(["first", [], null])
    );
}

#[test]
fn a_move_can_be_typed_as_it_is_printed() {
    for (game, typed, action) in [
        ("9", "take 3", Some("take 3 from pile 1")),
        (
            "9",
            "Take 3 marbles, leaving 6.",
            Some("take 3 from pile 1"),
        ),
        ("9", "take 3, leaving 5", None),
        (
            "3 --rules nim",
            "take 3, leaving nothing",
            Some("take 3 from pile 1"),
        ),
        (
            "4 5 --rules nim",
            "take 3 from pile 2",
            Some("take 3 from pile 2"),
        ),
        ("4 5 --rules nim", "2,3", Some("take 3 from pile 2")),
        ("4 5 --rules nim", "take 3", None),
        ("4 5 --rules nim", "2 marbles pile 1", None),
        (
            "9 2 --rules kayles",
            "take 2 from pile 1 and split off 3",
            Some("take 2 from pile 1 and split off 3"),
        ),
        (
            "9 --rules kayles",
            "take 2 and split off 3",
            Some("take 2 from pile 1 and split off 3"),
        ),
        (
            "9 --rules grundy",
            "split 2 off",
            Some("split 2 off pile 1"),
        ),
        (
            "4 9 --rules grundy",
            "split 1 off pile 2",
            Some("split 1 off pile 2"),
        ),
        (
            "6 9 --rules wythoff",
            "take 5 from both piles",
            Some("take 5 from both piles"),
        ),
        ("6 9 --rules nim", "take 5 from both piles", None),
    ] {
        let report = run(
            &format!("play {game} --first human --computer stupid"),
            typed,
        )
        .0;
        assert_eq!(report["turns"][0]["action"].as_str(), action, "{typed}");
    }
}

#[test]
fn the_opening_question_takes_enter_help_and_prefixes() {
    let line = "play 100 --first computer --seed 1";
    let first_move = |answers| run(line, answers).0["turns"][0]["action"].clone();
    for smart in ["\n", "sm\n", "help\ns\nSMART\n"] {
        assert_eq!(first_move(smart), "take 37 from pile 1");
    }
    assert_eq!(
        first_move("st\n"),
        run(&format!("{line} --computer stupid"), "").0["turns"][0]["action"]
    );
    assert_eq!(first_move("q\n"), Value::Null);
    assert!(run(line, "h\n").1.contains("moves at random"));
}

#[test]
fn a_missing_period_is_explained() {
    for (rules, reason) in [
        (
            "octal:0.6",
            "No period of octal:0.6 was found in the piles up to 1,000.\n",
        ),
        ("nim", "grow without bound"),
        ("half", "grow without bound"),
        ("grundy", "no theorem covers"),
    ] {
        let output = nim_game(&format!("period {rules} --upto 1000"))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stdout).contains(reason));
    }
}

#[test]
fn output() {
    for (name, line) in [
        ("solve", "solve 3 4 5 --rules nim --json"),
        ("values", "values --upto 3 --rules kayles --format csv"),
        ("no_period", "period --rules octal:0.6 --upto 1000 --json"),
    ] {
        assert_cmd_snapshot!(name, nim_game(line));
    }
}

#[test]
fn scripted_games() {
    for (name, line, script) in [
        (
            "half",
            "10 --first human",
            "clever\nsmart\nundo\n6\n0\nfive\n\nhint\n2\nundo\n3\n1\n1\n1\n",
        ),
        (
            "blunder",
            "2 3 --rules nim --first human --computer smart",
            "3\n3 1\n1 5\n2 3\n",
        ),
        (
            "kayles",
            "6 --rules kayles --first human --computer stupid",
            "help\n1 2 2\nquit\n",
        ),
        (
            "grundy",
            "6 --rules grundy --first human --computer smart",
            "3\n1 4\n",
        ),
        (
            "wythoff",
            "3 4 --rules wythoff --first human --computer smart --json",
            "both 2\n",
        ),
    ] {
        assert_cmd_snapshot!(
            name,
            nim_game(&format!("play --seed 1 {line}")).pass_stdin(script)
        );
    }
}

#[test]
fn bad_input_names_its_cause_and_a_form_that_works() {
    for (line, cause) in [
        (
            "solve 5 --rules octal:0.78",
            "'8' is no octal digit; write 0. or 4.",
        ),
        ("solve 5 --rules octal:77", "as in octal:0.77"),
        ("solve 5 --rules octal:0.0", "no move"),
        ("solve 5 --rules subtract:", "empty"),
        ("solve 5 --rules subtract:0,1", "as in subtract:1,3,4"),
        ("solve 5 --rules chess", "use half, nim"),
        ("solve 1 2 3 --rules wythoff", "two piles, not 3"),
        ("values --upto 5 --rules wythoff", "solve a pair"),
        ("solve 2^64", "at most 18,446,744,073,709,551,615"),
        ("solve 1e18 --rules grundy", "past the limit"),
        ("solve 1e18 --rules dawson --last-move loses", "budget"),
        ("solve 5 --rules subtract:4-2", "smaller end"),
        ("solve 5 --rules subtract:1-10001", "up to 10,000 amounts"),
        ("solve 5 --rules subtract:1-1e19", "up to 10,000 amounts"),
        ("solve 5 --rules subtract:1,primes", "stand alone"),
        ("solve 1e18 --rules subtract:primes", "try a pile of up to"),
        ("period --rules subtract:squares", "list the values instead"),
        ("solve 10001 --rules nim --all-moves", "10,000 legal moves"),
        ("kayles", "nim-game play --rules kayles"),
        ("solve kayles 5 --rules nim", "named twice"),
        ("solve five", "no pile"),
        ("solve 4.5", "whole number"),
        ("values kayles 30", "values --upto 30 --rules kayles"),
        ("solve 100,162 --rules wythoff", "as several piles: 100 162"),
        ("play 2001 --rules kayles", "split into 1,001 piles"),
        ("play 0", "no legal move"),
        ("play 1e9", "up to 1,000,000 marbles"),
    ] {
        let output = nim_game(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}
