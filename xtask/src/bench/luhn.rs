//! The card numbers that luhn is measured on, and its peers among the crates.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, bail};
use clap::ValueEnum;
use heptad_common::cli::Session;
use heptad_common::random::stream;
use rand::RngExt;
use serde_json::json;

#[derive(Debug, Clone, Copy, ValueEnum)]
pub(crate) enum Library {
    Heptad,
    Luhn3,
}

/// Random Visa numbers of 16 digits, of which about half are valid, in no order.
fn cards() -> impl Iterator<Item = Vec<u8>> {
    let mut stream = stream(1, 0);
    std::iter::repeat_with(move || {
        let mut digits = stream
            .random_range(4_000_000_000_000_000..5_000_000_000_000_000_u64)
            .to_string()
            .into_bytes();
        if let Some(digit) = heptad_luhn::check_digit(&digits[..15]).filter(|_| stream.random()) {
            digits[15] = b'0' + digit;
        }
        digits
    })
}

/// Writes so many million lines in a `layout` such as `plain.csv`.
pub(super) fn write(path: &Path, millions: usize, layout: &str) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    if layout.ends_with(".csv") {
        writeln!(file, "id,name,card,expires,city")?;
    }
    for (row, card) in cards().take(millions * 1_000_000).enumerate() {
        let (card, name, month) = (str::from_utf8(&card)?, row % 9973, row % 12 + 1);
        match layout {
            "list.txt" => writeln!(file, "{card}"),
            "plain.csv" => writeln!(file, "{row},Customer {name},{card},{month:02}/29,Lisbon"),
            "quoted.csv" => writeln!(
                file,
                r#"{row},"Customer, {name}","{card}",{month:02}/29,"Lisbon""#
            ),
            "grouped.csv" => {
                let groups = [0, 4, 8, 12].map(|start| &card[start..start + 4]).join(" ");
                writeln!(file, "{row},Customer {name},{groups},{month:02}/29,Lisbon")
            }
            "log.txt" => {
                let time = format!(
                    "2025-{month:02}-14T09:{:02}:{:02}.{:03}Z",
                    row / 60 % 60,
                    row % 60,
                    row % 997
                );
                let hash = (row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let detail = match row % 1000 {
                    0 => format!("card={card}"),
                    1..=20 => format!("sent={}", 1_750_000_000_000 + row as u64),
                    _ => format!("took={}.{month}ms", row % 211),
                };
                writeln!(
                    file,
                    "{time} INFO request={hash:016x} user={name} GET /orders/{row} {detail}"
                )
            }
            _ => bail!("no input is called {layout}"),
        }?;
    }
    Ok(file.into_inner()?.sync_all()?)
}

/// The peer for tables: the csv crate, with luhn3 on the third column.
pub(super) fn run_csv(path: &Path, session: &mut Session) -> Result<()> {
    let mut reader = csv::ReaderBuilder::new()
        .buffer_capacity(1 << 16)
        .from_path(path)?;
    let (mut row, mut digits) = (csv::ByteRecord::new(), Vec::new());
    let (mut total, mut valid) = (0_u64, 0_u64);
    while reader.read_byte_record(&mut row)? {
        let mut cell = &row[2];
        if cell.get(4) == Some(&b' ') {
            digits.clear();
            digits.extend(cell.iter().filter(|&&byte| byte != b' '));
            cell = &digits;
        }
        total += 1;
        valid += u64::from(luhn3::decimal::valid(cell));
    }
    Ok(writeln!(
        session.out(),
        "{}",
        json!({ "total": total, "valid": valid })
    )?)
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
