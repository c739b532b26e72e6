//! A ruinous fall from some earlier wealth, such as the peak or the day's opening.

/// Shrinks a float just enough that a fall which is a whole number of steps is not rounded up.
const SHORT_OF_A_TIE: f64 = 1.0 - 1e-14;
/// Rounded logarithms may be this many steps off, and a wealth that near a line is on it.
const LOG_TIE: i64 = 64;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Fall {
    /// The same number of steps from any wealth.
    Steps(i64),
    /// A share of the wealth, where steps are money and the start is `start` steps.
    Share { share: f64, start: f64 },
    /// An amount of money, as a multiple of the start, where steps are logarithms.
    Money { multiple: f64, ln_step: f64 },
}

impl Fall {
    /// The least number of steps down from this gain that ruins.
    pub(crate) fn from(&self, gain: i64) -> i64 {
        match *self {
            Self::Steps(steps) => steps,
            Self::Share { share, start } => {
                (share * (start + gain as f64) * SHORT_OF_A_TIE) as i64 + 1
            }
            Self::Money { multiple, ln_step } => {
                let share = (multiple * libm::exp(-(gain as f64) * ln_step)).min(1.0);
                (-libm::log1p(-share) / ln_step) as i64 - LOG_TIE
            }
        }
    }
}
