//! Dice terms and their faces, in English.

use heptad_common::text::{counted, listed};

use super::{entry, part};
use crate::ast::faces::{Faces, Run};
use crate::ast::measure::Condition;
use crate::ast::operator::Relation;
use crate::ast::{Dice, Explosion, NodeId, Reroll, Sides, Tree};

pub(super) fn faces_meeting(tree: &Tree, condition: &Condition<NodeId>) -> String {
    let bound = part(tree, condition.bound);
    match condition.relation {
        Relation::Less => format!("less than {bound}"),
        Relation::AtMost => format!("{bound} or less"),
        Relation::Equal => bound,
        Relation::Unequal => format!("anything but {bound}"),
        Relation::AtLeast => format!("{bound} or more"),
        Relation::Greater => format!("more than {bound}"),
    }
}

pub(super) fn dice_term(tree: &Tree, node: NodeId, dice: &Dice) -> String {
    let count = entry(tree, dice.count);
    let noun = if count == "1" { "die" } else { "dice" };
    let mut clauses = vec![match &dice.sides {
        Sides::Numbered(sides) => match tree.constant(*sides) {
            Some(sides) => format!("{count} {noun} of {}", counted(sides, "side")),
            None => format!("{count} {noun} of {} sides", part(tree, *sides)),
        },
        Sides::Listed(listed) => format!(
            "{count} {noun} with the faces {}",
            faces(tree, node, listed, |weight| format!("weight {weight}"))
        ),
    }];
    if let Some((style, condition, _)) = &dice.reroll {
        let faces = faces_meeting(tree, condition);
        clauses.push(match style {
            Reroll::Once => format!("rerolling once on {faces}"),
            Reroll::Until => format!("rerolling every time on {faces}"),
        });
    }
    if let Some((style, condition, _)) = &dice.explosion {
        let faces = condition
            .as_ref()
            .map_or("the highest face".to_owned(), |rule| {
                faces_meeting(tree, rule)
            });
        clauses.push(match style {
            Explosion::Separate => format!("exploding on {faces}"),
            Explosion::Compound => format!("exploding into the same die on {faces}"),
            Explosion::Penetrating => format!("exploding on {faces} with 1 off each extra die"),
            Explosion::Once => format!("exploding once on {faces}"),
        });
    }
    clauses.extend(
        dice.floor
            .map(|floor| format!("each raised to at least {}", part(tree, floor))),
    );
    clauses.extend(
        dice.ceiling
            .map(|ceiling| format!("each held to at most {}", part(tree, ceiling))),
    );
    clauses.join(", ")
}

/// The faces of a dice term or a deck. `weighted` says a weight that is not 1.
pub(super) fn faces(
    tree: &Tree,
    node: NodeId,
    faces: &Faces,
    weighted: fn(u64) -> String,
) -> String {
    let run = |Run {
                   lowest,
                   highest,
                   weight,
               }| {
        let values = if tree[node].is_tally && lowest != 0 {
            format!("\"{}\"", tree.tallies.spelled(lowest))
        } else if lowest == highest {
            lowest.to_string()
        } else {
            format!("{lowest} to {highest}")
        };
        if weight == 1 {
            values
        } else {
            format!("{values} ({})", weighted(weight))
        }
    };
    listed(faces.runs().map(run), "and")
}
