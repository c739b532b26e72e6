//! Closed pipes, full disks and Ctrl-C.

use std::fs::{self, File};
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::{PROGRAMS, USES, command};

fn in_every_format() -> impl Iterator<Item = String> {
    let uses = USES.iter().flat_map(|line| {
        ["text", "json", "csv"].map(|format| format!("{line} --format {format} --quiet"))
    });
    uses.chain(["dice --help", "dice man", "dice completions bash"].map(str::to_owned))
}

#[test]
fn a_closed_pipe_ends_a_program_silently() {
    let endless = [
        "fibonacci list --count 1e15",
        "lychrel list --below 1e12",
        "nim-game values --upto 1e18",
    ];
    for line in in_every_format().chain(endless.map(str::to_owned)) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(&line).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{line}: {output:?}"
        );
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for line in in_every_format() {
        let output = command(&line)
            .stdout(File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("No space left"),
            "{line}: {output:?}"
        );
    }
}

/// Whether the kernel lists signal `number` for the process under `SigCgt:` or `SigIgn:`.
fn has_signal(child: &Child, list: &str, number: u32) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(!status.contains("(zombie)"), "the program has ended");
    let mask = status.lines().find_map(|line| line.strip_prefix(list));
    u64::from_str_radix(mask.unwrap().trim(), 16).unwrap() >> (number - 1) & 1 == 1
}

/// Sends a signal as soon as the program listens for SIGTERM.
fn send(child: &Child, signal: &str) {
    while !has_signal(child, "SigCgt:", 15) {
        std::thread::sleep(Duration::from_millis(2));
    }
    let kill = format!("kill -{signal} {}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
}

#[test]
fn a_quest_under_nohup_outlives_a_hangup() {
    let mut quest = Command::new("nohup")
        .arg(PROGRAMS.join("lychrel"))
        .args(["quest", "196", "--digits", "1e8"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    send(&quest, "HUP");
    let is_ignored = has_signal(&quest, "SigIgn:", 1);
    send(&quest, "TERM");
    assert_eq!(quest.wait().unwrap().code(), Some(130));
    assert!(is_ignored);
}

#[test]
fn an_open_stream_is_written_to_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let summary = "196 has grown to 3 digits in 1 step, with no palindrome.\n";
    for (redirection, expected) in [
        ("/dev/stdout >> all", format!("old\n887\n{summary}")),
        ("/dev/stdout > all", format!("887\n{summary}")),
        ("all >> all", format!("old\n887\n{summary}")),
        ("/dev/fd/3 3>> all", "old\n887\n".to_owned()),
    ] {
        fs::write(folder.path().join("all"), "old\n").unwrap();
        let script = format!("\"$0\" quest 196 --iterations 1 --output {redirection}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).arg(PROGRAMS.join("lychrel"));
        assert!(
            shell
                .current_dir(&folder)
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(
            fs::read_to_string(folder.path().join("all")).unwrap(),
            expected
        );
    }
}

/// Stops a program as Ctrl-C would. A test run in the background inherits an ignored SIGINT, which
/// the program leaves alone, so that case gets SIGTERM.
fn interrupted(line: &str) -> Output {
    let child = command(line)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    send(
        &child,
        if has_signal(&child, "SigIgn:", 2) {
            "TERM"
        } else {
            "INT"
        },
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130), "{line}");
    output
}

#[test]
fn ctrl_c_prints_the_estimate_so_far() {
    for line in [
        "pi-darts throw --darts 1e13",
        "pi-darts throw --darts 1e13 --method stratified",
        "ruin simulate --start 5 --goal 10 --trials 1e10",
        "dice simulate 3d6 --trials 1e10",
    ] {
        let output = interrupted(&format!("{line} --json"));
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap()["partial"],
            true,
            "{line}"
        );
    }
}

#[test]
fn ctrl_c_stops_a_run_before_its_first_result() {
    let output = interrupted("ruin beans --beans 1 --target 1 --rounds 1e10 --repeat 10");
    assert!(String::from_utf8_lossy(&output.stderr).contains("before there was a result"));
}
