//! Building sequences, in room that is used again wherever nothing else holds it.

use std::rc::Rc;

use super::Machine;
use super::store::Store;
use super::value::{Scalar, Value};
use crate::anydice::code::{Item, Place};
use crate::error::{Error, Result};

impl<W: Scalar> Machine<'_, '_, W> {
    /// An end of a range, or a count of repeats.
    fn bound(&mut self, place: Place) -> Result<i64> {
        let value = self.get(place)?.clone();
        self.store.plain_sum(&value)?.ok_or_else(|| {
            let error =
                Error::invalid("a range's ends and a count of repeats must be numbers, not dice");
            error.example(
                "function: up to N:n { result: d{1..N} } output [up to d6]",
                "to roll one",
            )
        })
    }

    /// Makes the sequence of these items.
    pub(super) fn build(&mut self, to: Place, items: &[Item]) -> Result<()> {
        let mut members = std::mem::take(&mut self.members);
        members.clear();
        for item in items {
            let start = members.len();
            if let Some(last) = item.last {
                let (first, last) = (self.bound(item.first)?, self.bound(last)?);
                let length = (i128::from(last) - i128::from(first) + 1).max(0);
                self.store
                    .reserve(&mut members, length.try_into().unwrap_or(usize::MAX))?;
                members.extend((0..length as i64).map(|offset| first + offset));
            } else {
                let Some(value) = &self.registers[item.first.index(self.base)] else {
                    return Err(self.unset(&[item.first]));
                };
                if let Some(plain) = value.members() {
                    self.store.reserve(&mut members, plain.len())?;
                    members.extend_from_slice(plain);
                } else {
                    let faces = &self.store.whole_total(value)?.dist.ways;
                    self.store.reserve(&mut members, faces.len())?;
                    members.extend(faces.iter().map(|(face, _)| face));
                }
            }
            if let Some(repeats) = item.repeats {
                let (length, repeats) = (members.len() - start, self.bound(repeats)?.max(0));
                let total = length.saturating_mul(repeats.try_into().unwrap_or(usize::MAX));
                self.store
                    .reserve(&mut members, total.saturating_sub(length))?;
                while members.len() < start + total {
                    let missing = start + total - members.len();
                    members.extend_from_within(start..members.len().min(start + missing));
                }
                members.truncate(start + total);
            }
        }
        std::mem::swap(
            sequence_in(&mut self.registers[to.index(self.base)], &mut self.store),
            &mut members,
        );
        self.members = members;
        Ok(())
    }
}

/// Makes the register hold a sequence that nothing else does, to be overwritten.
#[inline]
pub(super) fn sequence_in<'a, W: Scalar>(
    register: &'a mut Option<Value<W>>,
    store: &mut Store<W>,
) -> &'a mut Vec<i64> {
    if !matches!(register, Some(Value::Sequence(members)) if Rc::strong_count(members) == 1) {
        store.count(25);
        *register = Some(Value::Sequence(Rc::default()));
    }
    match register {
        Some(Value::Sequence(members)) => Rc::make_mut(members),
        _ => unreachable!("it was just given a sequence"),
    }
}
