//! Random darts at the whole square.
//!
//! A 64-bit word is one dart: two signed 32-bit coordinates, in units of 2^−31. The circle test is
//! then exact in integers, and the grid biases the estimate by only 4e-14.

use fearless_simd::{Level, dispatch, i32x16, prelude::*, u64x8};
use heptad_common::random::{Block, Blocks, Stream};
use heptad_common::{Observer, interval};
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
struct Lanes<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> Lanes<S> {
    /// One more dart in each lane: 1 for a hit, 0 for a miss.
    #[inline(always)]
    fn throw(&mut self) -> u64x8<S> {
        let [first, second, third, fourth] = &mut self.0;
        let sum = *first + *fourth;
        let word = (sum << 23 | sum >> 41) + *first;
        let shifted = *second << 17;
        *third ^= *first;
        *fourth ^= *second;
        *second ^= *third;
        *first ^= *fourth;
        *third ^= shifted;
        *fourth = *fourth << 45 | *fourth >> 19;

        let coordinates: i32x16<S> = word.bitcast();
        let beyond = coordinates.pairwise_dot_product(coordinates) - (RADIUS * RADIUS + 1);
        beyond.cast_unsigned() >> 63
    }
}

fn count_hits(block: Block) -> u64 {
    dispatch!(Level::new(), simd => count_hits_with(simd, block))
}

#[inline(always)]
fn count_hits_with<S: Simd>(simd: S, mut block: Block) -> u64 {
    let seeds = lane_seeds(&mut block.stream);
    let words = [0, 1, 2, 3].map(|word| u64x8::load_array(simd, seeds.map(|seed| seed[word])));
    let (mut lanes, mut totals) = (Lanes(words), u64x8::splat(simd, 0));
    for _ in 0..block.trials / LANES as u64 {
        totals += lanes.throw();
    }
    let last = &lanes.throw().to_array()[..block.trials as usize % LANES];
    totals.reduce_sum() + last.iter().sum::<u64>()
}

#[cfg(test)]
mod tests {
    use heptad_common::Unobserved;

    use super::*;

    #[test]
    fn the_oldest_instructions_give_the_same_hits() {
        let block = || blocks(10_001, 1).block(0);
        let oldest = dispatch!(Level::baseline(), simd => count_hits_with(simd, block()));
        assert_eq!(oldest, count_hits(block()));
    }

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
