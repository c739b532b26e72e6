//! A scrambled Sobol sequence on one quadrant.
//!
//! Point *i* is the exclusive or of one direction for each set bit of *i*. The first 2^k points put
//! one dart in every binary rectangle of area 2^−k. A random triangular matrix and a random shift
//! keep that so, and make each single point uniform, so the estimate has no bias.

use fearless_simd::{Level, dispatch};
use heptad_common::Observer;
use heptad_common::random::{Stream, stream};
use rand::Rng;

use crate::replicates::{Replicates, largest_pattern};
use crate::tally::{Dart, Tally};

/// Coordinates have this many bits, so that the sum of two squares fits in 64.
const BITS: u32 = 31;
const TOP: u64 = 1 << 63;
/// The points that are tested together, in vector lanes.
const GROUP: usize = 256;

pub(crate) fn tally(darts: u64, seed: u64, observer: &dyn Observer) -> Tally {
    let replicates = Replicates::within(darts, 1 << largest_pattern(darts).ilog2(), 1);
    let sequences: Vec<Sequence> = (0..replicates.count)
        .map(|replicate| Sequence::new(&mut stream(seed, replicate)))
        .collect();
    replicates.tally(seed, observer, |block, first| {
        let hits = |sequence: &Sequence| sequence.count_hits(first, block.trials);
        sequences.iter().map(hits).collect()
    })
}

/// The first `replicates` patterns of a run whose patterns have at most `darts` darts.
pub(crate) fn board(darts: u16, replicates: u64, seed: u64) -> Vec<Dart> {
    let mut board = Vec::new();
    for replicate in 0..replicates {
        board.extend(Sequence::new(&mut stream(seed, replicate)).darts(0, 1 << darts.ilog2()));
    }
    board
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

    /// Every combination of the directions that vary within a group.
    fn offsets(&self) -> [u32; GROUP] {
        let mut offsets = [0; GROUP];
        for index in 1..GROUP {
            let lowest = self.directions[index.trailing_zeros() as usize];
            offsets[index] = offsets[index & (index - 1)] ^ cell(lowest);
        }
        offsets
    }

    /// In Gray-code order, where neighbours differ by one direction.
    fn at(&self, index: u64) -> u64 {
        self.shift ^ combine(&self.directions, index ^ (index >> 1))
    }
}

/// The exclusive or of the words whose bits are set in `choice`.
fn combine(words: &[u64; 64], mut choice: u64) -> u64 {
    let mut sum = 0;
    while choice != 0 {
        sum ^= words[choice.trailing_zeros() as usize];
        choice &= choice - 1;
    }
    sum
}

struct Sequence([Coordinate; 2]);

impl Sequence {
    fn new(stream: &mut Stream) -> Self {
        Self([
            Coordinate::scrambled(|direction| direction >> 1, stream),
            Coordinate::scrambled(|direction| direction ^ (direction >> 1), stream),
        ])
    }

    /// The hits among `count` points, which is a power of two that divides `first`.
    fn count_hits(&self, first: u64, count: u64) -> u64 {
        if count < GROUP as u64 {
            return self.darts(first, count).filter(|dart| dart.is_hit).count() as u64;
        }
        // Each group of points is the first group with the same bits flipped in every point.
        let [across, up] = self.0.each_ref().map(Coordinate::offsets);
        let groups = (first..first + count).step_by(GROUP);
        let corners = groups.map(|index| self.0.each_ref().map(|each| cell(each.at(index))));
        corners
            .map(|[x, y]| {
                dispatch!(Level::new(), _simd => {
                    let mut hits = 0;
                    for place in 0..GROUP {
                        hits += u64::from(is_hit(x ^ across[place], y ^ up[place]));
                    }
                    hits
                })
            })
            .sum()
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

fn cell(fraction: u64) -> u32 {
    (fraction >> (64 - BITS)) as u32
}

/// A dart lands at the centre of its grid cell, and (x + ½)² = x(x + 1) + ¼.
#[inline(always)]
fn is_hit(x: u32, y: u32) -> bool {
    let square = |cell: u32| u64::from(cell) * u64::from(cell + 1);
    square(x) + square(y) < 1 << (2 * BITS)
}

fn dart(x: u64, y: u64) -> Dart {
    let (x, y) = (cell(x), cell(y));
    let centre = |cell: u32| (f64::from(cell) + 0.5) / (1_u64 << BITS) as f64;
    Dart {
        x: centre(x),
        y: centre(y),
        is_hit: is_hit(x, y),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_match_single_darts() {
        let sequence = Sequence::new(&mut stream(2, 0));
        for count in [1, 128, 256, 512, 1 << 14] {
            for first in [0, count, 7 * count, 1 << 40] {
                let hits = sequence.darts(first, count).filter(|dart| dart.is_hit);
                assert_eq!(sequence.count_hits(first, count), hits.count() as u64);
            }
        }
    }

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
