//! The ways in which a game ends.

use heptad_common::text::{counted, grouped, listed};
use num_traits::Zero;

use super::{decimal, share};
use crate::game::whole;
use crate::{Drawdown, Game, RuinLine, Wager, WhenShort};

/// A sentence that says what counts as ruin, or why nothing does.
pub fn meaning_of_ruin(game: &Game) -> Option<String> {
    let ways: Vec<String> = falls(game).into_iter().chain(low_wealths(game)).collect();
    match game.start {
        None if ways.is_empty() => game
            .goal
            .map(|_| "With no start, the money never runs out.".into()),
        None => Some(format!(
            "Play stops at {}, which counts as ruin.",
            listed(ways, "or")
        )),
        Some(_) if ways.is_empty() => Some(
            "Nothing here counts as ruin, since a share of the wealth is never all of it; --floor \
             sets a wealth that does."
                .to_owned(),
        ),
        Some(_) => Some(format!("Ruin means {}.", listed(ways, "or"))),
    }
}

fn low_wealths(game: &Game) -> Vec<String> {
    let (Some(start), line) = (game.start, game.ruin_line()) else {
        return Vec::new();
    };
    // The peak is never below the start, so a drawdown may always come first.
    let is_hidden = match (&game.drawdown, &line) {
        (Some(Drawdown::Amount(fall)), RuinLine::Below(cover)) => fall + cover <= whole(start),
        (Some(Drawdown::Amount(fall)), RuinLine::AtOrBelow(line)) => fall + line < whole(start),
        _ => false,
    };
    let at_most = |wealth| format!("a wealth of {} or less", decimal(wealth));
    let outcomes = game.wager.outcomes();
    let losses = outcomes.iter().filter(|(gain, _)| *gain < whole(0)).count();
    let stops_at_zero = matches!(game.wager, Wager::Rate(_))
        || game.when_short() == WhenShort::AllIn
        || (game.floor.is_none() && game.wager.even_chance().is_some());
    match &line {
        _ if is_hidden && game.floor.is_none() => Vec::new(),
        RuinLine::None => Vec::new(),
        RuinLine::AtOrBelow(wealth) if wealth.is_zero() && stops_at_zero => {
            vec!["a wealth of 0".into()]
        }
        RuinLine::AtOrBelow(wealth) => vec![at_most(wealth)],
        RuinLine::Below(cover) => vec![format!(
            "a wealth below {}, which cannot cover {}",
            decimal(cover),
            if losses > 1 {
                "the likeliest loss"
            } else {
                "a loss"
            }
        )],
        RuinLine::NextStake => (game.floor.iter().map(at_most))
            .chain(["a wealth that cannot cover the next stake".to_owned()])
            .collect(),
    }
}

/// The ways to be ruined that need no start.
pub(crate) fn falls(game: &Game) -> Vec<String> {
    let cap = (game.trail_until).map_or(String::new(), |cap| {
        format!(" (which rises no higher than {})", grouped(cap))
    });
    let drawdown = game.drawdown.as_ref().map(|fall| {
        let fall = match fall {
            Drawdown::Amount(fall) => decimal(fall),
            Drawdown::Share(fall) => share(fall),
        };
        format!("a fall of {fall} from the peak{cap}")
    });
    let streak = game.streak.map(|losses| match losses {
        1 => "a loss".to_owned(),
        _ => format!("{} losses in a row", grouped(losses)),
    });
    let bad_day = game.daily_loss.as_ref().map(|rule| {
        let (loss, bets) = (decimal(&rule.loss), counted(rule.per_day, "bet"));
        format!("a loss of {loss} in one day of {bets}")
    });
    [drawdown, streak, bad_day].into_iter().flatten().collect()
}

/// The limit on bets as the end of a clause, if there is one.
pub fn within(game: &Game) -> String {
    (game.within).map_or(String::new(), |bets| {
        format!(" within {}", counted(bets, "bet"))
    })
}

/// The start as the end of a clause, if there is one.
pub(crate) fn from(game: &Game) -> String {
    (game.start).map_or(String::new(), |start| format!(" from {}", grouped(start)))
}

/// The goal and the limit on bets as the end of a clause on the chance of ruin.
pub(crate) fn on_the_way(game: &Game) -> String {
    let gain = if game.start.is_some() {
        ""
    } else {
        "a gain of "
    };
    let goal = (game.goal).map(|goal| format!(" on the way to {gain}{}", grouped(goal)));
    goal.unwrap_or_default() + &within(game)
}

/// When the gain of a session is counted, as the start of a sentence.
pub fn moment(game: &Game) -> String {
    let may_stop = game.can_be_ruined() || game.goal.is_some();
    let up_to = if may_stop { "up to " } else { "" };
    format!("After {up_to}{}", counted(game.within.unwrap_or(0), "bet"))
}
