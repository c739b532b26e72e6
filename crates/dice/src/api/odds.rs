//! The chance of each outcome of a roll, counted exactly or in floats.

use heptad_common::{Exact, exact};
use num_bigint::BigUint;

use crate::dist::{Dist, RunningSum};
use crate::{CutShort, Distribution, Outcome, Versus};

/// Rounding may leave a sum of floats this far from what it should be, as a share of its terms.
const ROUNDING: f64 = 1e-12;

/// Every outcome of a roll with its chance: an exact [`Distribution`], or its approximation.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Odds {
    counted: Counted,
    cut_short: Option<CutShort>,
}

#[derive(Debug, Clone, PartialEq)]
enum Counted {
    Exactly(Distribution),
    InFloats(Dist<f64>),
}

impl From<Distribution> for Odds {
    fn from(distribution: Distribution) -> Self {
        Self::counted_exactly(distribution, None)
    }
}

impl Odds {
    /// An approximation leaves out the outcomes whose chance is below this.
    pub(crate) const SMALLEST_LISTED: f64 = 1e-35;

    pub(crate) fn counted_exactly(distribution: Distribution, cut_short: Option<CutShort>) -> Self {
        let counted = Counted::Exactly(distribution);
        Self { counted, cut_short }
    }

    /// The chances must add up to 1.
    pub(crate) fn in_floats(mut chances: Dist<f64>, cut_short: Option<CutShort>) -> Self {
        chances
            .ways
            .retain(|(_, chance)| *chance >= Self::SMALLEST_LISTED);
        let counted = Counted::InFloats(chances);
        Self { counted, cut_short }
    }

    /// How much the depth matters, if any die explodes.
    pub(crate) fn cut_short(&self) -> Option<CutShort> {
        self.cut_short
    }

    /// The exact odds, unless they were counted in floats.
    pub(crate) fn exact(&self) -> Option<&Distribution> {
        match &self.counted {
            Counted::Exactly(distribution) => Some(distribution),
            Counted::InFloats(_) => None,
        }
    }

    pub(crate) fn into_exact(self) -> Option<Distribution> {
        match self.counted {
            Counted::Exactly(distribution) => Some(distribution),
            Counted::InFloats(_) => None,
        }
    }

    /// Whether there are no outcomes, as for AnyDice's empty die. There are then no statistics.
    pub(crate) fn is_empty(&self) -> bool {
        match &self.counted {
            Counted::Exactly(distribution) => distribution.0.ways.is_empty(),
            Counted::InFloats(chances) => chances.ways.is_empty(),
        }
    }

    /// Whether they were counted in floats.
    pub(crate) fn is_approximate(&self) -> bool {
        self.exact().is_none()
    }

    /// The number of equally likely ways in all, if the odds are exact.
    pub(crate) fn total(&self) -> Option<&BigUint> {
        self.exact().map(Distribution::total)
    }

    /// The outcomes, from the lowest to the highest.
    pub(crate) fn outcomes(
        &self,
    ) -> Box<dyn ExactSizeIterator<Item = Outcome<Option<&BigUint>>> + '_> {
        let chances = match &self.counted {
            Counted::InFloats(chances) => &chances.ways,
            Counted::Exactly(distribution) => {
                return Box::new(distribution.outcomes().map(|outcome| Outcome {
                    value: outcome.value,
                    ways: Some(outcome.ways),
                    probability: outcome.probability,
                    at_least: outcome.at_least,
                    at_most: outcome.at_most,
                }));
            }
        };
        // Each tail is summed from its own end, since 1 less the other would lose its digits.
        let (mut below, mut above) = (RunningSum::default(), RunningSum::default());
        let tails: Vec<f64> = chances
            .iter()
            .rev()
            .map(|(_, chance)| above.add(*chance))
            .collect();
        let lines = chances.iter().zip(tails.into_iter().rev());
        Box::new(lines.map(move |(&(value, probability), at_least)| Outcome {
            value,
            ways: None,
            probability,
            at_least: at_least.min(1.0),
            at_most: below.add(probability).min(1.0),
        }))
    }

    /// The lowest outcome that is listed.
    pub(crate) fn min(&self) -> i64 {
        match &self.counted {
            Counted::Exactly(distribution) => distribution.min(),
            Counted::InFloats(chances) => chances.min(),
        }
    }

    /// The highest outcome that is listed.
    pub(crate) fn max(&self) -> i64 {
        match &self.counted {
            Counted::Exactly(distribution) => distribution.max(),
            Counted::InFloats(chances) => chances.max(),
        }
    }

    /// The lowest outcome that half of all rolls do not pass.
    pub(crate) fn median(&self) -> i64 {
        let in_floats = || self.outcomes().find(|line| line.at_most >= 0.5 - ROUNDING);
        let median = self.exact().map(Distribution::median);
        median.unwrap_or_else(|| in_floats().map_or(self.max(), |line| line.value))
    }

    /// The mean.
    pub(crate) fn mean(&self) -> Exact {
        match &self.counted {
            Counted::Exactly(distribution) => distribution.mean().into(),
            Counted::InFloats(chances) => {
                let mean = expected(chances, &|value| value as f64);
                // Where gains and losses cancel, what is left is rounding.
                let is_noise =
                    mean.abs() < ROUNDING * expected(chances, &|value| value.abs() as f64);
                exact::approximate(if is_noise { 0.0 } else { mean })
            }
        }
    }

    /// The standard deviation.
    pub(crate) fn std_dev(&self) -> f64 {
        match &self.counted {
            Counted::Exactly(distribution) => distribution.std_dev(),
            Counted::InFloats(chances) => {
                let median = self.median();
                let mean = expected(chances, &|value| (value - median) as f64);
                let distance = |value: i64| (value - median) as f64 - mean;
                expected(chances, &|value| distance(value) * distance(value)).sqrt()
            }
        }
    }

    /// How often this roll beats an independent one. It is exact if both are.
    pub(crate) fn versus(&self, other: &Self) -> Versus {
        match self.exact().zip(other.exact()) {
            Some((first, second)) => Versus::of(&first.0, &second.0),
            None => Versus::of(&self.chances(), &other.chances()),
        }
    }

    fn chances(&self) -> Dist<f64> {
        match &self.counted {
            Counted::Exactly(distribution) => Dist::from_counts(distribution.0.ways.clone()),
            Counted::InFloats(chances) => chances.clone(),
        }
    }
}

fn expected(chances: &Dist<f64>, function: &dyn Fn(i64) -> f64) -> f64 {
    let mut sum = RunningSum::default();
    let terms = chances
        .ways
        .iter()
        .map(|(value, chance)| function(*value) * chance);
    terms.fold(0.0, |_, term| sum.add(term))
}
