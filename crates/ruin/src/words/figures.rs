//! Numbers as sentences and tables show them.

use heptad_common::exact;
use heptad_common::text::{grouped, percent, significant};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use crate::answer::Quality;
use crate::{Exact, Method};

/// The error that the library's own rounding keeps to. It also keeps a small chance within 2% of
/// itself, which is good for two digits.
const USUAL_ERROR: f64 = 0.002;
/// The digits of a mean or a percentile of a rounded or simulated game.
const ROUGH_DIGITS: usize = 3;
const LONGEST_FRACTION: usize = 35;

/// Writes the figures of an answer with only the digits that its error allows.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Figures {
    error: Option<f64>,
    keeps_small_chances: bool,
}

impl Figures {
    /// For a report with this `method` and `error`. The default is for an exact one.
    pub fn new(method: Method, error: Option<f64>) -> Self {
        Self {
            error,
            keeps_small_chances: method == Method::Rounded && error <= Some(USUAL_ERROR),
        }
    }

    pub(crate) fn of(quality: &Quality) -> Self {
        Self::new(quality.method, quality.error)
    }

    /// A chance as a percentage. It reads 0% or 100% only if it is so.
    ///
    /// ```
    /// use heptad_ruin::{BigRational, Method, words::Figures};
    ///
    /// let third = BigRational::new(1.into(), 3.into()).into();
    /// assert_eq!(Figures::default().chance(&third), "33.33%");
    /// assert_eq!(Figures::new(Method::Simulated, Some(0.002)).chance(&third), "33.3%");
    /// ```
    pub fn chance(self, value: &Exact) -> String {
        let share = value.to_f64();
        let Some(error) = self.error else {
            return match share {
                _ if value.is_zero() => "0%".to_owned(),
                _ if value.fraction().is_some_and(One::is_one) => "100%".to_owned(),
                ..1e-6 => small_percent(value, 4),
                0.999_999_999.. => "over 99.9999999%".to_owned(),
                _ => percent(share),
            };
        };
        // The last digit shown is in the place of the error's first, or at most the fourth.
        let place = |size: f64| -libm::log10(100.0 * size).floor();
        let fourth = place(share.min(1.0 - share)) + 3.0;
        let decimals = place(error).min(fourth).clamp(0.0, 9.0) as usize;
        let unit = libm::pow(10.0, -(decimals as f64));
        let fixed = |units: f64| format!("{:.decimals$}%", units * unit);
        let (units, doubt) = (100.0 * share / unit, 100.0 * error / unit);
        match share {
            _ if self.keeps_small_chances && units < 10.0 => small_percent(value, 2),
            _ if units <= doubt => format!("below {}", fixed((units + doubt).ceil().max(1.0))),
            _ if 1.0 - share <= error.max(unit / 100.0) => {
                format!("over {}", fixed((units - doubt.max(0.5)).floor()))
            }
            _ => fixed(units.round()),
        }
    }

    /// A mean or an amount of money.
    pub fn amount(self, value: &Exact) -> String {
        match self.error {
            Some(_) if value.to_f64().is_normal() => rough(value.to_f64(), ROUGH_DIGITS),
            Some(_) => exact::significant(value, ROUGH_DIGITS),
            None => exact::significant(value, 6),
        }
    }

    /// A gain with its sign.
    pub fn gain(self, value: &Exact) -> String {
        let sign = if value.is_positive() { "+" } else { "" };
        format!("{sign}{}", self.amount(value))
    }

    /// A chance for a table.
    pub fn chance_in_full(self, value: &Exact) -> String {
        (self.error).map_or_else(|| in_full(value), |_| self.chance(value))
    }

    /// An amount for a table: if exact, to 12 digits, after its fraction if that fits the line.
    pub fn amount_in_full(self, value: &Exact) -> String {
        (self.error).map_or_else(|| in_full(value), |_| self.amount(value))
    }

    /// A figure for a sentence, where an estimate says that it is one.
    pub(crate) fn about(self, figure: String) -> String {
        if self.error.is_some() && !figure.starts_with(char::is_alphabetic) {
            return format!("about {figure}");
        }
        figure
    }

    pub(crate) fn said_chance(self, value: &Exact) -> String {
        self.about(self.chance(value))
    }
}

/// A chance of any smallness, still as a percentage: `1.956e-14%`.
fn small_percent(value: &Exact, digits: usize) -> String {
    let shown = exact::significant(value, digits);
    let parts = shown.split_once('e').filter(|_| value.to_f64() < 1e-8);
    match parts.and_then(|(mantissa, power)| Some((mantissa, power.parse::<i128>().ok()?))) {
        Some((mantissa, power)) => format!("{mantissa}e{}%", power + 2),
        None => significant(100.0 * value.to_f64(), digits) + "%",
    }
}

fn in_full(value: &Exact) -> String {
    let (fraction, decimal) = (value.to_string(), exact::significant(value, 12));
    match value.fraction() {
        Some(whole) if whole.is_integer() && value.to_f64().abs() < 1e40 => grouped(whole),
        Some(_) if fraction.len() <= LONGEST_FRACTION && fraction.contains('/') => {
            format!("{fraction} = {decimal}")
        }
        _ => decimal,
    }
}

/// A value to so many digits, even in its whole part: 3,730 for 3,727.04.
fn rough(value: f64, digits: usize) -> String {
    let rounded = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    significant(rounded, digits)
}

/// A gain with its sign, as in `+35,031`.
pub fn signed(value: f64, digits: usize) -> String {
    let sign = if value > 0.0 { "+" } else { "" };
    format!("{sign}{}", significant(value, digits))
}

/// An amount that the user gave, or one that follows from it.
pub fn decimal(value: &BigRational) -> String {
    exact::significant(&value.clone().into(), 12)
}

/// A share that the user gave, as a percentage.
pub fn share(value: &BigRational) -> String {
    percent(float(value))
}

/// An interval for a chance.
pub fn chance_span([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

/// A chance from a test on a sample, whose model does not hold far into its tails.
pub(crate) fn rough_chance(chance: f64) -> String {
    match chance {
        ..1e-6 => "below 0.0001%".to_owned(),
        0.999.. => "over 99.9%".to_owned(),
        _ => significant(100.0 * chance, 3) + "%",
    }
}

pub(crate) fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_has_the_digits_that_its_error_allows() {
        for (method, error, chance, expected) in [
            (Method::Simulated, 0.002, 0.186_82, "18.7%"),
            (Method::Simulated, 0.013, 0.186_82, "19%"),
            (Method::Simulated, 0.000_04, 0.0, "below 0.004%"),
            (Method::Simulated, 0.002, 0.000_31, "below 0.3%"),
            (Method::Simulated, 0.000_04, 1.0, "over 99.996%"),
            (Method::Rounded, 0.000_3, 0.186_82, "18.68%"),
            (Method::Rounded, 1e-9, 0.186_82, "18.68%"),
            (Method::Rounded, 0.002, 0.000_314, "0.031%"),
            (Method::Rounded, 0.002, 1.956e-16, "2e-14%"),
            (Method::Rounded, 0.03, 0.000_314, "below 4%"),
        ] {
            let shown = Figures::new(method, Some(error)).chance(&exact::approximate(chance));
            assert_eq!(shown, expected, "{chance} ± {error}");
        }
    }
}
