//! Transient analysis: any process with a limit on bets, by carrying its distribution forward.
//!
//! The cost is the bets times the moves of the states that have mass.

use heptad_common::budget::{Budget, Halt};
use heptad_common::exact::LONGEST_SHOWN_BITS;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use super::distribution::Distribution;
use super::forecast::{NEGLIGIBLE, Progress};
use super::mass::Mass;
use crate::model::{Process, State, Turn};
use crate::number::{Real, Scalar, Wide};
use crate::solve::law::Positions;
use crate::solve::limits::{OUT_OF_REACH, Pace, SECOND};
use crate::solve::solution::{Precision, Totals};

/// What the search for fractions may cost.
const FRACTIONS_COST: f64 = SECOND / 2.0;
/// Longer fractions are not worth finding for every point of a law.
const LONGEST_LAW_BITS: u64 = 1200;
/// Fractions for a later limit are short only if every game is over by this bet. That holds for
/// bold play, where each bet doubles the wealth or the distance to the goal, both below 2⁶⁴.
const LONGEST_FINITE_GAME: u64 = 64;
/// Masses below the first are dropped. If the total dropped could change a result's digits, the
/// pass is repeated with the second, and then with no threshold.
const THRESHOLDS: [f64; 2] = [1e-40, 1e-280];
/// A rough answer tries this one first.
const ROUGH_THRESHOLD: f64 = 1e-15;

/// The answer in fractions, if they are short and cheap. Its `bets` repeats the mean stakes, and is
/// not reported under a limit.
pub(crate) fn exactly(
    process: &Process,
    limit: u64,
    budget: &mut Budget,
) -> Result<Totals<Real>, Halt> {
    let masses = count_paths(process, limit, LONGEST_SHOWN_BITS + 128, budget)?;
    let share = |total| fraction(total, &masses.paths);
    let [win, ruin] = masses.ended.clone().map(share);
    Ok(Totals::flat(win, ruin, share(masses.staked.clone())))
}

/// Where play stops, in fractions if they are short and cheap.
pub(crate) fn exact_law(
    process: &Process,
    limit: u64,
    budget: &mut Budget,
) -> Result<Positions, Halt> {
    let process = process.keeping_gains();
    let masses = count_paths(&process, limit, LONGEST_LAW_BITS, budget)?;
    let point = |(gain, total)| (gain, fraction(total, &masses.paths));
    Ok(masses.by_gain().map(point).collect())
}

fn fraction(paths: BigUint, all: &BigUint) -> Real {
    Real::Fraction(BigRational::new(paths.into(), all.clone().into()))
}

fn count_paths<'a>(
    process: &'a Process,
    limit: u64,
    longest_bits: u64,
    budget: &mut Budget,
) -> Result<Distribution<'a, BigUint>, Halt> {
    let base = process
        .walk
        .chances
        .iter()
        .fold(BigInt::one(), |base, chance| base.lcm(chance.denom()));
    let bits = Real::from(&BigRational::from(base.clone())).rough_ln() / std::f64::consts::LN_2;
    let is_short = bits * limit as f64 <= longest_bits as f64;
    let bets = if is_short {
        limit
    } else {
        limit.min(LONGEST_FINITE_GAME)
    };
    if bets < limit && can_last(process, bets) {
        return Err(OUT_OF_REACH);
    }
    let weight = |chance: &BigRational| (chance * &base).to_integer().magnitude().clone();
    let weights: Vec<BigUint> = process.walk.chances.iter().map(weight).collect();
    // The budget prices a move as a sum. Unless every weight is 1 it is a product, which takes
    // three times as long.
    let allowed = FRACTIONS_COST
        / if weights.iter().all(One::is_one) {
            1.0
        } else {
            3.0
        };
    let mut masses = Distribution::new(
        process,
        BigUint::one(),
        weights,
        base.magnitude().clone(),
        0.0,
    );
    budget.capped(allowed, |budget| {
        for made in 1..=bets {
            let cost = masses.bet(budget)?.cost;
            if masses.is_over() {
                return Ok(());
            }
            // The cost of a bet seldom shrinks, so a hopeless attempt shows early.
            if !budget.can_afford(cost * (bets - made) as f64) {
                return Err(OUT_OF_REACH);
            }
        }
        if bets == limit {
            Ok(())
        } else {
            Err(OUT_OF_REACH)
        }
    })?;
    Ok(masses)
}

/// Whether the game lasts this long for a player who always has the best outcome that does not end it.
fn can_last(process: &Process, bets: u64) -> bool {
    let after = |state, outcome| match process.after(state, outcome) {
        Turn::Bet(next) if !next.is_over => Some(next),
        _ => None,
    };
    let onward = |state, _| {
        (0..process.walk.steps.len())
            .rev()
            .find_map(|outcome| after(state, outcome))
    };
    (0..bets).try_fold(State::default(), onward).is_some()
}

/// The answer in floats, of the quickest kind that keeps its digits.
pub(crate) fn roughly(
    process: &Process,
    limit: u64,
    precision: Precision,
    budget: &mut Budget,
) -> Result<Totals<Real>, Halt> {
    let wanted = [process.can_win && precision != Precision::Ruin, true];
    let rough = (precision == Precision::Rough).then_some(ROUGH_THRESHOLD);
    for threshold in rough.into_iter().chain(THRESHOLDS) {
        let (totals, dropped) = totals(in_floats(process, threshold), limit, wanted, budget)?;
        // A product of a mass near the lower threshold and a chance may underflow unseen.
        let unseen = Real::from_float(
            if threshold >= THRESHOLDS[0] {
                0.0
            } else {
                threshold
            },
            0,
        );
        let least = (dropped + unseen) / Real::from_float(precision.tolerance(), 0);
        if (!wanted[0] || totals.win >= least) && (!wanted[1] || totals.ruin >= least) {
            return Ok(totals);
        }
    }
    let masses = Distribution::new(
        process,
        Wide::ONE,
        (process
            .walk
            .chances
            .iter()
            .map(|chance| Wide::from(&Real::from(chance))))
        .collect(),
        Wide::ONE,
        0.0,
    );
    Ok(totals(masses, limit, wanted, budget)?.0)
}

/// Where play stops. The chances on both sides of each mark keep their digits, down to 10⁻²⁶⁰.
pub(crate) fn law(
    process: &Process,
    limit: u64,
    marks: &[f64],
    precision: Precision,
    budget: &mut Budget,
) -> Result<Positions, Halt> {
    let process = process.keeping_gains();
    let mut pass = |threshold| {
        let mut masses = in_floats(&process, threshold);
        follow(&mut masses, limit, |_, _| false, budget)?;
        let share = |total: Wide| Real::from(total * masses.paths.reciprocal());
        let points = masses.by_gain().map(|(gain, total)| (gain, share(total)));
        Ok((Positions::from_iter(points), share(masses.dropped).to_f64()))
    };
    // A fraction's mean and variance come from its rarest gains, so it drops as little as it can.
    if process.walk.scale.ln_step().is_none() {
        let (points, dropped) = pass(THRESHOLDS[0])?;
        let is_accurate = |mark: f64, side: f64| {
            let tail = (points.iter()).filter(|(gain, _)| (*gain as f64 - mark) * side > 0.0);
            dropped <= precision.tolerance() * tail.map(|(_, chance)| chance.to_f64()).sum::<f64>()
        };
        if (marks.iter()).all(|&mark| is_accurate(mark, -1.0) && is_accurate(mark, 1.0)) {
            return Ok(points);
        }
    }
    Ok(pass(THRESHOLDS[1])?.0)
}

/// The mean gain, in steps, of the games that end in ruin, to a few digits. It is NaN if none does.
pub(crate) fn gain_at_ruin(
    process: &Process,
    limit: u64,
    budget: &mut Budget,
) -> Result<f64, Halt> {
    let process = process.keeping_gains();
    let mut masses = in_floats(&process, THRESHOLDS[0]);
    let is_final = |masses: &Distribution<f64>, playing: Wide| {
        playing.ln() - masses.paths.ln() < libm::log(NEGLIGIBLE)
    };
    follow(&mut masses, limit, is_final, budget)?;
    let highest = process.walk.above.map_or(i64::MAX, |above| above as i64);
    let ruined = (masses.held()).filter(|(state, _)| state.is_over && state.gain <= highest);
    let (total, chance) = ruined.fold((0.0, 0.0), |(total, chance), (state, mass)| {
        (total + state.gain as f64 * mass, chance + mass)
    });
    Ok(total / chance)
}

fn in_floats(process: &Process, threshold: f64) -> Distribution<'_, f64> {
    let chances = process.walk.chances.iter();
    let floats: Vec<f64> = chances.map(|chance| Real::from(chance).to_f64()).collect();
    // Rounded chances do not quite sum to 1, and the excess would compound.
    let base = (floats.iter()).fold(Wide::ZERO, |sum, &chance| sum + chance.into());
    Distribution::new(process, 1.0, floats, base, threshold)
}

/// The totals, and the chance that was dropped.
fn totals<M: Mass<Total = Wide>>(
    mut masses: Distribution<M>,
    limit: u64,
    wanted: [bool; 2],
    budget: &mut Budget,
) -> Result<(Totals<Real>, Real), Halt>
where
    Wide: From<M>,
{
    let is_final = |masses: &Distribution<M>, playing: Wide| {
        let totals = masses.ended.into_iter().zip(wanted);
        (totals.chain([(masses.staked, true)]))
            .all(|(total, is_wanted)| !is_wanted || (total + playing).is_within(NEGLIGIBLE, total))
    };
    follow(&mut masses, limit, is_final, budget)?;
    let share = |total: Wide| Real::from(total * masses.paths.reciprocal());
    let [win, ruin] = masses.ended.map(share);
    let totals = Totals {
        win,
        ruin,
        bets: share(masses.bets),
        staked: share(masses.staked),
    };
    Ok((totals, share(masses.dropped)))
}

/// Plays until the limit, or until the result `is_final` given a bound on the mass still playing.
fn follow<M: Mass<Total = Wide>>(
    masses: &mut Distribution<M>,
    limit: u64,
    is_final: impl Fn(&Distribution<M>, Wide) -> bool,
    budget: &mut Budget,
) -> Result<(), Halt>
where
    Wide: From<M>,
{
    let pace = Pace::new(budget);
    // The progress at the last two powers of two.
    let mut marks = [Progress::default(); 2];
    for made in 1..=limit {
        let bet = masses.bet(budget)?;
        if bet.staked.is_zero() || is_final(masses, bet.staked) {
            break;
        }
        let now = || Progress {
            made: made as f64,
            ln_playing: bet.playing.ln() - masses.paths.ln(),
            cost: bet.cost,
            turnover: masses.turnover(),
        };
        if made.is_power_of_two() {
            marks = [marks[1], now()];
        }
        // Give up before memory runs out: once a fifth of the room for states is taken, and the
        // forecast is over 1.5 times the room.
        let fullness = masses.fullness();
        if masses.can_spread() && fullness > 0.2 && fullness * now().spread(marks[0], limit) > 1.5 {
            return Err(OUT_OF_REACH);
        }
        pace.check(budget, || {
            now().cost_to_come(marks[0], limit, masses.can_spread())
        })?;
    }
    Ok(())
}
