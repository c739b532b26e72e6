//! The plans for a game that has no limit on bets, and shares no work between starts.

use heptad_common::budget::Budget;
use num_traits::{Signed, Zero};

use crate::model::{NEVER, Process, System, Walk};
use crate::number::Real;
use crate::solve::lattice::banded::Banded;
use crate::solve::lattice::excursions::Excursions;
use crate::solve::lattice::schur;
use crate::solve::limits::MAX_STATES;
use crate::solve::markov::absorbing::Absorbing;
use crate::solve::markov::elimination::{Chain, MAX_COST_FOR_FRACTIONS};
use crate::solve::markov::even_money::climb::Climb;
use crate::solve::markov::transient;
use crate::solve::method::{Method, cheapest_first, method, taking_turns};
use crate::solve::solution::{Precision, Solution, Totals};

/// A drawdown with more states (goal × depth) seldom has odds that are a short fraction, so
/// excursions, which give only floats, go before elimination.
const STATES_FOR_FRACTIONS: u64 = 10_000;

pub(super) fn between_barriers(walk: &Walk, above: u64, precision: Precision) -> Vec<Method<'_>> {
    let edge = move || walk.edge();
    let line = move || Banded::new(walk, above.into());
    let banded = move |allowance| {
        move |budget: &mut Budget| {
            Ok(line()
                .solve(precision, allowance, budget)?
                .solution(&edge()))
        }
    };
    let mut plan = cheapest_first(vec![
        method("banded", line().cost(), banded(f64::INFINITY)),
        method("Schur", schur::cost(walk, above), move |budget| {
            Ok(schur::solve(walk, above, budget)?.solution(&edge()))
        }),
        method("draining", walk.draining_cost(), move |budget| {
            Ok(walk.drained(budget)?.solution(&edge()))
        }),
    ]);
    // Only banded elimination finds fractions, so it goes first, with just the budget within which
    // it would look for them.
    plan.insert(
        0,
        method(
            "banded",
            line().cost(),
            banded(2.0 * MAX_COST_FOR_FRACTIONS),
        ),
    );
    plan
}

pub(super) fn even_money(system: &System, precision: Precision) -> Vec<Method<'_>> {
    const FEW_STATES: usize = 100;
    let climb = Climb::new(system);
    // A climb visits every level up to the goal. A chain of up to 100 states is cheaper, so that is
    // tried first.
    let max_states = climb.as_ref().map_or(MAX_STATES, |_| FEW_STATES);
    let mut plan = taking_turns(
        move |budget| system.embedded_chain(max_states, budget),
        Absorbing::swept,
        |totals| system.solution(totals),
        precision,
    );
    plan.extend(climb.map(|climb| {
        method("climb", climb.cost(), move |budget| {
            Ok(system.solution(climb.solve(precision, f64::INFINITY, budget)?))
        })
    }));
    plan
}

pub(super) fn unlimited_process(process: &Process, precision: Precision) -> Vec<Method<'_>> {
    let (walk, wait) = (&process.walk, process.rough_length_in_the_open());
    let is_unbounded = process.is_unbounded();
    let (may_escape, is_fair) = (wait.is_infinite(), walk.drift().is_zero());
    if is_unbounded && may_escape && is_fair {
        return vec![method("certain ruin", 0.0, |_| Ok(walk.doomed(None)))];
    }
    // Nothing bounds the wealth, so make the chain finite: cap the peak at a height that play
    // reaches, or falls back from, with a chance below e^−42.
    let escapes = is_unbounded && may_escape && walk.drift().is_positive();
    let bounded = move || {
        let mut bounded = process.clone();
        if is_unbounded {
            let far =
                walk.far().min(walk.reach(wait)) / if escapes { process.cushion } else { 1.0 };
            let far = far.min(NEVER as f64) as i64 + process.top;
            bounded.peaks = i64::MIN..=far;
            if escapes {
                bounded = process.with_goal(far as u64);
            }
        }
        bounded
    };
    let finish = move |totals: Totals<Real>| match walk.above {
        None if escapes => Solution::escaping(totals.ruin),
        None => Totals {
            ruin: 1.into(),
            ..totals
        }
        .solution(&walk.edge()),
        Some(_) => totals.solution(&walk.edge()),
    };
    let forward =
        move |budget: &mut Budget| transient::roughly(&bounded(), NEVER, precision, budget);
    let mut plan = taking_turns(
        move |budget| Absorbing::of(&bounded(), MAX_STATES / 4, budget),
        move |_, budget| forward(budget),
        finish,
        if is_unbounded {
            Precision::Chances
        } else {
            precision
        },
    );
    // The last resort, for a chain too large to list: stepping forward drops states whose chance is
    // below 10⁻⁴⁰.
    plan.push(method("transient", 0.0, move |budget| {
        forward(budget).map(finish)
    }));
    if let (Some(above), Some(fall)) = (walk.above, process.lone_drawdown) {
        let excursions = Excursions::new(walk, above, fall);
        let is_small = above.saturating_mul(fall) <= STATES_FOR_FRACTIONS;
        plan.insert(
            usize::from(is_small),
            method("excursions", excursions.cost(), move |budget| {
                excursions.solve(budget).map(finish)
            }),
        );
    }
    plan
}
