//! The law of a session of single bets, as a list of gains and their chances.

use num_rational::BigRational;

use super::histogram::{Axis, Bar, TAIL, bar_width};
use super::{Law, Summary};
use crate::number::{Real, complement};
use crate::solve::DiscreteLaw;

/// Rounded chances that miss a percentile by this share of it are taken to meet it. The fair coin
/// meets the median exactly after any odd number of bets.
const SLACK: f64 = 1e-12;

pub(super) struct Discrete {
    pub(super) law: DiscreteLaw,
    /// For a rounded table, its step and the true table's unit.
    pub(super) cell: Option<(BigRational, BigRational)>,
}

impl Discrete {
    /// The chance of the gains that rounding may have put on the wrong side of a mark.
    pub(super) fn near(&self, mark: &Real) -> f64 {
        let Some((step, _)) = &self.cell else {
            return 0.0;
        };
        let points = &self.law.points;
        let (low, high) = (mark - step, mark + step);
        let first = points.partition_point(|(gain, _)| *gain <= low);
        total(&points[first..points.partition_point(|(gain, _)| *gain < high)]).to_f64()
    }
}

fn total(points: &[(Real, Real)]) -> Real {
    (points.iter()).fold(0.into(), |sum, (_, chance)| sum + chance)
}

impl Law for Discrete {
    fn summary(&self) -> Summary {
        Summary {
            win: self.law.win.clone(),
            ruin: self.law.ruin.clone(),
            mean_gain: self.law.mean_gain.clone(),
            sd_gain: self.law.sd_gain.clone(),
        }
    }

    /// A rounded gain stands for all true gains within half a step of it, so its chance is spread
    /// evenly over those. Left in a lump, it would make an exact tie far too likely.
    fn split(&self, mark: &Real) -> [Real; 3] {
        let half = (self.cell.as_ref()).map_or(0.into(), |(step, _)| Real::from(step) / 2);
        let (points, low, high) = (&self.law.points, mark - &half, mark + &half);
        let (below, rest) = points.split_at(points.partition_point(|(gain, _)| *gain < low));
        let (at, above) = rest.split_at(rest.partition_point(|(gain, _)| *gain <= high));
        let Some((step, unit)) = &self.cell else {
            return [below, at, above].map(total);
        };
        let can_tie = mark
            .fraction()
            .is_some_and(|mark| (mark / unit).is_integer());
        let tie = if can_tie {
            Real::from(&(unit / step))
        } else {
            0.into()
        };
        let [mut below, mut even, mut above] = [total(below), 0.into(), total(above)];
        for (gain, chance) in at {
            let (lower, spread) = ((&high - gain) / step, chance * complement(&tie));
            even = even + chance * &tie;
            below = below + &spread * &lower;
            above = above + spread * complement(&lower);
        }
        [below, even, above]
    }

    fn outcomes(&self) -> Option<&[(Real, Real)]> {
        Some(&self.law.points)
    }

    /// Sums from the nearer end, so that a percentile far out in either tail keeps its digits.
    fn quantile(&self, share: &Real) -> Real {
        let points = &self.law.points;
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
        for (gain, chance) in &self.law.points {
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
