//! Each quick method, held to plain elimination.

use super::line::Line;
use super::{Descent, Walk, descent, spitzer, widen};
use crate::chain::{Totals, Wanted};
use crate::model::Model;
use crate::number::Real;
use crate::{Game, Wager};

const TABLES: [&str; 11] = [
    "+10:0.55,-11:0.45",
    "+10:0.5,-11:0.5",
    "+10:0.45,0:0.2,-7:0.35",
    "+40:0.02,+9:0.1,+1:0.2,-3:0.68",
    "+40:0.01,+2:0.3,0:0.09,-3:0.6",
    "+1:0.97,-25:0.03",
    "+3:0.4,-2:0.6",
    "+6:0.5,-6:0.499,-1:0.001",
    "+2:0.999999999999,-7:0.000000000001",
    "+7:0.000000000001,-2:0.999999999999",
    "+5:0.9,-1:0.099999999999,-9:0.000000000001",
];

fn walk(table: &str, below: u64, above: Option<u64>) -> Walk {
    match Model::of(&Game::new(1000, Wager::Payouts(table.parse().unwrap()))) {
        Ok(Model::Walk(walk)) => Walk {
            below,
            above,
            ..walk
        },
        other => panic!("{table} gives {other:?}"),
    }
}

fn plain(walk: &Walk, above: u128) -> Totals<Real> {
    Line::new(walk, above).solve(Wanted::Digits, 1e12).unwrap()
}

#[track_caller]
fn assert_close(quick: &Real, plain: &Real, walk: &Walk) {
    let error = ((quick - plain) / plain).to_f64();
    assert!(error.abs() < 1e-13, "off by {error:e} for {walk:?}");
}

#[test]
fn widening_and_counting_match_elimination() {
    for table in TABLES {
        for (below, above) in [(12, 17), (0, 60), (90, 0), (300, 200)] {
            let walk = walk(table, below, Some(above));
            let plain = plain(&walk, above.into());
            let counted = (walk.counting_work() < 3e7).then(|| walk.by_counting().unwrap());
            for quick in counted
                .into_iter()
                .chain([widen::solve(&walk, above).unwrap()])
            {
                (0..3).for_each(|total| assert_close(&quick[total], &plain[total], &walk));
            }
        }
    }
}

#[test]
fn both_ways_to_the_law_of_new_lows_agree() {
    for table in [
        "+91:0.55,-100:0.45",
        "+10:0.45,0:0.2,-7:0.35",
        "+35:0.1,-8:0.9",
        "+3:0.5,-40:0.5",
    ] {
        let walk = walk(table, 0, None);
        let decay = if Real::from(&walk.drift()) > 0.into() {
            walk.decay()
        } else {
            0.into()
        };
        let swept = descent::swept(&walk, &decay, 1e10).unwrap();
        let summed = spitzer::drops(&walk, &decay, 1e10).unwrap();
        for (swept, summed) in swept.values().zip(summed.values()) {
            assert!((swept - summed).to_f64().abs() < 1e-19, "{table}");
        }
    }
}

#[test]
fn descent_and_counting_match_a_far_goal() {
    for table in TABLES {
        for below in [0, 5, 333, 1_000_000_007] {
            let walk = walk(table, below, None);
            let drift = Real::from(&walk.drift());
            // The error of a far goal fades only in proportion when the walk is fair.
            let far: u64 = 1 << if drift.is_zero() { 28 } else { 10 };
            let [win, ruin, bets, _] = plain(&walk, u128::from(far) * u128::from(far));
            let counted = (walk.counting_work() < 3e8).then(|| walk.by_counting().unwrap());
            let descent = |decay| Descent::of(&walk, decay, 1e9).unwrap();
            if drift > 0.into() {
                assert_close(&descent(walk.decay()).ruin(below), &ruin, &walk);
                counted.inspect(|counted| assert_close(&counted[1], &ruin, &walk));
            } else {
                let loss = win / &ruin * far * far - drift * &bets;
                assert_close(&descent(0.into()).loss(below), &loss, &walk);
                counted.inspect(|counted| assert_close(&counted[2], &bets, &walk));
            }
        }
    }
}
