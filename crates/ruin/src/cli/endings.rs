//! The ways in which a game ends in ruin, in words.

use heptad_common::text::{grouped, listed};
use heptad_ruin::{Drawdown, Game, RuinLine};

use super::words::{decimal, share};

/// A sentence that says what counts as ruin, if anything does.
pub(super) fn meaning_of_ruin(game: &Game) -> Option<String> {
    let mut ways = falls(game);
    if game.start.is_none() {
        let ways = (!ways.is_empty()).then(|| listed(ways, "or"))?;
        return Some(format!("Play stops at {ways}, which counts as ruin."));
    }
    let (wealths, hint) = low_wealths(game);
    ways.extend(wealths);
    Some(if ways.is_empty() {
        "A fraction never loses everything; --floor sets a wealth that counts as ruin.".to_owned()
    } else {
        format!("Ruin means {}{hint}.", listed(ways, "or"))
    })
}

/// The wealths that count as ruin, and a pointer to `--floor` if they may come as a surprise.
fn low_wealths(game: &Game) -> (Vec<String>, &'static str) {
    let way = match game.ruin_line() {
        RuinLine::AtOrBelow(floor) => format!("a wealth of {} or less", decimal(&floor)),
        RuinLine::Below(cover) => format!("a wealth below {}", decimal(&cover)),
        RuinLine::NextStake => "a wealth that cannot cover the next bet".to_owned(),
        _ => return (Vec::new(), ""),
    };
    (vec![way], "")
}

/// The ways to be ruined that need no start.
pub(super) fn falls(game: &Game) -> Vec<String> {
    let cap = (game.trail_until).map_or(String::new(), |cap| {
        format!(" (which rises no higher than {})", grouped(cap))
    });
    let fall = match &game.drawdown {
        Some(Drawdown::Amount(fall)) => Some(decimal(fall)),
        Some(Drawdown::Share(fall)) => Some(share(fall)),
        _ => None,
    };
    let drawdown = fall.map(|fall| format!("a fall of {fall} from the peak{cap}"));
    let streak = game.streak.map(|losses| match losses {
        1 => "a loss".to_owned(),
        _ => format!("{} losses in a row", grouped(losses)),
    });
    drawdown.into_iter().chain(streak).collect()
}

/// The sentences that close an answer, each after a space: what counts as ruin, and how far the
/// figures come from a model.
pub(super) fn closing(game: &Game) -> String {
    meaning_of_ruin(game).map_or(String::new(), |sentence| format!(" {sentence}"))
}
