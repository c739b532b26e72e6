//! Command-line tests.

mod files;

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

fn luhn(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_luhn"));
    command.args(line.split_whitespace());
    command
}

#[test]
fn output() {
    let export = "name,card\na,18\nb,=1+1\nc,\x1b[2J\nd,19\ne,26\nf,34\ng,42\n";
    for (name, line, input) in [
        ("asking", "", "4358 9795\n123\n\n43589795\n"),
        ("check", "4111111111111111 -18 --kind card --json", ""),
        ("odd_alphabet", "complete abc --alphabet abcde --json", ""),
        ("file_text", "file -", export),
        ("file_csv", "file - --format csv --unmasked", export),
        ("check_piped", "check --format csv", "18\r\n\n19\r26\n"),
        ("complete_piped", "complete -", "1\n4358979\n4111x\n2\n"),
        ("sums_json", "check 356 --explain --json", ""),
        (
            "scan_json",
            "scan --json",
            "paid\nby 4111 1111 1111 1111 123\n",
        ),
        ("redact", "scan - --redact", "by 378282246310005.\n"),
        ("file_json", "file - --summary --json", export),
    ] {
        assert_cmd_snapshot!(name, luhn(line).pass_stdin(input));
    }
}

#[test]
fn commands_answer_to_other_words() {
    for (line, answer) in [("validate 18", "18 is valid"), ("generate 1", "makes 18")] {
        let output = luhn(line).output().unwrap();
        assert!(output.status.success(), "{line}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(answer));
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        ("", "the input ended"),
        ("file no-such-file", "cannot check 'no-such-file'"),
        ("file .", "folder"),
        ("file Cargo.toml --column card", "there is no column 'card'"),
        ("file Cargo.toml --sheet 1", "no workbook"),
        (
            "file Cargo.toml --encoding klingon",
            "no encoding 'klingon'",
        ),
        (
            "file Cargo.toml --failed-rows ./Cargo.toml",
            "an input and an output",
        ),
        (
            "file Cargo.toml --valid-rows good.XLSX",
            "a workbook's name",
        ),
        ("file -", "no rows"),
        ("scan no-such-file", "cannot scan 'no-such-file'"),
        ("scan src --redact", "copies one file"),
        ("check", "pipe in one a line"),
        ("cards.xlsx", "`luhn file 'cards.xlsx'`"),
        ("complete 12x", "'x' at position 3"),
        ("complete 123 --kind imei", "IMEI numbers have 15"),
        ("check 18 --alphabet aba", "'a' twice"),
        ("check 18 --alphabet 01 --kind card", "do not combine"),
    ] {
        let output = luhn(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(message.contains(cause), "{line}: {message}");
    }
}
