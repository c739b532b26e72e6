//! The `guess` command.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use heptad_common::cli::{Out, Session};
use heptad_common::{Note, number};
use heptad_fibonacci::questions::Guessed;
use num_bigint::BigInt;

use super::sequence::integers;

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The terms, parted by commas or spaces, or a file of them; - is standard input
    #[arg(required = true)]
    terms: Vec<String>,
    /// Take the terms modulo a prime P, below 2^64
    #[arg(long = "mod", value_name = "P", value_parser = number::positive)]
    prime: Option<u64>,
}

pub(super) fn execute(arguments: &Arguments, session: &mut Session) -> Result<()> {
    let text = match &arguments.terms[..] {
        [name] if name == "-" || Path::new(name).is_file() => session.read_text(Path::new(name))?,
        words => words.join(" "),
    };
    let (terms, reading) = read_terms(&text)?;
    ensure!(
        !terms.is_empty(),
        "there are no terms; give some, as in: fibonacci guess 1,1,2,3,5,8"
    );
    let mut guessed = Guessed::from_terms(&terms, arguments.prime, &session.progress("Guessing"))?;
    guessed.notes.extend(reading);
    if guessed.order.is_none() {
        session.answer_no();
    }
    session.report(&guessed, |out| describe(out, &guessed, arguments.prime))
}

/// A list, or the OEIS's b-file: `#` comments, and lines of an index and its term.
fn read_terms(text: &str) -> Result<(Vec<BigInt>, Option<Note>)> {
    let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(&lines) {
        match integers(line) {
            // A spreadsheet's `#N/A` is a missing term, not a comment.
            _ if line.split_whitespace().next() == Some("#") => {}
            Ok(row) if row.is_empty() => {}
            Err(error) if lines.len() > 1 => return Err(error.context(format!("line {number}"))),
            row => rows.push(row?),
        }
    }
    let is_indexed = rows.len() > 2
        && rows.iter().all(|row| row.len() == 2)
        && rows.windows(2).all(|two| &two[0][0] + 1 == two[1][0]);
    if is_indexed {
        let note =
            Note::new("each line holds an index and a term; the first term is taken as a(0)");
        return Ok((rows.iter_mut().filter_map(Vec::pop).collect(), Some(note)));
    }
    Ok((rows.concat(), None))
}

fn describe(out: &mut Out, guessed: &Guessed, prime: Option<u64>) -> io::Result<()> {
    out.lead(guessed)?;
    let (Some(signature), Some(initial)) = (&guessed.signature, &guessed.initial) else {
        return Ok(());
    };
    // The flags take no empty list, and order 1 gives the zeros too.
    let [signature, initial] = [signature, initial].map(|numbers| match &numbers[..] {
        [] => "0".to_owned(),
        _ => numbers.join(","),
    });
    let modulus = prime.map_or_else(String::new, |prime| format!(" --mod {prime}"));
    writeln!(
        out,
        "\n--signature {signature} --initial {initial}{modulus}"
    )
}
