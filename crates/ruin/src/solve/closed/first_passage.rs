//! First passage of a simple walk within a limit on bets, however large.
//!
//! While the walk has had little time to feel both barriers, few mirror images matter. Later, few
//! of its eigenvalues do. Both sums cancel, so both get bits to spare.

use std::f64::consts::PI;

use super::binomial::Split;
use super::simple_walk::SimpleWalk;
use crate::number::{Real, complement};
use crate::solve::solution::Totals;

/// The eigenvalues take over from the images after goal²/64 steps, where about fifty of them
/// matter.
const CROSSOVER: u128 = 64;
/// Near that switch, the eigenvalues' terms can exceed their sum by e^(1.2 × 64), or 2¹¹¹, so they
/// get this many more bits.
const CROSSOVER_BITS: usize = 128;
/// A walk is still going after this × goal² steps with a chance of about e^−300.
const SETTLED_SQUARES: f64 = 64.0;

/// What has arrived at one barrier by the limit.
struct Arrival {
    chance: Real,
    /// The mean of the time of arrival, counted as 0 where there is none.
    time: Real,
}

impl Arrival {
    fn never() -> Self {
        let (chance, time) = (0.into(), 0.into());
        Self { chance, time }
    }
}

impl SimpleWalk {
    pub(crate) fn within(&self, limit: u64) -> Totals<Real> {
        let mirrored = self.goal.map(|goal| Self {
            up: complement(&self.up),
            start: goal - self.start,
            goal: Some(goal),
        });
        let win = mirrored.map_or(Arrival::never(), |walk| walk.ruin_by(limit));
        let ruin = self.ruin_by(limit);
        let playing = complement(&win.chance) - &ruin.chance;
        Totals::flat(
            win.chance,
            ruin.chance,
            win.time + ruin.time + playing * limit,
        )
    }

    fn ruin_by(&self, limit: u64) -> Arrival {
        if limit < self.start || self.up == Real::from(1) {
            return Arrival::never();
        }
        if self.up.is_zero() {
            return Arrival {
                chance: 1.into(),
                time: self.start.into(),
            };
        }
        let length = |value: u64| (u64::BITS - value.leading_zeros()) as usize;
        let bits =
            72 + length(limit).max(length(self.goal.unwrap_or(0))) + self.drift().size_in_bits();
        let limit = limit.min(self.settled_by());
        match self.goal {
            Some(goal) if u128::from(limit) * CROSSOVER >= u128::from(goal).pow(2) => {
                self.ruin_by_eigenvalues(goal, limit, bits + CROSSOVER_BITS)
            }
            _ => self.ruin_by_images(limit, bits),
        }
    }

    /// The method of images. Paths that touch the goal first are mirrored in it and taken away; that
    /// takes too many, so they are mirrored again and put back. The terms fade like a bell curve.
    fn ruin_by_images(&self, limit: u64, bits: usize) -> Arrival {
        let mut sum = self.fall(self.start, limit, bits);
        let Some(goal) = self.goal else { return sum };
        for image in 1_u64.. {
            let is_taken_away = image % 2 == 1;
            let detour = image.div_ceil(2) * goal - if is_taken_away { self.start } else { 0 };
            let excess = 2.0 * detour as f64 * (detour + self.start) as f64 / (limit as f64 + 1.0);
            if excess > bits as f64 {
                break;
            }
            let Arrival { chance, time } = self.fall(self.start + 2 * detour, limit, bits);
            let weight = Real::from(1) / (complement(&self.up) / &self.up).power(detour, bits);
            let weight = if is_taken_away { -weight } else { weight };
            (sum.chance, sum.time) = (sum.chance + chance * &weight, sum.time + time * &weight);
        }
        sum
    }

    /// A time after which next to no more ruin happens. By Chernoff's bound, a fall of k that
    /// happens at all takes over t steps with a chance below (4pq)^(t/2) × max(p/q, q/p)^(k/2).
    fn settled_by(&self) -> u64 {
        let by_width = self.goal.map_or(f64::INFINITY, |goal| {
            SETTLED_SQUARES * goal as f64 * goal as f64
        });
        if self.drift().is_zero() {
            return by_width as u64;
        }
        let (down, bits) = (complement(&self.up), 64 + 2 * self.drift().size_in_bits());
        let fading = -(&self.up * &down * 4).ln(bits).to_f64();
        let tilt = (&self.up / &down).ln(bits).to_f64().abs();
        by_width.min((1.01 * self.start as f64 * tilt + 1000.0) / fading + 2.0) as u64
    }

    /// A fall with no barrier above. By reflection, the walk has touched −n if it ends at or below
    /// −n, or else is the mirror image of one that ends above +n, reweighted by (q/p)^n. The same
    /// two tails give the mean visits to −n, and by the hitting-time theorem n times that is `time`.
    fn fall(&self, distance: u64, limit: u64, bits: usize) -> Arrival {
        let Some(spare) = limit.checked_sub(distance) else {
            return Arrival::never();
        };
        let split = Split {
            successes: spare / 2 + distance,
            failures: spare / 2,
        };
        let (down, orders) = (complement(&self.up), split.orders(bits));
        let at = &orders * split.chance_of_one_order(&down, bits);
        let below = split.chance_of_more(&down, &at, bits);
        if self.drift().is_zero() {
            // The limit of the general case as the drift goes to 0.
            let visits = &at * (2 * split.failures + 1) - &below * distance * 2;
            return Arrival {
                chance: below * 2 + at,
                time: visits * distance,
            };
        }
        let at_mirror = orders * split.chance_of_one_order(&self.up, bits);
        let mirrored = split.chance_of_more(&self.up, &at_mirror, bits)
            * (down / &self.up).power(distance, bits);
        let visits = (&mirrored - &below) / self.drift() + &at;
        Arrival {
            chance: below + mirrored + at,
            time: visits * distance,
        }
    }

    /// Ruin comes at step t with chance (q/p)^(k/2) × √(4pq)/n × Σ λ^(t−1) sin(πj/n) sin(πjk/n),
    /// where λ = √(4pq) cos(πj/n). What comes after the limit is taken from the unlimited answer.
    fn ruin_by_eigenvalues(&self, goal: u64, limit: u64, bits: usize) -> Arrival {
        let down = complement(&self.up);
        let radius = (&self.up * &down * 4).sqrt(bits + 64);
        let scale = (down / &self.up).sqrt(bits + 64).power(self.start, bits) * &radius / goal;
        let half_turn = Real::pi(bits + 64);
        let angle = |multiple: u64| &half_turn * (multiple % (2 * goal)) / goal;
        let matters = |&mode: &u64| {
            let cosine = libm::cos(PI * mode as f64 / goal as f64).abs();
            // The cosine of a small angle rounds to 1, but is below exp(−angle²/2).
            let fading = (-libm::log(cosine)).max((PI * mode as f64 / goal as f64).powi(2) / 2.0);
            fading * limit as f64 <= bits as f64
        };
        let mut late = Arrival::never();
        for slow in (1..=goal / 2).take_while(matters) {
            let modes = [slow, goal - slow];
            for &mode in &modes[..if 2 * slow == goal { 1 } else { 2 }] {
                let eigenvalue = &radius * angle(mode).cos(bits + 64);
                let phase = u128::from(mode) * u128::from(self.start) % u128::from(2 * goal);
                let shape = angle(mode).sin(bits) * angle(phase as u64).sin(bits);
                let lifetime = Real::from(1) / complement(&eigenvalue);
                let chance = &scale * shape * eigenvalue.power(limit, bits) * &lifetime;
                late.time = late.time + &chance * (lifetime + limit);
                late.chance = late.chance + chance;
            }
        }
        let ending = self.ending_to(bits);
        let ruin = ending.ruin.rounded(bits);
        let time = ending
            .steps_given_ruin
            .map_or(0.into(), |steps| steps * &ruin);
        Arrival {
            chance: ruin - late.chance,
            time: time - late.time,
        }
    }
}
