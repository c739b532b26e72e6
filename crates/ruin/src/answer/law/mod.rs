//! The law of the gain when play stops.

mod continuous;
mod discrete;
mod histogram;
mod sampled;

use num_rational::BigRational;

pub(crate) use histogram::Axis;
pub use histogram::Bar;

use super::aim::{Aim, Bounded};
use super::simulated::Sample;
use super::trials::Question;
use super::{Quality, Trials};
use crate::game::Rounding;
use crate::model::Model;
use crate::number::Real;
use crate::solve::Solver;
use crate::solve::solution::Precision;
use crate::{Error, Game, Observer};
use continuous::Continuous;
use discrete::Discrete;

/// What a session needs to know of a law, whether it comes from single bets or from a rate.
pub(crate) trait Law {
    fn summary(&self) -> Summary;

    /// The chances of less than, exactly, and more than `gain`.
    fn split(&self, gain: &Real) -> [Real; 3];

    /// The least gain that at least `share` of the sessions do not pass.
    fn quantile(&self, share: &Real) -> Real;

    /// Each gain, in ascending order, and its chance. `None` if the wealth moves continuously.
    fn outcomes(&self) -> Option<&[(Real, Real)]>;

    fn histogram(&self, axis: Axis) -> Vec<Bar>;
}

pub(crate) struct Summary {
    pub(crate) win: Real,
    pub(crate) ruin: Real,
    pub(crate) mean_gain: Real,
    pub(crate) sd_gain: Real,
}

/// The error of the quality holds for the endings, and on each side of 0 and of `at_least`.
pub(crate) fn law(
    game: &Game,
    at_least: Option<&BigRational>,
    observer: &dyn Observer,
) -> Result<(Box<dyn Law>, Quality), Error> {
    let invalid = |message: &str| Err(Error::Invalid(message.to_owned()));
    let Some(limit) = game.within else {
        return invalid("a session needs a number of bets; add `within`, as in `within` 100");
    };
    if game.fraction().is_some() && game.start.is_none() {
        return invalid("the stake is a share of the wealth, so it needs a start; add `start`");
    }
    let question = FinalGain { at_least, limit };
    let (found, quality) =
        Trials::new(observer).ask(&question, game, Aim::Report, Precision::Fractions)?;
    Ok(match found {
        Found::Discrete(law) => (law, quality),
        Found::Continuous(law) => (law, quality),
    })
}

struct FinalGain<'a> {
    at_least: Option<&'a BigRational>,
    limit: u64,
}

enum Found {
    Discrete(Box<Discrete>),
    Continuous(Box<Continuous>),
}

impl FinalGain<'_> {
    fn marks(&self) -> Vec<Real> {
        let at_least = self.at_least.map(Real::from);
        [0.into()].into_iter().chain(at_least).collect()
    }
}

impl Question for FinalGain<'_> {
    type Found = Found;

    fn solve(
        &self,
        solver: &Solver,
        game: &Game,
        model: &Model,
        precision: Precision,
    ) -> Result<Found, Error> {
        if let (Model::Brownian(motion), 1..) = (model, self.limit) {
            let law = Continuous::of(game, (**motion).clone(), self.limit)?;
            return Ok(Found::Continuous(law.into()));
        }
        let law = solver.law(game, model, self.at_least, precision)?;
        Ok(Found::Discrete(Discrete { law, cell: None }.into()))
    }

    fn smooth(&self, found: &mut Found, game: &Game, table: &Rounding) {
        if let (Found::Discrete(law), Some(payouts)) = (found, game.wager.table()) {
            law.cell = Some((table.step.clone(), payouts.unit() * game.base_bet()));
        }
    }

    fn estimate(&self, sample: &Sample) -> Found {
        let law = sampled::law(sample, &self.marks());
        Found::Discrete(Discrete { law, cell: None }.into())
    }

    fn chances(&self, found: &Found) -> Vec<Bounded> {
        let Found::Discrete(law) = found else {
            return Vec::new();
        };
        let bounded = |chance: &Real, error| Bounded {
            chance: chance.to_f64(),
            error,
        };
        let mut chances = vec![bounded(&law.law.ruin, 0.0), bounded(&law.law.win, 0.0)];
        for mark in self.marks() {
            let ([below, _, above], error) = (law.split(&mark), law.near(&mark));
            chances.extend([bounded(&below, error), bounded(&above, error)]);
        }
        chances
    }

    fn mean_gain(&self, found: &Found) -> f64 {
        match found {
            Found::Discrete(law) => law.law.mean_gain.to_f64(),
            Found::Continuous(law) => law.summary().mean_gain.to_f64(),
        }
    }

    fn has_other_chances(&self) -> bool {
        true
    }
}
