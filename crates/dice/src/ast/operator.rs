//! Arithmetic on single values, which the exact engine and the roller share.

use heptad_common::text::grouped;
use num_integer::Integer;

use crate::error::{Cause, Error, Result, Span};

/// Every value stays within ± this, so that a JSON reader's floats hold it exactly.
pub(crate) const MAX_VALUE: i64 = 1 << 53;

#[inline]
pub(crate) fn in_range(value: i128) -> Result<i64> {
    match i64::try_from(value) {
        Ok(value) if (-MAX_VALUE..=MAX_VALUE).contains(&value) => Ok(value),
        _ => Err(out_of_range(value)),
    }
}

#[cold]
fn out_of_range(value: i128) -> Error {
    let message = format!("a value can reach {}; the limit is ±2^53", grouped(value));
    Error::new(Cause::Overflow, message).example("d6*1000000000", "a size that fits")
}

/// Its three bits say whether it holds when the left side is greater, equal and less.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Less = 0b001,
    AtMost = 0b011,
    Equal = 0b010,
    Unequal = 0b101,
    AtLeast = 0b110,
    Greater = 0b100,
}

impl Relation {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }

    /// It takes no branch, which the roller could not predict.
    #[inline]
    pub(crate) fn holds(self, left: i64, right: i64) -> bool {
        self as u8 >> (u8::from(left >= right) + u8::from(left > right)) & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Absolute,
    Not,
}

impl Unary {
    pub(crate) fn apply(self, value: i64) -> i64 {
        match self {
            Self::Negate => -value,
            Self::Absolute => value.abs(),
            Self::Not => (value == 0).into(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    Down,
    Up,
    Nearest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide(Rounding),
    Remainder,
    Min,
    Max,
    Compare(Relation),
    And,
    Or,
}

impl Operator {
    #[inline]
    pub(crate) fn divides(self) -> bool {
        matches!(self, Self::Divide(_) | Self::Remainder)
    }

    /// The result, if the left side settles it and the right side is not to be rolled.
    #[inline]
    pub(crate) fn settled_by(self, left: i64) -> Option<i64> {
        match self {
            Self::And if left == 0 => Some(0),
            Self::Or if left != 0 => Some(1),
            _ => None,
        }
    }

    /// The error for a division by zero points to `right_span`.
    #[inline(always)]
    pub(crate) fn apply(self, left: i64, right: i64, right_span: &Span) -> Result<i64> {
        if right == 0 && self.divides() {
            return Err(division_by_zero(right_span));
        }
        Ok(match self {
            Self::Add => in_range((left + right).into())?,
            Self::Subtract => in_range((left - right).into())?,
            Self::Multiply => in_range(i128::from(left) * i128::from(right))?,
            Self::Divide(Rounding::Down) => Integer::div_floor(&left, &right),
            Self::Divide(Rounding::Up) => Integer::div_ceil(&left, &right),
            Self::Divide(Rounding::Nearest) => {
                Integer::div_floor(&(2 * left + right), &(2 * right))
            }
            Self::Remainder => left.mod_floor(&right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Compare(relation) => relation.holds(left, right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        })
    }
}

#[cold]
fn division_by_zero(divisor: &Span) -> Error {
    Error::invalid("this can be 0, and nothing can be divided by 0")
        .at(divisor)
        .fix(divisor, "max({}, 1)", "to divide by at least 1")
}

/// The value as a number of things, or a refusal if it is below `least`.
#[inline]
pub(crate) fn at_least(least: i64, value: i64, what: &str, span: &Span) -> Result<u64> {
    if value >= least {
        return Ok(value as u64);
    }
    Err(too_low(least, value, what, span))
}

#[cold]
fn too_low(least: i64, value: i64, what: &str, span: &Span) -> Error {
    let value = grouped(value);
    let message = format!("{what} must be at least {least}, but this can be {value}");
    let (floor, purpose) = (
        format!("(max({{}}, {least}))"),
        format!("to stop at {least}"),
    );
    Error::invalid(message).at(span).fix(span, floor, &purpose)
}

/// Refuses to draw `count` from a pool of `size`. The count stands at `span`.
pub(crate) fn check_draw(count: u64, size: u128, span: &Span) -> Result<()> {
    in_range(size as i128)?;
    if u128::from(count) <= size {
        return Ok(());
    }
    let message = format!(
        "this draws {} from a pool that can hold as few as {}",
        grouped(count),
        grouped(size)
    );
    let error = Error::invalid(message).at(span);
    Err(error.fix(
        span,
        format!("min({{}}, {size})"),
        "to draw no more than that",
    ))
}
