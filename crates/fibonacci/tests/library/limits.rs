//! Each limit that the manual states, at its edge.
//!
//! Work that is within a limit may take long, so an observer stops it: being stopped, and not
//! refused, shows that it was accepted.

use heptad_fibonacci::Sequence::Fibonacci;
use heptad_fibonacci::questions::{Subject, Zeckendorf};
use heptad_fibonacci::{BigInt, BigUint, Error, ErrorKind, Recurrence};
use heptad_fibonacci::{Unobserved, guess};

fn stop(_: u64, _: u64) -> bool {
    false
}

#[track_caller]
fn assert_edge<T>(within: Result<T, Error>, beyond: Result<T, Error>) {
    let kinds = [within, beyond].map(|outcome| outcome.err().map(|error| error.kind()));
    assert!(
        matches!(
            kinds,
            [None | Some(ErrorKind::Stopped), Some(ErrorKind::TooLarge)]
        ),
        "{kinds:?}"
    );
}

fn ten_to(power: u32) -> BigUint {
    BigUint::from(10_u8).pow(power)
}

#[test]
fn whole_terms() {
    for sign in [1, -1] {
        let term = |index: i64| Fibonacci.decimal(sign * index, &stop);
        assert_edge(term(4_000_000_000), term(4_000_000_001));
    }
}

#[test]
fn parts_of_a_term() {
    let leading = |power, digits| Fibonacci.leading(&ten_to(power).into(), digits, &stop);
    assert_edge(leading(30, 140_000), leading(30, 142_000));
    assert_edge(leading(8000, 100), leading(8500, 100));
    let index = ten_to(30).into();
    let trailing = |digits| Fibonacci.trailing(&index, digits, &stop);
    assert_edge(trailing(140_000), trailing(142_000));
    let modulo = |digits| Fibonacci.modulo(&index, &ten_to(digits), &stop);
    assert_edge(modulo(140_000), modulo(142_000));
}

#[test]
fn searches() {
    let power = ten_to(200_000);
    assert_edge(
        Zeckendorf::of(&(&power - 1_u8), &stop),
        Zeckendorf::of(&power, &stop),
    );
    // PARI, from the periods of 3, 5, 17, 257, 641, 65537 and 6700417.
    assert_eq!(
        Subject::from(Fibonacci)
            .period(u64::MAX, &Unobserved)
            .unwrap()
            .period,
        3021228124801920
    );
}

#[test]
fn recurrences() {
    let ones = |order| Recurrence::new(vec![1; order], vec![1; order]);
    assert_edge(ones(5000), ones(5001));
    let ones = |count| guess(&vec![BigInt::from(1); count], None);
    assert_edge(ones(2000), ones(2001));

    // 2^33,219,280 is the last power of 2 with ten million digits.
    let doubling = Recurrence::new([2], [1]).unwrap();
    assert!(doubling.term(33_219_280_u32).unwrap() == BigInt::from(1) << 33_219_280);
    assert!(matches!(
        doubling.term(33_219_281_u32),
        Err(Error::GrowsTooLong)
    ));
}

#[test]
fn hopeless_recurrences_are_refused_before_much_work() {
    let impatient = |done, _| done < 200_000_000;
    let dense = Recurrence::new(1..=500, 1..=500).unwrap();
    for (sequence, index) in [
        (Recurrence::new([1, 1, 1], [0, 0, 1]).unwrap(), ten_to(8)),
        (dense.clone(), ten_to(18)),
        (dense.with_modulus(u64::MAX).unwrap(), ten_to(100_000)),
    ] {
        let refusal = sequence.term_observed(&index, &impatient).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::TooLarge);
    }
}
