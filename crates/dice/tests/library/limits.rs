//! Input that is too large, and input that is large but must work.

use std::sync::atomic::{AtomicU64, Ordering};

use heptad_dice::{ErrorKind, Expression, Precision, Settings, Unobserved};

use crate::{evaluate, odds, refusal};

#[test]
fn too_much_is_refused() {
    let cases = [
        ("1000000000d1000000000", ErrorKind::TooLarge),
        ("1000000000d6", ErrorKind::TooLarge),
        ("1000000000d6kh3", ErrorKind::TooLarge),
        (
            "let p = 100000000d6!; [p]cs>5 - [p]cs<2",
            ErrorKind::TooLarge,
        ),
        ("100000d6", ErrorKind::TooLarge),
        ("d100000*d10000", ErrorKind::TooLarge),
        ("1000000000*d6*1000000000", ErrorKind::TooLarge),
        ("(d100000*100000)*(d100000*100000)", ErrorKind::TooLarge),
        ("9007199254740992d{2}", ErrorKind::TooLarge),
        (
            "[9007199254740992d1,9007199254740992d1]kh1",
            ErrorKind::TooLarge,
        ),
        ("d{1,9007199254740992}!!", ErrorKind::TooLarge),
    ];
    for (text, kind) in cases {
        assert_eq!(refusal(text).kind(), kind, "{text}");
    }
    assert_eq!(
        evaluate("d6!", u32::MAX).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn what_floats_cannot_do_either_is_refused_early() {
    for text in [
        "wins(100d20,100d20)",
        "wins(2000d10,2000d10)",
        r#"60d{"a","b","c","d","e","f"}"#,
        "5000d100kh2500",
    ] {
        // The highest share of a budget that is heard of, in thousandths.
        let most = AtomicU64::new(0);
        let observer = |done: u64, all: u64| {
            most.fetch_max(1000 * done / all, Ordering::Relaxed);
            true
        };
        let roll = Expression::parse(text).unwrap();
        let answer = roll.answer_with(&Settings::default(), Precision::Automatic, &observer);
        assert!(answer.is_err(), "{text}");
        assert!(most.into_inner() < 400, "{text}");
    }
}

#[test]
fn too_much_rolling_is_refused() {
    let settings = Settings::default();
    let failure = |text, trials| {
        Expression::parse(text)
            .unwrap()
            .simulate(&settings, trials, 1, &Unobserved)
            .unwrap_err()
    };
    assert_eq!(
        failure("1000000000d1000000000", 1).kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(failure("d6", u64::MAX).kind(), ErrorKind::TooLarge);
    assert_eq!(failure("d6", 0).kind(), ErrorKind::Invalid);
    assert!(
        failure("let r = 100d6; r given r == 600", 1)
            .message()
            .contains("did not hold")
    );
}

/// Each way to nest: what opens a level, and what closes it.
const NESTINGS: [(&str, &str); 10] = [
    ("(", ")"),
    ("[", "]kh1"),
    ("-", ""),
    ("not ", ""),
    ("abs(", ")"),
    ("1#(", ")"),
    ("(", ")d1"),
    ("if 0 then 0 else ", ""),
    ("let p = [p]kh2; ", ""),
    ("let p = p + 0*p; ", ""),
];

fn nested((open, close): (&str, &str), depth: usize) -> String {
    format!(
        "let p = 2d2; {}p{} + [p]kl1",
        open.repeat(depth),
        close.repeat(depth)
    )
}

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_beyond() {
    for nesting in NESTINGS {
        let expression = Expression::parse(&nested(nesting, 148)).unwrap();
        assert_eq!(
            expression.distribution().unwrap(),
            odds(&nested(nesting, 2)),
            "{nesting:?}"
        );
        assert!(expression.in_words().contains("2 dice"));
        assert!(
            expression
                .rolls(&Settings::default(), 1)
                .unwrap()
                .next()
                .unwrap()
                .is_ok()
        );
        assert_eq!(
            refusal(&nested(nesting, 100_000)).kind(),
            ErrorKind::TooLarge,
            "{nesting:?}"
        );
    }
}

#[test]
fn names_cannot_build_a_pool_without_end() {
    let doubling = format!("let p = 2d6; {}[p]kh1 + p", "let p = [p,p]; ".repeat(100));
    assert_eq!(refusal(&doubling).kind(), ErrorKind::TooLarge);
    let deepening = format!("let p = {}p{}; ", "[".repeat(70), "]".repeat(70)).repeat(70);
    assert_eq!(
        refusal(&format!("let p = 2d6; {deepening}p")).kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn names_that_never_meet_are_not_multiplied_out() {
    let names = || (0..8).map(|attack| format!("r{attack}"));
    let lets: String = names().map(|name| format!("let {name} = d20; ")).collect();
    let attacks: String = names()
        .map(|name| format!("({name} > 10)*2d6 + ({name} == 20)*2d6 + "))
        .collect();
    assert_eq!(
        odds(&format!("{lets}{attacks}0")),
        odds("8#(let r = d20; (r > 10)*2d6 + (r == 20)*2d6)")
    );
    let rounds = "let total = total + (total < 1000)*d20; ".repeat(40);
    assert_eq!(
        odds(&format!("let total = 0; {rounds}total")),
        odds("40d20")
    );
}

#[test]
fn a_large_named_pool_takes_rolled_bounds_and_counts() {
    let cases = [
        ("let p = 20d10; let t = d10; [p]cs>=(t) + [p]cs10", "13"),
        ("let p = 20d10; let n = d3; [p]kh(n)cs>0 + [p]cs10", "4"),
        ("let p = 20d10; [p,(d3)d10]cs10 + [p]cs1", "21/5"),
    ];
    for (text, mean) in cases {
        assert_eq!(odds(text).mean().to_string(), mean, "{text}");
    }
}

#[test]
fn a_rolled_count_of_exploding_dice_fits_the_budget() {
    let mean = odds("2d6!").mean() * odds("d6!").mean();
    assert_eq!(odds("(2d6!)d6!").mean(), mean);
}

#[test]
fn a_rolled_count_agrees_with_a_sum_for_each_count() {
    for count in ["d4-1", "2d4", "d{0,2,3:5}"] {
        for die in ["d6", "d4!", "dF", "d{-3,-1:2}", "d{0,1000}", "d10!cs>=8f1"] {
            let by_cases = format!("let n = {count}; (n){die} + 0*n");
            assert_eq!(
                odds(&format!("({count}){die}")),
                odds(&by_cases),
                "{by_cases}"
            );
        }
    }
}

#[test]
fn large_but_sensible_rolls_work() {
    let cases = [
        (format!("{}0", "1+".repeat(50_000)), "50000"),
        (format!("{}0", "d6+".repeat(500)), "1750"),
        (format!("[{}d6]kh1 >= 1", "d6,".repeat(500)), "1"),
        ("10000d6".to_owned(), "35000"),
        ("500d6-500d8".to_owned(), "-500"),
        ("1000000000d1kh3".to_owned(), "3"),
        ("d100000+d100000".to_owned(), "100001"),
        (
            "let p = 100d10; [p]cs>=6 - [p]cs1 - [p]cs>=6f1".to_owned(),
            "0",
        ),
        (
            "let p = 12d6!; [p]cs>=5 - [p]cs1 - [p]cs>=5f1".to_owned(),
            "0",
        ),
        (
            "let a = 12d10; let b = 12d10; wins(a,b) + ties(a,b) + wins(b,a)".to_owned(),
            "12",
        ),
    ];
    for (text, mean) in cases {
        assert_eq!(odds(&text).mean().to_string(), mean, "{text:.60}");
    }
}
