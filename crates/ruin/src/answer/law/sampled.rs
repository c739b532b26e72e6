//! The law of the gain in a sample of games.

use std::cmp::Ordering;

use crate::answer::simulated::{Sample, real};
use crate::number::Real;
use crate::solve::DiscreteLaw;
use crate::solve::solution::Amount;

/// With more different gains than this, neighbours are pooled. That moves a percentile by at most
/// 1/this of the games, far less than sampling does.
const MAX_POINTS: usize = 4000;
/// Floats can miss a mark by this share of the amounts in play, and still be on it.
const TIE: f64 = 1e-10;

/// No pool of gains straddles one of the `marks`.
pub(super) fn law(sample: &Sample, marks: &[Real]) -> DiscreteLaw {
    let mut gains = Vec::from_iter(sample.games.iter().map(|game| game.gain));
    gains.sort_unstable_by(f64::total_cmp);
    let start = sample.game.wealth() as f64;
    let places = Vec::from_iter(marks.iter().map(Real::to_f64));
    let side = |gain: f64, mark: f64| match gain - mark {
        gap if gap.abs() <= TIE * (mark.abs() + start) => Ordering::Equal,
        gap => gap.total_cmp(&0.0),
    };
    let runs = || gains.chunk_by(|first, second| first == second);
    let pool_size = if runs().count() > MAX_POINTS {
        gains.len() / MAX_POINTS
    } else {
        1
    };
    // Each pool is its first gain and its number of games.
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for run in runs() {
        let joins = |&&mut (first, count): &&mut (f64, usize)| {
            let sides = |gain| places.iter().map(move |&mark| side(gain, mark));
            let is_on_mark = sides(first).any(Ordering::is_eq);
            sides(first).eq(sides(run[0])) && (is_on_mark || count + run.len() <= pool_size)
        };
        match pools.last_mut().filter(joins) {
            Some((_, count)) => *count += run.len(),
            None => pools.push((run[0], run.len())),
        }
    }
    let point = |(gain, count): (f64, usize)| {
        let mark = (marks.iter().zip(&places)).find(|&(_, &place)| side(gain, place).is_eq());
        let gain = mark.map_or_else(|| real(gain), |(mark, _)| mark.clone());
        (gain, real(count as f64 / gains.len() as f64))
    };
    let solution = sample.solution();
    DiscreteLaw {
        win: solution.win,
        ruin: solution.ruin,
        mean_gain: match solution.gain {
            Amount::Finite(gain) => gain,
            _ => unreachable!("a session has a limit, and a start if it stakes a fraction"),
        },
        sd_gain: real(sample.variance_of_gain().sqrt()),
        points: pools.into_iter().map(point).collect(),
    }
}
