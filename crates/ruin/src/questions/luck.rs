//! Skill or luck: whether a record, a win rate or a list of results shows an edge.

use heptad_common::interval::{self, Z_95};
use heptad_common::text::{counted, grouped, percent, significant};
use heptad_common::{Note, report};
use num_rational::BigRational;
use num_traits::Signed;
use serde::Serialize;
use special::Beta;

use crate::error::{check_digits, check_range};
use crate::words::{float, rate_and_spread, rough_chance, signed};
use crate::{Error, Rate, Results, Wager};

/// Up to here the logarithm of the beta function, and so a binomial tail, keeps five digits.
const MAX_RECORD: u64 = 1_000_000_000;
/// Every count up to this is exact as a JSON number.
const MAX_BETS: u64 = 1_000_000_000_000_000;

/// Wilson's interval is too narrow for a few bets: it leaves out 0 after one win at +400, which a
/// break-even player has one time in five. So a verdict also needs a chance below this.
const MAX_LUCK: f64 = 0.05;

/// What a player has to show.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// Bets of one size at the same odds. Pushes are left out.
    Record {
        /// The bets won.
        wins: u64,
        /// The bets lost.
        losses: u64,
        /// What a win pays for each 1 staked.
        odds: BigRational,
    },
    /// A win rate and its deviation, as measured over this many bets.
    Rate(Rate, u64),
    /// The result of each bet.
    Results(Results),
}

/// How well luck alone explains a player's results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Luck {
    /// The answer in words.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The chance that a player who only breaks even does at least as well.
    pub luck: f64,
    /// The mean gain of a bet: of each 1 staked for a record, and a share of the wealth for returns.
    pub mean: f64,
    /// The 95% interval for that mean: Wilson's, the normal one, or Student's.
    pub interval: [f64; 2],
    /// The bets that were made.
    pub bets: u64,
    /// The bets in all after which the interval would leave out 0, if the mean and the spread
    /// stayed as they are. Null if that is never, or after more than 10¹⁵.
    pub bets_needed: Option<u64>,
}

report!(Luck);

/// The numbers of a [`Luck`].
struct Test {
    luck: f64,
    /// The chance that a break-even player does at least as badly.
    bad_luck: f64,
    mean: f64,
    interval: [f64; 2],
    bets: u64,
    bets_needed: Option<u64>,
}

/// Tests the evidence against a player who only breaks even.
///
/// ```
/// use heptad_ruin::{BigRational, Evidence, luck};
///
/// let odds = BigRational::from_integer(1.into());
/// let three_of_three = luck(&Evidence::Record { wins: 3, losses: 0, odds })?;
/// assert!((three_of_three.luck - 0.125).abs() < 1e-12);
/// # Ok::<(), heptad_ruin::Error>(())
/// ```
///
/// # Errors
///
/// There must be some bets, and among results two that differ.
pub fn luck(evidence: &Evidence) -> Result<Luck, Error> {
    let money: fn(f64) -> String = |gain| signed(gain, 4);
    let share: fn(f64) -> String = |gain| signed(100.0 * gain, 4) + "%";
    let (test, subject, shown, each) = match evidence {
        Evidence::Record { wins, losses, odds } => {
            let test = Test::of_record(*wins, *losses, odds)?;
            let subject = format!(
                "{}-{} at odds that win {} for each 1 staked, where {} breaks even",
                grouped(wins),
                grouped(losses),
                significant(float(odds), 4),
                percent(1.0 / (1.0 + float(odds)))
            );
            (test, subject, share, "of the stake".to_owned())
        }
        Evidence::Rate(rate, bets) => {
            let subject = format!(
                "a win rate of {}, over {}",
                rate_and_spread(rate),
                counted(bets, "bet")
            );
            (
                Test::of_rate(rate, *bets)?,
                subject,
                money,
                "a bet".to_owned(),
            )
        }
        Evidence::Results(results) => {
            let test = Test::of_results(results).ok_or_else(|| {
                Error::Invalid("it takes two different `results` to measure their spread".into())
            })?;
            let shown = if results.compounds() { share } else { money };
            (
                test,
                counted(results.count(), "result"),
                shown,
                "a bet".to_owned(),
            )
        }
    };
    let [low, high] = test.interval;
    let is_winner = low > 0.0 && test.luck < MAX_LUCK;
    let is_loser = high < 0.0 && test.bad_luck < MAX_LUCK;
    let verdict = match test.mean {
        _ if is_winner => "This is more than luck",
        _ if is_loser => "This is worse than bad luck",
        mean if mean > 0.0 => "It is too soon to tell this from luck",
        _ => "This shows no edge",
    };
    let per_rate = match evidence {
        Evidence::Rate(Rate { per, .. }, _) if *per > 1 => format!(
            ", which is {} to {} per {}",
            money(low * *per as f64),
            money(high * *per as f64),
            counted(per, "bet")
        ),
        _ => String::new(),
    };
    let needed = (test.bets_needed).filter(|&bets| is_winner || is_loser || bets > test.bets);
    let wait = needed.map_or(String::new(), |bets| {
        format!(
            " At this rate it takes {} in all to tell it from luck.",
            counted(bets, "bet")
        )
    });
    let summary = format!(
        "{verdict}: the chance that a break-even player does at least as well is {}.\nFrom \
         {subject}, the mean gain is {} {each}, with a 95% interval of {} to {}{per_rate}.{wait}",
        rough_chance(test.luck),
        shown(test.mean),
        shown(low),
        shown(high),
    );
    let caveat = "this takes the bets to be independent, and to be all of them; the best of \
                  several records, or one that was ended on a high, looks better than it is";
    Ok(Luck {
        summary,
        notes: Vec::from_iter(is_winner.then(|| Note::new(caveat))),
        luck: test.luck,
        mean: test.mean,
        interval: test.interval,
        bets: test.bets,
        bets_needed: test.bets_needed,
    })
}

/// A warning for an answer that takes a sample's edge for the true one, if it may be 0.
pub(crate) fn doubt(wager: &Wager) -> Option<Note> {
    let Wager::Results(results) = wager else {
        return None;
    };
    let Test { interval, .. } = Test::of_results(results)?;
    let (scale, unit) = if results.compounds() {
        (100.0, "%")
    } else {
        (1.0, "")
    };
    let [low, high] = interval.map(|end| signed(scale * end, 3) + unit);
    (interval[0] <= 0.0 && interval[1] >= 0.0).then(|| {
        Note::warning(format!(
            "these {} cannot tell their edge from 0: the 95% interval for their mean is {low} to \
             {high}. The answer takes that mean to be the true one",
            counted(results.count(), "result")
        ))
    })
}

impl Test {
    /// P(at least w wins in n) is the incomplete beta function I_p(w, n − w + 1).
    fn of_record(wins: u64, losses: u64, odds: &BigRational) -> Result<Self, Error> {
        let bets = wins.saturating_add(losses);
        check_range("the number of bets in `record`", bets, 1, MAX_RECORD)?;
        check_digits("`odds`", odds)?;
        if !odds.is_positive() {
            return Err(Error::Invalid("`odds` must win more than 0".to_owned()));
        }
        let gain = |share: f64| share * (1.0 + float(odds)) - 1.0;
        let net = odds * crate::game::whole(wins) - crate::game::whole(losses);
        let mean = float(&net) / bets as f64;
        let break_even = 1.0 / (1.0 + float(odds));
        let at_least = |count: u64, chance| match count {
            0 => 1.0,
            _ => incomplete_beta(chance, count as f64, (bets - count) as f64 + 1.0),
        };
        Ok(Self {
            luck: at_least(wins, break_even),
            bad_luck: at_least(losses, 1.0 - break_even),
            mean,
            interval: interval::wilson(wins, bets).map(gain),
            bets,
            // Wilson's interval judges by the variance of a break-even bet, which is the odds.
            bets_needed: normal_bets(mean, float(odds)),
        })
    }

    fn of_rate(rate: &Rate, bets: u64) -> Result<Self, Error> {
        let wager = Wager::Rate(rate.clone());
        wager.check()?;
        check_range("`within`", bets, 1, MAX_BETS)?;
        let (mean, variance) = (float(&wager.mean()), float(&rate.variance()));
        let error = (variance / bets as f64).sqrt();
        let luck = libm::erfc(mean / error / std::f64::consts::SQRT_2) / 2.0;
        Ok(Self {
            luck,
            bad_luck: 1.0 - luck,
            mean,
            interval: [mean - Z_95 * error, mean + Z_95 * error],
            bets,
            bets_needed: normal_bets(mean, variance),
        })
    }

    /// With ν degrees of freedom, P(|T| > t) is I_x(ν/2, 1/2) at x = ν/(ν + t²).
    fn of_results(results: &Results) -> Option<Self> {
        let bets = results.count() as u64;
        let (mean, freedom) = (float(&results.payouts().mean()), bets as f64 - 1.0);
        let variance = Some(float(&results.payouts().variance()) * bets as f64 / freedom)
            .filter(|it| *it > 0.0)?;
        let t_squared = mean * mean * bets as f64 / variance;
        let tail = incomplete_beta(freedom / (freedom + t_squared), freedom / 2.0, 0.5) / 2.0;
        let tells = |&bets: &u64| {
            interval::student(mean.abs(), variance, bets).is_some_and(|[low, _]| low > 0.0)
        };
        let luck = if mean > 0.0 { tail } else { 1.0 - tail };
        Some(Self {
            luck,
            bad_luck: 1.0 - luck,
            mean,
            interval: interval::student(mean, variance, bets)?,
            bets,
            // Student's interval is a little wider than the normal one, so it needs a few more.
            bets_needed: normal_bets(mean, variance).and_then(|least| (least..).find(tells)),
        })
    }
}

/// The least n for which 1.96 √(variance / n) is below the size of the mean.
fn normal_bets(mean: f64, variance: f64) -> Option<u64> {
    let bets = (variance * (Z_95 / mean).powi(2)).floor() + 1.0;
    (bets <= MAX_BETS as f64).then_some(bets as u64)
}

fn incomplete_beta(x: f64, a: f64, b: f64) -> f64 {
    x.inc_beta(a, b, a.ln_beta(b)).clamp(0.0, 1.0)
}
