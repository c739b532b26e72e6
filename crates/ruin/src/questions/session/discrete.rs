//! The law of a session of single bets, as a list of gains and their chances.

use num_rational::BigRational;

use super::histogram::{Axis, Bar, TAIL, bar_width};
use super::{Law, Summary};
use crate::number::{Real, complement};
use crate::{Error, Game, Observer, solve};

/// Rounded chances that miss a percentile by this share of it are taken to meet it. The fair coin
/// meets the median exactly after any odd number of bets.
const SLACK: f64 = 1e-12;

pub(super) struct Discrete(solve::DiscreteLaw);

impl Discrete {
    pub(super) fn of(
        game: &Game,
        at_least: Option<&BigRational>,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        solve::law(game, at_least, observer).map(Self)
    }

    pub(super) fn without_a_bet(is_ruined: bool) -> Self {
        Self(solve::DiscreteLaw {
            win: 0.into(),
            ruin: u64::from(is_ruined).into(),
            mean_gain: 0.into(),
            sd_gain: 0.into(),
            points: vec![(0.into(), 1.into())],
        })
    }
}

fn total(points: &[(Real, Real)]) -> Real {
    (points.iter()).fold(0.into(), |sum, (_, chance)| sum + chance)
}

impl Law for Discrete {
    fn summary(&self) -> Summary {
        Summary {
            win: self.0.win.clone(),
            ruin: self.0.ruin.clone(),
            mean_gain: self.0.mean_gain.clone(),
            sd_gain: self.0.sd_gain.clone(),
        }
    }

    fn split(&self, mark: &Real) -> [Real; 3] {
        let points = &self.0.points;
        let (below, rest) = points.split_at(points.partition_point(|(gain, _)| gain < mark));
        let (at, above) = rest.split_at(rest.partition_point(|(gain, _)| gain <= mark));
        [below, at, above].map(total)
    }

    /// Sums from the nearer end, so that a percentile far out in either tail keeps its digits.
    fn quantile(&self, share: &Real) -> Real {
        let points = &self.0.points;
        let is_rounded = points.iter().any(|(_, chance)| chance.fraction().is_none());
        let slack = |tail: &Real| {
            if is_rounded {
                tail * Real::from_float(SLACK, 0)
            } else {
                0.into()
            }
        };
        let mut sum = Real::from(0);
        let found = if share * 2 <= Real::from(1) {
            let needed = share - slack(share);
            points.iter().find(|(_, chance)| {
                sum = &sum + chance;
                sum >= needed
            })
        } else {
            let allowed = complement(share) + slack(&complement(share));
            points.iter().rfind(|(_, chance)| {
                sum = &sum + chance;
                sum > allowed
            })
        };
        found.map_or(0.into(), |(gain, _)| gain.clone())
    }

    fn histogram(&self, axis: Axis) -> Vec<Bar> {
        let (mut places, mut sums) = (Vec::new(), vec![0.0]);
        for (gain, chance) in &self.0.points {
            places.push(axis.place(gain.to_f64()));
            sums.push(sums[sums.len() - 1] + chance.to_f64());
        }
        let [first, last] = [TAIL, 1.0 - TAIL]
            .map(|share| (sums[1..].partition_point(|&sum| sum < share)).min(places.len() - 1));
        // The usual gap, since the wealths at ruin and at the goal may be out of step with the rest.
        let mut gaps: Vec<f64> = (places[first..=last].windows(2))
            .map(|pair| pair[1] - pair[0])
            .filter(|&gap| gap > 0.0)
            .collect();
        gaps.sort_by(f64::total_cmp);
        let (ends, gap) = (
            [places[first], places[last]],
            gaps.get(gaps.len() / 2).copied(),
        );
        let width = bar_width(ends, gap);
        let half = gap.map_or(width, |gap| gap.min(width)) / 2.0;
        // Bars centre on the places as far as they can, with an edge just before the first ahead.
        let ahead = places.partition_point(|&place| place <= 0.0);
        let origin = match (places[..ahead].last(), places.get(ahead)) {
            (Some(before), Some(&next)) => before.midpoint(next).max(next - half),
            (None, Some(next)) => next - half,
            (before, None) => before.unwrap_or(&0.0) + half,
        };
        let at_most = |edge| sums[places.partition_point(|&place| place <= edge)];
        axis.bars(ends, origin, width, &at_most)
    }
}
