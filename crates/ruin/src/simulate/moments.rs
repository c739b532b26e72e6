//! A running mean and variance.

use heptad_common::interval;

/// Keeps squared deviations rather than squares, which would cancel.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Moments {
    count: u64,
    sum: f64,
    squared_deviations: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.merge(Self {
            count: 1,
            sum: value,
            squared_deviations: 0.0,
        });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        if self.count > 0 && other.count > 0 {
            let (own, others) = (self.count as f64, other.count as f64);
            let gap = other.mean() - self.mean();
            self.squared_deviations += gap * gap * own * others / (own + others);
        }
        self.count += other.count;
        self.sum += other.sum;
        self.squared_deviations += other.squared_deviations;
    }

    pub(crate) fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }

    pub(crate) fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squared_deviations / (self.count - 1) as f64)
    }

    /// The 95% interval for the mean, unless the values are too large for floats.
    pub(crate) fn interval(&self) -> Option<[f64; 2]> {
        let variance = self.variance().filter(|variance| variance.is_finite())?;
        interval::student(self.mean(), variance, self.count)
    }
}
