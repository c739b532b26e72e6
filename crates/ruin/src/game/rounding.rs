//! Putting a finely divided table on a coarse lattice, where it is quick to solve.
//!
//! A gain between two multiples of the step is shared between them so as to keep its mean: with a
//! step of 10, a gain of 23 becomes 20 with chance 0.7 and 30 with chance 0.3. Only the gains move.
//! The lines of ruin come from the true table, and each share remembers whether it was a loss.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

use super::{Accuracy, Game, Sizing, check, whole};
use crate::Error;

/// A table with more gains than this, or with more steps from the worst to the best, is finely
/// divided unless its gains are whole. Blackjack has 19 gains over 32 half bets.
const FEW_GAINS: usize = 32;
const FEW_STEPS: u64 = 1000;
/// This share of the largest gains is left out of a table's spread, so that no jackpot sets the step.
const OUTLIERS: f64 = 0.01;

/// One thing that a stake of 1 can bring.
#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    pub(crate) gain: BigRational,
    pub(crate) chance: BigRational,
    /// Whether the true gain is a loss, a push or a win, whatever it was rounded to.
    pub(crate) sign: Ordering,
}

/// A game's table on the multiples of a step.
pub(crate) struct Rounding {
    /// In money, at the base stake.
    pub(crate) step: BigRational,
    /// In ascending order. A gain comes twice only if it has two signs that the game tells apart.
    pub(crate) outcomes: Vec<Outcome>,
    /// False if every gain was a multiple already.
    pub(crate) has_moved: bool,
}

/// The chance of each multiple of the step, for the gains of one sign or of all.
type Masses = BTreeMap<BigInt, BigRational>;

impl Rounding {
    /// Sharing a gain adds up to `step`²/4 to the variance. With `keeps_variance`, that is taken
    /// out again as far as the table allows.
    pub(crate) fn new(game: &Game, step: &BigRational, keeps_variance: bool) -> Self {
        let unit = step / game.base_bet();
        let counts_losses = game.streak.is_some() || matches!(game.sizing, Sizing::Ladder(_));
        let (mut classes, mut excess) = (BTreeMap::<Ordering, Masses>::new(), 0.0);
        let mut has_moved = false;
        for (gain, chance) in game.wager.outcomes() {
            let sign = gain.cmp(&BigRational::zero());
            let class = if counts_losses { sign } else { Ordering::Equal };
            let masses = classes.entry(class).or_default();
            let place = gain / &unit;
            let below = place.floor().to_integer();
            let part = place - &below;
            let upper = &chance * &part;
            if !part.is_zero() {
                has_moved = true;
                excess += float(&upper) * (1.0 - float(&part));
                *masses.entry(&below + 1).or_default() += &upper;
            }
            *masses.entry(below).or_default() += chance - upper;
        }
        if keeps_variance {
            narrow(&mut classes, excess);
        }
        let mut outcomes = Vec::new();
        for (sign, masses) in classes {
            outcomes.extend(masses.into_iter().map(|(multiple, chance)| Outcome {
                gain: &unit * multiple,
                chance,
                sign,
            }));
        }
        outcomes.sort_by(|first, second| first.gain.cmp(&second.gain));
        Self {
            step: step.clone(),
            outcomes,
            has_moved,
        }
    }
}

/// Lowers the variance by `excess` squared steps and keeps the mean. Moving a mass m from each of
/// k − 1 and k + 1 onto k lowers it by 2m. Each k takes one share of the smaller of its neighbours.
fn narrow(classes: &mut BTreeMap<Ordering, Masses>, excess: f64) {
    /// Each mass gives to two neighbours, so it keeps at least a tenth.
    const MAX_SHARE: f64 = 0.45;
    const SHARE_DENOMINATOR: u64 = 1 << 30;
    let room = |masses: &Masses| -> Vec<(BigInt, BigRational)> {
        let between = |(left, mass): (&BigInt, &BigRational)| {
            Some((left + 1, mass.min(masses.get(&(left + 2))?).clone()))
        };
        masses.iter().filter_map(between).collect()
    };
    let rooms: Vec<_> = classes.values().map(room).collect();
    let total: f64 = rooms.iter().flatten().map(|(_, mass)| float(mass)).sum();
    let share = (excess / (2.0 * total)).min(MAX_SHARE) * SHARE_DENOMINATOR as f64;
    let share = whole(share as u64) / whole(SHARE_DENOMINATOR);
    for (masses, room) in classes.values_mut().zip(rooms) {
        for (middle, mass) in room {
            let moved = mass * &share;
            *masses.entry(&middle - 1).or_default() -= &moved;
            *masses.entry(&middle + 1).or_default() -= &moved;
            *masses.entry(middle).or_default() += &moved + &moved;
        }
        masses.retain(|_, mass| !mass.is_zero());
    }
}

fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(0.0)
}

/// The ordinary gains of one base stake, in floats: all but the largest [`OUTLIERS`].
pub(crate) struct Bulk {
    /// Each gain and its chance. The chances sum to 1.
    outcomes: Vec<(f64, f64)>,
    /// The root of the mean square gain.
    pub(crate) spread: f64,
    /// The largest amount of which every gain of the whole table is a multiple.
    pub(crate) unit: BigRational,
}

impl Bulk {
    /// `None` unless the game has a table that can be rounded.
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let (payouts, bet) = (game.table_to_round()?, game.base_bet());
        let moves = || payouts.outcomes().filter(|(gain, _)| !gain.is_zero());
        let mut outcomes: Vec<_> = (payouts.outcomes())
            .map(|(gain, chance)| (float(gain) * float(&bet), float(chance)))
            .collect();
        outcomes.sort_by(|first, second| first.0.abs().total_cmp(&second.0.abs()));
        let mut spare = OUTLIERS * moves().map(|(_, chance)| float(chance)).sum::<f64>();
        while let Some((_, chance)) = outcomes.pop_if(|(_, chance)| *chance <= spare) {
            spare -= chance;
        }
        let total: f64 = outcomes.iter().map(|(_, chance)| chance).sum();
        outcomes.iter_mut().for_each(|(_, chance)| *chance /= total);
        let squares = outcomes.iter().map(|(gain, chance)| gain * gain * chance);
        Some(Self {
            spread: squares.sum::<f64>().sqrt(),
            unit: payouts.unit() * bet,
            outcomes,
        })
    }

    /// The steps worth rounding to, the coarsest first: …, 50, 20, 10, 5, … from the spread down to
    /// the table's own unit.
    pub(crate) fn steps(&self) -> impl Iterator<Item = BigRational> {
        let highest = libm::log10(self.spread).clamp(-300.0, 300.0).floor() as i32;
        let decade = |power: i32| [5, 2, 1].map(|lead| Pow::pow(whole(10), power) * whole(lead));
        ((i32::MIN..=highest).rev().flat_map(decade))
            .take_while(|step| *step > self.unit)
            .filter(|step| float(step) <= self.spread)
    }

    /// The size, in steps and at least 1, of the lumps in the law of the wealth that rounding would
    /// smooth away over so many bets.
    ///
    /// Trades that all end near a stop of −103 or a target of +206 keep the wealth near multiples
    /// of 103, so the chance of ruin is a staircase with treads of 103. Lumps with a period of 2π/ω
    /// have the strength |φ(ω)|^bets, where φ is the characteristic function of a gain. Rounding
    /// adds noise with a variance of up to step²/4 a bet, which fades them.
    pub(crate) fn grain(&self, step: &BigRational, bets: f64) -> f64 {
        let step = float(step);
        let (mut frequency, mut grain) = (1.0 / self.spread, 1.0_f64);
        // Lumps stronger than e^−8 need √(1 − |φ|²) below this.
        let near = (16.0 / bets).sqrt().min(1.0);
        while frequency * step < TAU {
            let (mut real, mut imaginary) = (0.0, 0.0);
            for &(gain, chance) in &self.outcomes {
                let (sin, cos) = libm::sincos(gain * frequency);
                (real, imaginary) = (real + chance * cos, imaginary + chance * sin);
            }
            let square = (real * real + imaginary * imaginary).min(1.0);
            let faded = -libm::expm1(-bets * (frequency * step).powi(2) / 8.0);
            grain = grain.max(libm::pow(square, bets / 2.0) * faded * TAU / (frequency * step));
            // That root changes no faster than the spread, so this stride passes no peak.
            frequency += ((1.0 - square).sqrt() - near).max(near / 8.0) / self.spread;
        }
        grain
    }
}

impl Game {
    /// The game with the gains of one base stake on multiples of `step`. A gain between two
    /// multiples is replaced by both, with the chances that keep its mean. So the edge stays, and
    /// the variance grows by `step`²/4 at most. A loss stays a loss, and no line of ruin moves.
    ///
    /// # Errors
    ///
    /// The bet must have single gains and not be staked as a fraction, and `step` must be above 0.
    pub fn rounded(&self, step: &BigRational) -> Result<Self, Error> {
        check::step(self, step)?;
        Ok(Self {
            accuracy: Accuracy::Step(step.clone()),
            ..self.clone()
        })
    }

    /// The game [rounded](Self::rounded) to a round step within 1/30 of the spread of its ordinary
    /// gains, which adds at most 1/3600 to the variance. `None` if that would be no coarser.
    pub fn coarsened(&self) -> Option<Self> {
        let bulk = Bulk::of(self)?;
        let step = bulk
            .steps()
            .find(|step| 30.0 * float(step) <= bulk.spread)?;
        self.rounded(&step).ok()
    }

    /// Whether the table is like a file of results in cents, which is slow to solve as it is.
    pub(crate) fn is_finely_divided(&self) -> bool {
        self.table_to_round().is_some_and(|payouts| {
            let (count, unit) = (payouts.outcomes().count(), payouts.unit());
            let best = payouts.outcomes().last().map(|(best, _)| best.clone());
            let steps = (best.unwrap_or_default() + payouts.worst_loss()) / &unit;
            !unit.is_integer() && (count > FEW_GAINS || (count > 3 && steps > whole(FEW_STEPS)))
        })
    }

    /// Whether every gain of a stake of 1 is whole, or a half as in blackjack.
    pub(crate) fn has_whole_steps(&self) -> bool {
        (self.wager.table()).is_none_or(|payouts| (payouts.unit() * whole(2)).is_integer())
    }

    /// Even money is as coarse as a table can be.
    pub(crate) fn table_to_round(&self) -> Option<&super::Payouts> {
        let is_coarse = self.wager.even_chance().is_some();
        (self.wager.table()).filter(|_| !is_coarse && self.fraction().is_none())
    }
}
