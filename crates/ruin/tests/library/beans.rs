//! The beans experiment, against a reference implementation that plays round by round and flip by flip.

use heptad_common::random;
use heptad_ruin::Unobserved;
use heptad_ruin::beans::{Experiment, Generator};
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::seeded;

fn plain_flips(generator: Generator, seed: u64) -> Box<dyn Iterator<Item = bool>> {
    if generator == Generator::Newlib {
        let step = |state: &u64| {
            Some(
                state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1),
            )
        };
        return Box::new(
            std::iter::successors(Some(seed), step)
                .skip(1)
                .map(|state| state >> 62 & 1 == 0),
        );
    }
    let mut stream = random::stream(seed, 0);
    let mut lanes: Vec<_> = (0..64)
        .map(|_| Xoshiro256PlusPlus::from_rng(&mut stream))
        .collect();
    let words = (0..64).cycle().map(move |lane| lanes[lane].next_u64());
    Box::new(words.flat_map(|word| (0..64).map(move |bit| word >> bit & 1 == 1)))
}

fn check(beans: u64, target: u64, rounds: u64, generator: Generator, seed: u64) {
    let mut coin = plain_flips(generator, seed);
    let (mut held, mut flips, mut games) = (beans, 0, Vec::new());
    for _ in 0..rounds {
        let (mut own, mut other) = (held, 1);
        while own > 0 && other > 0 {
            flips += 1;
            (own, other) = if coin.next().unwrap() {
                (own + 1, other - 1)
            } else {
                (own - 1, other + 1)
            };
        }
        if own == 0 || own == beans + target {
            games.push((own > 0, own.max(held), held - beans + 1));
            own = beans;
        }
        held = own;
    }

    let experiment = Experiment::new(beans, target, rounds).unwrap();
    let quick = experiment.games(seed, generator, &Unobserved);
    assert_eq!(
        quick
            .map(|game| (game.won, game.peak, game.rounds))
            .collect::<Vec<_>>(),
        games
    );
    let run = experiment.play(seed, generator, &Unobserved);
    let wins = games.iter().filter(|game| game.0).count() as u64;
    assert_eq!((run.wins, run.losses), (wins, games.len() as u64 - wins));
    assert_eq!(
        (run.flips, run.unfinished, run.rounds),
        (flips, held - beans, rounds)
    );
    assert_eq!(
        run.net,
        i128::from(wins * target) - i128::from(run.losses * beans)
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn runs_match_the_reference(
        beans in prop_oneof![1..5_u64, 30..140_u64],
        target in prop_oneof![1..5_u64, 1..400_u64],
        rounds in 1..1500_u64,
        generator in prop::sample::select(&[Generator::Xoshiro, Generator::Newlib][..]),
        seed: u64,
    ) {
        check(beans, target, rounds, generator, seed);
    }
}

#[test]
fn the_start_of_the_forums_run_matches_the_reference() {
    check(3, 5000, 30_000, Generator::Newlib, 10_000);
}

#[test]
fn repeated_runs_have_the_law_of_runs_played_flip_by_flip() {
    // From 1 with target 2, two rounds end 2 up with chance 1/3, 1 down with 1/6 + 1/4, and 2 down
    // with 1/4.
    let spread = Experiment::new(1, 2, 2)
        .unwrap()
        .repeat(100_000, 1, &Unobserved)
        .unwrap();
    let shares: Vec<_> = spread
        .histogram
        .iter()
        .map(|bin| (bin.low, bin.runs as f64 / 1e5))
        .collect();
    assert_eq!(shares.len(), 3);
    for ((net, share), expected) in
        shares
            .into_iter()
            .zip([(-2, 0.25), (-1, 5.0 / 12.0), (2, 1.0 / 3.0)])
    {
        assert!(
            net == expected.0 && (share - expected.1).abs() < 0.005,
            "{net}: {share}"
        );
    }
    assert!((spread.ahead - 1.0 / 3.0).abs() < 0.005 && (spread.mean_net + 0.25).abs() < 0.02);
    assert!((spread.std_dev.unwrap() - (2.75_f64 - 0.0625).sqrt()).abs() < 0.01);
    // The open game holds a bean in a quarter of the runs, which makes up the loss.
    let [low, high] = spread.mean_gain_interval.unwrap();
    assert!(low < 0.0 && 0.0 < high && high - low < 0.03);
}

#[test]
fn a_long_repeated_run_stops_halfway() {
    let experiment = Experiment::new(1, 1, 10_000_000_000).unwrap();
    assert_eq!(
        experiment.repeat(10, 1, &|_, _| false),
        Err(heptad_ruin::Error::Stopped)
    );
}

#[test]
fn a_stopped_run_is_marked_and_counts_its_rounds() {
    let stopped =
        Experiment::new(3, 5000, 1 << 40)
            .unwrap()
            .play(1, Generator::Xoshiro, &|_, _| false);
    let whole =
        Experiment::new(3, 5000, stopped.rounds)
            .unwrap()
            .play(1, Generator::Xoshiro, &Unobserved);
    assert!(stopped.partial && !whole.partial);
    assert!(stopped.summary.starts_with("This result is partial"));
    assert_eq!(
        (stopped.net, stopped.unfinished),
        (whole.net, whole.unfinished)
    );
}
