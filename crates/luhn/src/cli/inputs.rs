//! What the commands that read files or a pipe have in common.

use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use heptad_common::cli::{Session, diagnosed};
use heptad_luhn::{Diagnostic, Error, scan};

const MAX_LINE: usize = 1 << 20;

/// The paths that `command` reads, which are then safe from its outputs. None means a pipe.
pub(super) fn claim(paths: &[PathBuf], command: &str, session: &Session) -> Result<Vec<PathBuf>> {
    ensure!(
        !paths.is_empty() || !session.input_is_terminal(),
        "name a file, as in `luhn {command} export.csv`, or pipe one in"
    );
    let paths = if paths.is_empty() {
        vec!["-".into()]
    } else {
        paths.to_vec()
    };
    for path in &paths {
        session.input(path)?;
    }
    // What is written would be read again, without end.
    ensure!(
        !session.prints_to_an_input(),
        "standard output goes to one of the inputs; send it to another file"
    );
    Ok(paths)
}

/// The error without any card number, which a file's name may hold.
pub(super) fn masked(error: anyhow::Error) -> anyhow::Error {
    let error = diagnosed::<Error>(error);
    let shown = scan::masked(&format!("{error:#}"));
    let mut diagnostic = (error.downcast()).unwrap_or_else(|_| Diagnostic::new(&shown));
    diagnostic.message = scan::masked(&diagnostic.message);
    diagnostic.rendered(shown).into()
}

/// The lines of standard input that are not blank, each with its number. There is at least one.
pub(super) fn piped_lines(
    example: &str,
    session: &Session,
) -> Result<impl Iterator<Item = Result<(u64, String)>> + use<>> {
    let nothing = format!("give a number, as in `luhn {example}`, or pipe in one a line");
    ensure!(!session.input_is_terminal(), nothing);
    let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin().lock()));
    let mut read_line = move |line: u64| {
        let mut bytes = Vec::new();
        let read = input
            .by_ref()
            .take(MAX_LINE as u64)
            .read_until(b'\n', &mut bytes);
        ensure!(
            read.context("cannot read standard input")? < MAX_LINE,
            "line {line} is longer than 1 MB, which is the limit"
        );
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let read = (1..).map(move |line| Ok((line, read_line(line)?)));
    let until_the_end = read.take_while(
        |read: &Result<(u64, String)>| !matches!(read, Ok((_, text)) if text.is_empty()),
    );
    // A carriage return alone ends a line too, or it would join two numbers.
    let mut lines = until_the_end
        .flat_map(|read| match read {
            Ok((line, text)) => {
                let parts = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
                parts
                    .filter(|part| !part.trim().is_empty())
                    .map(|part| Ok((line, part.to_owned())))
                    .collect()
            }
            Err(error) => vec![Err(error)],
        })
        .peekable();
    if lines.peek().is_none() {
        bail!(nothing);
    }
    Ok(lines)
}
