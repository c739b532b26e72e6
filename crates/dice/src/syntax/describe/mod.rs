//! The tree said in English, so that a user can see how the text was read.

mod dice;

use heptad_common::text::{counted, grouped, listed};

use self::dice::{dice_term, faces, faces_meeting};
use crate::ast::FunctionId;

use crate::ast::measure::{Measure, Score, Selector};
use crate::ast::operator::{Operator, Relation, Rounding, Unary};
use crate::ast::value::Interner;
use crate::ast::{Aim, Arm, Each, Kind, NodeId, Options, Takes, Tree};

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
        Kind::Each(each) => for_each(tree, each),
        Kind::Size(pool) => format!("the number of members of {}", part(*pool)),
        Kind::Brackets(pool) => whole(*pool),
        Kind::Choice(aim, options) => {
            let end = match aim {
                Aim::Best => "highest",
                Aim::Worst => "lowest",
            };
            let options = match options {
                Options::Listed(options) => {
                    listed(options.iter().map(|&option| part(option)), "or")
                }
                Options::Each(each) => for_each(tree, each),
            };
            format!("the choice with the {end} mean of {options}")
        }
        Kind::Case { value, arms } => {
            let rows = arms
                .iter()
                .map(|arm| format!("{} {}", part(arm.result), covered(tree, arm)));
            format!("by the value of {}: {}", part(*value), listed(rows, "and"))
        }
        Kind::Deal {
            hand,
            rest,
            count,
            pool,
            body,
            ..
        } => format!(
            "with {} as {} drawn from {}, and {} as what is left; {}",
            tree.names[*hand],
            entry(tree, *count),
            part(*pool),
            tree.names[*rest],
            whole(*body)
        ),
    }
}

fn for_each(tree: &Tree, each: &Each) -> String {
    let (body, pool) = (part(tree, each.body), part(tree, each.pool));
    let values = match each.takes {
        Takes::Members => pool,
        Takes::Subsets => format!("the different selections from {pool}"),
        Takes::SubsetsOf(size) => format!(
            "the different selections of {} from {pool}",
            part(tree, size)
        ),
    };
    let filter = each
        .filter
        .map(|filter| format!(" for which {}", phrase(tree, filter)));
    format!(
        "{body} for each {} among {values}{}",
        tree.names[each.slot],
        filter.unwrap_or_default()
    )
}

/// The values that lead to a row of a `case`.
fn covered(tree: &Tree, arm: &Arm) -> String {
    let values = arm
        .values
        .iter()
        .map(|range| match (*range.start(), *range.end()) {
            (i64::MIN, i64::MAX) => "anything else".to_owned(),
            (tally, _) if arm.is_tally && tally != 0 => {
                format!("\"{}\"", tree.tallies.spelled(tally))
            }
            (i64::MIN, highest) => format!("{highest} or less"),
            (lowest, i64::MAX) => format!("{lowest} or more"),
            (lowest, highest) if lowest == highest => lowest.to_string(),
            (lowest, highest) => format!("{lowest} to {highest}"),
        });
    format!("for {}", listed(values, "or"))
}

/// The node without any round brackets around it.
fn bare(tree: &Tree, node: NodeId) -> NodeId {
    match tree[node].kind {
        Kind::Brackets(inner) => bare(tree, inner),
        _ => node,
    }
}

/// A phrase that stands inside another, in brackets unless its end is plain to see.
fn part(tree: &Tree, node: NodeId) -> String {
    let is_plain = match &tree[bare(tree, tree.unsummed(node))].kind {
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
        let is_single = match &tree[bare(tree, pools[0])].kind {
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
