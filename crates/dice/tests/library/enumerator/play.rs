//! What each term does in one way for the dice to fall.

use std::collections::BTreeSet;

use super::rules::{arithmetic, call, holds};
use super::{Names, Play};
use crate::program::{Condition, Dice, Program, SYMBOLS, Term, count_in};

impl Play<'_, '_> {
    pub(super) fn program(&mut self, program: &Program) -> Option<Option<i64>> {
        for value in &program.lets {
            let pool = self.pool(value)?;
            self.names.push(pool);
        }
        match &program.given {
            Some(given) if self.number(given)? == 0 => Some(None),
            _ => self.number(&program.body).map(Some),
        }
    }

    fn throw(&mut self, faces: &[(i64, u64)]) -> i64 {
        if self.throws == self.path.len() {
            self.path.push((0, faces.len()));
        }
        let (face, weight) = faces[self.path[self.throws].0];
        self.throws += 1;
        self.ways = self.ways.saturating_mul(weight.into());
        self.total = self
            .total
            .saturating_mul(faces.iter().map(|(_, weight)| u128::from(*weight)).sum());
        face
    }

    pub(super) fn number(&mut self, term: &Term) -> Option<i64> {
        Some(self.pool(term)?.iter().sum())
    }

    fn count(&mut self, term: &Term) -> Option<usize> {
        self.number(term)?.try_into().ok()
    }

    /// Highest first. A number is a pool of one.
    fn pool(&mut self, term: &Term) -> Option<Vec<i64>> {
        let mut pool = match term {
            Term::Name(outward) => self.names[self.names.len() - 1 - outward].clone(),
            Term::Dice(dice) => self.dice(dice)?,
            Term::Repeat(parts) => (0..self.count(&parts[0])?)
                .map(|_| self.number(&parts[1]))
                .collect::<Option<_>>()?,
            Term::Union(parts) => parts
                .iter()
                .map(|part| self.pool(part))
                .collect::<Option<Vec<_>>>()?
                .concat(),
            Term::Totals(parts) => parts
                .iter()
                .map(|part| self.number(part))
                .collect::<Option<_>>()?,
            Term::Select(pool, steps) => {
                let mut pool = self.pool(pool)?;
                for (step, count) in steps {
                    let count = self.count(count)?.min(pool.len());
                    let rest = pool.len() - count;
                    pool = match *step {
                        "kh" => &pool[..count],
                        "kl" => &pool[rest..],
                        "dh" => &pool[count..],
                        _ => &pool[..rest],
                    }
                    .to_vec();
                }
                pool
            }
            Term::Call("cancel", pools) => {
                let mut pool = self.pool(&pools[0])?;
                for other in self.pool(&pools[1])? {
                    pool.iter()
                        .position(|die| *die == other)
                        .map(|place| pool.remove(place));
                }
                pool
            }
            Term::Range(ends) => (self.number(&ends[0])?..=self.number(&ends[1])?).collect(),
            Term::Deck(cards) => cards
                .iter()
                .flat_map(|&(card, copies)| vec![card; copies as usize])
                .collect(),
            Term::Draw(parts) => self.deal(&parts[0], &parts[1])?.swap_remove(0),
            Term::Deal(parts) => {
                let dealt = self.deal(&parts[0], &parts[1])?;
                self.with_names(dealt, |play| play.pool(&parts[2]))?
            }
            Term::Each(pool, filter, body) => {
                let mut results = Vec::new();
                for value in self.values(pool)? {
                    self.with_names(vec![value], |play| {
                        if play.passes(filter.as_deref())? {
                            results.push(play.number(body)?);
                        }
                        Some(())
                    })?;
                }
                results
            }
            Term::Brackets(inner) => self.pool(inner)?,
            Term::If(parts) => {
                let branch = if self.number(&parts[0])? != 0 { 1 } else { 2 };
                self.pool(&parts[branch])?
            }
            Term::Case(value, arms) => {
                let value = self.number(value)?;
                self.pool(&arms.iter().find(|(values, _)| values.contains(&value))?.1)?
            }
            Term::Let(parts) => {
                let value = self.pool(&parts[0])?;
                self.with_names(vec![value], |play| play.pool(&parts[1]))?
            }
            Term::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.pool(argument));
                let arguments = arguments.collect::<Option<_>>()?;
                let callers = std::mem::replace(&mut self.names, arguments);
                let result = self.pool(&self.search.program.functions[*function].1)?;
                self.names = callers;
                result
            }
            _ => vec![self.single(term)?],
        };
        pool.sort_by(|left, right| right.cmp(left));
        Some(pool)
    }

    fn with_names<T>(&mut self, values: Names, then: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.names.len();
        self.names.extend(values);
        let result = then(self);
        self.names.truncate(outer);
        result
    }

    fn passes(&mut self, filter: Option<&Term>) -> Option<bool> {
        filter.map_or(Some(true), |filter| Some(self.number(filter)? != 0))
    }

    /// The cards that are drawn, and those that are left.
    fn deal(&mut self, count: &Term, pool: &Term) -> Option<Names> {
        let (count, mut left, mut hand) = (self.count(count)?, self.pool(pool)?, Vec::new());
        for _ in 0..count {
            let places: Vec<_> = (0..left.len() as i64).map(|place| (place, 1)).collect();
            places.first()?;
            hand.push(left.remove(self.throw(&places) as usize));
        }
        hand.sort_by(|left, right| right.cmp(left));
        Some(vec![hand, left])
    }

    /// What the name of a `for` stands for in turn.
    fn values(&mut self, pool: &Term) -> Option<Names> {
        let Term::Subsets(pool, size) = pool else {
            return Some(self.pool(pool)?.into_iter().map(|die| vec![die]).collect());
        };
        let size = size.as_ref().map(|size| self.count(size));
        let size = size.map_or(Some(None), |size| size.map(Some))?;
        let pool = self.pool(pool)?;
        self.search.afford(10_usize.checked_sub(pool.len()))?;
        let subset = |mask: u32| {
            let places = (0..pool.len()).filter(|place| mask >> place & 1 == 1);
            places.map(|place| pool[place]).collect::<Vec<_>>()
        };
        let mut subsets = Vec::from_iter(BTreeSet::from_iter((0..1 << pool.len()).map(subset)));
        subsets.retain(|subset| size.is_none_or(|size| subset.len() == size));
        Some(subsets)
    }

    /// Rolls the first of the options with the best mean. Each comes with any names of its own.
    fn choose<'t>(
        &mut self,
        aim: &str,
        options: impl IntoIterator<Item = (&'t Term, Names)>,
    ) -> Option<i64> {
        let mut judged = Vec::new();
        for (option, named) in options {
            let mean = (self.search).mean(option, [&self.names[..], &named].concat())?;
            judged.push((if aim == "best" { -mean } else { mean }, option, named));
        }
        let (least, option, named) = judged.iter().min_by_key(|(cost, ..)| cost)?.clone();
        // Tallies have no order, so which of those that tie comes first is not laid down.
        judged.retain(|(cost, ..)| *cost == least);
        let mut values = judged.iter().flat_map(|(.., named)| named.concat());
        if judged.len() > 1 && values.any(|value| value.abs() >= SYMBOLS[0].1) {
            return self.search.afford(None);
        }
        self.with_names(named, |play| play.number(option))
    }

    fn single(&mut self, term: &Term) -> Option<i64> {
        Some(match term {
            Term::Constant(value) => *value,
            Term::Field(tally, symbol) => count_in(self.number(tally)?, *symbol),
            Term::Choice(aim, options) => {
                self.choose(aim, options.iter().map(|option| (option, Vec::new())))?
            }
            Term::Pick(aim, pool, filter, body) => {
                let mut options = Vec::new();
                for value in BTreeSet::from_iter(self.values(pool)?) {
                    let named = vec![value];
                    if self.with_names(named.clone(), |play| play.passes(filter.as_deref()))? {
                        options.push((&**body, named));
                    }
                }
                self.choose(aim, options)?
            }
            Term::Count(pool, rules) => {
                let (pool, mut score) = (self.pool(pool)?, 0);
                for (kind, (relation, bound)) in rules {
                    let bound = self.number(bound)?;
                    let met = pool
                        .iter()
                        .filter(|die| holds(relation, **die, bound))
                        .count() as i64;
                    score += if *kind == "cs" { met } else { -met };
                }
                score
            }
            Term::Call(function, arguments) => {
                let pools: Vec<_> = arguments
                    .iter()
                    .map(|argument| self.pool(argument))
                    .collect::<Option<_>>()?;
                call(function, &pools)?
            }
            Term::Prefix("-", operand) => -self.number(operand)?,
            Term::Prefix(_, operand) => (self.number(operand)? == 0).into(),
            Term::Infix("and", sides) => {
                (self.number(&sides[0])? != 0 && self.number(&sides[1])? != 0).into()
            }
            Term::Infix("or", sides) => {
                (self.number(&sides[0])? != 0 || self.number(&sides[1])? != 0).into()
            }
            Term::Infix(operator, sides) | Term::Rounded(operator, sides) => {
                arithmetic(operator, self.number(&sides[0])?, self.number(&sides[1])?)?
            }
            Term::Sum(terms) => terms.iter().try_fold(0, |sum, (sign, term)| {
                arithmetic(sign, sum, self.number(term)?)
            })?,
            _ => unreachable!("{term:?} is a pool"),
        })
    }

    fn meeting(&mut self, faces: &[(i64, u64)], (relation, bound): &Condition) -> Option<Vec<i64>> {
        let bound = self.number(bound)?;
        Some(
            faces
                .iter()
                .map(|(face, _)| *face)
                .filter(|face| holds(relation, *face, bound))
                .collect(),
        )
    }

    fn dice(&mut self, dice: &Dice) -> Option<Vec<i64>> {
        let count = self.count(&dice.count)?;
        let mut faces = match &dice.sides {
            Ok(sides) => (1..=self.number(sides)?.min(10_000))
                .map(|face| (face, 1))
                .collect(),
            Err(faces) => faces.clone(),
        };
        let highest = faces.iter().max()?.0;
        let mut rerolled = Vec::new();
        if let Some((style, rule)) = &dice.reroll {
            rerolled = self.meeting(&faces, rule)?;
            faces.retain(|(face, _)| *style == "ro" || !rerolled.contains(face));
        }
        let (style, exploding) = match &dice.explosion {
            Some((style, Some(rule))) => (*style, self.meeting(&faces, rule)?),
            Some((style, None)) => (*style, vec![highest]),
            None => ("", Vec::new()),
        };
        if faces.is_empty()
            || (style != "!o" && faces.iter().all(|(face, _)| exploding.contains(face)))
        {
            return None;
        }
        let mut pool = Vec::new();
        for _ in 0..count {
            let mut chain = Vec::new();
            for extra in 0..=if style == "!o" {
                1
            } else {
                self.search.program.depth
            } {
                let mut face = self.throw(&faces);
                if rerolled.contains(&face) {
                    face = self.throw(&faces);
                }
                chain.push(face - i64::from(style == "!p" && extra > 0));
                if !exploding.contains(&face) {
                    break;
                }
            }
            pool.extend(if style == "!!" {
                vec![chain.iter().sum()]
            } else {
                chain
            });
        }
        if let Some((end, bound)) = &dice.clamp {
            let bound = self.number(bound)?;
            pool.iter_mut().for_each(|die| {
                *die = if *end == "min" {
                    bound.max(*die)
                } else {
                    bound.min(*die)
                }
            });
        }
        Some(pool)
    }
}
