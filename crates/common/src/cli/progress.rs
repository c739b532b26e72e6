//! The progress bar, and stopping on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::Observer;

/// Work that ends sooner shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[cfg(all(feature = "cli", any(unix, windows)))]
pub(super) fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// An observer that shows a bar with the time left, on a terminal. The bar goes when results come.
#[derive(Debug)]
pub struct Progress {
    pub(super) bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub(super) fn new(label: &str, quiet: bool) -> Self {
        let bar = if quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::no_length()
        };
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = bar.with_style(style).with_prefix(label.to_owned());
        Self {
            bar,
            started: Instant::now(),
        }
    }

    /// Makes Ctrl-C and SIGTERM stop the work instead of the program, so that the command can
    /// report what it has. The exit code is then 130. A second Ctrl-C ends the program at once.
    pub fn interruptible(self) -> Self {
        #[cfg(all(feature = "cli", any(unix, windows)))]
        {
            static CAUGHT: std::sync::Once = std::sync::Once::new();
            CAUGHT.call_once(super::signals::catch);
        }
        self
    }

    /// Whether Ctrl-C or SIGTERM has come.
    pub fn was_interrupted(&self) -> bool {
        was_interrupted()
    }
}

impl Observer for Progress {
    fn proceed(&self, done: u64, total: u64) -> bool {
        if self.started.elapsed() > PATIENCE && !self.bar.is_finished() {
            let is_first = self.bar.length().is_none();
            self.bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            if is_first {
                // Work done before the bar appeared, or before a resume, is no guide to its speed.
                self.bar.reset_eta();
            }
        }
        !was_interrupted()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        clear(&self.bar);
    }
}

/// Takes a bar off the screen for good, without drawing one that never appeared.
pub(super) fn clear(bar: &ProgressBar) {
    if bar.length().is_none() {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    bar.finish_and_clear();
}
