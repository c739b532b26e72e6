//! `cargo xtask bench`: each speed target, beside its peer in the same run.

mod cases;
mod luhn;
mod measure;
mod peers;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use heptad_common::cli::{Column, Session, Table};
use heptad_common::text::{listed, quoted, significant};
use serde::Serialize;
use serde_json::{Value, json};

use cases::Case;
use measure::{Measurement, Runner};

/// Commands that `bench` runs itself as.
#[derive(Debug, Subcommand)]
pub(crate) enum Child {
    #[command(hide = true)]
    Measure {
        output: PathBuf,
        command: Vec<String>,
    },
    #[command(hide = true)]
    LuhnCore {
        library: luhn::Library,
        millions: usize,
    },
}

impl Child {
    pub(crate) fn run(self, session: &mut Session) -> Result<()> {
        match self {
            Self::Measure { output, command } => measure::measure(&output, &command, session),
            Self::LuhnCore { library, millions } => luhn::run_core(library, millions, session),
        }
    }
}

#[derive(Serialize)]
struct Outcome {
    name: &'static str,
    ours: Measurement,
    /// `None` if there is no peer, or it could not be had.
    peer: Option<Measurement>,
    ratio: Option<f64>,
    target: Option<f64>,
    ten_times: Option<Measurement>,
}

pub(crate) fn bench(names: &[String], session: &mut Session) -> Result<()> {
    let mut cases = cases::all();
    for name in names {
        let known = listed(cases.iter().map(|case| case.name), "and");
        ensure!(
            cases.iter().any(|case| case.name.starts_with(name)),
            "no benchmark starts with {}; there are {known}",
            quoted(name)
        );
    }
    cases.retain(|case| names.is_empty() || names.iter().any(|name| case.name.starts_with(name)));
    let mut runner = Runner::new()?;
    let mut outcomes = Vec::new();
    for case in &cases {
        session.note(format_args!("measuring {}", case.name));
        outcomes.push(run_case(case, &mut runner, session).with_context(|| case.name)?);
    }
    let columns = [
        "name",
        "ours_seconds",
        "ours_megabytes",
        "peer_seconds",
        "ratio",
        "target",
        "ten_times_seconds",
        "ten_times_megabytes",
    ];
    session.sheet(
        &json!({ "benchmarks": outcomes }),
        &columns,
        &outcomes,
        |out| out.table(&table(&outcomes)),
    )
}

fn run_case(case: &Case, runner: &mut Runner, session: &Session) -> Result<Outcome> {
    let ours = runner.run(&case.ours)?;
    let answer = match case.compared {
        Some(line) => runner.run(line)?.1,
        None => ours.1,
    };
    let answer = fs::read_to_string(answer)?;
    let mut peer: Option<Measurement> = None;
    for line in &case.peers {
        if let Err(error) = runner.prepare(line) {
            session.warn(format_args!("skipped the peer of {}: {error:#}", case.name));
            break;
        }
        let flips =
            serde_json::from_str::<Value>(&answer).map(|answer| answer["flips"].to_string());
        let (measurement, output) =
            runner.run(&line.replace("FLIPS", &flips.unwrap_or_default()))?;
        ensure!(
            (case.agree)(&answer, &fs::read_to_string(output)?) == Some(true),
            "`{line}` gives another answer"
        );
        peer = peer
            .filter(|best| best.seconds < measurement.seconds)
            .or(Some(measurement));
    }
    Ok(Outcome {
        name: case.name,
        ours: ours.0,
        peer,
        ratio: peer.map(|peer| peer.seconds / ours.0.seconds),
        target: (!case.peers.is_empty()).then_some(case.target),
        ten_times: case
            .ten_times
            .as_ref()
            .map(|line| runner.run(line))
            .transpose()?
            .map(|run| run.0),
    })
}

fn table(outcomes: &[Outcome]) -> Table {
    let numbers = [
        "Time, s", "MB", "Peer, s", "Ratio", "Target", "10×: s", "MB",
    ]
    .map(Column::Right);
    let mut table = Table::new(
        [Column::Left("Benchmark")]
            .into_iter()
            .chain(numbers)
            .chain([Column::Left("")]),
    );
    for outcome in outcomes {
        let shown =
            |value: Option<f64>| value.map_or("–".to_owned(), |value| significant(value, 2));
        let verdict = match (outcome.ratio, outcome.target) {
            (Some(ratio), Some(target)) if ratio < target => "short",
            (None, Some(_)) => "skipped",
            _ => "",
        };
        table.row([
            outcome.name.to_owned(),
            shown(Some(outcome.ours.seconds)),
            format!("{:.0}", outcome.ours.megabytes),
            shown(outcome.peer.map(|peer| peer.seconds)),
            shown(outcome.ratio),
            shown(outcome.target),
            shown(outcome.ten_times.map(|run| run.seconds)),
            shown(outcome.ten_times.map(|run| run.megabytes.round())),
            verdict.to_owned(),
        ]);
    }
    table
}
