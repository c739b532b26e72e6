//! The commands that read and write files.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::luhn;

/// The exit code, the JSON, and standard error.
fn run(folder: &Path, arguments: &[&str]) -> (i32, Value, String) {
    let output = luhn("--json")
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (
        output.status.code().unwrap(),
        json,
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn saved_files() {
    let known: Value = serde_json::from_str(include_str!("../data/files.json")).unwrap();
    for case in known["cases"].as_array().unwrap() {
        let arguments: Vec<&str> = case["args"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(Value::as_str)
            .collect();
        let (code, json, errors) = run(Path::new("tests/data/files"), &arguments);
        let (report, printed) = (
            json.pointer("/results/0").unwrap_or(&json),
            format!("{json:#}{errors}"),
        );
        let has = |key: &str| {
            Some(
                case[key]
                    .as_str()?
                    .split('|')
                    .any(|text| printed.contains(text)),
            )
        };
        let is_as_expected = case["expect"]
            .as_object()
            .into_iter()
            .flatten()
            .all(|(key, value)| report[key] == *value);
        let is_alarm = code != 0;
        assert!(
            is_as_expected
                && has("says") != Some(false)
                && has("never") != Some(true)
                && (is_alarm || case["alarm"] != true),
            "{case}\n{printed}"
        );
    }
}

#[test]
fn rows_are_saved_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let read = |name: &str| fs::read_to_string(path(name)).unwrap();
    let run = |line: &str| run(folder.path(), &line.split(' ').collect::<Vec<_>>());
    fs::write(
        path("a"),
        "Title\nname;card;note\n=Ada;4111111111111111;\"x,\ny\"\nBen;4111111111111112\n",
    )
    .unwrap();
    fs::write(path("b"), "Name,Card,Note\nCy,4111 1111 1111 1111,-5\n").unwrap();
    fs::write(path("c"), "card,name\n4111111111111111,Di\n").unwrap();

    let (code, json, _) = run("file a b --duplicates --valid-rows good --failed-rows bad");
    let last = &json["failures"][1];
    assert_eq!(
        json!([code, json["total"], last["path"], last["column"]]),
        json!([1, 3, "b", 2])
    );
    let good = "name,card,note\n'=Ada,4111111111111111,\"x,\ny\"\n";
    assert_eq!(read("good"), good);
    assert_eq!(
        read("bad"),
        "name,card,note,luhn_line,luhn_reason,luhn_path\nBen,4111111111111112,,5,wrong_checksum,a\n\
         Cy,4111 1111 1111 1111,-5,2,duplicate,b\n"
    );
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&path("bad").metadata().unwrap()) & 0o777,
        0o600
    );

    for (other, cause) in [
        ("c", "other headings"),
        ("missing", "cannot check 'missing'"),
    ] {
        let (code, json, errors) = run(&format!("file b {other} --valid-rows good"));
        assert!(
            code == 2 && json["total"] == 1 && errors.contains(cause),
            "{errors}"
        );
        assert_eq!(read("good"), good);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn a_scan_goes_through_folders_and_past_what_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let logs = folder.path().join("logs");
    fs::create_dir_all(logs.join("old")).unwrap();
    fs::write(logs.join("old").join("a.log"), "\npan=5555555555554444\n").unwrap();
    fs::write(logs.join("b.gz"), b"\x1f\x8b\x08").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", logs.join("loop")).unwrap();
    let path = Path::new("logs").join("old").join("a.log");
    let found = json!([{"path": path, "line": 2, "column": 5, "number": "555555******4444", "brand": "mastercard"}]);
    let (code, json, errors) = run(folder.path(), &["scan", "missing", "logs"]);
    assert_eq!(
        (code, &json["findings"], &json["files"]),
        (2, &found, &json!(1))
    );
    assert!(errors.contains("b.gz' is compressed") && errors.contains("cannot scan 'missing'"));
    assert_eq!(errors.contains("loop' links to another place"), cfg!(unix));
    assert_eq!(run(folder.path(), &["scan", "logs"]).0, 2);
    assert_eq!(run(folder.path(), &["scan", "logs/old"]).0, 1);
}

#[test]
fn a_card_in_a_name_is_found_and_never_printed() {
    const CARD: &str = "4111111111111111";
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(CARD)).unwrap();
    for (name, text) in [("a.txt", "19\n"), ("b.txt", "pan=5555555555554444")] {
        fs::write(folder.path().join(CARD).join(name), text).unwrap();
    }
    let (code, json, _) = run(folder.path(), &["scan", "."]);
    assert_eq!(
        json!([code, json["total"], json["findings"][0]["line"]]),
        json!([1, 2, 0])
    );
    for line in [
        "scan . --json",
        "scan #/none",
        "scan #/a.txt --redact",
        "scan #/none --redact --error-format json",
        "file #/a.txt #/none --format csv",
        "file #/a.txt --failed-rows #/bad.csv",
        "file #/a.txt --failed-rows #/a.txt",
        "file #/a.txt --failed-rows #/bad.xlsx --error-format json",
        "#/a.txt",
    ] {
        let output = luhn(&line.replace('#', CARD))
            .current_dir(&folder)
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !output.status.success() && !printed.contains(CARD),
            "{line}: {printed}"
        );
    }
}

#[test]
fn an_incomplete_check_names_its_flag_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let export = "Card,Item\n4111111111111111,\"12 inch\n4111111111111112,3\"\n";
    fs::write(folder.path().join("a"), export).unwrap();
    let mut arguments = vec![
        "file",
        "a",
        "--valid-rows",
        "good",
        "--error-format",
        "json",
    ];
    let (code, json, errors) = run(folder.path(), &arguments);
    assert_eq!(json!([code, json["is_complete"]]), json!([2, false]));
    assert!(!folder.path().join("good").exists());
    let error: Value = serde_json::from_str(errors.lines().last().unwrap()).unwrap();
    let settling = error["hints"][0]["args"].as_array().unwrap();
    arguments.extend(settling.iter().flat_map(Value::as_str));
    let (code, json, _) = run(folder.path(), &arguments);
    assert_eq!(
        json!([code, json["valid"], json["invalid"]]),
        json!([1, 1, 1])
    );
}

#[test]
fn a_closed_pipe_is_no_all_clear() {
    let late = "5555555555554444\n".repeat(20_000) + "4111111111111112\n";
    let clean_start = "nothing here\n".repeat(20_000) + "4111111111111111\n";
    for (line, input) in [
        ("check", &*late),
        ("check", "19\n"),
        ("check --format csv", &late),
        ("file", &late),
        ("file --json", &late),
        (
            "file --summary",
            "card,x\n4111111111111111,was 4111111111111112\n",
        ),
        ("scan", &late),
        ("scan", "%PDF"),
        ("scan --redact", &clean_start),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = luhn(line)
            .stdin(file.reopen().unwrap())
            .stdout(writer)
            .output()
            .unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{line}: {output:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_log_is_not_redacted_onto_its_own_end() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let end = fs::File::options().append(true).open(&log).unwrap();
    let output = luhn("scan --redact")
        .arg(log.path())
        .stdout(end)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
}
