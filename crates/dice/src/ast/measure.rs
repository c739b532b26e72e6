//! What can be done to a pool of dice, which the exact engine and the roller share.

use std::ops::Range;

use crate::ast::operator::Relation;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selector {
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
}

impl Selector {
    pub(crate) fn counts_from_top(self) -> bool {
        matches!(self, Self::KeepHighest | Self::DropHighest)
    }
}

/// The ranks that a chain of selectors leaves of `size` dice. Rank 0 is the highest die.
pub(crate) fn kept_ranks(size: u64, selectors: &[(Selector, u64)]) -> Range<u64> {
    selectors
        .iter()
        .fold(0..size, |Range { start, end }, &(selector, count)| {
            let count = count.min(end - start);
            match selector {
                Selector::KeepHighest => start..start + count,
                Selector::KeepLowest => end - count..end,
                Selector::DropHighest => start + count..end,
                Selector::DropLowest => start..end - count,
            }
        })
}

/// A test of one die, such as `>=5`. In the syntax tree, the bound is still a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Condition<Bound = i64> {
    pub(crate) relation: Relation,
    pub(crate) bound: Bound,
}

impl<Bound> Condition<Bound> {
    pub(crate) fn with<Other>(&self, bound: Other) -> Condition<Other> {
        Condition {
            relation: self.relation,
            bound,
        }
    }
}

impl Condition {
    pub(crate) fn holds(self, value: i64) -> bool {
        self.relation.holds(value, self.bound)
    }
}

/// What each die adds to a total.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Score<Bound = i64> {
    Face,
    /// The points, 1 or −1, of each rule that the die meets.
    Rules(Vec<(Condition<Bound>, i64)>),
}

impl Score {
    /// The budget's units for scoring one die.
    pub(crate) fn cost(&self) -> f64 {
        match self {
            Self::Face => 0.0,
            Self::Rules(rules) => 2.0 * rules.len() as f64,
        }
    }

    pub(crate) fn of(&self, value: i64) -> i64 {
        match self {
            Self::Face => value,
            Self::Rules(rules) => {
                let met = rules.iter().filter(|(condition, _)| condition.holds(value));
                met.map(|(_, points)| points).sum()
            }
        }
    }
}

/// A way to turn one pool, or two, into a number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Measure<Bound = i64> {
    Total(Score<Bound>),
    LargestSet,
    SetFace,
    Sets(Bound),
    LongestRun,
    Wins,
    Ties,
}

impl Measure {
    /// Its value for pools that are already rolled: each value, rising, with its copies.
    /// `opposed` is the second pool of `wins` and `ties`.
    pub(crate) fn of(&self, pool: &[(i64, u64)], opposed: &[(i64, u64)]) -> i128 {
        let sets = || {
            pool.iter()
                .map(|&(value, copies)| (i128::from(copies), i128::from(value)))
        };
        match self {
            Self::Total(score) => {
                let points = pool
                    .iter()
                    .map(|&(value, copies)| i128::from(score.of(value)) * i128::from(copies));
                points.fold(0, i128::saturating_add)
            }
            Self::LargestSet => sets().max().map_or(0, |(size, _)| size),
            Self::SetFace => sets().max().map_or(0, |(_, face)| face),
            Self::Sets(least) => sets()
                .filter(|(size, _)| *size >= i128::from(*least))
                .count() as i128,
            Self::LongestRun => {
                let runs = pool.chunk_by(|lower, higher| lower.0 + 1 == higher.0);
                runs.map(|run| run.len() as i128).max().unwrap_or(0)
            }
            Self::Wins | Self::Ties => {
                let (mut pool, mut opposed, mut counted) = (pool.to_vec(), opposed.to_vec(), 0);
                while let (Some(own), Some(other)) = (pool.last_mut(), opposed.last_mut()) {
                    let pairs = own.1.min(other.1);
                    let counts = if *self == Self::Wins {
                        own.0 > other.0
                    } else {
                        own.0 == other.0
                    };
                    counted += i128::from(counts) * i128::from(pairs);
                    (own.1, other.1) = (own.1 - pairs, other.1 - pairs);
                    pool.pop_if(|last| last.1 == 0);
                    opposed.pop_if(|last| last.1 == 0);
                }
                counted
            }
        }
    }
}

impl<Bound: Copy> Measure<Bound> {
    pub(crate) const SUM: Self = Self::Total(Score::Face);

    pub(crate) fn bounds_mut(&mut self) -> Vec<&mut Bound> {
        match self {
            Self::Total(Score::Rules(rules)) => {
                rules.iter_mut().map(|(rule, _)| &mut rule.bound).collect()
            }
            Self::Sets(size) => vec![size],
            _ => Vec::new(),
        }
    }

    pub(crate) fn bounds(&self) -> Vec<Bound> {
        self.clone()
            .bounds_mut()
            .into_iter()
            .map(|bound| *bound)
            .collect()
    }

    /// The same measure with each bound converted, in the order of [`Self::bounds`].
    pub(crate) fn convert<Other, E>(
        &self,
        mut convert: impl FnMut(Bound) -> Result<Other, E>,
    ) -> Result<Measure<Other>, E> {
        Ok(match self {
            Self::Total(Score::Face) => Measure::Total(Score::Face),
            Self::Total(Score::Rules(rules)) => {
                let rules = rules.iter();
                let rules =
                    rules.map(|(rule, points)| Ok((rule.with(convert(rule.bound)?), *points)));
                Measure::Total(Score::Rules(rules.collect::<Result<_, E>>()?))
            }
            Self::LargestSet => Measure::LargestSet,
            Self::SetFace => Measure::SetFace,
            Self::Sets(size) => Measure::Sets(convert(*size)?),
            Self::LongestRun => Measure::LongestRun,
            Self::Wins => Measure::Wins,
            Self::Ties => Measure::Ties,
        })
    }
}
