//! Answers from brute force and from the OEIS.

use heptad_lychrel::{Goal, Number, Quest, Rules, Search, Unobserved};
use num_bigint::BigUint;
use serde_json::Value;
use sha2::{Digest, Sha256};

pub(crate) fn known(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../data/known.json")).unwrap()[name].take()
}

fn cases(name: &str) -> Vec<Value> {
    known(name).as_array().unwrap().clone()
}

fn rules(case: &Value) -> Rules {
    Rules::new(
        case["base"].as_u64().unwrap() as u8,
        case["max_iterations"].as_u64().unwrap_or(500),
    )
    .unwrap()
}

/// The cases give their numbers in decimal.
fn number(case: &Value, field: &str) -> Number {
    let (value, base) = (
        case[field].as_str().unwrap().parse::<BigUint>().unwrap(),
        rules(case).base(),
    );
    Number::parse(&value.to_str_radix(base.into()), base).unwrap()
}

pub(crate) fn quest_of_196(goal: Goal) -> Quest {
    let mut quest = Quest::new(Number::parse("196", 10).unwrap());
    quest.run(goal, &Unobserved).unwrap();
    quest
}

fn hash(number: &Number) -> String {
    format!("{:x}", Sha256::digest(number.to_string()))
}

#[test]
fn delays_and_their_palindromes() {
    for case in cases("delays") {
        let (rules, start) = (rules(&case), number(&case, "start"));
        assert_eq!(rules.delay(&start).unwrap(), case["iterations"]);
        assert_eq!(
            rules.trace(&start).last().unwrap(),
            number(&case, "palindrome")
        );
    }
    for case in cases("unresolved") {
        let (rules, start) = (rules(&case), number(&case, "start"));
        assert_eq!(rules.delay(&start), None);
        assert_eq!(hash(&rules.trace(&start).last().unwrap()), case["sha256"]);
    }
}

#[test]
fn counts() {
    for case in cases("candidates") {
        let below: u128 = case["below"].as_str().unwrap().parse().unwrap();
        if below <= 100_000_000 {
            let count = Search::new(below, rules(&case)).count(&Unobserved).unwrap();
            assert_eq!(count.candidates.to_string(), case["count"], "{case}");
        }
    }
}

#[test]
fn lists() {
    let search = Search::new(10_000, Rules::new(10, 50).unwrap());
    let candidates = search
        .candidates()
        .unwrap()
        .map(|number| number.to_string());
    assert_eq!(
        Value::from_iter(candidates),
        known("candidates_below_10000")
    );
    let seeds = search.seeds().unwrap().map(|number| number.to_string());
    assert_eq!(Value::from_iter(seeds), known("seeds_below_10000"));
    for case in cases("smallest_candidate") {
        let first = Search::new(1_000_000, rules(&case))
            .candidates()
            .unwrap()
            .next();
        assert_eq!(first.unwrap(), number(&case, "start"));
    }
}

#[test]
fn records() {
    let rules = Rules::new(10, 500).unwrap();
    let records = Search::new(100_000_000, rules)
        .records(&Unobserved)
        .unwrap()
        .records;
    assert_eq!(
        serde_json::to_value(records).unwrap(),
        Value::from(&cases("records")[..17])
    );
    let oeis = Search::new(60, rules.with_oeis(true))
        .records(&Unobserved)
        .unwrap()
        .records;
    assert!(
        oeis.iter()
            .map(|record| &record.start)
            .eq(["0", "10", "19", "59"])
    );
}

#[test]
fn the_path_of_196() {
    for case in &cases("trajectory_196")[..4] {
        let quest = quest_of_196(Goal::Iterations(case["iterations"].as_u64().unwrap()));
        assert_eq!(hash(quest.number()), case["sha256"]);
    }
    assert_eq!(
        quest_of_196(Goal::Digits(4159)).number().digit_count(),
        4159
    );
}
