//! What each [`Measure`] means: the one definition, for counting and for rolling.
//!
//! A measure is a small state machine that is told, value by value, how many dice show it. For
//! `largest_set` of 6, 4, 4, 1 it hears (6, one die), (4, two), (1, one), and its answer goes 1, 2, 2.
//! The exact walk runs it over every way for the dice to fall, and [`Measure::of`] over one roll.

use crate::ast::measure::Measure;

/// The state of a measure. It starts at zero.
#[derive(Default)]
pub(super) struct Reading {
    /// The answer, if no more dice come.
    pub(super) answer: i128,
    /// What else the measure has to remember.
    pub(super) memory: i64,
}

/// The dice of one value.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub(super) value: i64,
    pub(super) count: i64,
    /// How many dice of the second pool show it, for `wins` and `ties`.
    pub(super) opposed: i64,
    /// Whether it is next to the value before, so that a straight can go on.
    pub(super) is_adjacent: bool,
}

impl Measure {
    /// Takes in one more value. `wins` and `ties` need the highest first; the others take the values
    /// rising or falling.
    #[inline]
    pub(super) fn read(&self, reading: &mut Reading, shown: Shown) {
        let (Reading { answer, memory }, Shown { value, count, .. }) = (reading, shown);
        match self {
            Self::Total(score) => {
                *answer = answer.saturating_add(i128::from(score.of(value)) * i128::from(count));
            }
            Self::LargestSet => *answer = i128::from(count).max(*answer),
            // The memory is the size of the largest set so far. Of equal sets, the higher wins.
            Self::SetFace => {
                if count > 0 && (count, value.into()) > (*memory, *answer) {
                    (*memory, *answer) = (count, value.into());
                }
            }
            Self::Sets(size) => *answer += i128::from(count >= *size),
            // The memory is the length of the straight that ends at this value.
            Self::LongestRun => {
                let so_far = if shown.is_adjacent { *memory } else { 0 };
                *memory = if count > 0 { so_far + 1 } else { 0 };
                *answer = i128::from(*memory).max(*answer);
            }
            // The memory is the first pool's lead: its higher dice that have no partner yet, or if
            // negative, the second pool's. A lead beats the second pool's dice of this value.
            Self::Wins => {
                *answer += i128::from((*memory).clamp(0, shown.opposed));
                *memory = memory.saturating_add(count - shown.opposed);
            }
            // The first pool's dice of this value have the ranks lead..lead + count, and the second
            // pool's 0..opposed. They tie where those overlap.
            Self::Ties => {
                let end = shown.opposed.min(memory.saturating_add(count));
                *answer += i128::from(end.max(0) - (*memory).max(0)).max(0);
                *memory = memory.saturating_add(count - shown.opposed);
            }
        }
    }

    /// Its value for pools that are already rolled: each value, rising, with its copies.
    /// `opposed` is the second pool of `wins` and `ties`, and otherwise empty.
    pub(crate) fn of(&self, mut pool: &[(i64, u64)], mut opposed: &[(i64, u64)]) -> i128 {
        let highest = |pool: &[(i64, u64)]| pool.last().map_or((i64::MIN, 0), |last| *last);
        // It multiplies where it might branch, since the roller could not predict that.
        let take = |pool: &mut &[(i64, u64)], value: i64| {
            let (top, copies) = highest(pool);
            *pool = &pool[..pool.len() - usize::from(top == value)];
            copies.min(i64::MAX as u64) as i64 * i64::from(top == value)
        };
        let (mut reading, mut before) = (Reading::default(), None);
        while pool.len() + opposed.len() > 0 {
            let value = highest(pool).0.max(highest(opposed).0);
            let shown = Shown {
                value,
                count: take(&mut pool, value),
                opposed: take(&mut opposed, value),
                is_adjacent: before.replace(value) == Some(value + 1),
            };
            self.read(&mut reading, shown);
        }
        reading.answer
    }
}
