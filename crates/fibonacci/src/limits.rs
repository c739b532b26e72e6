//! How much may be asked.

/// The furthest index whose whole term is computed. It has 836 million digits and needs 4 GB.
pub const MAX_INDEX: u64 = 4_000_000_000;
/// The most coefficients in a recurrence.
pub(crate) const MAX_ORDER: usize = 5000;
/// The most digits in any coefficient on the way to a whole term of a recurrence.
pub(crate) const MAX_RECURRENCE_DIGITS: u64 = 10_000_000;
/// The most terms that a recurrence is guessed from.
pub(crate) const MAX_GUESS_TERMS: usize = 2000;
/// About a minute, in the budget's units.
pub(crate) const MAX_RECURRENCE_WORK: f64 = 6e10;
/// The work of walking a recurrence term by term, to its period or past a value: about two seconds.
pub(crate) const MAX_WALK: f64 = 2e9;
/// One product of such a walk modulo a word. So order × period may reach 2 × 10^8.
pub(crate) const WORD_PRODUCT_COST: f64 = 10.0;
