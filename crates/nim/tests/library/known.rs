//! Answers from exhaustive search, and the published periods.

use heptad_nim::{ErrorKind, LastMove, Rules, Solver, Unobserved, Winner, classic};
use serde_json::{Value, json};

fn known(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../data/known.json")).unwrap()[name].take()
}

fn rules(name: &str) -> Rules {
    name.parse().unwrap()
}

fn values(name: &str, upto: u64) -> Vec<u64> {
    rules(name).values(upto, &Unobserved).unwrap().1.collect()
}

fn starts_with(name: &str, expected: &Value) -> bool {
    json!(values(name, expected.as_array().unwrap().len() as u64 - 1)) == *expected
}

#[test]
fn positions() {
    for case in known("positions").as_array().unwrap() {
        let last_move = if case["misere"] == true {
            LastMove::Loses
        } else {
            LastMove::Wins
        };
        let piles: Vec<u64> = serde_json::from_value(case["piles"].clone()).unwrap();
        let mut solver = Solver::new(rules(case["rules"].as_str().unwrap()), last_move);
        let solution = solver.solve(&piles, &Unobserved).unwrap();
        let results: Vec<_> = solution
            .moves
            .iter()
            .map(|winning| &winning.result)
            .collect();
        assert_eq!(
            json!([solution.winner, results]),
            json!([case["winner"], case["winning_results"]]),
            "{case}"
        );
    }
}

#[test]
fn periods() {
    for case in known("periods").as_array().unwrap() {
        let name = case["rules"].as_str().unwrap();
        assert!(starts_with(name, &case["first_values"]), "{name}");
        if case["preperiod"].as_u64().unwrap() < 200_000 {
            let proved = rules(name).period(None, &Unobserved).unwrap();
            assert_eq!(
                json!({"preperiod": proved.preperiod, "period": proved.period}),
                json!({"preperiod": case["preperiod"], "period": case["period"]})
            );
        }
    }
}

#[test]
fn a_period_is_not_claimed_before_the_theorem_gives_it() {
    // For Kayles, Guy and Smith need the piles below 2 × 71 + 2 × 12 + 2.
    let proved = |upto| {
        rules("kayles")
            .period(Some(upto), &Unobserved)
            .unwrap()
            .period
    };
    assert!(proved(166).is_none() && proved(167).is_some());
}

#[test]
fn powers_match_the_finite_game_of_the_same_amounts() {
    for root in 2..12_u64 {
        let amounts = (0..12)
            .map(|power| root.pow(power))
            .filter(|&it| it <= 2000);
        let list = Vec::from_iter(amounts.map(|amount| amount.to_string())).join(",");
        let powers = format!("subtract:powers-of-{root}");
        assert_eq!(
            values(&powers, 2000),
            values(&format!("subtract:{list}"), 2000)
        );
    }
    assert!("subtract:powers-of-1".parse::<Rules>().is_err());
}

#[test]
fn grundys_game() {
    let (known, values) = (known("grundys_game"), values("grundy", 30_000));
    assert!(starts_with("grundy", &known["first_values"]));
    assert_eq!(values[30_000], known["value_at_30000"]);
    assert_eq!(values.iter().sum::<u64>(), known["sum_to_30000"]);
}

#[test]
fn the_classic_game() {
    let (known, report) = (
        known("half"),
        classic::solve(&Default::default(), &Unobserved).unwrap(),
    );
    assert!(starts_with("half", &known["grundy"]));
    assert_eq!(
        report.smart_beats_stupid.to_string(),
        known["smart_beats_stupid"]
    );
    assert_eq!(
        json!(report.losing_piles),
        json!(known["losing_piles"].as_array().unwrap()[..6])
    );
}

#[test]
fn huge_piles() {
    let solve = |name: &str, piles: &[u64]| {
        let last_move = rules(name).usual_last_move();
        Solver::new(rules(name), last_move)
            .solve(piles, &Unobserved)
            .unwrap()
    };
    for pair in known("wythoff_losing_large").as_array().unwrap() {
        let [low, high] = [0, 1].map(|side| pair[side].as_str().unwrap().parse::<u64>().unwrap());
        assert_eq!(solve("wythoff", &[high, low]).winner, Winner::Second);
        for above in [[low + 1, high], [low, high + 1], [low + 9, high + 9]] {
            assert!(
                solve("wythoff", &above)
                    .moves
                    .iter()
                    .any(|winning| winning.result == [low, high])
            );
        }
    }
    assert_eq!(solve("half", &[u64::MAX]).winner, Winner::Second);
    assert_eq!(
        solve("half", &[u64::MAX - 1]).moves[0].result,
        [u64::MAX / 2]
    );
    assert_eq!(solve("nim", &[u64::MAX, 1]).moves[0].result, [1, 1]);
    let kayles = solve("kayles", &[u64::MAX]);
    assert!(!kayles.all_moves_listed);
    assert_eq!(
        solve("kayles", &kayles.moves[9999].result).winner,
        Winner::Second
    );
}

#[test]
fn a_subtraction_set_takes_ranges_up_to_its_limit() {
    let amounts = |set: &str| -> Vec<u64> {
        let (rules, piles) = (rules(&format!("subtract:{set}")), [u64::MAX]);
        let left = rules
            .moves(&piles)
            .map(|legal| legal.apply(&piles).unwrap()[0]);
        left.map(|left| u64::MAX - left).take(10_001).collect()
    };
    assert_eq!(amounts("9, 3-5,2 - 4,4"), [2, 3, 4, 5, 9]);
    assert_eq!(amounts("2^5-1,1e2-101,2^64-1"), [31, 100, 101, u64::MAX]);
    assert!(amounts("1-1e4,5-9000").into_iter().eq(1..=10_000));
    assert_eq!(amounts("squares")[9999], 100_000_000);
    assert_eq!(amounts("primes")[9999], 104_729);
}

#[test]
fn stopped_work_says_so() {
    let stop = |_, _| false;
    let search = rules("octal:0.6").period(None, &stop).unwrap();
    assert!(search.partial && search.period.is_none());
    assert!(
        !rules("octal:0.6")
            .period(Some(1000), &Unobserved)
            .unwrap()
            .partial
    );
    for last_move in [LastMove::Wins, LastMove::Loses] {
        let stopped = Solver::new(rules("grundy"), last_move).solve(&[500], &stop);
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
    }
}

#[test]
fn a_game_is_playable_until_its_splits_can_pass_the_limit() {
    for (name, largest) in [("kayles", 2000), ("dawson", 4000), ("grundy", 1001)] {
        assert_eq!(rules(name).check_playable(&[largest]), Ok(()));
        let refusal = rules(name).check_playable(&[largest + 1]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::TooLarge);
    }
}
