//! `luck`, against sums and closed forms.

use heptad_ruin::{Evidence, Luck, Rate, Results, luck};

use crate::rational;

fn of_record(wins: u64, losses: u64, odds: &str) -> Luck {
    let odds = rational(odds);
    luck(&Evidence::Record { wins, losses, odds }).unwrap()
}

fn of_results(results: &str) -> Luck {
    let results = Vec::from_iter(results.split(' ').map(rational));
    luck(&Evidence::Results(Results::amounts(&results).unwrap())).unwrap()
}

#[test]
fn a_record_has_the_binomial_tail() {
    for (odds, chance) in [("1", 0.5), ("10/11", 11.0 / 21.0), ("35", 1.0 / 36.0)] {
        // From 60 wins of 60 down, each chance follows from the one before.
        let (mut exactly, mut tail) = (f64::powi(chance, 60), 0.0);
        for wins in (0..=60).rev() {
            tail += exactly;
            let found = of_record(wins, 60 - wins, odds).luck;
            assert!(
                (found / tail - 1.0).abs() < 1e-10,
                "{wins} at {odds}: {found}, not {tail}"
            );
            exactly *= wins as f64 / (61 - wins) as f64 * (1.0 - chance) / chance;
        }
    }
    // One standard deviation above the mean.
    assert!((of_record(50_005_000, 49_995_000, "1").luck - 0.158_68).abs() < 1e-5);
}

/// With one degree of freedom Student's law is Cauchy's, and with two its tail is algebraic.
#[test]
fn results_have_students_tail() {
    let cauchy = 0.5 - 0.5_f64.atan() / std::f64::consts::PI;
    assert!((of_results("3 -1").luck - cauchy).abs() < 1e-12);
    assert!((of_results("-3 1").luck - (1.0 - cauchy)).abs() < 1e-12);
    let t = 3_f64.sqrt() / 2.0;
    assert!((of_results("3 1 -1").luck - (0.5 - t / (2.0 * (2.0 + t * t).sqrt()))).abs() < 1e-12);
}

#[test]
fn the_bets_needed_are_those_at_which_the_interval_leaves_out_0() {
    let at = |bets| {
        luck(&Evidence::Rate(
            Rate::new(rational("5"), rational("90"), 100),
            bets,
        ))
        .unwrap()
    };
    let needed = at(10).bets_needed.unwrap();
    assert!(at(needed).interval[0] > 0.0 && at(needed - 1).interval[0] <= 0.0);
    // 1.96² / 0.1² is 384.1.
    assert_eq!(of_record(55, 45, "1").bets_needed, Some(385));
    assert!(
        of_record(209, 171, "1").interval[0] < 0.0 && of_record(220, 180, "1").interval[0] > 0.0
    );
    assert_eq!(of_record(50, 50, "1").bets_needed, None);
    // A mean of 1 and a deviation of 2: t is 2.110 at 18 results, under √18/2, and 2.120 at 17.
    assert_eq!(of_results("3 1 -1").bets_needed, Some(18));
}
