//! What a count of hits says about π.

use std::f64::consts::PI;
use std::fmt;

use heptad_common::interval;
use serde::Serialize;

/// An estimate of π with its interval.
///
/// It prints as `π ≈ 3.1419 ± 0.0032`. Few darts give a lopsided interval, which no ± describes, so
/// it then prints as `π ≈ 2.80, likely between 1.59 and 3.57`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reading {
    /// The darts thrown.
    pub darts: u64,
    /// Those that landed in the circle.
    pub hits: u64,
    /// 4 × hits / darts.
    pub estimate: f64,
    /// Holds π in about 95% of runs.
    pub interval: [f64; 2],
}

impl Reading {
    /// For darts that are independent of each other.
    pub(crate) fn of_random(hits: u64, darts: u64) -> Self {
        Self::new(hits, darts, interval::wilson(hits, darts))
    }

    /// `shares` is the interval for the share of darts that hit.
    pub(crate) fn new(hits: u64, darts: u64, shares: [f64; 2]) -> Self {
        Self {
            darts,
            hits,
            estimate: 4.0 * hits as f64 / darts as f64,
            interval: shares.map(|share| 4.0 * share),
        }
    }

    /// Half the interval's length.
    pub fn half_width(&self) -> f64 {
        (self.interval[1] - self.interval[0]) / 2.0
    }

    /// Whether π lies in the interval.
    pub fn covers_pi(&self) -> bool {
        (self.interval[0]..=self.interval[1]).contains(&PI)
    }

    /// The decimals worth showing: as far as the second significant digit of the half-width.
    pub fn decimals(&self) -> usize {
        (1.0 - libm::log10(self.half_width()).floor()).clamp(2.0, 15.0) as usize
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (decimals, reach, [low, high]) = (self.decimals(), self.half_width(), self.interval);
        write!(formatter, "π ≈ {:.decimals$}", self.estimate)?;
        // Two digits of the half-width are shown, so 1/200 of it is at most half of the last.
        if (low + reach - self.estimate).abs() < reach / 200.0 {
            write!(formatter, " ± {reach:.decimals$}")
        } else {
            write!(
                formatter,
                ", likely between {low:.decimals$} and {high:.decimals$}"
            )
        }
    }
}

/// The standard deviation of an estimate from random darts: 4 × √(p(1 − p)/darts) at p = π/4.
pub(crate) fn standard_error(darts: u64) -> f64 {
    (PI * (4.0 - PI) / darts as f64).sqrt()
}
