//! Random darts at the whole square.
//!
//! A 64-bit word is one dart: two signed 32-bit coordinates, in units of 2^−31. The circle test is
//! then exact in integers, and the grid biases the estimate by only 4e-14.

use heptad_common::random::{Block, Blocks, Stream};
use heptad_common::{Observer, interval};
use multiversion::multiversion;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::Dart;
use crate::estimate::Tally;

/// Dart *i* of a block comes from generator *i* mod 8, whatever the CPU's vector width.
const LANES: usize = 8;
/// About 0.1 ms of work, which hides the cost of seeding the lanes.
const BLOCK_SIZE: u64 = 1 << 18;
const RADIUS: i64 = 1 << 31;

pub(crate) fn tally(darts: u64, seed: u64, observer: &dyn Observer) -> Tally {
    let mut hits = 0;
    let thrown = blocks(darts, seed).run(observer, count_hits, |more| hits += more);
    Tally {
        darts: thrown,
        hits,
        interval: interval::wilson(hits, thrown),
        replicates: None,
        partial: thrown < darts,
    }
}

pub(crate) fn board(darts: u16, seed: u64) -> Vec<Dart> {
    plain_darts(blocks(darts.into(), seed).block(0)).collect()
}

fn blocks(darts: u64, seed: u64) -> Blocks {
    Blocks {
        seed,
        trials: darts,
        block_size: BLOCK_SIZE,
    }
}

fn lane_seeds(stream: &mut Stream) -> [[u64; 4]; LANES] {
    std::array::from_fn(|_| std::array::from_fn(|_| stream.next_u64()))
}

/// The plain twin of [`count_hits`].
fn plain_darts(mut block: Block) -> impl Iterator<Item = Dart> {
    let mut generators = lane_seeds(&mut block.stream).map(|words| {
        Xoshiro256PlusPlus::from_seed(std::array::from_fn(|at| {
            words[at / 8].to_le_bytes()[at % 8]
        }))
    });
    (0..block.trials as usize).map(move |index| {
        let word = generators[index % LANES].next_u64();
        let (x, y) = (i128::from(word as i32), i128::from((word >> 32) as i32));
        Dart {
            x: x as f64 / RADIUS as f64,
            y: y as f64 / RADIUS as f64,
            is_hit: x * x + y * y <= i128::from(RADIUS).pow(2),
        }
    })
}

/// Eight xoshiro256++ generators, stored word by word so that a step is one vector operation.
struct Lanes([[u64; LANES]; 4]);

impl Lanes {
    /// One more dart in each lane: 1 for a hit, 0 for a miss.
    #[inline(always)]
    fn throw(&mut self) -> [u64; LANES] {
        let [first, second, third, fourth] = &mut self.0;
        let mut hits = [0; LANES];
        for lane in 0..LANES {
            let word = first[lane]
                .wrapping_add(fourth[lane])
                .rotate_left(23)
                .wrapping_add(first[lane]);
            let shifted = second[lane] << 17;
            third[lane] ^= first[lane];
            fourth[lane] ^= second[lane];
            second[lane] ^= third[lane];
            first[lane] ^= fourth[lane];
            third[lane] ^= shifted;
            fourth[lane] = fourth[lane].rotate_left(45);

            let (x, y) = (i64::from(word as i32), i64::from((word >> 32) as i32));
            let beyond = x
                .wrapping_mul(x)
                .wrapping_sub(RADIUS * RADIUS + 1)
                .wrapping_add(y.wrapping_mul(y));
            hits[lane] = beyond as u64 >> 63;
        }
        hits
    }
}

#[multiversion(targets("x86_64+avx2+avx512f+avx512vl+avx512dq", "x86_64+avx2"))]
fn count_hits(block: Block) -> u64 {
    let Block {
        trials, mut stream, ..
    } = block;
    let seeds = lane_seeds(&mut stream);
    let mut lanes = Lanes(std::array::from_fn(|word| seeds.map(|seed| seed[word])));
    let mut totals = [0_u64; LANES];
    for _ in 0..trials / LANES as u64 {
        for (total, hit) in totals.iter_mut().zip(lanes.throw()) {
            *total = total.wrapping_add(hit);
        }
    }
    let last = lanes.throw();
    totals.iter().chain(&last[..trials as usize % LANES]).sum()
}

#[cfg(test)]
mod tests {
    use heptad_common::Unobserved;

    use super::*;

    #[test]
    fn the_lanes_match_the_plain_twin() {
        let around_blocks = [
            BLOCK_SIZE - 1,
            BLOCK_SIZE,
            BLOCK_SIZE + 1,
            3 * BLOCK_SIZE + 13,
        ];
        for darts in (1..70).chain(around_blocks) {
            let run = blocks(darts, darts);
            let plain = (0..darts.div_ceil(BLOCK_SIZE))
                .flat_map(|index| plain_darts(run.block(index)))
                .filter(|dart| dart.is_hit)
                .count();
            assert_eq!(
                tally(darts, darts, &Unobserved).hits,
                plain as u64,
                "{darts}"
            );
        }
    }
}
