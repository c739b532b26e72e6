//! Takes the symbols that nothing counts off the dice and cards.
//!
//! `20d{"hit", "crit", "miss", "fumble"}` has 1,771 tallies. If only `.hit` is asked of it, the
//! other three faces may as well be blank, and there are 21.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Kind, Number, Pool, Tally, Tree};
use crate::ast::faces::{Faces, Run};
use crate::ast::value::{Symbol, Tallies};
use crate::ast::{NodeId, Sides, Takes};

/// The symbols whose counts matter, or `None` if the whole value does.
type Wanted = Option<BTreeSet<Symbol>>;

pub(super) fn project(tree: &Tree) -> Cow<'_, Tree> {
    let mut kinds = tree.nodes.iter().map(|node| &node.kind);
    if !kinds.any(|kind| matches!(kind, Kind::Number(Number::Field(..)))) {
        return Cow::Borrowed(tree);
    }
    let (mut projected, mut names) = (tree.clone(), vec![Some(BTreeSet::new()); tree.names.len()]);
    let bodies = tree.functions.iter().map(|function| function.body);
    for root in bodies.chain([tree.root]) {
        keep(&mut projected, root, &None, &mut names);
    }
    Cow::Owned(projected)
}

/// What a node of this kind needs of a child. Wanting the whole value is always safe.
fn wanted_of(kind: &Kind, child: NodeId, wanted: &Wanted, names: &[Wanted]) -> Wanted {
    let is_passed_on = match kind {
        Kind::Number(Number::Field(_, symbol)) => return Some([*symbol].into()),
        Kind::Let { slot, value, .. } if child == *value => return names[*slot].clone(),
        // Blanking a symbol would merge subsets that differ only in it.
        Kind::Pool(Pool::Each(each)) if child == each.pool && each.takes == Takes::Members => {
            return names[each.slot].clone();
        }
        Kind::Let { .. } | Kind::Tally(Tally::Sum(_)) | Kind::Pool(Pool::Union(_)) => true,
        Kind::If { condition, .. } => child != *condition,
        Kind::Pool(Pool::Each(each)) => child == each.body,
        Kind::Tally(Tally::Scale { tally: inner, .. })
        | Kind::Pool(Pool::Repeat { body: inner, .. } | Pool::Draw { pool: inner, .. }) => {
            child == *inner
        }
        Kind::Number(_) | Kind::Pool(_) | Kind::Step(_) => false,
    };
    wanted.clone().filter(|_| is_passed_on)
}

/// `names` gathers what is wanted of each slot.
fn keep(tree: &mut Tree, node: NodeId, wanted: &Wanted, names: &mut [Wanted]) {
    let kind = tree[node].kind.clone();
    // The uses of a name are seen before its value, which is the first child.
    for child in kind.children().into_iter().rev() {
        let of_child = wanted_of(&kind, child, wanted, names).filter(|_| tree[child].is_tally);
        keep(tree, child, &of_child, names);
    }
    if let Some(slot) = kind.name() {
        names[slot] = names[slot]
            .take()
            .zip(wanted.as_ref())
            .map(|(mut all, more)| {
                all.extend(more);
                all
            });
    }
    let (Some(symbols), kind) = (wanted, &mut tree.nodes[node].kind) else {
        return;
    };
    if let Kind::Number(Number::Constant(tally)) = kind {
        *tally = only(&mut tree.tallies, *tally, symbols);
    } else if let Kind::Pool(Pool::Deck(cards)) = kind {
        *cards = only_on(&mut tree.tallies, cards, symbols);
    } else if let Kind::Pool(Pool::Dice(dice)) = kind
        && let Sides::Listed(faces) = &mut dice.sides
    {
        *faces = only_on(&mut tree.tallies, faces, symbols);
    }
}

fn only(tallies: &mut Tallies, tally: i64, symbols: &BTreeSet<Symbol>) -> i64 {
    let mut counts = tallies.counts(tally).to_vec();
    counts.retain(|(symbol, _)| symbols.contains(symbol));
    tallies.number(counts)
}

fn only_on(tallies: &mut Tallies, faces: &Faces, symbols: &BTreeSet<Symbol>) -> Faces {
    Faces::new(faces.runs().map(|run| {
        let tally = only(tallies, run.lowest, symbols);
        Run {
            lowest: tally,
            highest: tally,
            ..run
        }
    }))
}
