//! The one place that chooses a method.
//!
//! A plan lists the methods that suit a game, the preferred first. Each either answers, or gives way
//! to the next because the game is beyond it. The tests hold every method of a plan to the reference
//! implementation, whichever would have been chosen.

mod unlimited;

use std::cell::{Cell, OnceCell, RefCell};

use heptad_common::budget::{Budget, Halt};
use num_traits::{Signed, Zero};

use super::Solver;
use super::closed::simple_walk::SimpleWalk;
use super::lattice::endless::FarGoal;
use super::lattice::generating::Circles;
use super::lattice::ladder_heights::LadderHeights;
use super::law::Positions;
use super::limits::{MAX_STATES, OUT_OF_REACH, OVERRUN, SECOND, TRIAL, or_else};
use super::markov::even_money::backward::Backward;
use super::markov::transient;
use super::method::{Method, cheapest_first, method};
use crate::model::{Model, NEVER, Process, System, Walk};
use crate::number::Real;
use crate::solve::solution::{Amount, Precision, Solution, Totals};
use unlimited::{between_barriers, even_money, unlimited_process};

/// A method that costs less than this is run without first looking for a cheaper one.
const QUICK: f64 = SECOND / 20.0;
/// Up to this many bets, stepping through them is cheaper than proving that the limit changes
/// nothing.
const LATE: u64 = 10_000;

/// Work that serves other starts of the same game.
#[derive(Default)]
pub(super) struct Memo {
    ladder_heights: OnceCell<LadderHeights>,
    /// The largest budget at which the ladder heights have failed. They are retried only with twice
    /// as much.
    ladder_heights_cost: Cell<f64>,
    circles: RefCell<Circles>,
    backward: RefCell<Option<Backward>>,
}

impl Solver<'_> {
    pub(super) fn plan<'a>(
        &'a self,
        model: &'a Model,
        within: Option<u64>,
        precision: Precision,
    ) -> Vec<Method<'a>> {
        match (model, within) {
            // No floor and no goal: the game had only a drawdown or a streak, and its bet never
            // loses.
            (Model::Walk(walk), None) if !walk.has_floor() && walk.above.is_none() => {
                vec![method("no end", 0.0, |_| Ok(Solution::escaping(0.into())))]
            }
            (Model::Walk(walk), None) if !walk.has_floor() && walk.longest_rise() == 0 => {
                vec![method("no end", 0.0, |_| {
                    Ok(Solution {
                        bets: Amount::Infinite,
                        ..Solution::new(0.into(), 0.into())
                    })
                })]
            }
            (Model::Walk(walk), None) if !walk.has_floor() => {
                vec![method("upside down", 0.0, move |_| {
                    let mirrored = Model::Walk(walk.towards_ruin());
                    let Solution { ruin, bets, .. } = self.attempt(&mirrored, None, precision)?;
                    Ok(Solution {
                        gain: match &bets {
                            Amount::Finite(bets) => (bets * walk.edge()).into(),
                            _ => Amount::Unknown,
                        },
                        bets,
                        ..Solution::new(ruin, 0.into())
                    })
                })]
            }
            (Model::Walk(walk), None) => match (SimpleWalk::of(walk), walk.above) {
                (Some((simple, moving)), _) => vec![method("simple walk", 0.0, move |_| {
                    Ok(simple.solve(&moving, &walk.unit()))
                })],
                (None, Some(above)) => between_barriers(walk, above, precision),
                (None, None) => self.endless(walk),
            },
            (Model::Walk(walk), Some(limit)) => self.limited_walk(model, walk, limit, precision),
            (Model::Process(_, Some(system)), None) => even_money(system, precision),
            (Model::Process(process, None), None) => unlimited_process(process, precision),
            (Model::Process(process, system), Some(limit)) => {
                self.limited_process(model, process, system.as_ref(), limit, precision)
            }
            _ => Vec::new(),
        }
    }

    fn endless<'a>(&'a self, walk: &'a Walk) -> Vec<Method<'a>> {
        if walk.longest_fall() == 1 {
            return vec![method("skip-free walk", 0.0, |_| Ok(walk.skip_free()))];
        }
        let draining = method("draining", walk.draining_cost(), |budget| {
            Ok(walk.endless(walk.drained(budget)?))
        });
        // The cost of the ladder heights cannot be forecast, so they may spend what draining would,
        // from 5 ms to 3 s.
        let (trial, memo) = (draining.cost.clamp(QUICK / 10.0, TRIAL), &self.memo);
        let mut plan = vec![method("ladder heights", 0.0, move |budget| {
            if memo.ladder_heights.get().is_none() && trial > 2.0 * memo.ladder_heights_cost.get() {
                memo.ladder_heights_cost.set(trial);
                let found = budget.capped(trial, |budget| LadderHeights::of(walk, budget))?;
                memo.ladder_heights.get_or_init(|| found);
            }
            let heights = memo.ladder_heights.get().ok_or(OUT_OF_REACH)?;
            Ok(if walk.drift().is_positive() {
                Solution::escaping(heights.ruin(walk.below, budget)?)
            } else {
                walk.doomed(Some(heights.loss(walk.below, budget)?))
            })
        })];
        let far = FarGoal::new(walk)
            .map(|far| method("far goal", far.line.cost(), move |budget| far.solve(budget)));
        plan.extend(cheapest_first([draining].into_iter().chain(far).collect()));
        if walk.drift().is_zero() {
            plan.push(method("certain ruin", 0.0, |_| Ok(walk.doomed(None))));
        }
        plan
    }

    fn limited_walk<'a>(
        &'a self,
        model: &'a Model,
        walk: &'a Walk,
        limit: u64,
        precision: Precision,
    ) -> Vec<Method<'a>> {
        let edge = move || walk.edge();
        if walk.can_end(limit) == [false; 2] {
            return vec![method("out of reach", 0.0, move |_| {
                Ok(Totals::flat(0.into(), 0.into(), limit.into()).solution(&edge()))
            })];
        }
        let mut plan = Vec::new();
        let longest = walk.longest_fall().max(walk.longest_rise());
        if precision == Precision::Fractions
            && longest.saturating_mul(limit.min(LATE)) < i64::MAX as u64
        {
            plan.push(method("fractions", 0.0, move |budget| {
                Ok(
                    transient::exactly(&Process::new(walk.clone()), limit, budget)?
                        .solution(&edge()),
                )
            }));
        }
        if let Some((simple, _)) =
            SimpleWalk::of(walk).filter(|(_, moving)| *moving == Real::from(1))
        {
            plan.push(method("first passage", 0.0, move |_| {
                Ok(simple.within(limit).solution(&edge()))
            }));
            return plan;
        }
        let clipped = walk.clipped(limit);
        let convolution = method(
            "convolution",
            clipped.convolution_cost(limit, precision),
            move |budget| {
                Ok(clipped
                    .convolved(limit, precision, budget)?
                    .solution(&edge()))
            },
        );
        let settled = method("settled", 0.0, move |_| {
            self.settled(model, walk.ln_late(limit).ok_or(OUT_OF_REACH)?)
        });
        // "Settled" gives no mean gain for a game that may go on for ever, so there convolution
        // stays first up to 1.5 s.
        let is_sure_to_end = walk.above.is_some() || walk.drift().is_negative();
        let is_quick = convolution.cost < if is_sure_to_end { QUICK } else { 1.5 * SECOND };
        // The generating function may cost as much as the convolutions that it replaces: one, or
        // about ten in a search.
        let worth = convolution.cost * if self.has_many_starts { 10.0 } else { 1.0 };
        let generating = (walk.above.is_none() && walk.longest_fall() > 0).then(|| {
            method("generating function", 0.0, move |budget| {
                let circles = &mut self.memo.circles.borrow_mut();
                let totals = budget.capped(worth.min(SECOND), |budget| {
                    circles.solve(walk, limit, precision, budget)
                })?;
                Ok(totals.solution(&edge()))
            })
        });
        let order = if is_quick {
            [generating, Some(convolution), Some(settled)]
        } else {
            [Some(settled), generating, Some(convolution)]
        };
        plan.extend(order.into_iter().flatten());
        if is_sparse(walk, limit) {
            plan.push(method("transient", 0.0, move |budget| {
                let process = Process::new(walk.clone());
                Ok(transient::roughly(&process, limit, precision, budget)?.solution(&edge()))
            }));
        }
        plan
    }

    fn limited_process<'a>(
        &'a self,
        model: &'a Model,
        process: &'a Process,
        system: Option<&'a System>,
        limit: u64,
        precision: Precision,
    ) -> Vec<Method<'a>> {
        let mut plan = Vec::new();
        if precision == Precision::Fractions {
            plan.push(method("fractions", 0.0, move |budget| {
                Ok(transient::exactly(process, limit, budget)?.solution(&process.walk.edge()))
            }));
        }
        if let Some(system) = system.filter(|system| system.goal != u64::MAX && limit > LATE) {
            let settled = move |longest_mean| {
                self.settled(model, Solution::ln_outlasting(limit, longest_mean))
            };
            plan.push(method("settled", 0.0, move |budget| {
                or_else(settled(system.longest_mean()), || {
                    settled(
                        system
                            .embedded_chain(MAX_STATES / 4, budget)?
                            .longest_mean(budget)?,
                    )
                })
            }));
        }
        let forward = move |budget: &mut Budget| {
            Ok(transient::roughly(process, limit, precision, budget)?
                .solution(&process.walk.edge()))
        };
        if let Some(system) = system
            && let Some(cost) = self.prepare_backward(system, limit)
        {
            // Backward induction covers every wealth, and one start may reach few of them. So
            // stepping forward gets the first try, at a like cost.
            if !self.has_many_starts {
                plan.push(method("transient", 0.0, move |budget| {
                    budget.capped(OVERRUN * cost, forward)
                }));
            }
            plan.push(method("backward induction", 0.0, move |budget| {
                let mut backward = self.memo.backward.borrow_mut();
                let totals = backward.as_mut().ok_or(OUT_OF_REACH)?.solve(
                    system.start,
                    precision,
                    budget,
                )?;
                Ok(totals.solution(&process.walk.edge()))
            }));
        }
        plan.push(method("transient", 0.0, forward));
        plan
    }

    /// Sees that the memo's backward induction covers this start, and gives the cost of a pass.
    fn prepare_backward(&self, system: &System, limit: u64) -> Option<f64> {
        let mut known = self.memo.backward.borrow_mut();
        if !known
            .as_ref()
            .is_some_and(|known| known.covers(system.start))
        {
            let wider = Backward::new(system, limit, self.has_many_starts);
            *known = Some(wider.filter(|wider| wider.cost() <= 6.0 * SECOND)?);
        }
        known.as_ref().map(Backward::cost)
    }

    /// The unlimited answer, if games end after the limit too seldom to change it.
    fn settled(&self, model: &Model, ln_late: f64) -> Result<Solution, Halt> {
        // The limit is harmless only if P(play outlasts it) < e^−45 × each chance. No chance is
        // above 1, so test against 1 before paying for the unlimited answer.
        if Solution::new(1.into(), 0.into()).is_negligible(ln_late) {
            let unlimited = self.attempt(model, None, Precision::Chances)?;
            if unlimited.is_negligible(ln_late) {
                return Ok(unlimited.limited());
            }
        }
        Err(OUT_OF_REACH)
    }
}

/// Whether a list of states beats a row of all levels. After n bets, three outcomes reach about
/// n²/2 positions, and the row has n × span levels. For +0.9090909, 0 and −1 the span is
/// 19,090,909.
fn is_sparse(walk: &Walk, limit: u64) -> bool {
    let span = walk.longest_fall() + walk.longest_rise();
    walk.steps.len() == 3 && span / walk.stride().unsigned_abs() > limit
}

/// The methods for the law of the final position. `marks` are the positions whose two tails must
/// keep their digits.
pub(super) fn law<'a>(
    model: &'a Model,
    limit: u64,
    marks: &'a [f64],
    precision: Precision,
) -> Vec<Method<'a, Positions>> {
    let (process, walk) = match model {
        Model::Process(process, _) => (process.clone(), None),
        // With no limit, pushes change nothing.
        Model::Walk(walk) if limit == NEVER => {
            (Process::new(walk.moving().0), Some(walk.moving().0))
        }
        Model::Walk(walk) => (Process::new(walk.clone()), Some(walk.clone())),
        Model::Over(_) | Model::Brownian(_) => return Vec::new(),
    };
    let counted = process.clone();
    let mut plan = Vec::from_iter((precision == Precision::Fractions).then(|| {
        method("fractions", 0.0, move |budget| {
            transient::exact_law(&counted, limit, budget)
        })
    }));
    plan.push(match walk.filter(|walk| !is_sparse(walk, limit)) {
        Some(walk) => method("convolution", 0.0, move |budget| {
            walk.law(limit, marks, precision, budget)
        }),
        None => method("transient", 0.0, move |budget| {
            transient::law(&process, limit, marks, precision, budget)
        }),
    });
    plan
}
