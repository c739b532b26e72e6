//! What every method produces, and the limits on it.

/// The most darts in one run: days of work, and still exact as a JSON number.
pub const MAX_DARTS: u64 = 1_000_000_000_000_000;
/// The darts of a run for which neither a count nor a precision is given.
pub const USUAL_DARTS: u64 = 1_000_000;
/// The most runs of one repeated experiment, each of which is kept.
pub const MAX_REPEATS: u32 = 1_000_000;

/// Where one dart landed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dart {
    /// Across, from −1 to 1; from 0 on a quadrant.
    pub(crate) x: f64,
    /// Up, likewise.
    pub(crate) y: f64,
    /// Whether it lies in the circle.
    pub(crate) is_hit: bool,
}

/// What a method counted.
pub(crate) struct Tally {
    pub(crate) darts: u64,
    pub(crate) hits: u64,
    /// For the share of darts that hit.
    pub(crate) interval: [f64; 2],
    pub(crate) replicates: Option<u64>,
    pub(crate) partial: bool,
}
