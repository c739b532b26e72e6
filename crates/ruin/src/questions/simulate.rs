//! A game played many times, beside its solved answer.

use heptad_common::report::marked_partial;
use heptad_common::text::{counted, grouped, listed, percent, significant};
use heptad_common::{Diagnostic, Note, report};
use serde::Serialize;

use crate::words::{self, chance_span, falls, from, within};
use crate::{Error, Estimate, Exact, Game, Method, Observer, Odds, Unobserved, odds};

/// A mean that hangs on an ending seen fewer times than this has no honest interval.
const FEW_ENDINGS: f64 = 10.0;
/// A mean wealth whose interval is narrower than this share of it hangs on no few games.
const STEADY: f64 = 0.02;

/// Estimates of a game's odds, each with its 95% interval. It dereferences to its [`Estimate`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Simulation {
    /// The answer in words, and on a second line the game that it is for.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// What the games showed.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The solved odds. `None` if the game is too large to solve.
    pub exact: Option<Odds>,
    /// Always simulated.
    pub method: Method,
    /// The most that a chance is off by, with 95% confidence.
    pub error: f64,
    /// Always `None`: the true table is played.
    pub rounded_to: Option<Exact>,
}

report!(Simulation);

impl std::ops::Deref for Simulation {
    type Target = Estimate;

    fn deref(&self) -> &Estimate {
        &self.estimate
    }
}

/// Plays `trials` games on all threads. If the observer stops it, it reports the games so far.
///
/// # Errors
///
/// The game must make sense, be sure to end, and last at most about 10¹⁰ bets on average. Trials go
/// from 1 to 10¹⁵, and at least one must finish.
pub fn simulate(
    game: &Game,
    trials: u64,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Simulation, Error> {
    let estimate = crate::simulate::estimate(game, trials, seed, observer)?;
    // An observer that has stopped the games would stop the solver too, whose answer is still wanted.
    let solved = odds(
        game,
        if estimate.partial {
            &Unobserved
        } else {
            observer
        },
    );
    let mut notes = words::notes(game, None);
    notes.extend(caution(game, &estimate));
    notes.extend(match &solved {
        Ok(odds) if odds.method != Method::Simulated => None,
        Ok(_) => Some(Note::new("there is no exact answer to compare with")),
        Err(reason) => Some(Note::new(format!(
            "there is no exact answer to compare with: {}",
            Diagnostic::from(reason).message
        ))),
    });
    let summary = in_words(game, &estimate, solved.as_ref().ok());
    let reach = |share: f64, [low, high]: [f64; 2]| (share - low).max(high - share);
    Ok(Simulation {
        summary: marked_partial(summary, estimate.partial),
        notes,
        exact: solved.ok().filter(|odds| odds.method != Method::Simulated),
        method: Method::Simulated,
        error: reach(estimate.win, estimate.win_interval)
            .max(reach(estimate.ruin, estimate.ruin_interval)),
        rounded_to: None,
        estimate,
    })
}

fn in_words(game: &Game, estimate: &Estimate, odds: Option<&Odds>) -> String {
    let share = |share, interval| format!("{} ({})", percent(share), chance_span(interval));
    let won = game.goal.map(|goal| {
        let verb = if game.start.is_some() {
            "reached"
        } else {
            "gained"
        };
        format!(
            "{} {verb} {}",
            share(estimate.win, estimate.win_interval),
            grouped(goal)
        )
    });
    let ruined = game.can_be_ruined().then(|| {
        let fate = match game.start {
            Some(_) => "were ruined".to_owned(),
            None => format!("met {}", listed(falls(game), "or")),
        };
        format!("{} {fate}", share(estimate.ruin, estimate.ruin_interval))
    });
    let games = counted(estimate.trials, "game") + &from(game);
    let fates: Vec<String> = won.into_iter().chain(ruined).collect();
    let mean = match estimate.mean_gain {
        mean if mean.is_finite() => significant(mean, 4),
        _ => "too large to count".to_owned(),
    };
    let answer = match odds {
        _ if !fates.is_empty() => format!("Of {games}, {}{}.", listed(fates, "and"), within(game)),
        Some(odds) if odds.median_wealth.is_some() => {
            odds.summary.lines().next().unwrap_or_default().to_owned()
        }
        _ => format!(
            "{}, the mean gain in {games} was {mean}.",
            words::moment(game)
        ),
    };
    match odds {
        Some(odds) => odds.summary_after(&answer, game),
        None => words::summary(&answer, &format!("The mean gain was {mean}."), game),
    }
}

/// Why the intervals of the means may mislead, if they may.
fn caution(game: &Game, estimate: &Estimate) -> Option<Note> {
    let rarer = estimate.win.min(estimate.ruin) * estimate.trials as f64;
    let wealth = game.wealth() as f64 + estimate.mean_gain;
    let is_steady =
        (estimate.mean_gain_interval).is_some_and(|[low, high]| high - low < STEADY * wealth);
    let text = match (game.goal, game.within) {
        (Some(_), None) if rarer < FEW_ENDINGS && game.can_be_ruined() => {
            "one of the two endings was hardly seen, so the intervals of the means may be too narrow"
        }
        (None, _) if game.fraction().is_some() && !is_steady => {
            "a few very lucky games make up most of a mean that compounds, so the simulated mean \
             gain and its interval may be far too low"
        }
        _ => return None,
    };
    Some(Note::warning(text))
}
