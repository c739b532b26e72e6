//! A pool that is not rolled yet: where its dice come from, and what is done to them.

use std::rc::Rc;

use super::Generator;
use super::generator::faces_of;
use crate::ast::measure::{Selector, kept_ranks};
use crate::dist::{Dist, Weight, multisets};

/// Values, rising, each with how many times it is there.
pub(crate) type Members = Vec<(i64, u64)>;

#[derive(Debug, Clone)]
pub(crate) struct Plan<W> {
    pub(crate) shape: Rc<Shape<W>>,
    /// The most dice that it can hold.
    pub(crate) size: u64,
    /// Whether it can hold fewer, as it can after cancelling.
    pub(crate) size_varies: bool,
    /// Its size as a tree, counting a shared plan each time. Costs are charged by this.
    pub(crate) parts: f64,
    pub(crate) height: usize,
    /// Whether any of its dice can show more than one value.
    pub(crate) is_random: bool,
}

#[derive(Debug)]
pub(crate) enum Shape<W> {
    /// Plans that hold the same `Rc` see the same roll.
    Dice(Rc<Generator<W>>),
    Union(Vec<Plan<W>>),
    Select(Plan<W>, Vec<(Selector, u64)>),
    Cancel([Plan<W>; 2]),
}

impl<W> Shape<W> {
    fn inner(&self) -> &[Plan<W>] {
        match self {
            Self::Dice(_) => &[],
            Self::Union(plans) => plans,
            Self::Select(plan, _) => std::slice::from_ref(plan),
            Self::Cancel(plans) => plans,
        }
    }
}

impl<W: Weight> Plan<W> {
    pub(crate) fn new(shape: Shape<W>) -> Self {
        let inner = shape.inner();
        let size = match &shape {
            Shape::Dice(generator) => generator.count,
            Shape::Union(plans) => plans
                .iter()
                .fold(0, |size, plan| plan.size.saturating_add(size)),
            Shape::Select(plan, selectors) => {
                let ranks = kept_ranks(plan.size, selectors);
                ranks.end - ranks.start
            }
            Shape::Cancel([kept, _]) => kept.size,
        };
        Self {
            size,
            size_varies: matches!(shape, Shape::Cancel(_))
                || inner.iter().any(|plan| plan.size_varies),
            parts: 1.0 + inner.iter().map(|plan| plan.parts).sum::<f64>(),
            height: 1 + inner.iter().map(|plan| plan.height).max().unwrap_or(0),
            is_random: match &shape {
                Shape::Dice(generator) => generator.is_random(),
                _ => inner.iter().any(|plan| plan.is_random),
            },
            shape: Rc::new(shape),
        }
    }

    pub(crate) fn dice(die: Rc<Dist<W>>, count: u64) -> Self {
        let deck = None;
        Self::new(Shape::Dice(Rc::new(Generator { die, count, deck })))
    }

    /// A pool whose members are known.
    pub(crate) fn fixed(members: &[(i64, u64)]) -> Self {
        let parts = members.iter();
        let parts = parts.map(|&(value, copies)| Self::dice(Dist::certain(value).into(), copies));
        Self::new(Shape::Union(parts.collect()))
    }

    /// So many of the cards, none put back. The deck must hold that many, and fewer than 2^64.
    pub(crate) fn draw(count: u64, cards: &[(i64, u64)]) -> Self {
        let deck = tidied(cards.to_vec());
        if count == deck.iter().map(|(_, copies)| copies).sum::<u64>() {
            return Self::fixed(&deck);
        }
        let die = Dist::from_counts(deck.iter().map(|&(value, copies)| (value, copies.into())));
        let (die, deck) = (Rc::new(die), (deck.len() > 1 && count > 1).then_some(deck));
        Self::new(Shape::Dice(Rc::new(Generator { die, count, deck })))
    }

    /// Its members, unless they are random. The cost grows with [`Self::parts`].
    pub(crate) fn members(&self) -> Option<Members> {
        if self.is_random {
            return None;
        }
        Some(tidied(match &*self.shape {
            Shape::Dice(generator) => {
                let faces = generator.die.ways.iter().take(1);
                faces.map(|(value, _)| (*value, generator.count)).collect()
            }
            Shape::Union(plans) => {
                let parts = plans.iter().map(Self::members);
                parts.collect::<Option<Vec<_>>>()?.concat()
            }
            Shape::Select(plan, selectors) => {
                let mut members = plan.members()?;
                let size = members
                    .iter()
                    .fold(0, |size, (_, copies)| copies.saturating_add(size));
                let (ranks, mut rank) = (kept_ranks(size, selectors), 0_u64);
                for (_, copies) in members.iter_mut().rev() {
                    let first = rank.max(ranks.start);
                    rank = rank.saturating_add(*copies);
                    *copies = rank.min(ranks.end).saturating_sub(first);
                }
                members
            }
            Shape::Cancel([kept, removed]) => {
                let mut members = kept.members()?;
                for (value, count) in removed.members()? {
                    if let Ok(place) = members.binary_search_by_key(&value, |member| member.0) {
                        members[place].1 = members[place].1.saturating_sub(count);
                    }
                }
                members
            }
        }))
    }

    /// A bound on the number of its sorted rolls.
    pub(crate) fn roll_count(&self) -> f64 {
        let mut generators = Vec::new();
        self.random_generators(&mut generators);
        generators.sort_by_key(Rc::as_ptr);
        generators.dedup_by_key(|generator| Rc::as_ptr(generator));
        let apart: f64 = generators
            .iter()
            .map(|generator| generator.roll_count())
            .product();
        let mut dice = Vec::new();
        self.visit(&mut |generator| dice.push(generator.die.clone()));
        apart.min(multisets(
            faces_of(dice.iter().map(|die| &**die)).len() as f64 + f64::from(self.size_varies),
            self.size,
        ))
    }

    /// Adds the generators whose roll is random.
    pub(crate) fn random_generators(&self, found: &mut Vec<Rc<Generator<W>>>) {
        self.visit(&mut |generator| found.extend(generator.is_random().then(|| generator.clone())));
    }

    /// Calls `each` on every generator, as often as it occurs.
    pub(super) fn visit(&self, each: &mut dyn FnMut(&Rc<Generator<W>>)) {
        match &*self.shape {
            Shape::Dice(generator) => each(generator),
            shape => shape.inner().iter().for_each(|plan| plan.visit(each)),
        }
    }
}

/// Sorts the members, merges those of one value, and drops those with no copy.
fn tidied(mut members: Members) -> Members {
    members.retain(|(_, copies)| *copies > 0);
    members.sort_by_key(|(value, _)| *value);
    members.dedup_by(|(value, copies), (kept_value, kept_copies)| {
        let is_same = value == kept_value;
        if is_same {
            *kept_copies = kept_copies.saturating_add(*copies);
        }
        is_same
    });
    members
}
