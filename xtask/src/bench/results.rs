//! The exports that ruin is measured on.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use heptad_common::random::stream;
use rand::RngExt;

/// Writes `rows` results in cents. Most are small, a few are fifty times as large, and wins are a
/// little likelier than losses.
pub(super) fn write(path: &Path, rows: usize) -> Result<()> {
    let (mut stream, mut text) = (stream(1, 0), "Ticket,Net\n".to_owned());
    for ticket in 0..rows {
        let largest = [2_000, 2_000, 2_000, 20_000, 20_000, 100_000][stream.random_range(0..6)];
        let cents: u32 = stream.random_range(1..=largest);
        let sign = if stream.random_ratio(53, 100) {
            ""
        } else {
            "-"
        };
        writeln!(text, "{ticket},{sign}{}.{:02}", cents / 100, cents % 100)?;
    }
    Ok(std::fs::write(path, text)?)
}
