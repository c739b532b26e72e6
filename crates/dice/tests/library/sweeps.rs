//! The rows of a sweep share work, and still say what each would say alone.

use heptad_dice::report::{self, Request};
use heptad_dice::{Expression, Precision, Program, Unobserved};

#[test]
fn each_row_is_what_it_would_be_alone() {
    for result in [
        "(a)d4! >= b",
        "(b)d4! + a",
        "3d4! + a*b",
        "(a)d6kh1",
        "max((a)d4!!, (b)d6) + (a)#(d2!)",
        "let r = (a)d4; r given r >= b - 2",
        r#"((a)d{"x", "y"} + (b)d{"y", 0}).y"#,
        r#"(a)d{"x", "y"} + b*"y""#,
        "def f(n) = if n == 0 then 0 else max(d(a), f(n-1)); f(2) >= b",
        "def f() = if d4 <= a then 1 else 1 + f(); f() <= b",
        "def f() = let r = d6; best(r, f() - a); max(f(), b)",
    ] {
        let (functions, result) = result.split_at(
            result
                .rfind("; ")
                .filter(|_| result.starts_with("def"))
                .map_or(0, |end| end + 2),
        );
        let program = Program::parse(&format!(
            "for a in 1..3; for b in 1..3; {functions}{result}"
        ))
        .unwrap();
        for precision in [Precision::Exact, Precision::Approximate] {
            let mut request = Request::default();
            request.precision = precision;
            let report =
                report::dist(std::slice::from_ref(&program), &request, &Unobserved).unwrap();
            for (row, shared) in program.rows().zip(&report.distributions) {
                let [(_, a), (_, b)] = row.swept()[..] else {
                    panic!("two sweeps");
                };
                let alone =
                    Expression::parse(&format!("for a in {a}; for b in {b}; {functions}{result}"))
                        .unwrap();
                let alone = alone
                    .answer_with(&request.settings, precision, &Unobserved)
                    .unwrap();
                assert_eq!(
                    shared.answer.as_ref(),
                    Some(&alone),
                    "{result} for {a}, {b}"
                );
            }
        }
    }
}
