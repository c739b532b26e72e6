//! Staking a fraction of the wealth, which is flat betting on the logarithm of the wealth.
//!
//! Let a win multiply the wealth by U and a loss by D. The steps are whole numbers +a and −b, where
//! a/b is a convergent of the continued fraction of ln U / −ln D. No ratio of smaller numbers lies
//! between the two. So while there are fewer than b wins, the position a × wins − b × losses tells
//! both counts, and puts the wealths in their true order. For U = 3/2 and D = 1/2, a/b may be 7/12:
//! five wins and three losses come to −1, just as (3/2)⁵/2³ is just short of 1.
//!
//! Other tables have their logarithms rounded, which is good enough to simulate.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use crate::Error;
use crate::number::{Real, Wide};

/// Enough to tell a ratio of logarithms that is a fraction from one that is not, and a wealth from
/// a barrier of 100 digits.
const BITS: usize = 512;
/// Counts are told apart in games of up to this many bets; no longer one can be solved.
const MAX_COUNTED_BETS: u64 = 1 << 24;
const MAX_STEP: i64 = 1 << 48;
/// Rounded logarithms count in these steps. A position this near a barrier is on it.
const ROUNDED_STEP: f64 = 1.0 / (1_u64 << 40) as f64;
const ROUNDED_TIE: f64 = 64.0;
/// A wealth of more bits than this, as a fraction, can equal no amount that a user gives.
const LONGEST_TIE_BITS: u64 = 1000;

pub(crate) struct Fraction {
    /// The step of each outcome.
    pub(crate) steps: Vec<i64>,
    /// The logarithm of the factor that a step of 1 stands for.
    pub(crate) ln_step: f64,
    counts: Option<Counts>,
}

struct Counts {
    /// U and D.
    factors: [BigRational; 2],
    rough_factors: [Wide; 2],
    /// a and b, and the inverse of a modulo b.
    rise: i128,
    fall: i128,
    inverse: i128,
}

impl Fraction {
    /// For the factor by which each outcome multiplies the wealth, in ascending order.
    pub(crate) fn new(factors: &[BigRational], within: Option<u64>) -> Result<Self, Error> {
        let one = BigRational::one();
        let ln = |factor: &BigRational| Real::from(factor).ln(BITS);
        let moves: Vec<_> = factors.iter().filter(|&factor| *factor != one).collect();
        let [up, down] = match moves[..] {
            [down, up] if *down < one && one < *up => [up.clone(), down.clone()],
            [only] => [
                only.recip().max(only.clone()),
                only.recip().min(only.clone()),
            ],
            _ => return Ok(Self::rounded(factors)),
        };
        let (ln_up, ln_down) = (ln(&up), -ln(&down));
        let least = within.unwrap_or(MAX_COUNTED_BETS).min(MAX_COUNTED_BETS) as i64 + 1;
        let (rise, fall) = convergent(ln_up / &ln_down, least).ok_or_else(|| {
            let message = "the stake is too small a share of the wealth to follow exactly; give \
                           a larger fraction, or a flat bet";
            Error::TooLarge(message.to_owned())
        })?;
        let step = |factor: &BigRational| [-fall, 0, rise][(factor.cmp(&one) as i8 + 1) as usize];
        Ok(Self {
            steps: factors.iter().map(step).collect(),
            ln_step: ln_down.to_f64() / fall as f64,
            counts: Some(Counts {
                rough_factors: [&up, &down].map(|factor| Wide::from(&Real::from(factor))),
                factors: [up, down],
                rise: rise.into(),
                fall: fall.into(),
                inverse: rise.extended_gcd(&fall).x.into(),
            }),
        })
    }

    /// With each logarithm rounded, for a game that is to be simulated.
    pub(crate) fn rounded(factors: &[BigRational]) -> Self {
        let ln = |factor: &BigRational| match Real::from(factor).to_f64() {
            small @ ..0.5 => libm::log(small),
            _ => libm::log1p((Real::from(factor) - 1).to_f64()),
        };
        let step = |factor| (ln(factor) / ROUNDED_STEP).round() as i64;
        Self {
            steps: factors.iter().map(step).collect(),
            ln_step: ROUNDED_STEP,
            counts: None,
        }
    }

    /// Whether each position stands for one wealth exactly.
    pub(crate) fn is_exact(&self) -> bool {
        self.counts.is_some()
    }

    /// The first position, going the way of the `sign`, whose wealth has come to this multiple of
    /// the start.
    pub(crate) fn reaching(&self, multiple: &BigRational, sign: i8) -> i128 {
        let (multiple, sign) = (Real::from(multiple), i128::from(sign));
        let place = multiple.ln(BITS).to_f64() / self.ln_step;
        let Some(counts) = &self.counts else {
            return (place - sign as f64 * ROUNDED_TIE) as i128;
        };
        // A position that play can reach is within a step of its logarithm.
        let has_come = |&position: &i128| {
            let wealth = counts.multiple(position);
            wealth == multiple || (wealth > multiple) == (sign > 0)
        };
        let near = |offset| place.round() as i128 + sign * offset;
        (-2..3).map(near).find(has_come).unwrap_or(near(3))
    }

    /// The wealth at a position, over the start.
    pub(crate) fn multiple(&self, position: i128) -> Real {
        let Some(counts) = &self.counts else {
            return Real::from_float(position as f64 * self.ln_step, 0).exp(BITS);
        };
        let [wins, losses] = counts.at(position);
        let length = |factor: &BigRational| factor.numer().bits().max(factor.denom().bits());
        let [up, down] = counts.factors.each_ref().map(length);
        if (wins.saturating_mul(up)).saturating_add(losses.saturating_mul(down)) <= LONGEST_TIE_BITS
        {
            return counts.multiple(position);
        }
        let [up, down] = counts.rough_factors;
        (up.power(wins.into()) * down.power(losses.into())).into()
    }
}

impl Counts {
    /// The fewest wins and losses that lead to a position.
    fn at(&self, position: i128) -> [u64; 2] {
        let wins = (position % self.fall * self.inverse).rem_euclid(self.fall);
        let losses = (wins * self.rise - position) / self.fall;
        let rounds = -losses.min(0).div_euclid(self.rise);
        [wins + rounds * self.fall, losses + rounds * self.rise].map(|count| count as u64)
    }

    fn multiple(&self, position: i128) -> Real {
        let ([wins, losses], [up, down]) = (self.at(position), &self.factors);
        Real::from(up).power(wins, BITS) * Real::from(down).power(losses, BITS)
    }
}

/// The first convergent of a positive number that is exact, or has both parts above `least`.
fn convergent(mut rest: Real, least: i64) -> Option<(i64, i64)> {
    let (mut earlier, mut latest) = ((0, 1), (1_i64, 0_i64));
    loop {
        let nearest = rest.to_f64().round() as u64;
        let is_exact = (&rest - nearest).binary_exponent() < -(BITS as i64) * 3 / 4;
        let whole = nearest - u64::from(!is_exact && rest < Real::from(nearest));
        let next = |latest: i64, earlier: i64| {
            let part = i128::from(whole) * i128::from(latest) + i128::from(earlier);
            i64::try_from(part).ok().filter(|&part| part <= MAX_STEP)
        };
        (earlier, latest) = (
            latest,
            (next(latest.0, earlier.0)?, next(latest.1, earlier.1)?),
        );
        if is_exact || latest.0.min(latest.1) > least {
            return Some(latest);
        }
        rest = Real::from(1) / (rest - whole);
    }
}
