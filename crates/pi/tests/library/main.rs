//! Known answers and properties.

mod classroom;

use std::collections::HashSet;
use std::f64::consts::PI;

use heptad_pi::{Error, Method, Unobserved, compare, throw, throw_until};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const METHODS: [Method; 3] = [Method::Random, Method::Stratified, Method::Sobol];

fn covers(interval: [f64; 2]) -> bool {
    (interval[0]..=interval[1]).contains(&PI)
}

#[test]
fn intervals_cover_pi_in_about_95_percent_of_runs() {
    for method in METHODS {
        for darts in [1000, 1 << 14] {
            let covered = (0..1000)
                .filter(|&seed| covers(throw(darts, method, seed, &Unobserved).unwrap().interval))
                .count();
            assert!(
                (925..=975).contains(&covered),
                "{method} {darts}: {covered}"
            );
        }
    }
}

#[test]
fn a_precision_is_met_without_spoiling_the_coverage() {
    for method in METHODS {
        let runs = (0..600).map(|seed| throw_until(0.02, method, seed, &Unobserved).unwrap());
        let runs: Vec<_> = runs.collect();
        assert!(runs.iter().all(|run| run.half_width() <= 0.02));
        let covered = runs.iter().filter(|run| covers(run.interval)).count();
        assert!((550..=590).contains(&covered), "{method}: {covered}");
    }
}

#[test]
fn even_patterns_have_a_tenth_of_the_error() {
    let darts = 1 << 20;
    let random = (PI * (4.0 - PI) / darts as f64).sqrt();
    for method in [Method::Stratified, Method::Sobol] {
        let runs = (0..60).map(|seed| throw(darts, method, seed, &Unobserved).unwrap());
        let squares: f64 = runs.map(|run| run.error.powi(2)).sum();
        let rms = (squares / 60.0).sqrt();
        assert!(rms <= random / 10.0, "{method}: {rms}");
    }
}

#[test]
fn a_stopped_run_is_marked_and_still_has_a_fair_interval() {
    for method in METHODS {
        let runs = (0..100).map(|seed| throw(1 << 34, method, seed, &|_, _| false).unwrap());
        let runs: Vec<_> = runs.collect();
        assert!(runs.iter().all(|run| run.partial && run.darts < 1 << 30));
        let covered = runs.iter().filter(|run| covers(run.interval)).count();
        assert!(covered >= 85, "{method}: {covered}");
    }
}

#[test]
fn patterns_put_one_dart_in_each_cell() {
    let cells = |method: Method, across: f64, up: f64| {
        let board = method.throw(16 * 256, 3).unwrap().first_darts(256);
        let cells = board
            .iter()
            .map(|dart| ((dart.x * across) as u32, (dart.y * up) as u32));
        cells.collect::<HashSet<_>>().len()
    };
    assert_eq!(cells(Method::Stratified, 16.0, 16.0), 256);
    for bits in 0..=8 {
        assert_eq!(
            cells(Method::Sobol, f64::from(1 << bits), f64::from(256 >> bits)),
            256
        );
    }
}

#[test]
fn a_comparison_follows_the_law_of_random_darts() {
    let comparison = compare(5000, 200, 1, &Unobserved).unwrap();
    let random = comparison
        .errors
        .iter()
        .filter(|error| error.method == Method::Random);
    let sizes: Vec<u64> = random.clone().map(|error| error.darts).collect();
    assert_eq!(sizes, [64, 256, 1024, 5000]);
    for error in random {
        let expected = (PI * (4.0 - PI) / error.darts as f64).sqrt();
        assert!((error.rms_error / expected - 1.0).abs() < 0.2, "{error:?}");
    }
    assert_eq!(compare(5000, 2, 1, &|_, _| false), Err(Error::Stopped));
}

/// From the first release, whose kernels placed every dart one by one.
#[test]
fn seeds_keep_their_results() {
    let hits = METHODS.map(|method| method.throw(3_000_001, 5).unwrap().hits);
    assert_eq!(hits, [2357362, 2356031, 2264724]);
    let comparison = heptad_pi::compare(300, 3, 1, &Unobserved).unwrap();
    assert_eq!(comparison.errors[5].rms_error, 0.03850705490220832);
}

#[test]
fn impossible_requests_are_refused() {
    assert_eq!(
        throw(0, Method::Random, 1, &Unobserved),
        Err(Error::NoDarts)
    );
    assert!(matches!(
        throw(u64::MAX, Method::Sobol, 1, &Unobserved),
        Err(Error::TooManyDarts(_))
    ));
    assert!(matches!(
        compare(u64::MAX, u32::MAX, 1, &Unobserved),
        Err(Error::TooManyDarts(_))
    ));
    for precision in [0.0, -1.0, f64::NAN] {
        let refusal = throw_until(precision, Method::Random, 1, &Unobserved);
        assert!(matches!(refusal, Err(Error::BadPrecision(_))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn any_count_gives_a_sound_report(
        darts in prop_oneof![1..200_u64, 1..50_000_u64],
        method in 0..3_usize,
        seed: u64,
    ) {
        let run = throw(darts, METHODS[method], seed, &Unobserved).unwrap();
        prop_assert!(run.darts <= darts.max(16) && run.darts >= darts - darts / 16);
        prop_assert_eq!(run.estimate, 4.0 * run.hits as f64 / run.darts as f64);
        prop_assert!(run.interval[0] <= run.estimate && run.estimate <= run.interval[1]);
        prop_assert!(run.half_width() > 0.0);
    }
}
