//! What every solver returns, before it is rounded for a report.

use heptad_common::{Exact, exact};

use crate::number::{PLAIN_BITS, Real};

/// A share of e^−45, or 3 × 10⁻²⁰, changes none of the 12 digits that are shown.
pub(crate) const NEGLIGIBLE: f64 = 45.0;

/// The relative error of a [rough](Precision::Rough) answer.
pub(crate) const ROUGH: f64 = 1e-5;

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
    /// The amount times a factor. An infinite amount stays +∞, so its factor must be positive.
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

/// How much of an answer is wanted. Fractions cost a hundred times as much as digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    /// The digits of the chance of ruin. The rest of the answer may be wrong.
    Ruin,
    /// Everything to within [`ROUGH`] of itself, which is enough for a rounded table.
    Rough,
    /// The digits of both chances.
    Chances,
    /// Everything, in fractions where they are short.
    Fractions,
}

impl Precision {
    /// The share of a result that a method may lose by dropping small masses.
    pub(crate) fn tolerance(self) -> f64 {
        if self == Self::Rough { ROUGH } else { 1e-14 }
    }
}

/// The chances of the two endings, the mean number of bets and the mean total of their stakes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Totals<S> {
    pub(crate) win: S,
    pub(crate) ruin: S,
    pub(crate) bets: S,
    pub(crate) staked: S,
}

impl<S: Clone> Totals<S> {
    /// The totals of a game whose stake is always 1.
    pub(crate) fn flat(win: S, ruin: S, bets: S) -> Self {
        Self::from([win, ruin, bets.clone(), bets])
    }
}

impl<S> From<[S; 4]> for Totals<S> {
    fn from([win, ruin, bets, staked]: [S; 4]) -> Self {
        Self {
            win,
            ruin,
            bets,
            staked,
        }
    }
}

impl<S> From<Totals<S>> for [S; 4] {
    fn from(totals: Totals<S>) -> Self {
        [totals.win, totals.ruin, totals.bets, totals.staked]
    }
}

impl Totals<Real> {
    /// By Wald's identity, the mean gain is the mean stakes times the gain of a stake of 1.
    pub(crate) fn solution(self, gain_per_stake: &Real) -> Solution {
        let staked = Amount::from(self.staked);
        Solution {
            gain: staked.times(gain_per_stake),
            bets: self.bets.into(),
            staked,
            ..Solution::new(self.win, self.ruin)
        }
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

    /// The logarithm of a bound on the chance of playing past `limit`, in a game that lasts at most
    /// `longest_mean` bets on average from any state. By Markov's inequality, each stretch of
    /// e × `longest_mean` bets leaves at most 1/e of the games still going.
    pub(crate) fn ln_outlasting(limit: u64, longest_mean: f64) -> f64 {
        1.0 - limit as f64 / (std::f64::consts::E * longest_mean + 1.0)
    }

    /// Whether adding a chance with this logarithm would change no digit of the win or of the ruin.
    pub(crate) fn is_negligible(&self, ln_chance: f64) -> bool {
        let mut chances = [&self.win, &self.ruin]
            .into_iter()
            .filter(|chance| !chance.is_zero());
        ln_chance < -NEGLIGIBLE && chances.all(|chance| ln_chance < chance.rough_ln() - NEGLIGIBLE)
    }
}
