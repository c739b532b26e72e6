//! Why a position is won or lost, in words.

use heptad_common::Note;
use heptad_common::text::{counted, grouped, listed};

use crate::game::LastMove;
use crate::games::kayles;
use crate::limits::MAX_LISTED;
use crate::method::Method;
use crate::rules::{Kind, Rules};
use crate::values::Values;

/// A longer sum would not be read.
const MAX_VALUES_SHOWN: usize = 12;

/// Who wins, with the position said back. Several sizes are not grouped, since commas part them.
pub(crate) fn verdict(
    rules: &Rules,
    last_move: LastMove,
    piles: &[u64],
    first_wins: bool,
) -> String {
    let position = match piles {
        [] => "no piles".to_owned(),
        [only] => format!("one pile of {}", grouped(only)),
        _ if piles.len() <= MAX_VALUES_SHOWN => format!("piles of {}", listed(piles, "and")),
        _ => counted(piles.len(), "pile"),
    };
    format!(
        "The {} player wins from {position} ({}; the last move {}).",
        if first_wins { "first" } else { "second" },
        rules.name(),
        if last_move == LastMove::Wins {
            "wins"
        } else {
            "loses"
        }
    )
}

pub(crate) fn notes(rules: &Rules, piles: &[u64], all_moves_listed: bool) -> Vec<Note> {
    let may_mean_nim = rules.chosen_name().is_none() && piles.len() > 1;
    let notes = [
        may_mean_nim.then(|| {
            Note::new(
                "the rules are half, where a move takes at most half a pile; add --rules nim for \
                 ordinary Nim",
            )
        }),
        (!all_moves_listed).then(|| {
            let most = grouped(MAX_LISTED);
            Note::warning(format!(
                "there are over {most} winning moves, so the list is cut"
            ))
        }),
    ];
    notes.into_iter().flatten().collect()
}

pub(crate) fn explain(
    known: &Values,
    last_move: LastMove,
    piles: &[u64],
    first_wins: bool,
) -> String {
    let method = Method::choose(&known.rules, last_move);
    let ending = if first_wins {
        "A winning move leaves the opponent such a position."
    } else {
        "This is such a position: after any move, the opponent can make another."
    };
    let loses = last_move == LastMove::Loses;
    let rule = match (method, &known.rules.0, piles) {
        _ if known.rules.moves(piles).next().is_none() => {
            let fate = if loses { "loses" } else { "wins" };
            return format!("No move is left, and the player who moved last {fate}.");
        }
        (Method::Search, ..) => {
            let found = if first_wins {
                "After a winning move, every reply loses"
            } else {
                "Every move has a winning reply"
            };
            return format!(
                "No formula covers this game when the last move loses, so it was searched to the \
                 end. {found}."
            );
        }
        (Method::MisereKayles, ..) => {
            let (exception, verdict) = (
                kayles::is_exception(piles),
                if first_wins { "wins" } else { "loses" },
            );
            return format!(
                "{} If the last move won, the player to move would lose just when that is 0. By \
                 the theorem of Sibert and Conway, misère Kayles has the same winner, except in \
                 some positions with no pile above 25. This is {} of them, so the player to move \
                 {verdict}.",
                nim_sum(known, piles),
                if exception { "one" } else { "not one" }
            );
        }
        (Method::Wythoff, ..) => format!(
            "The player to move loses from the pairs {}, (3, 5), (4, 7), (6, 10) and so on. In \
             pair k the smaller pile is k times the golden ratio, rounded down, and the larger \
             has k more.",
            if loses {
                "(0, 1), (2, 2)"
            } else {
                "(0, 0), (1, 2)"
            }
        ),
        (_, Kind::Half, [_]) if loses => "The player to move loses from 1, 3, 7, 15, 31 and so \
            on: one less than a power of two."
            .to_owned(),
        (_, Kind::Half, [_]) => "The player to move loses from 2, 5, 11, 23, 47 and so on: each \
            is twice the last, plus one."
            .to_owned(),
        _ => nim_sum(known, piles) + &period(known) + losing_sums(known, method),
    };
    format!("{rule} {ending}")
}

fn nim_sum(known: &Values, piles: &[u64]) -> String {
    let values: Vec<u64> = piles.iter().map(|&pile| known.of(pile)).collect();
    let sum = known.nim_sum(piles);
    let (is_nim, shown) = (matches!(known.rules.0, Kind::Nim), listed(&values, "and"));
    match values.len() {
        1 if is_nim => format!("The nim-sum of a single pile is its size, {sum}."),
        1 => format!(
            "The pile has the Grundy value {sum}, so it plays like a Nim pile of {sum}, and its \
             nim-sum is {sum}."
        ),
        _ if is_nim => {
            format!("Adding the piles in binary without carrying gives the nim-sum {sum}.")
        }
        ..=MAX_VALUES_SHOWN => format!(
            "The piles have the Grundy values {shown}. Adding those in binary without carrying \
             gives the nim-sum {sum}."
        ),
        _ => format!(
            "Adding the piles' Grundy values in binary without carrying gives the nim-sum {sum}."
        ),
    }
}

fn period(known: &Values) -> String {
    known.period.map_or_else(String::new, |period| {
        format!(
            " From pile {} on, the values repeat every {}.",
            grouped(period.preperiod),
            grouped(period.period)
        )
    })
}

fn losing_sums(known: &Values, method: Method) -> &'static str {
    match (method, &known.rules.0) {
        (Method::MisereNim, Kind::Nim) => {
            " The player to move loses when it is 0 and some pile is above 1, or when it is 1 and \
             none is."
        }
        (Method::MisereNim, _) => {
            " The player to move loses when the nim-sum is 0 and some value is above 1, or when \
             it is 1 and none is."
        }
        _ => " The player to move loses when the nim-sum is 0.",
    }
}
