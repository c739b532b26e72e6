//! The share of the wealth to stake for the fastest growth.

use std::f64::consts::LN_2;

use heptad_common::text::{percent, significant};
use heptad_common::{Note, exact, report};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use serde::Serialize;

use crate::number::root;
use crate::number::{PLAIN_BITS, Real};
use crate::questions::luck::doubt;
use crate::words::{self, Figures};
use crate::{Error, Exact, Game, Method, Wager};

/// The Kelly stake of a bet.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Kelly {
    /// The answer in words, and on a second line the bet that it is for.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The f that makes the mean of ln(1 + f × gain) greatest; 0 with no edge. It may pass 1 if the
    /// worst loss is less than the stake.
    pub fraction: Exact,
    /// That mean: the rate at which the wealth grows a bet, in the long run.
    pub growth: Exact,
    /// The mean gain of a bet of 1.
    pub edge: Exact,
    /// The mean gain of each unit staked. Results and a win rate have no stake.
    pub edge_staked: Option<Exact>,
    /// That fraction of the wealth, if it was given. For results it is a multiple of their size,
    /// and for returns it is the money that earns them.
    pub stake: Option<Exact>,
    /// How the answer was found: exact, or continuous for a win rate.
    pub method: Method,
    /// Always `None`, since nothing is rounded or simulated.
    pub error: Option<f64>,
    /// Whether the bet is only a model of real play, as a [`Rate`](crate::Rate) is.
    pub approximation: bool,
}

report!(Kelly);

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
    advise(wager, None)
}

/// [`kelly`], with the stake in money for this wealth.
///
/// # Errors
///
/// The bet must make sense, and the wealth must be above 0.
pub fn kelly_from(start: &BigRational, wager: &Wager) -> Result<Kelly, Error> {
    if !start.is_positive() {
        return Err(Error::Invalid(
            "`start` is your wealth, so it must be above 0".to_owned(),
        ));
    }
    advise(wager, Some(start))
}

fn advise(wager: &Wager, start: Option<&BigRational>) -> Result<Kelly, Error> {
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
    let (game, is_rate) = (
        Game::without_start(wager.clone()),
        matches!(wager, Wager::Rate(_)),
    );
    let notes = [is_rate.then(words::continuous), doubt(wager)];
    let mut kelly = Kelly {
        summary: String::new(),
        notes: notes.into_iter().flatten().collect(),
        fraction: fraction.to_exact(),
        growth: growth.to_exact(),
        edge: edge.into(),
        edge_staked: game.edge_staked().map(Into::into),
        stake: start.map(|start| (&fraction * start).to_exact()),
        method: if is_rate {
            Method::Continuous
        } else {
            Method::Exact
        },
        error: None,
        approximation: is_rate,
    };
    kelly.summary = format!("{} {}", kelly.in_words(wager, start), words::bet(&game));
    Ok(kelly)
}

impl Kelly {
    fn in_words(&self, wager: &Wager, start: Option<&BigRational>) -> String {
        if !self.fraction.is_positive() {
            let mean = words::gain_or_loss(&self.edge, Figures::default());
            return format!(
                "Stake nothing: this bet has no edge.\nAt a bet of 1, the expected {mean}."
            );
        }
        let growth = self.growth.to_f64();
        format!(
            "For the fastest growth, {}.\nIn the long run the wealth then grows by {} a bet, and \
             doubles every {}.",
            self.advice(wager, start),
            percent(libm::expm1(growth)),
            match significant(LN_2 / growth, 3).as_str() {
                "1" => "bet".to_owned(),
                bets => format!("{bets} bets"),
            }
        )
    }

    /// A share of the wealth says little where a bet of 1 can lose more than 1, as with results
    /// in money.
    fn advice(&self, wager: &Wager, start: Option<&BigRational>) -> String {
        let fraction = self.fraction.to_f64();
        let wealth_per_bet = significant(1.0 / fraction, 4);
        let stake = start.map(words::decimal).zip(self.stake.as_ref());
        let in_money = stake.as_ref().map_or(String::new(), |(start, stake)| {
            format!(": a bet of {} from {start}", exact::significant(stake, 6))
        });
        match (wager, stake) {
            (Wager::Results(results), _) if results.compounds() => {
                format!("bet {} times the usual size", significant(fraction, 2))
            }
            (Wager::Results(_) | Wager::Rate(_), Some((start, stake))) => format!(
                "bet {} times the usual size, which your figures are for, at a wealth of {start}",
                exact::significant(stake, 2)
            ),
            (Wager::Results(_) | Wager::Rate(_), None) => format!(
                "keep your bets in proportion to your wealth: the usual size, which your figures \
                 are for, suits a wealth of {wealth_per_bet}"
            ),
            _ if wager.worst_loss() <= BigRational::one() => {
                format!(
                    "stake {} of your wealth on each bet{in_money}",
                    percent(fraction)
                )
            }
            _ => format!("bet 1 for every {wealth_per_bet} of your wealth{in_money}"),
        }
    }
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
