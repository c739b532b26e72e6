//! Answers from GMP, PARI and mpmath.

use std::fmt::Debug;
use std::str::FromStr;

use heptad_fibonacci::Sequence::{Fibonacci, Lucas};
use heptad_fibonacci::Unobserved;
use heptad_fibonacci::questions::{First, Index, Subject, Zeckendorf};
use serde_json::Value;
use sha2::{Digest, Sha256};

fn cases(name: &str) -> Vec<Value> {
    let known: Value = serde_json::from_str(include_str!("../data/known.json")).unwrap();
    known[name].as_array().unwrap().clone()
}

fn read<T: FromStr<Err: Debug>>(field: &Value) -> T {
    field.as_str().unwrap().parse().unwrap()
}

#[test]
fn whole_terms() {
    for (name, sequence) in [("term", Fibonacci), ("lucas", Lucas)] {
        for case in cases(name) {
            let index = read(&case["n"]);
            assert_eq!(
                sequence.term(index, &Unobserved).unwrap(),
                read(&case["value"])
            );
            assert_eq!(sequence.decimal(index, &Unobserved).unwrap(), case["value"]);
        }
    }
}

#[test]
fn huge_terms() {
    for (name, sequence) in [("term_sha256", Fibonacci), ("lucas_sha256", Lucas)] {
        for case in cases(name) {
            let mut hash = Sha256::new();
            sequence
                .write_term(read(&case["n"]), &mut hash, &Unobserved)
                .unwrap();
            assert_eq!(format!("{:x}", hash.finalize()), case["sha256"], "{case}");
        }
    }
}

#[test]
fn parts_of_terms() {
    for case in cases("digit_count").into_iter().chain(cases("term_sha256")) {
        assert_eq!(
            Fibonacci
                .digit_count(&read(&case["n"]), &Unobserved)
                .unwrap(),
            read(&case["digits"])
        );
    }
    for case in cases("leading") {
        assert_eq!(
            Fibonacci
                .leading(&read(&case["n"]), read(&case["k"]), &Unobserved)
                .unwrap(),
            case["digits"]
        );
    }
    for case in cases("trailing") {
        assert_eq!(
            Fibonacci
                .trailing(&read(&case["n"]), read(&case["k"]), &Unobserved)
                .unwrap(),
            case["digits"]
        );
    }
    for case in cases("mod") {
        assert_eq!(
            Fibonacci
                .modulo(&read(&case["n"]), &read(&case["m"]), &Unobserved)
                .unwrap(),
            read(&case["value"])
        );
    }
}

#[test]
fn searches() {
    for case in cases("first_with_digits") {
        assert_eq!(
            First::with_digits(&read(&case["digits"]), &Unobserved)
                .unwrap()
                .index,
            read(&case["index"])
        );
    }
    for case in cases("pisano") {
        assert_eq!(
            Subject::from(Fibonacci)
                .period(read(&case["m"]), &Unobserved)
                .unwrap()
                .period,
            read::<u128>(&case["period"])
        );
    }
    for case in cases("index_of") {
        let index = case["index"].is_string().then(|| read(&case["index"]));
        assert_eq!(Index::of(&read(&case["value"])).index, index);
    }
    for case in cases("zeckendorf") {
        let indices: Vec<u64> = case["indices"]
            .as_array()
            .unwrap()
            .iter()
            .map(read)
            .collect();
        assert_eq!(
            Zeckendorf::of(&read(&case["value"]), &Unobserved)
                .unwrap()
                .indices,
            indices
        );
    }
}
