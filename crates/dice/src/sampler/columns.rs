//! Arithmetic, sorting and measures, in all lanes at once. The loops are shaped to become vectors.

use crate::ast::NodeId;
use crate::ast::measure::{Measure, Score, Selector};
use crate::ast::operator::{Operator, Relation, Rounding};

pub(crate) const LANES: usize = 64;
/// Where a lane's pool has no member. It sorts below every value.
pub(super) const ABSENT: i32 = i32::MIN;

pub(super) type Column = [i32; LANES];

/// The lanes that a step works on, as bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lanes(u64);

impl Lanes {
    pub(super) const ALL: Self = Self(u64::MAX);

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lane = (left != 0).then_some(left.trailing_zeros() as usize % LANES);
            left &= left.wrapping_sub(1);
            lane
        })
    }

    /// Those that pass the test, asked one by one.
    #[inline]
    pub(super) fn only(self, mut test: impl FnMut(usize) -> bool) -> Self {
        Self(
            self.iter()
                .fold(0, |bits, lane| bits | u64::from(test(lane)) << lane),
        )
    }

    /// Those whose value passes the test, asked all at once.
    #[inline]
    pub(super) fn those(self, values: &Column, test: impl Fn(i32) -> bool) -> Self {
        /// Multiplying by this moves the low bit of each byte into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut truths = [0; LANES];
        for (truth, value) in truths.iter_mut().zip(values) {
            *truth = u8::from(test(*value));
        }
        let mut bytes = [0; 8];
        for (byte, eight) in bytes.iter_mut().zip(truths.as_chunks().0) {
            *byte = (u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56) as u8;
        }
        Self(self.0 & u64::from_le_bytes(bytes))
    }
}

#[inline]
pub(super) fn update(column: &mut Column, other: &Column, function: impl Fn(i32, i32) -> i32) {
    for (value, other) in column.iter_mut().zip(other) {
        *value = function(*value, *other);
    }
}

/// `None` for a division by zero.
pub(super) fn apply(
    left: &mut Column,
    operator: Operator,
    right: &Column,
    lanes: Lanes,
) -> Option<()> {
    match operator {
        Operator::Add => update(left, right, i32::wrapping_add),
        Operator::Subtract => update(left, right, i32::wrapping_sub),
        Operator::Multiply => update(left, right, i32::wrapping_mul),
        Operator::Min => update(left, right, i32::min),
        Operator::Max => update(left, right, i32::max),
        Operator::Compare(relation) => compare(left, relation, right),
        Operator::And => update(left, right, |left, right| {
            ((left != 0) & (right != 0)).into()
        }),
        Operator::Or => update(left, right, |left, right| (left | right != 0).into()),
        Operator::Divide(_) | Operator::Remainder => {
            lanes
                .those(right, |divisor| divisor == 0)
                .is_empty()
                .then_some(())?;
            divide(left, operator, right);
        }
    }
    Some(())
}

/// Floats divide in vectors, and numbers this short are never rounded across a whole quotient.
#[cfg_attr(feature = "simd", multiversion::multiversion(targets("x86_64+avx2")))]
fn divide(left: &mut Column, operator: Operator, right: &Column) {
    /// Adding 1.5 × 2^52 leaves a whole number in the low bits of a float.
    const SHIFT: f64 = 6_755_399_441_055_744.0;
    let (sign, offset) = match operator {
        Operator::Divide(Rounding::Up) => (-1.0, 0.0),
        Operator::Divide(Rounding::Nearest) => (1.0, 0.5),
        _ => (1.0, 0.0),
    };
    for (left, right) in left.iter_mut().zip(right) {
        let floor = (sign * f64::from(*left) / f64::from(*right) + offset).floor();
        let quotient = (sign * floor + SHIFT).to_bits() as i32;
        let remainder = left.wrapping_sub(quotient.wrapping_mul(*right));
        *left = if matches!(operator, Operator::Remainder) {
            remainder
        } else {
            quotient
        };
    }
}

#[inline]
fn compare(left: &mut Column, relation: Relation, right: &Column) {
    let [below, equal, above] = [-1, 0, 1].map(|lead| relation.holds(lead, 0));
    update(left, right, |left, right| {
        ((left < right) & below | (left == right) & equal | (left > right) & above).into()
    });
}

#[inline]
pub(super) fn sum(pool: &[Column]) -> Column {
    let mut sums = [0; LANES];
    for column in pool {
        update(&mut sums, column, |sum, value| {
            sum.wrapping_add(if value == ABSENT { 0 } else { value })
        });
    }
    sums
}

/// Puts the highest first, by Batcher's merge exchange, whose steps do not depend on the values.
#[cfg_attr(feature = "simd", multiversion::multiversion(targets("x86_64+avx2")))]
fn sort(pool: &mut [Column]) {
    let top = pool.len().next_power_of_two() / 2;
    for bit in (0..usize::BITS - top.leading_zeros())
        .rev()
        .map(|power| 1 << power)
    {
        let (mut reach, mut distance, mut wanted) = (top, bit, 0);
        loop {
            for place in (0..pool.len() - distance).filter(|place| place & bit == wanted) {
                let (front, back) = pool.split_at_mut(place + distance);
                for (high, low) in front[place].iter_mut().zip(&mut back[0]) {
                    (*high, *low) = ((*high).max(*low), (*high).min(*low));
                }
            }
            if reach == bit {
                break;
            }
            (reach, distance, wanted) = (reach / 2, reach - bit, bit);
        }
    }
}

/// Leaves what the selectors keep. Each has its own column of `counts`.
#[cfg_attr(feature = "simd", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn select(pool: &mut [Column], selectors: &[(Selector, NodeId)], counts: &[Column]) {
    // The ranks that are left. Rank 0 is the highest die.
    let (mut first, mut end) = ([0; LANES], [0; LANES]);
    for column in &*pool {
        update(&mut end, column, |size, value| {
            size + i32::from(value != ABSENT)
        });
    }
    for ((selector, _), counts) in selectors.iter().zip(counts) {
        let mut moved: Column = [0; LANES];
        for lane in 0..LANES {
            moved[lane] = counts[lane].max(0).min(end[lane] - first[lane]);
        }
        match selector {
            Selector::KeepHighest => {
                (0..LANES).for_each(|lane| end[lane] = first[lane] + moved[lane])
            }
            Selector::KeepLowest => {
                (0..LANES).for_each(|lane| first[lane] = end[lane] - moved[lane])
            }
            Selector::DropHighest => update(&mut first, &moved, i32::wrapping_add),
            Selector::DropLowest => update(&mut end, &moved, i32::wrapping_sub),
        }
    }
    sort(pool);
    for (rank, column) in (0..).zip(pool) {
        for lane in 0..LANES {
            let is_kept = (first[lane] <= rank) & (rank < end[lane]);
            column[lane] = if is_kept { column[lane] } else { ABSENT };
        }
    }
}

/// Moves each lane's values to the front, in order, and drops the columns that are left empty.
pub(super) fn close_gaps(columns: &mut Vec<Column>) {
    let mut lengths = [0; LANES];
    for place in 0..columns.len() {
        let values = std::mem::replace(&mut columns[place], [ABSENT; LANES]);
        for (lane, length) in lengths.iter_mut().enumerate() {
            columns[*length][lane] = values[lane];
            *length += usize::from(values[lane] != ABSENT);
        }
    }
    columns.truncate(lengths.into_iter().max().unwrap_or(0));
}

pub(super) fn cancel(kept: &mut [Column], removed: &mut [Column]) {
    for removed in removed {
        for kept in &mut *kept {
            for (kept, removed) in kept.iter_mut().zip(&mut *removed) {
                let is_match = kept == removed;
                (*kept, *removed) = if is_match {
                    (ABSENT, ABSENT)
                } else {
                    (*kept, *removed)
                };
            }
        }
    }
}

/// `bounds` are the values of the measure's own numbers, and `opposed` is its second pool.
#[cfg_attr(feature = "simd", multiversion::multiversion(targets("x86_64+avx2")))]
pub(super) fn measure(
    measure: &Measure<NodeId>,
    bounds: &[Column],
    pool: &mut [Column],
    opposed: &mut [Column],
) -> Column {
    let mut answers = [0; LANES];
    match measure {
        Measure::Total(Score::Face) => return sum(pool),
        Measure::Total(Score::Rules(rules)) => {
            for ((rule, points), bound) in rules.iter().zip(bounds) {
                // No rule is "unequal", so the values that meet one lie between two ends.
                let [below, equal, above] = [-1, 0, 1].map(|lead| rule.relation.holds(lead, 0));
                let gap = i32::from(!equal);
                let lowest = bound.map(|bound| {
                    if below {
                        ABSENT + 1
                    } else {
                        bound.wrapping_add(gap)
                    }
                });
                let highest = bound.map(|bound| {
                    if above {
                        i32::MAX
                    } else {
                        bound.wrapping_sub(gap)
                    }
                });
                let mut met = [0; LANES];
                for column in &*pool {
                    for lane in 0..LANES {
                        met[lane] += i32::from(
                            (lowest[lane] <= column[lane]) & (column[lane] <= highest[lane]),
                        );
                    }
                }
                update(&mut answers, &met, |answer, met| {
                    answer + met * *points as i32
                });
            }
        }
        Measure::Wins | Measure::Ties => {
            sort(pool);
            sort(opposed);
            let relation = if *measure == Measure::Wins {
                Relation::Greater
            } else {
                Relation::Equal
            };
            for (column, opposed) in pool.iter_mut().zip(&*opposed) {
                compare(column, relation, opposed);
                update(column, opposed, |meets, value| {
                    meets & i32::from(value != ABSENT)
                });
                update(&mut answers, column, |answer, meets| answer + meets);
            }
        }
        Measure::LargestSet | Measure::LongestRun => {
            let step = i32::from(*measure == Measure::LongestRun);
            streaks(pool, step, &mut |_, streaks| {
                update(&mut answers, streaks, i32::max)
            });
        }
        Measure::Sets(_) => streaks(pool, 0, &mut |_, streaks| {
            for ((answer, streak), size) in answers.iter_mut().zip(streaks).zip(&bounds[0]) {
                *answer += i32::from(streak == size);
            }
        }),
        Measure::SetFace => {
            let mut best = [0; LANES];
            streaks(pool, 0, &mut |column, streaks| {
                for lane in 0..LANES {
                    answers[lane] = if streaks[lane] > best[lane] {
                        column[lane]
                    } else {
                        answers[lane]
                    };
                }
                update(&mut best, streaks, i32::max);
            });
        }
    }
    answers
}

/// Goes down the sorted pool. For each member, it gives the length of the streak that ends there,
/// in which each value is `step` below the last. A repeated value does not break a straight.
fn streaks(pool: &mut [Column], step: i32, each: &mut dyn FnMut(&Column, &Column)) {
    sort(pool);
    let (mut streaks, mut previous) = ([0; LANES], &[ABSENT; LANES]);
    for column in &*pool {
        for ((streak, value), previous) in streaks.iter_mut().zip(column).zip(previous) {
            let gap = previous.wrapping_sub(*value);
            let goes_on = (gap == step) | (gap == 0);
            let length = if goes_on {
                *streak + i32::from(gap == step)
            } else {
                1
            };
            *streak = if *value == ABSENT { 0 } else { length };
        }
        each(column, &streaks);
        previous = column;
    }
}
