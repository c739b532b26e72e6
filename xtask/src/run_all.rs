//! `cargo xtask run-all`.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, panic};

use anyhow::{Context, Result, anyhow};
use heptad_common::cli::{Column, Session, Table};
use serde::Serialize;
use serde_json::{Map, Value};
use xtask::solvers::{SOLVERS, Solver, assert_snapshot, snapshot_folder};

const HOW_TO_ACCEPT: &str = "if the change is right, accept it with `cargo insta review`, \
    or with `INSTA_UPDATE=always cargo xtask run-all`";

#[derive(Serialize)]
struct Outcome {
    problem: &'static str,
    answer: String,
    seconds: f64,
    snapshot: &'static str,
}

pub(crate) fn run_all(only: &[String], session: &mut Session) -> Result<()> {
    let (mut outcomes, mut reports) = (Vec::new(), Map::new());
    for solver in SOLVERS
        .iter()
        .filter(|solver| only.is_empty() || only.iter().any(|name| name == solver.name))
    {
        let started = Instant::now();
        let solved =
            panic::catch_unwind(solver.solve).unwrap_or_else(|_| Err(anyhow!("it panicked")));
        let seconds = started.elapsed().as_secs_f64();
        let (answer, snapshot, report) = match solved {
            Ok(solved) => (
                solved.answer,
                snapshot_status(solver, &solved.report)?,
                solved.report,
            ),
            Err(error) => {
                session.warn(format_args!("{} failed: {error:#}", solver.name));
                ("none".to_owned(), "FAILED", Value::Null)
            }
        };
        reports.insert(solver.name.to_owned(), report);
        outcomes.push(Outcome {
            problem: solver.name,
            answer,
            seconds,
            snapshot,
        });
    }
    let any_is = |statuses: &[&str]| {
        outcomes
            .iter()
            .any(|outcome| statuses.contains(&outcome.snapshot))
    };
    if any_is(&["CHANGED", "NEW", "FAILED"]) {
        session.answer_no();
    }
    session.sheet(
        &reports,
        &["problem", "answer", "seconds", "snapshot"],
        &outcomes,
        |out| {
            let mut table = Table::new([
                Column::Left("Problem"),
                Column::Left("Answer"),
                Column::Right("Time"),
                Column::Left("Snapshot"),
            ]);
            for outcome in &outcomes {
                table.row([
                    outcome.problem,
                    &outcome.answer,
                    &format!("{:.0} ms", outcome.seconds * 1e3),
                    outcome.snapshot,
                ]);
            }
            out.table(&table)
        },
    )?;
    if any_is(&["CHANGED", "NEW"]) {
        session.warn(format_args!(
            "a result differs from its snapshot in tests/snapshots; {HOW_TO_ACCEPT}"
        ));
    }
    Ok(())
}

/// Insta takes its settings from the environment and prints to standard output, which belongs to
/// the results. So it runs in a child, whose output goes to standard error.
fn snapshot_status(solver: &Solver, report: &Value) -> Result<&'static str> {
    let stored = || fs::read(snapshot_folder().join(format!("{}.snap", solver.name))).ok();
    let before = stored();
    let mut child = Command::new(env::current_exe()?)
        .args(["check-snapshot", solver.name])
        .env("INSTA_WORKSPACE_ROOT", xtask::root())
        // Under CI, insta would otherwise write no `.snap.new`.
        .env(
            "INSTA_UPDATE",
            env::var_os("INSTA_UPDATE").unwrap_or_else(|| "new".into()),
        )
        .env_remove("INSTA_FORCE_PASS")
        .stdin(Stdio::piped())
        .stdout(io::stderr())
        .spawn()?;
    child
        .stdin
        .take()
        .context("the child has no input")?
        .write_all(report.to_string().as_bytes())?;
    Ok(match (child.wait()?.success(), before) {
        (true, before) if before == stored() => "ok",
        (true, _) => "updated",
        (false, Some(_)) => "CHANGED",
        (false, None) => "NEW",
    })
}

pub(crate) fn check_snapshot(name: &str, session: &mut Session) -> Result<()> {
    let report: Value = serde_json::from_reader(io::stdin().lock())?;
    // The diff says all; the panic would only add a backtrace.
    panic::set_hook(Box::new(|_| {}));
    if panic::catch_unwind(|| assert_snapshot(name, &report)).is_err() {
        session.answer_no();
    }
    Ok(())
}
