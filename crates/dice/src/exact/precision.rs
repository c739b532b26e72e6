//! Counting a tree exactly or in floats, and turning from the one to the other.

use heptad_common::Observer;

use crate::ast::Cutoffs;
use crate::dist::budget::{Budget, NEGLIGIBLE};
use crate::error::Result;
use crate::exact::{self, exactly, no_case_left};
use crate::lower::Tree;
use crate::{Answer, Distribution, Odds, Precision};

/// `given` magnifies what floats drop. If it keeps less than this, they must drop less.
const MIN_KEPT: f64 = 1e-4;
/// Near the end of the range of floats.
const MIN_NEGLIGIBLE: f64 = 1e-300;

/// Each attempt has a budget of `effort`.
pub(crate) fn answer(
    tree: &Tree,
    cutoffs: Cutoffs,
    effort: f64,
    precision: Precision,
    observer: &dyn Observer,
) -> Result<Answer> {
    if precision != Precision::Approximate {
        match exactly(tree, cutoffs, Budget::new(effort, observer)) {
            Err(error) if precision == Precision::Automatic && error.may_yield_to_floats() => {}
            count => {
                return count.map(|count| Answer {
                    odds: Odds::counted_exactly(Distribution(count.dist), count.cut_short),
                    meaning: count.meaning,
                });
            }
        }
    }
    let in_floats = |negligible| {
        exact::count::<f64>(
            tree,
            cutoffs,
            Budget::new(effort, observer).dropping(negligible),
        )
    };
    let mut count = in_floats(NEGLIGIBLE)?;
    if count.kept < MIN_KEPT {
        count = in_floats((NEGLIGIBLE * count.kept).max(MIN_NEGLIGIBLE))?;
    }
    if count.kept * NEGLIGIBLE < MIN_NEGLIGIBLE * MIN_KEPT {
        return Err(no_case_left(
            tree,
            "this condition never holds, or too rarely for floats",
        ));
    }
    Ok(Answer {
        odds: Odds::in_floats(count.dist, count.cut_short),
        meaning: count.meaning,
    })
}
