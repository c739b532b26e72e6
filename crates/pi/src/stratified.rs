//! A jittered grid: one dart at a random place in each cell of one quadrant.

use std::ops::Range;

use heptad_common::Observer;
use heptad_common::random::stream;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::replicates::{Replicates, largest_pattern, steps_in_a_block};
use crate::tally::{Dart, Tally};

pub(crate) fn tally(darts: u64, seed: u64, observer: &dyn Observer) -> Tally {
    let side = largest_pattern(darts).isqrt();
    let replicates = Replicates::within(darts, side, side);
    let first_rows = first_rows(replicates.count, side, seed);
    let stride = stride(side);
    replicates.tally(seed, observer, |mut block, first_step| {
        let mut generator = Xoshiro256PlusPlus::from_rng(&mut block.stream);
        let hits = first_rows.iter().map(|first_row| {
            let rows = (first_step..first_step + block.trials)
                .map(|step| (first_row + step * stride) % side);
            rows.map(|row| count_hits(row, side, &mut generator)).sum()
        });
        hits.collect()
    })
}

/// Each replicate starts at a random row, so the rows of a run that is stopped are a fair sample.
fn first_rows(replicates: u64, side: u64, seed: u64) -> Vec<u64> {
    let mut starts = stream(seed, u64::MAX);
    Vec::from_iter((0..replicates).map(|_| starts.random_range(0..side)))
}

/// The first `replicates` patterns of a run whose patterns have at most `darts` darts.
pub(crate) fn board(darts: u16, replicates: u64, seed: u64) -> Vec<Dart> {
    let side = u64::from(darts.isqrt());
    let (stride, block_size) = (stride(side), steps_in_a_block(side));
    let blocks = 0..side.div_ceil(block_size);
    let mut generators =
        Vec::from_iter(blocks.map(|block| Xoshiro256PlusPlus::from_rng(&mut stream(seed, block))));
    let (mut board, mut order) = (Vec::new(), stream(seed, u64::MAX - 1));
    for first_row in first_rows(replicates, side, seed) {
        let start = board.len();
        for step in 0..side {
            let generator = &mut generators[(step / block_size) as usize];
            board.extend(darts_in(
                (first_row + step * stride) % side,
                0..side,
                side,
                generator,
            ));
        }
        // Row by row, the running estimate would swing with each row.
        board[start..].shuffle(&mut order);
    }
    board
}

/// A step between rows that visits each once, and spreads the first few evenly as the golden ratio
/// does.
fn stride(side: u64) -> u64 {
    let near_golden = side * 618 / 1000;
    (near_golden..)
        .find(|&stride| num_integer::gcd(stride, side) == 1)
        .unwrap_or(1)
}

/// Only a dart in a cell near the arc needs placing. The others still take their random word.
fn count_hits(row: u64, side: u64, generator: &mut Xoshiro256PlusPlus) -> u64 {
    // The arc's column at a height. A margin of one cell all round is far more than any rounding.
    let arc = |height: u64| (side * side).saturating_sub(height * height).isqrt();
    let near = arc(row + 2).saturating_sub(1)..side.min(arc(row.saturating_sub(1)) + 2);
    (0..near.start).for_each(|_| _ = generator.next_u64());
    let hits = darts_in(row, near.clone(), side, generator).filter(|dart| dart.is_hit);
    let hits = near.start + hits.count() as u64;
    (near.end..side).for_each(|_| _ = generator.next_u64());
    hits
}

fn darts_in(
    row: u64,
    columns: Range<u64>,
    side: u64,
    generator: &mut Xoshiro256PlusPlus,
) -> impl Iterator<Item = Dart> {
    let cell = 1.0 / side as f64;
    let place = move |index: u32, bits: u32| {
        (f64::from(index) + (f64::from(bits) + 0.5) / (1_u64 << 32) as f64) * cell
    };
    columns.map(move |column| {
        let word = generator.next_u64();
        let (x, y) = (
            place(column as u32, word as u32),
            place(row as u32, (word >> 32) as u32),
        );
        Dart {
            x,
            y,
            is_hit: x * x + y * y <= 1.0,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_near_the_arc_matches_placing_every_dart() {
        let mut quick = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut plain = quick.clone();
        let small = (1..70).flat_map(|side| (0..side).map(move |row| (row, side)));
        let large = [0, 1, 2, 70_711, 99_998, 99_999].map(|row| (row, 100_000));
        for (row, side) in small.chain(large) {
            let hits = darts_in(row, 0..side, side, &mut plain).filter(|dart| dart.is_hit);
            assert_eq!(count_hits(row, side, &mut quick), hits.count() as u64);
        }
    }
}
