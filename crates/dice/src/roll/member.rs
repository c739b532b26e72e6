//! What the machine keeps of each member of a pool, and how pools are sorted.

use std::cmp::Reverse;

use super::record::{Trace, Traced};

/// Up to this many dice are sorted without branches, in n²/2 steps of about one cycle each.
const MAX_FEW: usize = 20;
/// More dice are sorted by counting if they span fewer values than this.
const MAX_COUNTED_VALUES: usize = 128;

/// A die, a `!!` chain, a card or a total, as a member of a pool.
pub(super) trait Member: Copy + Send + Sync + 'static {
    /// Whether the roll keeps a record. If not, traces are empty and the compiler may take shortcuts.
    const IS_RECORDED: bool;

    fn new(value: i64, trace: Trace) -> Self;
    fn value(self) -> i64;
    fn trace(self) -> Trace;
    /// Puts the highest first. Of equal dice, the one thrown first comes first.
    fn sort(pool: &mut [Self]);
}

impl Member for Traced {
    const IS_RECORDED: bool = true;

    fn new(value: i64, trace: Trace) -> Self {
        Self { value, trace }
    }

    fn value(self) -> i64 {
        self.value
    }

    fn trace(self) -> Trace {
        self.trace
    }

    fn sort(pool: &mut [Self]) {
        pool.sort_by_key(|member| Reverse(member.value));
    }
}

impl Member for i64 {
    const IS_RECORDED: bool = false;

    #[inline]
    fn new(value: i64, _: Trace) -> Self {
        value
    }

    #[inline]
    fn value(self) -> i64 {
        self
    }

    #[inline]
    fn trace(self) -> Trace {
        Trace::default()
    }

    /// A branch on random dice is mispredicted half the time, which costs more than the sorting.
    #[inline]
    fn sort(pool: &mut [Self]) {
        match pool.len() {
            2 => sort_few(&mut pool[..2]),
            3 => sort_few(&mut pool[..3]),
            4 => sort_few(&mut pool[..4]),
            5 => sort_few(&mut pool[..5]),
            6 => sort_few(&mut pool[..6]),
            ..=MAX_FEW => sort_few(pool),
            _ => sort_many(pool),
        }
    }
}

/// An insertion sort that always makes every comparison. For a length that is known when it is
/// compiled, that is a sorting network in registers.
#[inline(always)]
fn sort_few(pool: &mut [i64]) {
    for end in 1..pool.len() {
        let mut lowest = pool[end];
        for die in &mut pool[..end] {
            (*die, lowest) = (lowest.max(*die), lowest.min(*die));
        }
        pool[end] = lowest;
    }
}

fn sort_many(pool: &mut [i64]) {
    let ends = |(lowest, highest): (i64, i64), die: &i64| (lowest.min(*die), highest.max(*die));
    let (lowest, highest) = pool.iter().fold((pool[0], pool[0]), ends);
    let values = highest.abs_diff(lowest) + 1;
    if values > MAX_COUNTED_VALUES as u64 {
        return pool.sort_unstable_by_key(|die| Reverse(*die));
    }
    let mut counts = [0_u32; MAX_COUNTED_VALUES];
    pool.iter()
        .for_each(|die| counts[(highest - die) as usize] += 1);
    pool.fill(highest);
    let mut start = 0;
    for (below, count) in (0..values as i64).zip(counts) {
        if let Some(die) = pool.get_mut(start) {
            *die = highest - below;
        }
        start += count as usize;
    }
    // Each value stands where its dice start, and a running minimum fills in the rest.
    let mut value = highest;
    for die in pool {
        value = value.min(*die);
        *die = value;
    }
}
