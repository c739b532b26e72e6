//! Takes the symbols that nothing counts off the dice and cards.
//!
//! `20d{"hit", "crit", "miss", "fumble"}` has 1,771 tallies. If only `.hit` is asked of it, the
//! other three faces may as well be blank, and there are 21.

use std::borrow::Cow;

use crate::ast::faces::{Faces, Run};
use crate::ast::value::{Symbol, Tallies};
use crate::ast::{Kind, NodeId, Sides, Tree};
use crate::sorted::SortedMap;

/// The symbols whose counts matter, or `None` if the whole value does.
type Wanted = Option<SymbolSet>;
type SymbolSet = SortedMap<Symbol, ()>;

pub(super) fn project(tree: &Tree) -> Cow<'_, Tree> {
    if !tree
        .nodes
        .iter()
        .any(|node| matches!(node.kind, Kind::Field(..)))
    {
        return Cow::Borrowed(tree);
    }
    let (mut projected, mut names) = (tree.clone(), vec![Some(SymbolSet::new()); tree.names.len()]);
    for root in tree
        .functions
        .iter()
        .map(|function| function.body)
        .chain([tree.root])
    {
        keep(&mut projected, root, &None, &mut names);
    }
    Cow::Owned(projected)
}

/// `names` gathers what is wanted of each slot.
fn keep(tree: &mut Tree, node: NodeId, wanted: &Wanted, names: &mut [Wanted]) {
    let kind = tree[node].kind.clone();
    // The uses of a name are seen before its value, which is the first child.
    for (place, child) in kind.children().into_iter().enumerate().rev() {
        let of_child = match (&kind, place) {
            (Kind::Field(_, symbol), _) => Some(SortedMap(vec![(*symbol, ())])),
            (Kind::Let { slot, .. } | Kind::Each { slot, .. }, 0) => names[*slot].clone(),
            (Kind::Each { body, .. }, _) if child == *body => wanted.clone(),
            (Kind::TallySum(_) | Kind::Union(_), _)
            | (Kind::Scale { .. }, 0)
            | (Kind::If { .. } | Kind::Let { .. } | Kind::Repeat { .. } | Kind::Draw { .. }, 1..) => {
                wanted.clone()
            }
            _ => None,
        };
        let of_child = of_child.filter(|_| tree[child].is_tally);
        keep(tree, child, &of_child, names);
    }
    match (&mut tree.nodes[node].kind, wanted) {
        (Kind::Name(slot), None) => names[*slot] = None,
        (Kind::Name(slot), Some(symbols)) => {
            if let Some(all) = &mut names[*slot] {
                for (symbol, ()) in &symbols.0 {
                    all.entry(*symbol, ());
                }
            }
        }
        (Kind::Constant(tally), Some(symbols)) => *tally = only(&mut tree.tallies, *tally, symbols),
        (Kind::Deck(cards), Some(symbols)) => *cards = only_on(&mut tree.tallies, cards, symbols),
        (Kind::Dice(dice), Some(symbols)) => {
            if let Sides::Listed(faces) = &mut dice.sides {
                *faces = only_on(&mut tree.tallies, faces, symbols);
            }
        }
        _ => {}
    }
}

fn only(tallies: &mut Tallies, tally: i64, symbols: &SymbolSet) -> i64 {
    let mut counts = tallies.counts(tally).to_vec();
    counts.retain(|(symbol, _)| symbols.get(symbol).is_some());
    tallies.number(counts)
}

fn only_on(tallies: &mut Tallies, faces: &Faces, symbols: &SymbolSet) -> Faces {
    Faces::new(faces.runs().map(|run| {
        let tally = only(tallies, run.lowest, symbols);
        Run {
            lowest: tally,
            highest: tally,
            ..run
        }
    }))
}
