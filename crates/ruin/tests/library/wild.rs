//! Default answers on wild tables, held to their stated error by stepping every cent.

use heptad_ruin::{BigRational, Game, Marks, Method, Results, Wager};
use proptest::prelude::*;

use crate::{game, seeded};

/// The results in cents, the start and the goal in whole money, and the bets.
#[derive(Debug)]
struct Case {
    cents: Vec<i64>,
    start: i64,
    goal: Option<i64>,
    bets: i64,
}

impl Case {
    fn game(&self) -> Game {
        let money = |&cents: &i64| BigRational::new(cents.into(), 100.into());
        let results = Results::amounts(&Vec::from_iter(self.cents.iter().map(money))).unwrap();
        let mut game = Game::new(self.start as u64, Wager::Results(results));
        game.goal = self.goal.map(|goal| goal as u64);
        game.within(self.bets as u64)
    }

    /// The chances of ruin, of the goal and of ending ahead.
    fn by_stepping(&self) -> [f64; 3] {
        let (start, worst) = (100 * self.start, -self.cents.iter().min().unwrap());
        // With no goal, a wealth that cannot fall back to the start in time is as good as one.
        let end = (self.goal).map_or(start + self.bets * worst + 1, |goal| 100 * goal);
        let mut sorted = self.cents.clone();
        sorted.sort_unstable();
        let (mut masses, mut ruin, mut high) = (vec![0.0; end as usize], 0.0, 0.0);
        masses[start as usize] = 1.0;
        for _ in 0..self.bets {
            let mut next = vec![0.0; masses.len()];
            for run in sorted.chunk_by(i64::eq) {
                let (gain, chance) = (run[0], run.len() as f64 / sorted.len() as f64);
                let [first, last] = [1 - gain, end - gain].map(|at| at.clamp(0, end) as usize);
                ruin += chance * masses[..first].iter().sum::<f64>();
                high += chance * masses[last..].iter().sum::<f64>();
                let targets = next.iter_mut().skip((first as i64 + gain).max(0) as usize);
                for (target, mass) in targets.zip(&masses[first..last]) {
                    *target += chance * mass;
                }
            }
            masses = next;
        }
        let ahead = high + masses[start as usize + 1..].iter().sum::<f64>();
        [ruin, if self.goal.is_some() { high } else { 0.0 }, ahead]
    }
}

/// Over 1,000 different results, so that none of these is solved as it is; most are ordinary, and
/// the rest are what a real file has besides.
fn cases() -> impl Strategy<Value = Case> {
    let wild = prop_oneof![
        Just(Vec::new()),
        // A jackpot, an outlier, and a loss larger than the start.
        (1..3_usize, 1_000_000..1_000_000_000_i64).prop_map(|(count, gain)| vec![gain; count]),
        (5000..50_000_i64).prop_map(|gain| vec![gain]),
        (-9000..-4000_i64).prop_map(|loss| vec![loss]),
        // A stop that is hit to the cent, just short of or past a round number, and scratches.
        (-302..-297_i64).prop_map(|stop| vec![stop; 3000]),
        (-2..3_i64).prop_map(|scratch| vec![scratch; 2000]),
        // Nearly all at a stop or a target, so that the wealth stays in lumps.
        (200..400_i64).prop_map(|stop| [-stop, -stop, 2 * stop].repeat(10_000)),
    ];
    let goal = prop::option::of(3..60_i64);
    (wild, -560..-440_i64, 3..40_i64, goal, 1..14_i64).prop_map(
        |(wild, least, start, goal, bets)| Case {
            cents: (least..least + 1050).chain(wild).collect(),
            start,
            goal: goal.map(|gain| start + gain),
            bets,
        },
    )
}

#[track_caller]
fn assert_within(found: f64, truth: f64, method: Method, error: Option<f64>) {
    let error = error.unwrap();
    // A simulation's error is its 95% interval, and there are dozens of these.
    let slack = if method == Method::Simulated {
        2.0
    } else {
        1.0
    };
    assert!(error <= 0.002, "{method:?} is off by up to {error}");
    assert!(
        (found - truth).abs() <= slack * error,
        "{method:?} gives {found} ± {error} for {truth}"
    );
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(12) })]

    #[test]
    fn default_answers_keep_to_their_error(case in cases().prop_map(Brief)) {
        let (game, [ruin, win, ahead]) = (case.0.game(), case.0.by_stepping());
        let odds = game.odds().unwrap();
        assert_within(odds.ruin.to_f64(), ruin, odds.method, odds.error);
        assert_within(odds.win.to_f64(), win, odds.method, odds.error);
        if odds.method == Method::Rounded && ruin > 1e-6 {
            prop_assert!((odds.ruin.to_f64() / ruin - 1.0).abs() <= 0.02);
        }
        let session = game.session(&Marks::default()).unwrap();
        assert_within(session.ahead.to_f64(), ahead, session.method, session.error);
        assert_within(session.ruin.to_f64(), ruin, session.method, session.error);
    }
}

/// Shows a failing case without its thousands of results.
struct Brief(Case);

impl std::fmt::Debug for Brief {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Case {
            cents,
            start,
            goal,
            bets,
        } = &self.0;
        let (least, last) = (cents[0], cents[cents.len() - 1]);
        write!(
            formatter,
            "{least}, …, {last}: {start} to {goal:?} in {bets}"
        )
    }
}

/// Stepping cannot follow these rules to the cent, so the true table is simulated instead.
#[test]
fn rules_on_a_rounded_table_match_a_simulation() {
    let result = |index: i64| format!("{}", (index * index * 37 % 1201 - 560) as f64 / 100.0);
    let results = Vec::from_iter((0..200).map(result)).join(",");
    for words in [
        "start=30 within=40 streak=5",
        "drawdown=25 within=60",
        "start=60 goal=90 drawdown=20",
        "start=40 within=12 share=0.3",
        "within=30 per-day=3 daily-loss=11",
        "start=40 within=8 strategy=paroli",
        "start=40 within=40 streak=4 round=10",
    ] {
        let game = game(&format!("{words} results={results}"));
        let (odds, played) = (game.odds().unwrap(), game.simulate(100_000, 1).unwrap());
        let [low, high] = played.ruin_interval;
        let slack = odds.error.unwrap_or(0.0) + (high - low);
        assert!(
            (odds.ruin.to_f64() - played.ruin).abs() <= slack,
            "{words}: {odds:?} is far from {}",
            played.ruin
        );
    }
}
