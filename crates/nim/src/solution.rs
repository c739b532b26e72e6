//! What is known of a solved position.

use heptad_common::{Note, Report, json};
use serde::{Serialize, Serializer};

use crate::game::LastMove;
use crate::moves::Move;

/// Who wins with best play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    /// The player to move.
    First,
    /// The other.
    Second,
}

/// A solved position.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Solution {
    /// The answer in a sentence.
    pub summary: String,
    /// What else to know of it.
    pub notes: Vec<Note>,
    /// The position, as it was read.
    #[serde(serialize_with = "json::list_as_text")]
    #[cfg_attr(test, ts(type = "Array<string>"))]
    pub piles: Vec<u64>,
    /// Who wins with best play.
    pub winner: Winner,
    /// One for each distinct winning result, in the order of the results.
    pub moves: Vec<WinningMove>,
    /// False if the list was cut, which happens after 10,000 moves.
    pub all_moves_listed: bool,
    /// Why, in words.
    pub explanation: String,
    /// Each pile's Grundy value, in order, if those decide the game. They do not in Wythoff's game,
    /// nor where the last move loses, other than in `half`, `nim` and subtraction games.
    #[serde(serialize_with = "optional_list_as_text")]
    #[cfg_attr(test, ts(type = "Array<string> | null"))]
    pub values: Option<Vec<u64>>,
    /// The exclusive or of those values.
    #[serde(serialize_with = "json::optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub nim_sum: Option<u64>,
}

/// A move that wins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WinningMove {
    /// The piles that it leaves, sorted and without the empty ones.
    #[serde(serialize_with = "json::list_as_text")]
    #[cfg_attr(test, ts(type = "Array<string>"))]
    pub result: Vec<u64>,
    /// How to get there.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub action: Move,
}

/// What the player to move can do: enough for a program that knows no rules to offer a turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choices {
    /// Who wins, and why.
    #[serde(flatten)]
    pub solution: Solution,
    /// What a move may do, in words.
    pub rules: String,
    /// What the last move does.
    pub last_move: LastMove,
    /// In the order of [`Rules::moves`](crate::Rules::moves). With none, the game is over.
    pub legal_moves: Vec<LegalMove>,
    /// A winning move if there is one. Otherwise it takes least, to leave most room for a mistake.
    pub best_move: Option<LegalMove>,
}

heptad_common::report!(Solution);

impl Report for Choices {
    fn summary(&self) -> &str {
        &self.solution.summary
    }

    fn notes(&self) -> &[Note] {
        &self.solution.notes
    }
}

/// A move and its outcome.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LegalMove {
    /// The move.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub action: Move,
    /// Its pile, counted from 1, or none for a move from both.
    pub pile: Option<usize>,
    /// The marbles that it takes from a pile.
    #[serde(serialize_with = "json::as_text")]
    #[cfg_attr(test, ts(type = "string"))]
    pub take: u64,
    /// The first of the two piles that it splits the rest into, if it does.
    #[serde(serialize_with = "json::optional_as_text")]
    #[cfg_attr(test, ts(type = "string | null"))]
    pub split_off: Option<u64>,
    /// The piles afterwards, in their order and with the empty ones.
    #[serde(serialize_with = "json::list_as_text")]
    #[cfg_attr(test, ts(type = "Array<string>"))]
    pub piles: Vec<u64>,
    /// Whether it wins against best play.
    pub wins: bool,
}

impl LegalMove {
    pub(crate) fn new(action: Move, before: &[u64], wins: bool) -> Self {
        let (pile, take, split_off) = match action {
            Move::Take { pile, count } => (Some(pile + 1), count, None),
            Move::Split { pile, count, first } => (Some(pile + 1), count, Some(first)),
            Move::TakeFromBoth { count } => (None, count, None),
        };
        Self {
            action,
            pile,
            take,
            split_off,
            piles: action.apply(before).unwrap_or_default(),
            wins,
        }
    }
}

fn optional_list_as_text<S: Serializer>(
    list: &Option<Vec<u64>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let texts = |list: &[u64]| Vec::from_iter(list.iter().map(u64::to_string));
    list.as_deref().map(texts).serialize(serializer)
}
