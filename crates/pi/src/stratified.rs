//! A jittered grid: one dart at a random place in each cell of one quadrant.

use heptad_common::Observer;
use heptad_common::random::stream;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use crate::Dart;
use crate::estimate::Tally;
use crate::replicates::{Replicates, largest_pattern};

pub(crate) fn tally(darts: u64, seed: u64, observer: &dyn Observer) -> Tally {
    let side = largest_pattern(darts).isqrt();
    let replicates = Replicates::within(darts, side, side);
    // Each replicate starts at a random row, so the rows of a run that is stopped are a fair sample.
    let mut starts = stream(seed, u64::MAX);
    let first_rows: Vec<u64> = (0..replicates.count)
        .map(|_| starts.random_range(0..side))
        .collect();
    let stride = stride(side);
    replicates.tally(seed, observer, |mut block, first_step| {
        let mut generator = Xoshiro256PlusPlus::from_rng(&mut block.stream);
        let hits = first_rows.iter().map(|first_row| {
            let rows = (first_step..first_step + block.trials)
                .map(|step| (first_row + step * stride) % side);
            rows.map(|row| {
                row_of_darts(row, side, &mut generator)
                    .filter(|dart| dart.is_hit)
                    .count() as u64
            })
            .sum()
        });
        hits.collect()
    })
}

pub(crate) fn board(darts: u16, seed: u64) -> Vec<Dart> {
    let side = u64::from(darts.isqrt());
    let mut generator = Xoshiro256PlusPlus::from_rng(&mut stream(seed, 0));
    let mut board = Vec::new();
    for row in 0..side {
        board.extend(row_of_darts(row, side, &mut generator));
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

fn row_of_darts(
    row: u64,
    side: u64,
    generator: &mut Xoshiro256PlusPlus,
) -> impl Iterator<Item = Dart> {
    let cell = 1.0 / side as f64;
    let place = move |index: u32, bits: u32| {
        (f64::from(index) + (f64::from(bits) + 0.5) / (1_u64 << 32) as f64) * cell
    };
    (0..side as u32).map(move |column| {
        let word = generator.next_u64();
        let (x, y) = (
            place(column, word as u32),
            place(row as u32, (word >> 32) as u32),
        );
        Dart {
            x,
            y,
            is_hit: x * x + y * y <= 1.0,
        }
    })
}
