//! How deep explosions go, and how likely it is that something is cut short.
//!
//! A die's chain of explosions is cut when all of its depth + 1 throws explode. An endless call is
//! cut when it is still going where the count stops following it. These events are independent, so
//! the chance that none happens is a product over the tree.

use std::ops::BitOrAssign;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Engine;
use super::dice::weighted_runs;
use crate::ast::die::Die;
use crate::ast::faces::{Faces, Run};
use crate::ast::{Explosion, NodeId};
use crate::dist::Precision;
use crate::dist::{Weight, quotient};
use crate::lower::{Kind, Number, Pool, Simplified};

/// With no depth given, a die explodes at least this often, however unlikely that is.
const LEAST_DEPTH: u32 = 9;

/// The chance that some die of a roll would have exploded again, or some endless call gone on,
/// where the count stopped.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CutShort {
    /// The chance, or a bound on it.
    pub chance: f64,
    /// The true chance may be lower, because which dice are rolled depends on other rolls.
    pub is_upper_bound: bool,
    /// Whether an exploding die is cut.
    #[serde(skip)]
    pub in_explosions: bool,
    /// Whether an endless call is cut.
    #[serde(skip)]
    pub in_calls: bool,
}

/// What kinds of thing a count has cut.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cuts {
    in_explosions: bool,
    in_calls: bool,
    /// Whether anything was cut by [`Cutoffs::cut`](crate::ast::Cutoffs), not by a depth asked for.
    pub(super) is_by_default: bool,
    /// Whether that took some die past [`LEAST_DEPTH`].
    pub(super) is_deep: bool,
}

impl BitOrAssign for Cuts {
    fn bitor_assign(&mut self, other: Self) {
        self.in_explosions |= other.in_explosions;
        self.in_calls |= other.in_calls;
        self.is_by_default |= other.is_by_default;
        self.is_deep |= other.is_deep;
    }
}

/// The chance of a cut within a node.
#[derive(Debug, Clone, Copy)]
pub(super) struct Risk {
    chance: f64,
    is_upper_bound: bool,
}

#[derive(Default)]
pub(super) struct Risks {
    /// The highest figure that each node has had in any case: for an exploding term or a call, its
    /// chance of a cut; for a repeat or a `for`, how often it works out its body.
    highest: FxHashMap<NodeId, f64>,
    /// The risks of the nodes that an earlier row of a sweep has counted.
    adopted: FxHashMap<NodeId, Risk>,
    pub(super) cuts: Cuts,
}

impl<W: Weight> Engine<'_, W> {
    /// Gives the die its depth if none was asked for, and notes the risk that `count` of them run.
    pub(super) fn fix_depth(&mut self, node: NodeId, die: &mut Die, count: i64) {
        let weighted = die.chain.map(|_| weighted_runs(die));
        // That `!o` stops after one extra throw is its rule, and no cut.
        let Some(chain) = (die.chain.as_mut()).filter(|chain| chain.style != Explosion::Once)
        else {
            return;
        };
        let (mut exploding, mut all) = (BigUint::ZERO, BigUint::ZERO);
        for (run, weight) in weighted.into_iter().flatten() {
            let faces = Faces::new([Run { weight: 1, ..run }]);
            exploding += &weight * faces.only(chain.condition, true).weight;
            all += weight * run.length();
        }
        let explodes = quotient(&exploding, &all);
        if self.cutoffs.explode_depth.is_none() && count > 0 {
            // The least depth with explodes^(depth + 1) < cut. For a d10 the quotient is 12 up to
            // rounding, which the margin settles.
            let throws = libm::log(self.cutoffs.cut) / libm::log(explodes).min(-f64::EPSILON);
            chain.depth = LEAST_DEPTH.max((throws + 1e-9) as u32);
            self.risks.cuts.is_by_default = true;
            if chain.depth > LEAST_DEPTH {
                self.risks.cuts.is_deep = true;
                self.hasten_floats();
            }
        }
        if count > 0 {
            let cut = libm::pow(explodes, f64::from(chain.depth) + 1.0);
            self.risks.cuts.in_explosions = true;
            self.risks.raise(node, in_any(count as f64, cut));
        }
    }

    /// The chance at which explosions are cut, unless a depth was asked for.
    pub(super) fn default_cut(&self) -> Option<f64> {
        self.cutoffs
            .explode_depth
            .is_none()
            .then_some(self.cutoffs.cut)
    }

    pub(super) fn note_truncated_call(&mut self) {
        (self.risks.cuts.in_calls, self.risks.cuts.is_by_default) = (true, true);
        self.hasten_floats();
    }

    /// Counts of something that is cut are exact only about an approximation, and they grow long
    /// with its depth. So where floats may take over, counts get half or a quarter of the budget.
    fn hasten_floats(&mut self) {
        self.budget.set_price(match self.precision {
            Precision::Faithful if W::IS_EXACT => 2.0,
            Precision::Automatic if W::IS_EXACT => 4.0,
            _ => 1.0,
        });
    }
}

impl Risks {
    pub(super) fn note_repeat(&mut self, node: NodeId, count: f64) {
        self.raise(node, count);
    }

    pub(super) fn note_call(&mut self, node: NodeId, risk: f64) {
        if risk > 0.0 {
            self.raise(node, risk);
        }
    }

    /// Takes over what an earlier row found of a node.
    pub(super) fn adopt(&mut self, node: NodeId, risk: Option<Risk>, cuts: Cuts) {
        self.adopted.extend(risk.map(|risk| (node, risk)));
        self.cuts |= cuts;
    }

    /// A bound on the chance of a cut in a body, leaving out its last call.
    pub(super) fn bound(&self, program: &Simplified, body: NodeId) -> f64 {
        if self.highest.is_empty() && self.adopted.is_empty() {
            return 0.0;
        }
        self.of(program, body).map_or(0.0, |risk| risk.chance)
    }

    fn raise(&mut self, node: NodeId, amount: f64) {
        let highest = self.highest.entry(node).or_default();
        *highest = highest.max(amount);
    }

    /// `None` if nothing is cut. `kept` is the chance that `given` holds: at worst, every cut is
    /// among the cases that it keeps. `later` bounds the chance in the result's last calls.
    pub(super) fn cut_short(
        &self,
        program: &Simplified,
        kept: f64,
        later: f64,
    ) -> Option<CutShort> {
        let only_later = (later > 0.0).then_some(Risk {
            chance: 0.0,
            is_upper_bound: true,
        });
        let risk = self.of(program, program.tree.root).or(only_later)?;
        Some(CutShort {
            chance: (risk.chance / kept + later).min(1.0),
            is_upper_bound: risk.is_upper_bound || kept < 1.0 || later > 0.0,
            in_explosions: self.cuts.in_explosions,
            in_calls: self.cuts.in_calls,
        })
    }

    /// The node's risk in the case where it is highest, or `None` if nothing in it is cut.
    pub(super) fn of(&self, program: &Simplified, node: NodeId) -> Option<Risk> {
        if let Some(risk) = self.adopted.get(&node) {
            return Some(*risk);
        }
        let (kind, children) = (&program.tree[node].kind, &program.children[node]);
        let highest = self.highest.get(&node).copied();
        let is_rolled = |&child: &NodeId| {
            let kind = &program.tree[program.tree.unsummed(child)].kind;
            !matches!(kind, Kind::Number(Number::Constant(_) | Number::Swept(_)))
        };
        let inner = children.iter().filter_map(|&child| {
            let mut risk = self.of(program, child)?;
            if kind.repeats(child) {
                let has_fixed_count =
                    matches!(kind, Kind::Pool(Pool::Repeat { count, .. }) if !is_rolled(count));
                risk.chance = in_any(highest?, risk.chance);
                risk.is_upper_bound |= !has_fixed_count;
            }
            risk.is_upper_bound |= kind.is_branch(child);
            Some(risk)
        });
        let (is_dice, is_call) = (
            matches!(kind, Kind::Pool(Pool::Dice(_))),
            kind.call().is_some(),
        );
        let own = highest.filter(|_| is_dice || is_call).map(|chance| Risk {
            chance,
            is_upper_bound: is_call || children.iter().any(is_rolled),
        });
        inner.chain(own).reduce(|left, right| Risk {
            chance: left.chance + right.chance - left.chance * right.chance,
            is_upper_bound: left.is_upper_bound || right.is_upper_bound,
        })
    }
}

/// 1 − (1 − chance)^tries, without losing a tiny chance to rounding.
fn in_any(tries: f64, chance: f64) -> f64 {
    if tries <= 1.0 {
        return tries * chance;
    }
    0.0 - libm::expm1(libm::log1p(-chance) * tries)
}
