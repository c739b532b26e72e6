//! Reading the values of flags as players write them.

use anyhow::{Context, Result, anyhow, ensure};
use heptad_common::number;
use heptad_common::text::quoted;
use heptad_ruin::{BigRational, Drawdown, Move};
use num_bigint::BigInt;
use num_traits::{One, Signed};

/// A sum of money: `500`, `1,000`, `$500` or `2.50`.
pub(in crate::cli) fn amount(text: &str) -> Result<BigRational> {
    ensure!(
        !text.contains('%'),
        "expected an amount of money, not a percentage"
    );
    ensure!(
        !may_be_thousands(text),
        "the point could stand for thousands or decimals; write 1500 or 1.5, not 1.500"
    );
    let whole = number::whole(text).map(BigRational::from);
    Ok(whole.or_else(|_| number::money(text))?)
}

pub(super) fn stake(text: &str) -> Result<BigRational> {
    ensure!(
        !text.contains('%'),
        "expected an amount of money; to stake a share of the wealth, use --fraction"
    );
    amount(text)
}

/// A table limit. Flat bets never show it to the library, so its range is checked here.
pub(super) fn limit(text: &str) -> Result<BigRational> {
    let limit = amount(text)?;
    number::whole_in(&limit.ceil().to_string(), 1..=10_u64.pow(15))?;
    Ok(limit)
}

/// A whole sum of money from 0: `500`, `$500` or `500.00`.
pub(in crate::cli) fn whole_amount(text: &str) -> Result<u64> {
    match number::natural(text) {
        Err(number::Error::NotWhole) => {}
        read => return Ok(read?),
    }
    let value = amount(text)?;
    ensure!(
        value.is_integer(),
        "this amount must be whole; to use cents, count every amount in cents"
    );
    Ok(number::natural(&value.to_string())?)
}

/// In much of the world 1.500 is fifteen hundred, and nobody else would write its last zero.
fn may_be_thousands(text: &str) -> bool {
    let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
    digits.split_once('.').is_some_and(|(whole, decimals)| {
        let is_group = matches!(decimals.as_bytes(), [b'0'..=b'9', b'0'..=b'9', b'0']);
        is_group && whole.len() <= 3 && !whole.starts_with('0')
    })
}

/// An amount, or a percentage of the peak.
pub(super) fn drawdown(text: &str) -> Result<Drawdown> {
    if text.contains('%') {
        return Ok(Drawdown::Share(number::rational(text)?));
    }
    amount(text).map(Drawdown::Amount)
}

/// A value with the text that it was read from, to name it by.
#[derive(Debug, Clone)]
pub(in crate::cli) struct Typed {
    pub(in crate::cli) value: BigRational,
    pub(super) text: String,
}

impl Typed {
    fn new(value: BigRational, text: &str) -> Self {
        let text = text.trim().to_owned();
        Self { value, text }
    }
}

pub(in crate::cli) fn chance(text: &str) -> Result<Typed> {
    Ok(Typed::new(number::chance(text)?, text))
}

/// What one unit wins, from American, fractional or decimal odds.
pub(in crate::cli) fn odds(text: &str) -> Result<Typed> {
    const FORMS: &str =
        "write odds as -110 or +150 (American), 3/2 or 3:2 (fractional) or 1.91 (decimal)";
    let (typed, lower) = (text, text.trim().to_lowercase());
    let text = &match lower.as_str() {
        "even" | "evens" => "1/1".to_owned(),
        _ => lower.replace(':', "/").replace(" to ", "/"),
    };
    ensure!(!text.contains('%'), FORMS);
    let value = number::whole(text)
        .map(BigRational::from)
        .or_else(|_| number::rational(text))
        .map_err(|_| anyhow!(FORMS))?;
    let hundred = BigRational::from(BigInt::from(100));
    let winnings = if text.starts_with(['+', '-', '−']) {
        ensure!(
            value.abs() >= hundred,
            "odds with a sign are American, and at least 100 in size; {FORMS}"
        );
        if value.is_positive() {
            value / hundred
        } else {
            hundred / -value
        }
    } else if text.contains('/') {
        ensure!(value.is_positive(), "fractional odds must be above 0");
        value
    } else {
        ensure!(
            value < hundred || number::whole(text).is_err(),
            "these could be American or decimal odds; write +{value} or {value}.0"
        );
        ensure!(
            value > BigRational::one(),
            "decimal odds include the stake, so they are above 1; {FORMS}"
        );
        value - BigRational::one()
    };
    Ok(Typed::new(winnings, typed))
}

/// The bets that were decided.
#[derive(Debug, Clone, Copy)]
pub(in crate::cli) struct Record {
    pub(in crate::cli) wins: u64,
    pub(in crate::cli) losses: u64,
}

/// `119-83`, or `119-83-4` with pushes, which say nothing of an edge.
pub(in crate::cli) fn record(text: &str) -> Result<Record> {
    let counts: Result<Vec<u64>, _> = text.split(['-', '–', '−']).map(number::natural).collect();
    match counts.as_deref() {
        Ok(&[wins, losses] | &[wins, losses, _]) => Ok(Record { wins, losses }),
        _ => Err(anyhow!(
            "expected wins and losses, as in 119-83, or with pushes 119-83-4"
        )),
    }
}

/// The rungs of a ladder.
#[derive(Debug, Clone)]
pub(super) struct Stakes(pub(super) Vec<u64>);

/// `1,3,2,6`, or `1-3-2-6` as such systems are usually named.
pub(super) fn stakes(text: &str) -> Result<Stakes> {
    let stake = |part: &str| {
        number::positive(part).map_err(|_| {
            anyhow!(
                "{} is no stake; list whole multiples of --bet, as in 1,1,2,3",
                quoted(part)
            )
        })
    };
    text.split([',', '-'])
        .map(stake)
        .collect::<Result<_>>()
        .map(Stakes)
}

pub(super) fn ladder_move(text: &str) -> Result<Move> {
    if text.trim().eq_ignore_ascii_case("reset") {
        return Ok(Move::Reset);
    }
    let rungs = number::whole_in(text, -1000..=1000).ok();
    (rungs.map(Move::By)).context("expected reset, or a move of up to 1,000 rungs such as +1 or -2")
}

/// A share of the wealth.
#[derive(Debug, Clone)]
pub(super) enum Fraction {
    Given(BigRational),
    /// The Kelly stake divided by this.
    KellyOver(BigRational),
}

pub(super) fn fraction(text: &str) -> Result<Fraction> {
    let text = text.trim().to_ascii_lowercase();
    let positive = |text| number::rational(text).ok().filter(Signed::is_positive);
    let fraction = match text.strip_prefix("kelly") {
        Some("") => Some(Fraction::KellyOver(BigRational::one())),
        Some(rest) => (rest.strip_prefix('/').and_then(positive)).map(Fraction::KellyOver),
        None => positive(&text).map(Fraction::Given),
    };
    fraction.context("expected a share above 0 such as 2% or 0.02, or kelly, or kelly/2")
}
