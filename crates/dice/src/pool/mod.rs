//! Questions about pools of dice and hands of cards, in the terms of Albert Julius Liu's icepool.
//!
//! A [`Plan`] is a pool that is not rolled yet. Its *generators* (dice of one kind, or a draw from
//! a deck) say how many of their members can show each value, and in how many ways. An *evaluator*
//! is told those numbers value by value, and keeps only what a [`Query`] needs. [`dp`] runs the two
//! together. A new question about a pool is one more arm in [`measure`].

mod dp;
mod evaluator;
mod generator;
mod keep;
mod measure;
mod plan;
mod query;
mod stops;
mod subsets;

pub(crate) use dp::ask_together;
pub(crate) use generator::Generator;
pub(crate) use plan::{Members, Plan, Shape};
pub(crate) use query::{Query, RollTable};
pub(crate) use subsets::Subsets;

use crate::dist::budget::Budget;
use crate::dist::{Cases, Chance, Dist, Weight};
use crate::error::Result;

/// The distribution of the answer to one query.
pub(crate) fn ask<W: Weight>(query: Query<W>, budget: &mut Budget) -> Result<Dist<W>> {
    if let Some(keep) = keep::Keep::if_worthwhile(&query) {
        return keep.total(budget);
    }
    let negligible = budget.negligible();
    let answers = dp::walk(&[query], negligible, budget)?.ways.into_iter();
    Ok(Dist::weighted(
        answers.map(|(answers, ways)| (answers[0], ways)),
    ))
}

/// Every way for the pools to fall together: its chance, and the members of each pool.
pub(crate) fn rolls<W: Weight>(
    plans: &[Plan<W>],
    budget: &mut Budget,
) -> Result<Cases<W, Vec<Members>>> {
    let queries: Vec<_> = plans.iter().cloned().map(Query::Roll).collect();
    let answers = ask_together(&queries, budget)?;
    let total = W::sum(answers.ways.iter().map(|(_, ways)| ways));
    budget.table(
        (answers.ways.len() * (2 + plans.len())) as f64,
        total.log2(),
    )?;
    let cases = answers.ways.iter().map(|(keys, ways)| {
        let members = keys.iter().map(|&key| answers.rolls.members(key));
        (Chance::new(ways, &total), members.collect())
    });
    Ok(cases.collect())
}
