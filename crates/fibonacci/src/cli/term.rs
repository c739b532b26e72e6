//! The `term` command.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use heptad_common::cli::{Format, Out, Session};
use heptad_common::number;
use heptad_common::report::shortened;
use heptad_common::text::grouped;
use heptad_fibonacci::questions::{Parts, Wanted};
use heptad_fibonacci::{MAX_INDEX, Sequence, Unobserved};
use num_bigint::BigInt;

use super::PROGRAM;
use super::sequence::{ModulusFlag, SequenceFlags};

const LONGEST_ON_TERMINAL: usize = 5000;
/// A shortened term shows this many digits at each end.
pub(super) const ENDS: usize = 30;
const MAX_PART_DIGITS: u32 = 10_000_000;
/// With these flags, no part of a term can be asked for.
const NO_PARTS: [&str; 5] = ["modulus", "signature", "initial", "constant", "sum"];

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The index, which may be negative
    #[arg(value_name = "N", value_parser = |text: &str| PROGRAM.bare_number(number::whole(text)))]
    index: BigInt,
    #[command(flatten)]
    sequence: SequenceFlags,
    #[command(flatten)]
    modulus: ModulusFlag,
    /// Give the sum of the terms from 0 to N
    #[arg(long)]
    sum: bool,
    /// Give only the first K digits
    #[arg(long, value_name = "K", value_parser = number::within(1..=MAX_PART_DIGITS), conflicts_with_all = NO_PARTS)]
    leading: Option<u32>,
    /// Give only the last K digits
    #[arg(long, value_name = "K", value_parser = number::within(1..=MAX_PART_DIGITS), conflicts_with_all = NO_PARTS)]
    trailing: Option<u32>,
    /// Give only the number of digits
    #[arg(long, conflicts_with_all = NO_PARTS)]
    count_digits: bool,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let (index, progress) = (&arguments.index, session.progress("Doubling"));
    let wanted = Wanted {
        leading: arguments.leading,
        trailing: arguments.trailing,
        digits: arguments.count_digits,
    };
    if let Some(sequence) = arguments.sequence.named() {
        if wanted != Wanted::default() {
            let parts = sequence.parts(index, wanted, &progress)?;
            return session.report(&parts, |out| write_parts(out, &parts));
        }
        let is_plain = !arguments.sum && arguments.modulus.modulus.is_none();
        if is_plain && show_ends_if_long(sequence, index, session)? {
            return Ok(());
        }
    }
    let subject = arguments.modulus.applied(arguments.sequence.subject()?);
    let term = if arguments.sum {
        subject.sum(index, &progress)?
    } else {
        subject.term(index, &progress)?
    };
    let mut was_shortened = false;
    session.report(&term, |out| {
        write_fitting(out, &term.value, &mut was_shortened)
    })?;
    if was_shortened {
        note_shortened(term.value.trim_start_matches('-').len(), session);
    }
    Ok(())
}

/// A terminal gets only the ends of a long term, and those are found at once.
fn show_ends_if_long(sequence: Sequence, index: &BigInt, session: &mut Session) -> Result<bool> {
    let is_read = session.format() == Format::Text && session.is_terminal();
    if !is_read || *index.magnitude() > MAX_INDEX.into() {
        return Ok(false);
    }
    let digits = usize::try_from(sequence.digit_count(index, &Unobserved)?)?;
    if digits <= LONGEST_ON_TERMINAL {
        return Ok(false);
    }
    let sign = if sequence.is_negative_at(index) {
        "-"
    } else {
        ""
    };
    let leading = sequence.leading(index, ENDS as u32, &Unobserved)?;
    let trailing = sequence.trailing(index, ENDS as u32, &Unobserved)?;
    writeln!(session.out(), "{sign}{leading}…{trailing}")?;
    session.out().flush()?;
    note_shortened(digits, session);
    Ok(true)
}

fn note_shortened(digits: usize, session: &Session) {
    session.note(format_args!(
        "shortened; a pipe or a file (>term.txt) gets all {} digits",
        grouped(digits)
    ));
}

fn write_parts(out: &mut Out, parts: &Parts) -> io::Result<()> {
    let named = [
        ("Leading", &parts.leading),
        ("Trailing", &parts.trailing),
        ("Digits", &parts.digits),
    ];
    let asked = named
        .into_iter()
        .filter_map(|(name, part)| Some((name, part.as_ref()?)));
    match &Vec::from_iter(asked)[..] {
        [(_, only)] => writeln!(out, "{only}"),
        asked => (asked.iter()).try_for_each(|(name, part)| writeln!(out, "{name:<8}  {part}")),
    }
}

/// Writes a term on a line, shortened if it would flood a terminal.
pub(super) fn write_fitting(
    out: &mut Out,
    value: &str,
    was_shortened: &mut bool,
) -> io::Result<()> {
    if out.is_terminal() && value.trim_start_matches('-').len() > LONGEST_ON_TERMINAL {
        *was_shortened = true;
        return writeln!(out, "{}", shortened(value, ENDS));
    }
    writeln!(out, "{value}")
}
