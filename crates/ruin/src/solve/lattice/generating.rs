//! Ruin within n bets, with no goal, by inverting the generating function of the time of ruin.
//!
//! Let m be the largest loss and φ(x) = Σ chance × x^step. Count the wealth so that ruin is a
//! wealth below m. For |z| < 1, z φ(x) = 1 has m roots xⱼ inside the unit circle. Each makes
//! z^bets × xⱼ^wealth a martingale, and the mix of them that is 1 at every ruinous wealth gives, from
//! a wealth u,
//!
//! F(z) = E[z^τ] = Σ xⱼ^u × Π over i ≠ j of (1 − xᵢ)/(xⱼ − xᵢ).
//!
//! For a fair coin m is 1, and F(z) = ((1 − √(1 − z²))/z)^u. The chance of ruin by bet n is the
//! coefficient of zⁿ in F(z)/(1 − z), which the trapezoid rule finds on the circle
//! z = exp(−(γ + iω)/n). That chance is smooth in n, so only small frequencies ω matter, and the
//! rest are faded out. Some 400 points are enough however large n is, and they serve every start.

use std::collections::btree_map::{BTreeMap, Entry};
use std::f64::consts::{PI, TAU};

use heptad_common::budget::{Budget, Halt};
use num_complex::Complex64 as Complex;

use crate::model::Walk;
use crate::number::Real;
use crate::solve::limits::OUT_OF_REACH;
use crate::solve::solution::{NEGLIGIBLE, Precision, Totals};

/// Fading the frequencies out as erfc(ω/this) blurs time so little that the start of play, where
/// nothing is smooth, has a weight of e^(−this²/4).
const FADE_WIDTH: f64 = 13.0;
/// erfc(6.2) is 10⁻¹⁸, so the fade is 1 or 0, to that accuracy, this far on either side of its
/// middle.
const FADE_REACH: f64 = 6.2 * FADE_WIDTH;
/// An answer that may be out by more than this share is left to other methods.
const MAX_ERROR: f64 = 1e-12;
/// The most roots over all points of a circle. At two complex numbers each, they take 32 MB.
const MAX_ROOTS: f64 = 1e6;
const MAX_ITERATIONS: usize = 200;

/// The circles that have been worked out for one bet and one limit, by √γ.
#[derive(Default)]
pub(crate) struct Circles(BTreeMap<u32, Circle>);

struct Circle {
    /// γ.
    damping: f64,
    /// The full circle has `periods` × n points. The trapezoid rule then aliases: it adds the
    /// coefficient `periods` × n bets later, times e^(−γ × periods).
    periods: u32,
    points: Vec<Point>,
}

struct Point {
    /// 1/z − 1.
    rise: Complex,
    /// The weight of this point in the sum, apart from e^γ.
    weight: Complex,
    /// ln xⱼ, and the factor of xⱼ^u in F.
    roots: Vec<(Complex, Complex)>,
}

impl Circles {
    /// For a walk that can fall, and has no goal.
    pub(crate) fn solve(
        &mut self,
        walk: &Walk,
        limit: u64,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Totals<Real>, Halt> {
        let (bets, wealth) = (limit as f64, (walk.below + walk.longest_fall()) as f64);
        // On the circle through the saddle point, the terms are no larger than their sum.
        let saddle = walk.tilt_where(|step| step.mean >= -wealth / bets);
        let level = (saddle.growth * bets).max(4.0).sqrt().round() as u32;
        let circle = match self.0.entry(level) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Circle::new(
                walk,
                bets,
                f64::from(level).powi(2),
                precision,
                budget,
            )?),
        };
        let roots = circle.points[0].roots.iter();
        let ln_scale = wealth * roots.fold(f64::MIN, |most, (root, _)| most.max(root.re));
        let (ruin, error) = circle.coefficient(wealth, &|power| exp(power - ln_scale), 1);
        // Ruin at any time is no likelier than Lundberg's bound.
        let ln_ever = -walk.rough_lundberg_exponent() * walk.below as f64;
        let aliased =
            libm::exp(ln_ever - ln_scale - circle.damping * f64::from(circle.periods + 1));
        let scale = Real::from_float(ln_scale + circle.damping, 0).exp(64);
        // The mean number of bets is Σ P(τ > t) over t < n, or n − Σ P(τ ≤ t). The first can keep
        // more digits only on the smallest circle, where ruin is likely.
        let (sum, sum_error) = circle.coefficient(wealth, &|power| exp(power - ln_scale), 2);
        let by_ruin = (bets - sum * scale.to_f64(), sum_error * scale.to_f64());
        let by_survival = (level == 2).then(|| {
            let (sum, error) = circle.coefficient(wealth, &|power| -exp_m1(power), 2);
            let factor = libm::exp(circle.damping);
            (sum * factor, error * factor)
        });
        let (length, length_error) =
            (by_survival.filter(|direct| direct.1 < by_ruin.1)).unwrap_or(by_ruin);
        let allowed = MAX_ERROR.max(precision.tolerance());
        if !(error + aliased < allowed * ruin && length_error < allowed * length) {
            return Err(OUT_OF_REACH);
        }
        let ruin = Real::from_float(ruin, 0) * scale;
        let ruin = if ruin < Real::from(1) {
            ruin
        } else {
            Real::from_float(1.0, 0)
        };
        Ok(Totals::flat(0.into(), ruin, Real::from_float(length, 0)))
    }
}

impl Circle {
    fn new(
        walk: &Walk,
        bets: f64,
        damping: f64,
        precision: Precision,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let equation = Equation::of(walk, precision);
        let periods = (NEGLIGIBLE / damping) as u32 + 3;
        let real = walk.tilt_where(|step| step.mean >= 0.0 || step.growth <= damping / bets);
        let middle = equation.bandwidth(real.tilt, bets, budget)? + FADE_REACH;
        let count = (middle + FADE_REACH) * f64::from(periods) / TAU;
        let size = walk.longest_fall() as f64;
        if middle + FADE_REACH + damping > bets || count * size > MAX_ROOTS {
            return Err(OUT_OF_REACH);
        }
        budget.spend(count * size * (equation.cost() + 25.0 * size))?;

        // The roots start far from the unit circle, where they are easy to tell apart, and are
        // followed off the real axis, on which they could meet.
        let spread = |index| Complex::new(-0.5, TAU * (index as f64 + 0.3) / size - PI);
        let mut roots: Vec<Complex> = (0..walk.longest_fall()).map(spread).collect();
        let mut distance = 1.0;
        while distance > damping / bets {
            equation.refine(&mut roots, exp_m1(Complex::new(distance, distance / 2.0)))?;
            distance /= 2.0;
        }
        let points = (0..count as u32).map(|index| {
            let frequency = TAU * f64::from(index) / f64::from(periods);
            let rise = exp_m1(Complex::new(damping / bets, frequency / bets));
            equation.refine(&mut roots, rise)?;
            // The lower half of the circle mirrors the upper.
            let share =
                libm::erfc((frequency - middle) / FADE_WIDTH) / if index == 0 { 2.0 } else { 1.0 };
            let turn = Complex::new(0.0, TAU * f64::from(index % periods) / f64::from(periods));
            Ok(Point {
                rise,
                weight: exp(turn) * (share / (f64::from(periods) * bets)),
                roots: roots.iter().copied().zip(factors(&roots)).collect(),
            })
        });
        Ok(Self {
            damping,
            periods,
            points: points.collect::<Result<_, Halt>>()?,
        })
    }

    /// The coefficient of zⁿ over e^γ, and an estimate of its rounding error: in F/(1 − z) if
    /// `sums` is 1, and in zF/(1 − z)² if it is 2. Each xⱼ^u in F is computed as `power`(u ln xⱼ),
    /// so that the caller can scale it.
    fn coefficient(&self, wealth: f64, power: &dyn Fn(Complex) -> Complex, sums: u8) -> (f64, f64) {
        let (mut sum, mut squared_error) = (0.0, 0.0);
        for Point {
            rise,
            weight,
            roots,
        } in &self.points
        {
            let once = *weight * (*rise + 1.0) / *rise;
            let weight = if sums == 1 { once } else { once / *rise };
            for &(root, factor) in roots {
                let term = power(root * wealth) * factor * weight;
                sum += term.re;
                // A relative error ε in ln xⱼ becomes ε × |u ln xⱼ| in xⱼ^u. That does not matter
                // where xⱼ^u is negligible beside the 1 that it is taken from.
                let exponent = abs(root * wealth);
                let is_lost = sums == 2 && root.re * wealth < -NEGLIGIBLE;
                let slips = 4.0 + roots.len() as f64 + if is_lost { 0.0 } else { exponent };
                squared_error += (abs(term) * slips).powi(2);
            }
        }
        (sum, 4.0 * f64::EPSILON * f64::sqrt(squared_error))
    }
}

/// Π over i ≠ j of (1 − xᵢ)/(xⱼ − xᵢ), for each j.
fn factors(roots: &[Complex]) -> Vec<Complex> {
    let less_one: Vec<Complex> = roots.iter().copied().map(exp_m1).collect();
    let factor = |(j, &own): (usize, &Complex)| {
        let others = less_one.iter().enumerate().filter(|&(i, _)| i != j);
        others.fold(Complex::from(1.0), |product, (_, &other)| {
            product * other / (other - own)
        })
    };
    less_one.iter().enumerate().map(factor).collect()
}

/// φ(x) − 1 = rise, to be solved for ln x.
struct Equation {
    outcomes: Vec<(f64, f64)>,
    /// The mean step, from exact fractions. Near x = 1 the equation's linear terms cancel down to
    /// it, so a sum of floats would lose its digits.
    drift: f64,
    /// Whether powers of x may be found one from the next. That is ten times as quick for a full
    /// table, but loses two or three digits.
    multiplies: bool,
}

impl Equation {
    fn of(walk: &Walk, precision: Precision) -> Self {
        let span = walk.longest_fall() + walk.longest_rise();
        let outcome = |(step, chance)| (step as f64, Real::from(chance).to_f64());
        Self {
            outcomes: walk.outcomes().map(outcome).collect(),
            drift: Real::from(&walk.drift()).to_f64(),
            multiplies: precision == Precision::Rough && span <= 8 * walk.steps.len() as u64,
        }
    }

    fn span(&self) -> f64 {
        self.outcomes[self.outcomes.len() - 1].0 - self.outcomes[0].0
    }

    /// The cost of [`at`](Self::at) for the few iterations that one root needs.
    fn cost(&self) -> f64 {
        if self.multiplies {
            10.0 * self.span()
        } else {
            150.0 * self.outcomes.len() as f64
        }
    }

    /// φ(x) − 1 and its derivative, both in terms of ln x.
    fn at(&self, ln: Complex) -> (Complex, Complex) {
        if self.multiplies && abs(ln) * self.span() > 2.0 {
            let (mut value, mut slope) = (Complex::from(-1.0), Complex::from(0.0));
            let (x, mut exponent) = (exp(ln), self.outcomes[0].0);
            let mut power = exp(ln * exponent);
            for &(step, chance) in &self.outcomes {
                while exponent < step {
                    (power, exponent) = (power * x, exponent + 1.0);
                }
                value += power * chance;
                slope += power * (chance * step);
            }
            return (value, slope);
        }
        let (mut value, mut slope) = (ln * self.drift, Complex::from(self.drift));
        for &(step, chance) in &self.outcomes {
            let rest = exp_rest(ln * step);
            value += rest * chance;
            slope += (rest + ln * step) * (chance * step);
        }
        (value, slope)
    }

    /// The highest frequency ω in the chance of ruin as a function of time. Each x on the circle
    /// |x| = e^`tilt` gives a mode φ(x)^bets with frequency bets × arg φ(x). Only modes that keep
    /// at least e^−45 of their size count.
    fn bandwidth(&self, tilt: f64, bets: f64, budget: &mut Budget) -> Result<f64, Halt> {
        let weighted = |&(step, chance): &(f64, f64)| (step, chance * libm::exp(tilt * step));
        let tilted: Vec<_> = self.outcomes.iter().map(weighted).collect();
        let total: f64 = tilted.iter().map(|(_, weight)| weight).sum();
        let squares: f64 = tilted
            .iter()
            .map(|(step, weight)| step * step * weight)
            .sum();
        let (steepest, faded) = ((squares / total).sqrt(), (2.0 * NEGLIGIBLE / bets).sqrt());
        let (mut angle, mut highest) = (0.0, 0.0_f64);
        while angle <= PI {
            budget.spend(50.0 * tilted.len() as f64)?;
            let change = tilted
                .iter()
                .fold(Complex::from(0.0), |sum, &(step, weight)| {
                    sum + exp_m1(Complex::new(0.0, angle * step)) * (weight / total)
                });
            // √(1 − |φ|²) changes no faster than `steepest`, so no mode is stepped over.
            let loss = (-2.0 * change.re - change.norm_sqr()).max(0.0).sqrt();
            if loss < 1.1 * faded {
                highest = highest.max(bets * libm::atan2(change.im, 1.0 + change.re).abs());
            }
            angle += (loss - faded).max(0.1 * faded) / steepest;
        }
        Ok(highest)
    }

    /// Moves guesses onto the m roots inside the circle, by Aberth's method: Newton's, with each
    /// root divided out for the others so that no two meet.
    fn refine(&self, roots: &mut [Complex], rise: Complex) -> Result<(), Halt> {
        let mut places: Vec<Complex> = roots.iter().copied().map(exp).collect();
        let mut unsettled: Vec<usize> = (0..roots.len()).collect();
        for _ in 0..MAX_ITERATIONS {
            unsettled.retain(|&j| {
                let (value, slope) = self.at(roots[j]);
                let value = value - rise;
                let others = places.iter().enumerate().filter(|&(i, _)| i != j);
                let pull = others.fold(Complex::from(places.len() as f64), |pull, (_, &other)| {
                    pull - places[j] / (places[j] - other)
                });
                let change = value / (slope + pull * value);
                let Complex { re, im } = roots[j] - change * abs(change).max(1.0).recip();
                roots[j] = Complex::new(-re.abs(), im - TAU * (im / TAU).round());
                places[j] = exp(roots[j]);
                // Convergence is quadratic, so the step after this one would be lost in rounding.
                !(abs(change) < 1e-10 * abs(roots[j]) && re < 0.0)
            });
            if unsettled.is_empty() {
                return Ok(());
            }
        }
        Err(OUT_OF_REACH)
    }
}

fn abs(z: Complex) -> f64 {
    z.norm_sqr().sqrt()
}

/// By `libm`, which gives the same bits on every system.
fn exp(z: Complex) -> Complex {
    let (sin, cos) = libm::sincos(z.im);
    Complex::new(cos, sin) * libm::exp(z.re)
}

/// e^z − 1, which keeps its digits near 0.
fn exp_m1(z: Complex) -> Complex {
    if abs(z) < 0.5 {
        exp_rest(z) + z
    } else {
        exp(z) - 1.0
    }
}

/// e^z − 1 − z, which does too.
fn exp_rest(z: Complex) -> Complex {
    if abs(z) >= 0.5 {
        return exp(z) - 1.0 - z;
    }
    let orders = (3..=16).rev().map(f64::from);
    let series = orders.fold(Complex::from(1.0), |sum, order| {
        sum * z * order.recip() + 1.0
    });
    series * z * z * 0.5
}
