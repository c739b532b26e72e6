//! Makes each `let` as cheap as its uses allow, and notes what each node depends on.
//!
//! A name that is used once shares nothing, so its value moves to where it is used. A pool that
//! is only ever summed becomes a number. What is left is a number to go through case by case, or a
//! pool to ask joint questions of.

use super::projection::project;
use super::{Kind, Node, Number, Pool, Tally, Tree};
use crate::ast::measure::{Measure, Score};
use crate::ast::{Each, NodeId, Slot, Takes};
use crate::error::Span;

/// Moving only short values keeps a chain of `let`s from building a tree too deep to recurse on.
const MAX_MOVED_HEIGHT: usize = 40;

/// A simplified tree, with facts about each node.
#[derive(Default)]
pub(crate) struct Simplified {
    pub(crate) tree: Tree,
    pub(crate) children: Vec<Vec<NodeId>>,
    /// The names that a node uses but does not define.
    pub(crate) free: Vec<Vec<Slot>>,
    pub(super) heights: Vec<usize>,
    /// Whether anything in a node can fail, as a division by zero does.
    pub(super) can_fail: Vec<bool>,
    /// Whether a call stands anywhere in a node.
    pub(crate) has_call: Vec<bool>,
    /// For each slot, whether a `let` binds it to a pool that may still be unrolled.
    pub(super) is_pool: Vec<bool>,
}

/// How many repeats and branches surround a node.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    repeats: usize,
    branches: usize,
}

#[derive(Clone, Default)]
struct Usage {
    defined_in: Surroundings,
    uses: usize,
    is_repeated: bool,
    is_in_branch: bool,
    needs_dice: bool,
    moved: Option<NodeId>,
}

fn survey(
    tree: &Tree,
    node: NodeId,
    surroundings: Surroundings,
    is_summed: bool,
    usages: &mut [Usage],
) {
    let kind = &tree[node].kind;
    if let Kind::Let { slot, .. } = kind {
        usages[*slot].defined_in = surroundings;
    }
    if let Some(slot) = kind.name() {
        let usage = &mut usages[slot];
        usage.uses += 1;
        usage.is_repeated |= surroundings.repeats > usage.defined_in.repeats;
        usage.is_in_branch |= surroundings.branches > usage.defined_in.branches;
        usage.needs_dice |= !is_summed;
    }
    let sums = matches!(
        kind,
        Kind::Tally(Tally::Sum(_)) | Kind::Number(Number::Measure(Measure::Total(Score::Face), _))
    );
    for child in kind.children() {
        let inner = Surroundings {
            repeats: surroundings.repeats + usize::from(kind.repeats(child)),
            branches: surroundings.branches + usize::from(kind.is_branch(child)),
        };
        survey(tree, child, inner, sums, usages);
    }
}

impl Simplified {
    pub(crate) fn new(tree: &Tree) -> Self {
        if tree.keeps_shape {
            let mut program = Self {
                tree: tree.clone(),
                ..Self::default()
            };
            program.describe_new_nodes();
            return program;
        }
        let tree = &*project(tree);
        let mut usages = vec![Usage::default(); tree.names.len()];
        let mut program = Self {
            tree: tree.without_nodes(),
            is_pool: vec![false; tree.names.len()],
            ..Self::default()
        };
        let mut simplified = |program: &mut Self, root| {
            survey(tree, root, Surroundings::default(), false, &mut usages);
            program.copy(tree, root, &mut usages)
        };
        for (place, function) in tree.functions.iter().enumerate() {
            program.tree.functions[place].body = simplified(&mut program, function.body);
        }
        program.tree.root = simplified(&mut program, tree.root);
        program
    }

    fn copy(&mut self, tree: &Tree, node: NodeId, usages: &mut [Usage]) -> NodeId {
        let mut kind = tree[node].kind.clone();
        if let Some(moved) = kind.name().and_then(|slot| usages[slot].moved) {
            return moved;
        }
        if let Kind::Let { slot, value, body } = kind {
            let mut value = self.copy(tree, value, usages);
            let usage = &mut usages[slot];
            // `let x = 1/(d2-1); if 0 then x else 5` must still fail, so `x` stays out of the branch.
            let would_hide_failure = usage.is_in_branch && self.can_fail[value];
            if usage.uses == 1
                && !usage.is_repeated
                && !would_hide_failure
                && self.heights[value] <= MAX_MOVED_HEIGHT
            {
                usage.moved = Some(value);
                return self.copy(tree, body, usages);
            }
            if !usage.needs_dice || self.is_one_die(value) {
                value = self.tree.total(value);
                self.describe_new_nodes();
            }
            self.is_pool[slot] = self.tree[value].is_pool;
            let body = self.copy(tree, body, usages);
            let height = self.heights[value].max(self.heights[body]);
            let (mut floated, value) = self.float(value, height);
            floated.push((slot, value));
            return self.bind_all(floated, body);
        }
        for child in kind.children_mut() {
            *child = self.copy(tree, *child, usages);
        }
        let floated = self.float_from_children(&mut kind);
        let kind = self.relabelled_before_drawing(kind, &tree[node]);
        let node = self.add_like(kind, &tree[node]);
        self.bind_all(floated, node)
    }

    pub(super) fn add_like(&mut self, kind: Kind, original: &Node) -> NodeId {
        let node = self.add(kind, original.span.clone());
        self.tree.nodes[node].is_tally = original.is_tally;
        node
    }

    /// `[c/13 for c in draw(5, pack)]` is `draw(5, [c/13 for c in pack])`, which lists no hands.
    fn relabelled_before_drawing(&mut self, kind: Kind, original: &Node) -> Kind {
        if let Kind::Pool(Pool::Each(each)) = kind
            && (each.takes, each.filter) == (Takes::Members, None)
            && let Kind::Pool(Pool::Draw { count, pool }) = self.tree[each.pool].kind
            && !(self.tree[each.body].has_dice || self.can_fail[each.body])
        {
            let pool = self.add_like(Pool::Each(Each { pool, ..each }).into(), original);
            return Pool::Draw { count, pool }.into();
        }
        kind
    }

    pub(super) fn add(&mut self, kind: impl Into<Kind>, span: Span) -> NodeId {
        let node = self.tree.add(kind, span);
        self.describe_new_nodes();
        node
    }

    fn is_one_die(&self, node: NodeId) -> bool {
        matches!(&self.tree[node].kind, Kind::Pool(Pool::Dice(dice))
            if self.tree.constant(dice.count) == Some(1) && !dice.adds_dice())
    }

    fn describe_new_nodes(&mut self) {
        for node in self.children.len()..self.tree.nodes.len() {
            let children = self.tree[node].kind.children();
            let mut free: Vec<Slot> = children
                .iter()
                .flat_map(|&child| &self.free[child])
                .copied()
                .collect();
            let kind = &self.tree[node].kind;
            free.extend(kind.name());
            free.retain(|&slot| kind.slot() != Some(slot));
            self.has_call
                .push(kind.call().is_some() || children.iter().any(|&child| self.has_call[child]));
            free.sort_unstable();
            free.dedup();
            self.free.push(free);
            self.heights.push(
                1 + children
                    .iter()
                    .map(|&child| self.heights[child])
                    .max()
                    .unwrap_or(0),
            );
            self.can_fail.push(
                self.tree.can_fail(node) || children.iter().any(|&child| self.can_fail[child]),
            );
            self.children.push(children);
        }
    }
}
