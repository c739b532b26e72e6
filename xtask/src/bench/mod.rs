//! `cargo xtask bench`: each speed target, beside its peer in the same run. A miss exits 1.

mod agreement;
mod cases;
mod dice;
mod luhn;
mod measure;
mod peers;
mod results;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Subcommand;
use heptad_common::cli::{Column, Session, Table};
use heptad_common::text::{listed, quoted, significant};
use serde::Serialize;
use serde_json::{Value, json};

use cases::{Case, Peer};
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
    #[command(hide = true)]
    LuhnCsv { path: PathBuf },
    #[command(hide = true)]
    Xdy { expression: String },
}

impl Child {
    pub(crate) fn run(self, session: &mut Session) -> Result<()> {
        match self {
            Self::Measure { output, command } => measure::measure(&output, &command, session),
            Self::LuhnCore { library, millions } => luhn::run_core(library, millions, session),
            Self::LuhnCsv { path } => luhn::run_csv(&path, session),
            Self::Xdy { expression } => dice::run_xdy(&expression, session),
        }
    }
}

/// One command beside one peer.
#[derive(Serialize)]
struct Outcome {
    name: String,
    ours: Measurement,
    /// `None` if the peer could not be had.
    peer: Option<Measurement>,
    ratio: Option<f64>,
    target: Option<f64>,
    ten_times: Option<Measurement>,
    against: &'static str,
    max_megabytes: f64,
}

impl Outcome {
    /// The target that it misses, if any.
    fn miss(&self) -> Option<&'static str> {
        match (self.ratio, self.target) {
            (Some(ratio), Some(target)) if ratio < target => Some("too slow"),
            _ if self.ours.megabytes > self.max_megabytes => Some("too large"),
            _ => None,
        }
    }
}

pub(crate) fn bench(names: &[String], session: &mut Session) -> Result<()> {
    let mut cases = cases::all();
    for name in names {
        let known = listed(cases.iter().map(|case| &case.name), "and");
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
        match run_case(case, &mut runner, session) {
            Ok(measured) => outcomes.extend(measured),
            Err(error) => {
                session.warn(format_args!("{} failed: {error:#}", case.name));
                session.answer_no();
            }
        }
    }
    if outcomes.iter().any(|outcome| outcome.miss().is_some()) {
        session.answer_no();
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
        "against",
        "max_megabytes",
    ];
    session.sheet(
        &json!({ "benchmarks": outcomes }),
        &columns,
        &outcomes,
        |out| out.table(&table(&outcomes)),
    )
}

fn run_case(case: &Case, runner: &mut Runner, session: &Session) -> Result<Vec<Outcome>> {
    let (ours, output) = runner.run(&case.ours)?;
    let answer = fs::read_to_string(match case.compared {
        Some(line) => runner.run(line)?.1,
        None => output,
    })?;
    // The larger size may be past a limit, which the program then names.
    let ten_times = case
        .ten_times
        .as_ref()
        .and_then(|line| runner.run(line).ok());
    let outcome = |against: &Peer| {
        let peer = run_peer(against, &answer, runner, session)?;
        Ok(Outcome {
            name: case.name.clone(),
            ours,
            peer,
            ratio: peer.map(|peer| peer.seconds / ours.seconds),
            target: against.target,
            ten_times: ten_times.as_ref().map(|run| run.0),
            against: against.name,
            max_megabytes: case.max_megabytes,
        })
    };
    case.peers.iter().map(outcome).collect()
}

/// The fastest of the peer's commands, each held to our `answer`.
fn run_peer(
    peer: &Peer,
    answer: &str,
    runner: &mut Runner,
    session: &Session,
) -> Result<Option<Measurement>> {
    let flips = serde_json::from_str::<Value>(answer).unwrap_or_default()["flips"].to_string();
    let mut runs = Vec::new();
    for line in &peer.commands {
        if let Err(error) = runner.prepare(line) {
            session.warn(format_args!("skipped {}: {error:#}", peer.name));
            break;
        }
        let (measurement, output) = runner.run(&line.replace("FLIPS", &flips))?;
        let output = fs::read_to_string(output)?;
        ensure!(
            peer.agree
                .is_none_or(|agree| agree(answer, &output) == Some(true)),
            "`{line}` gives another answer"
        );
        runs.push(measurement);
    }
    Ok(runs
        .into_iter()
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
}

fn table(outcomes: &[Outcome]) -> Table {
    let numbers = ["s", "MB", "Peer", "Ratio", "Aim", "10×", "MB"].map(Column::Right);
    let mut table = Table::new(
        [Column::Left("Benchmark"), Column::Left("Against")]
            .into_iter()
            .chain(numbers)
            .chain([Column::Left("")]),
    );
    for outcome in outcomes {
        let shown =
            |value: Option<f64>| value.map_or("–".to_owned(), |value| significant(value, 2));
        let verdict = (outcome.miss()).unwrap_or(if outcome.peer.is_some() {
            ""
        } else {
            "skipped"
        });
        table.row([
            outcome.name.clone(),
            outcome.against.to_owned(),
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
