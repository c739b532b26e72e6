//! Command-line tests.

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

fn nim_game(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nim-game"));
    command.args(line.split_whitespace());
    command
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
        ("solve 1e18 --rules kayles --last-move loses", "budget"),
        ("play 0", "no legal move"),
        ("play 1e9", "up to 1,000,000 marbles"),
    ] {
        let output = nim_game(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}
