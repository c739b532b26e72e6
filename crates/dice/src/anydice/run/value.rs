//! The three kinds of value, and the numbers that chances are counted in.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::anydice::Chances;
use crate::dist::{Dist, Weight};
use crate::error::{Cause, Error};

#[derive(Debug, Clone)]
pub(super) enum Value<W> {
    Number(i64),
    Sequence(Rc<Vec<i64>>),
    /// So many of one die. The count is 0 only for the empty die.
    Pool(u32, Rc<Die<W>>),
}

#[derive(Debug)]
pub(super) struct Die<W> {
    /// Dice with the same number are the same. It stands for the die in the keys of remembered results.
    pub(super) id: i64,
    pub(super) dist: Rc<Dist<W>>,
    /// The `n` of a die that was written `dn`, for labels.
    pub(super) sides: Option<i64>,
    /// Whether floats may have lost its rarest outcomes.
    pub(super) is_trimmed: bool,
}

impl<W> Die<W> {
    pub(super) fn is_empty(&self) -> bool {
        self.dist.ways.is_empty()
    }
}

impl<W> Value<W> {
    pub(super) fn die(die: Rc<Die<W>>) -> Self {
        Self::Pool((!die.is_empty()).into(), die)
    }

    /// The members of a sequence, or a number as the only member; none for a pool.
    #[inline]
    pub(super) fn members(&self) -> Option<&[i64]> {
        match self {
            Self::Number(number) => Some(std::slice::from_ref(number)),
            Self::Sequence(members) => Some(members),
            Self::Pool(..) => None,
        }
    }

    pub(super) fn is_empty_die(&self) -> bool {
        matches!(self, Self::Pool(_, die) if die.is_empty())
    }

    /// How `[NAME]` shows it in a label.
    pub(super) fn in_label(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Sequence(members) if members.is_empty() => "{}".to_owned(),
            Self::Sequence(_) => "{?}".to_owned(),
            Self::Pool(_, die) if die.is_empty() => "d{}".to_owned(),
            Self::Pool(count, die) => {
                let sides = die
                    .sides
                    .map_or("{?}".to_owned(), |sides| sides.to_string());
                if *count == 1 {
                    format!("d{sides}")
                } else {
                    format!("{count}d{sides}")
                }
            }
        }
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Sequence(_) => "a sequence",
            Self::Pool(..) => "a die",
        }
    }
}

#[cold]
pub(super) fn overflow() -> Error {
    let message =
        "a value here is out of range: numbers must fit in 64 bits, and the faces of dice in ±2^53";
    Error::new(Cause::Overflow, message).example("output d6 * 10^9", "for a size that fits")
}

/// The ways for a roll to fall, as an expansion counts them.
pub(in crate::anydice) trait Ways:
    Clone + Default + for<'a> std::ops::AddAssign<&'a Self> + 'static
{
    /// The ways for a sorted roll with one more die: its `place`-th, and the `repeats`-th to show that face.
    fn with_die(&self, face: &Self, place: u32, repeats: u32) -> Self;
}

impl Ways for u128 {
    #[inline]
    fn with_die(&self, face: &Self, place: u32, repeats: u32) -> Self {
        let ways = self * face * Self::from(place);
        match u64::try_from(ways) {
            _ if repeats == 1 => ways,
            Ok(short) => (short / u64::from(repeats)).into(),
            Err(_) => ways / Self::from(repeats),
        }
    }
}

impl Ways for BigUint {
    fn with_die(&self, face: &Self, place: u32, repeats: u32) -> Self {
        if place == repeats {
            self * face
        } else {
            self * face * place / repeats
        }
    }
}

impl Ways for f64 {
    #[inline]
    fn with_die(&self, face: &Self, place: u32, repeats: u32) -> Self {
        self * face * f64::from(place) / f64::from(repeats)
    }
}

/// A weight that programs can be run in.
pub(in crate::anydice) trait Scalar: Weight + Ways {
    /// Its low bits. For a count below 2^128 that is the count.
    fn to_word(&self) -> u128;

    /// The inverse of that.
    fn from_word(word: u128) -> Self;

    fn chances(dist: Dist<Self>) -> Chances;
}

impl Scalar for BigUint {
    fn to_word(&self) -> u128 {
        let lowest = || self.iter_u64_digits().next().unwrap_or(0).into();
        self.to_u128().unwrap_or_else(lowest)
    }

    fn from_word(word: u128) -> Self {
        word.into()
    }

    fn chances(dist: Dist<Self>) -> Chances {
        Chances::Exact(dist)
    }
}

impl Scalar for f64 {
    fn to_word(&self) -> u128 {
        self.to_bits().into()
    }

    fn from_word(word: u128) -> Self {
        Self::from_bits(word as u64)
    }

    fn chances(dist: Dist<Self>) -> Chances {
        Chances::Floats(dist)
    }
}
