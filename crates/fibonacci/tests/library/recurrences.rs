//! Jumps and guesses, held to plain stepping.

use heptad_fibonacci::Sequence::Fibonacci;
use heptad_fibonacci::{BigInt, BigUint, Recurrence, Unobserved, guess};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn project_euler_258() {
    let signature = (0..2000).map(|place| u8::from(place >= 1998));
    let lagged = Recurrence::new(signature, [1; 2000]).unwrap();
    let term = lagged
        .with_modulus(20_092_010_u32)
        .unwrap()
        .term(10_u64.pow(18));
    assert_eq!(term.unwrap(), 12_747_994.into());
}

#[test]
fn far_terms_match_their_closed_forms() {
    let far = BigUint::from(10_u8).pow(100);
    let squares = Recurrence::new([3, -3, 1], [0, 1, 4]).unwrap();
    assert_eq!(squares.term(far.clone()).unwrap(), far.pow(2).into());

    let alternating = Recurrence::new([-1, 1], [0, 1]).unwrap();
    assert!(alternating.term(1_000_000_u32).unwrap() == Fibonacci.nth(-1_000_000).unwrap());

    let modulus = BigUint::from(7_u8).pow(300);
    let remainders = Recurrence::new([1, 1], [0, 1])
        .unwrap()
        .with_modulus(modulus.clone());
    assert_eq!(
        remainders.unwrap().term(far.clone()).unwrap(),
        Fibonacci
            .modulo(&far.into(), &modulus, &Unobserved)
            .unwrap()
            .into()
    );
}

#[test]
fn a_guess_is_not_misled_by_the_primes_that_it_uses() {
    let prime = BigInt::from(u64::MAX - 58);
    let signature = |terms: &[BigInt]| guess(terms, None).unwrap().map(|guess| guess.signature);
    let multiples = [1, 1, 2, 3, 5, 8].map(|term| term * &prime);
    assert_eq!(signature(&multiples), Some(vec![1.into(), 1.into()]));
    let mut powers: Vec<_> = (0..6).map(|power| prime.pow(power)).collect();
    assert_eq!(signature(&powers), Some(vec![prime]));
    powers.reverse();
    assert_eq!(signature(&powers), None);
}

fn lists(order: impl Strategy<Value = usize>) -> impl Strategy<Value = Vec<(i64, i64)>> {
    let number = || prop_oneof![8 => -2..3_i64, 1 => any::<i64>()];
    order.prop_flat_map(move |order| prop::collection::vec((number(), number()), order))
}

fn recurrence(lists: &[(i64, i64)]) -> Recurrence {
    let (signature, initial): (Vec<_>, Vec<_>) = lists.iter().copied().unzip();
    Recurrence::new(signature, initial).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(120)
    })]

    #[test]
    fn jumps_match_stepping(
        lists in lists(prop_oneof![4 => 1..6_usize, 1 => 1..160_usize]),
        index in prop_oneof![0..12_usize, 0..500_usize],
        modulus in prop::option::of(prop_oneof![1..9_u128, 1..1_u128 << 64, Just(1 << 64), 1..u128::MAX]),
    ) {
        let whole = recurrence(&lists);
        let sequence = modulus.map_or(whole.clone(), |modulus| whole.with_modulus(modulus).unwrap());
        let truth: Vec<_> = sequence.terms().skip(index).take(lists.len() + 2).collect();
        prop_assert_eq!(&sequence.term(index).unwrap(), &truth[0]);
        prop_assert!(sequence.terms_from(&index.into(), &Unobserved).unwrap().take(truth.len()).eq(truth));
    }

    #[test]
    fn a_guess_continues_its_sequence(
        lists in lists(1..9_usize),
        prime in prop::option::of(prop_oneof![Just(2), Just(7), Just(u64::MAX - 58)]),
    ) {
        let reduced = |whole: Recurrence| prime.map_or(whole.clone(), |prime| whole.with_modulus(prime).unwrap());
        let sequence = recurrence(&lists);
        let mut terms: Vec<_> = sequence.terms().take(2 * lists.len() + 2).collect();
        let found = guess(&terms, prime).unwrap().unwrap();
        prop_assert!(found.order <= lists.len());
        if let Ok(guessed) = Recurrence::new(found.signature, found.initial) {
            prop_assert!(reduced(guessed).terms().take(40).eq(reduced(sequence).terms().take(40)));
        }
        *terms.last_mut().unwrap() += 1;
        prop_assert_eq!(guess(&terms, prime).unwrap(), None);
    }
}
