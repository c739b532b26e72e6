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

    /// The ranks that it leaves of these. Rank 0 is the highest die.
    #[inline]
    pub(crate) fn narrow(self, Range { start, end }: Range<u64>, count: u64) -> Range<u64> {
        let count = count.min(end - start);
        match self {
            Self::KeepHighest => start..start + count,
            Self::KeepLowest => end - count..end,
            Self::DropHighest => start + count..end,
            Self::DropLowest => start..end - count,
        }
    }
}

/// The ranks that a chain of selectors leaves of `size` dice.
pub(crate) fn kept_ranks(size: u64, selectors: &[(Selector, u64)]) -> Range<u64> {
    let selectors = selectors.iter();
    selectors.fold(0..size, |ranks, &(selector, count)| {
        selector.narrow(ranks, count)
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
    #[inline]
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

/// A way to turn one pool, or two, into a number. `pool/measure.rs` says what each one means.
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

impl<Bound: Copy> Measure<Bound> {
    pub(crate) const SUM: Self = Self::Total(Score::Face);

    pub(crate) fn bounds_mut(&mut self) -> Vec<&mut Bound> {
        match self {
            Self::Total(Score::Rules(rules)) => {
                rules.iter_mut().map(|(rule, _)| &mut rule.bound).collect()
            }
            Self::Sets(size) => vec![size],
            Self::Total(Score::Face)
            | Self::LargestSet
            | Self::SetFace
            | Self::LongestRun
            | Self::Wins
            | Self::Ties => Vec::new(),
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
