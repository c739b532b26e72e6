//! A quest survives signals, a full disk and other quests.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use heptad_lychrel::Quest;

use crate::{lychrel, refuse, succeed};

#[test]
fn a_quest_keeps_others_out_and_once_stopped_resumes_to_the_same_digits() {
    // A test run in the background inherits an ignored SIGINT, which the program leaves alone.
    let probe = Command::new("sh").args(["-c", "kill -INT $$"]).status();
    let ctrl_c = if probe.unwrap().success() {
        "TERM"
    } else {
        "INT"
    };
    for (signal, code) in [("KILL", None), ("TERM", Some(130)), (ctrl_c, Some(130))] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join("saved"));
        let line = "quest 196 --digits 1e8 --checkpoint saved --checkpoint-every 0";
        let mut child = lychrel(folder, line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while !path.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(2));
        }
        std::os::unix::fs::symlink("saved", folder.join("link")).unwrap();
        let rivals = std::panic::catch_unwind(|| {
            for flag in ["--checkpoint saved", "--checkpoint link", "--output saved"] {
                refuse(
                    folder,
                    &format!("quest 196 --digits 9 {flag}"),
                    "in use by another quest",
                );
            }
        });
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), code);
        rivals.unwrap();

        let end = Quest::read_checkpoint(&fs::read(&path).unwrap()[..])
            .unwrap()
            .iterations()
            + 100;
        succeed(
            folder,
            &format!("quest 196 --iterations {end} --checkpoint saved --output resumed"),
        );
        succeed(
            folder,
            &format!("quest 196 --iterations {end} --output straight"),
        );
        assert_eq!(
            fs::read(folder.join("resumed")).unwrap(),
            fs::read(folder.join("straight")).unwrap()
        );
    }
}

#[test]
fn a_failed_write_leaves_the_last_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    succeed(
        folder.path(),
        "quest 196 --iterations 100 --checkpoint saved",
    );
    let good = fs::read(folder.path().join("saved")).unwrap();
    let with_no_room =
        "trap '' XFSZ; ulimit -f 1; \"$0\" quest 196 --digits 5000 --checkpoint saved";
    let output = Command::new("sh")
        .args(["-c", with_no_room, env!("CARGO_BIN_EXE_lychrel")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read(folder.path().join("saved")).unwrap(), good);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
