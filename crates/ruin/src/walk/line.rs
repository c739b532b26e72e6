//! A walk between two barriers, as a line of states to eliminate.
//!
//! A walk enters a stretch of the line only near its ends. So a stretch of any length can be stood
//! in for by as many states as the longest rise and the longest fall together, and two such
//! stand-ins join into one for twice the length. That takes time logarithmic in the goal, but cubic
//! in the steps; for long steps it is cheaper to eliminate every state in turn.

use heptad_common::text::grouped;

use super::Walk;
use crate::Error;
use crate::chain::{self, Chain, Elimination, Row, Totals, Wanted, Work};
use crate::graph::MOST_STATES;
use crate::number::{Real, Scalar};

/// Products that take about twenty seconds.
const MOST_WORK: f64 = 3e9;
/// The chances that may be held at once: 1 GB.
const MOST_ENTRIES: f64 = 3e7;

struct Line {
    outcomes: Vec<(i64, Real)>,
    /// The longest of each, and at least 1.
    fall: usize,
    rise: usize,
    below: u128,
    above: u128,
    doubles: bool,
}

/// A state whose moves are given by their lengths, so that it can stand anywhere on the line.
#[derive(Clone)]
struct State<S> {
    moves: Vec<(i64, S)>,
    bets: S,
}

/// The totals of the walk, if it has won once it is past `above`.
pub(super) fn solve(walk: &Walk, above: u128, wanted: Wanted) -> Result<Totals<Real>, Error> {
    let below = u128::from(walk.below);
    // If every rise wins at once, no state above the start is ever visited.
    let least_rise = walk.steps.iter().find(|&&step| step > 0);
    let above = if least_rise.is_none_or(|&rise| rise as u128 > below + above) {
        0
    } else {
        above
    };
    // Steps that jump the whole line are all alike.
    let length = i64::try_from(below + above + 1).unwrap_or(i64::MAX);
    let outcome = |(step, chance)| (i64::clamp(step, -length, length), Real::from(chance));
    let mut line = Line {
        outcomes: walk.outcomes().map(outcome).collect(),
        fall: walk.longest_fall().clamp(1, length as u64) as usize,
        rise: walk.longest_rise().clamp(1, length as u64) as usize,
        below,
        above,
        doubles: false,
    };
    // A row is as long as the longest rise, so the shorter steps should point up.
    let is_mirrored = line.rise > line.fall;
    if is_mirrored {
        line.outcomes
            .iter_mut()
            .for_each(|(step, _)| *step = -*step);
        (line.fall, line.rise, line.below, line.above) = (line.rise, line.fall, above, below);
    }
    let (plain_work, doubling_work) = (line.plain_work(), line.doubling_work());
    line.doubles = doubling_work < plain_work;
    let is_affordable = plain_work.min(doubling_work) <= MOST_WORK;
    let totals = is_affordable.then(|| chain::solve(&line, wanted, 2 * MOST_WORK as u64));
    let mut totals = totals.flatten().ok_or_else(|| {
        Error::TooLarge(format!(
            "in whole steps these payouts run from -{} to +{} over {} levels of wealth, which is \
             too much to solve; round the gains (0.909 to 10/11, say), or bring the goal nearer",
            grouped(walk.longest_fall()),
            grouped(walk.longest_rise()),
            grouped(below + above + 1),
        ))
    })?;
    if is_mirrored {
        totals.swap(0, 1);
    }
    Ok(totals)
}

impl Line {
    fn width(&self) -> usize {
        self.fall + self.rise
    }

    fn plain_work(&self) -> f64 {
        let (states, row) = ((self.below + self.above + 1) as f64, self.rise as f64 + 3.0);
        if states > MOST_STATES as f64 || states * row > MOST_ENTRIES {
            return f64::INFINITY;
        }
        let falls = self.outcomes.iter().filter(|(step, _)| *step < 0).count() as f64;
        states * (row * row * (falls + 1.0) + 4.0 * self.outcomes.len() as f64 + 40.0)
    }

    fn doubling_work(&self) -> f64 {
        let width = self.width() as f64 + 3.0;
        let stretches = [self.below, self.above].map(|length| length / self.width() as u128);
        let doublings = u128::BITS - stretches[0].max(stretches[1]).leading_zeros();
        let joins = doublings + stretches[0].count_ones() + stretches[1].count_ones();
        f64::from(joins + 1) * width * width * (width + 10.0)
    }

    /// Eliminates the states, which are numbered from 0, then the exits below, then those above.
    /// Unless `tells_exits_apart`, there is one exit each way.
    fn eliminate<'a, 'b, S: Scalar + 'b>(
        &self,
        count: usize,
        states: impl Iterator<Item = &'b State<S>>,
        tells_exits_apart: bool,
        work: &'a mut Work,
    ) -> Option<Elimination<'a, S>> {
        let (fall, rise) = if tells_exits_apart {
            (self.fall, self.rise)
        } else {
            (1, 1)
        };
        let mut elimination = Elimination::new(count + fall + rise, work);
        let (count, fall, rise) = (count as i64, fall as i64, rise as i64);
        let number = |position: i64| match position {
            ..0 => count + (fall + position).max(0),
            _ if position >= count => fall + position.min(count + rise - 1),
            _ => position,
        };
        let mut row = Row::empty();
        for (position, state) in (0..).zip(states) {
            row.next.clear();
            let moves = state.moves.iter();
            row.next
                .extend(moves.map(|&(step, chance)| (number(position + step) as u32, chance)));
            row.bets = state.bets;
            elimination.push(&row)?;
        }
        Some(elimination)
    }

    /// One stand-in for two that lie end to end: the states where the pair can be entered, each
    /// with the chances of where it is left.
    fn join<S: Scalar>(
        &self,
        lower: &[State<S>],
        upper: &[State<S>],
        work: &mut Work,
    ) -> Option<Vec<State<S>>> {
        let count = lower.len() + upper.len();
        let mut elimination = self.eliminate(count, lower.iter().chain(upper), true, work)?;
        let landing = |exit: u32| match exit as i64 - (count + self.fall) as i64 {
            below @ ..0 => below,
            above => self.width() as i64 + above,
        };
        let entries = (0..self.rise).chain(count - self.fall..count);
        let stand_in = |(position, entry): (i64, usize)| {
            let row = elimination.resolve(entry as u32)?;
            let moves = row
                .next
                .iter()
                .map(|&(exit, chance)| (landing(exit) - position, chance));
            Some(State {
                moves: moves.collect(),
                bets: row.bets,
            })
        };
        (0..).zip(entries).map(stand_in).collect()
    }

    /// Stand-ins for as much as possible of the line below the start and of that above it.
    fn stand_ins<S: Scalar>(
        &self,
        plain: &State<S>,
        work: &mut Work,
    ) -> Option<[Vec<State<S>>; 2]> {
        let mut remaining = [self.below, self.above].map(|length| length / self.width() as u128);
        let mut sides = [Vec::new(), Vec::new()];
        let mut stretch = vec![plain.clone(); self.width()];
        loop {
            for (side, remaining) in sides.iter_mut().zip(&mut remaining) {
                if *remaining % 2 == 1 {
                    *side = if side.is_empty() {
                        stretch.clone()
                    } else {
                        self.join(side, &stretch, work)?
                    };
                }
                *remaining /= 2;
            }
            if remaining == [0, 0] {
                return Some(sides);
            }
            stretch = self.join(&stretch, &stretch, work)?;
        }
    }
}

impl Chain for Line {
    fn totals<S: Scalar>(
        &self,
        lift: impl Fn(&Real) -> Option<S>,
        work: &mut Work,
    ) -> Option<Totals<S>> {
        let moves = self
            .outcomes
            .iter()
            .map(|(step, chance)| Some((*step, lift(chance)?)));
        let plain = State {
            moves: moves.collect::<Option<_>>()?,
            bets: lift(&1.into())?,
        };
        let (mut lengths, mut sides) = ([self.below, self.above], [Vec::new(), Vec::new()]);
        if self.doubles {
            sides = self.stand_ins(&plain, work)?;
            lengths = lengths.map(|length| length % self.width() as u128);
        }
        let ([lower, upper], [below, above]) = (sides, lengths.map(|length| length as usize));
        let middle = std::iter::repeat_n(&plain, below + 1 + above);
        let count = lower.len() + middle.len() + upper.len();
        let states = lower.iter().chain(middle).chain(&upper);
        let mut elimination = self.eliminate(count, states, false, work)?;
        Some(
            elimination
                .resolve((lower.len() + below) as u32)?
                .totals(count as u32 + 1),
        )
    }
}
