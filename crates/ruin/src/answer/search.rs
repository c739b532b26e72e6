//! The least value at which a game keeps to a risk.

use std::ops::RangeInclusive;

use heptad_common::text::{grouped, significant};
use num_rational::BigRational;

use super::aim::Aim;
use super::ending::Endings;
use super::trials::unless_too_large;
use super::{Answer, Method, Quality, Trials};
use crate::number::Real;
use crate::solve::solution::{Precision, Solution};
use crate::{Error, Game};

/// Chances whose logarithms are this close may be equal, which only fractions can tell.
const NEAR_TIE: f64 = 1e-12;

/// A value that has been tried.
struct Trial {
    value: u64,
    is_safe: bool,
    /// ln(ruin / risk), which is nearly linear in the value for most games.
    excess: f64,
    solution: Solution,
    quality: Quality,
}

impl Trials<'_> {
    /// Whether the chance of ruin is at most the risk.
    pub(crate) fn is_safe(&self, game: &Game, risk: &BigRational) -> Result<bool, Error> {
        Ok(self.trial(game, 0, &risk.into(), Aim::Versus)?.is_safe)
    }

    fn trial(
        &self,
        game: &Game,
        value: u64,
        risk: &Real,
        aim: fn(f64) -> Aim,
    ) -> Result<Trial, Error> {
        let ask = |precision| self.ask(&Endings, game, aim(risk.to_f64()), precision);
        let (mut solution, mut quality) = ask(Precision::Ruin)?;
        let excess = solution.ruin.rough_ln() - risk.rough_ln();
        if excess.abs() < NEAR_TIE && quality.error.is_none() {
            (solution, quality) = ask(Precision::Fractions)?;
        }
        let is_safe = solution.ruin <= *risk;
        if let (Method::Simulated, Some(error), true) = (quality.method, quality.error, is_safe)
            && error > risk.to_f64()
        {
            return Err(Error::TooLarge(format!(
                "the game is too large to solve, and a simulation cannot tell a risk below {} \
                 from none; allow more `risk`, or give fewer bets",
                significant(error, 2)
            )));
        }
        Ok(Trial {
            value,
            is_safe,
            excess,
            solution,
            quality,
        })
    }

    /// About the value that [`least_safe`](Self::least_safe) will find, from very brief trials.
    pub(super) fn guess(
        &self,
        game_at: &dyn Fn(u64) -> Game,
        values: RangeInclusive<u64>,
        first_guess: u64,
        risk: &Real,
    ) -> Result<u64, Error> {
        let attempt = |value| self.trial(&game_at(value), value, risk, Aim::Guess);
        let found = unless_too_large(narrowed(&attempt, values, first_guess, risk.to_f64()))?;
        Ok(found.flatten().map_or(first_guess, |trial| trial.value))
    }

    /// The least of the `values` whose game keeps to the risk, and the odds of that game. The chance
    /// of ruin must fall as the value grows. Where it is not exact, neither is the least value: the
    /// search ends once the error hides the difference.
    pub(crate) fn least_safe(
        &self,
        game_at: &dyn Fn(u64) -> Game,
        values: RangeInclusive<u64>,
        first_guess: u64,
        risk: &BigRational,
    ) -> Result<Option<(u64, Answer)>, Error> {
        let risk = Real::from(risk);
        let attempt = |value| match self.trial(&game_at(value), value, &risk, Aim::Versus) {
            Err(Error::TooLarge(why)) => Err(Error::TooLarge(format!(
                "the search must try {}, where {why}",
                grouped(value)
            ))),
            trial => trial,
        };
        let Some(safe) = narrowed(&attempt, values, first_guess, risk.to_f64())? else {
            return Ok(None);
        };
        let game = game_at(safe.value);
        // Asking again would bring other rounding or other luck, which might pass the risk.
        let is_final = (safe.quality.error)
            .is_some_and(|error| 2.0 * error > (&risk - &safe.solution.ruin).to_f64());
        let answer = if is_final {
            self.completed(&game, safe.solution, safe.quality)?
        } else {
            self.odds(&game)?
        };
        Ok(Some((safe.value, answer)))
    }
}

/// Widens a bracket until it holds the least safe value, and then closes in by false position.
fn narrowed(
    attempt: &dyn Fn(u64) -> Result<Trial, Error>,
    values: RangeInclusive<u64>,
    first_guess: u64,
    risk: f64,
) -> Result<Option<Trial>, Error> {
    let (least, most) = values.into_inner();
    let mut risky = attempt(least)?;
    if risky.is_safe {
        return Ok(Some(risky));
    }
    let mut safe = attempt(first_guess.max(least + 1).min(most))?;
    while !safe.is_safe {
        if safe.value == most {
            return Ok(None);
        }
        let guess = crossing(&risky, &safe).unwrap_or(u64::MAX);
        let next = (guess.saturating_add(guess / 16))
            .clamp(safe.value + safe.value.div_ceil(3), 4 * safe.value);
        risky = std::mem::replace(&mut safe, attempt(next.min(most))?);
    }
    let mut poor_guesses = 0;
    loop {
        let (width, blur) = (safe.value - risky.value, blur(&risky, &safe, risk));
        if width <= blur {
            return Ok(Some(safe));
        }
        // A trial nearer than this to an end of the bracket would tell nothing new.
        let margin = (3 * blur / 4).clamp(1, width / 2);
        let guess = crossing(&risky, &safe).filter(|_| poor_guesses < 2);
        let value = (guess.unwrap_or(risky.value + width / 2))
            .clamp(risky.value + margin, safe.value - margin);
        let trial = attempt(value)?;
        let end = if trial.is_safe { &mut safe } else { &mut risky };
        *end = trial;
        let has_halved = safe.value - risky.value <= width.div_ceil(2);
        poor_guesses = if has_halved { 0 } else { poor_guesses + 1 };
    }
}

/// Where the line through two trials meets the risk.
fn crossing(first: &Trial, second: &Trial) -> Option<u64> {
    let fall = first.excess - second.excess;
    let distance = (second.value - first.value) as f64 * first.excess / fall;
    (fall.is_finite() && fall > 0.0).then(|| first.value.saturating_add(distance.ceil() as u64))
}

/// The span of values that the errors cannot tell apart; 1 if there are none. Where the chance of
/// ruin jumps, it is a thousandth of the value.
fn blur(risky: &Trial, safe: &Trial, risk: f64) -> u64 {
    let errors = [risky, safe]
        .into_iter()
        .filter_map(|trial| trial.quality.error);
    let Some(error) = errors.reduce(f64::min) else {
        return 1;
    };
    let slope = risk * (risky.excess - safe.excess) / (safe.value - risky.value) as f64;
    let span = (error / slope) as u64;
    span.clamp(safe.value / 1000, safe.value / 50).max(1)
}
