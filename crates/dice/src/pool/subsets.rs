//! The different selections from a pool that is already rolled.

use super::Members;

/// Each different selection of a pool's members, or of `size` of them.
///
/// It counts like an odometer whose digits are the copies taken of each value, the lowest value
/// turning fastest. From `[1, 1, 4]` come `[]`, `[1]`, `[1, 1]`, `[4]`, `[1, 4]` and `[1, 1, 4]`.
/// A choice breaks ties in this order.
pub(crate) struct Subsets<'a> {
    pool: &'a [(i64, u64)],
    size: Option<u64>,
    /// The copies of each value in the next selection, if there is one.
    taken: Option<Vec<u64>>,
}

impl<'a> Subsets<'a> {
    /// `pool` has each value once, rising, with its copies.
    pub(crate) fn new(pool: &'a [(i64, u64)], size: Option<u64>) -> Self {
        let mut taken = vec![0; pool.len()];
        let is_possible = take_lowest(size.unwrap_or(0), pool, &mut taken);
        Self {
            pool,
            size,
            taken: is_possible.then_some(taken),
        }
    }

    /// The selection that comes next, if any is left: each value, rising, with its copies.
    pub(crate) fn current(&self) -> Option<impl DoubleEndedIterator<Item = (i64, u64)>> {
        let taken = self.pool.iter().zip(self.taken.as_ref()?);
        let taken = taken.map(|(&(value, _), &copies)| (value, copies));
        Some(taken.filter(|(_, copies)| *copies > 0))
    }

    pub(crate) fn advance(&mut self) {
        let Some(taken) = &mut self.taken else { return };
        // To keep a fixed size, the digit that turns takes one member from the digits below it.
        let mut below = 0_u64;
        for place in 0..taken.len() {
            let left = self.size.map_or(Some(0), |_| below.checked_sub(1));
            if let Some(left) = left.filter(|_| taken[place] < self.pool[place].1) {
                taken[place] += 1;
                take_lowest(left, self.pool, &mut taken[..place]);
                return;
            }
            below = below.saturating_add(taken[place]);
        }
        self.taken = None;
    }
}

/// Takes the lowest `count` members, for as many values as `taken` has. False if there are too few.
fn take_lowest(mut count: u64, pool: &[(i64, u64)], taken: &mut [u64]) -> bool {
    for (taken, (_, copies)) in taken.iter_mut().zip(pool) {
        *taken = count.min(*copies);
        count -= *taken;
    }
    count == 0
}

impl Iterator for Subsets<'_> {
    type Item = Members;

    fn next(&mut self) -> Option<Members> {
        let selection = self.current()?.collect();
        self.advance();
        Some(selection)
    }
}
