//! Simulations, against the exact answers.

use heptad_ruin::{Error, Unobserved, paths, simulate};

use crate::{game, solved};

#[test]
fn every_kind_of_game_agrees_with_its_exact_answer() {
    for words in [
        "start=5 goal=12 p=18/37",
        "start=5 p=0.4",
        "start=150 goal=250 p=0.497",
        "start=200 within=900 payouts=+2:1/4,-1:3/4",
        "start=4 within=30 p=0.55",
        "start=10 goal=20 payouts=+1.5:0.045,+1:0.385,0:0.085,-1:0.485",
        "start=23 goal=50 p=18/37 strategy=martingale bet=5 max-bet=20",
        "start=23 within=20 p=18/37 strategy=martingale when-short=stop",
        "start=23 goal=50 p=0.4 strategy=bold max-bet=9",
        "start=20 goal=50 rate=0.1 sd=2",
        "start=2 goal=3 rate=-1 sd=9",
        "start=20 within=200 rate=0.1 sd=2",
        "start=20 rate=-1 sd=3",
    ] {
        let (odds, estimate) = (
            solved(words),
            simulate(&game(words), 20_000, 1, &Unobserved).unwrap(),
        );
        let pairs = [
            (Some(odds.win), Some(estimate.win_interval)),
            (Some(odds.ruin), Some(estimate.ruin_interval)),
            (odds.mean_gain, estimate.mean_gain_interval),
            (odds.mean_bets, estimate.mean_bets_interval),
        ];
        for (exact, interval) in pairs {
            assert_eq!(exact.is_some(), interval.is_some(), "{words}");
            if let (Some(exact), Some([low, high])) = (exact, interval) {
                // Twice the 95% interval, since there are some forty of these.
                let error = (exact.to_f64() - (low + high) / 2.0).abs();
                assert!(
                    error <= high - low,
                    "{words}: {exact} is far from {low} to {high}"
                );
            }
        }
    }
}

#[test]
fn the_interval_covers_the_truth_about_95_times_in_100() {
    let covers = |&seed: &u64| {
        let [low, high] = simulate(&game("start=3 goal=10"), 200, seed, &Unobserved)
            .unwrap()
            .win_interval;
        (low..=high).contains(&0.3)
    };
    assert!((930..=970).contains(&(0..1000).filter(covers).count()));
}

#[test]
fn a_stopped_simulation_is_the_start_of_the_whole() {
    let game = game("start=3 goal=10");
    let stopped = simulate(&game, 1_000_000_000, 1, &|_, _| false).unwrap();
    let whole = simulate(&game, stopped.trials, 1, &Unobserved).unwrap();
    assert!(stopped.partial && !whole.partial);
    assert!(stopped.summary.starts_with("This result is partial"));
    assert_eq!(
        (stopped.win, stopped.mean_bets),
        (whole.win, whole.mean_bets)
    );
}

#[test]
fn one_long_game_can_be_stopped() {
    let stopped = simulate(&game("start=50000 goal=100000"), 1, 1, &|_, _| false);
    assert_eq!(stopped, Err(Error::Stopped));
}

#[test]
fn percentiles_follow_the_binomial_law() {
    // Far from ruin, 100 fair bets have these quantiles.
    let paths = paths(&game("start=1000 within=100"), 1).unwrap();
    assert_eq!((paths.bets[100], paths.percentiles[0]), (100, [1000.0; 5]));
    for (seen, expected) in paths.percentiles[100]
        .iter()
        .zip([984.0, 994.0, 1000.0, 1006.0, 1016.0])
    {
        assert!(
            (seen - expected).abs() <= 2.0,
            "{seen} is not near {expected}"
        );
    }
    assert!(
        paths
            .samples
            .iter()
            .all(|path| path.windows(2).all(|pair| (pair[0] - pair[1]).abs() == 1.0))
    );
}
