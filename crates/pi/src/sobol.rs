//! A scrambled Sobol sequence on one quadrant.
//!
//! Point *i* is the exclusive or of one direction for each set bit of *i*. The first 2^k points put
//! one dart in every binary rectangle of area 2^−k. A random triangular matrix and a random shift
//! keep that so, and make each single point uniform, so the estimate has no bias.

use heptad_common::Observer;
use heptad_common::random::{Stream, stream};
use rand::Rng;

use crate::Dart;
use crate::estimate::Tally;
use crate::replicates::{Replicates, largest_pattern};

/// Coordinates have this many bits, so that the sum of two squares fits in 64.
const BITS: u32 = 31;
const TOP: u64 = 1 << 63;

pub(crate) fn tally(darts: u64, seed: u64, observer: &dyn Observer) -> Tally {
    let replicates = Replicates::within(darts, 1 << largest_pattern(darts).ilog2(), 1);
    let sequences: Vec<Sequence> = (0..replicates.count)
        .map(|replicate| Sequence::new(&mut stream(seed, replicate)))
        .collect();
    replicates.tally(seed, observer, |block, first| {
        let hits = |sequence: &Sequence| {
            let darts = sequence.darts(first, block.trials);
            darts.filter(|dart| dart.is_hit).count() as u64
        };
        sequences.iter().map(hits).collect()
    })
}

pub(crate) fn board(darts: u16, seed: u64) -> Vec<Dart> {
    let sequence = Sequence::new(&mut stream(seed, 0));
    sequence.darts(0, 1 << darts.ilog2()).collect()
}

/// One coordinate of the sequence, as binary fractions.
struct Coordinate {
    directions: [u64; 64],
    shift: u64,
}

impl Coordinate {
    fn scrambled(next_direction: fn(u64) -> u64, stream: &mut Stream) -> Self {
        // Each binary digit keeps its place, and flips a random choice of the digits after it.
        let columns: [u64; 64] = std::array::from_fn(|digit| (stream.next_u64() | TOP) >> digit);
        let mut direction = TOP;
        Self {
            directions: std::array::from_fn(|_| {
                let scrambled = combine(&columns, direction.reverse_bits());
                direction = next_direction(direction);
                scrambled
            }),
            shift: stream.next_u64(),
        }
    }

    /// In Gray-code order, where neighbours differ by one direction.
    fn at(&self, index: u64) -> u64 {
        self.shift ^ combine(&self.directions, index ^ (index >> 1))
    }
}

/// The exclusive or of the words whose bits are set in `choice`.
fn combine(words: &[u64; 64], choice: u64) -> u64 {
    (0..64)
        .filter(|bit| choice >> bit & 1 == 1)
        .fold(0, |sum, bit| sum ^ words[bit])
}

struct Sequence([Coordinate; 2]);

impl Sequence {
    fn new(stream: &mut Stream) -> Self {
        Self([
            Coordinate::scrambled(|direction| direction >> 1, stream),
            Coordinate::scrambled(|direction| direction ^ (direction >> 1), stream),
        ])
    }

    fn darts(&self, first: u64, count: u64) -> impl Iterator<Item = Dart> {
        let [across, up] = &self.0;
        let (mut x, mut y) = (across.at(first), up.at(first));
        (first..first + count).map(move |index| {
            let dart = dart(x, y);
            let changed = index.trailing_ones() as usize % 64;
            x ^= across.directions[changed];
            y ^= up.directions[changed];
            dart
        })
    }
}

/// A dart lands at the centre of its grid cell, and (x + ½)² = x(x + 1) + ¼.
fn dart(x: u64, y: u64) -> Dart {
    let (x, y) = (x >> (64 - BITS), y >> (64 - BITS));
    let centre = |cell: u64| (cell as f64 + 0.5) / (1_u64 << BITS) as f64;
    Dart {
        x: centre(x),
        y: centre(y),
        is_hit: x * (x + 1) + y * (y + 1) < 1 << (2 * BITS),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_matches_the_definition_from_any_start() {
        let sequence = Sequence::new(&mut stream(1, 0));
        for first in [0, 5, (1 << 40) - 20] {
            let plain =
                (first..first + 70).map(|at| dart(sequence.0[0].at(at), sequence.0[1].at(at)));
            assert!(sequence.darts(first, 70).eq(plain));
        }
    }
}
