//! The tree said in English, so that a user can see how the text was read.

use heptad_common::text::{counted, grouped, listed};

use crate::ast::FunctionId;
use crate::ast::faces::{Faces, Run};
use crate::ast::measure::{Condition, Measure, Score, Selector};
use crate::ast::operator::{Operator, Relation, Rounding, Unary};
use crate::ast::value::Interner;
use crate::ast::{Dice, Explosion, Kind, NodeId, Reroll, Sides, Tree};

/// A result, and then each function that it needs.
pub(crate) fn in_words(tree: &Tree, root: NodeId) -> String {
    let (mut text, mut called) = (phrase(tree, root), Interner::default());
    find_calls(tree, root, &mut called);
    let mut said = 0;
    while said < called.len() {
        let function = &tree.functions[called[said]];
        let parameters: Vec<&str> = function
            .parameters
            .iter()
            .map(|parameter| &*tree.names[*parameter])
            .collect();
        let (lead, body) = (
            if said == 0 { ", where" } else { "; and" },
            part(tree, function.body),
        );
        text += &format!(
            "{lead} {}({}) is {body}",
            function.name,
            parameters.join(", ")
        );
        find_calls(tree, function.body, &mut called);
        said += 1;
    }
    text
}

fn find_calls(tree: &Tree, node: NodeId, called: &mut Interner<FunctionId>) {
    if let Kind::Call(function, _) = tree[node].kind {
        called.intern(function);
    }
    tree[node]
        .kind
        .children()
        .into_iter()
        .for_each(|child| find_calls(tree, child, called));
}

fn phrase(tree: &Tree, node: NodeId) -> String {
    let (whole, part) = (|node| phrase(tree, node), |node| part(tree, node));
    match &tree[node].kind {
        Kind::Constant(value) => grouped(value),
        Kind::Name(slot) => tree.names[*slot].clone(),
        Kind::Unary(Unary::Negate, operand) => format!("minus {}", part(*operand)),
        Kind::Unary(Unary::Absolute, operand) => {
            format!("the absolute value of {}", part(*operand))
        }
        Kind::Unary(Unary::Not, operand) => format!("not {}", part(*operand)),
        Kind::Chain(first, rest) => chain(tree, *first, rest),
        Kind::If {
            condition,
            then,
            otherwise,
        } => {
            format!(
                "if {}, then {}, otherwise {}",
                whole(*condition),
                part(*then),
                whole(*otherwise)
            )
        }
        Kind::Given { condition, body } => {
            format!("{}, given that {}", whole(*body), whole(*condition))
        }
        Kind::Let { slot, value, body } => format!(
            "with {} as {}; {}",
            tree.names[*slot],
            whole(*value),
            whole(*body)
        ),
        Kind::Measure(measure, pools) => measured(tree, measure, pools),
        Kind::Dice(dice) => dice_term(tree, node, dice),
        Kind::Repeat { count, body } => format!("{} rolls of {}", entry(tree, *count), part(*body)),
        Kind::Union(parts) if parts.len() == 1 => whole(parts[0]),
        Kind::Union(parts) => format!(
            "a pool of {}",
            listed(parts.iter().map(|&node| entry(tree, node)), "and")
        ),
        Kind::Select(pool, selectors) => {
            let steps = selectors.iter().map(|&(selector, count)| {
                let action = match selector {
                    Selector::KeepHighest => "keeping the highest",
                    Selector::KeepLowest => "keeping the lowest",
                    Selector::DropHighest => "dropping the highest",
                    Selector::DropLowest => "dropping the lowest",
                };
                match tree.constant(count) {
                    Some(1) => action.to_owned(),
                    _ => format!("{action} {}", part(count)),
                }
            });
            format!(
                "{}, {}",
                whole(*pool),
                steps.collect::<Vec<_>>().join(", then ")
            )
        }
        Kind::Cancel(kept, removed) => format!(
            "{} without the dice matched by {}",
            part(*kept),
            part(*removed)
        ),
        Kind::Symbol(tally) => format!("\"{}\"", tree.tallies.spelled(*tally)),
        Kind::Field(tally, symbol) => format!(
            "the number of \"{}\" in {}",
            tree.tallies.names[*symbol],
            part(*tally)
        ),
        Kind::Call(function, arguments) => {
            let arguments: Vec<String> = arguments
                .iter()
                .map(|&argument| listed_part(tree, argument))
                .collect();
            format!(
                "{}({})",
                tree.functions[*function].name,
                arguments.join(", ")
            )
        }
        Kind::Deck(cards) => format!(
            "a deck of {}",
            faces(tree, node, cards, |copies| counted(copies, "card"))
        ),
        Kind::Draw { count, pool } => format!("{} drawn from {}", entry(tree, *count), part(*pool)),
        Kind::Range(lowest, highest) => {
            format!("the numbers from {} to {}", part(*lowest), part(*highest))
        }
        Kind::Each(crate::ast::Each {
            slot,
            pool,
            filter,
            body,
            ..
        }) => {
            let filter = filter.map(|filter| format!(" for which {}", whole(filter)));
            format!(
                "{} for each {} among {}{}",
                part(*body),
                tree.names[*slot],
                part(*pool),
                filter.unwrap_or_default()
            )
        }
        Kind::Size(_)
        | Kind::Choice(..)
        | Kind::Case { .. }
        | Kind::Deal { .. }
        | Kind::Brackets(_) => unreachable!("the parser makes no such node"),
    }
}

/// A phrase that stands inside another, in brackets unless its end is plain to see.
fn part(tree: &Tree, node: NodeId) -> String {
    let is_plain = match &tree[tree.unsummed(node)].kind {
        Kind::Constant(_) | Kind::Name(_) | Kind::Symbol(_) | Kind::Call(..) | Kind::Range(..) => {
            true
        }
        Kind::Dice(dice) => {
            dice.reroll.is_none()
                && dice.explosion.is_none()
                && dice.floor.or(dice.ceiling).is_none()
        }
        Kind::Union(parts) => {
            matches!(parts[..], [lone] if matches!(tree[lone].kind, Kind::Name(_)))
        }
        _ => false,
    };
    let phrase = phrase(tree, node);
    if is_plain {
        phrase
    } else {
        format!("({phrase})")
    }
}

/// An argument, in brackets if its own commas would confuse.
fn listed_part(tree: &Tree, node: NodeId) -> String {
    match phrase(tree, node) {
        phrase if phrase.contains(", ") && !matches!(tree[node].kind, Kind::Call(..)) => {
            format!("({phrase})")
        }
        phrase => phrase,
    }
}

/// A count or a member of a pool. A total of dice gets brackets here, to tell it from the dice.
fn entry(tree: &Tree, node: NodeId) -> String {
    if tree[node].has_dice && !tree[node].kind.is_pool() {
        return format!("({})", phrase(tree, node));
    }
    part(tree, node)
}

fn chain(tree: &Tree, first: NodeId, rest: &[(Operator, NodeId)]) -> String {
    if let [(extreme @ (Operator::Min | Operator::Max), _), ..] = rest {
        let end = if *extreme == Operator::Max {
            "highest"
        } else {
            "lowest"
        };
        let operands = [first]
            .into_iter()
            .chain(rest.iter().map(|(_, node)| *node));
        return format!(
            "the {end} of {}",
            listed(operands.map(|node| part(tree, node)), "and")
        );
    }
    // A sum reads well without brackets beside a comparison, as a comparison does beside "and".
    let operand = |node: NodeId| match (&tree[node].kind, rest[0].0) {
        (Kind::Chain(_, inner), Operator::Compare(_))
            if matches!(inner[0].0, Operator::Add | Operator::Subtract) =>
        {
            phrase(tree, node)
        }
        (Kind::Chain(_, inner), Operator::And | Operator::Or)
            if matches!(inner[0].0, Operator::Compare(_)) =>
        {
            phrase(tree, node)
        }
        _ => part(tree, node),
    };
    let mut text = operand(first);
    for &(operator, next) in rest {
        let (verb, ending) = match operator {
            Operator::Add => ("plus", ""),
            Operator::Subtract => ("minus", ""),
            Operator::Multiply => ("times", ""),
            Operator::Divide(Rounding::Down) => ("divided by", " rounded down"),
            Operator::Divide(Rounding::Up) => ("divided by", " rounded up"),
            Operator::Divide(Rounding::Nearest) => ("divided by", " rounded to the nearest"),
            Operator::Remainder => ("modulo", ""),
            Operator::Compare(Relation::Less) => ("is less than", ""),
            Operator::Compare(Relation::AtMost) | Operator::Min => ("is at most", ""),
            Operator::Compare(Relation::Equal) => ("equals", ""),
            Operator::Compare(Relation::Unequal) => ("is not", ""),
            Operator::Compare(Relation::AtLeast) | Operator::Max => ("is at least", ""),
            Operator::Compare(Relation::Greater) => ("is more than", ""),
            Operator::And => ("and", ""),
            Operator::Or => ("or", ""),
        };
        text += &format!(" {verb} {}{ending}", operand(next));
    }
    text
}

fn measured(tree: &Tree, measure: &Measure<NodeId>, pools: &[NodeId]) -> String {
    if *measure == Measure::SUM {
        let is_single = match &tree[pools[0]].kind {
            Kind::Dice(dice) => tree.constant(dice.count) == Some(1),
            Kind::Select(_, selectors) => selectors.last().is_some_and(|&(selector, count)| {
                matches!(selector, Selector::KeepHighest | Selector::KeepLowest)
                    && tree.constant(count) == Some(1)
            }),
            Kind::Name(_) => true,
            _ => false,
        };
        return format!(
            "{}{}",
            if is_single { "" } else { "the total of " },
            phrase(tree, pools[0])
        );
    }
    let pool = pools
        .iter()
        .map(|&pool| part(tree, pool))
        .collect::<Vec<_>>()
        .join(" against ");
    match measure {
        Measure::Total(Score::Face) => pool,
        Measure::Total(Score::Rules(rules)) => {
            let rules = rules
                .iter()
                .enumerate()
                .map(|(place, (condition, points))| {
                    let faces = faces_meeting(tree, condition);
                    match (place, points) {
                        (0, _) => format!("the number of dice that show {faces}"),
                        (_, 1) => format!("plus those that show {faces}"),
                        _ => format!("minus those that show {faces}"),
                    }
                });
            format!("{} among {pool}", rules.collect::<Vec<_>>().join(" "))
        }
        Measure::LargestSet => format!("the size of the largest match in {pool}"),
        Measure::SetFace => format!("the face of the largest match in {pool}"),
        Measure::Sets(size) => format!(
            "the number of faces that show at least {} times in {pool}",
            part(tree, *size)
        ),
        Measure::LongestRun => format!("the length of the longest straight in {pool}"),
        Measure::Wins => format!("the pairs won, highest first, by {pool}"),
        Measure::Ties => format!("the pairs tied, highest first, by {pool}"),
    }
}

fn faces_meeting(tree: &Tree, condition: &Condition<NodeId>) -> String {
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

fn dice_term(tree: &Tree, node: NodeId, dice: &Dice) -> String {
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
fn faces(tree: &Tree, node: NodeId, faces: &Faces, weighted: fn(u64) -> String) -> String {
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
