//! The entries of a plan, and ways to order them.

use std::cell::OnceCell;
use std::rc::Rc;

use heptad_common::budget::{Budget, Halt};

use super::limits::TRIAL;
use super::markov::absorbing::Absorbing;
use super::markov::elimination::Chain;
use crate::number::Real;
use crate::solve::solution::{Precision, Solution, Totals};

type Run<'a, T> = dyn Fn(&mut Budget) -> Result<T, Halt> + 'a;

pub(super) struct Method<'a, T = Solution> {
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "the tests say which method failed")
    )]
    pub(super) name: &'static str,
    /// The forecast cost. It is 0 for a cheap method, and for one that gives up by itself when it
    /// cannot finish.
    pub(super) cost: f64,
    pub(super) run: Box<Run<'a, T>>,
}

pub(super) fn method<'a, T>(
    name: &'static str,
    cost: f64,
    run: impl Fn(&mut Budget) -> Result<T, Halt> + 'a,
) -> Method<'a, T> {
    Method {
        name,
        cost,
        run: Box::new(run),
    }
}

pub(super) fn cheapest_first(mut methods: Vec<Method>) -> Vec<Method> {
    methods.sort_by(|first, second| first.cost.total_cmp(&second.cost));
    methods
}

/// Elimination and iteration on the chain that `explore` finds. Long steps make the matrix fill in
/// during elimination, and long games make iteration converge slowly. Neither cost can be forecast,
/// so they alternate with growing budgets: a sparse elimination's, then 3 s each, then all there
/// is.
pub(super) fn taking_turns<'a>(
    explore: impl Fn(&mut Budget) -> Result<Absorbing, Halt> + Copy + 'a,
    iterate: impl Fn(&Absorbing, &mut Budget) -> Result<Totals<Real>, Halt> + Copy + 'a,
    finish: impl Fn(Totals<Real>) -> Solution + Copy + 'a,
    precision: Precision,
) -> Vec<Method<'a>> {
    let explored = Rc::new(OnceCell::new());
    let turn = |(eliminates, allowance): (bool, Option<f64>)| {
        let explored = Rc::clone(&explored);
        let name = if eliminates {
            "elimination"
        } else {
            "iteration"
        };
        method(name, 0.0, move |budget| {
            let chain = explored.get_or_init(|| explore(budget));
            let chain = chain.as_ref().map_err(|&halt| halt)?;
            let allowance = allowance.unwrap_or(chain.sparse_cost());
            let totals = if eliminates {
                chain.solve(precision, allowance, budget)
            } else {
                budget.capped(allowance, |budget| iterate(chain, budget))
            };
            totals.map(finish)
        })
    };
    let (brief, full) = (Some(TRIAL), Some(f64::INFINITY));
    let turns = [
        (true, None),
        (false, brief),
        (true, brief),
        (false, full),
        (true, full),
    ];
    turns.map(turn).into()
}
