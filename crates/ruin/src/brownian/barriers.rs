//! Brownian motion between a floor and a goal, by the method of images.
//!
//! Mirror a path in a barrier after it first touches it, and it ends as if it had started at the
//! mirror image of 0. So the paths that never touch have the normal law from 0, less the one from
//! that image, weighted for the drift. With two barriers each image is mirrored in the other barrier
//! too, with the sign changed each time, and the terms fade like a bell curve.

use super::{Brownian, normal};
use crate::number::{Real, complement};
use crate::solve::solution::{Amount, Solution};

/// Play is still going after this × width²/variance bets with a chance of about e^−59.
const SETTLED_SQUARES: f64 = 12.0;

/// A normal law that starts from `centre`, and counts `weight` times.
struct Image {
    centre: Real,
    weight: Real,
}

impl Brownian {
    pub(super) fn until_barrier(&self) -> Solution {
        match (&self.below, &self.above) {
            (Some(below), Some(above)) => self.until_either(below, above),
            (Some(below), None) if self.drift <= Real::from(0) => Solution {
                bets: self.mean_time_to(&-below.clone()),
                gain: self.gain(&-below.clone()).into(),
                ..Solution::new(0.into(), 1.into())
            },
            (below, None) => {
                Solution::escaping(below.as_ref().map_or(0.into(), |below| self.decay(below)))
            }
            // A fraction that never wins is left with nothing, and a flat bet loses without end.
            (None, Some(above)) => {
                let (win, bets) = if self.drift < Real::from(0) {
                    (self.decay(&-above.clone()), Amount::Infinite)
                } else {
                    (1.into(), self.mean_time_to(above))
                };
                let gain = if self.is_log {
                    Some(self.gain_of_multiple(above.exp(self.bits) * &win))
                } else {
                    (self.drift >= Real::from(0)).then(|| above.clone())
                };
                Solution {
                    bets,
                    gain: gain.into(),
                    ..Solution::new(win, 0.into())
                }
            }
        }
    }

    /// For a position that the drift does not lead away from.
    fn mean_time_to(&self, position: &Real) -> Amount {
        if self.drift.is_zero() {
            return Amount::Infinite;
        }
        (position / &self.drift).into()
    }

    fn until_either(&self, below: &Real, above: &Real) -> Solution {
        let width = below + above;
        let (win, ruin) = if self.drift.is_zero() {
            (below / &width, above / &width)
        } else {
            let whole = complement(&self.decay(&width));
            (
                complement(&self.decay(below)) / &whole,
                self.decay(below) * complement(&self.decay(above)) / whole,
            )
        };
        let bets = if self.drift.is_zero() {
            below * above / &self.variance
        } else {
            (&win * above - &ruin * below) / &self.drift
        };
        let gain = &win * self.gain(above) + &ruin * self.gain(&-below.clone());
        Solution {
            bets: bets.into(),
            gain: gain.into(),
            ..Solution::new(win, ruin)
        }
    }

    pub(super) fn barrier_within(&self, limit: u64) -> Solution {
        let spread = self.variance.to_f64() * limit as f64;
        if (self.width()).is_some_and(|width| spread > SETTLED_SQUARES * width.to_f64().powi(2)) {
            return self.until_barrier().limited();
        }
        let upside_down = Self {
            drift: -self.drift.clone(),
            below: self.above.clone(),
            above: self.below.clone(),
            ..self.clone()
        };
        let ([win, time_to_win], [ruin, time_to_ruin]) =
            (upside_down.fall_within(limit), self.fall_within(limit));
        let gain = if self.is_log {
            self.gain_of_multiple(self.mean_power(1, limit, [&win, &ruin]))
        } else {
            (time_to_win + time_to_ruin + complement(&(&win + &ruin)) * limit) * &self.drift
        };
        Solution {
            gain: gain.into(),
            ..Solution::new(win, ruin)
        }
    }

    /// The chance that play is still going after `limit` bets, at a position from `low` to `high`.
    /// Each is a barrier, or infinite, if it is `None`.
    pub(crate) fn playing(&self, limit: u64, low: Option<&Real>, high: Option<&Real>) -> Real {
        let low = (low.cloned()).or_else(|| self.below.clone().map(|below| -below));
        let ends = [low.as_ref(), high.or(self.above.as_ref())];
        self.sum_over_images(limit, &|mean, deviation| {
            let [low, high] = ends.map(|end| end.map(|end| (end - mean) / deviation));
            normal::between(low, high, self.bits)
        })
    }

    /// The density of the games still going after `limit` bets.
    pub(crate) fn density(&self, limit: u64, position: &Real) -> Real {
        self.sum_over_images(limit, &|mean, deviation| {
            normal::density(&((position - mean) / deviation), self.bits) / deviation
        })
    }

    /// The variance of the gain after `limit` bets, with no goal and this chance of `ruin`.
    pub(crate) fn variance_of_gain(&self, limit: u64, ruin: &Real) -> Real {
        if self.is_log {
            let [mean, square] =
                [1, 2].map(|power| self.mean_power(power, limit, [&0.into(), ruin]));
            let start = self.start.unwrap_or(0);
            return (square - &mean * &mean) * start * start;
        }
        let Some(below) = &self.below else {
            return &self.variance * limit;
        };
        // The moments of the height above the floor, to which the ruined games add nothing.
        let [mean, square] = [false, true].map(|is_square| {
            self.sum_over_images(limit, &|mean, deviation| {
                let height = mean + below;
                let score = &height / deviation;
                let share = normal::tail(&-score.clone(), self.bits);
                let first = &height * &share + normal::density(&score, self.bits) * deviation;
                if is_square {
                    first * height + share * deviation * deviation
                } else {
                    first
                }
            })
        });
        square - &mean * &mean
    }

    /// The mean of exp(`power` × position) when play stops. Weighting the paths by that amount
    /// only changes their drift.
    fn mean_power(&self, power: u64, limit: u64, [win, ruin]: [&Real; 2]) -> Real {
        let tilted = Self {
            drift: &self.drift + &self.variance * power,
            ..self.clone()
        };
        let mut mean =
            (self.growth(power) * limit).exp(self.bits) * tilted.playing(limit, None, None);
        if let Some(above) = &self.above {
            mean = mean + (above * power).exp(self.bits) * win;
        }
        if let Some(below) = &self.below {
            mean = mean + (-(below * power)).exp(self.bits) * ruin;
        }
        mean
    }

    /// The chance of ruin within `limit` bets, and the mean of its time, counted as 0 where there
    /// is none. With no goal the time has the inverse Gaussian law; a goal adds its images.
    fn fall_within(&self, limit: u64) -> [Real; 2] {
        let mut sums = [0, 0].map(Real::from);
        let Some(below) = &self.below else {
            return sums;
        };
        let (deviation, shift) = (self.deviation(limit), &self.drift * limit);
        let tail = |distance: Real| normal::tail(&(distance / &deviation), self.bits);
        // The images come in pairs about the floor, so those above it stand for all.
        for Image { centre, weight } in self.images(limit) {
            let distance = centre + below;
            if distance < Real::from(0) {
                continue;
            }
            let beyond = tail(&distance + &shift);
            let mirrored = tail(&distance - &shift) * self.decay(&distance);
            // Without drift the time is only ever multiplied by 0.
            if !self.drift.is_zero() {
                sums[1] = &sums[1] + (&mirrored - &beyond) * distance / &self.drift * &weight;
            }
            sums[0] = &sums[0] + (beyond + mirrored) * weight;
        }
        sums
    }

    /// Adds up a `term` of the mean and the standard deviation that each image has at the limit.
    fn sum_over_images(&self, limit: u64, term: &dyn Fn(&Real, &Real) -> Real) -> Real {
        let (deviation, shift) = (self.deviation(limit), &self.drift * limit);
        (self.images(limit).into_iter()).fold(0.into(), |sum, Image { centre, weight }| {
            sum + term(&(centre + &shift), &deviation) * weight
        })
    }

    /// The start itself, and each image that is near enough to matter.
    fn images(&self, limit: u64) -> Vec<Image> {
        let spread = self.variance.to_f64() * limit as f64;
        let width = self.width().map_or(0.0, |width| width.to_f64());
        let mut images = vec![Image {
            centre: 0.into(),
            weight: 1.into(),
        }];
        let (floor, goal) = (self.below.clone().map(|below| -below), &self.above);
        for mirrors in [[&floor, goal], [goal, &floor]] {
            let mut centre = Real::from(0);
            for (index, mirror) in mirrors
                .into_iter()
                .cycle()
                .map_while(Option::as_ref)
                .enumerate()
            {
                centre = mirror * 2 - centre;
                let distance = centre.to_f64().abs();
                let excess = distance * (distance - 2.0 * width) / (2.0 * spread);
                if index > 1 && excess > self.bits as f64 {
                    break;
                }
                let weight = self.decay(&-(&centre / 2));
                images.push(Image {
                    centre: centre.clone(),
                    weight: if index % 2 == 0 { -weight } else { weight },
                });
            }
        }
        images
    }

    fn width(&self) -> Option<Real> {
        Some(self.below.as_ref()? + self.above.as_ref()?)
    }

    pub(crate) fn deviation(&self, limit: u64) -> Real {
        (&self.variance * limit).sqrt(self.bits)
    }
}
