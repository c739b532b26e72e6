//! The number type of reports: a fraction where there is one, and a decimal beside it.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, Signed, ToPrimitive, Zero};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::text;

/// A numerator or denominator of more bits passes 1,000 digits (1000 × log₂ 10), and is not shown.
pub const LONGEST_SHOWN_BITS: u64 = 3322;

/// A number that knows whether it is exact.
///
/// In JSON it is `{"fraction": "3/4", "decimal": 0.75}`. The fraction is null when it is only
/// approximated or passes about 1,000 digits. A value outside the normal range of `f64` adds
/// `"scientific"`. Infinity is `{"fraction": "inf", "decimal": null}`.
///
/// It displays as its fraction when JSON would show one, and otherwise to 12 significant digits.
///
/// Values are ordered by size, at any magnitude. An approximation never equals a fraction, so the
/// two have no order when their sizes agree.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "{ fraction: string | null, decimal: number | null, scientific?: string }")
)]
pub struct Exact(Value);

#[derive(Debug, Clone, PartialEq)]
enum Value {
    Fraction(BigRational),
    Float(f64),
    /// `mantissa × 10^exponent`, outside the normal range of `f64`.
    Wide {
        mantissa: f64,
        exponent: i128,
    },
    Infinite,
}

/// Positive infinity.
pub const INFINITY: Exact = Exact(Value::Infinite);

/// The fraction `numerator / denominator`, reduced. The denominator must not be 0.
pub fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Exact {
    BigRational::new(numerator.into(), denominator.into()).into()
}

/// A finite value that is only approximated.
pub fn approximate(value: f64) -> Exact {
    Exact(Value::Float(value))
}

/// The approximate value `mantissa × 10^exponent`, which may lie far outside the range of `f64`.
pub fn scientific(mantissa: f64, exponent: i128) -> Exact {
    let value = nearest_float(mantissa, exponent);
    if mantissa == 0.0 || value.is_normal() {
        approximate(value)
    } else {
        Exact(Value::Wide { mantissa, exponent })
    }
}

/// The value rounded for reading, like [`text::significant`], at any magnitude.
pub fn significant(value: &Exact, digits: usize) -> String {
    match (value.beyond_f64(), value.is_infinite()) {
        (Some((mantissa, exponent)), _) => text::exponential(mantissa, exponent, digits),
        (None, true) => "infinite".to_owned(),
        (None, false) => text::significant(value.to_f64(), digits),
    }
}

/// Goes through text because the parser rounds correctly, and a power of ten would not.
fn nearest_float(mantissa: f64, exponent: i128) -> f64 {
    format!("{mantissa}e{exponent}").parse().unwrap_or(mantissa)
}

impl Exact {
    /// The exact value, however long. `None` if it is infinite or only approximated.
    pub fn fraction(&self) -> Option<&BigRational> {
        match &self.0 {
            Value::Fraction(fraction) => Some(fraction),
            _ => None,
        }
    }

    /// The nearest `f64`: 0 or an infinity when the value lies beyond that type.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Value::Fraction(fraction) => fraction.to_f64().unwrap_or(f64::NAN),
            Value::Float(value) => *value,
            Value::Wide { mantissa, exponent } => nearest_float(*mantissa, *exponent),
            Value::Infinite => f64::INFINITY,
        }
    }

    /// Whether the value is infinite, as opposed to merely too large for `f64`.
    pub fn is_infinite(&self) -> bool {
        self.0 == Value::Infinite
    }

    /// Whether the value is 0, as opposed to merely too small for `f64`.
    pub fn is_zero(&self) -> bool {
        self.signum() == 0
    }

    /// Whether the value is above 0, by however little.
    pub fn is_positive(&self) -> bool {
        self.signum() > 0
    }

    /// Whether the value is below 0, by however little.
    pub fn is_negative(&self) -> bool {
        self.signum() < 0
    }

    /// 1, 0 or −1, as the value is above, at or below 0.
    pub fn signum(&self) -> i8 {
        let (above, below) = match &self.0 {
            Value::Fraction(fraction) => (fraction.is_positive(), fraction.is_negative()),
            Value::Float(value)
            | Value::Wide {
                mantissa: value, ..
            } => (*value > 0.0, *value < 0.0),
            Value::Infinite => (true, false),
        };
        i8::from(above) - i8::from(below)
    }

    /// The value as a fraction, if it is one or an `f64`.
    fn as_rational(&self) -> Option<BigRational> {
        match &self.0 {
            Value::Float(value) => BigRational::from_float(*value),
            _ => self.fraction().cloned(),
        }
    }

    /// The logarithm of the size, as a whole part and the rest, since the first can pass 2^53.
    fn log10(&self) -> (i128, f64) {
        if self.is_infinite() {
            return (i128::MAX, 0.0);
        }
        let (mantissa, exponent) = self.beyond_f64().unwrap_or((self.to_f64(), 0));
        let log = libm::log10(mantissa.abs());
        (
            exponent.saturating_add(log.floor() as i128),
            log - log.floor(),
        )
    }

    fn fraction_text(&self) -> Option<String> {
        if self.is_infinite() {
            return Some("inf".to_owned());
        }
        let fraction = self.fraction()?;
        let longest = fraction.numer().bits().max(fraction.denom().bits());
        (longest <= LONGEST_SHOWN_BITS).then(|| fraction.to_string())
    }

    /// A mantissa and a power of ten, if the value is outside the normal range of `f64`.
    fn beyond_f64(&self) -> Option<(f64, i128)> {
        match &self.0 {
            Value::Wide { mantissa, exponent } => Some((*mantissa, *exponent)),
            Value::Float(value) if value.is_subnormal() => Some((*value, 0)),
            Value::Fraction(fraction) if !fraction.is_zero() && !self.to_f64().is_normal() => {
                let (top, bottom) = (fraction.numer(), fraction.denom());
                let bits = top.bits() as f64 - bottom.bits() as f64;
                let exponent = (bits * std::f64::consts::LOG10_2) as i64;
                let power = BigInt::from(10).pow(exponent.unsigned_abs());
                // Left unreduced: a greatest common divisor would cost more than all the rest.
                let scaled = if exponent < 0 {
                    BigRational::new_raw(top * power, bottom.clone())
                } else {
                    BigRational::new_raw(top.clone(), bottom * power)
                };
                Some((scaled.to_f64()?, exponent.into()))
            }
            _ => None,
        }
    }
}

impl From<BigRational> for Exact {
    fn from(fraction: BigRational) -> Self {
        Self(Value::Fraction(fraction))
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let order = match (self.as_rational(), other.as_rational()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ if self.signum() != other.signum() => self.signum().cmp(&other.signum()),
            _ if self.is_negative() => other.log10().partial_cmp(&self.log10())?,
            _ => self.log10().partial_cmp(&other.log10())?,
        };
        (order.is_ne() || self == other).then_some(order)
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(
            &self
                .fraction_text()
                .unwrap_or_else(|| significant(self, 12)),
        )
    }
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wide = self.beyond_f64();
        let mut fields = serializer.serialize_struct("Exact", 2 + usize::from(wide.is_some()))?;
        fields.serialize_field("fraction", &self.fraction_text())?;
        fields.serialize_field("decimal", &Some(self.to_f64()).filter(|x| x.is_finite()))?;
        if let Some((mantissa, exponent)) = wide {
            fields.serialize_field("scientific", &text::exponential(mantissa, exponent, 12))?;
        }
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn json_has_one_shape_for_each_kind_of_value() {
        let cases = [
            (ratio(6, 8), json!({"fraction": "3/4", "decimal": 0.75})),
            (ratio(-6, 2), json!({"fraction": "-3", "decimal": -3.0})),
            (ratio(0, 2), json!({"fraction": "0", "decimal": 0.0})),
            (INFINITY, json!({"fraction": "inf", "decimal": null})),
            (
                scientific(2.5, -1),
                json!({"fraction": null, "decimal": 0.25}),
            ),
            (
                scientific(16.487_212_711_123, -4_500_000_001),
                json!({"fraction": null, "decimal": 0.0, "scientific": "1.64872127111e-4500000000"}),
            ),
            (
                ratio(1, BigInt::from(2).pow(4000_u32)),
                json!({"fraction": null, "decimal": 0.0, "scientific": "7.58607870347e-1205"}),
            ),
            (
                ratio(BigInt::from(-2).pow(4001_u32), 1),
                json!({"fraction": null, "decimal": null, "scientific": "-2.63640818686e1204"}),
            ),
        ];
        for (value, expected) in cases {
            assert_eq!(json!(value), expected);
        }
    }

    #[test]
    fn values_of_every_kind_stand_in_order() {
        let huge = BigInt::from(10).pow(400_u32);
        let rising = [
            scientific(-1.0, 401),
            ratio(-&huge, 1),
            scientific(-2.0, -400),
            ratio(-1, huge.clone()),
            ratio(0, 1),
            scientific(30.0, -5_000_000_001),
            scientific(4.0, -5_000_000_000),
            approximate(1.0 / 3.0),
            ratio(1, 3),
            ratio(huge.clone(), 1),
            ratio(huge + 1, 1),
            INFINITY,
        ];
        for (i, a) in rising.iter().enumerate() {
            assert_eq!(a.signum(), i.cmp(&4) as i8, "{a}");
            for (j, b) in rising.iter().enumerate() {
                assert_eq!(a.partial_cmp(b), Some(i.cmp(&j)), "{a} and {b}");
            }
        }
        assert_eq!(ratio(1, 2).partial_cmp(&approximate(0.5)), None);
    }

    #[test]
    fn display_prefers_the_fraction() {
        assert_eq!(ratio(7, 3).to_string(), "7/3");
        assert_eq!(approximate(7.0 / 3.0).to_string(), "2.33333333333");
    }
}
