//! The law of the gain when play stops.

use heptad_common::budget::{Budget, Halt};
use num_rational::BigRational;
use num_traits::Zero;

use super::Solver;
use crate::model::{Model, NEVER, Scale, Walk};
use crate::number::{PLAIN_BITS, Real};
use crate::solve::solution::{Amount, Precision};
use crate::{Error, Game};

/// The cost of turning one position into a gain.
const POINT_COST: f64 = 4000.0;

/// Each position at which play can stop, in ascending order, and its chance.
pub(super) type Positions = Vec<(i128, Real)>;

pub(crate) struct DiscreteLaw {
    pub(crate) win: Real,
    pub(crate) ruin: Real,
    pub(crate) mean_gain: Real,
    pub(crate) sd_gain: Real,
    /// Each gain, in ascending order, and its chance. Those far out in a tail may be left out.
    pub(crate) points: Vec<(Real, Real)>,
}

/// The mean gain. For a fair game it is exactly 0, where a sum of floats would give about 10⁻¹⁷.
pub(super) fn mean(game: &Game, points: &[(Real, Real)]) -> Real {
    if game.edge().is_zero() {
        return 0.into();
    }
    points
        .iter()
        .fold(0.into(), |sum, (gain, chance)| sum + gain * chance)
}

impl Solver<'_> {
    /// For a game of single bets with a limit on them. However small, the chances on either side of
    /// a gain of 0, and of `at_least`, keep their digits.
    pub(crate) fn law(
        &self,
        game: &Game,
        model: &Model,
        at_least: Option<&BigRational>,
        precision: Precision,
    ) -> Result<DiscreteLaw, Error> {
        let points = match model.walk() {
            None => vec![(0.into(), 1.into())],
            Some(walk) => {
                let zero = BigRational::zero();
                let marks = [&zero].into_iter().chain(at_least);
                let marks: Vec<f64> = marks.map(|gain| walk.scale.rough_position(gain)).collect();
                super::check_exact(model)?;
                (self.points(model, walk, game.within, &marks, precision))
                    .map_err(|halt| super::refusal(halt, model, game.within))?
            }
        };
        let solution = self.solve_model(model, game.within, precision)?;
        let mean_gain = match solution.gain {
            Amount::Finite(gain) => gain,
            _ => mean(game, &points),
        };
        let middle = mean_gain.rounded(PLAIN_BITS);
        let variance = points.iter().fold(Real::from(0), |sum, (gain, chance)| {
            let gap = gain - &middle;
            sum + &gap * &gap * chance
        });
        Ok(DiscreteLaw {
            win: solution.win,
            ruin: solution.ruin,
            sd_gain: match points.len() {
                1 => 0.into(),
                _ => variance.sqrt(PLAIN_BITS),
            },
            mean_gain,
            points,
        })
    }

    /// The gains and their chances. With no limit, the game must be sure to end.
    pub(super) fn points(
        &self,
        model: &Model,
        walk: &Walk,
        within: Option<u64>,
        marks: &[f64],
        precision: Precision,
    ) -> Result<Vec<(Real, Real)>, Halt> {
        let positions = self.first_of(super::plan::law(
            model,
            within.unwrap_or(NEVER),
            marks,
            precision,
        ))?;
        let budget = &mut Budget::new(self.allowance, self.observer);
        let points = gains(positions, &walk.scale, budget);
        self.spent.update(|spent| spent + budget.spent());
        points
    }
}

fn gains(
    positions: Positions,
    scale: &Scale,
    budget: &mut Budget,
) -> Result<Vec<(Real, Real)>, Halt> {
    if !budget.can_afford(POINT_COST * positions.len() as f64) {
        return Err(super::limits::OUT_OF_REACH);
    }
    let point = |(position, chance)| {
        budget.spend(POINT_COST)?;
        Ok((scale.gain(position), chance))
    };
    positions.into_iter().map(point).collect()
}
