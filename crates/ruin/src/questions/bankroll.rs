//! The least start, drawdown or streak that keeps the chance of ruin within a risk.

use heptad_common::text::grouped;
use heptad_common::{Note, report};
use num_rational::BigRational;
use serde::Serialize;

use crate::words::{self, Figures, falls, within};
use crate::{Error, Exact, Game, Measure, Method, NoBankroll, Observer, Odds, answer};

/// The least safe start, or why there is none.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bankroll {
    /// The answer in words, and on a second line the game that it is for.
    pub summary: String,
    /// What else a reader should know.
    pub notes: Vec<Note>,
    /// The least start whose chance of ruin is at most the risk. It is the goal itself if every
    /// start that must bet is too risky.
    pub bankroll: Option<u64>,
    /// Why no start will do.
    pub reason: Option<NoBankroll>,
    /// The mean gain of one bet; at even money or with a changing stake, of each unit staked.
    pub edge: Exact,
    /// The mean gain of each unit staked. Results and a win rate have no stake.
    pub edge_staked: Option<Exact>,
    /// The odds from that start.
    pub odds: Option<Odds>,
    /// How those odds were found.
    pub method: Option<Method>,
    /// The most that their chances may be off by.
    pub error: Option<f64>,
    /// The step that the gains were rounded to, if they were.
    pub rounded_to: Option<Exact>,
}

report!(Bankroll);

/// Finds the least start whose chance of ruin is at most `risk`. The game's own start is ignored.
///
/// # Errors
///
/// As for [`odds`](crate::odds()); and the bankroll must be at most 10¹⁵.
pub fn bankroll(
    game: &Game,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Bankroll, Error> {
    bankroll_of(game, Measure::Start, risk, observer)
}

/// Finds the least whole start, drawdown or streak whose chance of ruin is at most `risk`. The game's
/// own value of it is ignored.
///
/// # Errors
///
/// As for [`bankroll`].
pub fn bankroll_of(
    game: &Game,
    measure: Measure,
    risk: &BigRational,
    observer: &dyn Observer,
) -> Result<Bankroll, Error> {
    check_measure(game, measure)?;
    let found = answer::bankroll(game, measure, risk, observer)?;
    let (summary, notes, odds) = match &found {
        Ok((value, answer)) => {
            let game = game.with_measure(measure, *value);
            let odds = Odds::of(&game, answer);
            let answer = enough(&game, measure, *value, risk, &odds);
            (
                odds.summary_after(&answer, &game),
                odds.notes.clone(),
                Some(odds),
            )
        }
        Err(reason) => (not_enough(game, *reason), words::notes(game, None), None),
    };
    Ok(Bankroll {
        summary,
        notes,
        bankroll: found.as_ref().ok().map(|(value, _)| *value),
        reason: found.err(),
        edge: game.edge().into(),
        edge_staked: game.edge_staked().map(Into::into),
        method: odds.as_ref().map(|odds| odds.method),
        error: odds.as_ref().and_then(|odds| odds.error),
        rounded_to: odds.as_ref().and_then(|odds| odds.rounded_to.clone()),
        odds,
    })
}

/// Refuses a search that has no meaning in this game.
fn check_measure(game: &Game, measure: Measure) -> Result<(), Error> {
    let is_endless = game.within.is_none() && game.goal.is_none();
    let message = match measure {
        Measure::Drawdown if is_endless => {
            "in endless play every drawdown comes sooner or later; add `within` or `goal`"
        }
        Measure::Streak if is_endless => {
            "in endless play every streak comes sooner or later; add `within` or `goal`"
        }
        Measure::Start if game.trail_until.is_some() => {
            "`trail_until` needs a known start; give `start` with `of` drawdown, or leave it out"
        }
        Measure::Start if game.fraction().is_some() && game.floor.is_none() => {
            "a fraction never loses everything, so any start will do; add `floor`, or use `of` drawdown"
        }
        _ => return Ok(()),
    };
    Err(Error::Invalid(message.to_owned()))
}

/// The end of a clause on a chance that is kept within `risk`.
pub(crate) fn bound(game: &Game, risk: &BigRational) -> String {
    let risk = Figures::default().chance(&risk.clone().into());
    format!("{} at {risk} or less", words::on_the_way(game))
}

fn enough(game: &Game, measure: Measure, value: u64, risk: &BigRational, odds: &Odds) -> String {
    let (shown, bound) = (odds.figures().about(grouped(value)), bound(game, risk));
    let unit = if game.fraction().is_some() { "%" } else { "" };
    let least_fall = if game.start.is_some() || falls(game).len() > 1 {
        "the least that keeps the chance of ruin"
    } else {
        "the least that keeps its chance"
    };
    match measure {
        Measure::Drawdown => {
            format!("Allow for a fall of {shown}{unit} from the peak, {least_fall}{bound}.")
        }
        Measure::Streak => format!("Allow for a losing streak of {shown}, {least_fall}{bound}."),
        Measure::Start if game.goal == Some(value) => format!(
            "Only the goal itself, {}, keeps the chance of ruin{} at {} or less: any start that \
             must bet is riskier.",
            grouped(value),
            within(game),
            words::share(risk)
        ),
        Measure::Start => {
            format!("A bankroll of {shown} is the least that keeps the chance of ruin{bound}.")
        }
    }
}

fn not_enough(game: &Game, reason: NoBankroll) -> String {
    let has_fall = !falls(game).is_empty();
    let (reason, remedy) = match reason {
        NoBankroll::RuinIsCertain if has_fall => (
            "in endless play, a bad enough run is certain to come",
            "--goal or --within",
        ),
        NoBankroll::RuinIsCertain if game.fraction().is_some() => (
            "at this stake the wealth does not grow in the long run, so endless play is certain to \
             end in ruin",
            "--goal or --within",
        ),
        NoBankroll::RuinIsCertain => (
            "without a winning edge, endless play is certain to end in ruin",
            "--goal or --within",
        ),
        NoBankroll::RuinedAnyway => (
            "the game's other ways to be ruined already pass that risk",
            "a larger --risk or fewer bets",
        ),
        NoBankroll::RuinIsAlwaysPossible => (
            "a long enough run of bad luck ruins any start",
            "a --risk above 0",
        ),
    };
    let expectation = words::expectation(game, None, Figures::default());
    let setting = format!("{expectation} {}", words::bet(game));
    format!(
        "No bankroll is enough: {reason}.\n{} With {remedy} there is an answer.",
        setting.trim_start()
    )
}
