//! A walk between two barriers, as a line of states to eliminate.
//!
//! A walk enters a stretch of the line only near its ends. So a stretch of any length can be stood
//! in for by as many states as the longest rise and the longest fall together, and two such
//! stand-ins join into one for twice the length. That takes time logarithmic in the goal, but cubic
//! in the steps; for long steps it is cheaper to eliminate every state in turn.

use super::Walk;
use crate::chain::{self, Chain, Elimination, Row, Totals, Wanted, Work};
use crate::graph::MOST_STATES;
use crate::number::{Real, Scalar};

/// A product here costs as much as this many in vector registers.
const PRODUCT_WORK: f64 = 20.0;
/// The chances that may be held at once: 1 GB.
const MOST_ENTRIES: f64 = 3e7;

pub(super) struct Line {
    outcomes: Vec<(i64, Real)>,
    /// The longest of each, and at least 1.
    fall: usize,
    rise: usize,
    below: u128,
    above: u128,
    doubles: bool,
    is_mirrored: bool,
}

/// A state whose moves are given by their lengths, so that it can stand anywhere on the line.
#[derive(Clone)]
struct State<S> {
    moves: Vec<(i64, S)>,
    bets: S,
}

impl Line {
    /// The line of a walk that has won once it is past `above`.
    pub(super) fn new(walk: &Walk, above: u128) -> Self {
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
        let mut line = Self {
            outcomes: walk.outcomes().map(outcome).collect(),
            fall: walk.longest_fall().clamp(1, length as u64) as usize,
            rise: walk.longest_rise().clamp(1, length as u64) as usize,
            below,
            above,
            doubles: false,
            is_mirrored: false,
        };
        // A row is as long as the longest rise, so the shorter steps should point up.
        line.is_mirrored = line.rise > line.fall;
        if line.is_mirrored {
            line.outcomes
                .iter_mut()
                .for_each(|(step, _)| *step = -*step);
            (line.fall, line.rise, line.below, line.above) = (line.rise, line.fall, above, below);
        }
        line.doubles = line.doubling_work() < line.plain_work();
        line
    }

    /// About what solving takes, in products in vector registers.
    pub(super) fn work(&self) -> f64 {
        PRODUCT_WORK * self.plain_work().min(self.doubling_work())
    }

    /// The totals, unless they take more than `most_work`.
    pub(super) fn solve(&self, wanted: Wanted, most_work: f64) -> Option<Totals<Real>> {
        let mut totals = chain::solve(self, wanted, (most_work / PRODUCT_WORK) as u64)?;
        if self.is_mirrored {
            totals.swap(0, 1);
        }
        Some(totals)
    }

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
