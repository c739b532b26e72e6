//! AnyDice's library. Where an argument is a pool, no roll is listed unless it has to be.

use super::dice::face;
use super::expansion::expands;
use super::store::{Question, Store, too_rare};
use super::value::{Scalar, Value, overflow};
use crate::anydice::code::Type;
use crate::dist::{Dist, pair, sum};
use crate::error::Result;

pub(super) const USUAL_EXPLODE_DEPTH: i64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Absolute,
    Contains,
    Count,
    Explode,
    Highest,
    Lowest,
    Middle,
    Higher,
    Lower,
    Maximum,
    Reverse,
    Sort,
}

/// Each signature, with its meaning, its parameters and a use.
pub(super) const BUILTINS: &[(&str, Builtin, &[Type], &str)] = {
    use Builtin::*;
    use Type::{Die as D, Number as N, Sequence as S};
    &[
        ("absolute _", Absolute, &[N], "[absolute d6 - d6]"),
        ("_ contains _", Contains, &[S, N], "[3d6 contains 6]"),
        ("count _ in _", Count, &[S, S], "[count {5, 6} in 4d6]"),
        ("explode _", Explode, &[D], "[explode d6]"),
        ("highest _ of _", Highest, &[N, D], "[highest 3 of 4d6]"),
        ("lowest _ of _", Lowest, &[N, D], "[lowest 1 of 2d20]"),
        ("middle _ of _", Middle, &[N, D], "[middle 1 of 3d20]"),
        (
            "highest of _ and _",
            Higher,
            &[N, N],
            "[highest of d6 and d8]",
        ),
        ("lowest of _ and _", Lower, &[N, N], "[lowest of d6 and d8]"),
        (
            "highest _ of _ and _",
            Highest,
            &[N, D, D],
            "[highest 2 of 2d6 and d8]",
        ),
        (
            "lowest _ of _ and _",
            Lowest,
            &[N, D, D],
            "[lowest 2 of 2d6 and d8]",
        ),
        (
            "highest _ of _ and _ and _",
            Highest,
            &[N, D, D, D],
            "[highest 2 of d4 and d6 and d8]",
        ),
        (
            "lowest _ of _ and _ and _",
            Lowest,
            &[N, D, D, D],
            "[lowest 2 of d4 and d6 and d8]",
        ),
        ("maximum of _", Maximum, &[D], "[maximum of 2d6]"),
        ("reverse _", Reverse, &[S], "1 @ [reverse {1, 2, 3}]"),
        ("sort _", Sort, &[S], "1 @ [sort {1, 3, 2}]"),
    ]
};

impl<W: Scalar> Store<'_, '_, W> {
    /// The arguments are coerced already: no `:n` gets a sequence, and each `:d` a pool.
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Value<W>]) -> Result<Value<W>> {
        if let Some(result) =
            self.on_plain(builtin, &arguments[0], &arguments[arguments.len() - 1])?
        {
            return Ok(result);
        }
        if let (Builtin::Maximum, [Value::Pool(count, die)]) = (builtin, arguments) {
            let highest = die.dist.ways.last().map_or(0, |(value, _)| *value);
            let total = highest.checked_mul((*count).into()).ok_or_else(overflow)?;
            return if die.is_trimmed {
                Err(too_rare())
            } else {
                Ok(Value::Number(total))
            };
        }
        let depth = self.explode_depth.unwrap_or(USUAL_EXPLODE_DEPTH);
        self.has_exploded_by_default |= builtin == Builtin::Explode && self.explode_depth.is_none();
        let die = self.answer(
            (Question::Builtin, &[builtin as i64, depth]),
            arguments,
            |this| this.on_dice(builtin, arguments, depth),
        );
        die.map(Value::die)
    }

    /// The result for the first and the last argument, if those are plain enough to need no dice.
    #[inline]
    pub(super) fn on_plain(
        &mut self,
        builtin: Builtin,
        first: &Value<W>,
        last: &Value<W>,
    ) -> Result<Option<Value<W>>> {
        let (Some(firsts), Some(lasts)) = (first.members(), last.members()) else {
            return Ok(None);
        };
        self.pay(10 + lasts.len() as u64 + firsts.len() as u64)?;
        Ok(Some(Value::Number(match (builtin, first, last) {
            (Builtin::Absolute, Value::Number(number), _) => {
                number.checked_abs().ok_or_else(overflow)?
            }
            (Builtin::Higher, Value::Number(first), Value::Number(last)) => *first.max(last),
            (Builtin::Lower, Value::Number(first), Value::Number(last)) => *first.min(last),
            (Builtin::Contains, _, Value::Number(number)) => firsts.contains(number).into(),
            (Builtin::Count, ..) => {
                self.pay(firsts.len() as u64 * lasts.len() as u64 * 2 / 3)?;
                firsts
                    .iter()
                    .map(|wanted| occurrences(*wanted, lasts))
                    .sum()
            }
            // AnyDice reverses the empty sequence to the number 0.
            (Builtin::Reverse, ..) if firsts.is_empty() => 0,
            (Builtin::Reverse | Builtin::Sort, ..) => {
                let mut members = Vec::new();
                self.reserve(&mut members, firsts.len())?;
                members.extend_from_slice(firsts);
                if builtin == Builtin::Sort {
                    self.pay(
                        25 + 2 * members.len() as u64 * u64::from(members.len().max(1).ilog2()),
                    )?;
                    members.sort_unstable();
                }
                if builtin == Builtin::Reverse || self.is_highest_first {
                    members.reverse();
                }
                return Ok(Some(Value::Sequence(members.into())));
            }
            _ => return Ok(None),
        })))
    }

    fn on_dice(&mut self, builtin: Builtin, arguments: &[Value<W>], depth: i64) -> Result<Dist<W>> {
        let (first, last) = (&arguments[0], &arguments[arguments.len() - 1]);
        let is_selection = matches!(
            builtin,
            Builtin::Highest | Builtin::Lowest | Builtin::Middle
        );
        if first.is_empty_die() || !is_selection && last.is_empty_die() {
            return Ok(Dist::empty());
        }
        match (builtin, first.members(), last.members()) {
            (Builtin::Highest | Builtin::Lowest | Builtin::Middle, Some(&[kept]), _) => {
                let size = arguments[1..].iter().map(|pool| match pool {
                    Value::Pool(count, die) if !die.is_empty() => u64::from(*count),
                    _ => 0,
                });
                let size: u64 = size.sum();
                if size == 0 {
                    return Ok(Dist::empty());
                }
                let kept = (kept.max(0) as u64).min(size);
                let above = match builtin {
                    Builtin::Highest => 0,
                    Builtin::Lowest => size - kept,
                    _ => (size - kept) / 2,
                };
                self.ranked(&arguments[1..], &[(above..above + kept, 1)])
            }
            (Builtin::Highest | Builtin::Lowest | Builtin::Middle, ..) => {
                self.expanding(builtin, arguments, 0, Type::Number)
            }
            (Builtin::Count, Some(wanted), _) => self.matches(wanted, last),
            (Builtin::Count, _, Some(wanted)) => self.matches(wanted, first),
            (Builtin::Count, ..) => self.expanding(builtin, arguments, 0, Type::Sequence),
            (Builtin::Contains, _, Some(wanted)) => {
                let matches = self.matches(wanted, first)?;
                self.map(&matches, |count| Some((count > 0).into()))
            }
            (Builtin::Contains, ..) => self.expanding(builtin, arguments, 1, Type::Number),
            (Builtin::Higher, ..) => pair::higher(
                &self.total(first)?.dist,
                &self.total(last)?.dist,
                &mut self.tables,
            ),
            (Builtin::Lower, ..) => {
                let (first, last) = (self.total(first)?, self.total(last)?);
                let (first, last) = (self.negated(&first)?, self.negated(&last)?);
                let higher = pair::higher(&first.dist, &last.dist, &mut self.tables)?;
                self.map(&higher, i64::checked_neg)
            }
            (Builtin::Explode, ..) => {
                let die = self.whole_total(first)?;
                self.exploded(&die.dist, depth)
            }
            (Builtin::Absolute, ..) => {
                let die = self.total(first)?;
                self.map(&die.dist, i64::checked_abs)
            }
            // Each roll's sequence is summed, in whatever order.
            (Builtin::Reverse | Builtin::Sort | Builtin::Maximum, ..) => {
                let die = self.total(first)?;
                self.map(&die.dist, Some)
            }
        }
    }

    /// The mixture of the results for each roll of the argument at `place`.
    fn expanding(
        &mut self,
        builtin: Builtin,
        arguments: &[Value<W>],
        place: usize,
        kind: Type,
    ) -> Result<Dist<W>> {
        debug_assert!(expands(kind, &arguments[place]));
        let mut fixed = arguments.to_vec();
        self.for_each_roll(&arguments[place], kind, |this, roll| {
            fixed[place] = roll.clone();
            this.builtin(builtin, &fixed)
        })
    }

    /// How many pairs of a wanted value and a die of the pool are equal: a sum of one score for each die.
    fn matches(&mut self, wanted: &[i64], pool: &Value<W>) -> Result<Dist<W>> {
        let Value::Pool(count, die) = pool else {
            return Ok(Dist::empty());
        };
        self.pay(60 * (wanted.len() + die.dist.ways.len()) as u64)?;
        let mut wanted = wanted.to_vec();
        wanted.sort_unstable();
        let up_to = |value: i64| wanted.partition_point(|member| *member <= value) as i64;
        let score = die
            .dist
            .relabel(&mut self.tables, |value| up_to(value) - up_to(value - 1))?;
        sum(&[(&score, (*count).into())], &mut self.tables)
    }

    /// The die, thrown again and added whenever it shows its highest face, at most `depth` times.
    fn exploded(&mut self, die: &Dist<W>, mut depth: i64) -> Result<Dist<W>> {
        let Some(((highest, repeat), others)) = die.ways.split_last() else {
            return Ok(Dist::empty());
        };
        if others.is_empty() {
            return Ok(Dist::certain(face(
                highest.checked_mul(depth.saturating_add(1)),
            )?));
        }
        if !W::IS_EXACT {
            let reach = libm::log(self.tables.negligible()) / libm::log(repeat.share(&die.total));
            depth = depth.min(reach.abs().ceil() as i64);
        }
        let (entries, bits) = (
            die.size() * (depth as f64 + 1.0),
            die.bits() * (depth as f64 + 1.0),
        );
        self.tables.table(entries, bits)?;
        self.tables.products(3.0 * entries, bits, die.bits())?;
        // The ways for so many highest faces in a row, times the ways for the throws that are not made.
        let (mut ways, mut scale) = (Vec::new(), die.total.power(depth as u64));
        for throws in 0..=depth {
            for (value, weight) in if throws < depth { others } else { &die.ways } {
                let total = highest
                    .checked_mul(throws)
                    .and_then(|sum| sum.checked_add(*value));
                ways.push((face(total)?, weight.times(&scale)));
            }
            if throws < depth {
                scale = scale.over(&die.total).times(repeat);
            }
        }
        Ok(Dist::weighted(ways))
    }
}

#[inline]
fn occurrences(wanted: i64, members: &[i64]) -> i64 {
    members
        .iter()
        .map(|member| i64::from(*member == wanted))
        .sum()
}
