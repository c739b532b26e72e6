//! How likely the depth is to cut an exploding chain short.
//!
//! A chain is cut when all of its depth + 1 throws explode. Chains are independent, so the chance
//! that none is cut is a product over the tree.

use num_bigint::BigUint;
use serde::Serialize;

use super::dice::weighted_runs;
use crate::ast::die::Die;
use crate::ast::faces::{Faces, Run};
use crate::ast::{Explosion, NodeId};
use crate::dist::quotient;
use crate::lower::{Kind, Pool, Simplified};

/// The chance that some die of a roll would have exploded again, but for the depth.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CutShort {
    /// The chance, or a bound on it.
    pub chance: f64,
    /// The true chance may be lower, because which dice are rolled depends on other rolls.
    pub is_upper_bound: bool,
}

/// For each exploding term, the highest chance of a cut that it had; the same for each call; and
/// for each repeat or `for`, its highest count.
pub(super) struct Risks {
    highest: Vec<Option<f64>>,
    is_any_noted: bool,
}

impl Risks {
    pub(super) fn new(program: &Simplified) -> Self {
        Self {
            highest: vec![None; program.tree.nodes.len()],
            is_any_noted: false,
        }
    }

    pub(super) fn note_dice(&mut self, node: NodeId, die: &Die, count: i64) {
        // That `!o` stops after one extra throw is its rule, and no cut.
        let Some(chain) = die
            .chain
            .filter(|chain| chain.style != Explosion::Once && count > 0)
        else {
            return;
        };
        let (mut exploding, mut all) = (BigUint::ZERO, BigUint::ZERO);
        for (run, weight) in weighted_runs(die) {
            exploding += &weight
                * Faces::new([Run { weight: 1, ..run }])
                    .only(chain.condition, true)
                    .weight;
            all += weight * run.length();
        }
        let cut = libm::pow(quotient(&exploding, &all), f64::from(chain.depth) + 1.0);
        self.is_any_noted = true;
        self.raise(node, in_any(count as f64, cut));
    }

    pub(super) fn note_repeat(&mut self, node: NodeId, count: f64) {
        self.raise(node, count);
    }

    pub(super) fn note_call(&mut self, node: NodeId, risk: f64) {
        if risk > 0.0 {
            self.raise(node, risk);
        }
    }

    /// A bound on the chance of a cut in a body, leaving out its last call.
    pub(super) fn bound(&self, program: &Simplified, body: NodeId) -> f64 {
        let risk = self.is_any_noted.then(|| self.risk(program, body));
        risk.flatten().map_or(0.0, |(chance, _)| chance)
    }

    fn raise(&mut self, node: NodeId, amount: f64) {
        self.highest[node] = Some(self.highest[node].map_or(amount, |earlier| earlier.max(amount)));
    }

    /// `None` if nothing explodes. `kept` is the chance that `given` holds: at worst, every cut is
    /// among the cases that it keeps. `in_calls` bounds the chance in the result's last calls.
    pub(super) fn cut_short(
        &self,
        program: &Simplified,
        kept: f64,
        in_calls: f64,
    ) -> Option<CutShort> {
        let (chance, varies) = self
            .risk(program, program.tree.root)
            .or((in_calls > 0.0).then_some((0.0, true)))?;
        Some(CutShort {
            chance: (chance / kept + in_calls).min(1.0),
            is_upper_bound: varies || kept < 1.0 || in_calls > 0.0,
        })
    }

    /// The chance of a cut in this node at its highest, and whether it can be lower.
    fn risk(&self, program: &Simplified, node: NodeId) -> Option<(f64, bool)> {
        let (kind, children) = (&program.tree[node].kind, &program.children[node]);
        let is_rolled = |child: NodeId| program.tree.constant(child).is_none();
        let inner = children.iter().filter_map(|&child| {
            let (chance, varies) = self.risk(program, child)?;
            Some(match kind {
                Kind::Pool(Pool::Repeat { count, body }) if child == *body => (
                    in_any(self.highest[node]?, chance),
                    varies || is_rolled(*count),
                ),
                Kind::Pool(Pool::Each(_)) if kind.repeats(child) => {
                    (in_any(self.highest[node]?, chance), true)
                }
                _ => (chance, varies || kind.is_branch(child)),
            })
        });
        let own = self.highest[node]
            .filter(|_| matches!(kind, Kind::Pool(Pool::Dice(_))) || kind.call().is_some());
        let own = own.map(|chance| {
            (
                chance,
                kind.call().is_some() || children.iter().copied().any(is_rolled),
            )
        });
        inner
            .chain(own)
            .reduce(|left, right| (left.0 + right.0 - left.0 * right.0, left.1 || right.1))
    }
}

/// 1 − (1 − chance)^tries, without losing a tiny chance to rounding.
fn in_any(tries: f64, chance: f64) -> f64 {
    if tries <= 1.0 {
        return tries * chance;
    }
    0.0 - libm::expm1(libm::log1p(-chance) * tries)
}
