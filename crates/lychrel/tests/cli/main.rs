//! Command-line tests.

#[cfg(unix)]
mod crashes;

use std::fs;
use std::path::Path;
use std::process::Command;

use insta_cmd::assert_cmd_snapshot;
use serde_json::Value;

fn lychrel(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lychrel"));
    command.current_dir(folder).args(line.split_whitespace());
    command
}

fn succeed(folder: &Path, line: &str) -> Vec<u8> {
    let output = lychrel(folder, line).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    output.stdout
}

fn refuse(folder: &Path, line: &str, cause: &str) {
    let output = lychrel(folder, line).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{line}");
    assert!(message.contains(cause), "{line}: {message}");
}

#[test]
fn output() {
    for (name, line) in [
        ("trace", "2H --base 36 --json"),
        ("no_palindrome", "196 --max-iterations 2 --json"),
        ("count", "count --below 100 --max-iterations 3 --format csv"),
        ("list", "list --below 1000 --seeds --json"),
        ("quest", "quest 89 --digits 100 --json"),
    ] {
        assert_cmd_snapshot!(name, lychrel(Path::new("."), line));
    }
}

#[test]
fn known_answers() {
    let known: Value = serde_json::from_str(include_str!("../data/commands.json")).unwrap();
    for case in known["cases"].as_array().unwrap() {
        let folder = tempfile::tempdir().unwrap();
        let files = || case["files"].as_object().into_iter().flatten();
        for (name, text) in files() {
            fs::write(folder.path().join(name), text.as_str().unwrap()).unwrap();
        }
        let line = format!("{} --json", case["args"].as_str().unwrap());
        if case["exit"] == 2 {
            refuse(folder.path(), &line, "cannot come from the start");
            for (name, text) in files() {
                assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text);
            }
            continue;
        }
        let report: Value = serde_json::from_slice(&succeed(folder.path(), &line)).unwrap();
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(report.get(field), Some(expected), "{line}: {field}");
        }
    }
}

#[test]
fn what_a_newcomer_types_does_the_obvious_thing() {
    for (typed, meant) in [
        ("count 10000", "count --below 10000"),
        ("check 89 --steps 5", "trace 89 --max-iterations 5"),
        ("196 --digits 50", "quest 196 --digits 50"),
    ] {
        let here = Path::new(".");
        assert_eq!(succeed(here, typed), succeed(here, meant), "{typed}");
    }
}

#[test]
fn a_list_names_its_limit() {
    for (flags, limit, has_10677) in [
        ("", "within 500 steps", false),
        ("--oeis --max-iterations 52", "within 52 steps", true),
    ] {
        let output = lychrel(Path::new("."), &format!("list 10700 {flags}"))
            .output()
            .unwrap();
        let note = String::from_utf8_lossy(&output.stderr);
        assert!(note.contains(limit) && note.contains("--max-iterations"));
        assert_eq!(
            String::from_utf8_lossy(&output.stdout).contains("10677"),
            has_10677
        );
    }
}

#[test]
fn decimal_shards_merge_only_with_their_like() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, search) = (folder.path(), "records 999 --base 3 --json");
    for (name, flags) in [("a", "1/2 --decimal"), ("b", "2/2 --decimal"), ("c", "2/2")] {
        let shard = succeed(folder, &format!("{search} --shard {flags}"));
        fs::write(folder.join(name), shard).unwrap();
    }
    let whole = succeed(folder, &format!("{search} --decimal"));
    assert_eq!(succeed(folder, "merge a b --json"), whole);
    refuse(folder, "merge a c", "it has no --decimal");
}

/// Release 0.1.0 wrote these files.
#[test]
fn stored_shards_and_checkpoints_keep_opening() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    for command in ["count", "records"] {
        let shards = [1, 2, 3].map(|index| format!("{command}-{index}-of-3.json"));
        assert_eq!(
            succeed(&data, &format!("merge {} --json", shards.join(" "))),
            succeed(
                &data,
                &format!("{command} 54321 --max-iterations 12 --json")
            )
        );
    }
    let folder = tempfile::tempdir().unwrap();
    fs::copy(data.join("196.isf"), folder.path().join("old")).unwrap();
    let [resumed, straight] = ["old", "new"].map(|name| {
        succeed(
            folder.path(),
            &format!("quest 196 --iterations 6000 --checkpoint {name}"),
        );
        fs::read(folder.path().join(name)).unwrap()
    });
    assert_eq!(resumed, straight);
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        ("trace 129 --base 8", "'9' is not a digit in base 8"),
        ("trace -196", "negative"),
        ("trace 1,5", "',' is not a digit"),
        ("trace 196 --max-iterations 1e12", "a quest goes further"),
        ("count --below 1e30", "years"),
        ("count --below 1e38 --shard 1/1e9", "years"),
        ("list --below 1e20", "years"),
        ("list --below 1e14 --seeds", "memory"),
        ("records --below 100 --shard 0/4", "count from 1"),
        ("list 100 --delay 0", "--oeis"),
        ("list 100 --delay 501", "--max-iterations 501"),
        ("quest 196", "--digits 1e6"),
        ("quest 196 --digits 1e12", "decades"),
        (
            "quest 11 --base 2 --digits 9 --checkpoint never.isf",
            "base 10 only",
        ),
        (
            "quest 196 --digits 9 --checkpoint never.isf --output ./never.isf",
            "overwrite",
        ),
        (
            "quest 196 --digits 9 --output no/such/folder",
            "does not exist",
        ),
    ] {
        refuse(tempfile::tempdir().unwrap().path(), line, cause);
    }
}

/// The stored shards are of format 1, and must merge with new ones for as long as that is read.
#[test]
fn shards_merge_into_the_whole_or_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let save =
        |name: &str, line: &str| fs::write(folder.join(name), succeed(folder, line)).unwrap();
    let stored = [
        ("records", include_str!("../data/records-1-of-3.json")),
        ("count", include_str!("../data/count-1-of-3.json")),
    ];
    for (command, first) in stored {
        let search = format!("{command} --below 54321 --max-iterations 12 --json");
        fs::write(folder.join("a"), first).unwrap();
        save("b", &format!("{search} --shard 2/3"));
        save("c", &format!("{search} --shard 3/3"));
        assert_eq!(
            succeed(folder, "merge c a b --json"),
            succeed(folder, &search)
        );
    }
    refuse(folder, "merge a c", "shard 2/3 is missing");
    refuse(
        folder,
        "merge a b c b",
        "shard 2/3 is repeated: it is in 'b' and in 'b'",
    );
    save("d", "count --below 54321 --shard 3/3 --json");
    refuse(
        folder,
        "merge a b d",
        "'d' is from another search: it has --max-iterations 500",
    );
    save("f", "records 99 --shard 1/2 --json");
    save("g", "records 99 --shard 2/2 --each-delay --json");
    refuse(
        folder,
        "merge f g",
        "it has the command records --each-delay",
    );
    save("e", "count --below 54321 --shard 3/3");
    refuse(folder, "merge a b e", "'e' is not the JSON");
    fs::write(
        folder.join("a"),
        stored[1].1.replace("\"count\": \"", "\"count\": \"1"),
    )
    .unwrap();
    refuse(folder, "merge a b c", "damaged");
}

#[test]
fn a_wrong_checkpoint_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("saved"));
    succeed(folder, "quest 196 --iterations 1000 --checkpoint saved");
    let good = fs::read_to_string(&path).unwrap();
    for (content, line, cause) in [
        (good.clone(), "879 --iterations 2000", "of the start '196'"),
        (good.clone(), "196 --iterations 999", "already past"),
        (good.replace("3534", "3535"), "196 --iterations 2000", "CRC"),
        (String::new(), "196 --iterations 2000", "damaged"),
        (
            good.replace(" 196", " 879"),
            "879 --iterations 2000",
            "cannot come from",
        ),
    ] {
        fs::write(&path, &content).unwrap();
        refuse(folder, &format!("quest {line} --checkpoint saved"), cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[test]
fn an_output_never_replaces_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("other"));
    for content in [
        include_str!("../data/196.isf"),
        "\u{feff}Automatic save #1\r\ncut sh",
    ] {
        fs::write(&path, content).unwrap();
        refuse(
            folder,
            "quest 879 --digits 9 --output other",
            "is a quest's checkpoint",
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
    for (steps, sum) in [(1, "887\n"), (2, "1675\n")] {
        succeed(
            folder,
            &format!("quest 196 --iterations {steps} --output digits"),
        );
        assert_eq!(fs::read_to_string(folder.join("digits")).unwrap(), sum);
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}
