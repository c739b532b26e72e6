//! Sums, constants, lists and periods, held to plain loops.

use std::collections::HashMap;

use heptad_fibonacci::Sequence::{Fibonacci, Lucas};
use heptad_fibonacci::questions::{First, Index, Length, Subject};
use heptad_fibonacci::{BigInt, Error, Recurrence, Unobserved};
use num_integer::Integer;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn plain(rule: &[(i8, i8)], constant: i8, count: usize) -> Vec<BigInt> {
    let mut terms: Vec<BigInt> = rule.iter().map(|&(_, first)| first.into()).collect();
    while terms.len() < count {
        let products =
            (rule.iter().zip(terms.iter().rev())).map(|(&(weight, _), term)| weight * term);
        terms.push(products.sum::<BigInt>() + constant);
    }
    terms
}

fn subject(rule: &[(i8, i8)], constant: i8) -> Subject {
    let (signature, initial): (Vec<i8>, Vec<i8>) = rule.iter().copied().unzip();
    Subject::from(Recurrence::new(signature, initial).unwrap()).with_constant(constant.into())
}

fn upto(subject: &Subject, from: i64, most: u32) -> Result<String, Error> {
    let (_, terms) = subject.list(&from.into(), &Length::Upto(most.into()), &Unobserved)?;
    Ok(Vec::from_iter(terms).join(" "))
}

#[test]
fn named_sums_match_adding_on_both_sides_of_zero() {
    for sequence in [Fibonacci, Lucas] {
        let whole = Subject::from(sequence);
        for last in -130..130_i64 {
            let indices = last.min(0)..=last.max(0);
            let truth: BigInt = indices.map(|index| sequence.nth(index).unwrap()).sum();
            let sum = |subject: &Subject| subject.sum(&last.into(), &Unobserved).unwrap().value;
            assert_eq!(sum(&whole), truth.to_string());
            let remainder = truth.mod_floor(&77.into()).to_string();
            assert_eq!(sum(&whole.clone().modulo(77_u8.into())), remainder);
        }
    }
}

#[test]
fn a_list_up_to_a_value_misses_no_term_that_fits() {
    assert_eq!(upto(&Fibonacci.into(), 0, 8).unwrap(), "0 1 1 2 3 5 8");
    assert_eq!(upto(&Fibonacci.into(), 0, 0).unwrap(), "0");
    assert_eq!(upto(&Fibonacci.into(), -1000, 2).unwrap(), "2 -1 1 0 1 1 2");
    assert_eq!(upto(&Fibonacci.into(), 1000, 2).unwrap(), "");
    assert_eq!(upto(&Lucas.into(), 0, 1).unwrap(), "1");
    let perrin = subject(&[(0, 3), (1, 0), (1, 2)], 0);
    assert_eq!(upto(&perrin, 0, 2).unwrap(), "0 2 2");
    let ones = subject(&[(1, 1)], 0);
    assert!(matches!(upto(&ones, 0, 2), Err(Error::NeverPasses(_))));
}

#[test]
fn ranks_and_lucas_periods_match_walking() {
    for modulus in 1..700_u64 {
        let walk = |first, second| {
            let next = move |&(a, b): &(u64, u64)| Some((b, (a + b) % modulus));
            std::iter::successors(Some((first % modulus, second % modulus)), next)
        };
        let rank = walk(1, 1).position(|(term, _)| term == 0).unwrap() + 1;
        assert_eq!(First::divisible_by(modulus).unwrap().index, rank.into());
        let period = walk(1, 3).position(|pair| pair == (2 % modulus, 1 % modulus));
        let found = Subject::from(Lucas).period(modulus, &Unobserved).unwrap();
        assert_eq!(found.period, period.unwrap() as u128 + 1);
    }
}

#[test]
fn a_value_that_is_no_term_gets_its_neighbours() {
    assert_eq!(
        Index::of(&100.into()).summary,
        "100 is no Fibonacci number. It lies between F(11) = 89 and F(12) = 144."
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn terms_and_sums_with_a_constant_match_a_loop(
        rule in vec((-4..5_i8, -9..10_i8), 1..5),
        constant in -3..4_i8,
        index in 0..70_usize,
        modulus in 1..50_u8,
    ) {
        let terms = plain(&rule, constant, 70);
        let truths = [terms[index].clone(), terms[..=index].iter().sum()];
        let answers = |subject: Subject| {
            let index = &index.into();
            [subject.term(index, &Unobserved), subject.sum(index, &Unobserved)]
                .map(|answer| answer.unwrap().value)
        };
        let whole = subject(&rule, constant);
        prop_assert_eq!(answers(whole.clone()), truths.clone().map(|it| it.to_string()));
        prop_assert_eq!(
            answers(whole.modulo(modulus.into())),
            truths.map(|it| it.mod_floor(&modulus.into()).to_string())
        );
    }

    #[test]
    fn periods_match_remembering_every_window(
        rule in vec((-4..5_i8, -9..10_i8), 1..4),
        constant in -1..2_i8,
        modulus in 1..37_i64,
    ) {
        let mut window: Vec<i64> = rule.iter().map(|it| i64::from(it.1).rem_euclid(modulus)).collect();
        let mut seen = HashMap::new();
        while !seen.contains_key(&window) {
            seen.insert(window.clone(), seen.len() as u64);
            let products = rule.iter().zip(window.iter().rev()).map(|(it, term)| i64::from(it.0) * term);
            window.push((products.sum::<i64>() + i64::from(constant)).rem_euclid(modulus));
            window.remove(0);
        }
        let found = subject(&rule, constant).period(modulus as u64, &Unobserved).unwrap();
        let preperiod = seen[&window];
        prop_assert_eq!(found.preperiod, preperiod);
        prop_assert_eq!(found.period, u128::from(seen.len() as u64 - preperiod));
    }
}
