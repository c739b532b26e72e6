//! A walk with no limit on bets: the choice among the methods, by the work that each would take.

use heptad_common::text::grouped;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::descent::Descent;
use super::line::Line;
use super::{Walk, widen};
use crate::Error;
use crate::chain::{Totals, Wanted};
use crate::number::{PLAIN_BITS, Real};
use crate::solution::{Amount, Solution};

/// Products in vector registers that take about fifteen seconds.
const MOST_WORK: f64 = 6e10;
/// The law of new lows is not known to be out of reach until it is tried, so it gets a few seconds.
const MOST_DESCENT_WORK: f64 = 1.5e10;
/// Elimination alone finds fractions, so it is always given this much: enough for any that it finds.
const FRACTION_WORK: f64 = 2e7;
/// A goal stands in for none once it is so far that crossing back has a chance below e^−this.
const FAR: f64 = 42.0;
/// A fair walk has no such distance, and its error falls only in proportion.
const FAR_WHEN_FAIR: f64 = 1e15;
const FARTHEST: f64 = 1e37;

impl Walk {
    pub(super) fn with_goal(&self, above: u64, wanted: Wanted) -> Result<Solution, Error> {
        let line = Line::new(self, above.into());
        let (eliminating, widening) = (line.work(), widen::work(self, above));
        let counting = self.counting_work();
        let least = eliminating.min(widening).min(counting);
        let eliminate =
            |most_work| (eliminating <= MOST_WORK).then(|| line.solve(wanted, most_work))?;
        let quickest = || match least {
            _ if least > MOST_WORK => None,
            _ if least == widening => widen::solve(self, above),
            _ if least == counting => self.by_counting(),
            _ => None,
        };
        let [win, ruin, bets, _] = eliminate(FRACTION_WORK)
            .or_else(quickest)
            .or_else(|| eliminate(2.0 * MOST_WORK))
            .ok_or_else(|| self.too_fine())?;
        Ok(Solution {
            gain: self.gain(bets.clone()),
            bets: bets.into(),
            work: least,
            ..Solution::new(win, ruin)
        })
    }

    /// A walk that falls one step at a time cannot overshoot, which gives closed forms.
    pub(super) fn without_goal(&self) -> Result<Solution, Error> {
        let (drift, fall) = (self.drift(), self.below + 1);
        if drift.is_positive() {
            let decay = self.decay();
            if self.longest_fall() == 1 {
                return Ok(Solution::escaping((-(decay * fall)).exp(PLAIN_BITS)));
            }
            return match self.descent(decay.clone()) {
                Some(descent) => Ok(Solution::escaping(descent.ruin(self.below))),
                None => self.escape_without_descent(&decay),
            };
        }
        let loss = if self.longest_fall() == 1 {
            Some(Real::from(fall))
        } else if let Some(descent) = self.descent(0.into()) {
            Some(descent.loss(self.below))
        } else if drift.is_zero() {
            // What the ruined lose, the few who reach a far goal win.
            let far = self
                .with_goal_past(FAR_WHEN_FAIR * (self.longest_fall() + self.longest_rise()) as f64);
            far.ok().map(|([win, ruin, ..], above)| {
                win / ruin * &BigRational::from_integer(above.into())
            })
        } else {
            let distance = match self.longest_rise() {
                0 => 0.0,
                _ => FAR / self.mirrored(0, None).decay().to_f64(),
            };
            let ([_, _, bets, _], _) = self.counted_or_far(distance)?;
            Some(bets * &drift.abs())
        };
        Ok(Solution {
            bets: match &loss {
                Some(loss) if !drift.is_zero() => (loss / &drift.abs()).into(),
                _ => Amount::Infinite,
            },
            gain: loss.map(|loss| -(loss * &self.unit)).into(),
            ..Solution::new(0.into(), 1.into())
        })
    }

    /// The law of new lows, unless counting is quicker.
    pub(crate) fn descent(&self, decay: Real) -> Option<Descent> {
        Descent::of(self, decay, self.counting_work().min(MOST_DESCENT_WORK))
    }

    /// For a rising walk whose law of new lows is out of reach.
    pub(crate) fn escape_without_descent(&self, decay: &Real) -> Result<Solution, Error> {
        let ([_, ruin, ..], work) = self.counted_or_far(FAR / decay.to_f64())?;
        Ok(Solution {
            work,
            ..Solution::escaping(ruin)
        })
    }

    /// The totals by counting, or else with a goal this far up; and the work.
    fn counted_or_far(&self, distance: f64) -> Result<(Totals<Real>, f64), Error> {
        let (counting, eliminating) = (
            self.counting_work(),
            Line::new(self, distance.min(FARTHEST) as u128).work(),
        );
        if counting <= eliminating.min(MOST_WORK)
            && let Some(totals) = self.by_counting()
        {
            return Ok((totals, counting));
        }
        Ok((self.with_goal_past(distance)?.0, eliminating))
    }

    /// The totals with a goal too far away to matter, and how far that is.
    fn with_goal_past(&self, distance: f64) -> Result<(Totals<Real>, u128), Error> {
        let above = distance + (self.longest_fall() + self.longest_rise()) as f64;
        if above > FARTHEST {
            return Err(Error::TooLarge(format!(
                "the edge is so slight that ruin is still possible {} steps up; give a goal",
                grouped(FARTHEST)
            )));
        }
        let line = Line::new(self, above as u128);
        let totals =
            (line.work() <= MOST_WORK).then(|| line.solve(Wanted::Digits, 2.0 * MOST_WORK));
        Ok((
            totals.flatten().ok_or_else(|| self.too_fine())?,
            above as u128,
        ))
    }

    fn too_fine(&self) -> Error {
        let (levels, remedy) = match self.above {
            Some(above) => (
                format!(" over {} levels of wealth", grouped(self.below + above + 1)),
                "bring the goal nearer",
            ),
            None => (String::new(), "limit the bets"),
        };
        Error::TooLarge(format!(
            "in whole steps these payouts run from -{} to +{}{levels}, which is too much to solve; \
             round the gains (0.9091 to 10/11, say), or {remedy}",
            grouped(self.longest_fall()),
            grouped(self.longest_rise()),
        ))
    }
}
