//! The least start that keeps the chance of ruin within a risk.

use std::iter::successors;

use heptad_common::text::grouped;
use num_rational::BigRational;
use num_traits::Zero;
use serde::Serialize;

use crate::chain::Wanted;
use crate::model::{MOST_MONEY, Model, check_chance};
use crate::number::Real;
use crate::solution::Solution;
use crate::staking::Layers;
use crate::walk::{Descent, Walk};
use crate::{Error, Exact, Game, Observer, Odds, Wager, odds};

/// Chances whose logarithms are this close may be equal, which only fractions can tell.
const NEAR_TIE: f64 = 1e-12;
/// The products in vector registers that a whole search may take: about twenty seconds.
const MOST_WORK: f64 = 8e10;
/// A bracket usually closes within this many trials.
const USUAL_TRIALS: u32 = 8;
/// Below this start, the rounding of Lundberg's bounds is far less than `SLACK`.
const MOST_BOUNDED: f64 = 1e10;
const SLACK: f64 = 1e-3;
/// A start that is guessed to be some factor too small is so by at least this power of the factor.
const CAUTION: f64 = 0.7;
/// Each pass over all starts goes at least this many times as far as the last.
const LEAST_GROWTH: f64 = 1.3;

/// The least safe start, or why there is none.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bankroll {
    /// The least start whose chance of ruin is at most the risk. It is the goal itself if every
    /// start that must bet is too risky.
    pub bankroll: Option<u64>,
    /// Why no start will do.
    pub reason: Option<NoBankroll>,
    /// The mean gain of one bet; at even money, of each unit staked.
    pub edge: Exact,
    /// The odds from that start.
    pub odds: Option<Odds>,
}

/// Why no start will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoBankroll {
    /// With no goal, no limit on bets and no winning edge, every start is ruined in the end.
    RuinIsCertain,
    /// The risk is 0, but a long enough run of bad luck ruins any start.
    RuinIsAlwaysPossible,
}

/// Finds the least start whose chance of ruin is at most `risk`. The game's own start is ignored.
///
/// # Errors
///
/// As for [`odds`]; and the bankroll must be at most 10¹⁵.
pub fn bankroll(
    game: &Game,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Bankroll, Error> {
    check_chance(risk)?;
    Model::of(&game.starting_at(0))?;
    let mut search = Search {
        game,
        risk: Real::from(risk),
        observer,
        escape: None,
        spent: 0.0,
    };
    let is_endless = game.goal.is_none() && game.within.is_none();
    let can_always_lose = match &game.wager {
        Wager::EvenMoney(chance, _) => is_endless && Real::from(chance) < Real::from(1),
        Wager::Payouts(_) => is_endless,
        Wager::Rate(_) => game.goal.is_none() && game.within != Some(0),
    };
    let least = if search.risk == Real::from(1) {
        Ok(0)
    } else if is_endless && game.wager.edge() <= Real::from(0) {
        Err(NoBankroll::RuinIsCertain)
    } else if risk.is_zero() && can_always_lose {
        Err(NoBankroll::RuinIsAlwaysPossible)
    } else {
        Ok(search.least_safe()?)
    };
    Ok(Bankroll {
        bankroll: least.ok(),
        reason: least.err(),
        edge: game.wager.edge().to_exact(),
        odds: least
            .ok()
            .map(|start| odds(&game.starting_at(start), observer))
            .transpose()?,
    })
}

struct Search<'a> {
    game: &'a Game,
    risk: Real,
    observer: &'a dyn Observer,
    escape: Option<Escape>,
    spent: f64,
}

/// What all starts share in an endless game with a winning payout table.
struct Escape {
    decay: Real,
    descent: Option<Descent>,
}

impl Escape {
    fn solve(&self, walk: &Walk) -> Result<Solution, Error> {
        match &self.descent {
            Some(descent) => Ok(Solution::escaping(descent.ruin(walk.below))),
            None => walk.escape_without_descent(&self.decay),
        }
    }
}

/// A start that has been tried.
#[derive(Clone, Copy)]
struct Trial {
    start: u64,
    is_safe: bool,
    /// ln(ruin / risk), which is nearly linear in the start for most games.
    excess: f64,
    work: f64,
}

impl Search<'_> {
    fn attempt(&self, start: u64) -> Result<Trial, Error> {
        let model = Model::of(&self.game.starting_at(start))?;
        let solve = |wanted| match (&self.escape, &model) {
            (Some(escape), Model::Walk(walk)) => escape.solve(walk),
            _ => model.solve(self.game.within, wanted, self.observer),
        };
        let Solution {
            ruin: rough, work, ..
        } = solve(Wanted::Digits)?;
        let excess = rough.rough_ln() - self.risk.rough_ln();
        let ruin = if excess.abs() < NEAR_TIE {
            solve(Wanted::Fractions)?.ruin
        } else {
            rough
        };
        Ok(Trial {
            start,
            is_safe: ruin <= self.risk,
            excess,
            work,
        })
    }

    /// For an endless game with a payout table, a start that is too risky and one that is safe.
    ///
    /// The mean of exp(−decay × wealth) never changes, and ruin leaves from nothing up to the worst
    /// loss. So the least safe start is known to within that loss (Lundberg's bounds).
    fn prepare_escape(&mut self) -> Result<Option<[Trial; 2]>, Error> {
        let (Wager::Payouts(payouts), None, None) =
            (&self.game.wager, self.game.goal, self.game.within)
        else {
            return Ok(None);
        };
        let worst_loss = payouts
            .outcomes()
            .map(|(gain, _)| -Real::from(gain).to_f64())
            .fold(0.0, f64::max);
        let least_to_bet = (worst_loss as u64).saturating_add(1).min(MOST_MONEY);
        let Model::Walk(mut walk) = Model::of(&self.game.starting_at(least_to_bet))? else {
            return Ok(None);
        };
        if walk.longest_fall() == 1 {
            return Ok(None);
        }
        let decay = walk.decay();
        let (steps, slope) = (
            -self.risk.rough_ln() / decay.to_f64(),
            (&decay / &walk.unit).to_f64(),
        );
        let least = steps * walk.unit.to_f64();
        walk.below = steps.min(MOST_MONEY as f64) as u64;
        self.escape = Some(Escape {
            descent: walk.descent(decay.clone()),
            decay,
        });
        let bound = |start: f64, is_safe| Trial {
            start: start as u64,
            is_safe,
            excess: (least + worst_loss / 2.0 - start) * slope,
            work: 0.0,
        };
        let (low, high) = ((least - SLACK).max(0.0), least + worst_loss + SLACK);
        let bounds = [bound(low.floor(), false), bound(high.ceil(), true)];
        Ok((high < MOST_BOUNDED).then_some(bounds))
    }

    /// The least safe start, if one pass gives the ruin from every start and there is no near tie.
    fn least_in_layers(&self) -> Result<Option<u64>, Error> {
        let (Some(limit), Model::Staking(system, _)) =
            (self.game.within, Model::of(&self.game.starting_at(1))?)
        else {
            return Ok(None);
        };
        let (risk, mut most) = (
            self.risk.to_f64(),
            system.bet.saturating_mul(limit).clamp(1, MOST_MONEY),
        );
        while let Some(layers) = Layers::new(&system, most, limit, true) {
            let ruins = layers.ruins(self.observer)?;
            let is_risky =
                |ruin: &Option<f64>| ruin.is_some_and(|ruin| ruin > risk * (1.0 + NEAR_TIE));
            if let Some(least) = ruins.iter().position(|ruin| !is_risky(ruin)) {
                let is_safe = ruins[least].is_some_and(|ruin| ruin < risk * (1.0 - NEAR_TIE));
                return Ok(is_safe.then_some(least as u64));
            }
            if most >= system.goal {
                return Ok(Some(system.goal));
            }
            // The rate of ruin falls as a power of the start, or faster.
            let ln_rate = |ruin: f64| libm::log(-libm::log1p(-ruin.min(1.0)));
            let [halfway, last] =
                [most / 2, most].map(|start| ln_rate(ruins[start as usize].unwrap_or(1.0)));
            let growth = libm::exp2((last - ln_rate(risk)) / (halfway - last));
            if !growth.is_finite() {
                break;
            }
            let times = |growth: f64| (most as f64 * growth).ceil().min(MOST_MONEY as f64) as u64;
            let fits = |growth: &f64| Layers::new(&system, times(*growth), limit, true).is_some();
            // Without a goal or a table limit to cut the doubling short, the power holds far out.
            let least_growth = libm::pow(growth, CAUTION).max(LEAST_GROWTH);
            if system.goal == u64::MAX && system.max_bet == u64::MAX && !fits(&least_growth) {
                let affordable = MOST_WORK / f64::from(2 * USUAL_TRIALS);
                // Most starts share no factor with the bet, and so reach the most states.
                let start = times(least_growth).next_multiple_of(system.bet) + 1;
                if system.is_within_work(start, limit, affordable) {
                    break;
                }
                return Err(self.too_long(most, false));
            }
            let wanted = (1.2 * growth).clamp(LEAST_GROWTH, 16.0);
            let mut growths = successors(Some(wanted), |growth| Some(growth * 0.9))
                .take_while(|&growth| growth >= LEAST_GROWTH);
            most = times(growths.find(fits).unwrap_or(wanted));
        }
        Ok(None)
    }

    /// Refuses a search that would take too long, if more trials cost `growth` times this one.
    fn afford(&mut self, trial: Trial, growth: f64, width: u64) -> Result<(), Error> {
        self.spent += trial.work;
        let remaining = width.max(1).ilog2().min(USUAL_TRIALS);
        if remaining == 0 || self.spent + trial.work * growth * f64::from(remaining) <= MOST_WORK {
            return Ok(());
        }
        Err(self.too_long(trial.start, trial.is_safe))
    }

    fn too_long(&self, start: u64, is_safe: bool) -> Error {
        let remedy = match (self.game.within, self.game.goal) {
            _ if matches!(&self.game.wager, Wager::EvenMoney(_, staking) if staking.bet > 1) => {
                "count money in base bets"
            }
            (Some(_), _) => "give fewer bets",
            (None, Some(_)) => "bring the goal nearer",
            (None, None) => "round the gains",
        };
        Error::TooLarge(format!(
            "the search would take too long (a start of {} is {}); {remedy}, or \
             find the odds of single starts",
            grouped(start),
            if is_safe { "enough" } else { "too little" }
        ))
    }

    /// Of two players who meet the same luck the richer stays the richer, under every strategy. So
    /// the chance of ruin falls with the start, and a bracket can close in on the least.
    fn least_safe(&mut self) -> Result<u64, Error> {
        if let Some(least) = self.least_in_layers()? {
            return Ok(least);
        }
        let most = self.game.goal.unwrap_or(MOST_MONEY);
        let [mut risky, mut safe] = match self.prepare_escape()? {
            Some(bounds) => bounds,
            // Small starts are the cheapest to solve when there is no goal.
            None => [self.attempt(0)?, self.attempt(self.game.goal.unwrap_or(1))?],
        };
        while !safe.is_safe {
            if safe.start == most {
                return Err(Error::TooLarge(format!(
                    "the bankroll is above {}, which is the limit; allow more risk, or count in \
                     larger units",
                    grouped(most)
                )));
            }
            let growth = (safe.work / risky.work.max(1.0)).clamp(1.0, 4.0);
            self.afford(safe, growth, safe.start)?;
            let guess = crossing(risky, safe).unwrap_or(u64::MAX);
            risky = safe;
            safe = self.attempt(
                guess
                    .saturating_add(guess / 16)
                    .clamp(2 * safe.start, 8 * safe.start)
                    .min(most),
            )?;
        }
        let mut poor_guesses = 0;
        while safe.start - risky.start > 1 {
            let width = safe.start - risky.start;
            let guess = crossing(risky, safe).filter(|_| poor_guesses < 2);
            let start = guess
                .unwrap_or(risky.start + width / 2)
                .clamp(risky.start + 1, safe.start - 1);
            let trial = self.attempt(start)?;
            *if trial.is_safe { &mut safe } else { &mut risky } = trial;
            self.afford(trial, 1.0, safe.start - risky.start)?;
            let has_halved = safe.start - risky.start <= width.div_ceil(2);
            poor_guesses = if has_halved { 0 } else { poor_guesses + 1 };
        }
        Ok(safe.start)
    }
}

/// Where the line through two trials meets the risk.
fn crossing(first: Trial, second: Trial) -> Option<u64> {
    let fall = first.excess - second.excess;
    let distance = (second.start - first.start) as f64 * first.excess / fall;
    (fall.is_finite() && fall > 0.0).then(|| first.start.saturating_add(distance.ceil() as u64))
}
