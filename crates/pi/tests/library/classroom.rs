//! A class's own throws, repeated runs, and darts one by one.

use heptad_pi::{ErrorKind, MAX_DARTS, MAX_REPEATS, Method, judge, repeat};

use super::{METHODS, covers};

#[test]
fn throws_are_judged_by_wilsons_interval() {
    // Newcombe's example, 81 of 263, has the interval 0.2553 to 0.3662.
    let [low, high] = judge(81, 263).unwrap().reading.interval;
    assert!((low / 4.0 - 0.2553).abs() < 5e-5 && (high / 4.0 - 0.3662).abs() < 5e-5);
    for hits in 0..=200 {
        let judgement = judge(hits, 200).unwrap();
        // 157.08 ± 1.96 × 5.806
        assert_eq!(judgement.covers_pi, (146..=168).contains(&hits));
        assert!((judgement.z_score - (hits as f64 - 157.08) / 5.806).abs() < 0.01);
    }
    assert_eq!(judge(3, 2).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(judge(0, 0).unwrap_err().kind(), ErrorKind::Invalid);
    assert!(judge(0, MAX_DARTS).is_ok() && judge(0, MAX_DARTS + 1).is_err());
}

#[test]
fn a_plus_or_minus_never_contradicts_the_interval() {
    let mut with_sign = 0;
    for method in METHODS {
        for darts in (1..40).chain((6..21).map(|power| 1 << power)) {
            let reading = method.throw(darts, darts).unwrap().reading();
            let text = reading.to_string();
            let numbers: Vec<f64> = text
                .split([' ', ','])
                .filter_map(|word| word.parse().ok())
                .collect();
            let ends = match numbers[..] {
                [middle, reach] if text.contains('±') => [middle - reach, middle + reach],
                [_, low, high] => [low, high],
                _ => panic!("{text}"),
            };
            with_sign += u32::from(text.contains('±'));
            let last_digit = 0.1_f64.powi(reading.decimals() as i32);
            for (shown, end) in ends.into_iter().zip(reading.interval) {
                assert!((shown - end).abs() <= 1.5 * last_digit, "{text}");
            }
        }
    }
    assert!(with_sign > 30);
}

#[test]
fn repeated_runs_spread_as_theory_says() {
    let spread = Method::Random.repeat(100, 4000, 1).unwrap();
    assert!((spread.standard_deviation.unwrap() - 0.1642).abs() < 0.006);
    assert!((spread.expected_standard_deviation.unwrap() - 0.1642).abs() < 1e-4);
    assert!((spread.mean - std::f64::consts::PI).abs() < 0.008);
    assert!((0.935..0.965).contains(&spread.coverage));
    let covered = spread
        .runs
        .iter()
        .filter(|run| covers(run.reading.interval));
    assert_eq!(spread.covered, covered.count() as u64);
    for bin in &spread.histogram {
        let distances = spread
            .runs
            .iter()
            .map(|run| (run.reading.estimate - bin.estimate).abs());
        let inside = distances.filter(|&distance| distance < spread.bin_width / 2.0);
        assert_eq!(bin.runs, inside.count() as u64);
    }
    assert_eq!(
        spread.histogram.iter().map(|bin| bin.runs).sum::<u64>(),
        4000
    );
}

#[test]
fn short_and_long_runs_take_the_same_seeds_and_each_repeats_alone() {
    let seeds = [1, 9000, (1 << 22) - 1, 1 << 22].map(|darts| {
        let runs = Method::Sobol.repeat(darts, 3, 9).unwrap().runs;
        for run in &runs {
            assert_eq!(
                run.reading,
                Method::Sobol.throw(darts, run.seed).unwrap().reading()
            );
        }
        [runs[0].seed, runs[1].seed, runs[2].seed]
    });
    assert_eq!(seeds, [seeds[3]; 4]);
    assert_ne!(seeds[0][0], seeds[0][1]);
}

#[test]
fn stopped_repeats_keep_what_they_have() {
    for darts in [1000, 1_000_000_000] {
        let spread = repeat(darts, MAX_REPEATS, Method::Random, 1, &|_, _| false).unwrap();
        assert!(spread.partial && (1..MAX_REPEATS.into()).contains(&spread.repeats));
    }
    let refusal = Method::Random.repeat(1, MAX_REPEATS + 1, 1);
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn listed_darts_add_up_to_the_run() {
    for method in METHODS {
        let run = method.throw(1 << 14, 3).unwrap();
        let darts = run.first_darts(1024);
        let mut hits = 0;
        for (count, dart) in (1..).zip(&darts) {
            assert_eq!(dart.hit, dart.x.hypot(dart.y) <= 1.0);
            hits += u64::from(dart.hit);
            assert_eq!((dart.darts, dart.hits), (count, hits));
        }
        assert_eq!(darts.len(), 1024);
        assert!((darts[255].estimate - run.estimate).abs() < 0.3, "{method}");
        let readings = run.convergence(&heptad_pi::Unobserved);
        assert!(readings.is_sorted_by(|short, long| short.darts < long.darts));
        assert_eq!(readings.last(), Some(&run.reading()));
    }
    for (method, darts) in METHODS.into_iter().flat_map(|it| [(it, 200), (it, 60_000)]) {
        let run = method.throw(darts, 3).unwrap();
        let last = run.first_darts(u16::MAX).pop().unwrap();
        assert_eq!((last.darts, last.hits), (run.darts, run.hits), "{method}");
    }
    let run = Method::Random.throw(500, 3).unwrap();
    let last = run.first_darts(1000).pop().unwrap();
    assert_eq!((last.hits, last.interval), (run.hits, Some(run.interval)));
}
