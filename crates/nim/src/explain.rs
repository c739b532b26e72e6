//! Why a position is won or lost, in words.

use heptad_common::text::{grouped, listed};

use crate::rules::Kind;
use crate::solver::Method;
use crate::{LastMove, Solver};

/// A longer sum would not be read.
const MOST_VALUES_SHOWN: usize = 12;

pub(crate) fn explain(solver: &Solver, piles: &[u64], first_wins: bool, is_over: bool) -> String {
    let ending = if first_wins {
        "A winning move leaves the opponent such a position."
    } else {
        "This is such a position: after any move, the opponent can make another."
    };
    let loses = solver.last_move == LastMove::Loses;
    let rule = match (solver.method, &solver.rules().0, piles) {
        _ if is_over => {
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
        (Method::GoldenPairs, ..) => format!(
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
        _ => nim_sum(solver, piles),
    };
    format!("{rule} {ending}")
}

fn nim_sum(solver: &Solver, piles: &[u64]) -> String {
    let values: Vec<u64> = piles.iter().map(|&pile| solver.values.of(pile)).collect();
    let sum = values.iter().fold(0, |sum, value| sum ^ value);
    let (is_nim, shown) = (
        matches!(solver.rules().0, Kind::Nim),
        listed(&values, "and"),
    );
    let mut words = match values.len() {
        1 if is_nim => format!("The nim-sum of a single pile is its size, {sum}."),
        1 => format!(
            "The pile has the Grundy value {sum}, so it plays like a Nim pile of {sum}, and its \
             nim-sum is {sum}."
        ),
        _ if is_nim => {
            format!("Adding the piles in binary without carrying gives the nim-sum {sum}.")
        }
        ..=MOST_VALUES_SHOWN => format!(
            "The piles have the Grundy values {shown}. Adding those in binary without carrying \
             gives the nim-sum {sum}."
        ),
        _ => format!(
            "Adding the piles' Grundy values in binary without carrying gives the nim-sum {sum}."
        ),
    };
    if let Some(period) = solver.values.period {
        words += &format!(
            " From pile {} on, the values repeat every {}.",
            grouped(period.preperiod),
            grouped(period.period)
        );
    }
    words
        + match solver.method {
            Method::TurnedNimSum if is_nim => {
                " The player to move loses when it is 0 and some pile is above 1, or when it is \
                 1 and none is."
            }
            Method::TurnedNimSum => {
                " The player to move loses when the nim-sum is 0 and some value is above 1, or \
                 when it is 1 and none is."
            }
            _ => " The player to move loses when the nim-sum is 0.",
        }
}
