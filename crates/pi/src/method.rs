//! The three ways to aim.

use std::fmt;

use heptad_common::Observer;
use serde::Serialize;

use crate::tally::{Dart, Tally};
use crate::{random, sobol, stratified};

/// How the darts are spread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// Each dart lands anywhere in the square. The error falls as darts^(−1/2).
    #[default]
    Random,
    /// One dart lands in each cell of a grid on one quadrant. The error falls as darts^(−3/4).
    Stratified,
    /// The darts follow a scrambled Sobol sequence on one quadrant, with the same error.
    Sobol,
}

impl Method {
    pub(crate) const ALL: [Self; 3] = [Self::Random, Self::Stratified, Self::Sobol];

    /// The first darts of a run with this seed: `darts` random ones, or `replicates` patterns of at
    /// most `darts` each.
    pub(crate) fn board(self, darts: u16, replicates: u64, seed: u64) -> Vec<Dart> {
        match self {
            _ if darts == 0 => Vec::new(),
            Self::Random => random::board(darts, seed),
            Self::Stratified => stratified::board(darts, replicates, seed),
            Self::Sobol => sobol::board(darts, replicates, seed),
        }
    }

    /// One of its darts, in a sentence.
    pub(crate) fn dart(self) -> &'static str {
        match self {
            Self::Random => "random dart",
            Self::Stratified => "stratified dart",
            Self::Sobol => "Sobol dart",
        }
    }

    pub(crate) fn tally(self, darts: u64, seed: u64, observer: &dyn Observer) -> Tally {
        match self {
            Self::Random => random::tally(darts, seed, observer),
            Self::Stratified => stratified::tally(darts, seed, observer),
            Self::Sobol => sobol::tally(darts, seed, observer),
        }
    }

    /// `(scale, rate)` such that the interval's half-width is seldom above scale × darts^(−rate).
    ///
    /// For random darts the scale is 1.96 × 4 × √(p(1 − p)) at p = 0.785, plus half a percent. For
    /// the others it is measured, with room for the spread of a variance from 16 replicates.
    fn error_law(self) -> (f64, f64) {
        match self {
            Self::Random => (3.235, 0.5),
            Self::Stratified | Self::Sobol => (11.5, 0.75),
        }
    }

    pub(crate) fn half_width_at(self, darts: f64) -> f64 {
        let (scale, rate) = self.error_law();
        scale * libm::pow(darts, -rate)
    }

    pub(crate) fn darts_for(self, half_width: f64) -> f64 {
        let (scale, rate) = self.error_law();
        libm::pow(scale / half_width, rate.recip())
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Random => "random",
            Self::Stratified => "stratified",
            Self::Sobol => "sobol",
        })
    }
}
