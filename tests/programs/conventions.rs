//! Flags, formats and errors.

use std::fs;

use serde_json::Value;
use xtask::solvers::{SOLVERS, snapshot_folder};

use crate::{USES, command, output_of};

fn fits_the_page(text: &str) -> bool {
    text.lines().all(|line| line.chars().count() <= 80)
}

#[test]
fn classic_prints_what_is_snapshotted_in_every_format() {
    for solver in SOLVERS {
        let snapshot =
            fs::read_to_string(snapshot_folder().join(format!("{}.snap", solver.name))).unwrap();
        let stored: Value =
            serde_json::from_str(snapshot.split_once("\n---\n").unwrap().1).unwrap();
        assert_eq!(
            check_formats(&format!("{} classic", solver.program)),
            stored
        );
    }
}

/// Returns the JSON.
fn check_formats(line: &str) -> Value {
    let text = output_of(line);
    assert!(
        fits_the_page(&text) && !text.contains('\x1b'),
        "{line}:\n{text}"
    );
    let sheet = output_of(&format!("{line} --format csv"));
    let mut records = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(sheet.as_bytes())
        .into_records();
    assert!(
        records.next().is_some() && records.all(|record| record.is_ok()),
        "{line}:\n{sheet}"
    );
    let json = command(&format!("{line} --json --threads 3"))
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&json.stdout).unwrap();
    let summary = report["summary"].as_str().unwrap_or_default();
    assert!(!summary.is_empty(), "{line} has no summary");
    let told = String::from_utf8_lossy(&json.stderr);
    for note in report["notes"].as_array().expect(line) {
        assert!(told.contains(note.as_str().unwrap()), "{line}: {note}");
    }
    report
}

#[test]
fn an_error_can_be_one_line_of_json() {
    for (line, flag, cause) in [
        (
            "pi-darts throw --repeat many",
            Some("--repeat"),
            "whole number",
        ),
        (
            "pi-darts throw --dart 5 --nonsense",
            Some("--dart"),
            "unexpected argument",
        ),
        (
            "fibonacci 5 --signature 1,1 --initial 1",
            Some("--initial"),
            "2 initial terms",
        ),
        (
            "lychrel trace 19 --base 8",
            None,
            "cannot start from '19': '9' is not a digit",
        ),
        ("luhn file no-such-file", None, "no-such-file"),
        ("ruin odds --start 3 --goal 10 --p 2", Some("--p"), ""),
    ] {
        let output = command(&format!("{line} --error-format json"))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        let text = String::from_utf8(output.stderr).unwrap();
        assert_eq!(text.lines().count(), 1, "{line}: {text}");
        let error: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(error["flag"].as_str(), flag, "{line}: {text}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{text}");
        assert!(
            error["hints"].is_array() && error["span"].is_null(),
            "{text}"
        );
    }
}

#[test]
fn every_command_has_every_format_and_the_same_json_on_any_thread_count() {
    for line in USES {
        let (program, rest) = line.split_once(' ').unwrap();
        let flags_first = output_of(&format!(
            "{program} --threads 1 --format json --quiet {rest}"
        ));
        assert_eq!(
            check_formats(line),
            serde_json::from_str::<Value>(&flags_first).unwrap(),
            "{line}"
        );
    }
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_run() {
    for line in USES
        .iter()
        .filter_map(|line| line.strip_suffix(" --seed 1"))
    {
        let fresh = output_of(&format!("{line} --json"));
        let seed = serde_json::from_str::<Value>(&fresh).unwrap()["seed"]
            .as_str()
            .unwrap()
            .to_owned();
        assert_eq!(fresh, output_of(&format!("{line} --json --seed {seed}")));
    }
}

#[test]
fn help_has_examples_and_fits_the_page() {
    for solver in SOLVERS {
        let program = solver.program;
        let help = output_of(&format!("{program} --help"));
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        for name in names.take_while(|name| *name != "completions").chain([""]) {
            let help = output_of(format!("{program} --help {name}").trim());
            assert!(
                help.contains("Examples:") && fits_the_page(&help),
                "{program} {name}:\n{help}"
            );
        }
        assert!(output_of(&format!("{program} --version")).starts_with(program));
        assert!(output_of(&format!("{program} man")).contains(".TH"));
        assert!(output_of(&format!("{program} completions zsh")).starts_with("#compdef"));
    }
}

#[test]
fn no_number_makes_a_program_crash() {
    for line in USES {
        let words: Vec<&str> = line.split(' ').collect();
        for place in (0..words.len()).filter(|&place| words[place].parse::<f64>().is_ok()) {
            for odd in ["0", "-1", "many", "", "1e40"] {
                let line = [&words[..place], &[odd], &words[place + 1..]]
                    .concat()
                    .join(" ");
                let output = command(&line).output().unwrap();
                let is_refused = output.status.code() == Some(2)
                    && output.stdout.is_empty()
                    && String::from_utf8_lossy(&output.stderr).contains("error: ");
                let is_answered = matches!(output.status.code(), Some(0 | 1));
                let may_be_answered =
                    !["many", ""].contains(&odd) || line.starts_with("luhn check");
                assert!(
                    is_refused || (is_answered && may_be_answered),
                    "{line}: {output:?}"
                );
            }
        }
    }
}
