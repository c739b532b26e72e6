//! The chances of a game as its start, its drawdown or its streak changes.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use serde::Serialize;

use crate::answer::Trials;
use crate::{Error, Game, Measure, Observer, Odds};

/// The evenly spaced values, if they come cheap.
const INTERVALS: u64 = 64;
/// Points are added where a chance jumps by more than this.
const MAX_JUMP: f64 = 0.2;
const ROUNDS: usize = 12;

/// The chances at one start, drawdown or streak.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// The start, the drawdown or the streak.
    pub at: f64,
    /// The chance of reaching the goal.
    pub win: f64,
    /// The chance of ruin.
    pub ruin: f64,
}

impl Point {
    /// The point of some odds that are already known.
    pub fn new(at: f64, odds: &Odds) -> Self {
        let (win, ruin) = (odds.win.to_f64(), odds.ruin.to_f64());
        Self { at, win, ruin }
    }
}

/// The chances at values of the `measure` from 0 to `widest`, in ascending order, for a picture. The
/// points lie closer together where the curve is steep, and are fewer if each is much work.
///
/// # Errors
///
/// As for [`odds`](crate::odds()), but each point may take only a fifth of the work.
pub fn curve(
    game: &Game,
    measure: Measure,
    widest: u64,
    observer: &dyn Observer,
) -> Result<Vec<Point>, Error> {
    // Starts that differ by whole bets lie on a smooth line, and those between them on its stairs.
    let bet = Some(game.base_bet()).filter(|_| measure == Measure::Start);
    let stride = bet.and_then(|bet| bet.numer().to_u64());
    let stride = stride
        .filter(|stride| (1..=widest / 4).contains(stride))
        .unwrap_or(1);
    let gap = widest.div_ceil(INTERVALS).next_multiple_of(stride);
    let (solver, mut points) = (Trials::new(observer), BTreeMap::new());
    for round in 0..ROUNDS {
        // The widest is the likeliest to be refused, and its work may cover the rest.
        let values: Vec<u64> = match round {
            0 => vec![widest],
            1..=4 => (0..INTERVALS)
                .step_by(16 >> round)
                .map(|index| (game.wealth() % stride + index * gap).min(widest))
                .collect(),
            _ => (points.iter().zip(points.iter().skip(1)))
                .flat_map(|(left, right)| between(left, right))
                .collect(),
        };
        for value in values {
            let game = game.with_measure(measure, value);
            if !points.contains_key(&value) && game.check().is_ok() {
                let (win, ruin) = solver.chances(&game)?;
                points.insert(value, [win.to_f64(), ruin.to_f64()]);
            }
        }
        if solver.has_laboured() && round > 0 {
            break;
        }
    }
    let point = |(at, [win, ruin]): (u64, [f64; 2])| Point {
        at: at as f64,
        win,
        ruin,
    };
    Ok(points.into_iter().map(point).collect())
}

/// The values that part a jump into quarters.
fn between((&left, before): (&u64, &[f64; 2]), (&right, after): (&u64, &[f64; 2])) -> Vec<u64> {
    let jumps = (0..2).any(|ending| (before[ending] - after[ending]).abs() > MAX_JUMP);
    let quarters = (1..4).map(|index| left + index * (right - left).div_ceil(4));
    quarters.filter(|&value| jumps && value < right).collect()
}
