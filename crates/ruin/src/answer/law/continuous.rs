//! The law of a session at a win rate: a normal curve, less its mirror image in the floor.

use super::histogram::{Axis, Bar, TAIL, bar_width};
use super::{Law, Summary};
use crate::brownian::Brownian;
use crate::number::root;
use crate::number::{PLAIN_BITS, Real, complement};
use crate::solve::solution::Amount;
use crate::{Error, Game};

/// No percentile of 100 digits lies this many standard deviations from the mean.
const MAX_SCORE: u64 = 25;

pub(super) struct Continuous {
    motion: Brownian,
    limit: u64,
    ruin: Real,
    mean_gain: Real,
    /// The gain at the floor, which no session goes below.
    least: Option<Real>,
}

impl Continuous {
    pub(super) fn of(game: &Game, motion: Brownian, limit: u64) -> Result<Self, Error> {
        if motion.above.is_some() || motion.drawdown.is_some() {
            let message = "a session at a win rate is not solved with `goal` or `drawdown`";
            return Err(Error::TooLarge(message.to_owned()));
        }
        let solution = motion.solve(Some(limit))?;
        let floor = Real::from(&game.floor.clone().unwrap_or_default());
        Ok(Self {
            motion,
            limit,
            ruin: solution.ruin,
            mean_gain: match solution.gain {
                Amount::Finite(gain) => gain,
                _ => unreachable!("a limited game with no drawdown has a mean gain"),
            },
            least: game.start.map(|start| floor - start),
        })
    }

    /// The position that `share` of the sessions do not pass, unless that many are ruined.
    fn position_of(&self, share: &Real) -> Option<Real> {
        if self.ruin >= *share {
            return None;
        }
        let motion = self.motion.with_bits(PLAIN_BITS + share.size_in_bits());
        let (mean, deviation) = (&motion.drift * self.limit, motion.deviation(self.limit));
        let reach = &deviation * MAX_SCORE;
        let low = (motion.below.clone()).map_or(&mean - &reach, |below| -below);
        let excess = |position: &Real| {
            (
                motion.playing(self.limit, Some(position), None) - complement(share),
                -motion.density(self.limit, position),
            )
        };
        Some(root::of_falling(
            &excess,
            [low, &mean + reach],
            mean,
            &deviation,
        ))
    }
}

impl Law for Continuous {
    fn summary(&self) -> Summary {
        let variance = self.motion.variance_of_gain(self.limit, &self.ruin);
        Summary {
            win: 0.into(),
            ruin: self.ruin.clone(),
            mean_gain: self.mean_gain.clone(),
            sd_gain: variance.abs().sqrt(PLAIN_BITS),
        }
    }

    fn split(&self, gain: &Real) -> [Real; 3] {
        let playing =
            |low: Option<&Real>, high: Option<&Real>| self.motion.playing(self.limit, low, high);
        match &self.least {
            Some(least) if gain < least => [0.into(), 0.into(), 1.into()],
            Some(least) if gain == least => [0.into(), self.ruin.clone(), playing(None, None)],
            _ => {
                let position = self.motion.position(gain);
                let below = playing(None, Some(&position)) + &self.ruin;
                [below, 0.into(), playing(Some(&position), None)]
            }
        }
    }

    fn quantile(&self, share: &Real) -> Real {
        match self.position_of(share) {
            Some(position) => self.motion.gain(&position),
            None => self.least.clone().unwrap_or(0.into()),
        }
    }

    fn outcomes(&self) -> Option<&[(Real, Real)]> {
        None
    }

    fn histogram(&self, axis: Axis) -> Vec<Bar> {
        let ends = [TAIL, 1.0 - TAIL]
            .map(|share| axis.place(self.quantile(&Real::from_float(share, 0)).to_f64()));
        let motion = self.motion.with_bits(PLAIN_BITS);
        let floor = (motion.below.as_ref()).map_or(f64::NEG_INFINITY, |below| -below.to_f64());
        // What lies beyond the ends of the axis is drawn at them.
        let [lowest, highest] = [f64::NEG_INFINITY, f64::INFINITY].map(|gain| axis.place(gain));
        let at_most = |place: f64| {
            if place < floor.max(lowest) {
                return 0.0;
            }
            if place >= highest {
                return 1.0;
            }
            let beyond = motion.playing(self.limit, Some(&Real::from_float(place, 0)), None);
            complement(&beyond).to_f64()
        };
        // A little wider, so that no rounding leaves the ruined sessions just outside the first bar.
        let margin = (ends[1] - ends[0]).max(ends[0].abs() * 1e-3) * 1e-6;
        let ends = [ends[0] - margin, ends[1] + margin];
        axis.bars(ends, 0.0, bar_width(ends, None), &at_most)
    }
}
