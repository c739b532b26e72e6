//! Each rule of the language, against values worked out by hand or in the crate's own notation.

use heptad_dice::Precision;

use super::{Chances, exact, run};
use crate::odds;

/// Holds each program's only output to an expression in the crate's own notation, or to `empty`.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (program, expected) in cases {
        let text = if program.contains("output") {
            program.to_string()
        } else {
            format!("output {program}")
        };
        let mut chances = Chances::new();
        if *expected != "empty" {
            let odds = odds(expected);
            chances.extend(
                odds.outcomes()
                    .map(|outcome| (outcome.value, odds.chance(outcome.value))),
            );
        }
        assert_eq!(exact(&text), [chances], "{text}");
    }
}

#[test]
fn a_variable_holds_a_distribution_and_a_parameter_a_roll() {
    check(&[
        ("X: d6 output X + X", "2d6"),
        ("N: 2 X: 4 output NdX", "2d4"),
        (
            "function: twice N:n { result: N + N } output [twice d6]",
            "2 * d6",
        ),
        (
            "function: twice N:d { result: N + N } output [twice d6]",
            "2d6",
        ),
        (
            "function: twice N:? { result: N + N } output [twice d6]",
            "2d6",
        ),
        (
            "function: ends R:s { result: 1@R - (#R)@R } output [ends 3d4]",
            "let p = 3d4; [p]kh1 - [p]kl1",
        ),
    ]);
}

#[test]
fn what_keeps_a_pool() {
    check(&[
        ("[highest 1 of (2d20)]", "2d20kh1"),
        ("[highest 1 of -(2d6)]", "-(2d6kl1)"),
        ("[highest 1 of 1d(2d6)]", "2d6kh1"),
        ("[highest 1 of d(2d6)]", "2d6kh1"),
        ("[highest 1 of 2d6 + 0]", "2d6"),
        ("#[highest 2 of 3d6]", "1"),
        ("#({1, 2} @ 3d6)", "1"),
        ("function: same P { result: P } output #[same 3d6]", "3"),
        ("function: many N:n { result: Nd6 } output #[many d3]", "1"),
    ]);
}

#[test]
fn dice_of_dice() {
    check(&[
        ("[highest 1 of 2d(2d4)]", "max(2d4, 2d4)"),
        ("(d3)d6", "(d3)d6"),
        ("2d2d3", "(2d2)d3"),
        ("(d{-1, 2})d2", "if d2 == 1 then -d2 else 2d2"),
        ("d0", "0"),
        ("0d6", "0"),
        ("-2d6", "-(2d6)"),
        ("d-4", "-d4"),
        ("{1, 2}d6", "3d6"),
        ("d{1, 1, 5}", "d{1:2, 5}"),
    ]);
}

#[test]
fn sequences() {
    check(&[
        ("{1, {2, {3}}, 3}", "d{1, 2, 3:2}"),
        ("{3..1}", "empty"),
        ("3 @ {1..2:2}", "1"),
        ("#{7:3, 8:0, 9:-1}", "3"),
        ("{2d2}", "d{2, 3, 4}"),
        ("{1..3} * 2", "12"),
        ("-{1..3}", "-6"),
        ("function: f D:d { result: D } output [f {1..3}]", "6"),
        ("function: f N:n { result: {N, 1} } output [f {1..3}]", "7"),
        ("{1, 5, 6} >= 5", "2"),
        ("5 < {1, 6, 7}", "2"),
        ("{1, 2} > d4", "3 > d4"),
        ("d4 <= {1, 2}", "d4 <= 3"),
        ("{2, 1} > {1, 9}", "1"),
        ("{1} < {1, 0}", "1"),
    ]);
}

#[test]
fn operators() {
    check(&[
        ("-2^2", "4"),
        ("2^3^2", "64"),
        ("2 * 3^2 + 1", "19"),
        ("1 | 1 & 0", "0"),
        ("3 > 2 > 1", "0"),
        ("1 + 1 = 2 & 2", "1"),
        ("#12d4", "2d4"),
        ("2@{3, 4}^2", "16"),
        ("!d3 + !(d2 - 1)", "d2 - 1"),
        ("-7 / 2", "-3"),
        ("d6 / 0", "0"),
        ("2^-1 + -1^-3 + 0^0 * 5", "4"),
        ("2^d3", "d{2, 4, 8}"),
        ("(10^18 + 7) - 10^18", "7"),
    ]);
}

#[test]
fn positions() {
    const LOWEST: &str = "set \"position order\" to \"lowest first\"";
    check(&[
        ("2@3d20", "3d20dh1kh1"),
        ("{1, 3}@3d6", "let p = 3d6; [p]kh1 + [p]kl1"),
        ("{1, 1}@2d6", "2 * 2d6kh1"),
        ("{0, 3}@2d6", "0"),
        ("1@{4, 9} + 3@{4, 9}", "4"),
        ("{1, 2}@-471", "-11"),
        ("#-471 + #0", "4"),
        (&format!("{LOWEST} output 1@3d6"), "3d6kl1"),
        (&format!("{LOWEST} output 1@471 + 1@{{20, 10}}"), "21"),
        (&format!("{LOWEST} output 1@[sort {{5, 2, 8}}]"), "2"),
        (
            &format!("{LOWEST} function: first R:s {{ result: 1@R }} output [first 3d6]"),
            "3d6kl1",
        ),
        (&format!("{LOWEST} output [highest 1 of 3d6]"), "3d6kh1"),
    ]);
}

#[test]
fn a_function_is_known_by_its_words_and_slots() {
    check(&[
        (
            "function: f A:n { result: 1 } function: f A:s { result: 2 } output [f 0]",
            "2",
        ),
        (
            "function: f A { result: 1 } function: A f { result: 2 } output [f 0]",
            "1",
        ),
        ("function: sort A { result: 9 } output [sort {1}]", "9"),
        (
            "function: if A else B { result: A - B } output [if 5 else 3]",
            "2",
        ),
        ("function: f A A { result: A } output [f 1 2]", "1"),
        (
            "function: f { result: [g] } function: g { result: 4 } output [f]",
            "4",
        ),
    ]);
}

#[test]
fn scope_is_dynamic() {
    check(&[
        (
            "function: g { result: Y } function: f Y { result: [g] } output [f 3]",
            "3",
        ),
        (
            "function: f { X: 2 result: X } X: 1 output [f] * 10 + X",
            "21",
        ),
        ("loop N over {4, 7} {} output N", "7"),
        (
            "function: f N:n { SUM: SUM + N result: SUM } SUM: 0 output [f d4]",
            "d{1, 3, 6, 10}",
        ),
        (
            "function: f N:n STEP { STEP: STEP + 1 result: STEP } output [f d4 0]",
            "1",
        ),
    ]);
}

#[test]
fn the_order_of_an_expansions_runs() {
    let second = |parameters, result, arguments| {
        format!(
            "function: f {parameters} {{ RUN: RUN + 1 if RUN = 2 {{ result: {result} }} }} RUN: 0 output [f {arguments}]"
        )
    };
    let lowest = "set \"position order\" to \"lowest first\" ";
    check(&[
        (&second("A:n B:n", "10 * A + B", "1d3 1d3"), "21"),
        (&second("R:s", "R", "d6"), "2"),
        (&second("R:s", "10 * 1@R + 2@R", "2d6"), "65"),
        (
            &(lowest.to_owned() + &second("R:s", "10 * 1@R + 2@R", "2d6")),
            "12",
        ),
    ]);
}

#[test]
fn a_remembered_result_does_not_outlive_what_it_depends_on() {
    let between = |change: &str| {
        format!(
            "function: top R:s {{ result: 1@R + BONUS }} function: f {{ result: [top 4d6] }}
             BONUS: 0 X: [f] {change} output [f]"
        )
    };
    check(&[
        (&between("BONUS: 5"), "4d6kh1 + 5"),
        (
            &between("set \"position order\" to \"lowest first\""),
            "4d6kl1",
        ),
        (&between("function: top R { result: 9 }"), "9"),
        (&between("set \"maximum function depth\" to 1"), "empty"),
    ]);
}

#[test]
fn the_empty_die() {
    check(&[
        (
            "function: f N:n { if N < 3 { result: d{} } result: N } output [f d4]",
            "d{3, 4}",
        ),
        (
            "function: f N:n { if N = 1 { result: d6 } } output [f d4]",
            "d6",
        ),
        ("function: f {} output [f]", "empty"),
        ("function: f N:n { result: 1 } output [f d{}]", "empty"),
        ("function: f N:d { result: 1 } output [f d{}]", "1"),
        ("d{} + d6", "d6"),
        ("d{} - d6", "-d6"),
        ("3 | d{}", "1"),
        ("d{} + d{}", "empty"),
        ("d{} * 2", "empty"),
        ("d{} = 0", "empty"),
        ("3d{}", "empty"),
    ]);
}

#[test]
fn calls_end_at_the_maximum_depth() {
    check(&[
        ("function: f { result: 1 + [f] } output [f]", "10"),
        ("function: f { result: 2 * [f] } output [f]", "empty"),
        (
            "set \"maximum function depth\" to 50000 function: f { result: 1 + [f] } output [f]",
            "50000",
        ),
        // Without remembered results, this makes 2^50 calls.
        (
            "set \"maximum function depth\" to 50 function: f { result: 1 + [f] + [f] } output [f]",
            "1125899906842623",
        ),
    ]);
}

#[test]
fn built_ins() {
    check(&[
        ("[absolute d6 - d6]", "abs(d6 - d6)"),
        ("[3d6 contains 6]", "3d6cs6 > 0"),
        ("[{1, 2} contains d4]", "d4 <= 2"),
        ("[count {5, 6} in 40d6]", "40d6cs>=5"),
        ("[count {6, 6} in 3d6]", "2 * 3d6cs6"),
        ("[count d4 in {1, 1, 2}]", "d{2, 1, 0, 0}"),
        ("[highest 3 of 4d6]", "4d6kh3"),
        ("[highest 9 of 4d6]", "4d6"),
        ("[highest d2 of 2d6]", "if d2 == 1 then 2d6kh1 else 2d6"),
        ("[lowest 2 of 30d10]", "30d10kl2"),
        ("[middle 1 of 4d6]", "4d6dh1kh1"),
        ("[highest 2 of 2d6 and d8]", "[2d6, d8]kh2"),
        ("[lowest 2 of d4 and d6 and d8]", "[d4, d6, d8]kl2"),
        ("[highest of d8 and 2d4]", "max(d8, 2d4)"),
        ("[lowest of d8 and 3]", "min(d8, 3)"),
        ("[maximum of 3d6]", "18"),
        ("1@[reverse {1, 3, 2}] * 10 + 1@[sort {1, 3, 2}]", "23"),
        ("[explode d2]", "d{1:4, 3:2, 5, 6}"),
        (
            "set \"explode depth\" to 1 output [explode 2d2]",
            "d{2:4, 3:8, 6, 7:2, 8}",
        ),
        ("set \"explode depth\" to 9 output [explode d6]", "d6!!"),
    ]);
}

#[test]
fn counts_on_both_sides_of_128_bits() {
    for dice in [44, 45, 46, 47, 48, 60] {
        let text = format!("function: f R:s {{ result: R = 1 }} output [f {dice}d{{0:5, 1}}]");
        check(&[(&text, &format!("{dice}d6cs6"))]);
    }
}

#[test]
fn statements_and_comments() {
    check(&[
        (
            "loop N over {1..4} { if N = 1 { X: 1 } else if N < 4 { X: X * 3 } else { X: X + 1 } } output X",
            "10",
        ),
        ("\\ output 1 \\ output\n2\nd\n6 \\ two\nlines \\", "2d6"),
        ("\u{feff}output\u{a0}{1 . . 2}\r\n", "d2"),
        (&format!("output 0{}", " + 1".repeat(20_000)), "20000"),
    ]);
}

#[test]
fn labels() {
    let text = r#"N: 3 P: 2d6 D: d8 Q: d{1, 2} S: {1} E: {}
        output 1 output 1 named "[N] [P] [D] [Q] [S] [E]" output 1 named "[n] [N [[N]] [] \ #" output 1"#;
    let outputs = run(text, Precision::Automatic).unwrap();
    let labels: Vec<_> = outputs.iter().map(|output| &output.label).collect();
    assert_eq!(
        labels,
        [
            "output 1",
            "3 2d6 d8 d{?} {?} {}",
            r"[n] [N [3] [] \ #",
            "output 4"
        ]
    );
}

#[test]
fn floats_take_over_where_counts_grow_too_long() {
    // The higher of two, 30 times over: the highest of 2^30 dice.
    let text = "output d6 X: d{0:999999, 1} > d1000 - 1 loop N over {1..30} { X: [highest of X and X] } output X";
    let outputs = run(text, Precision::Automatic).unwrap();
    assert!(outputs[0].exact.is_some() && outputs[1].exact.is_none());
    assert!((outputs[1].floats[&0] - (-(2_f64.powi(30)) * 1e-9).exp()).abs() < 1e-6);
    assert!(run(text, Precision::Exact).is_err());
}

#[test]
fn floats_refuse_what_depends_on_the_outcomes_that_they_drop() {
    for text in [
        "output [maximum of 1000d6 + 0]",
        "output #{1000d6}",
        "function: f N:n { if N > 5990 { result: N } } output [f 1000d6]",
    ] {
        let error = run(text, Precision::Approximate).unwrap_err();
        assert!(error.message().contains("too rare for floats"), "{error}");
    }
    check(&[("[maximum of 1000d6 + 0]", "6000")]);
}
