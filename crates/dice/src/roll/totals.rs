//! The running totals of a simulation: how often each value came up, and the estimate on the way.

use heptad_common::interval;
use rustc_hash::FxHashMap;

use super::simulate::Estimate;

/// Values within 2^21 of the first are counted in a list, of at most 32 MB, and others in a map.
const MAX_NEAR_PLACES: u64 = 1 << 22;

/// Rolls in a row, with no estimate due before the last of them.
pub(super) enum Stretch {
    Listed(Vec<i64>),
    /// Each value that came up, with how often. Their order does not change the totals.
    Counted(Vec<(i64, u64)>),
}

impl Stretch {
    /// Cuts the rolls that follow the first `done` at each trial where the history takes an estimate.
    pub(super) fn cut(mut rolls: &[i64], mut done: u64) -> Vec<Self> {
        let (mut stretches, mut mark) = (Vec::new(), 0);
        while !rolls.is_empty() {
            while mark <= done {
                mark = next_mark(mark);
            }
            let stretch;
            (stretch, rolls) = rolls.split_at((mark - done).min(rolls.len() as u64) as usize);
            done += stretch.len() as u64;
            stretches.push(Self::of(stretch));
        }
        stretches
    }

    /// Counting the rolls here, where they span few values, spares the one thread that merges.
    fn of(rolls: &[i64]) -> Self {
        let ends =
            |(lowest, highest): (i64, i64), roll: &i64| (lowest.min(*roll), highest.max(*roll));
        let (lowest, highest) = rolls.iter().fold((rolls[0], rolls[0]), ends);
        if highest.abs_diff(lowest) >= rolls.len() as u64 {
            return Self::Listed(rolls.to_vec());
        }
        let mut counts = vec![0; (highest - lowest) as usize + 1];
        rolls
            .iter()
            .for_each(|roll| counts[(roll - lowest) as usize] += 1);
        Self::Counted(
            (lowest..)
                .zip(counts)
                .filter(|(_, count)| *count > 0)
                .collect(),
        )
    }

    /// Gives each value another number.
    pub(super) fn renumber(&mut self, mut number: impl FnMut(i64) -> i64) {
        match self {
            Self::Listed(rolls) => rolls.iter_mut().for_each(|roll| *roll = number(*roll)),
            Self::Counted(counts) => counts
                .iter_mut()
                .for_each(|(roll, _)| *roll = number(*roll)),
        }
    }
}

/// The trials at which the history takes its next estimate: a twentieth more than at the last.
fn next_mark(mark: u64) -> u64 {
    mark + mark / 20 + 1
}

#[derive(Default)]
pub(super) struct Totals {
    is_question: bool,
    trials: u64,
    /// Sums are of the distance from the first value, so that a large mean costs no precision.
    first: i64,
    sum: i128,
    squares: f64,
    /// The counts of the distances 0, −1, 1, −2, 2 and so on.
    near: Vec<u64>,
    /// How long that list may grow. One longer than the run would be mostly empty.
    near_places: u64,
    far: FxHashMap<i64, u64>,
    history: Vec<Estimate>,
    next_mark: u64,
}

impl Totals {
    pub(super) fn new(is_question: bool, trials: u64) -> Self {
        Self {
            is_question,
            near_places: trials.min(MAX_NEAR_PLACES),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, stretch: Stretch) {
        match stretch {
            Stretch::Listed(rolls) => self.add_all(rolls.iter().map(|&roll| (roll, 1))),
            Stretch::Counted(counts) => self.add_all(counts.iter().copied()),
        }
        if self.trials >= self.next_mark {
            self.history.push(self.estimate());
            self.next_mark = next_mark(self.trials);
        }
    }

    fn add_all(&mut self, counts: impl Iterator<Item = (i64, u64)> + Clone) {
        let place = |distance: i64| (distance << 1 ^ distance >> 63) as u64;
        let mut last_place = 0;
        for (value, count) in counts.clone() {
            if self.trials == 0 {
                self.first = value;
            }
            let distance = value - self.first;
            self.trials += count;
            self.sum += i128::from(distance) * i128::from(count);
            self.squares += distance as f64 * distance as f64 * count as f64;
            last_place = last_place.max(place(distance).min(self.near_places - 1));
        }
        self.near
            .resize(self.near.len().max(last_place as usize + 1), 0);
        // Counting has a short loop of its own, so that many cache misses can be under way at once.
        for (value, count) in counts {
            match place(value - self.first) {
                place if place <= last_place => self.near[place as usize] += count,
                _ => *self.far.entry(value).or_default() += count,
            }
        }
    }

    /// How many different values have come up that are too far from the first for the list.
    pub(super) fn far_values(&self) -> usize {
        self.far.len()
    }

    fn estimate(&self) -> Estimate {
        let trials = self.trials as f64;
        let total = self.sum + i128::from(self.first) * i128::from(self.trials);
        let mean = total as f64 / trials;
        let interval = if self.is_question {
            Some(interval::wilson(total as u64, self.trials))
        } else {
            let spread = (self.squares - self.sum as f64 * self.sum as f64 / trials).max(0.0);
            interval::student(mean, spread / (trials - 1.0), self.trials)
        };
        Estimate {
            trials: self.trials,
            mean,
            interval,
        }
    }

    /// Each value that came up, rising, with how often; and the history, which ends in the whole run.
    pub(super) fn finish(mut self) -> (Vec<(i64, u64)>, Vec<Estimate>) {
        let last = self.estimate();
        self.history
            .pop_if(|estimate| estimate.trials == last.trials);
        self.history.push(last);
        let near = (0_i64..).zip(self.near).filter(|(_, count)| *count > 0);
        let near = near.map(|(place, count)| (self.first + (place >> 1 ^ -(place & 1)), count));
        let mut counts: Vec<_> = near.chain(self.far).collect();
        counts.sort_unstable();
        (counts, self.history)
    }
}
