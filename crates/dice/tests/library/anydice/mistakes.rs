//! Programs that must be refused: mistakes, and work past the limits.

use heptad_dice::{Error, ErrorKind, Precision};

use super::run;

#[track_caller]
fn refusal(text: &str) -> Error {
    run(text, Precision::Automatic).expect_err(text)
}

#[test]
fn a_slip_is_mended() {
    for (typed, mended) in [
        ("Output 2d6", "output 2d6"),
        ("output 2D6", "output 2d6"),
        ("output D6", "output d6"),
        ("output: 2d6", "output 2d6"),
        ("output d6\n2d8", "output d6\noutput 2d8"),
        ("output 2(d6)", "output 2* (d6)"),
        ("output d6, d8", "output d6 output d8"),
        ("output (d6 + 1", "output (d6 + 1)"),
        ("output [absolute d6)", "output [absolute d6]"),
        ("output highest 3 of 4d6", "output [highest 3 of 4d6]"),
        ("output d6 == 3", "output d6 = 3"),
        ("output d6 => 3", "output d6 >= 3"),
        ("output d6 > 3 and d4 > 1", "output d6 > 3 & d4 > 1"),
        ("output d{1...3}", "output d{1..3}"),
        ("output d%", "output d100"),
        ("output d6 \"a die\"", "output d6 named \"a die\""),
        ("output d6 named \"a die", "output d6 named \"a die\""),
        ("output d6 \\ a die", "output d6 \\ a die \\"),
        ("X = 3 output X", "X: 3 output X"),
        ("Bonus: 3 output d6 + Bonus", "BONUS: 3 output d6 + BONUS"),
        (
            "function: f { result 1 } output [f]",
            "function: f { result: 1 } output [f]",
        ),
        (
            "loop N over {1, 2} { output N",
            "loop N over {1, 2} { output N}",
        ),
    ] {
        let error = refusal(typed);
        assert_eq!(error.suggestions()[0].0, mended, "{error}");
    }
}

#[test]
fn a_mistake_has_its_place_and_a_hint_that_runs() {
    for (text, position, message) in [
        ("output 1\noutput 1 + Y", (2, 12), "Y has no value"),
        ("output 1 named \"é [Y]\"", (1, 20), "Y has no value"),
        (
            "function: f { X: 1 result: 1 }\nY: [f] output X",
            (2, 15),
            "X has no value",
        ),
        ("output 1 +\n", (1, 11), "the program ends"),
        (
            "output [highest of 3d20]",
            (1, 8),
            "there is no function [highest of _]",
        ),
        (
            "output [f] function: f { result: 1 }",
            (1, 8),
            "before it is defined",
        ),
        (
            "if d6 > 3 { output 1 }",
            (1, 4),
            "`if` needs a number, but this is a die",
        ),
        ("if {1} { output 1 }", (1, 4), "this is a sequence"),
        (
            "loop N over d6 { output N }",
            (1, 13),
            "`loop` needs a sequence",
        ),
        ("output d2 @ 3d6", (1, 8), "not a die"),
        ("output {1..d6}", (1, 8), "not dice"),
        ("output 0 ^ -1", (1, 8), "no negative power"),
        (
            "function: f { output 1 }",
            (1, 15),
            "cannot stand in a function",
        ),
        (
            "function: f { set \"explode depth\" to 1 } output 1",
            (1, 15),
            "cannot stand in a function",
        ),
        (
            "function: f { result: 1 X: 2 } output 1",
            (1, 25),
            "expected `}`",
        ),
        (
            "function: f N:x { result: 1 } output 1",
            (1, 15),
            "n, s or d",
        ),
        ("output 1 result: 1", (1, 10), "only stand in a function"),
        ("set \"depth\" to 3 output 1", (1, 5), "is no setting"),
        ("set \"explode depth\" to 0 output 1", (1, 24), "at least 1"),
        (
            "set \"position order\" to 1 output 1",
            (1, 25),
            "highest first",
        ),
        ("output 1 legacy \"4d6h3\"", (1, 10), "`legacy`"),
        ("if 0 { output 1 }", (1, 18), "without reaching an `output`"),
        ("output 4d6kh3", (1, 11), "expected an operator"),
    ] {
        let error = refusal(text);
        assert_eq!(
            (error.kind(), error.position()),
            (ErrorKind::Invalid, Some(position)),
            "{error}"
        );
        assert!(error.message().contains(message), "{error}");
        run(&error.suggestions()[0].0, Precision::Automatic).unwrap_or_else(|_| panic!("{error}"));
    }
}

#[test]
fn work_past_a_limit_is_refused() {
    let deepest = "set \"maximum function depth\" to 10^9";
    for (text, message) in [
        ("output {1..10^12}", "members, the limit"),
        ("output {1:10^12}", "members, the limit"),
        (
            "X: {1} loop N over {1..99} { X: {X, X} } output X",
            "members, the limit",
        ),
        ("output 9^9^9^9", "out of range"),
        ("output 2^10^12", "out of range"),
        ("output 2^d60", "out of range"),
        ("output 3d{0, 2^52}", "out of range"),
        ("output 99999999999999999999", "64 bits"),
        ("output d1000000000", "the limit"),
        ("output (10^12)d6", "2^32 dice"),
        ("function: f R:s { result: 1 } output [f 100d100]", "work"),
        (
            "S: {1..10^5} loop A over S { loop B over S { X: S + 1 } } output X",
            "work",
        ),
        ("loop N over {1..10^5} { output 1 }", "10,000 outputs"),
        (
            &format!("{deepest} function: f {{ result: 1 + [f] }} output [f]"),
            "deep",
        ),
        (&format!("output {}1", "(".repeat(100_000)), "nested"),
        (&format!("output {}1", "-".repeat(100_000)), "nested"),
        (&format!("{} output 1", "if 1 {".repeat(100_000)), "nested"),
    ] {
        let error = refusal(text);
        assert!(
            error.message().contains(message) && error.position().is_some(),
            "{error}"
        );
    }
}
