//! Showing what a search found.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use heptad_common::cli::plot::{Axis, Chart, Layer};
use heptad_common::cli::{Column, Format, Out, PlotFlag, Session, Table};
use heptad_common::text::{counted, grouped, percent, quoted_path};
use heptad_lychrel::{Count, Findings, Listed, Observer, Records, Search};

/// A shard's name and its contents.
pub(super) fn read_shard(path: &Path, session: &Session) -> Result<(String, Findings)> {
    let (name, text) = (quoted_path(path), session.read_text(path)?);
    ensure!(
        !text.is_empty(),
        "{name} is empty; its job may not have finished"
    );
    let findings = serde_json::from_str(&text)
        .with_context(|| format!("{name} is not the JSON of count or records"))?;
    Ok((path.to_string_lossy().into_owned(), findings))
}

pub(super) fn show(findings: &Findings, plot: &PlotFlag, session: &mut Session) -> Result<()> {
    let (search, chart) = match findings {
        Findings::Count(count) => {
            // The candidates are the row without a delay.
            let delays = count
                .delays
                .iter()
                .map(|delay| (Some(delay.iterations), delay.count));
            let rows = delays
                .chain([(None, count.candidates)])
                .map(|(delay, count)| (delay, count.to_string()));
            session.report_rows(findings, &["iterations", "count"], rows, |out| {
                write_count(out, count)
            })?;
            (count.search, histogram(count))
        }
        Findings::Records(records) => {
            session.report_rows(
                findings,
                &["start", "iterations"],
                &records.records,
                |out| write_records(out, records),
            )?;
            (records.search, delays_by_start(records))
        }
        _ => bail!("this kind of search cannot be shown"),
    };
    if search.shard.is_some() && session.format() != Format::Json {
        session.note("merge reads only shards that were written with --json");
    }
    plot.save(session, || Ok(vec![chart]))
}

pub(super) fn list(search: Search, listed: Listed, session: &mut Session) -> Result<()> {
    let (list, numbers) = search.list(listed)?;
    let progress = session.progress("Listing");
    let mut rows = session.rows("numbers", &["number"])?;
    for (place, number) in numbers.enumerate() {
        let digits = search.rules.spell(&number);
        rows.push(&digits, |out| writeln!(out, "{digits}"))?;
        if place % 1024 == 0 {
            let reached = search.rules.value_of(&digits).unwrap_or(search.below);
            let [done, total] = [reached, search.below].map(|it| it.try_into().unwrap_or(u64::MAX));
            progress.proceed(done, total);
        }
    }
    rows.end(&list, |_| Ok(()))
}

fn write_count(out: &mut Out, count: &Count) -> io::Result<()> {
    let share = |starts: u128| percent(count.share(starts));
    out.lead(count)?;
    writeln!(out)?;
    let mut table = Table::new(["Steps", "Starts", "Share"].map(Column::Right));
    for delay in &count.delays {
        table.row([
            grouped(delay.iterations),
            grouped(delay.count),
            share(delay.count),
        ]);
    }
    table.row([
        "none".to_owned(),
        grouped(count.candidates),
        share(count.candidates),
    ]);
    out.table(&table)
}

fn write_records(out: &mut Out, records: &Records) -> io::Result<()> {
    out.lead(records)?;
    if records.records.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let mut table = Table::new(["Start", "Steps"].map(Column::Right));
    for record in &records.records {
        table.row([record.start.clone(), grouped(record.iterations)]);
    }
    out.table(&table)
}

fn histogram(count: &Count) -> Chart {
    let title = format!(
        "Delays {}, without the {}",
        count.search,
        counted(count.candidates, "candidate")
    );
    let bars = count
        .delays
        .iter()
        .map(|delay| (delay.iterations.into(), delay.count as f64));
    Chart::new(
        title,
        Axis::new("Steps to a palindrome").whole(),
        Axis::new("Starts").log(),
    )
    .with(Layer::bars(bars, 1.0))
}

fn delays_by_start(records: &Records) -> Chart {
    let points = records.records.iter().filter_map(|record| {
        let start = records.search.rules.value_of(&record.start)?;
        Some((start as f64, f64::from(record.iterations)))
    });
    let chart = |title: &str| {
        let title = format!("{title} {}", records.search);
        Chart::new(
            title,
            Axis::new("Start").log(),
            Axis::new("Steps to a palindrome").whole(),
        )
    };
    if records.each_delay {
        return chart("The smallest start with each delay").with(Layer::dots(points));
    }
    chart("Record delays")
        .with(Layer::line(points.clone()).faint())
        .with(Layer::dots(points))
}
