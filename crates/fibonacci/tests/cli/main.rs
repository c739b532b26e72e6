//! Command-line tests.

use std::io::Write;
use std::process::{Command, Stdio};

use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};

fn fibonacci(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fibonacci"));
    command.args(line.split_whitespace());
    command
}

#[test]
fn output() {
    for (name, line) in [
        ("term", "-10 --json"),
        ("parts", "term 100 --leading 3 --count-digits --json"),
        ("list", "list --from -2 --count 5 --lucas --json"),
        ("no_index", "index 4 --json"),
        ("zeckendorf", "zeckendorf 100 --format csv"),
        ("guess", "guess 0, 1, 1, 4, 9, 25, 64, 169, 441, ..."),
        ("no_guess", "guess 1 1 2 3 5"),
    ] {
        assert_cmd_snapshot!(name, fibonacci(line));
    }
}

/// From PARI, plain loops and the OEIS.
#[test]
fn recurrences_match_other_tools() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/recurrences.json")).unwrap();
    for case in cases {
        let line = format!("{} --json", case["line"].as_str().unwrap());
        let output = fibonacci(&line).output().unwrap();
        assert_eq!(json!(output.status.code()), case["exit"], "{line}");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        for (name, value) in case["expect"].as_object().unwrap() {
            assert_eq!(report.get(name), Some(value), "{line}");
        }
    }
}

#[test]
fn the_flags_of_a_guess_continue_its_terms() {
    for (input, terms) in [
        ("[1, -2, 4, -8]", "1 -2 4 -8 16"),
        ("0 0 0", "0 0 0 0 0"),
        ("\u{feff}1,\r\n3,\r\n\r\n9,\r\n27\r\n", "1 3 9 27 81"),
        ("# A b-file\n1 1\n2 5\n3 25\n4 125\n", "1 5 25 125 625"),
        ("1;1\r;\r2;5\r3;25\r\"4\";\"125\"\r", "1 5 25 125 625"),
        ("1 1\n2 3\n5 8\n", "1 1 2 3 5"),
    ] {
        let mut guess = fibonacci("guess - --quiet");
        let mut guess = guess
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        guess
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let text = String::from_utf8(guess.wait_with_output().unwrap().stdout).unwrap();
        let list = fibonacci(&format!("list 5 {}", text.lines().last().unwrap())).output();
        assert_eq!(
            list.unwrap().stdout,
            (terms.replace(' ', "\n") + "\n").as_bytes()
        );
    }
}

#[test]
fn a_guess_reads_a_file() {
    let output = fibonacci("guess tests/data/pell.txt").output().unwrap();
    assert!(output.stdout.ends_with(b"--signature 2,1 --initial 0,1\n"));
}

#[test]
fn a_pipe_gets_every_digit() {
    assert_eq!(fibonacci("1e6").output().unwrap().stdout.len(), 208_988 + 1);
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        (
            "term 1e30",
            "208,987,640,249,978,733,769,272,089,238 digits",
        ),
        ("term -1e30", "--leading K, --trailing K or --mod M"),
        ("term 1e99999", "about 2.09e99998 digits"),
        ("term 1e99999 --leading 5", "limit on work"),
        ("term 5 --mod 0", "at least 1"),
        ("term 5 --mod 7 --leading 1", "cannot be used with"),
        ("first --digits 0", "at least 1"),
        ("term 1.5", "whole number"),
        ("guess 1,1,2,#N/A,5,8", "#N/A"),
        ("term 9^9^9", "tower"),
        ("pisano 2^64", "at most"),
        ("zeckendorf -1", "at least 0"),
        ("zeckendorf 1e200000", "200,000 digits"),
        ("5 --signature 1,1", "--initial"),
        ("5 --initial 1,1", "--signature"),
        (
            "5 --signature 1,1 --initial 1",
            "needs 2 initial terms, not 1",
        ),
        ("5 --signature= --initial=", "from 1 to 5,000 coefficients"),
        (
            "5 --signature 1,,1 --initial 1,1",
            "--signature: item 2 is missing",
        ),
        (
            "5 --signature 1,1 --initial 1,0.5",
            "--initial: item 2, '0.5'",
        ),
        ("5 --signature 1 --initial 1 --lucas", "cannot be used with"),
        (
            "5 --signature 1 --initial 1 --leading 1",
            "cannot be used with",
        ),
        (
            "5 --signature 1 --initial 1 --trailing 1",
            "cannot be used with",
        ),
        (
            "5 --signature 1 --initial 1 --count-digits",
            "cannot be used with",
        ),
        ("-5 --signature 1 --initial 1", "cannot be negative"),
        (
            "list --from -1 --signature 1 --initial 1",
            "cannot be negative",
        ),
        ("1e18 --signature 1,1,1 --initial 0,0,1", "--mod M"),
        ("list --from 4e9", "3,999,999,999"),
        ("guess 1,2,4,8 --mod 10", "must be a prime"),
        ("guess 10,100,1,000", "only separates"),
        ("1,1,2,3", "fibonacci guess"),
        ("1 1 2 3", "fibonacci guess"),
        ("100 --digits", "fibonacci first --digits"),
        ("lucas 10", "--lucas"),
        ("guess ,", "no terms"),
        ("5 --sum --leading 1", "cannot be used with"),
        ("list --upto 9 --count 3", "cannot be used with"),
        ("first --digits 3 --divisible-by 7", "cannot be used with"),
        (
            "pisano 10^9+7 --signature 1,1,1 --initial 0,0,1",
            "2 × 10^8",
        ),
    ] {
        let output = fibonacci(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}
