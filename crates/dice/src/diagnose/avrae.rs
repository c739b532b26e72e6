//! A dice term as Avrae reads it, which is how the `d20` package does.
//!
//! Avrae applies each operation in turn to the dice that are still kept, and merges neighbours of
//! one kind, so `k1k2` keeps the ones and the twos. Our modifiers have a fixed order, and our reroll
//! also reaches the throws of an explosion. An operation becomes a modifier where the two agree, and
//! a `for` over the pool so far where they do not.

use crate::ast::faces::Faces;
use crate::ast::measure::Condition;
use crate::ast::operator::Relation;
use crate::error::Span;
use crate::syntax::Scanner;

const PERCENTILE: &str = "d{0,10,20,30,40,50,60,70,80,90}";
/// Each operation can wrap the text so far in brackets, which nest only so deep.
const MAX_OPERATIONS: usize = 24;

/// In the order that our modifiers take, as far as there is one for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Operation {
    Reroll,
    RerollOnce,
    Explode,
    Minimum,
    Maximum,
    Keep,
    Drop,
    AddOnce,
}

#[derive(Clone, Copy)]
enum Selector {
    Highest(i64),
    Lowest(i64),
    Meeting(Condition),
}

pub(super) struct Term {
    pub(super) span: Span,
    /// Where the operations start.
    pub(super) dice_end: usize,
    count: Option<i64>,
    /// `None` for `d%`.
    sides: Option<i64>,
    steps: Vec<(Operation, Vec<Selector>)>,
}

impl Term {
    /// The term that starts here, with all the operations that Avrae has.
    pub(super) fn read(mut text: Scanner) -> Option<Self> {
        use Operation::{AddOnce, Drop, Explode, Keep, Maximum, Minimum, Reroll, RerollOnce};
        let start = text.place;
        let count = text.integer().ok()?;
        if count.is_some() {
            text = text.on_line();
        }
        if !text.eat("d")
            || text.text[..start].ends_with(|last: char| last.is_alphanumeric() || last == ')')
        {
            return None;
        }
        let sides = if text.eat("%") {
            None
        } else {
            Some(text.integer().ok()??)
        };
        let (dice_end, mut steps) = (text.place, Vec::<(Operation, Vec<Selector>)>::new());
        for _ in 0..MAX_OPERATIONS {
            let mut ahead = text.on_line();
            let operation = ahead.eat_one_of(&[
                ("rr", Reroll),
                ("ro", RerollOnce),
                ("ra", AddOnce),
                ("e", Explode),
                ("mi", Minimum),
                ("ma", Maximum),
                ("k", Keep),
                ("p", Drop),
            ]);
            let Some((operation, selector)) = operation.zip(selector(&mut ahead)) else {
                break;
            };
            text = ahead;
            match steps.last_mut() {
                Some((last, selectors))
                    if *last == operation && !matches!(operation, Minimum | Maximum) =>
                {
                    selectors.push(selector)
                }
                _ => steps.push((operation, vec![selector])),
            }
        }
        Some(Self {
            span: text.since(start),
            dice_end,
            count,
            sides,
            steps,
        })
    }

    /// Whether it has an operation that our notation lacks, and so can only be Avrae's.
    pub(super) fn is_foreign(&self) -> bool {
        self.steps
            .iter()
            .any(|(operation, selectors)| match operation {
                Operation::Keep => false,
                Operation::Reroll | Operation::RerollOnce => conditions(selectors).is_none(),
                _ => true,
            })
    }

    /// The same pool in our notation, if there is a way to write it.
    pub(super) fn translated(&self) -> Option<String> {
        use Operation::{AddOnce, Drop, Explode, Keep, Maximum, Minimum, Reroll, RerollOnce};
        let die = self
            .sides
            .map_or(PERCENTILE.to_owned(), |sides| format!("d{sides}"));
        let mut pool = self.count.map_or(String::new(), |count| count.to_string()) + &die;
        // The last operation that became a modifier; `Keep` once no more than a selector can follow.
        let mut stage = None;
        for (operation, selectors) in &self.steps {
            let (tests, is_fresh) = (conditions(selectors), stage.is_none());
            let test = tests.as_deref().map(any_of);
            let lone = tests
                .as_deref()
                .and_then(|tests| self.as_one(tests))
                .map(modifier);
            let (next, is_modifier) = match (operation, lone, test) {
                (Reroll, Some(faces), _) if is_fresh => (format!("{pool}rr{faces}"), true),
                (RerollOnce, Some(faces), _) if is_fresh => (format!("{pool}ro{faces}"), true),
                (Explode, Some(faces), _) if is_fresh => (format!("{pool}!{faces}"), true),
                (Minimum | Maximum, Some(bound), _) => {
                    bound.parse::<i64>().ok()?;
                    let word = if *operation == Minimum { "min" } else { "max" };
                    match stage < Some(*operation) {
                        true => (format!("{pool}{word}{bound}"), true),
                        false => {
                            let function = if *operation == Minimum { "max" } else { "min" };
                            (format!("[{function}(x, {bound}) for x in {pool}]"), false)
                        }
                    }
                }
                (Reroll, _, Some(test)) => {
                    let standing = self.standing(&tests?)?;
                    (
                        format!("[if {test} then {standing} else x for x in {pool}]"),
                        false,
                    )
                }
                (RerollOnce, _, Some(test)) => (
                    format!("[if {test} then {die} else x for x in {pool}]"),
                    false,
                ),
                (Explode, Some(faces), Some(test)) => (
                    named(&pool, &format!("p, ([{test} for x in p]){die}!{faces}")),
                    false,
                ),
                (AddOnce, _, Some(test)) => (
                    named(&pool, &format!("p, ([{test} for x in p] > 0){die}")),
                    false,
                ),
                (Keep, _, Some(test)) => (format!("[x for x in {pool} if {test}]"), false),
                (Drop, _, Some(test)) => (format!("[x for x in {pool} if not ({test})]"), false),
                (Keep | Drop | RerollOnce, _, None) => {
                    (by_rank(*operation, selectors, &pool, &die)?, false)
                }
                _ => return None,
            };
            (pool, stage) = (next, Some(if is_modifier { *operation } else { Keep }));
        }
        Some(pool)
    }

    /// The faces that meet none of the conditions.
    fn failing(&self, conditions: &[Condition]) -> Option<Faces> {
        let faces = Faces::between(1, self.sides?);
        Some(
            conditions
                .iter()
                .fold(faces, |faces, &condition| faces.only(condition, false)),
        )
    }

    /// One condition that the same faces meet, as `<=2` is for 1 and 2.
    fn as_one(&self, conditions: &[Condition]) -> Option<Condition> {
        if let [only] = conditions {
            return Some(*only);
        }
        let failing = self.failing(conditions)?;
        let lowest = failing.runs().map(|run| run.lowest).min()?;
        let ends = [
            (Relation::Less, lowest),
            (Relation::Greater, failing.highest()),
        ];
        let mut ends = ends
            .into_iter()
            .map(|(relation, bound)| Condition { relation, bound });
        ends.find(|&end| {
            self.failing(&[end])
                .is_some_and(|left| left.weight == failing.weight)
        })
    }

    /// The die as it is after rerolling until no condition holds.
    fn standing(&self, conditions: &[Condition]) -> Option<String> {
        let faces: Vec<_> = match self.failing(conditions) {
            Some(faces) => faces
                .runs()
                .map(|run| format!("{}..{}", run.lowest, run.highest))
                .collect(),
            None => {
                let fails = |face: &i64| !conditions.iter().any(|condition| condition.holds(*face));
                (0..100)
                    .step_by(10)
                    .filter(fails)
                    .map(|face| face.to_string())
                    .collect()
            }
        };
        (!faces.is_empty()).then(|| format!("d{{{}}}", faces.join(",")))
    }
}

fn selector(text: &mut Scanner) -> Option<Selector> {
    let rank = text.eat_one_of(&[
        ("h", Selector::Highest as fn(i64) -> _),
        ("l", Selector::Lowest),
    ]);
    let relation = if rank.is_none() {
        text.relation()
    } else {
        None
    }
    .unwrap_or(Relation::Equal);
    let bound = text.integer().ok()??;
    Some(
        rank.map_or(Selector::Meeting(Condition { relation, bound }), |rank| {
            rank(bound)
        }),
    )
}

/// The selectors, if they all go by a die's face.
fn conditions(selectors: &[Selector]) -> Option<Vec<Condition>> {
    let condition = |selector: &Selector| match selector {
        Selector::Meeting(condition) => Some(*condition),
        Selector::Highest(_) | Selector::Lowest(_) => None,
    };
    selectors.iter().map(condition).collect()
}

/// The condition as it follows a modifier.
fn modifier(condition: Condition) -> String {
    match condition.relation {
        Relation::Equal => condition.bound.to_string(),
        relation => format!("{}{}", relation.symbol(), condition.bound),
    }
}

fn any_of(conditions: &[Condition]) -> String {
    let test =
        |condition: &Condition| format!("x {} {}", condition.relation.symbol(), condition.bound);
    conditions.iter().map(test).collect::<Vec<_>>().join(" or ")
}

/// A pool of these entries, in which `p` is the pool so far.
fn named(pool: &str, entries: &str) -> String {
    format!("[(let p = {pool}; [{entries}])]")
}

/// Keeps, drops or rerolls the highest and lowest dice. Where all the dice are equal, Avrae takes one
/// of them for both the highest and the lowest; that is a fault of its own, and is not copied.
fn by_rank(operation: Operation, selectors: &[Selector], pool: &str, die: &str) -> Option<String> {
    let (mut highest, mut lowest) = (None, None);
    for selector in selectors {
        match *selector {
            Selector::Highest(count) => highest = highest.max(Some(count)),
            Selector::Lowest(count) => lowest = lowest.max(Some(count)),
            Selector::Meeting(_) => return None,
        }
    }
    let spelled = |letters, count: Option<i64>| {
        count.map_or(String::new(), |count| format!("{letters}{count}"))
    };
    let dropped = spelled("dh", highest) + &spelled("dl", lowest);
    Some(match (operation, highest, lowest) {
        (Operation::Keep, Some(high), Some(low)) => {
            named(pool, &format!("[p]kh{high}, [p]dh{high}kl{low}"))
        }
        (Operation::Keep, ..) => {
            format!("{pool}{}{}", spelled("kh", highest), spelled("kl", lowest))
        }
        (Operation::Drop, ..) => format!("{pool}{dropped}"),
        _ => {
            let count = highest.unwrap_or(0) + lowest.unwrap_or(0);
            named(pool, &format!("[p]{dropped}, (min({count}, size(p))){die}"))
        }
    })
}
