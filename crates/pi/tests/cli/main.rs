//! Command-line tests.

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

fn pi_darts(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pi-darts"));
    command.args(line.split_whitespace());
    command
}

#[test]
fn output() {
    assert_cmd_snapshot!(
        "text",
        pi_darts("throw --darts 1e6 --method sobol --seed 1")
    );
    assert_cmd_snapshot!(
        "csv",
        pi_darts("throw --precision 0.01 --seed 1 --format csv")
    );
}

#[test]
fn threads_change_nothing() {
    for method in ["random", "stratified", "sobol"] {
        let output = |threads: u8| {
            let line = format!(
                "throw --darts 3000001 --method {method} --seed 5 --json --threads {threads}"
            );
            pi_darts(&line).output().unwrap().stdout
        };
        assert!(output(1).starts_with(b"{"));
        assert_eq!(output(1), output(3));
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        ("throw", "--darts 1e9, or --precision"),
        ("throw --darts 0", "at least 1"),
        ("throw --darts 5 --precision 1", "do not combine"),
        ("throw --darts 1e18", "the limit is 10^15"),
        ("throw --precision 0", "above 0"),
        ("throw --precision 1e-12", "years"),
        (
            "throw --precision 1e-999 --method sobol",
            "sobol method reaches",
        ),
        ("compare --darts 1e15", "the limit is 10^15"),
    ] {
        let output = pi_darts(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}
