//! Command-line tests.

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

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
    ] {
        assert_cmd_snapshot!(name, fibonacci(line));
    }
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
        ("term 9^9^9", "tower"),
        ("pisano 2^64", "at most"),
        ("zeckendorf -1", "at least 0"),
        ("zeckendorf 1e200000", "200,000 digits"),
    ] {
        let output = fibonacci(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}
