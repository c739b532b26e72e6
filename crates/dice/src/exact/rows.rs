//! Work that the rows of a sweep share.
//!
//! In `for n in 1..100; for dc in 1..100; (n)d10! >= dc`, the total of the dice depends on n alone.
//! So it is counted once for each n, and kept for the other 99 rows. That is done for each largest
//! part of the tree that rolls dice, gives a number, and uses no `let` name and not every sweep.

use rustc_hash::FxHashMap;

use super::cut::{Cuts, Risk};
use super::{Engine, RcDist};
use crate::ast::{NodeId, Script};
use crate::dist::Weight;
use crate::dist::budget::table_bytes;
use crate::error::Result;
use crate::lower::{Kind, Number, Simplified};

/// The memory for the distributions that all of a program's results keep. Past it, a part is counted again for each row.
const MAX_KEPT_BYTES: f64 = 300e6;

/// A set of sweeps, one bit each. Those from the 64th on share the last bit.
type Sweeps = u64;

fn bit(sweep: usize) -> Sweeps {
    1 << sweep.min(63)
}

pub(super) struct Sharing {
    /// The nodes whose distributions are kept, each with the sweeps that it uses.
    nodes: FxHashMap<NodeId, Sweeps>,
    /// This result's part of [`MAX_KEPT_BYTES`].
    max_bytes: f64,
}

impl Sharing {
    pub(super) fn new(program: &Simplified, script: &Script) -> Self {
        let tree = &program.tree;
        // A call is taken to use the sweeps of every function.
        let direct = sweeps_used(program, 0);
        let in_functions = tree.functions.iter().map(|function| direct[function.body]);
        let used = sweeps_used(program, in_functions.fold(0, |all, used| all | used));
        let every = (0..script.sweeps.len()).fold(0, |all, sweep| all | bit(sweep));
        let mut shared = FxHashMap::default();
        let roots = tree
            .functions
            .iter()
            .map(|function| function.body)
            .chain([tree.root]);
        // Each node to visit, with the sweeps of the nearest shared node above it.
        let mut stack: Vec<_> = roots.map(|root| (root, every)).collect();
        while let Some((node, mut above)) = stack.pop() {
            if used[node] != above
                && tree[node].has_dice
                && program.free[node].is_empty()
                && is_plain_number(program, node)
            {
                above = used[node];
                shared.insert(node, above);
            }
            stack.extend(program.children[node].iter().map(|&child| (child, above)));
        }
        Self {
            nodes: shared,
            max_bytes: MAX_KEPT_BYTES / script.results.len() as f64,
        }
    }
}

fn sweeps_used(program: &Simplified, in_calls: Sweeps) -> Vec<Sweeps> {
    let mut used = Vec::new();
    for (node, children) in program.tree.nodes.iter().zip(&program.children) {
        let mut own = node.kind.call().map_or(0, |_| in_calls);
        if let Kind::Number(Number::Swept(sweep)) = node.kind {
            own = bit(sweep);
        }
        used.push(children.iter().fold(own, |all, &child| all | used[child]));
    }
    used
}

/// Tallies and steps are numbers in tables that each row makes for itself, so they cannot be shared.
fn is_plain_number(program: &Simplified, node: NodeId) -> bool {
    match &program.tree[node].kind {
        Kind::If {
            then, otherwise, ..
        } => is_plain_number(program, *then) && is_plain_number(program, *otherwise),
        Kind::Let { body, .. } => is_plain_number(program, *body),
        Kind::Number(Number::Given { .. }) | Kind::Tally(_) | Kind::Pool(_) | Kind::Step(_) => {
            false
        }
        Kind::Number(_) => !program.tree[node].is_tally,
    }
}

/// A node's distribution or its refusal, and what was cut on the way.
struct Kept<W> {
    odds: Result<RcDist<W>>,
    risk: Option<Risk>,
    cuts: Cuts,
    bytes: f64,
}

/// For each shared node, what has been counted, by the limits in force and the values of its sweeps.
#[derive(Default)]
pub(super) struct Store<W> {
    kept: FxHashMap<NodeId, FxHashMap<Vec<i64>, Kept<W>>>,
    bytes: f64,
}

impl<W: Weight> Engine<'_, W> {
    pub(super) fn is_shared(&self, node: NodeId) -> bool {
        self.rows
            .as_ref()
            .is_some_and(|(sharing, _)| sharing.nodes.contains_key(&node))
    }

    /// The distribution of a shared node, from an earlier row if one has counted it.
    #[inline(never)]
    pub(super) fn shared_between_rows(&mut self, node: NodeId) -> Result<RcDist<W>> {
        let Some((sharing, store)) = &self.rows else {
            return self.compute(node);
        };
        let used = sharing.nodes[&node];
        let values = self
            .swept
            .iter()
            .enumerate()
            .filter(|(sweep, _)| used & bit(*sweep) != 0);
        let limits =
            [self.cutoffs.cut, self.budget.negligible()].map(|limit| limit.to_bits() as i64);
        let key: Vec<i64> = values.map(|(_, value)| *value).chain(limits).collect();
        if let Some(kept) = store.kept.get(&node).and_then(|kept| kept.get(&key)) {
            let odds = kept.odds.clone();
            self.risks.adopt(node, kept.risk, kept.cuts);
            return odds;
        }
        // Only the cuts within this node go with it into other rows.
        let earlier = std::mem::take(&mut self.risks.cuts);
        let odds = self.compute(node);
        let (risk, cuts) = (self.risks.of(self.program, node), self.risks.cuts);
        self.risks.cuts |= earlier;
        let bytes = match &odds {
            Ok(odds) => 200.0 + table_bytes(odds.size(), odds.bits()),
            // Counts that were too large once need not use up the budget of every row.
            Err(error) if W::IS_EXACT && error.may_yield_to_floats() => 500.0,
            Err(_) => return odds,
        };
        if let Some((sharing, store)) = &mut self.rows {
            let kept = store.kept.entry(node).or_default();
            // If the node uses just the outer sweeps, their earlier values never come again.
            if used & used.wrapping_add(1) == 0 {
                store.bytes -= kept.drain().map(|(_, old)| old.bytes).sum::<f64>();
            }
            if store.bytes + bytes <= sharing.max_bytes {
                store.bytes += bytes;
                let odds = odds.clone();
                kept.insert(
                    key,
                    Kept {
                        odds,
                        risk,
                        cuts,
                        bytes,
                    },
                );
            }
        }
        odds
    }
}
