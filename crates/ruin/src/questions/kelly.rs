//! The share of the wealth to stake for the fastest growth.

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use serde::Serialize;

use crate::number::root;
use crate::number::{PLAIN_BITS, Real};
use crate::{Error, Exact, Wager};

/// The Kelly stake of a bet.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Kelly {
    /// The f that makes the mean of ln(1 + f × gain) greatest; 0 with no edge. It may pass 1 if the
    /// worst loss is less than the stake.
    pub fraction: Exact,
    /// That mean: the rate at which the wealth grows a bet, in the long run.
    pub growth: Exact,
    /// The mean gain of each unit staked.
    pub edge: Exact,
    /// Whether the bet is only a model of real play, as a [`Rate`](crate::Rate) is.
    pub approximation: bool,
}

/// Finds the share of the wealth to stake on each bet that makes it grow fastest.
///
/// ```
/// use heptad_ruin::{BigRational, Wager, kelly};
///
/// let coin = Wager::even_money(BigRational::new(3.into(), 5.into()));
/// assert_eq!(kelly(&coin)?.fraction.to_string(), "1/5");
/// # Ok::<(), heptad_ruin::Error>(())
/// ```
///
/// # Errors
///
/// The bet must make sense.
pub fn kelly(wager: &Wager) -> Result<Kelly, Error> {
    wager.check()?;
    let edge = wager.mean();
    let (fraction, growth) = match wager {
        _ if !edge.is_positive() => (0.into(), 0.into()),
        Wager::Rate(rate) => {
            let fraction = Real::from(&edge) / &rate.variance();
            (fraction.clone(), fraction * &edge / 2)
        }
        _ => {
            let outcomes = wager.outcomes();
            // A small edge cancels in the slope, and its square in the growth.
            let bits = PLAIN_BITS + 2 * (Real::from(&edge) / &wager.worst_loss()).size_in_bits();
            let fraction = best_fraction(&outcomes, &edge, &wager.worst_loss(), bits);
            let growth = outcomes.iter().fold(Real::from(0), |sum, (gain, chance)| {
                sum + (&fraction * gain + 1).ln(bits) * chance
            });
            (fraction, growth)
        }
    };
    Ok(Kelly {
        fraction: fraction.to_exact(),
        growth: growth.to_exact(),
        edge: edge.into(),
        approximation: matches!(wager, Wager::Rate(_)),
    })
}

/// The root of the mean of gain / (1 + f × gain), which falls from the edge as f grows.
fn best_fraction(
    outcomes: &[(BigRational, BigRational)],
    edge: &BigRational,
    worst_loss: &BigRational,
    bits: usize,
) -> Real {
    let decisive: Vec<_> = (outcomes.iter())
        .filter(|(gain, _)| !gain.is_zero())
        .collect();
    match decisive[..] {
        // Only a sure win at even money has no loss, and nobody can stake more than everything.
        [_] => return 1.into(),
        [(loss, loses), (win, wins)] => return (&(edge / (-loss * win * (loses + wins)))).into(),
        _ => {}
    }
    let rounded = |value: &BigRational| Real::from(value).rounded(bits);
    let outcomes: Vec<_> = (decisive.iter())
        .map(|(gain, chance)| (rounded(gain), rounded(chance)))
        .collect();
    let slopes = |fraction: &Real| {
        (outcomes.iter()).fold(
            (Real::from(0), Real::from(0)),
            |(first, second), (gain, chance)| {
                let ratio = gain / (fraction * gain + 1);
                let term = &ratio * chance;
                (first + &term, second - term * ratio)
            },
        )
    };
    let (mean, less_square) = slopes(&0.into());
    let bracket = [0.into(), rounded(&worst_loss.recip())];
    root::of_falling(&slopes, bracket, -(mean / less_square), &0.into())
}
