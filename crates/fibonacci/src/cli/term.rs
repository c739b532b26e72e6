//! The `term` command.

use std::io::Write;

use anyhow::{Result, bail};
use clap::Args;
use heptad_common::cli::{Format, Session};
use heptad_common::text::{counted, grouped};
use heptad_common::{exact, number};
use heptad_fibonacci::{Error, MOST_INDEX, Sequence};
use num_bigint::{BigInt, BigUint};
use serde::Serialize;
use serde_json::json;

use super::{LucasFlag, at_least};

pub(super) const LONGEST_ON_TERMINAL: usize = 5000;
/// A shortened term shows this many digits at each end.
const ENDS: usize = 30;
const MOST_PART_DIGITS: u32 = 10_000_000;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The index, which may be negative
    #[arg(value_name = "N", value_parser = number::whole)]
    index: BigInt,
    #[command(flatten)]
    lucas: LucasFlag,
    /// Give only the remainder modulo M
    #[arg(
        long = "mod",
        value_name = "M",
        value_parser = at_least::<1>,
        conflicts_with_all = ["leading", "trailing", "count_digits"]
    )]
    modulus: Option<BigUint>,
    /// Give only the first K digits
    #[arg(long, value_name = "K", value_parser = number::within(1..=MOST_PART_DIGITS))]
    leading: Option<u32>,
    /// Give only the last K digits
    #[arg(long, value_name = "K", value_parser = number::within(1..=MOST_PART_DIGITS))]
    trailing: Option<u32>,
    /// Give only the number of digits
    #[arg(long)]
    count_digits: bool,
}

#[derive(Serialize)]
struct Whole<'a> {
    value: &'a str,
    digits: String,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let (sequence, index) = (arguments.lucas.sequence(), &arguments.index);
    if let Some(modulus) = &arguments.modulus {
        let value = sequence.modulo(index, modulus)?.to_string();
        return session.record(&json!({ "value": value }), |out| writeln!(out, "{value}"));
    }
    if arguments.leading.is_some() || arguments.trailing.is_some() || arguments.count_digits {
        return parts(arguments, session);
    }
    match i64::try_from(index) {
        Ok(index) if index.unsigned_abs() <= MOST_INDEX => whole(sequence, index, session),
        _ => bail!(
            "the term has {}, and {}; ask for a part with --leading K, --trailing K or --mod M",
            vast_length(sequence, index)?,
            Error::TermTooLarge
        ),
    }
}

fn vast_length(sequence: Sequence, index: &BigInt) -> Result<String> {
    // Past this, the exact count is slow to find and too long to read.
    if index.bits() <= 170 {
        return Ok(counted(sequence.digit_count(index)?, "digit"));
    }
    let logarithm = (index.bits() - 64) as f64 * std::f64::consts::LOG10_2
        + (u64::try_from(index.magnitude() >> (index.bits() - 64))? as f64 * 0.208_987_640_25)
            .log10();
    let digits = exact::scientific(10_f64.powf(logarithm.fract()), logarithm as i128);
    Ok(format!("about {} digits", exact::significant(&digits, 3)))
}

fn whole(sequence: Sequence, index: i64, session: &mut Session) -> Result<()> {
    if session.format() == Format::Text && session.out().is_terminal() {
        let index = BigInt::from(index);
        let digits = sequence.digit_count(&index)?;
        if digits > LONGEST_ON_TERMINAL.into() {
            let sign = if sequence.is_negative_at(&index) {
                "-"
            } else {
                ""
            };
            let (leading, trailing) = (
                sequence.leading(&index, ENDS as u32)?,
                sequence.trailing(&index, ENDS as u32)?,
            );
            session.record(&(), |out| writeln!(out, "{sign}{leading}…{trailing}"))?;
            session.note(format_args!(
                "shortened; a pipe or a file (>term.txt) gets all {} digits",
                grouped(digits)
            ));
            return Ok(());
        }
    }
    let value = sequence.decimal(index, &session.progress("Doubling"))?;
    let report = Whole {
        value: &value,
        digits: value.trim_start_matches('-').len().to_string(),
    };
    session.record(&report, |out| writeln!(out, "{value}"))
}

fn parts(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let (sequence, index) = (arguments.lucas.sequence(), &arguments.index);
    let leading = arguments
        .leading
        .map(|count| sequence.leading(index, count))
        .transpose()?;
    let trailing = arguments
        .trailing
        .map(|count| sequence.trailing(index, count))
        .transpose()?;
    let digits = arguments
        .count_digits
        .then(|| sequence.digit_count(index))
        .transpose()?;
    let digits = digits.map(|digits| digits.to_string());
    if sequence.is_negative_at(index) && (leading.is_some() || trailing.is_some()) {
        session.note("the term is negative; these are its digits without the sign");
    }
    let report = json!({ "leading": leading, "trailing": trailing, "digits": digits });
    let asked: Vec<(&str, String)> = [
        ("Leading", leading),
        ("Trailing", trailing),
        ("Digits", digits),
    ]
    .into_iter()
    .filter_map(|(name, part)| Some((name, part?)))
    .collect();
    session.record(&report, |out| match &asked[..] {
        [(_, only)] => writeln!(out, "{only}"),
        _ => asked
            .iter()
            .try_for_each(|(name, part)| writeln!(out, "{name:<8}  {part}")),
    })
}

/// The two ends of a long number.
pub(super) fn shortened(digits: &str) -> String {
    match digits.len().checked_sub(ENDS).filter(|&tail| tail > ENDS) {
        Some(tail) => format!("{}…{}", &digits[..ENDS], &digits[tail..]),
        None => digits.to_owned(),
    }
}
