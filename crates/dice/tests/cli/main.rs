//! Command-line tests.

mod anydice;
mod bad_input;
mod formats;
mod programs;
mod reports;
mod text;

use std::process::{Command, Output};

fn dice(arguments: &[&str]) -> Command {
    let mut command = Command::new(insta_cmd::get_cargo_bin("dice"));
    command
        .args(arguments)
        .env("NO_COLOR", "1")
        .env_remove("CLICOLOR_FORCE");
    command
}

#[track_caller]
fn stdout(arguments: &[&str]) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = dice(arguments).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(&[arguments, &["--json"]].concat())).unwrap()
}

/// The message of a run that must be refused.
#[track_caller]
fn refusal(arguments: &[&str]) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = dice(arguments).output().unwrap();
    assert_eq!((status.code(), stdout.len()), (Some(2), 0), "{arguments:?}");
    String::from_utf8(stderr).unwrap()
}
