//! What people read.

use insta_cmd::assert_cmd_snapshot;

use crate::{dice, stdout};

#[test]
fn snapshots() {
    let cases: &[(&str, &[&str])] = &[
        ("classic", &["classic", "--games", "1000"]),
        ("exploding", &["d6!"]),
        ("summarised", &["100d6", "--at-most"]),
        ("fractions", &["2d4", "--exact"]),
        ("question_with_note", &["5d10>7", "--exact"]),
        (
            "side_by_side",
            &["d4", "2d2", "let x = d2; x * x + 1", "d4 > 1", "--exact"],
        ),
        ("versus", &["versus", "2d6!", "d12"]),
        (
            "roll",
            &[
                "roll",
                "4d6ro1!!kh3",
                "+",
                "2d4!p",
                "--times",
                "3",
                "--seed",
                "3",
            ],
        ),
        (
            "simulate",
            &[
                "simulate",
                "d3!",
                "--trials",
                "1000",
                "--seed",
                "1",
                "--explode-depth",
                "1",
            ],
        ),
        ("refusal", &["2d6kh1!"]),
    ];
    for (name, arguments) in cases {
        assert_cmd_snapshot!(*name, dice(arguments));
    }
}

#[test]
fn text_fits_the_page() {
    let cases: &[&[&str]] = &[
        &["d4", "d6", "d8", "d10", "d12", "d20", "d100"],
        &["d100*1000000000000"],
        &["roll", "200d100", "--seed", "1"],
        &["simulate", "d1000000000", "--trials", "1000", "--seed", "1"],
        &["dist", "--help"],
        &["--help"],
    ];
    for arguments in cases {
        let text = stdout(arguments);
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
    }
}

#[test]
fn a_summary_keeps_all_the_chance_and_all_shows_every_outcome() {
    let chances = |arguments: &[&str]| -> Vec<f64> {
        let text = stdout(arguments);
        let rows = text.lines().skip_while(|line| !line.starts_with('─'));
        let cells = rows.filter_map(|row| {
            row.split_whitespace()
                .find_map(|cell| cell.strip_suffix('%'))
        });
        cells.map(|cell| cell.parse().unwrap()).collect()
    };
    for text in ["100d6", "-d100", "d20!", "d20*d20", "d6*1000+d100"] {
        let rows = chances(&[text]);
        assert!(
            rows.len() <= 42 && (rows.iter().sum::<f64>() - 100.0).abs() < 0.15,
            "{text}: {rows:?}"
        );
    }
    assert_eq!(chances(&["100d6", "--all"]).len(), 501);
}

#[test]
fn a_near_certainty_does_not_read_as_one() {
    assert!(stdout(&["2000d2 > 2000"]).contains("holds over 99.9999999999%"));
    assert!(stdout(&["2000d2 == 2000"]).contains("holds 8.71e-601%"));
    assert!(stdout(&["d6 > 0"]).contains("holds 100%"));
}
