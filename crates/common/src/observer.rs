//! How long work reports its progress without touching a terminal.

/// Receives the progress of long work, and can stop it.
///
/// Any `Fn(u64, u64) -> bool` is an observer. Pass [`Unobserved`] to let the work run to its end.
pub trait Observer: Sync {
    /// Hears that `done` of `total` units are finished. Returning `false` stops the work soon.
    fn proceed(&self, done: u64, total: u64) -> bool;
}

/// The observer that ignores progress and never stops the work.
#[derive(Debug, Clone, Copy, Default)]
pub struct Unobserved;

impl Observer for Unobserved {
    fn proceed(&self, _done: u64, _total: u64) -> bool {
        true
    }
}

impl<F: Fn(u64, u64) -> bool + Sync> Observer for F {
    fn proceed(&self, done: u64, total: u64) -> bool {
        self(done, total)
    }
}
