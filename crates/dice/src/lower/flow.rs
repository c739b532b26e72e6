//! Which nodes have to keep their dice, and which can become a total at once.
//!
//! A value *flows* from a branch to its `if`, from a `let` or an argument to the uses of its name,
//! and from a body to the calls of its function. In `def f(n) = (n)d6; let p = f(5); [p]cs6` the
//! dice flow from `(n)d6` through the call and `p` into the square brackets, so all along that path
//! they stay a pool. In `f(5) + 1` nothing looks at single dice, and the call gives a total, which
//! has far fewer values than a pool has rolls.
//!
//! Both questions are searches in the graph of flows: forward from the nodes that make pools, and
//! backward from the operands whose members are looked at.

use crate::ast::measure::Measure;
use crate::ast::{Kind, NodeId, Options, Slot, Takes, Tree};

/// Its vertices are the nodes, and after them the slots.
pub(super) struct Flow {
    first_slot: usize,
    holds_pool: Vec<bool>,
    needs_dice: Vec<bool>,
    /// Whether the value is all that such an operand holds, as `p` is in `[p]kh1` and not in `[p, d6]kh1`.
    is_whole_operand: Vec<bool>,
}

impl Flow {
    /// Each call must have the right number of arguments.
    pub(super) fn of(tree: &Tree) -> Self {
        let first_slot = tree.nodes.len();
        let vertex = |slot: &Slot| first_slot + slot;
        let (mut flows, mut pools, mut operands) = (Vec::new(), Vec::new(), Vec::new());
        let mut parts_of_pools = Vec::new();
        for (node, written) in tree.nodes.iter().enumerate() {
            let kind = &written.kind;
            if !matches!(kind, Kind::Choice(..)) {
                flows.extend(kind.passes_on().into_iter().map(|child| (child, node)));
            }
            let mut makes_pool = kind.is_pool();
            match kind {
                Kind::Name(slot) => {
                    flows.push((vertex(slot), node));
                    makes_pool = false;
                }
                Kind::Brackets(_) => makes_pool = false,
                Kind::Dice(dice) => {
                    makes_pool = dice.adds_dice() || tree.constant(dice.count) != Some(1);
                }
                Kind::Let { slot, value, .. } => flows.push((*value, vertex(slot))),
                Kind::Call(function, arguments) => {
                    let function = &tree.functions[*function];
                    let parameters = function.parameters.iter().map(vertex);
                    flows.extend(arguments.iter().copied().zip(parameters));
                    flows.push((function.body, node));
                }
                Kind::Deal {
                    hand, rest, pool, ..
                } => {
                    pools.extend([hand, rest].map(vertex));
                    operands.push(*pool);
                }
                Kind::Each(each) | Kind::Choice(_, Options::Each(each)) => {
                    pools.extend((each.takes != Takes::Members).then(|| vertex(&each.slot)));
                    operands.push(each.pool);
                }
                Kind::Measure(measure, _) if *measure == Measure::SUM => {}
                Kind::Union(parts) if parts.len() > 1 => parts_of_pools.extend(parts),
                Kind::Measure(_, parts) | Kind::Union(parts) => operands.extend(parts),
                Kind::Size(pool) | Kind::Select(pool, _) | Kind::Draw { pool, .. } => {
                    operands.push(*pool);
                }
                Kind::Cancel(kept, removed) => operands.extend([kept, removed]),
                Kind::Constant(_)
                | Kind::Unary(..)
                | Kind::Chain(..)
                | Kind::Field(..)
                | Kind::Symbol(_)
                | Kind::Choice(_, Options::Listed(_))
                | Kind::Given { .. }
                | Kind::If { .. }
                | Kind::Case { .. }
                | Kind::Repeat { .. }
                | Kind::Deck(_)
                | Kind::Range(..) => {}
            }
            pools.extend(makes_pool.then_some(node));
        }
        let vertices = first_slot + tree.names.len();
        let backward: Vec<_> = flows.iter().map(|&(from, to)| (to, from)).collect();
        Self {
            first_slot,
            holds_pool: reached(vertices, flows, pools),
            needs_dice: reached(
                vertices,
                backward.clone(),
                [&operands[..], &parts_of_pools].concat(),
            ),
            is_whole_operand: reached(vertices, backward, operands),
        }
    }

    /// Whether the node can give a pool of more or fewer than one die.
    pub(super) fn holds_pool(&self, node: NodeId) -> bool {
        self.holds_pool[node]
    }

    /// Whether anything but the total of the node's value is used.
    pub(super) fn needs_dice(&self, node: NodeId) -> bool {
        self.needs_dice[node]
    }

    /// Whether a choice among pools is asked about its dice, as in `largest_set(best(5d6, 6d4))`.
    /// It gives one total, so that would surely not answer what was meant.
    pub(super) fn is_taken_for_dice(&self, tree: &Tree, choice: NodeId) -> bool {
        let mut options = tree[choice].kind.passes_on().into_iter();
        self.is_whole_operand[choice]
            && options.any(|option| self.holds_pool[tree.unsummed(option)])
    }

    /// Whether anything but the total of the name in a slot is used.
    pub(super) fn name_needs_dice(&self, slot: Slot) -> bool {
        self.needs_dice[self.first_slot + slot]
    }
}

/// For each vertex, whether the edges lead to it from one of `waiting`.
fn reached(vertices: usize, mut edges: Vec<(usize, usize)>, mut waiting: Vec<usize>) -> Vec<bool> {
    edges.sort_unstable();
    let mut is_reached = vec![false; vertices];
    while let Some(vertex) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[vertex], true) {
            let first = edges.partition_point(|(from, _)| *from < vertex);
            let out = edges[first..]
                .iter()
                .take_while(|(from, _)| *from == vertex);
            waiting.extend(out.map(|(_, to)| to));
        }
    }
    is_reached
}
