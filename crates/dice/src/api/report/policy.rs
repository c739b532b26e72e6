//! What best play decides: each decision that can come up, and the same in a few rules.

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::wording::range;
use super::{Pairs, Request};
use crate::error::Result;
use crate::exact::policy::{self, Known};
use crate::{Exact, Expression, Observer};

/// Rules are merged along each of the last few names in turn, to find the order that leaves fewest.
const MAX_ORDERS_TRIED: usize = 4;

/// The play at one `best` or `worst` of the text.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// Its text, on one line.
    pub choice: String,
    /// Whether it takes the highest mean, and not the lowest.
    pub is_best: bool,
    /// The names whose values its options depend on.
    pub names: Vec<String>,
    /// The decisions, with neighbouring values that take one option put together.
    pub rules: Vec<Rule>,
    /// Each decision that can come up under best play, in the order of its known values.
    pub decisions: Vec<Decision>,
}

/// Neighbouring decisions that take the same option.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Rule {
    /// The known values, as in `k 0 to 19`.
    pub when: String,
    /// The option.
    pub take: String,
    /// The places of its decisions in [`Choice::decisions`].
    #[serde(skip)]
    pub decisions: Vec<usize>,
}

/// What the player knows, and does.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Decision {
    /// The value of each name: a number, the list of a pool's members, or a tally.
    #[cfg_attr(
        test,
        ts(
            type = "Record<string, number | Record<string, number> | Array<number | Record<string, number>>>"
        )
    )]
    pub known: Pairs<Known>,
    /// The place among `options` of the one that is taken.
    pub taken: usize,
    /// Each option in order.
    pub options: Vec<Considered>,
}

/// One option of a decision.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Considered {
    /// Its text, or the value that a `for` gives its name, as in `keep = [4, 4]`.
    pub option: String,
    /// Its mean, with best play from there on.
    pub mean: Exact,
}

impl Serialize for Known {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Pool(members) => members.serialize(serializer),
            Self::Tally(symbols) => symbols.serialize(serializer),
        }
    }
}

impl Expression {
    /// The play at each `best` and `worst` that can come up, in the order of the text.
    ///
    /// ```
    /// use heptad_dice::{Expression, Unobserved};
    ///
    /// let reroll = Expression::parse("let r = d6; best(r, d6)")?;
    /// let policy = reroll.policy(&Default::default(), &Unobserved)?;
    /// let rules: Vec<_> = policy[0].rules.iter().map(|rule| (&*rule.when, &*rule.take)).collect();
    /// assert_eq!(rules, [("r 1 to 3", "d6"), ("r 4 to 6", "r")]);
    /// # Ok::<(), heptad_dice::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::answer_with`], and if more than 200,000 decisions can come up.
    pub fn policy(&self, request: &Request, observer: &dyn Observer) -> Result<Vec<Choice>> {
        let Some(tree) = self.unswept_tree() else {
            return Ok(Vec::new());
        };
        let task = self.task(&request.settings, request.precision, observer)?;
        let choices = policy::decisions(tree, task).map_err(|error| self.explain(error))?;
        Ok(choices
            .into_iter()
            .map(|choice| Choice::new(choice, self))
            .collect())
    }
}

impl Choice {
    fn new(choice: policy::Choice, row: &Expression) -> Self {
        let policy::Choice {
            span,
            is_best,
            names,
            variable,
            decisions,
        } = choice;
        let texts = row.listed_options(&span);
        let considered = |(place, option): (usize, policy::Considered)| Considered {
            option: match variable.as_ref().zip(option.value) {
                Some((name, value)) => format!("{name} = {value}"),
                None => texts
                    .get(place)
                    .cloned()
                    .unwrap_or_else(|| row.excerpt(&option.span)),
            },
            mean: option.mean,
        };
        let decisions: Vec<_> = (decisions.into_iter())
            .map(|decision| Decision {
                known: Pairs(names.iter().cloned().zip(decision.known).collect()),
                taken: decision.taken,
                options: decision
                    .options
                    .into_iter()
                    .enumerate()
                    .map(considered)
                    .collect(),
            })
            .collect();
        Self {
            choice: row.excerpt(&span),
            is_best,
            rules: rules(&names, &decisions),
            names,
            decisions,
        }
    }
}

impl Decision {
    /// The option that is taken.
    pub fn take(&self) -> &Considered {
        &self.options[self.taken]
    }
}

/// Decisions that take one option, and whose known values fill a box.
#[derive(Clone)]
struct Block<'a> {
    /// For each name, the ranks of its lowest and highest value among all those that it has.
    ranks: Vec<(usize, usize)>,
    take: &'a str,
    decisions: Vec<usize>,
}

fn rules(names: &[String], decisions: &[Decision]) -> Vec<Rule> {
    let values: Vec<Vec<&Known>> = (0..names.len())
        .map(|name| distinct(decisions, name))
        .collect();
    let ranks: Vec<FxHashMap<String, usize>> = (values.iter())
        .map(|values| values.iter().map(ToString::to_string).zip(0..).collect())
        .collect();
    let blocks: Vec<Block> = (decisions.iter().enumerate())
        .map(|(place, decision)| Block {
            ranks: (decision.known.0.iter().zip(&ranks))
                .map(|((_, value), ranks)| ranks[&value.to_string()])
                .map(|rank| (rank, rank))
                .collect(),
            take: &decision.take().option,
            decisions: vec![place],
        })
        .collect();
    let is_number = |&name: &usize| {
        values[name]
            .iter()
            .all(|value| matches!(value, Known::Number(_)))
    };
    let numbers: Vec<usize> = (0..names.len())
        .rev()
        .filter(is_number)
        .take(MAX_ORDERS_TRIED)
        .collect();
    let merged_from = |&first: &usize| {
        let later = numbers.iter().filter(|&&name| name != first);
        later.fold(merged(blocks.clone(), first, true), |blocks, &name| {
            merged(blocks, name, false)
        })
    };
    let mut blocks = numbers
        .iter()
        .map(merged_from)
        .min_by_key(Vec::len)
        .unwrap_or(blocks);
    blocks.sort_by_key(|block| block.decisions[0]);
    let rule = |Block {
                    ranks,
                    take,
                    decisions,
                }: Block| {
        let parts =
            names
                .iter()
                .zip(&values)
                .zip(ranks)
                .map(
                    |((name, values), (low, high))| match (values[low], values[high]) {
                        (Known::Number(lowest), Known::Number(highest)) => {
                            format!("{name} {}", range(*lowest, *highest))
                        }
                        (value, _) => format!("{name} {value}"),
                    },
                );
        let when = if names.is_empty() {
            "always".to_owned()
        } else {
            parts.collect::<Vec<_>>().join(", ")
        };
        Rule {
            when,
            take: take.to_owned(),
            decisions,
        }
    };
    blocks.into_iter().map(rule).collect()
}

/// The values that a name has, with numbers rising.
fn distinct(decisions: &[Decision], name: usize) -> Vec<&Known> {
    let mut values: Vec<_> = decisions
        .iter()
        .map(|decision| &decision.known.0[name].1)
        .collect();
    values.sort_by_cached_key(|value| match value {
        Known::Number(number) => (*number, String::new()),
        Known::Pool(_) | Known::Tally(_) => (i64::MAX, value.to_string()),
    });
    values.dedup();
    values
}

/// Joins the blocks that are alike but for one name, and are neighbours in it.
///
/// Between single decisions, a gap holds only values that cannot come up, so a rule may span it.
/// Between larger blocks it could hold a block of another shape, which takes another option.
fn merged(mut blocks: Vec<Block>, name: usize, spans_gaps: bool) -> Vec<Block> {
    let others = |block: &Block| [&block.ranks[..name], &block.ranks[name + 1..]].concat();
    blocks.sort_by_cached_key(|block| (others(block), block.ranks[name]));
    blocks.dedup_by(|next, block| {
        let is_neighbour = spans_gaps || block.ranks[name].1 + 1 == next.ranks[name].0;
        let joins = is_neighbour && block.take == next.take && others(block) == others(next);
        if joins {
            block.ranks[name].1 = next.ranks[name].1;
            block.decisions.append(&mut next.decisions);
        }
        joins
    });
    blocks
}
