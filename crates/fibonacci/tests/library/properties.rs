//! Each shortcut, held to the definition.

use heptad_fibonacci::Sequence::{self, Fibonacci, Lucas};
use heptad_fibonacci::questions::{First, Index, Subject, Zeckendorf};
use heptad_fibonacci::{Error, Unobserved};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn term(sequence: Sequence, index: i64) -> BigInt {
    sequence.nth(index).unwrap()
}

#[test]
fn terms_match_plain_addition_across_the_change_of_method() {
    for sequence in [Fibonacci, Lucas] {
        let walked = (0..100_004).zip(sequence.terms());
        for (index, truth) in walked.filter(|(index, _)| !(300..99_997).contains(index)) {
            assert_eq!(term(sequence, index), truth);
            assert_eq!(
                sequence.decimal(index, &Unobserved).unwrap(),
                truth.to_string()
            );
        }
    }
}

#[test]
fn lists_cross_zero_from_any_start() {
    for sequence in [Fibonacci, Lucas] {
        for first in [-120, -3, -2, -1, 0, 1, 50] {
            let listed = sequence.decimals(first, &Unobserved).unwrap().take(250);
            assert!(listed.eq((first..first + 250).map(|index| term(sequence, index).to_string())));
            let remainders = sequence
                .remainders(&first.into(), &77_u8.into(), &Unobserved)
                .unwrap();
            let truth =
                (first..first + 250).map(|index| term(sequence, index).mod_floor(&77.into()));
            assert!(remainders.take(250).eq(truth));
        }
    }
}

#[test]
fn periods_match_plain_stepping() {
    for modulus in 1..1500 {
        let start = (0, 1 % modulus);
        let pairs = std::iter::successors(Some(start), |&(low, high)| {
            Some((high, (low + high) % modulus))
        });
        let period = pairs.skip(1).position(|pair| pair == start).unwrap() + 1;
        assert_eq!(
            Subject::from(Fibonacci)
                .period(modulus, &Unobserved)
                .unwrap()
                .period,
            period as u128
        );
    }
}

#[test]
fn first_indices_match_plain_counting() {
    let mut longest = 0;
    for (index, term) in (0..2000_u32).zip(Fibonacci.terms()).skip(1) {
        if term.to_string().len() > longest {
            longest += 1;
            assert_eq!(
                First::with_digits(&longest.into(), &Unobserved)
                    .unwrap()
                    .index,
                index.into()
            );
        }
    }
}

#[test]
fn an_observer_can_stop_a_huge_term() {
    assert!(matches!(
        Fibonacci.term(1_000_000, &|done, _| done < 1000),
        Err(Error::Stopped)
    ));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(60)
    })]

    #[test]
    fn parts_match_the_whole_term(
        index in prop_oneof![-300..300_i64, -400_000..400_000_i64],
        sequence in prop_oneof![Just(Fibonacci), Just(Lucas)],
        count in 1..70_u32,
        modulus in 1..u128::MAX,
    ) {
        let (whole, at) = (term(sequence, index), BigInt::from(index));
        let digits = whole.magnitude().to_string();
        let padded = "0".repeat(70) + &digits;
        prop_assert_eq!(
            &whole,
            &(term(sequence, index + 2) - term(sequence, index + 1))
        );
        prop_assert_eq!(
            sequence.decimal(index, &Unobserved).unwrap(),
            whole.to_string()
        );
        prop_assert_eq!(sequence.digit_count(&at, &Unobserved).unwrap(), digits.len().into());
        prop_assert_eq!(
            sequence.leading(&at, count, &Unobserved).unwrap(),
            &digits[..digits.len().min(count as usize)]
        );
        prop_assert_eq!(
            sequence.trailing(&at, count, &Unobserved).unwrap(),
            &padded[padded.len() - count as usize..]
        );
        prop_assert_eq!(
            BigInt::from(sequence.modulo(&at, &modulus.into(), &Unobserved).unwrap()),
            whole.mod_floor(&modulus.into())
        );
    }

    #[test]
    fn zeckendorf_terms_add_up_and_are_no_neighbours(value: u128) {
        let indices = Zeckendorf::of(&value.into(), &Unobserved).unwrap().indices;
        prop_assert!(indices.windows(2).all(|pair| pair[0] >= pair[1] + 2));
        prop_assert_eq!(
            indices
                .iter()
                .map(|&index| term(Fibonacci, index as i64))
                .sum::<BigInt>(),
            value.into()
        );
    }

    #[test]
    fn only_terms_have_an_index(index in 5..20_000_u64) {
        let value = BigUint::try_from(term(Fibonacci, index as i64)).unwrap();
        prop_assert_eq!(Index::of(&value.clone().into()).index, Some(index));
        prop_assert_eq!(Index::of(&(value + 1_u8).into()).index, None);
    }
}
