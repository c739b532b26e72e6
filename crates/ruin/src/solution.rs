//! What every solver returns, before it is rounded for a report.

use heptad_common::{Exact, exact};

use crate::number::{PLAIN_BITS, Real};

/// A mean or a variance.
#[derive(Debug, Clone, Default)]
pub(crate) enum Amount {
    /// It has no meaning in this game, or is not computed for it.
    #[default]
    Unknown,
    Infinite,
    Finite(Real),
}

impl Amount {
    /// The amount times a factor, which must be positive if the amount is infinite.
    pub(crate) fn times(&self, factor: &Real) -> Self {
        match self {
            Self::Finite(_) if factor.is_zero() => Self::Finite(0.into()),
            Self::Finite(value) => Self::Finite(value * factor),
            other => other.clone(),
        }
    }

    pub(crate) fn to_exact(&self) -> Option<Exact> {
        match self {
            Self::Unknown => None,
            Self::Infinite => Some(exact::INFINITY),
            Self::Finite(value) => Some(value.to_exact()),
        }
    }
}

impl From<Real> for Amount {
    fn from(value: Real) -> Self {
        Self::Finite(value)
    }
}

impl From<Option<Real>> for Amount {
    fn from(value: Option<Real>) -> Self {
        value.map_or(Self::Unknown, Self::Finite)
    }
}

/// The fields of [`Odds`](crate::Odds), to full precision.
#[derive(Debug, Clone)]
pub(crate) struct Solution {
    pub(crate) win: Real,
    pub(crate) ruin: Real,
    pub(crate) gain: Amount,
    pub(crate) bets: Amount,
    pub(crate) variance_bets: Amount,
    pub(crate) bets_given_win: Amount,
    pub(crate) bets_given_ruin: Amount,
    pub(crate) staked: Amount,
    /// About what it cost, in products in vector registers; 0 where that is always little.
    pub(crate) work: f64,
}

impl Solution {
    pub(crate) fn new(win: Real, ruin: Real) -> Self {
        Self {
            win,
            ruin,
            gain: Amount::Unknown,
            bets: Amount::Unknown,
            variance_bets: Amount::Unknown,
            bets_given_win: Amount::Unknown,
            bets_given_ruin: Amount::Unknown,
            staked: Amount::Unknown,
            work: 0.0,
        }
    }

    /// A winning game with no goal, which grows for ever unless it is ruined.
    pub(crate) fn escaping(ruin: Real) -> Self {
        Self {
            gain: Amount::Infinite,
            bets: Amount::Infinite,
            ..Self::new(0.into(), ruin)
        }
    }

    /// An unlimited game's answer, for a limit so late that it changes none of the digits shown.
    pub(crate) fn limited(self) -> Self {
        let rounded = |value: Real| {
            if value.is_zero() {
                value
            } else {
                value.rounded(PLAIN_BITS)
            }
        };
        let gain = match self.gain {
            Amount::Finite(gain) => rounded(gain).into(),
            _ => Amount::Unknown,
        };
        Self {
            gain,
            ..Self::new(rounded(self.win), rounded(self.ruin))
        }
    }

    /// Whether a game that lasts at most `longest_mean` bets on average, from any state, is so sure
    /// to be over by `limit` that its unlimited answer holds. By Markov's inequality, each stretch
    /// of e × `longest_mean` bets leaves at most 1/e of the games still going.
    pub(crate) fn is_settled_by(&self, limit: u64, longest_mean: f64) -> bool {
        let stretches = limit as f64 / (std::f64::consts::E * longest_mean + 1.0);
        self.dwarfs(1.0 - stretches)
    }

    /// Whether a chance with this logarithm is lost in the digits of each way to end.
    pub(crate) fn dwarfs(&self, ln_chance: f64) -> bool {
        const MARGIN: f64 = 45.0;
        let mut chances = [&self.win, &self.ruin]
            .into_iter()
            .filter(|chance| !chance.is_zero());
        ln_chance < -MARGIN && chances.all(|chance| ln_chance < chance.rough_ln() - MARGIN)
    }
}
