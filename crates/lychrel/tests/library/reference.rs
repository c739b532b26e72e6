//! Each shortcut, held to the definition.

use std::collections::{BTreeMap, HashSet};

use heptad_lychrel::{Findings, Number, Rules, Search, Shard, Unobserved, merge};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn plain_reverse_add(digits: &str, base: u8) -> String {
    let read = |digits: Vec<u8>| BigUint::parse_bytes(&digits, base.into()).unwrap();
    (read(digits.bytes().collect()) + read(digits.bytes().rev().collect()))
        .to_str_radix(base.into())
}

fn check_steps(start: &str, base: u8) {
    let mut number = Number::parse(start, base).unwrap();
    for _ in 0..3 {
        let expected = plain_reverse_add(&number.to_string(), base);
        number.reverse_add();
        assert!(number.to_string() == expected, "{start} in base {base}");
    }
}

pub(crate) fn start(value: u128, base: u8) -> Number {
    Number::parse(&BigUint::from(value).to_str_radix(base.into()), base).unwrap()
}

#[test]
fn carries_cross_long_runs_of_nines_at_every_length() {
    // The longest lengths lie around the end of the kernel's first stretch.
    for (base, stretch) in [
        (2, 16_384),
        (10, 16_384),
        (16, 16_384),
        (17, 8192),
        (36, 8192),
    ] {
        let nine = char::from_digit(u32::from(base) - 1, 36)
            .unwrap()
            .to_string();
        for length in (1..1100).chain(stretch - 3..stretch + 3) {
            check_steps(&nine.repeat(length), base);
            // Every pair but the outer one sums to nine, so one carry runs the whole way.
            check_steps(
                &format!(
                    "{}{}1",
                    nine.repeat(length / 2 + 1),
                    "0".repeat(length - length / 2)
                ),
                base,
            );
            check_steps(
                &format!("{}{}1", nine.repeat(length / 2 + 1), "0".repeat(length / 2)),
                base,
            );
        }
    }
}

#[test]
fn seeds_match_a_plain_comparison_of_paths() {
    for (base, oeis, below) in [
        (10, false, 30_000),
        (10, true, 12_000),
        (2, false, 1500),
        (17, false, 9000),
    ] {
        let search = Search::new(below, Rules::new(base, 50).unwrap().with_oeis(oeis));
        let mut visited = HashSet::new();
        let plain = search.candidates().unwrap().filter(|candidate| {
            let mut number = candidate.clone();
            (0..400).all(|_| {
                let is_new = visited.insert(number.to_string());
                number.reverse_add();
                is_new
            })
        });
        assert_eq!(
            search.seeds().unwrap().collect::<Vec<_>>(),
            plain.collect::<Vec<_>>()
        );
    }
}

#[test]
fn shards_are_even_also_when_their_count_divides_the_classes() {
    let search = Search::new(10_000_000, Rules::new(10, 20).unwrap());
    for count in [2, 10, 19] {
        for index in 1..=count {
            let shard = search.with_shard(Shard::new(index, count).ok());
            let share = shard.count(&Unobserved).unwrap().starts() as f64 / 1e7 * f64::from(count);
            assert!((0.9..1.1).contains(&share), "{index}/{count}: {share}");
        }
    }
}

#[test]
fn records_hold_when_the_starts_outgrow_two_words() {
    for (base, below, shards) in [(2, 1 << 34, 20_011), (17, 17_u128.pow(14), 999_999_937)] {
        let rules = Rules::new(base, 20).unwrap();
        let shard = Search::new(below, rules).with_shard(Shard::new(1, shards).ok());
        let records = shard.records(&Unobserved).unwrap().records;
        assert!(!records.is_empty());
        for record in records {
            assert_eq!(
                rules.delay(&Number::parse(&record.start, base).unwrap()),
                Some(record.iterations)
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(150)
    })]

    #[test]
    fn the_kernel_matches_big_integers(
        base in 2..=36_u8,
        digits in prop::collection::vec(0..36_u32, 1..3000),
    ) {
        let symbols = digits
            .iter()
            .map(|digit| char::from_digit(digit % u32::from(base), 36).unwrap());
        check_steps(&symbols.collect::<String>(), base);
    }

    #[test]
    fn classes_and_shards_match_brute_force(
        base in prop_oneof![Just(10), 2..=36_u8],
        below in prop_oneof![1..150_u128, 1..12_000_u128],
        most in prop_oneof![8 => 1..60_u64, 1 => 90..130_u64],
        oeis: bool,
        shards in 1..6_u32,
    ) {
        let rules = Rules::new(base, most).unwrap().with_oeis(oeis);
        let (mut delays, mut candidates, mut records) = (BTreeMap::new(), Vec::new(), Vec::new());
        records.extend(oeis.then(|| ("0".to_owned(), 0)));
        let mut firsts = BTreeMap::from_iter(oeis.then(|| (0, "0".to_owned())));
        for start in (1..below).map(|value| start(value, base)) {
            let Some(delay) = rules.delay(&start) else {
                candidates.push(start);
                continue;
            };
            *delays.entry(delay).or_insert(0_u128) += 1;
            firsts.entry(delay).or_insert_with(|| start.to_string());
            if records.last().is_none_or(|(_, best)| delay > *best) {
                records.push((start.to_string(), delay));
            }
        }
        let search = Search::new(below, rules);
        let (count, found) = (
            search.count(&Unobserved).unwrap(),
            search.records(&Unobserved).unwrap(),
        );
        prop_assert_eq!(count.candidates, candidates.len() as u128);
        prop_assert!(
            count
                .delays
                .iter()
                .map(|delay| (delay.iterations, delay.count))
                .eq(delays)
        );
        prop_assert!(
            found
                .records
                .iter()
                .map(|record| (record.start.clone(), record.iterations))
                .eq(records)
        );
        prop_assert!(search.candidates().unwrap().eq(candidates));
        let each = search.each_delay(&Unobserved).unwrap();
        let listed = each.records.iter();
        prop_assert!(listed.map(|first| (first.iterations, first.start.clone())).eq(firsts));

        let merged = |run: fn(Search) -> Findings| {
            let parts = (1..=shards)
                .rev()
                .map(|index| search.with_shard(Shard::new(index, shards).ok()));
            merge(
                &parts
                    .map(|part| (String::new(), run(part)))
                    .collect::<Vec<_>>(),
            )
            .unwrap()
        };
        prop_assert_eq!(
            merged(|part| Findings::Count(part.count(&Unobserved).unwrap())),
            Findings::Count(count)
        );
        prop_assert_eq!(
            merged(|part| Findings::Records(part.records(&Unobserved).unwrap())),
            Findings::Records(found)
        );
        prop_assert_eq!(
            merged(|part| Findings::Records(part.each_delay(&Unobserved).unwrap())),
            Findings::Records(each)
        );
    }
}
