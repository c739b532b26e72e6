//! The forum's claims.

use heptad_ruin::classic::{Problem, Verdict, solve};
use heptad_ruin::{Unobserved, gravity};

use crate::rational;

#[test]
fn each_claim_gets_its_true_values_and_verdict() {
    let mut problem = Problem::default();
    (problem.target, problem.rounds, problem.runs) = (50, 20_000, 2000);
    let report = solve(&problem, &Unobserved).unwrap();
    let expected = [
        (Verdict::True, "3/4 and 4/5"),
        (Verdict::False, "3 is the mean over all games; 7/3"),
        (
            Verdict::True,
            "skips 6/7, which would give 7/20); each bet has expectation 0",
        ),
        (Verdict::Close, "5/6, 5/7, 5/8, 5/9 and 1/2"),
        (Verdict::Close, "48.2%, 40.2%; each bet has expectation 0"),
        (Verdict::Misleading, "below n = 40/49"),
        (Verdict::Close, "a small pile of 0.2084257625"),
        (Verdict::Misleading, "about 81,100"),
        (Verdict::False, "49.4% of seeds end ahead (49.8%"),
        (Verdict::False, "34,212"),
    ];
    assert_eq!(report.claims.len(), expected.len());
    for (claim, (verdict, truth)) in report.claims.iter().zip(expected) {
        assert!(
            claim.verdict == verdict && claim.truth.contains(truth),
            "{claim:?}"
        );
    }
    let [low, high] = report.repeat.ahead_interval;
    assert!((low..high).contains(&report.expected_ahead));
    assert!((report.repeat.std_dev.unwrap() / report.expected_std_dev - 1.0).abs() < 0.05);
    assert!(report.answer().chars().count() <= 44);
}

#[test]
fn gravity_keeps_its_digits_at_both_ends() {
    let least = gravity(&rational("40/49")).unwrap();
    assert_eq!(
        (least.large_pile, least.small_pile),
        (20.0 / 49.0, 20.0 / 49.0)
    );
    assert_eq!(gravity(&rational("1e30")).unwrap().small_pile, 10.0 / 49.0);
    assert!(gravity(&rational("0.8163")).is_err());
}
