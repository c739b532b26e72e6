//! A walk between two barriers, by banded elimination and cyclic reduction.
//!
//! A walk enters a stretch of the line only near its ends. So a stretch of any length can be stood
//! in for by as many states as the longest rise and the longest fall together, and two such
//! stand-ins join into one for twice the length. That takes time logarithmic in the goal, but cubic
//! in the steps; for long steps it is cheaper to eliminate every state in turn.

use heptad_common::budget::{Budget, Halt};

use crate::model::Walk;
use crate::number::{Real, Scalar};
use crate::solve::markov::elimination::{Chain, Elimination, Lift, MAX_ENTRIES, PRODUCT, Row};
use crate::solve::solution::Totals;

/// The line of states between the barriers.
pub(crate) struct Banded {
    outcomes: Vec<(i64, Real)>,
    /// The longest step down and the longest step up, each at least 1.
    fall: u64,
    rise: u64,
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

impl Banded {
    /// The line of a walk that has won once it is past `above`.
    pub(crate) fn new(walk: &Walk, above: u128) -> Self {
        let below = u128::from(walk.below);
        // If every rise wins at once, no state above the start is ever visited.
        let least_rise = walk.steps.iter().find(|&&step| step > 0);
        let above = if least_rise.is_none_or(|&rise| rise as u128 > below + above) {
            0
        } else {
            above
        };
        // Any step longer than the line leaves it from every state, so it can be cut to that
        // length.
        let length = i64::try_from(below + above + 1).unwrap_or(i64::MAX);
        let outcome = |(step, chance)| (i64::clamp(step, -length, length), Real::from(chance));
        let mut line = Self {
            outcomes: walk.outcomes().map(outcome).collect(),
            fall: walk.longest_fall().clamp(1, length as u64),
            rise: walk.longest_rise().clamp(1, length as u64),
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
        line.doubles = line.doubling_products() < line.plain_products();
        line
    }

    pub(crate) fn cost(&self) -> f64 {
        PRODUCT * self.plain_products().min(self.doubling_products())
    }

    fn width(&self) -> u64 {
        self.fall + self.rise
    }

    fn plain_products(&self) -> f64 {
        let (states, row) = ((self.below + self.above + 1) as f64, self.rise as f64 + 3.0);
        if states * (row + 4.0) > MAX_ENTRIES as f64 {
            return f64::INFINITY;
        }
        let falls = self.outcomes.iter().filter(|(step, _)| *step < 0).count() as f64;
        states * (row * row * (falls + 1.0) + 4.0 * self.outcomes.len() as f64 + 40.0)
    }

    fn doubling_products(&self) -> f64 {
        let width = self.width() as f64 + 3.0;
        let stretches = [self.below, self.above].map(|length| length / u128::from(self.width()));
        let doublings = u128::BITS - stretches[0].max(stretches[1]).leading_zeros();
        let joins = doublings + stretches[0].count_ones() + stretches[1].count_ones();
        f64::from(joins + 1) * width * width * (width + 10.0)
    }

    /// Eliminates the states, which are numbered from 0, then the exits below, then those above.
    /// Unless `tells_exits_apart`, there is one exit each way.
    fn eliminate<'a, S: Scalar + 'a>(
        &self,
        count: usize,
        states: impl Iterator<Item = &'a State<S>>,
        tells_exits_apart: bool,
        budget: &mut Budget,
    ) -> Result<Elimination<S>, Halt> {
        let (fall, rise) = if tells_exits_apart {
            (self.fall, self.rise)
        } else {
            (1, 1)
        };
        let mut elimination = Elimination::new(count + (fall + rise) as usize);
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
            elimination.push(&row, budget)?;
        }
        Ok(elimination)
    }

    /// One stand-in for two that lie end to end: the states where the pair can be entered, each
    /// with the chances of where it is left.
    fn join<S: Scalar>(
        &self,
        lower: &[State<S>],
        upper: &[State<S>],
        budget: &mut Budget,
    ) -> Result<Vec<State<S>>, Halt> {
        let count = lower.len() + upper.len();
        let mut elimination = self.eliminate(count, lower.iter().chain(upper), true, budget)?;
        let landing = |exit: u32| match exit as i64 - count as i64 - self.fall as i64 {
            below @ ..0 => below,
            above => self.width() as i64 + above,
        };
        let entries = (0..self.rise as usize).chain(count - self.fall as usize..count);
        let stand_in = |(position, entry): (i64, usize)| {
            let row = elimination.resolve(entry as u32, budget)?;
            let moves = row
                .next
                .iter()
                .map(|&(exit, chance)| (landing(exit) - position, chance));
            Ok(State {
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
        budget: &mut Budget,
    ) -> Result<[Vec<State<S>>; 2], Halt> {
        let mut remaining =
            [self.below, self.above].map(|length| length / u128::from(self.width()));
        let mut sides = [Vec::new(), Vec::new()];
        let mut stretch = vec![plain.clone(); self.width() as usize];
        loop {
            for (side, remaining) in sides.iter_mut().zip(&mut remaining) {
                if *remaining % 2 == 1 {
                    *side = if side.is_empty() {
                        stretch.clone()
                    } else {
                        self.join(side, &stretch, budget)?
                    };
                }
                *remaining /= 2;
            }
            if remaining == [0, 0] {
                return Ok(sides);
            }
            stretch = self.join(&stretch, &stretch, budget)?;
        }
    }
}

impl Chain for Banded {
    fn totals<S: Scalar>(&self, lift: Lift<S>, budget: &mut Budget) -> Result<Totals<S>, Halt> {
        let moves = self
            .outcomes
            .iter()
            .map(|(step, chance)| Ok((*step, lift(chance)?)));
        let plain = State {
            moves: moves.collect::<Result<_, Halt>>()?,
            bets: lift(&1.into())?,
        };
        let (mut lengths, mut sides) = ([self.below, self.above], [Vec::new(), Vec::new()]);
        if self.doubles {
            sides = self.stand_ins(&plain, budget)?;
            lengths = lengths.map(|length| length % u128::from(self.width()));
        }
        let ([lower, upper], [below, above]) = (sides, lengths.map(|length| length as usize));
        let middle = std::iter::repeat_n(&plain, below + 1 + above);
        let count = lower.len() + middle.len() + upper.len();
        let states = lower.iter().chain(middle).chain(&upper);
        let mut elimination = self.eliminate(count, states, false, budget)?;
        let start = elimination.resolve((lower.len() + below) as u32, budget)?;
        let Totals {
            win, ruin, bets, ..
        } = start.totals(count as u32 + 1);
        Ok(if self.is_mirrored {
            Totals::flat(ruin, win, bets)
        } else {
            Totals::flat(win, ruin, bets)
        })
    }
}
