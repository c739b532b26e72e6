//! No text makes the parser, the engine or the roller panic, and every refusal points into the text.
//!
//! `PROPTEST_CASES=100000` runs it at greater length.

use std::sync::atomic::{AtomicU32, Ordering};

use heptad_dice::report::{self, Request};
use heptad_dice::{Diagnostic, Error, Program, Settings, Unobserved};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::references::seeded;

const TOKENS: &str = "d6|2d4|d|0|1|2|3|66|%|x|p|r|f|f(|(|)|(|)|[|]|{|}|,|;|:|..|.|+|-|*|/|==|<|>=|=|!|#| # c\n|\n| | \
    and | or |not |if | then | else |else|let |let x = |let p, r = |def f(x) = |for | in |for x in 1..2;|show \"a\":| given |\
    best(|worst(|size(|subsets(|case | of {|draw(|deck{1..3}|max(|round(|largest_set(|\"a\"|\"b\"|kh1|d2|cs>1|ro1|k3|e4|mi2|ph1|\
    /r |!r | vs |output |@|−|é|“";

const PROGRAMS: [&str; 12] = [
    "let r = d6; best(r, d6)",
    "def f(x) = if x >= 6 then x else best(x, (let r = d3; if r == 1 then 0 else f(x+r))); f(0)",
    "let p = 2d3; worst(size(x) + x + d2 for x in subsets(p) if size(x) > 0)",
    "let p, r = draw(1, deck{1..3:2}); p == draw(1, r)",
    "case 2d4+1 of {..4: \"a\", 5, 7..8: \"b\", else: 0}",
    "for x in 1..2; for r in x+1..3; (x)d(r) >= 2",
    "def f() = if d3 == 3 then 1 else 1 + f(); f() <= 3",
    "2d6+3 # sword\n/r 1d8>3, d4 vs d6",
    "!r 3d4ro1kh2e4 + 1d%mi10/2",
    "let r = 2d4; r == 3 or r == 5 given r*3/2 > 4",
    "let p = if d2 == 1 then 2d4 else (3d4); [p]kh1 + round(-p/2)",
    "X: 2d4 output [highest 1 of X] named \"a\"",
];

fn token() -> impl Strategy<Value = &'static str> {
    select(TOKENS.split('|').collect::<Vec<_>>())
}

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(token(), 1..9).prop_map(|tokens| tokens.concat())
}

/// A sound program in which a few words are replaced.
fn mutated() -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), 0..2_usize, token()), 1..3);
    (select(&PROGRAMS[..]), edits).prop_map(|(program, edits)| {
        let mut words: Vec<&str> = program
            .split_inclusive(|next: char| !next.is_alphanumeric())
            .collect();
        for (place, length, token) in edits {
            let start = place.index(words.len() + 1);
            words.splice(start..words.len().min(start + length), [token]);
        }
        words.concat()
    })
}

fn check_refusal(text: &str, error: &Error) -> Result<(), TestCaseError> {
    let diagnostic = Diagnostic::from(error);
    prop_assert!(!diagnostic.to_string().is_empty());
    prop_assert!(
        diagnostic
            .span
            .is_none_or(|[start, end]| text.get(start..end).is_some()),
        "{error}"
    );
    for (mended, _) in error.suggestions() {
        // A mend is tried out only briefly, so it may still be too much work.
        let fault = Program::parse(&mended)
            .err()
            .filter(|next| next.kind() == heptad_dice::ErrorKind::Invalid);
        prop_assert!(fault.is_none(), "{mended:?} for {error}");
    }
    Ok(())
}

fn check(text: &str) -> Result<(), TestCaseError> {
    let program = match Program::parse(text) {
        Ok(program) => program,
        Err(error) => return check_refusal(text, &error),
    };
    let mut request = Request::default();
    request.policy = true;
    // Work that reports its progress more than a few times is stopped, which keeps the test quick.
    let reports = AtomicU32::new(0);
    let impatient = |_, _| reports.fetch_add(1, Ordering::Relaxed) < 4;
    match report::dist(std::slice::from_ref(&program), &request, &impatient) {
        Ok(odds) => {
            prop_assert!(serde_json::to_string(&odds).is_ok());
            if let Err(error) = report::simulate(&program, &Settings::default(), 3, 1, &Unobserved)
            {
                prop_assert_ne!(error.kind(), heptad_dice::ErrorKind::Invalid, "{}", error);
            }
            Ok(())
        }
        Err(error) => check_refusal(text, &error),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 200, ..seeded(ProptestConfig::default().cases.max(1500)) })]

    #[test]
    fn any_text_is_answered_or_refused(text in prop_oneof![soup(), mutated(), mutated()]) {
        check(&text)?;
    }
}
