//! A game and its figures in words. The reports are written with these, and a front end can use
//! them for its own tables and labels.

mod bet;
mod endings;
mod figures;

pub use bet::stake;
pub(crate) use bet::{bet, expectation, gain_or_loss, rate_and_spread};
pub(crate) use endings::{falls, from, on_the_way};
pub use endings::{meaning_of_ruin, moment, within};
pub use figures::{Figures, chance_span, decimal, share, signed};
pub(crate) use figures::{float, rough_chance};

use heptad_common::Note;
use heptad_common::text::{counted, significant};
use num_rational::BigRational;

use crate::answer::Quality;
use crate::game::whole;
use crate::questions::luck::doubt;
use crate::{Game, Method, RuinLine, Wager};

/// A summary: the `answer` on a line of its own, and then the game that it is the answer for.
pub(crate) fn summary(answer: &str, expectation: &str, game: &Game) -> String {
    let setting = [
        Some(expectation.to_owned()),
        Some(bet(game)),
        meaning_of_ruin(game),
    ];
    let setting: Vec<String> = setting.into_iter().flatten().collect();
    format!("{answer}\n{}", setting.join(" ").trim_start())
}

/// What any answer about the game needs beside its summary. `quality` is that of a solved answer.
pub(crate) fn notes(game: &Game, quality: Option<&Quality>) -> Vec<Note> {
    let has_larger_loss = match (&game.wager, game.ruin_line()) {
        (Wager::Payouts(table), RuinLine::Below(cover)) => {
            table.worst_loss() * game.base_bet() > cover
        }
        _ => false,
    };
    let larger_loss = has_larger_loss.then(|| {
        Note::new("a larger loss counts in full, even past 0; --floor sets another line of ruin")
    });
    let notes = [quality.and_then(method), larger_loss, doubt(&game.wager)];
    notes.into_iter().flatten().collect()
}

/// How the answer was found, unless it is exact.
fn method(quality: &Quality) -> Option<Note> {
    let error = quality.error.map(|error| {
        let points = significant(100.0 * error, 2);
        format!("each chance is within {points} percentage points")
    });
    let error = error.unwrap_or_default();
    match quality.method {
        Method::Exact => None,
        Method::Continuous => Some(continuous()),
        Method::Rounded => {
            let step = quality.rounded_to.as_ref();
            let step = step.map_or(String::new(), |step| {
                format!(" to steps of {}", decimal(step))
            });
            Some(Note::new(format!(
                "the gains were rounded{step}, keeping their mean; {error}"
            )))
        }
        Method::Simulated => Some(Note::new(format!(
            "this game is too large to solve, so the answer is from {} that were simulated; with \
             95% confidence {error}",
            counted(quality.trials.unwrap_or(0), "game")
        ))),
    }
}

pub(crate) fn continuous() -> Note {
    Note::new("this is an approximation: it treats wealth as moving continuously")
}

/// The largest power of ten that is at most the size of `value`.
pub(crate) fn leading_power(value: &BigRational) -> BigRational {
    whole(10).pow(libm::log10(float(value).abs()).floor() as i32)
}
