//! The card numbers that luhn is measured on.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use heptad_common::cli::Session;
use heptad_common::random::stream;
use rand::RngExt;

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(crate) enum Library {
    Heptad,
    Luhn3,
}

/// Random numbers of 16 digits, of which about half are valid, in no order.
fn cards() -> impl Iterator<Item = Vec<u8>> {
    let mut stream = stream(1, 0);
    std::iter::repeat_with(move || {
        let mut digits = stream
            .random_range(4_000_000_000_000_000..6_000_000_000_000_000_u64)
            .to_string()
            .into_bytes();
        if let Some(digit) = heptad_luhn::check_digit(&digits[..15]).filter(|_| stream.random()) {
            digits[15] = b'0' + digit;
        }
        digits
    })
}

/// Writes as many million lines as the file's name says, unless it exists.
pub(super) fn write_cards(path: &Path) -> Result<()> {
    if path.exists() {
        return Ok(());
    }
    let millions: usize = path
        .file_stem()
        .and_then(|stem| stem.to_str()?.parse().ok())
        .context("no size")?;
    let mut file = BufWriter::new(File::create(path)?);
    for card in cards().take(millions * 1_000_000) {
        file.write_all(&card)?;
        file.write_all(b"\n")?;
    }
    Ok(file.into_inner()?.sync_all()?)
}

/// Checks a thousand numbers over and over, and prints how many were valid.
pub(super) fn run_core(library: Library, millions: usize, session: &mut Session) -> Result<()> {
    fn count(cards: &[Vec<u8>], rounds: usize, is_valid: impl Fn(&[u8]) -> bool) -> usize {
        (0..rounds)
            .map(|_| {
                black_box(cards)
                    .iter()
                    .filter(|card| is_valid(card))
                    .count()
            })
            .sum()
    }
    let cards: Vec<Vec<u8>> = cards().take(1000).collect();
    let valid = match library {
        Library::Heptad => count(&cards, millions * 1000, heptad_luhn::is_valid),
        Library::Luhn3 => count(&cards, millions * 1000, luhn3::decimal::valid),
    };
    Ok(writeln!(session.out(), "{valid}")?)
}
