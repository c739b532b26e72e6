//! How close an answer must be, and how much work it may take.

use crate::solve::{MAX_COST, SECOND};

/// By default a chance is within this of the truth, and a small one within that share of itself.
pub(super) const TOLERANCE: f64 = 0.002;
const RELATIVE_TOLERANCE: f64 = 0.02;
/// Two pixels of a chart.
const PICTURE_TOLERANCE: f64 = 0.005;

/// A chance, and the most that it may be off by.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Bounded {
    pub(super) chance: f64,
    pub(super) error: f64,
}

impl Bounded {
    pub(super) fn is_close(&self) -> bool {
        self.error <= TOLERANCE.min(RELATIVE_TOLERANCE * self.chance)
    }
}

pub(super) fn worst(chances: &[Bounded]) -> f64 {
    chances.iter().map(|it| it.error).fold(0.0, f64::max)
}

/// What an answer is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Report,
    /// To tell whether the chance of ruin passes this risk. A search asks about ten times.
    Versus(f64),
    /// Like that, but only to guess where a search should begin.
    Guess(f64),
    /// To tell how far off an answer on the user's own step is.
    Check,
    /// One of about 60 points of a curve.
    Picture,
}

/// Limits on work, in the units of a budget.
pub(super) struct Effort {
    /// For each exact method, and for all of them on a finely divided table.
    pub(super) exact: f64,
    pub(super) exact_if_fine: f64,
    /// The steps of rounding may together cost what a simulation would, within these bounds.
    pub(super) rounding: [f64; 2],
    /// A simulation goes on until the first while a small chance is rough, and until the second
    /// while any chance is off by more than [`TOLERANCE`].
    pub(super) simulation: [f64; 2],
    /// A simulation of fewer games says too little.
    pub(super) least_games: f64,
}

impl Aim {
    /// The chance of ruin comes first.
    pub(super) fn is_met(self, chances: &[Bounded]) -> bool {
        chances.iter().all(Bounded::is_close)
            || match self {
                Self::Report | Self::Check => false,
                Self::Versus(risk) | Self::Guess(risk) => {
                    2.0 * chances[0].error <= (chances[0].chance - risk).abs()
                }
                Self::Picture => worst(chances) <= PICTURE_TOLERANCE,
            }
    }

    pub(super) fn effort(self) -> Effort {
        let seconds = |bounds: [f64; 2]| bounds.map(|bound| bound * SECOND);
        match self {
            Self::Report => Effort {
                exact: MAX_COST,
                exact_if_fine: 0.2 * SECOND,
                rounding: seconds([1.2, 3.0]),
                simulation: seconds([0.3, 4.0]),
                least_games: 1000.0,
            },
            Self::Versus(_) => Effort {
                exact: MAX_COST / 5.0,
                exact_if_fine: 0.05 * SECOND,
                rounding: seconds([0.8, 3.0]),
                simulation: seconds([0.1, 1.0]),
                least_games: 1000.0,
            },
            Self::Guess(_) => Effort {
                exact: 0.005 * SECOND,
                exact_if_fine: 0.005 * SECOND,
                rounding: [0.0; 2],
                simulation: seconds([0.0, 0.01]),
                least_games: 200.0,
            },
            Self::Check => Effort {
                exact: 0.2 * SECOND,
                exact_if_fine: 0.2 * SECOND,
                rounding: seconds([0.3, 1.0]),
                simulation: seconds([0.1, 0.5]),
                least_games: 200.0,
            },
            Self::Picture => Effort {
                exact: MAX_COST / 5.0,
                exact_if_fine: 0.02 * SECOND,
                rounding: seconds([0.1, 1.5]),
                simulation: seconds([0.0, 0.1]),
                least_games: 200.0,
            },
        }
    }
}
